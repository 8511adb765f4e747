"""JSON Lines, and small files of plain JSON.

A share is a range of bytes, and holds the lines that begin in it. A line is named by its first
byte: its number cannot be known without reading all that comes before.
"""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

from onoma.archives import limits
from onoma.archives.errors import Unreadable
from onoma.archives.formats.base import Entry
from onoma.archives.formats.feeds import ninjs
from onoma.archives.formats.rows import ODD_BYTES, bad_encoding, match_columns, row_outcome
from onoma.archives.records import Outcome, Share
from onoma.archives.streams import BUFFER_BYTES, Stream, read_limited, too_large
from onoma.common.encoding import WIDE_MARKS

_decode = json.JSONDecoder(strict=False).decode  # a raw tab in a string does no harm
_OBJECT_OVER_LINES = re.compile(rb'\{[^\n]*(?<=[,{\[\s])\n\s*"[^"\n]*"\s*:')
_VALUE_START = re.compile(r"[^\s,\[\]]")


def plan(entry: Entry, size: int) -> Iterator[Share]:
    """Equal ranges; each reader finds its own first line."""
    if _has_no_lines(entry.stream.peek(1)):
        return
    step = entry.settings.unit_bytes
    for start in range(0, size, step):
        yield Share(start, start + step if start + step < size else None, min(step, size - start))


def read(entry: Entry) -> Iterator[Outcome]:
    """A row for each line that is not blank."""
    stream, (position, stop, *_) = entry.stream, entry.share
    if position:
        stream.seek(position - 1)
        position += _skip_line(stream, stop) - 1
    elif not stream.peek(1):
        yield entry.skip("empty")
    elif _has_no_lines(stream.peek(1)):
        yield from _read_whole(entry)
        return
    rows = _Rows(entry)
    try:
        while (stop is None or position < stop) and (
            line := stream.readline(limits.RECORD_BYTES + 1)
        ):
            place = f"#byte={position}"
            position += len(line)
            if len(line) > limits.RECORD_BYTES:
                position += 0 if line.endswith(b"\n") else _skip_line(stream, stop)
                yield entry.reject(too_large("row"), place)
            elif not line.isspace():
                yield from rows.from_line(line, place)
            else:
                position += _skip_blank_lines(stream)
    except Unreadable as fault:
        yield entry.reject(fault, f"#byte={position}")


def plan_json(entry: Entry, size: int) -> Iterator[Share]:
    """`plan`, for a `.json` file that is an export."""
    if _is_export(entry):
        yield from plan(entry, size)


def read_json(entry: Entry) -> Iterator[Outcome]:
    """`read`, for a `.json` file that is an export."""
    if _is_export(entry):
        yield from read(entry)
    else:
        yield entry.skip("no_text_column" if entry.stream.peek(1) else "empty")


def _is_export(entry: Entry) -> bool:
    """Whether the file has the text column or ninjs early on. If not, it is a site's own data."""
    columns = entry.settings.columns
    head = entry.stream.peek(1)
    text = head.decode(json.detect_encoding(head), "ignore").casefold()
    return ninjs.may_hold_items(text) or any(
        json.dumps(name, ensure_ascii=escaped).casefold() in text
        for name in (columns.text, columns.html)
        for escaped in (True, False)
    )


def _has_no_lines(head: bytes) -> bool:
    """Whether line feeds do not part the rows: an array, indented objects, UTF-16, old Mac."""
    start = head.removeprefix(codecs.BOM_UTF8).lstrip()
    if head.startswith(WIDE_MARKS) or (b"}\r{" in head and b"\n" not in head):
        return True
    return start.startswith((b"[", b"{\n", b"{\r")) or bool(_OBJECT_OVER_LINES.match(start))


def _read_whole(entry: Entry) -> Iterator[Outcome]:
    content = read_limited(entry.stream, "JSON, which is not UTF-8 with one object a line,")
    encoding = json.detect_encoding(content)
    text = content.decode(encoding, ODD_BYTES if encoding.startswith("utf-8") else "replace")
    decoder, rows = json.JSONDecoder(strict=False), _Rows(entry)
    position = number = 0
    # Taking the elements one by one keeps those that come before a fault.
    while start := _VALUE_START.search(text, position):
        number += 1
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            yield entry.reject(_bad_json(error), f"#row={number}")
            return
        yield from rows.from_value(value, f"#row={number}")
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        yield entry.reject(Unreadable("cut_off", "the array is not closed"), f"#row={number + 1}")


def _skip_line(stream: Stream, stop: int | None) -> int:
    """Go past the next line feed, or past `stop`, and return how many bytes that took."""
    start = stream.tell()
    while (piece := stream.readline(BUFFER_BYTES)) and not piece.endswith(b"\n"):
        if stop is not None and stream.tell() >= stop:
            break
    return stream.tell() - start


def _skip_blank_lines(stream: Stream) -> int:
    """Go past the blank lines that are in the buffer, and return how many bytes that took."""
    ahead = stream.peek(1)
    blank = ahead[: len(ahead) - len(ahead.lstrip())]
    return len(stream.read(blank.rfind(b"\n") + 1))


def _bad_json(error: Exception) -> Unreadable:
    detail = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
    return Unreadable("bad_row", f"not valid JSON: {detail}")


def _bad_line(line: bytes, error: Exception) -> Unreadable:
    if line.startswith(b"{") and not line.endswith((b"\n", b"}")):
        return Unreadable("cut_off", "the file ends in the middle of a row")
    if isinstance(error, json.JSONDecodeError):
        where = f"character {error.pos + 1} of the line that begins {error.doc[:40]!r}"
        return Unreadable("bad_row", f"not valid JSON: {error.msg.removesuffix(' at')} at {where}")
    return bad_encoding() if isinstance(error, UnicodeError) else _bad_json(error)


class _Rows:
    """Makes outcomes of JSON objects, matching the columns anew only when the keys change."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._names: dict[tuple[str, ...], list[str | None]] = {}

    def from_line(self, line: bytes, place: str) -> list[Outcome]:
        try:
            value = _decode(line.decode().removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            return [self._entry.reject(_bad_line(line, error), place)]
        return self.from_value(value, place)

    def from_value(self, value: Any, place: str) -> list[Outcome]:
        if not isinstance(value, dict):
            fault = Unreadable("bad_row", "the row is not a JSON object")
            return [self._entry.reject(fault, place)]
        keys = tuple(value)
        names = self._names.get(keys)
        if names is None:
            try:
                names = match_columns(self._entry.settings.columns, keys)
            except Unreadable as error:
                return self._from_ninjs(value, place) or [self._entry.reject(error, place)]
            if len(self._names) < 256:
                self._names[keys] = names
        return [row_outcome(self._entry, place, list(map(value.get, names)))]

    def _from_ninjs(self, value: dict[str, Any], place: str) -> list[Outcome]:
        return [
            ninjs.read(self._entry, item, f"{place}+{number}" if number else place)
            for number, item in enumerate(ninjs.items(value))
        ]
