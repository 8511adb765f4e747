"""The hashes that name words and features. Model files depend on every bit of them."""

from typing import Any

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.prefetching import prefetch

Number = int | np.integer[Any]
SEED = np.uint64(0xCBF29CE484222325)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@inline
def extend(state: np.uint64, letter: int) -> np.uint64:
    """The hash of a string so far, with one more letter. Pass the result through `mix`."""
    return (state ^ np.uint64(letter)) * _MULTIPLIER


@inline
def mix(first: Number, second: Number) -> np.uint64:
    """One hash for an ordered pair of numbers."""
    state = (np.uint64(first) ^ SEED) * _MULTIPLIER
    state = (state ^ (state >> _HALF) ^ np.uint64(second)) * _MULTIPLIER
    return state ^ (state >> _HALF)


@kernel
def mix_each(first: Array, second: Array) -> Array:
    """One hash for each pair; both arrays are uint64."""
    mixed = np.empty(len(first), np.uint64)
    for at in range(len(first)):
        mixed[at] = mix(first[at], second[at])
    return mixed


@inline
def hash_letters(letters: Array, start: Number, end: Number) -> np.uint64:
    """The hash of `letters[start:end]`."""
    state = SEED
    for at in range(start, end):
        state = extend(state, letters[np.uint64(at)])
    return mix(state, end - start)


@kernel
def stretches(values: Array, start: Array, end: Array) -> Array:
    """uint64 [stretch]: the hash of each `values[start:end]`, be they letters or words."""
    hashes = np.empty(len(start), np.uint64)
    for at in range(len(start)):
        hashes[at] = hash_letters(values, start[at], end[at])
    return hashes


@inline
def probe(table: Array, key: np.uint64) -> int:
    """Where `key` is, or the empty slot where it belongs.

    table: uint64 [a power of two], never full, 0 for empty.
    """
    mask = np.uint64(len(table) - 1)
    slot = key & mask
    # One test for both, since which of them holds cannot be foreseen.
    while min(table[slot] ^ key, np.uint64(table[slot])):
        slot = (slot + np.uint64(1)) & mask
    return np.int64(slot)  # type: ignore[return-value]


@inline
def expect(table: Array, beside: Array, key: np.uint64) -> None:
    """Prefetch the slot at which `probe` will start, and that of an array `beside` the table."""
    slot = np.int64(key & np.uint64(len(table) - 1))
    prefetch(table, slot)
    prefetch(beside, slot)


def table_size(entries: int) -> int:
    """A size at which a table for `probe` is at most half full."""
    return 1 << (2 * entries + 1).bit_length()


class KeyIndex:
    """Finds the places of hashes in a list of them, which may grow to `room`."""

    def __init__(self, keys: Array, room: int = 0) -> None:
        self.table = np.zeros(table_size(max(len(keys), room)), np.uint64)
        self.places = np.full(len(self.table), -1, np.int32)
        self.count = 0
        self.extend(keys)

    def extend(self, keys: Array) -> None:
        """Add keys that the list does not hold yet."""
        _fill(self.table, self.places, keys.astype(np.uint64), self.count)
        self.count += len(keys)

    def find(self, keys: Array) -> Array:
        """int32: the first place of each key in the list, or -1."""
        return _find(self.table, self.places, keys)


@kernel
def _fill(table: Array, places: Array, keys: Array, first: int) -> None:
    for place in range(len(keys) - 1, -1, -1):
        slot = probe(table, keys[place])
        table[slot], places[slot] = keys[place], first + place


@kernel
def _find(table: Array, places: Array, keys: Array) -> Array:
    found = np.empty(len(keys), np.int32)
    for at in range(len(keys)):
        found[at] = places[probe(table, keys[at])]
    return found
