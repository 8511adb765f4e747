"""Answers questions from one state of the embedded index."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from onoma.apps.search.entities import Entities, Named
from onoma.apps.search.matching import Matcher, Matching, all_of, any_of, term
from onoma.apps.search.query import Query
from onoma.models.languages import Language
from onoma.pipelines.index.directory import Directory
from onoma.pipelines.index.documents import Document
from onoma.pipelines.index.fields import CREDITS, SEPARATOR, credit_key, restore
from onoma.pipelines.index.mapping import NAME_FIELDS
from onoma.pipelines.index.words import tantivy

FACET_LENGTH = 8
CANDIDATES = 300
"""Of each segment's commonest entities. One that misses the cut somewhere is counted again."""
PERIODS = 60_000
"""The most days or months that are counted; tantivy allows a query 65,000 buckets."""


class Hit(NamedTuple):
    """A document that was found. The score is 0 when hits are in order of date."""

    document: Document
    score: float


class Results(NamedTuple):
    """How many documents match, and the ones asked for, which are read as they are used."""

    total: int
    hits: Iterator[Hit]
    matching: Matching


class Facets(NamedTuple):
    """What the matching documents have most of."""

    entities: dict[str, list[Named]]
    """By type."""
    authors: list[tuple[str, int]]
    """Each as `Query.authors` takes it, with its number of documents."""
    sections: list[tuple[str, int]]


class Finder:
    """Its answers never change, so those that take longest are remembered."""

    def __init__(self, searcher: tantivy.Searcher, directory: Directory) -> None:
        self._searcher, self.entities = searcher, Entities(directory)
        self._matcher = Matcher(searcher, self.entities)
        self.matching = lru_cache(256)(self._matcher)
        self.facets = lru_cache(256)(self._facets)
        self.dates = lru_cache(256)(self._dates)
        self.named = self.entities.named
        self._printed = lru_cache(20_000)(self._commonest_spelling)

    def __len__(self) -> int:
        return self._searcher.num_docs

    def warm_up(self) -> None:
        """Load the compiled loops and word lists now, so that the first search does not wait."""
        self.search(Query("Αθήνα", locations=("Αθήνα",)))
        self.facets(Query())
        self.entities.browse(typed="Αθήνα")

    def search(self, query: Query, limit: int | None = 20, offset: int = 0) -> Results:
        """The hits from `offset` on; all of them if `limit` is None.

        A query of dates alone, or of nothing, has no best hit, and gives the newest first.
        """
        matching = self.matching(query)
        ranked = matching.ranked and query.order == "best"
        # tantivy reserves room for all that is asked, so never ask for more than there is.
        found = self._searcher.search(
            matching.query,
            max(1, min(limit or len(self), len(self))),
            order_by_field=None if ranked else "published",
            offset=min(offset, len(self)),
            order=tantivy.Order.Asc if query.order == "oldest" else tantivy.Order.Desc,
        )
        hits = (Hit(self._read(address), key if ranked else 0.0) for key, address in found.hits)
        return Results(found.count, hits, matching)  # type: ignore[attr-defined]

    def count(self, query: Query) -> int:
        """How many documents match."""
        return self._count(self.matching(query).query)

    def holds(self, doc_id: str) -> bool:
        """Whether a document has this id."""
        return self._count(term("doc_id", doc_id)) > 0

    def document(self, doc_id: str) -> Document | None:
        """The document with this id."""
        hits = self._searcher.search(term("doc_id", doc_id), 1).hits
        return self._read(hits[0][1]) if hits else None

    def mentions(self, entity_id: str, unit: str) -> Counter[str]:
        """An entity's mentions, by the periods of `dates`."""
        # Each document counts once, and then as many times again as it repeats the name.
        counts = self._by_date(term("entities", entity_id), unit)
        for (times,), _ in self._entries("repeats", entity_id, 1):
            repeating = self._by_date(term("repeats", entity_id + SEPARATOR + times), unit)
            counts.update({date: int(times) * number for date, number in repeating.items()})
        return counts

    def variants(self, entity_id: str) -> list[tuple[str, int]]:
        """An entity's name as printed, each with its number of documents, commonest first.

        Spellings that look alike are one, under the commonest of them.
        """
        groups = defaultdict(list)
        for (type, name, printed), documents in self._entries("forms", entity_id, 3):
            entry = term("forms", SEPARATOR.join((entity_id, type, name, printed)))
            groups[_look(printed or name)].append((documents, printed or name, entry))
        variants: Counter[str] = Counter()
        for group in groups.values():
            documents, printed, _ = max(group, key=lambda form: form[:2])
            if len(group) > 1:  # A document may have several.
                documents = self._count(any_of([entry for _, _, entry in group]))
            variants[printed] = documents
        return variants.most_common()

    def _dates(self, query: Query, unit: str) -> Counter[str]:
        """Dated documents by day, as 2004-08-13, if `unit` is "day"; else by month, as 2004-08."""
        return self._by_date(self.matching(query).query, unit)

    def _by_date(self, query: tantivy.Query, unit: str) -> Counter[str]:
        field, written = ("published", _day) if unit == "day" else ("month", _month)
        found = self._searcher.aggregate(
            query, {unit: {"terms": {"field": field, "size": PERIODS}}}
        )
        return Counter({written(int(b["key"])): b["doc_count"] for b in found[unit]["buckets"]})

    def _facets(self, query: Query) -> Facets:
        """The commonest of each kind, less the entities asked for by id."""
        chosen = {entity for given in query.entities for entity in self.entities.ids(given)}
        found = self._commonest(query, FACET_LENGTH + len(chosen))
        entities = {
            type: [
                named._replace(documents=documents)
                for entity_id, documents in found[field]
                if entity_id not in chosen and (named := self.named(entity_id))
            ][:FACET_LENGTH]
            for type, field in NAME_FIELDS.items()
        }
        authors, sections = (
            [(self._printed(field, key), n) for key, n in found[field][:FACET_LENGTH]]
            for field in CREDITS
        )
        # As a filter, a by-line of one word finds every author with that surname.
        matched, by_author = self.matching(query).query, Counter(dict(authors))
        for name in by_author:
            if " " not in credit_key(name):
                by_author[name] = self._count(all_of([matched, self._matcher.author(name)]))
        return Facets(entities, by_author.most_common(), sections)

    def _commonest(self, query: Query, size: int) -> dict[str, list[tuple[str, int]]]:
        """Each facet's commonest terms, with exact numbers of documents."""
        matched, found = self.matching(query).query, {}
        sizes = {"size": size, "segment_size": CANDIDATES, "show_term_doc_count_error": True}
        asked = {f: {"terms": {"field": f, **sizes}} for f in (*NAME_FIELDS.values(), *CREDITS)}
        for field, answer in self._searcher.aggregate(matched, asked).items():
            counts = Counter({bucket["key"]: bucket["doc_count"] for bucket in answer["buckets"]})
            for key in counts if answer["doc_count_error_upper_bound"] else ():
                counts[key] = self._count(all_of([matched, term(field, key)]))
            found[field] = counts.most_common()
        return found

    def _commonest_spelling(self, field: str, key: str) -> str:
        prefix = SEPARATOR.join((field, key, ""))
        found = self._searcher.terms_with_prefix("credits", prefix, term(field, key), limit=1)
        return str(found[0][0].removeprefix(prefix))

    def _entries(self, field: str, entity_id: str, parts: int) -> Iterator[tuple[list[str], int]]:
        """An entity's terms in `field`. The filter leaves out those of removed documents."""
        prefix, own = entity_id + SEPARATOR, term("entities", entity_id)
        for entry, documents in self._searcher.terms_with_prefix(field, prefix, own):
            if documents:
                yield entry.removeprefix(prefix).split(SEPARATOR, parts - 1), documents

    def _count(self, query: tantivy.Query) -> int:
        return int(self._searcher.search(query, 1).count)  # type: ignore[attr-defined]

    def _read(self, address: tantivy.DocAddress) -> Document:
        return restore(self._searcher.doc(address))


def _look(printed: str) -> str:
    """What a reader sees: no soft hyphens, plain spaces, and Greek for Latin look-alikes."""
    return " ".join(unicodedata.normalize("NFKC", printed.translate(_twins())).split())


@cache
def _twins() -> dict[int, int | None]:
    pairs = Language("el").data("letters")["look_alikes"]
    return str.maketrans(pairs["foreign"] + "’‘‐‑–", pairs["native"] + "''---", "\xad\u200b")


def _month(number: int) -> str:
    return f"{number // 100:04}-{number % 100:02}"


def _day(number: int) -> str:
    return f"{_month(number // 100)}-{number % 100:02}"
