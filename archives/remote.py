"""Reading a file in an object store or on a web server, in few requests and as it is stored."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from onoma.archives.records import InputFile
from onoma.archives.streams import Adapter, Pulled

_HEAD_BYTES = 1 << 17


def open_remote(file: InputFile, block_bytes: int) -> Pulled:
    """`file`, fetched `block_bytes` at a time."""
    from fsspec.core import url_to_fs

    with fetching(file.url):
        store, path = url_to_fs(file.url)
        protocols = {store.protocol} if isinstance(store.protocol, str) else {*store.protocol}
        options = {}
        if "gs" in protocols:
            # Left alone, aiohttp unpacks an object with `Content-Encoding: gzip`, which then has
            # neither the listed size nor any ranges. The readers know gzip by its first bytes.
            session = {**store.session_kwargs, "auto_decompress": False}
            store, path = url_to_fs(file.url, session_kwargs=session)
        elif "http" in protocols:
            options["headers"] = {**store.kwargs.get("headers", {}), "Accept-Encoding": "identity"}
        is_object = bool(file.size and protocols & {"gs", "s3"})
        if not is_object and 0 < file.size <= block_bytes:
            return _Opened(io.BytesIO(store.cat_file(path, **options)), file.url)
        if not is_object:
            return _Opened(store.open(path, "rb", block_size=block_bytes, **options), file.url)
    return _Ranges(store, path, file, block_bytes)


@contextmanager
def fetching(url: str) -> Iterator[None]:
    """Give every store's failures one class, which no reader takes for damage in the file.

    A refusal is among them: credentials expire, and the file must be tried again after that.
    """
    try:
        yield
    except FileNotFoundError:
        raise
    except Exception as error:
        raise ConnectionError(f"cannot read {url}: {str(error) or type(error).__name__}") from error


class _Opened(Adapter):
    """A file that fsspec has opened."""

    def __init__(self, file: IO[bytes], url: str) -> None:
        super().__init__(file)
        self._url = url

    def seekable(self) -> bool:
        # A response of unknown length claims that it can seek, and then cannot.
        return super().seekable() and getattr(self._file, "size", 0) is not None

    def pull(self, count: int) -> bytes:
        with fetching(self._url):
            return super().pull(count)


class _Ranges(Pulled):
    """An object of the size that the listing gave, at one request a block.

    The stores' own files ask for the size again, and that of gcsfs chooses its own blocks.
    """

    def __init__(self, store: Any, path: str, file: InputFile, block_bytes: int) -> None:
        self._store, self._path, self._url = store, path, file.url
        self._size, self._block_bytes = file.size, block_bytes
        self._start = 0
        # Of a large object, a unit may want only enough of the head to know the format.
        self._fetch(block_bytes if file.size < block_bytes else _HEAD_BYTES)

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self.position, self._size)[whence]
        if position < 0:
            raise ValueError(f"negative position {position}")
        self.position = position
        return position

    def pull(self, count: int) -> bytes:
        if self.position >= self._size:
            return b""
        if not 0 <= self.position - self._start < len(self._block):
            self._fetch(min(self._block_bytes, self._size - self.position))
        at = self.position - self._start
        return self._block[at : at + count]

    def _fetch(self, count: int) -> None:
        start = self.position
        with fetching(self._url):
            self._block: bytes = self._store.cat_file(self._path, start=start, end=start + count)
        # A store that transcodes an object ignores the range, and sends all of it.
        self._start = 0 if len(self._block) > count else start
        if len(self._block) != count:
            self._size = self._start + len(self._block)
