"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it."""

from collections.abc import Iterator

from onoma.archives.formats.scans.text import END_OF_BLOCK, END_OF_LINE, Page, confidence
from onoma.archives.formats.xml import LOCAL_NAMES, Element, whole_number


def pages(root: Element) -> Iterator[Page]:
    """The page of a file."""
    namespace = root.tag[: -len("PcGts")]
    for element in root.iterchildren(f"{namespace}Page"):
        page = Page()
        _read_regions(element, page)
        for order in element.iterchildren(f"{namespace}ReadingOrder"):
            page.put_first(_in_order(order))
        yield page


def _read_regions(parent: Element, page: Page) -> None:
    """Read the lines and regions in `parent`."""
    start = first = len(page.words)
    for child in parent:
        name = LOCAL_NAMES[child.tag]
        if name == "TextLine":
            _read_line(child, page)
        elif name.endswith(("Region", "TableCell")):
            page.close(start, END_OF_BLOCK)
            _read_regions(child, page)
            start = len(page.words)
    # A region's own text repeats that of its parts, if they have any.
    if len(page.words) == first:
        _read_line(parent, page)
    page.close(start, END_OF_BLOCK)
    page.elements[parent.get(b"id")] = range(first, len(page.words))


def _read_line(line: Element, page: Page, ending: str = END_OF_LINE) -> None:
    """Add the best reading of `line`, or else those of its words."""
    readings = [child for child in line if LOCAL_NAMES[child.tag] == "TextEquiv"]
    if len(readings) > 1:
        readings.sort(key=_index)
    text = readings[0][-1].text if readings and len(readings[0]) else None
    if not text:
        start = len(page.words)
        for word in line.iterchildren("{*}Word"):
            _read_line(word, page, " ")
        page.close(start, ending)
    elif (stated := readings[0].get(b"conf")) is None:
        page.words.append(text + ending)  # nothing points at single words, so they stay together
        page.confidences.append(-1)
    else:
        *words, last = text.split(" ")
        page.words += [*(word + " " for word in words), last + ending]
        page.confidences += [confidence(stated)] * (len(words) + 1)


def _in_order(group: Element) -> Iterator[str | None]:
    for member in sorted(group, key=_index):
        if len(member):
            yield from _in_order(member)
        yield member.get("regionRef")


def _index(element: Element) -> int:
    return whole_number(element.get("index")) or 0
