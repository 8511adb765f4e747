"""The IPTC's NewsML 1 and NewsML-G2. Only items of text are articles."""

import re
from functools import partial

from onoma.archives.formats.base import Entry
from onoma.archives.formats.feeds import nitf
from onoma.archives.formats.feeds.items import Dialect
from onoma.archives.formats.feeds.stories import story, text_or_html, withdrawal
from onoma.archives.formats.xml import (
    LANGUAGE,
    Element,
    attribute,
    children,
    first,
    name_of,
    text_of,
    whole_number,
    with_namesakes,
)
from onoma.archives.records import Outcome

_NOT_TEXT = ("picture", "photo", "graphic", "video", "audio", "animation", "composite", "concept")
_NOT_WRITER = re.compile("source|photo|editor|desk", re.IGNORECASE)


def _content(holder: Element | None) -> str | bytes:
    if holder is None:
        return ""
    return nitf.body(holder) if len(holder) else text_or_html(holder.text)


def _formal_name(element: Element | None) -> str:
    return (attribute(element, "FormalName") or "").lower()


def _read_1(entry: Entry, item: Element, place: str) -> Outcome:
    parts = children(item)
    identifier = children(first(parts.get("Identification"), "NewsIdentifier"))
    management = children(parts.get("NewsManagement"))
    # The public identifier ends in the revision, so it names only this version.
    own = [text_of(identifier.get(name)) for name in ("ProviderId", "DateId", "NewsItemId")]
    name = ":".join(["urn:newsml", *map(str, own)]) if all(own) else None
    version = whole_number(text_of(identifier.get("RevisionId")))
    if _formal_name(management.get("Status")) in nitf.WITHDRAWN:
        return withdrawal(entry, place, name, version)

    holders = [data for data in item.iter("{*}DataContent") if _is_text(data)]
    if not holders and (first(item, "ContentItem") is not None or "NewsComponent" not in parts):
        return entry.skip("not_text", place)
    # A component may hold the same story in several formats or languages.
    if holders and holders[0].xpath("ancestor::*[@EquivalentsList='yes']"):
        del holders[1:]
    holder = holders[0] if holders else None
    title = text_of(first(item, "HeadLine")) or nitf.headline(holder)
    authors = [text_of(line) for line in item.iter("{*}ByLine")] or nitf.bylines(holder)
    bodies = [_content(holder) for holder in holders]
    if len(bodies) > 1:
        bodies = ["\n".join(body for body in bodies if isinstance(body, str)) or bodies[0]]
    language = attribute(first(item, "Language"), "FormalName") or item.get(LANGUAGE)
    code = (language or "").lower()
    topics = (t for t in item.iterfind(".//{*}Topic/{*}Description") if t.get("Variant") == "Name")
    return story(
        entry,
        place,
        name=name,
        title=title,
        body=bodies[0] if bodies else "",
        published=(text_of(management.get("FirstCreated")), own[1]),
        version=version,
        language=language,
        authors=authors,
        section=next((text_of(t) for t in topics if t.get(LANGUAGE, code) == code), None),
    )


def _is_text(data: Element) -> bool:
    """Whether NewsML 1's content is the story's, and not a picture or its caption."""
    content = data.getparent()
    kinds = [
        attribute(children(content).get(name), "FormalName") for name in ("MediaType", "MimeType")
    ]
    roles = [_formal_name(children(part).get("Role")) for part in content.iterancestors()]
    stated = " ".join(filter(None, (*kinds, *roles))).lower()
    is_encoded = content.tag.endswith("Encoding")
    return not (is_encoded or any(word in stated for word in (*_NOT_TEXT, "image", "caption")))


def _code(element: Element | None) -> str:
    """The last part of a G2 code, which is given as `stat:usable` or as a URI."""
    code = attribute(element, "qcode") or attribute(element, "uri") or ""
    return code.replace("/", ":").rpartition(":")[2].lower()


def _topic(earliest: Element | None) -> str | None:
    """The name of the first subject that is no person or place."""
    for subject in filter(len, with_namesakes(earliest)):
        if "abstract" in subject.get(b"type", "abstract"):
            for part in subject:
                if name_of(part) == "name" and (name := text_of(part)) and len(name) > 1:
                    return name
    return None


def _writers(about: dict[str, Element], holder: Element | None) -> list[str | None]:
    credited = [text_of(by) for by in with_namesakes(about.get("by"))]
    return (
        (credited if any(credited) else None)
        or nitf.bylines(holder)
        or [
            text_of(first(creator, "name"))
            for creator in with_namesakes(about.get("creator"))
            if not _NOT_WRITER.search(creator.get("role", ""))
        ]
    )


def _read_g2(entry: Entry, item: Element, place: str) -> Outcome:
    parts = children(item)
    facts = children(parts.get("itemMeta"))
    if _code(facts.get("itemClass")) in _NOT_TEXT:
        return entry.skip("not_text", place)
    name, version = attribute(item, "guid"), whole_number(item.get("version")) or 1
    if _code(facts.get("pubStatus")) in nitf.WITHDRAWN:
        return withdrawal(entry, place, name, version)

    about, contents = children(parts.get("contentMeta")), children(parts.get("contentSet"))
    holder = contents.get("inlineXML", contents.get("inlineData"))
    if holder is None and "remoteContent" in contents:
        return entry.skip("remote_content", place)
    headlines = with_namesakes(about.get("headline"))
    if len(headlines) > 1:
        headlines.sort(key=lambda line: "main" not in line.get("role", "main"))
    links = with_namesakes(facts.get("link"))
    urls = [attribute(link, "href") for link in links if "canonical" in link.get("rel", "").lower()]
    return story(
        entry,
        place,
        name=name,
        title=next(filter(None, map(text_of, headlines)), None) or nitf.headline(holder),
        authors=_writers(about, holder),
        body=_content(holder) or text_of(about.get("description")) or "",
        published=map(
            text_of,
            (facts.get("firstCreated"), about.get("contentCreated"), facts.get("versionCreated")),
        ),
        version=version,
        url=urls[0] if urls else None,
        language=attribute(about.get("language"), "tag") or item.get(LANGUAGE),
        section=_topic(about.get("subject")),
    )


NEWSML_1 = Dialect(("NewsItem",), lambda entry, _: partial(_read_1, entry))
G2 = Dialect(("newsItem",), lambda entry, _: partial(_read_g2, entry))
