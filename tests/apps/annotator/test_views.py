import random
import sqlite3
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from onoma.apps.annotator.checks import Check, advice
from onoma.apps.annotator.project import CHECK, FILE, SEARCH
from onoma.apps.annotator.session import Item
from onoma.apps.annotator.views import annotator
from onoma.models import Recognizer, load
from onoma.models.active.pool import NO_NAME, SECOND, Span
from onoma.models.active.questions import Question
from onoma.models.active.simulation import answer
from onoma.models.corpora import Corpus, read_corpus
from onoma.models.engines.two_pass.tags import to_tags
from onoma.models.examples import Example
from onoma.models.scoring import evaluate
from onoma.models.training import align
from tests.models.active.invented import TYPES, news

TEXT = Example("Ήρθε ο Νίκος Βάρδας στην Άρτα.\nΈφυγε από την ΑΡΤΑ.", ())


def post(session, action, headers=None, **fields):
    body = {"turn": session.turn, **fields}
    return annotator(session).test_client().post(f"/{action}", json=body, headers=headers)


def teach(session, count):
    """Answer truly, letting the model catch up now and then."""
    ledger = session.ledger
    gold = to_tags(align(news(40), ledger.start.tokenizer, TYPES)[1], len(ledger.pool))
    with session.learning(), session.lock:
        for number in range(1, count + 1):
            session.answer(answer(Question(session.item.guess.start, session.item.guess), gold))
            if number % 10 == 0:
                assert session.lock.wait_for(lambda: not session.is_learning, 120)


def test_the_model_learns_in_the_background_and_the_curves_show_it(open_session):
    session = open_session(test=Corpus(Path("held-out"), news(20, seed=1)))
    teach(session, 60)
    state = annotator(session).test_client().get("/state").json
    assert (state["answers"], sum(state["counts"]), state["fault"]) == (60, 60, None)
    curves = state["curves"]
    assert curves["test"][0] == [0, 0] and curves["test"][-1][1] > 85
    assert curves["check"][-1][0] == curves["start"][-1][0] == 56
    assert curves["check"][-1][1] > 50 and curves["start"][-1][1] == 0


@pytest.mark.parametrize("name", ["answers.jsonl", "answers.conll"])
def test_an_exported_corpus_reads_back_with_the_same_labels(open_session, tmp_path, name):
    session = open_session()
    teach(session, 30)
    (tmp_path / name).write_bytes(annotator(session).test_client().get(f"/export/{name}").data)
    tokens, names, known = align(
        read_corpus(tmp_path / name), session.ledger.start.tokenizer, TYPES
    )
    labels = session.ledger.labels
    assert to_tags(names, len(tokens))[known].tolist() == labels.tags[labels.stage > 0].tolist()
    assert not known.all()


def test_the_exported_model_has_learned(open_session):
    session = open_session()
    client = annotator(session).test_client()
    assert "no answers" in client.get("/export/model.onoma").text
    teach(session, 50)
    model = Recognizer.from_bytes(client.get("/export/model.onoma").data)
    assert evaluate(model, news(20, seed=1)).f1 > 85
    assert client.get("/export/project.sqlite").status_code == 404


def test_undo_brings_back_the_item_and_the_answer_that_was_replaced(open_session):
    session = open_session([TEXT])
    post(session, "answer", start=2, end=4, type=0)
    before, item = session.ledger.labels.copy(), session.item
    post(session, "answer", start=3, end=6, type=1)
    post(session, "skip")
    post(session, "undo")
    assert post(session, "undo").json["last"] == {"text": "Νίκος Βάρδας", "said": "PERSON"}
    assert session.item == item
    for labels in (session.ledger.labels, open_session().ledger.labels):
        assert np.array_equal(labels.tags, before.tags) and not labels.skipped.any()


def test_skipping_everything_labels_nothing_and_ends(open_session):
    session, seen = open_session([TEXT]), []
    while session.item:
        seen.append(session.item.guess)
        assert post(session, "skip").status_code == 200
    assert len(set(seen)) == len(seen) > 4 and not len(session.ledger.labels)
    assert open_session().item is None
    assert post(session, "skip").json["error"] == "there is no question to answer"


def test_a_sitting_can_feed_the_second_pass(open_session):
    teach(open_session(), 10)
    session = open_session(stage=SECOND)
    teach(session, 10)
    assert [a.stage for a in session.ledger.project.answers()] == [1] * 10 + [2] * 10
    model = Recognizer.from_bytes(annotator(session).test_client().get("/export/m.onoma").data)
    assert model.engine.second_weights.any()


def test_a_search_finds_every_spelling_and_then_returns_to_the_question(open_session):
    session = open_session([TEXT], "passive")
    first, found = session.item, []
    post(session, "search", phrase="αρτα")
    while session.item.reason == "search":
        found.append(session.item.guess.start)
        post(session, "answer", **session.item.guess._replace(type=2)._asdict())
    assert (sorted(found), session.item) == ([5, 10], first)
    for phrase in ("Άρτα", "", ". Έφυγε", "Νίκος " * 50):
        assert "nowhere in the pool" in post(session, "search", phrase=phrase).json["error"]


@pytest.mark.parametrize(
    "span", [(2, 2, 0), (-1, 1, 0), (2, 99, 0), (5, 8, 0), (2, 3, 3), (2, 3, -2), (2, "3", 0)]
)
def test_a_bad_answer_is_refused_and_stores_nothing(open_session, span):
    session = open_session([TEXT])
    response = post(session, "answer", **Span(*span)._asdict())
    assert response.status_code == 400 and response.json["error"]
    assert not session.ledger.project.answers()


def test_an_answer_from_a_stale_tab_or_another_origin_is_refused(open_session):
    session, span = open_session([TEXT]), {"start": 2, "end": 4, "type": 0}
    turn = session.turn
    assert post(session, "answer", {"Origin": "http://news.example"}, **span).status_code == 403
    assert post(session, "answer", **span).status_code == 200
    assert post(session, "answer", turn=turn, **span).status_code == 409
    assert len(session.ledger.project.answers()) == 1
    client = annotator(session).test_client()
    assert client.get("/state", headers={"Host": "news.example"}).status_code == 400


def test_the_page_does_not_move_on_if_the_answer_cannot_be_stored(open_session):
    session = open_session([TEXT])
    database = sqlite3.connect(session.ledger.project.folder / FILE)
    database.execute(
        "CREATE TRIGGER full BEFORE INSERT ON answers BEGIN SELECT raise(FAIL, 'full'); END"
    )
    database.close()
    turn, response = session.turn, post(session, "answer", start=2, end=4, type=0)
    assert response.json["error"].endswith("full") and response.json["turn"] == turn
    assert not len(session.ledger.labels)


def test_a_change_of_mind_keeps_later_answers_survives_a_restart_and_is_undone(open_session):
    session = open_session([TEXT])
    post(session, "answer", start=2, end=5, type=1)
    post(session, "answer", start=5, end=6, type=2)
    before, item = session.ledger.labels.copy(), session.item
    assert post(session, "review", number=0).json["item"]["type"] == 1
    assert post(session, "answer", start=3, end=4, type=0).json["counts"] == [1, 0, 1, 0]
    assert session.item == item
    for ledger in (session.ledger, open_session().ledger):
        assert ledger.labels.tags[2:6].tolist() == [-1, 4, -1, 12]
    assert post(session, "undo").json["item"]["reason"] == "review"
    assert np.array_equal(session.ledger.labels.tags, before.tags)
    post(session, "cancel")
    assert session.item == item and len(session.ledger.project.answers()) == 2
    assert "no longer there" in post(session, "review", number=7).json["error"]


def test_a_dropped_article_leaves_the_exports_until_it_is_restored(open_session):
    session = open_session([TEXT, replace(TEXT, text=f"{TEXT.text} Τέλος.")], "passive")
    client = annotator(session).test_client()
    post(session, "answer", start=2, end=4, type=0)
    post(session, "drop")
    assert post(session, "answer", start=14, end=16, type=0).json["answers"] == 1
    assert ["Τέλος" in line for line in client.get("/export/a.jsonl").text.splitlines()] == [True]
    rows = client.get("/answers").json["rows"]
    assert [row["said"] for row in rows] == ["PERSON", "article dropped"]
    assert post(session, "review", number=rows[1]["number"]).json["answers"] == 2
    assert len(client.get("/export/a.jsonl").text.splitlines()) == 2
    assert open_session().ledger.standing() == session.ledger.standing()


@pytest.mark.parametrize("seed", range(5))
def test_any_sitting_leaves_the_labels_that_a_restart_finds(open_session, seed):
    session, dice = open_session(news(3)), random.Random(seed)
    for action in dice.choices(["answer", "skip", "undo", "review", "drop"], [9, 2, 3, 4, 1], k=80):
        start = session.item.guess.start + dice.randint(-1, 1) if session.item else 0
        span = {"start": start, "end": start + dice.randint(1, 3), "type": dice.randint(-1, 2)}
        number = dice.choice([0, *session.ledger.standing()])
        assert post(session, action, number=number, **span).status_code in (200, 400)
    again, labels = open_session().ledger, session.ledger.labels
    assert again.standing() == session.ledger.standing() != {}
    assert np.array_equal(again.labels.tags, labels.tags)
    assert np.array_equal(again.labels.skipped, labels.skipped)


def test_a_changed_spot_check_is_marked_afresh(open_session):
    session = open_session([TEXT], start=load("el"))
    person = session.ledger.start.types.index("PERSON")
    session.item = Item(Span(2, 4, person), CHECK)
    for type_, right in ((NO_NAME, False), (person, True)):
        post(session, "answer", start=2, end=4, type=type_)
        given = list(session.ledger.standing().values())
        assert session.judge.checks(given) == [Check(1, right, right, False)]
        post(session, "review", number=0)


@pytest.mark.parametrize(
    ("both", "taught", "start", "neither", "said"),
    [
        (9, 0, 0, 1, "Go on: it takes 20"),
        (28, 0, 0, 2, "You can stop: your model is seldom wrong, but not clearly better"),
        (20, 3, 1, 6, "Go on: your model is often wrong, and not yet clearly better"),
        (10, 9, 1, 10, "Go on: your model beats"),
        (20, 8, 0, 2, "You can stop: your model beats"),
        (5, 0, 5, 0, "Stop and look through your answers"),
    ],
)
def test_the_advice_follows_the_checks(both, taught, start, neither, said):
    marks = [(1, 1)] * both + [(1, 0)] * taught + [(0, 1)] * start + [(0, 0)] * neither
    assert advice([Check(0, *mark, False) for mark in marks]).startswith(said)


def test_examples_of_a_new_type_bring_questions_on_what_it_would_take(open_session):
    session = open_session(news(60, (*TYPES, "SHIP")), start=load("el"), added=["SHIP"])
    ledger, ship = session.ledger, len(load("el").types)
    words = ledger.pool.tokens.strings()
    with session.learning(), session.lock:
        for at in [at + 1 for at, word in enumerate(words) if word == "πλοίο"][:5]:
            session.item = Item(Span(at, at + 1, NO_NAME), SEARCH)
            session.answer(Span(at, at + 1, ship))
        assert session.lock.wait_for(lambda: not session.is_learning, 120)
    state = post(session, "skip").json
    assert (state["item"]["reason"], state["taking"]) == ("takeover", ["SHIP"])
    assert words[state["item"]["start"] - 1] == "πλοίο"
    assert state["advice"] == "Go on: the model has yet to learn SHIP."
