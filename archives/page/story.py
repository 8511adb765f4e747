"""The blocks of a page that make up its article."""

from typing import NamedTuple, Self

import numpy as np

from onoma.archives.credits.bylines import is_unfinished, joined
from onoma.archives.page.blocks import LINE_GAP
from onoma.archives.page.classifier import Guess
from onoma.archives.page.compiled import Array
from onoma.archives.page.cues import CUE
from onoma.archives.page.headlines import find_headline, is_dateline, is_furniture
from onoma.archives.page.labels import LONGEST_LABEL
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.regions import CLUTTER
from onoma.archives.page.side_columns import is_in_side_column
from onoma.archives.page.vocabulary import HINT

_LEAST_ODDS = 0.45
_LEAST_PLAIN, _LEAST_ODD = 0.25, 0.85  # times that, amid the body; all set on unseen sites
_SHORTEST_STANDFIRST, _STANDFIRST_REACH = 40, 8
_MOST_LABELS, _MOST_OPENING_LINES = 8, 40  # at an end of the body; they keep a hostile page cheap
_MENU_LINKED = 0.7  # of its characters; the rest are bars and brackets
_OPENING_ENDS = (".", ",", ":", ";")
_MORE = CUE["more"]
_SHORTEST_PARAGRAPH = 120  # the lines above the first one so long are the article's head


class Story(NamedTuple):
    """Numbers of blocks."""

    headline: int | None
    body: Array
    top: int
    """The headline, or else the first of the body."""
    start: int
    """The first full paragraph. By-lines and dates stand above it."""

    @classmethod
    def find(cls, layout: Layout, metadata: Metadata, guess: Guess | None) -> Self:
        blocks, hints = layout.blocks, layout.hints
        if guess is None:
            return cls(None, np.zeros(0, np.int64), 0, 0)
        weights, headline = guess.weights, find_headline(layout, metadata, guess)
        if layout.is_fragment:  # the body of an article, as an export holds it
            weights[guess.chosen] = hints[guess.chosen] & CLUTTER == 0
            headline = 0 if hints[0] & HINT["heading"] and len(blocks) > 1 else None
        if headline is not None:
            weights[headline] = 0
            if (standfirst := _standfirst(layout, metadata, headline, weights)) is not None:
                weights[standfirst] = 1
        # On a page where nothing looks much like an article, the best there is will do.
        least = min(_LEAST_ODDS, 0.6 * weights[weights.argmax()])
        (body,) = (weights > least).nonzero()
        if not len(body):
            return cls(headline, body, headline or 0, headline or 0)
        if headline is not None and body[0] < headline < body[-1]:  # a side column's notice
            cells = layout.nodes["cell"][blocks["box"][body]]
            body = body[(body > headline) | np.isin(cells, cells[body > headline])]
        body = _filled(layout, _without_side_labels(layout, body), weights, hints, least)
        body = _trimmed(layout, body, guess.cues)
        if headline is None and not metadata.headlines:
            body = _with_opening(layout, metadata, body)
        start = _first_paragraph(layout, body)
        top = int(body[0]) if headline is None else min(headline, start)
        return cls(headline, body, top, start)

    @property
    def end(self) -> int:
        """The last of the body."""
        return int(self.body[-1]) if len(self.body) else self.start


def _standfirst(layout: Layout, metadata: Metadata, headline: int, weights: Array) -> int | None:
    """The line under the headline that is the page's description, unless the body has it."""
    if len(metadata.description) < _SHORTEST_STANDFIRST:
        return None
    opening, end = metadata.description[:_SHORTEST_STANDFIRST], headline + _STANDFIRST_REACH
    lines = enumerate(layout.lines(slice(headline + 1, end)), start=headline + 1)
    numbers = [number for number, line in lines if line.startswith(opening)]
    return numbers[0] if numbers and max(weights[numbers]) <= _LEAST_ODDS else None


def _without_side_labels(layout: Layout, body: Array) -> Array:
    """`body` without the short lines at its ends that belong to a menu beside it."""
    lengths = layout.blocks["length"][body].tolist()
    paragraph, first, last = int(body[lengths.index(max(lengths))]), 0, len(body) - 1

    def is_label(place: int) -> bool:
        return lengths[place] <= LONGEST_LABEL and is_in_side_column(layout, body[place], paragraph)

    while first < _MOST_LABELS and is_label(first):
        first += 1
    while last >= len(body) - _MOST_LABELS and is_label(last):
        last -= 1
    return body[first : last + 1]


def _with_opening(layout: Layout, metadata: Metadata, body: Array) -> Array:
    """`body` with the dateline, short sentences or first lines of a list that open its cell."""
    blocks, cells, first = layout.blocks, layout.nodes["cell"], int(body[0])
    cell = cells[blocks["box"][first]]
    while cell and first > max(0, body[0] - _MOST_OPENING_LINES):
        above = blocks[first - 1]
        if cells[above["box"]] != cell or above["linked"] or above["hints"] & CLUTTER:
            break
        line, block = layout.line(first - 1), blocks[first]
        is_listed = block["length"] < _SHORTEST_PARAGRAPH // 2 and (
            block["gap"] == LINE_GAP or (above["digits"] and block["digits"])
        )
        goes_with_it = line.endswith(_OPENING_ENDS) or (is_listed and not above["bold"])
        goes_with_it |= 0 < above["bold"] < above["length"] // 2  # «ΔΙΑΙΤΗΤΗΣ: ...»
        may_be_text = goes_with_it and (above["digits"] or not line.isupper())
        is_text = may_be_text and not is_furniture(line, metadata)
        if not (is_text or is_dateline(line) or _opens_byline(line, layout.line(first))):
            break
        first -= 1
    return body if first == body[0] else np.concatenate((np.arange(first, body[0]), body))


def _opens_byline(line: str, below: str) -> bool:
    return is_unfinished(line) or joined(line, below) is not None


def _filled(layout: Layout, body: Array, weights: Array, hints: Array, least: float) -> Array:
    """`body` with the doubtful blocks amid it, where dropping a line is worse than keeping one."""
    first, end = int(body[0]), int(body[-1]) + 1
    if end - first == len(body):
        return body
    amid, unshared = slice(first, end), CLUTTER & ~int(hints[body[len(body) // 2]])
    is_odd = (hints[amid] & unshared) | layout.blocks["linked"][amid]
    (kept,) = (weights[amid] > least * np.where(is_odd, _LEAST_ODD, _LEAST_PLAIN)).nonzero()
    return np.asarray(first + kept)


def _trimmed(layout: Layout, body: Array, cues: Array) -> Array:
    """`body` without links that say "read also", a last menu, or a heading of what follows."""
    blocks = layout.blocks
    unwanted = {
        number
        for number, cue in zip(body.tolist(), cues[body].tolist(), strict=True)
        if cue & _MORE and 2 * blocks["linked"][number] > blocks["length"][number]
    }
    last = blocks[body[-1]]
    if last["linked"] > _MENU_LINKED * last["length"] and not last["stops"]:
        unwanted.add(body[-1])
    elif last["length"] < _SHORTEST_PARAGRAPH // 2:
        cells = layout.nodes["cell"][blocks["box"][body[-3:]]]
        heads_a_column = last["bold"] and cells[0] != cells[-1] and not last["stops"]
        if heads_a_column or last["hints"] & HINT["heading"] or layout.line(body[-1])[-1] == ":":
            unwanted.add(body[-1])
    if not 0 < len(unwanted) < len(body):
        return body
    return np.array([number for number in body.tolist() if number not in unwanted])


def _first_paragraph(layout: Layout, body: Array) -> int:
    """The first long block, or the second if the first is a standfirst, set unlike most."""
    lengths, paths, boxes = (
        layout.blocks["length"][body].tolist(),
        layout.nodes["path"],
        layout.blocks["box"],
    )
    least = min(_SHORTEST_PARAGRAPH, max(lengths))
    long_ones = (
        number for number, length in zip(body.tolist(), lengths, strict=True) if length >= least
    )
    first = next(long_ones)
    second = next(long_ones, first)
    return int(first if paths[boxes[first]] == paths[boxes[second]] else second)
