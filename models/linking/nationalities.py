"""The country that a body's adjective gives it: «τουρκική Βουλή», «Gobierno francés»."""

from functools import cache

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.adjacent import AFTER, BEFORE, DASHES, AdjacentWords
from onoma.models.text.letters import UPPER, alphabet

_NATIONS = """
AE AF AL AM AO AR AT AU AZ BA BD BE BG BO BR BY CA CH CL CN CO CU CY CZ DE DK DZ EC EE EG ES ET FI
FR GB GE GR HR HU ID IE IL IN IQ IR IS IT JO JP KE KR KW LB LK LT LU LV LY MA MD ME MK MT MX MY MZ
NG NL NO NZ PE PH PK PL PS PT PY RO RS RU SA SD SE SI SK SY TH TN TR TW UA US UY VE VN XK YE ZA ZW
"""
NATIONS = tuple(_NATIONS.split())
"""The countries that `linking.toml`'s `nationalities` may have. Their order is stored too, so a new
one goes last."""
NATIONALITY = -16
"""The `role` of a body whose adjective is that of the first of NATIONS. The others' lie below."""
_COMPOUNDING = NATIONALITY + 1


def nationalities(chars: Array, start: Array, end: Array, language: Language) -> Array:
    """int8: the `role` that the adjective beside each name gives it, or 0."""
    adjectives = _adjectives(language)
    found, gaps = adjectives.read(chars, start - 1 if adjectives.side == BEFORE else end)
    found[found == _COMPOUNDING] = 0
    at = np.flatnonzero(found)
    # Half a compound says nothing: "pro-Russian", "Latin American", "Turkish Cypriot".
    part = np.isin(chars.take(gaps[at], mode="clip"), DASHES)
    part |= adjectives.read(chars, gaps[at])[0] != 0
    if adjectives.side == AFTER:  # Nor does the next name: «según el Gobierno Argentina no paga».
        part |= alphabet(language).kind[chars[end[at] + 1]] & UPPER != 0
    found[at[part]] = 0
    return found


def stated_countries(role: Array) -> Array:
    """str: the ISO code that each `role` stands for, or empty."""
    codes: Array = np.array(["", *NATIONS])[np.maximum(NATIONALITY - role.astype(int) + 1, 0)]
    return codes


@cache
def _adjectives(language: Language) -> AdjacentWords:
    pack = language.data("linking")
    cues = dict.fromkeys(pack.get("compounding", "").split(), _COMPOUNDING)
    endings = ["", *pack.get("adjective_endings", "").split()]
    for code, stems in pack.get("nationalities", {}).items():
        words = (stem + ending for stem in stems.split() for ending in endings)
        cues |= dict.fromkeys(words, NATIONALITY - NATIONS.index(code))
    return AdjacentWords.of(cues, AFTER if pack.get("adjectives_follow") else BEFORE, language)
