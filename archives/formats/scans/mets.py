"""What a METS file says of an issue: its pages, its articles, and where their words are.

Libraries tie an article to its words in two ways, and both are followed: by areas inside the
logical structure, or by links from there to the divisions of the physical one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from onoma.archives.formats.row_dates import row_date
from onoma.archives.formats.scans.divisions import plain_name, role_of
from onoma.archives.formats.xml import Element, first, name_of, text_of

_XLINK = "{http://www.w3.org/1999/xlink}"
_NO_TITLE = re.compile(
    r"\W*+(?:(?:untitled|no title|sans titre|ohne titel)(?: \w+)?"
    r"|art(?:icle)?\W*\d+(?: page \d+)?|article)?\W*",
    re.IGNORECASE,
)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_DAY_IN_WORDS = re.compile(r"(?<!\d)\d\d?(?!\d)\D+\d{4}")
"""Such as 3 May 1922 or May 3, 1922, which is left to the language."""
_DAY_IN_LABEL = re.compile(r"\b(?:\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.\d{4})\b")


class Area(NamedTuple):
    """The words from one element of a page's file to another; with no `begin`, all of them."""

    file: str
    begin: str | None
    end: str | None
    role: str
    """`headline`, `author` or ""."""


@dataclass
class Item:
    """An article or an advertisement; or the issue or a section, with the text that is its own."""

    name: str
    kind: str = ""
    """`article`, `advertisement` or ""."""
    title: str | None = None
    date: str | None = None
    language: str | None = None
    section: str | None = None
    is_section: bool = False
    authors: list[str] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)


class Mets:
    """The structure of one METS file."""

    def __init__(self, root: Element, date_order: str | None) -> None:
        self._root, self._date_order = root, date_order
        self._records = {section.get("ID"): section for section in root.iterchildren("{*}dmdSec")}
        self.files = {
            file.get("ID"): location.get(f"{_XLINK}href") or location.get("LOCREF") or ""
            for section in root.iterchildren("{*}fileSec")
            for file in section.iter("{*}file")
            for location in file.iterchildren("{*}FLocat")
        }
        """Each file's location, by its id."""
        maps = list(root.iter("{*}structMap"))
        logical = [found for found in maps if _is_logical(found)]
        self._physical = [found for found in maps if found not in logical] or logical
        self._divisions = {div.get("ID"): div for m in self._physical for div in m.iter("{*}div")}
        self._links = _links(root)
        self.issue = self._issue(maps)
        self.items: list[Item] = []
        for div in logical[0].iterchildren("{*}div") if logical else ():
            self._walk(div, self.issue, "")

    def pages(self) -> Iterator[list[str]]:
        """For each page in order, the ids of its files."""
        for structure in self._physical[:1]:
            yield from _pages(structure)

    def identity(self, path: str) -> str:
        """What tells this issue from all others, wherever its files lie."""
        records = [self._root.find("{*}dmdSec"), *self._issue_records]
        hosts = (
            r.find(".//{*}relatedItem[@type='host']/{*}identifier")
            for r in records
            if r is not None
        )
        paper = next(filter(None, map(text_of, hosts)), None) or self.issue.title
        *folders, name = path.split("/")
        name = name.partition(".xml")[0]
        # Two editions of a day may differ in nothing but their names.
        if not any(map(str.isdigit, name)):
            numbers = [text_of(n) for r in self._issue_records for n in r.iter("{*}number")]
            name = self._root.get("OBJID") or "-".join(filter(None, numbers))
            if not (name and paper and self.issue.date):
                name = "/".join(folders[-1 if paper and self.issue.date else -4 :])
        return "/".join(filter(None, (paper, self.issue.date, name)))

    def _issue(self, maps: list[Element]) -> Item:
        """What holds for all of the file, from the record of the issue first."""
        divs = [div for found in maps for div in found.iter("{*}div") if "issue" in _type(div)][:1]
        divs += [outer for div in divs for outer in div.iterancestors("{*}div")]
        divs += [div for found in maps for div in found.iterchildren("{*}div")]
        self._issue_records = [record for div in divs for record in self._records_of(div)]
        issue = Item("")
        for record in (*self._issue_records, *list(self._records.values())[:3]):
            issue.title = issue.title or _title(record)
            issue.date = issue.date or self._date(record)
            issue.language = issue.language or _language(record)
        labels = " ".join(element.get("LABEL", "") for element in (*divs, self._root))
        if not issue.date and (day := _DAY_IN_LABEL.search(labels)):
            issue.date = row_date(day[0], None)
        issue.date = issue.date and str(issue.date)
        return issue

    def _walk(self, div: Element, outer: Item, role: str) -> None:
        kind, records = _type(div), self._records_of(div)
        item, inner = outer, list(div.iterchildren("{*}div"))
        genres = (plain_name(genre.text) for record in records for genre in record.iter("{*}genre"))
        if outer.kind != "advertisement" and "advertisement" in (kind, *genres):
            item = self._item(div, "advertisement", outer)
        elif outer.kind != "advertisement" and (
            (kind == "article" or (kind == "piece" and not outer.kind))
            or (not outer.kind and any(_type(child) == "body" for child in inner))
        ):
            item = self._item(div, "article", outer)
        elif not outer.kind and (kind == "section" or "issue" in kind):
            item = self._item(div, "", outer)
        if item is not outer:
            role = ""
        elif item.kind:
            role = role_of(kind, role)
        if item.kind:
            item.areas += _areas(div, role)
            for name in self._links.get(div.get("ID"), ()):
                if (target := self._divisions.get(name)) is not None and not _is_page(target):
                    for part in target.iter("{*}div"):
                        label = role_of(plain_name(part.get("LABEL")), role_of(_type(part), role))
                        item.areas += _areas(part, label)
        for child in inner:
            self._walk(child, item, role)

    def _item(self, div: Element, kind: str, outer: Item) -> Item:
        item = replace(outer, name=div.get("ID") or str(len(self.items) + 1), kind=kind)
        item.title, item.authors, item.areas, item.is_section = None, [], [], False
        for record in self._records_of(div):
            item.title = item.title or _title(record)
            item.language = _language(record) or item.language
            item.authors += filter(None, map(_person, record.iterfind(".//{*}mods/{*}name")))
            if "issue" in _type(div):  # of a volume with several
                item.date = self._date(record) or item.date
        if not item.title and not _NO_TITLE.fullmatch(label := div.get("LABEL", "")):
            item.title = " ".join(label.split())
        if _type(div) == "section":
            item.section = item.title or outer.section
            item.is_section = True
        if kind:
            self.items.append(item)
        return item

    def _records_of(self, div: Element) -> list[Element]:
        names = (div.get("DMDID") or div.get("MDID") or "").split()
        return [self._records[name] for name in names if name in self._records]

    def _date(self, record: Element) -> str | None:
        if "ELEC" in record.get("ID", ""):  # docWorks's record of the scanning
            return None
        stated = [*record.iter("{*}dateIssued", "{*}issued"), *record.iter("{*}date")]
        for element in sorted(filter(_is_of_print, stated), key=_doubts):
            text = text_of(element) or ""
            day = row_date(text := text.strip("[]"), None)
            if day == "" and self._date_order:
                day = row_date(text, self._date_order)
            if day and (_DAY.fullmatch(day) or _DAY_IN_WORDS.search(day)):
                return str(day)
        return None


def _type(div: Element) -> str:
    return plain_name(div.get("TYPE"))


def _is_logical(structure: Element) -> bool:
    stated = f"{structure.get('TYPE')} {structure.get('LABEL')}".lower()
    if "logical" in stated or "physical" in stated:
        return "logical" in stated
    return any(_type(div) in ("article", "piece") for div in structure.iter("{*}div"))


def _is_page(div: Element) -> bool:
    return _type(div).endswith(("page", "physsequence"))


def _pages(parent: Element) -> Iterator[list[str]]:
    divs = list(parent.iterchildren("{*}div"))
    if all(div.get("ORDER", "").isdecimal() for div in divs):
        divs.sort(key=lambda div: (len(div.get("ORDER")), div.get("ORDER")))
    for div in divs:
        pointers = (
            p for own in div.iterchildren("{*}fptr") for p in own.iter("{*}fptr", "{*}area")
        )
        files = [pointer.get("FILEID") for pointer in pointers if pointer.get("FILEID")]
        # A PDF of the whole issue hangs on the division that holds the pages.
        holds_pages = any(map(_is_page, div.iterdescendants("{*}div")))
        if not holds_pages and (files or _type(div).endswith("page")):
            yield files
        else:
            yield from _pages(div)


def _areas(div: Element, role: str) -> Iterator[Area]:
    for pointer in div.iterchildren("{*}fptr"):
        for area in pointer.iter("{*}area"):
            if area.get("BEGIN"):
                file = area.get("FILEID") or pointer.get("FILEID")
                yield Area(file, area.get("BEGIN"), area.get("END"), role)
        if not len(pointer):  # some libraries write a file for each article
            yield Area(pointer.get("FILEID"), None, None, role)


def _links(root: Element) -> dict[str, list[str]]:
    """The divisions to which each division is linked, in order."""
    links: dict[str, list[str]] = defaultdict(list)
    for link in root.iterfind("{*}structLink/{*}*"):
        arcs, names = [link], defaultdict[str, list[str]](list)
        if name_of(link) == "smLinkGrp":
            arcs = list(link.iterchildren("{*}smArcLink"))
            for locator in link.iterchildren("{*}smLocatorLink"):
                names[locator.get(f"{_XLINK}label")].append(locator.get(f"{_XLINK}href", ""))
        for arc in arcs:
            start, end = (arc.get(_XLINK + side) or arc.get(side, "") for side in ("from", "to"))
            for source in names.get(start, [start]):
                links[source.lstrip("#")] += [name.lstrip("#") for name in names.get(end, [end])]
    return links


def _is_of_print(date: Element) -> bool:
    origin = date.getparent()
    event = f"{origin.get('eventType')} {origin.findtext('{*}edition')}".lower()
    is_of_run = date.get("point") == "end" or (date.get("point") and _is_related(date))
    return not is_of_run and "digiti" not in event and "electronic" not in event


def _doubts(date: Element) -> tuple[bool, bool]:
    """Whether a date may be the newspaper's first, and whether NDNP marks it as a misprint."""
    return _is_related(date), date.get("qualifier") == "questionable"


def _is_related(date: Element) -> bool:
    """Whether a date is that of the newspaper as a whole. Its `part` is the issue."""
    nearest = next(date.iterancestors("{*}relatedItem", "{*}part"), None)
    return nearest is not None and name_of(nearest) != "part"


def _title(record: Element) -> str | None:
    titles = record.findall(".//{*}mods/{*}titleInfo") or record.findall("{*}*/{*}*/{*}title")
    parts = [
        text_of(part)
        for title in titles
        if not title.get("type")  # as an abbreviated or translated one has
        for part in title.iter("{*}nonSort", "{*}title")
    ]
    return " ".join(part for part in parts if part and not _NO_TITLE.fullmatch(part)) or None


def _language(record: Element) -> str | None:
    terms = (term for term in record.iter("{*}languageTerm") if term.get("type") != "text")
    return next((code for code in map(text_of, terms) if code and len(code) <= 5), None)


def _person(name: Element) -> str | None:
    parts = [part for part in name.iterchildren("{*}namePart") if part.get("type") != "date"]
    parts.sort(key=lambda part: part.get("type") == "family")
    return " ".join(filter(None, map(text_of, parts))) or text_of(first(name, "displayForm"))
