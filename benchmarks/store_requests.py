"""How many requests the job makes of an object store, counted by a file system that wraps a disk.

The inputs are gzipped WARC files of 10,000 pages. They and the output folder are in the store.
"""

import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, ClassVar

import fsspec
from fsspec.spec import AbstractBufferedFile, AbstractFileSystem

from benchmarks.common import Figure, report
from benchmarks.synthetic import write_pages
from onoma.pipelines.extract.run import extract
from onoma.tables.folder import Folder
from onoma.transforms.job import Job

_DISK = fsspec.filesystem("file", auto_mkdir=True)
_NAMES_A_REQUEST = 1000


class CountedStore(AbstractFileSystem):
    """Counts a request wherever S3 would need one."""

    protocol, root_marker, cachable = "counted", "/", False
    requests: ClassVar[Counter[str]] = Counter()

    def _count(self, kind: str, names: int = 0) -> None:
        self.requests[kind] += 1 + names // _NAMES_A_REQUEST

    def info(self, path: str, **_: Any) -> Any:
        self._count("read")
        return _DISK.info(self._strip_protocol(path))

    def ls(self, path: str, detail: bool = True, **_: Any) -> Any:
        self._count("list", len(found := _DISK.ls(path, detail) if _DISK.exists(path) else []))
        return found

    def find(self, path: str, **options: Any) -> Any:
        self._count("list", len(found := _DISK.find(path, **options)))
        return found

    def cat_file(self, path: str, start: Any = None, end: Any = None, **_: Any) -> Any:
        self._count("read")
        return _DISK.cat_file(self._strip_protocol(path), start, end)

    def pipe_file(self, path: str, value: bytes, **options: Any) -> None:
        self._count("write")
        _DISK.pipe_file(path, value, **options)

    def cp_file(self, source: str, target: str, **_: Any) -> None:
        self.info(source)
        self._count("write")
        _DISK.cp_file(source, target)

    def rm_file(self, path: str) -> None:
        self.rm([path])

    def rm(self, paths: list[str], **_: Any) -> None:
        self._count("delete", len(paths))
        for path in filter(os.path.exists, paths):
            os.remove(path)

    def _open(self, path: str, mode: str = "rb", **options: Any) -> Any:
        return _Object(self, path, mode, **options)


class _Object(AbstractBufferedFile):
    def _fetch_range(self, start: int, end: int) -> Any:
        return self.fs.cat_file(self.path, start, end)

    def _upload_chunk(self, final: bool = False) -> None:
        is_first = not self.offset
        # An upload in parts is also begun and ended.
        self.fs.requests["write"] += 1 + 2 * (is_first and not final)
        with _DISK.open(self.path, "wb" if is_first else "ab") as file:
            file.write(self.buffer.getvalue())


fsspec.register_implementation(CountedStore.protocol, CountedStore, clobber=True)


def requests(inputs: list[Path], output: Path) -> Counter[str]:
    """What one run asks of the store."""
    CountedStore.requests.clear()
    urls = tuple(f"counted://{path}" for path in inputs)
    extract(Job(urls, Folder.at(f"counted://{output}"), workers=1))
    return CountedStore.requests.copy()


def _write(folder: Path, first: int, count: int) -> Path:
    return write_pages(folder / f"{first:07}.warc.gz", count, first, slim=True)


def measure(quick: bool) -> Iterator[Figure]:
    each = 200 if quick else 10_000
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(2) as pool:
        root = Path(scratch)
        files = list(pool.map(_write, [root] * 20, range(0, 20 * each, each), [each] * 20))
        rates = []
        for some in (files[:2], files):
            pages, made = len(some) * each, requests(some, root / f"out-{len(some)}")
            rates.append(1000 * made.total() / pages)
            writes = 1000 * (made["write"] + made["list"]) / pages
            yield Figure(f"Requests for each 1,000 of {pages:,} pages", rates[-1])
            yield Figure("Of those, writes and listings", writes)
        growth = rates[1] / rates[0]
        yield Figure(
            "The larger run against the smaller", growth, "×", must=1, lower_is_better=True
        )
        idle = requests(files, root / f"out-{len(files)}").total()
        yield Figure("Requests of a night with nothing new", idle)


if __name__ == "__main__":
    report(measure)
