"""From what a mention says to its value, given when it was published."""

import datetime

from onoma.models.temporal.clocks import iso_time, minutes
from onoma.models.temporal.durations import iso_duration
from onoma.models.temporal.meanings import Duration, Point, Range, Reading, points
from onoma.models.temporal.occurrences import LONG_UNITS, Anchor, place
from onoma.models.temporal.periods import DAY, Period

Value = tuple[str | None, datetime.date | None, datetime.date | None]
"""ISO 8601, the first day and the last."""
UNKNOWN: Value = (None, None, None)
_TURN = 17
"""A range of days runs over a month's end only if it lasts a fortnight at most."""


def evaluate(reading: Reading, anchor: Anchor) -> Value:
    """The value of `reading`, or UNKNOWN."""
    try:
        if isinstance(reading, Point):
            return _point(reading, anchor)
        if isinstance(reading, Duration):
            return iso_duration(reading), None, None
        if reading.first.clock or reading.last.clock:
            return _hours(reading, anchor)
        return _ancient(reading) if reading.first.era == "bc" else _days(reading, anchor)
    except (ValueError, KeyError, OverflowError):
        if isinstance(reading, Range) and reading.side is not None:
            return evaluate(points(reading)[reading.side], anchor)  # They were no range after all.
        return UNKNOWN


def _point(point: Point, anchor: Anchor) -> Value:
    if point.era == "bc":
        return "/".join(map(_iso_year, _years(point))), None, None
    if not point.clock:
        period = place(point, anchor)
        return period.iso(), period.start, period.end
    day = _day_of(point, anchor)
    return f"{day or ''}{iso_time(point)}", day, day


def _day_of(time: Point, anchor: Anchor, strictly: int = 0) -> datetime.date | None:
    """A time keeps its value where its day cannot be told."""
    if not time.has_day():
        return None
    try:
        start, end = place(time, anchor, strictly)
    except (ValueError, KeyError, OverflowError):
        return None
    return start if start == end else None


def _hours(span: Range, anchor: Anchor) -> Value:
    first, last = span.first, span.last
    if not (first.clock and last.clock) or (span.listed and span.side is None):
        raise ValueError("not one stretch")
    start = _day_of(first, anchor)
    if not last.has_day() or last.calendar() == first.calendar():
        end = start and start + (minutes(last) < minutes(first)) * DAY
    else:
        end = start and _day_of(last, anchor._replace(day=start) if last.recurs() else anchor, 1)
        if not (start and end and (start, minutes(first)) <= (end, minutes(last))):
            raise ValueError("it ends before it starts")
    ends = [
        (f"{day or ''}{iso_time(time)}", day, day) for day, time in ((start, first), (end, last))
    ]
    return (f"{ends[0][0]}/{ends[1][0]}", start, end) if span.side is None else ends[span.side]


def _days(span: Range, anchor: Anchor) -> Value:
    first, last = span.first, span.last
    # The end that says more is placed first: "3 May 2015 to 10 June", "May 27 to the 3rd".
    leans, recurs = first.recurs(), last.recurs()
    last_leads = leans and (last.is_yearly() or (anchor.tense < 0 and not first.is_yearly()))
    if recurs and (last.offset or not last_leads):
        opening = place(first, anchor)
        closing = place(last, anchor._replace(day=opening.start), 1)
    else:
        # «Ιανουάριος-Μάρτιος 2012»: the first is the latest that comes before the last.
        closing = place(last, anchor)
        # What "will run from October to March" has not all but ended.
        over_new_year = leans and recurs and (first.month or 0) > (last.month or 12)
        # Nor has what, with no tense, is under way.
        runs = anchor.tense or (anchor.day and anchor.day.month >= (first.month or 0)) or 0
        if over_new_year and runs > 0 and anchor.day and closing.start <= anchor.day:
            closing = place(last, anchor._replace(day=closing.end + DAY), 1)
        leans &= first.direction is None
        opening = place(first, anchor._replace(day=closing.start), -1) if leans else closing
        # "From Friday to 5 May" starts on this Friday, and "Friday the 22nd" is a Friday.
        fits = first.weekday == opening.start.isoweekday() and (first.day or last.weekday)
        if not leans or (first.weekday and not first.month and not fits):
            opening = place(first, anchor)
        # «20-10 Ιουνίου» is no range, though «από τις 28 έως τις 3 Ιουνίου» may be.
        if first.is_only("day") and 0 < opening.start.day - closing.start.day < _TURN:
            raise ValueError("it ends before it starts")
    if opening.start > closing.end:
        raise ValueError("it ends before it starts")
    if span.side is not None:
        period = closing if span.side else opening
    elif span.listed and opening.end + DAY != closing.start:
        raise ValueError("two separate dates")
    else:
        period = Period(opening.start, closing.end)
    iso = period.iso()
    return f"{period.start}/{period.end}" if "W" in iso and span.side is None else iso, *period


def _ancient(span: Range) -> Value:
    first, last = _years(span.first), _years(span.last)
    if first[0] > last[-1] or (span.listed and span.side is None):
        raise ValueError("not one stretch")
    years = [first[0], last[-1]] if span.side is None else (first, last)[span.side]
    return "/".join(map(_iso_year, years)), None, None


def _years(point: Point) -> list[int]:
    """The year, or the first and last of a century. ISO 8601 has a year 0, so 490 BC is -489."""
    if point.nth:
        size = LONG_UNITS[point.nth[1]]
        years = [(point.nth[0] - 1) * size + 1, point.nth[0] * size]
    else:
        years = [point.year or 0]
    if not 1 <= years[0] <= years[-1] <= 10_000:
        raise ValueError("no year")
    return [1 - year for year in reversed(years)] if point.era == "bc" else years


def _iso_year(year: int) -> str:
    """A date column cannot hold the years before Christ, so they have only this."""
    return f"-{-year:04}" if year < 0 else f"{year:04}"
