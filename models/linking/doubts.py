"""Where the evidence for an item is too thin: a wrong id is worse than none.

The rules and constants were set by reading random samples of a Greek daily's links.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge import Match, knowledge
from onoma.models.knowledge.backing import NESTED, SAME_COUNTRY, SAME_PROVINCE, country_numbers
from onoma.models.knowledge.places import NEVER, SETTLED, Meanings
from onoma.models.languages import Language
from onoma.models.linking.cues import AT, TOWN
from onoma.models.linking.groups import combine, number, total
from onoma.models.linking.options import FAMOUS, among, home_countries, own_countries
from onoma.models.linking.parsing import PLACE, Parsed
from onoma.models.linking.vocabulary import FEMININE, NEUTER
from onoma.models.linking.words import GREEK
from onoma.models.names.cues import FIELDS

_VILLAGE, _SMALL, CITY, _MIDDLING, _LARGE, _METROPOLIS = 3.5, 4.0, 5.0, 5.6, 6.5, 7.0
"""The renown of 3,000 people, 10,000, 100,000, 400,000, three million and ten million."""
_TELLING = 9
"""The letters from which a name seldom sounds like a town by chance."""
_DOUBTFUL = 80
"""The confidence, in percent, under which a word with no other club near is seldom a club."""
LEAGUE = 2
"""So many clubs show that a document is on sport."""
_FIXTURES = 3
"""So many towns in such a document are a league's teams."""
ATHLETE = FIELDS.index("sport") + 1
_DECLINED = (*"αάηή", *(f"{vowel}ς" for vowel in "αάεέηήιίοόυύωώ"), *"ΑΗΣ")
SPORTS = ("club", "national team", "sports body")
_GENITIVES = ("ας", "άς", "ης", "ής", "ου", "ού", "ων", "ών")


class Uses(NamedTuple):
    """Names in documents. Arrays have an entry a use."""

    name: Array
    """Its place in `Parsed`."""
    kind: Array
    """PERSON, PLACE, OTHER for a body, or -1 for a name that is not to be looked up."""
    document: Array
    year: Array
    """0 if unknown."""
    gender: Array
    role: Array
    confidence: Array


def wary(meant: Meanings, names: list[str], language: Language) -> Meanings:
    """The meanings, with more backing needed where a Greek name is thin evidence of a place."""
    if language.code != "el":
        return meant
    item, home = meant.item, home_countries(language)
    renown, town = knowledge()["renown"][item], among("kind", ("town",))[item]

    def spelled(chosen: Array, test: Callable[[str], bool]) -> Array:
        chosen[chosen] = [test(names[name]) for name in meant.name[chosen].tolist()]
        return chosen

    # A name that stays in the genitive is usually a street's.
    street = (town & (renown < CITY)) | among("kind", ("site",))[item]
    street = spelled(street & (meant.match == Match.INFLECTED), lambda n: n.endswith(_GENITIVES))
    # A name from abroad may be a film's, a firm's, a player's or a nearer place's.
    settled = among("country", SETTLED)[item]
    lesser = np.where(settled, np.where(meant.alias, _LARGE, FAMOUS), _MIDDLING * meant.alias)
    thin = town & (renown < lesser)
    thin |= spelled(town & (meant.match >= Match.SOUND), lambda name: len(name) < _TELLING)
    # A province that Greeks know well has a Greek ending.
    province = among("kind", ("province",))[item] & ~settled & (renown < _LARGE)
    thin |= spelled(province, lambda name: not name.endswith(("ία", "ες")))
    # «Νεάπολη» is a dozen Greek towns' own name, and only another name of Naples.
    native = town & among("country", home)[item] & ~meant.alias & (meant.match == Match.EXACT)
    thin |= meant.alias & town & (np.bincount(meant.name, native)[meant.name] > 0)
    thin &= ~among("country", home)[item]
    thin |= town & among("country", home[1:])[item] & (renown < CITY)
    needed = np.where(street, SAME_PROVINCE, np.where(thin, SAME_COUNTRY, 1))
    # The table lacks most of the villages that share a name, so only its province will do.
    shared = town & (renown < _SMALL) & (np.bincount(meant.name, town)[meant.name] > 1)
    needed[shared] = NESTED
    # A city's name alone is not its province's, whichever of its districts are named.
    group, first = number(combine(meant.name, country_numbers()[item]))
    seated = total(group, len(first), town & (renown >= CITY))[group] > 0
    needed[among("kind", ("province",))[item] & meant.alias & seated] = NEVER
    # Some sources give a prefecture's name to its town or island too.
    needed[spelled(meant.alias & ~among("kind", ("province",))[item], _is_prefecture)] = NEVER
    return replace(meant, least_backing=np.maximum(meant.least_backing, needed))


def _is_prefecture(name: str) -> bool:
    return name[1:6] == "ομός "


def among_prefectures(parsed: Parsed, uses: Uses, item: Array, language: Language) -> Array:
    """bool [use]: a Greek town in a list of prefectures, as in «Αχαΐα, Καβάλα και Ηλεία»."""
    found, at = np.zeros(len(item), bool), np.flatnonzero(item >= 0)
    at = at[among("country", ("GR",))[item[at]] & (language.code == "el")]
    item, document = item[at], uses.document[at]
    prefecture = among("kind", ("province",))[item] & (parsed.size[uses.name[at]] == 1)
    prefecture &= knowledge()["renown"][item] < _MIDDLING
    follows = (np.diff(at) == 1) & (np.diff(document) == 0)
    found[at[1:]] = follows & prefecture[:-1]
    found[at[:-1]] |= follows & prefecture[1:]
    found[at] &= among("kind", ("town",))[item] & (uses.role[at] == 0)
    found[at] &= knowledge()["renown"][item] < _LARGE
    found[at] &= total(document, 0, prefecture)[document] > 1
    return found


def teams(parsed: Parsed, uses: Uses, item: Array, clubs: Array, language: Language) -> Array:
    """bool [use]: a town that more likely stands for its team. clubs: [use], in its document."""
    renown, town = knowledge()["renown"][item], among("kind", ("town",))[item] & (item >= 0)
    abroad = town & ~among("country", home_countries(language))[item]
    # «Στην Καλαμάτα» is where a match is played.
    named = (uses.role != AT) & (uses.role != TOWN)
    found: Array = named & abroad & (clubs >= LEAGUE) & (renown < FAMOUS)
    if language.code != "el":
        return found

    def in_document(chosen: Array) -> Array:
        return np.bincount(uses.document, chosen)[uses.document]

    small = town & ~abroad & (renown < CITY)
    found |= named & small & (clubs >= LEAGUE) & (in_document(small) >= _FIXTURES)
    abroad &= (clubs + in_document(uses.role == ATHLETE) > 0) & (renown < _METROPOLIS)
    # North American teams go by their cities.
    american = abroad & among("country", ("US", "CA"))[item]
    found |= american & (clubs + in_document(american) > LEAGUE)
    listed = named & (uses.gender != NEUTER) & (clubs >= LEAGUE) & (renown < _LARGE)
    listed &= in_document(abroad) >= _FIXTURES
    return found | undeclined(parsed, uses.name, abroad & ((uses.gender == FEMININE) | listed))


def undeclined(parsed: Parsed, names: Array, chosen: Array) -> Array:
    """bool: those of the chosen names with no Greek ending.

    Such a town is neuter, and its team feminine: «το Μπόχουμ», «η Μπόχουμ».
    """
    chosen[chosen] = [not name.endswith(_DECLINED) for name in parsed.texts(names[chosen])]
    return chosen


def unbacked(parsed: Parsed, uses: Uses, item: Array, clubs: Array, language: Language) -> Array:
    """bool [use]: a hamlet with no other place of its country, or a word as a lone club."""
    renown, located = knowledge()["renown"][item], (uses.kind == PLACE) & (item >= 0)
    group, first = number(combine(uses.document, country_numbers()[item]))
    lone = total(group, len(first), located)[group] == 1
    hamlet = located & lone & among("kind", ("town",))[item] & (renown < _VILLAGE)
    club = among("kind", ("club",))[item] & ~among("country", own_countries(language))[item]
    club &= parsed.size[uses.name] == 1
    # In Greek text, one word in Latin letters is more often a brand.
    latin = parsed.words.flags[parsed.last] & GREEK == 0
    least = np.where(latin[uses.name] & (language.code == "el"), _LARGE, CITY)
    # A club's word is a god's, a town's or a first name too: «Άρης».
    doubtful = among("kind", ("club",))[item] & (uses.confidence < _DOUBTFUL)
    doubtful &= parsed.single[uses.name]
    found: Array = hamlet | ((doubtful | (club & (renown <= least))) & (clubs == 0))
    return found
