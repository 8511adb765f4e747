"""No input stops the job: whatever comes out of a mutated file can be stripped and stored."""

import json
import random
import re
import struct
import zipfile

import pyarrow as pa
import pytest

from onoma.archives import Article, ReadSettings, Record, to_article
from onoma.archives.formats import delimited
from tests.archives.builders import (
    contents,
    csv_of,
    every_format,
    jsonl_of,
    page,
    parquet_of,
    read,
    reasons,
    story,
    tar_of,
    zip_of,
)
from tests.archives.formats.test_feeds import EVERY
from tests.archives.xml_builders import HOCR, PAGE_XML, PAGES, alto, issue

ROW = {"id": "7", "title": "Τίτλος", "date": "25 Μαρτίου 2012", "url": "http://a.example/1"}
ROW |= {"language": "el", "author": "Άννα Λύρα", "section": "Πολιτική", "html": "<p>Νέα</p>"}
ROWS = [ROW, ROW | {"date": "03/04/2012"}, ROW | {"date": "1332670000"}]
FILES = {name: data for name, (data, _) in every_format([story(n, 6) for n in range(3)]).items()}
FILES |= {
    "all.csv": csv_of(ROWS),
    "all.tsv": csv_of(ROWS, delimiter="\t"),
    "all.jsonl": jsonl_of(ROWS),
    "all.parquet": parquet_of(ROWS, compression="none"),
    "issue.tar": tar_of(issue()).rstrip(b"\0") + bytes(1536),
    "alto.xml": alto(PAGES[0]),
    "page.xml": PAGE_XML,
    "a.hocr": HOCR,
    **EVERY,
    "a.txt": story(1).encode(),
    "a.html": page(story(1)),
}
AWKWARD = [b"\0", b"\xff", b"\xce", b"\xed\xa0\x80", b"\\ud800", b"\\u0000", b"&#xD800;", b"&#0;"]
AWKWARD += [
    b"\xff" * 4,
    b"\xff" * 7 + b"\x7f",
    b"\0\0\0\x80",
    b'"',
    b"<",
    b"\r",
    b"\n",
    b"[[",
    b"&",
]
NUMBERS = [b"0", b"-1", b"9" * 5, b"9" * 19, b"9" * 5000, b"1e999", b"nan", "²".encode(), b"0001"]
MUTANTS = 40
RECORDS = pa.schema(
    [
        ("captured", pa.timestamp("us", "UTC")),
        ("part", pa.int64()),
        ("version", pa.int64()),
        ("pages", pa.list_(pa.int16())),
        ("ocr_confidence", pa.float32()),
        ("authors", pa.list_(pa.string())),
        *[
            (name, pa.string())
            for name in (
                *("source", "file", "external_id", "url", "title", "date", "language", "charset"),
                *("path", "section", "warning", "reason", "detail", "text"),
            )
        ],
    ]
)


def mutant(data, dice):
    for _ in range(dice.randint(1, 3)):
        numbers = list(re.finditer(rb"\d+", data))
        if numbers and dice.random() < 0.4:
            (start, stop), new = dice.choice(numbers).span(), dice.choice(NUMBERS)
        else:
            # A zip's and a Parquet file's offsets are at the end.
            start = dice.randrange(dice.choice([0, max(0, len(data) - 200)]), len(data))
            new = dice.choice(AWKWARD)
            stop = start + dice.choice([0, len(new), len(new)])
        data = data[:start] + new + data[stop:]
    return data


def stored(outcomes):
    rows = []
    for outcome in outcomes:
        rows.append(outcome._asdict())
        if isinstance(outcome, Record):
            article = to_article(outcome, ReadSettings())
            is_article = isinstance(article, Article)
            rows.append({"text": article.text} if is_article else article._asdict())
    table = pa.Table.from_pylist(rows, RECORDS)
    table.validate(full=True)
    return table.to_pylist()


@pytest.mark.parametrize("name", FILES)
def test_every_mutant_can_be_stored(tmp_path, name):
    dice = random.Random(name)
    for _ in range(MUTANTS):
        data = mutant(FILES[name], dice)
        assert stored(read(tmp_path / name, data, unit_bytes=dice.choice([300, 10**6])))


@pytest.mark.parametrize("column", [*ROW, "text"])
def test_half_a_surrogate_pair_in_any_column_costs_only_its_row(tmp_path, column):
    data = json.dumps([ROW | {column: "α\ud800"}, ROW]).encode()
    assert reasons(read(tmp_path / "a.json", data)) == ["bad_encoding", "record"]


def test_a_name_that_decodes_to_half_a_pair_is_escaped(tmp_path):
    data = tar_of({"\xff\\ud800.html": page("Νέα")}, encoding="latin-1", format=1)
    (reject,) = read(tmp_path / "a.tar", data, name_encoding="unicode_escape")
    assert reject.source.endswith("\\ud800.html") and stored([reject])


@pytest.mark.parametrize("offset", [1 << 44, 1 << 47, (1 << 63) - 1, 1 << 63])
def test_a_member_far_outside_its_zip_costs_only_itself(tmp_path, monkeypatch, offset):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    data = zip_of({f"{n}.html": page(n) for n in range(3)})
    second = struct.pack("<Q", data.index(b"PK\x03\x04", 4))
    before, _, after = data.rpartition(second)
    outcomes = read(tmp_path / "a.zip", before + struct.pack("<Q", offset) + after)
    assert reasons(outcomes) == ["record", "corrupt", "record"]


def test_a_day_past_the_calendar_costs_only_that_date(tmp_path):
    days = pa.array([15424, 2**31 - 1], pa.date32())
    data = parquet_of([{"text": "a", "date": day} for day in days])
    assert [record.date for record in read(tmp_path / "a.parquet", data)] == ["2012-03-25", None]


def test_any_exception_of_a_reader_is_a_reject(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "_find_header", lambda *_: 1 / 0)
    outcomes = read(tmp_path / "a.zip", zip_of({"a.csv": FILES["all.csv"], "b.html": page("Νέα")}))
    assert reasons(outcomes) == ["corrupt", "record"] and contents(outcomes) == [page("Νέα")]
