"""Partitions rows through files in a run's work folder, so that a runner shuffles only references.

Rows carry an int64 `slot`. A writer sorts what it has gathered by slot and cuts it into small
chunks, and a file holds the chunks of several such runs. A shard is a range of slots. On a store
the chunks are in order, so reading a shard takes about one request for each file that has any.
"""

import random
import tempfile
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa

from onoma.tables.folder import Folder
from onoma.tables.layout import Workspace
from onoma.tables.schemas import size_in_bytes

STAGED = "staged"
RUN_BYTES = 12 << 20
"""How much of a channel a writer sorts in memory, and a reader asks for at once."""
FILE_BYTES = 512 << 20
"""How much a writer gathers, on its own disk, for one file."""
SHARD_BYTES = 16 << 20
"""Little enough that working on a shard takes less memory than tagging does."""
MOST_SHARDS = 256
"""Past this the shards grow instead, which bounds the requests for each file."""
_PLAIN_BYTES = 256 << 20
"""So much of a local file is left uncompressed, which spares a night or a small job that time."""
_CHUNK_BYTES, _CHUNK_ROWS = 128 << 10, 64
_REQUESTS_AT_ONCE, _BYTES_AT_ONCE, _GAP_BYTES = 32, 4 << 20, 1 << 20
_LOWEST, _HIGHEST = -(1 << 63), (1 << 63) - 1
_DECODING = pa.ipc.IpcReadOptions(use_threads=False)


class Chunk(NamedTuple):
    first: int
    last: int
    sample: int
    """The slot of a row drawn at random."""
    start: int
    stop: int
    """Its place in the file."""
    rows: int
    size: int
    """Bytes, when in memory."""


@dataclass(frozen=True)
class StagedFile:
    """The rows of one channel in one file."""

    channel: str
    path: str
    chunks: list[Chunk]

    @property
    def rows(self) -> int:
        return sum(chunk.rows for chunk in self.chunks)

    @property
    def size(self) -> int:
        return sum(chunk.size for chunk in self.chunks)


@dataclass(frozen=True)
class Shard:
    """The rows of some files whose slots are from `low` to `high`, inclusive."""

    files: Sequence[StagedFile]
    low: int = _LOWEST
    high: int = _HIGHEST

    def scan(self, folder: Folder) -> Iterator[pa.Table]:
        """The rows, a request at a time. They are in order only within a run."""
        gap = 0 if folder.is_local else _GAP_BYTES
        waiting = [part for file in self.files for part in _requests(file, gap)][::-1]
        while waiting:
            parts = [waiting.pop()]
            while waiting and len(parts) < _REQUESTS_AT_ONCE and size_of(parts) < _BYTES_AT_ONCE:
                parts.append(waiting.pop())
            ranges = [(part.path, part.chunks[0].start, part.chunks[-1].stop) for part in parts]
            contents = folder.read_ranges(ranges)
            for part in parts:
                rows = _decode(pa.py_buffer(contents.pop(0)), part.chunks)
                slots = rows["slot"].to_numpy()
                if (inside := (self.low <= slots) & (slots <= self.high)).any():
                    yield rows if inside.all() else rows.filter(inside)

    def read(self, folder: Folder) -> pa.Table | None:
        """All the rows, if there are any."""
        tables = list(self.scan(folder))
        return pa.concat_tables(tables) if tables else None


class StagingWriter:
    """Writes the rows of any number of channels as one file."""

    def __init__(
        self, workspace: Workspace, durable: bool = False, is_one_of_many: bool = False
    ) -> None:
        self.workspace, self.durable, self.size = workspace, durable, 0
        self._may_be_plain = workspace.folder.is_local and not is_one_of_many
        self._waiting: dict[str, list[pa.Table]] = defaultdict(list)
        self._waiting_bytes: Counter[str] = Counter()
        self._chunks: dict[str, list[Chunk]] = defaultdict(list)
        self._path, self._open = f"{workspace.root}/{STAGED}/{uuid.uuid4().hex}.arrows", ExitStack()

    @cached_property
    def _scratch(self) -> IO[bytes]:
        """On a local disk, where order costs no requests, it is the staged file itself."""
        if self.workspace.folder.is_local:
            return self._open.enter_context(self.workspace.folder.create(self._path, self.durable))
        return self._open.enter_context(tempfile.TemporaryFile())

    def add(self, channel: str, rows: pa.Table) -> None:
        if len(rows):
            self._waiting[channel].append(rows)
            self._waiting_bytes[channel] += (size := size_in_bytes(rows))
            self.size += size
            if self._waiting_bytes[channel] >= RUN_BYTES:
                self._end_run(channel)

    def close(self) -> list[StagedFile]:
        with self._open:
            for channel in list(self._waiting):
                self._end_run(channel)
            if self._chunks and not self.workspace.folder.is_local:
                self._copy()
        return [StagedFile(channel, self._path, chunks) for channel, chunks in self._chunks.items()]

    def _copy(self) -> None:
        """Copy the chunks in order, so that a shard's lie together."""
        with self.workspace.folder.create(self._path, self.durable) as file:
            written = 0
            for chunks in self._chunks.values():
                for at, chunk in enumerate(sorted(chunks)):
                    self._scratch.seek(chunk.start)
                    content = self._scratch.read(chunk.stop - chunk.start)
                    start, written = written, written + file.write(content)
                    chunks[at] = chunk._replace(start=start, stop=written)

    def _end_run(self, channel: str) -> None:
        is_plain = self._may_be_plain and self.size < _PLAIN_BYTES
        options = pa.ipc.IpcWriteOptions(compression=None if is_plain else "lz4", use_threads=False)
        run = pa.concat_tables(self._waiting.pop(channel)), self._waiting_bytes.pop(channel)
        for rows, size in _sorted_chunks(*run):
            start, slots = self._scratch.tell(), rows["slot"].to_numpy()
            self._scratch.write(_encode(rows, options))
            first, last, sample = slots[[0, -1, random.randrange(len(slots))]].tolist()
            chunk = Chunk(first, last, sample, start, self._scratch.tell(), len(rows), size)
            self._chunks[channel].append(chunk)


def stage(workspace: Workspace, rows: pa.Table) -> list[StagedFile]:
    """Write one table as one run, which is read back in the order of its slots."""
    writer = StagingWriter(workspace)
    writer.add("", rows)
    return writer.close()


def shards(
    files: Sequence[StagedFile], count: int | None = None, low: int = _LOWEST, high: int = _HIGHEST
) -> list[Shard]:
    """The rows from `low` to `high` in even shards: `count`, or as many as memory asks for."""
    if not files:
        return []
    count = count or min(-(-size_of(files) // SHARD_BYTES), MOST_SHARDS)
    samples = np.array([(c.sample, c.size) for file in files for c in file.chunks], np.int64)
    slots, sizes = samples[samples[:, 0].argsort()].T
    at = sizes.cumsum().searchsorted(np.arange(1, count) * (sizes.sum() / count))
    edges = sorted({low, *slots[at].clip(low, high).tolist()})
    ranges = zip(edges, [*(edge - 1 for edge in edges[1:]), high], strict=True)
    return [shard for shard in cut(files, list(ranges)) if shard.files]


def cut(files: Sequence[StagedFile], ranges: Sequence[tuple[int, int]]) -> list[Shard]:
    """The shard for each of some ranges of slots, which do not overlap."""
    order = sorted(range(len(ranges)), key=ranges.__getitem__)
    lows, highs = np.array([ranges[at] for at in order], np.int64).reshape(-1, 2).T
    found = defaultdict(list)
    for file in files:
        firsts, lasts = np.array([chunk[:2] for chunk in file.chunks], np.int64).T
        met = zip(highs.searchsorted(firsts), lows.searchsorted(lasts, "right"), strict=True)
        pairs = sorted((at, chunk) for chunk, between in enumerate(met) for at in range(*between))
        for at, group in groupby(pairs, lambda pair: pair[0]):
            found[order[at]].append(replace(file, chunks=[file.chunks[c] for _, c in group]))
    return [Shard(found[at], *bounds) for at, bounds in enumerate(ranges)]


def size_of(files: Iterable[StagedFile]) -> int:
    return sum(file.size for file in files)


def _requests(file: StagedFile, gap: int) -> Iterator[StagedFile]:
    """The file's chunks, in stretches that lie close together and are not too large to hold."""
    chunks: list[Chunk] = []
    size = 0
    for chunk in file.chunks:
        if chunks and (size >= RUN_BYTES or chunk.start - chunks[-1].stop > gap):
            yield replace(file, chunks=chunks)
            chunks, size = [], 0
        chunks.append(chunk)
        size += chunk.size
    yield replace(file, chunks=chunks)


def _sorted_chunks(rows: pa.Table, size: int) -> Iterator[tuple[pa.Table, int]]:
    order, row_bytes = rows["slot"].to_numpy().argsort(kind="stable"), size / len(rows)
    jumps = np.flatnonzero(np.diff(order) != 1) + 1
    if len(jumps) * _CHUNK_ROWS < len(rows):  # Nearly in order, so it needs no copy.
        rows = pa.concat_tables(rows.slice(some[0], len(some)) for some in np.split(order, jumps))
    else:
        rows = rows.take(order)
    step = max(int(_CHUNK_BYTES / row_bytes), _CHUNK_ROWS)
    for low, high in pairwise([0, *_wide_gaps(rows["slot"].to_numpy(), step), len(rows)]):
        for start in range(low, high, step):
            chunk = rows[start : min(start + step, high)].combine_chunks()
            yield chunk, int(row_bytes * len(chunk)) + 1


def _wide_gaps(slots: np.ndarray, step: int) -> list[int]:
    """The rows before which the slots leap, as between years. A chunk across one is read twice.

    A leap is over a quarter of an average chunk's range, so there are at most four to a chunk.
    """
    gaps = np.diff(slots.astype(np.float64))
    wide: list[int] = (np.flatnonzero(4 * gaps > gaps.sum() * step / len(slots)) + 1).tolist()
    return wide


def _encode(rows: pa.Table, options: pa.ipc.IpcWriteOptions) -> pa.Buffer:
    with pa.ipc.new_stream(sink := pa.BufferOutputStream(), rows.schema, options=options) as stream:
        stream.write_table(rows)
    return sink.getvalue()


def _decode(content: pa.Buffer, chunks: list[Chunk]) -> pa.Table:
    streams = (content[c.start - chunks[0].start : c.stop - chunks[0].start] for c in chunks)
    return pa.concat_tables(pa.ipc.open_stream(s, options=_DECODING).read_all() for s in streams)
