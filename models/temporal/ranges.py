"""What the two ends of a range lend each other."""

from onoma.models.temporal.clocks import share_halves
from onoma.models.temporal.meanings import Point


def share(first: Point, last: Point) -> tuple[Point, Point]:
    """Both ends, each with what only the other says; ValueError if a bare number stays bare.

    Years and months are left to the calendar, since "December to March 2015" spans two years.
    """
    if first.bare is not None:
        first = _like(first.bare, last, True)
    elif last.bare is not None:
        last = _like(last.bare, first, False)
    if first.decade is not None and last.is_only("short_year"):
        last = Point(decade=last.short_year)  # «δεκαετίες του '60 και του '70»
    if first.clock and last.clock and not (first.has_day() and last.has_day()):
        first, last = share_halves(first, last)
        if not first.has_day():
            first = last.but(clock=first.clock, meridiem=first.meridiem, daypart=first.daypart)
    elif first.shift and first.shift[1] == "month" and last.is_only("day"):
        last = last.but(shift=first.shift)
    elif first.is_only("weekday") and last.in_week() and (first.weekday or 0) < (last.weekday or 0):
        first = first.but(shift=last.shift, story=last.story)
    if first.nth and last.nth and first.nth[1] == last.nth[1] and not first.has_year():
        first = first.but(month=first.month or last.month)
    if last.era and not first.era:
        first = first.but(era=last.era)
    if first.vague or last.vague:
        return first.but(vague=None), last.but(vague=None)
    return first, last


def _like(number: int, other: Point, opens: bool) -> Point:
    """What a bare number means at the other end of a range from `other`."""
    if other.clock:
        return Point(clock=(number, 0))
    if other.day:
        return Point(day=number)
    if other.nth and opens:
        return other.but(nth=(number, other.nth[1]))
    if other.era and opens:
        return Point(year=number)
    if other.decade is not None:
        return Point(decade=number)
    raise ValueError("a number of nothing")
