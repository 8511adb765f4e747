"""Learning a type that the starting model lacks, from a few examples, without harm to its own.

The type begins as a copy of what the model took its examples for: a team, of an organisation.
Logistic regression then finds what sets the examples apart from the model's other finds. Examples
alone would teach that every capitalised word is a team, so a sample of the pool stands against
them, as the starting model reads it. The sample holds teams too, and so each token of it counts
for little.
"""

from typing import NamedTuple

import numpy as np

from onoma.models.active.pool import Labels, Pool
from onoma.models.active.start import two_pass
from onoma.models.arrays import Array, offsets
from onoma.models.engines.two_pass.tags import INSIDE, OUTSIDE
from onoma.models.engines.two_pass.teaching import SCALE, Teachable, blend
from onoma.models.recognizer import Recognizer

# Set on elNER's dev split, with teams, events, products and facilities as the new type.
_SAMPLE = 12_000
"""Candidates drawn from the pool."""
_SAMPLE_WEIGHT = 100
"""They count as much as this many answered tokens, together."""
_PENALTY = 0.7
"""On the squares of the weights."""
_ODDS = SCALE / 2
"""The score that is worth one unit of log odds."""
_FAR = 5 * SCALE
"""A token of the sample that the copy trails by this much is in no danger, and is left out."""
_PLACES = np.vstack([np.ones(4), np.eye(4) / 2]).astype(np.float32)
"""[weight, BILU]: a feature has a weight for the type, and a lesser one for each place in it."""
_RARE_SHARE = 0.1
"""A type with less than this of the largest share in the copy is left out of it."""
_STEPS = 30
"""Of L-BFGS; by then the loss has all but settled."""
_BIAS_STEP = 10
"""The bias moves this many times as fast as a weight, since it has much further to go."""


class Described(NamedTuple):
    """Some of a pool's tokens."""

    place: Array
    """[token]: its number in the pool."""
    features: Array
    """int32 [token, feature]."""


def sample(start: Recognizer, pool: Pool) -> Described:
    """Candidates from all over the pool's first part."""
    engine, (tokens, place, tags) = two_pass(start), pool.part(0, Labels.none(len(pool)))
    temporal = start.patterns.match(tokens)
    token = engine.score(tokens, temporal, tags).token
    token = np.sort(np.random.default_rng(0).permutation(token)[:_SAMPLE])
    return Described(place[token], engine.features(tokens, temporal, token))


def learn_type(
    engine: Teachable, type_: int, pool: Pool, labels: Labels, answered: Described, drawn: Described
) -> Teachable:
    """`engine`, taught the type of that number from the `answered` tokens against those `drawn`."""
    place = labels.tags[answered.place] - (1 + 4 * type_)
    own = (place >= 0) & (place < 4)
    if not own.any():
        return engine
    features = np.concatenate([answered.features, drawn.features])
    scores = engine.first_scores(features)
    scores[:, 1 + 4 * type_ : 5 + 4 * type_] = np.iinfo(np.int16).min
    shares = _taken_for(scores[np.flatnonzero(own)])
    lead = blend(scores, shares) - scores.max(axis=1, keepdims=True)

    # An example's own words, wherever else they stand, are no evidence against it.
    keys, word = pool.tokens.words.key, pool.tokens.word
    edges = answered.place[own & (place != INSIDE)]
    against = ~np.isin(keys[word[drawn.place]], keys[word[edges]]) & ~labels.skipped[drawn.place]
    against &= (labels.stage[drawn.place] == 0) & (lead[len(own) :].max(axis=1) > -_FAR)
    kept = np.r_[np.ones(len(own), bool), against]
    weight = np.ones(kept.sum(), np.float32)
    weight[len(own) :] = min(1, _SAMPLE_WEIGHT / max(1, len(against)))
    gold = np.zeros((len(weight), 4), np.float32)
    gold[np.flatnonzero(own), place[own]] = 1
    rows = np.unique(answered.features)
    bias, change = _regress(features[kept], rows, lead[kept] / _ODDS, gold, weight)
    # At a bias of zero the copy would win wherever it ties with its original.
    each = min(bias, -1) * _ODDS / features.shape[1]
    return engine.with_copy(type_, shares, each, rows, change * _ODDS)


def _taken_for(scores: Array) -> Array:
    """[1 + type]: what the copy owes to "no name" and to each type. The commonest is favoured."""
    best = scores.argmax(axis=1)
    shares = np.bincount(np.where(best == OUTSIDE, 0, (best + 3) // 4)) ** 2.0
    shares[shares < _RARE_SHARE * shares.max()] = 0
    return np.asarray(shares / shares.sum(), np.float32)


def _regress(
    features: Array, rows: Array, prior: Array, gold: Array, weight: Array
) -> tuple[float, Array]:
    """The bias, and weights [row, BILU] for the features among `rows`, in log odds.

    prior, gold: [token, BILU]; a token with no 1 in `gold` is not of the type.
    """
    from scipy import optimize, sparse

    number = np.full(features.max() + 1, -1, np.int32)
    number[rows] = np.arange(len(rows))
    columns = number[features]
    used = columns >= 0
    inputs = sparse.csr_array(
        (np.ones(used.sum(), np.float32), columns[used], offsets(used.sum(axis=1))),
        shape=(len(features), len(rows)),
    )

    def unpacked(values: Array) -> tuple[float, Array]:
        by_place = values[1:].reshape(len(rows), -1).astype(np.float32) @ _PLACES
        return float(_BIAS_STEP * values[0]), by_place

    def loss(values: Array) -> tuple[float, Array]:
        bias, weights = unpacked(values)
        odds = prior + inputs @ weights + bias
        top = odds.max(axis=1, initial=0)
        raised = np.exp(odds - top[:, None])
        total = raised.sum(axis=1) + np.exp(-top)
        error = weight[:, None] * (raised / total[:, None] - gold)
        misfit = weight @ (top + np.log(total) - (gold * odds).sum(axis=1))
        slopes = (inputs.T @ error @ _PLACES.T).ravel() + _PENALTY * values[1:]
        penalty = _PENALTY / 2 * np.square(values[1:]).sum()
        return misfit + penalty, np.r_[_BIAS_STEP * error.sum(), slopes]

    first = np.r_[-0.5, np.zeros(len(rows) * len(_PLACES))]
    found = optimize.minimize(loss, first, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    return unpacked(found.x)
