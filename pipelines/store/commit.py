"""Claims an output folder, and swaps a run's files into it so that a crash loses nothing.

A run takes effect at one instant, when it creates its commit file, which only one run can do.
All that follows only makes the folder match that file, and any process may do it, any number
of times.
"""

import contextlib
import fcntl
import os
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from typing import Any

from onoma.common.errors import OnomaError
from onoma.pipelines.store import layout
from onoma.tables.folder import TEMPORARY, Folder
from onoma.tables.schemas import TABLES
from onoma.transforms.pieces import DETAILS_KIND, TALLIES_KIND, Piece

SPARES_KIND = f"{layout.STATE}/spares"
"""Captures that are not shown: older ones, and parts. They return if the newest is withdrawn."""
INPUTS_KIND = f"{layout.STATE}/inputs"
EXCLUDED_KIND = f"{layout.STATE}/excluded"
KINDS = (*TABLES, DETAILS_KIND, TALLIES_KIND, SPARES_KIND, INPUTS_KIND, EXCLUDED_KIND)
_HARMLESS = {".DS_Store", ".gitkeep", ".keep", "lost+found", layout.STATE}
_COPIES_AT_ONCE = 16


class Busy(OnomaError):
    """Another run is writing to the same folder."""

    exit_code = 5


@dataclass(frozen=True)
class Commit:
    """All that a folder holds after a run."""

    run: int = 0
    token: str = ""
    """Tells the run's own retries from a rival."""
    pieces: list[Piece] = field(default_factory=list)
    shards: list[Piece | None] = field(default_factory=list)
    """The pieces of `entities`, by shard."""
    empty: dict[str, str] = field(default_factory=dict)
    """For each table with no rows, the file that gives its columns."""
    tagging: str = ""
    """Names the models that tagged the documents."""
    naming: str = ""
    """Names the aliases that the mentions were given."""
    retry: list[str] = field(default_factory=list)
    """Inputs that could not be opened, to be read again even if unchanged."""
    notes: list[str] = field(default_factory=list)
    """The notes of unfinished runs that this one has dealt with."""
    report: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Folder, run: int) -> "Commit":
        if not run:
            return cls()
        content = layout.read_versioned(folder, layout.commit_path(run))
        del content["format"], content["files"]
        content["pieces"] = [Piece(**piece) for piece in content["pieces"]]
        content["shards"] = [piece and Piece(**piece) for piece in content["shards"]]
        return cls(**content)

    def of(self, *kinds: str) -> list[Piece]:
        """The pieces of some kinds."""
        return [piece for piece in (*self.pieces, *self.shards) if piece and piece.kind in kinds]

    def files(self) -> dict[str, list[str]]:
        """The names in each folder."""
        names = {kind: [self.empty[kind]] if kind in self.empty else [] for kind in KINDS}
        for piece in self.of(*KINDS):
            for kind in piece.kinds():
                names[kind].append(piece.name)
        return names


def claim(folder: Folder) -> None:
    """Make sure that `folder` is an output folder of a format that we know, or start one."""
    if folder.is_local and os.path.isfile(folder.url):
        raise OnomaError(f"{folder.url} is a file; give --output a folder")
    names = folder.names()
    if not folder.exists(layout.CLAIM):
        if foreign := [name for name in names if name not in _HARMLESS]:
            raise OnomaError(
                f"{folder.url} holds files that Onoma did not write, such as {foreign[0]}; "
                "give --output a new or empty folder"
            )
        with contextlib.suppress(FileExistsError):
            identity = {"format": layout.FORMAT, "id": uuid.uuid4().hex}
            folder.write_json(layout.CLAIM, identity, exclusive=True)
    layout.read_versioned(folder, layout.CLAIM)


@contextlib.contextmanager
def lock(folder: Folder) -> Iterator[list[int]]:
    """Keep other runs out of a local folder; gives the descriptors for workers to inherit.

    The system frees the lock when the last process that holds it dies. Object stores have no
    such lock, and there the second of two runs is stopped by `write` instead.
    """
    if not folder.is_local:
        yield []
        return
    with open(folder.path(f"{layout.STATE}/lock"), "a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Busy(f"another run is writing to {folder.url}; wait for it to end") from None
        yield [file.fileno()]


def recover(folder: Folder) -> Commit:
    """The last commit, finished if it was not, with all its files in place."""
    commit = Commit.read(folder, layout.last_run(folder))
    if commit.run:
        finish(folder, commit)
    return commit


def existing(folder: Folder, run: int, token: str) -> Commit | None:
    """The commit of `run` if it has been made; Busy if a run with another token made it."""
    if not folder.exists(layout.commit_path(run)):
        return None
    commit = Commit.read(folder, run)
    if commit.token != token:
        raise Busy(f"another run committed to {folder.url} first; run again to add these inputs")
    return commit


def write(folder: Folder, commit: Commit) -> Commit:
    """Commit, or raise Busy. Gives the commit that stands, which may be an earlier attempt's."""
    content = {"format": layout.FORMAT, "files": commit.files(), **asdict(commit)}
    with contextlib.suppress(FileExistsError):
        folder.write_json(layout.commit_path(commit.run), content, exclusive=True)
    return existing(folder, commit.run, commit.token) or commit


def finish(folder: Folder, commit: Commit) -> None:
    """Make the folder match `commit`, and delete what that run and earlier ones left over."""
    finished = folder.exists(layout.report_path(commit.run))
    if not finished:
        folder.write_json(layout.UNFINISHED, {"run": commit.run})
    _swap(folder, commit)
    if not finished:
        folder.write_json(layout.report_path(commit.run), commit.report)
    folder.remove(layout.UNFINISHED)

    for name in commit.notes:
        folder.remove(f"{layout.NOTES}/{name}")
    for name in folder.names(layout.WORK):
        if name.isdigit() and int(name) <= commit.run:
            folder.remove_all(f"{layout.WORK}/{name}")
    for parent in ("", layout.RUNS, layout.STATE, layout.COMMITS, layout.NOTES):
        for name in folder.names(parent) if folder.is_local else ():
            if name.startswith(TEMPORARY):
                folder.remove(f"{parent}/{name}")


def _swap(folder: Folder, commit: Commit) -> None:
    def bring(path: str) -> None:
        try:
            folder.move(f"{layout.work_path(commit.run)}/{path}", path)
        except FileNotFoundError:
            # Another process may have finished this commit, or even a later one.
            if not folder.exists(path) and layout.last_run(folder) == commit.run:
                raise OnomaError(
                    f"{folder.url}/{path} is missing; restore it, or extract into a new folder"
                ) from None

    missing, stale = [], []
    for kind, names in commit.files().items():
        present = set(folder.names(kind))
        missing += [f"{kind}/{name}" for name in names if name not in present]
        for name in present.difference(names):
            # Other people's files and later runs' files are not ours to delete.
            if (ours := layout.DATA_FILE.fullmatch(name)) and int(ours[1]) <= commit.run:
                stale.append(f"{kind}/{name}")
    with ThreadPoolExecutor(1 if folder.is_local else _COPIES_AT_ONCE) as pool:
        list(pool.map(bring, missing))
        list(pool.map(folder.remove, stale))
