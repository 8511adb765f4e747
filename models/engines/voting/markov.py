"""A trigram hidden Markov model with transformed tags (§2.1.3, §3.1).

A Markov model has no place for features, so the paper writes a few of them into the tags: «B»
becomes «B, capitalised, in the dictionary». The text fixes that flag, which leaves the search as
small as it was, while the transitions learn which flags follow which.
"""

from collections.abc import Sequence

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, Arrays
from onoma.models.engines.voting.learner import Instances, Learner
from onoma.models.engines.voting.symbols import Features, keys_of, together

_PRIOR = 1.0
"""How many observations the coarser estimate is worth when a finer one is smoothed with it."""


class Markov(Learner):
    """The paper's «HMM».

    Its features are the flag (a small number), then ever finer views of the symbol, ending with
    the symbol itself; the coarse ones stand in for it when it is rare. The column `opens` marks
    the first row of each sentence.
    """

    @staticmethod
    def learn(names: Sequence[str], instances: Instances) -> Arrays:
        flag = instances.features[names[0]].astype(np.int64)
        keys, codes = np.unique(
            keys_of(_flagged(instances.features, names), names[1:]), return_inverse=True
        )
        codes = codes.reshape(len(names) - 1, -1)
        counts = np.stack([instances.tally(code, len(keys)) for code in codes])
        flags = int(flag.max()) + 1
        return {
            "keys": keys,
            "counts": counts.sum(axis=0, dtype=np.float32),
            "prior": _smooth(instances.tally(flag, flags), 1 / instances.classes),
            "transitions": _transitions(instances, flag, flags),
        }

    def beliefs(self, features: Features) -> Array:
        priors, counts = self.arrays["prior"], self.arrays["counts"]
        flag = np.minimum(features[self.names[0]].astype(np.int64), len(priors) - 1)
        likely = priors[flag]
        for code in self.codes(_flagged(features, self.names), self.names[1:]):
            likely = _smooth(counts[code] * (code >= 0)[:, None], likely)
        # By Bayes' rule, and but for a factor that all tags share, P(symbol | tag).
        emissions = np.log(likely / priors[flag])
        path = viterbi(emissions, flag, features["opens"], self.arrays["transitions"])
        return np.asarray(np.eye(priors.shape[1])[path])


def _flagged(features: Features, names: Sequence[str]) -> Features:
    return {name: together(features[names[0]], features[name]) for name in names[1:]}


def _smooth(counts: Array, coarser: Array | float) -> Array:
    return np.asarray((counts + _PRIOR * coarser) / (counts.sum(axis=-1, keepdims=True) + _PRIOR))


def _transitions(instances: Instances, flag: Array, flags: int) -> Array:
    """[state, state, state]: log P(third | first, second). The last state precedes a sentence."""
    edge = flags * instances.classes
    state, opens = flag * instances.classes + instances.label, instances.features["opens"]
    previous = np.where(opens, edge, np.r_[edge, state[:-1]])
    earlier = np.where(opens, edge, np.r_[edge, previous[:-1]])
    counts = np.zeros((edge + 1, edge + 1, edge))
    np.add.at(counts, (earlier, previous, state), instances.weight)
    likely = _smooth(counts.sum(axis=(0, 1)), 1 / edge)
    return np.log(_smooth(counts, _smooth(counts.sum(axis=0), likely))).astype(np.float32)


@kernel
def viterbi(emissions: Array, flag: Array, opens: Array, transitions: Array) -> Array:
    """[row]: the classes of each sentence's likeliest path.

    emissions [row, class], logarithms; flag [row]; opens [row], at each sentence's first;
    transitions [state + 1, state + 1, state], where a state is flag * classes + class.
    """
    classes, edge = emissions.shape[1], len(transitions) - 1
    bounds = np.concatenate((np.zeros(1, np.int64), np.flatnonzero(opens[1:]) + 1))
    bounds = np.append(bounds, len(flag))
    path = np.zeros(len(flag), np.int64)
    back = np.zeros((np.diff(bounds).max(), classes, classes), np.int16)
    score, ahead = np.empty((classes, classes)), np.empty((classes, classes))
    for sentence in range(len(bounds) - 1):
        start, length = bounds[sentence], bounds[sentence + 1] - bounds[sentence]
        score[:] = 0.0  # [the class before, this class]
        for step in range(length):
            row = start + step
            for second in range(classes):
                previous = flag[row - 1] * classes + second if step else edge
                for third in range(classes):
                    best = -np.inf
                    for first in range(classes if step > 1 else 1):
                        earlier = flag[row - 2] * classes + first if step > 1 else edge
                        total = score[first, second]
                        total += transitions[earlier, previous, flag[row] * classes + third]
                        if total > best:
                            best, back[step, second, third] = total, first
                    ahead[second, third] = best + emissions[row, third]
            score, ahead = ahead, score
        second, third = divmod(np.argmax(score), classes)
        for step in range(length - 1, -1, -1):
            path[start + step] = third
            second, third = back[step, second, third], second
    return path
