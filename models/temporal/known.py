"""Mentions as read, remembered so that each spelling is parsed once however often it comes."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

from onoma.models.languages import Language
from onoma.models.temporal import neighbours
from onoma.models.temporal.anchoring import UNKNOWN, Value, evaluate
from onoma.models.temporal.lexer import lexer
from onoma.models.temporal.meanings import Duration, Point, Reading, points
from onoma.models.temporal.occurrences import Anchor
from onoma.models.temporal.reading import read
from onoma.models.temporal.shortcuts import plain_value
from onoma.models.text.tokenizer import fold

CACHE_SIZE = 20_000
"""Distinct mentions remembered for each language; beyond this many, all are forgotten."""
MAX_MENTION = 200
"""A longer mention has no value."""
_LONGEST_CHAIN = 12
"""A longer row of dates, such as a table's, is read in pieces of this many."""


class Known:
    """A reading, and what else its value depends on. It is hashed by identity, which is quick."""

    stated = False
    """It prints its year."""
    fixed = True
    """Its value is the same anywhere."""
    led = False
    """A word outside it may make a date or a time of it."""
    recurs = False
    """The sentence must say which one is meant."""
    yearless = False
    """The story may give its year."""
    story = 0
    """How surely it counts from the story's last date."""
    present = False
    """It counts from the day of publication, as news does and history does not."""

    def __init__(self, reading: Reading | None, is_time: bool, undated: Anchor) -> None:
        self.reading, self.is_time, self.language = reading, is_time, undated.language
        point = reading if isinstance(reading, Point) else None
        waits = point and not point.clock and (point.shift or point.recurs())
        self.undated = evaluate(reading, undated) if reading and not waits else UNKNOWN
        """Its value with no date of publication."""
        if isinstance(reading, Duration):
            self.led, self.fixed = True, False
        elif self.undated[1]:
            self.stated = True
            # The century of a two-digit year is better judged from the date of publication.
            for end in points(reading):
                self.fixed &= end.short_year is None and (end.decade or 100) >= 100
        elif is_time and point and point.bare is not None:
            self.led, self.fixed = True, False
        elif reading:
            self._study(points(reading))

    def _study(self, ends: tuple[Point, ...]) -> None:
        free, dated, counts = True, False, False
        for point in ends:
            recurs = point.recurs()
            self.recurs |= recurs
            self.story = max(self.story, point.story or 0)
            self.fixed &= point.bare is not None or not point.has_day()
            free &= recurs and point.direction is None
            dated |= bool(point.day) or point.is_yearly()
            counts |= bool(point.shift or (point.weekday and not point.day))
        self.yearless, self.present = free and dated, counts and not self.story


class _Plain(Known):
    """A mention whose value is plain, and which is read only if its neighbours ask."""

    def __init__(self, text: str, is_time: bool, language: Language, value: Value) -> None:
        self._text, self.is_time, self.language, self.undated = text, is_time, language, value
        self.stated = self.fixed = value[1] is not None
        self.led = not self.fixed

    @cached_property
    def reading(self) -> Reading | None:  # type: ignore[override]
        return read(self._text, self.is_time, lexer(self.language))


class Memory:
    """One language's mentions, alone and side by side."""

    def __init__(self, language: Language) -> None:
        self._undated, self._words = Anchor(None, 0, language), lexer(language)
        self.known: dict[str, Known] = {}
        self._link = lru_cache(CACHE_SIZE)(neighbours.linker(language))
        self._together = lru_cache(CACHE_SIZE)(self._read_chain)

    def read(self, printed: Sequence[str], times: Sequence[bool]) -> list[Known]:
        """What each mention says; `times` tells which are of the type TIME."""
        known, undated, words = self.known, self._undated, self._words
        # A time is told from a date of the same spelling by a line end, which no reading heeds.
        keys = [
            text + "\n" if is_time else text for text, is_time in zip(printed, times, strict=True)
        ]
        new = [key for key in dict.fromkeys(keys) if key not in known]
        for key, text in zip(new, fold(new, undated.language) if new else (), strict=True):
            is_time, text = key[-1:] == "\n", text.rstrip() if len(text) <= MAX_MENTION else ""
            if (value := plain_value(text, words)) is UNKNOWN:
                known[key] = Known(None, is_time, undated)
            elif value:
                known[key] = _Plain(text, is_time, undated.language, value)
            else:
                known[key] = Known(read(text, is_time, words), is_time, undated)
        if len(known) > CACHE_SIZE:
            self.known = {}
        return list(map(known.__getitem__, keys))

    def read_together(
        self, known: list[Known], pairs: Sequence[int], gaps: Sequence[str]
    ) -> Iterator[tuple[int, int]]:
        """Change in `known` the mentions that their neighbours complete; yield their first and end.

        `gaps` is the text that follows each mention in `pairs`, up to the next one.
        """
        chain: list[int] = []
        first = 0
        for at, link in [*zip(pairs, map(self._link, gaps), strict=True), (-1, neighbours.APART)]:
            if chain and (not link or at != first + len(chain) or len(chain) >= _LONGEST_CHAIN):
                end = first + len(chain) + 1
                if changed := self._together(tuple(known[first:end]), tuple(chain)):
                    known[first:end] = changed
                    yield first, end
                chain = []
            if link:
                first = first if chain else at
                chain.append(link)

    def _read_chain(self, chain: tuple[Known, ...], links: tuple[int, ...]) -> list[Known] | None:
        # A plain length of time neither lends nor borrows, and a whole date needs nothing.
        able = [k for k in chain if (k.stated if isinstance(k, _Plain) else k.reading)]
        if len(able) < 2 or all(known.stated and known.fixed for known in able):
            return None
        readings = neighbours.read_together([known.reading for known in chain], links)
        found = [
            old if reading == old.reading else Known(reading, old.is_time, self._undated)
            for old, reading in zip(chain, readings, strict=True)
        ]
        return None if found == list(chain) else found


@cache
def memory(language: Language) -> Memory:
    """The language's memory of mentions."""
    return Memory(language)
