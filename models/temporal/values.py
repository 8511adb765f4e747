"""The values of DATE and TIME mentions: ISO 8601, and the first and last day they cover."""

import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from onoma.models.languages import Language
from onoma.models.spans import Spans
from onoma.models.temporal.anchoring import UNKNOWN, Value, evaluate
from onoma.models.temporal.context import ELSEWHEN, LAST, NEXT, SAME_YEAR, YEAR_SHIFTS, context
from onoma.models.temporal.grammar import counted
from onoma.models.temporal.known import CACHE_SIZE, Known, memory
from onoma.models.temporal.meanings import (
    LIKELY,
    MAY,
    MUST,
    Duration,
    Point,
    Range,
    Reading,
    points,
)
from onoma.models.temporal.neighbours import LONGEST_GAP
from onoma.models.temporal.occurrences import YEARS, Anchor
from onoma.models.temporal.story import Scene, Story, counts_from, story_year


def resolve(text: str, type: str, published: datetime.date | None, language: Language) -> Value:
    """The value of one mention, read without its sentence. For tagged text, use `resolve_spans`.

    >>> resolve("Φεβρουάριο του 2008", "DATE", None, Language("el"))
    ('2008-02', datetime.date(2008, 2, 1), datetime.date(2008, 2, 29))
    >>> resolve("χθες", "DATE", None, Language("el"))
    (None, None, None)
    """
    [known] = memory(language).read([text], [type == "TIME"])
    return UNKNOWN if known.story == MUST else _value(known, published, 0)


def resolve_spans(
    texts: Sequence[str],
    spans: Spans,
    language: Language,
    dates: Sequence[datetime.date | None] | None = None,
) -> list[Value]:
    """A value for each span, of texts published on `dates`; UNKNOWN for those that are names.

    Unlike `resolve`, it reads the mention's neighbours, its sentence and the story's other dates.
    """
    kinds = np.array([(name == "DATE") + 2 * (name == "TIME") for name in spans.types], int)
    chosen = np.flatnonzero(kinds[spans.type])
    document, start, end = spans.document[chosen], spans.start[chosen], spans.end[chosen]
    documents, starts, ends = document.tolist(), start.tolist(), end.tolist()
    printed = [texts[at][low:high] for at, low, high in zip(documents, starts, ends, strict=True)]
    known = memory(language).read(printed, (kinds[spans.type[chosen]] == 2).tolist())
    close = (document[1:] == document[:-1]) & (start[1:] - end[:-1] <= LONGEST_GAP)
    pairs = np.flatnonzero(close).tolist()
    gaps = [texts[documents[at]][ends[at] : starts[at + 1]] for at in pairs]
    # Mentions that are read together share one sentence around them.
    opens = starts.copy()
    for first, last in memory(language).read_together(known, pairs, gaps):
        opens[first:last] = [starts[first]] * (last - first)
        ends[first:last] = [ends[last - 1]] * (last - first)

    values, stated = [k.undated for k in known], [k.stated for k in known]
    around = context(language)

    @lru_cache(1)
    def story(document: int) -> Story:
        own = range(bisect_left(documents, document), bisect_right(documents, document))
        return Story(texts[document], own, starts, known, values, stated)

    for at in [at for at, k in enumerate(known) if not k.fixed]:
        this, number = known[at], documents[at]
        published = None if dates is None else dates[number]
        if this.led:
            lead = around.lead(texts[number], starts[at], ends[at])
            if lead in ("later", "earlier"):
                values[at] = _sequel(this, story(number).scene(at, starts[at]), lead)
                stated[at] = values[at][1] is not None
            elif lead:
                values[at] = _led(this, published, lead)
            continue
        cue = around(texts[number], opens[at], ends[at]) if this.recurs or this.story else 0
        # A document's first mention has no scene to lean on.
        leans = this.story or (this.yearless and at and documents[at - 1] == number)
        if leans and (told := _by_story(this, story(number), at, opens[at], published, cue)):
            values[at], stated[at] = told, this.yearless or (at > 0 and stated[at - 1])
        else:
            values[at] = _value(this, published, cue)
    found = [UNKNOWN] * len(spans)
    for at, value in zip(chosen.tolist(), values, strict=True):
        found[at] = value
    return found


@lru_cache(CACHE_SIZE)
def _value(known: Known, published: datetime.date | None, cue: int) -> Value:
    reading = known.reading
    if reading is None or known.fixed:
        return known.undated
    if cue in (ELSEWHEN, SAME_YEAR):
        return evaluate(reading, Anchor(None, 0, known.language))
    tense = (cue > 0) - (cue < 0)
    if cue in YEARS and known.recurs:
        reading = _in_year(reading, cue)
    elif isinstance(reading, Point) and known.recurs:
        if cue in (LAST, NEXT):
            reading = reading.but(direction=tense)
        # A winter lies in two years, so the tense is the better guide to it.
        if cue in YEAR_SHIFTS and reading.season != "WI":
            reading = reading.but(shift=(YEAR_SHIFTS[cue], "year"))
    return evaluate(reading, Anchor(published, tense, known.language))


def _in_year(reading: Reading, year: int) -> Reading:
    if isinstance(reading, Range):
        if reading.last.is_yearly():
            return reading._replace(last=reading.last.but(year=year))
        return reading._replace(first=reading.first.but(year=year))
    return reading.but(year=year) if isinstance(reading, Point) else reading


@lru_cache(CACHE_SIZE)
def _led(known: Known, published: datetime.date | None, lead: str | int) -> Value:
    """A duration or a number, with the word before it or the year after it."""
    reading, point = known.reading, None
    if lead == "unclear":  # "9-12 months"
        return UNKNOWN
    if isinstance(reading, Point):
        point = Point(clock=(reading.bare or 0, 0)) if lead == "at" else None
    elif isinstance(reading, Duration) and isinstance(lead, int):
        point = (part := reading.as_part()) and part.but(year=lead)
    elif lead != "at":
        point = _counted(reading, -1 if lead == "ago" else 1)
    value = evaluate(point, Anchor(published, 0, known.language)) if point else UNKNOWN
    # "In five minutes" is no length of time, though no day can be given for it.
    dated = point or (lead in ("ago", "hence") and not getattr(reading, "directed", True))
    return known.undated if value == UNKNOWN and not (dated and published) else value


def _counted(reading: Reading | None, way: int) -> Point | None:
    if not isinstance(reading, Duration) or reading.directed:
        return None
    [(count, unit), *others] = reading.amounts
    return None if others or count % 1 else Point(**counted(way * count, unit))


def _sequel(known: Known, scene: Scene | None, lead: str | int) -> Value:
    """ "Five years later" is a date after one that prints its year, and else a duration."""
    point = _counted(known.reading, 1 if lead == "later" else -1)
    day = point and scene and scene.stated and scene.same_paragraph and counts_from(point, scene)
    value = evaluate(point, Anchor(day, 0, known.language)) if point and day else UNKNOWN
    # "Five minutes later" is a moment that no date can name, like "five minutes ago".
    return known.undated if value == UNKNOWN and not known.is_time else value


def _by_story(
    known: Known, story: Story, at: int, start: int, published: datetime.date | None, cue: int
) -> Value | None:
    """The value that the story's earlier dates give; None leaves it to the day of publication."""
    reading, language, scene = known.reading, known.language, story.scene(at, start)
    assert reading is not None
    ends = points(reading)
    point = ends[-1] if ends[-1].is_yearly() else ends[0]
    if known.story:
        day = counts_from(point, scene) if scene and scene.same_paragraph else None
        if known.story == MAY and (cue >= 0 or day is None):
            return None
        if known.story == LIKELY and day is None and cue >= 0:
            return None
        # The scene may be a month or a year, which tells nothing of the day.
        reading = point.but(side=None) if point is reading and point.side else reading
        return evaluate(reading, Anchor(day, 0, language))
    if scene is None or cue not in (-1, 0, 1, SAME_YEAR):
        return None
    if not point.is_yearly():  # "On 15 July 1974 ... on the 20th"
        day = counts_from(point, scene) if scene.stated and scene.same_paragraph else None
        if day is None or cue == 1:
            return None
        month = point.but(year=day.year, month=day.month, weekday=None)
        value = evaluate(month if point is reading else reading, Anchor(day, 1, language))
        return value if point.weekday in (None, value[1] and value[1].isoweekday()) else None
    first, last = scene.period
    if cue == SAME_YEAR:
        year = story.year_of(point) or (first.year if first.year == last.year else None)
    else:
        year = story_year(point, story, scene, Anchor(published, cue, language))
        if year is None and cue < 0 and not point.weekday:
            year = story.main_year(published)
    return None if year is None else _value(known, published, year)
