"""RSS 0.9 to 2.0, and Atom."""

import re
from functools import lru_cache
from urllib.parse import urljoin

from onoma.archives.formats.base import Entry
from onoma.archives.formats.feeds import wordpress
from onoma.archives.formats.feeds.items import Dialect, Header, ItemReader
from onoma.archives.formats.feeds.stories import (
    html_body,
    is_worldwide,
    paragraphs,
    plain_body,
    seconds,
    story,
    utf8_of,
    withdrawal,
    without_tags,
)
from onoma.archives.formats.xml import LANGUAGE, Element, attribute, first, text_of
from onoma.archives.records import Outcome

_COMMENT_LINK = re.compile(r"#comments?-?\d|[?&]showComment=")
_MEDIA = ("{http://search.yahoo.com/mrss", "{http://www.itunes.com/")
"""Extensions that reuse the names of an item's own elements, for a picture or a podcast."""
_BLOGGER_KIND = "http://schemas.google.com/g/2005#kind"
_BASE = "{http://www.w3.org/XML/1998/namespace}base"


@lru_cache(maxsize=1 << 10)
def _field_name(tag: str) -> str | None:
    return None if tag.startswith(_MEDIA) else tag.rpartition("}")[2]


def _fields(item: Element | None) -> dict[str, list[Element]]:
    fields: dict[str, list[Element]] = {}
    for child in () if item is None else item:
        if name := _field_name(child.tag):
            fields.setdefault(name, []).append(child)
    return fields


def _text(fields: dict[str, list[Element]], *names: str) -> str | None:
    for name in names:
        if name in fields:
            for element in fields[name]:
                if text := text_of(element):
                    return text
    return None


def _body(fields: dict[str, list[Element]], default: str, *names: str) -> str | bytes:
    """The first of these fields that has any content."""
    for element in [element for name in names if name in fields for element in fields[name]]:
        if len(element):
            return paragraphs(element)
        kind = element.get("type", default)
        if (content := utf8_of(element)) and not content.isspace():
            if "html" in kind:
                return html_body(content)
            if kind.startswith("text"):
                return plain_body(content.decode())
    return ""


def _start_rss(entry: Entry, parse_header: Header) -> ItemReader:
    header = parse_header()
    if wp := wordpress.namespace(header):
        return wordpress.start(entry, header, wp)
    channel = _fields(first(header, "channel"))
    language, site = _text(channel, "language"), _text(channel, "link")

    def read(item: Element, place: str) -> Outcome:
        fields = _fields(item)
        name, url = _text(fields, "guid", "identifier"), _text(fields, "origLink", "link")
        name = name or next((v for k, v in item.items() if k.endswith("}about")), None)
        if "omment" in (links := f"{url} {name}") and _COMMENT_LINK.search(links):
            return entry.skip("comment", place)
        if not url and name and name.startswith("http") and "guid" in fields:
            url = None if fields["guid"][0].get("isPermaLink") == "false" else name
        return story(
            entry,
            place,
            name=name,
            is_unique=is_worldwide(name) and name != site,
            title=without_tags(_text(fields, "title")),
            body=_body(fields, "html", "encoded", "full-text", "body", "description"),
            published=[_text(fields, "pubDate", "date", "published", "issued")],
            url=url,
            language=_text(fields, "language") or language,
            authors=map(_name, fields.get("creator") or fields.get("author", [])),
            section=_text(fields, "category", "subject"),
        )

    return read


def _start_atom(entry: Entry, parse_header: Header) -> ItemReader:
    header = parse_header()
    feed = _fields(header)
    base = attribute(header, _BASE) or _link(feed) or ""

    def read(item: Element, place: str) -> Outcome:
        if item.tag.endswith("deleted-entry"):  # RFC 6721
            return withdrawal(entry, place, item.get("ref"), seconds(item.get("when")))
        fields = _fields(item)
        name, version = _text(fields, "id"), seconds(_text(fields, "updated", "modified"))
        categories = fields.get("category", [])
        # Blogger exports its comments, pages and settings as entries too.
        kinds = [c.get("term", "") for c in categories if c.get("scheme") == _BLOGGER_KIND]
        kind = (kinds[0].rpartition("#")[2] if kinds else _text(fields, "type") or "post").lower()
        url = _text(fields, "origLink") or _link(fields)
        if kind == "comment" or "in-reply-to" in fields or _COMMENT_LINK.search(url or ""):
            return entry.skip("comment", place)
        if kind in ("page", "settings", "template"):
            return entry.skip("not_an_article", place)
        is_draft = any(text_of(first(c, "draft")) == "yes" for c in fields.get("control", ()))
        if is_draft or _text(fields, "status") in ("DRAFT", "SCHEDULED", "SOFT_TRASHED"):
            return withdrawal(entry, place, name if is_worldwide(name) else None, version)
        labels = (c.get("label") or c.get("term") for c in categories if c.get("term") not in kinds)
        title = next(iter(fields.get("title", ())), None)
        is_html = attribute(title, "type") in ("html", "text/html")
        return story(
            entry,
            place,
            name=name,
            is_unique=is_worldwide(name),
            title=without_tags(text_of(title)) if is_html else text_of(title),
            body=_body(fields, "text", "content", "summary"),
            published=(_text(fields, "published", "issued"), _text(fields, "updated", "modified")),
            version=version,
            url=_absolute(item.get(_BASE) or base, url),
            language=item.get(LANGUAGE) or attribute(header, LANGUAGE),
            authors=map(_name, fields.get("author") or feed.get("author", [])),
            section=next(filter(None, labels), None),
        )

    return read


def _name(person: Element) -> str | None:
    return text_of(first(person, "name") if len(person) else person)


def _link(fields: dict[str, list[Element]]) -> str | None:
    links = (link for link in fields.get("link", ()) if link.get("rel", "alternate") == "alternate")
    return attribute(next(links, None), "href")


def _absolute(base: str, url: str | None) -> str | None:
    try:
        return urljoin(base, url) if url and "://" not in url else url
    except ValueError:
        return url


RSS = Dialect(("item",), _start_rss)
ATOM = Dialect(("entry", "deleted-entry"), _start_atom)
