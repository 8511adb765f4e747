"""From the paths, folders, globs and URLs that a user names to the files they mean."""

import glob
import itertools
import os
import re
import stat
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import quote_from_bytes, unquote_to_bytes, urlsplit

from onoma.archives.errors import InputError
from onoma.archives.records import InputFile
from onoma.archives.remote import fetching
from onoma.common.errors import OnomaError, needs_extra

_LOCAL = "file://"
# What the stores behind fsspec call these two facts, the most exact first.
_VERSION_KEYS = ("generation", "ETag", "etag", "md5Hash", "Content-MD5", "Last-Modified", "CRC")
_TIME_KEYS = ("mtime", "LastModified", "last_modified", "updated", "modify", "created")


def files_under(inputs: Sequence[str]) -> Iterator[InputFile]:
    """Every file under `inputs`, once. Raises `InputError` at once if one matches nothing."""
    listings = [
        _list_remote(name) if _is_remote(name) else _list_local(name) for name in map(str, inputs)
    ]
    return _distinct(itertools.chain.from_iterable(listings))


def describe(url: str) -> InputFile | None:
    """The file at `url`, which is no pattern; None if there is none."""
    if (path := local_path(url)) is not None:
        return next(_walk([path], ()), None) if os.path.isfile(path) else None
    from fsspec.core import url_to_fs

    with suppress(FileNotFoundError), fetching(url):
        store, path = url_to_fs(url)
        if (details := store.info(path))["type"] != "directory":
            return _remote_file(url, details)
    return None


def local_path(url: str) -> str | None:
    """The path of an `InputFile.url`, or None if the file is not local."""
    if url.startswith(_LOCAL):
        return os.fsdecode(unquote_to_bytes(url.removeprefix(_LOCAL)))
    if "://" in url:
        return None
    return url if url.isascii() else os.fsdecode(url.encode())


def _is_remote(name: str) -> bool:
    return "://" in name and not name.startswith(_LOCAL)


def _distinct(files: Iterator[InputFile]) -> Iterator[InputFile]:
    seen: set[str] = set()
    for file in files:
        if file.url not in seen:
            seen.add(file.url)
            yield file


def _list_local(name: str) -> Iterator[InputFile]:
    path = os.path.abspath(os.path.expanduser(name.removeprefix(_LOCAL)))
    if not os.path.exists(path):
        path = os.path.abspath(local_path(name) or name) if name.startswith(_LOCAL) else path
    # The folders that exist are no part of the pattern, though they may have brackets.
    root = path
    while not os.path.exists(root):
        root = os.path.dirname(root)
    if root == path:
        matches = [path]
    else:
        found = glob.glob(os.path.relpath(path, root), root_dir=root, recursive=True)
        matches = [os.path.normpath(os.path.join(root, match)) for match in sorted(found)]
    if not matches or not name:
        raise InputError(f"no file or folder matches {name!r}")
    if root == path and not (os.path.isfile(path) or os.path.isdir(path)):
        raise InputError(f"{name} is a pipe or device; save it as a file and name that")
    return itertools.chain.from_iterable(_walk([match], ()) for match in matches)


def _walk(paths: list[str], ancestors: tuple[tuple[int, int], ...]) -> Iterator[InputFile]:
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            # A dangling link, say. Reading it gives the reject that tells the user.
            yield InputFile(_local_url(path), 0, "missing")
            continue
        if stat.S_ISREG(status.st_mode):
            # The change time betrays an edit that put the old modification time back.
            version = f"{status.st_mtime_ns:x}-{status.st_ctime_ns:x}"
            yield InputFile(_local_url(path), status.st_size, version, status.st_mtime)
        elif stat.S_ISDIR(status.st_mode):
            folder = (status.st_dev, status.st_ino)
            if folder not in ancestors:  # else a link leads back up the tree
                yield from _walk(_children(path), (*ancestors, folder))


def _children(folder: str) -> list[str]:
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise InputError(f"cannot list {_local_url(folder)}: {error.strerror}") from error
    prefix = os.path.join(folder, "")
    return [prefix + name for name in names]


def _local_url(path: str) -> str:
    """`path` read as UTF-8 whatever the locale, or escaped if it is not and so cannot be stored."""
    if path.isascii():
        return path
    raw = os.fsencode(path)
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return _LOCAL + quote_from_bytes(raw)


def _list_remote(url: str) -> Iterator[InputFile]:
    from fsspec.core import url_to_fs

    if urlsplit(url).password:
        raise InputError(
            "a password in an input's URL would be copied into the tables; "
            "put it in fsspec's configuration instead"
        )
    try:
        with needs_extra("cloud"):
            store, path = url_to_fs(url)
        store.invalidate_cache()
        found = _find(store, path)
    except OnomaError:
        raise
    except Exception as error:  # each store has errors of its own, with no common base
        raise InputError(f"cannot list {url}: {str(error) or type(error).__name__}") from error
    if not found:
        raise InputError(f"no file or folder matches {url!r}")
    # A listing gives bare paths. They need the host before them, and any `::` chain after.
    first, chain, rest = url.partition("::") if "://" in url.partition("::")[0] else (url, "", "")
    before, held, _ = first.rpartition(path)
    return (
        _remote_file(
            (before + name if path and held else store.unstrip_protocol(name)) + chain + rest,
            details,
        )
        for name, details in sorted(found.items())
        if not name.endswith("/") or name == path  # else the marker of a folder
    )


def _find(store: Any, path: str) -> dict[str, Any]:
    """The details of each file at, under or matching `path`, from listings alone."""
    try:
        matches = {path: store.info(path)}
    except FileNotFoundError:
        matches = _glob(store, path) if glob.has_magic(path) else {}
    found: dict[str, Any] = {}
    searched: set[str] = set()
    for name, details in sorted(matches.items()):
        if details["type"] != "directory":
            found[name] = details
            continue
        if name.rpartition("/")[0] not in searched:
            found |= store.find(name, detail=True)
        searched.add(name)
    return found


def _glob(store: Any, pattern: str) -> dict[str, Any]:
    from fsspec.utils import glob_translate

    folder = re.split(r"[*?]", pattern)[0].rpartition("/")[0]
    if "[" not in folder or not store.isdir(folder):
        return dict(store.glob(pattern, detail=True))
    # The brackets are part of a folder's name.
    rest = re.compile(glob_translate(pattern.removeprefix(f"{folder}/")))
    found = store.find(folder, withdirs=True, detail=True)
    return {name: found[name] for name in found if rest.match(name[len(folder) + 1 :])}


def _remote_file(url: str, details: Mapping[str, Any]) -> InputFile:
    time = next((details[key] for key in _TIME_KEYS if details.get(key)), None)
    if isinstance(time, datetime):
        time = time.timestamp()
    version = next((details[key] for key in _VERSION_KEYS if details.get(key)), time)
    size = details.get("size") or 0
    # A store that gives neither leaves no way to know that a file is unchanged.
    version = os.urandom(8).hex() if version is None else str(version).strip('"')
    return InputFile(url, size, version, time if isinstance(time, int | float) else None)
