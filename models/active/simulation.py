"""A labelled corpus in the annotator's place (first paper, §3.3)."""

import itertools
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from onoma.models.active.learner import Learner
from onoma.models.active.pool import FIRST, NO_NAME, Labels, Pool, Span, name_at
from onoma.models.active.questions import TAKEOVERS, Batch, Question
from onoma.models.active.start import new_types
from onoma.models.active.strategies import STRATEGIES
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.tags import OUTSIDE, UNKNOWN, to_tags
from onoma.models.examples import Example
from onoma.models.recognizer import Recognizer
from onoma.models.training import align

PAPERS_LABELS = 10_900


@dataclass(frozen=True, slots=True)
class Plan:
    """How a corpus is replayed."""

    strategy: str
    """A key of STRATEGIES."""
    budget: int = PAPERS_LABELS
    in_answers: bool = False
    """Whether `budget` and `batch` count answers. If not, they count labelled tokens."""
    batch: int | None = None
    """By default it grows from 100 to 400, as the paper's did."""
    parts: int | None = None
    stage: int = FIRST
    seed: int = 0
    examples: int = 0
    """Of each type that is new to the model, given first as one would with Find."""

    def goals(self, spent: int = 0) -> Iterator[int]:
        """How much has been spent at the end of each round, beginning with `spent`."""
        while spent < self.budget:
            spent += self.batch or 100 * min(4, 1 + spent // 1000)
            yield min(spent, self.budget)


class Round(NamedTuple):
    """The state after a batch was answered and learned."""

    labelled: int
    """Tokens; a name of three counts three."""
    answers: int
    model: Recognizer
    choose_seconds: float
    """CPU time, as is the next."""
    train_seconds: float


def replay(start: Recognizer, corpus: Sequence[Example], plan: Plan) -> Iterator[Round]:
    """Answer the model's questions from `corpus`, until the budget or the corpus is used up.

    The first round is the state before any answer. Names of types that `start` lacks count as plain
    words.
    """
    random = np.random.default_rng(plan.seed)
    documents = [corpus[at].keeping(start.types) for at in random.permutation(len(corpus))]
    pool = Pool(documents, start.tokenizer, plan.parts)
    _, names, known = align(documents, start.tokenizer, start.types)
    gold = np.where(known, to_tags(names, len(pool)), UNKNOWN)
    labels, learner, model = Labels.none(len(pool)), Learner(start, pool, plan.seed), start
    labels.skipped[:] = ~known
    parts, spent, answers = itertools.count(), 0, 0
    yield Round(0, 0, start, 0, 0)

    new, given = new_types(start) if plan.examples else [], 0
    if new:
        for type_ in new:
            for at in random.permutation(np.flatnonzero(names.type == type_))[: plan.examples]:
                span = Span(int(names.start[at]), int(names.end[at]), type_)
                if spent + (cost := 1 if plan.in_answers else span.end - span.start) <= plan.budget:
                    labels.put(span, plan.stage)
                    spent, answers = spent + cost, answers + 1
        began, given = time.process_time(), answers
        model = learner.train(labels)
        yield Round(len(labels), answers, model, 0, time.process_time() - began)

    def questions(wanted: int) -> Iterator[Question]:
        for part in itertools.islice(parts, pool.parts):
            batch = Batch(model, pool, labels, part)
            for question in batch.questions(batch.takeovers(new), labels):
                if answers >= given + TAKEOVERS:
                    break
                yield question
            yield from batch.questions(
                batch.rank(STRATEGIES[plan.strategy], wanted, random), labels
            )

    for goal in plan.goals(spent):
        before, began, waiting = spent, time.process_time(), False
        for question in questions(goal - spent):
            span = answer(question, gold)
            fresh = int(np.count_nonzero(labels.tags[span.start : span.end] == UNKNOWN))
            cost = 1 if plan.in_answers else fresh
            if spent + cost > goal:
                # A name too long for the rest of the round waits, so that rounds end evenly.
                waiting = True
            elif fresh:
                labels.put(span, plan.stage)
                spent, answers = spent + cost, answers + 1
                if spent == goal:
                    break
        if spent > before:
            chosen = time.process_time()
            model = learner.train(labels)
            yield Round(len(labels), answers, model, chosen - began, time.process_time() - chosen)
        elif not waiting:
            return


def answer(question: Question, gold: Array) -> Span:
    """What a person would say: the name that the guess touches, with its edges mended, or none."""
    token, (start, end, _) = question
    if gold[token] <= OUTSIDE and len(named := np.flatnonzero(gold[start:end] > OUTSIDE)):
        return name_at(gold, start + int(named[0]))
    if gold[token] > OUTSIDE or (gold[start:end] == UNKNOWN).any():
        return name_at(gold, token)
    return Span(start, end, NO_NAME)
