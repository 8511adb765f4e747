import json

import pytest

from onoma.apps.cli import main
from onoma.common.errors import OnomaError
from onoma.pipelines.extract.exclusions import read_exclusions
from onoma.pipelines.store import Tables
from onoma.transforms.identity import mark
from tests.pipelines.archive import row, write_rows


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
    ]
    (tmp_path / "list").write_bytes("\r\n".join(lines).encode(encoding))
    wanted = {mark("άρθρο-7"), mark("http://nea.example/a,b"), mark("https://nea.example/c/")}
    assert wanted <= set(read_exclusions(str(tmp_path / "list")))


@pytest.mark.parametrize("line", ["url,reason", "17;court", "https://nea.example/a\tcourt"])
def test_an_exclusion_list_with_columns_is_refused(tmp_path, line):
    (tmp_path / "list").write_text(line)
    with pytest.raises(OnomaError, match="line 1"):
        read_exclusions(str(tmp_path / "list"))
