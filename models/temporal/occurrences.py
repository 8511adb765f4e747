"""The days that a point covers: which Tuesday, which May or which Easter is meant.

Whatever cannot be placed raises ValueError.
"""

import datetime
from collections.abc import Callable, Iterable
from typing import NamedTuple

from onoma.models.languages import Language
from onoma.models.temporal import periods
from onoma.models.temporal.meanings import Point
from onoma.models.temporal.numeric import PIVOT, full_year
from onoma.models.temporal.periods import DAY, Period

YEARS = range(1000, 2200)
"""Outside these, a number is a year only with its era."""
NEAR_DAYS = 45
"""A date this near is meant whatever the tense: «ανακοίνωσε εκλογές για τις 6 Μαΐου»."""
LONG_UNITS = {"century": 100, "millennium": 1000}
_YEARS_AHEAD = 10
_LIVING_MEMORY = 120
"""Further off, as in "2,000 years ago", a count names no one year."""
_WEEK = 7
_JUST_GONE = 2
"""With no tense, «este martes» is up to so many days back, and else the one ahead."""
_Found = list[tuple[int, Period]]
"""Periods after their days from publication, the nearest first."""


class Anchor(NamedTuple):
    """The day of publication, and whether the sentence looks back (-1), ahead (1) or neither."""

    day: datetime.date | None
    tense: int
    language: Language


def place(point: Point, anchor: Anchor, strictly: int = 0) -> Period:
    """`strictly` asks for the nearest occurrence up to (-1) or from (1) the anchor's day."""
    if point.bare is not None or point.vague:
        raise ValueError("no one time")
    period = _named(point, anchor, strictly)
    if not (point.offset or point.around):
        return period
    if period.start != period.end:
        raise ValueError("counted from no one day")
    day = periods.moved(period.start, *point.offset) if point.offset else period.start
    return periods.shifted(day, 0, point.around or "day")


def _named(point: Point, anchor: Anchor, strictly: int) -> Period:
    if point.nth and point.nth[1] in LONG_UNITS:
        size = LONG_UNITS[point.nth[1]]
        return periods.months((point.nth[0] - 1) * size + 1, 1, 12 * size)
    if point.decade is not None:
        decade = _full_year(point.decade, anchor, 0) if point.decade < 100 else point.decade
        if decade % 10 or decade not in YEARS:
            raise ValueError("no such decade")
        return _narrow(point, periods.months(decade, 1, 120))
    if point.short_year is not None:
        year = _full_year(point.short_year, anchor, _YEARS_AHEAD, point.day is not None)
        return in_year(point, year, anchor.language)
    if point.year is not None:
        if point.year not in YEARS and not point.era:
            raise ValueError("not a year")
        return in_year(point, point.year, anchor.language)
    if anchor.day is None:
        raise ValueError("relative, with no date of publication")
    if point.shift:
        period = _shifted(point, anchor.day, anchor.language)
        if not point.side or period.days_from(anchor.day) or period.start == period.end:
            return period
        if anchor.day == period[point.side > 0]:
            raise ValueError("nothing is left of it, so the writer's week starts on another day")
        return (
            Period(anchor.day, period.end) if point.side > 0 else Period(period.start, anchor.day)
        )
    if point.is_yearly():
        return _yearly(point, anchor.day, anchor, strictly)
    if point.day:
        return _monthly(point, anchor.day, anchor, strictly)
    return _weekly(point, anchor.day, anchor, strictly)


def _full_year(short: int, anchor: Anchor, ahead: int, full_date: bool = False) -> int:
    if anchor.day:
        return full_year(short, anchor.day.year + ahead)
    if short < PIVOT and not full_date:
        raise ValueError("of either century")
    return full_year(short)


def _shifted(point: Point, today: datetime.date, language: Language) -> Period:
    assert point.shift is not None
    period = periods.shifted(today, *point.shift)
    unit = point.shift[1]
    if unit == "year":
        if abs(point.shift[0]) > _LIVING_MEMORY:
            raise ValueError("a round figure")
        return in_year(point, period.start.year, language)
    if unit == "day" and point.day:  # In «αύριο 3 Μαΐου» the stated day wins.
        return place(Point(month=point.month, day=point.day), Anchor(period.start, 0, language))
    if unit == "month" and point.day:
        return periods.one_day(period.start.replace(day=point.day))
    # "Monday two weeks from now" lies in the week that is counted to.
    if point.weekday and (unit == "week" or (unit == "day" and abs(point.shift[0]) >= _WEEK)):
        return periods.one_day(period.start + (point.weekday - period.start.isoweekday()) * DAY)
    fits = point.weekday is None or (unit == "day" and point.weekday == period.start.isoweekday())
    if point.month or point.day or point.feast or point.season or not fits:
        raise ValueError("its parts disagree")
    return _narrow(point, period)


def in_year(point: Point, year: int, language: Language) -> Period:
    """The point's day, month, season or feast in that year, or else the year."""
    if point.feast:
        return periods.feast(point.feast, year, language.data("dates").get("easter", "western"))
    if point.day is not None:
        return periods.one_day(datetime.date(year, point.month or 0, point.day))
    if point.weekday and point.nth and point.nth[1] == "week":
        week = in_year(point.but(weekday=None), year, language)
        return periods.one_day(week.start + (point.weekday - 1) * DAY)
    if point.weekday or (point.month is not None and not 1 <= point.month <= 12):
        raise ValueError("no one day or month")
    if point.month:
        return _narrow(point, periods.months(year, point.month, 1))
    whole = periods.season(point.season, year) if point.season else periods.months(year, 1, 12)
    return _narrow(point, whole)


def _narrow(point: Point, period: Period) -> Period:
    return periods.nth(period, *point.nth, point.length or 1) if point.nth else period


def _yearly(point: Point, today: datetime.date, anchor: Anchor, strictly: int) -> Period:
    way = strictly or anchor.tense
    if point.season == "":
        raise ValueError("a season of either hemisphere")
    if point.season and not way and point.direction is None:
        raise ValueError("any year's, as in: flu spreads in winter")
    found = _by_distance(
        lambda n: in_year(point, today.year + n, anchor.language), (-1, 0, 1), today
    )
    nearest = _first(found)
    near = abs(found[0][0]) <= NEAR_DAYS
    if point.direction and not (point.weekday and near):
        return _first(found, point.direction, 1)
    if near and not strictly:
        return nearest
    if not strictly and point.direction == 0:  # "This May" is the nearest, or else this year's.
        own = [pair for pair in found if pair[1].end.year == today.year]
        return _first(own) if found[0][0] * way < 0 and own and not point.weekday else nearest
    if point.weekday and not strictly:  # Further off, the weekday tells the year.
        return _first([pair for pair in found if pair[1].start.isoweekday() == point.weekday], way)
    return _first(found, way)


def _monthly(point: Point, today: datetime.date, anchor: Anchor, strictly: int) -> Period:
    """Which 26th. A weekday chooses among the months around; this week, the stated day wins."""

    def in_month(count: int) -> Period:
        first = periods.months(today.year, today.month + count, 1).start
        return periods.one_day(first.replace(day=point.day or 0))

    found = _by_distance(in_month, range(-2, 3), today)
    if not point.weekday or strictly:
        return _first(found, strictly or point.direction or anchor.tense)
    fitting = [pair for pair in found if pair[1].start.isoweekday() == point.weekday]
    this_week = [pair for pair in found if abs(pair[0]) < _WEEK]
    near = [pair for pair in fitting if abs(pair[0]) <= NEAR_DAYS and point.direction is None]
    # A weekday that fits a month further off leaves two readings. "Friday the 13th" is a byword.
    if not near and this_week and this_week[0] not in fitting and (fitting or point.day == 13):
        raise ValueError("its parts disagree")
    return _first([*near, *this_week, *fitting])


def _weekly(point: Point, today: datetime.date, anchor: Anchor, strictly: int) -> Period:
    if point.nth == (0, "weekend"):
        found = _by_distance(lambda n: periods.shifted(today, n, "weekend"), (-1, 0, 1), today)
    elif point.weekday and not point.nth:
        ahead = (point.weekday - today.isoweekday()) % _WEEK
        days = sorted(range(ahead - 2 * _WEEK, ahead + 2 * _WEEK, _WEEK), key=abs)
        found = [(count, periods.one_day(today + count * DAY)) for count in days]
    else:
        raise ValueError("nothing to place")
    if point.direction:
        least = {"day": 2, "week": 1 + _WEEK - today.isoweekday()}.get(point.skips or "", 1)
        twice = abs(point.direction) == 2  # «el lunes antepasado»
        return _first(found, 1 if point.direction > 0 else -1, _WEEK + 1 if twice else least)
    if (way := strictly or anchor.tense) or not found[0][0]:
        return _first(found, way)
    if point.direction is None and not (point.nth and abs(found[0][0]) == 1):
        raise ValueError("last week's or next week's")
    return _first(found, 1, -_JUST_GONE)


def _by_distance(
    make: Callable[[int], Period], keys: Iterable[int], today: datetime.date
) -> _Found:
    found = []
    for key in keys:
        try:
            period = make(key)
        except ValueError:  # The calendar has no such day.
            continue
        found.append((period.days_from(today), period))
    return sorted(found, key=lambda pair: abs(pair[0]))


def _first(found: _Found, way: int = 0, least: int = 0) -> Period:
    """The first that lies at least so many days back (-1) or ahead (1)."""
    for days, period in found:
        if days * way >= least:
            return period
    raise ValueError("no such day nearby")
