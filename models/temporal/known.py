"""Mentions as read, remembered so that each spelling is parsed once however often it comes."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from onoma.models.languages import Language
from onoma.models.temporal import neighbours
from onoma.models.temporal.anchoring import UNKNOWN, evaluate
from onoma.models.temporal.meanings import NOWHEN, Duration, Point, Reading, points
from onoma.models.temporal.occurrences import Anchor
from onoma.models.temporal.reading import MAX_MENTION, read
from onoma.models.text.tokenizer import fold

CACHE_SIZE = 20_000
"""Distinct mentions remembered for each language; at this many, all are forgotten."""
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

    def __init__(self, reading: Reading | None, is_time: bool, language: Language) -> None:
        self.reading, self.is_time, self.language = reading, is_time, language
        self.undated = evaluate(reading, Anchor(None, 0, language)) if reading else UNKNOWN
        """Its value with no date of publication."""
        ends = points(reading)
        if self.undated[1]:
            self.stated = True
            # The century of a two-digit year is better judged from the date of publication.
            for point in ends:
                self.fixed &= point.short_year is None and (point.decade or 100) >= 100
        elif isinstance(reading, Duration) or (is_time and ends and ends[0].bare is not None):
            self.led, self.fixed = True, False
        elif ends:
            self._study(ends)

    def _study(self, ends: tuple[Point, ...]) -> None:
        recurring = [point.recurs() for point in ends]
        self.recurs, self.story = any(recurring), max(point.story or 0 for point in ends)
        self.fixed = all(point.calendar() == NOWHEN for point in ends)
        free = all(recurring) and all(point.direction is None for point in ends)
        self.yearless = free and any(point.is_yearly() or point.day for point in ends)
        self.present = not self.story and any(p.shift or (p.weekday and not p.day) for p in ends)


class Memory:
    """One language's mentions, alone and side by side."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self.known: tuple[dict[str, Known], dict[str, Known]] = {}, {}
        """Dates, and then times."""
        self._link = lru_cache(CACHE_SIZE)(lambda gap: neighbours.link(gap, language))
        self._together = lru_cache(CACHE_SIZE)(self._read_chain)

    def read(self, printed: Sequence[str], times: Sequence[bool]) -> list[Known]:
        """What each mention says; `times` tells which are of the type TIME."""
        mentions = list(zip(printed, times, strict=True))
        found = [self.known[is_time].get(text) for text, is_time in mentions]
        new = dict.fromkeys([pair for pair, old in zip(mentions, found, strict=True) if not old])
        if not new:
            return found  # type: ignore[return-value]
        studied = {}
        for pair, folded in zip(new, fold([text for text, _ in new], self._language), strict=True):
            text, is_time = pair
            studied[pair] = Known(read(folded, is_time, self._language), is_time, self._language)
            if len(self.known[is_time]) >= CACHE_SIZE:
                self.known[is_time].clear()
            if len(text) <= MAX_MENTION:
                self.known[is_time][text] = studied[pair]
        return [old or studied[pair] for pair, old in zip(mentions, found, strict=True)]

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
            old if reading == old.reading else Known(reading, old.is_time, self._language)
            for old, reading in zip(chain, readings, strict=True)
        ]
        return None if found == list(chain) else found


@cache
def memory(language: Language) -> Memory:
    """The language's memory of mentions."""
    return Memory(language)
