"""Typed stretches of text, held as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from onoma.models.arrays import Array

Ranges = Sequence[tuple[int, int]]
"""Stretches of one text, each a start and an exclusive end in code points."""


@dataclass(frozen=True, slots=True)
class TokenSpans:
    """Spans over the tokens of a batch: in order, apart, and each within one sentence."""

    types: tuple[str, ...]
    start: Array
    """int32: the first token, counted over the whole batch."""
    end: Array
    """int32: one past the last token."""
    type: Array
    """int16: an index into `types`."""
    confidence: Array
    """float32, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Spans:
    """Spans over the texts of a batch, ordered by document and then by start."""

    types: tuple[str, ...]
    document: Array
    """int32: an index into the batch's texts."""
    start: Array
    """int32: code points from the start of the document."""
    end: Array
    """int32, exclusive."""
    type: Array
    """int16: an index into `types`."""
    confidence: Array
    """float32, from 0 to 1."""
    sentence: Array
    """int32: the sentence's number in its document, from 0."""

    def __len__(self) -> int:
        return len(self.start)

    def select(self, chosen: Array) -> "Spans":
        """The spans with these indices, or where this mask is true."""
        columns = (field.name for field in fields(self) if field.name != "types")
        return replace(self, **{name: getattr(self, name)[chosen] for name in columns})

    def outside(self, ranges: Sequence[Ranges]) -> "Spans":
        """The spans that overlap none of their document's `ranges`, which may be in any order."""
        edges = [(at, *pair) for at, pairs in enumerate(ranges) for pair in pairs]
        if not edges:
            return self
        document, start, end = np.array(edges, np.int64).T
        origin, own = document[start < end] << 32, self.document.astype(np.int64) << 32
        opens, closes = np.sort(origin + start[start < end]), np.sort(origin + end[start < end])
        # No range overlaps a span if each that opens before its end has closed by its start.
        opened = np.searchsorted(opens, own + self.end)
        return self.select(opened == np.searchsorted(closes, own + self.start, "right"))
