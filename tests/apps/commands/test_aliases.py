"""`onoma aliases` drafts a file that changes nothing until its rows are decided."""

import csv

import pytest

from onoma.apps.cli import main
from onoma.models.names.aliases import Aliases
from onoma.pipelines.store import Tables
from tests.pipelines.archive import row, run, write_rows

TEXTS = [
    "Ο υπουργός Κώστας Βαρδακάρης μίλησε χθες στη Βουλή για τον προϋπολογισμό.",
    "Ο υπουργός Νίκος Βαρδακάρης μίλησε χθες στη Βουλή για τα λιμάνια της χώρας.",
    "Δεν απάντησε ο κ. Βαρδακάρης;=SUM(A1) έγραφε το σημείωμα. Ο κ. Βαρδακάρης έφυγε νωρίς.",
    "Ο κ. Ν. Βαρδακάρης δήλωσε ότι τα έργα θα αρχίσουν το συντομότερο δυνατό.",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aliases")
    write_rows(folder / "in.jsonl", [row(at, text=text) for at, text in enumerate(TEXTS)])
    run(folder / "out", folder / "in.jsonl", language="el")
    return folder


def test_the_draft_is_decided_and_applied(folder, capsys):
    file = folder / "draft.csv"
    assert main(["aliases", str(folder / "out"), "--output", str(file)]) == 0
    text = file.read_text("utf-8-sig")
    surname, initial = csv.DictReader(text.splitlines())
    assert (surname["alias"], surname["mentions"], surname["entities"]) == (
        "Βαρδακάρης",
        "2",
        "(unsettled) 2",
    )
    assert "ο κ. [Βαρδακάρης];'=SUM(A1)" in surname["context"]
    assert (initial["name"], initial["reason"]) == ("Νίκος Βαρδακάρης", "initials")
    assert Aliases.read(file).rows == ()

    decided = text.replace("Βαρδακάρης,Βαρδακάρης,,review", "Βαρδακάρης,Κώστας Βαρδακάρης,,merge")
    file.write_text(decided.replace("review", "apart"), "utf-8-sig")
    run(folder / "second", folder / "in.jsonl", language="el", aliases=Aliases.read(file))
    people = [
        e for e in Tables(folder / "second").read("entities").to_pylist() if e["type"] == "PERSON"
    ]
    assert {e["name"]: e["mentions"] for e in people} == {
        "Κώστας Βαρδακάρης": 3,
        "Νίκος Βαρδακάρης": 1,
        "Ν. Βαρδακάρης": 1,
    }

    assert main(["aliases", str(folder / "out"), "--output", str(file)]) != 0
    assert "exists" in capsys.readouterr().err
    assert "apart" in file.read_text("utf-8-sig")


def test_limit(folder):
    file = folder / "one.csv"
    assert main(["aliases", str(folder / "out"), "--output", str(file), "--limit", "1"]) == 0
    assert len(file.read_text("utf-8-sig").splitlines()) == 2
