"""Whether an export's 03/04/2012 is in April or March, as its other rows show.

The evidence is always the start of the file, so that every unit of it comes to the same answer.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import wraps

from onoma.archives.errors import Unreadable
from onoma.archives.formats.base import Entry, RecordReader
from onoma.archives.formats.row_dates import DayAndMonth
from onoma.archives.records import WHOLE, Outcome, Record

UNSETTLED = (
    "dates such as 03/04/2012 can be read two ways, so those articles have none; "
    "give --date-order dmy or --date-order mdy"
)
_ENOUGH_DATES = 1000
_MOST_CHARACTERS = 64_000_000
"""A sorted export settles nothing before the 13th day. This is a month of a large agency's wire."""
_ROW_CHARACTERS = 500
"""What holding a row costs beside its text."""


class _Evidence:
    """The dates with one possible order among the first rows of a file."""

    def __init__(self) -> None:
        self._votes: Counter[str] = Counter()
        self._characters = 0
        self.is_complete = False

    def add(self, outcome: Outcome) -> None:
        self._characters += _ROW_CHARACTERS
        if isinstance(outcome, Record):
            self._characters += len(outcome.content)
            if isinstance(outcome.date, DayAndMonth) and len(outcome.date.readings) == 1:
                self._votes.update(outcome.date.readings.keys())
                self.is_complete = self._votes.total() >= _ENOUGH_DATES
        self.is_complete |= self._characters >= _MOST_CHARACTERS

    def applied(self, outcome: Outcome) -> Outcome:
        if not isinstance(outcome, Record) or not isinstance(outcome.date, DayAndMonth):
            return outcome
        order = next(iter(self._votes)) if len(self._votes) == 1 else ""
        day = outcome.date.readings.get(order) or str(outcome.date) or None
        return outcome._replace(date=day, warning=None if day else UNSETTLED)


def settling_dates(read: RecordReader) -> RecordReader:
    """`read`, with each `DayAndMonth` replaced by a plain date or a warning."""

    @wraps(read)
    def settled(entry: Entry) -> Iterator[Outcome]:
        evidence, held = _Evidence(), list[Outcome]()
        has_start = not entry.share.start and entry.share.stop is None
        try:
            for outcome in read(entry):
                if has_start and not evidence.is_complete:
                    evidence.add(outcome)
                date = outcome.date if isinstance(outcome, Record) else None
                if not held and not isinstance(date, DayAndMonth):
                    yield outcome
                    continue
                waits = not evidence.is_complete and (
                    held or len(getattr(date, "readings", "")) > 1
                )
                if waits and has_start:
                    held.append(outcome)
                    continue
                if waits:
                    _survey(read, entry, evidence)
                yield from map(evidence.applied, (*held, outcome))
                held.clear()
        except Exception:
            yield from map(evidence.applied, held)
            raise
        yield from map(evidence.applied, held)

    return settled


def _survey(read: RecordReader, entry: Entry, evidence: _Evidence) -> None:
    """Complete `evidence` from the start of a divided file, and leave its stream where it was."""
    position = entry.stream.tell()
    entry.stream.seek(0)
    try:
        for outcome in read(replace(entry, share=WHOLE)):
            evidence.add(outcome)
            if evidence.is_complete:
                break
    except Unreadable:
        pass  # the unit that has the damage reports it
    evidence.is_complete = True
    entry.stream.seek(position)
