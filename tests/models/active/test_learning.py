from dataclasses import replace

import numpy as np
import pytest

from onoma.common.errors import OnomaError
from onoma.models import Recognizer, load
from onoma.models.active.curves import labels_to_reach
from onoma.models.active.learner import Learner
from onoma.models.active.pool import NO_NAME, SECOND, Labels, Pool, Span
from onoma.models.active.questions import Batch, Question
from onoma.models.active.simulation import Plan, answer, replay
from onoma.models.active.start import OWN, from_nothing, with_types
from onoma.models.active.strategies import STRATEGIES, in_order
from onoma.models.corpora import read_corpus
from onoma.models.examples import Example
from onoma.models.scoring import evaluate
from onoma.models.training import train
from tests.models.active.invented import TYPES, news


@pytest.fixture(scope="module")
def empty():
    return from_nothing("el", TYPES)


def final(start, corpus, plan):
    *_, last = replay(start, corpus, plan)
    return last


def taught(start, text, *spans):
    pool = Pool([Example(text, ())], start.tokenizer)
    labels = Labels.none(len(pool))
    for span in spans:
        labels.put(span)
    return Learner(start, pool).train(labels), pool, labels


def test_from_nothing_holds_nothing_that_was_learned(empty):
    engine = empty.engine
    assert not len(empty.tokenizer.splitter.weights) and not len(empty.patterns)
    assert not engine.first_weights.any() and not engine.second_weights.any()
    assert len(engine.lexicon.keys) == 1 and not len(engine.sure_fire.exceptions)
    assert empty.card["licence"] == OWN


def test_word_clusters_come_from_the_pool_if_it_is_large_enough():
    texts = [example.text for example in news(600)]
    assert len(from_nothing("el", TYPES, texts).engine.lexicon.keys) > 100
    assert from_nothing("el", TYPES, texts[:3]).card["sources"] == []


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_spends_its_budget_and_learns(empty, strategy):
    rounds = list(replay(empty, news(80), Plan(strategy, 120, batch=40, parts=2)))
    assert [state.labelled for state in rounds] == [0, 40, 80, 120]
    assert evaluate(rounds[-1].model, news(30, seed=1)).f1 > 85


def test_the_same_seed_gives_the_same_model(empty):
    plan = Plan("margin", 20, batch=10)
    models = [final(empty, news(20), replace(plan, seed=seed)).model for seed in (1, 1, 2)]
    first, again, other = (model.engine.first_weights for model in models)
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_a_small_corpus_is_used_up_before_the_budget(empty):
    corpus = news(4)
    last = final(empty, corpus, Plan("margin"))
    assert 0 < last.labelled < len(Pool(corpus, empty.tokenizer))
    assert evaluate(last.model, corpus).f1 == 100


def test_an_unlabelled_name_is_not_learned_as_a_plain_word(empty):
    # The same name stands unlabelled nine times, each in a run with a labelled plain word.
    text = "Χθες στην Άρτα έβρεξε.\n" * 10
    plain = [Span(5 * line, 5 * line + 1, NO_NAME) for line in range(10)]
    model, *_ = taught(empty, text, Span(2, 3, 2), *plain)
    assert [m.text for m in model.tag([text])[0] if m.type == "LOCATION"] == ["Άρτα"] * 10


def test_sure_fire_temporal_labelled_and_skipped_tokens_are_not_asked_about():
    start = load("el")
    pool = Pool(
        [Example("Ο Νίκος πήγε με το τρένο στην Άρτα στις 12 Μαΐου 2003.", ())], start.tokenizer
    )
    labels, words = Labels.none(len(pool)), pool.tokens.strings()

    def asked():
        return {words[at] for at in Batch(start, pool, labels, 0).rank(in_order, 9, None)}

    assert {"Νίκος", "Άρτα"} <= asked() and not asked() & {"τρένο", "12", "Μαΐου", "2003"}
    labels.put(Span(1, 2, 0))
    labels.skipped[words.index("Άρτα")] = True
    assert not asked() & {"Νίκος", "Άρτα"}


def test_a_question_shows_the_whole_name_around_its_token():
    start = load("el")
    pool = Pool([Example("Μίλησε ο κ. Κώστας Σημίτης χθες.", ())], start.tokenizer)
    labels = Labels.none(len(pool))
    questions = Batch(start, pool, labels, 0).questions(np.array([4, 3]), labels)
    first = next(questions)
    assert first == Question(4, Span(3, 5, start.types.index("PERSON")))
    labels.put(first.guess)
    assert next(questions, None) is None


@pytest.mark.parametrize(
    ("token", "guess", "said"),
    [
        (1, (1, 2, NO_NAME), (1, 3, 0)),
        (0, (0, 2, 1), (1, 3, 0)),
        (3, (3, 5, 1), (3, 5, NO_NAME)),
        (4, (4, 6, 1), (4, 5, NO_NAME)),
    ],
)
def test_the_corpus_answers_as_a_person_would(token, guess, said):
    assert answer(Question(token, Span(*guess)), np.array([0, 1, 3, 0, 0, -1])) == said


def test_dates_teach_patterns():
    types = (*TYPES, "DATE")
    model = final(from_nothing("el", types), news(60, types), Plan("margin", 120, batch=30)).model
    assert len(model.patterns)
    assert evaluate(model, news(30, types, seed=1), ["DATE"], rules=False).f1 > 90


def test_one_answer_lets_a_word_in_small_letters_be_a_name():
    model, *_ = taught(from_nothing("el", ["DISEASE"]), "πέρασε βαριά γρίπη", Span(2, 3, 0))
    assert [(m.text, m.type) for m in model.tag(["έχει γρίπη"])[0]] == [("γρίπη", "DISEASE")]


def test_a_stop_that_ends_one_name_does_not_make_every_stop_a_candidate(empty):
    text = "Ήρθε η Ολυμπιακή Αεροπορ. και η πτήση έφυγε" + ". και πάλι" * 20
    model, *_ = taught(empty, text, Span(2, 5, 1))
    assert not len(model.engine.sure_fire.exceptions)


def test_the_second_pass_learns_with_the_first_left_alone(empty):
    first = final(empty, news(20), Plan("margin", 15)).model
    second = final(first, news(60, seed=2), Plan("margin", 150, batch=50, stage=SECOND)).model
    assert np.array_equal(first.engine.first_weights, second.engine.first_weights)
    test = news(40, seed=1)
    assert evaluate(second, test).f1 > evaluate(first, test).f1


def test_a_shipped_model_learns_a_new_type_keeps_the_old_and_passes_on_its_licence():
    types = (*TYPES, "SHIP")
    card = {"licence": "CC BY-NC-SA 4.0", "sources": ["elNER"], "scores": {"dev": 90}}
    start = with_types(replace(load("el"), card=card), ["SHIP", "SPARE", "PERSON"])
    assert start.types == (*load("el").types, "SHIP", "SPARE")
    texts = [example.text for example in news(20)]
    assert start.find(texts).type.tolist() == load("el").find(texts).type.tolist()
    last = final(start, news(150, types), Plan("margin", 50, True, batch=12, examples=15))
    assert last.answers == 50
    model = Recognizer.from_bytes(last.model.to_bytes())
    assert evaluate(model, news(40, types, seed=1), ["SHIP"]).f1 > 85
    found = model.tag(["Ο κ. Σημίτης μίλησε στη Βουλή για την Κύπρο."])[0]
    assert [m.type for m in found] == ["PERSON", "ORGANIZATION", "LOCATION"]
    assert (model.card["licence"], model.card["sources"][0]) == (card["licence"], "elNER")
    assert "scores" not in model.card


def test_two_new_types_are_told_apart_and_one_may_be_in_small_letters():
    types = (*TYPES, "SHIP", "DISEASE")
    plan = Plan("margin", 40, True, batch=10, examples=10)
    model = final(with_types(load("el"), types), news(150, types), plan).model
    scores = evaluate(model, news(40, types, seed=1), ["SHIP", "DISEASE"]).types
    assert min(counts.f1 for counts in scores.values()) > 85


def test_another_engine_is_refused():
    with pytest.raises(OnomaError, match="only a two-pass model"):
        with_types(train(news(10), "el", "rbf"), [])


def test_labels_to_reach_interpolates():
    labels, scores = np.array([100, 200, 300]), np.array([50.0, 70.0, 60.0])
    assert [labels_to_reach(labels, scores, goal) for goal in (40, 65, 71)] == [100, 175, np.inf]


def test_margins_beat_random_choice_on_elner(data):
    corpus, dev = (read_corpus(data / f"el/elner4/{s}.iob2.gz") for s in ("train", "dev"))
    start = from_nothing("el", [*TYPES, "MISC"])
    active, random = (
        evaluate(final(start, corpus[:6000], Plan(name, 1500)).model, dev).f1
        for name in ("margin", "random")
    )
    assert active > random + 3
