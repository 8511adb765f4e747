"""HTTP responses as crawlers store them: as they came over the wire, or partly undone."""

import io
import re
from typing import NamedTuple

from onoma.archives import limits
from onoma.archives.compression import DEFLATE, GZIP, ZLIB, ZSTD, Decompressed
from onoma.archives.errors import Unreadable
from onoma.archives.streams import buffered, check_expansion, read_limited, too_large

_STATUS = re.compile(rb"\s{0,4}HTTP/\S{1,4} +(\d{3})")
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_FIELD = re.compile(
    rb"\n(content-(?:type|length|encoding)|transfer-encoding) ?:"
    rb"([^\r\n]*(?:\r?\n[ \t][^\r\n]*)*+)",  # a value may be folded over lines
    re.IGNORECASE,
)
_CHARSET = re.compile(rb"charset\s*=\s*[\"']?([\w.:-]{1,40})", re.IGNORECASE)
_CHUNK_SIZE = re.compile(rb"([0-9a-fA-F]{1,16})[ \t]*(?:;[^\n]*)?\r?\n")
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?a-zA-Z][\x20-\x7e\s]{4}")


class Response(NamedTuple):
    """The head of a response."""

    status: int
    fields: dict[bytes, bytes]
    """Those that say what the body is, in lower case."""
    body_start: int


def parse_response(block: bytes) -> Response | None:
    """The head with which `block` begins, or None if it is not HTTP."""
    start = 0
    while status := _STATUS.match(block, start):
        end = _END_OF_HEAD.search(block, start)
        stop = end.end() if end else len(block)
        if not status[1].startswith(b"1") or stop == len(block):  # else "100 Continue"
            fields = _FIELD.findall(block, start, stop)
            lower = {name.lower(): b" ".join(value.lower().split()) for name, value in fields}
            return Response(int(status[1]), lower, stop)
        start = stop
    return None


def charset_of(content_type: bytes) -> str | None:
    """The encoding that a Content-Type declares."""
    match = _CHARSET.search(content_type)
    return match[1].decode() if match else None


def decode_body(body: bytes, fields: dict[bytes, bytes]) -> bytes:
    """Undo chunking and compression; raise `Unreadable` if some of the body is missing.

    Many crawlers undo them and leave the headers, so each header is checked against the bytes.
    """
    transfer = fields.get(b"transfer-encoding", b"")
    declared = fields.get(b"content-length", b"")
    if b"chunked" in transfer:
        body = _join_chunks(body) if _CHUNK_SIZE.match(body) else body
    elif declared.isdigit() and len(body) < int(declared[:18]):
        # A wrong length is forgiven if the page is plainly whole, or compression will tell.
        compressed = b"content-encoding" in fields and not _MARKUP.match(body)
        if not compressed and b"</html>" not in body[-256:].lower():
            raise Unreadable(
                "cut_off", f"the crawler got {len(body)} of {int(declared[:18])} bytes"
            )
    codings = re.findall(rb"[\w-]+", fields.get(b"content-encoding", b"") + b"," + transfer)
    for coding in reversed(codings[: limits.NESTING]):
        if body and not _MARKUP.match(body):
            body = _decompress(body, coding)
    return _decompress(body, b"gzip")  # some servers compress without saying so


def _join_chunks(body: bytes) -> bytes:
    chunks: list[bytes] = []
    position = 0
    while line := _CHUNK_SIZE.match(body, position):
        size = int(line[1], 16)
        if not size:
            return b"".join(chunks)
        position = line.end() + size
        chunks.append(body[line.end() : position])
        if position >= len(body):
            break
        position += 2 if body[position] == ord("\r") else 1
    if body[position:].strip() == b"0":
        return b"".join(chunks)
    raise Unreadable("cut_off", "the response lacks its last chunk")


def _decompress(body: bytes, coding: bytes) -> bytes:
    if coding == b"br":
        content = _unbrotli(body)
    else:
        codec = next((codec for codec in (GZIP, ZSTD) if body.startswith(codec.magic)), None)
        if codec is None and coding == b"deflate":
            codec = ZLIB if body.startswith(ZLIB.magic) else DEFLATE
        if codec is None:
            if coding in (b"compress", b"x-compress", b"sdch", b"dcb", b"dcz"):
                raise Unreadable("unsupported", f"the body is encoded with {coding.decode()}")
            return body
        source = buffered(io.BytesIO(body))
        content = read_limited(Decompressed(source, codec, None).stream(), "page")
        # Only another stream of the same kind continues the body; servers also append litter.
        if codec.magic and body.startswith(codec.magic, source.tell()):
            source.seek(0)
            content = read_limited(Decompressed(source, codec, None, True).stream(), "page")
    check_expansion(len(body), len(content))
    return content


def _unbrotli(body: bytes) -> bytes:
    import brotli

    decompressor = brotli.Decompressor()
    try:
        content: bytes = decompressor.process(body, output_buffer_limit=limits.RECORD_BYTES + 1)
    except brotli.error as error:
        raise Unreadable("corrupt", "bad brotli data") from error
    if len(content) > limits.RECORD_BYTES:
        raise too_large("page")
    if not decompressor.is_finished():
        raise Unreadable("cut_off", "the brotli data ends too soon")
    return content
