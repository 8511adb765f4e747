"""The user's aliases always win."""

import datetime

import pytest

from onoma.common.errors import OnomaError
from onoma.models.knowledge import knowledge
from onoma.models.names.aliases import Aliases
from tests.models.linking.archive import groups, link, tagged

NAMES = ["[Κώστας Βαρδάκης|P]", "[Κ. Βαρδάκης|P]", "[Βαρδάκης|P]", "[Κωνσταντίνος Βαρδάκης|P]"]


def test_every_name_of_the_entity_takes_the_users_id():
    aliases = Aliases.parse("name,id\nΚώστας Βαρδάκης,p17\nΕυρωπαϊκή Επιτροπή,ec")
    found = link(*NAMES, "η [Κομισιόν|O]", aliases=aliases)
    assert [one["entity_id"] for one in found] == ["p17"] * 4 + ["ec"]
    assert found[0]["reason"] == "alias"


def test_the_tagger_gives_the_users_ids_too():
    aliases = Aliases.parse("name,id\nΚώστας Βαρδάκης,p17\nΕυρωπαϊκή Επιτροπή,ec")
    found = tagged(NAMES[0], NAMES[3], "η [Κομισιόν|O]", aliases=aliases)
    assert found == [["p17"], ["p17"], ["ec"]]


def test_an_alias_outranks_the_archive():
    aliases = Aliases.parse("alias,name\nΚ. Βαρδάκης,Κυριάκος Βαρδάκης")
    assert groups(*NAMES[:2], NAMES[3], aliases=aliases) == [0, 1, 0]


def test_two_spellings_that_the_user_tells_apart():
    aliases = Aliases.parse("name,id\nΚώστας Βαρδάκης,nephew\nΚωνσταντίνος Βαρδάκης,uncle")
    assert [one["entity_id"] for one in link(NAMES[0], NAMES[3], aliases=aliases)] == [
        "nephew",
        "uncle",
    ]


def test_a_name_kept_apart_joins_nothing_and_draws_nothing():
    aliases = Aliases.parse("alias,name,action\nΚ. Βαρδάκης,Κώστας Βαρδάκης,apart")
    assert groups(*NAMES, aliases=aliases) == [0, 1, 0, 0]
    aliases = Aliases.parse("alias,action\nΚώστας Βαρδάκης|Ν.Δ.,apart")
    assert groups(*NAMES[::2], "[Ν.Δ.|O]", "[Νέα Δημοκρατία|O]", aliases=aliases) == [0, 1, 2, 3]


def test_periods():
    aliases = Aliases.parse(
        "alias,name,action,from,to\n"
        "Γ. Βαρδάκης,Γεράσιμος Βαρδάκης,,,1968-11\n"
        "Γ. Βαρδάκης,Γρηγόρης Βαρδάκης,,1981,31/12/1999\n"
        "Γ. Βαρδάκης,,apart,2005-03-01,\n"
    )
    days = [(1968, 11, 30), (1968, 12, 1), (1981, 1, 1), (2005, 2, 28), (2005, 3, 1), (2005, 1, 1)]
    dates = [*(datetime.date(*day) for day in days), None]
    short = "[Γ. Βαρδάκης|P]"
    found = link(*[short] * 5, "[Γαβριήλ Βαρδάκης|P]", short, dates=dates, aliases=aliases)
    firsts = ["Γεράσιμος", "Γεράσιμος", "Γρηγόρης", "Γαβριήλ", "Γ.", "Γαβριήλ", "Γ."]
    assert [one["entity_name"] for one in found] == [f"{first} Βαρδάκης" for first in firsts]
    assert [one["reason"] for one in found[:5]] == [
        "alias",
        "initials",
        "alias",
        "initials",
        "apart",
    ]


def test_a_row_with_a_period_outranks_one_without():
    aliases = Aliases.parse("alias,name,to\nΟΛΖ,Νέος Λιμένας,\nΟΛΖ,Παλιός Λιμένας,1990")
    dates = [datetime.date(1990, 12, 31), datetime.date(1991, 1, 1), None]
    found = link(*["[ΟΛΖ|O]"] * 3, dates=dates, aliases=aliases)
    assert [one["entity_name"].split()[0] for one in found] == ["Παλιός", "Νέος", "Νέος"]


def test_the_users_wikidata_id_brings_its_facts():
    aliases = Aliases.parse("name,id\nΤο Κλεινόν Άστυ,Q1524\nΠάτρα,Q999999999")
    athens, patras = link("[Το Κλεινόν Άστυ|L]", "[Πάτρα|L]", aliases=aliases)
    assert (knowledge()["wikidata"][athens["item"]], patras["item"]) == (1524, None)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Α,Β,soon,", "line 2: 'soon' is no date"),
        ("Α,Β,03/04/1990,", "its day or its month first"),
        ("Α,Β,1990-02-30,", "line 2: day is out of range"),
        ("Α,Β,1991,1990", "`from` is after"),
        ("Α,Β,1990,1995\nΑ,Γ,1995,", "lines 2 and 3 say different things"),
    ],
)
def test_bad_periods_are_refused(rows, message):
    with pytest.raises(OnomaError, match=message):
        Aliases.parse(f"alias,name,from,to\n{rows}")


def test_a_file_without_periods_keeps_its_digest():
    assert Aliases.parse("alias,name\nΟΛΖ,Λιμένας").digest == "c2f104897c3d7de6"
