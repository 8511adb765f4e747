"""Features as columns of symbols: numbers that are only ever compared for equality."""

import zlib
from collections.abc import Sequence

import numpy as np

from onoma.models.arrays import Array, Arrays
from onoma.models.text.hashing import mix_each

Features = Arrays
"""A column of whole numbers for each feature's name, with a row for each token or span."""


def pick(features: Features, rows: Array) -> Features:
    """The same columns, with only these rows."""
    return {name: column[rows] for name, column in features.items()}


def keys_of(features: Features, names: Sequence[str]) -> Array:
    """uint64 [name, row]: a hash of each value with its feature's name.

    Names that differ only after a full stop («word.1», «word.2») form a bag: they share keys.
    """
    salts = (zlib.crc32(name.partition(".")[0].encode()) for name in names)
    return np.stack(
        [
            together(np.full(len(features[name]), salt), features[name])
            for name, salt in zip(names, salts, strict=True)
        ]
    )


def together(first: Array, *others: Array) -> Array:
    """uint64 [row]: one symbol for each row's combination of values."""
    symbols = first.astype(np.uint64, copy=False)
    for other in others:
        symbols = mix_each(symbols, other.astype(np.uint64, copy=False))
    return symbols


def any_bits(masks: Array, start: Array, end: Array) -> Array:
    """[stretch]: the bits set anywhere in each `masks[start:end]`; none of them is empty."""
    bounds = np.stack((start, end), axis=1).ravel()
    return np.bitwise_or.reduceat(np.append(masks, masks.dtype.type(0)), bounds)[::2]


def numbered(name: str, count: int) -> tuple[str, ...]:
    """«c1», «c2», and so on."""
    return tuple(f"{name}{number}" for number in range(1, count + 1))


def series(name: str, columns: Sequence[Array]) -> Features:
    """The columns, under numbered names."""
    return dict(zip(numbered(name, len(columns)), columns, strict=True))
