"""From a row of items to a point in time. The grammar serves every language."""

import itertools
import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from onoma.models.temporal.lexer import Item
from onoma.models.temporal.meanings import MAY, MUST, Point

Fields = dict[str, Any]
_Clause = Callable[..., Fields]


def whole(number: Any) -> int:
    """`number` as an integer; ValueError if it has a fraction."""
    if number % 1:
        raise ValueError
    return int(number)


def _short(number: Any) -> int:
    if whole(number) > 99:
        raise ValueError
    return whole(number)


def _year(number: Any) -> Fields:
    return {"short_year" if number < 100 else "year": whole(number)}


def _date(day: Any, month: str, year: Any = None) -> Fields:
    fields = {"day": whole(day), "month": int(month)}
    return fields if year is None else fields | _year(year)


def _in_unit(unit: str, wanted: str, **fields: Any) -> Fields:
    if unit != wanted:
        raise ValueError
    return fields


def _relative(way: str, unit: str) -> Fields:
    if unit in ("fortnight", "hour", "minute", "second"):
        raise ValueError  # The calendar has none, so "the next hour" is a duration.
    # "The next day" follows some day in the story; a paper's own would be "tomorrow".
    return {"shift": (int(way), unit), **({"story": MUST} if unit == "day" else {})}


def counted(count: Any, unit: str) -> Fields:
    """ "A week ago" is a day, and "a month ago" a month."""
    days = {"week": 7, "fortnight": 14}.get(unit)
    if unit == "decade":
        return {"shift": (whole(10 * count), "year")}
    return {"shift": (whole(days * count), "day") if days else (whole(count), unit)}


def _after_month(month: str, number: Any) -> Fields:
    """`May 3` gives a day, `Μάη 68` a year."""
    if number > 31:
        return {"month": int(month), "short_year": _short(number)}
    return _date(number, month)


def _after_unit(unit: str, number: Any) -> Fields:
    """«día 12», «año 98», "week 10", «siglo XX»."""
    if unit in ("week", "century"):
        return {"nth": (whole(number), unit)}
    if unit == "year" and number > 31:
        return _year(number)
    return _in_unit(unit, "day", day=whole(number))


def _clock(hour: Any, minutes: float = 0) -> Fields:
    """Minutes under one are a part of the hour, as is the half in «εννιάμισι»."""
    if abs(minutes) >= 60:
        raise ValueError
    if hour >= 100:  # "1530 GMT"
        return {"clock": divmod(whole(hour), 100)}
    # «Μία παρά τέταρτο» is 12.45.
    hour = 13 if hour == 1 and minutes < 0 else hour
    return {"clock": divmod(whole(60 * hour + (60 * minutes if abs(minutes) < 1 else minutes)), 60)}


def _on_the_hour(clock: tuple[int, ...], minutes: float) -> Fields:
    """«meio-dia e quinze»"""
    if any(clock[1:]):
        raise ValueError
    return _clock(clock[0] % 24 or 24 * (minutes < 0), minutes)


def _spoken_clock(hour: float, minutes: float) -> Fields:
    if minutes < 10:
        raise ValueError  # "Seven thirty" is a time, and «sete à uma» a range.
    return _clock(hour, minutes)


def _before_hour(minutes: float, unit: str, hour: float) -> Fields:
    return _in_unit(unit, "minute", **_clock(hour, -minutes))


def _which_day(way: str, unit: str, day: float) -> Fields:
    """«el pasado día 3», "next month on the 3rd"."""
    if unit == "month":
        return _relative(way, unit) | {"day": whole(day)}
    return _in_unit(unit, "day", day=whole(day), direction=int(way))


def _which_month(way: str, unit: str, month: str) -> Fields:
    """«el pasado mes de mayo», "next year May"."""
    fields = (
        {"direction": int(way)}
        if unit == "month"
        else _in_unit(unit, "year", **_relative(way, unit))
    )
    return fields | {"month": int(month)}


def _nth_weekday(rank: Any, weekday: str) -> Fields:
    if int(rank) > 5:
        raise ValueError  # «εικοστή πέμπτη» is no Thursday.
    return {"nth": (int(rank), weekday)}


def _part(rank: Any, count: Any, unit: str) -> Fields:
    return {"nth": (int(rank), unit), "length": whole(count)}


def _weeks_and_days(way: int, weeks: float, first: str, days: float, second: str) -> Fields:
    return _in_unit(f"{first} {second}", "week day", **counted(way * (7 * weeks + days), "day"))


def _next_to(unit: str, way: str) -> Fields:
    """ "The day after", "the week before"."""
    if unit not in ("day", "week"):
        raise ValueError
    return {"offset": (int(way), unit), **({"around": unit} if unit == "week" else {})}


# Each clause takes the items that its codes match, and is given the values of those in brackets.
# The first that fits is used, so longer ones come first.
_CLAUSES: list[tuple[str, _Clause]] = [
    ("(W)[pS]?", lambda unit: {"around": unit}),
    ("u?(x)", lambda fields: fields),
    # Times of day.
    ("^(d)(c)$", lambda way, clock: {"clock": clock, "shift": (int(way), "day")}),
    ("k?(c)&([nq])u?$|k?(c)&(q)", _on_the_hour),
    ("k?(c)B([nq])u?", lambda clock, minutes: _on_the_hour(clock, -minutes)),
    ("k?(n)(M)&(q|n(?=u?$))u?", lambda hour, half, past: _clock(hour, past) | {"meridiem": half}),
    ("k?(n)(M)B([nq])u?", lambda hour, half, to: _clock(hour, -to) | {"meridiem": half}),
    ("[ku]?(c)[uk]?", lambda clock: {"clock": clock}),
    ("k?([nq])u?Pk?(n)k?", lambda minutes, hour: _clock(hour, minutes)),
    ("k?([nq])u?P(c)", lambda minutes, clock: _clock(clock[0] % 24, minutes)),
    ("k?(n)(u)[-Z]k?(n)k?(?=$|[Mt])", _before_hour),
    ("^k?([nq])Zk?(n)k?", lambda minutes, hour: _clock(hour, -minutes)),
    ("(Y)(n)k?", lambda minutes, hour: _clock(hour, -int(minutes))),
    ("k?(q)-k?(n)k?", lambda minutes, hour: _clock(hour, -minutes)),
    ("k?(n)k?B([nq])u?k?", lambda hour, minutes: _clock(hour, -minutes)),
    ("k(n)(?!un$)[uk]?&?([nq])(?!e|m(?![no]))[uk]?|^(n)u?&([nq])u?(?=[Mt])|^(n)&(q)", _clock),
    ("^u?(n)(n)(y)$", _date),  # «9 del 8 de 1971»
    ("(?<![mw])(n)(n)(?=[MtG]|r?t|$)", _spoken_clock),
    (
        "k(n)(u)(?![no]m|n$)k?|(n)(u)(?=r|d?w|x|u?[no]m|un)|(?<=[rwxmy])(n)(u)$",
        lambda hour, unit: _in_unit(unit, "hour", **_clock(hour)),
    ),
    ("k(n)k?(?!m(?![no]))|(n)(?:k|(?=[MG]|u?[rd]?t|uM|d?wt))u?|(y)k?(?=[Mz])", _clock),
    ("(M)", lambda meridiem: {"meridiem": meridiem}),
    ("(z)", lambda zone: {"zone": zone}),
    ("(d)(t)(?!.*[wrG])", lambda way, daypart: {"daypart": daypart, "shift": (int(way), "day")}),
    ("(t)u?", lambda daypart: {"daypart": daypart}),
    ("(G)", lambda days: {"shift": (int(days), "day"), "daypart": "NI"}),
    # Days and months.
    ("([no])[-/](m)[-/]([ny])|([no])(m)'?(n)$", _date),
    ("^(y)[-/]?(m)[-/]?([no])", lambda year, month, day: _date(day, month, year)),
    ("^(y)[-/](n)[-/](m)", lambda year, day, month: _date(day, month, year)),
    ("^(n)[-/](y)[-/](m)", lambda day, year, month: _date(day, month, year)),
    ("^(m)[-/](y)[-/](n)$", lambda month, year, day: _date(day, month, year)),
    ("^(y)(n)(n)$", lambda year, month, day: _date(day, month, year)),
    ("(m)[-/](n)[-/]([ny])|(m)([no])'?(n)$", lambda month, day, year: _date(day, month, year)),
    ("u?([no])[-/]?(m)-?", _date),
    ("(n)(d)(m)", lambda day, way, month: {**_date(day, month), "direction": int(way)}),
    ("(m)[-/]?([no])(?![uM]|k$)", _after_month),
    ("(m)[-/](?=[y'])", lambda month: {"month": int(month)}),
    ("(n)[-/](y)", lambda month, year: {"month": whole(month), "year": int(year)}),
    ("(u)(m)", lambda unit, month: _in_unit(unit, "month", month=int(month))),
    ("(d)(u)(m)", _which_month),
    ("(m)", lambda month: {"month": int(month)}),
    ("([ol])(w)(?=t?(?:[my]|du|ud|u$))", _nth_weekday),
    ("(w)(-)(?=m|[no]-?m|x)", lambda weekday, sign: _in_unit(sign, "dash", weekday=int(weekday))),
    ("^(w)(O)(?=f|[no]m|m[no]|x)", lambda weekday, way: {"offset": (int(way), weekday)}),
    ("(w)(?!n?u?O)", lambda weekday: {"weekday": int(weekday)}),
    ("(s)", lambda season: {"season": season}),
    ("(f)(?!y?u$)", lambda feast: {"feast": feast}),
    ("(H)", lambda feast: {"feast": feast, "around": "week"}),
    ("(?<!d)u?(r)u?", lambda days: {"shift": (int(days), "day")}),
    ("(R)", lambda years: {"shift": (int(years), "year")}),
    ("N", lambda: {"shift": (0, "day"), "vague": True}),
    # «15 του μήνα», "the 2nd of last month"
    ("u?(j)u$", lambda day: {"day": whole(day), "shift": (0, "month")}),
    ("u?(j)", lambda day: {"day": whole(day)}),
    # Years and their parts.
    ("([ny])(e)", lambda year, era: {"year": whole(year), "era": era}),
    ("(e)", lambda era: {"era": era}),
    ("E'?([ny])|'?(D)", lambda decade: {"decade": whole(decade)}),
    ("(u)(y)(?!u)", lambda unit, year: _in_unit(unit, "year", year=int(year))),
    ("(y)(?:[-/](?=Qn))?", lambda year: {"year": int(year)}),
    ("'(n)|(?<=[sfH])(n)$|(?<=nQ)(n)|(?<=Qn)(n)$", lambda year: {"short_year": _short(year)}),
    ("(Q)(n)(?:[-/](?=y))?", lambda unit, nth: {"nth": (whole(nth), unit)}),
    ("([no])(Q)(?=.)|(o)'?-?(u)(?:[-/](?=y$))?", lambda nth, unit: {"nth": (whole(nth), unit)}),
    ("(o)(e)(u)", lambda nth, era, unit: {"nth": (whole(nth), unit), "era": era}),
    ("(u)(o)", _after_unit),
    ("l(u)(?=.)", lambda unit: {"nth": (-1, unit)}),
    ("([ol])(n)(u)(?=.)", _part),
    ("(n)([ol])(u)(?=.)", lambda count, rank, unit: _part(rank, count, unit)),
    ("([ol])'?(L)(?=.)", lambda rank, length: _part(rank, *length)),
    # Counted from the day of publication, or from a named one.
    ("(d)(u)([no])(?![mu])", _which_day),
    ("(d)(u)", _relative),
    ("(u)O(d)$", lambda unit, way: _relative(str(2 * int(way)), unit)),  # "the week after next"
    ("(u)(d)(?!.*[msf])", lambda unit, way: _relative(way, unit)),
    ("h(n)(u)[OS](?=.)", lambda count, unit: {"offset": (whole(count), unit)}),
    ("(n)(u)a(?=r$)", lambda count, unit: {"offset": (-whole(count), unit)}),  # "a year ago today"
    ("a(n)(u)&?(n)(u)|(n)(u)&?(n)(u)a", partial(_weeks_and_days, -1)),
    ("h(n)(u)&?(n)(u)|(n)(u)&?(n)(u)h", partial(_weeks_and_days, 1)),
    ("(n)(u)(O)(?=.)", lambda count, unit, way: {"offset": (int(way) * whole(count), unit)}),
    ("(u)(O)(?=.)", _next_to),
    ("(u)(O)", lambda unit, way: _relative(way, unit) | {"story": MUST}),
    ("a(n)(u)|(n)(u)a", lambda count, unit: counted(-count, unit)),
    ("h(n)(u)|(n)(u)h", counted),
    ("(d)", lambda way: {"direction": int(way)}),
    ("(u)(n)(?![u])", _after_unit),
    ("(?<=u)(n)$", lambda year: _after_unit("year", year)),
    # «τέλος του χρόνου», "the first half of the year"
    ("(?:(?<=[puLI])|(?<=[ol]w))(u)$", lambda unit: {"shift": (0, unit), "story": MAY}),
    ("(u)", lambda unit: _in_unit(unit, "weekend", nth=(0, unit))),
    ("(?<=w)([no])|(?<=du)(o)$", lambda day: {"day": whole(day)}),
    ("(?:^|(?<=^p))([no])'?$", lambda number: {"bare": whole(number)}),
    # How much of a period its start, middle or end takes is unknown, so the value is all of it.
    ("p-?", dict),
    ("(I)", lambda side: {"side": int(side)}),
    ("^L(?=[ym])", dict),  # «τριετία 2018-2020»
]
_GRAMMAR = re.compile("|".join(f"({codes})" for codes, _ in _CLAUSES))
_GROUPS = list(
    itertools.accumulate((1 + len(re.findall(r"\((?!\?)", c)) for c, _ in _CLAUSES), initial=1)
)
"""Where each clause's groups start among the grammar's."""


def read_point(items: Sequence[Item], codes: str) -> Point | None:
    """The point that uses up all of `items`, which have these codes."""
    fields: Fields = {}
    try:
        for clause, places in _clauses(codes):
            said = clause(*[items[place][1] for place in places])
            if fields and not fields.keys().isdisjoint(said):
                return None
            fields |= said
    except ValueError:
        return None
    # In "the last week of March" and "the last quarter of 2009", "last" does not count from today.
    unit = fields["shift"][1] if "shift" in fields else "day"
    placed = "year" in fields or "short_year" in fields or ("month" in fields and unit != "year")
    if not fields or (placed and unit != "day"):
        return None
    if "day" in fields:
        if "weekday" in fields and "direction" in fields and "month" not in fields:
            fields["direction"] = 0  # The stated day wins, and it is near.
    elif "shift" in fields and unit == "day" and "month" in fields:
        return None  # «el último día de febrero»
    elif (placed or unit == "month") and "direction" in fields and "weekday" in fields:
        return None  # "the last Friday of March"
    point = Point(**fields)
    if point.clock and point.has_day() and not point.is_one_day():
        return None  # «las dos últimas semanas»
    return None if point.meridiem and not point.clock else point


@lru_cache(4096)
def _clauses(codes: str) -> list[tuple[_Clause, list[int]]]:
    """The clauses that use up `codes`, with their items' places; none if some code is left."""
    found, at = [], 0
    while at < len(codes):
        if not (match := _GRAMMAR.match(codes, at)):
            return []
        number, at = _GROUPS.index(match.lastindex or 0), match.end()
        places = map(match.start, range(_GROUPS[number] + 1, _GROUPS[number + 1]))
        found.append((_CLAUSES[number][1], [place for place in places if place >= 0]))
    return found
