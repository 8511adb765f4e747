"""Names for the array types."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]
_CACHE_LINE = 64


def offsets(lengths: Any) -> Array:
    """Where each of the pieces with these lengths starts, and then where the last one ends."""
    places = np.zeros(len(lengths) + 1, np.int64)
    places[1:] = lengths
    return places.cumsum(out=places)


def even_parts(sizes: Array, usual: int) -> list[slice]:
    """Runs of whole items, whose `sizes` add up to about the same in each, and to about `usual`.

    >>> even_parts(np.array([3, 1, 1, 1, 1]), 4)
    [slice(0, 2, None), slice(2, 5, None)]
    """
    starts = offsets(sizes)
    edges = starts.searchsorted(np.linspace(0, starts[-1], max(round(starts[-1] / usual), 1) + 1))
    return [slice(low, high) for low, high in pairwise(edges.tolist()) if low < high]


def spread(first: Array, sizes: Array) -> tuple[Array, Array]:
    """For ranges with these starts and sizes: the range of each member, and the member."""
    owner = np.arange(len(sizes)).repeat(sizes)
    return owner, np.arange(len(owner)) + (first - sizes.cumsum() + sizes)[owner]


def paint(length: int, start: Array, end: Array, values: Any = True) -> Array:
    """[length]: 0, but from each `start` to its `end` the value of that span, or the one of all.

    >>> paint(6, np.array([0, 3]), np.array([2, 4]), np.array([7, 9]))
    array([7, 7, 0, 9, 0, 0])
    """
    values, (span, place) = np.asarray(values), spread(start, end - start)
    painted = np.zeros(length, values.dtype)
    painted[place] = values[span] if values.ndim else values
    return painted


def aligned(shape: Sequence[int], dtype: DTypeLike) -> Array:
    """Zeros that start at a line of the processor's cache, so that a short row lies in just one.

    >>> aligned((3, 32), np.int16).ctypes.data % 64
    0
    """
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + _CACHE_LINE, np.uint8)
    return room[-room.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)
