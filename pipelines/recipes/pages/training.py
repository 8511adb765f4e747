"""Fits the classifier's networks."""

import copy
import zlib
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from onoma.archives.page.classifier import HEADLINE, Network
from onoma.archives.page.compiled import Array
from onoma.pipelines.recipes.pages.lessons import Lesson

MEMBERS = 3
UNITS = (16, 32)
"""Of each member, in each pass."""
STEPS, BATCH, RATE, DECAY, DROPOUT = 20000, 256, 0.006, 0.06, 0.1
_DOUBTFUL, _PLAIN_COSTS = 0.02, (0.15, 0.03)
_MASKS = 16 * BATCH  # drawing a new one for each row would take half the time


def _fit(rows: Array, answers: Array, costs: Array, units: int, steps: int, seed: int) -> Network:
    """AdamW on the logistic loss. Dropping inputs keeps it from leaning on any one hint."""
    chance = np.random.default_rng(seed)
    start = chance.normal(0, 0.1, (rows.shape[1], units)), chance.normal(0, 0.1, (2, units))
    network = Network.from_lists([start[0], np.zeros(units), start[1], [-1, -3]])
    means, squares = ([np.zeros_like(array) for array in network] for _ in range(2))
    odds = costs.sum(axis=1)
    shares = odds.astype(float) / odds.sum(dtype=float)
    masks = (chance.random((_MASKS, rows.shape[1])) > DROPOUT) / np.float32(1 - DROPOUT)
    for step, batch in enumerate(chance.choice(len(rows), (steps, BATCH), p=shares), start=1):
        inputs = rows[batch] * masks[(at := chance.integers(_MASKS - BATCH)) : at + BATCH]
        hidden = np.maximum(inputs @ network.hidden + network.hidden_bias, 0)
        errors = expit(hidden @ network.output.T + network.output_bias) - answers[batch]
        errors *= costs[batch] / odds[batch, None]
        back = (errors @ network.output) * (hidden > 0)
        slopes = inputs.T @ back, back.sum(axis=0), errors.T @ hidden, errors.sum(axis=0)
        rate = RATE * min(step / 50, 1 - step / steps)
        for array, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope + 1e-12 - square)
            array -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * array)
    return network


def _average(members: Sequence[Network]) -> Network:
    """One wider network whose scores are the mean of the members'."""
    hidden, hidden_bias, output, output_bias = zip(*members, strict=True)
    return Network.from_lists(
        [
            np.hstack(hidden),
            np.hstack(hidden_bias),
            np.hstack(output) / len(members),
            np.mean(output_bias, axis=0),
        ]
    )


def train(lessons: Sequence[Lesson], steps: int = STEPS) -> tuple[Network, ...]:
    """A network for each pass. The last learns from the others' answers on sites new to them."""
    guesses = [copy.copy(lesson.guess) for lesson in lessons]
    answers = np.concatenate([lesson.answers for lesson in lessons])
    costs = np.concatenate([lesson.costs for lesson in lessons])
    parts = [zlib.crc32(lesson.site.encode()) % MEMBERS for lesson in lessons]
    row_parts = np.repeat(parts, [len(guess.chosen) for guess in guesses])
    networks = []
    for number, units in enumerate(UNITS, start=1):
        rows = np.concatenate([guess.features() for guess in guesses])
        # Most blocks are plainly no headline, and are seldom worth a look.
        odds = np.concatenate([guess.headline_odds for guess in guesses])
        is_doubtful = (answers[:, HEADLINE] > 0) | (odds > _DOUBTFUL)
        fair = costs * np.concatenate([guess.is_open for guess in guesses])[:, None]
        fair[~is_doubtful, HEADLINE] *= _PLAIN_COSTS[number > 1]
        is_last = number == len(UNITS)
        members = [
            _fit(rows, answers, fair * (is_last | (row_parts != n))[:, None], units, steps, n)
            for n in range(MEMBERS)
        ]
        networks.append(_average(members))
        if not is_last:
            for guess, part in zip(guesses, parts, strict=True):
                guess.refine(members[part])
    return tuple(networks)
