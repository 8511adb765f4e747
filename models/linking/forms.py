"""The rows of some blocks, grouped into scopes and forms.

A scope is one block's evidence for one period. A form is the names of one type in one scope that
share a key. Forms are numbered by hash, so nothing depends on the order of the rows.
"""

from dataclasses import dataclass

import numpy as np

from onoma.models.arrays import Array
from onoma.models.linking.groups import best, combine, number, total
from onoma.models.linking.items import Known, item_kinds
from onoma.models.linking.parsing import OTHER, Parsed, kinds
from onoma.models.names.keys import hash_names

ESTABLISHED = 3
"""Of two forms of one name, the first to be in this many documents gives the id. Later days cannot
change that, as they would a majority, and a misprint seldom gets so far."""


@dataclass(frozen=True, slots=True)
class Rows:
    """A name in a document, once for each scope that it is evidence in."""

    source: Array
    """Its row in the table of block rows."""
    scope: Array
    """uint64."""
    deciding: Array
    """bool: its document is of the scope's own period."""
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
    name: Array
    """Its place in `parsed`: a spelling that has an item, or else the commonest."""
    item: Array
    """The one item of the knowledge table that it may mean, or -1."""
    known: Array
    """bool: the knowledge table or the user's aliases have it."""
    by: Array
    documents: Array
    rank: Array
    """Lower for the form that is to give its id to another."""

    def __len__(self) -> int:
        return len(self.name)

    def commonest_first(self, forms: Array) -> Array:
        """The order that puts these forms in falling order of documents."""
        return np.lexsort((forms, -self.documents[forms]))


def group_forms(rows: Rows, parsed: Parsed, known: Known, types: list[str]) -> Forms:
    """The forms of `rows`."""
    scope = combine(rows.scope, hash_names(types)[rows.type])
    key = combine(scope, parsed.key[rows.name])
    of_row, first = number(key)
    order = np.argsort(key[first])
    of_row, first, count = np.argsort(order)[of_row], first[order], len(first)

    spelling, example = number(combine(of_row, rows.name))
    name, type = rows.name[example], rows.type[example]
    item, listed = known.item[name, type], known.listed[name, type]
    uses = total(spelling, len(example))
    ranks = (item < 0, ~listed, parsed.in_capitals[name], -uses, hash_names(parsed.text)[name])
    shown = best(of_row[example], count, *ranks)

    by = np.zeros(count, np.uint8)
    np.bitwise_or.at(by, of_row, rows.by)
    documents = total(of_row, count)
    sightings = np.sort(of_row.astype(np.int64) << 32 | rows.day.astype(np.int64) + 2**31)
    seen = np.minimum(documents, ESTABLISHED)
    since = sightings[np.cumsum(documents) - documents + seen - 1] & 0xFFFFFFFF
    standing = ((item[shown] < 0) * (ESTABLISHED + 1) + ESTABLISHED - seen) << 32 | since
    return Forms(
        parsed,
        of_row,
        rows.scope[first],
        scope[first],
        type[shown],
        kinds(types)[type[shown]],
        item_kinds(types)[type[shown]] == OTHER,
        name[shown],
        item[shown],
        listed[shown],
        by,
        documents,
        np.argsort(np.lexsort((parsed.key[name[shown]], standing))),
    )
