"""A link rests only on documents published near it, so new days leave old years alone."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from onoma.models.arrays import Array
from onoma.models.names.alias_matching import NO_DAY

UNDATED = -1
"""The period of the documents with no date."""
LOOK_BACK = 1
"""How many earlier periods are evidence. Each one adds the cost of deciding once more."""
_NEW_YEARS = (
    np.arange("0001", "10000", dtype="datetime64[Y]").astype("datetime64[D]").astype(np.int32)
)


def days(published: pa.Array | pa.ChunkedArray) -> Array:
    """int32: the days since 1970 of date32 values, and NO_DAY for null."""
    numbers = published.cast(pa.int32())
    found: Array = (numbers.fill_null(NO_DAY) if numbers.null_count else numbers).to_numpy()
    return found


def years(day: Array) -> Array:
    """int32: the year of each of `days`, or UNDATED."""
    return np.where(day == NO_DAY, UNDATED, _NEW_YEARS.searchsorted(day, "right")).astype(np.int32)


def periods(published: pa.Array | pa.ChunkedArray) -> Array:
    """int32: the period of each date32 value, which is its year."""
    return years(days(published))


def evidence(periods: Iterable[int]) -> Array:
    """int32, sorted: the periods whose documents a decision in any of these may rest on."""
    own = np.fromiter(periods, np.int32)
    earlier = (own[:, None] - np.arange(1, LOOK_BACK + 1, dtype=np.int32)).ravel()
    return np.union1d(own, earlier[earlier > UNDATED])
