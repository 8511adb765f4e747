"""Any number of distinct pages: teacher-labelled text in the templates of real Greek pages.

python -m benchmarks.synthetic out/pages.warc.gz 5000
"""

import argparse
import gzip
import html
import random
import re
import uuid
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from benchmarks.common import DATA, json_lines
from onoma.archives.page.decoding import decode
from onoma.archives.page.layout import Layout
from onoma.pipelines.recipes.pages.corpus import GREEK, GoldPage, gold_pages
from onoma.pipelines.recipes.pages.labels import headline_block, in_gold
from onoma.pipelines.recipes.pages.marks import block_spans

_FIRST_DAY, _PAGES_A_DAY = date(2000, 1, 1), 30
_PAGES_A_FOLDER = 1000
_HEADLINE, _PARAGRAPH, _HEAD = "\0H\0", "\0P\0", "\0D\0"


@dataclass(frozen=True)
class Page:
    name: str
    url: str
    published: date
    text: str
    """The headline and the body that were put in."""
    content: bytes


@dataclass(frozen=True)
class _Template:
    pieces: list[bytes]
    """Markup and the names of slots, by turns."""
    lengths: list[int]
    """Of the paragraphs that the real page had."""


def _template(page: GoldPage, slim: bool) -> _Template | None:
    markup = decode(page.content).replace("\0", "")
    if slim:
        markup = re.sub(r"(?is)<(script|style|select)\b.*?</\1>|<!--.*?-->", "", markup)
        markup = re.sub(r"""\s+(?:style|onclick|title|alt|src)="[^"]*"|(?<=\s)\s+""", "", markup)
    layout = Layout.parse(markup)
    body = in_gold(layout, page.body)
    title = headline_block(layout, page.title, body)
    if title < 0 or not body[title + 1 :].any():
        return None
    lengths, (starts, ends) = [], block_spans(layout)
    for number in reversed([title, *(title + 1 + body[title + 1 :].nonzero()[0])]):
        block = layout.blocks[number]
        start, end = starts[number], ends[number]
        slot = _HEADLINE if number == title else _PARAGRAPH
        markup = (
            markup[:start] + slot + "".join(re.findall("<[^>]*>", markup[start:end])) + markup[end:]
        )
        lengths.append(int(block["end"] - block["start"]))
    markup = re.sub(r'(?i)<[^<>]*(?:canonical|og:url|og:title|name="title")[^<>]*>', "", markup)
    markup = re.sub(
        r"(?is)<title.*?</title>", f"<title>{_HEADLINE}</title>{_HEAD}", markup, count=1
    )
    return _Template(markup.encode().split(b"\0"), lengths[-2::-1])


@cache
def _templates(slim: bool) -> list[_Template]:
    made = (_template(page, slim) for page in gold_pages(GREEK, DATA))
    return [template for template in made if template]


@cache
def corpus_sentences() -> list[str]:
    """The sentences of the whole documents and of the news, in their order."""
    folder = DATA / "el" / "teacher-labelled"
    return [
        sentence
        for name in ("wikipedia", "cyprus-parliament", "news-sentences")
        for document in json_lines(folder / f"{name}.jsonl.gz")
        for line in document["text"].splitlines()
        for sentence in re.split(r"(?<=[α-ωά-ώ]{3}\.) (?=[Α-ΩΆ-Ώ])", " ".join(line.split()))
        if 30 <= len(sentence) <= 500 and not sentence.isascii()
    ]


def _newcomer(chance: random.Random) -> str:
    """A person who is in no other page, so that the archive's names keep growing."""
    stem = "".join(chance.choice("βγδκλμνπρστ") + chance.choice("αειου") for _ in range(4))
    return f"{chance.choice(['Γιώργος', 'Νίκος', 'Κώστας', 'Δημήτρης'])} {stem.title()}νάκης"


def make_page(number: int, seed: int = 0, slim: bool = False) -> Page:
    """The page with this number: a run of sentences about as long as its template's own article."""
    chance = random.Random(f"{seed} {number}")
    template, sentences = chance.choice(_templates(slim)), corpus_sentences()
    # A few words of an unrelated sentence, and the number, keep any two pages apart.
    headline = f"{' '.join(chance.choice(sentences).split()[:8]).rstrip('.,')} ({number + 1})"
    at, owed, paragraphs = chance.randrange(len(sentences)), 0, []
    for length in template.lengths:
        owed, paragraph = owed + length, []
        while owed > 0:
            paragraph.append(sentences[at % len(sentences)])
            at, owed = at + 1, owed - len(paragraph[-1])
        paragraphs.append(" ".join(paragraph))
    paragraphs[-1] += f" Το ίδιο είπε και ο {_newcomer(chance)}."
    published = _FIRST_DAY + timedelta(number // _PAGES_A_DAY)
    name = f"{number // _PAGES_A_FOLDER:04}/page-{number:07}.html"
    url = f"https://news.example/{seed}/{name}"
    head = f'<link rel="canonical" href="{url}">'
    head += f'<meta property="article:published_time" content="{published}">'
    fixed, waiting = {b"H": html.escape(headline), b"D": head}, iter(paragraphs)
    pieces = template.pieces.copy()
    pieces[1::2] = [
        (fixed.get(slot) or html.escape(next(waiting))).encode() for slot in pieces[1::2]
    ]
    text = "\n".join(filter(None, [headline, *paragraphs]))
    return Page(name, url, published, text, b"".join(pieces))


def make_pages(count: int, first: int = 0, seed: int = 0, slim: bool = False) -> Iterator[Page]:
    """The pages numbered from `first`. `slim` drops scripts and styles, most of their bytes."""
    return (make_page(number, seed, slim) for number in range(first, first + count))


def _warc_record(page: Page) -> bytes:
    response = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + page.content
    header = (
        "WARC/1.0\r\nWARC-Type: response\r\n"
        f"WARC-Record-ID: <{uuid.uuid5(uuid.NAMESPACE_URL, page.url).urn}>\r\n"
        f"WARC-Date: 2021-01-01T00:00:00Z\r\nWARC-Target-URI: {page.url}\r\n"
        f"Content-Type: application/http; msgtype=response\r\n"
        f"Content-Length: {len(response)}\r\n\r\n"
    )
    return header.encode() + response + b"\r\n\r\n"


def write_pages(
    target: str | Path, count: int, first: int = 0, seed: int = 0, slim: bool = False
) -> Path:
    """Write pages to a `.zip`, a `.warc`, a `.warc.gz` or else a folder, and return its path.

    A page depends only on its number, `seed` and `slim`, so `first` adds to an earlier call.
    """
    target, pages = Path(target), make_pages(count, first, seed, slim)
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.suffix == ".zip":
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for page in pages:
                archive.writestr(page.name, page.content)
    elif target.name.endswith((".warc", ".warc.gz")):
        with target.open("wb") as warc:
            for record in map(_warc_record, pages):
                warc.write(gzip.compress(record, 1, mtime=0) if target.suffix == ".gz" else record)
    else:
        for page in pages:
            (target / page.name).parent.mkdir(parents=True, exist_ok=True)
            (target / page.name).write_bytes(page.content)
    return target


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="a folder, .zip, .warc or .warc.gz")
    parser.add_argument("count", type=int)
    parser.add_argument("--slim", action="store_true", help="without scripts and styles")
    arguments = parser.parse_args()
    write_pages(arguments.target, arguments.count, slim=arguments.slim)
