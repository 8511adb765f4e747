"""From the fields of a feed's or wire's item to a record."""

import calendar
import email.utils
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime

from lxml import etree

from onoma.archives.errors import Unreadable
from onoma.archives.formats.authors import author_names
from onoma.archives.formats.base import Entry
from onoma.archives.formats.row_dates import row_date
from onoma.archives.formats.xml import Element, one_line
from onoma.archives.records import Outcome, Record

LAST_VERSION = 1 << 62
"""That of a cancellation with no number. The standards make one final."""

_ISO_DAY = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)(?!\d)")
_WORLDWIDE_ID = re.compile(r"(?:urn|tag):|\w+://[^/?]+[/?].|[0-9a-f-]{32}", re.IGNORECASE)
_PAGE_TAGS = re.compile(r"<head[\s>](?:.*?</head>)?|</?(?:html|body)(?:\s[^<>]*)?>", re.I | re.S)
_PAGE_TAG = re.compile(rb"<(?:[hH](?:tml|TML|ead|EAD)|[bB](?:ody|ODY))")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_BREAK = "\ue000"  # of private use, so no text has it
_BLOCKS = [
    f"{{*}}{name}"
    for name in (
        *("p", "div", "br", "li", "dt", "dd", "tr", "pre", "blockquote", "bq", "caption", "note"),
        *("h1", "h2", "h3", "h4", "h5", "h6", "hl1", "hl2", "tagline", "credit", "figcaption"),
    )
]
_CELLS = ("{*}td", "{*}th", "{*}byttl")
_NOT_TEXT = [f"{{*}}{name}" for name in ("head", "header", "script", "style", "media", "alt-code")]


def story(
    entry: Entry,
    place: str,
    *,
    name: str | None,
    title: str | None,
    body: str | bytes,
    published: Iterable[str | None],
    version: int | None = None,
    url: str | None = None,
    language: str | None = None,
    authors: Iterable[str | None] = (),
    section: str | None = None,
    is_unique: bool = True,
) -> Outcome:
    """The record of an item. Of `published`, the first that is a date counts."""
    if not title and (not body or body.isspace()):
        return entry.skip("empty", place)
    return Record(
        entry.source + place,
        entry.file,
        body,
        entry.modified,
        name,
        url,
        title,
        next(filter(None, map(_day, published)), None),
        language,
        is_row=True,
        authors=author_names(authors),
        section=section,
        id_is_unique=bool(name and is_unique),
        version=version,
    )


def withdrawal(entry: Entry, place: str, name: str | None, version: int | None) -> Outcome:
    """The record that takes an item out. It holds nothing of the item but its id."""
    if not name:
        return entry.skip("withdrawn", place)
    record = Record(entry.source + place, entry.file, "", entry.modified, name, is_row=True)
    return record._replace(id_is_unique=True, version=version, withdrawn=True)


def is_worldwide(name: str | None) -> bool:
    """Whether an id is an address, a URN or a hash, which no other source would use."""
    return bool(name and _WORLDWIDE_ID.match(name))


def _day(text: str | None) -> str | None:
    """A stamp's day, in its own time zone. One in unknown words is left to the language."""
    if not text:
        return None
    with suppress(ValueError, OverflowError):
        if iso := _ISO_DAY.match(text):
            return date.fromisoformat("".join(iso.groups())).isoformat()
        if parts := email.utils.parsedate_tz(text[:100]):
            return date(*parts[:3]).isoformat()
    with suppress(Unreadable):
        return None if text.startswith("0000") else str(row_date(text, None) or "") or None
    return None


def seconds(stamp: str | None) -> int | None:
    """A stamp as seconds since 1970, to stand for the version of an item that numbers none."""
    for parse in (datetime.fromisoformat, email.utils.parsedate_to_datetime) if stamp else ():
        with suppress(ValueError, OverflowError):
            moment = parse(str(stamp)[:100])
            return calendar.timegm(moment.replace(tzinfo=moment.tzinfo or UTC).utctimetuple())
    return None


def html_body(markup: str | None) -> bytes:
    """An article's HTML, less the tags that would have it taken for a page with menus."""
    content = (markup or "").encode(errors="replace")
    if _PAGE_TAG.search(content):
        return _PAGE_TAGS.sub("", content.decode()).encode()
    return content


def text_or_html(text: str | None) -> str | bytes:
    """A body whose kind is not stated."""
    return html_body(text) if text and _TAG.search(text) else plain_body(text)


def plain_body(text: str | None) -> str:
    """Text without the indentation of the XML around it."""
    return "\n".join(line.strip() for line in (text or "").strip().splitlines())


def without_tags(text: str | None) -> str | None:
    """A headline that may be HTML, as one line."""
    return one_line(_TAG.sub("", text) if text and "<" in text else text)


def paragraphs(*elements: Element | None) -> str:
    """The text of NITF or XHTML, a line a paragraph. The elements are changed on the way."""
    texts = []
    for element in elements:
        if element is None:
            continue
        etree.strip_elements(element, *_NOT_TEXT, with_tail=False)
        for block in element.iter(*_BLOCKS, *_CELLS):
            name = block.tag.rpartition("}")[2]
            gap = " " if f"{{*}}{name}" in _CELLS else _BREAK
            text = block.text or ""
            if name == "pre":
                text = text.replace("\n", _BREAK)
            if len(block) or name == "br":
                block.tail = gap + (block.tail or "")
                block.text = gap + text
            else:
                block.text = gap + text + gap
        texts.append(etree.tostring(element, encoding=str, method="text", with_tail=False))
    lines = (" ".join(line.split()) for text in texts for line in text.split(_BREAK))
    return "\n".join(filter(None, lines))
