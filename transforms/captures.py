"""From records to rows of the `ARTICLES` schema, and from rows that are parts to whole ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa

from onoma import archives
from onoma.archives import Article, InputFile, ReadSettings, Record, Reject, Skipped, Unit
from onoma.archives.formats.pages import is_whole_page
from onoma.models.batches import batches
from onoma.models.temporal.published import publication_date
from onoma.tables import identity
from onoma.tables.identity import Rule, mark, number
from onoma.tables.keys import JOINED, NOTICE, PART, SHOWN, WITHDRAWAL
from onoma.tables.schemas import ARTICLES, REJECTS
from onoma.tables.sketches import sketch
from onoma.transforms.batch import Batch, Origin

Row = dict[str, Any]
Outcome = Record | Reject | Skipped
INHERITED = "inherited"
"""The option `unique_ids`, for a file that has it only from an input of another name."""
_MARKUP_TO_TEXT = 16
"""About how many bytes of a page there are to a character of its article."""
_RECORD_WEIGHT = 100
_OPENING_BYTES = 30_000
"""Opening a file and making a document costs about as much as reading this much."""
_LACKS_COLUMN = ("missing_column", "no_text_column")
_AS_READ = ("title", "text", "section", "pages", "ocr_confidence", "date_candidates", "credits")
_ENCODED = pa.struct(f.with_type(pa.binary()) if f.name == "text" else f for f in ARTICLES)
"""A row's text is UTF-8 by now. As a string, Arrow would check each byte of it again."""


@dataclass(frozen=True)
class Work:
    """What one worker reads in one go: many small files, or a share of a large one."""

    units: Sequence[Unit]
    options: Sequence[dict[str, Any]] = ()
    """The read options to try, in order, in place of the transforms' own."""
    name: str | None = None
    """Is the same in every attempt at a run, so that finished work is not done again."""


@dataclass(frozen=True)
class Records:
    """Pages, texts and rows with their markup, and word of all that was neither."""

    items: list[Outcome]
    origin: Origin
    settings: ReadSettings | None = None
    unique_ids: Mapping[str, object] = field(default_factory=dict)
    """That option, for each file."""


def cost(source: InputFile | Unit) -> int:
    """The work of reading a file or unit, in bytes."""
    return source.size + _OPENING_BYTES


def read(work: Work, settings: ReadSettings) -> Iterator[Records]:
    """The records of `work`, in groups that make one batch each. There is always a last one."""

    def weight(item: Outcome) -> int:
        content = item.content if isinstance(item, Record) else ""
        return _RECORD_WEIGHT + len(content) // (1 if isinstance(content, str) else _MARKUP_TO_TEXT)

    tried = [(ReadSettings.from_options(o), o.get("unique_ids")) for o in work.options]
    own, unique_ids = tried[0][0] if tried else None, dict[str, object]()

    def items() -> Iterator[Outcome]:
        for unit in work.units:
            found, unique_ids[unit.file.url] = _read(unit, tried or [(settings, False)])
            yield from found

    groups = enumerate(batches(items(), weight))
    origin = Origin(work.name, sum(map(cost, work.units)), 0, False)
    number, group = next(groups, (0, []))
    for following in groups:
        yield Records(group, origin._replace(number=number), own, unique_ids)
        number, group = following
    yield Records(group, origin._replace(number=number, is_last=True), own, unique_ids)


def _read(unit: Unit, tried: Sequence[tuple[ReadSettings, Any]]) -> tuple[Iterator[Outcome], Any]:
    """What a unit gives under the first settings whose columns it has, and their `unique_ids`."""
    chosen = None
    for settings, unique_ids in tried:
        items = archives.read_unit(unit, settings)
        first = next(items, None)
        if chosen is None or isinstance(first, Record):
            chosen = chain([first] if first else [], items), unique_ids
        if getattr(first, "reason", None) not in _LACKS_COLUMN:
            break
    assert chosen
    return chosen


def strip(records: Records, settings: ReadSettings, unique_ids: bool) -> Batch:
    """The articles of `records`. Each item ends as a row, a reject or a count of skipped."""
    rows, rejects, skipped_pages = [], [], []
    counts: Counter[tuple[str, Any]] = Counter()
    settings = records.settings or settings
    # In two loops, each keeps its own code in the processor's cache.
    articles = archives.to_articles((i for i in records.items if isinstance(i, Record)), settings)
    reads = [next(articles) if isinstance(item, Record) else item for item in records.items]
    for item, read in zip(records.items, reads, strict=True):
        if isinstance(read, Skipped):
            counts["skipped", read.reason] += 1
            skipped_pages += [(read.source, read.file)] * isinstance(item, Record)
        elif isinstance(read, Reject):
            rejects.append(read._asdict())
        elif isinstance(item, Record) and isinstance(read, Article):
            rows.append(capture(item, read, unique_ids or records.unique_ids.get(item.file)))
            if item.is_row:
                counts["with rows", item.file] = 1
            if item.withdrawn:
                counts["skipped", "withdrawn"] += 1
            elif item.warning:
                counts["warnings", item.warning] += 1
    columns = pa.array(rows, _ENCODED).view(pa.struct(ARTICLES)).flatten()
    table = pa.Table.from_arrays(columns, schema=ARTICLES)
    return Batch(
        table, pa.Table.from_pylist(rejects, REJECTS), counts, skipped_pages, records.origin
    )


def capture(record: Record, article: Article, unique_ids: object, own_id: str | None = None) -> Row:
    """The row of a record. A stored one keeps the `own_id` that it was given."""
    row, row_id, content = _as_read(article), record.external_id, record.content
    url, text = identity.page_url(record.url, article.url), row["text"]
    # A date in a folder's name would change the id when the archive moves.
    dates = [date for date in article.date_candidates if date not in (record.path or "")]
    stated = publication_date(dates, None) if dates else None
    is_sure = record.id_is_unique or record.part is not None
    if row_id and (is_sure or unique_ids):
        made, address, rule = identity.keyed_id(row_id, record.part is not None), None, Rule.SAME_ID
        if unique_ids == INHERITED and not (is_sure or identity.is_worldwide(row_id)):
            rule = Rule.LIKELY_ID
        is_plain = False
    else:
        made, address, rule = identity.identify(
            article.title, text, url, record.crawled, row_id, stated
        )
        is_plain = bool(row_id) and not identity.is_worldwide(row_id or "")
    # Arrow, the hashes and the sketch each need UTF-8, and encoding takes longer than any of them.
    body = article.body.encode()
    encoded = text[: len(text) - len(article.body)].encode() + body
    own_id, wording = own_id or made, identity.text_number(encoded)
    names = {url, record.url, article.url, None if is_plain else row_id}
    is_markup = isinstance(content, bytes)
    data = content if isinstance(content, bytes) else content.encode("utf-8", "replace")
    status = WITHDRAWAL if record.withdrawn else NOTICE if article.is_notice else SHOWN
    rest = (value for name, value in row.items() if name != "text")
    return {
        **row,
        **sketch(article.body, body)._asdict(),
        "text": encoded,
        "doc_id": own_id,
        "own_id": own_id,
        "external_id": row_id,
        "source": record.source,
        "url": url,
        "file": record.file,
        "file_hash": identity.hashed(record.file),
        "status": PART if status == SHOWN and record.part is not None else status,
        "missing": 0,
        "captured": record.captured,
        "first_seen": record.captured,
        "marks": sorted({mark(name) for name in names if name}),
        "own_mark": mark(own_id),
        "record_mark": number(record.url, row_id, record.title, record.date, data=data),
        "id_mark": mark(row_id) if row_id and is_plain else None,
        "address": number(address or own_id),
        "rule": rule,
        "version": record.version,
        "part": record.part,
        "is_page": is_markup
        and not record.is_fragment
        and (not record.is_row or is_whole_page(data)),
        "stated": stated,
        "heading": number(article.title) if identity.is_headline(article.title) else None,
        "wording": wording,
        "body": identity.text_number(body),
        "content": number(own_id, row_id, url, record.version, record.part, status, wording, *rest),
    }


def join(rows: Iterable[Row]) -> Iterator[Row]:
    """Whole documents, from their parts. Of a part that several files hold, the newest counts."""
    for _, parts in groupby(sorted(rows, key=itemgetter("doc_id")), itemgetter("doc_id")):
        ordered = sorted(parts, key=lambda row: (row["part"], _age(row), row["source"]))
        newest = {row["part"]: row["file"] for row in ordered}
        ordered = [row for row in ordered if row["file"] == newest[row["part"]]]
        article = archives.join_parts((row["part"], article_of(row)) for row in ordered)
        marks = sorted({mark for row in ordered for mark in row["marks"]})
        whole = {"url": article.url, "part": None, "marks": marks, "status": JOINED, "missing": 0}
        yield ordered[0] | _as_read(article) | whole


def article_of(row: Row) -> Article:
    """The article that a row was made from."""
    title, body, after_title = row["title"], row["text"], "\n"
    if title:
        spaces, newline, body = body[len(title) :].partition("\n")
        after_title = spaces + newline
    dates = tuple(row["date_candidates"])
    return replace(
        Article(title, body, row["url"], row["declared_language"], dates, after_title),
        authors=tuple(row.get("bylines", ())),
        section=row.get("section"),
        pages=tuple(row.get("pages") or ()),
        ocr_confidence=row.get("ocr_confidence"),
        credits=tuple(map(tuple, row.get("credits", ()))),
    )


def _as_read(article: Article) -> Row:
    row = {name: getattr(article, name) for name in _AS_READ}
    own_words = {"declared_language": article.language, "bylines": article.authors}
    return row | own_words | {"pages": article.pages or None}


def _age(row: Row) -> float:
    return float(row["captured"].timestamp()) if row["captured"] else float("-inf")
