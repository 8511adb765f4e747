"""Brings any copy of the documents up to date, from the tables' record of changes.

A copy remembers the last run that it has in full, and moves that mark only when everything has
arrived. Writing a document or removing one can be repeated, so after a crash or a missed night
it is enough to send all that changed since the mark.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from onoma.common.errors import OnomaError
from onoma.models.knowledge import knowledge
from onoma.pipelines.index.documents import Document, read_documents
from onoma.pipelines.index.places import is_linked
from onoma.pipelines.store import Tables

FORMAT = 2
"""Of the indexes. It rises with any change to their fields, or to the rules of words or places."""


@dataclass(frozen=True)
class Mark:
    """How far a copy has followed which tables."""

    tables: str
    run: int = 0
    finished: str | None = None
    """When that run ended. It differs if the tables were restored and the run made again."""
    format: int = FORMAT
    knowledge: str | None = None
    """The digest of the knowledge table that its places came from."""
    linked: bool = False

    @classmethod
    def at(cls, tables: Tables, run: int) -> "Mark":
        """The mark of a copy that has all of `run`."""
        finished = tables.report(run)["finished"] if run else None
        return cls(tables.id, run, finished, FORMAT, knowledge().digest, is_linked(tables))

    @classmethod
    def from_json(cls, stored: Any, owner: object) -> "Mark":
        """Read a stored mark, refusing a newer format."""
        try:
            if stored["format"] > FORMAT:
                raise OnomaError(
                    f"{owner} has format {stored['format']} and this Onoma reads up to {FORMAT}; "
                    "upgrade Onoma"
                )
            return cls(**stored)
        except (KeyError, TypeError):
            return cls("")  # It leads to no tables, so the copy is made again.

    def to_json(self) -> dict[str, Any]:
        """The mark as it is stored."""
        return asdict(self)

    def leads_to(self, tables: Tables) -> bool:
        """Whether the copy holds the documents of one of these tables' runs."""
        if self.run > tables.run:
            return False
        theirs = Mark.at(tables, self.run)
        return (self.tables, self.finished) == (theirs.tables, theirs.finished)

    def is_readable(self) -> bool:
        """Whether the copy has this Onoma's fields and places."""
        return (self.format, self.knowledge) == (FORMAT, knowledge().digest)


@dataclass(frozen=True)
class Delivery:
    """What brings a copy up to the last run of `tables`."""

    tables: Tables
    batches: Iterable[list[Document]]
    removed: Sequence[str]
    new_fields: bool
    """The copy is older than this Onoma: it needs today's definition, and gets every document."""

    @property
    def mark(self) -> Mark:
        """That of a copy which has had it all."""
        return Mark.at(self.tables, self.tables.run)


class Target(Protocol):
    """A copy of the documents. `str` of it names it for the user."""

    disposable: bool
    """Whether it may be emptied without asking, when it cannot be brought up to date."""

    def opened(self) -> AbstractContextManager[object]:
        """Holds its lock or its connection."""

    def mark(self) -> Mark | None:
        """None if the copy does not exist yet."""

    def clear(self, mark: Mark) -> None:
        """Start again with no documents."""

    def write(self, delivery: Delivery) -> None:
        """Remove some documents, add or replace others, and only then store the mark."""

    def count(self) -> int | None:
        """How many documents it holds, if it can tell."""


@dataclass
class Update:
    """What one copy was sent."""

    target: str
    run: int = 0
    written: int = 0
    removed: int = 0

    def __str__(self) -> str:
        sent = f"{self.written:,} documents written, {self.removed:,} removed"
        return f"{self.target}: {sent}; up to date with run {self.run}"


def follow(location: str | os.PathLike[str], target: Target, rebuild: bool = False) -> Update:
    """Make `target` hold exactly the documents of the tables at `location`."""
    Tables(location)  # With no tables to follow, nothing is created.
    update = Update(str(target))
    with target.opened():
        # A run that commits meanwhile may delete the files being read: catch up with it too.
        while True:
            tables = Tables(location)
            try:
                _catch_up(tables, target, rebuild, update)
            except FileNotFoundError:
                if tables.is_current():
                    raise
            if tables.is_current():
                break
            rebuild = False
        held, expected = target.count(), tables.report()["totals"]["documents"]
    if held not in (None, expected):
        raise OnomaError(
            f"{target} holds {held:,} documents and the tables {expected:,}, so something else "
            "has changed it; run `onoma index` with --rebuild"
        )
    return update


def _catch_up(tables: Tables, target: Target, rebuild: bool, update: Update) -> None:
    mark = target.mark()
    if mark and not rebuild and not mark.leads_to(tables):
        if not target.disposable:
            raise OnomaError(
                f"{target} was fed from other tables; choose another, "
                "or run `onoma index` with --rebuild to replace it"
            )
        rebuild = True
    outdated = mark is not None and not rebuild and mark != Mark.at(tables, mark.run)
    if mark and target.disposable and not rebuild:
        # A removed document's text lingers in an index's files, and an erased one's must not.
        later = range(mark.run + 1, tables.run + 1)
        rebuild = outdated or any(tables.report(run)["documents"]["erased"] for run in later)
    if mark is None or rebuild:
        target.clear(Mark.at(tables, 0))
        batches, removed = read_documents(tables), []
    elif mark.run < tables.run:
        changes = tables.changes_since(mark.run)
        batches = read_documents(tables, changes.written if mark.run and not outdated else None)
        removed = changes.removed.to_pylist()
    else:
        # An outdated copy on a server is still whole, and is renewed with the next run.
        update.run = tables.run
        return

    def counted() -> Iterator[list[Document]]:
        for batch in batches:
            update.written += len(batch)
            yield batch

    target.write(Delivery(tables, counted(), removed, outdated and not rebuild))
    update.run, update.removed = tables.run, update.removed + len(removed)
