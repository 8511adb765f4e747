"""Counts mentions into tallies, which can be added up, and tallies into the `entities` table."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.tables.folder import Folder
from onoma.tables.schemas import ENTITIES, TALLIES

SLOTS = 1 << 16
"""An entity's slot is a hash of its id. A shard of the table is a range of slots."""
_FORM = ["slot", "entity_id", "type", "name", "text"]
_SUMS = {"mentions": "sum", "documents": "sum", "first_seen": "min", "last_seen": "max"}
_FOLD_ROWS = 50_000
_SHARD_ROWS = 150_000
"""Tally rows to a shard: few enough that adding them up takes less memory than tagging."""
_MOST_SHARDS = 64
"""Each shard opens every tally file, so past this the shards grow instead."""


def tally(rows: pa.Table) -> pa.Table:
    """The tally of documents whose `mentions` are filled in."""
    lists = rows["mentions"].combine_chunks()
    mentions = lists.flatten()
    named = pc.is_valid(mentions.field("entity_id"))
    document = pc.list_parent_indices(lists).filter(named)
    columns = {name: mentions.field(name).filter(named) for name in _FORM[1:]}

    ids = columns["entity_id"].dictionary_encode()
    entity = ids.indices.to_numpy()
    slots = [zlib.crc32(name) % SLOTS for name in ids.dictionary.cast(pa.binary()).to_pylist()]
    pairs = document.to_numpy().astype(np.int64) * len(slots) + entity
    first_in_document = np.zeros(len(pairs), np.int64)
    first_in_document[np.unique(pairs, return_index=True)[1]] = 1
    published = rows["published"].take(document)
    columns |= {
        "slot": np.array(slots, np.int32)[entity],
        "mentions": np.ones(len(pairs), np.int64),
        "documents": first_in_document,
        "first_seen": published,
        "last_seen": published,
    }
    return _aggregate(pa.table(columns), _FORM, _SUMS).select(TALLIES.names)


class Total:
    """The running sum of tallies, in memory that follows the distinct forms and not the rows."""

    def __init__(self, tallies: Iterable[pa.Table] = ()) -> None:
        self._tables = [TALLIES.empty_table()]
        self._waiting = 0
        for table in tallies:
            self.add(table)

    def add(self, table: pa.Table) -> None:
        self._tables.append(table)
        self._waiting += len(table)
        if self._waiting > max(_FOLD_ROWS, len(self._tables[0])):
            self._tables, self._waiting = [self.table()], 0

    def table(self) -> pa.Table:
        return _aggregate(pa.concat_tables(self._tables), _FORM, _SUMS).select(TALLIES.names)


def entities(total: pa.Table) -> pa.Table:
    """A row for each entity of a tally: its commonest name, and its forms, commonest first."""

    def ranked(*keys: str) -> pa.Table:
        counts = _aggregate(total, ["entity_id", *keys], {"mentions": "sum"})
        return counts.sort_by([("mentions", "descending"), *((key, "ascending") for key in keys)])

    def per_entity(table: pa.Table, functions: dict[str, str]) -> pa.Table:
        return _aggregate(table, ["entity_id"], functions).sort_by("entity_id")

    names = per_entity(ranked("type", "name"), {"type": "first", "name": "first"})
    sums = per_entity(total, _SUMS)
    columns = {name: names[name] for name in names.column_names}
    columns["variants"] = per_entity(ranked("text"), {"text": "list"})["text"]
    return pa.table(columns | {name: sums[name] for name in _SUMS}, ENTITIES)


def commonest_first(table: pa.Table) -> pa.Table:
    """The order of the rows in each file of `entities`."""
    return table.sort_by([("mentions", "descending"), ("entity_id", "ascending")])


def shard_count(tally_rows: int) -> int:
    """How many files `entities` should have: a power of two, so that it seldom changes."""
    return min(1 << (tally_rows // _SHARD_ROWS).bit_length(), _MOST_SHARDS)


def scan_shard(
    folder: Folder, paths: Sequence[str], shard: int, shards: int, columns: list[str] | None = None
) -> Iterator[pa.Table]:
    """One shard's rows of tally files, which are sorted by slot."""
    low, high = SLOTS * shard // shards, SLOTS * (shard + 1) // shards
    for path in paths:
        with folder.parquet(path) as file:
            for group in range(file.num_row_groups):
                slots = file.metadata.row_group(group).column(0).statistics
                if slots is not None and slots.max >= low and slots.min < high:
                    rows = file.read_row_group(group, columns, use_threads=False)
                    first, last = np.searchsorted(rows["slot"].to_numpy(), [low, high])
                    yield rows.slice(first, last - first)


def _aggregate(table: pa.Table, keys: list[str], functions: dict[str, str]) -> pa.Table:
    # On one thread, `first` and `list` keep the order of the rows.
    groups = table.group_by(keys, use_threads=False).aggregate(list(functions.items()))
    return groups.rename_columns({f"{name}_{how}": name for name, how in functions.items()})
