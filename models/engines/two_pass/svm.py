"""A linear SVM over whole tag sequences, with hashed features.

It minimises the structured hinge loss by averaged AdaGrad. Each feature of a token names one row
of weights, with a weight for each tag, and the token's scores are the sum of its rows.
"""

from typing import NamedTuple

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.decoding import IMPOSSIBLE, best_path
from onoma.models.engines.two_pass.rows import add_chosen, add_row
from onoma.models.engines.two_pass.tags import UNKNOWN

SCALE = 192
"""Stored weights and scores are whole numbers; this many make the SVM's margin of one."""
_RARE = 8
"""A feature seen fewer than two to this power times may count as rare."""


class Instances(NamedTuple):
    """Tokens to learn from, in runs that no name crosses."""

    features: Array
    """int32 [token, feature]: rows of the weights."""
    prior: Array
    """int16 [token, tag]: scores that the weights add to."""
    gold: Array
    """int16 [token]: the right tag, or UNKNOWN."""
    runs: Array
    """int32 [run + 1]."""
    weight: Array
    """float32 [run]: runs are visited in proportion to it, the heaviest once an epoch."""


class Schedule(NamedTuple):
    """How an SVM is fitted."""

    epochs: int
    rate: float
    dropout: float
    """The chance that a feature is hidden at a visit, so that no single one is leaned on."""
    novelty: float = 0
    """The chance that all rare features are hidden at a visit, as if its names were new."""
    seed: int = 0


def fit(instances: Instances, chosen: Array, rows: int, types: int, schedule: Schedule) -> Array:
    """float32 [row, tag]: weights, in units of 1 / SCALE, learned from the `chosen` runs."""
    shape = (rows, instances.prior.shape[1])
    weights, drift = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    squares = np.zeros(rows, np.float32)
    random = np.random.default_rng(schedule.seed)
    chance = instances.weight[chosen] / instances.weight[chosen].max(initial=1e-9)
    epochs = (chosen[random.random(len(chosen)) < chance] for _ in range(schedule.epochs))
    order = np.concatenate([random.permutation(epoch) for epoch in epochs])
    noise = random.random(1 << 16) >= schedule.dropout
    floors = random.integers(1, _RARE, len(order)) * (random.random(len(order)) < schedule.novelty)
    commonness = np.log2(1 + _count(instances.features, rows)).astype(np.uint8)
    visits = order, floors, noise, commonness
    _descend(instances, visits, types, schedule.rate, weights, drift, squares)
    weights -= drift
    weights *= 1 - schedule.dropout
    return weights


def quantize(weights: Array) -> Array:
    """int8 [row, tag]: the weights as a model keeps them."""
    return np.rint(weights).clip(-127, 127).astype(np.int8)


@kernel
def add_features(scores: Array, features: Array, weights: Array) -> None:
    """Add to `scores` [token, tag] the `weights` [row, tag] of `features` [token, feature]."""
    for token in range(len(features)):
        add_chosen(scores, token, weights, 0, features, token, features.shape[1])


@kernel
def _count(features: Array, rows: int) -> Array:
    counts = np.zeros(rows, np.int32)
    for row in features.ravel():
        counts[row] += 1
    return counts


@kernel
def _descend(
    instances: Instances,
    visits: tuple[Array, Array, Array, Array],
    types: int,
    rate: float,
    weights: Array,
    drift: Array,
    squares: Array,
) -> None:
    """Visit runs one by one. The average of all steps' weights ends as `weights - drift`.

    visits: the runs in order; for each, the `commonness` [row] that a feature must exceed to be
    shown; and `noise` [65536], which says what dropout spares.
    """
    order, floors, noise, commonness = visits
    features, prior, gold, runs, _ = instances
    longest = np.max(runs[1:] - runs[:-1])
    scores = np.empty((longest, prior.shape[1]), np.float32)
    allowed = np.empty_like(scores)
    forward = np.empty((longest + 1, types + 1), np.float32)
    right, found = np.empty((2, longest), np.int16)
    shown = np.empty((longest, features.shape[1]), np.int32)
    counts, dice = np.empty(longest, np.int32), 0
    for visit in range(len(order)):
        first = runs[order[visit]]
        length, partial = runs[order[visit] + 1] - first, False
        for step in range(length):
            count, dice = 0, (dice * 25173 + 13849) & 0xFFFF
            for feature in range(features.shape[1]):
                shown[step, count] = row = features[first + step, feature]
                count += noise[(dice + feature) & 0xFFFF] & (commonness[row] > floors[visit])
            counts[step], right[step] = count, gold[first + step]
            scores[step] = 0
            add_row(scores, step, prior, first + step)
            for feature in range(count):
                add_row(scores, step, weights, shown[step, feature])
            partial |= right[step] == UNKNOWN
        if partial:
            # An unlabelled token takes whichever tag suits its labelled neighbours best.
            for step in range(length):
                for tag in range(scores.shape[1]):
                    barred = right[step] != UNKNOWN and tag != right[step]
                    allowed[step, tag] = IMPOSSIBLE // 64 if barred else scores[step, tag]
            best_path(allowed, 0, length, forward, right)
        for step in range(length):
            if gold[first + step] != UNKNOWN:
                scores[step, right[step]] -= SCALE
        best_path(scores, 0, length, forward, found)
        elapsed = np.float32(visit / len(order))
        for step in range(length):
            if found[step] == right[step]:
                continue
            for feature in range(counts[step]):
                row = shown[step, feature]
                squares[row] += 1
                change = np.float32(SCALE * rate / np.sqrt(squares[row] + 10))
                weights[row, right[step]] += change
                weights[row, found[step]] -= change
                drift[row, right[step]] += elapsed * change
                drift[row, found[step]] -= elapsed * change
