"""What one mention says: a point, a range or a duration."""

import itertools
import re
from collections.abc import Sequence
from functools import lru_cache

from onoma.models.temporal.clocks import later
from onoma.models.temporal.grammar import read_point, whole
from onoma.models.temporal.lexer import Item, Lexer
from onoma.models.temporal.meanings import LIKELY, MAY, MUST, Duration, Point, Range, Reading
from onoma.models.temporal.numerals import add_up
from onoma.models.temporal.ranges import share

_MAX_GUESSES = 128
_STORY_WORDS = {"same": MUST, "following": LIKELY, "sequel": MAY}
_MINUTES = {"hour": 60, "minute": 1}

# These see the articles (.) and fillers (_), which the grammar does not.
_NUMERAL = "[no][-&]?[noD]|K"
_DAY_OF_MONTH = re.compile(r"[no](?:\.[._d]*|_?d[._]*)u(?![._d]*m)")
_LONE_NUMBER = re.compile(r"(?:^|(?<=[Mtc-]))\.n(?=$|[-_]?k|-[.n])")
_YEAR_OF_MONTH = re.compile(r"m\.n(?![-_]\.?[nkc])|(?<!/)m/n")
_WEEK_OF = re.compile(r"[._]*u[._pSwu]*(?:[no][._]*m|m[._]*[no]|x|o$|(?<=[.w])n$)")
_UNTIDY = re.compile(
    f"{_NUMERAL}|{_DAY_OF_MONTH.pattern}|{_LONE_NUMBER.pattern}|{_YEAR_OF_MONTH.pattern}"
    f"|^{_WEEK_OF.pattern}|^[._]*[-&S]|^[^nmuw]*o[^mu]*$|d.*d"
)

_DURATION = re.compile(
    r"(?:[dlo]'?(?!q))?(?:(?:n(?:&?[nq])?[dlo]?-?u|y-?u|n?q-?n?u|n?L|u(?=&[nq]$))&?)+(?:(?<=u&)n?[nq])?d?"
)
_LASTING = re.compile(r"F?(?P<a>n-?un?u?|L)S(?P<b>.+)|S?(?P<c>.+)F(?P<d>nun?u?)")
_DAY_AND_HOUR = re.compile(".*(?:[wrxtjG]|[no]m|m[no]).*(?<!k)n")
_HOUR = re.compile("k?[nc](?:[&B]?[nq])?[uk]?[Mt]?z?")
_HOURS_AND_DAY = re.compile("n[-&]n(?:[drwtG]+|x|(?:m[no]|[no]m)y?)")
_DAYS_OF_MONTH = re.compile("m[no][no]y")
_WITH_HOURS = set("okcnMt-b&")
_UNCOUNTED = re.compile("p?(?:[dlop]u(?![nj]).*|ud)")


def read(text: str, is_time: bool, words: Lexer) -> Reading | None:
    """What the folded mention `text` says, or None unless every word of it is understood."""
    last_resort = None
    for guess in itertools.islice(itertools.product(*words(text, is_time)), _MAX_GUESSES):
        try:
            items: Sequence[Item] = guess
            if (codes := _if_tidy("".join([code for code, _ in guess]))) is None:
                items = _tidy(guess, words)
                codes = _codes(items)
            elif len(codes) < len(guess):
                items = [item for item in guess if item[0] not in "._"]
            reading = _read(items, codes, is_time)
        except (ValueError, KeyError, OverflowError):
            continue
        if isinstance(reading, Range):
            first, last = (_skipping(point, text, words) for point in reading[:2])
            return Range(first, last, reading.listed)
        # «às 4» and «às 19 horas» say more if their first word is no article.
        if isinstance(reading, Point) and reading.bare is None:
            counts = reading.shift or reading.direction is not None or reading.nth
            return _shaded(reading, text, codes, words) if counts else reading
        if not is_time:
            return reading
        last_resort = last_resort or reading
    return last_resort


def _shaded(point: Point, text: str, codes: str, words: Lexer) -> Point | None:
    """Add what a word such as "next", "following" or "that" says beyond its direction."""
    if _UNCOUNTED.fullmatch(codes) and words.find(text, "plural") is not None:
        return None  # «Τα επόμενα χρόνια» are not next year.
    if point.shift == (1, "weekend") and words.find(text, "skips") != "week":
        point = Point(nth=(0, "weekend"), direction=1)  # «El próximo fin de semana»
    for name, level in _STORY_WORDS.items() if "d" in codes else ():
        if words.find(text, name) is not None:
            # "The previous Monday" is never said of this week's or last week's.
            level = MUST if point.weekday and words.find(text, "skips") == "story" else level
            return point.but(story=max(level, point.story or 0))
    return _skipping(point, text, words)


def _skipping(point: Point, text: str, words: Lexer) -> Point:
    skips = point.weekday and point.direction and words.find(text, "skips")
    return point.but(skips="day" if point.direction == -1 else skips) if skips else point


@lru_cache(4096)
def _if_tidy(codes: str) -> str | None:
    """`codes` without articles and fillers, if that is all that `_tidy` would do to them."""
    return None if _UNTIDY.search(codes) else codes.replace(".", "").replace("_", "")


def _tidy(guess: tuple[Item, ...], words: Lexer) -> list[Item]:
    """Add up numbers, settle items by the others, and drop the articles once they have spoken."""
    row = add_up(guess)
    codes = _codes(row)
    # An article, or "this", parts a day from its month in «15 του μήνα», and never a duration.
    for found in _DAY_OF_MONTH.finditer(codes):
        at, (code, way) = found.start(), row[found.start() + 1]
        counts = codes[at] + code == "nd" and way != "0" and codes[at - 1 : at] not in ("-", "&")
        if row[found.end() - 1][1] == "month" and not counts:
            row[at] = ("j", row[at][1])
    for lone in _LONE_NUMBER.finditer(codes):  # «el 15» is a day, and «das 9» an hour.
        (_, kind), (_, number) = row[lone.start() : lone.end()]
        if kind == "hour":
            row[lone.end() - 1] = ("c", (whole(number), 0))
        elif kind == "day" and not codes.startswith("-n", lone.end()):
            row[lone.end() - 1] = ("j", number)
    if _WEEK_OF.match(codes) and row[at := codes.index("u")][1] in ("week", "weekend"):
        row[at] = ("W", row[at][1])
    for found in () if words.month_first else reversed([*_YEAR_OF_MONTH.finditer(codes)]):
        row.insert(found.end() - 1, ("'", ""))  # «mayo del 18», «abr/18»
    items = [item for item in row if item[0] not in "._"]
    items = items[1:] if items and items[0][0] in "-&S" else items
    codes = _codes(items)
    if codes in ("Wo", "Wn"):
        return [items[0], ("j", items[1][1])]
    if words.ordinals_are_days and "o" in codes and set(codes) <= _WITH_HOURS:
        return [("j", value) if code == "o" else (code, value) for code, value in items]
    if codes.count("d") == 2 and set(codes).isdisjoint("-/&u"):
        return [item for item in items if item != ("d", "0")]  # "This past Wednesday"
    return items


def _read(items: Sequence[Item], codes: str, is_time: bool) -> Reading:
    if _DURATION.fullmatch(codes):
        return _duration(items, codes)
    if point := read_point(items, codes):
        return point
    if codes == "du":
        return _duration(items, codes)
    if found := _LASTING.fullmatch(codes):
        length, start = (slice(*found.span(name)) for name in ("ab" if found["a"] else "dc"))
        if point := read_point(items[start], codes[start]):
            return _lasting(point, _duration(items[length], codes[length]))
    # "Between" may follow the day: «ayer entre las 3 y las 8». So may "from".
    between = "b" in codes
    if between or "S" in codes:
        items = [item for item in items if item[0] not in "bS"]
        codes = _codes(items)
    # Numbers beside a day are hours: "between 3 and 8 yesterday".
    if _HOURS_AND_DAY.fullmatch(codes) and (is_time or codes[3] in "drwtG"):
        items = [*items[:2], ("c", (whole(items[2][1]), 0)), *items[3:]]
    for at in range(1, len(codes) - 1):
        if codes[at] in "-/&":
            try:
                return _range(items[:at], items[at + 1 :], codes[at] == "&" and not between)
            except ValueError:
                continue
    raise ValueError("not understood")


def _duration(items: Sequence[Item], codes: str) -> Duration:
    amounts: list[tuple[float, str]] = []
    count, rank = None, 0
    for at, (code, value) in enumerate(items):
        if code in "nyq":
            if count is None:
                count = value
            elif value >= 1 and (count >= 1 or value > 1):
                raise ValueError  # «2 και 3 χρόνια»
            else:  # "One and a half" adds up, and «un cuarto de hora» multiplies.
                count = count + value if codes[at - 1] == "&" else count * value
        elif code == "u":
            if count == 0.25 and value not in ("hour", "century"):
                raise ValueError  # «el cuarto trimestre»
            amounts.append((1 if count is None else count, value))
            count = None
        elif code == "L":  # «τρία 24ωρα»
            amounts.append(((count or 1) * value[0], value[1]))
            count = None
        elif code in "ol":
            rank = int(value)
    if count is not None:  # "An hour and a half"
        if count >= 1:
            raise ValueError
        amounts[-1] = (amounts[-1][0] + count, amounts[-1][1])
    return Duration(tuple(amounts), rank, bool(rank) or "d" in codes)


def _lasting(start: Point, length: Duration) -> Range:
    """ "Two weeks starting 20 May", "from 2 p.m. for two hours"."""
    if start.clock:
        minutes = sum(count * _MINUTES[unit] for count, unit in length.amounts)
        return Range(start, later(start, whole(minutes)))
    [(count, unit)] = length.amounts
    if unit not in ("day", "week") or not start.is_one_day():
        raise ValueError
    return Range(start, start.but(offset=(whole(count * (7 if unit == "week" else 1)) - 1, "day")))


def _range(first: Sequence[Item], last: Sequence[Item], listed: bool) -> Reading:
    """Either side may be a bare number, which takes its meaning from the other."""
    opening, closing = _codes(first), _codes(last)
    if opening[-1] == "y" and closing == "n":  # «2011-12»
        year, number = int(first[-1][1]), last[0][1]
        years = (number - year) % 100
        if not 0 < years <= 50 and 1 <= number <= 12 and opening == "y" and not listed:
            return Point(year=year, month=int(number))
        if not 0 < years <= 50 or number > 99 or number % 1:
            raise ValueError
        last = [("y", year + years)]
    elif opening[-2:-1] == "'" and closing == "n":  # «'40-44»
        last = [("'", ""), *last]
    elif _DAYS_OF_MONTH.fullmatch(opening[-2:] + closing[:2]):  # "May 3-5, 2015"
        last = [first[-2], *last]
    elif _DAY_AND_HOUR.fullmatch(opening) and _HOUR.fullmatch(closing):  # "Monday from 6 to 8"
        first = [*first[:-1], ("k", ""), first[-1]]
    elif opening == "c" and closing == "nu":  # «das 9 às 11 horas»
        last = [("k", ""), *last]
    start, end = read_point(first, _codes(first)), read_point(last, _codes(last))
    if not (start and end):
        raise ValueError
    start, end = share(start, end)
    if bool(start.clock) != bool(end.clock) or not (end.clock or end.has_day()):
        raise ValueError  # «ayer al mediodía» is one time.
    if start.season == "WI" and start.year and end == Point(year=start.year + 1):
        return start.but(year=end.year)  # «χειμώνας 1941-42» is one winter.
    return Range(start, end, listed)


def _codes(items: Sequence[Item]) -> str:
    return "".join([code for code, _ in items])
