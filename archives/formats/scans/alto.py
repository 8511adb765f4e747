"""ALTO, versions 1 to 4."""

from collections.abc import Iterator

from onoma.archives.formats.scans.text import (
    END_OF_BLOCK,
    END_OF_LINE,
    SOFT_HYPHEN,
    Page,
    confidence,
    page_number,
)
from onoma.archives.formats.xml import Element


def pages(root: Element) -> Iterator[Page]:
    """Each page of a file, which has one as a rule."""
    namespace = root.tag[: -len("alto")]
    order = [
        reference.get("REF")
        for section in root.iterchildren(f"{namespace}ReadingOrder")
        for reference in section.iter(f"{namespace}ElementRef")
    ]
    for element in root.iterfind(f"{namespace}Layout/{namespace}Page"):
        page = Page(page_number(element.get("PHYSICAL_IMG_NR")), element.get("LANG"))
        following: dict[str | None, str | None] = {}
        _read_blocks(element, namespace, page, following)
        page.put_first(order or _chains(following))
        yield page


def _read_blocks(
    parent: Element, namespace: str, page: Page, following: dict[str | None, str | None]
) -> None:
    first = len(page.words)
    for element in parent:
        if element.tag != f"{namespace}TextBlock":
            _read_blocks(element, namespace, page, following)
            continue
        start = len(page.words)
        for line in element.iterchildren(f"{namespace}TextLine"):
            _read_line(line, namespace, page)
        page.close(start, END_OF_BLOCK, element.get("ID"))
        page.language = page.language or element.get("LANG") or element.get("language")
        following[element.get("ID")] = element.get("IDNEXT")
    page.elements[parent.get("ID")] = range(first, len(page.words))


def _read_line(line: Element, namespace: str, page: Page) -> None:
    strings = list(line.iterchildren(f"{namespace}String"))
    if not strings:
        return
    # Names as bytes spare lxml a conversion at each word.
    words = [string.get(b"CONTENT", "") + " " for string in strings]
    page.confidences += [_CONFIDENCES[string.get(b"WC")] for string in strings]
    page.word_ids += [string.get(b"ID") for string in strings]

    # The two halves of a broken word each name the whole of it.
    first, last = strings[0], strings[-1]
    if first.get(b"SUBS_TYPE") == "HypPart2" and (whole := first.get(b"SUBS_CONTENT")):
        if page.words and page.words[-1][:-1] == whole:
            half = words[0][:-1]
            punctuation = half[len(half.rstrip(".,;:!?»”)")) :]
            if not whole.endswith(punctuation):
                page.words[-1] = whole + punctuation + page.words[-1][-1]
            words[0] = " "
        elif not page.words:  # the page before has it
            words[0] = " "
    is_first_half = last.get(b"SUBS_TYPE") == "HypPart1"
    if is_first_half and (whole := last.get(b"SUBS_CONTENT")):
        words[-1] = whole + " "
    elif is_first_half or ((end := line[-1]) is not last and end.tag.endswith("HYP")):
        words[-1] = words[-1][:-1] + SOFT_HYPHEN + " "
    start = len(page.words)
    page.words += words
    page.close(start, END_OF_LINE, line.get(b"ID"))


def _chains(following: dict[str | None, str | None]) -> Iterator[str | None]:
    """The blocks in the order of their IDNEXT attributes, if any has one."""
    continued = {name for name in following.values() if name}
    for name in [name for name in following if continued and name not in continued]:
        while name in following:
            yield name
            name = following.pop(name)


class _Confidences(dict[str | None, float]):
    """An OCR engine writes a few hundred different values, so each is converted once."""

    def __missing__(self, stated: str | None) -> float:
        if len(self) > 10_000:
            self.clear()
        value = confidence(stated)
        if value < 0 and stated and stated.isdecimal():
            value = confidence(stated, 100)  # some converters leave a percentage
        return self.setdefault(stated, value)


_CONFIDENCES = _Confidences()
