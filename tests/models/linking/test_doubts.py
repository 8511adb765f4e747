"""Names that get no id, or no link, because the evidence is thin."""

import pytest

from tests.models.linking.archive import documents, groups, link
from tests.models.linking.test_joining import FOOTBALL, POLITICS, wikidata

CLUBS = " [Μπάγερν Μονάχου|O] [Μάντσεστερ Γιουνάιτεντ|O] [Άστον Βίλα|O]"


def villages(first):
    return "".join(f" [Χωριό{number}|L]" for number in range(first, first + 14))


@pytest.mark.parametrize(
    ("backed", "thin"),
    [
        ("[Άγιος Νικόλαος|L] [Κρήτη|L] [Σητεία|L]", "[Άγιος Νικόλαος|L] [Βενετία|L]"),
        ("[Ορλάντο|L] [Φλόριντα|L]", "[Ορλάντο|L]"),
        ("[Ογκούν|L] [Νιγηρία|L]", "[Ογκούν|L] [Τουρκία|L]"),
        ("[Πέργαμος|L] [Λάρνακα|L]", "[Πέργαμος|L] [Τουρκία|L]"),
        ("το [Ντόρτμουντ|L] [Γερμανία|L]", f"η [Ντόρτμουντ|L]{CLUBS}"),
        ("[Σικάγο|L] [Μαϊάμι|L]", f"[Μαϊάμι|L] [Πόρτλαντ|L]{CLUBS}"),
        ("[Λεωνίδιο|L] [Ναύπλιο|L]", f"[Λεωνίδιο|L] [Ναύπλιο|L] [Ιαλυσός|L]{CLUBS}"),
        (f"οι [Galaxy|O] και οι [Galaxy|O]{CLUBS}", "[Galaxy|O]"),
        ("[ΟΗΕ|O]", "[Σ.Α.|O]"),
    ],
)
def test_an_id_needs_evidence_and_a_name_without_it_stays_apart(backed, thin):
    assert [bool(id) for id in wikidata(backed, thin)] == [True, False]
    assert groups(backed, thin) == [0, 1]


def test_a_country_is_no_one_sports_team():
    assert wikidata("[England|O]", "[England|L]", language="en") == [None, "Q21"]


@pytest.mark.parametrize(
    ("younger", "elder"),
    [
        ("Γιώργος Παπανδρέου", "Γεώργιος Παπανδρέου"),
        ("Κώστας Καραμανλής", "Κωνσταντίνος Καραμανλής"),
    ],
)
def test_a_formal_name_that_runs_in_a_family_is_not_the_youngers(younger, elder):
    assert groups(*[f"[{younger}|P]{POLITICS}"] * 5, f"[{elder}|P]{POLITICS}") == [0] * 5 + [5]


def test_a_formal_name_that_one_politician_has_is_his():
    assert groups("[Κώστας Σημίτης|P]", "[Κωνσταντίνος Σημίτης|P]") == [0, 0]


def test_two_letters_are_nobodys_surname():
    known = [f"[Ζοάο Ρο|P]{FOOTBALL}"] * 9
    assert groups(*known, *[f"[Ρο|P]{FOOTBALL}"] * 7)[-1] == 9


def test_a_doubled_first_name_is_no_misprint():
    assert groups(*["[Τζον Κράνεντι|P]"] * 3, "[Τζον-Τζον Κράνεντι|P]") == [0, 0, 0, 3]


def test_a_body_is_not_its_board():
    texts = ["[Zentos Board|O]"] * 3 + ["[Zentos|O] [Zentos Board|O]"]
    assert groups(*texts, language="en") == [0, 0, 0, 3]
    assert groups(*(text.replace("Board", "Bank") for text in texts), language="en") == [0] * 4


def test_a_doubled_digit_is_another_number():
    assert groups("[Ομάδα2|O]", "[Ομάδα22|O]") == [0, 1]


def test_a_first_name_alone_is_one_person_only_in_documents_alike():
    texts = [f"[Μαρία|P]{villages(first)}" for first in (0, 0, 20)]
    assert groups(*texts, "[Ελένη Μαρά|P]")[:3] == [0, 0, 2]


def test_a_line_break_hides_no_role():
    line = "Στη χθεσινή σύσκεψη για τις τιμές του γάλακτος μίλησε και ο αγρότης"
    rest = "[Βαρδάκης|P], που ζήτησε να γίνουν αμέσως έλεγχοι σε όλες τις μονάδες"
    last = "της περιοχής και να δοθούν οι αποζημιώσεις που έχουν ήδη εγκριθεί από\nτο υπουργείο."
    plain, wrapped = documents([gap.join([line, rest, last]) for gap in " \n"])["names"].to_pylist()
    assert plain[0]["role"] and plain == wrapped


@pytest.mark.parametrize(
    ("language", "letters"),
    [("en", "BT"), ("en", "AM"), ("en", "CPI"), ("es", "PS"), ("es", "IA"), ("pt", "PP")],
)
def test_a_few_letters_are_not_whatever_the_table_lists_them_for(language, letters):
    (found,) = link(f"[{letters}|O]", language=language)
    assert (found["item"], found["entity_name"]) == (None, letters)


def test_two_letters_that_the_whole_press_uses_keep_their_ids():
    assert wikidata("[EU|O]", "[UN|O]", "[AP|O]", language="en") == ["Q458", "Q1065", "Q40469"]
