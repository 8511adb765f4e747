"""What the first paper asks of a word by itself: its features, and the sure-fire rules."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.text.letters import DIGIT, GREEK, LATIN, LETTER, LOWER
from onoma.models.text.tokenizer import fold
from onoma.models.text.tokens import CAPITAL, Words

TYPES = ("PERSON", "ORGANIZATION")
"""Each pass has an SVM for each. Wherever an array has an axis of 2, this is its order."""
LONG_WORD = 10


@dataclass(frozen=True, slots=True)
class WordTable:
    """The distinct words of a batch; each array has a row a word."""

    spelling: list[str]
    """Folded."""
    length: Array
    features: Array
    """float32 [word, 18], from -1 to 1: the rows of Tables 1 and 2 up to feature 126."""
    organizational: Array
    """bool: features 134-140."""
    ruled_out: Array
    """bool [word, 2]: whether a sure-fire rule says that it is no name of that type."""


@cache
def word_list(language: Language, name: str) -> tuple[str, ...]:
    """A list of the pack's `rbf.toml`, folded and sorted; empty if the pack has none."""
    return tuple(sorted(fold(language.data("rbf").get(name, []), language)))


def phrases(language: Language, name: str) -> list[list[str]]:
    """The entries of a list, each cut into the paper's tokens."""
    return [re.findall(r"\w+|\S", entry) for entry in word_list(language, name)]


def describe(words: Words, language: Language) -> WordTable:
    """Work out the features and rules that depend on one word alone."""
    spelling = words.spellings()
    length = np.diff(words.bounds)

    def has(bits: int) -> Array:
        return np.asarray(words.shape & bits != 0)

    def among(entries: tuple[str, ...]) -> Array:
        members = set(entries)
        return np.array([word in members for word in spelling], bool)

    def starts(name: str) -> Array:
        prefixes = word_list(language, name)
        return np.array([word.startswith(prefixes) for word in spelling], bool)

    def ends(name: str) -> Array:
        suffixes = word_list(language, name)
        return np.array([word.endswith(suffixes) for word in spelling], bool)

    first_names = word_list(language, "first_names")
    zero_to_one = [
        *(among((sign,)) for sign in ",.-/"),
        has(DIGIT) & ~has(LETTER),
        has(GREEK),
        has(LATIN),
        has(CAPITAL),
        has(LETTER) & ~has(LOWER),
        np.where(length > LONG_WORD, 1, 0.95 * (length - 1).clip(0) / (LONG_WORD - 1)),
        starts("surname_prefixes"),
        ends("surname_suffixes"),
        np.array([first_name_match(word, first_names) for word in spelling]),
        ends("last_letters"),
        ends("adjective_endings"),
        ends("plural_endings"),
        ends("genitive_endings"),
        ends("final_sigma"),
    ]
    organizational = starts("organization_words")
    no_name = ~has(CAPITAL) | ends("verb_endings") | among(word_list(language, "stop_words"))
    no_person = no_name | among(word_list(language, "person_stop_words"))
    return WordTable(
        spelling,
        length,
        2 * np.column_stack(zero_to_one).astype(np.float32) - 1,
        organizational,
        np.column_stack([no_person, no_name & ~organizational]),
    )


def first_name_match(word: str, names: tuple[str, ...]) -> float:
    """From 0 to 1: how long a beginning `word` shares with the nearest of the sorted `names`.

    >>> first_name_match("μιλτιαδου", ("μαρια", "μιλτιαδησ")) == 7 / 9
    True
    """
    at = bisect_left(names, word)
    best = 0.0
    for name in names[max(at - 1, 0) : at + 1]:
        shared = 0
        while shared < min(len(word), len(name)) and word[shared] == name[shared]:
            shared += 1
        best = max(best, shared / max(len(word), len(name)))
    return best
