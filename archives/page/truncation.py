"""Telling a page that was cut off from one whose author left out end tags."""

import re

import numpy as np

from onoma.archives.page import vocabulary as v
from onoma.archives.page.blocks import ends_sentence
from onoma.archives.page.compiled import Array
from onoma.archives.page.layout import Layout
from onoma.archives.page.story import Story
from onoma.archives.page.tags import CLOSING, OPENING

_COPYRIGHT = re.compile("©|copyright", re.IGNORECASE)
_BODY, _HTML = v.TAG["body"], v.TAG["html"]
# Hand-written pages leave out `</p>`, `</td>`, `</font>` and more, but seldom these.
_CONTAINERS = [
    v.TAG[name] for name in ("div", "table", "ul", "article", "section", "main", "nav", "aside")
]
_PARAGRAPHS = [v.TAG["p"], v.TAG["td"], v.TAG["li"]]
_MOST_FORGOTTEN = 2  # containers that any page may leave open by mistake
_FEWEST_FOR_A_HABIT, _HABIT = 3, 0.9
_SHORTEST_CLAUSE, _LONGEST_SIGNATURE = 20, 100
# What passes for the article of a page cut before its real one is a notice or a teaser, and
# what follows a cut inside the real one is a box of a few lines. Set on real pages, cut at random.
_LONGEST_TEASER, _LONGEST_INSET = 500, 10


def sign_of_cut(layout: Layout, story: Story) -> str | None:
    """What shows that the page is cut off, if anything."""
    tags, blocks, body = layout.tags, layout.blocks, story.body
    # Old sites include whole pages in one another, so an end before the article's is no end.
    after = blocks["last_tag"][story.end] + 1 if len(body) else 0
    for number in range(len(tags) - 1, after - 1, -1):
        if tags["name"][number] in (_BODY, _HTML) and tags["form"][number] == CLOSING:
            return None
    if layout.ends_inside_tag:
        return "inside a tag or script"
    if layout.is_fragment:
        return None  # a row of an export may end anywhere
    is_open = _open_at_the_end(layout)
    ends_in_text = len(body) and blocks[-1]["last_tag"] == len(tags) - 1
    if ends_in_text and _reaches_the_end(layout, int(body[-1])):
        if _is_unfinished(layout):
            return "in the middle of a sentence"
        if _open_against_habit(layout, is_open, _PARAGRAPHS):
            return "in the middle of a paragraph"
    is_scrap = not blocks["stops"][body].any() and blocks["length"][body].sum() < _LONGEST_TEASER
    if is_scrap and np.any(is_open & np.isin(tags["name"], _CONTAINERS)):
        return "before any article"
    left_open = _open_against_habit(layout, is_open, _CONTAINERS)
    if left_open and not _is_left_behind(layout, story, is_open, left_open):
        return "with its layout still open"
    return None


def _open_at_the_end(layout: Layout) -> Array:
    """(tags,): whether the page ends inside each element."""
    nodes = layout.nodes
    is_open = np.zeros(len(nodes), bool)
    element, parents, closed = int(nodes["inside"][-1]), nodes["parent"], nodes["closed"]
    while element:
        is_open[element], element = not closed[element], parents[element]
    return is_open


def _is_left_behind(layout: Layout, story: Story, is_open: Array, left_open: int) -> bool:
    """Whether the markup has finished with the article, though it leaves containers open."""
    if story.headline is None or not len(story.body):
        return False
    body, rest = layout.blocks[story.body], layout.lines(slice(story.body[-1] + 1, None))
    around, parents = int(body[-1]["box"]), layout.nodes["parent"]
    while around > body[0]["first_tag"]:
        around = parents[around]
    has_closed, goes_on = around > 0 and not is_open[around], len(rest) > _LONGEST_INSET
    if any(map(_COPYRIGHT.search, rest[-_LONGEST_INSET:])):
        return has_closed or goes_on
    is_long = body["length"].sum() > _LONGEST_TEASER
    return has_closed and (left_open <= _MOST_FORGOTTEN or (is_long and goes_on))


def _reaches_the_end(layout: Layout, last_of_body: int) -> bool:
    """Whether nothing follows the body but, at most, a stump set like its paragraphs."""
    rest = layout.blocks[last_of_body:]
    if len(rest) != 2:
        return len(rest) == 1
    (last, stump), nodes = rest, layout.nodes
    last_boxes, stump_boxes = ({box, nodes["box"][nodes["parent"][box]]} for box in rest["box"])
    is_alike = last["size"] == stump["size"] and not stump["linked"]
    return bool(last_boxes & stump_boxes and is_alike) and "©" not in layout.line(-1)


def _is_unfinished(layout: Layout) -> bool:
    """Whether the last block stops short. A signature has no stop either, but ends in a name."""
    last, word = layout.blocks[-1], layout.line(-1).rsplit(" ", 1)[-1]
    if ends_sentence(layout.characters[last["start"] : last["end"]]):
        return False
    is_ordinary = (word.isalpha() and word.islower()) or word.endswith((",", "\ufffd"))
    return bool(last["length"] >= (_SHORTEST_CLAUSE if is_ordinary else _LONGEST_SIGNATURE))


def _open_against_habit(layout: Layout, is_open: Array, names: list[int]) -> int:
    """How many elements with these names the page ends in, if as a rule it closes them."""
    named = (layout.tags["form"] == OPENING) & np.isin(layout.tags["name"], names)
    others = layout.nodes["closed"][named & ~is_open]
    has_habit = len(others) >= _FEWEST_FOR_A_HABIT and others.mean() >= _HABIT
    return int(np.count_nonzero(named & is_open)) if has_habit else 0
