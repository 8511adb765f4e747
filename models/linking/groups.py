"""Grouping and joining on integer keys."""

import numpy as np
import pyarrow as pa

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, spread
from onoma.models.text.hashing import KeyIndex, mix_each, probe, table_size


def combine(first: Array, *others: Array) -> Array:
    """uint64: one hash for each row of these integer columns."""
    key = _plain(first)
    for column in others:
        key = mix_each(key, _plain(column))
    return key


def _plain(column: Array) -> Array:
    """uint64, contiguous and writable, so that a kernel is compiled for one type of array."""
    fits = column.itemsize == 8 and column.flags.carray
    return column.view(np.uint64) if fits else column.astype(np.uint64)


def number(keys: Array) -> tuple[Array, Array]:
    """Each hash's group, numbered in order of appearance, and the first place of each group."""
    return _number(_plain(keys), table_size(len(keys)))


@kernel
def _number(keys: Array, size: int) -> tuple[Array, Array]:
    table, numbers = np.zeros(size, np.uint64), np.zeros(size, np.int32)
    group, first, count = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64), 0
    for at in range(len(keys)):
        slot = probe(table, keys[at])
        if not numbers[slot]:
            first[count], count = at, count + 1
            table[slot], numbers[slot] = keys[at], count
        group[at] = numbers[slot] - 1
    return group, first[:count]


def encode(strings: pa.Array | pa.ChunkedArray) -> tuple[Array, list[str]]:
    """An index for each string, and the distinct strings. Null has the index -1."""
    if isinstance(strings, pa.ChunkedArray):
        strings = strings.combine_chunks()
    if strings.null_count == len(strings):
        return np.full(len(strings), -1), []
    coded = strings.dictionary_encode()
    index = coded.indices.fill_null(-1) if coded.null_count else coded.indices
    return index.to_numpy().astype(np.int64), coded.dictionary.to_numpy(False).tolist()


def best(group: Array, count: int, *ranks: Array) -> Array:
    """For each of `count` groups, the member with the lowest ranks; -1 if it has none."""
    order = np.lexsort(ranks[::-1])[::-1]
    found = np.full(count, -1)
    found[group[order]] = order
    return found


def roots(parent: Array) -> Array:
    """For each member of a forest, the one at the top of its tree, which is its own parent."""
    while not np.array_equal(parent[parent], parent):
        parent = parent[parent]
    return parent


def components(count: int, one: Array, other: Array) -> Array:
    """For each of `count` members, the lowest that these pairs connect it with."""
    lowest = np.arange(count)
    while len(one):
        np.minimum.at(lowest, np.maximum(one, other), np.minimum(one, other))
        lowest = roots(lowest)
        apart = lowest[one] != lowest[other]
        one, other = lowest[one[apart]], lowest[other[apart]]
    return lowest


def total(group: Array, count: int, values: Array | None = None) -> Array:
    """int64: the sum of each group's whole numbers, or its size."""
    return np.bincount(group, values, count).astype(np.int64)


def sum_hashes(values: Array, bounds: Array) -> Array:
    """uint64: the sum of the hashes between each two bounds."""
    sums = np.zeros(len(values) + 1, np.uint64)
    values.cumsum(out=sums[1:])
    return np.diff(sums[bounds])


def join(asked: Array, offered: Array, most: int) -> tuple[Array, Array]:
    """Pairs of places with equal hashes. Only the first `most` offers of a hash are taken."""
    wanted = (KeyIndex(asked).find(offered) >= 0).nonzero()[0]
    if not len(wanted):
        return wanted, wanted
    order = wanted[np.argsort(offered[wanted], kind="stable")]
    group, first = number(offered[order])
    sizes = np.append(np.minimum(total(group, len(first)), most), 0)
    found = KeyIndex(offered[order[first]]).find(asked)
    ask, offer = spread(np.append(first, 0)[found], sizes[found])
    return ask, order[offer]
