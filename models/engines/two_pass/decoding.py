"""Viterbi over BILOU tags.

Tags have no learned transitions, only the rule that a name which begins must end. So between two
tokens there are just `types + 1` states: 0 with no name open, and 1 + k inside a name of type k.
"""

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.tags import (
    BEGIN,
    INSIDE,
    LAST,
    OUTSIDE,
    UNIT,
    place_of,
    tag_of,
    type_of,
)

IMPOSSIBLE = -(1 << 24)
"""A score that no path recovers from."""
_TAGS = 1 << 16
"""More than there can be."""


@inline
def longest(bounds: Array) -> int:
    """The length of the longest stretch between two of `bounds`."""
    most = 0
    for at in range(1, len(bounds)):
        most = max(most, bounds[at] - bounds[at - 1])
    return most


@kernel
def best_path(scores: Array, first: int, stop: int, forward: Array, tags: Array) -> None:
    """Fill `tags[first:stop]` with the valid sequence whose scores add up highest.

    scores: [token, tag]. forward: [stop - first + 1 or more, state], filled with the best
    score of reaching each state before each token.
    """
    types = forward.shape[1] - 1
    forward[0, 0] = 0
    for k in range(types):
        forward[0, 1 + k] = IMPOSSIBLE
    for step in range(stop - first):
        token = first + step
        closed = forward[step, 0]
        best = closed + scores[token, OUTSIDE]
        for k in range(types):
            inside = forward[step, 1 + k]
            best = max(best, closed + scores[token, tag_of(k, UNIT)])
            best = max(best, inside + scores[token, tag_of(k, LAST)])
            forward[step + 1, 1 + k] = max(
                closed + scores[token, tag_of(k, BEGIN)], inside + scores[token, tag_of(k, INSIDE)]
            )
        forward[step + 1, 0] = best
    open_type = -1
    for step in range(stop - first - 1, -1, -1):
        token = first + step
        closed, reached = forward[step, 0], forward[step + 1, 1 + open_type]
        tag = OUTSIDE
        if open_type >= 0:
            tag = tag_of(open_type, BEGIN)
            if closed + scores[token, tag] != reached:
                tag = tag_of(open_type, INSIDE)
        elif closed + scores[token, OUTSIDE] != reached:
            for k in range(types):
                if closed + scores[token, tag_of(k, UNIT)] == reached:
                    tag = tag_of(k, UNIT)
                if forward[step, 1 + k] + scores[token, tag_of(k, LAST)] == reached:
                    tag = tag_of(k, LAST)
        tags[token] = tag
        open_type = type_of(tag) if INSIDE <= place_of(tag) <= LAST else -1


@inline
def _rank(total: int, tag: int, own: int) -> int:
    """One number for a rival and its best path's total. Of equal totals, the first wins."""
    return -(1 << 62) if tag == own else total * _TAGS - tag


@kernel
def decode(scores: Array, runs: Array, types: int) -> tuple[Array, Array, Array]:
    """For each token: its best tag, the runner-up, and the margin between their best paths.

    scores: int16 [token, tag]. runs: [run + 1], the bounds of stretches that no name may cross.
    """
    count = len(scores)
    tags, rivals = np.empty(count, np.int16), np.empty(count, np.int16)
    margins = np.empty(count, np.float32)
    forward = np.empty((longest(runs) + 1, types + 1), np.int64)
    backward = np.empty(types + 1, np.int64)
    for run in range(len(runs) - 1):
        first, stop = runs[run], runs[run + 1]
        best_path(scores, first, stop, forward, tags)
        for state in range(types + 1):
            backward[state] = IMPOSSIBLE if state else 0
        for token in range(stop - 1, first - 1, -1):
            closed, after = forward[token - first, 0], backward[0]
            best = scores[token, OUTSIDE] + after
            own = tags[token]
            second = _rank(closed + best, OUTSIDE, own)
            for k in range(types):
                inside = forward[token - first, 1 + k]
                begin = scores[token, tag_of(k, BEGIN)] + backward[1 + k]
                middle = scores[token, tag_of(k, INSIDE)] + backward[1 + k]
                last = scores[token, tag_of(k, LAST)] + after
                unit = scores[token, tag_of(k, UNIT)] + after
                opening = max(
                    _rank(closed + begin, tag_of(k, BEGIN), own),
                    _rank(closed + unit, tag_of(k, UNIT), own),
                )
                going_on = max(
                    _rank(inside + middle, tag_of(k, INSIDE), own),
                    _rank(inside + last, tag_of(k, LAST), own),
                )
                second = max(second, max(opening, going_on))
                best, backward[1 + k] = max(best, max(begin, unit)), max(middle, last)
            backward[0] = best
            rivals[token] = -second % _TAGS
            margins[token] = forward[stop - first, 0] + -second // _TAGS
    return tags, rivals, margins
