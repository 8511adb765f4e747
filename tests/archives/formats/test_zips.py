import io
import struct
import zipfile
import zlib
from datetime import UTC, datetime

import pytest

from tests.archives.builders import contents, page, read, reasons, story, warc_of, zip_of

PAGES = {f"{n}.html": page(story(n)) for n in range(3)}


def with_field(data, offset, value):
    """Set a 16-bit field of the first entry in the directory."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + struct.pack("<H", value) + data[at + 2 :]


@pytest.mark.parametrize(
    ("encoding", "settings"),
    [("cp737", {}), ("utf-8", {}), ("cp1253", {"name_encoding": "cp1253"})],
)
def test_greek_names_without_the_unicode_flag(tmp_path, encoding, settings):
    name = "Νέα\\Άρθρο [1].html".encode(encoding)
    stand_in = "x" * len(name)
    data = zip_of({stand_in: page("Νέα")}).replace(stand_in.encode(), name)
    (record,) = read(tmp_path / "a.zip", data, **settings)
    assert record.source == f"{tmp_path}/a.zip!/Νέα/Άρθρο [1].html"
    assert record.path == f"{tmp_path}/a.zip/Νέα/Άρθρο [1].html"
    assert record.captured == datetime(2012, 3, 4, 5, 6, 8, tzinfo=UTC)


def test_zip64(tmp_path, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 100)
    data = zip_of(PAGES)
    assert b"PK\x06\x06" in data
    assert contents(read(tmp_path / "a.zip", data, unit_bytes=100)) == list(PAGES.values())
    cut = zip_of(PAGES, piped=True).partition(b"PK\x01\x02")[0]
    assert reasons(read(tmp_path / "a.zip", cut)) == [*["record"] * 3, "cut_off"]


def test_lzma_and_a_program_before_the_zip(tmp_path):
    data = b"MZ" + bytes(999) + zip_of(PAGES, zipfile.ZIP_LZMA)
    assert contents(read(tmp_path / "a.zip", data)) == list(PAGES.values())


@pytest.mark.parametrize(
    ("offset", "value", "reason"), [(8, 1, "encrypted"), (10, 9, "unsupported"), (16, 0, "corrupt")]
)
def test_a_member_that_cannot_be_read_costs_only_itself(tmp_path, offset, value, reason):
    outcomes = read(tmp_path / "a.zip", with_field(zip_of(PAGES), offset, value))
    assert reasons(outcomes) == [reason, "record", "record"]
    assert outcomes[0].source == f"{tmp_path}/a.zip!/0.html"


def test_members_are_read_without_the_directory(tmp_path):
    data = zip_of(PAGES)
    at = data.rindex(b"PK\x01\x02")
    outcomes = read(tmp_path / "a.zip", data[:at] + b"????" + data[at + 4 :])
    assert contents(outcomes) == list(PAGES.values())
    assert reasons(outcomes)[-1] == "corrupt"


def test_a_cut_zip_is_not_mistaken_for_a_zip_stored_in_it(tmp_path):
    members = {"a.html": page("Νέα"), "b.zip": zip_of(PAGES), "c.html": page(story(9))}
    data = zip_of(members, zipfile.ZIP_STORED)
    outcomes = read(tmp_path / "a.zip", data[:-500])
    assert contents(outcomes) == [page("Νέα"), *PAGES.values()]
    assert reasons(outcomes)[-1] == "cut_off"


def test_an_empty_zip_holds_nothing(tmp_path):
    assert read(tmp_path / "a.zip", zip_of({})) == []


@pytest.mark.parametrize(
    ("described", "expected"), [(b"a.html", "νέα.html"), (b"b.html", "a.html")]
)
def test_the_unicode_name_counts_only_for_the_name_it_was_made_for(tmp_path, described, expected):
    field = struct.pack("<BI", 1, zlib.crc32(described)) + "νέα.html".encode()
    member, buffer = zipfile.ZipInfo("a.html"), io.BytesIO()
    member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(member, page("Νέα"))
    (record,) = read(tmp_path / "a.zip", buffer.getvalue())
    assert record.source.endswith(f"!/{expected}")


def test_a_wacz_of_waczs(tmp_path):
    index = {"datapackage.json": b"{}"}
    inner = zip_of(index | {"archive/a.warc": warc_of(PAGES.values())})
    outer = zip_of(index | {"1.wacz": inner, "more/2.wacz": inner}, zipfile.ZIP_STORED)
    assert contents(read(tmp_path / "a.wacz", outer)) == list(PAGES.values()) * 2
    assert reasons(read(tmp_path / "a.wacz", zip_of(index))) == ["crawl_metadata", "unsupported"]
