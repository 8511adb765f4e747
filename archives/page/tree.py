"""The second pass: how the tags nest, forgiving missing and misplaced end tags as browsers do.

An element is named by the number of its start tag, so a parent's is lower than its children's.
Each tag costs constant time, whatever the markup.
"""

import numpy as np

from onoma.archives.page import vocabulary as v
from onoma.archives.page.compiled import Array, wide
from onoma.archives.page.tags import CLOSING, SELF_CLOSING
from onoma.common.compiled import inline

NODE_RECORD = np.dtype(
    [
        (field, np.int32)
        for field in (
            # For every tag, about the text after it:
            "inside",  # the innermost element open
            "box",  # the innermost one that breaks the text
            "looks",
            "size",
            "inline_hints",  # those of the elements from the box down
            # For start tags:
            "parent",
            "cell",  # the nearest table, cell or sealed element, itself included
            "outer",  # the nearest ancestor with the same name
            "depth",
            "path",  # a hash of the styles from the root down
            "lost_looks",  # those that ended within it, as in `<b><p>one</b> two`
            "closed",  # by an end tag of its own
        )
    ]
)
_P, _TR, _TD, _TH, _TABLE, _FORM, _H1, _H6 = (
    v.TAG[name] for name in ("p", "tr", "td", "th", "table", "form", "h1", "h6")
)
_UL, _OL, _DL, _DD, _DT, _LI = (v.TAG[name] for name in ("ul", "ol", "dl", "dd", "dt", "li"))
_SVG, _FOREIGN, _OPTION = v.TAG["svg"], v.TAG["foreignobject"], v.TAG["option"]


@inline
def _mark_unended(tags: Array, lacking: Array, later_ends: Array) -> None:
    """Set in `lacking` (tags,) each start tag that needs an end tag and has none."""
    for number in range(len(tags) - 1, 0, -1):
        name = tags[number]["name"]
        if v.ROLES[name] & v.NEEDS_END:
            if tags[number]["form"] == CLOSING:
                later_ends[name] += 1
            elif later_ends[name]:
                later_ends[name] -= 1
            else:
                lacking[number] = True


@inline
def _left(name: int, innermost: Array, cell: int) -> int:
    """The open `<svg>` or `<option>` that cannot hold a start tag of this name, or 0."""
    if v.LEAVES_SVG[name] and innermost[_SVG] > innermost[_FOREIGN]:
        return wide(innermost[_SVG])
    return int(innermost[_OPTION]) if v.ROLES[name] & v.BREAKS and innermost[_OPTION] > cell else 0


@inline
def _implied_end(name: int, innermost: Array, cell: int) -> int:
    """The open element that a start tag ends, or 0. `innermost` (names,) holds the open ones."""
    if name in (_TD, _TH, _TR):
        ended = max(innermost[_TD], innermost[_TH])
        if name == _TR and innermost[_TR] > innermost[_TABLE]:
            ended = innermost[_TR]
        return int(ended) if ended > innermost[_TABLE] else 0
    if name in (_LI, _DD, _DT):
        ended = innermost[_LI] if name == _LI else max(innermost[_DD], innermost[_DT])
        if ended > max(cell, innermost[_UL], innermost[_OL], innermost[_DL]):
            return int(ended)
    ended = 0
    if v.ROLES[name] & v.BREAKS:
        ended = innermost[_P]
    elif v.ROLES[name] & v.ENDS_ITSELF:
        ended = innermost[name]
    return wide(ended) if ended > cell else 0


@inline
def _stated_end(name: int, innermost: Array, cell: int) -> int:
    """The open element that an end tag ends, or 0."""
    ended = innermost[name]
    if _H1 <= name <= _H6:
        for heading in range(_H1, _H6 + 1):
            ended = max(ended, innermost[heading])
    if v.ROLES[name] & v.NEEDS_END or name == _SVG:
        return int(ended)  # whatever it holds that is left open
    barrier = innermost[_TABLE] if name == _TR or v.ROLES[name] & v.CELL else cell
    return wide(ended) if ended >= barrier else 0


@inline
def _open(tags: Array, nodes: Array, element: int, parent: int) -> None:
    """Fill in what `element` inherits from `parent`."""
    tag, node, above = tags[element], nodes[element], nodes[parent]
    role = v.ROLES[tag["name"]]
    breaks, is_cell = role & v.BREAKS, role & v.CELL
    node["parent"] = parent
    node["box"] = element if breaks else above["box"]
    node["cell"] = element if role & (v.CELL | v.SEALED) else above["cell"]
    node["depth"] = above["depth"] + 1
    # Old pages leave `<b>` and `<font>` open around tables, whose cells did not inherit them.
    node["looks"] = tag["looks"] | (
        above["looks"] & (v.INVISIBLE if is_cell else ~above["lost_looks"])
    )
    node["size"] = tag["size"] or (v.NORMAL_SIZE if is_cell else above["size"])
    node["path"] = (1009 * above["path"] + tag["style"]) & 0xFFFFFFF if breaks else above["path"]
    node["inline_hints"] = tag["hints"] | (0 if breaks else above["inline_hints"])


@inline
def _close(tags: Array, nodes: Array, innermost: Array, top: int, ended: int) -> int:
    """End the element `ended`, with those open inside it; return the innermost one left."""
    name = tags[ended]["name"]
    if ended < nodes[top]["box"] and (name == _FORM or not v.ROLES[name] & (v.BREAKS | v.SILENT)):
        # An inline element cannot take a paragraph with it. It leaves when that does.
        innermost[name] = nodes[ended]["outer"]
        nodes[top]["lost_looks"] |= tags[ended]["looks"]
        return top
    while top >= ended or (top and nodes[top]["closed"]):
        if innermost[tags[top]["name"]] == top:
            innermost[tags[top]["name"]] = nodes[top]["outer"]
        top = nodes[top]["parent"]
    return top


def nest(tags: Array) -> Array:
    """The nodes (tags,) of `tags` (tags,)."""
    nodes = np.zeros(len(tags), NODE_RECORD)
    _nest(tags, nodes, np.zeros(len(tags), np.bool_), np.zeros((2, v.TAG_NUMBERS), np.int32))
    return nodes


@inline
def _nest(tags: Array, nodes: Array, without_end: Array, by_name: Array) -> None:
    _mark_unended(tags, without_end, by_name[0])
    nodes[0]["size"] = v.NORMAL_SIZE
    top, innermost = 0, by_name[1]
    for number in range(1, len(tags)):
        name, form, node = tags[number]["name"], tags[number]["form"], nodes[number]
        for _ in range(2 * (form != CLOSING)):  # an <svg> may be inside another
            left = _left(name, innermost, nodes[top]["cell"])
            if left:
                top = _close(tags, nodes, innermost, top, left)
        if name and not v.ROLES[name] & (v.FRAME | v.RAW | v.EMPTY) and not without_end[number]:
            if form == CLOSING:
                ended = _stated_end(name, innermost, nodes[top]["cell"])
                nodes[ended]["closed"] = True
            else:
                ended = _implied_end(name, innermost, nodes[top]["cell"])
            if ended:
                top = _close(tags, nodes, innermost, top, ended)
            if form != CLOSING and (form != SELF_CLOSING or v.ROLES[name] & v.BREAKS):
                _open(tags, nodes, number, top)
                node["outer"], innermost[name] = innermost[name], number
                top = number
        around = nodes[top]
        node["inside"], node["box"], node["size"] = top, around["box"], around["size"]
        node["looks"] = around["looks"] & ~around["lost_looks"]
        node["inline_hints"] = around["inline_hints"]
