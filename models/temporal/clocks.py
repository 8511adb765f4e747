"""Times of day: which half of the day is meant, and ISO 8601."""

from onoma.models.temporal.meanings import Point

_DAY = 24 * 60
_DUSK: dict[str | None, int] = {"EV": 5, "NI": 6}
"""An earlier hour of the evening or the night is after midnight."""


def hour_of(point: Point) -> int:
    """The hour on a clock of 24. With no word for the half of the day, it is as printed."""
    assert point.clock is not None
    hour, late = point.clock[0], point.daypart in ("EV", "NI")
    if hour == 12 and (point.meridiem == "am" or late):
        return 24 if late and not any(point.clock[1:]) else 0
    afternoon = point.meridiem == "pm" or point.daypart == "AF"
    afternoon |= (point.daypart == "MI" and hour < 6) or hour >= _DUSK.get(point.daypart, 12)
    return hour + 12 if hour < 12 and afternoon and point.meridiem != "am" else hour


def iso_time(point: Point) -> str:
    """`T21:30`; ValueError if no clock shows it."""
    assert point.clock is not None
    hour, *rest = point.clock
    if not 0 <= hour <= 24 or max(rest) > 59 or (hour == 24 and max(rest)):
        raise ValueError("no such time")
    return "T" + ":".join(f"{part:02}" for part in (hour_of(point), *rest)) + (point.zone or "")


def minutes(point: Point) -> int:
    """Minutes since midnight."""
    assert point.clock is not None
    return 60 * hour_of(point) + point.clock[1]


def later(point: Point, count: int) -> Point:
    """The time so many minutes on, within a day."""
    if not 0 < count < _DAY:
        raise ValueError("not within a day")
    return Point(clock=divmod((minutes(point) + count) % _DAY, 60)).but(zone=point.zone)


def share_halves(first: Point, last: Point) -> tuple[Point, Point]:
    """Two ends of a stretch. One that names no half of the day takes the one nearer the other."""
    assert first.clock is not None and last.clock is not None
    if last.clock[0] == 12 and last.meridiem == "am" and hour_of(first) < 12:
        last = last.but(meridiem="pm")  # «10-12 π.μ.» ends at noon.
    if _is_open(first) and not _is_open(last) and (last.meridiem or last.daypart):
        first = min(_halves(first), key=lambda half: (minutes(last) - minutes(half) - 1) % _DAY)
    elif _is_open(last) and (first.meridiem or first.daypart or hour_of(first) <= 12):
        late = min(_halves(last), key=lambda half: (minutes(half) - minutes(first) - 1) % _DAY)
        # "9 to 5" ends in the afternoon, but «09:00-11:00» is as printed.
        last = late if first.meridiem or first.daypart or minutes(last) < minutes(first) else last
    zone = first.zone or last.zone
    return first.but(zone=zone), last.but(zone=zone)


def _is_open(point: Point) -> bool:
    return bool(point.clock and 1 <= point.clock[0] <= 12) and not (point.meridiem or point.daypart)


def _halves(point: Point) -> list[Point]:
    return [point.but(meridiem=half) for half in ("am", "pm")]
