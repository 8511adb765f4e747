"""Tagging with the two passes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from onoma.models.arrays import Array, Arrays, offsets
from onoma.models.engines.base import Labelled
from onoma.models.engines.two_pass.confidence import confidence
from onoma.models.engines.two_pass.context import pair_features, proposals, windows
from onoma.models.engines.two_pass.decoding import decode
from onoma.models.engines.two_pass.document import Decisions, document_reader
from onoma.models.engines.two_pass.fitting import Options, fit_parts
from onoma.models.engines.two_pass.gazetteer import known_features, own_rows
from onoma.models.engines.two_pass.lexicon import Lexicon
from onoma.models.engines.two_pass.sure_fire import Candidates, SureFire
from onoma.models.engines.two_pass.svm import SCALE, add_features
from onoma.models.engines.two_pass.tags import OUTSIDE, named_spans
from onoma.models.engines.two_pass.word_scores import score_windows
from onoma.models.languages import Language
from onoma.models.spans import TokenSpans
from onoma.models.text.tokens import Tokens

_SETTLED, _SETTLED_IN_FORMAT_1 = 2 * SCALE, 3 * SCALE
"""The second pass would almost never change a tag whose margin is this wide."""
_BLOCK, _RUNS = 2048, 512
"""So many candidates, or runs of them, are scored at once, and so stay in the processor's cache."""


@dataclass(frozen=True, eq=False)
class TwoPass:
    """Two linear SVMs: one sees a window of words, the other the first's view of the document.

    After Lucarelli, Vasilakos and Androutsopoulos (2007). `fitting.Options` lists the options.
    """

    name: ClassVar[str] = "two-pass"
    plain_tokens: ClassVar[bool] = False

    types: tuple[str, ...]
    language: Language
    lexicon: Lexicon
    sure_fire: SureFire
    first_weights: Array
    """int8 [row, tag]. The last rows are the gazetteer's, if there is one."""
    second_weights: Array
    """int8 [row, tag]: corrections to the first pass's scores."""
    calibration: Array
    least_confidence: float = 0

    @classmethod
    def train(cls, corpus: Labelled, language: Language, options: Mapping[str, Any]) -> Self:
        """Learn both passes from `corpus`."""
        chosen = Options.of(options)
        parts = fit_parts(corpus, language, chosen)
        return cls(corpus.gold.types, language, *parts, chosen.least_confidence)

    def first_pass(self, tokens: Tokens, temporal: TokenSpans) -> Arrays:
        """The fields of `Decisions`."""
        proposed = proposals(temporal, len(tokens))
        return self.decide(tokens, proposed, self.sure_fire.candidates(tokens, proposed))._asdict()

    def decide(self, tokens: Tokens, proposed: Array, candidates: Candidates) -> Decisions:
        """Score and tag `candidates` by their windows."""
        token, runs = candidates
        window = windows(tokens, token, self.lexicon)
        rows = len(self.first_weights) - own_rows(self.lexicon)
        scores, traits = score_windows(
            tokens.words, window, self.first_weights[:rows], self.lexicon, self.language
        )
        for at in range(0, len(token), _BLOCK):
            part = slice(at, at + _BLOCK)
            pairs = pair_features(
                traits, window.of(part), token[part], tokens.marks, proposed, rows
            )
            add_features(scores[part], pairs, self.first_weights)
        if own_rows(self.lexicon) and len(token):
            known = known_features(tokens, token, window, traits, self.lexicon, rows)
            add_features(scores, known, self.first_weights)
        return Decisions(
            token, runs, window.near, traits, scores, *decode(scores, runs, len(self.types))
        )

    def second_pass(self, tokens: Tokens, temporal: TokenSpans, first: Arrays) -> TokenSpans:
        """The mentions."""
        decisions = Decisions(**first)
        tags, margins = decisions.tags.copy(), decisions.margins.copy()
        for some, _, new_tags, _, new_margins in self._revisions(tokens, decisions):
            tags[some], margins[some] = new_tags, new_margins
        return self.mentions(decisions._replace(tags=tags, margins=margins))

    def revise(self, tokens: Tokens, first: Decisions) -> Decisions:
        """Tag the candidates again, in the light of their whole documents."""
        revised = Decisions(*first[:4], *(array.copy() for array in first[4:]))
        for some, *columns in self._revisions(tokens, first):
            for array, new in zip(revised[4:], columns, strict=True):
                array[some] = new
        return revised

    def _revisions(self, tokens: Tokens, first: Decisions) -> Iterator[tuple[Array, ...]]:
        """Blocks of doubtful runs: their candidates, and the last four fields of `Decisions`."""
        if not len(first.tags):
            return
        types, weights = len(self.types), self.second_weights
        doubtful, runs = _doubtful(first, self.lexicon.of_format_1)
        chosen, beside = np.flatnonzero(doubtful), np.roll(doubtful, 1) | np.roll(doubtful, -1)
        asked = np.flatnonzero(doubtful | beside)
        features = document_reader(first, tokens, types, len(weights), asked)
        for at in range(0, len(runs) - 1, _RUNS):
            bounds = runs[at : at + _RUNS + 1]
            some = chosen[bounds[0] : bounds[-1]]
            scores = first.scores.take(some, axis=0)
            add_features(scores, features(some), weights)
            yield some, scores, *decode(scores, bounds - bounds[0], types)

    def mentions(self, decisions: Decisions) -> TokenSpans:
        """The spans that either pass's `decisions` stand for."""
        opens, closes, types, margins = named_spans(decisions.tags, decisions.margins)
        sure = confidence(self.calibration, margins, closes - opens + 1, types)
        kept, token = sure >= self.least_confidence, decisions.token
        start, end = token[opens[kept]], token[closes[kept]] + 1
        return TokenSpans(self.types, start, end, types[kept], sure[kept])

    def parts(self) -> tuple[dict[str, Any], Arrays]:
        """The JSON and the arrays that a model file keeps."""
        lexicon = self.lexicon._asdict()
        for name, default in Lexicon._field_defaults.items():
            if np.array_equal(lexicon[name], default):  # So a model of format 1 keeps its bytes.
                del lexicon[name]
        floor = {"least_confidence": self.least_confidence} if self.least_confidence else {}
        return {"types": self.types, **floor}, {
            **{f"lexicon_{name}": array for name, array in lexicon.items()},
            "open_shapes": self.sure_fire.shapes,
            "exceptions": self.sure_fire.exceptions,
            "first_weights": self.first_weights,
            "second_weights": self.second_weights,
            "calibration": self.calibration,
        }

    @classmethod
    def from_parts(cls, settings: dict[str, Any], arrays: Arrays, language: Language) -> Self:
        """The inverse of `parts`."""
        arrays = {
            f"lexicon_{name}": none for name, none in Lexicon._field_defaults.items()
        } | arrays
        return cls(
            tuple(settings["types"]),
            language,
            Lexicon(*(arrays[f"lexicon_{name}"] for name in Lexicon._fields)),
            SureFire(arrays["open_shapes"], arrays["exceptions"]),
            arrays["first_weights"],
            arrays["second_weights"],
            arrays["calibration"],
            settings.get("least_confidence", 0),
        )


def _doubtful(first: Decisions, format_1: bool) -> tuple[Array, Array]:
    """bool [candidate]: the second pass may change it; and the bounds of the runs of those.

    Tokens that are surely outside any name cut the runs, and a part that is all sure is skipped.
    That changes a few confidences, so a model of format 1 skips only whole runs, as it always did.
    """
    sure = first.margins >= (_SETTLED_IN_FORMAT_1 if format_1 else _SETTLED)
    outside, edges = sure & (first.tags == OUTSIDE) & (not format_1), np.zeros(len(sure) + 1, bool)
    edges[first.runs] = True
    edges[1:-1] |= outside[1:] != outside[:-1]
    bounds = np.flatnonzero(edges)
    lengths, doubtful = np.diff(bounds), ~np.logical_and.reduceat(sure, bounds[:-1])
    return np.repeat(doubtful, lengths), offsets(lengths[doubtful]).astype(np.int32)
