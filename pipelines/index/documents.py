"""Reads documents out of the tables, each with its mentions."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.arrays import Array, offsets, spread
from onoma.pipelines.index.places import Places, vouched
from onoma.pipelines.store import Tables
from onoma.tables.schemas import DOCUMENTS, MENTIONS, conform

BATCH_BYTES = 2_000_000
DECIMALS = 4
"""Of a confidence, past which its 32 bits would print as noise."""


class Mention(NamedTuple):
    """What the indexes need of a row of `mentions`. Dates are ISO 8601 strings."""

    start_char: int
    end_char: int
    type: str
    text: str
    name: str | None
    entity_id: str | None
    value: str | None
    date_start: str | None
    date_end: str | None
    place: int | None
    """The item of the knowledge table that it counts for."""


class Document(NamedTuple):
    """A row of `documents`, with its mentions in the order of the text."""

    doc_id: str
    external_id: str | None
    source: str
    url: str | None
    title: str | None
    published: str | None
    language: str | None
    authors: list[str] | None
    section: str | None
    pages: list[int] | None
    ocr_confidence: float | None
    text: str
    mentions: list[Mention]


_DOCUMENTS = pa.schema(map(DOCUMENTS.field, Document._fields[:-1]))
_MENTION_COLUMNS = list(Mention._fields[:-1])


def read_documents(tables: Tables, only: pa.Array | None = None) -> Iterator[list[Document]]:
    """Batches of all the documents, or of those whose ids are in `only`."""
    if only is not None and not len(only):
        return
    places = Places(tables)
    for documents, mentions in tables.segments():
        ids = tables.folder.read(documents, ["doc_id"])["doc_id"].combine_chunks()
        wanted = np.ones(len(ids), bool) if only is None else np.asarray(pc.is_in(ids, only))
        if not wanted.any():
            continue
        found = MENTIONS.empty_table()
        if mentions:
            found = tables.folder.read(mentions, ["doc_id", *_MENTION_COLUMNS])
        found = found.append_column("vouched", pa.array(vouched(tables, documents, len(found))))
        # The mentions stand in the order of their documents, so each document's are one slice.
        owners = pc.index_in(found["doc_id"], ids).to_numpy()
        for numbers, batch in _batches(tables, documents, wanted):
            firsts, lasts = (np.searchsorted(owners, numbers, side) for side in ("left", "right"))
            yield _joined(batch, found.slice(firsts[0]), firsts - firsts[0], lasts - firsts, places)


def _joined(
    documents: pa.Table, mentions: pa.Table, firsts: Array, counts: Array, places: Places
) -> list[Document]:
    bounds, (owner, rows) = offsets(counts), spread(firsts, counts)
    span = mentions.slice(0, firsts[-1] + counts[-1]).drop_columns("doc_id")
    own = span.take(rows)
    place = places.of(own, owner, documents["language"].combine_chunks())
    own = own.select(_MENTION_COLUMNS).append_column("place", place)
    # Mention's own constructor is Python code, and several times slower than this.
    theirs = list(map(partial(tuple.__new__, Mention), _rows(own)))
    return [
        Document._make((*row, theirs[first:last]))
        for row, (first, last) in zip(_rows(documents), pairwise(bounds.tolist()), strict=True)
    ]


def _batches(
    tables: Tables, name: str, wanted: np.ndarray
) -> Iterator[tuple[np.ndarray, pa.Table]]:
    """The wanted rows of a file, with their numbers. Row groups that have none are not read."""
    with tables.folder.parquet(name) as file:
        held = [name for name in _DOCUMENTS.names if name in file.schema_arrow.names]
        sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
        for group, (first, last) in enumerate(pairwise(np.cumsum([0, *sizes]))):
            if len(chosen := np.flatnonzero(wanted[first:last])):
                rows = conform(file.read_row_group(group, held, use_threads=False), _DOCUMENTS)
                step = max(1, BATCH_BYTES * len(rows) // rows.nbytes)
                for part in np.split(chosen, range(step, len(chosen), step)):
                    yield first + part, rows.take(part)


def _rows(table: pa.Table) -> Iterator[tuple[object, ...]]:
    return zip(*map(_values, table.columns), strict=True)


def _values(column: pa.ChunkedArray) -> list[Any]:
    if column.type in (pa.string(), pa.date32()):
        return list(column.cast(pa.string()).to_numpy().tolist())  # Faster than `to_pylist`.
    if column.type == pa.float32():
        return list(pc.round(column.cast(pa.float64()), DECIMALS).to_pylist())
    if column.type == pa.int32():
        numbers = column.fill_null(0).to_numpy().astype(object)
        numbers[np.asarray(column.is_null())] = None
        return list(numbers.tolist())
    return list(column.to_pylist())
