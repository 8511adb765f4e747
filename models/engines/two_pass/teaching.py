"""All that active learning needs of the engine: to score tokens, and to be taught a few labels.

Labels are the BILOU tags of `tags`. `models.active` imports no other part of the engine.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, offsets
from onoma.models.engines.two_pass import svm
from onoma.models.engines.two_pass.confidence import fit_confidence
from onoma.models.engines.two_pass.context import proposals
from onoma.models.engines.two_pass.decoding import decode
from onoma.models.engines.two_pass.document import document_features
from onoma.models.engines.two_pass.engine import TwoPass
from onoma.models.engines.two_pass.fitting import MAX_TYPES, Options, first_features, table_rows
from onoma.models.engines.two_pass.sure_fire import SureFire
from onoma.models.engines.two_pass.svm import SCALE, Schedule
from onoma.models.engines.two_pass.tags import OUTSIDE, UNKNOWN, row_width, tag_of
from onoma.models.spans import TokenSpans
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import Tokens

__all__ = ["MAX_TYPES", "SCALE", "Lesson", "Schedule", "Scored", "Teachable", "blend"]

_BLANK_ROWS = 1 << 20, 1 << 18
"""Rows of weights for each pass of a blank engine."""
_BARRED = np.iinfo(np.int16).min
_BLOCK = 1024


class Scored(NamedTuple):
    """The tokens that may be in a name."""

    token: Array
    """int32 [candidate], rising."""
    runs: Array
    """int32 [run + 1]: bounds of the stretches of candidates that no name crosses."""
    scores: Array
    """int16 [candidate, tag]; SCALE is the SVM's margin."""
    temporal: Array
    """bool [candidate]: whether a temporal pattern matched it."""


@dataclass(frozen=True, slots=True)
class Teachable:
    """An engine that goes on learning. It is never changed: each change gives another."""

    engine: TwoPass

    @classmethod
    def blank(cls, tokenizer: Tokenizer, texts: Sequence[str], vectors: str | None) -> Self:
        """No types, no weights, and candidates by shape. Clusters words by `vectors` or `texts`."""
        language, none = tokenizer.language, np.zeros(0, bool)
        lexicon = Options(vectors=vectors, unlabelled=texts).make_lexicon(language)
        first, second = (np.zeros((table_rows(n, n), row_width(0)), np.int8) for n in _BLANK_ROWS)
        by_shape = SureFire.count(tokenizer([""]), np.zeros(0, np.int16))
        unfitted = fit_confidence(none, none, none, none, 0)
        return cls(TwoPass((), language, lexicon, by_shape, first, second, unfitted))

    @property
    def is_blank(self) -> bool:
        return not self.engine.first_weights.any()

    def with_types(self, added: Sequence[str]) -> TwoPass:
        """The engine with these types after its own. It finds none of them yet."""
        engine = self.engine
        old, types = len(engine.types), (*engine.types, *added)
        return replace(
            engine,
            types=types,
            first_weights=_widened(engine.first_weights, old, len(types)),
            second_weights=_widened(engine.second_weights, old, len(types)),
            calibration=np.pad(engine.calibration, (0, len(added))),
            least_confidence=0,  # The calibration knows nothing of what is taught from here on.
        )

    def without_types(self) -> Self:
        """A blank engine, less the types that it was given."""
        engine, width = self.engine, row_width(0)
        return type(self)(
            replace(
                engine,
                types=(),
                first_weights=engine.first_weights[:, :width],
                second_weights=engine.second_weights[:, :width],
                calibration=engine.calibration[: -len(engine.types)],
            )
        )

    def with_copy(self, type_: int, shares: Array, each: float, rows: Array, change: Array) -> Self:
        """The engine in which that type scores as the `blend` of others by `shares`, but that
        `each` is added to every row of the first pass, and `change` [row, BILU] to `rows`."""
        engine, tags = self.engine, slice(1 + 4 * type_, 5 + 4 * type_)
        copied = blend(engine.first_weights, shares)
        # Weights are whole numbers, so a fraction is dealt out among the rows.
        copied += np.diff(np.rint(each * np.arange(len(copied) + 1)))[:, None]
        copied[rows] += change
        first, second = engine.first_weights.copy(), engine.second_weights.copy()
        first[:, tags], second[:, tags] = svm.quantize(copied), svm.quantize(blend(second, shares))
        return type(self)(replace(engine, first_weights=first, second_weights=second))

    def opening(self, tokens: Tokens, chosen: Array) -> Self:
        """The engine that scores the words of the `chosen` tokens wherever they stand."""
        sure_fire = self.engine.sure_fire.opening(tokens, chosen)
        return type(self)(replace(self.engine, sure_fire=sure_fire))

    def score(self, tokens: Tokens, temporal: TokenSpans, tags: Array) -> Scored:
        """Both passes' scores. Every token that `tags` put in a name is a candidate."""
        engine, proposed = self.engine, proposals(temporal, len(tokens))
        token, runs = candidates = engine.sure_fire.candidates(tokens, proposed | (tags > OUTSIDE))
        decisions = engine.decide(tokens, proposed, candidates)
        if engine.second_weights.any():
            decisions = engine.revise(tokens, decisions)
        return Scored(token, runs, decisions.scores, proposed[token] != 0)

    def decode(self, scores: Array, runs: Array, known: Array) -> tuple[Array, Array, Array]:
        """Each candidate's best tag, its runner-up and their margin, given the `known` tags."""
        given = np.flatnonzero(known != UNKNOWN)
        scores = scores.copy()
        scores[given] = _BARRED
        scores[given, known[given]] = 0
        return decode(scores, runs, len(self.engine.types))

    def features(self, tokens: Tokens, temporal: TokenSpans, token: Array) -> Array:
        """int32 [token, feature]: the first pass's rows of weights, for tokens in rising order."""
        engine, proposed = self.engine, proposals(temporal, len(tokens))
        rows, token = len(engine.first_weights), token.astype(np.int32)
        described = first_features(tokens, proposed, token, engine.lexicon, engine.language, rows)
        return described.features

    def first_scores(self, features: Array) -> Array:
        """int16 [token, tag]: the first pass's scores of tokens with these `features`."""
        weights = self.engine.first_weights
        scores = np.zeros((len(features), weights.shape[1]), np.int16)
        svm.add_features(scores, features, weights)
        return scores[:, : 1 + 4 * len(self.engine.types)]

    def first_lesson(self, tokens: Tokens, temporal: TokenSpans, tags: Array) -> "Lesson":
        """What the first pass can learn from `tags` [token]."""
        engine, proposed = self.engine, proposals(temporal, len(tokens))
        token, runs = engine.sure_fire.candidates(tokens, proposed | (tags > OUTSIDE))
        kept, runs = _labelled_runs(tags[token], runs)
        token, weights = token[kept], engine.first_weights
        prior = np.zeros((len(token), weights.shape[1]), np.int16)
        labelled = self.features(tokens, temporal, token), prior, tags[token], runs
        return Lesson(engine, weights, *labelled, lambda new: replace(engine, first_weights=new))

    def second_lesson(self, tokens: Tokens, temporal: TokenSpans, tags: Array) -> "Lesson":
        """What the second pass can learn from `tags` [token] of whole documents."""
        engine, proposed = self.engine, proposals(temporal, len(tokens))
        candidates = engine.sure_fire.candidates(tokens, proposed | (tags > OUTSIDE))
        first, weights = engine.decide(tokens, proposed, candidates), engine.second_weights
        features = document_features(first, tokens, len(engine.types), len(weights))
        gold = tags[first.token]
        kept, runs = _labelled_runs(gold, first.runs)
        labelled = features[kept], first.scores[kept], gold[kept], runs
        return Lesson(engine, weights, *labelled, lambda new: replace(engine, second_weights=new))


class Lesson:
    """Labelled runs, and the few rows of `weights` that they touch; the SVM is given only those.

    A change is float32 [touched row, tag]. See `svm.Instances` for the arrays.
    """

    def __init__(
        self,
        engine: TwoPass,
        weights: Array,
        features: Array,
        prior: Array,
        gold: Array,
        runs: Array,
        with_weights: Callable[[Array], TwoPass],
    ) -> None:
        self._weights, self._types, self._with_weights = weights, len(engine.types), with_weights
        svm.add_features(prior, features, weights)
        counts = np.bincount(features.ravel(), minlength=len(weights))
        self._rows, numbers = np.flatnonzero(counts), np.zeros(len(weights), np.int32)
        numbers[self._rows] = np.arange(len(self._rows))
        self.counts = counts[self._rows]
        """[touched row]: how many tokens have that feature."""
        importance = np.ones(len(runs) - 1, np.float32)
        self._instances = svm.Instances(numbers[features], prior, gold, runs, importance)

    def fit(self, schedule: Schedule) -> Array:
        """The change that the SVM would make."""
        instances = self._instances
        if not len(self._rows):
            return np.zeros((0, self._weights.shape[1]), np.float32)
        every = np.arange(len(instances.weight))
        return svm.fit(instances, every, len(self._rows), self._types, schedule)

    def apply(self, change: Array) -> TwoPass:
        """The engine with `change` made."""
        changed = self._weights.copy()
        # In blocks that stay in the processor's cache; all at once took a third of a retraining.
        for first in range(0, len(change), _BLOCK):
            rows = self._rows[first : first + _BLOCK]
            changed[rows] = svm.quantize(change[first : first + _BLOCK] + changed[rows])
        return self._with_weights(changed)


@kernel
def blend(table: Array, shares: Array) -> Array:
    """float32 [row, BILU]: the mean of a `table` [row, tag] of weights or scores over the types.

    shares: [1 + type or fewer], the first for OUTSIDE.
    """
    blended = np.empty((len(table), 4), np.float32)
    for row in range(len(table)):
        for place in range(4):
            total = shares[0] * table[row, OUTSIDE]
            for type_ in range(len(shares) - 1):
                total += shares[1 + type_] * table[row, tag_of(type_, place)]
            blended[row, place] = total
    return blended


def _widened(weights: Array, old: int, every: int) -> Array:
    """A new type starts as the mean of the old: it knows where names end, and is never the best."""
    wider = np.pad(weights, ((0, 0), (0, row_width(every) - weights.shape[1])))
    if old:
        mean = weights[:, 1 : 1 + 4 * old].reshape(len(weights), old, 4).mean(1, np.float32)
        wider[:, 1 + 4 * old : 1 + 4 * every] = np.tile(svm.quantize(mean), every - old)
    return wider


def _labelled_runs(gold: Array, runs: Array) -> tuple[Array, Array]:
    """Which candidates stand in a run that has a label, and the bounds of those runs."""
    lengths = np.diff(runs)
    useful = np.diff(offsets(gold != UNKNOWN)[runs]) > 0
    return np.repeat(useful, lengths), offsets(lengths[useful]).astype(np.int32)
