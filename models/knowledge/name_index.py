"""From names to the items that bear them.

The index is one sorted array of 64-bit entries, which is mapped into memory and so shared by all
workers. From its top bit down an entry holds a key's hash, whether the key is an inflected form,
an item and eight bits of flags.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from onoma.models.arrays import Array, spread
from onoma.models.knowledge.sounds import READINGS, sounds_of_keys
from onoma.models.languages import Language
from onoma.models.names.keys import as_lines, hash_lines, key_letters
from onoma.models.text.letters import code_points, to_text

ITEM_BITS, FLAG_BITS = 18, 8
_INFLECTED = np.uint64(1 << ITEM_BITS + FLAG_BITS)
_LOW_BITS = _INFLECTED * np.uint64(2) - np.uint64(1)
"""Below the hash. Its 37 bits let about one name in 280,000 match an entry by chance."""
_SOUNDED = np.uint64(0x9E3779B97F4A7C15) & ~_LOW_BITS
"""Keeps a sound's hash apart from that of the same letters."""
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
    mark = (np.uint64(0), _INFLECTED, _SOUNDED)[match]
    return np.asarray(hash_lines(code_points(f"\n{lines}\n")) & ~_LOW_BITS ^ mark)


def lookup(entries: Array, names: Sequence[str], language: Language, sounded: Array) -> Candidates:
    """The items of the names, among the entries of an index.

    sounded: the places of the names that are tried by sound too.
    """
    keys = _spelt(names, language)
    asker, wanted = np.arange(len(names)), hashes(keys, Match.EXACT)[: len(names)]
    if len(sounded):
        lines = "\n".join(map(keys.split("\n").__getitem__, sounded.tolist()))
        # Latin letters are looked up as English reads them; Greek has one reading.
        sounds = hashes(sounds_of_keys(lines, READINGS[0]), Match.SOUND)
        asker, wanted = np.concatenate([asker, sounded]), np.concatenate([wanted, sounds])
    order = wanted.argsort()  # Searches in order stay in the processor's cache.
    first = entries.searchsorted(wanted[order])
    held = entries.take(first, mode="clip") & ~_LOW_BITS == wanted[order]
    order, first = order[held], first[held]
    query, row = spread(first, entries.searchsorted(wanted[order] | _LOW_BITS, "right") - first)
    query, entry = order[query], entries[row]
    match = np.where(query < len(names), entry & _INFLECTED > 0, Match.SOUND).astype(np.uint8)
    name, item = asker[query], ((entry & _INFLECTED - 1) >> FLAG_BITS).astype(np.int32)
    # An item is kept once for a name, with its closest match.
    rows = ((name << 2 | match) << ITEM_BITS | item).argsort()
    rows = rows[np.sort(np.unique((name << ITEM_BITS | item)[rows], return_index=True)[1])]
    flags, own = (
        entry[rows].astype(np.uint8),
        LANGUAGE_FLAGS.get(language.code, LANGUAGE_FLAGS["en"]),
    )
    marks = (flags & flag > 0 for flag in (ACRONYM, ORDINARY, MODEL_WRITTEN, own))
    return Candidates(name[rows], item[rows], match[rows], flags & ROLE, *marks)
