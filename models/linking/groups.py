"""Grouping and joining on integer keys."""

import numpy as np
import pyarrow as pa

from onoma.models.arrays import Array, offsets
from onoma.models.text.hashing import KeyIndex, mix_each


def combine(first: Array, *others: Array) -> Array:
    """uint64: one hash for each row of these integer columns."""
    key = first.astype(np.uint64, copy=False)
    for column in others:
        key = mix_each(np.require(key, None, ["C", "W"]), np.require(column, np.uint64, ["C", "W"]))
    return key


def number(keys: Array) -> tuple[Array, Array]:
    """Each hash's group, numbered in order of appearance, and the first place of each group."""
    place = KeyIndex(keys).find(keys)
    opens = place == np.arange(len(keys))
    return (np.cumsum(opens) - 1)[place], np.flatnonzero(opens)


def encode(strings: pa.Array | pa.ChunkedArray) -> tuple[Array, list[str]]:
    """An index for each string, and the distinct strings. Null has the index -1."""
    if isinstance(strings, pa.ChunkedArray):
        strings = strings.combine_chunks()
    coded = strings.cast(pa.string()).dictionary_encode()
    return coded.indices.fill_null(-1).to_numpy().astype(np.int64), coded.dictionary.to_pylist()


def spread(first: Array, sizes: Array) -> tuple[Array, Array]:
    """For ranges with these starts and sizes: the range of each member, and the member."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (first - offsets(sizes)[:-1])[owner]


def best(group: Array, count: int, *ranks: Array) -> Array:
    """For each of `count` groups, the member with the lowest ranks; -1 if it has none."""
    order = np.lexsort(ranks[::-1])[::-1]
    found = np.full(count, -1)
    found[group[order]] = order
    return found


def total(group: Array, count: int, values: Array | None = None) -> Array:
    """int64: the sum of each group's whole numbers, or its size."""
    return np.bincount(group, values, count).astype(np.int64)


def sum_hashes(values: Array, group: Array, count: int) -> Array:
    """uint64: the sum of each group's hashes."""
    sums = np.zeros(count, np.uint64)
    np.add.at(sums, group, values)
    return sums


def join(asked: Array, offered: Array, most: int) -> tuple[Array, Array]:
    """Pairs of places with equal hashes. Only the first `most` offers of a hash are taken."""
    wanted = np.flatnonzero(KeyIndex(asked).find(offered) >= 0)
    order = wanted[np.argsort(offered[wanted], kind="stable")]
    group, first = number(offered[order])
    sizes = np.append(np.minimum(total(group, len(first)), most), 0)
    found = KeyIndex(offered[order[first]]).find(asked)
    ask, offer = spread(np.append(first, 0)[found], sizes[found])
    return ask, order[offer]
