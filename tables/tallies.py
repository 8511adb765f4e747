"""Counts mentions into tallies, which can be added up, and tallies into `entities` and `names`."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.tables.schemas import NAMES, put, whole

_FROM_LINKS = ["entity_id", "type", "entity_name", "item", "reason"]
_FORM = [*_FROM_LINKS, "name_id", "name", "text"]
_SUMS = {"mentions": "sum", "documents": "sum", "first_seen": "min", "last_seen": "max"}
_MOST = ("mentions", "descending")
_FOLD_ROWS = 50_000
_PRINTED, _BY_REASON = 20, {"full_name": 10, "spelling": 10, "surname": 1}
"""The votes of a mention for its `entity_name` if it prints that name; otherwise it has one. Set
so that the usual full name beats a rare long one, and one nickname loses to a common acronym."""
_LUCK = 3
"""An entity's ids need the square root of its documents, divided by this, to vouch: one of 9, two
of 36. Set by reading a Greek daily's links."""


def name_of_each_mention(rows: pa.Table) -> pa.Array:
    """For each mention, its name's place among all the `names` of `rows`; null for a date."""
    index = whole(rows["name_index"])
    lengths = pc.list_value_length(rows["names"]).to_numpy()
    starts = (lengths.cumsum() - lengths)[pc.list_parent_indices(index).to_numpy()]
    return pc.add(index.flatten(), starts)


def tally(rows: pa.Table) -> pa.Table:
    """Counts for each printed form in linked documents. A document counts under its first form."""
    place, lists = name_of_each_mention(rows), whole(rows["mentions"])
    named = place.is_valid()
    place, document = place.filter(named), pc.list_parent_indices(lists).filter(named)
    links, names = (whole(rows[column]).flatten() for column in ("links", "names"))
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


def entities_and_names(total: pa.Table) -> tuple[pa.Table, pa.Table]:
    """The rows of both tables. Entities have their knowledge `item` in place of their facts."""
    # Grouping and sorting by numbers is several times faster than by ids.
    entity = pc.rank(total["entity_id"].combine_chunks(), tiebreaker="dense").to_numpy()
    name = total["name_id"].combine_chunks().dictionary_encode().indices.to_numpy()
    total = put(
        total, entity=pa.array(entity), pair=pa.array(entity << 32 | name.astype(np.uint64))
    )

    total = put(
        total, vouching=pc.multiply(total["documents"], total["item"].is_valid().cast("int8"))
    )
    sums = _aggregate(total, ["entity"], _SUMS | {"item": "max", "vouching": "sum"})
    sums = sums.sort_by("entity")
    reason = pc.index_in(total["reason"], pa.array([*_BY_REASON]))
    weight = pa.array([*_BY_REASON.values()]).take(reason).fill_null(_PRINTED)
    weight = pc.if_else(pc.equal(total["name"], total["entity_name"]), weight, 1)
    votes = put(total, mentions=pc.multiply(total["mentions"], weight))
    named = _commonest(votes, "entity", "type", "entity_name")
    forms, bounds = _ranked(total, "entity", "text")
    entities = put(
        sums.drop_columns("vouching"),
        item=vouched(sums["item"], sums["vouching"], sums["documents"]),
        entity_id=total["entity_id"].take(np.unique(entity, return_index=True)[1]),
        type=named["type"],
        name=named["entity_name"],
        variants=pa.ListArray.from_arrays(bounds, forms["text"].combine_chunks()),
    )

    names = _aggregate(total, ["pair"], {"mentions": "sum"}).sort_by("pair")
    first = np.unique(total["pair"], return_index=True)[1]
    names = put(
        names,
        **{column: total[column].take(first) for column in ("entity", "entity_id", "name_id")},
        **{column: _commonest(total, "pair", column)[column] for column in ("name", "reason")},
    )
    names = names.sort_by([("entity", "ascending"), _MOST, ("name_id", "ascending")])
    return entities.sort_by([_MOST]), names.select(NAMES.names)


def vouched(
    item: pa.ChunkedArray, vouching: pa.ChunkedArray, documents: pa.ChunkedArray
) -> pa.Array:
    """Each entity's `item`, or null if so few of its documents vouch for it that it may be luck."""
    enough = (_LUCK * np.maximum(vouching.to_numpy(), 1)) ** 2 >= documents.to_numpy()
    return pc.if_else(enough, item.combine_chunks(), None)


def _ranked(total: pa.Table, key: str, *values: str) -> tuple[pa.Table, pa.Array]:
    """The values of each key in turn, commonest first, and the bounds of each key's rows."""
    counts = _aggregate(total, [key, *values], {"mentions": "sum"})
    ranked = counts.sort_by([(key, "ascending"), _MOST, *((v, "ascending") for v in values)])
    starts = np.unique(ranked[key], return_index=True)[1]
    return ranked, pa.array(np.append(starts, len(ranked)), pa.int32())


def _commonest(total: pa.Table, key: str, *values: str) -> pa.Table:
    ranked, bounds = _ranked(total, key, *values)
    return ranked.take(bounds[:-1])


def _aggregate(table: pa.Table, keys: list[str], functions: dict[str, str]) -> pa.Table:
    groups = table.group_by(keys, use_threads=False).aggregate(list(functions.items()))
    return groups.rename_columns({f"{name}_{how}": name for name, how in functions.items()})
