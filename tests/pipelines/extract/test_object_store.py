import pytest

from benchmarks.runs import snapshot
from onoma.models import load
from onoma.pipelines.store import Tables, UnfinishedCommit
from onoma.tables import commit
from tests.archives.builders import jsonl_of
from tests.pipelines.archive import row, run, run_killed, story


def stories(s3, output):
    return sorted(document["text"] for document in snapshot(output, s3)["documents"])


def test_nights_with_inputs_model_and_tables_on_s3(s3, bucket):
    inputs, output = f"s3://{bucket}/in", f"{bucket}/πίνακες [1]"
    load("el").save(f"s3://{bucket}/el.onoma")
    model = f"s3://{bucket}/el.onoma"
    s3.pipe_file(f"{inputs}/α.jsonl", jsonl_of([row(1), row(2)]))
    run(f"s3://{output}", inputs, model=model)
    assert run(f"s3://{output}", inputs, model=model)["records"]["read"] == 0

    s3.pipe_file(f"{inputs}/α.jsonl", jsonl_of([row(1), row(3)]))
    moving = {"when": lambda action, name: action == "move"}
    assert run_killed(2, f"s3://{output}", inputs, model=model, **moving)
    with pytest.raises(UnfinishedCommit):
        Tables(f"s3://{output}")
    run(f"s3://{output}", inputs, model=model)

    run(f"s3://{bucket}/fresh", inputs, model=model)
    assert snapshot(output, s3) == snapshot(f"{bucket}/fresh", s3)
    assert stories(s3, output) == sorted([story(1), story(3)])
    assert Tables(f"s3://{output}").dataset("documents").count_rows() == 2
    assert not s3.find(f"{output}/_onoma/work")


def test_of_two_runs_at_once_one_commits_and_nothing_is_lost(s3, bucket, monkeypatch):
    output, rival = f"s3://{bucket}/out", []
    for number in (1, 2):
        s3.pipe_file(f"{bucket}/{number}.jsonl", jsonl_of([row(number)]))
    write = commit.write

    def overtaken(folder, made):
        if not rival:
            rival.append(commit.Commit(made.run, "rival", report={"status": "ok"}))
            commit.finish(folder, write(folder, rival[0]))
        return write(folder, made)

    monkeypatch.setattr(commit, "write", overtaken)
    with pytest.raises(commit.Busy):
        run(output, f"s3://{bucket}/1.jsonl")
    assert commit.Commit.read(Tables(output).folder, 1) == rival[0]

    run(output, f"s3://{bucket}/2.jsonl")
    assert stories(s3, f"{bucket}/out") == sorted([story(1), story(2)])
