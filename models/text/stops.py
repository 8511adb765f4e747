"""Full stops that the words beside them settle, whatever a corpus taught the splitter."""

from functools import cache

import numpy as np

from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.text.hashing import KeyIndex
from onoma.models.text.letters import (
    ACCENT,
    DIGIT,
    GREEK,
    LETTER,
    LOWER,
    alphabet,
    code_points,
)
from onoma.models.text.scanning import spell
from onoma.models.text.tokens import CAPITAL, DOTTED, GLUED, PARAGRAPH_END, Tokens
from onoma.models.text.word_lists import word_list

_TITLE, _SHORTENED, _SMALL = 1, 2, 4
_STOP = ord(".")
_CLOSING_SIGNS = code_points('%)»"')
_WHOLE_ENDINGS = code_points("αεηιουωσ")
"""Greek words end in these letters, and shortened ones in the others."""
_LONGEST_SHORTENED = 4
"""A longer word is whole unless the pack lists it."""


def settle(tokens: Tokens, last: Array, ends: Array, language: Language) -> Array:
    """`ends`, the splitter's verdicts on the tokens `last`, corrected by the pack's lists."""
    if not word_list(language, "titles"):
        return ends
    words = tokens.words
    stop, before, after = tokens.word[[last, last - 1, last + 1]]
    size = np.diff(words.bounds)
    opening = words.letters[words.bounds[stop]]
    plain = (opening == _STOP) & (size[stop] == 1) & (tokens.marks[last + 1] & GLUED == 0)
    plain &= (last > 1) & (tokens.marks[last - 1] & PARAGRAPH_END == 0)
    index, flags = _lists(language)
    listed, next_listed = flags[index.find(words.key[before])], flags[index.find(words.key[after])]
    shape, next_shape = words.shape[before], words.shape[after]
    ending = words.letters[words.bounds[before + 1] - 1]

    opens = (next_listed & _SMALL > 0) & (next_shape & DOTTED == 0)
    greek = (shape & GREEK > 0) & (size[before] > 2)
    long = (size[before] > _LONGEST_SHORTENED) & (shape & LOWER > 0)
    whole = np.where(greek, np.isin(ending, _WHOLE_ENDINGS) | (long & (shape & ACCENT > 0)), long)
    whole |= (shape & (LETTER | GREEK) == LOWER) & (size[before] > 1)
    whole |= (shape == 0) & np.isin(ending, _CLOSING_SIGNS)
    # A number that opens its line is an item's, and a single letter an initial.
    inside = tokens.marks[last - 2] & PARAGRAPH_END == 0
    whole |= opens & inside & ((size[before] > 1) | (shape == DIGIT))
    split = whole & (listed & (_TITLE | _SHORTENED) == 0) & (next_shape & CAPITAL > 0)

    # Scanners take commas for stops, so a small letter goes on with the sentence.
    goes_on = next_shape & (LETTER | DIGIT) == LOWER
    goes_on |= (listed & _SHORTENED > 0) & (next_shape & DIGIT > 0)
    goes_on |= (listed & _TITLE > 0) & (shape & CAPITAL > 0) & ~opens
    settled: Array = np.where(plain, (ends | split) & ~goes_on, ends)
    return settled


@cache
def _lists(language: Language) -> tuple[KeyIndex, Array]:
    """The keys of the listed words, and their flags; the last flag is for any other word."""
    first_names = frozenset(language.data("names").get("shortened", []))
    flagged: dict[int, int] = {}
    for flag, words in (
        (_TITLE, word_list(language, "titles") | first_names),
        (_SHORTENED, word_list(language, "shortened")),
        (_SMALL, word_list(language, "small_words")),
    ):
        for key in _keys(sorted(words), language).tolist():
            flagged[key] = flagged.get(key, 0) | flag
    return KeyIndex(np.array(list(flagged), np.uint64)), np.array([*flagged.values(), 0])


def _keys(words: list[str], language: Language) -> Array:
    """The `Words.key` of each of these single words."""
    tables, bounds = alphabet(language), offsets([len(word) for word in words]).astype(np.int32)
    chars = code_points("".join(words))
    return spell(chars, bounds[:-1], bounds[1:], tables.kind, tables.folded, chars.copy())[1]
