"""The archive's entities: one by its id, those of a name, and lists to browse."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.apps.search.query import MAX_CHARACTERS, MAX_NAMES, Period
from onoma.common.errors import OnomaError
from onoma.models.arrays import Array
from onoma.models.knowledge import Role, knowledge
from onoma.pipelines.index.directory import Directory, folded

LISTINGS = {"count": "Most articles first", "name": "By alphabet"}
ROWS_AT_ONCE = 10_000
MOST_INITIALS = 100
"""Enough for the Latin, Greek and Cyrillic alphabets."""


class Named(NamedTuple):
    """An entity under its usual name, with a number of documents."""

    entity_id: str
    type: str
    name: str
    documents: int
    first_seen: date | None
    last_seen: date | None
    wikidata_id: str | None


class Listing(NamedTuple):
    """How many entities match, and the ones asked for, which are read as they are used."""

    total: int
    entities: Iterator[Named]


class Entities:
    """Its answers never change, so those that take longest are remembered."""

    def __init__(self, directory: Directory) -> None:
        self._directory, self._table = directory, directory.entities
        self._counts = lru_cache(8)(self._documents)
        self._listed = lru_cache(16)(self._list)
        self.named = lru_cache(20_000)(self._named)

    def ids(self, entity_id: str) -> list[str]:
        """The entity with this id, or else those that a name with this `name_id` is linked into.

        Before linking each name was an entity, so this is how an id of release 0.1 finds its own.
        """
        return self._ids(self._rows(entity_id))

    def row(self, entity_id: str) -> dict[str, Any] | None:
        """The first of `ids` as the `entities` table has it, without its variants."""
        rows, table = self._rows(entity_id), self._table.drop_columns(["key", "words"])
        return dict(table.slice(rows[0], 1).to_pylist()[0]) if rows else None

    def each(self, entity_ids: Iterable[str]) -> dict[str, Named]:
        """The entities with these ids. For thousands, that is far cheaper than `named`."""
        own = pc.is_in(self._table["entity_id"], pa.array(entity_ids, pa.string()))
        found = self._read(np.flatnonzero(own), self._counts(None))
        return {named.entity_id: named for named in found}

    def names(self, entity_id: str) -> list[dict[str, Any]]:
        """Its rows of the `names` table, commonest first."""
        return [name for row in self._rows(entity_id)[:1] for name in self._directory.names(row)]

    def namesakes(self, entity_id: str) -> list[Named]:
        """The other entities that share one of its names, and so may be the same."""
        shared = (self._directory.linked_from(name["name_id"]) for name in self.names(entity_id))
        rows = {row for found in shared for row in found} - set(self._rows(entity_id)[:1])
        found = self._read(np.array(sorted(rows), int), self._counts(None))
        return sorted(found, key=lambda named: -named.documents)

    def called(self, type: str, names: Iterable[str]) -> set[str]:
        """The entities whose own name, which no document need print, is among `names`."""
        keys = folded(pa.chunked_array([list(names)], pa.string())).to_pylist()
        rows = [row for key in keys for row in self._directory.called(key)]
        return set(self._ids([row for row in rows if self._table["type"][row].as_py() == type]))

    def known_as(self, type: str, name: str) -> set[str]:
        """The entities of which the knowledge table has this name, in any language."""
        known = knowledge()
        found = known.lookup([name], "")
        items = found.item[(found.role < Role.RARE) & (known["type"][found.item] == type)]
        ids = pa.array([f"Q{number}" for number in known["wikidata"][items]], pa.string())
        own = pc.is_in(self._table["wikidata_id"], ids)
        return set(self._table["entity_id"].filter(own).to_pylist())

    def browse(
        self,
        type: str | None = None,
        typed: str = "",
        published: Period | None = None,
        order: str = "count",
        limit: int | None = 50,
        offset: int = 0,
    ) -> Listing:
        """The entities of a type or of all, with their documents in a period or in all.

        Each word of `typed` must begin a word of one of the entity's names.
        """
        if order not in LISTINGS:
            raise OnomaError(f"{order!r} is not one of {', '.join(LISTINGS)}")
        if len(typed) > MAX_CHARACTERS or len(typed.split()) > MAX_NAMES:
            raise OnomaError(
                f"a name has at most {MAX_CHARACTERS:,} characters and {MAX_NAMES} words"
            )
        rows = self._listed(type, typed, published, order)
        return Listing(len(rows), self._read(rows[offset:][:limit], self._counts(published)))

    def initials(self, type: str | None, typed: str, published: Period | None) -> dict[str, int]:
        """Where each letter starts, when those entities are browsed by name."""
        rows, keys = self._listed(type, typed, published, "name"), self._table["key"]

        def initial(row: int) -> str:
            return str(keys[int(row)].as_py()[:1])

        starts: dict[str, int] = {}
        at = 0
        while at < len(rows) and len(starts) < MOST_INITIALS:
            if (letter := initial(rows[at])).isalpha():
                starts[letter.upper()] = at
            at = bisect_right(rows, letter, at, key=initial)
        return starts

    def _list(self, type: str | None, typed: str, published: Period | None, order: str) -> Array:
        counts = self._counts(published)
        wanted = counts > 0
        if type is not None:
            wanted &= np.asarray(pc.equal(self._table["type"], type))
        [key] = folded(pa.chunked_array([[typed]])).to_pylist()
        words = self._table["words"]
        for number, word in enumerate(sorted(set(key.split()), key=len, reverse=True)):
            # After the longest word few are left, and copying them is cheaper than reading all.
            among = np.flatnonzero(wanted) if number else slice(None)
            texts = words.take(among) if number else words
            wanted[among] &= np.asarray(pc.match_substring_regex(texts, rf"\Q {word}\E"))
        rows: Array = self._directory.by_key[wanted[self._directory.by_key]]
        return rows if order == "name" else rows[np.argsort(-counts[rows], kind="stable")]

    def _documents(self, published: Period | None) -> Array:
        if published is None:
            return np.asarray(self._table["documents"])
        return self._directory.documents(published.first, published.last)

    def _named(self, entity_id: str) -> Named | None:
        """The first of `ids`."""
        rows = self._rows(entity_id)
        return Named(*(self._table[c][rows[0]].as_py() for c in Named._fields)) if rows else None

    def _rows(self, entity_id: str) -> list[int]:
        row = self._directory.row(entity_id)
        return self._directory.linked_from(entity_id) if row is None else [row]

    def _ids(self, rows: list[int]) -> list[str]:
        return [self._table["entity_id"][row].as_py() for row in rows]

    def _read(self, rows: Array, counts: Array) -> Iterator[Named]:
        for at in range(0, len(rows), ROWS_AT_ONCE):
            some = rows[at : at + ROWS_AT_ONCE]
            columns = {name: self._table[name].take(some).to_pylist() for name in Named._fields}
            columns["documents"] = counts[some].tolist()
            yield from map(Named, *columns.values())
