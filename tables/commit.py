"""Claims an output folder, and commits a run to it so that a crash loses nothing.

A run takes effect at one instant, when it creates its commit file, which only one run can do.
All that follows only makes the folder match that file, and any process may do it, any number
of times.
"""

import contextlib
import fcntl
import os
import uuid
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from onoma.common.errors import OnomaError
from onoma.tables import layout
from onoma.tables.data_files import DataFile
from onoma.tables.folder import TEMPORARY, Folder
from onoma.tables.schemas import TABLES
from onoma.tables.swap import swap

_HARMLESS = {".DS_Store", ".gitkeep", ".keep", "lost+found", layout.STATE}


class Busy(OnomaError):
    """Another run is writing to the same folder."""

    exit_code = 5


@dataclass(frozen=True)
class Commit:
    """All that a folder holds after a run."""

    run: int = 0
    token: str = ""
    """Tells the run's own retries from a rival."""
    data_files: list[DataFile] = field(default_factory=list)
    empty: dict[str, str] = field(default_factory=dict)
    """For each table with no rows, the file that gives its columns."""
    reader: str = ""
    """A hash of the code that read the inputs."""
    tagging: str = ""
    """A hash of the models and the code that tagged the documents."""
    naming: str = ""
    """A hash of the aliases that the mentions were given."""
    settings: dict[str, str] = field(default_factory=dict)
    """The language, model and aliases that hold until a run is told otherwise."""
    options: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    """The read options that the ledger refers to, by their hash; the last are the latest."""
    retry: list[int] = field(default_factory=list)
    """The hashes of inputs that could not be opened, to be read again even if unchanged."""
    notes: list[str] = field(default_factory=list)
    """The files of unfinished attempts that this run has dealt with."""
    report: dict[str, Any] = field(default_factory=dict)
    format: int = layout.FORMAT

    @classmethod
    def read(cls, folder: Folder, run: int) -> "Commit":
        if not run:
            return cls()
        content = layout.read_versioned(folder, layout.commit_path(run))
        del content["files"]
        if content["format"] == 1:
            files = [_of_format_1(p) for p in content.pop("pieces") + content.pop("shards") if p]
            content["notes"] = [f"{layout.NOTES}/{name}" for name in content["notes"]]
            del content["retry"]
        else:
            files = [DataFile(**file) for file in content.pop("data_files")]
        return cls(**content, data_files=files)

    def of(self, *kinds: str) -> list[DataFile]:
        return [file for file in self.data_files if file.kind in kinds]

    def files(self) -> dict[str, list[str]]:
        """The names in each folder."""
        kinds = (*TABLES, *layout.STATE_KINDS)
        names = {kind: [self.empty[kind]] if kind in self.empty else [] for kind in kinds}
        for file in self.data_files:
            for kind in (file.kind, *file.companions):
                names[kind].append(file.name)
        return names


def _of_format_1(piece: dict[str, Any]) -> DataFile:
    others = {"mentions": piece.pop("mentions"), layout.TALLIES: piece.pop("tallies")}
    others[layout.DETAILS] = piece["rows"] * (piece["kind"] == "documents")
    companions = {kind: rows for kind, rows in others.items() if rows}
    return DataFile(**piece, companions=companions, met_in=layout.run_of(piece["name"]), format=1)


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
        _create(folder, layout.CLAIM, {"format": layout.FORMAT, "id": uuid.uuid4().hex})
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
    _create(folder, layout.commit_path(commit.run), {**asdict(commit), "files": commit.files()})
    return existing(folder, commit.run, commit.token) or commit


def finish(folder: Folder, commit: Commit) -> None:
    """Make the folder match `commit`, and delete what that run and earlier ones left over."""
    finished = folder.exists(layout.report_path(commit.run))
    if not finished:
        folder.write_json(layout.UNFINISHED, {"run": commit.run})
    swap(layout.Workspace(folder, commit.run), commit.files())
    if not finished:
        copies = (f"{layout.COPIES}/{name}" for name in folder.names(layout.COPIES))
        folder.remove(*(name for name in copies if name not in commit.settings.values()))
        folder.write_json(layout.report_path(commit.run), commit.report)
    folder.remove(layout.UNFINISHED, *commit.notes)

    for name in folder.names(layout.WORK):
        if name.isdigit() and int(name) <= commit.run:
            folder.remove_all(f"{layout.WORK}/{name}")
    for parent in ("", layout.RUNS, layout.STATE, layout.COMMITS, layout.NOTES):
        for name in folder.names(parent) if folder.is_local else ():
            if name.startswith(TEMPORARY):
                folder.remove(f"{parent}/{name}")


def _create(folder: Folder, name: str, content: dict[str, Any]) -> None:
    """Write a file unless another process has, which stores report by more than one error."""
    try:
        folder.write_json(name, content, exclusive=True)
    except OSError:
        if not folder.exists(name):
            raise
