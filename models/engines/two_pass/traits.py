"""Features that depend on one word alone. Each is a hash, and has weights for several positions."""

from typing import NamedTuple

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
from onoma.models.engines.two_pass.stems import stems
from onoma.models.languages import Language
from onoma.models.prefetching import AHEAD, prefetch
from onoma.models.text.hashing import Number, hash_letters, mix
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
"""A bit beside those of `Words.shape`: the word is in a sentence set in capitals."""
_ABOVE_SHAPE = 512
"""Multiplies what is added to a shape, so that it leaves those bits alone."""
_SUFFIX_LENGTHS, _PREFIX_LENGTHS = (1, 3, 4, 5), (2, 4, 6)
_ENDING_LENGTH, _GRAM_LENGTH = 2, 3

# Changing any number below changes what stored models' weights mean.
_NUMBER_LIMITS = (0, 12, 31, 99, 1000, 1799, 2100)
"""The largest zero, month, day, short year, plain number, early year and late year."""
_DIGITS = 5
"""So many of a number's characters are read."""
_LEADS = (-3, -1, 1)
"""By how many doublings the capitalised form leads the small one: rare, less common, about even."""
_UNSEEN, _MOSTLY_SMALL, _IN_CAPITALS = 0, 2, 6
"""Grades of `_usual_case`."""
_LONGEST, _FARTHEST_STRESS, _UNSTRESSED = 12, 7, 8
"""A word's length, and its accent's distance from the end, are told apart up to these."""
_LIST_VALUES, _STRESS_VALUES, _LEVEL_VALUES = 256, 16, 32
"""How many values a field may have, where several are packed into one number."""
_ZERO, _NINE = ord("0"), ord("9")


@inline
def _number_class(letters: Array, start: int, end: int) -> int:
    """Tells days, hours and years from other numbers."""
    value = 0
    for at in range(start, min(end, start + _DIGITS)):
        if _ZERO <= letters[at] <= _NINE:
            value = value * 10 + letters[at] - _ZERO
    grade = (len(_NUMBER_LIMITS) + 1) * min(end - start, _DIGITS)
    for limit in _NUMBER_LIMITS:
        grade += value > limit
    return int(grade)


@inline
def _usual_case(small: Number, capitalised: Number, capitals: Number) -> int:
    """How a word is mostly written: _UNSEEN, 1 to 5 from small to capitalised, or _IN_CAPITALS."""
    if capitals >= max(small, capitalised):
        return _IN_CAPITALS if capitals else _UNSEEN
    usual = 1 + (small == 0)
    for lead in _LEADS:
        usual += capitalised - small > lead
    return int(usual)


class _Known(NamedTuple):
    """What the lexicon has on each variant, or on its stem if it has no vector for the word."""

    vectors: Array
    frequency: Array
    by_stem: Array
    listed: Array
    """The lists that hold the word, and those that hold its stem."""


def describe(
    words: Words, variants: Array, entry: Array, lexicon: Lexicon, language: Language
) -> Array:
    """uint32 [variant, TRAITS]. A variant is twice a word's number, plus one if it is shouted.

    entry: [variant], its word's in the lexicon.
    """
    hashes = stems(words, variants >> 1, language, lexicon.vowels)
    family = find_entries(lexicon.keys, hashes)
    listed = lexicon.lists.take(entry).astype(np.int64) * _LIST_VALUES + lexicon.lists.take(family)
    entry = np.where(lexicon.vectors.take(entry, axis=1).any(axis=0), entry, family)
    vectors, frequency = lexicon.vectors.take(entry, axis=1), lexicon.frequency.take(entry, axis=1)
    known = _Known(vectors, frequency, entry == family, listed)
    return _describe(words, variants, hashes, known, lexicon.codes)


@kernel
def _describe(words: Words, variants: Array, stems: Array, known: _Known, codes: Array) -> Array:
    traits = np.empty((len(variants), TRAITS), np.uint32)
    values, letters = np.empty(TRAITS, np.uint64), words.letters
    for row in range(len(variants)):
        word, coming = variants[row] >> 1, min(row + AHEAD, len(variants) - 1)
        prefetch(codes, known.vectors[SMALL, coming])
        prefetch(codes, known.vectors[CAPITALISED, coming])
        key, start, end = words.key[word], words.bounds[word], words.bounds[word + 1]
        small = np.int64(known.frequency[SMALL, row])
        capitalised = np.int64(known.frequency[CAPITALISED, row])
        capitals = np.int64(known.frequency[CAPITALS, row])
        usual = _usual_case(small, capitalised, capitals)
        shape = np.int64(words.shape[word])
        side = 1 if shape & CAPITAL else 0
        if variants[row] & 1 and shape & LETTER == UPPER:
            shape = (shape & ~ACCENT) | _SHOUTED
            side = 0 if _UNSEEN < usual <= _MOSTLY_SMALL else 1
        if known.vectors[side, row] == 0:
            side = 1 - side
        vector, other = known.vectors[side, row], known.vectors[1 - side, row]
        case = shape & (CAPITAL | LETTER | DOTTED | _SHOUTED)
        outline = shape & ~ACCENT
        if shape & DIGIT:
            outline += _ABOVE_SHAPE * _number_class(letters, start, end)
        elif shape & _SHOUTED:
            outline += _ABOVE_SHAPE * usual
        elif not shape & LETTER:
            outline = _ABOVE_SHAPE * np.int64(letters[start])
        values[KEY], values[_CASED] = key, mix(key, mix(case, words.accent[word]))
        values[STEM] = stems[row]
        values[SHAPE], values[KIND] = outline, mix(outline, usual)
        values[CLUSTER] = mix(codes[vector, 1], shape & CAPITAL if side else 0)
        values[ENDING] = mix(hash_letters(letters, max(start, end - _ENDING_LENGTH), end), case)
        accent = words.accent[word]
        stress = min(end - start - accent, _FARTHEST_STRESS) if accent else _UNSTRESSED
        values[_OUTLINE] = mix(shape, min(end - start, _LONGEST) * _STRESS_VALUES + stress)
        usage = known.by_stem[row] * _LEVEL_VALUES + (small + 1) // 2
        usage = (usage * _LEVEL_VALUES + (capitalised + 1) // 2) * _LEVEL_VALUES + usual
        values[_USAGE] = mix(case, usage)
        values[_LISTS], values[_VECTOR] = mix(case, known.listed[row]), vector
        values[_OTHER_CASE] = mix(case, codes[other, 1])
        for at, length in enumerate(_SUFFIX_LENGTHS):
            values[_SUFFIXES + at] = mix(
                hash_letters(letters, max(start, end - length), end), case & CAPITAL
            )
        for at, length in enumerate(_PREFIX_LENGTHS):
            values[_PREFIXES + at] = hash_letters(letters, start, min(end, start + length))
        for code in range(CODES):
            values[_CODES + code] = mix(codes[vector, code], case & CAPITAL)
        for trait in range(_INSIDES):
            traits[row, trait] = mix(values[trait], trait)
        for gram in range(_GRAMS):
            at = start + gram
            inside = (
                hash_letters(letters, at, at + _GRAM_LENGTH)
                if at + _GRAM_LENGTH <= end and shape & CAPITAL
                else np.uint64(gram)
            )
            traits[row, _INSIDES + gram] = mix(inside, _INSIDES)
    return traits
