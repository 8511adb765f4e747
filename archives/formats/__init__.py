"""The formats, and how a file is known for one of them.

To add one, write a module here with a `read` function, and a `plan` function if its files can be
divided (`base.py` describes both), then give it a line in `FORMATS`. A sample in
`tests/archives/builders.py` puts it under the tests of division and damage.
"""

import re
from typing import NamedTuple, NoReturn

from onoma.archives.errors import Unreadable
from onoma.archives.formats import (
    compressed,
    crawls,
    delimited,
    jsonl,
    pages,
    parquet,
    tars,
    xml_kinds,
    zips,
)
from onoma.archives.formats.base import Entry, Planner, Reader
from onoma.archives.formats.date_order import settling_dates
from onoma.archives.formats.scans.files import with_issues
from onoma.archives.formats.scans.hocr import is_hocr
from onoma.archives.markup import is_other_xml


class Format(NamedTuple):
    """How to know a format, and how to read it."""

    read: Reader
    suffixes: tuple[str, ...]
    magic: bytes | None = None
    """A pattern for the first bytes. It outranks the suffix."""
    plan: Planner | None = None


def _unsupported(entry: Entry) -> NoReturn:
    # Counted as "not a page", a whole archive would be passed over without a word.
    raise Unreadable("unsupported", "7z and RAR are not read; unpack it, or make a zip of it")


_CRAWL = Format(crawls.read, ("warc", "wet", "arc"), rb"WARC/\d|filedesc://", crawls.plan)
XML = Format(
    xml_kinds.read, ("rss", "atom", "wxr", "nitf", "mets", "alto", "hocr"), plan=xml_kinds.plan
)
FORMATS = (
    _CRAWL,
    XML,
    Format(with_issues(tars.read), ("tar",), rb".{257}ustar(?:\x00| {2}\x00)"),
    Format(settling_dates(parquet.read), ("parquet", "pq"), rb"PAR1\x15", parquet.plan),
    Format(with_issues(zips.read), ("zip", "wacz"), rb"PK\x03\x04|PK\x05\x06", zips.plan),
    Format(settling_dates(jsonl.read), ("jsonl", "ndjson", "jl"), plan=jsonl.plan),
    Format(settling_dates(jsonl.read_json), ("json",), plan=jsonl.plan_json),
    Format(settling_dates(delimited.read), ("csv", "tsv")),
    Format(_unsupported, ("7z", "rar"), rb"7z\xbc\xaf|Rar!\x1a"),
    Format(pages.read_html, ("html", "htm", "xhtml", "shtml")),
    Format(pages.read_text, ("txt", "text")),
)
_COMPRESSED = Format(compressed.read, ())
_UNKNOWN = Format(pages.read_unknown, ())
_BY_SUFFIX = {suffix: known for known in FORMATS for suffix in known.suffixes}
_BY_MAGIC = [(re.compile(known.magic, re.DOTALL), known) for known in FORMATS if known.magic]


def format_of(name: str, head: bytes) -> Format:
    """The format of the file called `name` that begins with `head`."""
    if head.startswith(b"<?xml ") and name.endswith(".xml") and is_other_xml(head, name):
        return XML  # at once, since a wire is a file for each item
    if crawls.is_gzipped_crawl(head):
        return _CRAWL
    if compressed.claims(name, head):
        return _COMPRESSED
    for magic, known in _BY_MAGIC:
        if magic.match(head):
            return known
    named = _BY_SUFFIX.get(name.rpartition(".")[2].lower(), _UNKNOWN)
    may_be_markup = named.read in (pages.read_html, pages.read_text, pages.read_unknown)
    return XML if may_be_markup and (is_other_xml(head, name) or is_hocr(head)) else named
