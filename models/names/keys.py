"""Keys: what is left of a name without case, accents and punctuation. Ids are made of them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.text.hashing import hash_letters, mix_each, stretches
from onoma.models.text.letters import DIGIT, LETTER, PLANE, alphabet, code_points, to_text
from onoma.models.text.tokenizer import fold_letters
from onoma.models.text.tokens import Words

_LINE, _SPACE, _STOP, _APOSTROPHE, _PLUS = map(ord, "\n .'+")


def key_letters(joined: str, language: Language) -> Array:
    """uint32: the keys of names that stand between line ends, between line ends likewise."""
    return _squeeze(fold_letters([joined], language)[1][:-1], alphabet(language).kind)


def keys_of(names: Sequence[str], language: Language) -> list[str]:
    """Each name folded, with single spaces between its words and none inside an acronym.

    >>> keys_of(["Ο.Τ.Ε.", "Ζαν-Κλοντ  Γιούνκερ"], Language("el"))
    ['οτε', 'ζαν κλοντ γιουνκερ']
    """
    return to_text(key_letters(as_lines(names), language)).split("\n")[1:-1]


def key_hashes(names: Sequence[str], language: Language) -> Array:
    """uint64: the hash of each name's key."""
    return hash_lines(key_letters(as_lines(names), language))


def hash_names(names: Sequence[str]) -> Array:
    """uint64: the hash of each name just as it is written."""
    return hash_lines(code_points(as_lines(names)))


def as_lines(names: Sequence[str]) -> str:
    """The names between line ends, with none inside them."""
    joined = "\n".join(["", *names, ""])
    if joined.count("\n") != len(names) + 1:
        joined = "\n".join(["", *(name.replace("\n", " ") for name in names), ""])
    return joined


def entity_keys(types: Sequence[str], type: Array, key: Array) -> Array:
    """uint64: a number for each pair of an index into `types` and a key's hash."""
    return mix_each(hash_names(types)[type], key)


def as_ids(keys: Array) -> list[str]:
    """Sixteen hexadecimal digits for each of `entity_keys`."""
    return keys.astype(">u8").tobytes().hex(" ", 8).split()


def entity_ids(types: Sequence[str], type: Array, key: Array) -> list[str]:
    """The `entity_keys`, as ids."""
    return as_ids(entity_keys(types, type, key))


def stems(words: Words, language: Language) -> Array:
    """uint64 [word]: a hash that all case forms of a word share, and some other words too."""
    return _stems(words.letters, words.bounds, _ending_letters(language))


@cache
def _ending_letters(language: Language) -> Array:
    table = np.zeros(PLANE, bool)
    table[code_points(language.data("names").get("ending_letters", ""))] = True
    return table


@kernel
def _stems(letters: Array, bounds: Array, in_ending: Array) -> Array:
    found = np.empty(len(bounds) - 1, np.uint64)
    for word in range(len(found)):
        end = bounds[word + 1]
        while end > bounds[word] + 2 and in_ending[min(letters[end - 1], PLANE - 1)]:
            end -= 1
        found[word] = hash_letters(letters, bounds[word], end)
    return found


def hash_lines(chars: Array) -> Array:
    """The hash of each stretch between two line ends."""
    ends = np.flatnonzero(chars == _LINE)
    return stretches(chars, ends[:-1] + 1, ends[1:])


@inline
def _in_word(point: int, kinds: Array) -> bool:
    return bool(point >= PLANE or kinds[point] & (LETTER | DIGIT) or point == _PLUS)


@kernel
def _squeeze(chars: Array, kinds: Array) -> Array:
    """chars: uint32, folded, ending with a line end."""
    out = np.empty(len(chars), np.uint32)
    used = at = before = gap = 0  # `before` is the length of the line's last word.
    while at < len(chars):
        end = at
        while _in_word(chars[end], kinds):
            end += 1
        if end == at:
            if chars[at] == _LINE:
                out[used], used, before = _LINE, used + 1, 0
            at, gap = at + 1, gap + 1
            continue
        length = end - at
        if before:
            dotted = chars[at - 1] == _STOP and before <= 4
            dotted = dotted and length <= (4 if chars[end] == _STOP else 2)
            glued = gap == 1 and (dotted or chars[at - 1] == _APOSTROPHE)
            if not (glued or before == length == 1):
                out[used], used = _SPACE, used + 1
        for letter in range(at, end):
            out[used], used = chars[letter], used + 1
        at, before, gap = end, length, 0
    return out[:used]
