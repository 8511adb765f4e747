import gzip
import random
import zlib
from datetime import UTC, datetime

import brotli
import pytest
from warcio.archiveiterator import ArchiveIterator

from onoma.archives import Record
from onoma.common.zstd import zstd
from tests.archives.builders import (
    COMPRESSORS,
    arc_of,
    contents,
    page,
    read,
    reasons,
    rejects,
    response,
    story,
    warc_of,
    warc_record,
)

PAGE = page(story(1))
ZIPPED = gzip.compress(PAGE)


def chunked(body):
    pieces = [body[at : at + 100] for at in range(0, len(body), 100)]
    return b"".join(b"%X;x=1\r\n%s\r\n" % (len(piece), piece) for piece in pieces) + b"0\r\n\r\n"


@pytest.mark.parametrize(
    "block",
    [
        response(chunked(PAGE), "Transfer-Encoding: chunked"),
        response(PAGE, "Transfer-Encoding: chunked"),
        response(ZIPPED, "content-encoding: GZIP"),
        response(ZIPPED + b"\n<!-- 3 ms -->", "Content-Encoding: gzip"),
        response(gzip.compress(PAGE[:99]) + gzip.compress(PAGE[99:]), "Content-Encoding: gzip"),
        response(ZIPPED),
        response(PAGE, "Content-Encoding: gzip", f"Content-Length: {len(ZIPPED)}"),
        response(chunked(ZIPPED), "Transfer-Encoding: chunked", "Content-Encoding: gzip"),
        response(brotli.compress(PAGE), "Content-Encoding: br"),
        response(PAGE, "Content-Encoding: br"),
        response(zlib.compress(PAGE), "Content-Encoding: deflate"),
        response(zlib.compress(PAGE, wbits=-15), "Content-Encoding: deflate"),
        response(COMPRESSORS["zst"](PAGE), "Content-Encoding: zstd"),
        response(PAGE, "Content-Length: 99999"),
        response(PAGE, content_type=""),
        response(PAGE).replace(b"\r\n", b"\n"),
        b"HTTP/1.1 100 Continue\r\n\r\n" + response(PAGE),
        PAGE,
    ],
    ids=lambda block: "",
)
def test_every_way_of_sending_a_page_gives_the_page(tmp_path, block):
    assert contents(read(tmp_path / "a.warc", warc_record(block))) == [PAGE]


@pytest.mark.parametrize(
    "record",
    [
        warc_record(response(PAGE[:300], f"Content-Length: {len(PAGE)}")),
        warc_record(response(chunked(PAGE)[:300], "Transfer-Encoding: chunked")),
        warc_record(response(chunked(PAGE)[:-5], "Transfer-Encoding: chunked")),
        warc_record(response(ZIPPED[:-30], "Content-Encoding: gzip")),
        warc_record(response(brotli.compress(PAGE)[:-30], "Content-Encoding: br")),
        warc_record(response(PAGE[:300]), "response", "http://a.example", "WARC-Truncated: time"),
    ],
    ids=lambda record: "",
)
def test_half_a_response_is_rejected_and_the_next_is_read(tmp_path, record):
    outcomes = read(tmp_path / "a.warc", record + warc_record(response(PAGE)))
    assert reasons(outcomes) == ["cut_off", "record"]
    assert outcomes[0].source == f"{tmp_path}/a.warc#byte=0"


def test_only_successful_pages_are_documents(tmp_path):
    records = {
        "crawl_metadata": warc_record(b"software: x", "warcinfo"),
        "request": warc_record(b"GET / HTTP/1.1\r\n\r\n", "request"),
        "revisit": warc_record(response(b""), "revisit"),
        "http_301": warc_record(response(PAGE, status="301 Moved")),
        "http_206": warc_record(response(PAGE[:99], status="206 Partial Content")),
        "http_404": warc_record(response(PAGE, status="404 Not Found")),
        "not_a_page": warc_record(response(b"GIF89a", content_type="image/gif")),
        "empty": warc_record(response(b"")),
        "record": warc_record(PAGE, "resource", "http://a.example", "Content-Type: text/html"),
    }
    assert reasons(read(tmp_path / "a.warc", b"".join(records.values()))) == list(records)


def test_a_record_carries_its_url_time_and_charset(tmp_path):
    block = response(PAGE, content_type='text/html; Charset="ISO-8859-7"')
    (record,) = read(tmp_path / "a.warc", warc_record(block, url="<http://a.example/νέα>"))
    assert (record.url, record.charset) == ("http://a.example/νέα", "iso-8859-7")
    assert record.captured == datetime(2012, 3, 4, 5, 6, 8, tzinfo=UTC)
    # Neither the crawl's time nor the crawl file's name may become a publication date.
    assert record.date is record.path is None


@pytest.mark.parametrize("gzipped", [False, True])
def test_sources_are_the_offsets_that_other_tools_use(tmp_path, gzipped):
    outcomes = read(tmp_path / "a", warc_of([PAGE] * 4, gzipped))
    with open(tmp_path / "a", "rb") as file:
        records = ArchiveIterator(file)
        offsets = [records.get_record_offset() for _ in records]
    assert [outcome.source for outcome in outcomes] == [f"{tmp_path}/a#byte={n}" for n in offsets]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_reading_goes_on_after_a_record_that_lost_bytes(tmp_path, pack):
    first, second, third = (pack(warc_record(response(page(story(n))))) for n in range(3))
    outcomes = read(tmp_path / "a", first + second[:-80] + second[-30:] + third)
    assert contents(outcomes) == [page(story(0)), page(story(2))]
    assert [r.source for r in rejects(outcomes)] == [f"{tmp_path}/a#byte={len(first)}"]


def test_a_record_that_fails_its_digest_is_rejected(tmp_path):
    data = warc_of([page("first"), page("second"), page("third")]).replace(b"second", bytes(6))
    assert reasons(read(tmp_path / "a.warc", data)) == ["record", "corrupt", "record"]


@pytest.mark.parametrize("gzipped", [False, True])
def test_a_crawl_inside_a_record_is_not_taken_for_a_border(tmp_path, gzipped):
    noise = random.Random(1)
    inner = warc_of([b"<html>" + noise.randbytes(1000) for _ in range(50)], gzipped)
    records = [response(PAGE), response(inner, content_type="application/warc"), response(PAGE)]
    pack = (lambda data: gzip.compress(data, 0)) if gzipped else bytes
    data = b"".join(pack(warc_record(block)) for block in records)
    outcomes = read(tmp_path / "a", data, unit_bytes=9000)
    assert reasons(outcomes) == ["record", "not_a_page", "record"]


def test_every_public_test_file_is_read_or_clearly_refused(data):
    # Two are shorter or longer than their headers say; one holds JSON responses only.
    refused = {"example-trunc.warc": ["corrupt"], "example-space-in-url.arc": ["cut_off"]}
    files = sorted((data / "warc").iterdir())
    assert len(files) >= 18
    for file in files:
        outcomes = read(file)
        assert reasons(rejects(outcomes)) == refused.get(file.name, []), file.name
        assert all("#byte=" in reject.source for reject in rejects(outcomes))
        pages = [outcome for outcome in outcomes if isinstance(outcome, Record)]
        assert len(pages) == (file.name not in (*refused, "post-test.warc.gz")), file.name
        for record in pages:
            assert record.url.startswith("http") and record.captured
            assert isinstance(record.content, str) or record.content.rstrip().endswith(b"</html>")
        assert read(file, unit_bytes=500) == outcomes


def test_folded_headers(tmp_path):
    block = response(gzip.compress(page("Νέα")), "Content-Encoding:\r\n\tgzip")
    block = block.replace(b"text/html", b"\r\n text/html;\r\n charset=utf-8")
    data = warc_record(block, "\r\n response", "\r\n\thttp://a.example/", "X: a\r\n WARC-Type: b")
    (record,) = read(tmp_path / "a.warc", data)
    assert (record.content, record.url, record.charset) == (
        page("Νέα"),
        "http://a.example/",
        "utf-8",
    )


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_scheme_in_capitals_in_an_arc(tmp_path, pack):
    pages = [page(number) for number in range(4)]
    data = arc_of(pages, lambda record: pack(record.replace(b"http://", b"HTTP://")))
    assert contents(read(tmp_path / "a.arc", data)) == pages
    at = len(data) // 3
    assert contents(read(tmp_path / "a.arc", data[:at] + data[at + 9 :]))[-2:] == pages[-2:]


@pytest.mark.parametrize("pack", [bytes, zstd.compress])
def test_a_warc_in_zstd_with_its_dictionary(tmp_path, pack):
    pages = [page(story(number)) for number in range(40)]
    records = [warc_record(response(content)) for content in pages]
    dictionary = zstd.train_dict(records, 2000)
    stored = pack(dictionary.dict_content)
    data = b"\x5d\x2a\x4d\x18" + len(stored).to_bytes(4, "little") + stored
    data += b"".join(zstd.compress(record, zstd_dict=dictionary) for record in records)
    assert contents(read(tmp_path / "a.warc.zst", data)) == pages
