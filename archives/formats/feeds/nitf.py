"""The IPTC's News Industry Text Format."""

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
_SHORTEST_LASTING_ID = 7
"""A shorter one is a counter that starts again, or that another agency has too."""


def headline(document: Element | None) -> str | None:
    """The headline that NITF prints, or else the title of NITF or XHTML."""
    printed = text_of(first(first(document, "body.head"), "hl1"))
    return printed or text_of(first(first(document, "head"), "title"))


def bylines(document: Element | None) -> list[str | None]:
    """The by-lines of NITF, without the jobs that they name."""
    return _bylines(children(first(document, "body.head")).get("byline"))


def _bylines(earliest: Element | None) -> list[str | None]:
    people = []
    for byline in with_namesakes(earliest):
        if len(byline):
            etree.strip_elements(byline, "{*}byttl", "{*}location", with_tail=False)
        people += (len(byline) and list(byline.iterchildren("{*}person"))) or [byline]
    return [text_of(person) for person in people]


def body(document: Element) -> str:
    """The text of NITF, or of any other markup."""
    return _body(list(document.iter("{*}body.content")), document)


def _body(contents: list[Element], document: Element) -> str:
    # The New York Times's archive has the lead in blocks of its own, and again in the full text.
    whole = [b for c in contents if len(c) < 6 for b in c if b.get("class") == "full_text"]
    return paragraphs(*whole or contents or [document])


def _read(entry: Entry, item: Element, place: str) -> list[Outcome]:
    outer = children(item)
    head, parts = children(outer.get("head")), children(outer.get("body"))
    heading = children(top := parts.get("body.head"))
    docdata, pubdata = head.get("docdata"), head.get("pubdata")
    facts = children(docdata)
    issued = attribute(facts.get("date.issue"), "norm")
    dates = (
        attribute(pubdata, "date.publication"),
        issued,
        attribute(facts.get("date.release"), "norm"),
        attribute(first(heading.get("dateline"), "story.date"), "norm"),
    )

    def lasting(name: str | None) -> str | None:
        if not name or len(name) >= _SHORTEST_LASTING_ID:
            return name
        day = (next(filter(None, dates), None) or "").replace("-", "")[:8]
        return "/".join(filter(None, (attribute(facts.get("doc-id"), "regsrc"), day, name)))

    name = lasting(attribute(facts.get("doc-id"), "id-string"))
    version = whole_number(attribute(facts.get("du-key"), "version")) or seconds(issued)
    status = (attribute(docdata, "management-status") or "").lower()
    outcomes = []
    # An item may name an earlier one that it takes out.
    if (other := attribute(docdata, "management-doc-idref")) and lasting(other) != name:
        its_status = (attribute(docdata, "management-idref-status") or status).lower()
        if its_status in WITHDRAWN:
            outcomes.append(withdrawal(entry, f"{place}#cancels", lasting(other), LAST_VERSION))
    if status in WITHDRAWN:
        version = version if status == "withheld" else LAST_VERSION
        return [*outcomes, withdrawal(entry, place, name, version)]
    own = story(
        entry,
        place,
        name=name,
        is_unique=any(dates) or len(name or "") >= _SHORTEST_LASTING_ID,
        title=text_of(first(top, "hl1")) or text_of(head.get("title")),
        authors=_bylines(heading.get("byline")),
        body=_body(with_namesakes(parts.get("body.content")), item),
        published=dates,
        version=version,
        url=attribute(pubdata, "ex-ref"),
        language=item.get(LANGUAGE) or item.get("baselang"),
        section=attribute(pubdata, "position.section")
        or attribute(first(head.get("tobject"), "tobject.subject"), "tobject.subject.type"),
    )
    return [*outcomes, own]


NITF = Dialect(("nitf",), lambda entry, _: partial(_read, entry))
