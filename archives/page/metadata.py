"""What a page says about itself in `<title>`, `<meta>`, `<link>` and JSON-LD."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from onoma.archives.page.compiled import Array, compiled
from onoma.archives.page.layout import Layout
from onoma.archives.page.linked_data import LinkedData
from onoma.archives.page.vocabulary import TAG

# Bounds that keep hostile metadata cheap; real pages stay far below them.
_MOST_STATEMENTS, _LONGEST_VALUE = 2_000, 500

_META, _TITLE, _SCRIPT, _LINK, _HTML = (TAG[n] for n in ("meta", "title", "script", "link", "html"))
_TITLE_KEYS = ("og:title", "headline", "twitter:title")
_SECTION_KEYS = ("article:section", "articlesection", "parsely-section", "og:section", "section")
_AUTHOR_KEY = ("author", "authors", "dc.creator", "dcterms.creator", "byl")  # how each ends
_MODIFIED_KEYS = ("article:modified_time", "og:updated_time", "datemodified", "dcterms.modified")
_DATE_KEYS = [
    "article:published_time",
    "datepublished",
    "og:published_time",
    "og:article:published_time",
    "article:published",
    "published_time",
    "publication_date",
    "publishdate",
    "publish-date",
    "publish_date",
    "pubdate",
    "originalpublicationdate",
    "parsely-pub-date",
    "citation_publication_date",
    "citation_date",
    "dc.date.issued",
    "dcterms.issued",
    "article.published",
    "article_date_original",
]
# Editors and servers also fill these with the day that the template or the response was made.
_WEAK_DATE_KEYS = [
    "dc.date",
    "dcterms.date",
    "date",
    "sailthru.date",
    "dc.date.created",
    "dcterms.created",
]
_LOCALE = re.compile(r"([a-z]+)(?:[-_]([a-z]{2})\b)?")


@compiled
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


def plain(value: str) -> str:
    """A stated value as a line of text."""
    value = value[:_LONGEST_VALUE]
    if "&" in value:
        value = html.unescape(html.unescape(value))  # JSON-LD is often escaped twice
    return " ".join(value.replace("\xad", "").replace("\u200b", "").split())


@dataclass(frozen=True, slots=True)
class Metadata:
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
        markup, scripts, microdata = layout.markup, [], []
        meta: dict[str, str] = {}
        authors: dict[str, list[str]] = {}
        rows = np.empty((_MOST_STATEMENTS, 5), np.int32)
        for name, key_start, key_end, start, end in rows[: _statements(layout.tags, rows)].tolist():
            key = markup[key_start:key_end].lower() or ("<title>" if name == _TITLE else "<html>")
            if name == _SCRIPT:
                if "ld+json" in key:
                    scripts.append(markup[start:end])
            elif key.endswith(_AUTHOR_KEY):
                authors.setdefault(key, []).append(plain(markup[start:end]))
            elif name in (_META, _TITLE, _LINK, _HTML):
                meta.setdefault(key, markup[start:end])
            elif key == "datepublished":
                microdata.append(markup[start:end])
        linked = LinkedData(scripts)

        def values(keys: Sequence[str]) -> list[str]:
            return [plain(meta[key]) for key in keys if key in meta]

        def first(*keys: str) -> str:
            return next((plain(meta[key]) for key in keys if key in meta), "")

        headlines = [*map(plain, linked.strings("headline")[:1]), *values(_TITLE_KEYS)]
        return cls(
            window_title=first("<title>"),
            headlines=tuple(dict.fromkeys(filter(None, headlines))),
            descriptions=tuple(values(("og:description", "description"))),
            site_name=first("og:site_name"),
            section=first(*_SECTION_KEYS),
            authors=tuple(map(tuple, authors.values())),
            canonical=meta.get("canonical", meta.get("og:url", "")).replace("&amp;", "&").strip(),
            locale=_locale(values(("<html>", "content-language", "og:locale"))),
            dates=(
                *map(plain, linked.strings("datePublished")[:3]),
                *values(_DATE_KEYS),
                *map(plain, microdata if len(microdata) == 1 else ()),  # comments have it too
            ),
            weak_dates=(*values(_WEAK_DATE_KEYS), *map(plain, linked.strings("dateCreated")[:1])),
            modified=(*map(plain, linked.strings("dateModified")[:1]), *values(_MODIFIED_KEYS)),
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
