"""Features that depend on one word alone. Each is a hash, and has weights for several positions."""

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.lexicon import (
    CAPITALISED,
    CAPITALS,
    CODES,
    SMALL,
    Lexicon,
    find_entries,
)
from onoma.models.text.hashing import hash_letters, mix
from onoma.models.text.letters import ACCENT, DIGIT, LETTER, UPPER
from onoma.models.text.tokens import CAPITAL, DOTTED, Words

REACH = 3
"""A token sees this many words on each side."""
POSITIONS = 2 * REACH + 1
_GRAMS = 8

# The columns of a word's traits. The first PAIRED also serve in features of several words.
KEY, STEM, SHAPE, CLUSTER, ENDING, KIND = range(6)
PAIRED = 6
_CASED, _OUTLINE, _USAGE, _LISTS, _VECTOR, _OTHER_CASE = range(6, 12)
_SUFFIXES, _PREFIXES, _CODES = 12, 16, 19
_INSIDES = _CODES + CODES
TRAITS = _INSIDES + _GRAMS

SPAN = np.zeros(TRAITS, np.int64)
"""From how many tokens away each trait is seen."""
SPAN[[STEM, SHAPE, CLUSTER]] = 3
SPAN[[KEY, KIND, _CODES]] = 2
SPAN[[ENDING, _USAGE, _LISTS, _VECTOR, _SUFFIXES + 1, _PREFIXES + 1]] = 1
SPAN[_CODES + 1 : _INSIDES] = 1

_SHOUTED = 256


@inline
def _number_class(letters: Array, start: int, end: int) -> int:
    """Tells days, hours and years from other numbers."""
    value = 0
    for at in range(start, min(end, start + 5)):
        if 48 <= letters[at] < 58:
            value = value * 10 + letters[at] - 48
    steps = (value > 0) + (value > 12) + (value > 31) + (value > 99) + (value > 1000)
    return int(steps + (value > 1799) + (value > 2100) + 8 * min(end - start, 5))


@kernel
def describe(words: Words, variants: Array, stems: Array, lexicon: Lexicon) -> Array:
    """uint32 [variant, TRAITS]. A variant is twice a word's number, plus one if it is shouted.

    stems: uint64 [variant].
    """
    traits = np.empty((len(variants), TRAITS), np.uint32)
    values = np.empty(TRAITS, np.uint64)
    letters, entries = words.letters, find_entries(lexicon.keys, words.key[variants >> 1])
    families = find_entries(lexicon.keys, stems)
    for row in range(len(variants)):
        word = variants[row] >> 1
        key, start, end = words.key[word], words.bounds[word], words.bounds[word + 1]
        entry, family = entries[row], families[row]
        lists = lexicon.lists[entry]
        listed = np.int64(lists) * 256 + lexicon.lists[family]
        if lexicon.vectors[0, entry] == 0 and lexicon.vectors[1, entry] == 0:
            entry = family
        small = np.int64(lexicon.frequency[SMALL, entry])
        capitalised = np.int64(lexicon.frequency[CAPITALISED, entry])
        capitals = np.int64(lexicon.frequency[CAPITALS, entry])
        # How it is mostly written: 0 unknown, 1 to 5 from small to capitalised, 6 in capitals.
        lead = capitalised - small
        usual = 1 + (lead > -3) + (lead >= 0) + (lead > 1) + (small == 0)
        if capitals >= max(small, capitalised):
            usual = 6 if capitals else 0
        shape = np.int64(words.shape[word])
        side = 1 if shape & CAPITAL else 0
        if variants[row] & 1 and shape & LETTER == UPPER:
            shape, side = (shape & ~ACCENT) | _SHOUTED, 0 if 0 < usual < 3 else 1
        if lexicon.vectors[side, entry] == 0:
            side = 1 - side
        vector, other = lexicon.vectors[side, entry], lexicon.vectors[1 - side, entry]
        case = shape & (CAPITAL | LETTER | DOTTED | _SHOUTED)
        outline = shape & ~ACCENT
        if shape & DIGIT:
            outline += 512 * _number_class(letters, start, end)
        elif shape & _SHOUTED:
            outline += 512 * usual
        elif not shape & LETTER:
            outline = 512 * np.int64(letters[start])
        values[KEY], values[_CASED] = key, mix(key, mix(case, words.accent[word]))
        values[STEM] = stems[row]
        values[SHAPE], values[KIND] = outline, mix(outline, usual)
        values[CLUSTER] = mix(lexicon.codes[vector, 1], shape & CAPITAL if side else 0)
        values[ENDING] = mix(hash_letters(letters, max(start, end - 2), end), case)
        stress = min(end - start - words.accent[word], 7) if words.accent[word] else 8
        values[_OUTLINE] = mix(shape, min(end - start, 12) * 16 + stress)
        values[_USAGE] = mix(
            case,
            (entry == family) * 32768
            + (small + 1) // 2 * 1024
            + (capitalised + 1) // 2 * 32
            + usual,
        )
        values[_LISTS], values[_VECTOR] = mix(case, listed), vector
        values[_OTHER_CASE] = mix(case, lexicon.codes[other, 1])
        for at, length in enumerate((1, 3, 4, 5)):
            values[_SUFFIXES + at] = mix(
                hash_letters(letters, max(start, end - length), end), case & CAPITAL
            )
        for at, length in enumerate((2, 4, 6)):
            values[_PREFIXES + at] = hash_letters(letters, start, min(end, start + length))
        for code in range(CODES):
            values[_CODES + code] = mix(lexicon.codes[vector, code], case & CAPITAL)
        for trait in range(_INSIDES):
            traits[row, trait] = mix(values[trait], trait)
        for gram in range(_GRAMS):
            at = start + gram
            inside = (
                hash_letters(letters, at, at + 3)
                if at + 3 <= end and shape & CAPITAL
                else np.uint64(gram)
            )
            traits[row, _INSIDES + gram] = mix(inside, _INSIDES)
    return traits
