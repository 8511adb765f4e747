"""The menus and pictures that stand beside the article in a page laid out as a table."""

import numpy as np

from onoma.archives.page.layout import Layout
from onoma.archives.page.vocabulary import TAG

_LINK, _CELL, _IMAGE, _BREAK = (TAG[name] for name in ("a", "td", "img", "br"))
_FEWEST_LINKS = 2  # a headline in a cell of its own may have one, to itself or to a picture
_MOST_NESTED = 30  # tables and cells; it keeps a hostile page cheap


def is_in_side_column(layout: Layout, number: int, paragraph: int) -> bool:
    """Whether block `number` is in a cell of links, in the same row as block `paragraph`."""
    cells, boxes = layout.nodes["cell"], layout.blocks["box"]
    own, main = int(cells[boxes[number]]), int(cells[boxes[paragraph]])
    if own == main:
        return False
    main_cells = _cells_by_row(layout, main)
    return any(
        main_cells.get(row, cell) != cell and _links_in(layout, cell) >= _FEWEST_LINKS
        for row, cell in _cells_by_row(layout, own).items()
    )


def is_under_inset_picture(layout: Layout, number: int, paragraph: int) -> bool:
    """Whether block `number` stands under a picture, in a table within the cell of `paragraph`."""
    own, main = layout.nodes["cell"][layout.blocks["box"][[number, paragraph]]].tolist()
    if own == main or not own or (main and main not in _cells_by_row(layout, own).values()):
        return False
    names = layout.tags["name"][own : layout.blocks["first_tag"][number] + 1].tolist()
    return _IMAGE in names and _BREAK in names[names.index(_IMAGE) :]


def _cells_by_row(layout: Layout, cell: int) -> dict[int, int]:
    """The table cells around `cell`, itself included, each under the number of its row."""
    found = {}
    for _ in range(_MOST_NESTED):
        if not cell:
            break
        row = int(layout.nodes["parent"][cell])
        if layout.tags["name"][cell] == _CELL:
            found[row] = cell
        cell = int(layout.nodes["cell"][row])
    return found


def _links_in(layout: Layout, cell: int) -> int:
    has_left = layout.nodes["inside"][cell:] < cell
    tags = layout.tags[cell : cell + (int(has_left.argmax()) or len(has_left))]
    return int(np.count_nonzero((tags["name"] == _LINK) & (tags["value_end"] > 0)))
