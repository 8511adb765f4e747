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
from onoma.models.text.hashing import SEED, extend, mix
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
_FULL_SKELETON = 8**3
"""A skeleton has up to four consonants, three bits each."""
_NO_LETTERS = 1 << 32
"""Parts skeletons from the openings of acronyms, which name blocks too."""
_PIECE = 4
"""The most letters between two stops of an acronym."""
_IN_WORD = 1 << 15
_SURROGATES = range(0xD800, 0xE000)
"""They stand for the code points past the tables."""
_COMPARED = np.arange(16)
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
    """uint64: its stem's first consonants."""
    start: Array
    end: Array
    letters: Array
    """uint16 [letter]: `letters[start:end]` is a word's sound."""

    def sound_at(self, word: Array, back: int) -> Array:
        """The letter of each word's sound that is `back` from its end, or else its first."""
        found: Array = self.letters[np.maximum(self.end[word] - back, self.start[word])]
        return found


def read_words(names: Sequence[str], person: Array, language: Language) -> Words:
    """The words of `names`. Letters parted by stops are one word, except in a person's name."""
    chars = code_points(mend([as_lines(names)[1:]], language)[0])
    if chars.max(initial=0) >= PLANE:
        chars = np.where(chars < PLANE, chars, _SURROGATES.start + chars % len(_SURROGATES))
    room = len(chars) // 2 + 1
    numbers, hashes = np.empty((5, room), np.int64), np.empty((5, room), np.uint64)
    letters = np.zeros(len(chars) + 1, np.uint16)
    count = _split(
        chars.astype(np.uint16),
        np.array(person, bool),
        *_tables(language),
        numbers,
        hashes,
        letters,
    )
    numbers[:, count], hashes[:, count] = 0, 0
    name, flags, size, start, end = numbers[:, : count + 1]
    exact, opening, sound, stem, skeleton = hashes[:, : count + 1]
    return Words(name[:-1], flags, size, exact, opening, sound, stem, skeleton, start, end, letters)


def differences(words: Words, first: Array, second: Array) -> Array:
    """For pairs of words, the sounds from their first difference to their last, in the longer.

    So it is 1 for a sound added, left out or changed. Two neighbours swapped count as 1 too.
    """
    if not len(first):
        return first
    starts, ends = words.start[np.stack([first, second])], words.end[np.stack([first, second])]
    least, most = np.sort(ends - starts, axis=0)

    def shared(places: Array) -> Array:
        one, other = words.letters.take(places, mode="clip")
        differs = one != other
        differs[:, -1] = True
        count: Array = np.minimum(differs.argmax(axis=1), least)
        return count

    head, tail = shared(starts[..., None] + _COMPARED), shared(ends[..., None] - 1 - _COMPARED)
    span: Array = most - np.minimum(head + tail, least)
    one, other = words.letters.take((starts + head)[..., None] + _COMPARED[:2], mode="clip")
    span -= (span == 2) & (least == most) & (one == other[:, ::-1]).all(axis=1)
    return span


@cache
def _tables(language: Language) -> tuple[Array, Array, Array, Array]:
    """The tables of `_split`."""
    letters = alphabet(language)
    in_word = letters.kind & (kinds.LETTER | kinds.DIGIT) != 0
    in_word[[_PLUS, *_SURROGATES]], in_word[_KERAIA] = True, False
    letter = letters.folded.astype(np.uint16)
    for greek, latin in _LETTERS.items():
        letter[letters.folded == ord(greek)] = ord(latin)
    sound = np.zeros((128, 128), np.uint16)
    sound[:, 0] = np.arange(128)
    for spelled, spoken in (_SOUNDS | _PAIRS).items():
        sound[ord(spelled[0]), ord((spelled + "\0")[1])] = ord(spoken)
    sort = np.zeros(PLANE, np.int8)
    sort[code_points("aeiou")] = -1
    for number, group in enumerate(_CONSONANTS, 1):
        sort[code_points(group)] = number
    return letters.kind | in_word * np.uint16(_IN_WORD), letter, sound, sort


@kernel
def _split(
    chars: Array,
    person: Array,
    kind: Array,
    letter_of: Array,
    sound_of: Array,
    sort: Array,
    numbers: Array,
    hashes: Array,
    letters: Array,
) -> int:
    """Fill the last three arrays as `read_words` reads them, and return the number of words.

    chars: each name and a line end. kind, letter_of: [code point]; a Greek letter is one in ASCII.
    sound_of: [128, 128], the one sound of two Greek letters, or 0; column 0 is for one alone.
    sort: [letter], a consonant's class from 1, or -1 for a vowel.
    """
    at = name = word = used = 0
    while at < len(chars):
        if kind[chars[at]] < _IN_WORD:
            name += chars[at] == _LINE
            at += 1
            continue
        small, start, run, seen, step = kind[chars[at]] & kinds.LOWER, used, 0, 0, 1
        exact, opening = SEED, 0
        while step:
            point = chars[at]
            if kind[point] >= _IN_WORD:
                letter = letters[used] = letter_of[point]
                exact, seen, step = extend(exact, letter), seen | kind[point], 1
                if used - start < OPENING:
                    opening |= (letter & 255) << 8 * (used - start)
                used, run = used + 1, run + 1
            elif point == _STOP and run <= _PIECE and not person[name]:
                # An acronym goes on after a stop in «ΠΑ.ΣΟ.Κ.» and «Ν. Δ.».
                step = 1 + ((run == 1) & (chars[at + 1] == _SPACE))
                end = at + step
                while kind[chars[end]] >= _IN_WORD:
                    end += 1
                longest = 1 if step > 1 else _PIECE if chars[end] == _STOP else 2
                step, run = step * (0 < end - at - step <= longest), 0
            else:
                step = 1 * (letter_of[point] == _APOSTROPHE and kind[chars[at + 1]] >= _IN_WORD)
            at += step
        size, sign = used - start, letter_of[chars[at]]
        marked = (chars[at] == _KERAIA) | ((sign == _APOSTROPHE) & (size <= 3))
        flags = NUMERAL * (marked | (seen & kinds.DIGIT != 0)) + SMALL * (small != 0)
        dashed = letter_of[chars[at + (sign == _SPACE)]] == _HYPHEN
        flags += HYPHENED * dashed + STOPPED * (sign == _STOP)
        flags += CAPITALS * (seen & kinds.LETTER == kinds.UPPER)

        stem = whole = used
        if seen & kinds.GREEK:
            # «Απόλλωνας» is the modern form of «Απόλλων».
            modern = (size > 5) & (letters[used - 4] == _OMEGA) & (letters[used - 3] == _N)
            modern &= (letters[used - 2] == _A) & (letters[used - 1] == _S)
            flags, letters[used], read, used, before = flags + GREEK, 0, start, start, 0
            while read < whole:
                sound = letter = letters[read]
                read += 1
                if (letter == _UPSILON) & ((before == _A) | (before == _E)):
                    sound = _V
                elif 0 < letters[read] < 128 and letter < 128 and sound_of[letter, letters[read]]:
                    sound, read = sound_of[letter, letters[read]], read + 1
                elif letter < 128:
                    sound = sound_of[letter, 0]
                if (used == start) | (letters[used - 1] != sound) | (sound <= _NINE):
                    letters[used], used = sound, used + 1
                before = letter
            whole, last = used - 2 * modern, letters[used - 1]
            stem = used - ((used > start + 3) & ((last == _S) | (last == _N)))
            while stem > start + 2 and sort[letters[stem - 1]] < 0:
                stem -= 1

        state = sound_state = stem_state = SEED
        skeleton = 0
        for place in range(start, used):
            state, consonant = extend(state, letters[place]), sort[letters[place]]
            sound_state = state if place < whole else sound_state
            stem_state = state if place < stem else stem_state
            new = (place < stem) & (consonant > 0) & (consonant != skeleton & 7)
            skeleton = skeleton * 8 + consonant if new & (skeleton < _FULL_SKELETON) else skeleton
        hashes[0, word], hashes[1, word] = mix(exact, size), opening
        hashes[2, word] = mix(sound_state, whole - start)
        hashes[3, word] = mix(stem_state, stem - start)
        hashes[4, word] = np.uint64(skeleton + _NO_LETTERS) if skeleton else hashes[3, word]
        numbers[0, word], numbers[1, word], numbers[2, word] = name, flags, size
        numbers[3, word], numbers[4, word] = start, used
        word += 1
    return word
