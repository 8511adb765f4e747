"""Which blocks are the body, and which is the headline.

Two small neural networks run in turn. The first sees each block in the light of a crude guess
at the article; the second, in the light of the first one's answer.
"""

import json
import math
from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from onoma.archives.page.compiled import Array, code_points
from onoma.archives.page.cues import find_cues
from onoma.archives.page.features import OWN_FEATURES, describe
from onoma.archives.page.layout import Layout
from onoma.archives.page.regions import first_guess
from onoma.archives.page.surroundings import SURROUNDING_FEATURES, describe_surroundings
from onoma.common.compiled import kernel

WEIGHTS = Path(__file__).with_name("classifier.json")
BODY, HEADLINE = 0, 1
# A block less likely than this is not worth describing the others by.
_LEAST_HEADLINE = 0.3
_LEAST_OPEN = 0.01  # under this, a second look changed no score on unseen sites


class Network(NamedTuple):
    """One hidden layer of rectified units, and the outputs BODY and HEADLINE."""

    hidden: Array  # (features, units)
    hidden_bias: Array  # (units,)
    output: Array  # (2, units)
    output_bias: Array  # (2,)

    @classmethod
    def from_lists(cls, arrays: Sequence[object]) -> Self:
        return cls(*(np.array(array, np.float32) for array in arrays))


def predict(rows: Array, is_open: Array, network: Network) -> Array:
    """Probabilities (2, rows) for `rows` (rows, features), or 0 for those that are not open.

    Unlike BLAS, it starts no threads.
    """
    scores, units = np.zeros((2, len(rows))), np.empty_like(network.hidden_bias)
    _predict(rows, is_open, *network, scores, units, np.empty(rows.shape[1] + 1, np.int64))
    return scores


@partial(kernel, fastmath=True, _nrt=False)
def _predict(
    rows: Array,
    is_open: Array,
    hidden: Array,
    hidden_bias: Array,
    output: Array,
    output_bias: Array,
    scores: Array,
    units: Array,
    present: Array,
) -> None:
    for number in range(len(rows)):
        if not is_open[number]:
            continue
        for unit in range(len(units)):
            units[unit] = hidden_bias[unit]
        # Listing the inputs that are set first spares the processor a guess at each.
        row, count = rows[number], 0
        for feature in range(len(row)):
            present[count] = feature
            count += row[feature] != 0
        for at in range(0, count - 3, 4):  # four at a time, since a loop's start costs most
            a, b, c, d = present[at], present[at + 1], present[at + 2], present[at + 3]
            w, x, y, z = row[a], row[b], row[c], row[d]
            for unit in range(len(units)):
                first = w * hidden[a, unit] + x * hidden[b, unit]
                units[unit] += first + y * hidden[c, unit] + z * hidden[d, unit]
        for feature in present[count - count % 4 : count]:
            value = row[feature]
            for unit in range(len(units)):
                units[unit] += value * hidden[feature, unit]
        for kind in range(len(output)):
            score = output_bias[kind]
            for unit in range(len(units)):
                score += (units[unit] > 0) * units[unit] * output[kind, unit]
            scores[kind, number] = 1 / (1 + math.exp(-score))


class Guess:
    """What is believed about a page's blocks so far: their `weights`, and the `headline` or -1."""

    def __init__(self, layout: Layout, statements: Sequence[str]) -> None:
        """`statements` are the headline, window title and description in the page's metadata."""
        text, tags, nodes, blocks = layout.characters, layout.tags, layout.nodes, layout.blocks
        self.weights, self.chosen = first_guess(text, blocks, layout.regions)
        self.headline = -1
        self.headline_odds = np.zeros(len(self.chosen))
        """For each block numbered in `chosen`."""
        self.is_open = self.chosen >= 0
        """For each of them, whether it may still be of the article. Only those are described."""
        self.cues = cues = find_cues(text, blocks)
        self._page = tags, nodes, blocks, layout.regions, layout.holders, cues, self.chosen
        self._rows = np.empty((len(self.chosen), OWN_FEATURES + SURROUNDING_FEATURES), np.float32)
        ends = np.array([0, *accumulate(map(len, statements))])
        stated = code_points("".join(statements))
        describe(text, tags, blocks, cues, self.chosen, stated, ends, self._rows)

    def features(self) -> Array:
        """A row for each block numbered in `chosen`. The next call overwrites them."""
        guess = self.weights, self.headline, self.headline_odds, self.is_open
        describe_surroundings(*self._page, *guess, self._rows)
        return self._rows

    def refine(self, network: Network) -> None:
        """Replace the guess with the answer of `network`."""
        scores = predict(self.features(), self.is_open, network)
        self.weights = np.zeros(len(self.weights))
        self.weights[self.chosen] = scores[BODY]
        self.headline, self.headline_odds = -1, scores[HEADLINE]
        self.is_open = scores[BODY] + scores[HEADLINE] > _LEAST_OPEN
        if len(self.chosen):
            best = self.headline_odds.argmax()
            if self.headline_odds[best] >= _LEAST_HEADLINE:
                self.headline = int(self.chosen[best])


def classify(
    layout: Layout, statements: Sequence[str], networks: Sequence[Network]
) -> Guess | None:
    """The last answer of `networks`, if the page has any text."""
    if not len(layout.blocks):
        return None
    guess = Guess(layout, statements)
    for network in networks:
        guess.refine(network)
    return guess


@cache
def shipped_networks() -> tuple[Network, ...]:
    """The networks that `python -m onoma.pipelines.recipes pages` trained."""
    return tuple(map(Network.from_lists, json.loads(WEIGHTS.read_bytes())["networks"]))
