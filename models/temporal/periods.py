"""Calendar arithmetic: stretches of whole days, and their names in ISO 8601."""

import datetime
import re
from functools import lru_cache
from typing import NamedTuple

from dateutil import easter

DAY = datetime.timedelta(1)
MONTHS = {"month": 1, "bimester": 2, "quarter": 3, "third": 4, "half": 6, "year": 12, "decade": 120}
_DAYS = {"day": 1, "week": 7, "fortnight": 15}
_SEASONS = {"WI": 0, "SP": 3, "SU": 6, "FA": 9}
_EASTERS = {"orthodox": easter.EASTER_ORTHODOX, "western": easter.EASTER_WESTERN}


class Period(NamedTuple):
    """From one day to another, both included."""

    start: datetime.date
    end: datetime.date

    def iso(self) -> str:
        """A day, week, month or year, or else an interval of the largest of those that fits."""
        start, end = self
        if start == end:
            return start.isoformat()
        first, last = start.isoformat(), end.isoformat()
        if start.day == 1 and (end + DAY).day == 1:
            length = 4 if start.month == 1 and end.month == 12 else 7
            first, last = first[:length], last[:length]
        elif start.weekday() == 0 and (end - start).days == 6:
            return "{:04}-W{:02}".format(*start.isocalendar())
        return first if first == last else f"{first}/{last}"

    def days_from(self, day: datetime.date) -> int:
        """How far after `day` it starts, or (below 0) before it it ended; 0 if it holds `day`."""
        if day < self.start:
            return (self.start - day).days
        return (self.end - day).days if self.end < day else 0


def one_day(day: datetime.date) -> Period:
    """Just that day."""
    return Period(day, day)


@lru_cache(4096)
def months(year: int, month: int, count: int) -> Period:
    """`count` months from that one on. A month outside 1 to 12 runs into other years."""
    first_year, first = divmod(12 * year + month - 1, 12)
    next_year, after = divmod(12 * year + month + count - 1, 12)
    end = datetime.date(next_year, after + 1, 1) - DAY
    return Period(datetime.date(first_year, first + 1, 1), end)


def season(name: str, year: int) -> Period:
    """Three months in the northern hemisphere. A winter has the year of its January."""
    return months(year, _SEASONS[name], 3)


def feast(rule: str, year: int, church: str) -> Period:
    """The day of `12-25`, `easter-48` or `11/4/4+1` (after November's fourth Thursday)."""
    if "/" in rule:
        month, number, weekday, later = map(int, re.split("[/+]", rule))
        return one_day(nth(months(year, month, 1), number, str(weekday)).start + later * DAY)
    if not rule.startswith("easter"):
        return one_day(datetime.date(year, int(rule[:2]), int(rule[3:])))
    if year < 1583:
        raise ValueError("Easter is reckoned only in the Gregorian calendar")
    return one_day(easter.easter(year, _EASTERS[church]) + int(rule[6:]) * DAY)


def moved(day: datetime.date, count: int, unit: str) -> datetime.date:
    """The day so many units later; a month's 31st may become another's last."""
    if unit.isdigit():  # "The Monday after"
        return day + count * ((count * (int(unit) - day.isoweekday()) - 1) % 7 + 1) * DAY
    if unit in _DAYS:
        return day + count * (14 if unit == "fortnight" else _DAYS[unit]) * DAY
    first, last = months(day.year, day.month + count * MONTHS[unit], 1)
    return min(first + (day.day - 1) * DAY, last)


def shifted(day: datetime.date, count: int, unit: str) -> Period:
    """The unit that lies `count` of them from the one that holds `day`."""
    if unit == "day":
        return one_day(day + count * DAY)
    if unit in ("week", "weekend"):
        sunday = day + (7 * count + 6 - day.weekday()) * DAY
        return Period(sunday - (6 if unit == "week" else 1) * DAY, sunday)
    if unit == "century":
        return months((day.year - 1) // 100 * 100 + 100 * count + 1, 1, 1200)
    size = MONTHS[unit]
    return months(0, ((12 * day.year + day.month - 1) // size + count) * size + 1, size)


def nth(within: Period, number: int, unit: str, length: int = 1) -> Period:
    """The `number`th run of `length` units in a period; -1 is its last.

    A unit may be a weekday, as "1" to "7". A single week, or a year's weeks, run from Monday to
    Sunday and belong to the period that holds their Thursday, as in ISO 8601.
    """
    if unit == "week" and (length == 1 or (within.end - within.start).days >= 364):
        thursday = nth(within, number, "4").start
        low, high = sorted((0, length - 1 if number > 0 else 1 - length))
        return Period(shifted(thursday, low, unit).start, shifted(thursday, high, unit).end)
    if unit == "weekend":
        return shifted(nth(within, number, "6").start, 0, unit)
    if unit.isdigit():
        start = within.end - 6 * DAY if number < 0 else within.start + 7 * (number - 1) * DAY
        found = one_day(start + (int(unit) - start.isoweekday()) % 7 * DAY)
    elif unit in _DAYS:
        size = _DAYS[unit] * length * DAY
        start = within.end + DAY - size if number < 0 else within.start + (number - 1) * size
        # The second half of a month, or its third ten days, ends with it.
        spare = (within.end - start - size).days + 1
        found = Period(
            start, within.end if size.days >= 10 and abs(spare) <= 2 else start + size - DAY
        )
    elif unit == "half" and (within.end - within.start).days < 31:
        return nth(within, number, "day", 15)
    elif number < 0:
        count = MONTHS[unit] * length
        found = months(within.end.year, within.end.month + 1 - count, count)
    else:
        count = MONTHS[unit] * length
        found = months(within.start.year, within.start.month + (number - 1) * count, count)
    if not within.start <= found.start <= found.end <= within.end:
        raise ValueError(f"no such {unit}")
    return found
