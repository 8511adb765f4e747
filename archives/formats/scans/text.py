"""The words of a scanned page, and running text from its printed lines."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

END_OF_LINE, END_OF_BLOCK = "\n", "\f"
SOFT_HYPHEN = "\u00ad"
_BREAK_MARKS = SOFT_HYPHEN + "¬"
"""These stand only where a word is broken. A hyphen may also join two words."""
_HYPHENS = "-‐⸗"
_SHORT_LINE = 0.6
"""A line with less than this share of its block's usual length ends a paragraph. Justified lines
of one column differ by about a fifth."""
_MICRO_SIGN = re.compile("\u00b5(?:(?=[Ά-ώἀ-ῼ\u00b5])|(?<=[Ά-ώἀ-ῼ].))")
"""Tesseract writes it for many a μ in Greek words."""
_FULL_STOP = re.compile(r"[.!?;:][»”\"')]?$")


@dataclass(slots=True)
class Page:
    """The words of one page, in stored order."""

    number: int | None = None
    language: str | None = None
    words: list[str] = field(default_factory=list)
    """Each ends in a space, `END_OF_LINE` or `END_OF_BLOCK`."""
    confidences: list[float] = field(default_factory=list)
    """For each word, from 0 to 1; negative if none is stated."""
    blocks: list[range] = field(default_factory=list)
    """The words of each block, in reading order."""
    elements: dict[str | None, range] = field(default_factory=dict)
    """The words of each block or line, by its id."""
    word_ids: list[str | None] = field(default_factory=list)

    def close(self, start: int, ending: str, name: str | None = None) -> None:
        """End the line or block that began with word `start`."""
        span = self.elements[name] = range(start, len(self.words))
        if span:
            self.words[-1] = self.words[-1][:-1] + ending
            if ending == END_OF_BLOCK:
                self.blocks.append(span)

    def put_first(self, names: Iterable[str | None]) -> None:
        """Make the reading order begin with the blocks in the elements called `names`."""
        block_at = {block.start: block for block in self.blocks}
        first = []
        for name in names:
            span = self.elements.get(name, range(0)) if name else range(0)
            start = span.start
            while start < span.stop and (block := block_at.pop(start, None)):
                first.append(block)
                start = block.stop
        self.blocks = [*first, *block_at.values()]


Passage = tuple[Page, range]


def confidence(stated: str | None, scale: float = 1) -> float:
    """An attribute as an item of `Page.confidences`."""
    try:
        value = float(stated or -1) / scale
    except ValueError:
        return -1
    return value if value <= 1 else -1


def page_number(stated: str | None) -> int | None:
    """An attribute as the position of a page, from 1."""
    return int(stated) or None if stated and stated.isdecimal() and len(stated) <= 4 else None


def mean_confidence(passages: Iterable[Passage]) -> float | None:
    """The mean over the words that state one."""
    stated: list[float] = []
    for page, span in passages:
        stated += page.confidences[span.start : span.stop]
    if stated and min(stated) < 0:
        stated = [value for value in stated if value >= 0]
    return round(sum(stated) / len(stated), 4) if stated else None


def running_text(passages: Iterable[Passage]) -> str:
    """The text of `passages`, a line a paragraph."""
    printed = ("".join(page.words[span.start : span.stop]) for page, span in passages)
    blocks = END_OF_BLOCK.join(printed).split(END_OF_BLOCK)
    return join_lines([block.split(END_OF_LINE) for block in blocks])


def join_lines(blocks: Iterable[Sequence[str]]) -> str:
    """Join printed lines into paragraphs, and mend the words that they break.

    >>> print(join_lines([["Ο Βενι-", "ζέλος πήγε"], ["στην Πάτρα."], ["Βρέχει."]]))
    Ο Βενιζέλος πήγε στην Πάτρα.
    Βρέχει.
    """
    pieces: list[str] = []
    last, may_end = "", False
    for block in blocks:
        lines = [line for line in map(str.strip, block) if line]
        if not lines:
            continue
        short = _SHORT_LINE * sorted(map(len, lines))[len(lines) // 2]
        for line in lines:
            if last:
                pieces.append(_ending(last, line, may_end))
            last, may_end = line, len(line) < short
        # A full line with no stop runs on in the next column. A headline has few lines.
        if not may_end:
            may_end = len(lines) <= 3 or last.isupper() or bool(_FULL_STOP.search(last))
    pieces.append(last)
    text = "".join(pieces).replace(SOFT_HYPHEN, "")
    return _MICRO_SIGN.sub("μ", text) if "\u00b5" in text else text


def _ending(line: str, following: str, may_end: bool) -> str:
    """`line` with whatever joins it to the `following` one."""
    mark, first = line[-1], following[0]
    if mark in _BREAK_MARKS or first == SOFT_HYPHEN:
        line = line.rstrip(_BREAK_MARKS + _HYPHENS + " ")
        # OCR takes any hyphen that ends a line for a break, also that of Austria-Hungary.
        is_compound = line[-1:].islower() and first.isupper() and following[1:2].islower()
        return line + "-" if is_compound and not line.endswith(("Mc", "Mac")) else line
    if mark in _HYPHENS and line[-2:-1].isalpha() and first.isalnum():
        in_capitals = line[-3:-1].isupper() and following[:2].isupper()
        return line[:-1] if first.islower() or in_capitals else line
    return line + ("\n" if may_end and not first.islower() else " ")
