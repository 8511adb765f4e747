"""The lexicon of word forms: where each is accented, and its nominative in every slot."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.common.errors import OnomaError
from onoma.models.arrays import Array
from onoma.models.languages import FOLDER, Language
from onoma.models.names.grammar import GIVEN, KNOWN, SLOTS
from onoma.models.text.hashing import hash_letters
from onoma.models.text.letters import GREEK
from onoma.models.text.tokens import DOTTED, Words

FORMAT = 1
ENDING_SALTS = (np.uint64(0x5851F42D4C957F2D), np.uint64(0x14057B7EF767814F))
"""An ending's key is XORed with one of these: for other names, and for persons."""
LONGEST_ENDING = 8
_LOW_BITS = np.uint64(48)
TRUST_SHIFT = 5
"""A weight is `trust << TRUST_SHIFT`, plus how much the slot is preferred to the word's others."""


class Lexicon(NamedTuple):
    """Rows are spellings, or endings for the words that have no row. They share patterns."""

    key: Array
    """uint64 [row], sorted; among rows of one key, the commonest spelling comes first."""
    accent: Array
    """uint8 [row]: the accented letter, from 1; 0 if none is."""
    flags: Array
    """uint8 [row]: see `grammar`."""
    pattern: Array
    """uint16 [2, row]: the pattern in other names, and in a person's. Pattern 0 has no slots."""
    weight: Array
    """uint8 [pattern, slot]: 0 where the word cannot stand in that slot."""
    edit: Array
    """uint16 [pattern, slot]: what makes the word a nominative. Edit 0 changes nothing."""
    edits: Array
    """uint16 [edit, 2 + LONGEST_ENDING]: letters to cut; the accented letter, counted from the
    end, or 0 if it stays; then the letters to add, padded with 0."""

    def save(self, path: Path, card: str) -> None:
        """Write the lexicon, with `card` saying what it was made from."""
        np.savez_compressed(path, format=FORMAT, card=card, **self._asdict())


class Readings(NamedTuple):
    """What the lexicon says of some words; each array has an entry a word."""

    accent: Array
    flags: Array
    pattern: Array


def lexicon_path(language: Language) -> Path:
    """Where the pack of `language` keeps its lexicon, if it has one."""
    return FOLDER / language.code / "names.npz"


@cache
def lexicon(language: Language) -> Lexicon:
    """The pack's lexicon. Without one, no name of the language is inflected."""
    if not language.code.isalpha() or not (path := lexicon_path(language)).is_file():
        return Lexicon(
            np.zeros(0, np.uint64),
            np.zeros(0, np.uint8),
            np.zeros(0, np.uint8),
            np.zeros((2, 0), np.uint16),
            np.zeros((1, SLOTS), np.uint8),
            np.zeros((1, SLOTS), np.uint16),
            np.zeros((1, 2 + LONGEST_ENDING), np.uint16),
        )
    with np.load(path) as stored:
        if stored["format"] != FORMAT:
            raise OnomaError(f"{path} has format {stored['format']}, not {FORMAT}; rebuild it")
        return Lexicon(*(stored[name] for name in Lexicon._fields))


def look_up(words: Words, person: bool, language: Language) -> Readings:
    """Read `words` as parts of a person's name, or of another."""
    known, starts = lexicon(language), _starts(language)
    return Readings(*_look_up(words, int(person), ENDING_SALTS[person], known, starts))


@cache
def _starts(language: Language) -> Array:
    """int32: the first row for each value of a key's top bits. It spares a binary search."""
    tops = np.arange(1 << 64 - int(_LOW_BITS), dtype=np.uint64) << _LOW_BITS
    return lexicon(language).key.searchsorted(tops).astype(np.int32)


@inline
def _row(known: Lexicon, starts: Array, key: np.uint64, accent: int, person: int) -> int:
    """The row with this key and accent, or -1. With an accent of -1, the likeliest row."""
    first = np.int64(starts[key >> _LOW_BITS])
    while first < len(known.key) and known.key[first] < key:
        first += 1
    row = first
    while row < len(known.key) and known.key[row] == key:
        # «ΑΘΗΝΑ» is Αθηνά if it is a person.
        if known.accent[row] == accent or (accent < 0 and person and known.flags[row] & GIVEN):
            return int(row)
        row += 1
    return int(first) if accent < 0 and row > first else -1


@kernel
def _look_up(
    words: Words, person: int, salt: np.uint64, known: Lexicon, starts: Array
) -> tuple[Array, Array, Array]:
    accents = np.empty(len(words.accent), np.int32)
    flags, patterns = np.zeros(len(accents), np.int32), np.zeros(len(accents), np.int32)
    for word in range(len(accents)):
        accents[word] = words.accent[word]
        if words.shape[word] & (GREEK | DOTTED) != GREEK:
            continue
        end, accent = words.bounds[word + 1], accents[word]
        length = end - words.bounds[word]
        row = _row(known, starts, words.key[word], accent if accent else -1, person)
        if row >= 0:
            accents[word], flags[word] = known.accent[row], KNOWN
        for letters in range(min(LONGEST_ENDING, length - 2) if row < 0 else 0, 0, -1):
            key, stem = hash_letters(words.letters, end - letters, end) ^ salt, length - letters
            row = _row(known, starts, key, max(accent - stem, 0) if accent else -1, 0)
            if row >= 0:
                # A short ending such as -ός does not show where an unaccented word is stressed.
                if known.accent[row] and letters >= 4:
                    accents[word], flags[word] = stem + known.accent[row], KNOWN
                break
        if row >= 0:
            flags[word] |= known.flags[row]
            patterns[word] = known.pattern[person, row]
    return accents, flags, patterns
