"""The IPTC's ninjs, versions 1 to 3: a wire item as a JSON object."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from onoma.archives.errors import Unreadable
from onoma.archives.formats import xml
from onoma.archives.formats.base import Entry
from onoma.archives.formats.feeds import nitf
from onoma.archives.formats.feeds.stories import (
    LAST_VERSION,
    is_worldwide,
    plain_body,
    seconds,
    story,
    text_or_html,
    withdrawal,
    without_tags,
)
from onoma.archives.markup import from_root, root_name
from onoma.archives.records import Outcome

_OWN_KEYS = ["versioncreated", "firstcreated", "pubstatus", "bodies", "headlines", "headline"]
_OWN_KEYS += ["body_text", "body_html", "body_xhtml", "renditions", "eventdetails"]
_OWN_KEY = re.compile(f'"(?:{"|".join(_OWN_KEYS)})"\\s*:')
_NAME_KEY = re.compile(r'"(?:uri|guid)"\s*:')
_SHORTEST_LASTING_ID = 12
_BODY_KINDS = ("html", "xhtml", "html5", "nitf", "text")
_MARKUP = re.compile("html|xml|nitf")


def may_hold_items(text: str) -> bool:
    """Whether JSON that begins with `text`, in small letters, has the keys of an item."""
    return bool(_NAME_KEY.search(text) and _OWN_KEY.search(text))


def items(value: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """`value` if it is an item, and the items that it lists. Their keys are in small letters."""
    item = {key.lower(): field for key, field in value.items()}
    lists = [field for field in value.values() if isinstance(field, list)]
    if ("uri" in item or "guid" in item) and not item.keys().isdisjoint(_OWN_KEYS):
        yield item
        parts = item.get("associations") if item.get("type") == "composite" else None
        lists = [list(parts.values()) if isinstance(parts, dict) else _listed(parts)]
    for listed in lists:
        for inner in listed:
            yield from items(inner) if isinstance(inner, dict) else ()


def read(entry: Entry, item: dict[str, Any], place: str) -> Outcome:
    """The outcome of one of `items`."""
    name = _text(item.get("uri")) or _text(item.get("guid"))
    is_unique = is_worldwide(name) or len(name or "") >= _SHORTEST_LASTING_ID or "uri" in item
    version = xml.whole_number(str(item.get("version"))) or seconds(
        _text(item.get("versioncreated"))
    )
    body = _body(item)
    kind = item.get("type", "event" if "eventdetails" in item else "text")
    if kind != "text" and not (body and kind in ("composite", "story")):
        return entry.skip("not_text", place)
    if (status := str(item.get("pubstatus")).lower()) in nitf.WITHDRAWN:
        version = version or (None if status == "withheld" else LAST_VERSION)
        return withdrawal(entry, place, name if is_unique else None, version)
    if not body and item.get("representationtype") in ("incomplete", "partial"):
        return entry.skip("remote_content", place)  # a reference, which must not replace the item
    summaries = [item.get("description_text"), *_listed(item.get("descriptions"))]
    byline = _text(item.get("by") or item.get("byline"))
    headlines = sorted(_listed(item.get("headlines")), key=lambda line: _role(line) != "main")
    return story(
        entry,
        place,
        name=name,
        is_unique=is_unique,
        title=without_tags(_first([item.get("headline"), *headlines, item.get("title")], "value")),
        body=body or text_or_html(_first(summaries, "value")),
        published=(
            _text(item.get(key))
            for key in ("firstpublished", "firstcreated", "contentcreated", "versioncreated")
        ),
        version=version,
        url=name if name and name.startswith("http") else None,
        language=_text(item.get("language")),
        authors=[byline] if byline else [_first([a], "name") for a in _listed(item.get("authors"))],
        section=without_tags(_first(_listed(item.get("subjects") or item.get("subject")), "name")),
    )


def _body(item: dict[str, Any]) -> str | bytes:
    """The markup if there is any, since plain text has often lost its paragraphs."""
    bodies = [(key, _text(item.get(f"body_{key}"))) for key in _BODY_KINDS]
    for body in _listed(item.get("bodies")):
        if isinstance(body, dict):
            kind = body.get("contenttype") or body.get("contentType") or body.get("role")
            bodies.append((str(kind).lower(), _text(body.get("value"))))
    given = [(kind, text) for kind, text in bodies if text]
    kind, text = max(given, key=lambda body: bool(_MARKUP.search(body[0])), default=("", ""))
    if not _MARKUP.search(kind):
        return plain_body(text)
    markup = text.encode(errors="replace")
    with suppress(Unreadable):  # the reader of HTML forgives any fault
        if root_name(markup) == "nitf":
            return nitf.body(xml.parse(from_root(markup), xml.PARSERS.plain))
    return markup


def _text(value: object) -> str | None:
    return value.strip() or None if isinstance(value, str) else None


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _role(value: object) -> object:
    return value.get("role", "main") if isinstance(value, dict) else None


def _first(values: list[Any], key: str) -> str | None:
    """The first that is a string, or an object with a string at `key`."""
    texts = (_text(value.get(key) if isinstance(value, dict) else value) for value in values)
    return next(filter(None, texts), None)
