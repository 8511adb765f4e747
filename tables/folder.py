"""A folder on a disk or in an object store, whose paths are never read as patterns."""

import contextlib
import glob
import json
import os
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Any

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq

from onoma.common.errors import OnomaError, needs_extra

TEMPORARY = ".tmp-"
"""Starts the name of a small file that is still being written."""
_UPLOAD_BYTES = 16 << 20
"""A file under this size is one request."""


@dataclass(frozen=True)
class Folder:
    """Files under `url`, named by relative paths. Only the URL is pickled."""

    url: str

    @classmethod
    def at(cls, location: str | os.PathLike[str]) -> "Folder":
        """The folder at a path or URL, named so that any process finds it."""
        folder = cls(os.fspath(location).rstrip("/") or "/")
        return cls(folder.path()) if folder.is_local else folder

    def __reduce__(self) -> tuple[Any, ...]:
        return Folder, (self.url,)

    @cached_property
    def is_local(self) -> bool:
        return fsspec.core.split_protocol(self.url)[0] in (None, "file", "local")

    @cached_property
    def fs(self) -> Any:
        if self.is_local:
            return fsspec.filesystem("file")
        # Other processes write here too, so a cached listing would lie.
        with needs_extra("cloud"):
            return fsspec.url_to_fs(self.url, use_listings_cache=False)[0]

    def path(self, name: str = "") -> str:
        """The path of `name` on `fs`."""
        return f"{self.fs._strip_protocol(self.url)}/{name}".rstrip("/")

    def exists(self, name: str) -> bool:
        return bool(self.fs.exists(self.path(name)))

    def names(self, folder: str = "") -> list[str]:
        """The sorted names directly in `folder`; none if it is missing."""
        try:
            found = self.fs.ls(self.path(folder), detail=False)
        except FileNotFoundError:
            return []
        except OnomaError:
            raise
        except Exception as error:
            # This is the first thing asked of a store, and their errors have no common base.
            raise OnomaError(f"cannot list {self.url}/{folder}: {error}") from error
        inside = (path.rstrip("/") for path in found)
        return sorted(path.rpartition("/")[2] for path in inside if path != self.path(folder))

    def read_json(self, name: str) -> Any:
        return json.loads(self.fs.cat_file(self.path(name)))

    def write_json(self, name: str, value: object, exclusive: bool = False) -> None:
        content = json.dumps(value, ensure_ascii=False, indent=1).encode(errors="replace")
        self.write(name, content + b"\n", exclusive)

    def write(self, name: str, content: bytes, exclusive: bool = False) -> None:
        """Write a file all at once. If `exclusive`, raise an OSError rather than replace one."""
        if not self.is_local:
            self.fs.pipe_file(self.path(name), content, mode="create" if exclusive else "overwrite")
            return
        # Local runs hold a lock, so a test and a rename are as good as one step.
        if exclusive and self.exists(name):
            raise FileExistsError(self.path(name))
        temporary = os.path.join(os.path.dirname(name), TEMPORARY + uuid.uuid4().hex)
        with self.create(temporary) as file:
            file.write(content)
        self.move(temporary, name)

    @contextlib.contextmanager
    def create(self, name: str, durable: bool = True) -> Iterator[IO[bytes]]:
        """A new file. If `durable`, it has reached the disk when the block ends."""
        if not self.is_local:
            with self.fs.open(self.path(name), "wb", block_size=_UPLOAD_BYTES) as file:
                yield file
            return
        os.makedirs(os.path.dirname(self.path(name)), exist_ok=True)
        with open(self.path(name), "wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())

    def read_ranges(self, ranges: Sequence[tuple[str, int, int]]) -> list[bytes]:
        """Stretches of files, each a name, a start and an end. A store is asked for all at once."""
        names, starts, ends = map(list, zip(*ranges, strict=True))
        found: list[bytes] = self.fs.cat_ranges(list(map(self.path, names)), starts, ends)
        for content in found:
            if isinstance(content, Exception):  # some stores hand errors back whatever is asked
                raise content
        return found

    @contextlib.contextmanager
    def parquet(self, name: str, whole: bool = False) -> Iterator[pq.ParquetFile]:
        """Open a Parquet file. From a store it comes `whole` in one request, or as it is read."""
        path = self.path(name)
        if self.is_local:
            source = pa.OSFile(path)
        elif whole:
            source = pa.BufferReader(self.fs.cat_file(path))
        else:
            source = self.fs.open(path, "rb", cache_type="none")
        with source:
            yield pq.ParquetFile(source, pre_buffer=not (self.is_local or whole))

    def read(self, name: str, columns: list[str] | None = None, whole: bool = False) -> pa.Table:
        with self.parquet(name, whole) as file:
            return file.read(columns, use_threads=False)

    def scan(
        self, name: str, columns: list[str] | None = None, whole: bool = False
    ) -> Iterator[pa.Table]:
        """A Parquet file, a row group at a time."""
        with self.parquet(name, whole) as file:
            for group in range(file.num_row_groups):
                yield file.read_row_group(group, columns, use_threads=False)

    def move(self, source: str, target: str) -> None:
        """Make `target` appear whole. On an object store the source stays."""
        if self.is_local:
            os.makedirs(os.path.dirname(self.path(target)), exist_ok=True)
            os.replace(self.path(source), self.path(target))
        else:
            self.fs.cp_file(self.path(source), self.path(target))

    def remove(self, *names: str) -> None:
        """Remove files, if they are there. A store is asked for many at once."""
        paths = list(map(self.path, names))
        if self.is_local or glob.has_magic(self.url):  # `rm` would take the paths for patterns
            for path in paths:
                with contextlib.suppress(FileNotFoundError):
                    self.fs.rm_file(path)
        elif paths:
            with contextlib.suppress(FileNotFoundError):
                self.fs.rm(paths)

    def remove_all(self, folder: str) -> None:
        """Remove a folder with all that it holds, if it is there."""
        if not self.is_local:
            self.remove(*self.find(folder))
        elif self.exists(folder):
            self.fs.rm(self.path(folder), recursive=True)

    def find(self, folder: str) -> list[str]:
        """The names of all files below `folder`."""
        return [path.removeprefix(f"{self.path()}/") for path in self.fs.find(self.path(folder))]
