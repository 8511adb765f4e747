"""Rows leave only by an erasure order, by --prune, or by a clear edit."""

import csv
import io
import json
import os
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from benchmarks.runs import snapshot
from onoma.archives import InputError
from tests.archives.builders import jsonl_of, zip_of
from tests.pipelines.archive import (
    assert_sound,
    capture,
    changes,
    hidden,
    page,
    prose,
    run,
    texts,
    write_rows,
)

URL = "https://nea.example/2004/123"
NOT_FOUND = page("Η σελίδα που ζητήσατε δεν βρέθηκε.", "404 - Η σελίδα δεν βρέθηκε")


def rows(numbers):
    return [{"date": f"2004-03-{n + 1:02}", "text": prose(n)} for n in numbers]


def saved(suffix, some):
    if suffix == "jsonl":
        return jsonl_of(some)
    if suffix == "zip":
        return zip_of({f"{r['date'][::-1]}.jsonl": jsonl_of([r]) for r in some})
    if suffix == "parquet":
        pq.write_table(pa.Table.from_pylist(some), sink := io.BytesIO())
        return sink.getvalue()
    csv.writer(text := io.StringIO()).writerows([["date", "text"], *(r.values() for r in some)])
    return text.getvalue().encode()


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "zip", "parquet"])
def test_a_file_that_is_cut_or_emptied_keeps_its_rows(tmp_path, out, suffix):
    file, whole = tmp_path / f"a.{suffix}", saved(suffix, rows(range(10)))
    file.write_bytes(whole)
    run(out, file)
    before = snapshot(out)
    last_line = whole.rindex(b"\n", 0, -2) + 1 if suffix in ("csv", "jsonl") else len(whole) - 9
    for length in (last_line, len(whole) - 41, len(whole) // 2, 0):
        file.write_bytes(whole[:length])
        report = run(out, file)
        assert changes(report) == [0, 0, 0] and texts(out) == sorted(map(prose, range(10)))
    assert report["documents"]["not_in_inputs"] == 10
    assert changes(run(out, file, prune=True)) == [0, 0, 0]

    file.write_bytes(whole)
    assert run(out, file)["documents"]["not_in_inputs"] == 0
    assert snapshot(out) == before


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        ("jsonl", range(6), range(6, 12)),
        ("csv", range(10), range(1, 11)),
        ("csv", range(9, -1, -1), range(10, 0, -1)),
        ("zip", range(10), range(2, 12)),
        ("jsonl", [0], [1]),
    ],
    ids=["rotated", "last days", "newest first", "in any order", "one row"],
)
def test_a_rotated_export_adds_to_the_tables_until_pruned(tmp_path, out, suffix, before, after):
    for numbers in (before, after):
        (file := tmp_path / f"export.{suffix}").write_bytes(saved(suffix, rows(numbers)))
        report = run(out, file)
    assert texts(out) == sorted(map(prose, {*before, *after}))
    assert report["documents"]["kept"] == len({*before} - {*after})

    run(out, file, prune=True)
    run(tmp_path / "fresh", file)
    assert snapshot(out) == snapshot(tmp_path / "fresh")


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "zip", "parquet"])
def test_a_clear_edit_replaces_the_rows(tmp_path, out, suffix):
    some = rows(range(8))
    (file := tmp_path / f"a.{suffix}").write_bytes(saved(suffix, some))
    run(out, file)
    del some[3], some[0]
    some[-1]["text"] = some[-1]["text"].replace("Στην", "Και στην", 1)
    file.write_bytes(saved(suffix, some))

    assert run(out, file)["documents"]["kept"] == 0
    run(tmp_path / "fresh", file)
    assert snapshot(out) == snapshot(tmp_path / "fresh")


@pytest.mark.parametrize("canonical", [URL, None])
def test_a_saved_page_is_replaced_by_its_edit_alone(tmp_path, out, canonical):
    file, edited = tmp_path / "today.html", prose(1) + " Η διόρθωση έγινε χθες."
    for content in (prose(1), edited, edited[:150]):
        file.write_bytes(page(content, canonical=canonical))
        run(out, file)
    file.write_bytes(NOT_FOUND)
    run(out, file)
    assert [text.partition("\n")[2] for text in texts(out)] == [edited]

    file.write_bytes(page(prose(2), "Ένα εντελώς άλλο θέμα", canonical))
    assert changes(run(out, file)) == [1, 0, 0]


def test_touching_or_moving_an_old_export_undoes_no_correction(tmp_path, out):
    row = {"id": "7", "url": URL}
    old = write_rows(tmp_path / "in/z.jsonl", [row | {"text": prose(1)}], 1e9)
    write_rows(tmp_path / "in/a.jsonl", [row | {"text": prose(2)}], 1e9 + 1)
    run(out, tmp_path / "in")
    os.utime(old)
    assert changes(run(out, tmp_path / "in")) == [0, 0, 0]
    write_rows(old, [*rows([5]), row | {"text": prose(1)}])
    assert changes(run(out, tmp_path / "in")) == [1, 0, 0]
    run(out, shutil.copytree(tmp_path / "in", tmp_path / "moved"), prune=True)
    assert texts(out) == sorted([prose(2), prose(5)]) and hidden(out) == [("older", prose(1))]


@pytest.mark.parametrize(
    ("later", "status"),
    [
        (NOT_FOUND, "notice"),
        (page(prose(9, 9), "Πριν συνεχίσετε στον ιστότοπο"), "stub"),
        (page(prose(1)[:120], date="2004-03-08"), "stub"),
        (page(prose(8, 4), date="2004-03-08"), "stub"),
    ],
    ids=["not found", "a wall in unknown words", "teaser", "a wall under the headline"],
)
def test_the_newest_capture_that_is_still_the_article_is_shown(tmp_path, out, later, status):
    versions = [page(prose(1) + end, date="2004-03-08") for end in ("", " Η διόρθωση έγινε.")]
    for day, content in enumerate([*versions, later], 1):
        (file := tmp_path / f"{day}.warc").write_bytes(capture(URL, day, content))
        report = run(out, file)
    [document] = snapshot(out)["documents"]
    assert changes(report) == [0, 0, 0] and document["text"].endswith("Η διόρθωση έγινε.")
    assert {row["status"] for row in snapshot(out)["captures"]} == {"older", status}
    assert {row["doc_id"] for row in snapshot(out)["captures"]} == {document["doc_id"]}


def test_under_one_address_the_text_decides(tmp_path, out):
    letter = {"title": "Επιστολή προς τη σύνταξη", "date": "2004-03-08", "url": URL}
    write_rows(tmp_path / "in/a.jsonl", [letter | {"text": prose(n, n)} for n in (1, 6)], 1e9)
    for day in (1, 2):
        content = page(prose(10 + day), "Το κύριο άρθρο μας", date=f"2004-03-0{day}")
        (tmp_path / f"in/{day}.warc").write_bytes(capture("http://nea.example/today", day, content))
    assert changes(run(out, tmp_path / "in")) == [4, 0, 0]
    ids = {document["doc_id"] for document in snapshot(out)["documents"]}

    corrected = letter | {"title": "Επιστολή για το λιμάνι", "text": prose(6, 6)}
    write_rows(tmp_path / "in/b.jsonl", [corrected])
    assert changes(run(out, tmp_path / "in")) == [0, 1, 0]
    assert {document["doc_id"] for document in snapshot(out)["documents"]} == ids
    assert "Επιστολή για το λιμάνι" in {row["title"] for row in snapshot(out)["documents"]}
    run(tmp_path / "fresh", tmp_path / "in")
    assert snapshot(out) == snapshot(tmp_path / "fresh")
    assert_sound(out)


def wire_item(version, status="usable"):
    item = {"uri": "urn:wire:7", "type": "text", "version": str(version), "pubstatus": status}
    return json.dumps(item | {"headline": "Ένα θέμα", "body_text": prose(version)})


def test_a_wire_items_highest_version_counts_and_a_withdrawn_one_leaves(tmp_path, out):
    for name, version in (("a", 2), ("b", 1)):
        (tmp_path / f"{name}.json").write_text(wire_item(version))
        run(out, tmp_path / f"{name}.json")
    assert texts(out) == [f"Ένα θέμα\n{prose(2)}"]

    (tmp_path / "c.json").write_text(wire_item(3, "canceled"))
    report = run(out, tmp_path / "c.json")
    assert changes(report) == [0, 0, 1] and report["status"] == "ok"
    os.utime(tmp_path / "a.json")
    run(out, tmp_path / "a.json")
    assert texts(out) == hidden(out) == []


@pytest.mark.parametrize("options", [{"unique_ids": True}, {"date_column": "day"}])
def test_an_option_on_a_night_that_adds_a_row_doubles_nothing(tmp_path, out, options):
    some = [{"id": n, "day": "2004-03-08", "text": prose(n)} for n in range(5)]
    run(out, write_rows(tmp_path / "a.jsonl", some[:4]))
    run(out, write_rows(tmp_path / "a.jsonl", some), **options)
    assert texts(out) == sorted(map(prose, range(5)))


@pytest.mark.parametrize("dated", [True, False])
def test_a_rotated_export_that_follows_a_formula_loses_nothing(tmp_path, out, dated):
    for day in (1, 2):
        date = {"date": f"2004-03-0{day}"} if dated else {}
        some = [{"id": n, "text": f"{prose(n)} Άνεμοι {day} μποφόρ."} | date for n in range(4)]
        run(out, write_rows(tmp_path / "today.jsonl", some))
    assert len(texts(out)) == 8


def test_a_window_on_a_day_with_no_news_loses_nothing(tmp_path, out):
    for first in (0, 2):
        run(out, write_rows(tmp_path / "week.jsonl", rows(range(first, 9))))
    assert len(texts(out)) == 9


def test_pruning_takes_a_shortened_page_as_it_is(tmp_path, out):
    for sentences, prune in ((6, False), (2, False), (2, True)):
        if not prune:
            (tmp_path / "a.html").write_bytes(page(prose(1, sentences)))
        run(out, tmp_path / "a.html", prune=prune)
    assert [text.partition("\n")[2] for text in texts(out)] == [prose(1, 2)]


def test_a_row_that_was_always_bad_stops_no_correction(tmp_path, out):
    file, some = tmp_path / "a.jsonl", rows(range(6))
    for night in ("first", "edit", "prune"):
        if night != "prune":
            file.write_bytes(b"{broken\n" + jsonl_of(some))
            some = [some[0] | {"text": f"{prose(0)} Διορθώθηκε."}, some[1], *some[3:]]
        run(out, file, prune=night == "prune")
        assert len(texts(out)) == 6 - (night == "prune")
    assert f"{prose(0)} Διορθώθηκε." in texts(out)


def test_a_refused_command_changes_nothing(tmp_path, out):
    run(out, first := write_rows(tmp_path / "a.jsonl", rows([1])))
    before = snapshot(out)
    with pytest.raises(InputError):
        run(out, write_rows(tmp_path / "b.jsonl", rows([2])), tmp_path / "typo", language="en")
    run(out, first)
    assert snapshot(out) == before
