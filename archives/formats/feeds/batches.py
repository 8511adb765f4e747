"""Many items from one call of the parser: a small file, or a stretch of a large one.

Each function gives None where the XML has a fault, or the place of an item is in doubt.
"""

from typing import Any

from lxml import etree

from onoma.archives.errors import Unreadable
from onoma.archives.formats import xml
from onoma.archives.formats.base import Entry
from onoma.archives.formats.xml import Element
from onoma.archives.markup import from_root
from onoma.archives.records import WHOLE

BATCH_BYTES = 1 << 19
"""A feed of a hundred full articles fits. The tree takes about ten times as much memory."""

Placed = list[tuple[int, Element]]
"""Items, each after the offset of its opening tag."""


def read_small(entry: Entry) -> tuple[bytes, bool]:
    """The start of a file that is not shared among workers, and whether that is all of it."""
    content = b""
    try:
        while entry.share == WHOLE and len(content) < BATCH_BYTES:
            if not (block := entry.stream.read1(BATCH_BYTES - len(content))):
                return content, True
            content += block
    except Unreadable:
        if not content:  # else the next read meets it again
            raise
    return content, False


def parse_file(
    content: bytes, names: tuple[str, ...], stated: str | None
) -> tuple[Element | None, Placed] | None:
    """The root unless it is the item, and the items."""
    if not xml.says_utf8(content) and (encoding := xml.encoding_of(content, stated)):
        content = content.decode(encoding, "replace").encode(errors="replace")
    if (root := _parse(xml.PARSERS.plain, from_root(content))) is None:
        return None
    if xml.LOCAL_NAMES[root.tag] in names:
        return None, [(0, root)]
    placed = _placed(root, content, 0, names)
    return None if placed is None else (root, placed)


def parse_stretch(
    content: bytes, start: int, names: tuple[str, ...], wrapper: bytes, parser: Any
) -> Placed | None:
    """The items of `content`, which is UTF-8 and begins at the offset `start`.

    `wrapper` declares its namespaces.
    """
    root = _parse(parser, wrapper, content, b"</_>")
    return None if root is None else _placed(root, content, start, names)


def _parse(parser: Any, *parts: bytes) -> Element | None:
    try:
        for part in parts:
            parser.feed(part)  # a tenth faster than `fromstring`
        return parser.close()
    except etree.XMLSyntaxError:
        return None


def _placed(root: Element, content: bytes, start: int, names: tuple[str, ...]) -> Placed | None:
    offsets, items = [], []
    for name in names:
        opening, at = f"<{name}".encode(), len(content)
        while (at := content.rfind(opening, 0, at)) >= 0:  # faster than `find` or a pattern
            if content[at + len(opening)] in b" \t\r\n/>":
                offsets.append(start + at)
    for _, item in (walk := etree.iterwalk(root, ("start",), [f"{{*}}{name}" for name in names])):
        walk.skip_subtree()
        items.append(item)
    # An item may have a prefix, be quoted in a comment, or lie inside another.
    if len(offsets) != len(items) or any(item.prefix for item in items):
        return None
    return list(zip(sorted(offsets), items, strict=True))
