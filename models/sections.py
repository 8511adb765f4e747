"""A huge document in sections, so that an engine's memory does not grow with it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from onoma.models.arrays import Array
from onoma.models.spans import TokenSpans
from onoma.models.text.letters import DIGIT, LETTER, LOWER
from onoma.models.text.tokens import PARAGRAPH_END, SENTENCE_END, SENTENCE_START, Tokens

SECTION = 400_000
"""Tokens in a section. If all are candidates for names, as numbers are, that takes 150 MB."""
LONGEST_PROSE = 8_000_000
"""Tokens of prose that are tagged whole: 40 MB of English, of which a fifth are candidates."""


def cuts(tokens: Tokens) -> list[int]:
    """The tokens at which sections open inside documents. They depend on that document alone.

    A document is cut only if it is longer than LONGEST_PROSE, or longer than SECTION and no prose:
    under half its tokens are words in small letters.
    """
    found: list[int] = []
    for document in np.flatnonzero(np.diff(tokens.first) > SECTION).tolist():
        at, end = tokens.first[document : document + 2].tolist()
        small = tokens.words.shape & (LETTER | DIGIT) == LOWER
        if end - at <= LONGEST_PROSE and 2 * small[tokens.word[at:end]].sum() >= end - at:
            continue
        while end - at > SECTION:
            ends = np.flatnonzero(tokens.marks[at + SECTION // 2 : at + SECTION] & SENTENCE_END)
            at += SECTION // 2 + int(ends[-1]) + 1 if len(ends) else SECTION
            found.append(at)
    return found


def sections(
    tokens: Tokens, temporal: TokenSpans, edges: Sequence[int]
) -> Iterator[tuple[int, Tokens, TokenSpans]]:
    """The batch cut at `edges`: each part's first token, its tokens, and the matches within it."""
    for low, high in pairwise([0, *edges, len(tokens)]):
        marks = tokens.marks[low:high].copy()
        marks[0] |= SENTENCE_START
        marks[-1] |= SENTENCE_END | PARAGRAPH_END
        part = replace(
            tokens,
            first=np.clip(tokens.first - low, 0, high - low),
            start=tokens.start[low:high],
            end=tokens.end[low:high],
            word=tokens.word[low:high],
            marks=marks,
        )
        within = (temporal.start >= low) & (temporal.end <= high)
        start, end, *others = (column[within] for column in _columns(temporal))
        yield low, part, TokenSpans(temporal.types, start - low, end - low, *others)


def joined(parts: Sequence[tuple[int, TokenSpans]]) -> TokenSpans:
    """The spans of all sections, given with each one's first token."""
    moved = [_columns(replace(s, start=s.start + low, end=s.end + low)) for low, s in parts]
    return TokenSpans(parts[0][1].types, *map(np.concatenate, zip(*moved, strict=True)))


def _columns(spans: TokenSpans) -> tuple[Array, ...]:
    return spans.start, spans.end, spans.type, spans.confidence
