"""Lets a name's sure mentions correct the type of its doubtful ones."""

from dataclasses import replace

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.forms import Rows
from onoma.models.linking.groups import combine, number, total
from onoma.models.linking.items import Known, item_kinds, recognize
from onoma.models.linking.parsing import OTHER, PERSON, PLACE, Parsed, kinds
from onoma.models.names.keys import hash_names
from onoma.models.text.hashing import KeyIndex

SURE = 90
"""The confidence, in percent, from which a mention keeps its type."""
LEAD = 1.5
"""How many times the weight of a name's own type another needs."""
_SURE_VOTE = 1000
TOWN_LEAD = 20
"""Clubs bear the names of towns, so it takes this many sure places to outvote one body."""


def retype(
    rows: Rows,
    parsed: Parsed,
    other_reading: Array,
    fixed: Array,
    types: list[str],
    language: Language,
) -> tuple[Rows, Known]:
    """`rows` with their types corrected, and what the knowledge table says of their names.

    other_reading: [row], its name as a person's if it is another's, and the reverse.
    fixed: bool [row], the user has settled it.
    """
    kind, name, type = kinds(types), rows.name, rows.type
    leading = _leading(rows, parsed, hash_names(types), item_kinds(types))
    doubtful = rows.confidence < SURE
    # MISC is what the model gives a place in an odd position, however sure it is.
    untyped = (item_kinds(types)[type] < 0) & (kind[leading] == PLACE)
    leading = np.where((doubtful | untyped) & ~fixed, leading, type)
    reread = np.where(parsed.person[name] == (kind[leading] == PERSON), name, other_reading)
    used = np.zeros((len(parsed.text), len(types)), bool)
    used[name, type] = used[reread, leading] = True
    known = recognize(parsed, used, types, language)
    # Clubs are named after towns, gods and heroes.
    club = known.listed[name, type] & (kind[type] == OTHER)
    club &= (kind[leading] == PLACE) | ((kind[leading] == PERSON) & (parsed.size[name] == 1))
    keeps = club | ~(doubtful | known.listed[reread, leading])
    return replace(
        rows, name=np.where(keeps, name, reread), type=np.where(keeps, type, leading)
    ), known


def _leading(rows: Rows, parsed: Parsed, type_hash: Array, type_kind: Array) -> Array:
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
