"""What the two ends of a range lend each other."""

from onoma.models.temporal.clocks import share_halves
from onoma.models.temporal.meanings import NOWHEN, Point


def share(first: Point, last: Point) -> tuple[Point, Point]:
    """Both ends, each with what only the other says; ValueError if a bare number stays bare.

    Years and months are left to the calendar, since "December to March 2015" spans two years.
    """
    if first.bare is not None:
        first = _like(first.bare, last, True)
    elif last.bare is not None:
        last = _like(last.bare, first, False)
    if first.decade is not None and last == Point(short_year=last.short_year):
        last = Point(decade=last.short_year)  # «δεκαετίες του '60 και του '70»
    if first.clock and last.clock:
        first, last = share_halves(first, last)
        if first.calendar() == NOWHEN:
            first = _on(first, last)
    elif first.shift and first.shift[1] == "month" and last == Point(day=last.day):
        last = last._replace(shift=first.shift)
    if first.nth and last.nth and first.nth[1] == last.nth[1] and not first.has_year():
        first = first._replace(month=first.month or last.month)
    return first._replace(era=first.era or last.era, vague=None), last._replace(vague=None)


def _on(time: Point, day: Point) -> Point:
    return day._replace(clock=time.clock, meridiem=time.meridiem, daypart=time.daypart)


def _like(number: int, other: Point, opens: bool) -> Point:
    """What a bare number means at the other end of a range from `other`."""
    if other.clock:
        return Point(clock=(number, 0))
    if other.day:
        return Point(day=number)
    if other.nth and opens:
        return other._replace(nth=(number, other.nth[1]))
    if other.era and opens:
        return Point(year=number)
    if other.decade is not None:
        return Point(decade=number)
    raise ValueError("a number of nothing")
