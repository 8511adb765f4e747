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
from onoma.archives.formats.xml import Element, Memo

_CLOSING = ".,;:!?»”)"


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
    start = len(page.words)
    if strings := list(line.iterchildren(f"{namespace}String")):
        # Names as bytes spare lxml a conversion at each word.
        words = [string.get(b"CONTENT", "") + " " for string in strings]
        page.confidences += [_CONFIDENCES[string.get(b"WC")] for string in strings]
        page.word_ids += [string.get(b"ID") for string in strings]
        first, last, end = strings[0], strings[-1], line[-1]
        if first.get(b"SUBS_TYPE") == "HypPart2":
            words[0] = _second_half(words[0][:-1], first.get(b"SUBS_CONTENT"), page) + " "
        is_first_half = last.get(b"SUBS_TYPE") == "HypPart1"
        if is_first_half and (whole := last.get(b"SUBS_CONTENT")):
            words[-1] = whole + " "
        elif is_first_half or (end is not last and end.tag.endswith("HYP")):
            words[-1] = words[-1][:-1] + SOFT_HYPHEN + " "
        page.words += words
        if end is not last:  # an area of METS may end at a hyphen or a space
            page.elements[end.get(b"ID")] = range(len(page.words) - 1, len(page.words))
    page.close(start, END_OF_LINE, line.get(b"ID"))


def _second_half(half: str, whole: str | None, page: Page) -> str:
    """What is left to say of a broken word. Either half may name the whole of it, or both.

    If the first half does, that stands for both. It may lie in another column or on another page.
    """
    before = page.words[-1][:-1] if page.words else ""
    letters = half.rstrip(_CLOSING)
    if before.endswith(SOFT_HYPHEN) or not (whole or before.rstrip(_CLOSING).endswith(letters)):
        return half
    said = before if whole is None or before.rstrip(_CLOSING) == whole.rstrip(_CLOSING) else whole
    punctuation = half[len(letters) :]
    return "" if said.endswith(punctuation) else SOFT_HYPHEN + punctuation


def _chains(following: dict[str | None, str | None]) -> Iterator[str | None]:
    """The blocks in the order of their IDNEXT attributes, if any has one."""
    continued = {name for name in following.values() if name}
    for name in [name for name in following if continued and name not in continued]:
        while name in following:
            yield name
            name = following.pop(name)


def _confidence(stated: str | None) -> float:
    number = stated and stated.replace(",", ".")
    value = confidence(number)
    return value if value >= 0 else confidence(number, 100)  # some converters leave a percentage


_CONFIDENCES = Memo(_confidence)
"""An OCR engine writes a few hundred different values, so each is converted once."""
