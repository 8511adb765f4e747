"""Spot checks: whether the taught model is any better than the one that it started from."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import CHECK, Answer
from onoma.models.active.pool import NO_NAME, Span, name_at
from onoma.models.active.questions import best_tags
from onoma.models.arrays import Array

WINDOW = 40
"""The models are compared on this many checks, the latest."""
FEWEST = 20
"""With fewer checks, one of them moves a score by more than five points."""
GOOD = 0.9
"""About what the shipped Greek model gets right in news like that which it was trained on."""
EXAMPLES = 15
"""How many a new type needs to begin with."""
_CHANCE = 0.05
"""One model leads if a sign test finds its lead no likelier than this."""


class Check(NamedTuple):
    """Whether each model was right on one word that was drawn at random."""

    answers: int
    """How many had been given by then."""
    taught: bool
    start: bool
    trivial: bool
    """Both models said that it is no name, and it is none."""


class Judge:
    """Marks both models against a ledger's answers, as they stand now."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._tags = ledger, dict[int, Array]()
        self._marks: dict[Answer, tuple[bool, bool, bool]] = {}

    def checks(self, given: Sequence[Answer]) -> list[Check]:
        """The checks among the `given` answers."""
        checks = []
        for count, answer in enumerate(given, 1):
            if answer.reason == CHECK:
                if answer not in self._marks:
                    self._marks[answer] = self._mark(answer)
                checks.append(Check(count, *self._marks[answer]))
        return checks

    def _mark(self, answer: Answer) -> tuple[bool, bool, bool]:
        ledger, document = self._ledger, answer.document
        if document not in self._tags:
            self._tags[document] = best_tags(ledger.start, ledger.pool.document(document))
        tags, first = self._tags[document], int(ledger.pool.tokens.first[document])
        start, end, type_ = ledger.span(*answer[:4])
        said = Span(start - first, end - first, type_)
        if type_ == NO_NAME:
            right = not np.any(tags[said.start : said.end])
        else:
            right = name_at(tags, said.start) == said
        return answer.agrees, right, type_ == NO_NAME and answer.agrees and right


def advice(checks: Sequence[Check], taking: Sequence[str] = (), unseen: Sequence[str] = ()) -> str:
    """Whether to go on, in one sentence, from the checks that are not trivial.

    taking, unseen: the new types that are being asked about, and those with no example.
    """
    latest = checks[-WINDOW:]
    won = sum(check.taught and not check.start for check in latest)
    lost = sum(check.start and not check.taught for check in latest)
    if _leads(lost, won):
        return "Stop and look through your answers: the starting model does better than yours."
    if taking:
        return f"Go on: the model has yet to learn {', '.join(taking)}."
    if unseen:
        return f"Go on: use Find to give about {EXAMPLES} examples of {', '.join(unseen)}."
    if len(checks) < FEWEST:
        return f"Go on: it takes {FEWEST} spot checks to tell whether your answers help."
    good = sum(check.taught for check in latest) >= GOOD * len(latest)
    if _leads(won, lost):
        if good:
            return "You can stop: your model beats the starting one, and is seldom wrong."
        return "Go on: your model beats the starting one, but is still often wrong."
    if good:
        return "You can stop: your model is seldom wrong, but not clearly better than at the start."
    return "Go on: your model is often wrong, and not yet clearly better than at the start."


def _leads(won: int, lost: int) -> bool:
    return sum(comb(won + lost, fewer) for fewer in range(lost + 1)) <= _CHANCE * (1 << won + lost)
