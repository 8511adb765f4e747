"""A part of the pool, scored by the current model and turned into questions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from onoma.models.active.pool import FIRST, NO_NAME, SECOND, Labels, Pool, Span, name_at
from onoma.models.active.start import two_pass
from onoma.models.active.strategies import Choice, Strategy
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.tags import OUTSIDE, UNKNOWN
from onoma.models.engines.two_pass.teaching import SCALE
from onoma.models.recognizer import Recognizer
from onoma.models.spans import TokenSpans
from onoma.models.text.tokens import CAPITAL, SENTENCE_START, Tokens

TAKEOVERS = 40
"""So many answers after a new type's examples go to the words that it would take."""
_NEAR = 1e-6
"""Below this sum of squared chances, no new type is about to take a word."""


class Question(NamedTuple):
    """The token that was chosen, and the model's guess at the span that it belongs to."""

    token: int
    guess: Span


def best_tags(model: Recognizer, tokens: Tokens) -> Array:
    """int16 [token]: what `model` makes of `tokens`, unaided by any label."""
    engine, tags = two_pass(model), np.full(len(tokens), UNKNOWN, np.int16)
    token, runs, scores, _ = engine.score(tokens, model.patterns.match(tokens), tags)
    tags[token] = engine.decode(scores, runs, tags[token])[0]
    return np.asarray(np.maximum(tags, OUTSIDE))


class Batch:
    """The candidates of one part: neither sure-fire nor temporal tokens, nor any with a label."""

    def __init__(self, model: Recognizer, pool: Pool, labels: Labels, part: int) -> None:
        self._model, self._pool, self._labels = model, pool, labels
        self._engine = two_pass(model)
        self._tokens, place, tags = pool.part(part, labels)
        self._temporal = model.patterns.match(self._tokens)
        token, runs, scores, temporal = self._engine.score(self._tokens, self._temporal, tags)
        self._token, self._runs, self._scores, self._place = token, runs, scores, place[token]
        # A label also settles what it implies for its neighbours.
        self._best, _, self._margins = self._engine.decode(scores, runs, tags[token])
        unasked = (tags[token] == UNKNOWN) & ~labels.skipped[self._place]
        self._open = np.flatnonzero(unasked & ~temporal)

    def rank(self, strategy: Strategy, wanted: int, random: np.random.Generator) -> Array:
        """The pool's tokens in the order in which `strategy` would ask about them."""
        token = self._token[self._open]

        def describe(chosen: Array) -> Array:
            return self._describe(self._tokens, self._temporal, token[chosen])

        def earlier() -> Array:
            match = self._model.patterns.match
            excerpts = (self._pool.labelled(self._labels, stage) for stage in (FIRST, SECOND))
            return np.concatenate(
                [
                    self._describe(tokens, match(tokens), np.flatnonzero(tags != UNKNOWN))
                    for tokens, _, tags in excerpts
                ]
            )

        order = strategy(Choice(self._margins[self._open], describe, earlier, wanted, random))
        return np.asarray(self._place[self._open[order]])

    def takeovers(self, types: Sequence[int]) -> Array:
        """A token of each word that these new types would take, or nearly: the commonest first.

        One answer then settles many mentions. Words that have had an answer are left out.
        """
        if not types:
            return np.zeros(0, int)
        own = np.zeros(1 + 4 * len(self._model.types), bool)
        own[1:].reshape(-1, 4)[list(types)] = True
        keys, word = self._pool.tokens.words.key, self._pool.tokens.word
        answered = keys[word[np.flatnonzero(self._labels.stage)]]
        fresh = self._open[~np.isin(keys[word[self._place[self._open]]], answered)]
        scores = self._scores[fresh, : len(own)].astype(np.int32)
        lead = scores[:, own].max(axis=1) - scores[:, ~own].max(axis=1)
        best = np.argsort(-lead, kind="stable")
        places, chance = self._place[fresh[best]], (1 + np.tanh(lead[best] / SCALE)) / 2
        _, first, inverse = np.unique(keys[word[places]], return_index=True, return_inverse=True)
        # Squared, or the slight chances of a very common word would add up to the most.
        taken = np.bincount(inverse, chance**2)
        return np.asarray(places[first[np.argsort(-taken, kind="stable")]][: np.sum(taken > _NEAR)])

    def spot_checks(self, random: np.random.Generator) -> Array:
        """In random order, the tokens that the model puts in a name, and the other words with a
        capital that is not merely their sentence's."""
        tokens, token = self._tokens, self._token[self._open]
        capital = tokens.words.shape[tokens.word[token]] & CAPITAL > 0
        worthy = (self._best[self._open] > OUTSIDE) | capital & (
            tokens.marks[token] & SENTENCE_START == 0
        )
        return random.permutation(self._place[self._open[worthy]])

    def questions(self, tokens: Array, labels: Labels, plain: bool = False) -> Iterator[Question]:
        """A question for each of `tokens` that `labels` still leave open when its turn comes.

        A `plain` guess is just what the model would tag, even where it nearly saw a name.
        """
        for token in map(int, tokens):
            if labels.tags[token] == UNKNOWN and not labels.skipped[token]:
                yield Question(token, self._guess(token, labels, plain))

    def _guess(self, token: int, labels: Labels, plain: bool) -> Span:
        run = self._runs.searchsorted(np.int32(self._place.searchsorted(token)), "right")
        inside = slice(self._runs[run - 1], self._runs[run])
        origin, scores = int(self._place[inside.start]), self._scores[inside]
        known, at = labels.tags[self._place[inside]], token - origin
        bounds = np.array([0, len(known)], np.int32)
        tags, rivals, margins = self._engine.decode(scores, bounds, known)
        guess = name_at(tags, at)
        if guess.type == NO_NAME and margins[at] < SCALE and not plain:
            # Show the name that it nearly was. If that is a neighbour grown longer, the doubt
            # is about the neighbour's edge: show the neighbour.
            known[at] = rivals[at]
            start, end, _ = name_at(self._engine.decode(scores, bounds, known)[0], at)
            named, rival = np.flatnonzero(tags[start:end]), slice(origin + start, origin + end)
            if not (labels.stage[rival].any() or labels.skipped[rival].any()):
                guess = name_at(tags, start + named[0]) if len(named) else Span(start, end, NO_NAME)
        return Span(origin + int(guess.start), origin + int(guess.end), guess.type)

    def _describe(self, tokens: Tokens, temporal: TokenSpans, token: Array) -> Array:
        rising = np.argsort(token)
        features = self._engine.features(tokens, temporal, token[rising])
        return np.asarray(features[np.argsort(rising)])
