"""Cases and genders as bits, and the word lists of a language's `names.toml`."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.text.hashing import KeyIndex
from onoma.models.text.tokenizer import Tokenizer

GENDERS = ("masculine", "feminine", "neuter", "masculines", "feminines", "neuters")
"""The last three are the plurals."""
CASES = ("nominative", "genitive", "accusative")
SLOTS = len(GENDERS) * len(CASES)
"""A slot is one case of one gender: `3 * gender + case`. A set of slots is a mask of bits."""


def slots(description: str) -> int:
    """The mask for words such as "masculine neuter genitive".

    What is not named is left open. Commas part alternatives.
    """
    description, _, others = description.partition(",")
    words = description.split()
    genders = [at for at, gender in enumerate(GENDERS) if gender in words] or range(len(GENDERS))
    cases = [at for at, case in enumerate(CASES) if case in words] or range(len(CASES))
    mask = sum(1 << (3 * gender + case) for gender in genders for case in cases)
    return mask | (slots(others) if others else 0)


ANY = slots("")
MASCULINE, FEMININE = slots("masculine"), slots("feminine")
NOMINATIVE, GENITIVE = slots("nominative"), slots("genitive")

# A cue is the mask that the words before a name allow (0 if they say nothing), and these bits.
LOOSE = 1 << SLOTS
"""The article may be another word's: «η κόρη του Μαρία» is no masculine genitive."""
FORMAL = 2 << SLOTS
"""A form of address stands before the name, so a single word is a surname."""
ROLE = 4 << SLOTS
"""A role stands before the name: «του βασιλιά Παύλου»."""
LISTED = 8 << SLOTS
"""No word governs the name: it opens a line or follows a score, or is paired with one that does."""
CUE_BITS = SLOTS + 4

# How far a word's reading in a slot is trusted.
AGREEING = 1
"""Only beside another word in the same slot."""
CUED = 2
"""Also after an article for that slot."""
SURE = 3

# A word's flags. The lexicon holds the first six; the pack's lists give the others.
ADJECTIVE = 1
GIVEN = 2
"""A form of a first name."""
PATRONYMIC = 4
"""A first name's genitive, which as a surname does not change: «του Νίκου Γεωργίου»."""
NATIVE = 8
"""Its ending marks a surname of this language."""
HONORIFIC = 16
ACRONYM = 32
KNOWN = 64
"""The lexicon has it, or an ending tells where its accent is."""
PARTICLE = 128
PASSED = 256
BORROWED = 512
CAPITALS = 1024
"""It stays in capitals in any name."""
_LISTS = {"particles": PARTICLE, "passed": PASSED, "borrowed": BORROWED, "acronyms": CAPITALS}


def word_keys(words: Sequence[str], language: Language) -> Array:
    """uint64: the `Words.key` of each of these single words."""
    tokens = Tokenizer(language)(words)
    keys: Array = tokens.words.key[tokens.word[tokens.first[:-1]]]
    return keys


def listed_flags(keys: Array, language: Language) -> Array:
    """int32: the flags that the pack's lists give to the words with these keys."""
    index, flags = _listed(language)
    found: Array = flags[index.find(keys)]
    return found


@cache
def _listed(language: Language) -> tuple[KeyIndex, Array]:
    pack = language.data("names")
    rows = [(word, flag) for name, flag in _LISTS.items() for word in pack.get(name, [])]
    keys = word_keys([word for word, _ in rows], language)
    index = KeyIndex(keys)
    flags = np.zeros(len(rows) + 1, np.int32)  # The last is for words in no list.
    np.bitwise_or.at(flags, index.find(keys), np.array([flag for _, flag in rows], np.int32))
    return index, flags


def case_forms(word: str, language: Language) -> set[str]:
    """A folded nominative, and all that it might be in other cases; not all are real words."""
    forms = language.data("names").get("forms", {})
    return {word} | {
        word[:-length] + ending
        for length in range(1, min(len(word) - 1, 4))
        for ending in forms.get(word[-length:], ())
    }


def is_form(word: str, nominative: str, language: Language) -> bool:
    """Whether a folded word may be `nominative` in some case."""
    return word == nominative or (
        word[:2] == nominative[:2] and word in case_forms(nominative, language)
    )
