"""The text within each element of a page, and a crude first guess at which of it is the article."""

import numpy as np

from onoma.archives.page import vocabulary as v
from onoma.archives.page.blocks import ends_sentence
from onoma.archives.page.compiled import Array, wide
from onoma.common.compiled import inline

REGION_RECORD = np.dtype(
    [
        (field, np.int32)
        for field in (
            "first",  # the element's blocks are first, first + 1, ..., first + count - 1
            "count",
            "length",
            "linked",
            "wider",  # the nearest ancestor with more blocks
            "article",  # the nearest <article>, itself included
            "has_h1",
            "own_hints",
            "hints",  # its own and its ancestors'
        )
    ]
)
_CLUTTER = (
    "comments menu aside footer related teaser social offer advert overlay caption author meta "
    "trail hidden undisplayed"
)
CLUTTER = sum(v.HINT[hint] for hint in _CLUTTER.split())
_UNLIKELY = v.HINT["comments"] | v.HINT["hidden"] | v.HINT["undisplayed"] | v.HINT["overlay"]
_ARTICLE, _H1 = v.TAG["article"], v.TAG["h1"]
# Hints say nothing against an element that holds an `<h1>` and this share of the page's text.
_WRAPPED_SHARE = 0.25


def measure_regions(tags: Array, nodes: Array, blocks: Array) -> tuple[Array, Array, Array]:
    """The text within each element, regions (tags,); those that hold any, in order; and the hints
    around each block. The regions of the other elements, six in seven, are left empty.
    """
    regions, holders = np.zeros(len(tags), REGION_RECORD), np.empty(len(tags), np.int64)
    holders = holders[: _find_holders(nodes, blocks, regions, holders)]
    hints = np.empty(len(blocks), np.int32)
    _measure(tags, nodes, blocks, regions, holders, hints)
    return regions, holders, hints


def hints_around(tags: Array, nodes: Array, regions: Array, element: int) -> int:
    """The hints of any `element` and its ancestors."""
    hints = 0
    while element and not regions["count"][element]:
        hints, element = hints | int(tags["hints"][element]), nodes["parent"][element]
    return hints | int(regions["hints"][element])


@inline
def _find_holders(nodes: Array, blocks: Array, regions: Array, holders: Array) -> int:
    """Fill in `holders` and the `first` of their regions, and count them."""
    holders[0], count = 0, 1
    for number, block in enumerate(blocks):
        element, start = wide(block["box"]), count
        while element and not regions[element]["wider"]:  # which so far only marks it as found
            regions[element]["first"], regions[element]["wider"] = number, 1
            holders[count], count, element = element, count + 1, wide(nodes[element]["parent"])
        for step in range((count - start) // 2):  # outermost first
            outer, inner = count - 1 - step, start + step
            holders[inner], holders[outer] = holders[outer], holders[inner]
    return count


@inline
def _measure(
    tags: Array, nodes: Array, blocks: Array, regions: Array, holders: Array, hints: Array
) -> None:
    for block in blocks:
        region = regions[block["box"]]
        region["count"] += 1
        region["length"] += block["length"]
        region["linked"] += block["linked"]
        region["has_h1"] |= tags[block["box"]]["name"] == _H1
    for place in range(len(holders) - 1, 0, -1):
        region, above = regions[holders[place]], regions[nodes[holders[place]]["parent"]]
        above["count"] += region["count"]
        above["length"] += region["length"]
        above["linked"] += region["linked"]
        above["has_h1"] |= region["has_h1"]
    unlinked = regions[0]["length"] - regions[0]["linked"]
    for element in holders[1:]:
        parent = nodes[element]["parent"]
        region, above = regions[element], regions[parent]
        region["wider"] = parent if above["count"] > region["count"] else above["wider"]
        region["article"] = element if tags[element]["name"] == _ARTICLE else above["article"]
        wraps = region["has_h1"] and region["length"] - region["linked"] > _WRAPPED_SHARE * unlinked
        region["own_hints"] = tags[element]["hints"] & (~CLUTTER if wraps else -1)
        region["hints"] = above["hints"] | region["own_hints"]
    for number, block in enumerate(blocks):
        hints[number] = regions[block["box"]]["hints"] | block["hints"]


@inline
def family_of(regions: Array, block: Array) -> int:
    """The smallest element that holds `block` and another."""
    box = block["box"]
    return wide(box if regions[box]["count"] > 1 else regions[box]["wider"])


def first_guess(text: Array, blocks: Array, regions: Array) -> tuple[Array, Array]:
    """Weights (blocks,) that favour long unlinked sentences, and the blocks worth classifying.

    Short links among links, most of a page, are not.
    """
    weights, worthy = np.empty(len(blocks)), np.empty(len(blocks), np.int64)
    return weights, worthy[: _weigh(text, blocks, regions, weights, worthy)]


@inline
def _weigh(text: Array, blocks: Array, regions: Array, weights: Array, worthy: Array) -> int:
    count = 0
    for number, block in enumerate(blocks):
        length, family = block["length"], regions[family_of(regions, block)]
        unlinked = 1 - block["linked"] / length
        weights[number] = unlinked * unlinked * min(1.0, length / 120)
        if not ends_sentence(text[block["start"] : block["end"]]):
            weights[number] *= 0.5
        if regions[block["box"]]["hints"] & _UNLIKELY:
            weights[number] *= 0.3
        worthy[count] = number
        count += (
            block["linked"] < 0.9 * length
            or family["linked"] < 0.7 * family["length"]
            or block["size"] > v.NORMAL_SIZE + 1
        )
    return count
