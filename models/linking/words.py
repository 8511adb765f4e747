"""The words of names as hashes: by their letters, by their sound, and by their consonants.

Greek is transliterated, so «Σκόντα» and Skoda sound alike. Entity ids are made of these hashes.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.keys import as_lines
from onoma.models.text import letters as kinds
from onoma.models.text.hashing import SEED, extend, hash_letters, mix
from onoma.models.text.letters import PLANE, alphabet, code_points
from onoma.models.text.tokenizer import mend

CAPITALS, SMALL, GREEK, STOPPED, NUMERAL, HYPHENED = (1 << bit for bit in range(6))
"""A word's flags. SMALL opens in lower case. NUMERAL has a digit or a numeral sign: «Β΄»."""
OPENING = 8
"""The letters that fit in `Words.opening`."""

_LETTERS = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", "avgdezHTiklmnxoprstYfXPW", strict=True))
_SOUNDS = {"H": "i", "Y": "i", "W": "o", "X": "h"}
_PAIRS = {"oY": "u", "ai": "e", "ei": "i", "oi": "i", "mp": "b", "nt": "d", "gk": "g"}
_CONSONANTS = ("pbvfw", "tdT", "kgcq", "szxPj", "l", "r", "m")
"""Consonants that transliterations confuse. N and h come and go, like the vowels."""
_SKELETON = 4
_PIECE = 4
_LINE, _SPACE, _STOP, _HYPHEN, _APOSTROPHE, _PLUS, _KERAIA = map(ord, "\n .-'+\u02b9")
_A, _E, _N, _S, _V, _UPSILON, _OMEGA, _NINE = map(ord, "aensvYW9")


class Words(NamedTuple):
    """Arrays have an entry a word, and a last one for no word, unless they say otherwise."""

    name: Array
    """The name that it stands in; there is no last entry."""
    flags: Array
    size: Array
    """Its letters as printed."""
    exact: Array
    """uint64: the hash of its letters, without case and accents."""
    opening: Array
    """uint64: its first letters, a byte each, the first one lowest."""
    sound: Array
    stem: Array
    """uint64: the hash of its sound without a Greek ending."""
    skeleton: Array
    """uint64: the hash of its stem's first consonants."""
    start: Array
    end: Array
    letters: Array
    """uint16 [letter]: `letters[start:end]` is a word's sound."""


class _Tables(NamedTuple):
    kind: Array
    letter: Array
    """uint16 [code point]: folded, and Greek as one ASCII letter each."""
    sound: Array
    """uint16 [128, 128]: the one sound of two Greek letters, or 0. Column 0 is for one alone."""
    consonant: Array
    """uint8 [128]: its class, from 1."""
    vowel: Array


def read_words(names: Sequence[str], person: Array, language: Language) -> Words:
    """The words of `names`. Letters parted by stops are one word, except in a person's name."""
    chars = code_points(mend([as_lines(names)[1:]], language)[0])
    *columns, letters = _split(chars, np.array(person, bool), _tables(language))
    name, flags, size, start, end = columns[0].T
    exact, opening, sound, stem, skeleton = np.ascontiguousarray(columns[1].T)
    return Words(name[:-1], flags, size, exact, opening, sound, stem, skeleton, start, end, letters)


def distances(words: Words, first: Array, second: Array) -> Array:
    """The edits that turn each word's sound into the other's; a swap of neighbours is one."""
    bounds = np.stack(
        [words.start[first], words.end[first], words.start[second], words.end[second]]
    )
    return _distances(words.letters, np.ascontiguousarray(bounds.T))


@cache
def _tables(language: Language) -> _Tables:
    letters = alphabet(language)
    letter = letters.folded.astype(np.uint16)
    for greek, latin in _LETTERS.items():
        letter[letters.folded == ord(greek)] = ord(latin)
    sound = np.zeros((128, 128), np.uint16)
    sound[:, 0] = np.arange(128)
    for spelled, spoken in (_SOUNDS | _PAIRS).items():
        sound[ord(spelled[0]), ord((spelled + "\0")[1])] = ord(spoken)
    consonant = np.zeros(128, np.uint8)
    for number, group in enumerate(_CONSONANTS, 1):
        consonant[code_points(group)] = number
    vowel = np.isin(np.arange(128), code_points("aeiou"))
    return _Tables(letters.kind, letter, sound, consonant, vowel)


@kernel
def _in_word(point: int, tables: _Tables) -> bool:
    if point >= PLANE or point == _PLUS:
        return True
    return bool(tables.kind[point] & (kinds.LETTER | kinds.DIGIT) and point != _KERAIA)


@kernel
def _next_piece(chars: Array, stop: int, before: int, tables: _Tables) -> int:
    """How far after a stop an acronym goes on, as in «ΠΑ.ΣΟ.Κ.» and «Ν. Δ.»; 0 if it does not."""
    start = stop + 1 + (before == 1 and chars[stop + 1] == _SPACE)
    end = start
    while _in_word(chars[end], tables):
        end += 1
    longest = 1 if start > stop + 1 else _PIECE if chars[end] == _STOP else 2
    return start - stop if 0 < end - start <= longest else 0


@kernel
def _spell(
    chars: Array, at: int, person: bool, letters: Array, tables: _Tables
) -> tuple[int, int, int]:
    """Write the word at `at` to `letters`; return its end, its size and its letters' kinds."""
    size = seen = run = 0
    step = 1
    while step:
        point = chars[at] % PLANE
        if _in_word(chars[at], tables):
            letters[size], size, run, step = tables.letter[point], size + 1, run + 1, 1
            seen |= tables.kind[point]
        elif point == _STOP and run <= _PIECE and not person:
            step, run = _next_piece(chars, at, run, tables), 0
        else:
            step = int(tables.letter[point] == _APOSTROPHE and _in_word(chars[at + 1], tables))
        at += step
    return at, size, seen


@kernel
def _pronounce(letters: Array, start: int, end: int, tables: _Tables) -> int:
    """Turn a Greek word's letters into its sounds in place, and return its new end."""
    at, used, before = start, start, 0
    while at < end:
        letter, after = letters[at], letters[at + 1] if at + 1 < end else 0
        sound, at = letter, at + 1
        if letter == _UPSILON and before in (_A, _E):
            sound = _V
        elif 0 < after < 128 and letter < 128 and tables.sound[letter, after]:
            sound, at = tables.sound[letter, after], at + 1
        elif letter < 128:
            sound = tables.sound[letter, 0]
        if used == start or letters[used - 1] != sound or sound <= _NINE:
            letters[used], used = sound, used + 1
        before = letter
    return used


@kernel
def _stem_end(letters: Array, start: int, end: int, tables: _Tables) -> int:
    if end > start + 3 and (letters[end - 1] == _S or letters[end - 1] == _N):
        end -= 1
    while end > start + 2 and tables.vowel[min(letters[end - 1], 127)]:
        end -= 1
    return end


@kernel
def _skeleton(letters: Array, start: int, end: int, tables: _Tables) -> np.uint64:
    state, last, count = SEED, 0, 0
    for at in range(start, end):
        consonant = tables.consonant[min(letters[at], 127)]
        if consonant and consonant != last and count < _SKELETON:
            state, last, count = extend(state, consonant), consonant, count + 1
    return mix(state, 0) if count else hash_letters(letters, start, end)


@kernel
def _split(chars: Array, person: Array, tables: _Tables) -> tuple[Array, Array, Array]:
    """chars: uint32, each name followed by a line end.

    Returns int64 [word + 1, 5], uint64 [word + 1, 5] and the letters: see `read_words`.
    """
    numbers = np.empty((len(chars) // 2 + 1, 5), np.int64)
    hashes = np.empty((len(numbers), 5), np.uint64)
    letters = np.zeros(len(chars) + 1, np.uint16)
    at = name = word = used = len(chars[:0])  # A literal 0 would compile each helper twice.
    while at < len(chars):
        if not _in_word(chars[at], tables):
            name, at = name + (chars[at] == _LINE), at + 1
            continue
        flags = SMALL if tables.kind[chars[at] % PLANE] & kinds.LOWER else 0
        start = used
        at, size, seen = _spell(chars, at, person[name], letters[start:], tables)
        point, used, opening = chars[at] % PLANE, start + size, np.uint64(0)
        for place in range(min(size, OPENING)):
            opening |= np.uint64(letters[start + place] & 255) << np.uint64(8 * place)
        hashes[word, 0], hashes[word, 1] = hash_letters(letters, start, used), opening
        marked = point == _KERAIA or (tables.letter[point] == _APOSTROPHE and size <= 3)
        flags |= NUMERAL if marked or seen & kinds.DIGIT else 0
        flags |= HYPHENED if tables.letter[point] == _HYPHEN else 0
        flags |= STOPPED if point == _STOP else 0
        flags |= CAPITALS if seen & kinds.LETTER == kinds.UPPER else 0
        stem = whole = used
        if seen & kinds.GREEK:
            # «Απόλλωνας» is the modern form of «Απόλλων».
            modern = size > 5 and letters[used - 4] == _OMEGA and letters[used - 3] == _N
            modern = modern and letters[used - 2] == _A and letters[used - 1] == _S
            flags, used = flags | GREEK, _pronounce(letters, start, used, tables)
            stem, whole = _stem_end(letters, start, used, tables), used - 2 * modern
        hashes[word, 2] = hash_letters(letters, start, whole)
        hashes[word, 3] = hash_letters(letters, start, stem)
        hashes[word, 4] = _skeleton(letters, start, stem, tables)
        numbers[word, 0], numbers[word, 1], numbers[word, 2] = name, flags, size
        numbers[word, 3], numbers[word, 4] = start, used
        word += 1
    numbers[word], hashes[word] = 0, 0
    return numbers[: word + 1], hashes[: word + 1], letters


@kernel
def _distances(letters: Array, bounds: Array) -> Array:
    """bounds: [pair, 4], the start and end of one word and of the other."""
    longest = 32
    found, cost = np.empty(len(bounds), np.int64), np.empty((longest + 1, longest + 1), np.int64)
    for pair in range(len(bounds)):
        one, other = bounds[pair, 0] - 1, bounds[pair, 2] - 1
        rows, columns = bounds[pair, 1] - one - 1, bounds[pair, 3] - other - 1
        if max(rows, columns) > longest:
            found[pair] = longest
            continue
        for row in range(rows + 1):
            for column in range(columns + 1):
                least = row + column
                if row and column:
                    a, b = one + row, other + column
                    least = min(cost[row - 1, column], cost[row, column - 1]) + 1
                    least = min(least, cost[row - 1, column - 1] + (letters[a] != letters[b]))
                    swapped = letters[a] == letters[b - 1] and letters[a - 1] == letters[b]
                    if row > 1 and column > 1 and swapped:
                        least = min(least, cost[row - 2, column - 2] + 1)
                cost[row, column] = least
        found[pair] = cost[rows, columns]
    return found
