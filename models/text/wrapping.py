"""Hard-wrapped text as its writer meant it, and the way back to offsets in the stored text."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.spans import Spans
from onoma.models.text.letters import (
    DIGIT,
    LETTER,
    MARK,
    PLANE,
    alphabet,
    code_points,
    to_text,
)
from onoma.models.text.line_breaks import WIDEST, Breaks, soft_breaks
from onoma.models.text.tokens import Tokens, origins
from onoma.models.text.word_lists import word_list

_HYPHENS = code_points("-\u2010\xad¬")
"""The last two only ever divide a word."""
_HYPHENATING = 0.08
"""A text divides words if this share of its lines end in a hyphen. Wrapped without dividing, the
news of the four languages has 0.2 to 1.5 %."""
_NEARBY = 4000
"""How many characters on each side are searched for another spelling of a divided word."""
_LONG_LINES = re.compile(rf"\n.{{{WIDEST + 1}}}.*+\s++.{{{WIDEST + 1}}}")
"""Two long paragraphs in a row, which settle most texts at once."""
_LAST_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+$")
_FIRST_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_GREEK_ACCENT = re.compile("[άέήίόύώΐΰΆΈΉΊΌΎΏ]")


@dataclass(frozen=True, slots=True)
class Unwrapped:
    """A batch with a line a paragraph. Places count code points into texts joined by line ends."""

    texts: Sequence[str]
    printed: Sequence[str]
    """The texts as they were given; the very same object if none of them is wrapped."""
    cut: Array
    """Where each stretch that was taken out starts in `printed`."""
    taken: Array
    """[cut + 1]: how many characters were taken out before each."""
    origin: Array
    """The `origins` of `printed`. It is empty if no text is wrapped."""

    def printed_tokens(self, tokens: Tokens) -> Tokens:
        """The tokens of `texts` as tokens of `printed`. A divided word is one token."""
        if self.texts is self.printed:
            return tokens
        start, end = self._outward(tokens.start, "right"), self._outward(tokens.end, "left")
        return replace(tokens, texts=self.printed, origin=self.origin, start=start, end=end)

    def unwrapped_spans(self, spans: Spans) -> Spans:
        """Spans of `printed` as spans of `texts`."""
        if self.texts is self.printed:
            return spans
        old, new = self.origin[spans.document], self._inward(self.origin)[spans.document]
        start, end = (self._inward(old + at) - new for at in (spans.start, spans.end))
        return replace(spans, start=start.astype(np.int32), end=end.astype(np.int32))

    def printed_spans(self, spans: Spans, strings: list[str]) -> tuple[Spans, list[str]]:
        """Spans of `texts` and their strings, as they stand in `printed`."""
        if self.texts is self.printed:
            return spans, strings
        old, new = self._inward(self.origin)[spans.document], self.origin[spans.document]
        start = (self._outward(old + spans.start, "right") - new).astype(np.int32)
        end = (self._outward(old + spans.end, "left") - new).astype(np.int32)
        wrapped = np.fromiter(map(operator.is_not, self.texts, self.printed), bool)
        strings = list(strings)
        some = np.flatnonzero(wrapped[spans.document])
        places = np.stack([some, spans.document[some], start[some], end[some]], axis=1)
        for at, document, low, high in places.tolist():
            strings[at] = self.printed[document][low:high]
        return replace(spans, start=start, end=end), strings

    def _outward(self, places: Array, side: str) -> Array:
        """`places` are rising, and far more than the seams."""
        seams = self.cut - self.taken[:-1] + (side == "left")
        between = np.diff(np.r_[0, places.searchsorted(seams.astype(places.dtype)), len(places)])
        moved: Array = np.add(places, self.taken.astype(np.int32).repeat(between), dtype=np.int32)
        return moved

    def _inward(self, places: Array) -> Array:
        passed = np.searchsorted(self.cut, places)
        seams = np.append(0, self.cut - self.taken[:-1])
        moved: Array = np.maximum(places - self.taken[passed], seams[passed])
        return moved


def unwrap(
    texts: Sequence[str], language: Language, titled: Sequence[bool] | None = None
) -> Unwrapped:
    """Join the lines of each hard-wrapped paragraph, and the words divided between them.

    >>> lines = ["Η αντιδήμαρχος ταξίδεψε χθες στη Θεσσα-", "λονίκη για τη σύμβαση."]
    >>> unwrap(["\\n".join(lines)], Language("el")).texts
    ['Η αντιδήμαρχος ταξίδεψε χθες στη Θεσσαλονίκη για τη σύμβαση.']
    """
    nothing = Unwrapped(
        texts, texts, np.zeros(0, np.int64), np.zeros(1, np.int64), np.zeros(0, np.int64)
    )
    chosen = [at for at, text in enumerate(texts) if "\n" in text and _has_short_lines(text)]
    if not chosen:
        return nothing
    joined = "\n".join([*(texts[at] for at in chosen), ""])
    chars, origin = code_points(joined), origins([texts[at] for at in chosen])
    headlines = np.array([titled is not None and bool(titled[at]) for at in chosen])
    breaks = soft_breaks(joined, chars, origin, headlines, language)
    if not len(breaks.start):
        return nothing
    start, spaced = _seams(joined, chars, origin, breaks, language)
    chars[start[spaced]] = ord(" ")
    start += spaced
    some = start < breaks.end
    start, end, document = start[some], breaks.end[some], breaks.document[some]
    taken = offsets(end - start)
    gone = np.arange(taken[-1]) + np.repeat(start - taken[:-1], end - start)
    joined = to_text(np.delete(chars, gone) if len(gone) else chars)
    bounds = (origin - taken[np.searchsorted(start, origin)]).tolist()
    flowing = list(texts)
    for number in np.unique(breaks.document).tolist():
        flowing[chosen[number]] = joined[bounds[number] : bounds[number + 1] - 1]
    whole = origins(texts)
    return Unwrapped(flowing, texts, start + (whole[chosen] - origin[:-1])[document], taken, whole)


def _has_short_lines(text: str) -> bool:
    """Whether most of the text is in lines that may be wrapped. It must cost next to nothing."""
    if _LONG_LINES.search(text, len(text) // 3):
        return False
    return 2 * sum([size for size in map(len, text.split("\n")) if size > WIDEST]) < len(text)


def _seams(
    text: str, chars: Array, origin: Array, breaks: Breaks, language: Language
) -> tuple[Array, Array]:
    """Where what goes at each break starts, and whether a space takes its place."""
    start, end, document = breaks
    before, after = alphabet(language).kind[np.minimum(chars[[start - 2, end]], PLANE - 1)]
    hyphen = np.isin(chars[start - 1], _HYPHENS) & (before & (LETTER | DIGIT | MARK) > 0)
    hyphen &= after & (LETTER | DIGIT) > 0
    dividing = np.isin(chars[start - 1], _HYPHENS[2:]) & hyphen
    share = np.bincount(document, hyphen) / np.maximum(np.bincount(document), 1)
    for at in np.flatnonzero(hyphen & ~dividing & (after & LETTER > 0)).tolist():
        low = max(int(origin[document[at]]), int(start[at]) - _NEARBY)
        high = min(int(origin[document[at] + 1]), int(end[at]) + _NEARBY)
        sides = text[low : start[at] - 1], text[end[at] : high]
        dividing[at] = _divides(*sides, share[document[at]] >= _HYPHENATING, language)
    return start - dividing, ~hyphen


def _divides(before: str, after: str, hyphenating: bool, language: Language) -> bool:
    """Whether the hyphen between these two stretches divides one word, or else joins two."""
    ending, opening = _LAST_WORD.search(before[-40:]), _FIRST_WORD.match(after)
    if not ending or not opening:
        return False
    left, right = ending[0], opening[0]
    if right[0].isupper() != left[-1].isupper() and len(left) > 1:
        return left.lower() in ("mc", "mac")
    if right.istitle() or len(left) < 2 or len(right) < 2:
        return False
    if _GREEK_ACCENT.search(left + right):
        # A word has one accent, and so has a word of one syllable before it: «κράτη-μέλη».
        return not (_GREEK_ACCENT.search(left) and _GREEK_ACCENT.search(right))
    for spelling, divided in ((left + right, True), (f"{left}-{right}", False)):
        if spelling in before or spelling in after:
            return divided
    joins = left.lower() in word_list(language, "before_hyphen")
    return hyphenating and not joins and right.lower() not in word_list(language, "after_hyphen")
