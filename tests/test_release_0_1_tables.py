"""An output folder that release 0.1 really wrote opens whole, and carries on."""

import json
import shutil

import pyarrow.parquet as pq
import pytest

from benchmarks.runs import snapshot
from onoma.apps.cli import main
from onoma.pipelines.store import Tables
from tests.archives.builders import jsonl_of
from tests.pipelines.archive import assert_sound, everything, prose
from tests.release_0_1.make_tables import ALIASES, EXPORT, EXPORT_OPTIONS, HERE, INPUTS, mount

ERASED = ["Κρυφόπουλος", "Σβηστόπουλος", "Αφανόπουλος", "kryfo"]


@pytest.fixture
def out(tmp_path):
    return shutil.copytree(HERE / "tables", tmp_path / "tables")


@pytest.fixture
def store():
    yield (store := mount())
    store.rm("/paper", recursive=True)


def extract(out, *words):
    return main(["extract", *map(str, words), "--output", str(out)])


def test_it_opens_whole(out):
    tables = Tables(out)
    for table in ("documents", "mentions", "entities", "rejects", "changes"):
        written = pq.read_table(out / table)
        assert sorted(map(str, tables.read(table, written.column_names).to_pylist())) == sorted(
            map(str, written.to_pylist())
        )
        assert tables.dataset(table).count_rows() == len(written) > 0
    assert tables.read("documents")["authors"].null_count == 4 and not tables.read("names")
    assert [report["run"] for report in tables.reports()] == [3, 2, 1]


def test_its_inputs_are_read_again_with_nothing_doubled_and_every_erasure_holding(
    out, store, tmp_path
):
    ids = set(Tables(out).read("documents")["doc_id"].to_pylist())
    store.pipe_file("/paper/pages/later.jsonl", jsonl_of([{"id": 2, "text": prose(1)}]))

    assert extract(out, INPUTS, *ALIASES) == 0

    tables = snapshot(out)
    assert len(tables["documents"]) == 5 and ids < {row["doc_id"] for row in tables["documents"]}
    assert ["Στάθης Καρβελιώτης"] in [row["authors"] for row in tables["documents"]]
    assert not [name for name in ERASED if name in everything(out)]
    assert Tables(out).report()["files"]["outdated"] == 1
    assert_sound(out)

    assert extract(out, EXPORT, *EXPORT_OPTIONS) == 0
    assert snapshot(out)["documents"] == tables["documents"]
    store.rm("/paper/pages/kryfo.html")
    (orders := tmp_path / "orders").write_text("https://nea.example/2004/9")
    assert extract(tmp_path / "fresh", INPUTS, *ALIASES, "--exclude", orders) == 0
    assert extract(tmp_path / "fresh", EXPORT, *EXPORT_OPTIONS) == 0
    fresh = [
        row for row in snapshot(tmp_path / "fresh")["documents"] if ERASED[2] not in row["text"]
    ]
    assert tables["documents"] == fresh


def test_it_carries_on_without_its_inputs(out, tmp_path, capsys):
    pytest.importorskip("tantivy")
    before = {row["doc_id"]: row["text"] for row in Tables(out).read("documents").to_pylist()}
    (new := tmp_path / "new.jsonl").write_bytes(jsonl_of([{"text": prose(1)}]))

    assert extract(out, new, *ALIASES, "--index") == 0

    tables = snapshot(out)
    assert before.items() < {row["doc_id"]: row["text"] for row in tables["documents"]}.items()
    assert sorted(row["status"] for row in tables["captures"]) == ["older", "part", "part"]
    assert_sound(out)
    capsys.readouterr()
    assert main(["search", str(out), "--organization", "ΟΤΕ", "--json"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 2


def test_aliases_that_it_kept_no_copy_of_are_asked_for(out, store, capsys):
    before = Tables(out).read("mentions")
    assert extract(out, INPUTS) == 2
    assert "--aliases none" in capsys.readouterr().err and Tables(out).read("mentions") == before


def test_its_unfinished_commit_and_killed_run_are_taken_on(out, store):
    (out / "runs/000003.json").unlink()
    (work := out / "_onoma/work/000003/documents").mkdir(parents=True)
    [file] = out.glob("documents/000003-*")
    file.rename(work / file.name)
    note = {"format": 1, "inputs": [INPUTS], "reading": "4f53cda18c2baa0c", "exclusions": []}
    (out / "_onoma/pending").mkdir(exist_ok=True)
    (out / "_onoma/pending/killed.json").write_text(json.dumps(note))

    assert extract(out, EXPORT, *EXPORT_OPTIONS, *ALIASES) == 0

    report = Tables(out).report()
    assert report["resumed_inputs"] == [INPUTS] and report["totals"]["documents"] == 4
