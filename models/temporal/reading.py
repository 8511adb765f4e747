"""What one mention says: a point, a range or a duration."""

import itertools
import re
from typing import Any

from onoma.models.languages import Language
from onoma.models.temporal.grammar import read_point
from onoma.models.temporal.lexer import ARTICLE, Item, lexer
from onoma.models.temporal.meanings import (
    LIKELY,
    MAY,
    MUST,
    NOWHEN,
    Duration,
    Point,
    Range,
    Reading,
)
from onoma.models.temporal.numerals import add_up
from onoma.models.temporal.numeric import day_and_month
from onoma.models.temporal.ranges import share

MAX_MENTION = 200
"""A longer mention has no value."""
_MAX_GUESSES = 128
_PLAIN = frozenset(("y", "my", "nm", "nmy", "mny", "wnm", "wnmy", "wmny"))
"""Most new spellings have one of these forms, which need no guessing."""
_STORY_WORDS = {"sequel": MAY, "following": LIKELY, "same": MUST}
_DURATION = re.compile(
    r"(?:[dlo]'?(?!q))?(?:(?:n(?:&[nq])?[dlo]?-?u|y-?u|n?qu|L)&?)+(?:(?<=u&)[nq])?d?"
)
_WEEK_OF = re.compile("up?w?u?(?:[no]m|m[no]|x)")
_DAY_AND_HOUR = re.compile(".*(?:[wrxt]|[no]m|m[no]).*(?<!k)n")
_HOUR = re.compile("k?[nc][uk]?[Mt]?z?")
_UNCOUNTED = re.compile("p?(?:[dlop]u(?![nj]).*|ud)")
_LINK = re.compile("[-/&]")


def read(text: str, is_time: bool, language: Language) -> Reading | None:
    """What the folded mention `text` says, or None unless every word of it is understood."""
    words = lexer(language)
    if not is_time and _codes(items := words.plain(text)) in _PLAIN:
        return read_point(items)
    row = words(text, is_time) if len(text) <= MAX_MENTION else None
    last_resort = None
    for guess in itertools.islice(itertools.product(*row), _MAX_GUESSES) if row else ():
        try:
            items = _tidy(guess, language)
            codes = _codes(items)
            # «Τα επόμενα χρόνια» are not next year.
            if _UNCOUNTED.fullmatch(codes) and words.has(text, "plural"):
                return None
            reading = _read(items, codes)
        except (ValueError, OverflowError):
            continue
        # «às 4» and «às 19 horas» say more if their first word is no article.
        if isinstance(reading, Point) and reading.bare is None:
            return _shaded(reading, text, language)
        if isinstance(reading, Range) or not is_time:
            return reading
        last_resort = last_resort or reading
    return last_resort


def _shaded(point: Point, text: str, language: Language) -> Point:
    """Add what a word such as "next", "following" or "that" says beyond its direction."""
    words = lexer(language)
    if not point.shift and point.direction is None:
        return point
    if words.has(text, "other_week"):
        if point.weekday and point.direction:
            point = point._replace(direction=2 * point.direction)
    elif point == Point(shift=(1, "weekend")):  # «El próximo fin de semana» is this week's.
        point = Point(nth=(0, "weekend"), direction=1)
    story = max([level for name, level in _STORY_WORDS.items() if words.has(text, name)], default=0)
    return point._replace(story=max(story, point.story or 0) or None)


def _tidy(guess: tuple[Item, ...], language: Language) -> list[Item]:
    """Add up numbers, put dates in digits in order, and drop the articles once they have spoken."""
    row = add_up(guess)
    month_first = language.data("dates").get("month_first")
    items: list[Item] = []
    for at, (code, value) in enumerate(row):
        last = items[-1][0] if items else ""
        if code == "x":
            value = _numeric_date(language, *value)
        elif code == "q":
            value = float(value)
        elif code == "L" and last == "n":  # «τρία 24ωρα»
            value = (items.pop()[1] * value[0], value[1])
        elif code in ("n", "o") and _opens_month(row[at + 1 : at + 5], last in ("-", "&")):
            code = "j"
        elif code == "n" and not month_first and _follows_month(items, row[at - 1]):
            items.append(("'", ""))  # «mayo del 18», «abr/18»
        if code == "G":  # "Tonight" is today at night.
            items += [("r", value), ("t", "NI")]
        elif code and (items or code not in "-&"):
            items.append((code, value))
    return _recoded(items, language)


def _recoded(items: list[Item], language: Language) -> list[Item]:
    """Settle the items whose meaning depends on all the others."""
    codes = _codes(items)
    if codes == "o" and language.data("dates").get("ordinals_are_days"):
        return [("j", items[0][1])]
    if _WEEK_OF.match(codes) and items[0][1] in ("week", "weekend"):
        return [("W", items[0][1]), *items[1:]]
    if codes.count("d") == 2 and not _LINK.search(codes) and "u" not in codes:
        return [item for item in items if item != ("d", "0")]  # "This past Wednesday"
    return items


def _opens_month(rest: list[Item], in_range: bool) -> bool:
    """An article, or "this", parts a day from its month in «15 του μήνα», and never a duration."""
    if not rest or not (rest[0] in (ARTICLE, ("d", "0")) or (in_range and rest[0][0] in "d")):
        return False
    named = [item for item in rest if item[0] not in ("", "d")]
    return named[:1] == [("u", "month")] and [code for code, _ in named[1:2]] != ["m"]


def _follows_month(items: list[Item], before: Item) -> bool:
    codes = _codes(items[-3:])
    return (before == ARTICLE and codes[-1:] == "m") or (codes[-2:] == "m/" and codes[0] != "/")


def _numeric_date(language: Language, first: str, second: str, sign: str, year: str) -> Any:
    day, month = int(first), int(second)
    if sign != "iso":
        # «11/13» is likelier two years than a day with its month first.
        if not year and month > 12 and not language.data("dates").get("month_first"):
            raise ValueError
        day, month = day_and_month(day, month, sign, language)
    years = {"year" if len(year) == 4 else "short_year": int(year)} if year else {}
    return {"day": day, "month": month, **years}


def _read(items: list[Item], codes: str) -> Reading:
    if _DURATION.fullmatch(codes):
        return _duration(items)
    try:
        return read_point(items)
    except ValueError:
        # "Between" may follow the day: «ayer entre las 3 y las 8».
        between = "b" in codes
        items = [item for item in items if item[0] != "b"]
        for link in _LINK.finditer(codes.replace("b", ""), 1, len(items) - 1):
            try:
                first, last = items[: link.start()], items[link.end() :]
                return _range(first, last, link[0] == "&" and not between)
            except ValueError:
                continue
        raise


def _duration(items: list[Item]) -> Duration:
    amounts: list[tuple[float, str]] = []
    count, rank = None, 0
    for code, value in items:
        if code in "nyq":
            if count is not None and value >= 1:
                raise ValueError  # «2 και 3 χρόνια»
            # "One and a half" adds up, and «un cuarto de hora» multiplies.
            count = value * count if count and "&" not in _codes(items) else value + (count or 0)
        elif code == "u":
            if count == 0.25 and value not in ("hour", "century"):
                raise ValueError  # «el cuarto trimestre»
            amounts.append((count or 0, value))
            count = None
        elif code == "L":
            amounts.append(value)
        elif code in "ol":
            rank = int(float(value))
    if count is not None:  # "An hour and a half"
        if count >= 1:
            raise ValueError
        amounts[-1] = (amounts[-1][0] + count, amounts[-1][1])
    return Duration(tuple(amounts), rank, bool(rank) or "d" in _codes(items))


def _range(first: list[Item], last: list[Item], listed: bool) -> Reading:
    """Either side may be a bare number, which takes its meaning from the other."""
    if first[-1][0] == "y" and len(last) == 1 and last[0][0] == "n":  # «2011-12»
        year, number = int(first[-1][1]), last[0][1]
        years = (number - year) % 100
        if not 0 < years <= 50 and 1 <= number <= 12 and len(first) == 1 and not listed:
            return Point(year=year, month=int(number))
        if not 0 < years <= 50 or number > 99 or number % 1:
            raise ValueError
        last = [("y", year + years)]
    if first[-2:-1] == [("'", "")] and last[0][0] == "n" and len(last) == 1:  # «'40-44»
        last = [("'", ""), *last]
    codes = _codes(first[-2:] + last[:2])
    if re.fullmatch("m[no][no]y", codes):  # "May 3-5, 2015"
        last = [first[-2], *last]
    # Numbers beside a day are hours: "Monday from 6 to 8", "between 3 and 8 yesterday".
    if _DAY_AND_HOUR.fullmatch(_codes(first)) and _HOUR.fullmatch(_codes(last)):
        first = [*first[:-1], ("k", ""), first[-1]]
    elif _codes(first) == "n" and re.fullmatch("n[drwt]+", _codes(last)):
        last = [("k", ""), *last]
    start, end = share(read_point(first), read_point(last))
    if bool(start.clock) != bool(end.clock) or (not end.clock and end.calendar() == NOWHEN):
        raise ValueError  # «ayer al mediodía» is one time.
    if start.season == "WI" and start.year and end == Point(year=start.year + 1):
        return start._replace(year=end.year)  # «χειμώνας 1941-42» is one winter.
    return Range(start, end, listed)


def _codes(items: list[Item]) -> str:
    return "".join([code for code, _ in items])
