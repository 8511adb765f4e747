import json

import pytest

from benchmarks.runs import snapshot
from onoma.common.errors import OnomaError
from onoma.pipelines.store import Tables, UnfinishedCommit, commit
from onoma.tables.folder import Folder
from tests.pipelines.archive import assert_sound, row, run, run_killed, story, texts, write_rows


@pytest.fixture
def file(tmp_path):
    return write_rows(tmp_path / "a.jsonl", [row(1), row(2)])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_an_unfinished_commit_is_marked_refused_and_then_finished(file, out):
    run(out, file)
    reader = Tables(out)
    write_rows(file, [row(1), row(3)])
    assert run_killed(
        1,
        out,
        file,
        when=lambda action, name: action == "move" and "work/" in name and name.endswith("parquet"),
    )

    assert (out / "_UNFINISHED").exists() and not reader.is_current()
    with pytest.raises(UnfinishedCommit):
        Tables(out)
    assert run(out, file)["records"]["read"] == 0
    assert texts(out) == sorted([story(1), story(3)])
    assert [report["run"] for report in Tables(out).reports()] == [3, 2, 1]
    assert_sound(out)


@pytest.mark.parametrize("resume", [True, False])
def test_a_killed_runs_inputs_are_taken_on(tmp_path, file, out, resume):
    assert run_killed(0, out, file, when=lambda action, name: "commits/" in name)
    report = run(out, write_rows(tmp_path / "b.jsonl", [row(3)]), resume=resume)
    assert texts(out) == sorted(map(story, [1, 2, 3] if resume else [3]))
    assert report["resumed_inputs"] == [str(file)] * resume
    assert_sound(out)


def test_what_a_killed_run_read_is_not_read_again(file, out, monkeypatch):
    assert run_killed(0, out, file, when=lambda action, name: "documents/" in name)
    monkeypatch.setattr("onoma.archives.read_unit", None)
    assert run(out, file)["resumed_tasks"] == 1
    assert texts(out) == sorted([story(1), story(2)])


def test_repeated_bundles_double_nothing(tmp_path, file, out):
    run(out, file, beam_options=["--direct_runner_bundle_repeat=1"])
    run(tmp_path / "plain", file)
    assert snapshot(out) == snapshot(tmp_path / "plain")
    assert_sound(out)


def test_a_second_run_is_turned_away(file, out):
    commit.claim(Folder.at(out))
    with commit.lock(Folder.at(out)), pytest.raises(commit.Busy):
        run(out, file)


def test_other_peoples_files_are_left_alone(file, out):
    theirs = out / "documents/2023-report.parquet"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("theirs")
    with pytest.raises(OnomaError, match="did not write"):
        run(out, file)
    assert list(out.rglob("*")) == [theirs.parent, theirs]

    theirs.unlink()
    theirs.parent.rmdir()
    run(out, file)
    theirs.write_text("theirs")
    run(out, write_rows(file, [row(3)]))
    assert theirs.read_text() == "theirs"


def test_damage_and_newer_formats_are_refused(file, out):
    run(out, file)
    next((out / "mentions").iterdir()).unlink()
    with pytest.raises(OnomaError, match=r"mentions/.* is missing"):
        run(out, file)

    claim = out / "_onoma/store.json"
    claim.write_text(json.dumps(json.loads(claim.read_text()) | {"format": 99}))
    for attempt in (lambda: run(out, file), lambda: Tables(out)):
        with pytest.raises(OnomaError, match="upgrade Onoma"):
            attempt()
    with pytest.raises(OnomaError, match="no tables"):
        Tables(out / "nowhere")
