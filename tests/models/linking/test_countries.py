"""Whose parliament, ministry or party it is."""

import pytest

from onoma.models.languages import Language
from onoma.models.linking.nationalities import NATIONS
from tests.models.linking.archive import groups, link, tagged

SERBIA = " [Βελιγράδι|L] [Σερβία|L] [Βελιγράδι|L]"
STRANGERS = "".join(f" [Ζαρβόκ{letter}|P]" for letter in "αβγδεζηθ")


def shown(*marked, **options):
    return [found["entity_name"] for found in link(*marked, **options)]


@pytest.mark.parametrize(
    ("around", "name"),
    [
        ("", "Βουλή"),
        (" [Σερβία|L]", "Βουλή"),
        (" [Λευκωσία|L] [Κύπρος|L]", "Βουλή (CY)"),
        (f"{SERBIA}{STRANGERS} [Αθήνα|L]", "Βουλή (RS)"),
        (f" [Αθήνα|L] [Ελλάδα|L]{STRANGERS}{SERBIA}", "Βουλή"),
        (f" [Κώστας Σημίτης|P] [ΠΑΣΟΚ|O]{SERBIA}", "Βουλή"),
    ],
)
def test_the_nearest_places_people_and_bodies_have_most_say(around, name):
    assert shown(f"η [Βουλή|O]{around}") == [name]


def test_a_body_abroad_with_no_clear_country_is_nobody_elses():
    gulf = "το [υπουργείο Εξωτερικών|O] [Ιράν|L] [Ιράκ|L] [Συρία|L]"
    europe = "το [υπουργείο Εξωτερικών|O] [Γαλλία|L] [Γερμανία|L] [Ιταλία|L]"
    texts = "το [υπουργείο Εξωτερικών|O]", gulf, europe
    assert groups(*texts) == [0, 1, 2]
    assert [(one["reason"], one["item"]) for one in link(gulf)] == [("unknown", None)]
    assert [ids[0] for ids in tagged(*texts)] == [one["entity_id"] for one in link(*texts)]


@pytest.mark.parametrize(
    ("language", "marked", "name"),
    [
        ("el", "η τουρκική [Βουλή|O] [Αθήνα|L] [Ελλάδα|L]", "Βουλή (TR)"),
        ("el", f"της ελληνικής [Βουλής|O]{SERBIA}", "Βουλή"),
        ("el", f"του ΡΩΣΙΚΟΥ [Κοινοβουλίου|O]{SERBIA}", "Κοινοβούλιο (RU)"),
        ("en", "the German [Foreign Ministry|O] on [Israel|L]", "Foreign Ministry (DE)"),
        ("en", "the Mexican [Congress|O]", "Congress (MX)"),
        ("es", "el [Gobierno|O] francés, en [Madrid|L]", "Gobierno (FR)"),
        ("es", "la [Policía|O] alemana", "Policía (DE)"),
        ("pt", "o [Governo|O] angolano e [Lisboa|L]", "Governo (AO)"),
    ],
)
def test_an_adjective_outranks_the_other_names(language, marked, name):
    assert shown(marked, language=language) == [name]
    assert (
        tagged(marked, language=language)[0][0] == link(marked, language=language)[0]["entity_id"]
    )


@pytest.mark.parametrize(
    ("language", "marked", "name"),
    [
        ("en", "the pro-Russian [Government|O] in [Kyiv|L], [Ukraine|L]", "Government (UA)"),
        ("en", "the Northern Irish [Assembly|O]", "Assembly"),
        ("en", "the Turkish Cypriot [Parliament|O]", "Parliament"),
        ("es", "el [Parlamento|O] turco-chipriota", "Parlamento"),
        ("es", "según el [Gobierno|O] Argentina no paga", "Gobierno"),
        ("pt", "o [Governo|O] servia os interesses", "Governo"),
        ("el", "το φιλο-ρωσικό [Κοινοβούλιο|O]", "Κοινοβούλιο"),
    ],
)
def test_half_a_compound_or_another_word_is_no_adjective(language, marked, name):
    assert shown(marked, language=language) == [name]


@pytest.mark.parametrize(
    ("language", "marked", "name"),
    [
        ("en", "the [Congress|O] voted on [Iraq|L]", "Congress"),
        ("es", "el [Gobierno|O] criticó a [Irán|L]", "Gobierno"),
        ("el", "η [Βουλή|O] συζήτησε για [Ιράκ|L] και [Ιράν|L]", "Βουλή"),
    ],
)
def test_one_mention_of_a_foreign_country_does_not_give_it_the_body(language, marked, name):
    assert shown(marked, language=language) == [name]


def test_an_adjective_holds_for_the_later_mentions():
    assert shown("η τουρκική [Βουλή|O]. Στη [Βουλή|O] μίλησε, στη [Βουλή|O].") == ["Βουλή (TR)"]


def test_a_greek_party_is_not_a_foreign_one_of_its_name():
    assert link("το ελληνικό [Εργατικό Κόμμα|O]")[0]["item"] is None


def test_an_adjective_and_a_setting_give_one_entity():
    assert groups("η σερβική [Βουλή|O]", f"η [Βουλή|O]{SERBIA}", "η [Βουλή|O]") == [0, 0, 2]


def test_an_adjective_leaves_a_body_with_a_name_of_its_own_alone():
    assert groups("η ιταλική [Γιουβέντους|O]", "η [Γιουβέντους|O]") == [0, 0]


def test_the_countries_of_one_language_have_their_own_governments():
    texts = [f"el [Gobierno|O] y [{place}|L]" for place in ("España", "Ecuador", "Quito")]
    assert groups(*texts, language="es") == [0, 1, 1]


def test_a_translated_party_is_not_the_best_known_of_its_name():
    places = "[Λονδίνο|L] [Βρετανία|L]", "[Ισραήλ|L] [Τελ Αβίβ|L]"
    assert groups(*(f"το [Εργατικό Κόμμα|O] {each}" for each in places)) == [0, 1]


@pytest.mark.parametrize("code", ["el", "en", "es", "pt"])
def test_no_adjective_is_two_countries(code):
    listed = Language(code).data("linking")["nationalities"]
    stems = " ".join(listed.values()).split()
    assert len(stems) == len(set(stems))
    assert set(listed) <= set(NATIONS)
