"""Lists as CSV that a spreadsheet will show in columns, and never run."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from onoma.apps.explorer.article import entities
from onoma.apps.search.entities import Entities, Named
from onoma.apps.search.finder import Hit
from onoma.pipelines.index.mapping import NAME_FIELDS

COLUMNS = ("doc_id", "external_id", "published", "title", "url", "source", "language")
SEPARATORS = {"semicolon": ";", "comma": ","}
"""Excel parts cells at the system's list separator: a semicolon where decimals take a comma."""
HITS_AT_ONCE = 1_000
CHUNK = 1 << 16
# Under settings that the file was not made for, a cell starts after the other separator.
_FORMULA = re.compile(r'(^|[,;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])')


def hit_rows(hits: Iterator[Hit], listed: Entities) -> Iterator[Sequence[object]]:
    """A header, and a row for each hit."""
    yield [*COLUMNS, "score", *NAME_FIELDS.values(), "authors", "section"]
    while batch := list(islice(hits, HITS_AT_ONCE)):
        known = listed.each({m.entity_id for hit, _ in batch for m in hit.mentions if m.entity_id})
        for document, score in batch:
            named = [entity for entity, _ in entities(document, known.get)]
            names = (" | ".join(e.name for e in named if e.type == type) for type in NAME_FIELDS)
            own = (getattr(document, column) for column in COLUMNS)
            yield [*own, score, *names, " | ".join(document.authors or ()), document.section]


def name_rows(names: Iterable[Named]) -> Iterator[Sequence[object]]:
    """A header, and a row for each entity."""
    yield Named._fields
    yield from names


def csv_lines(rows: Iterable[Sequence[object]], separator: str) -> Iterator[str]:
    """The file, a part at a time. Its byte order mark tells Excel that it is UTF-8."""
    buffer, point = io.StringIO(), "," if separator == ";" else "."
    buffer.write("\ufeff")
    writer = csv.writer(buffer, delimiter=separator)
    for row in rows:
        writer.writerow([_cell(value, point) for value in row])
        if buffer.tell() > CHUNK:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _cell(value: object, point: str) -> object:
    """Text gets an apostrophe wherever a formula could start."""
    if isinstance(value, float):
        return f"{value:.4f}".replace(".", point)
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
