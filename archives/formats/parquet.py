"""Parquet. A share is a range of rows."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from onoma.archives import limits
from onoma.archives.errors import Unreadable
from onoma.archives.formats.base import Entry
from onoma.archives.formats.rows import require_named_columns, row_outcome
from onoma.archives.records import Outcome, Share
from onoma.archives.streams import Stream, check_expansion, seekable, too_large

_PIECES_OF_GROUP = 32
"""A row group is decoded from its start, so each piece of it pays for those before. Decoding is
about a hundred times as fast as tagging; with this many pieces the waste stays small."""
_BATCH_BYTES = 256 * limits.MIB
_FEWEST_ROWS, _MOST_ROWS = 16, 1024
_LEAST_ROW_BYTES = 64
"""What an empty row counts as, since a few bytes can stand for millions of them."""


def plan(entry: Entry, size: int) -> Iterator[Share]:
    """Runs of small row groups and pieces of large ones, from the footer alone."""
    with _faults():
        metadata = _open(entry.stream).metadata
    start = stop = weight = 0
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        pieces = max(1, min(group.total_byte_size // entry.settings.unit_bytes, _PIECES_OF_GROUP))
        first = stop
        for piece in range(1, pieces + 1):
            stop = first + group.num_rows * piece // pieces
            weight += group.total_byte_size // pieces
            if weight >= entry.settings.unit_bytes and stop > start:
                yield Share(start, stop, weight)
                start, weight = stop, 0
    if stop > start:
        yield Share(start, stop, weight)


def read(entry: Entry) -> Iterator[Outcome]:
    """A row for each row, numbered from 1. A damaged row group costs only its own rows."""
    with seekable(entry.stream) as (stream, fault):
        if fault:
            raise fault
        with _faults():
            file = _open(stream)
            present = file.schema_arrow.names
            sizes = [file.metadata.row_group(i).num_rows for i in range(file.num_row_groups)]
        try:
            names = require_named_columns(entry.settings.columns, present)
        except Unreadable:
            if entry.share.start:
                return  # the first share reports it
            raise
        start, stop, *_ = entry.share
        for group, (first, end) in enumerate(itertools.pairwise([0, *itertools.accumulate(sizes)])):
            wanted = range(max(first, start), end if stop is None else min(end, stop))
            if wanted:
                yield from _read_group(entry, file, group, names, first, wanted)


def _read_group(
    entry: Entry, file: Any, group: int, names: list[str | None], first: int, wanted: range
) -> Iterator[Outcome]:
    """The `wanted` rows of a group whose first row is `first`."""
    number = wanted.start
    try:
        with _faults():
            columns = sorted({name for name in names if name})
            for batch in _batches(file, group, columns):
                piece = batch.slice(min(number - first, len(batch)), wanted.stop - number)
                first += len(batch)
                absent = [None] * len(piece)
                values = [_values(piece.column(name)) if name else absent for name in names]
                for row in zip(*values, strict=True):
                    number += 1
                    yield row_outcome(entry, f"#row={number}", row)
                if number == wanted.stop:
                    return
        raise Unreadable("corrupt", "the row group is shorter than the footer says")
    except Unreadable as fault:
        fault.detail += f"; rows {number + 1} to {wanted.stop} were not read"
        yield entry.reject(fault, f"#row={number + 1}")


def _batches(file: Any, group: int, columns: list[str]) -> Iterator[Any]:
    """A row group's batches, small enough to hold, until it passes a limit."""
    facts = file.metadata.row_group(group)
    chunks = [
        chunk
        for chunk in map(facts.column, range(facts.num_columns))
        if chunk.path_in_schema in columns or chunk.path_in_schema.partition(".")[0] in columns
    ]
    stored = sum(chunk.total_compressed_size for chunk in chunks)
    size = sum(chunk.total_uncompressed_size for chunk in chunks)
    if size > facts.num_rows * limits.RECORD_BYTES:
        raise too_large("average row")
    _check_expansion(stored, max(size, facts.num_rows * _LEAST_ROW_BYTES))
    # With a dictionary, every row may repeat a value as large as the whole chunk.
    rows = max(_FEWEST_ROWS, min(_BATCH_BYTES // max(size, 1), _MOST_ROWS))
    decoded = 0
    for batch in file.iter_batches(rows, [group], columns, use_threads=False):
        decoded += batch.nbytes
        _check_expansion(stored, decoded)
        yield batch


def _check_expansion(stored: int, expanded: int) -> None:
    check_expansion(stored, expanded // limits.LONG_WINDOW_ALLOWANCE, limits.FREE_EXPANSION_BYTES)


def _values(column: Any) -> list[Any]:
    import pyarrow as pa

    if pa.types.is_timestamp(column.type):
        try:
            column = column.cast(pa.date32())  # the day in the column's own time zone
        except pa.ArrowInvalid:  # which is unknown
            column = column.cast(pa.timestamp(column.type.unit)).cast(pa.date32())
    try:
        return list(column.to_pylist())
    except (ValueError, OverflowError):
        return list(map(_value, column))


def _value(cell: Any) -> Any:
    """One value of a column in which some cannot be converted."""
    try:
        return cell.as_py()
    except UnicodeDecodeError as error:
        return error.object  # `row_outcome` rejects it
    except (ValueError, OverflowError):
        return None  # a date past the year 9999, say


def _open(stream: Stream) -> Any:
    import pyarrow.parquet as pq

    return pq.ParquetFile(
        stream, buffer_size=limits.MIB, pre_buffer=False, page_checksum_verification=True
    )


@contextmanager
def _faults() -> Iterator[None]:
    import pyarrow as pa

    try:
        yield
    except (pa.ArrowException, OSError, ValueError, OverflowError, KeyError) as error:
        # Arrow reports bad data as a bare OSError. A failed disk or network is more specific.
        if isinstance(error, OSError) and (error.errno or type(error) is not OSError):
            raise
        message = " ".join(str(error).split())[:200].rstrip(".")
        raise Unreadable("corrupt", f"bad or cut-off Parquet ({message})") from error
