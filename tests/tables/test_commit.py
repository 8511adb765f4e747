import json
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from benchmarks.runs import snapshot
from onoma.common.errors import OnomaError
from onoma.pipelines.store import Tables, UnfinishedCommit
from onoma.tables import commit
from onoma.tables.data_files import DataFile
from onoma.tables.folder import Folder
from onoma.tables.layout import Workspace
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
    assert run_killed(2, out, file, when=lambda action, name: action == "move" and "next/" in name)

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


@pytest.mark.parametrize("links", [True, False], ids=["hard links", "none"])
def test_a_swap_killed_at_any_step_shows_one_runs_rows_and_is_finished(out, monkeypatch, links):
    if not links:
        monkeypatch.setattr("os.link", lambda *_: Path("/").read_text())
    move, steps = Folder.move, [0]

    def mortal(*arguments):
        steps[0] -= 1
        if steps[0] < 0:
            raise KeyboardInterrupt
        move(*arguments)

    for number in range(99):
        folder = Folder.at(out / str(number))
        made = commit_of(folder, commit_of(folder).run)
        (theirs := Path(folder.path("changes/_notes.txt"))).write_text("theirs")
        with monkeypatch.context() as patch:
            patch.setattr(Folder, "move", mortal)
            steps[0] = number
            try:
                commit.finish(folder, made := commit_of(folder, made.run, finish=False))
                break
            except KeyboardInterrupt:
                pass
        if folder.exists("changes"):
            assert runs_in(folder) in ([0, 1, 2], [0, 2, 3])
        commit.recover(folder)
        assert runs_in(folder) in ([0, 1, 2], [0, 2, 3]) and theirs.read_text() == "theirs"
    assert number > 5 and runs_in(folder) == [0, 2, 3]


READER = """
import os, sys
from duckdb import IOException, sql
seen = set()
print(flush=True)
while not os.path.exists(sys.argv[1] + "/stop"):
    try:
        seen.update(sql(f"select count(*) from '{sys.argv[1]}/changes/*.parquet'").fetchall()[0])
    except IOException:
        pass
print(*seen)
"""


def test_a_plain_reader_never_gets_a_doubled_or_partial_table(out):
    folder = Folder.at(out)
    made = commit_of(folder, commit_of(folder).run)
    command = [sys.executable, "-c", READER, str(out)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as reader:
        reader.stdout.readline()
        try:
            for _ in range(12):
                made = commit_of(folder, made.run)
        finally:
            (out / "stop").touch()
        assert reader.stdout.read().split() == ["3"]


def commit_of(folder, last=0, finish=True):
    """A run that keeps the first file and the last, drops any between them, and adds one."""
    commit.claim(folder)
    workspace, files = Workspace(folder, last + 1), commit.Commit.read(folder, last).data_files
    files = [*files[:1], *files[1:][-1:]]
    for number in [last + 1] if last else [0, 1]:
        files.append(DataFile("changes", workspace.new_name(), 1, 1))
        with folder.create(workspace.path("changes", files[-1].name)) as file:
            pq.write_table(pa.table({"run": [number]}), file)
    made = commit.write(folder, commit.Commit(last + 1, "test", files))
    if finish:
        commit.finish(folder, made)
    return made


def runs_in(folder):
    return sorted(pq.read_table(folder.path("changes"))["run"].to_pylist())


def test_a_lost_race_may_come_as_any_error(out, monkeypatch):
    folder = Folder.at(out)
    commit_of(folder)
    monkeypatch.setattr(Folder, "write", lambda *_: Path("/").read_text())
    with pytest.raises(commit.Busy):
        commit.write(folder, commit.Commit(1, "late"))
    with pytest.raises(IsADirectoryError):
        commit.write(folder, commit.Commit(2, "late"))
