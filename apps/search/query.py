"""What a user asks for."""

import calendar
import datetime
import re
from dataclasses import dataclass

from onoma.common.errors import OnomaError

MATCHES = {"all": "All the words", "any": "Any of the words", "phrase": "The exact phrase"}
ORDERS = {"best": "Best first", "newest": "Newest first", "oldest": "Oldest first"}
MAX_CHARACTERS = 1_000
MAX_NAMES = 20

_YEAR_FIRST = re.compile(r"(?P<year>\d{4})(?:[-/.](?P<month>\d\d?)(?:[-/.](?P<day>\d\d?))?)?")
_YEAR_LAST = re.compile(r"(?:(?P<day>\d\d?)[-/.])?(?P<month>\d\d?)[-/.](?P<year>\d{4})")


@dataclass(frozen=True)
class Period:
    """Days from `first` to `last`, both included."""

    first: datetime.date
    last: datetime.date

    @classmethod
    def between(cls, since: str | None, until: str | None) -> "Period | None":
        """From the start of one year, month or day to the end of another. Either may be empty.

        >>> str(Period.between("1974-07", "1975").last)
        '1975-12-31'
        >>> str(Period.between("3/10/2000", None).first)
        '2000-10-03'
        """
        if not since and not until:
            return None
        first = _days(since)[0] if since else datetime.date.min
        last = _days(until)[1] if until else datetime.date.max
        if first > last:
            raise OnomaError(f"the period from {since} to {until} ends before it starts")
        return cls(first, last)


@dataclass(frozen=True)
class Query:
    """Documents must meet every part that is given. No part has a syntax of its own."""

    words: str = ""
    match: str = "all"
    people: tuple[str, ...] = ()
    organizations: tuple[str, ...] = ()
    locations: tuple[str, ...] = ()
    """Each also finds the places within it."""
    entities: tuple[str, ...] = ()
    """Values of `entity_id`, or of a `name_id` that is no entity's."""
    published: Period | None = None
    mentioned: Period | None = None
    """The document names a date that lies wholly in it."""
    order: str = "best"
    authors: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    """A document is in one section, so any of these will do."""

    def __post_init__(self) -> None:
        names = self.people + self.organizations + self.locations + self.entities
        names += self.authors + self.sections
        if len(self.words) + sum(map(len, names)) > MAX_CHARACTERS or len(names) > MAX_NAMES:
            raise OnomaError(
                f"a search takes at most {MAX_CHARACTERS:,} characters and {MAX_NAMES} names"
            )
        for value, choices in ((self.match, MATCHES), (self.order, ORDERS)):
            if value not in choices:
                raise OnomaError(f"{value!r} is not one of {', '.join(choices)}")

    def names(self) -> list[tuple[str, str]]:
        """Each name asked for, after its entity type."""
        return [
            *(("PERSON", name) for name in self.people),
            *(("ORGANIZATION", name) for name in self.organizations),
            *(("LOCATION", name) for name in self.locations),
        ]


def _days(text: str) -> tuple[datetime.date, datetime.date]:
    try:
        if not (found := _YEAR_FIRST.fullmatch(text.strip()) or _YEAR_LAST.fullmatch(text.strip())):
            raise ValueError
        year, month, day = found.group("year", "month", "day")
        first = datetime.date(int(year), int(month or 1), int(day or 1))
        last_month = int(month or 12)
        last_day = int(day or calendar.monthrange(first.year, last_month)[1])
        return first, datetime.date(first.year, last_month, last_day)
    except ValueError:
        raise OnomaError(
            f"{text!r} is not a date; write it as 2004, 2004-08, 2004-08-13 or 13/8/2004"
        ) from None
