"""The nightly promise, on random histories of changes, mishaps and kills."""

import os
import random

import pyarrow.parquet as pq
import pytest

from benchmarks.runs import snapshot
from onoma.pipelines.store import Tables
from onoma.tables import data_files, staging, swap
from tests.archives.builders import jsonl_of
from tests.pipelines.archive import (
    assert_sound,
    capture,
    page,
    prose,
    row,
    run,
    run_killed,
    story,
    texts,
    write_rows,
)

HISTORIES = int(os.environ.get("ONOMA_HISTORIES", 3))
NIGHTS = 5


@pytest.fixture(autouse=True)
def small_files(monkeypatch):
    """Limits at which a few documents meet all that millions would."""
    monkeypatch.setattr(data_files, "FULL_ROWS", 6)
    monkeypatch.setattr(data_files, "PERIOD_ROWS", 3)
    monkeypatch.setattr(data_files, "_GROUP_BYTES", 3000)
    monkeypatch.setattr(data_files, "_RUNS_TO_MERGE", 2)
    monkeypatch.setattr(staging, "RUN_BYTES", 2500)
    monkeypatch.setattr(staging, "FILE_BYTES", 12000)
    monkeypatch.setattr(staging, "SHARD_BYTES", 3000)
    monkeypatch.setattr(staging, "_CHUNK_BYTES", 1)
    monkeypatch.setattr(staging, "_CHUNK_ROWS", 3)
    monkeypatch.setattr(swap, "_LISTING_SECONDS", 0)


class Nights:
    """Runs nights, some of them killed first, and checks what holds after every one."""

    def __init__(self, output, chance):
        self.output, self.chance, self.copy, self.copied_at = output, chance, {}, 0

    def run(self, *inputs, **options):
        for _ in range(self.chance.randrange(2)):
            run_killed(self.chance.randrange(70), self.output, *inputs, **options)
            for file in self.output.glob("[!_]*/*.parquet"):
                pq.read_table(file)
        run(self.output, *inputs, **options)
        assert_sound(self.output)

        # A copy that follows the change lists stays equal to the tables.
        tables, now = Tables(self.output), snapshot(self.output)
        rows = {document["doc_id"]: [document] for document in now["documents"]}
        for mention in now["mentions"]:
            rows[mention["doc_id"]].append(mention)
        changes, self.copied_at = tables.changes_since(self.copied_at), tables.run
        for key in changes.removed.to_pylist():
            self.copy.pop(key, None)
        self.copy |= {key: rows[key] for key in changes.written.to_pylist()}
        assert self.copy == rows
        return now


def write_file(path, chance):
    """Few addresses, texts and names, so that captures keep meeting and links keep changing."""
    count, pick = chance.randrange(1, 7), chance.randrange

    def text():
        name = chance.choice(["Κ. Σημίτης", "Σημίτης", "Κώστας Σημίτης", "Σπύρος Σημίτης"])
        return f"Ο κ. {name} μίλησε. {chance.choice([story(pick(2)), prose(pick(2))])}"

    def content(url=None):
        date = chance.choice([None, f"200{pick(3, 7)}-03-08"])
        return page(text(), f"Ο τίτλος νούμερο {pick(2)}", url, date)

    if path.suffix == ".warc":
        urls = (f"http://nea.example/w/{pick(4)}" for _ in range(count))
        path.write_bytes(b"".join(capture(url, pick(1, 4), content()) for url in urls))
    elif path.suffix == ".html":
        path.write_bytes(content("http://nea.example/saved/1"))
    else:
        rows = [row(pick(8), text=text(), page=None) for _ in range(count)]
        rows += [row(100 + pick(2), pick(9), page=pick(3)) for _ in range(pick(3))]
        write_rows(path, rows + [{"title": None}] * pick(2))
    os.utime(path, (moment := 1e9 + pick(4), moment))


@pytest.mark.parametrize("seed", range(HISTORIES))
def test_files_that_come_in_any_order_end_as_a_fresh_run_would(tmp_path, seed):
    chance = random.Random(seed)
    nights, given, erased = Nights(tmp_path / "out", chance), set(), []
    files = [tmp_path / f"{n}.{suffix}" for n in range(3) for suffix in ("jsonl", "warc", "html")]
    for file in files:
        write_file(file, chance)
    for night in range(NIGHTS):
        tonight, prune, orders = chance.sample(files, 3), chance.random() < 0.15, []
        if chance.random() < 0.25:
            orders = [f"http://nea.example/{chance.choice(['', 'w/'])}{chance.randrange(4)}"]
        now = nights.run(*tonight, part_column="page", prune=prune, erase=orders)
        given, erased = {*tonight, *([] if prune else given)}, erased + orders
        if night in (2, NIGHTS - 1):
            run(fresh := tmp_path / f"fresh-{night}", *given, part_column="page", erase=erased)
            assert now == snapshot(fresh)


@pytest.mark.parametrize("seed", range(HISTORIES))
def test_no_mishap_loses_a_row(tmp_path, seed):
    chance, export, numbers = random.Random(seed), tmp_path / "export.jsonl", iter(range(999))
    nights, has_ids = Nights(tmp_path / "out", chance), seed % 2

    def new(count):
        made = [{"id": next(numbers), "date": "2004-03-08"} for _ in range(count)]
        return [{"body": prose(row["id"], 2)} | (row if has_ids else {}) for row in made]

    held, left = new(8), []
    export.write_bytes(jsonl_of(held))
    nights.run(export, text_column="body")
    for _ in range(NIGHTS + 2):
        event = chance.choice(["add", "edit", "delete", "rotate", "roll", "cut", "empty", "touch"])
        if event in ("edit", "delete"):
            # An edit is judged against the file as it was last read.
            export.write_bytes(jsonl_of(held))
            nights.run(export)
        at = chance.randrange(1, len(held) - 1)
        if event == "add":
            held += new(2)
        elif event == "edit":
            held[at] = held[at] | {"body": held[at]["body"] + " Διορθώθηκε."}
        elif event == "delete" and len(held) > 4:
            del held[at]
        elif event == "rotate":
            held, left = new(6), left + held
        elif event == "roll":
            held, left = held[2:] + new(2), left + held[:2]
        content = jsonl_of(held)
        length = {"cut": chance.randrange(len(content)), "empty": 0}.get(event)
        export.write_bytes(content[:length])
        now = nights.run(export)
        assert texts(nights.output) == sorted(row["body"] for row in held + left), event

    run(tmp_path / "fresh", write_rows(tmp_path / "all.jsonl", held + left), text_column="body")
    fresh = snapshot(tmp_path / "fresh")
    assert (now["mentions"], now["entities"]) == (fresh["mentions"], fresh["entities"])
