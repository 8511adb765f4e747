"""The IPTC's News Industry Text Format."""

from collections.abc import Iterator
from functools import partial

from lxml import etree

from onoma.archives.formats.base import Entry
from onoma.archives.formats.feeds.items import Dialect
from onoma.archives.formats.feeds.paragraphs import paragraphs
from onoma.archives.formats.feeds.stories import (
    LAST_VERSION,
    seconds,
    story,
    withdrawal,
)
from onoma.archives.formats.xml import (
    LANGUAGE,
    LOCAL_NAMES,
    Element,
    attribute,
    children,
    first,
    text_of,
    whole_number,
    with_namesakes,
)
from onoma.archives.records import Outcome

WITHDRAWN = ("canceled", "cancelled", "withheld")
"""The statuses that take an item out, in all of the IPTC's formats."""
_MOST_BLOCKS = 5
"""A body with more children is of paragraphs, which are not worth a look for the full text."""
_SHORTEST_LASTING_ID = 7
"""A shorter one is a counter that starts again, or that another agency has too."""
_FACTS = [b"{*}docdata", b"{*}doc-id", b"{*}du-key", b"{*}date.issue", b"{*}pubdata"]
_FACTS += [b"{*}tobject.subject", b"{*}hl1", b"{*}byline", b"{*}body.content"]
"""What is sought in every item, in one walk that libxml2 makes."""


def headline(document: Element | None) -> str | None:
    """The headline that NITF prints, or else the title of NITF or XHTML."""
    return text_of(first(first(document, "body.head"), "hl1")) or _title(document)


def _title(document: Element | None) -> str | None:
    return text_of(first(first(document, "head"), "title"))


def bylines(document: Element | None) -> list[str | None]:
    """The by-lines of NITF, without the jobs that they name."""
    return _people(with_namesakes(children(first(document, "body.head")).get("byline")))


def _people(bylines: list[Element]) -> list[str | None]:
    names: list[str | None] = []
    for byline in bylines:
        people = None
        if len(byline):
            etree.strip_elements(byline, "{*}byttl", "{*}location", with_tail=False)
            people = [text_of(person) for person in byline.iterchildren("{*}person")]
        names += people or [text_of(byline)]
    return names


def body(document: Element) -> str:
    """The text of NITF, or of any other markup."""
    return _body(list(document.iter("{*}body.content")), document)


def _body(contents: list[Element], document: Element) -> str:
    # The New York Times's archive has the lead in blocks of its own, and again in the full text.
    blocks = (block for content in contents if len(content) <= _MOST_BLOCKS for block in content)
    whole = [block for block in blocks if block.get(b"class") == "full_text"]
    return paragraphs(*whole or contents or [document])


def _read(entry: Entry, item: Element, place: str) -> Outcome | list[Outcome]:
    facts: dict[str, Element] = {}
    credits, contents = [], []
    for element in item.iter(_FACTS):
        if (tag := LOCAL_NAMES[element.tag]) == "body.content":
            contents.append(element)
        elif contents:
            continue
        elif tag == "byline":
            credits.append(element)
        elif tag not in facts:
            facts[tag] = element
    docdata, pubdata = facts.get("docdata"), facts.get("pubdata")
    issued = attribute(facts.get("date.issue"), b"norm")
    name = _lasting(attribute(facts.get("doc-id"), b"id-string"), item, facts)
    version = whole_number(attribute(facts.get("du-key"), b"version")) or seconds(issued)
    status = (attribute(docdata, b"management-status") or "").lower()
    if status in WITHDRAWN:
        own = withdrawal(entry, place, name, version if status == "withheld" else LAST_VERSION)
    else:
        own = story(
            entry,
            place,
            name=name,
            is_unique=len(name or "") >= _SHORTEST_LASTING_ID or any(_dates(item, facts)),
            title=text_of(facts.get("hl1")) or _title(item),
            authors=_people(credits),
            body=_body(contents, item),
            published=_dates(item, facts),
            version=version,
            url=attribute(pubdata, b"ex-ref"),
            language=item.get(LANGUAGE) or item.get(b"baselang"),
            section=attribute(pubdata, b"position.section")
            or attribute(facts.get("tobject.subject"), b"tobject.subject.type"),
        )
    # An item may name an earlier one that it takes out.
    other = attribute(docdata, b"management-doc-idref")
    if other and (other := _lasting(other, item, facts)) != name:
        its_status = (attribute(docdata, b"management-idref-status") or status).lower()
        if its_status in WITHDRAWN:
            return [withdrawal(entry, f"{place}#cancels", other, LAST_VERSION), own]
    return own


def _dates(item: Element, facts: dict[str, Element]) -> Iterator[str | None]:
    """The likeliest first. The last two are seldom needed."""
    yield attribute(facts.get("pubdata"), b"date.publication")
    yield attribute(facts.get("date.issue"), b"norm")
    yield attribute(first(item, "date.release"), b"norm")
    yield attribute(first(first(item, "body.head"), "story.date"), b"norm")


def _lasting(name: str | None, item: Element, facts: dict[str, Element]) -> str | None:
    """An id, with the agency and the day before it if it is only a counter."""
    if not name or len(name) >= _SHORTEST_LASTING_ID:
        return name
    day = (next(filter(None, _dates(item, facts)), None) or "").replace("-", "")[:8]
    return "/".join(filter(None, (attribute(facts.get("doc-id"), b"regsrc"), day, name)))


NITF = Dialect(("nitf",), lambda entry, _: partial(_read, entry))
