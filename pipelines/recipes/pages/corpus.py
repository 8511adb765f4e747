"""The real pages with right answers, from the folder `html` of the public corpora."""

import gzip
import json
import re
import tarfile
import zipfile
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

GREEK, BENCHMARK, PUBLISHERS, MANY_SITES = "greek-news", "benchmark", "publishers", "many-sites"
CORPORA = (GREEK, BENCHMARK, PUBLISHERS, MANY_SITES)

_OWN_URL = re.compile(rb"""og:url["'] content=["']([^"']+)|canonical["'] href=["']([^"']+)""")
_DOMAIN = re.compile(r"([^.]+)\.(?:(?:co|com|org|net|ac|gov|or|ne)\.)?[a-z]+$")


@dataclass(frozen=True)
class GoldPage:
    """A real page. What its corpus does not say of it is empty."""

    corpus: str
    name: str
    site: str
    """The same in every corpus, so that a site can be left out of them all."""
    content: bytes
    url: str | None = None
    title: str = ""
    standfirst: str = ""
    body: str = ""
    present: tuple[str, ...] = ()
    """Phrases of the article."""
    absent: tuple[str, ...] = ()
    """Phrases of the page that are not in the article."""
    authors: tuple[str, ...] = ()
    published: date | None = None


def packed_pages(corpus: str, data: Path) -> dict[str, bytes]:
    """The files of one of the zips or tars of pages, by name."""
    if (path := data / "html" / f"{corpus}.zip").exists():
        with zipfile.ZipFile(path) as files:
            return {name: files.read(name) for name in files.namelist() if name.endswith(".html")}
    with tarfile.open(path.with_suffix(".tar.xz")) as tar:
        return {file.name: stream.read() for file in tar if (stream := tar.extractfile(file))}


@cache
def gold_pages(corpus: str, data: Path) -> list[GoldPage]:
    """The pages of one of the CORPORA."""
    files = packed_pages(corpus, data)
    (answers,) = (data / "html").glob(f"{corpus}.*jsonl.gz")
    rows = map(json.loads, gzip.decompress(answers.read_bytes()).splitlines())
    return [_page(corpus, row, files[row["file"]]) for row in rows]


def _page(corpus: str, row: dict[str, Any], content: bytes) -> GoldPage:
    title, body = row.get("title") or "", row.get("body") or row.get("text") or ""
    if corpus == GREEK:
        title, _, body = body.partition("\n")
        host = row["file"].split("_")[1]
    else:
        stated = _OWN_URL.search(content)
        url = row.get("url") or ((stated[1] or stated[2]).decode() if stated else "")
        host = urlsplit(url).hostname or ""
    domain, day = _DOMAIN.search(host), row.get("date") or row.get("published")
    return GoldPage(
        corpus=corpus,
        name=row["file"],
        site=domain[1] if domain else row.get("site", host).lower(),
        content=content,
        url=row.get("url"),
        title=title,
        standfirst=row.get("standfirst") or "",
        body=body,
        present=tuple(row.get("with", ())),
        absent=tuple(row.get("without", ())),
        authors=tuple(row.get("authors") or ()),
        published=date.fromisoformat(day[:10]) if isinstance(day, str) else None,
    )
