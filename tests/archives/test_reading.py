"""What every format promises: whole, divided and damaged."""

import pickle
import zipfile

import fsspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onoma.archives import ReadSettings, Record, Unit, list_files, plan_units, read_unit
from tests.archives.builders import (
    contents,
    every_format,
    page,
    read,
    reasons,
    rejects,
    story,
    zip_of,
)

FILES = every_format([story(number) for number in range(12)])
DIVISIBLE = [
    *(name for name in FILES if name.endswith(".zip")),
    *["a.warc", "a.warc.gz", "a.arc", "a.arc.gz", "a.wacz", "a.wet.gz", "a.jsonl", "a.parquet"],
    "wordpress.xml",
]
# In these a checksum covers each record, so that no altered byte can go unseen.
CHECKED = [name for name in DIVISIBLE if name.endswith((".zip", ".gz", ".wacz"))]
every_file = pytest.mark.parametrize("name", FILES)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("αρχείο [2004] νέα")


def places(outcomes):
    return [(o.source, o.content if isinstance(o, Record) else o.reason) for o in outcomes]


@every_file
def test_every_record_is_read_in_order_under_its_own_source(folder, name):
    data, expected = FILES[name]
    outcomes = read(folder / name, data)
    assert contents(outcomes) == expected
    assert rejects(outcomes) == []
    assert len({outcome.source for outcome in outcomes}) == len(outcomes)
    assert {outcome.file for outcome in outcomes} == {str(folder / name)}
    assert all(outcome.source.startswith(outcome.file) for outcome in outcomes)
    assert pickle.loads(pickle.dumps(outcomes)) == outcomes


@every_file
def test_a_url_reads_as_a_local_file_does(name):
    data, expected = FILES[name]
    fsspec.filesystem("memory").pipe(f"/reading/νέα [1]/{name}", data)
    assert contents(read(f"memory://reading/νέα [1]/{name}", unit_bytes=900)) == expected


@pytest.mark.parametrize("name", DIVISIBLE)
def test_a_large_file_is_many_units(folder, name):
    (folder / name).write_bytes(FILES[name][0])
    (file,) = list_files([folder / name])
    units = plan_units(file, ReadSettings(unit_bytes=900))
    assert len(units) >= 3
    assert pickle.loads(pickle.dumps(units)) == units


@every_file
@settings(max_examples=8)
@given(unit_bytes=st.integers(100, 6000))
def test_the_division_changes_nothing(folder, name, unit_bytes):
    whole = read(folder / name, FILES[name][0])
    assert read(folder / name, unit_bytes=unit_bytes) == whole


@every_file
@settings(max_examples=25)
@given(data=st.data())
def test_a_cut_keeps_whole_records_only_and_is_reported(folder, name, data):
    stored, expected = FILES[name]
    cut = data.draw(st.integers(300, len(stored) - 1))
    outcomes = read(folder / name, stored[:cut])
    kept = contents(outcomes)
    assert kept == expected[: len(kept)]
    if len(kept) < len(expected) and not rejects(outcomes):
        # Only a cut between two records leaves a file that is sound in itself.
        assert rejects(read(folder / name, stored[: cut + 12]))
        assert name in ("a.warc", "a.arc", "a.jsonl", "a.csv", "a.warc.gz", "a.arc.gz", "a.wet.gz")
    else:
        assert places(read(folder / name, unit_bytes=700)) == places(outcomes)


@pytest.mark.parametrize("name", [n for n in FILES if not n.endswith(("bz2", "zst", "parquet"))])
def test_a_cut_keeps_what_came_before_it(folder, name):
    # bzip2 and zstd give nothing of a block that is cut, and Parquet nothing without its footer.
    stored, expected = FILES[name]
    outcomes = read(folder / name, stored[: len(stored.rstrip(b"\0")) * 71 // 100])
    assert len(expected) // 3 <= len(contents(outcomes)) < len(expected)
    assert "cut_off" in reasons(outcomes) or name == "a.json"


@every_file
@settings(max_examples=30)
@given(data=st.data())
def test_damage_never_raises_and_never_goes_unreported(folder, name, data):
    stored, expected = FILES[name]
    at = data.draw(st.integers(0, len(stored) - 1))
    lost, junk = data.draw(st.integers(0, 40)), data.draw(st.binary(max_size=8))
    outcomes = read(folder / name, stored[:at] + junk + stored[at + lost :])
    if name in CHECKED:
        assert set(contents(outcomes)) <= set(expected)
    if len(contents(outcomes)) < len(expected):
        assert set(reasons(outcomes)) - {"record"}
    if name != "a.parquet":  # whose damaged group is reported by each unit that has some of it
        assert places(read(folder / name, unit_bytes=700)) == places(outcomes)


@pytest.mark.parametrize("name", ["a.tar.gz", "a.tar.xz", "whole.warc.gz", "a.jsonl.gz"])
def test_what_came_before_damage_in_a_compressed_stream_is_kept(folder, name):
    stored, expected = FILES[name]
    at = len(stored) * 7 // 10
    outcomes = read(folder / name, stored[:at] + b"\xff" * 40 + stored[at + 40 :])
    assert contents(outcomes)[:4] == expected[:4]
    assert rejects(outcomes)


def test_what_is_no_page_is_counted_by_reason(tmp_path):
    members = {
        "a/": b"",
        "a/story.asp?id=3": page("Νέα"),
        "a/logo.gif": b"GIF89a",
        "a/photo.html": b"\xff\xd8\xff\xe0",
        "a/feed.xml": b"<rss version='2.0'><title>x</title></rss>",
        "a/manifest.json": b'{"name": "site"}',
        "a/report.docx": zip_of({"a.html": page("x")}),
        "a/blank.html": b" \n",
        "a/.DS_Store": b"\0",
        "__MACOSX/a/._story.html": b"\0",
    }
    expected = ["record", *["not_a_page"] * 2, "no_articles", "no_text_column", "not_a_page"]
    assert reasons(read(tmp_path / "a.zip", zip_of(members))) == [
        *expected,
        "empty",
        *["system_file"] * 2,
    ]


@pytest.mark.parametrize("name", ["a.zip", "a.tar.xz", "a.warc.gz", "a.arc", "a.parquet"])
def test_a_container_is_known_by_its_content(tmp_path, name):
    assert contents(read(tmp_path / "download", FILES[name][0])) == FILES[name][1]


@pytest.mark.parametrize("suffix", ["zip", "tar", "tar.gz", "warc", "warc.gz", "parquet", "7z"])
@pytest.mark.parametrize("data", [b"", b"<html><body>404 Not Found</body></html>"])
def test_a_failed_download_is_a_reject(tmp_path, suffix, data):
    outcomes = read(tmp_path / f"a.{suffix}", data)
    assert len(rejects(outcomes)) == len(outcomes) == 1


def test_nesting_has_a_limit(tmp_path):
    data = zip_of({"a.html": page("Νέα")})
    for _ in range(5):
        data = zip_of({"a.zip": data}, zipfile.ZIP_STORED)
    (record,) = read(tmp_path / "a.zip", data)
    assert record.source == f"{tmp_path}/{'a.zip!/' * 6}a.html"
    assert reasons(read(tmp_path / "a.zip", zip_of({"a.zip": data}))) == ["nested_too_deep"]


def test_a_file_that_has_gone_is_a_reject(tmp_path):
    (tmp_path / "a.html").write_bytes(page("Νέα"))
    (file,) = list_files([tmp_path])
    (tmp_path / "a.html").unlink()
    assert reasons(read_unit(Unit(file), ReadSettings())) == ["unreadable"]


@pytest.mark.parametrize("name", ["a.zip", "a.tar.bz2", "a.warc.gz", "a.parquet"])
def test_a_failing_network_stops_the_job_and_is_no_reject(name, monkeypatch):
    store = fsspec.filesystem("memory")
    store.pipe(f"/failing/{name}", FILES[name][0])
    (file,) = list_files([f"memory://failing/{name}"])

    def fail(*_):
        raise PermissionError("the token has expired")

    monkeypatch.setattr(fsspec.implementations.memory.MemoryFile, "read", fail)
    with pytest.raises(ConnectionError, match=f"{name}: the token has expired"):
        list(read_unit(Unit(file._replace(size=0)), ReadSettings()))
