"""The items of a feed or wire file that is small and has no fault, as nearly all are."""

import re
from functools import cache

from lxml import etree

from onoma.archives.errors import Unreadable
from onoma.archives.formats import xml
from onoma.archives.formats.base import Entry
from onoma.archives.formats.xml import Element
from onoma.archives.markup import from_root
from onoma.archives.records import WHOLE

SMALL_BYTES = 1 << 18
"""A feed of fifty full articles fits. The tree takes about ten times as much memory."""


def read_small(entry: Entry) -> tuple[bytes, bool]:
    """The start of a file that is not shared among workers, and whether that is all of it."""
    blocks: list[bytes] = []
    size, is_whole = 0, False
    try:
        while entry.share == WHOLE and size < SMALL_BYTES and not is_whole:
            blocks.append(block := entry.stream.read1(SMALL_BYTES - size))
            size, is_whole = size + len(block), not block
    except Unreadable:
        if not size:  # else the next read meets it again
            raise
    return b"".join(filter(None, blocks)), is_whole


def whole_items(
    content: bytes, names: tuple[str, ...], stated: str | None
) -> tuple[Element | None, list[tuple[str, Element]]] | None:
    """The root unless it is the item, and each item after its place.

    None if the file has a fault, or if the place of an item is in doubt.
    """
    if not xml.says_utf8(content) and (encoding := xml.encoding_of(content, stated)):
        content = content.decode(encoding, "replace").encode(errors="replace")
    try:
        root = etree.fromstring(from_root(content), xml.PARSERS.plain)
    except etree.XMLSyntaxError:
        return None
    tags, opening = _patterns(names)
    items = list(root.iter(tags))
    if items == [root]:
        return None, [("", root)]
    places = [f"#byte={tag.start()}" for tag in opening.finditer(content)]
    # An item may have a prefix, be quoted in a comment, or lie inside another.
    if len(places) != len(items) or len({item.getparent() for item in items}) > 1:
        return None
    return root, list(zip(places, items, strict=True))


@cache
def _patterns(names: tuple[str, ...]) -> tuple[list[str], re.Pattern[bytes]]:
    opening = re.compile(rf"<(?:{'|'.join(names)})[\s/>]".encode())
    return [f"{{*}}{name}" for name in names], opening
