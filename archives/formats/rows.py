"""From a row of any export to a record."""

import ast
import math
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple, fields
from functools import lru_cache
from typing import Any

from onoma.archives import limits
from onoma.archives.errors import Unreadable
from onoma.archives.formats.authors import author_names
from onoma.archives.formats.base import Entry
from onoma.archives.formats.row_dates import row_date
from onoma.archives.records import Outcome, Record
from onoma.archives.settings import Columns
from onoma.archives.streams import too_large

ODD_BYTES = "surrogateescape"
"""How to decode: the rows that hold bad bytes are then rejected, and only those."""
_DEFAULTS = astuple(Columns())
_NULLS = frozenset({"", "NULL", "null", "\\N", "NaN", "nan", "N/A", "n/a", "#N/A", "None"})
"""How exports spell a missing value. Taken as an id or URL, one would join unrelated rows."""
_USUAL_NAMES = {
    "author": (
        *("author", "authors", "author_name", "author name", "byline", "by", "creator", "writer"),
        *("συντάκτης", "συντάκτες", "συγγραφέας", "αρθρογράφος", "autor", "autores"),
    ),
    "section": (
        *("section", "sections", "section_name", "section name", "category", "categories"),
        *("ενότητα", "κατηγορία", "sección", "seccion", "seção", "secção", "editoria", "categoria"),
    ),
}
_LONGEST_LIST = 4096
_FIELDS = [field.name for field in fields(Columns)]


def match_columns(columns: Columns, present: Iterable[str]) -> list[str | None]:
    """For each field of `Columns`, the name in `present` that it means, or None.

    Raises `Unreadable` if there is neither text nor HTML.
    """
    names = list(present)
    by_key = {_key(name): name for name in reversed(names)}
    found = [
        wanted if wanted in names else by_key.get(_key(wanted)) if wanted else None
        for wanted in astuple(columns)
    ]
    for field, usual in _USUAL_NAMES.items():
        if getattr(columns, field) is None:
            matches = (by_key.get(_key(name)) for name in usual)
            found[_FIELDS.index(field)] = next((m for m in matches if m and m not in found), None)
    # A column that the user named outranks one that merely has the default name.
    named_text, named_html = columns.text != Columns.text, columns.html != Columns.html
    if named_html and not named_text and found[1]:
        found[0] = None
    if not found[0] and not found[1]:
        wanted = columns.html if named_html and not named_text else columns.text
        raise _missing(wanted, names, "--text-column or --html-column")
    return found


def require_named_columns(columns: Columns, present: Sequence[str]) -> list[str | None]:
    """`match_columns` for a file with a header, where a name that is absent is a mistake."""
    found = match_columns(columns, present)
    for field, default, name in list(zip(fields(columns), _DEFAULTS, found, strict=True))[2:]:
        wanted = getattr(columns, field.name)
        if name is None and wanted != default:
            raise _missing(wanted, present, f"--{field.name}-column")
    return found


@lru_cache(maxsize=1 << 10)
def _key(name: str) -> str:
    # Greek capitals are written without their accents.
    return unicodedata.normalize("NFD", " ".join(name.split())).replace("\u0301", "").casefold()


def _missing(wanted: str, present: Sequence[str], option: str) -> Unreadable:
    listed = ", ".join(repr(name[:40]) for name in present[:20]) or "none"
    return Unreadable("missing_column", f"no column {wanted!r} among {listed}; use {option}")


def row_outcome(entry: Entry, place: str, values: Sequence[Any]) -> Outcome:
    """The outcome of the row at `place`, whose `values` are in the order of `Columns`."""
    text, html, identifier, title, date, url, language, part, authors, section = values
    try:
        content: str | bytes = _text(text)
        if html and (not content or content.isspace()):
            content = html if isinstance(html, bytes) else _text(html).encode()
        title = _label(title)
        if not title and (not content or content.isspace()):
            return entry.skip("empty", place)
        if len(content) > limits.RECORD_BYTES:
            raise too_large("row")
        identifier = _whole_number(_label(identifier))
        return Record(
            entry.source + place,
            entry.file,
            content,
            entry.modified,
            identifier,
            _label(url),
            title,
            row_date(date, entry.settings.date_order),
            _label(language),
            _part(part, identifier),
            is_row=True,
            authors=author_names(_items(authors)) if authors else (),
            section=next(iter(_items(section)), None) if section else None,
        )
    except UnicodeError:
        return entry.reject(bad_encoding(), place)
    except Unreadable as fault:
        return entry.reject(fault, place)


def bad_encoding() -> Unreadable:
    """The refusal of a row whose characters cannot be stored."""
    return Unreadable(
        "bad_encoding",
        "the row is not valid Unicode; save the file as UTF-8, or for CSV give --encoding",
    )


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return _text("\n".join(value))
    raise Unreadable("bad_row", f"the text is {str(value)[:40]!r}, not a string")


def _label(value: Any) -> str | None:
    """A short field as one line of text."""
    if value is None:
        return None
    label = _text(value if isinstance(value, str | bytes) else str(value)).replace("\0", "").strip()
    if "\n" in label or "\r" in label:
        label = " ".join(label.split())
    return None if label in _NULLS else label


def _items(value: Any) -> list[str]:
    """The labels in a field that holds one or a list, which in CSV is spelled as in Python."""
    if isinstance(value, str) and value.startswith("[") and len(value) <= _LONGEST_LIST:
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            value = ast.literal_eval(value)
    items = value if isinstance(value, list) else [value]
    labels = (_label(item.get("name") if isinstance(item, dict) else item) for item in items)
    return [label for label in labels if label]


def _whole_number(label: str | None) -> str | None:
    """`12` for `12.0`: pandas makes floats of a column of integers with a gap."""
    return label[:-2] if label and label.endswith(".0") and label[:-2].isdecimal() else label


def _part(value: Any, identifier: str | None) -> int | None:
    if value is None or (label := _whole_number(_label(value))) is None:
        return None
    if not label.isdecimal() or len(label) > 18:
        raise Unreadable("bad_row", f"the part {label[:40]!r} is not a whole number")
    if identifier is None:
        raise Unreadable("bad_row", "a part needs the id of its document; see --id-column")
    return int(label)
