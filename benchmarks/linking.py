"""Linking: B-cubed on a Greek archive and on AIDA, Wikidata ids, and what it costs.

The Greek blocks were split before any was read: in the order of the SHA-256 of their labels, the
first 28 are for tuning and the other 27 are only reported. None of their names
is in linking_blocks.txt. AIDA is tuned on its dev split only.
"""

import datetime
import hashlib
import multiprocessing
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial, wraps
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks import tagger
from benchmarks.common import DATA, Figure, cpu_seconds, json_lines, report
from onoma.common.garbage import rare_collections
from onoma.models import linking, recognizer
from onoma.models.knowledge import facts
from onoma.models.languages import Language
from onoma.models.mentions import Mentions, normalize
from onoma.models.names.acronyms import is_acronym
from onoma.models.spans import Spans
from onoma.tables.tallies import vouched

ARCHIVE = DATA / "el" / "archive-2000"
TUNING_BLOCKS = 28
TYPES = ("PERSON", "ORGANIZATION", "LOCATION", "MISC")
_AIDA_TYPES = {0: "Q215627", 2: "Q27096213", 1: "Q43229"}
_AIDA_GOALS = {"Wikidata ids right": (92, 97), "mentions that get one": (45, 65)}
_NATIONALITIES = """
Afghan African Albanian Algerian American Arab Argentine Armenian Asian Australian Austrian
Bangladeshi Belgian Bolivian Bosnian Brazilian British Briton Bulgarian Burmese Burundian Cambodian
Canadian Chechen Chilean Chinese Colombian Croat Croatian Cuban Cypriot Czech Danish Dutch Dutchman
Egyptian English Estonian Ethiopian European Finnish French Frenchman German Greek Haitian
Hungarian Indian Indonesian Iranian Iraqi Irish Israeli Italian Japanese Jordanian Kenyan Korean
Kurd Kurdish Kuwaiti Lebanese Liberian Libyan Malaysian Mexican Moroccan Nicaraguan Nigerian
Norwegian Pakistani Palestinian Peruvian Philippine Polish Portuguese Romanian Russian Rwandan
Saudi Scottish Serb Serbian Slovak Somali Soviet Spanish Sudanese Swede Swedish Swiss Syrian
Taiwanese Tanzanian Thai Tunisian Turkish Ugandan Ukrainian Venezuelan Vietnamese Welsh Yugoslav
Zairean Zambian Zimbabwean
"""
_DATELINE = re.compile(r"199\d-[01]\d-[0-3]\d")
_SPORT = re.compile(
    r"(SOCCER|CRICKET|TENNIS|ATHLETICS|BASEBALL|BASKETBALL|GOLF|RUGBY|CYCLING|MOTOR|RALLYING|BOXING"
    r"|SQUASH|BADMINTON|HORSE RACING|SWIMMING|ICE HOCKEY|HOCKEY|NHL|NBA|NFL|ALPINE|FREESTYLE|NORDIC"
    r"|SKI|SPEED SKATING|BOBSLEIGH|AMERICAN FOOTBALL|AUSTRALIAN RULES|ROWING|VOLLEYBALL)"
)
"""Reuters opens a sport story's headline with its sport."""


class Corpus(NamedTuple):
    texts: list[str]
    dates: list[datetime.date | None]
    mentions: Mentions
    language: Language


def corpus(texts: list[str], dates: list[Any], rows: list[tuple[Any, ...]], code: str) -> Corpus:
    """rows: document, start, end, type, sentence and confidence."""
    columns = np.array(rows).T
    document, start, end, type, sentence = columns[:5].astype(np.int32)
    spans = Spans(
        TYPES, document, start, end, type.astype(np.int16), columns[5].astype(np.float32), sentence
    )
    return Corpus(texts, dates, normalize(texts, spans, Language(code), dates), Language(code))


def greek_archive(documents: list[Any]) -> Corpus:
    """Texts made of each mention and the word before it, so that names are read as from pages.

    An acronym that has the name of the mention before it stood in brackets, and does so again.
    """
    texts, rows = [], []
    for at, document in enumerate(documents):
        text, previous = "", None
        for mention in document["mentions"]:
            pair = (
                previous is not None
                and (previous["sentence"], previous["name"], "")
                == (mention["sentence"], mention["name"], mention["before"])
                and mention["type"] != "PERSON"
                and is_acronym(previous["text"]) != is_acronym(mention["text"])
            )
            text += " (" if pair else f";\n{mention['before']} "
            span = len(text), len(text) + len(mention["text"])
            type = TYPES.index(mention["type"])
            rows.append((at, *span, type, mention["sentence"], mention["confidence"]))
            text += mention["text"] + ")" * pair
            previous = mention
        texts.append(text)
    dates = [d["date"] and datetime.date.fromisoformat(d["date"]) for d in documents]
    return corpus(texts, dates, rows, "el")


def link(corpus: Corpus) -> pa.Table:
    """The fields of NAME and LINK for each mention, from the steps that the job takes."""
    names, place = linking.describe_mentions(corpus.mentions, corpus.language)
    documents = pa.table(
        {
            "document": np.arange(len(names)),
            "published": pa.array(corpus.dates, pa.date32()),
            "language": [corpus.language.code] * len(names),
            "names": names,
        }
    )
    links = linking.choose(documents, linking.link_blocks(linking.to_blocks(documents)))
    table = pa.Table.from_struct_array(links.flatten())
    # As in the `entities` table, an entity has the item that enough of its documents vouch for.
    each = table.append_column("document", pc.list_parent_indices(links))
    each = each.group_by(["entity_id", "document"]).aggregate([("item", "max")])
    counts = [("item_max", "max"), ("item_max", "count"), ("document", "count")]
    items = each.group_by("entity_id").aggregate(counts)
    item = vouched(*(items["_".join(count)] for count in counts))
    item = item.take(pc.index_in(table["entity_id"].combine_chunks(), items["entity_id"]))
    table = table.drop_columns("item").append_column("item", item)
    for field in ("name_id", "name"):
        table = table.append_column(field, names.flatten().field(field))
    return table.take(pa.array(place, mask=place < 0))


def b_cubed(gold: Sequence[Hashable], found: Sequence[Hashable]) -> tuple[float, float, float]:
    """Precision, recall and F1, in percent."""
    both, golds, founds = Counter(zip(gold, found, strict=True)), Counter(gold), Counter(found)
    precision = 100 * sum(n * n / founds[id] for (_, id), n in both.items()) / len(gold)
    recall = 100 * sum(n * n / golds[id] for (id, _), n in both.items()) / len(gold)
    return precision, recall, 2 * precision * recall / (precision + recall)


def identities(documents: list[Any], corpus: Corpus) -> dict[str, list[tuple[Any, int]]]:
    """The labels of each half, each with its mention: the first so printed in its document."""
    spans, first = corpus.mentions.spans, defaultdict(list)
    for at, document in enumerate(spans.document.tolist()):
        first[documents[document]["id"]].append(at)
    labels = json_lines(ARCHIVE / "identities.jsonl.gz")
    blocks = sorted({r["block"] for r in labels}, key=lambda b: hashlib.sha256(b.encode()).digest())
    halves: dict[str, list[tuple[Any, int]]] = {"tuning": [], "held-out": []}
    for label in labels:
        printed = {corpus.mentions.text[at]: at for at in reversed(first[label["id"]])}
        at = printed.get(label["text"]) or next(a for t, a in printed.items() if label["text"] in t)
        tuning = label["block"] in blocks[:TUNING_BLOCKS]
        halves["tuning" if tuning else "held-out"].append((label, at))
    return halves


def more_identities(corpus: Corpus, file: str = "linking_blocks.txt") -> list[tuple[Any, int]]:
    """The labels of a file of blocks, as `identities` gives a half's."""
    spans = corpus.mentions.spans
    places = {
        f"{d}:{end}": at for at, (d, end) in enumerate(zip(spans.document, spans.end, strict=True))
    }
    lines = Path(__file__).with_name(file).read_text().splitlines()
    entities = [entity for line in lines if line[0] != "#" for entity in line.split("|")]
    return [({"is": entity}, places[mention]) for entity in entities for mention in entity.split()]


def greek_scores(labels: list[tuple[Any, int]], ids: list[str]) -> tuple[float, float, float]:
    return b_cubed([label["is"] for label, _ in labels], [ids[at] for _, at in labels])


def aida(split: str) -> tuple[Corpus, list[tuple[int, str | None, bool]]]:
    """Its stories, with the labelled spans and their items' types, and the labels.

    A label is a mention, its Wikidata id or None, and whether it counts for ids: it has one, and
    is neither in a sport story nor a nationality.
    """
    documents = json_lines(DATA / "en" / "aida" / f"{split}.jsonl.gz")
    rows, labels = [], []
    for number, document in enumerate(documents):
        text = document["text"]
        for label in sorted(document["labels"], key=lambda label: label["span"]):
            start, end = label["span"]
            type = next((at for at, q in _AIDA_TYPES.items() if q in label["type"].split("|")), 3)
            nationality = text[start:end].title() in _nationalities()
            rows.append((number, start, end, 3 if nationality else type, 0, 1))
            id = label["entity_id"] if label["entity_id"].startswith("Q") else None
            counts = bool(id) and not nationality and not _SPORT.match(text)
            labels.append((number, end, id, counts))
    texts = [document["text"] for document in documents]
    days = [_DATELINE.search(text) for text in texts]
    found = corpus(texts, [day and datetime.date.fromisoformat(day[0]) for day in days], rows, "en")
    spans = found.mentions.spans
    places = {
        key: at
        for at, key in enumerate(zip(spans.document.tolist(), spans.end.tolist(), strict=True))
    }
    return found, [(places[row[:2]], *row[2:]) for row in labels if row[:2] in places]


@cache
def _nationalities() -> frozenset[str]:
    words = _NATIONALITIES.split()
    words += ["South African", "South Korean", "North Korean", "Sri Lankan", "Latin American"]
    return frozenset(word + plural for word in words for plural in ("", "s"))


def aida_scores(labels: list[tuple[int, str | None, bool]], links: pa.Table) -> dict[str, float]:
    """B-cubed over the mentions that have an id, before and after linking, and the ids given."""
    linked = [(at, id) for at, id, _ in labels if id]
    scores = {}
    for column, name in (("name_id", " without linking"), ("entity_id", "")):
        ids = links[column].to_pylist()
        found = b_cubed([id for _, id in linked], [ids[at] for at, _ in linked])
        scores |= {f"B-cubed F1{name}": found[2], f"precision{name}": found[0]}
    given = facts(links["item"].combine_chunks())["wikidata_id"].to_pylist()
    right = [given[at] == id for at, id, counts in labels if counts and given[at]]
    scores["Wikidata ids right"] = 100 * sum(right) / len(right)
    scores["mentions that get one"] = 100 * len(right) / sum(counts for *_, counts in labels)
    return scores


@contextmanager
def timing(*functions: tuple[Any, str]) -> Iterator[list[float]]:
    """The CPU seconds of each call of these functions, given by their owners and names."""
    spent = []

    def timed(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def call(*arguments: Any) -> Any:
            start = time.thread_time()
            result = function(*arguments)
            spent.append(time.thread_time() - start)
            if isinstance(result, Iterator):  # As a list, it would take memory that a job does not.
                return iter(partial(timed(next), result, None), None)
            return result

        return call

    with ExitStack() as patches:
        for owner, name in functions:
            patches.enter_context(patch.object(owner, name, timed(getattr(owner, name))))
        yield spent


def in_tagger(texts: list[str]) -> float:
    """The CPU seconds of linking within `tagger.cold`. Call it in a new process."""
    with timing((recognizer, "link_mentions")) as spent:
        tagger.cold(texts)
    return sum(spent[1:])


@rare_collections()
def in_job(pages: int) -> tuple[float, float]:
    """The CPU seconds of describing names and of the stage's own functions, and of the whole run.

    The run is in this process, after one that loads the models, so start-up does not dilute it.
    Garbage is collected as rarely as in the command.
    """
    from apache_beam.options.pipeline_options import PipelineOptions

    from benchmarks.synthetic import write_pages
    from onoma.pipelines.extract.run import extract
    from onoma.tables.folder import Folder
    from onoma.transforms import linking as stage
    from onoma.transforms.job import Job

    def run(folder: Path, count: int, seed: int) -> float:
        job = Job(
            (str(write_pages(folder / "pages", count, seed=seed)),),
            Folder.at(folder / "out"),
            {},
            workers=1,
        )
        spent.clear()
        return cpu_seconds(lambda: extract(job, PipelineOptions([])))

    parts = [(linking, "describe_mentions"), (stage._Stager, "add"), (stage._Stager, "close")]
    parts += [(stage, name) for name in ("_recall", "_link", "_apply")]
    with tempfile.TemporaryDirectory() as name, timing(*parts) as spent:
        run(Path(name) / "warm", 20, 1)
        whole = run(Path(name), pages, 0)
    return sum(spent), whole


def measure(quick: bool) -> Iterator[Figure]:
    documents = json_lines(ARCHIVE / "mentions.jsonl.gz")
    archive = greek_archive(documents)
    links, halves = link(archive), identities(documents, archive)
    halves["both"] = halves["tuning"] + halves["held-out"]
    halves["further tuning blocks"] = more_identities(archive)
    halves["further, names of many bodies"] = more_identities(archive, "linking_shared.txt")
    halves["further, national bodies"] = more_identities(archive, "linking_national.txt")
    for half, labels in halves.items():
        name, goals = f"Greek identities, {half}", () if "further" in half else (92, 95, 95, 98)
        precision, _, f1 = greek_scores(labels, links["name_id"].to_pylist())
        yield Figure(f"{name}: B-cubed F1 without linking", f1)
        yield Figure(f"{name}: precision without linking", precision)
        precision, _, f1 = greek_scores(labels, links["entity_id"].to_pylist())
        yield Figure(f"{name}: B-cubed F1", f1, "", *goals[:2])
        yield Figure(f"{name}: precision", precision, "", *goals[2:])
    for split in ("dev", "test"):
        stories, labelled = aida(split)
        for name, value in aida_scores(labelled, link(stories)).items():
            yield Figure(f"AIDA {split}: {name}", value, "", *_AIDA_GOALS.get(name, ()))
    for name, texts in (("unseen", tagger.unseen()), ("large", tagger.large())):
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as process:
            seconds = process.map(in_tagger, [texts[::20]] if quick else [texts] * 3, 1)
        yield Figure(f"Linking in a cold `Recognizer.tag`, {name} text", 1e3 * min(seconds), "ms")
    own, whole = in_job(pages := 200 if quick else 5_000)
    yield Figure(f"Linking in the job, {pages:,} pages", own, "CPU s")
    yield Figure("Linking's share of the job's CPU time", 100 * own / whole, "%", 15, 8, True)


if __name__ == "__main__":
    report(measure)
