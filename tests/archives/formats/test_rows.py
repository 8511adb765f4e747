"""JSON Lines, CSV and Parquet."""

import gzip
import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from onoma.archives import Columns
from tests.archives.builders import contents, csv_of, jsonl_of, parquet_of, read, reasons, story

TEXT = 'Ο Σημίτης είπε: "Ναι, αύριο";\nΗ Βουλή ψήφισε τον νόμο για την Αθήνα και τα νησιά.'
WRITERS = {"a.jsonl": jsonl_of, "a.csv": csv_of, "a.parquet": parquet_of}
every_export = pytest.mark.parametrize("name", WRITERS)


@every_export
def test_columns_are_named_by_settings(tmp_path, name):
    row = {"Κείμενο": TEXT, "Α/Α ": 7, "head": " Τίτλος\n", "day": "25/03/2012", "link": "x:y"}
    row |= {"lang": "el", "page": 2, "text": "άλλο"}
    columns = Columns("κείμενο", "html", "α/α", "HEAD", "day", "link", "lang", "page")
    (r,) = read(tmp_path / name, WRITERS[name]([row]), columns=columns)
    assert (r.content, r.external_id, r.title) == (TEXT, "7", "Τίτλος")
    assert (r.date, r.url, r.language, r.part) == ("2012-03-25", "x:y", "el", 2)


@every_export
def test_a_named_html_column_outranks_a_column_called_text(tmp_path, name):
    data = WRITERS[name]([{"text": "teaser", "body": "<p>Νέα</p>"}])
    outcomes = read(tmp_path / name, data, columns=Columns(html="body"))
    assert contents(outcomes) == ["<p>Νέα</p>".encode()]


@every_export
def test_a_missing_text_column_names_the_columns_and_the_option(tmp_path, name):
    (reject,) = read(tmp_path / name, WRITERS[name]([{"id": "1", "body": TEXT}]))
    assert reject.reason == "missing_column"
    assert "'id', 'body'" in reject.detail and "--text-column" in reject.detail


@pytest.mark.parametrize("name", ["a.csv", "a.parquet"])
def test_a_named_column_must_be_in_the_header(tmp_path, name):
    data = WRITERS[name]([{"text": story(n)} for n in range(9)])
    (reject,) = read(tmp_path / name, data, columns=Columns(date="day"), unit_bytes=500)
    assert "--date-column" in reject.detail


@every_export
def test_every_row_is_accounted_for(tmp_path, name):
    rows = [("a", "NULL", "1", None), ("", "2", "1", ""), ("b", "3", "x", ""), ("c", "4", "", "")]
    rows = [dict(zip(("text", "id", "n", "date"), row, strict=True)) for row in rows]
    outcomes = read(tmp_path / name, WRITERS[name](rows), columns=Columns(part="n"))
    assert reasons(outcomes) == ["bad_row", "empty", "bad_row", "record"]


CLEAN = [{"id": "1", "text": TEXT}, {"id": "2", "text": story(2)}]


@pytest.mark.parametrize(
    "data",
    [
        csv_of(CLEAN, delimiter=";"),
        csv_of(CLEAN, delimiter="\t").decode().encode("utf-16"),
        csv_of(CLEAN).decode().encode("cp1253"),
        b"\xef\xbb\xbfsep=;\r\n" + csv_of(CLEAN, delimiter=";"),
        "Εξαγωγή, 2012\n\n".encode() + csv_of(CLEAN) + b",\n\n",
        csv_of(CLEAN, lineterminator="\n").replace(b"\n", b"\r\n"),
        csv_of(CLEAN, lineterminator="\n").replace(b"\n", b"\r"),
        csv_of(CLEAN).replace(b"id,text", b"ID , Text").rstrip(),
        csv_of(CLEAN).replace(b"1,", b"1.0, ").replace(b"\r\n2,", b"\r\n  \r\n2, "),
        csv_of(CLEAN[:1]) + csv_of(CLEAN[1:]),
    ],
    ids=lambda data: "",
)
def test_csv_as_people_save_it(tmp_path, data):
    records = [o for o in read(tmp_path / "a.csv", data) if hasattr(o, "content")]
    assert [{"id": r.external_id, "text": r.content} for r in records] == CLEAN


@pytest.mark.parametrize("encoding", [None, "cp1253"])
def test_a_stray_byte_does_not_garble_a_file_of_utf8(tmp_path, encoding):
    outcomes = read(tmp_path / "a.csv", csv_of(CLEAN) + b"3,\xe1 b\n", encoding=encoding)
    assert contents(outcomes) == [row["text"] for row in CLEAN]
    assert reasons(outcomes)[-1] == "bad_encoding"


def test_a_bad_csv_row_costs_only_itself(tmp_path):
    data = b'id,text\n1,a\n2,"b"c\n3,d,e\n4\n5,\xff\n6,f\n7,"g'
    outcomes = read(tmp_path / "a.csv", data, encoding="utf-8")
    assert reasons(outcomes) == ["record", *["bad_row"] * 3, "bad_encoding", "record", "cut_off"]
    assert [o.source.partition("#")[2] for o in outcomes] == [f"row={n}" for n in range(2, 9)]


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + jsonl_of(CLEAN).replace(b"\n", b"\r\n \r\n\r\n"),
        jsonl_of(CLEAN).rstrip(),
        jsonl_of(CLEAN).replace(b"\n", b"\r"),
        jsonl_of(CLEAN).decode().encode("utf-16"),
        json.dumps(CLEAN).encode(),
        "".join(json.dumps(row, indent=2) for row in CLEAN).encode(),
        jsonl_of({"text": row["text"].split("\n"), "date": float("nan")} for row in CLEAN),
    ],
    ids=lambda data: "",
)
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_json_as_people_save_it(tmp_path, name, data):
    outcomes = read(tmp_path / name, data, unit_bytes=7)
    assert contents(outcomes) == [row["text"] for row in CLEAN]
    assert len(outcomes) == 2


def test_a_bad_json_line_costs_only_itself(tmp_path):
    lines = [b'{"text": "a"}', b"{oops}", b"3", b'{"text": 3}', b'{"text": "\\ud800"}']
    lines += [b'{"text": "\xe1"}', b'{"text": " b\\r\\n"}']
    outcomes = read(tmp_path / "a.jsonl", b"\n".join(lines))
    assert reasons(outcomes) == ["record", *["bad_row"] * 3, *["bad_encoding"] * 2, "record"]
    assert outcomes[1].source == f"{tmp_path}/a.jsonl#byte=14"
    assert outcomes[-1].content == " b\r\n"


def test_a_timestamp_gives_the_day_in_its_own_zone(tmp_path):
    night = datetime(2012, 3, 4, 0, 30, tzinfo=ZoneInfo("Europe/Athens"))
    (record,) = read(tmp_path / "a.parquet", parquet_of([{"text": "a", "date": night}]))
    assert record.date == "2012-03-04"


def test_one_large_row_group_is_divided(tmp_path):
    texts = [story(n, 9) for n in range(3000)]
    data = parquet_of([{"text": text} for text in texts])
    assert contents(read(tmp_path / "a.parquet", data, unit_bytes=40_000)) == texts


def test_a_damaged_row_group_costs_only_its_rows(tmp_path):
    rows = [{"text": f"row number {n}"} for n in range(6)]
    options = {"compression": "none", "write_statistics": False, "write_page_checksum": True}
    data = parquet_of(rows, row_group_size=2, **options).replace(b"number 3", b"number X")
    outcomes = read(tmp_path / "a.parquet", data)
    assert reasons(outcomes) == ["record", "record", "corrupt", "record", "record"]
    assert "rows 3 to 4" in outcomes[2].detail


@pytest.mark.parametrize("name", [*WRITERS, "a.csv.gz"])
@pytest.mark.parametrize("unit_bytes", [150, 10**6])
@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (["25/04/2012"], "2012-04-03"),
        (["04/25/2012", "2012-01-01"], "2012-03-04"),
        (["05/05/2012"], None),
        (["25/04/2012", "04/25/2012"], None),
    ],
)
def test_the_other_rows_settle_the_order_of_a_date(tmp_path, name, unit_bytes, others, expected):
    dates = ["03/04/2012"] * 6 + others + ["03/04/2012"] * 6
    rows = [{"text": story(n, 9), "date": date} for n, date in enumerate(dates)]
    data = WRITERS[name](rows) if name in WRITERS else gzip.compress(csv_of(rows))
    records = read(tmp_path / name, data, unit_bytes=unit_bytes)
    assert contents(records) == [row["text"] for row in rows]
    assert [record.date for record in records[:6] + records[-6:]] == [expected] * 12
    assert all(type(record.date) is str and not record.warning for record in records[6:-6])
    assert ("--date-order" in (records[0].warning or "")) == (expected is None)


def test_rows_that_wait_for_the_order_are_kept_if_the_file_is_cut(tmp_path):
    rows = [{"text": story(n), "date": "03/04/2012"} for n in range(200)]
    outcomes = read(tmp_path / "a.csv.gz", gzip.compress(csv_of(rows))[:-500])
    assert len(contents(outcomes)) > 100 and reasons(outcomes)[-1] == "cut_off"


def test_quotes_in_a_database_dump_with_tabs_are_text(tmp_path):
    texts = ['"Θα νικήσουμε, είπε.', "Βρέχει.", 'Είπε: φτάνει"', '"Όχι" λέει', '"Ναι"', '"Ίσως']
    data = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [record.content for record in read(tmp_path / "a.tsv", data.encode())] == texts
    rows = [{"id": n, "text": text} for n, text in enumerate([*texts, TEXT, "α\n\nβ\tγ"])]
    assert contents(read(tmp_path / "a.tsv", csv_of(rows, delimiter="\t"))) == [
        row["text"] for row in rows
    ]


@every_export
@pytest.mark.parametrize(
    "authors",
    [
        "By Ann Lee and Bo Kim",
        "Ann Lee; Bo Kim",
        "Ann Lee, Bo Kim",
        '["Ann Lee", "Bo Kim"]',
        ["Lee, Ann", "Bo Kim"],
        [{"name": "Ann Lee"}, {"name": "Bo Kim"}],
    ],
)
def test_authors_and_section_under_their_usual_names(tmp_path, name, authors):
    row = {"text": TEXT, "Byline": authors, "ΚΑΤΗΓΟΡΙΑ": ["Πολιτική", "Βουλή"], "desk": "Β"}
    (record,) = read(tmp_path / name, WRITERS[name]([row]))
    assert (record.authors, record.section) == (("Ann Lee", "Bo Kim"), "Πολιτική")
    (record,) = read(tmp_path / name, columns=Columns(section="desk"))
    assert record.section == "Β"
