"""What the words beside a place or body say that it means: «οδός Δράμας», «τουρκική Βουλή»."""

from functools import cache

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.text.hashing import SEED, KeyIndex, extend, mix
from onoma.models.text.letters import LETTER, PLANE, UPPER, alphabet, code_points

CUES = ("namesake", "province", "town", "at", "of")
"""The lists of `linking.toml`'s `cues`. Their order is stored with the tables."""
NAMESAKE, PROVINCE, TOWN, AT, _OF = range(-1, -1 - len(CUES), -1)
"""The `role` of a place or body; those of people are above 0."""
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
_BEFORE, _AFTER = -1, 1
_SPACE, _OPEN, _CLOSE = map(ord, " «»")
_DASHES = [*map(ord, "-\u2013")]


def name_cues(chars: Array, start: Array, end: Array, body: Array, language: Language) -> Array:
    """int8: the cue of each name between `start` and `end` in `chars`, or 0. body: bool."""
    index, cues = _listed(language, _BEFORE)
    word, gaps = _words(chars, start - 1, _BEFORE, language)
    found = cues[index.find(word)]
    # «Η οδός της Δράμας» is in Drama, and not named for it.
    at = np.flatnonzero(found == _OF)
    far = cues[index.find(_words(chars, gaps[at], _BEFORE, language)[0])]
    found[at] = far * np.isin(far, (PROVINCE, TOWN, AT))
    # Nor is a road between two towns: «οδός Δράμας - Καβάλας».
    at = np.flatnonzero(found == NAMESAKE)
    found[at[np.isin(chars.take(end[at, None] + [0, 1], mode="clip"), _DASHES).any(axis=1)]] = 0
    found[(chars[start - 1] == _OPEN) & (chars.take(end, mode="clip") == _CLOSE)] = NAMESAKE
    found[found < _OF] = 0
    at = np.flatnonzero(body & (found == 0))
    found[at] = _nationalities(chars, start[at], end[at], language)
    return found


def _nationalities(chars: Array, start: Array, end: Array, language: Language) -> Array:
    """int8: the cue of the adjective beside each name, or 0."""
    side = _adjective_side(language)
    index, cues = _listed(language, side)
    word, gaps = _words(chars, start - 1 if side == _BEFORE else end, side, language)
    found = cues[index.find(word)]
    found[found > NATIONALITY] = 0
    at = np.flatnonzero(found)
    # Half a compound says nothing: "pro-Russian", "Latin American", "Turkish Cypriot".
    part = np.isin(chars.take(gaps[at], mode="clip"), _DASHES)
    part |= cues[index.find(_words(chars, gaps[at], side, language)[0])] < _OF
    if side == _AFTER:  # Nor does the next name: «según el Gobierno Argentina no paga».
        part |= alphabet(language).kind[chars[end[at] + 1]] & UPPER != 0
    found[at[part]] = 0
    return found


def _adjective_side(language: Language) -> int:
    return _AFTER if language.data("linking").get("adjectives_follow") else _BEFORE


@cache
def _listed(language: Language, side: int) -> tuple[KeyIndex, Array]:
    """The words that count on one side of a name, and their cues; the last is 0."""
    pack, cues = language.data("linking"), {}
    if side == _BEFORE:
        lists = (pack.get("cues", {}).get(name, "").split() for name in CUES)
        cues = {word: -1 - at for at, words in enumerate(lists) for word in words}
    if side == _adjective_side(language):
        cues |= dict.fromkeys(pack.get("compounding", "").split(), _COMPOUNDING)
        endings = ["", *pack.get("adjective_endings", "").split()]
        for code, stems in pack.get("nationalities", {}).items():
            words = (stem + ending for stem in stems.split() for ending in endings)
            cues |= dict.fromkeys(words, NATIONALITY - NATIONS.index(code))
    gaps = offsets([len(word) + 1 for word in cues])
    chars = code_points(" ".join(["", *cues, ""]))
    hashes = _words(chars, gaps[1:] if side == _BEFORE else gaps[:-1], side, language)[0]
    return KeyIndex(hashes), np.array([*cues.values(), 0], np.int8)


def _words(chars: Array, gaps: Array, side: int, language: Language) -> tuple[Array, Array]:
    letters, gaps = alphabet(language), gaps.astype(np.int64)
    return _hash_words(chars, gaps, side, letters.kind, letters.folded), gaps


@kernel
def _hash_words(chars: Array, gaps: Array, side: int, kind: Array, folded: Array) -> Array:
    """uint64 [name]: the word to one side of each space of `gaps`, which moves past that word."""
    hashes = np.empty(len(gaps), np.uint64)
    for name in range(len(gaps)):
        at, state = gaps[name], SEED
        if 0 <= at < len(chars) and chars[at] == _SPACE:
            at += side
            while 0 <= at < len(chars) and chars[at] < PLANE and kind[chars[at]] & LETTER:
                state, at = extend(state, folded[chars[at]]), at + side
        hashes[name], gaps[name] = mix(state, 0), at
    return hashes
