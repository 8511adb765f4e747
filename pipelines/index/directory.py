"""The embedded index's list of entities and their names, for look-up and for browsing.

An entity's name and counts change with documents other than its own, so they cannot be spelt into
terms. They are copied from the tables at each update, into one Arrow file that readers map.
"""

from bisect import bisect_left, bisect_right
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.names.keys import keys_of
from onoma.pipelines.store import Tables
from onoma.tables.schemas import ENTITIES

KEYS_AT_ONCE = 50_000
_EPOCH = date(1970, 1, 1)


def write_directory(tables: Tables, path: Path) -> None:
    """The file has one row, in which each part is a list."""
    columns = [name for name in ENTITIES.names if name != "variants"]
    entities = tables.read("entities", columns).sort_by("entity_id").combine_chunks()
    names = tables.read("names")
    entity = pc.index_in(names["entity_id"], entities["entity_id"].combine_chunks())
    names = names.drop_columns("entity_id").append_column("entity", entity)
    names = names.sort_by(
        [("entity", "ascending"), ("mentions", "descending"), ("name", "ascending")]
    )
    key = folded(entities["name"])
    bounds = offsets(np.bincount(names["entity"].to_numpy(), minlength=len(entities)))
    others = pa.LargeListArray.from_arrays(bounds, folded(names["name"]))
    space = pa.scalar(" ", pa.large_string())
    words = pc.binary_join_element_wise(space, key, pc.binary_join(others, space), space)
    entities = entities.append_column("key", key).append_column("words", words)
    parts = {
        "entities": entities.to_struct_array().combine_chunks(),
        "names": names.to_struct_array().combine_chunks(),
        "by_key": pc.sort_indices(key),
        "by_name_id": pc.sort_indices(names["name_id"]),
        **_postings(tables, entities["entity_id"].combine_chunks()),
    }
    row = pa.table({n: pa.LargeListArray.from_arrays([0, len(p)], p) for n, p in parts.items()})
    with pa.ipc.new_file(path, row.schema) as file:
        file.write_table(row)


def folded(names: pa.ChunkedArray) -> pa.Array:
    """The names' keys."""
    starts = range(0, len(names), KEYS_AT_ONCE)
    keys = (keys_of(names.slice(at, KEYS_AT_ONCE).to_pylist(), Language("")) for at in starts)
    return pa.chunked_array(keys, pa.large_string()).combine_chunks()


def _postings(tables: Tables, ids: pa.Array) -> dict[str, pa.Array]:
    """A day and an entity for each entity of each dated document, by day."""
    days, local, own_ids = [np.empty(0, np.int32)], [np.empty(0, np.int32)], [ids[:0]]
    for documents, mentions in tables.segments():
        if mentions:
            dated = tables.folder.read(documents, ["doc_id", "published"]).drop_null()
            named = tables.folder.read(mentions, ["doc_id", "entity_id"])
            owner = pc.index_in(named["doc_id"], dated["doc_id"].combine_chunks())
            pairs = pa.table({"owner": owner, "entity_id": named["entity_id"]}).drop_null()
            pairs = pairs.group_by(pairs.column_names, use_threads=False).aggregate([])
            encoded = pairs["entity_id"].combine_chunks().dictionary_encode()
            days.append(dated["published"].take(pairs["owner"]).cast(pa.int32()).to_numpy())
            local.append(encoded.indices.to_numpy() + sum(map(len, own_ids)))
            own_ids.append(encoded.dictionary)
    # One look-up for all the files, since each builds a hash table of every id.
    rows = pc.index_in(pa.concat_arrays(own_ids), ids).to_numpy()
    day = np.concatenate(days)
    order = np.argsort(day, kind="stable")
    return {"day": pa.array(day[order]), "entity": pa.array(rows[np.concatenate(local)[order]])}


class Directory:
    """An entity is a row of `entities`, which has that table's columns but for `variants`."""

    def __init__(self, path: Path) -> None:
        row = pa.ipc.open_file(pa.memory_map(str(path))).get_batch(0)
        self.entities, self._names = (
            pa.Table.from_struct_array(row[part].values) for part in ("entities", "names")
        )
        self.by_key, self._by_name_id, self._day, self._entity = (
            row[part].values.to_numpy() for part in ("by_key", "by_name_id", "day", "entity")
        )
        self._owner = self._names["entity"].to_numpy()

    def row(self, entity_id: str) -> int | None:
        """The entity with this id."""
        ids = self.entities["entity_id"]
        at = bisect_left(range(len(ids)), entity_id, key=lambda row: ids[row].as_py())
        return at if at < len(ids) and ids[at].as_py() == entity_id else None

    def called(self, key: str) -> list[int]:
        """The entities whose own name has this key."""
        return _equal(self.entities["key"], self.by_key, key)

    def linked_from(self, name_id: str) -> list[int]:
        """The entities that a name is linked into, the one with most of its mentions first."""
        rows = _equal(self._names["name_id"], self._by_name_id, name_id)
        rows.sort(key=lambda row: -self._names["mentions"][row].as_py())
        return list(dict.fromkeys(self._owner[rows].tolist()))

    def names(self, row: int) -> list[dict[str, Any]]:
        """An entity's rows of the `names` table, commonest first."""
        first, last = np.searchsorted(self._owner, np.array([row, row + 1], np.int32))
        return list(self._names.slice(first, last - first).drop_columns("entity").to_pylist())

    def documents(self, first: date, last: date) -> Array:
        """[entity]: how many documents of those days mention it."""
        days = np.array([(first - _EPOCH).days, (last - _EPOCH).days + 1], np.int32)
        start, end = np.searchsorted(self._day, days)
        return np.bincount(self._entity[start:end], minlength=len(self.entities))


def _equal(column: pa.ChunkedArray, order: Array, value: str) -> list[int]:
    first, last = (
        bisect(order, value, key=lambda row: column[int(row)].as_py())
        for bisect in (bisect_left, bisect_right)
    )
    return list(order[first:last].tolist())
