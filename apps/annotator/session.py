"""Asks questions and takes answers, while a thread retrains the model and chooses the next ones."""

import itertools
import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from onoma.apps.annotator.checks import Judge
from onoma.apps.annotator.finding import unanswered_places
from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import CHECK, DOUBT, DROP, REVIEW, SEARCH, TAKEOVER, Answer
from onoma.common.errors import OnomaError
from onoma.common.garbage import rare_collections
from onoma.models.active.learner import Learner
from onoma.models.active.pool import FIRST, NO_NAME, Labels, Span
from onoma.models.active.questions import TAKEOVERS, Batch, Question
from onoma.models.active.start import new_types
from onoma.models.active.strategies import Strategy
from onoma.models.corpora import Corpus
from onoma.models.scoring import evaluate
from onoma.models.text.tokens import PARAGRAPH_END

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
    """Why it is asked; see `project`."""


class Search(NamedTuple):
    """The last use of Find."""

    phrase: str
    places: int
    """In the whole pool, with no answer."""
    asked: int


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
        self.item: Item | None = None
        self.found: Search | None = None
        self.judge = Judge(ledger)
        self._strategy, self._learner = strategy, Learner(ledger.start, ledger.pool)
        self._changes = self._learned = 0
        self._open, self._waiting = True, list[Item]()
        self._parts = itertools.count(len(ledger.answers))
        self._model = self._learner.train(ledger.labels)
        self._queues = self._choose(ledger.labels, self.taking())
        self._measure(self.answered)
        self._advance()

    @property
    def answered(self) -> int:
        return sum(not answer.skipped for answer in self.ledger.answers)

    @property
    def is_learning(self) -> bool:
        """Whether some answers have not reached the model yet."""
        return self._learned != self._changes and not self.fault

    @property
    def still_found(self) -> int:
        """How many of the places that Find chose are yet to be shown."""
        return sum(item.reason == SEARCH for item in self._waiting)

    def taking(self) -> list[int]:
        """The new types that have lately had their first example, or more through Find."""
        start, latest = self.ledger.start, dict[str | None, int]()
        given = [answer for answer in self.ledger.standing().values() if not answer.skipped]
        for count, answer in enumerate(given, 1):
            if answer.reason == SEARCH or answer.type not in latest:
                latest[answer.type] = count
        lately = {name for name, count in latest.items() if len(given) < count + TAKEOVERS}
        return [number for number in new_types(start) if start.types[number] in lately]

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
        guess, reason = self._current()
        if span is not None:
            self._check(span, guess)
        self._store(span or guess, span is None, reason)
        if span is not None or reason == REVIEW:
            self._changed()
        self._advance()

    def drop(self) -> None:
        """Put the current item's document aside, with any answers that it has."""
        pool = self.ledger.pool
        document = pool.locate(self._current().guess)[0]
        start, end = pool.tokens.first[document : document + 2].tolist()
        self._store(Span(start, end, NO_NAME), True, DROP)
        self._changed()
        self._advance()

    def undo(self) -> None:
        """Withdraw the last answer, skip or drop, and show its item again."""
        if self.ledger.answers:
            last = self.ledger.remove(len(self.ledger.answers) - 1)
            reason = DOUBT if last.reason == DROP else last.reason
            self._interrupt([Item(self.ledger.guess(last), reason)])
            self._changed()

    def review(self, number: int) -> None:
        """Show a standing answer again, to be changed. If it is a drop, restore its document."""
        answer = self.ledger.standing().get(number)
        if answer is None:
            raise OnomaError("that answer is no longer there")
        if answer.reason == DROP:
            self.ledger.remove(number)
            self._changed()
            self._interrupt([])
        else:
            said = None if answer.skipped else answer.type
            self._interrupt([Item(self.ledger.span(*answer[:3], said), REVIEW)])

    def search(self, phrase: str) -> None:
        """Ask next about some places where `phrase` stands, whatever its case and accents."""
        if not (places := unanswered_places(self.ledger, phrase)):
            raise OnomaError(f"“{phrase[:80]}” is nowhere in the pool, or only where you answered")
        self.cancel()
        self.found = Search(phrase, len(places), min(FOUND, len(places)))
        self._interrupt([Item(place, SEARCH) for place in places[:FOUND]])

    def cancel(self) -> None:
        """Leave a review, or what Find found, and go back to the question before it."""
        if self.item and self.item.reason != REVIEW:
            self._waiting = [item for item in (*self._waiting, self.item) if item.reason != SEARCH]
        self._advance()

    def _current(self) -> Item:
        if self.item is None:
            raise OnomaError("there is no question to answer")
        return self.item

    def _store(self, span: Span, skipped: bool, reason: str) -> None:
        said, guessed = self.ledger.stored(span), self.ledger.stored(self._current().guess)[1:]
        self.ledger.add(Answer(*said, skipped, self.stage, reason, *guessed))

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
        """Show `items` first, and then the current one again unless it is a review."""
        resumed = [self.item] if self.item and self.item.reason != REVIEW else []
        self._waiting += [*resumed, *items[1:]]
        if items:
            self._show(items[0])
        else:
            self._advance()

    def _show(self, item: Item | None) -> None:
        self.item, self.turn = item, secrets.token_hex(8)

    def _advance(self) -> None:
        labels = self.ledger.labels
        while self._waiting:
            start, end, _ = (item := self._waiting.pop()).guess
            if not (labels.stage[start:end].any() or labels.skipped[start:end].any()):
                return self._show(item)
        due = (len(self.ledger.answers) + 1) % CHECK_EVERY == 0
        for _ in range(self.ledger.pool.parts + 1):
            for reason in (CHECK, TAKEOVER, DOUBT) if due else (TAKEOVER, DOUBT):
                if question := next(self._queues[reason], None):
                    return self._show(Item(question.guess, reason))
            self._queues = self._choose(labels, self.taking())
        return self._show(None)

    def _choose(self, labels: Labels, taking: list[int]) -> dict[str, Iterator[Question]]:
        """The next questions, by the reason for asking them."""
        part = next(self._parts)
        batch = Batch(self._model, self.ledger.pool, labels, part)
        # The ledger's own labels, since more will have come by the time a question is asked.
        random, latest = np.random.default_rng(part), self.ledger.labels
        return {
            DOUBT: batch.questions(batch.rank(self._strategy, _BATCH, random), latest),
            CHECK: batch.questions(batch.spot_checks(random), latest, plain=True),
            TAKEOVER: batch.questions(batch.takeovers(taking), latest),
        }

    def _changed(self) -> None:
        self._changes += 1
        self.lock.notify_all()

    @rare_collections()  # A full collection would hold up a key press for a tenth of a second.
    def _keep_learning(self) -> None:
        try:
            while True:
                with self.lock:
                    self.lock.wait_for(lambda: self.is_learning or not self._open)
                    if not self._open:
                        return
                    changes, answered = self._changes, self.answered
                    labels, taking = self.ledger.labels.copy(), self.taking()
                self._model = self._learner.train(labels)
                self._queues = self._choose(labels, taking)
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
