import json
import os

import pytest

from benchmarks.runs import start
from onoma.apps.cli import main
from onoma.common.errors import OnomaError
from onoma.pipelines.extract.exclusions import read_exclusions
from onoma.pipelines.store import Tables
from onoma.tables.identity import mark
from tests.pipelines.archive import row, story, texts, write_rows


@pytest.fixture
def extract(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_rows(tmp_path / "a.jsonl", [row(1), row(2)])

    def command(*words):
        return main(["extract", *words, "--output", "out"]), *capsys.readouterr()

    return command


def test_the_summary_says_what_there_is_and_where(extract, tmp_path):
    code, printed, _ = extract("a.jsonl", "--runner=DirectRunner")
    assert code == 0 and printed.startswith("2 documents, ")
    assert "Βουλή (2)" in printed and str(tmp_path / "out") in printed


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["a.jsonl", "missing.zip"], "missing.zip"),
        (["a.jsonl", "--model", "a.jsonl"], "a.jsonl"),
        (["a.jsonl", "--language", "xx"], "no model ships"),
        (["a.jsonl", "--exlude", "a.jsonl"], "unknown option --exlude"),
        (["a.jsonl", "--exclude", "missing.txt"], "no exclusion list"),
        (["out/new.zip"], "lies in the output folder"),
        (["a.jsonl", "--workers", "0"], "--workers"),
        (["a.jsonl", "--runner=DaskRunner"], "DaskRunner"),
    ],
)
def test_a_mistake_is_one_line_before_any_work(extract, tmp_path, words, message):
    code, printed, errors = extract(*words)
    assert (code, printed, errors.count("\n")) == (2, "", 1) and message in errors
    assert not (tmp_path / "out").exists()


def test_too_many_rejects_fail_the_run_but_keep_the_rest(extract, tmp_path):
    (tmp_path / "b.jsonl").write_text(json.dumps(row(3)) + "\n{broken")
    code, printed, errors = extract("a.jsonl", "b.jsonl", "--max-rejects", "10%", "--json")
    assert code == 3 and "25% of the pages" in errors
    assert json.loads(printed) == Tables(tmp_path / "out").report()
    assert json.loads(printed)["totals"]["documents"] == 3


def test_an_export_that_gives_nothing_fails_the_run(extract, tmp_path):
    write_rows(tmp_path / "a.jsonl", [row(1), row(2), row(3), {"id": "4"}])
    (tmp_path / "b.csv").write_text("id,body\n5,Το πλοίο έφτασε.\n", "utf-8")
    code, _, errors = extract("a.jsonl", "b.csv")
    assert code == 3 and f"nothing was read from {tmp_path / 'b.csv'};" in errors


def test_an_erasure_reaches_the_index_unasked(extract, tmp_path):
    pytest.importorskip("tantivy")
    from onoma.pipelines.index.embedded import EmbeddedIndex

    extract("a.jsonl", "--index")
    (tmp_path / "erase.txt").write_text("https://nea.example/2")
    assert extract("a.jsonl", "--exclude", "erase.txt")[0] == 0
    assert EmbeddedIndex.of("out").count() == 1


def test_one_command_extracts_and_indexes(extract, capsys):
    pytest.importorskip("tantivy")
    assert extract("a.jsonl", "--index")[0] == 0
    assert main(["search", "out", "νομοσχέδιο", "--json"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exclusion_list_as_people_save_it(tmp_path, encoding):
    lines = [
        "άρθρο-7",
        "# order of 3 May",
        "",
        ' "https://nea.example/a,b" ',
        "www.nea.example/c;;",
        "<https://nea.example/d>",
        "https://nea.example/e  # by order, of the court",
        "issue #7",
    ]
    (tmp_path / "list").write_bytes("\r\n".join(lines).encode(encoding))
    wanted = {mark("άρθρο-7"), mark("http://nea.example/a,b"), mark("https://nea.example/c/")}
    wanted |= {mark("https://nea.example/d"), mark("https://nea.example/e"), mark("issue #7")}
    assert wanted <= {m for _, marks in read_exclusions(tmp_path / "list").values() for m in marks}


@pytest.mark.parametrize("line", ["url,reason", "17;court", "https://nea.example/a\tcourt"])
def test_an_exclusion_list_with_columns_is_refused(tmp_path, line):
    (tmp_path / "list").write_text(line)
    with pytest.raises(OnomaError, match="line 1"):
        read_exclusions(str(tmp_path / "list"))


def test_erasure_lines_that_match_nothing_are_named(extract, tmp_path):
    (tmp_path / "erase.txt").write_text("https://nea.example/2 # court\nhttps://nea.example/77\n")
    for _ in range(2):
        code, _, errors = extract("a.jsonl", "--exclude", "erase.txt")
        assert code == 0 and "line 1" not in errors
        assert "line 2 of the erasure list matches no document: 'https://nea.example/77'" in errors
    assert texts(tmp_path / "out") == [story(1)]


def test_inputs_that_give_no_document_fail_the_run(extract, tmp_path):
    (tmp_path / "logo.png").write_bytes(b"\x89PNG")
    code, _, errors = extract("logo.png")
    assert code == 3 and "gave no document: 1 skipped as not_a_page" in errors
    assert extract("a.jsonl")[0] == 0
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    assert extract("a.jsonl", "photo.png")[0] == 0


def test_a_failed_night_is_recorded_and_told(extract, tmp_path):
    extract("a.jsonl")
    assert extract("unmounted")[0] == 2
    newest = json.loads(max((tmp_path / "out/runs").iterdir()).read_text())
    assert newest["status"] == "failed" and "unmounted" in newest["error"]
    assert "did not finish: failed" in extract("a.jsonl")[2]


def test_an_undated_export_names_the_option(extract, tmp_path):
    write_rows(tmp_path / "b.jsonl", [row(3, date="03/04/2012")])
    code, printed, errors = extract("b.jsonl")
    assert code == 0 and printed.startswith("1 documents") and "--date-order" in errors


def test_remembered_options_are_undone_by_name(extract, tmp_path):
    (tmp_path / "aliases.csv").write_text("alias,name\nΒουλή,Κοινοβούλιο\n", "utf-8")
    extract("a.jsonl", "--aliases", "aliases.csv", "--language", "el", "--unique-ids")
    assert "Κοινοβούλιο (2)" in extract("a.jsonl")[1]
    undoing = ["--aliases", "none", "--language", "auto", "--no-unique-ids", "--json"]
    assert json.loads(extract("a.jsonl", *undoing)[1])["settings"] == {}
    assert "Κοινοβούλιο" not in extract("a.jsonl")[1]


def test_ascii_output_stops_nothing(extract, tmp_path):
    pytest.importorskip("tantivy")
    job = start("a.jsonl", "-o", "out", "--index", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    printed, errors = job.communicate()
    assert job.returncode == 0 and "2 documents written" in printed, errors
