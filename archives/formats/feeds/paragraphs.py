"""The text of NITF or XHTML, a line a paragraph."""

import re
from collections.abc import Iterable

from onoma.archives.formats.xml import LOCAL_NAMES, Element, Memo, unescaped

_BREAK = "\1"  # which no XML has; Python is slow to find NUL among Greek letters
_SPACES = "\r\t\x85\xa0\u2028\u2029"
_FLUSH_LINE = re.compile(r"\n\S")
_FEWEST_PRINTED_LINES = 4
"""Reuters puts a teleprinter's whole story or table in one `<p>`. Its lines are not indented."""
_LEFT_OUT, _PRINTED_LINES = "left out", "printed lines"
_BLOCKS = (
    *("p", "div", "br", "hr", "li", "dt", "dd", "tr", "blockquote", "bq", "note", "block"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "hl1", "hl2", "tagline", "credit", "caption"),
    *("figcaption", "figure", "section", "article", "aside", "footer", "address", "ul", "ol"),
)
_NOT_TEXT = ("head", "header", "script", "style", "media", "alt-code", "body.head", "svg")
_GAP_BY_NAME = (
    dict.fromkeys(_BLOCKS, _BREAK)
    | dict.fromkeys(("td", "th", "byttl"), " ")
    | dict.fromkeys(_NOT_TEXT, _LEFT_OUT)
    | {"pre": _PRINTED_LINES}
)
_GAPS = Memo(lambda tag: _GAP_BY_NAME.get(LOCAL_NAMES[tag], ""))
"""What stands before and after an element's text, or else how that is treated."""


def paragraphs(*elements: Element) -> str:
    """The text in `elements`, with single spaces."""
    lines: list[str | None] = []
    for element in elements:
        lines.append(element.text)
        _add_children(element, lines)
    text = _joined(_BREAK, lines)
    if "&" in text:  # which some systems escape twice
        text = _joined(_BREAK, unescaped(text).split(_BREAK))
    if "\n" in text:
        is_printed = _BREAK not in text and len(_FLUSH_LINE.findall(text)) >= _FEWEST_PRINTED_LINES
        text = _joined(_BREAK if is_printed else " ", text.split("\n"))
    for space in "\r\t" if text.isascii() else _SPACES:
        if space in text:
            text = text.replace(space, " ")
    if text.rfind("  ") >= 0:  # twice as fast as a search from the left
        text = _joined(" ", text.rsplit("  "))
    return text.replace(_BREAK, "\n")


def _joined(gap: str, texts: Iterable[str | None]) -> str:
    return gap.join(filter(None, map(str.strip, filter(None, texts))))


def _add_children(parent: Element, lines: list[str | None]) -> None:
    """Add what follows the parent's own text. Inline elements lengthen the last line."""
    for child in parent[:]:
        if (tag := child.tag) == "p" or (gap := _GAPS[tag]) is _BREAK:
            lines.append(child.text)
            if len(child):
                _add_children(child, lines)
            lines.append(child.tail)
        elif gap is _PRINTED_LINES:
            inner = [child.text]
            _add_children(child, inner)
            lines += [*"\n".join(filter(None, inner)).split("\n"), child.tail]
        else:
            # A string grows in place, and so in linear time, while nothing else refers to it.
            line = lines.pop() or ""
            if gap is _LEFT_OUT:
                line += child.tail or ""
            elif not len(child):
                line += f"{gap}{child.text or ''}{gap}{child.tail or ''}"
            else:
                line += gap + (child.text or "")
                lines.append(line)
                del line
                _add_children(child, lines)
                line = lines.pop() or ""
                line += gap + (child.tail or "")
            lines.append(line)
