"""Asks questions and takes answers, while a thread retrains the model and chooses the next ones."""

import itertools
import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import Answer
from onoma.common.errors import OnomaError
from onoma.models.active.learner import Learner
from onoma.models.active.pool import FIRST, NO_NAME, Labels, Span
from onoma.models.active.questions import Batch, Question
from onoma.models.active.strategies import Strategy, at_random
from onoma.models.corpora import Corpus
from onoma.models.scoring import evaluate
from onoma.models.text.tokens import CAPITAL, PARAGRAPH_END

CHECK_EVERY = 8
"""One question in this many is drawn at random, to show how good the model has become."""
SCORE_EVERY = 10
"""Answers between two measurements on a test corpus."""
FOUND = 5
"""How many occurrences of a phrase one search asks about."""
_BATCH = 50

log = logging.getLogger(__name__)


class Item(NamedTuple):
    """What the page shows."""

    guess: Span
    reason: str
    """doubt, check or search."""


class _Queues(NamedTuple):
    doubts: Iterator[Question]
    checks: Iterator[Question]


class Session:
    """One sitting. Hold `lock` to read its state or to call any method but `learning`."""

    def __init__(
        self, ledger: Ledger, strategy: Strategy, stage: int = FIRST, test: Corpus | None = None
    ) -> None:
        self.ledger, self.stage, self.test = ledger, stage, test
        self.lock = threading.Condition()
        self.fault: str | None = None
        """Why retraining has stopped, if it has."""
        self.turn = ""
        """Changes with the item, so that no answer is taken for an item that was not shown."""
        self._strategy, self._learner = strategy, Learner(ledger.start, ledger.pool)
        self._changes = self._learned = 0
        self._open, self._waiting = True, list[Item]()
        self._parts = itertools.count(len(ledger.answers))
        self._model = self._learner.train(ledger.labels)
        self._queues = self._choose(ledger.labels)
        self._measure(self.answered)
        self._advance()

    @property
    def answered(self) -> int:
        return sum(not answer.skipped for answer in self.ledger.answers)

    @property
    def is_learning(self) -> bool:
        """Whether some answers have not reached the model yet."""
        return self._learned != self._changes and not self.fault

    @contextmanager
    def learning(self) -> Iterator[None]:
        """Retrain in the background while the block runs."""
        thread = threading.Thread(target=self._keep_learning, daemon=True)
        thread.start()
        try:
            yield
        finally:
            with self.lock:
                self._open = False
                self.lock.notify_all()
            thread.join()

    def answer(self, span: Span | None) -> None:
        """Store the answer to the current item, or with None skip it; then move on."""
        if self.item is None:
            raise OnomaError("there is no question to answer")
        guess, reason = self.item
        if span is not None:
            self._check(span, guess)
        said, guessed = self.ledger.stored(span or guess), self.ledger.stored(guess)[1:]
        self.ledger.add(Answer(*said, span is None, self.stage, reason, *guessed))
        if span is not None:
            self._changed()
        self._advance()

    def undo(self) -> None:
        """Withdraw the last answer or skip, and show its item again."""
        if self.ledger.answers:
            last = self.ledger.undo()
            guess = self.ledger.span(
                last.document, last.guess_start, last.guess_end, last.guess_type
            )
            self._interrupt([Item(guess, last.reason)])
            self._changed()

    def search(self, phrase: str) -> None:
        """Ask next about some places where `phrase` stands, whatever its case and accents."""
        tokens, labels = self.ledger.pool.tokens, self.ledger.labels
        words = self.ledger.start.tokenizer([phrase])
        keys = words.words.key[words.word]
        places = np.zeros(0, int)
        if 0 < len(keys) <= len(tokens):
            starts = tokens.word[: len(tokens) - len(keys) + 1]
            places = np.flatnonzero((tokens.words.key == keys[0])[starts])
            for step, key in enumerate(keys):
                at = places + step
                goes_on = (step == len(keys) - 1) | (tokens.marks[at] & PARAGRAPH_END == 0)
                same = tokens.words.key[tokens.word[at]] == key
                places = places[same & goes_on & (labels.stage[at] == 0) & ~labels.skipped[at]]
        if not len(places):
            raise OnomaError(f"“{phrase[:80]}” is nowhere in the pool, or only where you answered")
        chosen = np.random.default_rng(0).permutation(places)[:FOUND].tolist()
        self._interrupt([Item(Span(at, at + len(keys), NO_NAME), "search") for at in chosen])

    def _check(self, span: Span, guess: Span) -> None:
        pool = self.ledger.pool
        document = pool.locate(guess)[0]
        first, stop = pool.tokens.first[document : document + 2]
        if not first <= span.start < span.end <= stop:
            raise OnomaError("the span must lie in the document that is shown")
        if (pool.tokens.marks[span.start : span.end - 1] & PARAGRAPH_END).any():
            raise OnomaError("a name cannot run over the end of a paragraph")
        if not NO_NAME <= span.type < len(self.ledger.start.types):
            raise OnomaError("the project has no such type")

    def _interrupt(self, items: list[Item]) -> None:
        self._waiting += [*([self.item] if self.item else []), *items[1:]]
        self._show(items[0])

    def _show(self, item: Item | None) -> None:
        self.item, self.turn = item, secrets.token_hex(8)

    def _advance(self) -> None:
        labels = self.ledger.labels
        while self._waiting:
            start, end, _ = (item := self._waiting.pop()).guess
            if not (labels.stage[start:end].any() or labels.skipped[start:end].any()):
                return self._show(item)
        due = (len(self.ledger.answers) + 1) % CHECK_EVERY == 0
        if due and (question := next(self._queues.checks, None)):
            return self._show(Item(question.guess, "check"))
        for _ in range(self.ledger.pool.parts + 1):
            if question := next(self._queues.doubts, None):
                return self._show(Item(question.guess, "doubt"))
            self._queues = self._choose(labels)
        return self._show(None)

    def _choose(self, labels: Labels) -> _Queues:
        pool, part = self.ledger.pool, next(self._parts)
        batch, random = (
            Batch(self._model, pool, labels, part),
            np.random.default_rng(part),
        )
        anywhere = batch.rank(at_random, _BATCH, random)
        capitalised = anywhere[pool.tokens.words.shape[pool.tokens.word[anywhere]] & CAPITAL > 0]
        # The ledger's own labels, since more will have come by the time a question is asked.
        return _Queues(
            batch.questions(batch.rank(self._strategy, _BATCH, random), self.ledger.labels),
            batch.questions(capitalised, self.ledger.labels),
        )

    def _changed(self) -> None:
        self._changes += 1
        self.lock.notify_all()

    def _keep_learning(self) -> None:
        try:
            while True:
                with self.lock:
                    self.lock.wait_for(lambda: self.is_learning or not self._open)
                    if not self._open:
                        return
                    changes, answered = self._changes, self.answered
                    labels = self.ledger.labels.copy()
                self._model = self._learner.train(labels)
                self._queues = self._choose(labels)
                self._measure(answered)
                with self.lock:
                    self._learned = changes
                    self.lock.notify_all()
        except Exception as error:
            log.exception("retraining failed")
            self.fault = f"Retraining has stopped ({error}). Your answers are still saved."

    def _measure(self, answered: int) -> None:
        if self.test is None:
            return
        project, name = self.ledger.project, str(self.test.path)
        with self.lock:
            earlier = project.scores(name)
        if not earlier or answered >= earlier[-1][0] + SCORE_EVERY:
            types = set(self.test.counts()) & set(self._model.types)
            f1 = evaluate(self._model, self.test.examples, types).f1
            with self.lock:
                if answered <= self.answered:
                    project.add_score(name, answered, round(f1, 2))
