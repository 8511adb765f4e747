"""From the fields of a feed's or wire's item to a record."""

import email.utils
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache

from lxml import etree

from onoma.archives.formats.authors import author_names
from onoma.archives.formats.base import Entry
from onoma.archives.formats.row_dates import row_date
from onoma.archives.formats.xml import Element, one_line
from onoma.archives.records import Outcome, Record

LAST_VERSION = 1 << 62
"""That of a cancellation with no number. The standards make one final."""

_EPOCH, _NAIVE_EPOCH = datetime(1970, 1, 1, tzinfo=UTC), datetime(1970, 1, 1)
_SECONDS_A_DAY = 86_400
_DAY_OF_STAMP = re.compile(r"[\d-]{8,10}(?!\d)|\w+, \d+ \w+ \d{4}")
_ISO_DAY = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)(?!\d)")
_WORLDWIDE_ID = re.compile(r"(?:urn|tag):|\w+://[^/?]+[/?].|[0-9a-f-]{32}", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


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
    """The record of an item. Of `published`, the first that is a date counts.

    A `body` of bytes is HTML in UTF-8.
    """
    if not title and (not body or body.isspace()):
        return entry.skip("empty", place)
    day = None
    for stamp in published:
        if stamp and (day := _day(stamp, entry.settings.date_order)):
            break
    return Record(
        entry.source + place,
        entry.file,
        body,
        entry.modified,
        name,
        url,
        title,
        day,
        language,
        is_row=True,
        is_fragment=True,
        authors=author_names(authors) if authors else (),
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


def _day(text: str, order: str | None) -> str | None:
    """A stamp's day, in its own time zone. One in unknown words is left to the language."""
    # Without the time of day, most stamps have been seen before.
    day = _DAY_OF_STAMP.match(text)
    return (day and _known_day(day[0])) or _known_day(text[:200]) or _other_day(text, order)


@lru_cache(maxsize=1 << 12)
def _known_day(text: str) -> str | None:
    with suppress(ValueError, OverflowError):
        if iso := _ISO_DAY.match(text):
            return date.fromisoformat("".join(iso.groups())).isoformat()
        if parts := email.utils.parsedate_tz(text if ":" in text else f"{text} 00:00"):
            return date(*parts[:3]).isoformat()
    return None


def _other_day(text: str, order: str | None) -> str | None:
    return None if text.startswith("0000") else str(row_date(text, order) or "") or None


def seconds(stamp: str | None) -> int | None:
    """A stamp as seconds since 1970, to stand for the version of an item that numbers none."""
    if not stamp:
        return None
    try:
        is_iso = stamp[:4].isdigit()
        moment = (
            datetime.fromisoformat(stamp) if is_iso else email.utils.parsedate_to_datetime(stamp)
        )
        since = moment - (_EPOCH if moment.tzinfo else _NAIVE_EPOCH)
        return since.days * _SECONDS_A_DAY + since.seconds
    except (ValueError, OverflowError):
        return None


def utf8_of(element: Element) -> bytes:
    """An element's text, without the cost of making a string of it."""
    text: bytes = etree.tostring(element, encoding="utf-8", method="text", with_tail=False)
    return text


def text_or_html(text: str | None) -> str | bytes:
    """A body whose kind is not stated."""
    return text.encode(errors="replace") if text and _TAG.search(text) else plain_body(text)


def plain_body(text: str | None) -> str:
    """Text without the indentation of the XML around it."""
    return "\n".join(line.strip() for line in (text or "").strip().splitlines())


def without_tags(text: str | None) -> str | None:
    """A headline that may be HTML, as one line."""
    return one_line(_TAG.sub("", text) if text and "<" in text else text)
