"""RSS 0.9 to 2.0, and Atom."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin

from onoma.archives.formats.base import Entry
from onoma.archives.formats.feeds import wordpress
from onoma.archives.formats.feeds.items import Dialect, Header, ItemReader
from onoma.archives.formats.feeds.paragraphs import paragraphs
from onoma.archives.formats.feeds.stories import (
    is_worldwide,
    plain_body,
    seconds,
    story,
    utf8_of,
    withdrawal,
    without_tags,
)
from onoma.archives.formats.xml import (
    LANGUAGE,
    Element,
    Memo,
    attribute,
    children,
    first,
    text_of,
    with_namesakes,
)
from onoma.archives.records import Outcome

_COMMENT_LINK = re.compile(r"#comments?-?\d|[?&]showComment=")
_MEDIA = ("{http://search.yahoo.com/mrss", "{http://www.itunes.com/")
"""Extensions that reuse the names of an item's own elements, for a picture or a podcast."""
# What WordPress's feeds have in place of a post that is behind a password.
_PASSWORD_FIELD = re.compile(rb"<input [^<>]*name=.post_password")
_NO_EXCERPT = b"There is no excerpt because this is a protected post."
_LONGEST_NOTICE = 2000  # bytes; WordPress's own form has about 500
_BLOGGER_KIND = "http://schemas.google.com/g/2005#kind"
_BASE = "{http://www.w3.org/XML/1998/namespace}base"


_NAMES = Memo(lambda tag: "" if tag.startswith(_MEDIA) else tag.rpartition("}")[2])

Fields = dict[str, Element]
"""The first child of each name."""


def _later(element: Element) -> Iterator[Element]:
    """The later fields of this name in any namespace, such as `link` after `atom:link`."""
    name = _NAMES[element.tag]
    return (other for other in element.itersiblings("{*}" + name) if _NAMES[other.tag])


def _text(fields: Fields, *names: str) -> str | None:
    """The first of these fields that has any text."""
    for name in names:
        if name in fields:
            element = fields[name]
            text: str | None = element.text
            if text and "&" not in text and not len(element) and (words := text.split()):
                return " ".join(words)
            if text := text_of(element) or next(filter(None, map(text_of, _later(element))), None):
                return text
    return None


def _body(fields: Fields, default: str, *names: str) -> str | bytes:
    """The first of these fields that has any content."""
    for name in names:
        element = fields.get(name)
        while element is not None:
            if len(element):
                if text := paragraphs(element):
                    return text
            elif (content := utf8_of(element)) and not content.isspace():
                kind = element.get("type", default)
                if "html" in kind:
                    return content
                if kind.startswith("text"):
                    return plain_body(content.decode())
            element = next(_later(element), None)
    return ""


def _is_protected(body: str | bytes) -> bool:
    if len(body) > _LONGEST_NOTICE or isinstance(body, str):
        return False
    return body == _NO_EXCERPT or (b"post_password" in body and bool(_PASSWORD_FIELD.search(body)))


def _start_rss(entry: Entry, parse_header: Header) -> ItemReader:
    header = parse_header()
    if header is not None and (wp := wordpress.namespace(header.nsmap.values())):
        return wordpress.start(entry, header, wp)
    channel = children(first(header, "channel"), _NAMES)
    language, site = _text(channel, "language"), _text(channel, "link")

    def read(item: Element, place: str) -> Outcome | list[Outcome]:
        fields = children(item, _NAMES)
        # Converters may declare WordPress's namespace further in. A draft is still a draft.
        if "status" in fields and (wp := wordpress.namespace(fields["status"].nsmap.values())):
            return wordpress.start(entry, item if header is None else header, wp)(item, place)
        name, url = _text(fields, "guid", "identifier"), _text(fields, "origLink", "link")
        name = name or next((v for k, v in item.items() if k.endswith("}about")), None)
        if "omment" in (links := f"{url} {name}") and _COMMENT_LINK.search(links):
            return entry.skip("comment", place)
        if not url and name and name.startswith("http") and "guid" in fields:
            url = None if fields["guid"].get("isPermaLink") == "false" else name
        is_unique = is_worldwide(name) and name != site
        body = _body(fields, "html", "encoded", "full-text", "body", "description")
        if _is_protected(body):
            return withdrawal(entry, place, name if is_unique else None, None)
        title = _text(fields, "title")
        return story(
            entry,
            place,
            name=name,
            is_unique=is_unique,
            title=without_tags(title) if title and ("<" in title or "&" in title) else title,
            body=body,
            published=[_text(fields, "pubDate", "date", "published", "issued")],
            url=url,
            language=("language" in fields and text_of(fields["language"])) or language,
            authors=_authors(fields.get("creator", fields.get("author"))),
            section=_text(fields, "category", "subject"),
        )

    return read


def _start_atom(entry: Entry, parse_header: Header) -> ItemReader:
    header = parse_header()
    feed = children(header, _NAMES)
    base = attribute(header, _BASE) or _link(feed) or ""
    language = attribute(header, LANGUAGE)

    def read(item: Element, place: str) -> Outcome:
        if item.tag.endswith("deleted-entry"):  # RFC 6721
            return withdrawal(entry, place, item.get("ref"), seconds(item.get("when")))
        fields = children(item, _NAMES)
        name, updated = _text(fields, "id"), _text(fields, "updated", "modified")
        version = seconds(updated)
        categories = with_namesakes(fields.get("category"))
        # Blogger exports its comments, pages and settings as entries too.
        kinds = [c.get("term", "") for c in categories if c.get("scheme") == _BLOGGER_KIND]
        kind = (kinds[0].rpartition("#")[2] if kinds else _text(fields, "type") or "post").lower()
        url = _text(fields, "origLink") or _link(fields)
        if kind == "comment" or "in-reply-to" in fields or _COMMENT_LINK.search(url or ""):
            return entry.skip("comment", place)
        if kind in ("page", "settings", "template"):
            return entry.skip("not_an_article", place)
        is_draft = "control" in fields and text_of(first(fields["control"], "draft")) == "yes"
        is_draft = is_draft or _text(fields, "status") in ("DRAFT", "SCHEDULED", "SOFT_TRASHED")
        if is_draft or _is_protected(body := _body(fields, "text", "content", "summary")):
            return withdrawal(entry, place, name if is_worldwide(name) else None, version)
        labels = (c.get("label") or c.get("term") for c in categories if c.get("term") not in kinds)
        title = fields.get("title")
        is_html = attribute(title, "type") in ("html", "text/html")
        return story(
            entry,
            place,
            name=name,
            is_unique=is_worldwide(name),
            title=without_tags(text_of(title)) if is_html else text_of(title),
            body=body,
            published=(_text(fields, "published", "issued"), updated),
            version=version,
            url=_absolute(item.get(_BASE) or base, url),
            language=item.get(LANGUAGE) or language,
            authors=_authors(fields.get("author", feed.get("author"))),
            section=next(filter(None, labels), None),
        )

    return read


def _authors(earliest: Element | None) -> list[str | None]:
    if earliest is None:
        return []
    return [text_of(children(p).get("name") if len(p) else p) for p in with_namesakes(earliest)]


def _link(fields: Fields) -> str | None:
    link = fields.get("link")
    while link is not None and link.get("rel", "alternate") != "alternate":
        link = next(_later(link), None)
    return attribute(link, "href")


def _absolute(base: str, url: str | None) -> str | None:
    try:
        return urljoin(base, url) if url and "://" not in url else url
    except ValueError:
        return url


RSS = Dialect(("item",), _start_rss)
ATOM = Dialect(("entry", "deleted-entry"), _start_atom)
