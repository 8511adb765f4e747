"""A document laid out for reading. Nothing here makes markup: the templates escape it all."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from onoma.apps.search.entities import Named
from onoma.apps.search.snippets import Piece
from onoma.pipelines.index.documents import Document, Mention

Line = list[tuple[list[Piece], Mention | None]]
"""Runs of text, each with the mention that it is, if it is one."""
_ALIKE = re.compile(rb"\x00+|\x01+")


def marked(document: Document, found: Iterable[tuple[int, int]] = ()) -> tuple[Line, list[Line]]:
    """The title and the paragraphs. `found` are the spans that answer a search."""
    text, at = document.text, 0
    runs: list[tuple[int, int, Mention | None]] = []
    for mention in document.mentions:
        if mention.start_char >= at:
            runs += [
                (at, mention.start_char, None),
                (mention.start_char, mention.end_char, mention),
            ]
            at = mention.end_char
    is_found = bytearray(len(text))
    for start, end in found:
        is_found[start:end] = b"\x01" * (end - start)
    lines: list[Line] = [[]]
    for start, end, mark in [*runs, (at, len(text), None)]:
        for number, part in enumerate(text[start:end].split("\n")):
            if number:
                lines.append([])
            spans = (run.span() for run in _ALIKE.finditer(is_found, start, start + len(part)))
            if pieces := [Piece(text[first:last], bool(is_found[first])) for first, last in spans]:
                lines[-1].append((pieces, mark))
            start += len(part) + 1
    if text.partition("\n")[0] != document.title:
        lines.insert(0, [([Piece(document.title or "Untitled", False)], None)])
    return lines[0], [line for line in lines[1:] if line]


def entities(
    document: Document, named: Callable[[str], Named | None], most: int | None = None
) -> list[tuple[Named, int]]:
    """Its commonest entities, under their names in the whole archive, with their mentions."""
    counts = Counter(mention.entity_id for mention in document.mentions if mention.entity_id)
    found = ((named(entity_id), count) for entity_id, count in counts.most_common(most))
    return [(entity, count) for entity, count in found if entity]


def dates(document: Document) -> list[Mention]:
    """A mention of each date that has a value, earliest first."""
    known = {
        (m.date_start, m.date_end): m for m in document.mentions if m.date_start and m.date_end
    }
    return [known[span] for span in sorted(known)]


def web_address(document: Document) -> str | None:
    """The document's URL, unless it is one such as `javascript:` that must not be a link."""
    url = document.url or ""
    return url if url.lower().startswith(("http://", "https://")) else None


def origin(address: str) -> str:
    """The site of a URL, or the name of a file."""
    site = re.match(r"https?://(?:www\.)?([^/?#]+)", address)
    return site[1] if site else address.rpartition("/")[2].partition("#")[0]
