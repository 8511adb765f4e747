"""What the XML formats share: safe parsing, and an element's text.

The parser never sees a file's DOCTYPE, so no entity is expanded and nothing is fetched.
"""

import codecs
import html
import re
import threading
from collections.abc import Callable
from functools import lru_cache
from html.entities import html5
from typing import Any, TypeVar

from lxml import etree

from onoma.archives import limits
from onoma.archives.errors import Unreadable
from onoma.archives.markup import from_root
from onoma.common.encoding import decode

Element = Any
"""An element of lxml, which ships no types."""
LANGUAGE = b"{http://www.w3.org/XML/1998/namespace}lang"

_Value = TypeVar("_Value")
_OPTIONS = {
    "encoding": "utf-8",
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
    "huge_tree": True,  # the limits are those of `limits`
}
_DECLARED = re.compile(rb"\s*<\?xml[^>]*encoding=[\"']([\w.:-]{1,40})")
_WESTERN = ("iso-8859-1", "iso-8859-15", "windows-1252")
# What publishing systems write though XML forbids it. NUL is not among them: it means damage.
_CONTROLS = bytes([*range(1, 9), 11, 12, *range(14, 32)])
_AMPERSAND = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?:(\w{1,32};)|(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};))?",
    re.DOTALL,
)
_ENTITY = re.compile(r"&(?:(\w{1,32};)|#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};)")


def encoding_of(head: bytes, stated: str | None) -> str | None:
    """The encoding of XML that begins with `head`, or None if it is UTF-8."""
    declared = _DECLARED.match(head)
    label = declared[1].decode() if declared else None
    if head.isascii():
        label = label or stated
        if label is None or label.lower() == "utf-8":
            return None
        return _without_evidence(label, stated)
    # Telling UTF-8 from text with few accents means searching all of it for them.
    if label and label.lower() in _WESTERN and head.decode(errors="ignore").isascii():
        return _without_evidence(label, stated)
    return _decided(head, label, stated)


@lru_cache(maxsize=1 << 6)
def _without_evidence(label: str, stated: str | None) -> str | None:
    return _decided(b"\xe1", label, stated)  # a byte that is not UTF-8, so the label counts


def _decided(head: bytes, label: str | None, stated: str | None) -> str | None:
    encoding = decode(head, stated, label)[1]
    return None if codecs.lookup(encoding).name.startswith("utf-8") else encoding


def says_utf8(head: bytes) -> bool:
    """Whether XML that begins with `head` declares that it is in UTF-8."""
    declared = _DECLARED.match(head)
    return declared is not None and declared[1].lower() == b"utf-8"


def parse_file(content: bytes, stated: str | None = None) -> Element:
    """The root of a whole file, in any encoding, that has no text between its elements."""
    if encoding := encoding_of(content[: 1 << 16], stated):
        content = content.decode(encoding, "replace").encode(errors="replace")
    return parse(from_root(content), PARSERS.without_blanks)


class _Parsers(threading.local):
    """Parsers of UTF-8. Threads that shared one would wait for each other."""

    def __init__(self) -> None:
        self.plain = etree.XMLParser(**_OPTIONS)
        self.without_blanks = etree.XMLParser(**_OPTIONS, remove_blank_text=True)
        self.forgiving = etree.XMLParser(**_OPTIONS, recover=True)


PARSERS = _Parsers()


def parse(content: bytes, parser: Any) -> Element:
    """The root of `content`. What can be `mended` is forgiven."""
    if len(content) > 3 * limits.XML_TAGS and content.count(b"<") > limits.XML_TAGS:
        raise Unreadable("too_large", f"the XML has over {limits.XML_TAGS:,} tags")
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError:
        return _parse_mended(content, parser)


def _parse_mended(content: bytes, parser: Any) -> Element:
    try:
        content.decode()
        return etree.fromstring(mended(content), parser)
    except UnicodeError as error:
        if error.args[-1] == "unexpected end of data":
            raise Unreadable("cut_off", "the XML ends too soon") from error
        raise Unreadable(
            "bad_encoding", "the XML has bytes that are not UTF-8; see --encoding"
        ) from error
    except etree.XMLSyntaxError as error:
        cut = error.code == etree.ErrorTypes.ERR_TAG_NOT_FINISHED
        reason = "cut_off" if cut or not content.rstrip().endswith(b">") else "corrupt"
        raise Unreadable(reason, f"bad XML ({' '.join(error.msg.split())[:200]})") from error


def mended(content: bytes) -> bytes:
    """`content` without the control characters, HTML entities and bare & that XML forbids."""
    return _AMPERSAND.sub(_escaped, content.translate(None, _CONTROLS))


def _escaped(found: re.Match[bytes]) -> bytes:
    if found[0].startswith(b"<"):
        return found[0]
    known = found[2] or (found[1] and found[1].decode() in html5)
    text = html.unescape(found[0].decode()) if known else found[0].decode()
    return html.escape(text).encode().translate(None, _CONTROLS)


def name_of(element: Element) -> str:
    """An element's name without its namespace."""
    return LOCAL_NAMES[element.tag]


class Memo(dict[Any, _Value]):
    """What a function gives for each key. A look-up takes half the time of `functools.cache`."""

    def __init__(self, function: Callable[[Any], _Value]) -> None:
        self._function = function

    def __missing__(self, key: Any) -> _Value:
        if len(self) > 10_000:
            self.clear()
        return self.setdefault(key, self._function(key))


LOCAL_NAMES: Memo[str] = Memo(lambda tag: tag.rpartition("}")[2])
"""Each tag without its namespace."""


def children(element: Element | None, names: Memo[str] = LOCAL_NAMES) -> dict[str, Element]:
    """The first child of each name, without regard to namespaces."""
    found = {}
    if element is not None:
        for child in element[::-1]:  # faster than a comprehension, before Python 3.12
            found[names[child.tag]] = child
    return found


def with_namesakes(element: Element | None) -> list[Element]:
    """An element, and its later siblings of the same tag."""
    if element is None:
        return []
    is_last = element.getnext() is None  # which takes a tenth of the time of a search
    return [element] if is_last else [element, *element.itersiblings(element.tag)]


def first(element: Element | None, name: str) -> Element | None:
    """The first descendant called `name`, in any namespace."""
    return None if element is None else next(element.iterdescendants("{*}" + name), None)


def text_of(element: Element | None) -> str | None:
    """All the text in an element, as one line; None if there is none."""
    if element is None:
        return None
    return one_line("".join(element.itertext()) if len(element) else element.text)


def one_line(text: str | None) -> str | None:
    """`text` with single spaces, and without the entities that feeds escape twice."""
    if text and "&" in text:
        text = unescaped(text)
    return (" ".join(text.split()) or None) if text else None


def unescaped(text: str) -> str:
    """`text` with HTML's entities resolved, but only those that end in a semicolon."""
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    # `html.unescape` would also resolve the start of a word, as of `&regional;`.
    return html5.get(entity[1], entity[0]) if entity[1] else html.unescape(entity[0])


def attribute(element: Element | None, name: str | bytes) -> str | None:
    """An attribute of an element that may be absent. lxml is quicker with a name in bytes."""
    value: str | None = None if element is None else element.get(name)
    return value.strip() or None if value else None


def whole_number(text: str | None) -> int | None:
    """`text` as a number that 64 bits can hold, if it is one."""
    return int(text) if text and text.isdecimal() and len(text) <= 18 else None
