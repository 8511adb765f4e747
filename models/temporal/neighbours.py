"""Mentions that stand side by side are read together: «[Ιανουάριο] έως τον [Απρίλιο του 2015]»."""

import re
from collections.abc import Callable, Sequence

from onoma.models.languages import Language
from onoma.models.temporal.meanings import Duration, Point, Range, Reading, points
from onoma.models.temporal.ranges import share

LONGEST_GAP = 18
"""Characters between two mentions that are read together: « και μέχρι και τις »."""
_HALF_YEAR = 6
APART, PART, COMMA, UNTIL, AND = 0, 1, 2, 4, 8
"""What the words between two mentions make of them. They are bits, since «a» may be two."""


def linker(language: Language) -> Callable[[str], int]:
    """Tells how the text between two mentions joins them, by the pack's `[links]`."""
    pack = language.data("dates").get("links", {})
    signs = {COMMA: ",.*", PART: r"\(?", UNTIL: "[-–—]", AND: "&"}
    said = {PART: pack.get("part"), UNTIL: pack.get("until"), AND: pack.get("and")}
    links = {kind: re.compile(f"{sign}|{said.get(kind) or sign}") for kind, sign in signs.items()}

    def link(gap: str) -> int:
        words = " ".join(gap.lower().split())
        found = sum([kind for kind, pattern in links.items() if pattern.fullmatch(words)])
        return APART if "\n" in gap or (found == COMMA and words != ",") else found

    return link


def read_together(readings: Sequence[Reading | None], links: Sequence[int]) -> list[Reading | None]:
    """Each reading with what its neighbours add. `links` has an entry for each gap."""
    found = list(readings)
    clocks = [any(point.clock for point in points(reading)) for reading in found]
    # Days are made whole before a time takes one, and a comma binds less tightly.
    rounds: dict[tuple[bool, int], list[int]] = {}
    for at, kind in enumerate(links):
        # «a» and «al» join a time to its day, but one day to another.
        if kind & (PART | COMMA) and (clocks[at + 1] or not kind & UNTIL):
            rounds.setdefault((clocks[at] or clocks[at + 1], kind & COMMA), []).append(at)
    for (_, comma), pairs in sorted(rounds.items()):
        # What follows a mention places it more often than what comes before.
        for at in reversed(pairs):
            found[at] = _completed(found[at], found[at + 1]) or found[at]
        for at in pairs:
            # After a comma a new clause may start, as in "unlike 2010, in May it rained".
            if not comma or any(p.clock or p.weekday for p in points(found[at + 1])):
                found[at + 1] = _completed(found[at + 1], found[at]) or found[at + 1]
    last = len(found) - 1
    for at in reversed(range(len(links))):
        # In "January, February and March 2015" each month leans on the last.
        listing = links[at] == COMMA and last > at + 1
        end = found[last] if listing else found[at + 1]
        end = end.last if isinstance(end, Range) and end.side is not None else end
        span = _span(found[at], end, links[at]) if listing or links[at] & (UNTIL | AND) else None
        if span is None:
            last = at
            continue
        found[at] = span._replace(side=0)
        if isinstance(found[at + 1], Point):
            found[at + 1] = span._replace(side=1)
    return found


def _span(first: Reading | None, last: Reading | None, kind: int) -> Range | None:
    """The range of two mentions, if either needs the other."""
    if not (isinstance(first, Point) and isinstance(last, Point)):
        return None
    if first.bare is None and last.bare is None and not (first.clock and last.clock):
        if first.clock or last.clock:
            return None
        yearly = first.is_yearly() and last.is_yearly() and first.has_year() != last.has_year()
        # "March to March 2011" compares, and "June and May 2015" counts back.
        if yearly and not first.day and first.recurs() and first.month and last.month:
            yearly = first.month - last.month not in ((0,) if kind & UNTIL else (0, 1))
        if not kind & UNTIL and 1 < (first.month or 0) - (last.month or 12) < _HALF_YEAR:
            yearly = False  # A list runs over New Year only by a few months.
        days = bool(first.day and last.day) and (first.month is None) != (last.month is None)
        days = days and (last if first.month else first).recurs()
        days |= first.decade is not None and last.is_only("short_year")
        if not kind & UNTIL:
            # "In March and September" names them in order.
            ordered = first.is_only("month") and (last.month or 0) > (first.month or 0)
            alike = first.recurs() and (yearly or (ordered and last.is_only("month")))
        else:
            recurring = first.recurs() and last.recurs() and first.is_yearly() == last.is_yearly()
            # "From Monday to Friday", "from tomorrow to 2 October"
            weekly = last.recurs() and bool(
                (first.weekday and last.weekday) or (first.shift and last.day)
            )
            alike = yearly or recurring or weekly
        in_order = (first.weekday or 0) < (last.weekday or 0)
        # "Tuesday and Wednesday of last week"
        alike |= first.is_only("weekday") and last.in_week() and in_order
        if not (alike or days or last.vague or first.vague):
            return None
    try:
        return Range(*share(first, last))
    except ValueError:
        return None


def _completed(piece: Reading | None, other: Reading | None) -> Reading | None:
    """`piece` with what `other` says and it lacks, if the two can be one expression."""
    if isinstance(piece, Duration):
        piece = piece.as_part()
    if isinstance(other, Range):
        winter = isinstance(piece, Point) and piece.season == "WI" and other.first.year
        other = other.last if winter and other.last == Point(year=winter + 1) else None
    if not isinstance(other, Point):
        return None
    if isinstance(piece, Range):
        first, last = _merged(piece.first, other), _merged(piece.last, other)
        if first and last and first.clock:
            return Range(*share(first, piece.last), piece.listed)
        if last and piece.first.recurs():
            return piece._replace(last=last)
        return piece._replace(first=first) if first and piece.last.recurs() else None
    return piece and _merged(piece, other)


def _merged(piece: Point, other: Point) -> Point | None:
    if piece.clock:
        if other.clock or not (other.is_one_day() or not other.has_day()):
            return None
        if piece.has_day() and other.has_day():
            return None
        day = piece if piece.has_day() else other
        return day.but(
            clock=piece.clock,
            meridiem=piece.meridiem or other.meridiem,
            daypart=piece.daypart or other.daypart,
            zone=piece.zone,
        )
    if not _places(other, piece):
        return None
    other = other.calendar()
    if piece.weekday and other.is_one_day():  # A stated day beats a weekday.
        return other.but(weekday=piece.weekday, daypart=piece.daypart)
    return piece.but(**vars(other))


def _places(other: Point, piece: Point) -> bool:
    """Whether `other` is the longer period, or the very day, in which `piece` lies."""
    if piece.has_year() or piece.shift or other.vague or other.offset or other.around:
        return False
    unit = other.shift[1] if other.shift else None
    if piece.is_yearly() and not (piece.nth and not piece.month and other.month):
        return other.has_year() and not other.is_yearly() and not (other.nth or other.decade)
    if piece.day or piece.nth:
        monthly = (other.month or unit == "month") and not (other.day or other.nth)
        return bool(monthly or (piece.nth and other.has_year() and not other.is_yearly()))
    if piece.weekday:
        weekly = unit == "week" or bool(other.nth and other.nth[1] == "week" and not other.length)
        return bool(other.day) or weekly or (unit == "day" and not other.story)
    return False
