"""The text of NITF or XHTML, a line a paragraph."""

from onoma.archives.formats.xml import LOCAL_NAMES, ByTag, Element

_BREAK, _LEFT_OUT = "\0", "-"  # no XML has the first
_BLOCKS = (
    *("p", "div", "br", "hr", "li", "dt", "dd", "tr", "pre", "blockquote", "bq", "note", "block"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "hl1", "hl2", "tagline", "credit", "caption"),
    *("figcaption", "figure", "section", "article", "aside", "footer", "address", "ul", "ol"),
)
_NOT_TEXT = ("head", "header", "script", "style", "media", "alt-code", "body.head", "svg")
_GAP_BY_NAME = (
    dict.fromkeys(_BLOCKS, _BREAK)
    | dict.fromkeys(("td", "th", "byttl"), " ")
    | dict.fromkeys(_NOT_TEXT, _LEFT_OUT)
)
_GAPS = ByTag(lambda tag: _GAP_BY_NAME.get(LOCAL_NAMES[tag], ""))
"""What stands before and after an element's text."""


def paragraphs(*elements: Element) -> str:
    """The text in `elements`, with single spaces."""
    pieces: list[str | None] = []
    for element in elements:
        pieces += (_BREAK, element.text)
        _add_children(element, pieces)
    lines = map(str.strip, "".join(filter(None, pieces)).split(_BREAK))
    return "\n".join(
        [
            line if "  " not in line and line.isprintable() else " ".join(line.split())
            for line in lines
            if line
        ]
    )


def _add_children(parent: Element, pieces: list[str | None]) -> None:
    for child in parent:
        tag = child.tag
        gap = _GAPS[tag]
        if gap is _LEFT_OUT:
            pieces.append(child.tail)
        elif len(child) or LOCAL_NAMES[tag] == "pre":
            inner = [child.text]
            _add_children(child, inner)
            if LOCAL_NAMES[tag] == "pre":
                inner = [text.replace("\n", _BREAK) for text in inner if text]
            pieces += (gap, *inner, gap, child.tail)
        else:
            pieces += (gap, child.text, gap, child.tail)
