"""Articles over time: which periods a chart shows, and what falls in each."""

import calendar
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count

from onoma.apps.search.finder import Finder
from onoma.apps.search.query import Query

MOST_BARS = 100
LABELS = 4
"""As many dates as fit side by side on a phone."""
STRAY_SHARE, FEW_STRAYS = 0.1, 3
"""A tenth of the articles may be left off the axis, or three if that is under a quarter."""
NEAR_MONTHS = 3
"""However short the span of the rest, an article this close to it is no stray."""


@dataclass(frozen=True)
class Series:
    """One query's counts."""

    counts: list[int]
    """For each period of the chart."""
    earlier: int
    later: int


@dataclass(frozen=True)
class Chart:
    """Counts for each day, month or year: the finest that fits all but a few stray dates."""

    unit: str
    periods: list[str]
    """As the date filters take them. Empty periods are there too."""
    series: list[Series]

    @classmethod
    def of(cls, finder: Finder, queries: Sequence[Query]) -> "Chart | None":
        """A series for each query; None if they find no dated article."""
        months = [finder.dates(query, "month") for query in queries]
        if not any(months):
            return None
        unit, periods = axis(months)
        dates = [finder.dates(query, "day") for query in queries] if unit == "day" else months
        return cls(unit, periods, [divided(counts, periods) for counts in dates])

    @property
    def top(self) -> int:
        """The end of the scale: a round number with a round half, that no count passes."""
        peak = max(max(series.counts) for series in self.series)
        tops = (step * 10**power for power in count() for step in (2, 4, 6, 8, 10))
        return int(next(top for top in tops if top >= peak))

    @property
    def step(self) -> float:
        """Each period's share of the width, in per cent."""
        return 100 / len(self.periods)

    @property
    def label_every(self) -> int:
        """How many periods there are to a label."""
        return -(-len(self.periods) // LABELS)

    @property
    def before(self) -> str:
        """The last month before the axis."""
        return _month(_number(self.periods[0] + "-01") - 1)

    @property
    def after(self) -> str:
        """The first month after it."""
        return _month(_number(self.periods[-1] + "-12") + 1)


def axis(series: Sequence[Counter[str]]) -> tuple[str, list[str]]:
    """The unit and the periods for counts by month. Days run over whole months."""
    firsts, lasts = zip(*map(_bulk, filter(None, series)), strict=True)
    months = range(min(firsts), max(lasts) + 1)
    if len(months) > MOST_BARS:
        return "year", [f"{year:04}" for year in range(months[0] // 12, months[-1] // 12 + 1)]
    if 31 * len(months) > MOST_BARS:
        return "month", list(map(_month, months))
    lengths = {_month(m): calendar.monthrange(m // 12, m % 12 + 1)[1] for m in months}
    return "day", [f"{month}-{day + 1:02}" for month in lengths for day in range(lengths[month])]


def divided(counts: Counter[str], periods: list[str]) -> Series:
    """Counts by day or month, summed into periods that are no finer."""
    sums, earlier, later = dict.fromkeys(periods, 0), 0, 0
    for date, number in counts.items():
        if (period := date[: len(periods[0])]) in sums:
            sums[period] += number
        elif period < periods[0]:
            earlier += number
        else:
            later += number
    return Series(list(sums.values()), earlier, later)


def _bulk(counts: Counter[str]) -> tuple[int, int]:
    """The first and last month but for strays.

    The core is the shortest span with nearly all the articles. A stray is further from the core
    than the core is long, so articles that are evenly spread lose none.
    """
    months = sorted(map(_number, counts))
    before = [0, *accumulate(counts[month] for month in sorted(counts))]
    total = before[-1]
    needed = total - max(int(total * STRAY_SHARE), min(total // 4, FEW_STRAYS))
    spans = (
        (month, months[bisect_left(before, passed + needed) - 1])
        for month, passed in zip(months, before, strict=False)
        if passed + needed <= total
    )
    first, last = min(spans, key=lambda span: span[1] - span[0])
    reach = max(last - first, NEAR_MONTHS)
    near = [month for month in months if first - reach <= month <= last + reach]
    return near[0], near[-1]


def _number(date: str) -> int:
    return 12 * int(date[:4]) + int(date[5:7]) - 1


def _month(number: int) -> str:
    return f"{number // 12:04}-{number % 12 + 1:02}"
