"""What a mention may say, before any calendar is consulted."""

from typing import Any, NamedTuple

MAY, LIKELY, MUST = 1, 2, 3
"""Whether a point counts from the story's last date: "the previous year" may, "the following
year" likely does, and "that day" must."""
_OF_THE_CLOCK = frozenset(("clock", "meridiem", "daypart", "zone"))
_OF_THE_YEAR = ("month", "bimester", "quarter", "third", "half")
_PLACING = frozenset(("year", "short_year", "decade", "shift"))


class Point:
    """One date or time, with None for what is left unsaid. Do not change it.

    It stores only what is said, which makes it several times as quick to build as a tuple.
    """

    year: int | None = None
    short_year: int | None = None
    era: str | None = None
    decade: int | None = None
    """Its first year, in two digits or four."""
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    season: str | None = None
    feast: str | None = None
    nth: tuple[int, str] | None = None
    """Which unit of a longer period: (3, "quarter"), or (-1, "week") for the last."""
    length: int | None = None
    """How many units make each of those: 9 in "the first nine months"."""
    shift: tuple[int, str] | None = None
    """How many units from the day of publication."""
    direction: int | None = None
    """Whether the weekday, month, season or feast is the last one (-1), this, or the next."""
    skips: str | None = None
    """What that passes over: "last Monday" a day, and "next Friday" the rest of the week."""
    offset: tuple[int, str] | None = None
    """How far the day meant is from the day named: "two days after". A unit may be a weekday."""
    around: str | None = None
    """The unit that is meant, of which a day is named: "the week of"."""
    side: int | None = None
    """Only the period's days up to (-1) or from (1) publication are meant: "later this year"."""
    story: int | None = None
    bare: int | None = None
    """A number that only a neighbour can explain, as in «[3] έως [5 Μαΐου]»."""
    vague: bool | None = None
    """ "Now" has a value only at the end of a range."""
    clock: tuple[int, ...] | None = None
    meridiem: str | None = None
    daypart: str | None = None
    zone: str | None = None

    def __init__(self, **said: Any) -> None:
        self.__dict__ = said

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and self.__dict__ == other.__dict__

    def but(self, **changes: Any) -> "Point":
        """The same with these changes; None unsays a field."""
        said = self.__dict__ | changes
        for name, value in changes.items():
            if value is None:
                del said[name]
        return Point(**said)

    def is_only(self, name: str) -> bool:
        """Whether this field is all that it says."""
        return len(self.__dict__) == 1 and name in self.__dict__

    def has_day(self) -> bool:
        """Whether it says more than a time of day."""
        return not _OF_THE_CLOCK.issuperset(self.__dict__)

    def calendar(self) -> "Point":
        """What it says of the day, without the time."""
        return Point(**{k: v for k, v in self.__dict__.items() if k not in _OF_THE_CLOCK})

    def has_year(self) -> bool:
        """Whether it names a year, in figures or as "last year"."""
        counted = self.shift is not None and self.shift[1] == "year"
        return counted or self.year is not None or self.short_year is not None

    def in_week(self) -> bool:
        """Whether it counts weeks, as in "Monday of last week"."""
        return self.shift is not None and self.shift[1] == "week"

    def is_yearly(self) -> bool:
        """Whether it names a part of a year."""
        if self.month or self.season is not None or self.feast:
            return True
        return self.nth is not None and self.nth[1] in _OF_THE_YEAR

    def is_one_day(self) -> bool:
        """Whether it names a single day."""
        counted = self.shift is not None and self.shift[1] == "day"
        counted |= self.nth is not None and self.nth[1] in ("day", *"1234567")
        return bool(self.day or self.weekday or self.feast or counted) and not self.around

    def recurs(self) -> bool:
        """Whether it comes round again, so that the sentence must say which one is meant."""
        if self.direction or not _PLACING.isdisjoint(self.__dict__):
            return False
        return bool(self.weekday or self.day or self.is_yearly()) or self.nth == (0, "weekend")


class Range(NamedTuple):
    """From one point to another."""

    first: Point
    last: Point
    listed: bool = False
    """They are two dates joined by "and", and make a range only if they touch."""
    side: int | None = None
    """If each end is a mention of its own, which one this is: 0 or 1."""


class Duration(NamedTuple):
    """Amounts of units, tied to no date."""

    amounts: tuple[tuple[float, str], ...]
    rank: int = 0
    """1 for "the first nine months" and -1 for "the last", which a year beside them would place."""
    directed: bool = False
    """It has a rank or a direction of its own, as in "the next six months"."""

    def as_part(self) -> Point | None:
        """The same as a part of some longer period, if it has a rank."""
        [(count, unit), *others] = self.amounts
        if others or count % 1 or not self.rank:
            return None
        return Point(nth=(self.rank, unit), length=int(count))


Reading = Point | Range | Duration


def points(reading: Reading | None) -> tuple[Point, ...]:
    """The one or two points of a reading; a duration has none."""
    if isinstance(reading, Point):
        return (reading,)
    return reading[:2] if isinstance(reading, Range) else ()
