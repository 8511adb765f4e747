"""The item and the id of each name, once it is settled which name it stands for."""

from dataclasses import dataclass

import numpy as np

from onoma.models.arrays import Array
from onoma.models.linking.doubts import Uses
from onoma.models.linking.evidence import thin
from onoma.models.linking.groups import combine, number
from onoma.models.linking.items import item_keys, item_kinds, resolve
from onoma.models.linking.names import Names
from onoma.models.linking.overrides import Overrides
from onoma.models.linking.parsing import PERSON
from onoma.models.linking.periods import years
from onoma.models.linking.reasons import Reason
from onoma.models.names.keys import entity_ids, key_hashes


@dataclass(frozen=True, slots=True)
class Entities:
    """An entity has an entry for each name that it is shown by."""

    of_name: Array
    example: Array
    """One of its names."""
    id: list[str]
    type: Array
    types: list[str]
    claimed: dict[int, str]
    """Those that the aliases file has under another spelling, with its name for each."""


def pin(names: Names, user: Overrides | None) -> Array:
    """Each name's reason before linking: ALIAS or APART if the user has settled it, or OWN."""
    reason = np.full(len(names.owner), Reason.OWN)
    if user:
        named, apart = user.actions(names.strings, names.string, names.types, names.type, names.day)
        reason[named], reason[apart] = Reason.ALIAS, Reason.APART
    return reason


def untold(reason: Array, person: Array) -> Array:
    """bool [name]: it is to have no item, for it may be a namesake's."""
    found: Array = (reason == Reason.APART) | (reason == Reason.UNKNOWN)
    found |= (reason == Reason.AMBIGUOUS) & person
    return found


def find_items(names: Names, reason: Array) -> Array:
    """The item of the knowledge table that each name means in its document, or -1."""
    return resolve(names.reading[1], _uses(names, reason), names.language)


def firm_items(names: Names, reason: Array, item: Array) -> Array:
    """What `find_items` gave, with -1 where the document is too little to vouch for the ids."""
    weak = thin(names.reading[1], _uses(names, reason), item, names.confidence, names.language)
    return np.where(weak, -1, item)


def _uses(names: Names, reason: Array) -> Uses:
    kind = item_kinds(names.types)[names.type]
    kind[untold(reason, kind == PERSON)] = -1
    year = np.maximum(years(names.day), 0)
    return Uses(names.reading[0], kind, names.owner, year, names.gender, names.role)


def identify(
    names: Names, form: Array, type: Array, sense: Array, item: Array, user: Overrides | None
) -> Entities:
    """The entities of `names`. form, type, sense: [name], what each stands for."""
    parsed = names.reading[1]
    key = parsed.key[form] ^ sense
    entity, first = number(combine(key, form * len(names.types) + type, item))
    key, item = key[first], item[first]
    key[item >= 0] = item_keys(item[item >= 0])
    ids = entity_ids(names.types, type[first], key)
    found = Entities(entity, first, ids, type[first], list(names.types), {})
    if user:
        _claim(found, parsed.key[form[first]], item, user, names)
    return found


def _claim(found: Entities, key: Array, item: Array, user: Overrides, names: Names) -> None:
    """Give the entities that the aliases file has under another spelling its id, type and name."""
    types = [found.types[type] for type in found.type.tolist()]
    owners = enumerate(map(user.owner, key.tolist(), item.tolist(), types))
    rows = {at: row for at, row in owners if row}
    types = [row.type or types[at] for at, row in rows.items()]
    found.types.extend(sorted({*types} - {*found.types}))
    keys = key_hashes([row.name for row in rows.values()], names.language)
    ids = entity_ids(types, np.arange(len(types)), keys)
    for (at, row), type, id in zip(rows.items(), types, ids, strict=True):
        found.id[at], found.type[at] = row.id or id, found.types.index(type)
        found.claimed[at] = row.name
