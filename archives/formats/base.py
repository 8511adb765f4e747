"""What a format is given, and what it must provide."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from onoma.archives.errors import Unreadable
from onoma.archives.records import WHOLE, Outcome, Reject, Share, Skipped
from onoma.archives.settings import ReadSettings
from onoma.archives.streams import Budget, Stream


@dataclass(slots=True)
class Entry:
    """An open file, or an open member of a container."""

    source: str
    file: str
    name: str
    """The file name or member path, less the suffixes of compression already undone."""
    stream: Stream
    budget: Budget
    settings: ReadSettings
    modified: datetime | None
    depth: int = 0
    share: Share = WHOLE
    container: object = None
    """What the zip or tar that it is a member of holds back for later members."""

    def member(self, name: str, stream: Stream, modified: datetime | None) -> "Entry":
        """The entry for a member of this container."""
        return Entry(
            self.member_source(name),
            self.file,
            name,
            stream,
            self.budget,
            self.settings,
            modified or self.modified,
            self.depth + 1,
        )

    def member_source(self, name: str) -> str:
        """The `source` of a member of this container."""
        return f"{self.source}!/{name}"

    def member_name(self, raw: bytes) -> str:
        """A member's path as text, with forward slashes."""
        try:
            name = raw.decode()
        except UnicodeDecodeError:
            name = raw.decode(self.settings.name_encoding, "backslashreplace")
        return name.replace("\\", "/").removeprefix("./").lstrip("/")

    def reject(self, fault: Unreadable, place: str = "") -> Reject:
        """The reject for `fault`. `place` is added to the source: `#row=7`, say."""
        return Reject(self.source + place, self.file, fault.reason, fault.detail)

    def skip(self, reason: str, place: str = "") -> Skipped:
        """The note that this entry, or the record at `place` in it, is no document."""
        return Skipped(self.source + place, self.file, reason)


Reader = Callable[[Entry], Iterator[Outcome | Entry]]
"""Yields the outcomes of `entry.share` in stored order, and an `Entry` for each member, which is
read before the reader goes on. It may raise `Unreadable` to give up on the rest."""

RecordReader = Callable[[Entry], Iterator[Outcome]]
"""The reader of a format that is no container."""

Planner = Callable[[Entry, int], Iterator[Share | tuple[Share, Entry]]]
"""Given an entry and its size, yields shares that hold each record once. With a share that is one
large member, it may yield that member, to be divided further."""


def moment(seconds: float | None) -> datetime | None:
    """Seconds since 1970 as a time in UTC; None if they are absent or absurd."""
    try:
        return datetime.fromtimestamp(seconds, UTC) if seconds else None
    except (OverflowError, OSError, ValueError):
        return None
