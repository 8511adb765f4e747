"""A new type from 15 examples and 50 answers in all: what is learned, and what the old types lose.

elNER answers a real session of the shipped Greek model. Its train split is the pool, and its test
split is scored (dev, with `--quick`). People labelled the new types in elNER-18, but for TEAM.
"""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.common import DATA, Figure, report
from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import SEARCH, Project
from onoma.apps.annotator.session import Session
from onoma.models import Recognizer, load
from onoma.models.active.learner import Learner
from onoma.models.active.pool import names_in
from onoma.models.active.questions import Question
from onoma.models.active.simulation import answer
from onoma.models.active.strategies import STRATEGIES
from onoma.models.corpora import read_corpus
from onoma.models.engines.two_pass.tags import to_tags
from onoma.models.examples import Entity, Example
from onoma.models.scoring import predict, score
from onoma.models.training import align

EXAMPLES, ANSWERS = 15, 50
_PATIENCE = 5
"""The model catches up after this many answers."""
OLD = ("LOCATION", "MISC", "ORGANIZATION", "PERSON")
NEW = ("TEAM", "EVENT", "PRODUCT", "FAC")
# Model-labelled: the organisations that begin so are clubs and national sides. A team that is
# missing here counts against both scores if the model takes it.
TEAMS = re.compile(
    r"(?:[ΠΚ]ΑΕ )?(?:ΑΕΚ|ΠΑΟΚ?|ΟΦΗ|ΤΣΣΚΑ|Ολυμπιακ(?:ός|ό|ού)|Παναθηναϊκ\w+|Παναιτωλικ\w+|Ατρόμητ\w+"
    r"|[ΆΑ]ρης?|Απόλλων\w?|Προμηθέας?|Εργοτέλης?|Ηρακλής?|Λεβαδειακ\w+|Ξάνθης?|Λαμίας?"
    r"|Μπαρτ?σελόνα|Ρεάλ|Ατλέτικο|Γιουβέντους|Παρί|[ΆΑ]ρσεναλ|Λίβερπουλ|Μπάγερν|Βασιλεία|Πόρτο"
    r"|Μαρσέιγ|Μίλαν|Ίντερ|Ρόμα|Τσέλσι|Μάντσεστερ|Βαλένθια|Σεβίλλ?ης?|Χίμκι|Ζαλγκίρις|Μπασκόνια"
    r"|Φεν[εέ]ρ\w*|Μακάμπι|Μπλέιζερς|Γκρίζλις|Σπερς|Κλίπερς|Ράπτορς|Βέλγιο|Βελγίου|Μεξικ\w+|Μαρόκο"
    r"|(?:Κροατία|Γερμανία|Γαλλία|Αγγλία|Αργεντινή|Σουηδία|Ρωσία|Ουρουγουάη|Βραζιλία|Πορτογαλία"
    r"|Δανία|Κολομβία|Ισλανδία|Ιαπωνία|Ισπανία|Ιταλία|Ελβετία|Νιγηρία|Σενεγάλη|Σερβία)ς?)(?: .*)?"
)


class Outcome(NamedTuple):
    """In points of exact-span F1."""

    learned: float
    lost: float
    """By the old types, away from the names of the new one."""


def measure(quick: bool) -> Iterator[Figure]:
    for new in NEW[: 1 if quick else None]:
        pool = elner("train", new)[: 3000 if quick else None]
        test = elner("dev" if quick else "test", new)
        runs = [outcome(teach(pool, new, seed), test, new) for seed in range(1 if quick else 5)]
        learned, lost = np.array(runs).T
        yield Figure(f"{new}: learned, mean", learned.mean(), "F1")
        yield Figure(f"{new}: learned, worst seed", learned.min(), "F1")
        yield Figure(f"{new}: the old types lose, mean", lost.mean(), "F1", 0.5, None, True)
        yield Figure(f"{new}: the old types lose, worst seed", lost.max(), "F1", 0.5, None, True)


@cache
def _read(types: int, split: str) -> list[Example]:
    return read_corpus(DATA / "el" / f"elner{types}" / f"{split}.iob2.gz")


def elner(split: str, new: str) -> list[Example]:
    """A split with the shipped model's types, and with `new` in place of any that it overlaps."""
    examples = []
    for coarse, fine in zip(_read(4, split), _read(18, split), strict=True):
        own = [e for e in fine.entities if e.type == new] + [
            e._replace(type=new)
            for e in coarse.entities
            if (new, e.type) == ("TEAM", "ORGANIZATION")
            and TEAMS.fullmatch(coarse.text[e.start : e.end])
        ]
        old = [*coarse.entities, *(e for e in fine.entities if e.type in ("DATE", "TIME"))]
        examples.append(replace(coarse, entities=tuple(sorted(own + _apart(old, own)))))
    return examples


def teach(corpus: Sequence[Example], new: str, seed: int) -> Recognizer:
    """Find names of the new type, drawn by `seed`, for its examples; then answer what is asked."""
    random, start = np.random.default_rng(seed), load("el")
    documents = [corpus[at] for at in random.permutation(len(corpus))]
    with tempfile.TemporaryDirectory() as folder, closing(Project(folder)) as project:
        project.create(start, documents, types=[*start.types, new])
        ledger = Ledger(project)
        session, types = Session(ledger, STRATEGIES["local-diversity"]), ledger.start.types
        gold = to_tags(align(documents, start.tokenizer, types)[1], len(ledger.pool))
        names, words = names_in(gold, types), ledger.pool.tokens.strings()
        own = random.permutation(np.flatnonzero(names.type == types.index(new)))
        phrases = iter(dict.fromkeys(" ".join(words[names.start[n] : names.end[n]]) for n in own))
        # Between waits the lock is held, so that no question depends on the thread's timing.
        with session.learning(), session.lock:
            while (given := len(ledger.answers)) < ANSWERS:
                wanted = sum(said.type == new for said in ledger.answers) < EXAMPLES
                finding = session.item and session.item.reason == SEARCH
                if wanted and not finding:
                    session.search(next(phrases))
                elif finding and not wanted:
                    session.cancel()
                assert session.item
                session.answer(answer(Question(session.item.guess.start, session.item.guess), gold))
                if given + 1 >= EXAMPLES and (given + 1) % _PATIENCE == 0:
                    session.lock.wait_for(lambda: not session.is_learning)
    return Learner(ledger.start, ledger.pool).train(ledger.labels)


def outcome(model: Recognizer, test: Sequence[Example], new: str) -> Outcome:
    """That the starting model called the teams organisations counts neither for nor against it."""

    def old_f1(found: Sequence[Sequence[Entity]]) -> float:
        own = ([e for e in example.entities if e.type == new] for example in test)
        return score(test, list(map(_apart, found, own)), OLD).f1

    before, after = predict(load("el"), test), predict(model, test)
    return Outcome(score(test, after, [new]).f1, old_f1(before) - old_f1(after))


def _apart(spans: Sequence[Entity], others: Sequence[Entity]) -> list[Entity]:
    return [s for s in spans if not any(s.start < o.end and o.start < s.end for o in others)]


if __name__ == "__main__":
    report(measure)
