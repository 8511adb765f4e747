"""What a page says about itself in `<title>`, `<meta>`, `<link>` and JSON-LD."""

import html
import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from onoma.archives.page.compiled import Array
from onoma.archives.page.layout import Layout
from onoma.archives.page.linked_data import LinkedData
from onoma.archives.page.vocabulary import TAG
from onoma.common.compiled import inline

# Bounds that keep hostile metadata cheap; real pages stay far below them.
_MOST_STATEMENTS, _LONGEST_KEY, _LONGEST_VALUE = 2_000, 100, 500

_META, _TITLE, _SCRIPT, _LINK, _HTML = (TAG[n] for n in ("meta", "title", "script", "link", "html"))
_OF_THE_PAGE = {_META, _TITLE, _LINK, _HTML}
_AUTHOR_KEY = ("author", "authors", "dc.creator", "dcterms.creator", "byl")  # how each ends
_ADDRESS_KEYS = ("canonical", "og:url")
# For each field, the keys that state it, likeliest first.
_FIELDS = {
    "window_title": "<title>",
    "headlines": "og:title headline twitter:title",
    "descriptions": "og:description description",
    "site_name": "og:site_name",
    "section": "article:section articlesection parsely-section og:section section",
    "canonical": " ".join(_ADDRESS_KEYS),
    "locale": "<html> content-language og:locale",
    "dates": "article:published_time datepublished og:published_time og:article:published_time "
    "article:published published_time publication_date publishdate publish-date publish_date "
    "pubdate originalpublicationdate parsely-pub-date citation_publication_date citation_date "
    "dc.date.issued dcterms.issued article.published article_date_original",
    # Editors and servers also fill these with the day that the template or the response was made.
    "weak_dates": "dc.date dcterms.date date sailthru.date dc.date.created dcterms.created",
    "modified": "article:modified_time og:updated_time datemodified dcterms.modified",
}
_KEYS = {
    key: (field, rank) for field, keys in _FIELDS.items() for rank, key in enumerate(keys.split())
}
# What JSON-LD states comes first: a field, its key there, and how many values count.
_LINKED_FIELDS = (
    ("headlines", "headline", 1),
    ("dates", "datePublished", 3),
    ("weak_dates", "dateCreated", 1),
    ("modified", "dateModified", 1),
)
_NO_LINKED_DATA = LinkedData([])
_NO_DATE = ("000", "-0001", "1970-01-01", "1900-01-01")  # zero, in one software's time or another's
_LOCALE = re.compile(r"([a-z]+)(?:[-_]([a-z]{2})\b)?")


@inline
def _statements(tags: Array, rows: Array) -> int:
    """Fill `rows` (statements, 5) with a tag's name, its key's span and its value's; count them."""
    count = 0
    for tag in tags:
        name, start, end = tag["name"], tag["value_start"], tag["value_end"]
        if name == _TITLE or (name == _SCRIPT and tag["key_end"]):
            start, end = tag["end"], tag["resume"]
        key_length = tag["key_end"] - tag["key_start"]
        if (name == _LINK and key_length != len("canonical")) or (
            name == _SCRIPT and key_length < len("application/ld+json")
        ):
            continue  # the many style sheets and programs
        if start < end and (key_length or name in (_TITLE, _HTML)) and count < len(rows):
            row = rows[count]
            row[0], row[1], row[2] = name, tag["key_start"], tag["key_end"]
            row[3], row[4] = start, end
            count += 1
    return count


@lru_cache(1024)
def _read_key(name: int, written: bytes) -> tuple[str, str]:
    """A tag's key in small letters, and the kind of statement that it makes, if that is of use."""
    key = written.decode("latin-1").lower() or ("<title>" if name == _TITLE else "<html>")
    if name == _SCRIPT:
        return key, "script" if "ld+json" in key else ""
    if name in _OF_THE_PAGE and key in _KEYS:
        return key, "meta"
    if key.endswith(_AUTHOR_KEY):
        return key, "author"
    return key, "microdata" if key == "datepublished" else ""


def plain(value: str) -> str:
    """A stated value as a line of text."""
    value = value[:_LONGEST_VALUE]
    if "&" in value:
        value = html.unescape(html.unescape(value))  # JSON-LD is often escaped twice
    if value.isprintable() and "  " not in value:  # most are, and this is quicker to see
        return value.strip()
    return " ".join(value.replace("\xad", "").replace("\u200b", "").split())


class Metadata(NamedTuple):
    """Each field is empty if the page does not state it."""

    window_title: str
    headlines: tuple[str, ...]
    descriptions: tuple[str, ...]
    site_name: str
    section: str
    authors: tuple[tuple[str, ...], ...]
    """The values of each kind of `<meta>` that names authors."""
    canonical: str
    locale: str
    """Such as `el` or `en-gb`."""
    dates: tuple[str, ...]
    weak_dates: tuple[str, ...]
    modified: tuple[str, ...]
    linked: LinkedData

    @classmethod
    def read(cls, layout: Layout) -> Self:
        content, rows = layout.content, np.empty((_MOST_STATEMENTS, 5), np.int32)
        meta: dict[str, str] = {}
        authors: dict[str, list[str]] = {}
        scripts, microdata = [], []
        for name, key_start, key_end, start, end in rows[: _statements(layout.tags, rows)].tolist():
            key, kind = _read_key(name, content[key_start:key_end][-_LONGEST_KEY:])
            if kind == "meta":
                meta.setdefault(key, layout.source(start, end))
            elif kind == "script":
                scripts.append(layout.source(start, end))
            elif kind == "author":
                authors.setdefault(key, []).append(plain(layout.source(start, end)))
            elif kind == "microdata":
                microdata.append(layout.source(start, end))
        linked = LinkedData(scripts) if scripts else _NO_LINKED_DATA

        fields: defaultdict[str, list[str]] = defaultdict(list)
        for field, key, most in _LINKED_FIELDS if scripts else ():
            fields[field] = list(map(plain, linked.strings(key)[:most]))
        for key in sorted(meta, key=_KEYS.__getitem__):
            fields[_KEYS[key][0]].append(meta[key] if key in _ADDRESS_KEYS else plain(meta[key]))
        if len(microdata) == 1:  # comments have it too
            fields["dates"].append(plain(microdata[0]))
        for field in fields.keys() & ("dates", "weak_dates", "modified"):
            fields[field] = [text for text in fields[field] if not text.startswith(_NO_DATE)]
        return cls(
            window_title="".join(fields["window_title"]),
            headlines=tuple(dict.fromkeys(filter(None, fields["headlines"]))),
            descriptions=tuple(fields["descriptions"]),
            site_name="".join(fields["site_name"]),
            section="".join(fields["section"][:1]),
            authors=tuple(map(tuple, authors.values())),
            canonical="".join(fields["canonical"][:1]).replace("&amp;", "&").strip(),
            locale=_locale(fields["locale"]),
            dates=tuple(fields["dates"]),
            weak_dates=tuple(fields["weak_dates"]),
            modified=tuple(fields["modified"]),
            linked=linked,
        )

    @property
    def description(self) -> str:
        return "".join(self.descriptions[:1])

    @property
    def statements(self) -> tuple[str, str, str]:
        """What the classifier looks for a block's words in."""
        return "".join(self.headlines[:1]), self.window_title, self.description


def _locale(stated: list[str]) -> str:
    """The first language that is stated, with a country if any statement of it has one."""
    codes = [found.groups() for text in stated if (found := _LOCALE.match(text.lower()))]
    if not codes:
        return ""
    language = codes[0][0]
    return next((f"{code}-{land}" for code, land in codes if land and code == language), language)
