"""Writes streams of rows as Parquet files of a good size, and reads them back.

A file of `documents` or `captures` has companions of the same name and row groups: its keys, the
other details that redoing a row needs, and for documents the mentions and their tally.
"""

import math
import weakref
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from onoma.tables import layout, tallies
from onoma.tables.keys import GONE
from onoma.tables.layout import Workspace
from onoma.tables.schemas import KEYS, MENTION, MENTIONS, TABLES, put, whole

FULL_ROWS, FULL_BYTES = 25_000, 384 << 20
"""A file is closed at either. One changed document costs the rewriting of one file."""
PERIOD_ROWS = 2000
"""A period with this many documents has files of its own, so that a night rewrites no other's."""
CAPTURE_KINDS = ("documents", "captures", layout.TOMBSTONES, layout.SPARES)
_GROUP_BYTES = 4 << 20
_RUNS_TO_MERGE = 8
"""Small files of like size are merged once this many runs have left some."""
_SMALLEST_TIER = 3
_REPEATING = {"language", "model", "status", "section", "file", "reason", "type", "change"}
"""A dictionary for any other column would cost more time than it saves room."""


@dataclass(frozen=True)
class DataFile:
    """The record of a file, with its companions."""

    kind: str
    """The folder that it belongs in."""
    name: str
    rows: int
    size: int
    """Bytes, when in memory."""
    companions: dict[str, int] = field(default_factory=dict)
    """The other folders in which it has a file, and that file's rows."""
    languages: dict[str, int] = field(default_factory=dict)
    untagged: dict[str, int] = field(default_factory=dict)
    """Documents in languages that have no model."""
    periods: list[int] = field(default_factory=list)
    """Those of its documents, as linking divides time."""
    missing: int = 0
    gone: int = 0
    """Captures that their files no longer hold; and of those, the ones that `--prune` drops."""
    met_in: int = 0
    """For rejects, the run that met them."""
    format: int = layout.FORMAT

    @property
    def fullness(self) -> float:
        return max(self.rows / FULL_ROWS, self.size / FULL_BYTES)

    @property
    def origins(self) -> tuple[int, int]:
        """The first and last of a range of numbers, one a row, that is no other file's."""
        first = int(self.name.partition("-")[2].removesuffix(".parquet"), 16) % (1 << 62)
        return first, first + self.rows - 1


class DataWriter:
    """Writes one file and its companions. None is made until rows arrive."""

    def __init__(self, workspace: Workspace, kind: str, met_in: int = 0) -> None:
        self.workspace, self.kind, self.met_in = workspace, kind, met_in
        self.name = workspace.new_name()
        self.rows = self.size = self._waiting_bytes = 0
        self._waiting: list[pa.Table] = []
        self._files: dict[str, pq.ParquetWriter] = {}
        self._counts: dict[str, Counter[Any]] = defaultdict(Counter)
        self._periods: set[int] = set()
        self._total = tallies.Total()
        self._open = ExitStack()
        # A failed bundle just drops its writers, whose files would each complain of a full disk.
        weakref.finalize(self, _abandon, self._open)

    @property
    def is_full(self) -> bool:
        return self.rows >= FULL_ROWS or self.size >= FULL_BYTES

    def suits(self, rows: pa.Table) -> bool:
        """False for documents of other periods, once there are enough for a file."""
        is_open = self.kind != "documents" or self.rows < PERIOD_ROWS
        return is_open or not self._periods.isdisjoint(pc.unique(rows["period"]).to_pylist())

    def add(self, rows: pa.Table) -> None:
        if not len(rows):
            return
        if self.kind == "documents":
            self._periods.update(pc.unique(rows["period"]).to_pylist())
        size = rows.nbytes
        self.rows += len(rows)
        self.size += size
        self._waiting.append(rows)
        self._waiting_bytes += size
        if self._waiting_bytes >= _GROUP_BYTES:
            self._flush()

    def close(self) -> list[DataFile]:
        """Finish the files, and give their record if there were any rows."""
        with self._open:
            self._flush()
            if self.kind == "documents":
                self._write(layout.TALLIES, self._total.table())
        counts = self._counts
        counts["rows"].pop(self.kind, None)
        record = DataFile(
            self.kind,
            self.name,
            self.rows,
            self.size,
            companions=dict(counts["rows"]),
            languages=dict(counts["languages"]),
            untagged=dict(counts["untagged"]),
            periods=sorted(self._periods),
            missing=counts["missing"].total() - counts["missing"][0],
            gone=counts["missing"][GONE],
            met_in=self.met_in,
        )
        return [record] if self.rows else []

    def _flush(self) -> None:
        if not self._waiting:
            return
        # Rows come from several steps, each with its own order of columns.
        names = self._waiting[0].column_names
        rows = pa.concat_tables(table.select(names) for table in self._waiting).combine_chunks()
        self._waiting, self._waiting_bytes = [], 0
        if self.kind not in ("documents", "captures"):
            self._write(self.kind, rows)
            return
        public = TABLES[self.kind].names
        self._counts["missing"].update(rows["missing"].to_pylist())
        if self.kind == "documents":
            rows = self._write_mentions(rows)
        self._write(self.kind, rows.select(public))
        self._write(layout.KEYS, rows.select(KEYS.names))
        # Linking reads the details alone.
        stored = {*public, *KEYS.names} - {"published", "language"}
        self._write(layout.DETAILS, rows.select(sorted({*rows.column_names} - stored)))

    def _write_mentions(self, rows: pa.Table) -> pa.Table:
        lists = whole(rows["mentions"])
        doc_ids = rows["doc_id"].take(pc.list_parent_indices(lists))
        self._write("mentions", pa.table([doc_ids, *lists.flatten().flatten()], schema=MENTIONS))
        self._total.add(tallies.tally(rows))
        languages = rows["language"]
        self._counts["languages"].update(languages.to_pylist())
        self._counts["untagged"].update(languages.filter(pc.is_null(rows["model"])).to_pylist())
        return rows.drop_columns("mentions")

    def _write(self, kind: str, rows: pa.Table) -> None:
        if not len(rows):
            return
        if kind not in self._files:
            path, names = self.workspace.path(kind, self.name), rows.column_names
            writer = pq.ParquetWriter(
                self._open.enter_context(self.workspace.folder.create(path)),
                rows.schema,
                compression="zstd",
                use_dictionary=[name for name in names if name in _REPEATING],
                write_statistics=kind in TABLES and [name for name in names if name != "text"],
            )
            # Or a writer that failed to close would try again when collected.
            self._open.callback(setattr, writer, "is_open", False)
            self._files[kind] = self._open.enter_context(writer)
        self._files[kind].write_table(rows)
        self._counts["rows"][kind] += len(rows)


def _abandon(files: ExitStack) -> None:
    with suppress(Exception):
        files.close()


def write(workspace: Workspace, kind: str, rows: pa.Table) -> list[DataFile]:
    """Write `rows` as one file; none if there are no rows."""
    writer = DataWriter(workspace, kind)
    writer.add(rows)
    return writer.close()


def write_empty(workspace: Workspace, table: str) -> str:
    """Write a file with no rows, without which a plain reader takes an empty table for an error."""
    name = workspace.new_name()
    with workspace.folder.create(workspace.path(table, name)) as file:
        pq.write_table(TABLES[table].empty_table(), file, compression="zstd")
    return name


def read(
    workspace: Workspace, file: DataFile, kind: str = "", columns: list[str] | None = None
) -> pa.Table:
    """A whole file, or one of its companions."""
    return workspace.folder.read(workspace.path(kind or file.kind, file.name), columns, whole=True)


def scan(workspace: Workspace, file: DataFile, with_mentions: bool = True) -> Iterator[pa.Table]:
    """The rows that `DataWriter` was given, a group at a time."""

    def groups(kind: str, columns: list[str] | None = None) -> Iterator[pa.Table]:
        return workspace.folder.scan(workspace.path(kind, file.name), columns, whole=True)

    kinds = [file.kind, *({layout.KEYS, layout.DETAILS} & file.companions.keys())]
    mention_groups = groups("mentions", MENTIONS.names[1:])
    for tables in zip(*map(groups, kinds), strict=True):
        rows = pa.table({name: table[name] for table in tables for name in table.column_names})
        if file.kind == "documents" and with_mentions:
            lengths = pc.list_value_length(rows["name_index"]).to_numpy()
            offsets = np.append(0, lengths.cumsum()).astype(np.int32)
            # The mentions of a group of documents fill whole groups of their own file.
            found = [pa.schema(MENTION).empty_table()]
            while sum(map(len, found)) < offsets[-1]:
                found.append(next(mention_groups))
            columns = [whole(column) for column in pa.concat_tables(found).columns]
            mentions = pa.StructArray.from_arrays(columns, fields=list(MENTION))
            rows = put(rows, mentions=pa.ListArray.from_arrays(offsets, mentions))
        yield rows


def totals(files: Sequence[DataFile]) -> dict[str, int]:
    """The rows of each table that does not depend on the folder's history."""
    rows: Counter[str] = Counter()
    for file in files:
        rows.update({file.kind: file.rows, **file.companions})
    return {table: rows[table] for table in TABLES if table != "changes"}


def crowded(files: Iterable[DataFile]) -> list[DataFile]:
    """The small files to merge. Each tier's are an eighth the size of the next's, so that a row is
    merged few times."""
    tiers = defaultdict(list)
    for file in files:
        if file.fullness < 0.5:
            tier = int(math.log(0.5 / file.fullness, _RUNS_TO_MERGE)) + 1
            periods = file.periods if file.rows >= PERIOD_ROWS else ()
            tiers[file.kind, min(tier, _SMALLEST_TIER), *periods].append(file)
    full = (t for t in tiers.values() if len({layout.run_of(f.name) for f in t}) >= _RUNS_TO_MERGE)
    return [file for tier in full for file in tier]
