"""Prints 200 random entities that get a Wikidata or GeoNames id, for a reader to check."""

import argparse
import datetime
import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from benchmarks.common import DATA, json_lines
from benchmarks.languages import MINI
from benchmarks.linking import ARCHIVE, Corpus, greek_archive, link
from onoma.models import load
from onoma.models.corpora import read_corpus
from onoma.models.knowledge import knowledge
from onoma.models.mentions import normalize

SIZE, SHOWN, NEAR = 200, 3, 60
"""Entities, documents of each, and characters to each side of a mention."""


def archive() -> Corpus:
    """The names of a daily of 2000, each with no text but the word before it."""
    return greek_archive(json_lines(ARCHIVE / "mentions.jsonl.gz"))


def news() -> Corpus:
    """Whole articles, as the shipped model tags them. A page's file is named for its day."""
    pages = json_lines(DATA / "html" / "greek-news.gold.jsonl.gz")
    undated = json_lines(DATA / "el" / "news-documents.jsonl.gz")
    days = [datetime.date.fromisoformat(page["file"][:8]) for page in pages]
    return _tagged([row["text"] for row in pages + undated], "el", days)


def spanish() -> Corpus:
    """AnCora's test split, which is mostly news of 2000."""
    return _tagged([row["text"] for row in json_lines(DATA / "es/ancora/test.jsonl.gz")], "es")


def portuguese() -> Corpus:
    """MiniHAREM, which is of mixed genres."""
    return _tagged([example.text for example in read_corpus(MINI)], "pt")


def _tagged(texts: list[str], code: str, days: Sequence[datetime.date] = ()) -> Corpus:
    """days: those of the first texts."""
    model, dates = load(code), [*days, *[None] * (len(texts) - len(days))]
    mentions = normalize(texts, model.find(texts), model.language, dates)
    return Corpus(texts, dates, mentions, model.language)


POPULATIONS = {"archive": archive, "news": news, "spanish": spanish, "portuguese": portuguese}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("population", choices=POPULATIONS, nargs="?", default="archive")
    parser.add_argument("--seed", type=int, default=45, help="lower ones were used for tuning")
    arguments, known = parser.parse_args(), knowledge()
    corpus = POPULATIONS[arguments.population]()
    rows, spans = link(corpus).to_pylist(), corpus.mentions.spans
    entities = defaultdict(list)
    for at, row in enumerate(rows):
        item = row["item"]
        if item is not None and (known["wikidata"][item] or known["geonames_id"][item]):
            entities[row["entity_id"]].append(at)
    ids = [row["entity_id"] for row in rows if row["entity_id"]]
    print(f"{len(entities):,} of {len({*ids}):,} entities get an id,", end=" ")
    print(f"with {sum(map(len, entities.values())) / len(ids):.1%} of the mentions.")
    print(f"Each line: names, documents => item | a mention in up to {SHOWN} of them")

    def near(at: int) -> str:
        text, start, end = corpus.texts[spans.document[at]], spans.start[at], spans.end[at]
        line = f"{text[max(start - NEAR, 0) : start]}[{text[start:end]}]{text[end : end + NEAR]}"
        return " ".join(line.split())

    for number, id in enumerate(random.Random(arguments.seed).sample(sorted(entities), SIZE), 1):
        mentions, item = entities[id], rows[entities[id][0]]["item"]
        names = Counter(rows[at]["name"] for at in mentions).most_common(2)
        # The item, and the place that holds it.
        meaning = *known.labels(known.around(item)[:2], "en"), known["kind"][item]
        each = list({spans.document[at]: at for at in reversed(mentions)}.values())
        print(number, "/".join(name for name, _ in names), len(each), "=>", end=" ")
        print(*meaning, known["country"][item], f"Q{known['wikidata'][item]}", sep=", ", end=" | ")
        print(" | ".join(map(near, each[:: -(-len(each) // SHOWN)])))


if __name__ == "__main__":
    main()
