"""What the compiled passes over a page share: characters' classes, and tables of words.

An `inline` pass makes no arrays, so it needs no reference counts: its caller makes those it fills.
"""

import string
from collections.abc import Callable, Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from onoma.common.compiled import inline

Array = NDArray[Any]
wide = cast(Callable[[Any], int], np.int64)
"""Numba compiles a function anew for each narrow integer that it is called with."""


def code_points(text: str) -> Array:
    """`text` as a read-only array with the same offsets."""
    return np.frombuffer(np.str_(text), np.int32)  # three times as quick as encoding it


SPACE, LOWER, UPPER, DIGIT, STOP, COMMA, CLOSER, UNSEEN = (1 << bit for bit in range(8))
ALPHANUMERIC = LOWER | UPPER | DIGIT


def _character_classes() -> Array:
    characters = np.arange(0x10000, dtype=np.uint32).view("U1")
    classes = np.zeros(len(characters), np.uint8)
    classes[np.strings.isalpha(characters)] = LOWER  # scripts without case count as lower
    classes[np.strings.isupper(characters)] = UPPER
    classes[np.strings.isdecimal(characters)] = DIGIT
    classes[:0x20] = classes[0x7F:0xA0] = UNSEEN
    classes[np.strings.isspace(characters)] = SPACE
    classes[code_points(".!?;\u037e:…。！？")] = STOP
    classes[code_points(",·\u0387、，")] = COMMA
    classes[code_points("\"')]»”’")] = CLOSER
    classes[code_points("\xad\u200b\u200e\u200f\u2060\ufeff")] = UNSEEN
    return classes


_CLASSES = _character_classes()


@inline
def class_of(character: int) -> int:
    """One of the classes above, or 0."""
    return wide(_CLASSES[character if character < 0xFFFF else 0xFFFF])


_ALPHABET = string.ascii_lowercase + string.digits + "-:"
_SYMBOLS = np.zeros(129, np.uint8)
_SYMBOLS[code_points(_ALPHABET)] = _SYMBOLS[code_points(_ALPHABET.upper())] = np.arange(
    1, len(_ALPHABET) + 1
)
DEAD_END, ROOT = 0, 1


def trie(words: Mapping[str, int]) -> tuple[Array, Array]:
    """Steps (nodes, symbols) and values (nodes,) for finding ASCII words in any case."""
    steps = np.zeros((2 + sum(map(len, words)), len(_ALPHABET) + 1), np.uint16)
    values = np.zeros(len(steps), np.int32)
    nodes = 2
    for word, value in words.items():
        node = ROOT
        for symbol in (_ALPHABET.index(letter) + 1 for letter in word):
            if steps[node, symbol] == DEAD_END:
                steps[node, symbol] = nodes
                nodes += 1
            node = int(steps[node, symbol])
        values[node] = value
    return steps[:nodes].copy(), values[:nodes].copy()


def automaton(words: Mapping[str, int]) -> tuple[Array, Array]:
    """Like `trie`, for finding the words anywhere in one pass (Aho and Corasick 1975).

    A node's value has the bits of every word that ends there.
    """
    steps, values = trie(words)
    pending = [(int(node), ROOT) for node in steps[ROOT] if node]
    steps[ROOT, steps[ROOT] == DEAD_END] = ROOT
    for node, suffix in pending:  # the node of its longest suffix is complete by now
        values[node] |= values[suffix]
        own, inherited = steps[node].tolist(), steps[suffix].tolist()
        pending += [pair for pair in zip(own, inherited, strict=True) if pair[0]]
        steps[node] = [step or other for step, other in zip(own, inherited, strict=True)]
    return steps, values


@inline
def symbol_of(character: int) -> int:
    """The column of `character` in a trie's steps; 0, a dead end, if no word can hold it."""
    return wide(_SYMBOLS[character if character < 128 else 128])
