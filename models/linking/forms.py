"""The rows of some blocks, grouped into scopes and forms.

A scope is one block's evidence for one period. A form is the names of one type in one scope that
share a key. Forms are numbered by hash, so nothing depends on the order of the rows.
"""

from dataclasses import dataclass

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge import knowledge
from onoma.models.linking.groups import best, combine, number, total
from onoma.models.linking.items import item_kinds
from onoma.models.linking.options import among
from onoma.models.linking.parsing import OTHER, Parsed, kinds
from onoma.models.names.keys import hash_names

ESTABLISHED = 3
"""Of two forms of one name, the first to be in this many documents gives the id. Later days cannot
change that, as they would a majority, and a misprint seldom gets so far."""
_YEAR_1, _DAY_BITS, _KEY_BITS = 719_163, 22, 38
"""The days before 1970, and the bits of a form's rank."""


@dataclass(frozen=True, slots=True)
class Rows:
    """A name in a document, once for each scope that it is evidence in."""

    source: Array
    """Its row in the table of block rows."""
    scope: Array
    """uint64."""
    document: Array
    day: Array
    name: Array
    """Its place in `Parsed`."""
    type: Array
    confidence: Array
    gender: Array
    role: Array
    by: Array
    acronym: Array
    """uint64: the letters of the acronym that it was introduced with, or 0."""
    item: Array
    """The one item of the knowledge table that it may mean, or -1; see `anchors`."""
    listed: Array
    """bool: the knowledge table or the user's aliases have it."""
    fixed: Array
    """bool: the user's aliases have settled it."""


@dataclass(frozen=True, slots=True)
class Forms:
    """Arrays have an entry a form unless they say otherwise."""

    parsed: Parsed
    of_row: Array
    """[row]: its form."""
    block: Array
    """uint64: its scope, whatever the type."""
    scope: Array
    """uint64: a hash of the scope and the type."""
    type: Array
    kind: Array
    body: Array
    """bool: its kind is OTHER, and its type is not MISC."""
    row: Array
    """A row with its best spelling: one that has an item, or else the commonest."""
    name: Array
    item: Array
    known: Array
    """That row's `listed`."""
    by: Array
    documents: Array
    rank: Array
    """Lower for the form that is to give its id to another."""

    def __len__(self) -> int:
        return len(self.name)

    def listed_as(self, kind: str) -> Array:
        """bool: its item is of this kind in the knowledge table. No `anchors` of the user's are."""
        return np.append(among("kind", (kind,)), False)[np.minimum(self.item, len(knowledge()))]

    def commonest_first(self, forms: Array) -> Array:
        """The order that puts these forms in falling order of documents."""
        return np.lexsort((forms, -self.documents[forms]))


def anchors(item: Array, named: Array, key: Array) -> Array:
    """`item`, with numbers beyond the table's for the user's names, which so stand as firm."""
    return np.where(named & (item < 0), len(knowledge()) + (key >> 34).astype(np.int32), item)


def group_forms(rows: Rows, parsed: Parsed, types: list[str]) -> Forms:
    """The forms of `rows`."""
    spelling, example = number(combine(rows.scope, rows.name * len(types) + rows.type, rows.item))
    name, item, uses = rows.name[example], rows.item[example], total(spelling, len(example))
    scope = combine(rows.scope[example], hash_names(types)[rows.type[example]])
    key = combine(scope, parsed.key[name])
    keys, form = np.unique(key, return_inverse=True)
    count, of_row = len(keys), form[spelling]

    shown = np.empty(count, np.int64)
    shown[form] = np.arange(len(form))
    if len(at := np.flatnonzero(total(form, count)[form] > 1)):
        ranks = item[at] < 0, ~rows.listed[example[at]], parsed.in_capitals[name[at]], -uses[at]
        chosen = best(form[at], count, *ranks, hash_names(parsed.texts(name[at])), item[at])
        shown[chosen >= 0] = at[chosen[chosen >= 0]]
    row, name, item = example[shown], name[shown], item[shown]

    by = np.zeros(count, np.uint8)
    np.bitwise_or.at(by, of_row, rows.by)
    documents = total(of_row, count)
    sightings = np.sort(of_row << _DAY_BITS | np.maximum(rows.day + _YEAR_1, 0))
    seen = np.minimum(documents, ESTABLISHED)
    since = sightings[np.cumsum(documents) - documents + seen - 1] & (1 << _DAY_BITS) - 1
    standing = ((item < 0) * (ESTABLISHED + 1) + ESTABLISHED - seen) << _DAY_BITS | since
    rank = standing << _KEY_BITS | (parsed.key[name] >> 64 - _KEY_BITS).astype(np.int64)
    type = rows.type[row]
    kind, body = kinds(types)[type], (item_kinds(types) == OTHER)[type]
    sorts = rows.scope[row], scope[shown], type, kind, body
    return Forms(parsed, of_row, *sorts, row, name, item, rows.listed[row], by, documents, rank)
