"""From a pool's labels to a recogniser, fast enough to be done after every few answers.

What is learned is a correction, added to the weights of the model that learning started from.
So that model's corpus is not needed, and a feature that no answer touches keeps its weights.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from onoma.models.active.new_types import Described, learn_type, sample
from onoma.models.active.pool import FIRST, SECOND, Excerpt, Labels, Pool, names_in
from onoma.models.active.start import inherited_card, new_types, two_pass
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.tags import UNKNOWN
from onoma.models.engines.two_pass.teaching import Lesson, Schedule
from onoma.models.recognizer import Recognizer
from onoma.models.spans import TokenSpans
from onoma.models.temporal.patterns import Patterns
from onoma.models.text.tokens import Tokens

# Set on elNER's dev split and on held-out model-labelled documents.
FROM_NOTHING = Schedule(epochs=10, rate=0.05, dropout=0.5, novelty=0.2)
CORRECTING = Schedule(epochs=10, rate=0.03, dropout=0.3)
SECOND_PASS = Schedule(epochs=10, rate=0.06, dropout=0.5)
_USUAL = 0.1
"""A word is scored everywhere once it ends or opens a name this often in the labelled sentences."""


class Learner:
    """Teaches `start` the labels of `pool`. The same labels and seed give the same model."""

    def __init__(self, start: Recognizer, pool: Pool, seed: int = 0) -> None:
        self.start, self.pool, self.seed = start, pool, seed
        self._from_nothing = two_pass(start).is_blank
        # The first pass is not trained again while only the second gets labels.
        self._taught: tuple[Array, Array] = np.zeros(0), np.zeros(0)
        self._first = start

    def train(self, labels: Labels) -> Recognizer:
        """Each pass learns from its own labels. A token with none is never taken for no name."""
        places = np.flatnonzero(labels.stage == FIRST)
        taught = places, labels.tags[places]
        if not all(map(np.array_equal, taught, self._taught)):
            self._first = self._first_pass(labels)
            self._taught = taught
        model = self._first
        if (labels.stage == SECOND).any():
            model = self._second_pass(model, self.pool.labelled(labels, SECOND))
        return replace(model, card=inherited_card(self.start, len(labels)))

    def _first_pass(self, labels: Labels) -> Recognizer:
        tokens, place, tags = self.pool.labelled(labels, FIRST)
        if not len(tokens):
            return self.start
        names, patterns = names_in(tags, self.start.types), self.start.patterns
        if self._from_nothing:
            patterns = Patterns.induce(tokens, names, self.start.language, known=tags != UNKNOWN)
        temporal, engine = patterns.match(tokens), two_pass(self.start)
        if new := np.intersect1d(names.type, new_types(self.start)).tolist():
            token = np.flatnonzero(tags != UNKNOWN)
            answered = Described(place[token], engine.features(tokens, temporal, token))
            for type_ in new:
                engine = learn_type(engine, type_, self.pool, labels, answered, self._sample)
        engine = engine.opening(tokens, _usual_edges(tokens, names))
        lesson = engine.first_lesson(tokens, temporal, tags)
        if self._from_nothing:
            change = self._fit(lesson, FROM_NOTHING)
        else:
            change = self._fit(lesson, CORRECTING) * _trust(lesson)
        return replace(self.start, patterns=patterns, engine=lesson.apply(change))

    def _second_pass(self, model: Recognizer, excerpt: Excerpt) -> Recognizer:
        tokens, _, tags = excerpt
        lesson = two_pass(model).second_lesson(tokens, model.patterns.match(tokens), tags)
        return replace(model, engine=lesson.apply(self._fit(lesson, SECOND_PASS) * _trust(lesson)))

    def _fit(self, lesson: Lesson, schedule: Schedule) -> Array:
        return lesson.fit(schedule._replace(seed=self.seed))

    @cached_property
    def _sample(self) -> Described:
        return sample(self.start, self.pool)


def _trust(lesson: Lesson) -> Array:
    """[touched row, 1]: how much of a correction to keep, by how common the feature is.

    The answers are all hard cases. They would pull a common feature, such as a shape, far from
    what a whole corpus showed, and the model would forget. Rare ones, such as words, make up.
    """
    return np.asarray(0.2 + 1.5 / (1 + lesson.counts[:, None] / 10), np.float32)


def _usual_edges(tokens: Tokens, names: TokenSpans) -> Array:
    """The tokens that open or close a name, less those whose word seldom does: a stop, say."""
    edges = np.union1d(names.start, names.end - 1)
    word = tokens.word[edges]
    return np.asarray(edges[np.bincount(word)[word] >= _USUAL * np.bincount(tokens.word)[word]])
