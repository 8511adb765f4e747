"""The trace of each run that has begun and not finished, and what a later run takes over from it.

An attempt has a record in `runs/`, for people, and a note of its orders, for the next run.
"""

import contextlib
import datetime
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from onoma.tables import layout
from onoma.tables.folder import Folder
from onoma.tables.layout import Workspace
from onoma.tables.staging import Chunk, StagedFile

UNFINISHED, KILLED, FAILED, INTERRUPTED = "unfinished", "killed", "failed", "interrupted"
READ = "read"
"""In a run's work folder: a `ReadResult` for each task that was read to its end."""
_RECORD = re.compile(r"\d{6,}-\d{8}T\d{6}-\w+\.json")

ReadResult = list[StagedFile | Counter[tuple[str, Any]]]


def record_path(run: int, started: datetime.datetime, token: str) -> str:
    return f"{layout.RUNS}/{run:06}-{started:%Y%m%dT%H%M%S}-{token[:8]}.json"


def records(folder: Folder, limit: int | None = None) -> dict[str, dict[str, Any]]:
    """The last attempts that did not finish, newest first, by their paths."""
    found = {}
    for name in list(filter(_RECORD.fullmatch, folder.names(layout.RUNS)))[::-1][:limit]:
        with contextlib.suppress(FileNotFoundError):
            found[f"{layout.RUNS}/{name}"] = folder.read_json(f"{layout.RUNS}/{name}")
    return found


def notes(folder: Folder) -> dict[str, dict[str, Any]]:
    """What each unfinished run was asked to do, oldest first, by the paths of their notes."""
    found = {}
    for name in folder.names(layout.NOTES):
        with contextlib.suppress(FileNotFoundError):
            if (path := f"{layout.NOTES}/{name}").endswith(".json"):
                found[path] = layout.read_versioned(folder, path)
    return dict(sorted(found.items(), key=lambda note: note[1].get("started", "")))


def note_path(token: str) -> str:
    return f"{layout.NOTES}/{token}.json"


def save_result(workspace: Workspace, task: str, result: Sequence[object]) -> None:
    staged = [asdict(item) for item in result if isinstance(item, StagedFile)]
    counts = [pair for item in result if isinstance(item, Counter) for pair in item.items()]
    workspace.folder.write_json(f"{workspace.root}/{READ}/{task}", [staged, counts])


def load_result(workspace: Workspace, task: str) -> ReadResult:
    staged, counts = workspace.folder.read_json(f"{workspace.root}/{READ}/{task}")
    files = [StagedFile(**f | {"chunks": [Chunk(*c) for c in f["chunks"]]}) for f in staged]
    return [*files, Counter({(group, name): count for (group, name), count in counts})]


def finished_tasks(workspace: Workspace) -> frozenset[str]:
    names = workspace.folder.names(f"{workspace.root}/{READ}")
    return frozenset(name for name in names if name.endswith(".json"))


def sweep(workspace: Workspace) -> None:
    """Delete all that attempts at an uncommitted run wrote, but for what they had read.

    Otherwise each attempt that met a full disk would leave the next one less room. The folder
    must be locked: on an object store the files may be a living rival's.
    """
    wanted = set()
    for task in finished_tasks(workspace):
        wanted.add(f"{workspace.root}/{READ}/{task}")
        wanted |= {f.path for f in load_result(workspace, task) if isinstance(f, StagedFile)}
    workspace.folder.remove(*{*workspace.folder.find(workspace.root)} - wanted)
