"""The text of NITF or XHTML, a line a paragraph."""

import re

from onoma.archives.formats.xml import LOCAL_NAMES, ByTag, Element, unescaped

_BREAK = "\1"  # which no XML has; Python is slow to find NUL among Greek letters
_SPACES = "\n\r\t\x85\xa0\u2028\u2029"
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
_GAPS = ByTag(lambda tag: _GAP_BY_NAME.get(LOCAL_NAMES[tag], ""))
"""What stands before and after an element's text, or else how that is treated."""


def paragraphs(*elements: Element) -> str:
    """The text in `elements`, with single spaces."""
    pieces: list[str | None] = []
    for element in elements:
        pieces += (_BREAK, element.text)
        _add_children(element, pieces)
    text = "".join(filter(None, pieces))
    text = unescaped(text) if "&" in text else text  # which some systems escape twice
    text = _BREAK.join(filter(None, map(str.strip, text.split(_BREAK))))
    if _BREAK not in text and len(_FLUSH_LINE.findall(text)) >= _FEWEST_PRINTED_LINES:
        text = _BREAK.join(filter(None, map(str.strip, text.split("\n"))))
    for space in _SPACES:
        text = text.replace(space, " ")
    return " ".join(filter(None, map(str.strip, text.split("  ")))).replace(_BREAK, "\n")


def _add_children(parent: Element, pieces: list[str | None]) -> None:
    for child in parent[:]:
        gap = _GAPS[child.tag]
        if gap is _LEFT_OUT:
            pieces.append(child.tail)
        elif gap is _PRINTED_LINES:
            lines = [child.text]
            _add_children(child, lines)
            text = "".join(filter(None, lines)).replace("\n", _BREAK)
            pieces += (_BREAK, text, _BREAK, child.tail)
        elif len(child):
            pieces += (gap, child.text)
            _add_children(child, pieces)
            pieces += (gap, child.tail)
        else:
            pieces += (gap, child.text, gap, child.tail)
