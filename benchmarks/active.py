"""Active learning: the labels it saves, how long the annotator waits, and what a model forgets."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from benchmarks.common import DATA, Figure, report
from benchmarks.synthetic import make_pages
from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import Project
from onoma.apps.annotator.session import Session
from onoma.apps.annotator.views import annotator
from onoma.apps.web import running
from onoma.models import Recognizer, load
from onoma.models.active import curves
from onoma.models.active.questions import Question
from onoma.models.active.simulation import PAPERS_LABELS, Plan, answer, replay
from onoma.models.active.start import from_nothing, two_pass
from onoma.models.active.strategies import STRATEGIES
from onoma.models.corpora import read_corpus
from onoma.models.engines.two_pass.tags import to_tags
from onoma.models.examples import Entity, Example
from onoma.models.scoring import evaluate, predict
from onoma.models.training import align, train

NAMES = ("LOCATION", "MISC", "ORGANIZATION", "PERSON")
PAGES_STRATEGY = "local-diversity"
_MISREADINGS = str.maketrans("ςίήΚΥ", "ζιηΧΎ")
# Presses Enter, and gives the milliseconds until the frame that shows the next item.
_PRESS = """
const done = arguments[0], began = performance.now();
new MutationObserver((_, observer) => {
  observer.disconnect();
  requestAnimationFrame(() => done(performance.now() - began));
}).observe(document.body, { attributeFilter: ["data-turn"] });
document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
"""


def measure(quick: bool) -> Iterator[Figure]:
    yield from _savings(quick)
    yield from _forgetting(quick)
    yield from _waiting(quick)


def _elner(split: str) -> list[Example]:
    return read_corpus(DATA / "el" / "elner4" / f"{split}.iob2.gz")


def _savings(quick: bool) -> Iterator[Figure]:
    corpus, test = _elner("train")[: 2000 if quick else None], _elner("dev" if quick else "test")
    budget, seeds = (300, [0]) if quick else (PAPERS_LABELS, [0, 1, 2])
    start = from_nothing("el", NAMES, [example.text for example in corpus])
    points: dict[str, list[curves.Point]] = {"margin": [], "random": []}
    for plan in (Plan(name, budget, seed=seed) for name in points for seed in seeds):
        for state in replay(start, corpus, plan):
            if plan.strategy == "margin" or state.labelled == budget:
                points[plan.strategy].append(curves.measure(plan, state, test))
    labels, active = curves.mean_curve(points["margin"], lambda point: point.f1)
    random = float(np.mean([point.f1 for point in points["random"]]))
    yield Figure(f"Random choice at {budget:,} labels, elNER", random, "F1")
    yield Figure("Least margin, above that", active[-1] - random, "F1", 3, 5)
    share = curves.labels_to_reach(labels, active, random) / budget
    yield Figure("Labels that it needs to match random choice", share, "of them", 0.5, 0.25, True)


def _forgetting(quick: bool) -> Iterator[Figure]:
    """Both models are taught the Cypriot parliament's questions, which are model-labelled.

    The shipped one was trained on them, so it gets them as a poor scanner would read them.
    """
    shipped, dev = load("el"), _elner("dev")
    options = {"lexicon": two_pass(shipped).engine.lexicon, "capitals": 0}
    news_only = train(_elner("train")[: 2000 if quick else None], "el", options=options)
    questions = read_corpus(DATA / "el" / "teacher-labelled" / "cyprus-parliament.jsonl.gz")
    misread = [replace(e, text=e.text.translate(_MISREADINGS)) for e in questions]

    def scores(model: Recognizer, there: list[Example]) -> list[float]:
        return [evaluate(model, corpus, NAMES).f1 for corpus in (there, dev)]

    for name, start, domain in (
        ("Shipped model, misread questions", shipped, misread),
        ("Model of elNER alone, questions", news_only, questions),
    ):
        pool, there, after = domain[: 500 if quick else 5000], domain[-2000:], []
        for seed in range(1 if quick else 3):
            *_, last = replay(start, pool, Plan(PAGES_STRATEGY, 500, True, 50, seed=seed))
            after.append(scores(last.model, there))
        gain, change = np.mean(after, axis=0) - scores(start, there)
        yield Figure(f"{name}: gain there after 500 answers", gain, "F1", 0)
        yield Figure(f"{name}: loss on elNER dev", -change, "F1", 0.5, lower_is_better=True)


def _waiting(quick: bool) -> Iterator[Figure]:
    """In a real project, whose first answers are the shipped model's."""
    articles, budget = (200, 300) if quick else (5000, PAPERS_LABELS)
    documents = [Example(page.text, (), titled=True) for page in make_pages(articles, slim=True)]
    start = from_nothing("el", NAMES, [document.text for document in documents])
    with tempfile.TemporaryDirectory() as folder, closing(Project(folder)) as project:
        project.create(start, documents, types=NAMES)
        session = Session(Ledger(project), STRATEGIES[PAGES_STRATEGY])
        gold = to_tags(
            align(_tagged(documents), start.tokenizer, NAMES)[1], len(session.ledger.pool)
        )

        def seconds_to_learn(answers: int) -> float:
            with session.lock:
                for _ in range(answers):
                    assert session.item
                    guess = session.item.guess
                    session.answer(answer(Question(guess.start, guess), gold))
                began = time.perf_counter()
                session.lock.wait_for(lambda: not session.is_learning)
                return time.perf_counter() - began

        with session.learning():
            while (missing := budget - len(session.ledger.labels)) > 0:
                seconds_to_learn(min(300, 1 + missing // 3))
            seconds = float(np.median([seconds_to_learn(1) for _ in range(5)]))
            name = f"Retrain and choose, at {budget:,} labels and {articles:,} articles"
            yield Figure(name, seconds, "s", 5, 1, True)
            presses = _key_presses(session, 10 if quick else 100)
    yield Figure("Key press to next item, median", np.median(presses), "ms", 100, None, True)
    yield Figure("The same, 95th percentile", np.percentile(presses, 95), "ms", 100, None, True)


def _tagged(documents: Sequence[Example]) -> list[Example]:
    return [
        replace(document, entities=tuple(Entity(*p[:3]) for p in found if p.type in NAMES))
        for document, found in zip(documents, predict(load("el"), documents), strict=True)
    ]


def _key_presses(session: Session, count: int) -> list[float]:
    """In Chromium, while the model is being retrained."""
    from selenium.webdriver.support.wait import WebDriverWait

    from tests.apps.conftest import start_chromium

    with (
        running(annotator(session)) as url,
        tempfile.TemporaryDirectory() as profile,
        start_chromium(profile) as browser,
    ):
        browser.get(url)
        wait, presses = WebDriverWait(browser, 30, 0.05), []
        for _ in range(count):
            wait.until(lambda _: browser.find_elements("css selector", "body[data-ready]"))
            presses.append(browser.execute_async_script(_PRESS))
        return presses


if __name__ == "__main__":
    report(measure)
