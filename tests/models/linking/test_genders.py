"""A Greek article tells a place from its club, and from what else is named after it."""

import datetime

import numpy as np
import pytest

from onoma.models import linking
from tests.models.linking.archive import documents, groups, link, link_table
from tests.models.names import marking

CLUB = ["Κέρδισε η [Νότιγχαμ|O]."] * 4
TOWN = ["Ζει στο [Νότιγχαμ|L]."] * 2


@pytest.mark.parametrize(
    ("marked", "type"),
    [
        ("Ταξίδεψε στο [Νότιγχαμ|O].", "LOCATION"),
        ("Οι δρόμοι του [Νότιγχαμ|O].", "LOCATION"),
        ("Ο προπονητής της [Νότιγχαμ|L].", "ORGANIZATION"),
    ],
)
def test_a_foreign_town_is_neuter_and_its_club_feminine_however_sure_the_tagger(marked, type):
    found = link(*CLUB, *TOWN, marked)
    assert found[-1]["type"] == type
    assert found[-1]["entity_id"] == found[0 if type == "ORGANIZATION" else 4]["entity_id"]


def test_a_doubtful_town_is_not_outvoted_by_its_club():
    assert link(*CLUB * 8, "Ζει στο [Νότιγχαμ|L].", doubtful=[32])[-1]["type"] == "LOCATION"


def test_a_feminine_town_is_where_one_goes():
    towns = ["Ζει στο [Νανσί|L].", "Ζει στη [Νανσί|L]."]
    assert link(*["Κέρδισε η [Νανσί|O]."] * 4, *towns)[-1]["type"] == "LOCATION"


def test_a_body_of_either_gender_is_no_town():
    usual = ["Το είπε η [Ζαρβόκ|O]."] * 4 + ["Το είπε το [Ζαρβόκ|O]."]
    assert groups(*usual, "Τα μέλη του [Ζαρβόκ|L].", doubtful=[5]) == [0] * 6


@pytest.mark.parametrize(
    ("place", "namesake"),
    [
        ("Ζει στη [Σάμο|L].", "Μίλησε ο [Σάμος|L]."),
        ("Ζει στην [Κρήτη|L].", "Έδεσε το [Κρήτη|L]."),
        ("Ζει στο [Αμβούργο|L].", "Κέρδισε η [Αμβούργο|L]."),
    ],
)
def test_a_place_of_another_gender_is_only_named_after_it(place, namesake):
    found = link(*[place] * 3, namesake)
    assert (found[-1]["reason"], found[-1]["item"]) == ("unknown", None)
    assert found[-1]["entity_id"] != found[0]["entity_id"]
    assert found[0]["item"] is not None


def test_a_document_that_has_the_place_too_stays_with_it():
    both = "Έδεσε το [Κρήτη|L]. Το [Κρήτη|L] φεύγει για την [Κρήτη|L]."
    assert groups(*["Ζει στην [Κρήτη|L]."] * 3, both) == [0] * 4


def test_one_use_against_another_does_not_part_a_place():
    assert groups("Ζει στο [Χόλο|L].", "Ζει στη [Χόλο|L].") == [0, 0]


def test_a_town_that_one_goes_to_in_either_gender_is_one():
    assert groups(*["Ζει στην [Ουάσιγκτον|L]."] * 6, *["Ζει στο [Ουάσιγκτον|L]."] * 4) == [0] * 10


def test_a_type_of_the_users_own_is_left_alone(monkeypatch):
    monkeypatch.setattr(marking, "TYPES", {"T": "TEAM", "W": "WORK", **marking.TYPES})
    found = link("Κέρδισε η [Νότιγχαμ|T].", "Διάβασε το [Νότιγχαμ|W].", *CLUB, *TOWN)
    assert [one["type"] for one in found[:3]] == ["TEAM", "WORK", "ORGANIZATION"]


def test_the_order_of_a_blocks_rows_changes_nothing():
    marked = [
        "η [Κρίτη|O] [Παρίσι|L], [Ζαρβόκη|P]",
        "το [Κρίτη|L] [Μπρενταλή|P]",
        "η [Κρίτη|O] [Αττική|L]",
        "της [Κρήτη|L] [Παρίσι|L]",
        "του [Κρίτη|L] [Πειραιάς|L], [Μπρενταλή|P]",
        "της [Κρήτη|L] [Ζαρβόκη|P]",
    ]
    dates = [datetime.date(year, 1, 1) for year in (2000, 1999, 1999, 2000, 2000, 2000)]
    table = documents(marked, dates=dates, doubtful=[0, 3])
    rows, chance = linking.to_blocks(table), np.random.default_rng(0)
    expected = link_table(table)
    for _ in range(20):
        proposals = linking.link_blocks(rows.take(chance.permutation(len(rows))))
        assert linking.choose(table, proposals).to_pylist() == expected


def test_a_countryman_is_no_misprint_of_his_country():
    assert groups(*["Ζει στην [Αίγυπτο|L]."] * 30, "Μίλησε ο [Αιγύπτιος|L].")[-1] != 0


def test_an_article_that_is_only_not_feminine_still_tells_acronyms_apart():
    army, police = link("Οι αντάρτες του [ΕΛΑΣ|O].", "Οι άνδρες της [ΕΛΑΣ|O].")
    assert army["entity_name"] == "Ελληνικός Λαϊκός Απελευθερωτικός Στρατός"
    assert police["entity_name"] == "Ελληνική Αστυνομία"
