"""The record headers of WARC (ISO 28500; a WET file is one too) and of ARC, its forerunner."""

import base64
import hashlib
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from onoma.archives import limits
from onoma.archives.errors import Unreadable
from onoma.archives.streams import Stream, too_large

_ARC_LINE = re.compile(
    rb"([a-zA-Z][a-zA-Z0-9+.-]*:.*?) \S+ (\d{12,14})\d* (\S+) (?:.* )?(\d{1,14})\s*"
)
_ARC_LINE_BYTES = 1 << 14


class Header(NamedTuple):
    """What a crawler says of one record."""

    kind: str
    """A WARC-Type, such as `response` or `revisit`."""
    url: str | None
    date: bytes
    content_type: bytes
    length: int
    incomplete: str | None = None
    """Why the record holds only some of what was served."""
    digest: bytes = b""
    """The WARC-Block-Digest, such as `sha1:DR5MBP7O...`."""

    def contradicts(self, block: bytes) -> bool:
        """Whether the header has a digest, of a usual kind, that is not that of `block`."""
        algorithm, _, stated = self.digest.upper().rstrip(b"=").partition(b":")
        if algorithm not in (b"SHA1", b"SHA256"):
            return False
        actual = hashlib.new(algorithm.decode(), block, usedforsecurity=False).digest()
        spellings = (base64.b32encode(actual).rstrip(b"="), base64.b16encode(actual))
        return len(stated) in map(len, spellings) and stated not in spellings

    @property
    def captured(self) -> datetime | None:
        """The time of the capture in UTC, if it can be read."""
        try:
            time = datetime.fromisoformat(self.date.decode())
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
        except (ValueError, OverflowError):
            return None


class Dialect(NamedTuple):
    """How the records of a format are framed."""

    read_header: Callable[[Stream], Header]
    opening: bytes
    """How a record that is worth finding begins. A URL may have it in capitals."""
    next_record: re.Pattern[bytes]
    """Matches the start of any record, or as much of it as there is."""


def _read_warc_header(stream: Stream) -> Header:
    line = stream.readline(16)
    if not b"WARC/".startswith(line[:5]):
        raise Unreadable("corrupt", "no WARC record begins here")
    fields: dict[bytes, bytes] = {}
    name = b""
    room = limits.HEADER_BYTES
    while (line := stream.readline(room)) not in (b"\r\n", b"\n"):
        room -= len(line)
        if not room:
            raise too_large("WARC header", limits.HEADER_BYTES)
        if not line:
            raise Unreadable("cut_off", "the data ends in a record's header")
        if name and line[0] in b" \t":  # a value that is folded over lines
            fields[name] = (fields[name] + b" " + line.strip()).strip()
            continue
        name, _, value = line.partition(b":")
        fields[name := name.lower()] = value.strip()
    length = fields.get(b"content-length", b"")
    if not length.isdigit() or len(length) > 14 or b"warc-type" not in fields:
        raise Unreadable("corrupt", "the WARC header lacks a type or a length")
    incomplete = None
    if b"warc-truncated" in fields:
        incomplete = f"the crawler cut it short ({_text(fields[b'warc-truncated'])[:40]})"
    elif b"warc-segment-number" in fields:
        incomplete = "it is stored in segments, which are not joined"
    return Header(
        _text(fields[b"warc-type"]).lower(),
        _text(fields.get(b"warc-target-uri", b"").strip(b"<>")) or None,
        fields.get(b"warc-date", b""),
        fields.get(b"content-type", b""),
        int(length),
        incomplete,
        fields.get(b"warc-block-digest", b""),
    )


def _read_arc_header(stream: Stream) -> Header:
    line = stream.readline(_ARC_LINE_BYTES)
    if not line.endswith(b"\n") and len(line) < _ARC_LINE_BYTES:
        raise Unreadable("cut_off", "the data ends in a record's header")
    # Spaces in URLs were never escaped, so the fields are found by their shapes.
    match = _ARC_LINE.fullmatch(line) if line.count(b" ") < 100 else None
    if not match:
        raise Unreadable("corrupt", "no ARC record begins here")
    url, date, content_type, length = match.groups()
    kind = "warcinfo" if url.lower().startswith(b"filedesc:") else "response"
    return Header(kind, _text(url), date[:8] + b"T" + date[8:], content_type, int(length))


def _text(value: bytes) -> str:
    return value.decode(errors="backslashreplace")


WARC = Dialect(_read_warc_header, b"WARC/", re.compile(rb"WARC/|WA?R?C?$"))
ARC = Dialect(
    _read_arc_header,
    b"http",
    re.compile(rb"(?:https?|ftps?|dns|whois|news|gopher|filedesc):|[a-z]+$", re.IGNORECASE),
)
