"""The words before a place's name say which of its meanings it has."""

import pytest

from onoma.models.knowledge import knowledge
from tests.models.linking.archive import groups, link, tagged
from tests.models.linking.test_doubts import CLUBS


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("η [Λάρισα|L]", "town"),
        ("ο νομάρχης [Λάρισας|L]", "province"),
        ("Ο ΝΟΜΟΣ [ΛΑΡΙΣΑΣ|L]", "province"),
        ("στη [Λάρισα|L] ο νομάρχης [Λάρισας|L]", "town"),
        ("η πολιτεία της [Νέας Υόρκης|L] και το [Τέξας|L]", "province"),
        ("ο [νομός Κιλκίς|L]", "province"),
        ("η [Ρόδος|L]", "island"),
        ("η πόλη της [Ρόδου|L]", "town"),
        ("μια πόλη της [Κρήτης|L]", "province"),
        ("στο [Κρασνοντάρ|L] της [Ρωσίας|L]", "town"),
        ("στην περιφέρεια [Κρασνοντάρ|L] της [Ρωσίας|L]", None),
        ("η [Λάρισα|L], η [Αχαΐα|L] και η [Ηλεία|L]", "province"),
        ("η [Πάτρα|L], η [Αχαΐα|L] και η [Ηλεία|L]", "town"),
        ("η [Λάρισα|L] και η [Ηλεία|L]", "town"),
        ("η οδός [Λάρισας|L]", None),
        ("μια οδός της [Λάρισας|L]", "town"),
        ("η οδός [Λάρισας|L] - [Βόλου|L]", "town"),
        ("η εφημερίδα [Μακεδονία|L]", None),
        ("η «[Ροδόπη|L]»", None),
    ],
)
def test_a_cue_chooses_the_item(text, kind):
    item = link(text)[0]["item"]
    assert (item and knowledge()["kind"][item]) == kind


def test_a_town_among_clubs_is_no_team_where_something_happens_in_it():
    assert groups("[Καλαμάτα|L]", f"στην [Καλαμάτα|L]{CLUBS}", f"η [Καλαμάτα|L]{CLUBS}") == [
        0,
        0,
        2,
    ]


def test_a_doubtful_name_that_something_happens_in_is_the_place():
    def last_type(usual, last):
        return link(*[usual + CLUBS] * 4, last + CLUBS, doubtful=[4])[-1]["type"]

    assert last_type("η [Γαλλία|O]", "η [Γαλλία|L]") == "ORGANIZATION"
    assert last_type("η [Γαλλία|O]", "στη [Γαλλία|L]") == "LOCATION"
    assert last_type("η [Γαλλία|L]", "η [Γαλλία|O]") == "ORGANIZATION"
    assert last_type("η [Γαλλία|L]", "στη [Γαλλία|O]") == "LOCATION"


def test_one_document_reads_cues_too():
    town, prefecture, named = tagged("[Λάρισα|L]", "ο νομάρχης [Λάρισας|L]", "[νομός Λάρισας|L]")
    assert town != prefecture == named


def test_a_doubtful_word_with_no_other_club_is_not_the_club():
    texts = "ο [Άρης|O]", "ο [Άρης|O] [Σαντορίνη|L]", f"ο [Άρης|O]{CLUBS}"
    assert groups(*texts, doubtful=(1, 2)) == [0, 1, 0]


@pytest.mark.parametrize("town", ["Η [Αθήνα|L]", "[Αθήνα|L]", "Ο δήμαρχος [Καβάλας|L]"])
def test_a_town_before_a_list_of_prefectures_is_not_in_it(town):
    assert groups(town, f"{town} έστειλε βοήθεια σε [Αχαΐα|L] και [Ηλεία|L]") == [0, 0]
