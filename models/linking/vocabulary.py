"""The word lists of the packs' `linking.toml`, by sound.

Those of all languages serve each, so that a name has one id whatever the text's language.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import FOLDER, Language
from onoma.models.linking.words import Words, read_words
from onoma.models.text.hashing import KeyIndex

MASCULINE, FEMININE, NEUTER, NOT_FEMININE = 1, 2, 3, 4
"""Genders; 0 is unknown. «Του» and «το» show no more than the last."""
_ALLOWED = np.array([0b111, 0b001, 0b010, 0b100, 0b101])
AGREE = (_ALLOWED[:, None] & _ALLOWED) != 0
"""bool [gender, gender]: they may be one name's."""
LISTS = (
    "particles",
    "name_particles",
    "legal_forms",
    "juniors",
    "generations",
    "organs",
    "national",
    "other_sports",
    "generic",
)
PARTICLE, NAME_PARTICLE, LEGAL_FORM, JUNIOR, GENERATION, ORGAN, NATIONAL, OTHER_SPORT, GENERIC = (
    1 << at for at in range(len(LISTS))
)


class Listed(NamedTuple):
    """What the lists say of some words; each array has an entry a word."""

    lists: Array
    """A bit for each of LISTS."""
    given: Array
    """uint64: for a first name, the sound of its formal form; for another word, 0."""
    first_name: Array
    """Its row among the first names, or -1."""

    def gender(self, word: Array) -> Array:
        found: Array = _vocabulary()[3][1][self.first_name[word]]
        return found

    def openings(self, word: Array) -> Array:
        """uint64 [word, 2]: the openings of a first name's formal and main familiar forms."""
        found: Array = _vocabulary()[3][2][self.first_name[word]]
        return found


def look_up(words: Words) -> Listed:
    """The lists' entries for `words`."""
    by_letters, lists, by_sound, (formal, *_) = _vocabulary()
    row = by_sound.find(words.sound).astype(np.int64)
    return Listed(lists.take(by_letters.find(words.exact)), formal[row], row)


def _read(words: list[str]) -> Words:
    found = read_words(words, np.zeros(len(words), bool), Language(""))
    if not np.array_equal(found.name, np.arange(len(words))):
        raise ValueError("each entry of a list in linking.toml must be one word")
    return found


@cache
def _vocabulary() -> tuple[KeyIndex, Array, KeyIndex, tuple[Array, Array, Array]]:
    codes = sorted(path.parent.name for path in FOLDER.glob("*/linking.toml"))
    packs = [Language(code).data("linking") for code in codes]
    listed = [
        (word, 1 << at)
        for pack in packs
        for at, name in enumerate(LISTS)
        for word in pack.get(name, "").split()
    ]
    exact = _read([word for word, _ in listed]).exact[:-1]
    by_letters, lists = KeyIndex(exact), np.zeros(len(listed) + 1, np.int64)
    np.bitwise_or.at(lists, by_letters.find(exact), np.array([bit for _, bit in listed]))

    names: list[str] = []
    rows = []
    for pack in packs:
        for gender, table in ((MASCULINE, "men"), (FEMININE, "women")):
            for entry in pack.get("first_names", {}).get(table, "").split():
                forms = entry.split("/")
                rows += [(len(names), len(names) + (len(forms) > 1), gender)] * len(forms)
                names += forms
    words = _read(names)
    formal, familiar, genders = np.array([*rows, (-1, -1, 0)]).T
    openings = np.stack([words.opening[formal], words.opening[familiar]], axis=1)
    return by_letters, lists, KeyIndex(words.sound[:-1]), (words.sound[formal], genders, openings)
