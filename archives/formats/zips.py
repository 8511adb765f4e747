"""Zip, and WACZ, which is a zip with WARC files under `archive/`, or with other WACZs.

A share is a stretch of the central directory, in bytes.
"""

import lzma
from collections.abc import Iterator
from datetime import UTC, datetime

from zlib_ng.zlib_ng import crc32

from onoma.archives import limits
from onoma.archives.compression import (
    BZIP2,
    DEFLATE,
    XZ,
    ZSTD,
    Codec,
    Decompressed,
    Decompressor,
    read_start,
)
from onoma.archives.errors import Unreadable
from onoma.archives.formats import zip_directory
from onoma.archives.formats.base import Entry
from onoma.archives.formats.pages import reason_to_skip
from onoma.archives.formats.zip_directory import DEFLATED, STORED, Member
from onoma.archives.issues import choose, find_claims, may_be_scan
from onoma.archives.records import WHOLE, Outcome, Share, Skipped
from onoma.archives.streams import Budget, Pulled, Stream, Window, check_expansion, seekable

_CODECS = {DEFLATED: DEFLATE, 12: BZIP2, 93: ZSTD, 95: XZ}
_LZMA = 14
_ENCRYPTED = 0x01
_FARTHEST_MEMBER = 1 << 43
"""8 TiB. Past twice that, ext4 refuses a seek as if the disk had failed."""
_MEMBER_COST = 1024
"""What opening a member weighs in planning, in bytes."""
_CRAWL_SUFFIXES = (b".warc", b".warc.gz", b".wet", b".wet.gz", b".arc.gz")


def plan(entry: Entry, size: int) -> Iterator[Share | tuple[Share, Entry]]:
    """Runs of members, from the directory. The files of an issue stay in one."""
    directory = zip_directory.find_directory(entry.stream)
    if directory is None:
        return
    start, weight = directory.start, 0
    issue_ends, together_until = _issue_ends(entry, directory), 0
    for position, end, member in zip_directory.listed_members(entry.stream, directory):
        divisible = _is_divisible(member) and member.size > entry.settings.unit_bytes
        may_cut = position >= together_until
        divisible &= may_cut
        together_until = max(together_until, issue_ends.get(position, 0))
        if weight and may_cut and (divisible or weight >= entry.settings.unit_bytes):
            yield Share(start, position, weight)
            weight = 0
        if divisible:
            share = Share(position, end, member.size)
            yield share, _open(entry, member, entry.member_name(member.name))
            continue
        if not weight:
            start = position
        weight += member.stored_size + _MEMBER_COST
    if weight:
        yield Share(start, directory.stop, weight)


def _issue_ends(entry: Entry, directory: zip_directory.Directory) -> dict[int, int]:
    """Where in the directory the files of each issue end, by where they begin."""
    members = {
        name: listed
        for listed in zip_directory.listed_members(entry.stream, directory)
        if may_be_scan(name := entry.member_name(listed.member.name))
    }

    def read(name: str, whole: bool) -> bytes:
        try:
            return read_start(_open(entry, members[name].member, name).stream, whole)
        except Unreadable:
            return b""

    claims = find_claims(list(members), read)
    issues = choose({claim: claim.files(members.__contains__) for claim in claims})
    spans = ([members[name] for name in (mets, *parts)] for mets, parts in issues.items())
    return {min(span).start: max(span).stop for span in spans}


def read(entry: Entry) -> Iterator[Outcome | Entry]:
    """The members in the order of the directory."""
    with seekable(entry.stream) as (stream, fault):
        entry.stream = stream
        directory = zip_directory.find_directory(stream)
        if directory and entry.share.stop:
            directory = directory._replace(start=entry.share.start, stop=entry.share.stop)
        holds_only_metadata = _is_wacz(entry.name) and not entry.share.stop
        for item in _read_listed(entry, directory) if directory else _salvage(entry, set()):
            holds_only_metadata &= isinstance(item, Skipped)
            yield item
        if fault:
            raise fault
        if holds_only_metadata:
            detail = "the WACZ holds no crawl; if it lists other WACZ files, name those as inputs"
            raise Unreadable("unsupported", detail)


def _read_listed(entry: Entry, directory: zip_directory.Directory) -> Iterator[Outcome | Entry]:
    seen: set[int] = set()
    taken = 0
    try:
        for _, _, member in zip_directory.listed_members(entry.stream, directory):
            # Members that together outsize the zip share their data, which only bombs do.
            taken += min(member.stored_size, directory.stop)
            if taken > 4 * directory.stop:
                raise Unreadable("expands_too_far", "the members of the zip overlap")
            seen.add(member.offset)
            yield from _read_member(entry, member)
    except Unreadable as fault:
        if entry.share.stop or fault.reason == "expands_too_far":
            raise
        yield from _salvage(entry, seen)


def _salvage(entry: Entry, seen: set[int]) -> Iterator[Outcome | Entry]:
    """What can be read without the directory, then the reject that says where that ended."""
    place, last = 0, "before its first member"
    try:
        for member in zip_directory.walked_members(entry.stream):
            place, last = entry.stream.tell(), f"after {entry.member_name(member.name)!r}"
            if member.offset not in seen:
                yield from _read_member(entry, member)
        fault = Unreadable("corrupt", "the zip's directory is damaged; its members were read")
    except Unreadable as error:
        fault = Unreadable(error.reason, f"{error.detail}; the zip cannot be read {last}")
    yield entry.reject(fault, f"#byte={place}")


def _read_member(entry: Entry, member: Member) -> Iterator[Outcome | Entry]:
    name = entry.member_name(member.name)
    if name.endswith("/") or not (name or member.size):
        return
    reason = reason_to_skip(name)
    if _is_wacz(entry.name) and not (name.startswith("archive/") or _is_wacz(name)):
        reason = "crawl_metadata"
    if reason:
        yield entry.skip(reason, f"!/{name}")
        return
    try:
        yield _open(entry, member, name)
    except Unreadable as fault:
        yield entry.reject(fault, f"!/{name}")


def _is_wacz(name: str) -> bool:
    return name.lower().endswith(".wacz")


def _open(entry: Entry, member: Member, name: str) -> Entry:
    if member.flags & _ENCRYPTED:
        raise Unreadable("encrypted", "the member needs a password; unpack the zip first")
    check_expansion(member.stored_size, member.size)
    if not 0 <= member.offset <= _FARTHEST_MEMBER:
        raise Unreadable("corrupt", "the directory places the member outside the zip")
    entry.stream.seek(member.offset)
    zip_directory.read_local_header(entry.stream)
    # Each member of the outermost zip has its own budget, whichever unit it falls in.
    budget = entry.budget if entry.depth else Budget(entry.stream)
    content: Pulled = Window(entry.stream, member.stored_size)
    if member.method != STORED:
        stored = content.stream()
        content = Decompressed(stored, _codec(member, stored), budget)
    if not _is_divisible(member):
        content = _Checked(content, member)
    opened = entry.member(name, content.stream(), _time(member.dos_time))
    opened.budget, opened.share = budget, entry.share.inner or WHOLE
    return opened


def _is_divisible(member: Member) -> bool:
    """Whether a member is a crawl that can be read from the middle, without the zip's CRC."""
    return member.method == STORED and member.name.lower().endswith(_CRAWL_SUFFIXES)


def _codec(member: Member, stored: Stream) -> Codec:
    if member.method == _LZMA:
        # A version, a length and the properties; the .lzma format wants the size after them.
        header = stored.read(9)[4:] + member.size.to_bytes(8, "little")

        def start() -> Decompressor:
            decompressor = lzma.LZMADecompressor(lzma.FORMAT_ALONE, limits.DECOMPRESSOR_BYTES)
            try:
                decompressor.decompress(header)
            except lzma.LZMAError as error:
                raise Unreadable("corrupt", f"bad lzma data ({error})") from error
            return decompressor

        return Codec("lzma", start)
    if member.method not in _CODECS:
        raise Unreadable(
            "unsupported",
            f"zip compression method {member.method} cannot be read (9 is Deflate64); "
            "unpack the zip first",
        )
    return _CODECS[member.method]


def _time(dos: int) -> datetime | None:
    date, time = divmod(dos, 1 << 16)
    try:
        day = datetime(1980 + (date >> 9), date >> 5 & 15, date & 31, tzinfo=UTC)
        return day.replace(hour=time >> 11, minute=time >> 5 & 63, second=(time & 31) * 2)
    except ValueError:
        return None


class _Checked(Pulled):
    """A member's content, held to its stated size and checksum."""

    def __init__(self, content: Pulled, member: Member) -> None:
        self._content = content
        self._member = member
        self._crc = 0

    def pull(self, count: int) -> bytes:
        data = self._content.pull(count)
        self._content.position += len(data)
        self._crc = crc32(data, self._crc)
        length = self._content.position
        if length > self._member.size or (not data and length < self._member.size):
            raise Unreadable("corrupt", "the member is not of its stated size")
        if length == self._member.size and self._crc != self._member.crc:
            raise Unreadable("corrupt", "the member fails its checksum")
        return data
