import numpy as np
import pytest

from onoma.models.engines.base import Labelled
from onoma.models.engines.voting import classification, detection
from onoma.models.engines.voting.lexicon import Lexicon, views, word_clusters
from onoma.models.engines.voting.reading import Reading
from onoma.models.engines.voting.symbols import any_bits, together
from onoma.models.examples import Entity, Example
from onoma.models.languages import Language
from onoma.models.spans import TokenSpans
from onoma.models.text.hashing import stretches
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.training import align

NO_DATES = TokenSpans((), *[np.zeros(0, np.int32)] * 4)
PEOPLE = ["Akka", "Bokko", "Cikki", "Dukku", "Ekke"]


def build(code):
    examples = [Example(f"el zabir {n} vino", (Entity(9, 9 + len(n), "PERSON"),)) for n in PEOPLE]
    language = Language(code)
    tokens, gold, known = align(examples, Tokenizer(language))
    corpus = Labelled(tokens, NO_DATES, gold, known, np.ones(5))
    return corpus, Lexicon.build(corpus, language, word_clusters(language))


def read(text, code="es"):
    return Reading(Tokenizer(Language(code))([text]), NO_DATES, build(code)[1].for_new_text())


def true_of(features, row):
    names = (name for name in classification.SETS["F24"] if name[0] in "etgwN")
    return {name for name in names if features[name][row]}


def test_the_sets_have_the_sizes_that_the_paper_defines():
    sizes = {
        name: len(set(names)) for name, names in (detection.SETS | classification.SETS).items()
    }
    del sizes["X"]
    assert list(sizes) == ["C24", "C24r", "C17", "E12", "E17", "F24", "F24c", "R24", "R24c"]
    assert list(sizes.values()) == [24, 20, 16, 12, 17, 24, 25, 11, 12]


def test_figure_1():
    reading = read("Ayer el señor García visitó la ONU\nLuego calló")
    features = detection.token_features(reading, np.arange(9))
    assert [int(features[f"C{n}"][3]) for n in range(1, 8)] == [1, 0, 0, 0, 0, 1, 1]
    assert features["c1"][3] == features["a"][2] != features["c2"][3] == features["a"][4]
    assert features["c2"][6] == features["c1"][7] == features["c1"][0] == 0
    assert features["p"].tolist() == [0, 1, 2, 3, 4, 5, 5, 0, 1]
    marked = {
        name: np.flatnonzero(features[name]).tolist() for name in ("aC", "aD", "aT", "d1", "wT")
    }
    assert marked == {"aC": [6], "aD": [3, 6], "aT": [2], "d1": [2, 5], "wT": [0, 1, 3, 4, 5]}


def test_figure_2():
    reading = read("el alcalde Pablo Zozo fue de BUENOS AIRES al Banco Zozo y al Premio Zozo")
    start = np.array([2, 6, 9, 13])
    features = classification.span_features(reading, start, start + 2)
    assert [true_of(features, row) for row in range(4)] == [
        {"tP", "gP", "NoE"},
        {"gL", "wL"},
        {"eO", "gO", "NoE"},
        {"eM", "NoE"},
    ]
    assert features["s"][0] == features["s"][2]
    assert features["clx"][0] == features["clx"][2] != features["clx"][1]


def test_a_language_with_no_pack_gets_its_lists_from_the_corpus():
    features = classification.span_features(read("zabir Akka", "xx"), np.array([1]), np.array([2]))
    assert true_of(features, 0) == {"tP", "gP", "wP"}


def test_in_training_no_name_is_found_in_a_list_that_it_put_there():
    corpus, lexicon = build("xx")
    reading = Reading(corpus.tokens, NO_DATES, lexicon, views(corpus.tokens))
    features = classification.span_features(reading, corpus.gold.start, corpus.gold.end)
    assert [true_of(features, row) for row in range(5)] == [{"tP", "NoE"}] * 5


def test_quotations_end_with_their_mark_or_their_sentence():
    quotation = read('vio «La vida» y dos" más "sin fin\nOtra').quotation
    assert quotation.tolist() == [-1, -1, 1, 1, 1, -1, -1, -1, -1, -1, 9, 9, -1]


@pytest.mark.parametrize("seed", range(5))
def test_symbols_are_equal_just_when_their_values_are(seed):
    rng = np.random.default_rng(seed)
    values, start = rng.integers(3, size=40).astype(np.uint64), rng.integers(38, size=60)
    end = start + rng.integers(1, 4, size=60)
    plain = [tuple(values[s:e]) for s, e in zip(start, end, strict=True)]
    for symbols, meant in (
        (stretches(values, start, end), plain),
        (together(start, end), list(zip(start, end, strict=True))),
    ):
        assert len(set(symbols)) == len(set(meant)) == len(set(zip(symbols, meant, strict=True)))
    assert any_bits(values, start, end).tolist() == [np.bitwise_or.reduce(p) for p in plain]
