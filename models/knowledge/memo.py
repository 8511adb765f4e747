"""Remembers what was found for each name. Most names come again in the next batch."""

import threading
from collections.abc import Callable, Sequence
from itertools import repeat

import numpy as np

from onoma.models.arrays import Array, offsets

_REMEMBERED = 50_000
"""Names in one memo, which starts again when it is full."""


class Memo:
    """Any number of rows for each name, as columns. Threads may share it."""

    def __init__(self, *types: type) -> None:
        self._lock, self._types = threading.Lock(), types
        self._forget()

    def _forget(self) -> None:
        self._slot: dict[str, int] = {}
        self._bounds = np.zeros(1, np.int64)
        self._columns: list[Array] = [np.zeros(0, type) for type in self._types]

    def rows(self, names: Sequence[str], find: Callable[[Array], Sequence[Array]]) -> list[Array]:
        """Each row's place in `names`, in rising order, and then its columns.

        `find` gives the same for the names at some places, which it numbers from 0.
        """
        with self._lock:
            if len(self._slot) > _REMEMBERED:
                self._forget()
            slot = np.fromiter(map(self._slot.get, names, repeat(-1)), np.int64, len(names))
            if len(new := (slot < 0).nonzero()[0]):
                name, *columns = find(new)
                slot[new] = len(self._bounds) - 1 + np.arange(len(new))
                ends = self._bounds[-1] + np.bincount(name, minlength=len(new)).cumsum()
                self._bounds = np.concatenate([self._bounds, ends])
                self._columns = [*map(np.concatenate, zip(self._columns, columns, strict=True))]
                self._slot.update(
                    zip(map(names.__getitem__, new.tolist()), slot[new].tolist(), strict=True)
                )
            first = self._bounds[slot]
            sizes = self._bounds[slot + 1] - first
            name = np.arange(len(names)).repeat(sizes)
            row = np.arange(len(name)) + (first - offsets(sizes)[:-1])[name]
            return [name, *(column[row] for column in self._columns)]
