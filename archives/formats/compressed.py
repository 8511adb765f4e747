"""A file compressed as a whole with gzip, bzip2, xz or zstd."""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from onoma.archives.compression import BZIP2, GZIP, XZ, ZSTD, Codec, Decompressed
from onoma.archives.errors import Unreadable
from onoma.archives.formats.base import Entry
from onoma.archives.streams import Stream, Window, buffered, read_limited
from onoma.common.zstd import zstd

_CODECS = (GZIP, BZIP2, XZ, ZSTD)
_MAGIC = tuple(magic for codec in _CODECS for magic in codec.magic)
_DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"
_INNER_SUFFIX = dict.fromkeys(["gz", "gzip", "bz2", "xz", "zst", "zstd"], "") | dict.fromkeys(
    ["tgz", "tbz", "tbz2", "txz", "tzst"], ".tar"
)


def claims(name: str, head: bytes) -> bool:
    """Whether a file is compressed, or is named as if it were."""
    return head.startswith(_MAGIC) or name.rpartition(".")[2].lower() in _INNER_SUFFIX


def read(entry: Entry) -> Iterator[Entry]:
    """The content, under the same `source`."""
    stem, _, suffix = entry.name.rpartition(".")
    inner = _INNER_SUFFIX.get(suffix.lower())
    name = entry.name if inner is None else stem + inner
    head = entry.stream.peek(1)
    for codec in _CODECS:
        if head.startswith(codec.magic):
            if head.startswith(_DICTIONARY_FRAME):
                codec = _with_dictionary(entry.stream)
            stream = Decompressed(entry.stream, codec, entry.budget, joined=True).stream()
            yield replace(entry, name=name, stream=stream, depth=entry.depth + 1)
            return
    # A browser may undo the compression of a download and keep its name. Text is then readable.
    is_text = len(head) >= 16 and {*head[:16]}.isdisjoint(range(9))
    if not is_text and head[257:262] != b"ustar":
        raise Unreadable("corrupt", f"it does not begin as a .{suffix} file does")
    yield replace(entry, name=name, depth=entry.depth + 1)


def _with_dictionary(stream: Stream) -> Codec:
    """Read the frame with which a `.warc.zst` may begin: the dictionary of all the others."""
    size = int.from_bytes(stream.read(8)[4:], "little")
    content = read_limited(Window(stream, size).stream(), "zstd dictionary")
    if content.startswith(ZSTD.magic):
        packed = Decompressed(buffered(io.BytesIO(content)), ZSTD, None)
        content = read_limited(packed.stream(), "zstd dictionary")
    try:
        return ZSTD._replace(start=partial(zstd.ZstdDecompressor, zstd.ZstdDict(content)))
    except ValueError as error:
        raise Unreadable("corrupt", f"bad zstd dictionary ({error})") from error
