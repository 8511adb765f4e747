"""The models that are free for commercial use, as they are shipped."""

import datetime

import pytest

from onoma.models import load, shipped_languages
from onoma.models.corpora import read_corpus
from onoma.models.scoring import evaluate
from onoma.pipelines.recipes.editing import NAMES

# On dev data, about a point and a half under the models' scores.
FLOORS = [
    ("es", "es/conll2002/esp.testa.gz", 80),
    ("pt", "pt/harem/CDPrimeiroHAREMprimeiroevento.xml.gz", 68),
    ("en", "en/uner-ewt-dev.iob2.gz", 70.7),
]
NEWS = {
    "es": "La ministra Elena Ferrer viajó ayer a Buenos Aires con un equipo del Banco Mundial.",
    "pt": "A ministra Elena Ferrer viajou ontem a Buenos Aires com uma delegação do Banco Mundial.",
    "en": "Minister Elena Ferrer flew yesterday to Buenos Aires with a team from the World Bank.",
}


@pytest.mark.parametrize(("language", "corpus", "floor"), FLOORS)
def test_accuracy_on_a_corpus_that_was_not_trained_on(data, language, corpus, floor):
    assert evaluate(load(language), read_corpus(data / corpus), NAMES).f1 >= floor


@pytest.mark.parametrize(("language", "text"), NEWS.items())
def test_names_and_a_dated_day(language, text):
    [mentions] = load(language).tag([text], dates=[datetime.date(2024, 3, 1)])
    assert [(mention.type, mention.value or mention.name) for mention in mentions] == [
        ("PERSON", "Elena Ferrer"),
        ("DATE", "2024-02-29"),
        ("LOCATION", "Buenos Aires"),
        ("ORGANIZATION", "World Bank" if language == "en" else "Banco Mundial"),
    ]


def test_the_open_greek_model_is_no_language_and_has_nothing_of_elner():
    model = load("el-open")
    assert model.language.code == "el" and "el-open" not in shipped_languages()
    assert not any(
        "elner" in corpus["name"] or "teacher" in corpus["name"] for corpus in model.card["corpora"]
    )
    [mentions] = model.tag(["Ο κ. Σημίτης μίλησε χθες στη Βουλή για την Κύπρο."])
    assert [mention.type for mention in mentions] == ["PERSON", "DATE", "ORGANIZATION", "LOCATION"]


@pytest.mark.parametrize("language", [*NEWS, "el-open"])
def test_the_card_allows_commercial_use_and_lists_no_test_corpus(language):
    card = load(language).card
    assert card["licence"] in ("CC BY-SA 4.0", "ODbL 1.0")
    # The Greek vectors are CC0, and the card also gives the terms of the package around them.
    used = [source.partition(", a package that")[0] for source in card["sources"]]
    assert used and not any("-NC" in source for source in used)
    assert card["scores"] and not {corpus["name"] for corpus in card["corpora"]} & set(
        card["scores"]
    )
