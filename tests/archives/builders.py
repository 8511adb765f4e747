"""Small archives of every format, built by the libraries that users build them with."""

import bz2
import csv
import gzip
import io
import json
import lzma
import random
import tarfile
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
from warcio.warcwriter import WARCWriter

from onoma.archives import ReadSettings, Record, Reject, list_files, plan_units, read_unit
from onoma.common.zstd import zstd
from tests.archives.xml_builders import g2, g2_item, nitf, post, wxr

WORDS = "Ο Σημίτης μίλησε χθες στη Βουλή για την Αθήνα και τον ΟΤΕ υπουργός νόμος".split()  # noqa: SIM905
COMPRESSORS = {
    "gz": lambda data: gzip.compress(data, mtime=0),
    "bz2": bz2.compress,
    "xz": lambda data: lzma.compress(data, preset=0),
    "zst": lambda data: zstd.compress(data, options={zstd.CompressionParameter.checksum_flag: 1}),
}


def story(number, words=60):
    return f"{number}: " + " ".join(random.Random(number).choices(WORDS, k=words)) + "."


def page(text):
    return f"<html><body><h1>Τίτλος</h1><p>{text}</p></body></html>".encode()


class _Pipe(io.BytesIO):
    """Makes `zipfile` write each member's sizes after its data."""

    def seek(self, *_):
        raise OSError


def zip_of(members, method=zipfile.ZIP_DEFLATED, piped=False):
    buffer = _Pipe() if piped else io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name, (2012, 3, 4, 5, 6, 8)), content, method)
    return buffer.getvalue()


def tar_of(members, **options):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", **options) as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size, info.mtime = len(content), 1_330_837_568
            archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


def response(body, *headers, status="200 OK", content_type="text/html"):
    lines = [f"HTTP/1.1 {status}", f"Content-Type: {content_type}", *headers, "", ""]
    return "\r\n".join(lines).encode() + body


def warc_record(block, kind="response", url="http://news.example/a", *headers):
    lines = [
        "WARC/1.1",
        f"WARC-Type: {kind}",
        f"WARC-Target-URI: {url}",
        "WARC-Date: 2012-03-04T05:06:08Z",
        *headers,
        f"Content-Length: {len(block)}",
    ]
    return "\r\n".join([*lines, "", ""]).encode() + block + b"\r\n\r\n"


def warc_of(pages, gzipped=False):
    buffer = io.BytesIO()
    writer = WARCWriter(buffer, gzip=gzipped)
    for number, content in enumerate(pages):
        block = response(content, f"Content-Length: {len(content)}")
        headers = {"WARC-Date": "2012-03-04T05:06:08Z", "WARC-Record-ID": f"<urn:x:{number}>"}
        url = f"http://news.example/{number}"
        writer.write_record(
            writer.create_warc_record(
                url, "response", io.BytesIO(block), len(block), warc_headers_dict=headers
            )
        )
    return buffer.getvalue()


def arc_of(pages, compress=bytes):
    blocks = [("filedesc://a.arc", b"1 0 Test\n")]
    blocks += [(f"http://news.example/a b/{n}", response(body)) for n, body in enumerate(pages)]
    return b"".join(
        compress(
            f"{url} 192.0.2.1 20120304050608 text/html {len(block)}\n".encode() + block + b"\n"
        )
        for url, block in blocks
    )


def jsonl_of(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def csv_of(rows, **options):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **options)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def parquet_of(rows, **options):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), buffer, **options)
    return buffer.getvalue()


def every_format(texts):
    """File name -> (its bytes, the content of each record in it)."""
    pages = [page(text) for text in texts]
    members = {f"νέα [{n}].html": content for n, content in enumerate(pages)}
    rows = [{"id": f"a{n}", "text": text} for n, text in enumerate(texts)]
    wet = [warc_record(t.encode(), "conversion", "x:y", "Content-Type: text/plain") for t in texts]
    with_pages = {
        "a.zip": zip_of(members),
        "stored.zip": zip_of(members, zipfile.ZIP_STORED),
        "piped.zip": zip_of(members, piped=True),
        "piped-stored.zip": zip_of(members, zipfile.ZIP_STORED, piped=True),
        "bzip2.zip": zip_of(members, zipfile.ZIP_BZIP2),
        "a.tar": tar_of(members),
        **{f"a.tar.{name}": pack(tar_of(members)) for name, pack in COMPRESSORS.items()},
        "a.warc": warc_of(pages),
        "a.warc.gz": warc_of(pages, gzipped=True),
        "whole.warc.gz": COMPRESSORS["gz"](warc_of(pages)),
        "a.warc.zst": COMPRESSORS["zst"](warc_of(pages)),
        "a.arc": arc_of(pages),
        "a.arc.gz": arc_of(pages, COMPRESSORS["gz"]),
        "a.wacz": zip_of({"archive/a.warc.gz": warc_of(pages, True)}, zipfile.ZIP_STORED),
        "nested.tgz": COMPRESSORS["gz"](tar_of({"2012/a.zip": zip_of(members)})),
    }
    with_texts = {
        "a.wet.gz": b"".join(map(COMPRESSORS["gz"], wet)),
        "a.jsonl": jsonl_of(rows),
        "a.jsonl.gz": COMPRESSORS["gz"](jsonl_of(rows)),
        "a.json": json.dumps(rows, indent=1).encode(),
        "a.csv": csv_of(rows, quoting=csv.QUOTE_ALL),
        "a.parquet": parquet_of(rows, row_group_size=5, write_page_checksum=True),
    }
    items = [nitf(f"story-{n}", f"<p>{text}</p>") for n, text in enumerate(texts)]
    with_texts |= {
        "nitf.xml": f"<archive>{''.join(items)}</archive>".encode(),
        "g2.xml.gz": COMPRESSORS["gz"](
            g2(*(g2_item(f"urn:a:{n}", t) for n, t in enumerate(texts)))
        ),
        "ninjs.jsonl": jsonl_of({"uri": f"urn:a:{n}", "body_text": t} for n, t in enumerate(texts)),
    }
    posts = wxr(*(post(number, text) for number, text in enumerate(texts)))
    with_html = {"wordpress.xml": (posts, [text.encode() for text in texts])}
    return (
        with_html
        | {name: (data, pages) for name, data in with_pages.items()}
        | {name: (data, list(texts)) for name, data in with_texts.items()}
    )


def read(path, data=None, **settings):
    """Every outcome of `path`, after writing `data` there."""
    if data is not None:
        path.write_bytes(data)
    chosen = ReadSettings(**settings)
    units = [unit for file in list_files([str(path)]) for unit in plan_units(file, chosen)]
    return [outcome for unit in units for outcome in read_unit(unit, chosen)]


def contents(outcomes):
    return [outcome.content for outcome in outcomes if isinstance(outcome, Record)]


def rejects(outcomes):
    return [outcome for outcome in outcomes if isinstance(outcome, Reject)]


def reasons(outcomes):
    """What became of each: `record`, or the reason why not."""
    return [getattr(outcome, "reason", "record") for outcome in outcomes]
