import random
import re

import numpy as np
import pytest

from onoma.common.errors import OnomaError
from onoma.models import load
from onoma.models.engines.two_pass import vectors
from onoma.models.engines.two_pass.lexicon import build_lexicon
from onoma.models.engines.two_pass.vectors import read_vectors
from onoma.models.examples import Entity, Example
from onoma.models.languages import Language
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.training import align, train


def invented(count, seed):
    """Sentences in which only the context tells a ship from a captain."""
    draw = random.Random(seed)
    examples = []
    for _ in range(count):
        name = "".join(draw.choices(["κα", "λο", "μη", "τσι", "ρα", "νε"], k=4)).title()
        before, type_ = draw.choice([("Ήρθε το πλοίο ", "SHIP"), ("Ήρθε ο καπετάν ", "PERSON")])
        entity = Entity(len(before), len(before) + len(name), type_)
        examples.append(Example(f"{before}{name} στο λιμάνι.", (entity,)))
    return examples


def found(model, examples):
    tagged = model.tag([example.text for example in examples])
    return [tuple(Entity(m.start, m.end, m.type) for m in mentions) for mentions in tagged]


@pytest.mark.parametrize(("count", "whole"), [(3, False), (40, True)])
def test_sentence_rules_give_way_to_a_corpus_whose_names_they_cut(count, whole):
    def example(text, name):
        words = tuple(word.span() for word in re.finditer(r"\w+|\.", text))
        start = text.index(name)
        return Example(text, (Entity(start, start + len(name), "ORGANIZATION"),), words=words)

    name = "Ministerio de Agricultura. Pesca"
    examples = [example(f"Habló el {name} con {n} barcos.", name) for n in range(count)]
    examples += [example(f"Ayer llegó Iberia con {n} aviones.", "Iberia") for n in range(40)]
    model = train(examples, "es", options={"epochs": 4})
    assert (found(model, examples[:1]) == [examples[0].entities]) is whole


def test_a_model_keeps_its_own_labels_and_survives_its_file(tmp_path):
    model = train(invented(100, 0), "el", card={"licence": "MIT"})
    model.save(tmp_path / "new" / "m[1].onoma")
    again, unseen = load(tmp_path / "new" / "m[1].onoma"), invented(20, 1)
    assert found(again, unseen) == [example.entities for example in unseen]
    assert (again.digest, again.card) == (model.digest, {"licence": "MIT"})


def test_training_is_repeatable():
    assert train(invented(50, 0), "el").to_bytes() == train(invented(50, 0), "el").to_bytes()


def test_one_sentence_is_enough_to_train_on():
    examples = invented(1, 0)
    assert found(train(examples, "el"), examples) == [examples[0].entities]


def test_a_changed_file_is_loaded_again(tmp_path):
    for seed in (0, 1):
        model = train(invented(10, seed), "el")
        model.save(tmp_path / "m.onoma")
        assert load(tmp_path / "m.onoma").digest == model.digest


@pytest.mark.parametrize("header", ["", "600 8\n"])
def test_vectors_from_a_text_file(tmp_path, header):
    table = np.random.default_rng(0).normal(size=(600, 8)).round(3)
    words = ["πλοίο", "καπετάν", "λιμάνι", *(f"λέξη{number}" for number in range(597))]
    lines = (
        f"{word} {' '.join(map(str, row))} \r\n" for word, row in zip(words, table, strict=True)
    )
    (tmp_path / "v.vec").write_text(header + "".join(lines), "utf-8")
    assert read_vectors(tmp_path / "v.vec").words == words
    model = train(invented(700, 0), "el", options={"vectors": str(tmp_path / "v.vec")})
    assert model.engine.lexicon.topics.size
    assert found(model, invented(9, 1)) == [example.entities for example in invented(9, 1)]


def test_clusters_from_unlabelled_text():
    texts = [example.text for example in invented(3000, 2)]
    model = train(invented(50, 0), "el", options={"unlabelled": texts})
    assert len(np.unique(model.engine.lexicon.codes[:, 0])) > 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"language": "Greek"}, "ISO 639"),
        ({"engine": "crf"}, "choose from two-pass, rbf, voting"),
        ({"options": {"epoch": 3}}, "no option 'epoch'"),
        ({"options": {"epochs": "many"}}, "epochs must be a whole number from 1, not 'many'"),
        ({"options": {"dropout": 1}}, "dropout must be a number from 0 to 0.99, not 1"),
        ({"options": {"rate": float("nan")}}, "rate must be a number from 0, not nan"),
        ({"options": {"seed": True}}, "seed must be a whole number"),
        ({"options": {"capitals": 2}}, "capitals must be a number from 0 to 1"),
        ({"options": {"vectors": "absent.vec"}}, "no vectors at"),
        ({"options": {"vectors": __file__}}, "not a text file of word vectors"),
        ({"options": {"lists": [["Άρτα"]] * 9}}, "9 word lists; the limit is 8"),
        ({"options": {"names": dict.fromkeys("abcdefghijklmn", ("Άρτα",))}}, "the limit is 13"),
        ({"examples": [Example("Τίποτα.", ())]}, "no labelled names"),
    ],
)
def test_what_cannot_be_trained(arguments, message):
    with pytest.raises(OnomaError, match=message):
        train(**{"examples": invented(5, 0), "language": "el", **arguments})


def test_aligning_nested_broken_and_partly_known_names():
    text = "Δήμος Άρτας και Νέα\nΥόρκη εδώ"
    names = (Entity(0, 11, "O"), Entity(6, 11, "L"), Entity(16, 25, "L"))
    example = Example(text, names, known=((0, 25),))
    _, gold, known = align([example], Tokenizer(Language("el")))
    assert (gold.start.tolist(), gold.end.tolist()) == ([0], [2])
    assert known.tolist() == [True, True, True, False, False, False]


def test_a_name_that_overlaps_only_a_dropped_one_is_kept():
    names = (Entity(0, 3, "A"), Entity(2, 7, "B"), Entity(6, 9, "C"))
    _, gold, _ = align([Example("α β γ δ ε", names)], Tokenizer(Language("el")))
    assert [gold.types[label] for label in gold.type] == ["A", "C"]


def test_the_rows_of_a_large_spacy_table_are_shared_and_never_wrap(tmp_path, monkeypatch):
    table = np.array([[1, 0], [0, 1], [0.1, 1], [1, 0.1]], np.float32)
    (tmp_path / "key2row").touch()
    stored = vectors.Vectors(list("abcde"), np.array([0, 1, 2, 3, 3]), table)
    monkeypatch.setattr(vectors, "read_spacy", lambda _: stored)
    monkeypatch.setattr(vectors, "MAX_VECTORS", 2)
    assert read_vectors(tmp_path).rows.tolist() == [0, 1, 1, 0, 0]
    with pytest.raises(ValueError, match="65,536 vectors"):
        build_lexicon(Language("el"), ["α"], np.array([65_535]), np.zeros((65_536, 2)))


def test_a_model_may_leave_out_what_it_is_unsure_of(tmp_path):
    texts = [example.text for example in invented(9, 1)]
    scores = [m.confidence for [m] in train(invented(50, 0), "el").tag(texts)]
    floor = (min(scores) + max(scores)) / 2
    train(invented(50, 0), "el", options={"least_confidence": floor}).save(tmp_path / "m.onoma")
    kept = [m.confidence for found in load(tmp_path / "m.onoma").tag(texts) for m in found]
    assert kept == [score for score in scores if score >= floor] != scores
