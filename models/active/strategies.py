"""Which candidates to ask about first (first paper, §2.3.4). Every strategy is an ordering."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.teaching import SCALE

SIMILAR = 0.5
"""Two candidates are alike from this cosine up."""
TYPICAL = 1.0
"""How many of the SVM's margins a cosine of 1 with the rest of the pool makes up for."""
_SHORTLIST = 4
"""The costlier strategies weigh this many of the nearest candidates for each one wanted."""
_SAMPLE = 2000


class Choice(NamedTuple):
    """The candidates of a part of the pool that may be asked about, in reading order."""

    margins: Array
    """float32 [candidate]: the least distance to any hyperplane, in units of 1 / SCALE."""
    describe: Callable[[Array], Array]
    """The features int32 [candidate, feature] of the candidates with these numbers."""
    earlier: Callable[[], Array]
    """The features of every token that has a label."""
    wanted: int
    """About how many will be asked about before the next training."""
    random: np.random.Generator


Strategy = Callable[[Choice], Array]
"""Gives each candidate's number once, the most useful first."""


def at_random(choice: Choice) -> Array:
    """Any candidate is as likely as any other."""
    return choice.random.permutation(len(choice.margins))


def in_order(choice: Choice) -> Array:
    """The paper's passive learning: document after document, each labelled whole."""
    return np.arange(len(choice.margins))


@dataclass(frozen=True, slots=True)
class Nearest:
    """The candidates nearest a hyperplane."""

    diversity: Literal["local", "global"] | None = None
    """Put off one that is like another of its batch, or also like any that has a label."""
    representative: bool = False
    """Favour those that are like many others."""

    def __call__(self, choice: Choice) -> Array:
        shuffled = at_random(choice)  # An untrained model's margins are all equal.
        order = shuffled[np.argsort(choice.margins[shuffled], kind="stable")]
        if not len(order) or not (self.diversity or self.representative):
            return order
        best, rest = np.split(order, [_SHORTLIST * choice.wanted])
        features = choice.describe(best)
        if self.representative:
            typical = _mean_cosine(features, choice.describe(shuffled[:_SAMPLE]))
            again = np.argsort(choice.margins[best] / SCALE - TYPICAL * typical, kind="stable")
            best, features = best[again], features[again]
        put_off = np.zeros(len(best), bool)
        if self.diversity:
            earlier = choice.earlier() if self.diversity == "global" else features[:0]
            put_off = repeats(features, earlier, SIMILAR)
        return np.concatenate([best[~put_off], rest, best[put_off]])


STRATEGIES: dict[str, Strategy] = {
    "margin": Nearest(),
    "local-diversity": Nearest("local"),
    "global-diversity": Nearest("global"),
    "local-representative": Nearest("local", representative=True),
    "global-representative": Nearest("global", representative=True),
    "random": at_random,
    "passive": in_order,
}


def _mean_cosine(features: Array, others: Array) -> Array:
    counts = np.bincount(others.ravel(), minlength=features.max() + 1)
    return np.asarray(counts[features].mean(axis=1) / len(others))


@kernel
def repeats(features: Array, earlier: Array, similar: float) -> Array:
    """bool [candidate]: whether it is like one of `earlier`, or one before it that is no repeat.

    features, earlier: [token, feature]. Each column holds one feature that is 1, so the cosine of
    two tokens is the share of columns in which they agree.
    """
    kept, count = np.concatenate((earlier, features)), len(earlier)
    repeated = np.zeros(len(features), np.bool_)
    for at in range(len(features)):
        for other in range(count):
            shared = 0
            for column in range(features.shape[1]):
                shared += features[at, column] == kept[other, column]
            if shared >= similar * features.shape[1]:
                repeated[at] = True
                break
        if not repeated[at]:
            kept[count] = features[at]
            count += 1
    return repeated
