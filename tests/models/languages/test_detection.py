import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.models import shipped_languages
from onoma.models.languages.detection import detect_language

GERMAN = "Der Bundestag hat am Freitag nach langer Debatte den Haushalt für 2020 beschlossen."
NOISY_FRENCH = (
    "8 h. Faust. Odeon, 8 h. 1/2 Hamlet; Gymnase: Le Voleur, Mlle Brandes, M. Guitry, Vaudeville"
)
SPANISH = "El presidente del Gobierno viajó ayer a Bruselas para hablar con los ministros. "


@pytest.mark.parametrize(
    ("text", "hint", "language"),
    [
        ("Ο Τσίπρας στο Eurogroup", "en", "el"),
        ("Ἡ Ἑλλὰς ἐν ἔτει 1920", None, "el"),
        ("ΓΣΕΕ 12.345.678 – 2001/2002", None, "el"),
        ("Η Wall Street Journal και το Financial Times Group για την κρίση", None, "el"),
        (SPANISH, "en", "es"),
        (SPANISH.upper(), None, "es"),
        ("O presidente da República não comentou as declarações.", None, "pt"),
        ("The minister, who studied in Αθήνα, resigned on Monday.", "el", "en"),
        (GERMAN, "en", "de"),
        ("Home News Sport Contact. " * 4 + SPANISH * 50, None, "es"),
        (NOISY_FRENCH, "fr", "fr"),
        (SPANISH, "fr", "es"),
        ("12:30", "pt-BR", "pt"),
        ("", None, "el"),
    ],
)
def test_detects(text, hint, language):
    assert detect_language(text, hint) == language


@pytest.mark.parametrize("text", ["Angela Merkel", "Guten Morgen", "Paris, Roma", "Zzqx"])
def test_a_short_text_is_still_tagged(text):
    assert detect_language(text) in shipped_languages()


@pytest.mark.parametrize("hint", [None, "el", "en"])
@pytest.mark.parametrize(
    "text",
    ["Путин", "東京 2020", "مرحبا", "ᚠᚢᚦ", "Рсщихрпхсгьт фзт ЕллЬдбт. " * 30, "Επί Москва и Киев"],
)
def test_an_alphabet_that_no_model_reads_gets_no_models_language(text, hint):
    assert detect_language(text, hint) not in shipped_languages()


def test_a_users_own_model_takes_its_alphabet():
    assert detect_language("Путин", known=("bg",)) == "bg"


def test_latin_letters_alone_are_not_greek():
    assert "el" not in {detect_language(text) for text in ("Zzqx", "Grüß Gott", "Þórður", "x")}


@given(st.text(st.characters(max_codepoint=0x3FF), max_size=40), st.none() | st.text(max_size=5))
def test_any_short_text_in_latin_or_greek_gets_a_language_with_a_model(text, hint):
    assert detect_language(text, hint) in shipped_languages()


@pytest.mark.parametrize(
    ("text", "hint", "code"),
    [
        (
            "Kommunen har kjøpt en tomt i Skien i tilfelle det blir behov for flere skoler i år.",
            "nb-NO",
            "no",
        ),
        ("1922", "spa", "es"),
    ],
)
def test_a_language_is_known_by_the_codes_that_libraries_and_papers_use(text, hint, code):
    assert detect_language(text, hint) == code
