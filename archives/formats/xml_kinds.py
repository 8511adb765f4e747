"""The formats that are XML, known by their root element whatever the file's name."""

import re
from collections.abc import Iterator

from onoma.archives.errors import Unreadable
from onoma.archives.formats.base import Entry, RecordReader
from onoma.archives.formats.feeds import wordpress
from onoma.archives.formats.feeds.newsml import G2, NEWSML_1
from onoma.archives.formats.feeds.nitf import NITF
from onoma.archives.formats.feeds.syndication import ATOM, RSS
from onoma.archives.formats.scans import files, hocr
from onoma.archives.issues import PAGE_ROOTS
from onoma.archives.markup import as_utf8, root_name
from onoma.archives.records import Outcome, Share

_BY_ROOT: dict[str | None, RecordReader] = {
    "rss": RSS.read,
    "feed": ATOM.read,
    "entry": ATOM.read,
    "nitf": NITF.read,
    "NewsML": NEWSML_1.read,
    **dict.fromkeys(("newsMessage", "newsItem", "packageItem"), G2.read),
    **dict.fromkeys(("conceptItem", "knowledgeItem", "planningItem", "catalogItem"), G2.read),
    "mets": files.read_mets,
    **dict.fromkeys(PAGE_ROOTS, files.read_pages),
}
# Archives put a root of their own around many wire items.
_WRAPPED = re.compile(rb"<(?:\w+:)?(nitf|NewsML|newsItem)[\s>]")


def plan(entry: Entry, size: int) -> Iterator[Share]:
    """Only a WordPress export is both large and easy to divide."""
    if root_name(entry.stream.peek(1)) == "rss":
        yield from wordpress.plan(entry, size)


def read(entry: Entry) -> Iterator[Outcome]:
    """Whatever the file's root says that it is."""
    head = as_utf8(entry.stream.peek(1))
    root = root_name(head)
    if root in _BY_ROOT:
        return _BY_ROOT[root](entry)
    if root == "RDF" and re.search(rb"purl\.org/rss/1\.0|netscape\.com/rdf", head):
        return RSS.read(entry)
    if hocr.is_hocr(head):
        return files.read_pages(entry)
    if wrapped := _WRAPPED.search(head):
        return _BY_ROOT[wrapped[1].decode()](entry)
    if root:
        return iter([entry.skip("unknown_xml")])
    raise Unreadable("corrupt" if head.strip() else "cut_off", "the file has no XML element")
