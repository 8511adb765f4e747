"""The list of a zip's members, read a piece at a time.

`zipfile` reads the whole directory, at 600 bytes a member, which each worker would have to do for
each unit of a zip of millions of pages. It reads nothing at all from a zip that has lost its end.
The layouts are those of PKWARE's APPNOTE, section 4.3.
"""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from onoma.archives.compression import DEFLATE, Decompressed
from onoma.archives.errors import Unreadable
from onoma.archives.streams import Budget, Stream, drain, find_bytes

_LOCAL = struct.Struct("<4s2xHHIIIIHH")
_CENTRAL = struct.Struct("<4s4xHHIIIIHHH8xI")
_END = struct.Struct("<4s8xII2x")
_END_64 = struct.Struct("<4s36xQQ")
_LOCATOR_BYTES = 20
_IN_ZIP64_FIELD = 0xFFFFFFFF
_ZIP64_FIELD, _UNICODE_NAME_FIELD = 0x0001, 0x7075
_SIZES_FOLLOW_DATA = 0x08
STORED, DEFLATED = 0, 8


class Member(NamedTuple):
    """What a zip says of one member."""

    name: bytes
    flags: int
    method: int
    dos_time: int
    crc: int
    stored_size: int
    size: int
    offset: int
    """Of its local header."""


class Listed(NamedTuple):
    """A member, and the bytes that its entry takes in the directory."""

    start: int
    stop: int
    member: Member


class Directory(NamedTuple):
    """Where the central directory lies."""

    start: int
    stop: int
    shift: int
    """The length of whatever stands before the zip, such as a program that unpacks it."""


def find_directory(stream: Stream) -> Directory | None:
    """The directory, or None if the file does not end with one."""
    size = stream.seek(0, io.SEEK_END)
    tail_start = stream.seek(max(0, size - (1 << 16) - 128))
    tail = stream.read()
    at = tail.rfind(b"PK\x05\x06")
    if at < 0 or at + _END.size > len(tail):
        return None
    _, length, offset = _END.unpack_from(tail, at)
    at_64 = at - _LOCATOR_BYTES - _END_64.size
    if at_64 >= 0 and tail.startswith(b"PK\x06\x06", at_64):
        at = at_64
        _, length, offset = _END_64.unpack_from(tail, at)
    start = tail_start + at - length
    if start < offset:
        return None
    if start > offset or not length:
        # In a zip that is cut off, the last directory may be that of a zip stored within it.
        stream.seek(0)
        if stream.read(4) == b"PK\x03\x04":
            return None
    return Directory(start, start + length, start - offset)


def listed_members(stream: Stream, directory: Directory) -> Iterator[Listed]:
    """Each member in `directory`. The caller may move `stream` in between."""
    position = directory.start
    while position < directory.stop:
        stream.seek(position)
        batch: list[Listed] = []  # so that a remote file is not asked for its two ends in turn
        try:
            while position < directory.stop and len(batch) < 4096:
                member = _read_listed(stream, directory.shift)
                if stream.tell() > directory.stop:
                    raise Unreadable("corrupt", "an entry runs past the end of the directory")
                batch.append(Listed(position, stream.tell(), member))
                position = stream.tell()
        finally:
            yield from batch


def _read_listed(stream: Stream, shift: int) -> Member:
    *facts, name_length, extra_length, comment_length, offset = _header(
        stream, _CENTRAL, b"PK\x01\x02"
    )
    rest = stream.read(name_length + extra_length + comment_length)
    member = Member._make((rest[:name_length], *facts, offset))
    if extra_length:
        member = _amend(member, rest[name_length : name_length + extra_length])
    return member._replace(offset=member.offset + shift) if shift else member


def read_local_header(stream: Stream) -> Member:
    """The member at which `stream` stands. It is left at the member's data."""
    offset = stream.tell()
    *facts, name_length, extra_length = _header(stream, _LOCAL, b"PK\x03\x04")
    member = Member._make((stream.read(name_length), *facts, offset))
    return _amend(member, stream.read(extra_length))


def walked_members(stream: Stream) -> Iterator[Member]:
    """The members of a zip without a directory, found by going from each to the next."""
    position = 0
    while True:
        stream.seek(position)
        if stream.read(4) == b"PK\x01\x02":
            return
        stream.seek(position)
        member = read_local_header(stream)
        if member.flags & _SIZES_FOLLOW_DATA:
            member = _measure(stream, member)
            position = stream.tell()
        else:
            position = min(stream.tell() + member.stored_size, stream.seek(0, io.SEEK_END))
        yield member


def _measure(stream: Stream, member: Member) -> Member:
    """Find the end of a member that was written before its size was known, and go past it."""
    start = stream.tell()
    if member.method == DEFLATED:
        content = Decompressed(stream, DEFLATE, Budget(stream))
        drain(content.stream())
        stored_size, size = stream.tell() - start, content.position
    else:
        stored_size = size = _distance_to_descriptor(stream, member)
    stream.seek(start + stored_size)
    after = stream.read(28)
    descriptor = after.removeprefix(b"PK\x07\x08")
    if len(descriptor) < 12:
        raise Unreadable("cut_off", "the file ends before a member's checksum")
    # The two sizes take 4 bytes each, or 8 in zip64: see where the next header stands.
    length = 12 if descriptor[12:14] in (b"PK", b"P", b"") else 20
    stream.seek(start + stored_size + len(after) - len(descriptor) + length)
    crc = int.from_bytes(descriptor[:4], "little")
    return member._replace(crc=crc, stored_size=stored_size, size=size)


def _distance_to_descriptor(stream: Stream, member: Member) -> int:
    start = stream.tell()
    while member.method == STORED and (at := find_bytes(stream, b"PK\x07\x08")) is not None:
        if stream.read(12)[8:] == ((at - start) & _IN_ZIP64_FIELD).to_bytes(4, "little"):
            return at - start
        stream.seek(at + 1)
    raise Unreadable("cut_off", "the end of a member cannot be found")


def _header(stream: Stream, layout: struct.Struct, signature: bytes) -> tuple[int, ...]:
    raw = stream.read(layout.size)
    if len(raw) < layout.size:
        raise Unreadable("cut_off", f"the zip ends at byte {stream.tell()}")
    if not raw.startswith(signature):
        raise Unreadable("corrupt", f"no zip header at byte {stream.tell() - layout.size}")
    return layout.unpack(raw)[1:]


def _amend(member: Member, extra: bytes) -> Member:
    """Apply the extra fields that hold 64-bit numbers and the name in UTF-8."""
    at = 0
    while at + 4 <= len(extra):
        kind, length = struct.unpack_from("<HH", extra, at)
        data = extra[at + 4 : at + 4 + length]
        at += 4 + length
        if kind == _UNICODE_NAME_FIELD and data[5:]:
            # A program that renames a member may leave this field as it was. The checksum tells.
            if data[:5] == struct.pack("<BI", 1, zlib.crc32(member.name)):
                member = member._replace(name=data[5:])
        elif kind == _ZIP64_FIELD:
            wide = iter(struct.unpack_from(f"<{len(data) // 8}q", data))
            size, stored_size, offset = (
                abs(next(wide, number)) if number == _IN_ZIP64_FIELD else number
                for number in (member.size, member.stored_size, member.offset)
            )
            member = member._replace(size=size, stored_size=stored_size, offset=offset)
    return member
