"""The passage of a document that best shows why it was found."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.apps.search.matching import Matching
from onoma.models.knowledge import knowledge
from onoma.pipelines.index.documents import Document
from onoma.pipelines.index.words import analyzer

LENGTH = 240
LEAD = 50
"""Characters shown before the first match."""
SCANNED = 100_000
"""A longer document's passage comes from this much of its start."""
MOST_MATCHES = 200


class Piece(NamedTuple):
    """Some text, and whether it answers the query."""

    text: str
    found: bool


def excerpts(document: Document, matching: Matching) -> tuple[list[Piece], list[Piece]]:
    """The title and a passage of the rest, cut where the matches start and end."""
    text, spans = document.text, matches(document, matching)
    body = len(document.title) if document.title and text.startswith(document.title) else 0
    title = _pieces(text, 0, body, spans) if body else [Piece(document.title or "", False)]
    inside = [span for span in spans if span[0] >= body][:MOST_MATCHES]

    def variety(number: int) -> int:
        last = bisect_left(inside, (inside[number][0] + LENGTH - LEAD, 0))
        return len({text[start:end].lower() for start, end in inside[number:last]})

    start = body + text.startswith("\n", body)
    if inside and (match := inside[max(range(len(inside)), key=variety)][0]) - start > 2 * LEAD:
        paragraph = text.rfind("\n", match - 2 * LEAD, match) + 1
        start = paragraph or text.find(" ", match - LEAD, match) + 1 or match
    end = start + LENGTH
    end = len(text) if end >= len(text) else max(text.rfind(" ", start, end), end - LEAD)
    before = [Piece("… ", False)] if start and text[start - 1] != "\n" else []
    after = [Piece(" …", False)] if end < len(text) else []
    return title, [*before, *_pieces(text, start, end, spans), *after]


def matches(document: Document, matching: Matching) -> list[tuple[int, int]]:
    """The spans of the words and mentions that answer the query, in order."""
    period = matching.mentioned
    first, last = (str(period.first), str(period.last)) if period else ("9", "")
    spans = [
        (m.start_char, m.end_char)
        for m in document.mentions
        if m.entity_id in matching.entities
        or (m.place is not None and not matching.places.isdisjoint(knowledge().around(m.place)))
        or (m.date_start and m.date_end and first <= m.date_start and m.date_end <= last)
    ]
    if matching.terms:
        words = analyzer(document.language).analyze([document.text[:SCANNED]])
        asked = np.asarray(pc.is_in(words.terms, pa.array(list(matching.terms))))
        spans += zip(words.start[asked].tolist(), words.end[asked].tolist(), strict=True)
    return sorted(spans)


def _pieces(text: str, start: int, end: int, spans: list[tuple[int, int]]) -> list[Piece]:
    pieces, at = [], start
    for first, last in spans:
        first, last = max(first, at), min(last, end)
        if first < last:
            pieces += [(text[at:first], False), (text[first:last], True)]
            at = last
    pieces.append((text[at:end], False))
    return [Piece(part.replace("\n", " "), found) for part, found in pieces if part]
