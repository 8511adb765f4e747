"""A capture's own id, and the address under which it meets other captures of its article.

Both depend on that capture alone, never on its path or on what else was read, so that they are
the same on every night and after the archive has moved. docs/tables.md gives the rules.
"""

import enum
import hashlib
import re
import unicodedata
from functools import lru_cache
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

_HOST_PREFIX = re.compile(r"^(?:www\d?|m|mobile|amp)\.(?=.*\.)")
_URL = re.compile(r"(?:[a-z][a-z0-9+.-]*:)?//([^/?#]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.I)
_TRACKING = re.compile(
    r"(?:utm_\w*|fbclid|gclid|msclkid|mc_[ce]id|phpsessid|jsessionid|amp)(?:=|$)"
    r"|(?:ref|from|source|src|origin)=(?:home\w*|rss|feed|newsletter|facebook|fb|twitter)$",
    re.I,
)
_WORLDWIDE_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|urn:\S+", re.I)
"""A UUID or a URN, which no other export gives to another article."""
_WORD = re.compile(r"[^\W_]+")
_VIEW_WORDS = frozenset(
    ["amp", "print", "mobile", "index", "html", "htm", "php", "asp", "aspx", "id", "view"]
)
"""Words of an address that say how a page is shown, and not which page it is."""
_HEADLINE_WORDS = 3
"""A shorter title may be the name of a column, or a placeholder."""


class Rule(enum.IntEnum):
    """What the captures under one address have in common."""

    SAME_ID = 0
    """An id that names one article beyond doubt."""
    PLAIN_ID = 1
    """A row's number, which any other export may use too."""
    STATED_URL = 2
    CRAWLED = 3
    CRAWLED_SECTION = 4
    """Fetched from a URL with no number or slug, which may show another article every day."""
    LIKELY_ID = 5
    """An id that the user has vouched for in another input, which this one may only resemble."""


def digest(*values: object, size: int = 12) -> bytes:
    """A hash of values that is the same in every process."""
    return hashlib.sha256(_joined(values)).digest()[:size]


def number(*values: object, data: bytes = b"") -> int:
    """A quicker hash, as a 64-bit integer."""
    return xxh3_64_intdigest(data, xxh3_64_intdigest(_joined(values))) - (1 << 63)


def text_number(encoded: bytes) -> int:
    """`number` of a text, from its UTF-8."""
    return xxh3_64_intdigest(b"", xxh3_64_intdigest(encoded)) - (1 << 63)


def hashed(string: str) -> int:
    """A hash that is the same in every process. The ledger knows a file by that of its URL."""
    return (xxh3_64_intdigest(string.encode()) ^ 1 << 63) - (1 << 63)


def hashes(strings: pa.Array | pa.ChunkedArray) -> NDArray[np.int64]:
    """`hashed` for each of many strings."""
    codes = pa.chunked_array(strings).fill_null("").combine_chunks().dictionary_encode()
    distinct = map(xxh3_64_intdigest, codes.dictionary.cast(pa.binary()).to_pylist())
    found: NDArray[np.int64] = np.fromiter(distinct, np.uint64).view(np.int64)[codes.indices]
    return found


def series(name: str) -> int:
    """Is the same for names that differ only in their numbers, as each night's export's do."""
    return number(re.sub(r"\d+", "0", name))


def mark(name: str) -> int:
    """What an id or URL is known by in an exclusion list, which so holds neither in the clear."""
    return int.from_bytes(digest(unicodedata.normalize("NFC", address(name)), size=8), signed=True)


@lru_cache(maxsize=16)
def address(url: str) -> str:
    """A URL without what varies among links to one page. Other text stays as it is.

    >>> address("HTTP://www.Example.gr/a/1/?utm_source=x#top")
    'example.gr/a/1'
    """
    parts = _URL.fullmatch(url.strip())
    if not parts:
        return url.strip()
    host, path, query, fragment = parts.groups("")
    host = _HOST_PREFIX.sub("", host.lower().removesuffix(":80").removesuffix(":443"))
    kept = sorted(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))
    # A fragment is a place in the page, except where a script routes by it.
    route = f"#{fragment}" if fragment[:1] in ("!", "/") else ""
    rest = path.rstrip("/") + ("?" + "&".join(kept) if kept else "") + route
    # Old sites escaped their own encoding, and no two such addresses may decode alike.
    return host + unquote(rest, errors="backslashreplace")


def page_url(fetched: str | None, canonical: str | None) -> str | None:
    """The canonical URL, unless the address that was fetched names something that it lacks."""
    if not fetched or not canonical or fetched == canonical:
        return fetched or canonical
    here, there = address(fetched), address(canonical)
    if here == there:
        return canonical
    site, words = _site_and_words(here)
    canonical_site, canonical_words = _site_and_words(there)
    # A repeated or reordered number names another page, so the words must come in order.
    remaining = iter(canonical_words)
    same_page = _names_an_article(words) and all(word in remaining for word in words)
    return canonical if site == canonical_site and same_page else fetched


def identify(
    title: str | None, text: str, url: str | None, crawled: bool, row_id: str | None, date: object
) -> tuple[str, str | None, Rule]:
    """The own id of a whole article; its address, unless that is the id; and their rule."""
    where = address(url) if url else None
    # Two exports may both count from 1, and give every row the site's front page as its URL.
    is_article_url = where is not None and _names_an_article(_site_and_words(where)[1])
    if where and crawled:
        rule = Rule.CRAWLED if is_article_url else Rule.CRAWLED_SECTION
        return digest("page", where).hex(), f"page {where}", rule
    if row_id and is_article_url:
        return digest("row", where, row_id).hex(), None, Rule.SAME_ID
    if row_id and _WORLDWIDE_ID.fullmatch(row_id):
        return keyed_id(row_id, in_parts=False), None, Rule.SAME_ID
    if row_id and is_headline(title) and date:
        return digest("row", row_id, title, date).hex(), f"row {row_id}", Rule.PLAIN_ID
    if is_article_url and is_headline(title):
        return digest("saved", where, title, date).hex(), f"saved {where}", Rule.STATED_URL
    by_text = digest("text", where, row_id, text, date).hex()
    if row_id:
        return by_text, f"row {row_id}", Rule.PLAIN_ID
    if is_article_url:
        return by_text, f"saved {where}", Rule.STATED_URL
    return by_text, None, Rule.SAME_ID


def keyed_id(external_id: str, in_parts: bool) -> str:
    """The id of a document whose own id the user vouches for."""
    return digest("parts" if in_parts else "id", external_id).hex()


def concealed(source: str) -> str:
    """What a tombstone keeps of a source. It sorts before any real one."""
    return source if source.startswith(" ") else f" {digest(source, size=8).hex()}"


def is_worldwide(external_id: str) -> bool:
    """Whether no other export would give this id to another article."""
    return bool(_WORLDWIDE_ID.fullmatch(external_id) or _URL.fullmatch(external_id))


def is_headline(title: str | None) -> bool:
    return len((title or "").split()) >= _HEADLINE_WORDS


def _joined(values: tuple[object, ...]) -> bytes:
    joined = "\0".join(["" if value is None else str(value) for value in values])
    return joined.encode("utf-8", "surrogatepass")


def _site_and_words(where: str) -> tuple[str, list[str]]:
    site, _, rest = where.replace("?", "/", 1).partition("/")
    return site, [word for word in _WORD.findall(rest.lower()) if word not in _VIEW_WORDS]


def _names_an_article(words: list[str]) -> bool:
    """Whether a path has a number or a slug, which a front page or a section seldom has."""
    return len(words) >= 3 or not all(map(str.isalpha, words))
