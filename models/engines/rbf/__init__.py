"""The first paper to the letter: Lucarelli, Vasilakos and Androutsopoulos (2007).

It is here to be compared with. The default engine is both faster and more accurate.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Self

import numpy as np

from onoma.models.arrays import Arrays
from onoma.models.engines.base import Labelled
from onoma.models.engines.options import MOST_SEED, checked, number
from onoma.models.engines.rbf.context import Context
from onoma.models.engines.rbf.features import Features, decisions
from onoma.models.engines.rbf.lists import Lists
from onoma.models.engines.rbf.passes import scan
from onoma.models.engines.rbf.svm import Svm
from onoma.models.engines.rbf.words import TYPES
from onoma.models.languages import Language
from onoma.models.spans import TokenSpans
from onoma.models.text.tokens import Tokens

_LIST_ARRAYS = ("keys", "counts", "scale")
_SVM_ARRAYS = ("columns", "vectors", "weights")
_SVM_NUMBERS = ("intercept", "gamma", "cost", "slope")


@dataclass(frozen=True)
class Options:
    """The options of `--engine rbf`, with the paper's values."""

    instances: int = number(10_900, least=1)
    """For each SVM."""
    passes: int = number(2, least=1, most=2)
    seed: int = number(0, most=MOST_SEED)


@dataclass
class Rbf:
    """Four RBF SVMs find persons and organisations; the temporal patterns' word is final."""

    name: ClassVar[str] = "rbf"
    plain_tokens: ClassVar[bool] = True

    language: Language
    types: tuple[str, ...]
    lists: Lists
    passes: list[list[Svm]]
    """For each pass, an SVM for persons and one for organisations."""

    @classmethod
    def train(cls, corpus: Labelled, language: Language, options: Mapping[str, Any]) -> Self:
        """Learn from `corpus`, with `Options`."""
        from onoma.models.engines.rbf.training import train_passes

        settings = asdict(checked(Options, cls.name, options))
        context = Context(corpus.tokens, corpus.temporal, language)
        temporal = (name for name in corpus.temporal.types if name in corpus.gold.types)
        return cls(language, (*TYPES, *temporal), *train_passes(corpus, context, **settings))

    def first_pass(self, tokens: Tokens, temporal: TokenSpans) -> Arrays:
        """Each token's two confidences, from -1 to 1."""
        features = Features(Context(tokens, temporal, self.language), self.lists)
        return {"confidence": scan(self.passes[0], features)}

    def second_pass(self, tokens: Tokens, temporal: TokenSpans, first: Arrays) -> TokenSpans:
        """The names and the temporal matches. A name is as sure as its least sure token."""
        context = Context(tokens, temporal, self.language)
        confidence = first["confidence"]
        if len(self.passes) > 1:
            confidence = scan(self.passes[1], Features(context, self.lists, confidence))
        labels = decisions(confidence)
        start, last = map(np.flatnonzero, context.names(labels))
        probability = (confidence.max(axis=1) + 1) / 2
        least = [probability[a : b + 1].min() for a, b in zip(start, last, strict=True)]
        # A user's own patterns can find a type that the corpus did not label.
        types = tuple(dict.fromkeys((*self.types, *temporal.types)))
        kinds = np.array([types.index(name) for name in temporal.types], int)[temporal.type]
        starts = np.concatenate((start, temporal.start))
        order = np.argsort(starts)
        return TokenSpans(
            types,
            starts[order].astype(np.int32),
            np.concatenate((last + 1, temporal.end))[order].astype(np.int32),
            np.concatenate((labels[start], kinds))[order].astype(np.int16),
            np.concatenate((least, temporal.confidence))[order].astype(np.float32),
        )

    def parts(self) -> tuple[dict[str, Any], Arrays]:
        """The JSON and the arrays that a model file keeps."""
        arrays = {f"lists.{name}": getattr(self.lists, name) for name in _LIST_ARRAYS}
        for stage, svms in enumerate(self.passes):
            for kind, svm in enumerate(svms):
                arrays |= {f"{stage}.{kind}.{name}": getattr(svm, name) for name in _SVM_ARRAYS}
        numbers = [
            [{name: getattr(svm, name) for name in _SVM_NUMBERS} for svm in svms]
            for svms in self.passes
        ]
        return {"types": list(self.types), "passes": numbers}, arrays

    @classmethod
    def from_parts(cls, settings: dict[str, Any], arrays: Arrays, language: Language) -> Self:
        """The inverse of `parts`."""
        passes = [
            [
                Svm(**numbers | {name: arrays[f"{stage}.{kind}.{name}"] for name in _SVM_ARRAYS})
                for kind, numbers in enumerate(svms)
            ]
            for stage, svms in enumerate(settings["passes"])
        ]
        lists = Lists(*(arrays[f"lists.{name}"] for name in _LIST_ARRAYS))
        return cls(language, tuple(settings["types"]), lists, passes)
