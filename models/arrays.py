"""Names for the array types."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]


def offsets(lengths: Any) -> Array:
    """Where each of the pieces with these lengths starts, and then where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def spread(first: Array, sizes: Array) -> tuple[Array, Array]:
    """For ranges with these starts and sizes: the range of each member, and the member."""
    owner = np.arange(len(sizes)).repeat(sizes)
    return owner, np.arange(len(owner)) + (first - sizes.cumsum() + sizes)[owner]
