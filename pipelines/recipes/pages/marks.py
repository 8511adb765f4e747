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


def write_marks(layout: Layout, roles: Array) -> str:
    """The markup of `layout` with the `roles` (blocks,) of its blocks."""
    pieces, at = [], 0
    for number in np.flatnonzero(roles != OTHER):
        start, end = layout.blocks["source_start"][number], layout.blocks["source_end"][number]
        pieces += [layout.markup[at:start], marked(layout.markup[start:end], roles[number])]
        at = end
    return "".join(pieces) + layout.markup[at:]


def read_marks(markup: str) -> tuple[Layout, Array]:
    """The page without its marks, and the role of each of its blocks."""
    pieces = MARK.split(markup)
    layout = Layout.parse("".join(pieces[::2]))
    ends = np.cumsum([len(piece) for piece in pieces[::2]])
    roles = np.array([OTHER, *map(ord, pieces[1::2])])
    return layout, roles[np.searchsorted(ends[:-1], layout.blocks["source_start"], "right")]
