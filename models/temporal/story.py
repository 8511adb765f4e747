"""When a date is placed by the story's earlier dates, and not by the day of publication."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from onoma.models.temporal.anchoring import Value, evaluate
from onoma.models.temporal.known import Known
from onoma.models.temporal.meanings import Point
from onoma.models.temporal.occurrences import NEAR_DAYS, Anchor, in_year
from onoma.models.temporal.periods import Period

_REACH = 1500
"""Characters back in which a date may set the scene: a few paragraphs."""
_CLOSE = 400
"""Characters within which one date with its month is evidence enough: two or three sentences."""
_PRESENT = 0.15
"""A history says "today" now and then: up to this often for each year that it prints."""
_OFTEN = 5
"""A report on an old case prints its year two or three times, and a history this often."""
_MOST_BACK = 8
_SEQUEL_DAYS = 200
"""On such evidence, a date follows the one before it by no more than this."""
_TURN_DAYS = 120
"""A story that goes on for no longer than this over New Year is in the next year."""
_PRECISION = {"day": 0, "week": 6, "weekend": 6, "month": 30}


class Scene(NamedTuple):
    """The last date that the story gave before some mention."""

    period: Period
    stated: bool
    """Its year was printed, or came from the story."""
    same_paragraph: bool
    distance: int


class Story:
    """The dates of one document. The lists are the batch's, and `values` fills from the left."""

    def __init__(
        self,
        text: str,
        mentions: range,
        starts: Sequence[int],
        known: Sequence[Known],
        values: Sequence[Value],
        stated: Sequence[bool],
    ) -> None:
        self.text, self.mentions = text, mentions
        self._starts, self._known, self._values, self._stated = starts, known, values, stated

    def scene(self, at: int, start: int) -> Scene | None:
        """The last date before mention `at` that opens before `start`."""
        for other in range(at - 1, max(self.mentions.start, at - _MOST_BACK) - 1, -1):
            _, first, last = self._values[other]
            if (distance := start - self._starts[other]) > _REACH:
                break
            if first and last and distance > 0:
                near = self.text.find("\n", self._starts[other], start) < 0
                return Scene(Period(first, last), self._stated[other], near, distance)
        return None

    def year_of(self, point: Point) -> int | None:
        """The year with which the document prints this very day, if there is just one."""
        years = self._printed_days.get((point.month, point.day), ()) if point.day else ()
        return min(years) if len(years) == 1 else None

    def is_about(self, year: int) -> bool:
        """Whether the year is printed twice or more, and most dates lie in it or next to it."""
        years = self._printed_years
        around = years[year - 1] + years[year] + years[year + 1]
        return years[year] >= 2 and 2 * around > years.total() + self._present

    def main_year(self, today: datetime.date | None) -> int | None:
        """The year of a history that is mostly about one, and not about last year."""
        year, count = max(self._printed_years.items(), key=lambda pair: pair[1], default=(0, 0))
        past = not today or year < today.year - 1
        sure = past and count >= _OFTEN and self.is_about(year) and self.is_history(today)
        return year if sure else None

    def is_history(self, today: datetime.date | None) -> bool:
        """Whether next to none of its dates lie in the present."""
        years = self._printed_years
        present = self._present + (years[today.year] if today else 0)
        return present <= _PRESENT * years.total()

    @cached_property
    def _present(self) -> int:
        return sum([self._known[at].present for at in self.mentions])

    @cached_property
    def _printed_days(self) -> dict[tuple[int | None, int], set[int]]:
        days: dict[tuple[int | None, int], set[int]] = defaultdict(set)
        for _, first, last in (self._known[at].undated for at in self.mentions):
            if first and first == last:
                days[first.month, first.day].add(first.year)
        return days

    @cached_property
    def _printed_years(self) -> Counter[int]:
        days = (self._known[at].undated for at in self.mentions)
        return Counter(a.year for _, a, b in days if a and b and a.year == b.year)


def story_year(point: Point, story: Story, scene: Scene, anchor: Anchor) -> int | None:
    """The year of a day or month that names none, if the story is plainly about another year."""
    (first, last), today = scene.period, anchor.day
    # Near the day of publication, or ahead, the same day is likelier its anniversary.
    printed = story.year_of(point) if anchor.tense <= 0 else None
    if printed and not (today and printed != today.year and _is_recent(point, anchor)):
        return printed
    if not scene.stated or first.year != last.year or (today and first.year == today.year):
        return None
    if anchor.tense * (1 if today and first > today else -1) < 0:
        return None
    precise = (last - first).days <= _PRECISION["month"]
    about = story.is_about(first.year)
    close = precise and scene.same_paragraph and scene.distance <= _CLOSE
    # News gives background in a sentence and returns, so there it takes two days to be sure.
    close = close and (
        story.is_history(today) or (first == last and bool(point.day and anchor.tense))
    )
    if not about and not close:
        return None
    try:
        year, meant = first.year, in_year(point, first.year, anchor.language)
        gap = meant.days_from(first)
        if precise and gap + 365 <= _TURN_DAYS:
            year, meant = year + 1, in_year(point, year + 1, anchor.language)
            gap = meant.days_from(first)
    except (ValueError, KeyError, OverflowError):
        return None
    if point.weekday:
        return year if point.weekday == meant.start.isoweekday() else None
    if today and abs(first.year - today.year) == 1:
        # Business news compares each month with the same one of last year.
        return (
            year if precise and 0 < gap <= _SEQUEL_DAYS and not _is_recent(point, anchor) else None
        )
    if _is_recent(point, anchor):
        # An obituary goes from the day of birth to last Tuesday; an anniversary does not.
        sure = abs(gap) <= NEAR_DAYS if precise else about
        return year if anchor.tense and (sure or (about and story.is_history(today))) else None
    return year if about or -NEAR_DAYS <= gap <= _SEQUEL_DAYS else None


def _is_recent(point: Point, anchor: Anchor) -> bool:
    """Whether such a day or month lies near the day of publication."""
    today = anchor.day
    if not today or (point.month and 2 < (point.month - today.month) % 12 < 10):
        return False
    _, first, last = evaluate(point.but(weekday=None, direction=0), anchor._replace(tense=0))
    return bool(first and last and abs(Period(first, last).days_from(today)) <= NEAR_DAYS)


def counts_from(point: Point, scene: Scene) -> datetime.date | None:
    """The day from which "the next day" or "that year" counts, if the scene is precise enough."""
    first, last = scene.period
    unit = point.shift[1] if point.shift else "month" if point.is_yearly() or point.day else "day"
    precise = (
        (last - first).days <= _PRECISION[unit] if unit in _PRECISION else first.year == last.year
    )
    return first if precise else None
