"""A folder on a disk or in an object store, whose paths are never read as patterns."""

import contextlib
import json
import os
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Any

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq

from onoma.common.errors import OnomaError, needs_extra

TEMPORARY = ".tmp-"
"""Starts the name of a small file that is still being written."""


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
        """Write a file all at once. If `exclusive`, raise FileExistsError rather than replace."""
        content = json.dumps(value, ensure_ascii=False, indent=1).encode(errors="replace") + b"\n"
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
    def create(self, name: str) -> Iterator[IO[bytes]]:
        """A new file, which has reached the disk or the store when the block ends."""
        if not self.is_local:
            with self.fs.open(self.path(name), "wb", block_size=8 << 20) as file:
                yield file
            return
        os.makedirs(os.path.dirname(self.path(name)), exist_ok=True)
        with open(self.path(name), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())

    @contextlib.contextmanager
    def parquet(self, name: str) -> Iterator[pq.ParquetFile]:
        """Open a Parquet file, fetching only the columns and row groups that are read."""
        path = self.path(name)
        source = pa.OSFile(path) if self.is_local else self.fs.open(path, "rb", cache_type="none")
        with source:
            yield pq.ParquetFile(source, pre_buffer=False)

    def read(self, name: str, columns: list[str] | None = None) -> pa.Table:
        with self.parquet(name) as file:
            return file.read(columns, use_threads=False)

    def scan(self, name: str, columns: list[str] | None = None) -> Iterator[pa.Table]:
        """A Parquet file, a row group at a time."""
        with self.parquet(name) as file:
            for group in range(file.num_row_groups):
                yield file.read_row_group(group, columns, use_threads=False)

    def move(self, source: str, target: str) -> None:
        """Make `target` appear whole. On an object store the source stays."""
        if self.is_local:
            os.makedirs(os.path.dirname(self.path(target)), exist_ok=True)
            os.replace(self.path(source), self.path(target))
        else:
            self.fs.cp_file(self.path(source), self.path(target))

    def remove(self, name: str) -> None:
        """Remove a file, if it is there."""
        with contextlib.suppress(FileNotFoundError):
            self.fs.rm_file(self.path(name))

    def remove_all(self, folder: str) -> None:
        """Remove a folder with all that it holds, if it is there."""
        with contextlib.suppress(FileNotFoundError):
            if self.is_local:
                self.fs.rm(self.path(folder), recursive=True)
            else:
                for path in self.fs.find(self.path(folder)):
                    self.fs.rm_file(path)
