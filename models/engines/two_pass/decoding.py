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


@kernel
def decode(scores: Array, runs: Array, types: int) -> tuple[Array, Array, Array]:
    """For each token: its best tag, the runner-up, and the margin between their best paths.

    scores: [token, tag]. runs: [run + 1], the bounds of stretches that no name may cross.
    """
    count = len(scores)
    tags, rivals = np.empty(count, np.int16), np.empty(count, np.int16)
    margins = np.empty(count, np.float32)
    # float64 keeps the sums exact however long a run is.
    forward = np.empty((longest(runs) + 1, types + 1), np.float64)
    backward, through = np.empty(types + 1, np.float64), np.empty(1 + 4 * types, np.float64)
    for run in range(len(runs) - 1):
        first, stop = runs[run], runs[run + 1]
        best_path(scores, first, stop, forward, tags)
        for state in range(types + 1):
            backward[state] = IMPOSSIBLE if state else 0
        for token in range(stop - 1, first - 1, -1):
            closed, after = forward[token - first, 0], backward[0]
            best = scores[token, OUTSIDE] + after
            through[OUTSIDE] = closed + best
            for k in range(types):
                inside = forward[token - first, 1 + k]
                begin = scores[token, tag_of(k, BEGIN)] + backward[1 + k]
                middle = scores[token, tag_of(k, INSIDE)] + backward[1 + k]
                last = scores[token, tag_of(k, LAST)] + after
                unit = scores[token, tag_of(k, UNIT)] + after
                through[tag_of(k, BEGIN)], through[tag_of(k, UNIT)] = closed + begin, closed + unit
                through[tag_of(k, INSIDE)] = inside + middle
                through[tag_of(k, LAST)] = inside + last
                best, backward[1 + k] = max(best, begin, unit), max(middle, last)
            backward[0] = best
            through[tags[token]] = -np.inf
            rival, second = 0, through[0]
            for tag in range(1, len(through)):
                if through[tag] > second:
                    rival, second = tag, through[tag]
            rivals[token], margins[token] = rival, forward[stop - first, 0] - second
    return tags, rivals, margins
