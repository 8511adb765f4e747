import re
from dataclasses import replace
from pathlib import Path

import pytest

from onoma.common.errors import OnomaError
from onoma.models import load
from onoma.models.corpora import read_corpus
from onoma.models.examples import Entity, Example
from onoma.models.scoring import (
    Counts,
    Prediction,
    calibration_error,
    cross_validate,
    evaluate,
    score,
)

CORPUS = Path(__file__).parents[2] / "examples" / "corpus.conll"
EXAMPLE = Example("Ana Ruiz left Vigo today", (Entity(0, 8, "PERSON"), Entity(14, 18, "LOCATION")))
FOUND = [Prediction(0, 3, "PERSON"), Prediction(14, 18, "LOCATION"), Prediction(19, 24, "DATE")]


def test_agrees_with_conlleval(data):
    gold, guess = (read_corpus(data / "conlleval/output.txt", tag_column=n) for n in (3, 4))
    scores = score(gold, [[Prediction(*entity) for entity in e.entities] for e in guess])
    official = (data / "conlleval/result.txt").read_text()
    pattern = r"(\w+): +(?:\S+ )?precision: +(\S+)%; recall: +(\S+)%; FB1: +(\S+)"
    rows = {name: rates for name, *rates in re.findall(pattern, official)}
    ours = {"accuracy": scores, **scores.types}
    assert {
        name: [f"{rate:.2f}" for rate in (row.precision, row.recall, row.f1)]
        for name, row in ours.items()
    } == rows
    counts = [scores.to_json()[name] for name in Counts._fields]
    assert "with {} phrases; found: {} phrases; correct: {}.".format(*counts) in official


def test_a_partial_span_is_wrong_but_its_tokens_count():
    scores = score([EXAMPLE], [FOUND])
    assert scores.types == {"LOCATION": Counts(1, 1, 1), "PERSON": Counts(1, 1, 0)}
    assert scores.tokens["PERSON"] == Counts(2, 1, 1)
    assert (scores.f1, scores.left_out) == (50, {"DATE": 1})


def test_types_can_be_chosen():
    scores = score([EXAMPLE], [FOUND], ["LOCATION", "DATE"])
    assert (scores.precision, scores.recall, scores.left_out) == (50, 100, {"PERSON": 1})


def test_what_nobody_labelled_is_not_judged():
    partly = replace(EXAMPLE, entities=EXAMPLE.entities[:1], known=((9, 13),))
    assert score([partly], [FOUND], ["PERSON", "LOCATION"]).types["LOCATION"] == Counts()
    wrong = [Prediction(9, 13, "PERSON")]
    assert score([partly], [wrong]).types["PERSON"] == Counts(1, 1, 0)


def test_nothing_scores_zero():
    assert score([], []).to_json()["f1"] == 0


def test_calibration_error():
    assert calibration_error([(0.75, True)] * 3 + [(0.75, False)]) == 0
    # Errors of opposite sign in different bins do not cancel.
    assert calibration_error([(1.0, False), (0.0, True)]) == 1
    assert calibration_error([(0.9, True), (0.2, False)]) == pytest.approx(0.15)


def test_the_model_does_not_get_the_corpus_tokens():
    examples = read_corpus(CORPUS)
    letters = [replace(e, words=tuple((n, n + 1) for n in range(len(e.text)))) for e in examples]
    scores = evaluate(load("el"), examples)
    assert scores.f1 > 60
    assert evaluate(load("el"), letters).types == scores.types


def test_each_fold_is_kept_from_its_own_training():
    examples, seen = read_corpus(CORPUS), []

    def train(rest):
        seen.append([at for at, example in enumerate(examples) if example not in rest])
        return load("el")

    scores, folds = cross_validate(train, examples, 3)
    assert seen == [[0, 1], [2, 3, 4], [5, 6, 7]]
    assert scores == evaluate(load("el"), examples)
    assert folds[0].types == evaluate(load("el"), examples[:2], scores.types).types
    with pytest.raises(OnomaError, match="8 documents cannot be cut into 9"):
        cross_validate(train, examples, 9)
