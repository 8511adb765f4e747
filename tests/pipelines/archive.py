"""Small invented archives, and ways to run the job on them and check its tables."""

import json
import os
import random
from collections import Counter

import duckdb
import pyarrow.parquet as pq
import pytest
from apache_beam.options.pipeline_options import PipelineOptions

from benchmarks.runs import snapshot
from onoma.pipelines.extract.run import extract
from onoma.tables.folder import Folder
from onoma.tables.identity import mark
from onoma.transforms.job import Job
from tests.archives.builders import jsonl_of, response

PEOPLE = ["Κώστας Σημίτης", "Ντόρα Μπακογιάννη", "Γιώργος Παπανδρέου", "Αλέξης Τσίπρας"]
PLACES = ["Αθήνα", "Θεσσαλονίκη", "Πάτρα", "Κρήτη", "Λάρισα"]


def story(seed):
    chance = random.Random(seed)
    return (
        f"Ο υπουργός {chance.choice(PEOPLE)} μίλησε χθες στη Βουλή για το νομοσχέδιο {seed}, "
        f"και είπε ότι θα επισκεφθεί την {chance.choice(PLACES)} μαζί με στελέχη του ΟΤΕ."
    )


def prose(seed, sentences=6):
    """An article that has no phrase in common with that of another seed."""
    chance = random.Random(f"prose {seed}")

    def word():
        return "".join(chance.choice("βγδκλμνπρστ") + chance.choice("αεηιοω") for _ in range(3))

    return " ".join(
        f"Στην {chance.choice(PLACES)} {' '.join(word() for _ in range(12))}."
        for _ in range(sentences)
    )


def row(number, seed=None, **more):
    text = story(number if seed is None else seed)
    date = f"2004-03-{number % 28 + 1:02}"
    return {
        "id": str(number),
        "url": f"https://nea.example/{number}",
        "text": text,
        "date": date,
    } | more


def write_rows(path, rows, modified=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(jsonl_of(rows))
    if modified is not None:
        os.utime(path, (modified, modified))
    return path


def page(text, title="Η Βουλή συζητά το νομοσχέδιο", canonical=None, date=None):
    head = f'<link rel="canonical" href="{canonical}">' if canonical else ""
    head += f'<meta property="article:published_time" content="{date}">' if date else ""
    return (
        f'<html><head><meta charset="utf-8"><title>{title}</title>{head}</head>'
        f"<body><article><h1>{title}</h1><p>{text}</p></article></body></html>"
    ).encode()


def capture(url, day, content):
    block = response(content)
    head = (
        f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n"
        f"WARC-Date: 2012-03-{day:02}T00:00:00Z\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def run(output, *inputs, beam_options=(), erase=(), **settings):
    """One run, in this process. Gives its report. Read options are given like the job's own."""
    own = {name: settings.pop(name) for name in Job.__dataclass_fields__ if name in settings}
    own["exclusions"] = {mark(entry): line for line, entry in enumerate(erase, 1)}
    job = Job(tuple(map(str, inputs)), Folder.at(output), settings, workers=1, **own)
    return extract(job, PipelineOptions(list(beam_options)))


def changes(report):
    return [report["documents"][name] for name in ("added", "changed", "removed")]


def hidden(output):
    """The status and text of each capture that is not shown."""
    return sorted((row["status"], row["text"]) for row in snapshot(output)["captures"])


def everything(output):
    """All that the folder's files say, as one string."""
    files = (path for path in output.rglob("*") if path.is_file() and "_index" not in path.parts)
    return "".join(
        str(pq.read_table(file).to_pylist()) if file.suffix == ".parquet" else file.read_text()
        for file in files
    )


def texts(output):
    return sorted(document["text"] for document in snapshot(output)["documents"])


def data_files(output, table):
    return {path.name for path in (output / table).iterdir()}


def assert_sound(output):
    """The tables agree with one another, by DuckDB's count, and nothing is left over."""
    tables = snapshot(output)
    documents = {document["doc_id"]: document for document in tables["documents"]}
    assert len(documents) == len(tables["documents"])
    for mention in tables["mentions"]:
        text = documents[mention["doc_id"]]["text"]
        assert text[mention["start_char"] : mention["end_char"]] == mention["text"]
    counted = duckdb.sql(
        f"""select entity_id, count(*), count(distinct doc_id), min(published), max(published),
                   list_sort(list(distinct m.text))
            from '{output}/mentions/*.parquet' m join '{output}/documents/*.parquet' using (doc_id)
            where entity_id is not null group by all"""
    ).fetchall()
    columns = ["entity_id", "mentions", "documents", "first_seen", "last_seen"]
    stored = [(*map(e.get, columns), sorted(e["variants"])) for e in tables["entities"]]
    assert sorted(stored) == sorted(counted)
    named = Counter()
    for name in tables["names"]:
        named[name["entity_id"]] += name["mentions"]
    assert named == {entity["entity_id"]: entity["mentions"] for entity in tables["entities"]}
    report = json.loads(max((output / "runs").iterdir()).read_text())
    assert report["totals"] == {table: len(rows) for table, rows in tables.items()}
    assert not [*output.glob("_onoma/work/*"), *output.glob("_onoma/pending/*")]
    assert not (output / "_UNFINISHED").exists()


class Killed(BaseException):
    pass


def run_killed(steps, output, *inputs, when=lambda action, name: True, **settings):
    """A run that can change no file after so many `steps`. Gives whether it was cut short."""
    left = [steps]

    def mortal(action):
        original = getattr(Folder, action)

        def method(self, *arguments, **keywords):
            left[0] -= left[0] < 0 or when(action, arguments[0] if arguments else "")
            if left[0] < 0:
                raise Killed
            return original(self, *arguments, **keywords)

        return method

    with pytest.MonkeyPatch.context() as patch:
        for action in ("create", "write", "move", "remove", "remove_all"):
            patch.setattr(Folder, action, mortal(action))
        try:
            run(output, *inputs, **settings)
        except BaseException:
            if left[0] >= 0:
                raise
    return left[0] < 0
