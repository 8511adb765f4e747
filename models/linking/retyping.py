"""Lets a name's sure mentions correct the type of its doubtful ones."""

import numpy as np

from onoma.models.arrays import Array
from onoma.models.linking.forms import Rows
from onoma.models.linking.groups import combine, number, total
from onoma.models.linking.parsing import OTHER, PLACE, Parsed
from onoma.models.text.hashing import KeyIndex

SURE = 90
"""The confidence, in percent, from which a mention keeps its type."""
LEAD = 2.5
"""How many times the weight of a name's own type another needs."""
_SURE_VOTE = 1000
TOWN_LEAD = 20
"""Clubs bear the names of towns, so it takes this many sure places to outvote one body."""


def retype(rows: Rows, parsed: Parsed, type_hash: Array, type_kind: Array) -> Array:
    """For each row, the type that clearly leads among all of its name, or else its own."""
    types = len(type_hash)
    group, first = number(combine(rows.scope, parsed.plain[rows.name]))
    weight = (rows.confidence.astype(np.int64) ** 3 + 999) // 1000
    votes = total(group * types + rows.type, len(first) * types, weight)

    # «Βόισλαβ Κοστούνιτσα» speaks for «Κοστούνιτσα».
    full = np.flatnonzero(parsed.person[rows.name] & (parsed.size[rows.name] > 1))
    word = parsed.words.exact[parsed.last[rows.name[full]]]
    plain = combine(word, np.zeros(len(word), np.uint64))
    bare = KeyIndex(combine(rows.scope[first], parsed.plain[rows.name[first]]))
    found = bare.find(combine(rows.scope[full], plain))
    full, found = full[found >= 0], found[found >= 0]
    backing = total(found * types + rows.type[full], len(votes), weight[full])
    votes, backing = votes.reshape(-1, types), backing.reshape(-1, types)

    order = np.argsort(type_hash)
    leading = order[(votes + backing)[:, order].argmax(axis=1)][group]
    town = (type_kind[leading] == PLACE) & (type_kind[rows.type] == OTHER)
    uses = total(group * types + rows.type, votes.size).reshape(-1, types)[group, rows.type]
    needed = np.where(
        town, TOWN_LEAD * _SURE_VOTE * uses, LEAD * (votes + backing)[group, rows.type]
    )
    changed = (votes + backing)[group, leading] >= needed
    return np.where(changed, leading, rows.type)
