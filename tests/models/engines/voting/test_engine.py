import json
import pickle
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.apps.cli import main
from onoma.common.errors import OnomaError
from onoma.models.corpora import read_corpus
from onoma.models.engines.voting import engine
from onoma.models.engines.voting.options import CLASSIFIERS, DETECTORS, PRESETS
from onoma.models.examples import Entity, Example
from onoma.models.recognizer import Recognizer
from onoma.models.scoring import evaluate, predict
from onoma.models.training import train

FRAMES = {
    "PERSON": ("gisteren sprak mevrouw ", " met ons."),
    "SHIP": ("daar vaart het schip ", " naar zee."),
    "LOCATION": ("wij wonen graag in ", ", zei hij."),
}


def corpus(count, seed):
    """A language with no pack, and a label of its own. No name is likely to come twice."""
    rng, examples = random.Random(seed), []
    for _ in range(count):
        kind, (before, after) = rng.choice(list(FRAMES.items()))
        words = ("".join(rng.choices("aeioklmnrst", k=6)).title() for _ in range(rng.randint(1, 3)))
        name = " ".join(words)
        entity = Entity(len(before), len(before + name), kind)
        examples.append(Example(before + name + after, (entity,)))
    return examples


TRAINING, TEST = corpus(150, 0), corpus(60, 1)


@pytest.fixture(scope="module", params=PRESETS)
def model(request):
    return train(TRAINING, "nl", "voting", {"preset": request.param})


def test_it_learns_any_language_and_labels(model):
    assert model.types == ("LOCATION", "PERSON", "SHIP")
    assert evaluate(model, TEST).f1 > 95


def test_a_saved_model_gives_the_same_answers(model):
    loaded = Recognizer.from_bytes(model.to_bytes())
    assert predict(loaded, TEST) == predict(model, TEST)
    first = model.first_pass(model.tag_temporal(model.tokenize([TEST[0].text])))
    assert len(loaded.second_pass(pickle.loads(pickle.dumps(first)))) == 1


@given(
    texts=st.lists(st.text('Aa b.«"\n1😀', max_size=40) | st.sampled_from([e.text for e in TEST]))
)
def test_a_documents_mentions_are_sound_and_its_own(model, texts):
    together = model.tag(texts)
    assert together == [model.tag([text])[0] for text in texts]
    for mentions in together:
        assert all(0 <= m.confidence <= 1 and m.text and "\n" not in m.text for m in mentions)


def test_the_size_of_the_chunks_changes_nothing(model, monkeypatch):
    whole = predict(model, TEST)
    monkeypatch.setattr(engine, "_CHUNK", 7)
    assert predict(model, TEST) == whole


def test_every_named_voter_trains_and_is_weighed_on_the_development_corpus():
    options = {"detectors": list(DETECTORS), "classifiers": ", ".join(CLASSIFIERS)}
    model = train(TRAINING, "nl", "voting", {**options, "vote": "weighted", "development": TEST})
    weights = model.engine.parts()[0]["classifiers"]["weights"]
    assert list(weights) == list(CLASSIFIERS)
    # The Markov model sees only the name, and these names say nothing of their type.
    assert weights["HMM"] < weights["ME-F24"] / 5
    assert evaluate(model, TEST).f1 > 95


def test_training_is_repeatable():
    assert len({train(TRAINING, "nl", "voting").digest for _ in range(2)}) == 1


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("count", [1, 2, 9])
def test_a_few_sentences_are_enough_to_train_on(preset, count):
    model = train(TRAINING[:count], "nl", "voting", {"preset": preset})
    assert evaluate(model, TRAINING[:count]).recall > 0


def test_unlabelled_stretches_teach_nothing():
    unread = [replace(example, entities=(), known=()) for example in corpus(400, 2)]
    assert evaluate(train([*TRAINING, *unread], "nl", "voting"), TEST).f1 > 95


def test_word_vectors_tell_the_types_of_names_never_seen(tmp_path):
    rng = random.Random(0)
    names = {"".join(rng.choices("aeioklmnrst", k=6)).title(): n % 2 for n in range(120)}
    lines = (
        f"{name} {kind} {1 - kind} {rng.random() / 9} {rng.random() / 9}"
        for name, kind in names.items()
    )
    (tmp_path / "vectors.txt").write_text("\n".join(lines))
    examples = [Example(f"zie {n} nu", (Entity(4, 10, "AB"[kind]),)) for n, kind in names.items()]
    model = train(examples[:80], "nl", "voting", {"vectors": tmp_path / "vectors.txt"})
    assert evaluate(Recognizer.from_bytes(model.to_bytes()), examples[80:]).f1 > 90


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"epochs": 3}, "no option 'epochs'; choose from preset, detectors"),
        ({"preset": ["paper"]}, "no preset .*choose from extended, paper"),
        ({"detectors": "TMB-F24"}, "no detector 'TMB-F24'; choose from HMM-CD"),
        ({"classifiers": []}, "no classifier"),
        ({"vote": 1}, "no vote 1; choose from simple, weighted, soft"),
        ({"development": "nowhere.conll"}, "nowhere.conll: cannot be read"),
        ({"development": ["a.conll"]}, "development must be the path of one corpus"),
        ({"development": [Example("ja", (Entity(0, 2, "X"),))]}, "has no names of the types"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(OnomaError, match=message):
        train(TRAINING[:5], "nl", "voting", options)


def test_from_the_command_line(tmp_path, capsys):
    path, output = tmp_path / "corpus.jsonl", str(tmp_path / "voting.onoma")
    rows = ({"text": e.text, "entities": [e.entities[0]._asdict()]} for e in TRAINING)
    path.write_text("\n".join(map(json.dumps, rows)))
    recipe = ["--engine", "voting", "--language", "nl", "--option", f"development={path}"]
    assert not main(["train", str(path), "--output", output, *recipe])
    capsys.readouterr()
    assert not main(["evaluate", str(path), "--model", output, "--json"])
    assert json.loads(capsys.readouterr().out)["f1"] > 95


@pytest.mark.parametrize(("preset", "floor"), [("extended", 70.2), ("paper", 65.1)])
def test_accuracy_floor_on_a_fifth_of_conll_2002(data, preset, floor):
    """Each floor is about a point under the figure measured when it was set."""
    folder = data / "es" / "conll2002"
    training, testa = (read_corpus(folder / f"esp.{part}.gz") for part in ("train", "testa"))
    options = {"preset": preset, "development": training[1::25]}
    assert evaluate(train(training[::5], "es", "voting", options), testa).f1 > floor
