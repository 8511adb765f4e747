"""BILOU tags: 0 is outside any name; then each type has Begin, Inside, Last and Unit."""

import numpy as np

from onoma.common.compiled import inline
from onoma.models.arrays import Array, paint, spread
from onoma.models.spans import TokenSpans

OUTSIDE = 0
UNKNOWN = -1
"""In training, a token that nobody labelled."""
BEGIN, INSIDE, LAST, UNIT = range(4)
LANES = 32
"""Rows of scores are padded to a multiple of this, so that loops over them become vector code."""


def row_width(types: int) -> int:
    """The length of a row that has a score for each tag of that many types."""
    return -(-(1 + 4 * types) // LANES) * LANES


@inline
def tag_of(type_: int, place: int) -> int:
    return 1 + 4 * type_ + place


@inline
def type_of(tag: int) -> int:
    """The tag's type, or -1 for OUTSIDE."""
    return (tag - 1) >> 2


@inline
def place_of(tag: int) -> int:
    """BEGIN, INSIDE, LAST or UNIT; OUTSIDE counts as a UNIT."""
    return (tag - 1) & 3


def to_tags(spans: TokenSpans, tokens: int) -> Array:
    """int16 [token]: the spans as tags."""
    start, end, first = spans.start, spans.end, 1 + 4 * spans.type.astype(np.int16)
    tags = paint(tokens, start, end, first + INSIDE)
    tags[start] = first + BEGIN
    tags[end - 1] = first + np.where(end - start > 1, LAST, UNIT)
    return tags


def span_edges(tags: Array) -> tuple[Array, Array]:
    """The first and the last index of each span in a valid sequence of tags."""
    named = np.flatnonzero(tags != OUTSIDE)
    places = (tags[named] - 1) & 3
    return named.compress((places == BEGIN) | (places == UNIT)), named.compress(places >= LAST)


def named_spans(tags: Array, margins: Array) -> tuple[Array, Array, Array, Array]:
    """Each span's first and last index in `tags`, its type, and its tokens' least margin."""
    opens, closes = span_edges(tags)
    least = margins.take(closes)
    span, member = spread(opens, closes - opens)
    np.minimum.at(least, span, margins.take(member))
    return opens, closes, (tags[opens] - 1) >> 2, least
