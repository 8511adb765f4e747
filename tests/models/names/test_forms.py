import json
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.models.languages import Language
from onoma.models.names import keys_of, name_keys
from onoma.models.names.lexicon import lexicon_path
from tests.models.names.marking import ids, names, tag

GREEK = Language("el")
ROWS = [
    line.split("\t")
    for line in Path(__file__).with_name("nominatives.tsv").read_text("utf-8").splitlines()[1:]
]


def in_capitals(text):
    return unicodedata.normalize(
        "NFC", unicodedata.normalize("NFD", text).replace("\u0301", "").upper()
    )


@pytest.mark.parametrize("row", ROWS, ids=[row[0] for row in ROWS])
def test_nominative(row):
    (mention,) = tag(row[0])[0]
    assert mention.name == (row[1] if len(row) > 1 else mention.text)


@pytest.mark.parametrize(
    ("language", "marked", "name"),
    [
        ("en", "[Mr. Smith|P]", "Smith"),
        ("en", "[Angela Merkel’s|P] plan", "Angela Merkel"),
        ("en", "[the United States|L]", "United States"),
        ("en", "[The Hague|L]", "The Hague"),
        ("en", "[McDonald's|O]", "McDonald's"),
        ("en", "[Dr Pepper|O]", "Dr Pepper"),
        ("en", "[NEW YORK|L]", "New York"),
        ("en", "[USA|L]", "USA"),
        ("en", "[HENRY VIII|P]", "Henry VIII"),
        ("en", "[JK Rowling|P]", "JK Rowling"),
        ("en", "[BANK OF ENGLAND|O]", "Bank of England"),
        ("es", "[JOSÉ ORTEGA Y GASSET|P]", "José Ortega y Gasset"),
        ("es", "[BBVA|O]", "BBVA"),
        ("es", "[EEUU|L]", "EEUU"),
        ("es", "[El País|O]", "El País"),
        ("pt", "[SÃO PAULO|L]", "São Paulo"),
        ("pt", "[Dr. Mário Soares|P]", "Mário Soares"),
        ("nl", "[MARK RUTTE|P]", "Mark Rutte"),
    ],
)
def test_other_languages(language, marked, name):
    assert names(marked, language=language) == [name]


@pytest.mark.parametrize(
    "forms",
    [
        [
            "ο [Αλέξης Τσίπρας|P]",
            "του [Αλέξη Τσίπρα|P]",
            "ΤΟΝ [ΑΛΕΞΗ ΤΣΙΠΡΑ|P]",
            "[Aλέξη Tσίπρα|P]",
        ],
        ["ο [ΟΤΕ|O]", "του [Ο.Τ.Ε.|O]", "[Ο.Τ.Ε|O]", "[OTE|O]", "[Ο. Τ. Ε.|O]"],
        ["το [ΠΑΣΟΚ|O]", "[ΠΑ.ΣΟ.Κ.|O]", "[Πα.Σο.Κ.|O]", "[ΠαΣοΚ|O]"],
        ["η [Ελλάδα|L]", "της [Ελλάδας|L]", "της [Ελλάδος|L]", "τὴν [Ἑλλάδα|L]"],
        ["[Ζαν-Κλοντ Γιούνκερ|P]", "[Ζαν Κλοντ Γιουνκέρ|P]"],
        ["ο [Νίκος Ξυζαράς|P]", "ΤΟΥ [ΝΙΚΟΥ ΞΥΖΑΡΑ|P]"],
    ],
)
def test_forms_share_an_id(forms):
    assert len(set(ids(*forms))) == 1


@pytest.mark.parametrize(
    "pair",
    [
        ("του [Γιώργου Σταματόπουλου|P]", "της [Γεωργίας Σταματοπούλου|P]"),
        ("του κ. [Παπαδάκη|P]", "της κ. [Παπαδάκη|P]"),
        ("η [Αθηνά|P]", "η [Αθήνα|L]"),
        ("ο [Μ. Πάκας|P]", "ο [Μπάκας|P]"),
        ("ο [Φίλιππος Β΄|P]", "ο [Φίλιππος Ε΄|P]"),
        ("το [Canal|O]", "το [Canal+|O]"),
    ],
)
def test_different_names_have_different_ids(pair):
    assert len(set(ids(*pair))) == 2


def test_ids_do_not_change_between_versions():
    assert ids("η [Αθήνα|L]", "η [Ελένη Σταματοπούλου|P]") == [
        "fa89caf3f49987b9",
        "4928263ce862141f",
    ]


def test_capitals_give_the_ids_of_ordinary_text():
    marked = [row[0] for row in ROWS]
    pairs = zip(marked, ids(*marked), ids(*map(in_capitals, marked)), strict=True)
    differing = [text for text, plain, shouted in pairs if plain != shouted]
    assert len(differing) <= 0.03 * len(marked), differing


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("ΑΛΕΞΗ ΤΣΙΠΡΑ", "Αλέξης Τσίπρας"),
        ("γιωργου σταματοπουλου", "Γιώργος Σταματόπουλος"),
        ("τραπεζας της ελλαδος", "Τράπεζα της Ελλάδος"),
        ("ηνωμενων πολιτειων", "Ηνωμένες Πολιτείες"),
        ("ο.τ.ε.", "ΟΤΕ"),
        ("Κύπρο", "Κύπρος"),
    ],
)
def test_a_query_in_any_form_has_the_key_of_the_name(query, name):
    assert keys_of([name], GREEK)[0] in name_keys(query, GREEK)


@given(st.lists(st.text("αβγ δεabd.", max_size=12), max_size=5))
def test_keys_hold_the_letters_and_no_more(texts):
    for text, key in zip(texts, keys_of(texts, Language("en")), strict=True):
        assert key.replace(" ", "") == "".join(filter(str.isalpha, text))
        assert key == " ".join(key.split())


def test_the_lexicon_was_built_from_the_rules_in_the_pack():
    with np.load(lexicon_path(GREEK)) as stored:
        assert json.loads(str(stored["card"]))["rules"] == GREEK.data("names-lexicon")


def test_an_article_in_capitals_is_no_acronym():
    assert names("[EL MUNDO|O], [FC PORTO|O]", language="es") == ["El Mundo", "FC Porto"]


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("[Ακρίτας Χλώρακας|O] - Ερμής 2-2", "Ακρίτας Χλώρακας"),
        ("[Βάσκο ντα Γκάμα|O] - Σάντος 0-1", "Βάσκο ντα Γκάμα"),
        ("[Διομήδης|O] - Δούκας 25-22", "Διομήδης"),
        ("[Μίλων|O] - Πανιώνιος 3-0", "Μίλων"),
        ("[Λαγκαδάς|O] - [Βέροια|O]", "Λαγκαδάς"),
        ("Βαθμολογία: [Κατσικάς|O] 12", "Κατσικάς"),
        ("[Ολυμπιακό|O] θέλει ο Βραζιλιάνος", "Ολυμπιακός"),
        ("το ματς [Λάρισας|O] - Βόλου", "Λάρισα"),
        ("πρόεδρος [Βουλής|O]", "Βουλή"),
        ("[Γέρακας|L]: νέο σχολείο", "Γέρακας"),
        ("σε [Πάρο|L] και Νάξο", "Πάρος"),
        ("ο περιφερειάρχης [Δυτικής Ελλάδας|L]", "Δυτική Ελλάδα"),
        ("της [Τροιζήνος|L]", "Τροιζήνα"),
        ("ο μητροπολίτης [Χαλκηδόνος|L]", "Χαλκηδόνα"),
        ("της [Τραπεζούντος|L]", "Τραπεζούντα"),
        ("του [Μαραθώνος|L]", "Μαραθώνας"),
        ("της [Βεροίας|L]", "Βέροια"),
        ("της [Νικαίας|L]", "Νίκαια"),
        ("της [Ολυμπίας|L]", "Ολυμπία"),
        ("του [Τέξας|L]", "Τέξας"),
        ("[Τήνος|L], [Ρόδος|L]", "Τήνος"),
        ("της [Χαραλαμπίδης|O]", "Χαραλαμπίδης"),
        ("της [Γρ. Αθανασάκης|O]", "Γρ. Αθανασάκης"),
        ("της [Ν. Δημοκρατίας|O]", "Ν. Δημοκρατία"),
    ],
)
def test_a_known_name_corrects_the_lexicon(marked, name):
    assert names(marked)[0] == name


def test_a_corrected_name_keeps_the_id_that_release_0_1_gave_it():
    assert ids("της [Τροιζήνος|L]", "[Μίλων|O] - Πανιώνιος") == [
        "3d2ed86fd0455c9c",
        "516c7d51518c4036",
    ]


@pytest.mark.parametrize("name", ["HDFCL Bank", "ECOWAS Parliament", "Save the UNRWA Schools"])
def test_capitals_beside_ordinary_words_are_meant(name):
    assert names(f"[{name}|O]", language="en") == [name]


def test_both_sides_of_a_fixture_stay_in_the_nominative():
    marked = "[Βέροια|O] – [Κατσικάς|O] 1-0, [Λαγκαδάς|O]-[Βέροια|O] 2-2"
    assert names(marked) == ["Βέροια", "Κατσικάς", "Λαγκαδάς", "Βέροια"]
