"""Lets a name's sure mentions correct the type of its doubtful ones.

The constants were set on the tuning data of `benchmarks/linking.py`.
"""

from dataclasses import replace

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.cues import AT
from onoma.models.linking.forms import Rows, anchors
from onoma.models.linking.genders import towns_and_clubs
from onoma.models.linking.groups import combine, number, total
from onoma.models.linking.items import item_kinds, recognize
from onoma.models.linking.parsing import OTHER, PERSON, PLACE, Parsed, kinds
from onoma.models.linking.scoring import likeness
from onoma.models.linking.vocabulary import MASCULINE
from onoma.models.names.keys import hash_names
from onoma.models.text.hashing import KeyIndex

SURE = 90
"""The confidence, in percent, from which a mention keeps its type."""
_CERTAIN = 100
LEAD = 1.2
"""How many times the weight of a name's own type another needs."""
_ALIKE = 0.5
"""The log odds that its document's other names must give the other type."""
_VOTES = (np.arange(128) ** 3 + 999) // 1000
"""A mention's weight, by its confidence."""
TOWN_LEAD = 20
"""Clubs bear the names of towns, so it takes this many sure places to outvote one body."""


def retype(
    rows: Rows,
    context: Array,
    parsed: Parsed,
    other_reading: Array,
    types: list[str],
    language: Language,
) -> Rows:
    """`rows` with their types corrected, and with what the knowledge table says of their names.

    other_reading: [row], its name as a person's if it is another's, and the reverse.
    """
    kind, name, type = kinds(types), rows.name.copy(), rows.type.copy()
    at, leading = _outvoted(rows, parsed, types)
    free = ~rows.fixed[at] & _alike(rows, context, parsed, at, leading)
    place, body = ((np.array(types) == each)[type] for each in ("LOCATION", "ORGANIZATION"))
    settled, example = towns_and_clubs(rows, parsed, place, body)
    free &= ~np.isin(at, settled)
    at, leading, type[settled] = at[free], leading[free], type[example]
    same = parsed.person[name[at]] == (kind[leading] == PERSON)
    reread = np.where(same, name[at], other_reading[at])
    used = np.zeros((len(parsed.text), len(types)), bool)
    used[name, type] = used[reread, leading] = True
    known = recognize(parsed, used, types, language)
    listed, hoped = known.listed[name[at], type[at]], known.listed[reread, leading]
    changed = _yields(rows, parsed, types, at, leading, listed, hoped)
    name[at[changed]], type[at[changed]] = reread[changed], leading[changed]
    item = anchors(known.item[name, type], rows.fixed, parsed.key[name])
    confidence = np.where(type == rows.type, rows.confidence, SURE)  # The tagger's was in the old.
    confidence[settled] = _CERTAIN
    listed = known.listed[name, type] | rows.fixed
    return replace(rows, name=name, type=type, confidence=confidence, item=item, listed=listed)


def surer_types(rows: Rows, parsed: Parsed, types: list[str]) -> tuple[Array, Array]:
    """The rows whose type is wrong, and for each a row of that name with the right one."""
    at, leading = _outvoted(rows, parsed, types)
    if not len(at):
        return at, at
    name = _spellings(rows, parsed)
    surer = KeyIndex(combine(name, rows.type)).find(combine(name[at], leading))
    at, leading, surer = at[surer >= 0], leading[surer >= 0], surer[surer >= 0]
    changed = _yields(rows, parsed, types, at, leading, rows.listed[at], rows.listed[surer])
    return at[changed], surer[changed]


def _spellings(rows: Rows, parsed: Parsed) -> Array:
    """uint64 [row]: the same for the rows that vote together, such as «Ιασώ» and «Ιασώ Α.Ε.»."""
    return combine(rows.scope, parsed.bare[rows.name])


def _alike(rows: Rows, context: Array, parsed: Parsed, at: Array, to: Array) -> Array:
    """Whether the documents of the rows `at` are like those where their name has the type `to`."""
    if not len(at):
        return at > 0
    name, types = number(_spellings(rows, parsed))[0], rows.type.max() + 1
    profile, wanted = name * types + rows.type, name[at] * types + to
    documents, alike = likeness(context, rows.source, profile, at, wanted)
    found: Array = (alike > _ALIKE) | (documents == 0) | ~context[rows.source[at]].any(axis=1)
    return found


def _yields(
    rows: Rows, parsed: Parsed, types: list[str], at: Array, to: Array, listed: Array, hoped: Array
) -> Array:
    """Whether the rows `at` take the types `to`. listed, hoped: the table has them as either."""
    kind = kinds(types)
    # Clubs are named after towns, gods and heroes.
    club = listed & (kind[rows.type[at]] == OTHER)
    club &= (kind[to] == PLACE) | ((kind[to] == PERSON) & (parsed.size[rows.name[at]] == 1))
    # «Σοφία» is a woman as readily as a city.
    given = parsed.person & (parsed.size == 1) & (parsed.listed.given[parsed.last] != 0)
    # «Στο Λεβερκούζεν» is the town, however often the word is its club.
    town = listed & (kind[rows.type[at]] == PLACE) & (kind[to] == OTHER) & (rows.role[at] == AT)
    found: Array = ~(club | town | given[rows.name[at]]) & ((rows.confidence[at] < SURE) | hoped)
    return found


def _is_town_or_man(rows: Rows, parsed: Parsed, kind: Array, at: Array) -> Array:
    """Firms are named after these, and so cast no vote on them. «Του Ιασώ» is no man."""
    masculine = parsed.words.sound_at(parsed.last[rows.name[at]], 1) == ord("s")
    masculine &= rows.gender[at] == MASCULINE
    found: Array = (kind == PLACE) | ((kind == PERSON) & masculine)
    return found


def _outvoted(rows: Rows, parsed: Parsed, types: list[str]) -> tuple[Array, Array]:
    """The doubtful rows for which another type clearly leads among all of their name, and it."""
    count, kind = len(types), item_kinds(types)
    group, first = number(spelling := _spellings(rows, parsed))
    weight, cell = _VOTES[rows.confidence], group * count + rows.type
    votes = total(cell, len(first) * count, weight)

    # «Βόισλαβ Κοστούνιτσα» speaks for «Κοστούνιτσα».
    full = np.flatnonzero((parsed.person & (parsed.size > 1))[rows.name])
    surname = parsed.plain_word(parsed.last[rows.name[full]])
    found = KeyIndex(spelling[first]).find(combine(rows.scope[full], surname))
    full, found = full[found >= 0], found[found >= 0]
    votes += total(found * count + rows.type[full], len(votes), weight[full])

    at = np.flatnonzero((rows.confidence < SURE) | (kind[rows.type] < 0))
    own, firm = rows.type[at], parsed.firm[rows.name]
    of_firms = total(cell, len(votes), weight * firm).reshape(-1, count)[group[at]]
    counted = votes.reshape(-1, count)[group[at]]
    counted -= of_firms * (_is_town_or_man(rows, parsed, kind[own], at) & ~firm[at])[:, None]
    order, each = np.argsort(hash_names(types)), np.arange(len(at))
    leading = order[counted[:, order].argmax(axis=1)]
    town = (kind[leading] == PLACE) & (kind[own] == OTHER) & (rows.role[at] != AT)
    uses = total(cell, len(votes))[cell[at]]
    needed = np.where(town, TOWN_LEAD * _VOTES[100] * uses, LEAD * counted[each, own])
    changed = (leading != own) & (counted[each, leading] >= needed)
    changed &= ~firm[at] | (kind[leading] == OTHER)
    # MISC is what the model gives a place in an odd position, however sure it is.
    changed &= (rows.confidence[at] < SURE) | (kind[leading] == PLACE)
    return at[changed], leading[changed]
