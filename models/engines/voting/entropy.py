"""Maximum entropy (§2.1.2), which is multinomial logistic regression on binary features."""

import warnings
from collections.abc import Sequence

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, Arrays
from onoma.models.engines.voting.learner import Instances, Learner
from onoma.models.engines.voting.symbols import Features, keys_of

_VARIANCE = 0.5
"""Of the Gaussian prior on the weights; chosen on CoNLL-2002's development set."""
_NEVER = -30.0
"""The score of a class with no examples."""


class Entropy(Learner):
    """The paper's «ME». scikit-learn trains it; tagging needs only the weights."""

    @staticmethod
    def learn(names: Sequence[str], instances: Instances) -> Arrays:
        from scipy.sparse import csr_matrix
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

        keys, codes = np.unique(keys_of(instances.features, names).T, return_inverse=True)
        weights = np.zeros((len(keys), instances.classes), np.float32)
        bias = np.full(instances.classes, _NEVER, np.float32)
        seen = np.unique(instances.label)
        bias[seen] = 0
        if len(seen) > 1:
            rows = np.arange(0, codes.size + 1, len(names))
            matrix = csr_matrix((np.ones(codes.size, np.float32), codes.ravel(), rows))
            model = LogisticRegression(C=_VARIANCE, solver="newton-cg", tol=1e-4)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                model.fit(matrix, instances.label, instances.weight)
            # Two classes give one row of weights, which scores the second against the first.
            scored = seen[-len(model.coef_) :]
            weights[:, scored], bias[scored] = model.coef_.T, model.intercept_
        return {"keys": keys, "weights": weights, "bias": bias}

    def beliefs(self, features: Features) -> Array:
        scores = (
            _add(self.codes(features, self.names), self.arrays["weights"]) + self.arrays["bias"]
        )
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@kernel
def _add(codes: Array, weights: Array) -> Array:
    """[row, class]: summed weights. codes [feature, row], -1 if unknown; weights [key, class]."""
    scores = np.zeros((codes.shape[1], weights.shape[1]))
    for column in codes:
        for row, code in enumerate(column):
            if code >= 0:
                for label in range(weights.shape[1]):
                    scores[row, label] += weights[code, label]
    return scores
