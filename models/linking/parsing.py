"""What a name is made of, and the key that its spellings share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.linking import vocabulary
from onoma.models.linking.groups import combine, number, sum_hashes, total
from onoma.models.linking.words import (
    CAPITALS,
    GREEK,
    NUMERAL,
    OPENING,
    SMALL,
    STOPPED,
    Words,
    read_words,
)
from onoma.models.names.forms import KINDS, kind_of

PERSON, PLACE, OTHER = map(KINDS.index, ("person", "place", "other"))
SHORTEST_SURNAME = 3
"""Letters. A shorter word alone is more often misread or cut off than anyone's surname."""
_SHORT = 4
"""A body's or place's word of so few letters goes by them, not by sound: ΗΠΑ is not ΥΠΑ."""
_ACRONYM_BLOCK = np.uint64(0xFFFFFF)
"""Acronyms meet the names whose first three initials they share."""


@dataclass(frozen=True, slots=True)
class Parsed:
    """Distinct names of one language. Arrays have an entry a name; a word is -1 if it has none."""

    text: list[str]
    words: Words
    listed: vocabulary.Listed
    person: Array
    size: Array
    """How many words it has, without particles, legal forms and "Jr"."""
    plain: Array
    """uint64: the hash of its letters, which is the same whatever its type."""
    key: Array
    """uint64: the hash that all its spellings share."""
    first: Array
    """Its first word; a person's first name or initial, wherever it is printed."""
    second: Array
    """The word after that, if there are three or more."""
    inner: Array
    """The word before the last, if there are three or more."""
    last: Array
    """Its last word; a person's surname."""
    shortened: Array
    """bool [word]: an initial, or a word cut off with a stop."""
    given: Array
    """uint64: the hash that all forms of a person's first name share."""
    generation: Array
    """uint64: the hash of a person's "Jr" or regnal number, or 0."""
    stems: Array
    """uint64: two bits for each word's stem."""
    initials: Array
    """uint64: the letters of an acronym, or the first letter of each word, as `Words.opening`."""
    acronym: Array
    """bool."""
    in_capitals: Array
    """bool: its last word is."""

    def texts(self, names: Array) -> list[str]:
        return list(map(self.text.__getitem__, names.tolist()))

    def block(self, word: Array) -> Array:
        """uint64: the block of the names that go by these words."""
        words = self.words
        lettered = (words.flags[word] & CAPITALS != 0) & (words.size[word] <= OPENING)
        return np.where(lettered, acronym_block(words.opening[word]), words.skeleton[word])


def acronym_block(initials: Array) -> Array:
    """uint64: the block of an acronym, and of the names with these initials."""
    block: Array = initials & _ACRONYM_BLOCK
    return block


def letters_of(acronyms: list[str], language: Language) -> Array:
    """uint64: the `Parsed.initials` of each acronym, and then 0."""
    letters = np.zeros(len(acronyms) + 1, np.uint64)
    if acronyms:
        words = read_words(acronyms, np.zeros(len(acronyms), bool), language)
        letters[words.name] = words.opening[:-1]
    return letters


def kinds(types: Sequence[str]) -> Array:
    """PERSON, PLACE or OTHER for each type."""
    return np.array([*map(kind_of, types)], np.int64)


def parse_column(
    string: Array, strings: list[str], person: Array, language: Language
) -> tuple[Array, Parsed]:
    """Parse rows that index `strings`; return each one's place among the distinct names too."""
    of_row, first = number(combine(string, person))
    return of_row, parse([strings[at] for at in string[first].tolist()], person[first], language)


def parse(names: list[str], person: Array, language: Language) -> Parsed:
    """Read each name as a person's or as another's."""
    words = read_words(names, person, language)
    listed = vocabulary.look_up(words)
    count, owner = len(names), words.name
    flags, lists, personal = words.flags[:-1], listed.lists[:-1], person[owner]
    printed = total(owner, count)
    place = np.arange(len(owner)) - offsets(printed)[owner]
    closes = place == printed[owner] - 1

    generation = personal & (place > 0) & closes
    generation &= (lists & (vocabulary.JUNIOR | vocabulary.GENERATION) != 0) | (
        flags & NUMERAL != 0
    )
    # "Agostinho Neto" has a surname; "João Cabral de Melo Neto" is a grandson.
    generation &= (lists & vocabulary.GENERATION == 0) | (place > 1)
    small = (lists & vocabulary.PARTICLE != 0) & (flags & SMALL != 0)
    idle = np.where(
        personal,
        (small | (lists & vocabulary.NAME_PARTICLE != 0)) & ~closes & (flags & STOPPED == 0),
        small | ((lists & vocabulary.LEGAL_FORM != 0) & (closes | (place == 0))),
    )
    idle &= ~(personal & (place == 0))  # "Al Gore"
    idle |= generation
    kept = np.flatnonzero(~idle | (total(owner, count, ~idle) == 0)[owner])
    size = total(owner[kept], count)
    opens, of_kept = offsets(size)[:-1], owner[kept]
    shortened = ((words.flags & STOPPED != 0) | (words.size == 1)) & (words.flags & NUMERAL == 0)
    kept = _first_name_first(kept, opens, size, person, shortened, listed.given != 0)

    def word_at(position: Array | int, least: int) -> Array:
        return np.append(kept, -1)[np.where(size >= least, opens + position, -1)]

    position = np.arange(len(kept)) - opens[of_kept]
    given = np.where(shortened, words.exact, np.where(listed.given, listed.given, words.sound))
    part = np.where(
        person[of_kept],
        np.where(position < size[of_kept] - 1, given[kept], words.sound[kept]),
        np.where(size[of_kept] > 1, words.stem[kept], words.sound[kept]),
    )
    lettered = ~person[of_kept] & (words.size[kept] <= _SHORT)
    lettered &= (size[of_kept] == 1) | (words.flags[kept] & (CAPITALS | GREEK) != GREEK)
    part = np.where(lettered, ~words.exact[kept], part)
    suffix = np.zeros(count, np.uint64)
    suffix[owner[generation]] = np.where(lists & vocabulary.JUNIOR, 1, words.exact[:-1])[generation]
    key = combine(sum_hashes(combine(part, position), of_kept, count), suffix)

    first, last = word_at(0, 1), word_at(size - 1, 1)
    acronym = ~person & (size == 1) & (words.flags[last] & (CAPITALS | NUMERAL) == CAPITALS)
    acronym &= (words.size[last] > 1) & (words.size[last] <= OPENING)
    letter = (words.opening[kept] & np.uint64(255)) << (8 * (position % OPENING)).astype(np.uint64)
    initials = np.where((size > 1) & (size <= OPENING), sum_hashes(letter, of_kept, count), 0)
    one, stem, stems = np.uint64(1), words.stem[kept], np.zeros(count, np.uint64)
    np.bitwise_or.at(stems, of_kept, one << (stem >> 58) | one << (stem & np.uint64(63)))
    return Parsed(
        names,
        words,
        listed,
        person,
        size,
        sum_hashes(combine(words.exact[:-1], place), owner, count),
        key,
        first,
        word_at(1, 3),
        word_at(size - 2, 3),
        last,
        shortened,
        given[first],
        suffix,
        stems,
        np.where(acronym, words.opening[last], initials),
        acronym,
        words.flags[last] & CAPITALS != 0,
    )


def _first_name_first(
    kept: Array, opens: Array, size: Array, person: Array, shortened: Array, given: Array
) -> Array:
    """`kept`, with the words of «Παπαϊωάννου Μ.» swapped."""
    at = opens[person & (size == 2)]
    one, other = kept[at], kept[at + 1]
    at = at[~(shortened[one] | given[one]) & shortened[other]]
    kept[at], kept[at + 1] = kept[at + 1], kept[at]
    return kept
