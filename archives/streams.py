"""Byte streams that say when they are cut off or corrupt, and stop when they expand too far."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from onoma.archives import limits
from onoma.archives.errors import Unreadable

Stream = io.BufferedReader
BUFFER_BYTES = 1 << 16


def buffered(file: IO[bytes]) -> Stream:
    """Any binary file as a `Stream`."""
    return Adapter(file).stream()


def read_limited(stream: Stream, what: str) -> bytes:
    """The rest of `stream`, which is one page, text or row."""
    content = stream.read(limits.MIB)
    if len(content) == limits.MIB:
        content += stream.read(limits.RECORD_BYTES + 1 - len(content))
    if len(content) > limits.RECORD_BYTES:
        raise too_large(what)
    return content


def drain(stream: Stream) -> None:
    """Read to the end, which is where cuts and wrong checksums show."""
    while stream.read1(BUFFER_BYTES):
        pass


def find_bytes(
    stream: Stream, marker: bytes, stop: int | None = None, any_case: bool = False
) -> int | None:
    """Move to the next `marker` that begins before `stop`, and return its position."""
    while stop is None or stream.tell() < stop:
        start = stream.tell()
        block = stream.read(4096)
        if (at := (block.lower() if any_case else block).find(marker)) >= 0:
            return stream.seek(start + at) if stop is None or start + at < stop else None
        if len(block) < 4096:
            break
        stream.seek(1 - len(marker), io.SEEK_CUR)
    return None


@contextmanager
def seekable(stream: Stream) -> Iterator[tuple[Stream, Unreadable | None]]:
    """`stream`, or a temporary copy if it cannot seek, with the fault that ended the copy early."""
    if stream.seekable():
        yield stream, None
        return
    with tempfile.SpooledTemporaryFile(16 * limits.MIB) as copy:
        fault = None
        try:
            while block := stream.read1(BUFFER_BYTES):
                copy.write(block)
        except Unreadable as error:
            if error.reason == "expands_too_far":
                raise
            fault = error
        copy.seek(0)
        yield buffered(copy), fault


def too_large(what: str, limit: int = limits.RECORD_BYTES) -> Unreadable:
    """The refusal of something longer than `limit`."""
    return Unreadable("too_large", f"the {what} is over the limit of {limit // limits.MIB} MiB")


def check_expansion(stored: int, expanded: int, free: int = limits.MIB) -> None:
    """Refuse a decompression bomb."""
    if expanded > free + limits.EXPANSION * stored:
        raise Unreadable(
            "expands_too_far",
            f"the data expands more than {limits.EXPANSION} times; if it is genuine, unpack it",
        )


class Budget:
    """Holds all that is decompressed, at any depth, against what was read of the file itself."""

    __slots__ = ("_file", "_origin", "_spent")

    def __init__(self, file: Stream) -> None:
        self._file = file
        self._origin = file.tell()
        self._spent = 0

    def spend(self, count: int) -> None:
        """Count `count` more bytes, and raise `Unreadable` if they are too many."""
        self._spent += count
        if self._spent > limits.FREE_EXPANSION_BYTES:
            stored = self._file.tell() - self._origin
            check_expansion(stored, self._spent, limits.FREE_EXPANSION_BYTES)


class Pulled(io.RawIOBase):
    """A stream that is read forwards only. Subclasses write `pull`."""

    position = 0

    def pull(self, count: int) -> bytes:
        """Up to `count` bytes; none at the end."""
        raise NotImplementedError

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self.position

    def readinto(self, buffer: Any) -> int:
        # The first read is a full one, since a format is known by what one `peek` shows.
        wanted = 1 if self.position else min(len(buffer), BUFFER_BYTES)
        filled = 0
        try:
            while filled < wanted and (data := self.pull(len(buffer) - filled)):
                buffer[filled : filled + len(data)] = data
                filled += len(data)
                self.position += len(data)
        except Unreadable:
            if not filled:  # else the next read meets it again, after what came before it
                raise
        return filled

    def stream(self) -> Stream:
        """These bytes with lines and look-ahead."""
        return io.BufferedReader(self, BUFFER_BYTES)


class Window(Pulled):
    """The next `size` bytes of `source`. It can seek if `source` can."""

    def __init__(self, source: Stream, size: int) -> None:
        self._source = source
        self._origin = source.tell()
        self._size = size

    def pull(self, count: int) -> bytes:
        count = min(count, self._size - self.position)
        if count <= 0:
            return b""
        if data := self._source.read1(count):
            return data
        raise Unreadable("cut_off", f"the data ends after {self.position} of {self._size} bytes")

    def seekable(self) -> bool:
        return self._source.seekable()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = offset + (0, self.position, self._size)[whence]
        self._source.seek(self._origin + self.position)
        return self.position

    def skip_rest(self) -> None:
        """Leave `source` just after the window."""
        if self.seekable() and self.position < self._size:
            self.seek(self._size - 1)  # the last byte is read to see that it is there
        while data := self.pull(BUFFER_BYTES):
            self.position += len(data)


class Adapter(Pulled):
    """Any binary file."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def pull(self, count: int) -> bytes:
        return self._file.read(count)

    def seekable(self) -> bool:
        return self._file.seekable()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._file.seek(offset, whence)
        self.position = self._file.tell()
        return self.position

    def close(self) -> None:
        self._file.close()
        super().close()
