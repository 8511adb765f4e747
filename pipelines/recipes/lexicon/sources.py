"""The public word lists behind the Greek lexicon. All of them allow commercial use."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from onoma.models.languages import Language
from onoma.models.names.grammar import slots

CREDITS = {
    "hunspell-el (Evripidis Papakostas, Steve Stavropoulos)": "MPL-1.1",
    "word ranks of the fastText vectors in spaCy's el_core_news_md (Explosion)": "CC0-1.0",
    "Greek-namedays (alexstyl)": "public domain",
    "Faker's Greek names and places": "MIT",
    "counts of article and word in Greek Wikipedia": "CC BY-SA",
    "counts of article and word in openpatata": "CC BY 4.0",
}
FREE_TEXTS = ("wikipedia", "wikipedia-sentences", "cyprus-parliament")
"""Only their text is read: their labels come from a model that is not for commercial use."""
GREEK_WORD = re.compile("[ΆΈ-ΊΌΎ-ώ]{2,40}")


@dataclass(frozen=True)
class Sources:
    """What is known of Greek words. Only `rank` and `dictionary` keep capitals."""

    rank: dict[str, int]
    """Each spelling's place among the half million commonest."""
    dictionary: set[str]
    men: set[str]
    women: set[str]
    """First names, in the nominative."""
    surnames: set[str]
    """Men's, in the nominative."""
    places: set[str]
    """Cities, regions and countries, in the nominative."""
    articles: dict[str, Counter[int]]
    """How often each word follows an article, by the article's slots."""


def read_sources(data: Path, vectors: Path, dictionary: Path) -> Sources:
    """Read them all: `data` holds `namedays` and `teacher-labelled`; `vectors` is spaCy's model."""
    from faker.providers.address.el_GR import Provider as Addresses
    from faker.providers.person.el_GR import Provider as People
    from spacy.vocab import Vocab

    vocabulary = Vocab().from_disk(next(vectors.glob("**/key2row")).parent)
    ranked = (vocabulary.strings[key] for key in vocabulary.vectors.key2row)
    pack = Language("el").data("names-lexicon")
    men = _lower(People.first_names_male) - _lower(pack["women"])
    women = _lower([*People.first_names_female, *pack["women"]])
    extra = [word for key in ("first_names", "honorifics") for word in pack[key]]
    for name in _lower([*_namedays(data / "namedays"), *extra]) - men - women:
        if name[-1] in "αάηήωώ":
            women.add(name)
        elif name[-1] in "ςν":
            men.add(name)
    return Sources(
        {word: rank for rank, word in enumerate(ranked, 1) if GREEK_WORD.fullmatch(word)},
        set(filter(GREEK_WORD.fullmatch, dictionary.read_text("iso-8859-7").split())),
        men,
        women,
        _lower(People.last_names_male),
        _lower([*Addresses.cities, *Addresses.regions, *Addresses.countries]),
        _count_articles(data / "teacher-labelled"),
    )


def _lower(words: Iterable[str]) -> set[str]:
    return {word.lower() for word in words if GREEK_WORD.fullmatch(word)}


def _namedays(folder: Path) -> Iterator[str]:
    for file, table, names in (
        ("recurring_namedays", "data", "names"),
        ("relative_to_easter", "special", "variations"),
    ):
        for day in json.loads(gzip.decompress((folder / f"{file}.json.gz").read_bytes()))[table]:
            yield from day[names]


def _count_articles(folder: Path) -> dict[str, Counter[int]]:
    articles = {
        word: slots(description.partition(",")[0])
        for description, words in Language("el").data("names")["articles"].items()
        for word in words
        if description != "nominative"
    }
    pair = re.compile(rf"\b({'|'.join(articles)}) (?=({GREEK_WORD.pattern}))")
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for name in FREE_TEXTS:
        with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            for line in lines:
                for article, word in pair.findall(json.loads(line)["text"].lower()):
                    counts[word][articles[article]] += 1
    return dict(counts)
