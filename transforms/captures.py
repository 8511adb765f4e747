"""From records to rows of the `CAPTURES` schema, and from rows that are parts to whole ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from onoma import archives
from onoma.archives import Article, InputFile, ReadSettings, Record, Reject, Skipped, Unit
from onoma.models.batches import batches
from onoma.models.temporal.published import publication_date
from onoma.tables.schemas import CAPTURES, REJECTS
from onoma.transforms import identity
from onoma.transforms.batch import Batch, Origin

Row = dict[str, Any]
_MARKUP_TO_TEXT = 16
"""About how many bytes of a page there are to a character of its article."""
_RECORD_WEIGHT = 100
_OPENING_BYTES = 30_000
"""Opening a file and making a document costs about as much as reading this much."""


@dataclass(frozen=True)
class Work:
    """What one worker reads in one go: many small files, or a share of a large one."""

    units: Sequence[Unit]
    key: Any = None
    """Handed on in each batch's `origin`."""


@dataclass(frozen=True)
class Records:
    """Pages, texts and rows with their markup, and word of all that was neither."""

    items: list[Record | Reject | Skipped]
    origin: Origin


def cost(source: InputFile | Unit) -> int:
    """The work of reading a file or unit, in bytes."""
    return source.size + _OPENING_BYTES


def read(work: Work, settings: ReadSettings) -> Iterator[Records]:
    """The records of `work`, in groups that make one batch each. There is always a last one."""

    def weight(item: Record | Reject | Skipped) -> int:
        content = item.content if isinstance(item, Record) else ""
        return _RECORD_WEIGHT + len(content) // (1 if isinstance(content, str) else _MARKUP_TO_TEXT)

    items = (item for unit in work.units for item in archives.read_unit(unit, settings))
    groups = enumerate(batches(items, weight))
    number, group = next(groups, (0, []))
    for following in groups:
        yield Records(group, Origin(work.key, number, False))
        number, group = following
    yield Records(group, Origin(work.key, number, True))


def strip(records: Records, settings: ReadSettings, unique_ids: bool) -> Batch:
    """The articles of `records`. Each item ends as a row, a reject or a count of skipped."""
    rows, rejects = [], []
    skipped: Counter[str] = Counter()
    for item in records.items:
        if isinstance(item, Skipped):
            skipped[item.reason] += 1
        elif isinstance(item, Reject):
            rejects.append(item._asdict())
        elif isinstance(article := archives.to_article(item, settings), Reject):
            rejects.append(article._asdict())
        elif isinstance(article, Skipped):
            skipped[article.reason] += 1
        else:
            rows.append(_capture(item, article, unique_ids))
    return Batch(
        pa.Table.from_pylist(rows, CAPTURES),
        pa.Table.from_pylist(rejects, REJECTS),
        skipped,
        records.origin,
    )


def join(parts: Iterable[Row]) -> Row:
    """The row of a whole document. Of a part that several files hold, the newest file's counts."""
    ordered = sorted(parts, key=lambda row: (row["part"], _age(row), row["source"]))
    newest = {row["part"]: row["file"] for row in ordered}
    ordered = [row for row in ordered if row["file"] == newest[row["part"]]]
    article = archives.join_parts((row["part"], _article(row)) for row in ordered)
    marks = sorted({mark for row in ordered for mark in row["marks"]})
    return ordered[0] | _content(article) | {"url": article.url, "part": None, "marks": marks}


def as_batch(rows: Sequence[Row]) -> Batch:
    """A batch of joined rows, with any columns of strings that the caller has added."""
    added = [pa.field(name, pa.string()) for name in rows[0] if name not in CAPTURES.names]
    return Batch(pa.Table.from_pylist(rows, pa.schema([*CAPTURES, *added])))


def _capture(record: Record, article: Article, unique_ids: bool) -> Row:
    own_id = record.external_id
    url = identity.page_url(record.url, article.url)
    if own_id and (unique_ids or record.part is not None):
        doc_id = identity.keyed_id(own_id, record.part is not None)
    else:
        fetched = record.crawled and bool(record.url)
        # A date in a folder's name would change the id when the archive moves.
        stated = [text for text in article.date_candidates if text not in (record.path or "")]
        date = publication_date(stated, None) if stated and not fetched else None
        doc_id = identity.doc_id(article, url, fetched, own_id, date)
    row = {"doc_id": doc_id, "external_id": own_id, "source": record.source, "url": url}
    row |= _content(article)
    names = {doc_id, own_id, url, record.url, article.url}
    return row | {
        "file": record.file,
        "captured": record.captured,
        "part": record.part,
        "marks": sorted({identity.mark(name) for name in names if name}),
        "digest": identity.number(*row.values()),
    }


def _content(article: Article) -> Row:
    return {
        "title": article.title,
        "text": article.text,
        "declared_language": article.language,
        "date_candidates": article.date_candidates,
    }


def _article(row: Row) -> Article:
    """The inverse of `_content`."""
    title, body, after_title = row["title"], row["text"], "\n"
    if title:
        spaces, newline, body = body[len(title) :].partition("\n")
        after_title = spaces + newline
    dates = tuple(row["date_candidates"])
    return Article(title, body, row["url"], row["declared_language"], dates, after_title)


def _age(row: Row) -> float:
    return float(row["captured"].timestamp()) if row["captured"] else float("-inf")
