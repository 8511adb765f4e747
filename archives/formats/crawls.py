"""WARC, WET and ARC files, plain or with each record gzipped.

A share is a range of bytes that begins with a record. The framing is read here because warcio and
FastWARC both return half a page from a file that is cut off, and raise nothing.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from onoma.archives import limits
from onoma.archives.compression import GZIP, Decompressed, skip_bytes
from onoma.archives.errors import Unreadable
from onoma.archives.formats.base import Entry
from onoma.archives.formats.captures import read_capture
from onoma.archives.formats.crawl_headers import ARC, WARC, Dialect
from onoma.archives.records import Outcome, Share
from onoma.archives.streams import Budget, Stream, Window, drain, find_bytes

_GZIP_MAGIC = GZIP.magic[0]
_LINE_ENDS = b"\r\n"
_PADDING = b"\r\n\0"
_GAP = 4
"""The bytes of line ends after a WARC record. ARC has one, which proves nothing."""
_PROOF_BYTES = 1 << 17
"""How far records must follow one another before a place is trusted as a border of units. It is
twice the longest run that gzip stores verbatim, so a crawl inside a gzipped record cannot pass."""
_SEARCH_BYTES = 1 << 20
"""How far the planner looks for a border before it moves on."""


def is_gzipped_crawl(head: bytes) -> bool:
    """Whether `head` begins a gzipped WARC or ARC whose gzip members hold whole records."""
    # bgzip, which marks itself with BC, cuts wherever its block is full.
    return head[12:14] != b"BC" and _gunzip_start(head).startswith((b"WARC/", b"filedesc:"))


def plan(entry: Entry, size: int) -> Iterator[Share]:
    """Shares that begin at records, found by a short search near each border."""
    crawl = _Crawl.of(entry)
    step = entry.settings.unit_bytes
    start = 0
    for near in range(step, size, step):
        if near > start and (border := crawl.find_border(near)) is not None:
            yield Share(start, border, border - start)
            start = border
        elif not start and near >= 8 * max(step, _SEARCH_BYTES):
            break  # gzipped as a whole
    yield Share(start, None, size - start)


def read(entry: Entry) -> Iterator[Outcome]:
    """An outcome for each record. After damage, reading goes on at the next record found."""
    crawl = _Crawl.of(entry)
    stream, (start, stop, *_) = entry.stream, entry.share
    if start:
        stream.seek(start)
    elif not stream.peek(1):
        raise Unreadable("cut_off", "the file is empty")
    damaged = 0
    while True:
        offset = stream.tell()
        try:
            more = skip_bytes(stream, _PADDING)
            offset = stream.tell()
            if not more or (stop is not None and offset >= stop):
                return
            yield from crawl.read_at(offset)
        except Unreadable as fault:
            damaged += 1
            place = crawl.place if crawl.offset == offset else f"#byte={offset}"
            go_on = stream.seekable() and damaged < limits.DAMAGED_PLACES
            go_on = go_on and fault.reason != "expands_too_far"
            found = go_on and crawl.find_record(offset + 1, stop) is not None
            if not found and (stop is None or not go_on) and fault.reason != "cut_off":
                fault.detail += "; what follows was not read"
            yield entry.reject(fault, place)
            if not found:
                return


@dataclass
class _Crawl:
    entry: Entry
    dialect: Dialect
    gzipped: bool
    offset: int = -1
    place: str = ""
    """That of the record being read, which is in the gzip member or plain record at `offset`."""

    @classmethod
    def of(cls, entry: Entry) -> "_Crawl":
        head = entry.stream.peek(1)
        gzipped = head.startswith(_GZIP_MAGIC) or entry.name.lower().endswith(".gz")
        start = _gunzip_start(head) if gzipped else head
        named_arc = entry.name.lower().endswith((".arc", ".arc.gz"))
        is_arc = start.startswith(b"filedesc:") or (named_arc and not start.startswith(b"WARC/"))
        return cls(entry, ARC if is_arc else WARC, gzipped and not head.startswith(b"WARC/"))

    def read_at(self, offset: int) -> Iterator[Outcome]:
        """The record at which the stream stands, or all those of the gzip member there."""
        self.offset, self.place = offset, f"#byte={offset}"
        if not self.gzipped:
            yield from self._read_record(self.entry.stream, checksum_follows=False)
            return
        member = self._open_member()
        while skip_bytes(member, _PADDING):
            inner = member.tell()
            self.place = f"#byte={offset}+{inner}" if inner else f"#byte={offset}"
            yield from self._read_record(member, checksum_follows=not inner)

    def _open_member(self) -> Stream:
        # In the outermost file each member has its own budget, whichever unit it falls in.
        entry = self.entry
        budget = entry.budget if entry.depth else Budget(entry.stream)
        return Decompressed(entry.stream, GZIP, budget).stream()

    def _read_record(self, stream: Stream, checksum_follows: bool) -> Iterator[Outcome]:
        header = self.dialect.read_header(stream)
        if checksum_follows:  # which vouches for the record at less cost
            header = header._replace(digest=b"")
        outcome = read_capture(self.entry, stream, header, self.place)
        end = stream.tell()
        try:
            ends_well = self._ends_well(stream, trust_gap=not checksum_follows)
        except Unreadable:
            if not checksum_follows:  # then the fault lies after this record
                yield outcome
                self.place = self.place.partition("+")[0] + f"+{end}"
                self.offset = self.offset if self.gzipped else -1
            raise
        if not ends_well:
            raise Unreadable("corrupt", "the record does not end where its header says")
        yield outcome

    def _ends_well(self, stream: Stream, trust_gap: bool = True) -> bool:
        """Pass the line ends after a record, and say whether they, or what follows, are right."""
        end = stream.tell()
        if not skip_bytes(stream, _LINE_ENDS) or (trust_gap and stream.tell() - end >= _GAP):
            return True
        return bool(self.dialect.next_record.match(stream.peek(1)[:16]))

    def find_record(self, start: int, stop: int | None) -> int | None:
        """Move to the first thing from `start` on that begins as a record does."""
        stream = self.entry.stream
        marker = _GZIP_MAGIC if self.gzipped else self.dialect.opening
        stream.seek(start)
        any_case = self.dialect is ARC and not self.gzipped
        while (offset := find_bytes(stream, marker, stop, any_case)) is not None:
            if self._begins_record(stream):
                return stream.seek(offset)
            stream.seek(offset + 1)
        return None

    def _begins_record(self, stream: Stream) -> bool:
        if self.gzipped:
            return _gunzip_start(stream.read(1024)).lower().startswith(self.dialect.opening.lower())
        if self.dialect is WARC:
            return stream.readline(16).rstrip() in (b"WARC/1.0", b"WARC/1.1", b"WARC/0.18")
        try:
            stream.seek(stream.tell() - 1)
            return stream.read(1) == b"\n" and bool(self.dialect.read_header(stream))
        except Unreadable:
            return False

    def find_border(self, near: int) -> int | None:
        """A place soon after `near` from which whole records follow one another."""
        start = near
        for _ in range(8):
            offset = self.find_record(start, near + _SEARCH_BYTES)
            if offset is None or self._records_follow(offset):
                return offset
            start = offset + 1
        return None

    def _records_follow(self, offset: int) -> bool:
        stream = self.entry.stream
        try:
            while stream.tell() < offset + _PROOF_BYTES and skip_bytes(stream, _PADDING):
                if self.gzipped:
                    drain(self._open_member())
                    continue
                Window(stream, self.dialect.read_header(stream).length).skip_rest()
                end = stream.tell()
                # Two gaps together are the end of a crawl and of the record that holds it.
                if not self._ends_well(stream) or stream.tell() - end >= 2 * _GAP:
                    return False
        except Unreadable:
            return False
        return True


def _gunzip_start(data: bytes) -> bytes:
    if not data.startswith(_GZIP_MAGIC):
        return b""
    try:
        return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(data[:2048], 16)
    except zlib.error:
        return b""
