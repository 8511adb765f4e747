"""Remembers what was found for each name. Most names come again in the next batch."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from onoma.models.arrays import Array, offsets, spread

_REMEMBERED = 50_000
"""Names in one memo, which starts again when it is full."""


class Memo:
    """Any number of rows for each name's hash, as columns. Threads may share it."""

    def __init__(self, *types: type) -> None:
        self._lock, self._types = threading.Lock(), types
        self._forget()

    def _forget(self) -> None:
        # In order of the hashes. The last is the highest there is, so that every search lands.
        self._keys = np.array([2**64 - 1], np.uint64)
        self._first, self._sizes = np.zeros((2, 1), np.int32)
        self._columns: list[Array] = [np.zeros(0, type) for type in self._types]

    def rows(self, keys: Array, find: Callable[[Array], Sequence[Array]]) -> list[Array]:
        """Each row's place in `keys`, in rising order, and then its columns.

        `find` gives the same for the names at some places, which it numbers from 0.
        """
        with self._lock:
            if len(self._keys) > _REMEMBERED:
                self._forget()
            order, slot = keys.argsort(), np.empty(len(keys), np.int64)
            slot[order] = self._keys.searchsorted(keys[order])  # In order, it is much quicker.
            missing = (self._keys[slot] != keys)[order]
            if len(new := order[missing]):
                name, *columns = find(new)
                sizes = np.bincount(name, minlength=len(new))
                first = len(self._columns[0]) + offsets(sizes)[:-1]
                self._keys = np.insert(self._keys, slot[new], keys[new])
                self._first = np.insert(self._first, slot[new], first)
                self._sizes = np.insert(self._sizes, slot[new], sizes)
                self._columns = [*map(np.concatenate, zip(self._columns, columns, strict=True))]
                slot[order] += missing.cumsum() - missing
            name, row = spread(self._first[slot], self._sizes[slot])
            return [name, *(column[row] for column in self._columns)]
