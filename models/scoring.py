"""How well a recogniser's mentions agree with a corpus's. All scores run from 0 to 100."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from onoma.common.errors import OnomaError
from onoma.models.batches import batches
from onoma.models.examples import Entity, Example, plain_label
from onoma.models.spans import Spans

BINS = 10
_TOKEN = re.compile(r"\w[\w\u0300-\u036f]*|\S")
"""What counts as a token where a corpus has none of its own."""


class Finder(Protocol):
    """The part of a `Recognizer` that is scored."""

    def find(
        self, texts: Sequence[str], titled: Sequence[bool] | None = None, rules: bool = True
    ) -> Spans: ...


class Prediction(NamedTuple):
    """A span that a recogniser found."""

    start: int
    end: int
    type: str
    confidence: float = 1.0


class Counts(NamedTuple):
    """How many spans or tokens were labelled, found, and both."""

    gold: int = 0
    found: int = 0
    correct: int = 0

    @property
    def precision(self) -> float:
        return 100 * self.correct / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 200 * self.correct / (self.gold + self.found) if self.correct else 0.0

    def to_json(self) -> dict[str, Any]:
        rates = {"f1": self.f1, "precision": self.precision, "recall": self.recall}
        return {**{name: round(rate, 2) for name, rate in rates.items()}, **self._asdict()}


def total(counts: Iterable[Counts]) -> Counts:
    """The sum of `counts`, whose scores are the micro-averages."""
    return Counts(*map(sum, zip(*counts, strict=True)))


@dataclass(frozen=True, slots=True)
class Scores:
    """The result of a comparison."""

    types: dict[str, Counts]
    """Spans by type; one is correct if its start, its end and its type all are."""
    tokens: dict[str, Counts]
    """Tokens by type, as the first paper counts."""
    left_out: dict[str, int]
    """How many spans were found of each type that was not scored."""
    calibration_error: float
    """From 0 to 1: the mean gap between confidence and precision, over ten bins of confidence."""

    @property
    def precision(self) -> float:
        return total(self.types.values()).precision

    @property
    def recall(self) -> float:
        return total(self.types.values()).recall

    @property
    def f1(self) -> float:
        return total(self.types.values()).f1

    def to_json(self) -> dict[str, Any]:
        """What `onoma evaluate --json` prints."""

        def table(counts: dict[str, Counts]) -> dict[str, Any]:
            rows = {name: row.to_json() for name, row in counts.items()}
            return {**total(counts.values()).to_json(), "types": rows}

        return {
            **table(self.types),
            "tokens": table(self.tokens),
            "calibration_error": round(self.calibration_error, 4),
            "left_out": self.left_out,
        }


def evaluate(
    recognizer: Finder,
    examples: Sequence[Example],
    types: Iterable[str] | None = None,
    rules: bool = True,
) -> Scores:
    """Score `recognizer` on the examples' raw text; it never sees their tokens.

    By default the types that the examples label are scored. `rules=False` leaves out the dates
    that are added by rule.
    """
    return score(examples, predict(recognizer, examples, rules), types)


def predict(
    recognizer: Finder, examples: Sequence[Example], rules: bool = True
) -> list[list[Prediction]]:
    """What `recognizer` finds in each example."""
    predictions: list[list[Prediction]] = []
    for batch in batches(examples, lambda example: len(example.text)):
        spans = recognizer.find([e.text for e in batch], [e.titled for e in batch], rules=rules)
        found: list[list[Prediction]] = [[] for _ in batch]
        labels = [plain_label(label) for label in spans.types]
        arrays = spans.document, spans.start, spans.end, spans.type, spans.confidence
        for document, start, end, kind, confidence in zip(
            *(a.tolist() for a in arrays), strict=True
        ):
            found[document].append(Prediction(start, end, labels[kind], confidence))
        predictions += found
    return predictions


def score(
    examples: Sequence[Example],
    predictions: Sequence[Sequence[Prediction]],
    types: Iterable[str] | None = None,
) -> Scores:
    """Compare predictions with labels. In partly labelled text only the known stretches count."""
    if types is None:
        types = {entity.type for example in examples for entity in example.entities}
    scored = sorted(set(types))
    spans, tokens = _Tally(), _Tally()
    left_out: Counter[str] = Counter()
    outcomes: list[tuple[float, bool]] = []
    for example, predicted in zip(examples, predictions, strict=True):
        predicted = list(judgeable(example, predicted))
        left_out.update(span.type for span in predicted if span.type not in scored)
        gold = {entity for entity in example.entities if entity.type in scored}
        found = {Entity(*span[:3]): span.confidence for span in predicted if span.type in scored}
        outcomes += [(confidence, span in gold) for span, confidence in found.items()]
        spans.add(gold, set(found))
        if gold or found:
            words = example.words or [match.span() for match in _TOKEN.finditer(example.text)]
            tokens.add(_by_token(gold, words), _by_token(found, words))
    return Scores(
        spans.counts(scored),
        tokens.counts(scored),
        dict(sorted(left_out.items())),
        calibration_error(outcomes),
    )


def calibration_error(outcomes: Sequence[tuple[float, bool]]) -> float:
    """The expected calibration error of (confidence, was it right) pairs, in equal-width bins."""
    if not outcomes:
        return 0.0
    confidence, right = np.array(outcomes, float).T
    bins = np.clip((confidence * BINS).astype(int), 0, BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(outcomes))


def cross_validate(
    train: Callable[[list[Example]], Finder],
    examples: Sequence[Example],
    folds: int,
    types: Iterable[str] | None = None,
    rules: bool = True,
) -> tuple[Scores, list[Scores]]:
    """Tag each fold with a model trained on the others: the scores of all, and of each fold.

    Folds are runs of whole documents in the corpus's order. Dealing them out would put
    neighbouring sentences, which share their names, on both sides.
    """
    if not 2 <= folds <= len(examples):
        raise OnomaError(f"{len(examples)} documents cannot be cut into {folds} folds")
    scored = set(types or (entity.type for example in examples for entity in example.entities))
    predictions: list[list[Prediction]] = []
    each = []
    for fold in range(folds):
        start, end = (len(examples) * edge // folds for edge in (fold, fold + 1))
        recognizer = train([*examples[:start], *examples[end:]])
        predictions += predict(recognizer, examples[start:end], rules)
        each.append(score(examples[start:end], predictions[start:], scored))
    return score(examples, predictions, scored), each


class _Tally:
    def __init__(self) -> None:
        self.columns: list[Counter[str]] = [Counter() for _ in Counts._fields]

    def add(self, gold: set[Entity], found: set[Entity]) -> None:
        for column, spans in zip(self.columns, (gold, found, gold & found), strict=True):
            column.update(span.type for span in spans)

    def counts(self, types: Iterable[str]) -> dict[str, Counts]:
        return {name: Counts(*(column[name] for column in self.columns)) for name in types}


def judgeable(example: Example, predicted: Iterable[Prediction]) -> Iterator[Prediction]:
    """The predictions that touch a known stretch or a labelled span."""
    if example.known is None:
        yield from predicted
        return
    known = np.zeros(len(example.text), bool)
    for start, end in (*example.known, *(entity[:2] for entity in example.entities)):
        known[start:end] = True
    yield from (span for span in predicted if known[span.start : span.end].any())


def _by_token(spans: Iterable[Entity], words: Sequence[tuple[int, int]]) -> set[Entity]:
    """A span for each word that one of `spans` touches."""
    return {
        Entity(*words[at], kind)
        for start, end, kind in spans
        for at in range(
            bisect_right(words, start, key=lambda word: word[1]),
            bisect_left(words, end, key=lambda word: word[0]),
        )
    }
