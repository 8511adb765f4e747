"""Divides the files to read into tasks, which a later attempt at the same run cuts alike."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from onoma import archives
from onoma.archives import InputFile, ReadSettings, Unit
from onoma.models.batches import batches
from onoma.tables import staging
from onoma.tables.folder import Folder
from onoma.tables.layout import Workspace
from onoma.tables.schemas import put
from onoma.tables.staging import Shard
from onoma.transforms.captures import cost

FILES = pa.schema(
    [
        ("url", pa.string()),
        ("size", pa.int64()),
        ("version", pa.string()),
        ("modified", pa.float64()),
    ]
)
FILES_AT_ONCE = 500
"""As Python objects. More would live long enough to set off full garbage collections."""
_SMALLEST_TASK, _LARGEST_TASK = 32 << 20, 1 << 30
_TASKS = 128
"""Enough to keep any one machine's workers even. A job too large for it has more."""
_LARGE_FILE = ReadSettings.unit_bytes


@dataclass(frozen=True)
class Task:
    """A stretch of the list of files to read. Once divided: its small files, or some `units`."""

    files: Shard
    options: str
    has_large_files: bool = False
    units: tuple[Unit, ...] = ()


@dataclass(frozen=True)
class Tasks:
    stretches: list[Task]
    size: int
    """The cost that a task aims at."""
    total: int


def write(files: pa.Table, workspace: Workspace) -> Tasks:
    """Save `files` in stretches of about equal cost, each with one set of read options."""
    files = files.sort_by("options")
    total = sum(map(cost, _files(files)))
    size = min(max(1 << (total // _TASKS).bit_length(), _SMALLEST_TASK), _LARGEST_TASK)
    options = np.append(files["options"].combine_chunks().dictionary_encode().indices, -1)
    ends, ranges, start, filled = options[1:] != options[:-1], [], 0, 0
    for at, file in enumerate(_files(files)):
        # Large files are divided later, and count here only for the time that takes.
        weight = min(cost(file), _LARGE_FILE)
        filled += weight
        # The name has a say in where a stretch ends, so one new file does not shift them all.
        chosen = zlib.crc32(file.url.encode()) < 2**32 * 8 * weight / size
        if (filled >= size * 7 / 8 and chosen) or filled >= 2 * size or ends[at]:
            ranges.append((start, at))
            start, filled = at + 1, 0
    listed = put(files.select(FILES.names), slot=pa.array(np.arange(len(files))))
    shards = staging.cut(staging.stage(workspace, listed), ranges)
    is_large = files["size"].to_numpy() > _LARGE_FILE
    stretches = [
        Task(s, files["options"][s.low].as_py(), bool(is_large[s.low : s.high + 1].any()))
        for s in shards
    ]
    return Tasks(stretches, size, total)


def divide(task: Task, size: int, folder: Folder, settings: ReadSettings) -> Iterator[Task]:
    """The tasks of one stretch: its small files together, and its large ones in shares."""
    listed = list(files(task, folder)) if task.has_large_files else []
    large = [file for file in listed if file.size > _LARGE_FILE]
    if not large or len(large) < len(listed):
        yield task
    shares = (unit for file in large for unit in archives.plan_units(file, settings))
    for some in batches(shares, cost, size):
        yield replace(task, files=Shard([]), units=tuple(some))


def units(task: Task, folder: Folder) -> list[Unit]:
    """What a divided task reads."""
    return [*task.units, *(Unit(f) for f in files(task, folder) if f.size <= _LARGE_FILE)]


def files(task: Task, folder: Folder) -> Iterator[InputFile]:
    """Those of its stretch, small and large."""
    return (file for rows in task.files.scan(folder) for file in _files(rows))


def _files(table: pa.Table) -> Iterator[InputFile]:
    for rows in table.to_batches(FILES_AT_ONCE):
        yield from map(InputFile, *(rows[name].to_pylist() for name in FILES.names))
