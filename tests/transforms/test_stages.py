import datetime
import runpy
from pathlib import Path

import apache_beam as beam
import pytest
from apache_beam.runners.portability.fn_api_runner import FnApiRunner
from apache_beam.testing.util import assert_that, equal_to

from benchmarks.runs import snapshot
from onoma import transforms as stages
from onoma.apps.cli import main
from onoma.archives import Columns, ReadSettings
from onoma.common.errors import OnomaError
from onoma.models import load
from tests.pipelines.archive import assert_sound, changes, page, row, run, story, write_rows

SETTINGS = ReadSettings(Columns(part="page"))


def chain(inputs, output, group_first=True):
    early = stages.TagTemporal() | stages.FirstPass()
    grouping = stages.GroupByDocument()
    pipeline = beam.Pipeline(FnApiRunner())
    (
        pipeline
        | stages.ReadArchives(inputs, SETTINGS)
        | stages.StripMarkup(SETTINGS)
        | (grouping | early if group_first else early | grouping)
        | stages.SecondPass()
        | stages.NormalizeMentions()
        | stages.WriteEntityTables(output)
    )
    counters = {}
    for counter in pipeline.run().metrics().query()["counters"]:
        if counter.key.metric.namespace == "onoma":
            counters[counter.key.metric.name] = counter.committed
    return counters


@pytest.mark.parametrize("group_first", [True, False])
def test_the_stages_by_hand_give_the_jobs_tables(tmp_path, group_first):
    rows = [
        row(1, page=None),
        row(2, 5, page=2),
        row(2, 6, page=1),
        {"title": None},
        row(1, page=None),
    ]
    write_rows(tmp_path / "in/a.jsonl", rows)
    (tmp_path / "in/b.html").write_bytes(page(story(3), "Ο Κώστας Σημίτης στη Βουλή"))

    counters = chain([tmp_path / "in"], tmp_path / "by-hand", group_first)

    run(tmp_path / "job", tmp_path / "in", part_column="page")
    tables = snapshot(tmp_path / "by-hand")
    assert tables | {"captures": []} == snapshot(tmp_path / "job") | {"captures": []}
    assert [row["status"] for row in tables["captures"]] == ["copy"]
    assert counters["records"] == 6 and counters["parts"] == 2 and counters["documents_joined"] == 1
    assert counters["mentions"] > len(tables["mentions"]) and counters["written_rejects"] == 1
    for document in tables["documents"]:
        title = document["title"] or ""
        [tagged] = load("el").tag([document["text"]], [document["published"]], [bool(title)])
        stored = [m for m in tables["mentions"] if m["doc_id"] == document["doc_id"]]
        assert [(m["text"], m["name"], m["value"], m["in_title"]) for m in stored] == [
            (m.text, m.name, m.value, m.start < len(title)) for m in tagged
        ]


def test_a_chains_folder_is_searched_and_carries_on(tmp_path, capsys):
    pytest.importorskip("tantivy")
    rows = [row(1, page=None), row(1, page=None), row(2, 5, page=2), row(2, 6, page=1)]
    write_rows(tmp_path / "in/a.jsonl", rows)
    chain([tmp_path / "in"], out := tmp_path / "out")
    assert (out / "_SUCCESS").exists() and main(["search", str(out), "νομοσχέδιο", "--json"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 2

    write_rows(tmp_path / "in/b.jsonl", [row(2, 7, page=3), row(3, page=None)])
    assert changes(run(out, tmp_path / "in")) == [1, 1, 0]
    run(tmp_path / "fresh", tmp_path / "in", part_column="page")
    assert snapshot(out) == snapshot(tmp_path / "fresh")
    assert_sound(out)


def test_the_whole_chain_by_hand_adds_a_night(tmp_path):
    for night in (1, 2):
        write_rows(tmp_path / f"in/{night}.jsonl", [row(night)])
        with beam.Pipeline(FnApiRunner()) as pipeline:
            totals = (
                pipeline
                | stages.ListInputs(tmp_path / "in", tmp_path / "out", language="el")
                | stages.ReadArchives()
                | stages.StripMarkup()
                | stages.KeepBestCapture()
                | stages.TagTemporal()
                | stages.FirstPass()
                | stages.GroupByDocument()
                | stages.SecondPass()
                | stages.NormalizeMentions()
                | stages.LinkEntities()
                | stages.WriteEntityTables()
            )
            assert_that(totals | beam.Map(lambda rows: rows["documents"]), equal_to([night]))
    assert_sound(tmp_path / "out")


def test_a_stage_says_what_must_come_before_it(tmp_path):
    read = beam.Pipeline(FnApiRunner()) | stages.ReadArchives(tmp_path) | stages.StripMarkup()
    with pytest.raises(OnomaError, match="begin the chain with ListInputs"):
        read | stages.KeepBestCapture()
    write_rows(tmp_path / "a.jsonl", [row(1)])
    with pytest.raises(Exception, match="needs TagTemporal and FirstPass"):
        (read | stages.TagTemporal() | stages.SecondPass()).pipeline.run()


def test_no_input_gives_empty_tables_which_are_not_overwritten(tmp_path):
    (tmp_path / "in").mkdir()
    chain(tmp_path / "in", tmp_path / "out")
    assert not any(snapshot(tmp_path / "out").values())
    with pytest.raises(OnomaError, match="already holds"):
        chain(tmp_path / "in", tmp_path / "out")


def test_recognize_entities_takes_strings_and_dicts():
    day = datetime.date(2004, 3, 8)
    plain, dated = load("el").tag([story(1), story(2)], [None, day])
    assert "2004-03-07" in [mention.value for mention in dated]
    given = {"id": 7, "text": story(2), "date": "2004-03-08"}
    expected = [
        {"text": story(1), "language": "el", "entities": plain},
        {"text": "", "language": "el", "entities": []},
        given | {"language": "el", "entities": dated},
    ]
    with beam.Pipeline(FnApiRunner()) as pipeline:
        found = pipeline | beam.Create([story(1), "", given]) | stages.RecognizeEntities()
        assert_that(found, equal_to(expected))


def test_recognize_entities_takes_rows():
    expected = {"id": 7, "text": "", "language": "el", "entities": []}
    with beam.Pipeline(FnApiRunner()) as pipeline:
        rows = pipeline | beam.Create([beam.Row(id=7, text="")])
        assert_that(rows | stages.RecognizeEntities("el"), equal_to([expected]))


def test_recognize_entities_says_what_it_cannot_take():
    with pytest.raises(Exception, match="takes strings"), beam.Pipeline(FnApiRunner()) as pipeline:
        pipeline | beam.Create([{"body": "x"}]) | stages.RecognizeEntities("el")


def test_the_example_runs(capsys):
    runpy.run_path(Path(__file__).parents[2] / "examples/own_pipeline.py", run_name="__main__")
    assert "PERSON" in capsys.readouterr().out
