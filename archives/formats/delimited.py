"""CSV and its kin. A line break may stand inside quotes, so a file cannot be divided."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator
from typing import Self

from onoma.archives import limits
from onoma.archives.errors import Unreadable
from onoma.archives.formats.base import Entry
from onoma.archives.formats.rows import ODD_BYTES, match_columns, require_named_columns, row_outcome
from onoma.archives.records import Outcome
from onoma.archives.settings import Columns
from onoma.archives.streams import too_large
from onoma.common.encoding import decode

_SEPARATORS = ",;\t|"
_LINES_BEFORE_HEADER = 30
_LEAST_LINE_COST = 16
"""Against the row limit. It allows two million empty lines together, twice a whole spreadsheet."""


def read(entry: Entry) -> Iterator[Outcome]:
    """A row for each record under the header. Rows are numbered as a spreadsheet shows them."""
    head = entry.stream.peek(1)
    if not head:
        yield entry.skip("empty")
        return
    stated = entry.settings.encoding
    encoding = stated if stated and head.isascii() else decode(head, stated)[1]
    lines = _Lines(io.TextIOWrapper(entry.stream, encoding, ODD_BYTES))
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES + 1))
    try:
        yield from _read_rows(entry, lines)
    finally:
        lines.text.detach()  # or it would close a stream that is not its own


class _Lines:
    """The lines of a file, with a limit on how much one row may take."""

    def __init__(self, text: io.TextIOWrapper) -> None:
        self.text = text
        self.room = limits.RECORD_BYTES
        self.last = ""
        self.count = 0
        self._ahead: str | None = None

    def peek(self) -> str:
        """The line that comes next."""
        if self._ahead is None:
            self._ahead = self.text.readline(self.room + 1)
        return self._ahead

    def __iter__(self) -> Iterator[str]:
        while line := self.peek():
            self._ahead = None
            self.room -= max(len(line), _LEAST_LINE_COST)
            if self.room < 0:
                fault = too_large("row")
                fault.detail += "; is a quote left open? What follows was not read"
                raise fault
            self.last = line
            self.count += 1
            yield line


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


class _TabRows:
    """Rows with tabs. A spreadsheet quotes fields as in CSV; a database's quotes are text.

    A line with a tab between each two fields is taken as it stands if its quotes are not CSV's.
    """

    def __init__(self, lines: _Lines, source: Iterator[str], width: int) -> None:
        self._lines, self._source, self._tabs = lines, source, width - 1
        self._uses_quotes: bool | None = None

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> list[str]:
        line, count = next(self._source), self._lines.count
        if not self._uses_quotes and line.count("\t") == self._tabs and self._is_literal(line):
            self._uses_quotes = False
            return line.removesuffix("\n").split("\t")
        row = next(_split(itertools.chain([line], self._source), "\t"))
        if self._lines.count > count:
            self._uses_quotes = True
        return row

    def _is_literal(self, line: str) -> bool:
        if '"' not in line:
            return False
        try:
            next(_split([line], "\t"))
        except csv.Error as error:
            if "end of data" not in str(error):
                return True
            # A quote is left open. Does a whole row follow, or the rest of a field?
            following = self._lines.peek()
            if following.strip():
                return following.count("\t") == self._tabs
            return not following and line.endswith("\n") and self._uses_quotes is False
        return self._uses_quotes is False and '""' not in line


def _read_rows(entry: Entry, lines: _Lines) -> Iterator[Outcome]:
    source = iter(lines)
    separator, header = _find_header(source, entry.settings.columns)
    names = require_named_columns(entry.settings.columns, header)
    indexes = [-1 if name is None else header.index(name) for name in names]
    width = max(index for index, name in enumerate(header) if name.strip()) + 1
    rows: Iterator[list[str]] = _split(source, separator)
    if separator == "\t":
        rows = _TabRows(lines, source, len(header))
    for number in itertools.count(lines.count + 1):
        place, first_line = f"#row={number}", lines.count + 1
        try:
            row: list[str | None] = list(next(rows))
        except StopIteration:
            return
        except csv.Error as error:
            cut = "end of data" in str(error)
            detail = f"bad quotes in lines {first_line} to {lines.count} ({error})"
            yield entry.reject(Unreadable("cut_off" if cut else "bad_row", detail), place)
            lines.room = limits.RECORD_BYTES
            continue
        except UnicodeError as error:
            yield entry.reject(Unreadable("cut_off", f"{error}; the rest was not read"), place)
            return
        except Unreadable as fault:
            yield entry.reject(fault, place)
            return
        if not any(row):  # which includes a line of spaces
            continue
        lines.room = limits.RECORD_BYTES
        if row == header:  # as when exports were joined
            yield entry.skip("repeated_header", place)
        elif len(row) < width or any(row[len(header) :]):
            cut = len(row) < width and not lines.last.endswith("\n")
            detail = f"line {first_line} has {len(row)} fields and the header {len(header)}"
            yield entry.reject(Unreadable("cut_off" if cut else "bad_row", detail), place)
        else:
            row.append(None)  # at index -1, for the columns that are absent
            yield row_outcome(entry, place, [row[index] for index in indexes])


def _find_header(lines: Iterator[str], columns: Columns) -> tuple[str, list[str]]:
    """The first line that names the text column, and the separator with which it does."""
    widest: list[str] = []
    for line in itertools.islice(lines, _LINES_BEFORE_HEADER):
        splits = {
            separator: next(
                csv.reader(
                    [line[: limits.HEADER_BYTES]], delimiter=separator, skipinitialspace=True
                )
            )
            for separator in _SEPARATORS
        }
        for separator, cells in sorted(splits.items(), key=lambda split: -len(split[1])):
            try:
                match_columns(columns, cells)
            except Unreadable:
                if sum(map(bool, widest)) < 2 and len(cells) >= len(widest):
                    widest = cells
            else:
                return separator, cells
    return ",", widest  # `require_named_columns` lists them in its refusal
