"""The item and the id of each name, once it is settled which name it stands for."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow.compute as pc

from onoma.models.arrays import Array
from onoma.models.knowledge import knowledge
from onoma.models.knowledge.backing import country_numbers, provinces
from onoma.models.knowledge.namesakes import claims
from onoma.models.linking.cues import NAMESAKE
from onoma.models.linking.doubts import LEAGUE, SPORTS, Uses
from onoma.models.linking.evidence import SURE, thin
from onoma.models.linking.groups import combine, number, total
from onoma.models.linking.items import item_keys, item_kinds, resolve
from onoma.models.linking.names import Names
from onoma.models.linking.options import FAMOUS, among, home_countries
from onoma.models.linking.overrides import Overrides
from onoma.models.linking.parsing import PERSON, PLACE
from onoma.models.linking.periods import years
from onoma.models.linking.reasons import Reason
from onoma.models.linking.vocabulary import NOT_FEMININE, OTHER_SPORT
from onoma.models.names.keys import entity_ids, key_hashes

# These were set by reading the links of a Greek daily of 2000, and of news sentences of the 2010s.
_VILLAGE, _SUBURB, _COUNTY, _CITY, _CAPITAL = 4.5, 5.1, 5.6, 6.5, 7.0
"""The renown of 30,000 people, 125,000, 400,000, three million and ten million."""
_OBSCURE = 5.3
"""The renown under which a person's name needs an article, a role or a second mention."""
_SURER = 92
"""The confidence in its type, in percent, that a lesser place needs if it is named once."""
_SIGNS = 2
"""The neighbours and second mentions that a place needs if its name is something else's too."""
_FOOTBALL = r"\b(F\.?C|C\.?F|FK)\b|Football|F[uú]te?bol|Calcio"
_BASKETBALL = r"\b(B\.?C|CB|KK)\b|Bask|Pallacanestro"
"""The table has no sports, but most clubs' names show theirs."""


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


def find_items(names: Names, reason: Array, likely: Array | int = -1) -> Array:
    """The item of the knowledge table that each name means in its document, or -1.

    likely: [name], the item that similar documents mean by it, or -1.
    """
    likely = np.broadcast_to(likely, len(reason))
    return resolve(names.reading[1], _uses(names, reason), names.language, likely)


def firm_items(names: Names, reason: Array, item: Array) -> Array:
    """What `find_items` gave, with -1 where the document is too little to vouch for the ids."""
    weak = thin(names.reading[1], _uses(names, reason), item, names.language)
    firm = np.where(weak | (reason == Reason.SIMILAR), -1, item)
    if names.language.code == "el":
        firm[_in_passing(names, item, firm)] = -1
    return firm


def _in_passing(names: Names, item: Array, firm: Array) -> Array:
    """The names of lesser items that are backed too little to rule out an unlisted namesake.

    The table has few of the teams, airports, hills and people that Greek spells as it does a town.
    """
    found, renown = np.flatnonzero(item >= 0), knowledge()["renown"]
    asked = np.flatnonzero((firm[found] >= 0) & (renown[item[found]] < _CAPITAL))
    at, (form, parsed) = found[asked], names.reading
    own, name, once = item[at], form[at], names.mentions[at] == 1
    renown, confidence = renown[own], names.confidence[at]
    bare = np.isin(names.gender[at], (0, NOT_FEMININE))

    def of(*kinds: str) -> Array:
        chosen: Array = among("kind", kinds)[own]
        return chosen

    def others(chosen: Array, sharing: Array) -> Array:
        """How many others of its document are chosen, and have its value of `sharing`, if not 0."""
        group, first = number(combine(names.owner[found], sharing))
        count: Array = (total(group, len(first), chosen)[group] - chosen) * (sharing > 0)
        return count[asked]

    located = among("type", ("LOCATION",))[item[found]]
    near = others(located, provinces(item[found]))
    backed = others(located, country_numbers()[item[found]]) > 0
    league = others(among("kind", SPORTS)[item[found]], np.ones_like(found)) >= LEAGUE
    pair, first = number(combine(name, own))
    marks = claims(parsed.texts(name[first]), own[first], names.language.code)
    usual, ordinary, rivalled = (mark[pair] for mark in marks)

    home, single = among("country", home_countries(names.language))[own], parsed.size[name] == 1
    lesser, middling, signs = renown < FAMOUS, renown < _CITY, near + ~once
    village, abroad = home & of("town") & (renown <= _VILLAGE), located[asked] & ~home
    weak = village & (signs < np.where(ordinary | rivalled, _SIGNS, 1))
    weak |= abroad & lesser & rivalled & (signs + backed < _SIGNS)
    weak |= (village | (abroad & middling)) & (league | (once & (confidence < _SURER)))
    weak |= (village | abroad) & of("town") & (confidence < SURE)
    # A suburb gives its name to the airport or the stadium there.
    weak |= abroad & of("town") & once & np.where(backed, (renown < _SUBURB) & (near > 0), lesser)
    plain = of("province") & ((renown < _COUNTY) | parsed.acronym[name])
    plain |= middling & ((ordinary & of("province", "water")) | of("former country"))
    weak |= abroad & once & plain

    person = of("person") & (names.role[at] == 0)
    weak |= person & middling & (ordinary | rivalled | (confidence < SURE))
    weak |= person & ((single & league) | (once & bare & (single | (renown < _OBSCURE))))

    body = among("type", ("ORGANIZATION",))[own]
    loose = np.where(of("club"), once & bare, lesser & (ordinary | (single & once)))
    loose = (loose & ~usual) | (lesser & ordinary & np.where(single, of("media"), of("school")))
    weak |= _in_another_sport(names, item)[at]
    # Other countries have a national bank too.
    astray = ~single & once & ~backed & (others(located, np.ones_like(found)) > 0)
    passing: Array = at[weak | (body & np.where(home, astray, rivalled | loose))]
    return passing


def _in_another_sport(names: Names, item: Array) -> Array:
    """bool [name]: a football club whose document is on another sport."""
    form, parsed = names.reading
    marked = total(parsed.words.name, len(parsed.text), parsed.listed.lists[:-1] & OTHER_SPORT) > 0
    marked = marked[form] | (_clubs(_BASKETBALL)[item] & (item >= 0))
    astray = total(names.owner, len(names.bounds), marked)[names.owner] > 0
    found: Array = astray & _clubs(_FOOTBALL)[item]
    return found


@cache
def _clubs(sport: str) -> Array:
    """bool [item]: a club whose English name has this pattern."""
    found = among("kind", ("club",)).copy()
    english = knowledge().column("en").filter(found)
    found[found] = pc.match_substring_regex(english, sport).to_numpy(False)
    return found


def _uses(names: Names, reason: Array) -> Uses:
    kind = item_kinds(names.types)[names.type]
    kind[untold(reason, kind == PERSON) | ((kind == PLACE) & (names.role == NAMESAKE))] = -1
    year = np.maximum(years(names.day), 0)
    # The tagger's doubt was of the type that has been corrected.
    cues = names.gender, names.role, np.where(reason == Reason.TYPE, SURE, names.confidence)
    return Uses(names.reading[0], kind, names.owner, year, *cues)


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
