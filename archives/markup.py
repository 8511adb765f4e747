"""What kind of markup a file holds, from its first bytes."""

import re

from onoma.common.encoding import WIDE_MARKS

_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+"
    rb"(<)(?:[\w.-]+:)?([A-Za-z_][\w.-]*)[\s/>]",
    re.DOTALL | re.IGNORECASE,
)
_ANY_HTML = re.compile(rb"<(?:!doctype\s+html|html)[\s>]", re.IGNORECASE)
_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?\s*<\?xml\s")
_PAGE_NAME = re.compile(r"\.(?:[sxp]?html?|txt|aspx?|php\d?|jsp|cfm|cgi|dll|stm)(?![a-z])[^/]*$")
_NEWS_ROOTS = (b"rss", b"feed", b"nitf", b"NewsML", b"newsItem", b"newsMessage")
"""These may hold HTML, or be saved under a page's name, as wget saves `/feed/`."""
_HTML_ROOTS = frozenset(
    {"html", "head", "body", "title", "meta", "link", "base", "script", "style", "noscript"}
    | {"div", "span", "p", "br", "hr", "a", "b", "i", "img", "font", "center", "table", "form"}
    | {"h1", "h2", "h3", "h4", "ul", "pre", "frameset", "iframe", "basefont", "strong", "tr"}
    | {"article", "section", "main", "header", "nav"}
)


def as_utf8(markup: bytes) -> bytes:
    """`markup` with its tags in ASCII, which those of UTF-16 are not."""
    return markup.decode("utf-16", "ignore").encode() if markup.startswith(WIDE_MARKS) else markup


def root_name(head: bytes) -> str | None:
    """The name of the first element of markup that begins with `head`, without its prefix."""
    root = _ROOT.match(as_utf8(head))
    return root[2].decode() if root else None


def from_root(markup: bytes | bytearray) -> bytes:
    """`markup` without the declarations and comments before its first element."""
    root = _ROOT.match(markup)
    return bytes(markup[root.start(1) :] if root else markup)


def is_other_xml(head: bytes, name: str = "") -> bool:
    """Whether a file that is called `name` and begins with `head` is XML, and not a web page."""
    head, name = as_utf8(head[: 1 << 16]), name.lower()
    root = _ROOT.match(head)
    if root is None or _ANY_HTML.search(head, 0, root.end()):
        return root is None and name.endswith(".xml")
    if name.endswith(".xml") or root[2] in _NEWS_ROOTS:
        return True
    is_html = root[2].decode().lower() in _HTML_ROOTS
    if _DECLARATION.match(head):
        return not is_html or root[2] == b"article"
    # Old servers left tags of their own before the page, and a text may begin with one.
    is_page = is_html or _PAGE_NAME.search(name) or _ANY_HTML.search(head)
    return not is_page and b"</" in head
