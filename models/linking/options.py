"""The items of the knowledge table that a name may mean, whatever its document."""

from functools import cache
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge import Candidates, Match, Role, knowledge
from onoma.models.knowledge.backing import country_numbers
from onoma.models.knowledge.memo import Memo
from onoma.models.knowledge.places import (
    NEVER,
    SETTLED,
    Meanings,
    any_of_name,
    greatest_of_name,
    meanings,
)
from onoma.models.languages import Language
from onoma.models.linking.groups import combine, total
from onoma.models.linking.parsing import SHORTEST_SURNAME, Parsed
from onoma.models.linking.words import GREEK
from onoma.models.names.keys import hash_names

# A meaning's weight is the log10 of how many people know it, plus these. They were set on AIDA's
# dev split and by reading the links of a Greek daily.
_BY_ROLE = np.array([0, -0.3, -1.5])
_BY_MATCH = np.array([0, -0.3, -0.7])
_OTHER_LANGUAGE, _AT_HOME, _USUAL_NAME = -0.7, 1.0, 2.0
LEAST = 3.9
"""The weight that a meaning needs before it is believed."""
FAMOUS = 6.0
"""The renown from which a surname alone may mean a person, and an office's years do not matter."""
_SMALL_CLUB = 4.5
"""Up to this renown, a club abroad may be the lesser of two that share a name."""
_RENOWNED = 6.5
"""The renown from which a short Greek word may mean a person whose usual name it is not."""
_NOTED, _KNOWN, _WIDELY_KNOWN = 4.0, 5.0, 5.5
"""The renown needed by a person; by a body, for a one-word alias; for an acronym or common word."""
_OUTSHINES = 1.5
"""The lead in renown that keeps a word one person's, though another goes by it."""
_BY_TWO_LETTERS = ("international", "sports body", "company", "media")
"""The kinds of body that the press calls by two letters."""


class Options(NamedTuple):
    """The items that names may mean, by name."""

    name: Array
    item: Array
    """-1 for a namesake whom the table may lack."""
    weight: Array
    """For a place: 1 if it needs no backing in its document, 0 if it does, -1 if none will do."""
    shared: Array
    """bool: others are likely to bear the name, whether or not the table has them."""

    def select(self, rows: Array) -> "Options":
        return Options(*(column[rows] for column in self))


@cache
def _memo(language: Language) -> Memo:
    return Memo(np.int32, float, bool)


def among(column: str, values: tuple[str, ...]) -> Array:
    """bool [item]: whether its value in a column of the knowledge table is one of these."""
    return knowledge().among(column, values)


def home_countries(language: Language) -> tuple[str, ...]:
    """The ISO codes of the countries that the language's press is mostly about."""
    return tuple(language.data("search").get("home", {}).get("countries", ()))


def own_countries(language: Language) -> tuple[str, ...]:
    """Those whose bodies need no country named. A Greek paper's are not those of Cyprus."""
    return home_countries(language)[: 1 if language.code == "el" else None]


def places(parsed: Parsed, chosen: Array, language: Language) -> Options:
    """The places that the chosen names may mean, the likeliest first."""
    return as_options(meanings(parsed.texts(chosen), language.code), chosen)


def as_options(meant: Meanings, chosen: Array) -> Options:
    """The meanings of the chosen names."""
    backing = meant.least_backing
    weight = 1.0 * (backing == 1) - (backing == NEVER)
    return Options(chosen[meant.name], meant.item, weight, meant.rivalled)


def people_and_bodies(parsed: Parsed, chosen: Array, language: Language) -> Options:
    """The people that the chosen persons' names may mean, and the bodies of the others."""
    # Initials say too little.
    initials = parsed.shortened[parsed.first[chosen]] & (parsed.size[chosen] > 1)
    chosen = chosen[~(parsed.person[chosen] & initials)]
    keys = combine(hash_names(parsed.texts(chosen)), parsed.person[chosen])
    place, *columns = _memo(language).rows(keys, lambda new: _find(parsed, chosen[new], language))
    return Options(chosen[place], *columns)


def _candidates(parsed: Parsed, chosen: Array, language: Language) -> tuple[Candidates, Array]:
    """Those of the right type for the chosen names, and whether each has an unlisted rival.

    Greek letters hide a foreign name's own spelling, so a name with no other is tried by sound.
    """
    size, last, person = parsed.size[chosen], parsed.last[chosen], parsed.person[chosen]
    sounded = (parsed.words.flags[last] & GREEK != 0) & (size <= 3)
    sounded &= (size > 1) | (~person & (parsed.words.size[last] > 4))
    loosest = np.where(sounded, Match.SOUND, Match.INFLECTED)
    found = knowledge().lookup(parsed.texts(chosen), language.code, loosest)
    people, bodies = (among("type", (type,))[found.item] for type in ("PERSON", "ORGANIZATION"))
    kept = np.where(person[found.name], people, bodies & ~_one_of_many_teams(found))
    # A club that goes by its town's name has a rival wherever another large town is spelled so.
    town = among("kind", ("town",))[found.item] & (found.match == Match.EXACT)
    town &= knowledge()["renown"][found.item] >= _WIDELY_KNOWN
    towns = total(found.name, len(chosen), town)[found.name]
    return found[kept], (among("kind", ("club",))[found.item] & (towns > 1))[kept]


def _one_of_many_teams(found: Candidates) -> Array:
    """Teams that are called only by a country or a New World city, which has one in every sport."""
    place = among("type", ("LOCATION",))[found.item] & (found.match < Match.SOUND)
    country = place & among("kind", ("country", "province"))[found.item]
    city = place & among("country", SETTLED)[found.item] & (found.role == Role.LABEL)
    renown = knowledge()["renown"][found.item]
    large = place & (renown >= _WIDELY_KNOWN)
    city &= large & ~any_of_name(found, large & ~among("country", SETTLED)[found.item])
    teams: Array = among("kind", ("national team",))[found.item] & any_of_name(found, country)
    nation = country & among("kind", ("country",))[found.item] & (renown >= _RENOWNED)
    teams |= among("kind", ("club",))[found.item] & any_of_name(found, city | nation)
    return teams


def _find(parsed: Parsed, chosen: Array, language: Language) -> Options:
    found, rivalled = _candidates(parsed, chosen, language)
    place, name, item = found.name, chosen[found.name], found.item
    person, single = parsed.person[name], parsed.size[name] == 1
    renown, sounded = knowledge()["renown"][item], found.match >= Match.SOUND
    fits = ~(found.acronym & found.ordinary & single & ~parsed.in_capitals[name])
    fits &= ~(sounded & single & found.ordinary)
    # Clubs of many countries and sports share nicknames such as "Royals".
    plural = parsed.words.sound_at(parsed.last[name], 1) == ord("s")
    nickname = (found.role == Role.RARE) | (found.ordinary & plural & (found.role != Role.LABEL))
    fits &= ~(single & nickname & among("kind", ("club",))[item] & ~found.model_written)
    fits &= ~(person & single & (found.ordinary | ((found.role != Role.LABEL) & (renown < FAMOUS))))
    fits &= ~_anybodys(parsed, name, found)
    # One word names many a firm, band and small club; a few letters, even more.
    lettered = parsed.acronym[name] & (parsed.words.size[parsed.last[name]] <= 4)
    usual = (found.role == Role.LABEL) & (found.match == Match.EXACT)
    home = among("country", home_countries(language))
    needed = np.where(
        person, _NOTED, single * np.where(lettered | found.ordinary, _WIDELY_KNOWN, _KNOWN * ~usual)
    )
    fits &= (renown >= needed) | found.model_written | (home[item] & ~person & ~lettered)
    fits &= ~(single & among("kind", ("band",))[item] & (renown < FAMOUS))
    # Many kings share a name and number. In Greek, the table has too few people to tell an
    # obscure one from a namesake, or from a name that only sounds the same.
    letters = parsed.words.size[parsed.last[name]]
    fits &= ~(person & single & ((parsed.generation[name] != 0) | (letters < SHORTEST_SURNAME)))
    if language.code == "el":
        plain = (parsed.listed.given[parsed.first[name]] != 0) | sounded
        fits &= ~(person & plain & (renown < _KNOWN))
        # Many countries have a party of one name, and the table does not say whose this is.
        stateless = among("kind", ("party",))[item] & (country_numbers()[item] == 0)
        fits &= ~(stateless & ~single & (renown < FAMOUS) & ~found.model_written)
        # Nor does it have most of the bearers of one foreign word, or of two or three letters.
        borrowed = single & ~usual & ~found.model_written & ~home[item]
        fits &= ~(borrowed & person & (letters <= 5) & (renown < _RENOWNED))
        fits &= ~(person & single & ~home[item] & (renown < FAMOUS))
        club = among("kind", ("club",))[item] & ~usual & ~found.model_written & ~home[item]
        fits &= ~(club & (renown <= np.where(single, _KNOWN, _SMALL_CLUB)))
        initials = parsed.acronym[name] & ~found.model_written & ~home[item]
        unplaced = (country_numbers()[item] == 0) & among("kind", ("party", "body", "school"))[item]
        fits &= ~(initials & ((letters <= 2) | ((letters == 3) & ~usual & unplaced)))
    # A drink or a brand is not the firm that has the same name.
    firm, brand = (among("kind", (kind,))[item] for kind in ("company", "brand"))
    maker = any_of_name(found, fits & firm & usual & ~found.ordinary)
    fits &= ~(maker & (brand | (firm & found.ordinary)))
    undated = among("kind", ("politician",))[item] & (knowledge()["first_year"][item] == 0)
    fits &= ~(undated & (renown < FAMOUS))
    fits &= ~(sounded & (total(place, len(chosen), fits & ~sounded) > 0)[place])

    weight = renown + _BY_ROLE[found.role] + _BY_MATCH[found.match] + _AT_HOME * home[item]
    weight += _OTHER_LANGUAGE * ~found.in_language
    weight += _USUAL_NAME * (person & usual & (renown >= FAMOUS))
    # A full name tells more than a word or a few letters do.
    weight += np.where(single, -0.5 * lettered, 1.0)
    # Where names run in families, the formal name of one is the usual name of an elder.
    known = fits & person & ~single & ~sounded & (renown >= _KNOWN)
    inherited = known & (found.role != Role.LABEL) & (total(place, len(chosen), known)[place] > 1)
    inherited &= among("kind", ("politician",))[item]
    # Two letters are seldom the school or parliament that the table lists them for: "BT".
    code = parsed.acronym[name] & (letters == 2) & ~usual
    code &= ~((among("kind", _BY_TWO_LETTERS)[item] | found.model_written) & found.in_language)
    # Nor are three what they are in another language: "CPI" is a court only in Spanish.
    code |= parsed.acronym[name] & (letters == 3) & found.model_written & ~found.in_language
    code &= ~among("country", own_countries(language))[item]
    item, weight = np.where(inherited | code, -1, item), np.where(inherited, LEAST, weight)
    return Options(
        place, item, weight, (rivalled | _shared(parsed, name, found)) & ~home[item]
    ).select(fits)


def _anybodys(parsed: Parsed, name: Array, found: Candidates) -> Array:
    """bool [candidate]: its name is a person's one-word alias that others go by as readily.

    It is a first name, or another well-known person's alias too: «Rafael», «Ronaldo».
    """
    lone = parsed.person[name] & (parsed.size[name] == 1) & (found.role != Role.LABEL)
    renown = knowledge()["renown"][found.item]
    greatest = greatest_of_name(found, renown * lone)
    near = lone & (renown >= _KNOWN) & (renown > greatest - _OUTSHINES) & (greatest < _RENOWNED)
    shared = total(found.name, 0, near)[found.name] > 1
    return any_of_name(found, lone & (shared | (parsed.listed.given[parsed.last[name]] != 0)))


def _shared(parsed: Parsed, name: Array, found: Candidates) -> Array:
    """bool [candidate]: the name is too plain to mean its item for sure."""
    person, single = parsed.person[name], parsed.size[name] == 1
    renown, last = knowledge()["renown"][found.item], parsed.last[name]
    usual = (found.role == Role.LABEL) & (found.match == Match.EXACT)
    club, team = (among("kind", (kind,))[found.item] for kind in ("club", "national team"))
    # A common name, a saint's or a king's; or a surname that is not printed as the table has it.
    numbered = (parsed.generation[name] != 0) | (parsed.in_capitals[name] & ~single)
    people = (found.ordinary | numbered) & (renown < np.where(usual, FAMOUS, _RENOWNED))
    people |= single & ((parsed.words.flags[last] & GREEK == 0) | (found.match != Match.EXACT))
    # A first word, seldom used initials, and a description such as «Εθνικό Συμβούλιο».
    bodies = single & ~usual & ~club & (found.match < Match.SOUND)
    bodies &= ~parsed.acronym[name] | among("kind", ("company", "brand", "body"))[found.item]
    described = among("kind", ("government", "party"))[found.item]
    described |= among("kind", ("body", "school"))[found.item] & (renown < _WIDELY_KNOWN)
    bodies |= found.ordinary & described
    shared: Array = (np.where(person, people, bodies) | team) & ~found.model_written
    return shared
