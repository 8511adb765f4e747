"""Partitions rows through files in a run's work folder, so that a runner shuffles only references.

Rows carry an int64 `slot`. A writer sorts what it has gathered by slot and stores it in small
chunks. A shard is a range of slots, and reading it takes one request for each file that has any.
"""

import random
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onoma.tables.folder import Folder
from onoma.tables.layout import Workspace

STAGED = "staged"
FILE_BYTES = 16 << 20
"""How much a writer gathers in memory for one file."""
SHARD_BYTES = 16 << 20
"""Little enough that working on a shard takes less memory than tagging does."""
MOST_SHARDS = 256
"""Past this the shards grow instead, which bounds the requests for each file."""
_CHUNK_BYTES, _CHUNK_ROWS = 128 << 10, 64
_REQUESTS_AT_ONCE, _BYTES_AT_ONCE = 32, 4 << 20
_LOWEST, _HIGHEST = -(1 << 63), (1 << 63) - 1
_ENCODING = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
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
        """The rows, a file at a time."""
        waiting = list(reversed(self.files))
        while waiting:
            files = [waiting.pop()]
            while waiting and len(files) < _REQUESTS_AT_ONCE and size_of(files) < _BYTES_AT_ONCE:
                files.append(waiting.pop())
            ranges = [(file.path, file.chunks[0].start, file.chunks[-1].stop) for file in files]
            for file, content in zip(files, folder.read_ranges(ranges), strict=True):
                rows = _decode(pa.py_buffer(content), file.chunks)
                slots = rows["slot"].to_numpy()
                start, stop = slots.searchsorted(self.low), slots.searchsorted(self.high, "right")
                if start < stop:
                    yield rows[start:stop]

    def read(self, folder: Folder) -> pa.Table | None:
        """All the rows, if there are any."""
        tables = list(self.scan(folder))
        return pa.concat_tables(tables) if tables else None


def stage(
    workspace: Workspace, channels: Mapping[str, list[pa.Table]], durable: bool = False
) -> list[StagedFile]:
    """Write the rows of some channels as one file."""
    path, staged = f"{workspace.root}/{STAGED}/{uuid.uuid4().hex}.arrows", []
    if not (filled := {name: rows for name, rows in channels.items() if sum(map(len, rows))}):
        return []
    with workspace.folder.create(path, durable) as file:
        written = 0
        for channel, tables in filled.items():
            chunks = []
            for rows, size in _sorted_chunks(pa.concat_tables(tables)):
                start, slots = written, rows["slot"].to_numpy().tolist()
                written += file.write(_encode(rows))
                sample = random.choice(slots)
                chunks.append(Chunk(slots[0], slots[-1], sample, start, written, len(rows), size))
            staged.append(StagedFile(channel, path, chunks))
    return staged


def shards(files: Sequence[StagedFile], count: int | None = None) -> list[Shard]:
    """Shards of about equal size that hold all the rows: `count`, or as many as memory asks for."""
    if not files:
        return []
    count = count or min(-(-size_of(files) // SHARD_BYTES), MOST_SHARDS)
    samples = np.array([(c.sample, c.size) for file in files for c in file.chunks], np.int64)
    slots, sizes = samples[samples[:, 0].argsort()].T
    at = sizes.cumsum().searchsorted(np.arange(1, count) * (sizes.sum() / count))
    edges = sorted({_LOWEST, *slots[at].tolist()})
    ranges = zip(edges, [*(edge - 1 for edge in edges[1:]), _HIGHEST], strict=True)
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


def _sorted_chunks(rows: pa.Table) -> Iterator[tuple[pa.Table, int]]:
    slots, row_bytes = rows["slot"].to_numpy(), rows.nbytes / len(rows)
    order = None if (slots[:-1] <= slots[1:]).all() else slots.argsort(kind="stable")
    rows = rows if order is None else rows.take(order)
    step = max(int(_CHUNK_BYTES / row_bytes), _CHUNK_ROWS)
    for start in range(0, len(rows), step):
        chunk = rows[start : start + step].combine_chunks()
        yield chunk, int(row_bytes * len(chunk)) + 1


def _encode(rows: pa.Table) -> pa.Buffer:
    with pa.ipc.new_stream(
        sink := pa.BufferOutputStream(), rows.schema, options=_ENCODING
    ) as stream:
        stream.write_table(rows)
    return sink.getvalue()


def _decode(content: pa.Buffer, chunks: list[Chunk]) -> pa.Table:
    streams = (content[c.start - chunks[0].start : c.stop - chunks[0].start] for c in chunks)
    return pa.concat_tables(pa.ipc.open_stream(s, options=_DECODING).read_all() for s in streams)
