"""Right answers written into markup as control characters, so that they survive its editing.

A mark holds for the text from it to the next mark.
"""

import re

import numpy as np

from onoma.archives.page.compiled import Array
from onoma.archives.page.layout import Layout

OTHER, BODY, HEADLINE, UNKNOWN, SURELY_OTHER, SURELY_BODY = range(1, 7)
MARK = re.compile("([\x01-\x06])")


def marked(markup: str, role: int) -> str:
    """`markup`, whose text has `role`."""
    return f"{chr(role)}{markup}{chr(OTHER)}"


def block_spans(layout: Layout) -> tuple[Array, Array]:
    """Where each block starts and ends in `layout.markup`."""
    bounds, blocks = layout.tags["resume"].tolist(), layout.blocks
    runs = np.cumsum([0, *map(len, map(layout.source, bounds, bounds[1:]))])
    starts, ends = runs[blocks["first_tag"]], runs[blocks["last_tag"]]
    return starts + blocks["source_start"], ends + blocks["source_end"]


def write_marks(layout: Layout, roles: Array) -> str:
    """The markup of `layout` with the `roles` (blocks,) of its blocks."""
    pieces, at, markup, (starts, ends) = [], 0, layout.markup, block_spans(layout)
    for number in np.flatnonzero(roles != OTHER):
        start, end = starts[number], ends[number]
        pieces += [markup[at:start], marked(markup[start:end], roles[number])]
        at = end
    return "".join(pieces) + markup[at:]


def read_marks(markup: str) -> tuple[Layout, Array]:
    """The page without its marks, and the role of each of its blocks."""
    pieces = MARK.split(markup)
    layout = Layout.parse("".join(pieces[::2]))
    ends = np.cumsum([len(piece) for piece in pieces[::2]])
    roles = np.array([OTHER, *map(ord, pieces[1::2])])
    return layout, roles[np.searchsorted(ends[:-1], block_spans(layout)[0], "right")]
