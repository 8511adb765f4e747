"""Inputs that each stand for a kind of fault, through the job. `holds` says what is checked."""

import json
from pathlib import Path

import pytest

from benchmarks.runs import snapshot
from tests.pipelines.archive import run, write_rows

FOLDER = Path(__file__).parent / "faults"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text().splitlines()]
STILL_WRONG = {"brand-in-latin-letters"}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """The tables of all the cases that are rows, each with its id."""
    folder, cases = tmp_path_factory.mktemp("rows"), [case for case in CASES if "row" in case]
    run(folder / "out", write_rows(folder / "a.jsonl", [c["row"] | {"id": c["id"]} for c in cases]))
    return snapshot(folder / "out")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case, rows, tmp_path, request):
    if case["id"] in STILL_WRONG:
        request.applymarker(pytest.mark.xfail(reason="the shipped models get it wrong"))
    if "file" in case:
        run(tmp_path, FOLDER / case["file"])
        tables = snapshot(tmp_path)
    else:
        [document] = [row for row in rows["documents"] if row["external_id"] == case["id"]]
        mentions = [row for row in rows["mentions"] if row["doc_id"] == document["doc_id"]]
        tables = {"documents": [document], "mentions": mentions}
    for check, wanted in case["expected"].items():
        assert holds(check, wanted, tables), (check, wanted, tables)


def holds(check, wanted, tables):
    documents, mentions = tables["documents"], tables["mentions"]
    text = "\n".join(document["text"] for document in documents)
    spans = {(mention["text"], mention["type"]) for mention in mentions}
    names, values = ({m[column] for m in mentions} - {None} for column in ("name", "value"))
    days = [str(m[end]) for m in mentions for end in ("date_start", "date_end") if m[end]]
    checks = {
        "has": lambda: all(part in text for part in wanted),
        "lacks": lambda: not any(part in text for part in wanted),
        "once": lambda: all(text.count(part) == 1 for part in wanted),
        "docs": lambda: len(documents) == wanted,
        "accounted": lambda: len(documents) + len(tables["rejects"]) >= wanted,
        "date": lambda: str(documents[0]["published"]) == str(wanted),
        "dates": lambda: sorted(str(document["published"]) for document in documents) == wanted,
        "spans": lambda: pairs(wanted) <= spans,
        "not_spans": lambda: not pairs(wanted) & spans,
        "names": lambda: {*wanted} <= names,
        "only_names": lambda: {*wanted} == names,
        "iso": lambda: {*wanted} <= values,
        "iso_any": lambda: {*wanted} & values,
        "values": lambda: pairs(wanted) <= {(m["text"], m["value"]) for m in mentions},
        "covers": lambda: days and [min(days), max(days)] == wanted,
    }
    return checks[check]() if check in checks else documents[0][check] == wanted


def pairs(wanted):
    return set(map(tuple, wanted.items() if isinstance(wanted, dict) else wanted))
