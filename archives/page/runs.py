"""The visible runs of text between a page's tags, which are all of it that is decoded.

Markup and scripts are nine tenths of a page's bytes.
"""

import numpy as np

from onoma.archives.page import vocabulary as v
from onoma.archives.page.compiled import SPACE, Array, class_of, wide
from onoma.archives.page.scanning import skip_blanks
from onoma.common.compiled import inline

END = 0
"""Follows each run. In the page, this byte is as unseen as the next, which it becomes."""
EMPTY, SPACED, WRITTEN = range(3)
"""What follows a tag. Most have nothing or only white space after them, and get no run."""
_IMG = v.TAG["img"]


def gather_runs(page: Array, tags: Array, nodes: Array) -> tuple[Array, bytes, int]:
    """What follows each tag of `page` (bytes,), the visible runs, and their bytes beyond ASCII.

    An image has another before it: its `alt`, if that is short enough to be a drop capital.
    """
    runs = np.empty(len(page) + 1, np.uint8)  # a tag is longer than the END bytes that it adds
    follows = np.zeros(len(tags), np.uint8)
    length, foreign = _gather(page, tags, nodes, follows, runs)
    return follows, runs[:length].tobytes(), foreign


@inline
def _copy(page: Array, start: int, end: int, runs: Array, to: int) -> int:
    source, target = page[start:end], runs[to:]
    for at in range(len(source)):
        target[at] = source[at] | (source[at] == END)
    target[len(source)] = END
    return to + len(source) + 1


@inline
def _gather(page: Array, tags: Array, nodes: Array, follows: Array, runs: Array) -> tuple[int, int]:
    length = foreign = 0
    for number in range(len(tags) if len(page) else 0):
        tag, looks = tags[number], nodes[number]["looks"]
        if looks & v.INVISIBLE:
            continue
        if tag["name"] == _IMG:
            length = _copy(page, wide(tag["value_start"]), wide(tag["value_end"]), runs, length)
        end = tags[number + 1]["start"] if number + 1 < len(tags) else len(page)
        start = wide(tag["resume"])
        is_spaced = (skip_blanks(page, start) >= end) & (looks & v.PREFORMATTED == 0)
        is_spaced &= class_of(page[min(start, len(page) - 1)]) == SPACE
        follows[number] = (start < end) * (WRITTEN - is_spaced)
        if follows[number] == WRITTEN:
            length = _copy(page, start, end, runs, length)
    for at in range(length):
        foreign += wide(runs[np.uint64(at)] >> 7)
    return length, foreign
