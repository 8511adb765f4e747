"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it."""

from collections.abc import Iterator

from onoma.archives.formats.scans.text import END_OF_BLOCK, END_OF_LINE, Page, confidence
from onoma.archives.formats.xml import Element, whole_number


def pages(root: Element) -> Iterator[Page]:
    """The page of a file."""
    namespace = root.tag[: -len("PcGts")]
    for element in root.iterchildren(f"{namespace}Page"):
        page = Page()
        _read_regions(element, namespace, page)
        for order in element.iterchildren(f"{namespace}ReadingOrder"):
            page.put_first(_in_order(order))
        yield page


def _read_regions(parent: Element, namespace: str, page: Page) -> None:
    for region in parent.iterchildren("{*}*"):
        if not region.tag.endswith(("Region", "TableCell")):
            continue
        start = len(page.words)
        for line in region.iterchildren(f"{namespace}TextLine"):
            first = len(page.words)
            if not _add_text(line, namespace, page):
                for word in line.iterchildren(f"{namespace}Word"):
                    _add_text(word, namespace, page)
            page.close(first, END_OF_LINE)
        page.close(start, END_OF_BLOCK)
        _read_regions(region, namespace, page)
        # A region's own text repeats that of its parts, if they have any.
        if len(page.words) == start and _add_text(region, namespace, page):
            page.close(start, END_OF_BLOCK)
        page.elements[region.get("id")] = range(start, len(page.words))


def _add_text(element: Element, namespace: str, page: Page) -> bool:
    """Add the best reading of `element`, and say whether it has one."""
    readings = list(element.iterchildren(f"{namespace}TextEquiv"))
    if not readings:
        return False
    best = min(readings, key=_index) if readings[1:] else readings[0]
    text = next((child.text for child in best.iterchildren(f"{namespace}Unicode")), None) or ""
    words = [word + " " for word in text.split(" ") if word]
    page.words += words
    page.confidences += [confidence(best.get("conf"))] * len(words)
    return bool(words)


def _in_order(group: Element) -> Iterator[str | None]:
    for member in sorted(group.iterchildren("{*}*"), key=_index):
        if len(member):
            yield from _in_order(member)
        yield member.get("regionRef")


def _index(element: Element) -> int:
    return whole_number(element.get("index")) or 0
