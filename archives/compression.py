"""Decompression a bounded piece at a time, with one kind of error for every codec."""

import bz2
import lzma
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, Protocol

from onoma.archives import limits
from onoma.archives.errors import Unreadable
from onoma.archives.streams import BUFFER_BYTES, Budget, Pulled, Stream
from onoma.common.zstd import zstd

if TYPE_CHECKING:
    import zlib  # the same interface, with complete types
else:
    from zlib_ng import zlib_ng as zlib  # twice as fast; zlib would be a fifth of a page's cost


class Decompressor(Protocol):
    """The interface that `bz2`, `lzma` and `zstd` share."""

    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, max_length: int) -> bytes: ...


class Zlib:
    """`zlib` as a `Decompressor`. `wbits` chooses gzip, zlib or no header, as it does there."""

    def __init__(self, wbits: int) -> None:
        self._inner = zlib.decompressobj(wbits)
        self.eof = False
        self.needs_input = True
        self.unused_data = b""
        self._error: zlib.error | None = None

    def decompress(self, data: bytes, max_length: int) -> bytes:
        if self._error:
            raise self._error
        inner, before = self._inner, self._inner.copy()
        data = inner.unconsumed_tail + data
        try:
            output = inner.decompress(data, max_length)
        except zlib.error as error:
            # The call's output is lost with it. Going over it again by bytes saves what was sound.
            self._error, self.needs_input = error, False
            pieces = []
            with suppress(zlib.error):
                for at in range(len(data)):
                    pieces.append(before.decompress(data[at : at + 1]))
            return b"".join(pieces)[:max_length]
        self.eof, self.unused_data = inner.eof, inner.unused_data
        self.needs_input = len(output) < max_length
        return output


class Codec(NamedTuple):
    """A kind of compression."""

    name: str
    start: Callable[[], Decompressor]
    magic: tuple[bytes, ...] = ()
    step: int = 2048
    """How much to ask for at once. The step that meets damage is lost, so it is small."""
    allowance: int = 1


DEFLATE = Codec("deflate", lambda: Zlib(-zlib.MAX_WBITS), step=BUFFER_BYTES)
ZLIB = Codec(
    "zlib", lambda: Zlib(zlib.MAX_WBITS), (b"x\x01", b"x^", b"x\x9c", b"x\xda"), BUFFER_BYTES
)
GZIP = Codec("gzip", lambda: Zlib(16 + zlib.MAX_WBITS), (b"\x1f\x8b\x08",), BUFFER_BYTES)
BZIP2 = Codec("bzip2", bz2.BZ2Decompressor, tuple(b"BZh%d1AY&SY" % n for n in range(1, 10)))
XZ = Codec(
    "xz",
    lambda: lzma.LZMADecompressor(memlimit=limits.DECOMPRESSOR_BYTES),
    (b"\xfd7zXZ",),
    allowance=limits.LONG_WINDOW_ALLOWANCE,
)
ZSTD = Codec(
    "zstd",
    zstd.ZstdDecompressor,
    # A frame, or one of the 16 kinds that hold something else, such as pzstd's index.
    (b"\x28\xb5\x2f\xfd", *(b"%c\x2a\x4d\x18" % kind for kind in range(0x50, 0x60))),
    allowance=limits.LONG_WINDOW_ALLOWANCE,
)


class Decompressed(Pulled):
    """The content of the compressed stream at which `source` stands.

    It leaves `source` just after that stream. With `joined`, streams that follow one another
    are read as one, as `gunzip` reads them.
    """

    def __init__(
        self, source: Stream, codec: Codec, budget: Budget | None, joined: bool = False
    ) -> None:
        self._source = source
        self._codec = codec
        self._budget = budget
        self._joined = joined
        self._decompressor = codec.start()
        self._peeked = 0
        self._fault: Unreadable | None = None

    def pull(self, count: int) -> bytes:
        if self._fault:
            raise self._fault
        try:
            while not self._decompressor.eof or self._start_next():
                if output := self._step(min(count, self._codec.step)):
                    return output
        except Unreadable as fault:
            self._fault = fault
            raise
        return b""

    def _step(self, count: int) -> bytes:
        data = b""
        if self._decompressor.needs_input:
            # Input is only peeked at, until it is known how much of it is this stream's.
            self._source.read(self._peeked)
            data = self._source.peek(1)
            self._peeked = len(data)
            if not data:
                raise Unreadable("cut_off", f"the {self._codec.name} data ends too soon")
        try:
            output = self._decompressor.decompress(data, count)
        except Exception as error:  # each codec has its own class, and bz2's is OSError
            detail = f"bad {self._codec.name} data at or before byte {self.position} of its content"
            raise Unreadable("corrupt", f"{detail} ({error})") from error
        if self._decompressor.eof:
            self._source.read(self._peeked - len(self._decompressor.unused_data))
            self._peeked = 0
        if self._budget:
            self._budget.spend(len(output) // self._codec.allowance)
        return output

    def _start_next(self) -> bool:
        if not self._joined or not skip_bytes(self._source, b"\0"):
            return False
        self._decompressor = self._codec.start()
        return True


def skip_bytes(stream: Stream, padding: bytes) -> bool:
    """Pass over any run of the bytes in `padding`, and say whether more follows."""
    while ahead := stream.peek(1):
        if ahead[0] not in padding:
            return True
        stream.read(len(ahead) - len(ahead.lstrip(padding)))
    return False


def gunzipped(stream: Stream) -> Stream:
    """The content of a file that may be gzipped."""
    is_packed = stream.peek(1).startswith(GZIP.magic)
    return Decompressed(stream, GZIP, None, joined=True).stream() if is_packed else stream


def read_start(stream: Stream, whole: bool) -> bytes:
    """The head of a file that may be gzipped, or all of it; as much as can be read."""
    blocks: list[bytes] = []
    with suppress(Unreadable):
        stream = gunzipped(stream)
        for _ in range(limits.RECORD_BYTES // BUFFER_BYTES if whole else 1):
            blocks.append(stream.read1(BUFFER_BYTES))
            if not blocks[-1]:
                break
    return b"".join(blocks)
