"""From records to articles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from onoma.archives.article import Article
from onoma.archives.credits import with_credits
from onoma.archives.formats.pages import is_whole_page
from onoma.archives.listing import list_files
from onoma.archives.page import PageError
from onoma.archives.path_dates import day_folders, path_dates
from onoma.archives.reading import read_unit
from onoma.archives.records import Record, Reject, Skipped, Unit
from onoma.archives.settings import ReadSettings
from onoma.archives.turns import Steps, in_turns

Stripped = Article | Reject | Skipped
_BYTES_IN_TURNS = 4_000_000
"""Of pages whose arrays are held at once. More would no longer fit the cache, and be slower."""
_TWO_DIGITS = re.compile(r"\d\d")


def to_article(record: Record, settings: ReadSettings) -> Stripped:
    """Strip a record's markup. What a row's columns say outranks what its HTML says."""
    return in_turns([_in_steps(record, settings)])[0]


def to_articles(records: Iterable[Record], settings: ReadSettings) -> Iterator[Stripped]:
    """`to_article` for each record, in less time."""
    waiting, size = [], 0
    for record in records:
        waiting.append(_in_steps(record, settings))
        if (size := size + len(record.content)) >= _BYTES_IN_TURNS:
            yield from in_turns(waiting)
            waiting, size = [], 0
    yield from in_turns(waiting)


def _in_steps(record: Record, settings: ReadSettings) -> Steps[Stripped]:
    if record.withdrawn:
        return Article(None, "")
    if isinstance(record.content, str):
        return _from_text(record, record.content)
    try:
        article = yield from _from_html(record, record.content, settings)
    except PageError as error:
        return Reject(record.source, record.file, error.reason, error.detail)
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
        return Reject(record.source, record.file, "corrupt", f"the page is unreadable: {error!r}")
    return Skipped(record.source, record.file, "index_page") if article.is_index else article


def _from_html(record: Record, content: bytes, settings: ReadSettings) -> Steps[Article]:
    from onoma.archives.page.layout import Layout  # Numba is slow to import
    from onoma.archives.page.reader import read_in_steps

    if record.is_fragment or (record.is_row and not is_whole_page(content)):
        text = _paragraphs(content)
        if not text and not record.title:
            raise PageError("no_text", "the row's HTML has no text")
        return _from_text(record, text)
    crawled = record.captured if record.crawled else None
    layout = Layout.read(content, record.charset)
    page = yield from read_in_steps(layout, record.url, record.path, settings.selectors, crawled)
    if not (record.is_row or record.title or record.date or record.language):
        return page
    dates = (record.date, *page.date_candidates) if record.date else page.date_candidates
    record = record._replace(
        title=record.title or page.title,
        url=page.url or record.url,
        language=record.language or page.language,
        authors=record.authors or page.authors,
        section=record.section or page.section,
    )
    article = _stored(record, page.body or page.text, dates)
    return replace(article, is_notice=page.is_notice, is_index=page.is_index and not record.is_row)


def _paragraphs(fragment: bytes) -> str:
    """All the text of an article's HTML as a database holds it. It has no menus to leave out."""
    from onoma.archives.page.layout import Layout  # Numba is slow to import

    if not fragment or fragment.isspace():
        return ""
    return "\n".join(Layout.read(fragment).lines())


def _from_text(record: Record, text: str) -> Article:
    places = (record.date, record.url, *_dates_in(record.path))
    dates = filter(_TWO_DIGITS.search, filter(None, dict.fromkeys(places)))
    return _stored(record, text, tuple(dates))


@lru_cache(maxsize=1)
def _dates_in(path: str | None) -> tuple[str, ...]:
    """Remembered, since all the rows of a file have one path."""
    return (*day_folders(path), *path_dates(path))


def _stored(record: Record, text: str, dates: tuple[str, ...]) -> Article:
    """The article that stores `text` unchanged, under the title unless it opens with that line."""
    title, title_break = record.title, "\n"
    if title and text.startswith(title):
        line, newline, body = text.partition("\n")
        if line.rstrip() == title:
            text, title_break = body, line[len(title) :] + newline
    article = Article(
        title=title,
        body=text,
        url=record.url,
        language=record.language,
        date_candidates=dates,
        title_break=title_break,
        authors=record.authors,
        section=record.section,
        pages=record.pages,
        ocr_confidence=record.ocr_confidence,
    )
    return with_credits(article)


def join_parts(parts: Iterable[tuple[int, Article]]) -> Article:
    """The document that these numbered parts make, in whatever order they come.

    It has the first title, URL, language, authors and section that a part gives. A later part's
    other title stays in the text as a subheading, and a part that comes twice counts once.
    """
    ordered = [
        article for _, article in sorted(set(parts), key=lambda part: (part[0], repr(part[1])))
    ]
    title = next((article.title for article in ordered if article.title), None)
    title_break = ordered[0].title_break or "\n"
    texts = [article.body if article.title == title else article.text for article in ordered]
    credits, at = [], len(title) + len(title_break) if title else 0
    for article, text in zip(ordered, texts, strict=True):
        shift = at + len(text) - len(article.text)
        credits += [(start + shift, end + shift) for start, end in article.credits]
        at += len(text) + bool(text)
    dates = (date for article in ordered for date in article.date_candidates)
    return Article(
        title=title,
        body="\n".join(filter(None, texts)),
        url=next((article.url for article in ordered if article.url), None),
        language=next((article.language for article in ordered if article.language), None),
        date_candidates=tuple(dict.fromkeys(dates)),
        title_break=title_break,
        authors=next((article.authors for article in ordered if article.authors), ()),
        section=next((article.section for article in ordered if article.section), None),
        pages=tuple(sorted({page for article in ordered for page in article.pages})),
        ocr_confidence=_mean_confidence(ordered),
        credits=tuple(credits),
        is_notice=all(article.is_notice for article in ordered),
    )


def _mean_confidence(parts: Sequence[Article]) -> float | None:
    scanned = [
        (part.ocr_confidence, len(part.text.split()) or 1)
        for part in parts
        if part.ocr_confidence is not None
    ]
    words = sum(count for _, count in scanned)
    return sum(confidence * count for confidence, count in scanned) / words if scanned else None


def read_articles(
    inputs: Sequence[str], settings: ReadSettings | None = None
) -> Iterator[tuple[Record, Article] | Reject | Skipped]:
    """Read `inputs` in this process: each article after its record, and all that is no article.

    Documents in parts are held in memory and come last, each with the record of its first part.
    """
    settings = settings or ReadSettings()
    in_parts: dict[str | None, list[tuple[int, Record, Article]]] = {}
    for file in list_files(inputs):
        for record in read_unit(Unit(file), settings):
            if not isinstance(record, Record):
                yield record
            elif record.withdrawn:
                yield Skipped(record.source, record.file, "withdrawn")
            elif not isinstance(article := to_article(record, settings), Article):
                yield article
            elif record.part is None:
                yield record, article
            else:
                in_parts.setdefault(record.external_id, []).append((record.part, record, article))
    for parts in in_parts.values():
        _, first, _ = min(parts, key=lambda part: part[0])
        yield first, join_parts((number, article) for number, _, article in parts)
