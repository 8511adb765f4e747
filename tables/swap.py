"""Moves a committed run's files into place, and deletes those that they replace.

On a disk each table's folder is replaced whole, so that a plain reader lists one run's files or
the other's. If it then opens one that has gone it gets an error, but never wrong rows.
"""

import os
import shutil
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from onoma.common.errors import OnomaError
from onoma.tables import layout
from onoma.tables.folder import Folder
from onoma.tables.layout import Workspace
from onoma.tables.schemas import TABLES

_COPIES_AT_ONCE = 16
_LISTING_SECONDS = 0.2
"""Far longer than a reader takes between listing a folder and looking at each name in it."""


def swap(workspace: Workspace, files: Mapping[str, list[str]]) -> None:
    """Make each kind's folder hold these names. It can be done again after a crash at any point."""
    folder, run = workspace.folder, workspace.run
    missing: list[str] = []
    stale: list[str] = []
    passing, final = {}, {}
    for kind, names in files.items():
        present = folder.names(kind)
        new = [f"{kind}/{name}" for name in sorted({*names} - {*present})]
        old = [f"{kind}/{name}" for name in {*present} - {*names} if _is_ours(name, run)]
        if not (folder.is_local and kind in TABLES):
            missing, stale = missing + new, stale + old
        elif new or old:
            final[kind] = _gather(workspace, kind, names)
            if old and len(new) < len(names):
                passing[kind] = _renamed_copy(workspace, final[kind])

    def bring(path: str) -> None:
        try:
            folder.move(f"{workspace.root}/{path}", path)
        except FileNotFoundError:
            # Another process may have finished this commit, or even a later one.
            if not folder.exists(path) and layout.last_run(folder) == run:
                raise _missing(folder, path) from None

    with ThreadPoolExecutor(1 if folder.is_local else _COPIES_AT_ONCE) as pool:
        list(pool.map(bring, missing))
    folder.remove(*stale)
    # DuckDB and Arrow pass over a name that has gone since they listed it, and would take the files
    # that stay for the whole table. So for a moment those have other names too.
    _replace(workspace, final | passing)
    if passing:
        time.sleep(_LISTING_SECONDS)
        _replace(workspace, {kind: final[kind] for kind in passing})
    _return_others_files(workspace)


def _gather(workspace: Workspace, kind: str, names: list[str]) -> str:
    """A folder that holds the table as it is to be."""
    folder, target = workspace.folder, f"{workspace.root}/next/{kind}"
    if not folder.exists(target):
        folder.remove_all(building := f"{target}.partial")
        for name in names:
            places = [f"{workspace.root}/{kind}/{name}", f"{kind}/{name}"]
            if not (source := next(filter(folder.exists, places), None)):
                raise _missing(folder, places[1])
            _link(folder, source, f"{building}/{name}")
        os.makedirs(folder.path(building), exist_ok=True)
        if folder.exists(kind):
            shutil.copymode(folder.path(kind), folder.path(building))
        folder.move(building, target)
    return target


def _renamed_copy(workspace: Workspace, source: str) -> str:
    target = f"{source}.{workspace.new_name()}"
    for name in workspace.folder.names(source):
        _link(workspace.folder, f"{source}/{name}", f"{target}/{workspace.new_name()}")
    return target


def _link(folder: Folder, source: str, target: str) -> None:
    os.makedirs(os.path.dirname(folder.path(target)), exist_ok=True)
    try:
        os.link(folder.path(source), folder.path(target))
    except OSError:  # FAT and many network shares have no hard links
        with open(folder.path(source), "rb") as original, folder.create(target) as copy:
            shutil.copyfileobj(original, copy)


def _replace(workspace: Workspace, tables: Mapping[str, str]) -> None:
    for kind, source in tables.items():
        if workspace.folder.exists(kind):
            workspace.folder.move(kind, f"{workspace.root}/last/{kind}.{workspace.new_name()}")
        workspace.folder.move(source, kind)


def _return_others_files(workspace: Workspace) -> None:
    folder, replaced = workspace.folder, f"{workspace.root}/last"
    for old in folder.names(replaced) if folder.is_local else ():
        for name in folder.names(f"{replaced}/{old}"):
            if not _is_ours(name, workspace.run):
                folder.move(f"{replaced}/{old}/{name}", f"{old.partition('.')[0]}/{name}")


def _is_ours(name: str, run: int) -> bool:
    """Other people's files and later runs' files are not ours to delete."""
    return bool(layout.DATA_FILE.fullmatch(name)) and layout.run_of(name) <= run


def _missing(folder: Folder, path: str) -> OnomaError:
    return OnomaError(f"{folder.url}/{path} is missing; restore it, or extract into a new folder")
