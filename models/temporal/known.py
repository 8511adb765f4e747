"""Mentions as read, remembered so that each spelling is parsed once however often it comes."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from onoma.models.languages import Language
from onoma.models.temporal import neighbours
from onoma.models.temporal.anchoring import UNKNOWN, evaluate
from onoma.models.temporal.lexer import lexer
from onoma.models.temporal.meanings import Duration, Point, Reading, points
from onoma.models.temporal.occurrences import Anchor
from onoma.models.temporal.reading import read
from onoma.models.text.tokenizer import fold

CACHE_SIZE = 20_000
"""Distinct mentions remembered for each language; beyond this many, all are forgotten."""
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
        self.undated = evaluate(reading, undated) if reading else UNKNOWN
        """Its value with no date of publication."""
        if isinstance(reading, Duration):
            self.led, self.fixed = True, False
        elif self.undated[1]:
            self.stated = True
            # The century of a two-digit year is better judged from the date of publication.
            for point in points(reading):
                self.fixed &= point.short_year is None and (point.decade or 100) >= 100
        elif is_time and isinstance(reading, Point) and reading.bare is not None:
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


class Memory:
    """One language's mentions, alone and side by side."""

    def __init__(self, language: Language) -> None:
        self._undated, self._words = Anchor(None, 0, language), lexer(language)
        self.known: dict[tuple[str, bool], Known] = {}
        self._link = lru_cache(CACHE_SIZE)(lambda gap: neighbours.link(gap, language))
        self._together = lru_cache(CACHE_SIZE)(self._read_chain)

    def read(self, printed: Sequence[str], times: Sequence[bool]) -> list[Known]:
        """What each mention says; `times` tells which are of the type TIME."""
        known, undated, words = self.known, self._undated, self._words
        mentions = list(zip(printed, times, strict=True))
        new = [pair for pair in dict.fromkeys(mentions) if pair not in known]
        folded = fold([text for text, _ in new], undated.language) if new else ()
        for pair, text in zip(new, folded, strict=True):
            known[pair] = Known(read(text, pair[1], words), pair[1], undated)
        if len(known) > CACHE_SIZE:
            self.known = {}
        return list(map(known.__getitem__, mentions))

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
