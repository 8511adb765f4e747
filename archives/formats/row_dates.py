"""The dates of exports: typed, counted from an epoch, or written in digits in some order."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache

from onoma.archives.errors import Unreadable

_DIGITS = re.compile(r"(?:[^\W\d]+\.?,? )?(\d{1,4}) ?([/.-]) ?(\d{1,2}) ?\2 ?(\d{1,4})(?!\d)")
_NUMBER = re.compile(r"-?\d{1,19}(?=(?:[.,]\d*)?$)")
_LAST_SHORT_YEAR = 35
"""Two-digit years up to this are of the 2000s; later ones are of the 1900s."""
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_UNIX_EPOCH = datetime(1970, 1, 1)


class DayAndMonth(str):
    """A date that ends in its year: the day that it is when taken alone, or "" if that is open."""

    readings: dict[str, str]
    """The day that it is in each order that fits."""


def row_date(value: object, order: str | None) -> str | None:
    """`value` as an ISO date. One with words is returned as it is, for the language pack."""
    if isinstance(value, date):
        return value.isoformat()[:10]
    return None if value is None else _read(str(value).strip()[:200], order)


@lru_cache(maxsize=1 << 14)
def _read(text: str, order: str | None) -> str | None:
    if number := _NUMBER.match(text):
        return _from_number(number[0])
    written = _DIGITS.match(text)
    if not written:
        return text or None
    first, separator, second, third = written.groups()
    if len(first) == 4:
        return _day(first, second, third)
    readings = {
        "dmy": _day(third, second, first),
        "mdy": _day(third, first, second),
        "ymd": _day(first, second, third) if len(third) <= 2 else None,
    }
    if order:
        if readings[order] is None and any(readings.values()):
            raise Unreadable("bad_date", f"the date {text!r} does not fit --date-order {order}")
        return readings[order]
    day_first, month_first = readings["dmy"], readings["mdy"]
    if day_first == month_first:
        return day_first
    # Those who put the month first seldom write dots.
    is_open = day_first and month_first and separator != "."
    day = DayAndMonth("" if is_open else day_first or month_first)
    day.readings = {name: found for name in ("dmy", "mdy") if (found := readings[name])}
    return day


def _day(year: str, month: str, day: str) -> str | None:
    if len(year) not in (2, 4):
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) <= _LAST_SHORT_YEAR else 1900
    try:
        return date(century + int(year), int(month), int(day)).isoformat()
    except ValueError:
        return None


def _from_number(digits: str) -> str | None:
    length = len(digits.lstrip("-"))
    is_compact = length in (8, 12, 14) and digits.startswith(("18", "19", "20"))
    if is_compact and (day := _day(digits[:4], digits[4:6], digits[6:8])):
        return day
    if len(digits) == 5 and digits.isdigit() and int(digits) < 60_000:
        return (_SPREADSHEET_EPOCH + timedelta(days=int(digits))).date().isoformat()
    if length < 9:
        return None  # a year alone, or a placeholder such as 0
    seconds = int(digits)
    while abs(seconds) >= 10**10:  # milliseconds, microseconds or nanoseconds
        seconds //= 1000
    return (_UNIX_EPOCH + timedelta(seconds=seconds)).date().isoformat()
