"""The documents of an issue, and of a file of pages that no issue claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from onoma.archives.errors import Unreadable
from onoma.archives.formats.authors import author_names
from onoma.archives.formats.base import Entry
from onoma.archives.formats.scans.mets import Area, Item, Mets
from onoma.archives.formats.scans.text import Page, Passage, mean_confidence, running_text
from onoma.archives.records import Outcome, Record

Scanned = list[Page] | Unreadable
"""The pages of one file, or why they cannot be had."""

_MASTHEADS = 0.008
"""The share of an issue's words that may be left out as being in no article. Mastheads and running
heads took 0.2 to 0.8 % of the samples; more is a caption, a table or a column left unmarked."""
_LONGEST_KICKER = 200
_MOST_OVERLAP = 20


def of_pages(entry: Entry, pages: Sequence[Page]) -> Iterator[Outcome]:
    """A document for each page of a file."""
    if not pages:
        yield entry.skip("empty")
    for position, page in enumerate(pages, 1):
        place = f"#page={position}" if pages[1:] else ""
        passages = [(page, block) for block in page.blocks]
        yield _record(entry, place, None, Item("", language=page.language), passages)


def of_issue(entry: Entry, mets: Mets, files: Mapping[str, Scanned]) -> Iterator[Outcome]:
    """The articles of an issue, then what else is on each page. `files` has its OCR by id."""
    if not files:
        yield entry.skip("no_ocr")
        return
    issue = _Issue(mets, files)
    for name, fault in issue.faults.items():
        detail = f"{mets.files[name]}: {fault.detail}; the articles on that page were not read"
        yield entry.reject(Unreadable(fault.reason, detail), f"#file={name}")
    identity = mets.identity(entry.source.replace("!/", "/"))
    has_articles = False
    for item in mets.items:
        place = f"#article={item.name}"
        if item.is_section and all(area.role == "headline" for area in item.areas):
            continue  # its text is that of the articles in it
        located = [(area.role, found) for area in item.areas for found in issue.locate(area)]
        if issue.absent:
            detail = (
                f"its page has no element {issue.absent[0][:40]!r}, so some text may be missing"
            )
            yield entry.reject(Unreadable("corrupt", detail), f"{place}#area")
            issue.absent.clear()
        if not issue.take([passage for _, passage in located]):
            fault = Unreadable("expands_too_far", "the articles name the same words over and over")
            yield entry.reject(fault, place)
            return
        has_articles |= bool(located and item.kind == "article")
        if item.kind == "advertisement":
            yield entry.skip("advertisement", place)
        elif any(area.file in issue.faults for area in item.areas):
            pass  # half an article must not replace the whole
        elif located or any(area.begin for area in item.areas):
            yield _article(entry, place, identity + place, item, located)
    rests = [issue.rest(page) for page in issue.pages]
    counts = [sum(len(span) for _, span in rest) for rest in rests]
    allowed = _MASTHEADS * sum(len(page.words) for page in issue.pages)
    fewest = sorted(range(len(counts)), key=counts.__getitem__)
    totals = accumulate(counts[at] for at in fewest)
    left_out = {at for at, total in zip(fewest, totals, strict=True) if total <= allowed}
    for at, page in enumerate(issue.pages):
        place = f"#page={page.number}"
        if not (has_articles and at in left_out):
            about = Item("", date=mets.issue.date, language=mets.issue.language or page.language)
            yield _record(entry, place, identity + place, about, rests[at])
        elif counts[at]:
            yield entry.skip("outside_articles", place)


class _Issue:
    """The pages of an issue, and which of their words an item has taken."""

    def __init__(self, mets: Mets, files: Mapping[str, Scanned]) -> None:
        self._files = files
        self.pages: list[Page] = []
        listed = list(mets.pages())
        if not any(name in files for names in listed for name in names):
            listed = [[name] for name in files]
        used = [area.file for item in mets.items for area in item.areas]
        seen: set[str] = set()
        for number, names in enumerate(listed, 1):
            # OCR-D keeps a file for each step of its work. The last has the most in it.
            names = [name for name in names if name in files and files[name] != []]
            names = [name for name in names if name in used] or names
            if not names or (name := max(reversed(names), key=self._has_words)) in seen:
                continue
            seen.add(name)
            for later, page in enumerate(self._pages_of(name)):
                page.number = number + later
                self.pages.append(page)
        self.faults = {
            name: fault
            for name, fault in files.items()
            if isinstance(fault, Unreadable) and (name in seen or name in used)
        }
        words = (len(page.words) for name in files for page in self._pages_of(name))
        self._room = _MOST_OVERLAP * sum(words)
        self.absent: list[str] = []
        """The elements that `locate` did not find."""
        self._taken: dict[int, bytearray] = {}
        self._word_numbers: dict[int, dict[str | None, int]] = {}

    def _pages_of(self, name: str) -> list[Page]:
        pages = self._files.get(name)
        return pages if isinstance(pages, list) else []

    def _has_words(self, name: str) -> bool:
        return any(page.words for page in self._pages_of(name))

    def locate(self, area: Area) -> Iterator[Passage]:
        """The words of `area`; none if it is part of an image."""
        pages = self._pages_of(area.file)
        if area.begin is None:
            # A whole page that an article merely stands on is not its text.
            own = [page for page in pages if not any(page is other for other in self.pages)]
            yield from ((page, block) for page in own for block in page.blocks)
            return
        for page in pages:
            if (begin := self._words(page, area.begin)) is not None:
                end = self._words(page, area.end) if area.end else None
                if area.end and end is None:
                    self.absent.append(area.end)
                yield page, range(begin.start, max(begin.stop, end.stop if end else 0))
                return
        if pages:
            self.absent.append(area.begin)

    def _words(self, page: Page, name: str) -> range | None:
        if name in page.elements:
            return page.elements[name]
        if id(page) not in self._word_numbers:
            self._word_numbers[id(page)] = dict(
                zip(page.word_ids, range(len(page.words)), strict=False)
            )
        number = self._word_numbers[id(page)].get(name)
        return None if number is None else range(number, number + 1)

    def take(self, passages: list[Passage]) -> bool:
        """Mark words as belonging to an item; say whether items overlap no more than is usual."""
        self._room -= sum(len(span) for _, span in passages)
        for page, span in passages if self._room >= 0 else ():
            taken = self._taken.setdefault(id(page), bytearray(len(page.words)))
            taken[span.start : span.stop] = b"\1" * len(span)
        return self._room >= 0

    def rest(self, page: Page) -> list[Passage]:
        """The words of `page` that no item has taken, in reading order."""
        if (taken := self._taken.get(id(page))) is None:
            return [(page, block) for block in page.blocks]
        return [(page, span) for block in page.blocks for span in _unmarked(taken, block)]


def _unmarked(marks: bytearray, span: range) -> Iterator[range]:
    start = span.start
    while (start := marks.find(0, start, span.stop)) >= 0:
        stop = marks.find(1, start, span.stop)
        yield range(start, start := span.stop if stop < 0 else stop)


def _distinct(located: list[tuple[str, Passage]]) -> Iterator[tuple[str, Passage]]:
    """Each word once, though a division and its parts may both name it."""
    seen: dict[int, bytearray] = {}
    for role, (page, span) in located:
        if id(page) not in seen:
            seen[id(page)] = bytearray(len(page.words))
        yield from [(role, (page, new)) for new in _unmarked(seen[id(page)], span)]
        seen[id(page)][span.start : span.stop] = b"\1" * len(span)


def _article(
    entry: Entry, place: str, name: str, item: Item, located: list[tuple[str, Passage]]
) -> Outcome:
    distinct = list(_distinct(located))
    runs = [
        (role, running_text(passage for _, passage in run))
        for role, run in groupby(distinct, key=lambda part: part[0])
    ]
    title = item.title
    # Only a kicker may stand over the headline. One further down is a subheading.
    at = next((at for at, (role, _) in enumerate(runs[:2]) if role == "headline"), None)
    if at is not None and (at == 0 or len(runs[0][1]) < _LONGEST_KICKER):
        printed = runs[at][1].split()
        title = title or " ".join(printed) or None
        # Libraries correct the headline in the METS. It stands for the printed one, if as long.
        if title and len(printed) <= len(title.split()) + 2:
            del runs[at]
    elif title and runs and runs[0][1].startswith(f"{title} "):
        runs[0] = ("", runs[0][1][len(title) + 1 :])
    authors = item.authors or [text for role, text in runs if role == "author"]
    about = replace(item, title=title, authors=authors)
    text = "\n".join(text for _, text in runs if text)
    return _record(entry, place, name, about, [passage for _, passage in distinct], text)


def _record(
    entry: Entry,
    place: str,
    name: str | None,
    item: Item,
    passages: list[Passage],
    text: str | None = None,
) -> Outcome:
    text = running_text(passages) if text is None else text
    if not text and not item.title:
        return entry.skip("empty", place)
    return Record(
        entry.source + place,
        entry.file,
        text,
        entry.modified,
        external_id=name,
        title=item.title,
        date=item.date,
        language=item.language,
        path=None if item.date else entry.source.replace("!/", "/"),
        authors=author_names(item.authors),
        section=item.section,
        pages=tuple(sorted({page.number for page, _ in passages if page.number})),
        ocr_confidence=mean_confidence(passages),
        id_is_unique=name is not None,
    )
