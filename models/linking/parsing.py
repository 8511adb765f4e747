"""What a name is made of, and the key that its spellings share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.linking import vocabulary
from onoma.models.linking.groups import combine, sum_hashes, total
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


@dataclass(frozen=True)
class Parsed:
    """Distinct names of one language. Arrays have an entry a name; a word is -1 if it has none."""

    text: Array
    """str."""
    words: Words
    listed: vocabulary.Listed
    person: Array
    size: Array
    """How many words it has, without particles, legal forms and "Jr"."""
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
    initials: Array
    """uint64: the letters of an acronym, or the first letter of each word, as `Words.opening`."""
    acronym: Array
    """bool."""
    in_capitals: Array
    """bool: its last word is."""
    kept: Array
    """The words that `size` counts, of all names."""

    def texts(self, names: Array) -> list[str]:
        found: list[str] = self.text.take(names).tolist()
        return found

    @cached_property
    def plain(self) -> Array:
        """uint64: the hash of its letters, which is the same whatever its type."""
        owner = self.words.name
        bounds = offsets(total(owner, len(self.text)))
        place = np.arange(len(owner)) - bounds[owner]
        return sum_hashes(combine(self.words.exact[:-1], place), bounds)

    @cached_property
    def single(self) -> Array:
        """bool: it is one word, and no acronym."""
        found: Array = (self.size == 1) & ~self.acronym
        return found

    @cached_property
    def firm(self) -> Array:
        """bool: it is one word and a legal form."""
        words, legal = self.words, self.listed.lists[:-1] & vocabulary.LEGAL_FORM != 0
        legal[self.kept] = False
        found: Array = (total(words.name, len(self.size), legal) > 0) & (self.size == 1)
        return found

    @cached_property
    def bare(self) -> Array:
        """uint64: `plain`, without the legal form of a `firm`."""
        return np.where(self.firm, self.plain_word(self.last), self.plain)

    def plain_word(self, word: Array) -> Array:
        """uint64: the `plain` of a name that is each of these words alone."""
        return combine(self.words.exact[word], np.zeros_like(word))

    @cached_property
    def stems(self) -> Array:
        """uint64: two bits for each word's stem."""
        one, stem, stems = np.uint64(1), self.words.stem[self.kept], np.zeros_like(self.key)
        bits = one << (stem >> 58) | one << (stem & np.uint64(63))
        stems[self.size > 0] = np.bitwise_or.reduceat(bits, offsets(self.size[self.size > 0])[:-1])
        return stems

    @cached_property
    def national(self) -> Array:
        """bool: every country may have a body of this name."""
        return self._only_words_of(vocabulary.NATIONAL)

    @cached_property
    def generic(self) -> Array:
        """bool: every party, firm or town may have a body of this name."""
        return self._only_words_of(vocabulary.GENERIC)

    def _only_words_of(self, lists: int) -> Array:
        listed = self.kept[self.listed.lists[self.kept] & lists != 0]
        found: Array = total(self.words.name[listed], len(self.size)) == np.maximum(self.size, 1)
        return found

    @cached_property
    def blocks(self) -> Array:
        """uint64 [word]: the block of the names that go by it."""
        words = self.words
        lettered = (words.flags & CAPITALS != 0) & (words.size <= OPENING)
        return np.where(lettered, acronym_block(words.opening), words.skeleton)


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
    reading, used = 2 * string + person, np.zeros(2 * len(strings), bool)
    used[reading] = True
    distinct, place = np.flatnonzero(used), np.empty(len(used), np.int64)
    place[distinct] = np.arange(len(distinct))
    names = np.fromiter(strings, object, len(strings)).take(distinct >> 1).tolist()
    return place[reading], parse(names, distinct & 1 == 1, language)


def parse(names: list[str], person: Array, language: Language) -> Parsed:
    """Read each name as a person's or as another's."""
    words = read_words(names, person, language)
    listed, count, flags = vocabulary.look_up(words), len(names), words.flags
    kept, suffix = _telling_words(words, listed.lists, person)
    owner = words.name[kept]
    size = total(owner, count)
    opens = (bounds := offsets(size))[:-1]
    shortened = ((flags & STOPPED != 0) | (words.size == 1)) & (flags & NUMERAL == 0)
    # The words of «Παπαϊωάννου Μ.» are swapped.
    at = opens[person & (size == 2)]
    one, other = kept[at], kept[at + 1]
    at = at[~shortened[one] & (listed.given[one] == 0) & shortened[other]]
    kept[at], kept[at + 1] = kept[at + 1], kept[at]

    padded = np.append(kept, -1)
    first, second, inner, last = (
        padded[(opens + position + 1) * (size >= least) - 1]
        for position, least in ((0, 1), (1, 3), (size - 2, 3), (size - 1, 1))
    )
    given = np.where(shortened, words.exact, np.where(listed.given, listed.given, words.sound))
    position, sizes, personal = np.arange(len(kept)) - opens[owner], size[owner], person[owner]
    part = words.stem[kept]
    lettered = ~personal & (words.size[kept] <= _SHORT)
    lettered &= (sizes == 1) | (flags[kept] & (CAPITALS | GREEK) != GREEK)
    closes = position == sizes - 1
    for chosen, hashes in (
        (closes & (personal | (sizes == 1)), words.sound),
        (personal & ~closes, given),
        (lettered, ~words.exact),
    ):
        at = np.flatnonzero(chosen)
        part[at] = hashes[kept[at]]
    key = combine(sum_hashes(combine(part, position), bounds), suffix)

    ending, letters = flags[last], words.size[last]
    acronym = ~person & (size == 1) & (ending & (CAPITALS | NUMERAL) == CAPITALS)
    acronym &= (letters > 1) & (letters <= OPENING)
    letter = (words.opening[kept] & np.uint64(255)) << (8 * position).astype(np.uint64)
    initials = sum_hashes(letter, bounds) * ((size > 1) & (size <= OPENING))
    initials[acronym] = words.opening[last[acronym]]
    places = first, second, inner, last
    forms = shortened, given[first], suffix, initials, acronym, ending & CAPITALS != 0
    text = np.fromiter(names, object, count)
    return Parsed(text, words, listed, person, size, key, *places, *forms, kept)


def _telling_words(words: Words, lists: Array, person: Array) -> tuple[Array, Array]:
    """The words that are no particle, legal form or "Jr"; and each name's `generation`."""
    word = np.flatnonzero(lists[:-1] & ~vocabulary.NATIONAL | words.flags[:-1] & NUMERAL)
    owner, flags, lists = words.name[word], words.flags[word], lists[word]
    printed = total(words.name, len(person))
    personal, place = person[owner], word - (printed.cumsum() - printed)[owner]
    closes = place == printed[owner] - 1

    generation = (lists & (vocabulary.JUNIOR | vocabulary.GENERATION) | flags & NUMERAL) != 0
    # "Agostinho Neto" has a surname; "João Cabral de Melo Neto" is a grandson.
    generation &= personal & closes & (place > (lists & vocabulary.GENERATION != 0))
    suffix = np.zeros(len(person), np.uint64)
    suffix[owner[generation]] = np.where(lists & vocabulary.JUNIOR, 1, words.exact[word])[
        generation
    ]

    small = (lists & vocabulary.PARTICLE != 0) & (flags & SMALL != 0)
    inside = ~closes & (place > 0) & (flags & STOPPED == 0)  # Not so in "Al Gore".
    firm = lists & (vocabulary.LEGAL_FORM | vocabulary.OTHER_SPORT) == vocabulary.LEGAL_FORM
    idle = generation | np.where(
        personal,
        (small | (lists & vocabulary.NAME_PARTICLE != 0)) & inside,
        small | (firm & (closes | (place == 0))),
    )
    idle &= (total(owner, len(person), idle) < printed)[owner]
    kept = np.ones(len(words.name), bool)
    kept[word[idle]] = False
    return np.flatnonzero(kept), suffix
