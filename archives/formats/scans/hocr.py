"""hOCR: HTML whose classes mark pages, paragraphs, lines and words."""

import re
from collections.abc import Iterator

from lxml import etree

from onoma.archives.errors import Unreadable
from onoma.archives.formats.scans.text import END_OF_BLOCK, END_OF_LINE, Page, confidence
from onoma.archives.formats.xml import Element
from onoma.common.encoding import decode

_PAGE_CLASS = re.compile(rb"<\w+\s[^<>]{0,400}?class=[\"']?ocr_page\b")
_WORD_CONFIDENCE = re.compile(r"x_wconf ([\d.]+)")
_HEAD_BYTES = 1 << 14
_LINES = ("ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat")


def is_hocr(head: bytes) -> bool:
    """Whether HTML that begins with `head` has the element of a scanned page."""
    is_named = head.rfind(b"ocr_page", 0, _HEAD_BYTES) >= 0  # four times as quick as `find`
    return is_named and bool(_PAGE_CLASS.search(head, 0, 2 * _HEAD_BYTES))


def pages(content: bytes) -> Iterator[Page]:
    """Each page of a file."""
    markup = decode(content)[0].encode(errors="replace")
    if b"</html>" not in markup[-4096:].lower():  # an HTML parser forgives any cut
        raise Unreadable("cut_off", "the hOCR ends before </html>")
    root = etree.fromstring(markup, etree.HTMLParser(encoding="utf-8", remove_comments=True))
    elements = list(_page_elements(root))
    for number, element in enumerate(elements, 1):
        page = Page(number if elements[1:] else None)
        page.close(_read(element, page, 0), END_OF_BLOCK)
        yield page


def _page_elements(parent: Element) -> Iterator[Element]:
    for element in parent:
        if "ocr_page" in element.get("class", "").split():
            yield element
        else:
            yield from _page_elements(element)


def _read(parent: Element, page: Page, start: int) -> int:
    """Add the words in `parent` to the block that began at `start`; return where the last began."""
    _add(parent.text, page)
    for element in parent:
        kind = element.get(b"class", "")
        if "ocrx_word" in kind:
            stated = _WORD_CONFIDENCE.search(element.get(b"title", ""))
            text = "".join(map(str.strip, element.itertext())) if len(element) else element.text
            _add(text, page, confidence(stated[1], 100) if stated else -1)
        elif kind.startswith(_LINES) or element.tag == "br":
            start = _read(element, page, start)
            page.close(start, END_OF_LINE)
        elif element.tag in ("p", "div", "td", "h1", "h2", "h3") or "ocr_par" in kind:
            page.close(start, END_OF_BLOCK)
            page.close(_read(element, page, len(page.words)), END_OF_BLOCK)
            start = len(page.words)
        else:
            start = _read(element, page, start)
        _add(element.tail, page)
    return start


def _add(text: str | None, page: Page, stated: float = -1) -> None:
    for word in text.split() if text else ():
        page.words.append(word + " ")
        page.confidences.append(stated)
