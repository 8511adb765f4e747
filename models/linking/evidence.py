"""Which documents vouch for an entity's ids.

A name joins its item's entity on less evidence than the ids need, since withholding it would split
the entity. The entity gets the ids once any of its documents is firm. The constants were set by
reading random samples of a Greek daily's links.
"""

from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge import Match, knowledge
from onoma.models.knowledge.backing import country_numbers, provinces
from onoma.models.knowledge.namesakes import countries_regions
from onoma.models.knowledge.places import SETTLED, meanings
from onoma.models.languages import Language
from onoma.models.linking.cues import PROVINCE
from onoma.models.linking.doubts import ATHLETE, LEAGUE, SPORTS, Uses, undeclined
from onoma.models.linking.groups import combine, number, total
from onoma.models.linking.options import FAMOUS, among, home_countries, people_and_bodies
from onoma.models.linking.parsing import PERSON, PLACE, Parsed
from onoma.models.linking.vocabulary import FEMININE
from onoma.models.linking.words import GREEK
from onoma.models.names.cues import FIELDS
from onoma.models.text.hashing import KeyIndex

SURE = 85
"""The confidence in its type, in percent, that a name needs unless it is very well known."""
_TORN = 50
"""The same for a club among clubs, which is often torn between two types."""
_VILLAGE, _TOWN, _KNOWN, _NOTED, _LARGE, _NATION = 4.0, 4.5, 5.0, 5.5, 6.5, 7.7
"""The renown of 10,000 people, 30,000, 100,000, 300,000, three million and fifty million."""
_OVERSEAS = 5.2
"""The renown of 150,000 people. Set by reading the ids of AnCora's and Bosque's training splits."""
_COMPANY = 2
"""So many others of its kind or its province show that a document is about them."""
_SHORT = 4
"""Letters. In Greek, towns of many countries are spelled with the same few."""
_POLITICAL = FIELDS.index("politics") + 1


class _Found(NamedTuple):
    """The uses that have an item."""

    uses: Uses
    item: Array
    renown: Array
    confidence: Array
    home: Array
    greek: Array
    """bool: its last word is in Greek letters."""

    def of(self, *kinds: str) -> Array:
        chosen: Array = among("kind", kinds)[self.item]
        return chosen

    def others(self, chosen: Array, sharing: Array | None = None) -> Array:
        """How many others of its document are chosen, and have its value of `sharing`, if not 0."""
        sharing = np.ones(len(chosen), int) if sharing is None else sharing
        group, first = number(combine(self.uses.document, sharing))
        count: Array = (total(group, len(first), chosen)[group] - chosen) * (sharing > 0)
        return count

    def rows(self, name: Array, item: Array) -> Array:
        """The row that has each use's name and item."""
        return KeyIndex(combine(name, item)).find(combine(self.uses.name, self.item))


def thin(parsed: Parsed, uses: Uses, item: Array, language: Language) -> Array:
    """bool [use]: its document alone is too little to give its entity the item's ids."""
    weak, at = np.zeros(len(item), bool), np.flatnonzero(item >= 0)
    found = _Found(
        Uses(*(column[at] for column in uses)),
        item[at],
        knowledge()["renown"][item[at]],
        uses.confidence[at],
        among("country", home_countries(language))[item[at]],
        parsed.words.flags[parsed.last[uses.name[at]]] & GREEK != 0,
    )
    clubs = found.others(found.of(*SPORTS))
    located = found.uses.kind == PLACE
    for chosen, rules in ((located, _thin_places), (~located, _thin_others)):
        if chosen.any():
            weak[at] |= chosen & rules(parsed, found, clubs, language)
    return weak


def _thin_places(parsed: Parsed, found: _Found, clubs: Array, language: Language) -> Array:
    uses, item, renown, confidence, home, greek = found
    town, located = found.of("town"), uses.kind == PLACE
    land = found.of("country", "region") | (renown >= _NATION)
    famous = land | (home & (renown >= _TOWN)) | (town & (renown >= _LARGE))
    weak: Array = ((confidence < SURE) & ~famous) | np.isin(item, countries_regions())
    if language.code in ("es", "pt"):
        # A small town overseas is named for a saint or a town in Europe, as streets are too.
        overseas = among("country", (*home_countries(language)[1:], *SETTLED))[item]
        weak |= (
            town & overseas & (renown < _OVERSEAS) & (found.others(located, provinces(item)) == 0)
        )
    if language.code != "el":
        return weak
    chosen = np.unique(uses.name[located])
    meant = meanings(parsed.texts(chosen), language.code)
    row = found.rows(chosen[meant.name], meant.item)
    country = country_numbers()[item]
    backed, neighbours = found.others(located, country) > 0, found.others(located, provinces(item))
    near = neighbours > 0

    # A name that is not the table's to the letter may be another word's.
    exact = meant.match == Match.EXACT
    taken = (total(meant.name, len(chosen), exact) > 0)[meant.name[row]]
    weak |= ~exact[row] & (taken | ~(land | np.where(home & (renown < _TOWN), near, backed)))
    weak |= home & town & (meant.match[row] == Match.SOUND)
    # The table lacks most bearers of a name that many villages have.
    weak |= home & town & meant.ordinary[row] & (renown < _VILLAGE) & (neighbours < _COMPANY)
    # Abroad, a common or short word, Latin letters or a small place needs its country named.
    abroad = ~home & ~famous
    plain = (meant.ordinary[row] & (country > 0)) | meant.rivalled[row] | ~greek
    plain |= meant.alias[row] & found.of("area", "former country")
    plain |= (found.of("province") & (renown < _LARGE)) | (town & (renown < _KNOWN))
    plain |= town & (renown < FAMOUS) & (parsed.words.size[parsed.last[uses.name]] <= _SHORT)
    weak |= abroad & plain & ~backed
    # A name's second meaning needs more: «Ουάσιγκτον» is a state only beside that state's towns.
    second = np.diff(meant.name, prepend=-1) == 0
    weak |= abroad & second[row] & ~near & (country > 0) & (uses.role != PROVINCE)
    # So many documents name the United States that only its state backs a lesser town there.
    placed = np.where(renown < FAMOUS, near, backed | (renown >= _LARGE))
    weak |= town & among("country", SETTLED)[item] & ~placed
    sport = clubs + found.others(uses.role == ATHLETE) > 0
    team = abroad & town & (uses.gender == FEMININE) & (sport | ~backed)
    return weak | undeclined(parsed, uses.name, team)


def _thin_others(parsed: Parsed, found: _Found, clubs: Array, language: Language) -> Array:
    uses, item, renown, confidence, home, greek = found
    single, person = parsed.size[uses.name] == 1, uses.kind == PERSON
    weak: Array = single & (confidence < np.where(found.of(*SPORTS) & (clubs > 0), _TORN, SURE))
    weak |= found.of("club") & ~home & (renown <= _KNOWN) & (clubs == 0)
    options = people_and_bodies(parsed, np.unique(uses.name[uses.kind != PLACE]), language)
    compatriots = found.others(np.ones(len(item), bool), country_numbers()[item])
    shared = options.shared[found.rows(options.name, options.item)] & (compatriots == 0)
    if language.code != "el":
        # In Latin letters the table has more of a person's namesakes, but few of a king's.
        weak |= shared & (~person | parsed.in_capitals[uses.name])
        return weak
    weak |= shared
    # Three Greek letters mostly stand for something in Greece too.
    letters = parsed.acronym[uses.name] & (parsed.words.size[parsed.last[uses.name]] <= 3)
    foreign = ~among("country", home_countries(language)[:1])[item] & ~found.of("international")
    weak |= letters & greek & foreign & (renown < FAMOUS)
    # A sponsor gives its name to a team, and a town to its teams of every sport.
    weak |= single & found.of("company", "brand") & (clubs > 0)
    alone = (clubs < LEAGUE) | ((compatriots == 0) & (renown < _NOTED))
    weak |= single & found.of("club") & ~home & alone
    # A Cypriot club's word is a square's, a paper's or an association's in Greece.
    weak |= single & found.of("club") & home & foreign & (clubs + compatriots == 0)
    # Many bear each Greek name, so it takes a role or the right company.
    politics = found.others(found.of("politician", "party", "government")) > 0
    weak |= found.of("politician") & (renown < FAMOUS) & ~politics & (uses.role != _POLITICAL)
    native = found.of("person") & ~single & (parsed.listed.given[parsed.first[uses.name]] != 0)
    unknown = (uses.role == 0) & (found.others(person) + clubs < _COMPANY)
    weak |= native & (renown < _NOTED) & unknown
    return weak
