"""Writes streams of rows as Parquet files of a good size, and reads them back."""

import uuid
import weakref
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from onoma.tables.folder import Folder
from onoma.tables.schemas import DETAILS, DOCUMENTS, MENTION, MENTIONS
from onoma.transforms import entities

DOCUMENTS_KIND, MENTIONS_KIND, ENTITIES_KIND = "documents", "mentions", "entities"
REJECTS_KIND, DETAILS_KIND, TALLIES_KIND = "rejects", "_onoma/details", "_onoma/tallies"
FULL_ROWS, FULL_BYTES = 25_000, 256 << 20
"""A piece is closed at either. One changed document costs the rewriting of one piece."""
_GROUP_BYTES = 3 << 20
_TALLY_GROUP_ROWS = 8192
_PLAIN = {"text", "title", "url", "source", "external_id", "digest"}
"""Columns of documents whose values seldom repeat, so a dictionary would only cost time."""


@dataclass(frozen=True)
class Place:
    """Where new pieces go, and the run that their names start with."""

    folder: Folder
    prefix: str
    run: int

    def path(self, kind: str, name: str) -> str:
        return f"{self.prefix}/{kind}/{name}"

    def new_name(self) -> str:
        # Never the same twice, so a retried bundle cannot touch its first attempt's files.
        return f"{self.run:06}-{uuid.uuid4().hex[:16]}.parquet"


@dataclass(frozen=True)
class Piece:
    """The receipt for a file. Documents also have files of its name for mentions and state."""

    kind: str
    """The folder that it belongs in."""
    name: str
    rows: int
    size: int
    """Bytes, when in memory."""
    mentions: int = 0
    tallies: int = 0
    languages: dict[str, int] = field(default_factory=dict)
    untagged: dict[str, int] = field(default_factory=dict)
    """Documents in languages that have no model."""

    @property
    def run(self) -> int:
        return int(self.name.partition("-")[0])

    @property
    def fullness(self) -> float:
        return max(self.rows / FULL_ROWS, self.size / FULL_BYTES)

    def kinds(self) -> list[str]:
        """The folders in which it has a file."""
        others = {
            DETAILS_KIND: self.kind == DOCUMENTS_KIND,
            MENTIONS_KIND: self.mentions,
            TALLIES_KIND: self.tallies,
        }
        return [self.kind, *(kind for kind, present in others.items() if present)]


class PieceWriter:
    """Writes one piece. No file is made until rows arrive."""

    def __init__(self, place: Place, kind: str) -> None:
        self.place, self.kind, self.name = place, kind, place.new_name()
        self.rows = self.size = 0
        self._waiting: list[pa.Table] = []
        self._waiting_bytes = 0
        self._files: dict[str, pq.ParquetWriter] = {}
        self._open = ExitStack()
        # A failed bundle just drops its writers, whose files would each complain of a full disk.
        weakref.finalize(self, _abandon, self._open)

    @property
    def is_full(self) -> bool:
        return self.rows >= FULL_ROWS or self.size >= FULL_BYTES

    def add(self, rows: pa.Table) -> None:
        if not len(rows):
            return
        size = rows.nbytes
        self.rows += len(rows)
        self.size += size
        self._waiting.append(rows)
        self._waiting_bytes += size
        if self._waiting_bytes >= _GROUP_BYTES:
            self._flush()

    def close(self) -> list[Piece]:
        """Finish the files, and give their receipt if there were any rows."""
        with self._open:
            self._flush()
            return [self._finish()] if self.rows else []

    def _flush(self) -> None:
        if self._waiting:
            rows = pa.concat_tables(self._waiting)
            self._waiting, self._waiting_bytes = [], 0
            self._write_group(rows)

    def _write_group(self, rows: pa.Table) -> None:
        self._write(self.kind, rows)

    def _finish(self) -> Piece:
        return Piece(self.kind, self.name, self.rows, self.size)

    def _write(self, kind: str, rows: pa.Table, group_rows: int | None = None) -> None:
        if not len(rows):
            return
        if kind not in self._files:
            path = self.place.path(kind, self.name)
            file = self._open.enter_context(self.place.folder.create(path))
            names = rows.column_names
            repeats = kind == MENTIONS_KIND or [name for name in names if name not in _PLAIN]
            writer = pq.ParquetWriter(
                file,
                rows.schema,
                compression="zstd",
                use_dictionary=repeats,
                write_statistics=[name for name in names if name != "text"],
            )
            # Or a writer that failed to close would try again when collected.
            self._open.callback(setattr, writer, "is_open", False)
            self._files[kind] = self._open.enter_context(writer)
        self._files[kind].write_table(rows, group_rows)


def _abandon(files: ExitStack) -> None:
    with suppress(Exception):
        files.close()


class DocumentsWriter(PieceWriter):
    """Writes tagged documents, with their mentions, details and tally in files of the same name."""

    def __init__(self, place: Place) -> None:
        super().__init__(place, DOCUMENTS_KIND)
        self._mentions = 0
        self._total = entities.Total()
        self._languages: Counter[str] = Counter()
        self._untagged: Counter[str] = Counter()

    def add(self, rows: pa.Table) -> None:
        rows = rows.append_column("mention_count", pc.list_value_length(rows["mentions"]))
        super().add(rows.select([*dict.fromkeys(DOCUMENTS.names + DETAILS.names), "mentions"]))

    def _write_group(self, rows: pa.Table) -> None:
        lists = rows["mentions"].combine_chunks()
        doc_ids = rows["doc_id"].take(pc.list_parent_indices(lists))
        mentions = pa.table([doc_ids, *lists.flatten().flatten()], schema=MENTIONS)
        self._write(DOCUMENTS_KIND, rows.select(DOCUMENTS.names))
        self._write(DETAILS_KIND, rows.select(DETAILS.names))
        self._write(MENTIONS_KIND, mentions)
        self._mentions += len(mentions)
        self._total.add(entities.tally(rows))
        self._languages.update(rows["language"].to_pylist())
        self._untagged.update(rows["language"].filter(pc.is_null(rows["model"])).to_pylist())

    def _finish(self) -> Piece:
        total = self._total.table()
        self._write(TALLIES_KIND, total.sort_by("slot"), _TALLY_GROUP_ROWS)
        return Piece(
            self.kind,
            self.name,
            self.rows,
            self.size,
            self._mentions,
            len(total),
            dict(self._languages),
            dict(self._untagged),
        )


def write_piece(place: Place, kind: str, *tables: pa.Table) -> list[Piece]:
    """Write `tables` as one piece; none if they have no rows."""
    writer = PieceWriter(place, kind)
    for table in tables:
        writer.add(table)
    return writer.close()


def write_empty(place: Place, kind: str, schema: pa.Schema) -> str:
    """Write a file with no rows, without which a plain reader takes an empty table for an error."""
    name = place.new_name()
    with place.folder.create(place.path(kind, name)) as file:
        pq.write_table(schema.empty_table(), file, compression="zstd")
    return name


def read_documents(folder: Folder, piece: Piece) -> Iterator[pa.Table]:
    """The rows that `DocumentsWriter` was given, from a committed piece, a group at a time."""
    mention_groups = folder.scan(f"{MENTIONS_KIND}/{piece.name}", MENTIONS.names[1:])
    for rows, details in zip(
        folder.scan(f"{DOCUMENTS_KIND}/{piece.name}"),
        folder.scan(f"{DETAILS_KIND}/{piece.name}"),
        strict=True,
    ):
        offsets = np.append(0, details["mention_count"].to_numpy().cumsum()).astype(np.int32)
        # The mentions of a group of documents fill whole groups of their own file.
        groups = [pa.schema(MENTION).empty_table()]
        while sum(map(len, groups)) < offsets[-1]:
            groups.append(next(mention_groups))
        columns = [column.combine_chunks() for column in pa.concat_tables(groups).columns]
        mentions = pa.StructArray.from_arrays(columns, fields=list(MENTION))
        for column in DETAILS:
            if column.name not in (*DOCUMENTS.names, "mention_count"):
                rows = rows.append_column(column, details[column.name].cast(column.type))
        yield rows.append_column("mentions", pa.ListArray.from_arrays(offsets, mentions))


def totals(pieces: Sequence[Piece]) -> dict[str, int]:
    """The rows of each table in `pieces`."""
    rows = dict.fromkeys((DOCUMENTS_KIND, MENTIONS_KIND, ENTITIES_KIND, REJECTS_KIND), 0)
    for piece in pieces:
        if piece.kind in rows:
            rows[piece.kind] += piece.rows
            rows[MENTIONS_KIND] += piece.mentions
    return rows
