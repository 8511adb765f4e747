"""Counts mentions into tallies, which can be added up, and tallies into `entities` and `names`."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.tables.schemas import ENTITIES, NAMES

_FROM_LINKS = ["entity_id", "type", "entity_name", "item", "reason"]
_FORM = [*_FROM_LINKS, "name_id", "name", "text"]
_SUMS = {"mentions": "sum", "documents": "sum", "first_seen": "min", "last_seen": "max"}
_FOLD_ROWS = 50_000


def name_of_each_mention(rows: pa.Table) -> pa.Array:
    """For each mention, its name's place among all the `names` of `rows`; null for a date."""
    index = rows["name_index"].combine_chunks()
    lengths = pc.list_value_length(rows["names"]).to_numpy()
    starts = (lengths.cumsum() - lengths)[pc.list_parent_indices(index).to_numpy()]
    return pc.add(index.flatten(), starts)


def tally(rows: pa.Table) -> pa.Table:
    """Counts for each printed form in linked documents. A document counts under its first form."""
    place, lists = name_of_each_mention(rows), rows["mentions"].combine_chunks()
    named = place.is_valid()
    place, document = place.filter(named), pc.list_parent_indices(lists).filter(named)
    links, names = (rows[column].combine_chunks().flatten() for column in ("links", "names"))
    columns = {name: links.field(name).take(place) for name in _FROM_LINKS}
    columns |= {name: lists.flatten().field(name).filter(named) for name in ("name", "text")}
    entity = links.field("entity_id").dictionary_encode().indices.take(place).to_numpy()
    first_in_document = np.zeros(len(place), np.int64)
    pairs = document.to_numpy().astype(np.int64) * len(links) + entity
    first_in_document[np.unique(pairs, return_index=True)[1]] = 1
    published = rows["published"].take(document)
    columns |= {
        "name_id": names.field("name_id").take(place),
        "mentions": np.ones(len(pairs), np.int64),
        "documents": first_in_document,
        "first_seen": published,
        "last_seen": published,
    }
    return _aggregate(pa.table(columns), _FORM, _SUMS)


class Total:
    """The running sum of tallies, in memory that follows the distinct forms and not the rows."""

    def __init__(self, tallies: Iterable[pa.Table] = ()) -> None:
        self._tables: list[pa.Table] = []
        self._waiting = 0
        for table in tallies:
            self.add(table)

    def add(self, table: pa.Table) -> None:
        self._tables.append(table.select([*_FORM, *_SUMS]))
        self._waiting += len(table)
        if self._waiting > max(_FOLD_ROWS, len(self._tables[0])):
            self._tables, self._waiting = [self.table().select([*_FORM, *_SUMS])], 0

    def table(self) -> pa.Table:
        if not self._tables:
            return pa.table({})
        return _aggregate(pa.concat_tables(self._tables), _FORM, _SUMS)


def entities(total: pa.Table) -> pa.Table:
    """A row for each entity, commonest first, with its knowledge `item` in place of its facts."""
    names = _commonest(total, ["entity_id"], "type", "entity_name")
    sums = _aggregate(total, ["entity_id"], _SUMS | {"item": "max"}).sort_by("entity_id")
    variants = _commonest(total, ["entity_id"], "text", how="list")["text"]
    columns = [names["entity_id"], names["type"], names["entity_name"], variants]
    columns += [sums[name] for name in (*_SUMS, "item")]
    table = pa.table(columns, names=[*ENTITIES.names[:4], *_SUMS, "item"])
    return table.sort_by([("mentions", "descending"), ("entity_id", "ascending")])


def names(total: pa.Table) -> pa.Table:
    """A row for each name of each entity, with its commonest spelling and reason."""
    pair = ["entity_id", "name_id"]
    table = _aggregate(total, pair, {"mentions": "sum"}).sort_by(_ascending(pair))
    for column in ("name", "reason"):
        table = table.append_column(column, _commonest(total, pair, column)[column])
    order = [("entity_id", "ascending"), ("mentions", "descending"), ("name_id", "ascending")]
    return table.select(NAMES.names).sort_by(order)


def _commonest(total: pa.Table, keys: list[str], *values: str, how: str = "first") -> pa.Table:
    """For each key, in order, the values that most of its mentions have; or all, listed so."""
    counts = _aggregate(total, [*keys, *values], {"mentions": "sum"})
    ranked = counts.sort_by([("mentions", "descending"), *_ascending(values)])
    return _aggregate(ranked, keys, dict.fromkeys(values, how)).sort_by(_ascending(keys))


def _ascending(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, "ascending") for name in names]


def _aggregate(table: pa.Table, keys: list[str], functions: dict[str, str]) -> pa.Table:
    # On one thread, `first` and `list` keep the order of the rows.
    groups = table.group_by(keys, use_threads=False).aggregate(list(functions.items()))
    return groups.rename_columns({f"{name}_{how}": name for name, how in functions.items()})
