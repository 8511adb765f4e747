"""From names to the items that bear them.

The index is one sorted array of 64-bit entries, which is mapped into memory and so shared by all
workers. From its top bit down an entry holds a key's hash, an item and eight bits of flags.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge.sounds import READINGS, consonants, sounds_of_keys
from onoma.models.languages import Language
from onoma.models.names.keys import as_lines, hash_lines, key_letters
from onoma.models.text.letters import code_points, to_text

ITEM_BITS, FLAG_BITS = 18, 8
LOW_BITS = np.uint64((1 << ITEM_BITS + FLAG_BITS) - 1)
"""Below the hash. Its 38 bits let about one name in 400,000 match an entry by chance."""
ROLE, ACRONYM, ORDINARY, MODEL_WRITTEN = 3, 4, 8, 16
LANGUAGE_FLAGS = {"en": 32, "es": 64, "pt": 128}
"""A Greek name has all three. In text of other languages, Latin letters count as English."""


class Match(IntEnum):
    """How a name resembles an item's, closest first."""

    EXACT = 0
    """But for case, accents, punctuation and an English article."""
    INFLECTED = 1
    """It is a Greek genitive or accusative of it."""
    SOUND = 2
    """One is in Greek letters and sounds like the other."""
    CONSONANTS = 3
    """The same but for its vowels. Only names of several words or many consonants are found so."""


class Role(IntEnum):
    """What a name is to its item."""

    LABEL = 0
    ALIAS = 1
    RARE = 2
    """A nickname or an old name, or a name that more often means a neighbouring item."""


@dataclass(frozen=True)
class Candidates:
    """Parallel arrays, a row for each item of each name, by name and then closest match first."""

    name: Array
    """An index into the names that were looked up."""
    item: Array
    match: Array
    role: Array
    acronym: Array
    """Whether the item's name is written in capitals."""
    ordinary: Array
    """Whether much else bears it: a common word or phrase, a first name, a minor body's acronym."""
    model_written: Array
    in_language: Array
    """Whether a source gives it for the text's language."""

    def __len__(self) -> int:
        return len(self.name)

    def __getitem__(self, rows: Array) -> "Candidates":
        return Candidates(*(column[rows] for column in vars(self).values()))


def spellings(names: Sequence[str], language: Language) -> list[str]:
    """The names' keys, less an English article."""
    return _spelt(names, language).split("\n") if len(names) else []


def _spelt(names: Sequence[str], language: Language) -> str:
    return to_text(key_letters(as_lines(names), language)).replace("\nthe ", "\n")[1:-1]


def hashes(lines: str, match: Match) -> Array:
    """uint64 [line]: the top bits of the entries under which each key is filed."""
    return _filed(_hashes(lines), match)


def _hashes(lines: str) -> Array:
    return hash_lines(code_points(f"\n{lines}\n"))


def _filed(hashed: Array, match: Match) -> Array:
    salt = np.uint64(0x9E3779B97F4A7C15 * match % 2**64)
    return np.asarray((hashed ^ salt) & ~LOW_BITS)


def lookup(entries: Array, names: Sequence[str], language: Language, loosest: Match) -> Candidates:
    """The items of the names, among the entries of an index."""
    parts = [(np.empty(0, np.int64), np.empty(0, np.uint64), np.empty(0, np.uint8))]
    if len(names):
        keys = _spelt(names, language)
        spelt = _hashes(keys)
        asked = {Match.EXACT: spelt, Match.INFLECTED: spelt}
        if loosest >= Match.SOUND:
            # Latin letters are looked up as English reads them; Greek has one reading.
            sounds = sounds_of_keys(keys, READINGS[0])
            asked[Match.SOUND] = _hashes(sounds)
        if loosest >= Match.CONSONANTS:
            asked[Match.CONSONANTS] = _hashes(consonants(sounds))
        parts += [_find(entries, asked[match], match) for match in Match if match <= loosest]
    name, entry, match = map(np.concatenate, zip(*parts, strict=True))
    item = ((entry & LOW_BITS) >> np.uint64(FLAG_BITS)).astype(np.int32)
    flags = entry.astype(np.uint8)
    rows = np.unique(name << ITEM_BITS | item, return_index=True)[1]
    rows = rows[np.lexsort((match[rows], name[rows]))]
    flags, own = flags[rows], LANGUAGE_FLAGS.get(language.code, LANGUAGE_FLAGS["en"])
    marks = (flags & flag > 0 for flag in (ACRONYM, ORDINARY, MODEL_WRITTEN, own))
    return Candidates(name[rows], item[rows], match[rows], flags & ROLE, *marks)


def _find(entries: Array, hashed: Array, match: Match) -> tuple[Array, Array, Array]:
    wanted = _filed(hashed, match)
    order = np.argsort(wanted)  # Searches in order stay in the processor's cache.
    first = np.searchsorted(entries, wanted[order])
    held = entries.take(first, mode="clip") & ~LOW_BITS == wanted[order]
    order, first = order[held], first[held]
    counts = np.searchsorted(entries, wanted[order] | LOW_BITS, "right") - first
    rows = np.arange(counts.sum()) + np.repeat(first - np.cumsum(counts) + counts, counts)
    return np.repeat(order, counts), entries[rows], np.full(len(rows), match, np.uint8)
