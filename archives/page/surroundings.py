"""What the classifier sees around a block, given a guess at which blocks are the article.

A guess is a weight from 0 to 1 for each block. A block's *mass* is its weight times its length.
"""

import numpy as np

from onoma.archives.page import vocabulary as v
from onoma.archives.page.compiled import Array, wide
from onoma.archives.page.cues import FURNITURE
from onoma.archives.page.features import put, squash
from onoma.archives.page.regions import CLUTTER, family_of
from onoma.common.compiled import inline, kernel

_LEVELS = 3
_NEIGHBOURS = (-2, -1, 1, 2)
_HEADLINE_FEATURES = 15
SURROUNDING_FEATURES = (
    _HEADLINE_FEATURES + 45 + 6 * _LEVELS + 6 * len(_NEIGHBOURS) + v.LEARNED_HINTS
)
_HEADING = v.HINT["heading"]
_PATH_SLOTS = 1 << 10
_SENTENCE, _HEAD_BLOCKS = 80, 20


@inline
def _mass(regions: Array, masses: Array, element: int) -> float:
    """The mass within `element`, given the `masses` (blocks + 1,) before each block."""
    first = regions[element]["first"]
    return float(masses[first + regions[element]["count"]] - masses[first])


@inline
def _holds(region: Array, number: int) -> bool:
    return bool(region["first"] <= number < region["first"] + region["count"])


@inline
def _core(regions: Array, holders: Array, masses: Array) -> int:
    """The element that holds the most of the article and the least of anything else."""
    core, best = 0, -np.inf
    for element in holders:
        gain = _mass(regions, masses, element) - 0.3 * regions[element]["length"]
        if gain >= best:
            core, best = element, gain
    return core


@inline
def _weigh_hints(
    nodes: Array, regions: Array, holders: Array, masses: Array, strengths: Array
) -> None:
    """Fill `strengths` (tags, hints): a hint is weaker the more mass its nearest element holds.

    So `<div class="has-sidebar">` around a whole page says next to nothing.
    """
    for hint in range(v.LEARNED_HINTS):
        strengths[0, hint] = 0
    for element in holders[1:]:
        strength = np.float32(1.1 - _mass(regions, masses, element) / (masses[-1] + 1))
        hints, above = regions[element]["own_hints"], strengths[nodes[element]["parent"]]
        for hint in range(v.LEARNED_HINTS):
            strengths[element, hint] = strength if hints >> hint & 1 else above[hint]


@inline
def _nearby(blocks: Array, weights: Array, step: int, nearby: Array) -> None:
    """Fill `nearby`: how much of the article is just before (step 1) or after (-1) each block."""
    running = 0.0
    for count in range(len(blocks)):
        number = count if step > 0 else len(blocks) - 1 - count
        nearby[number] = running
        pull = 0.1 + 0.5 * min(1.0, blocks[number]["length"] / 200)
        running += pull * (weights[number] - running)


@inline
def _path_slot(nodes: Array, block: Array) -> int:
    return int((nodes[block["box"]]["path"] * 8 + block["size"]) % (_PATH_SLOTS - 3))


@inline
def _kin(
    nodes: Array, blocks: Array, regions: Array, weights: Array, direct: Array, alike: Array
) -> tuple[float, float]:
    """Sum the mass directly in each family into `direct` (tags,), and into `alike` (slots, 5) that
    of the blocks styled alike, with their length, number, number of families and last family.

    Return the greatest mass of each, plus one.
    """
    most_direct = most_alike = 1.0
    for number, block in enumerate(blocks):
        mass, family = weights[number] * block["length"], family_of(regions, block)
        kin = alike[_path_slot(nodes, block)]
        direct[family] += mass
        kin[0], kin[1], kin[2] = kin[0] + mass, kin[1] + block["length"], kin[2] + 1
        kin[3], kin[4] = kin[3] + (kin[4] != family + 1), family + 1
        most_direct, most_alike = max(most_direct, direct[family] + 1), max(most_alike, kin[0] + 1)
    return most_direct, most_alike


@inline
def _put_neighbours(
    row: Array, at: int, blocks: Array, cues: Array, weights: Array, number: int
) -> int:
    for step in _NEIGHBOURS:
        if 0 <= number + step < len(blocks):
            other, is_furniture = blocks[number + step], cues[number + step] & FURNITURE > 0
            length, larger = 1.0 * other["length"], other["size"] - blocks[number]["size"]
            put(row, at, weights[number + step], squash(length), 1.0 * is_furniture)
            put(row, at + 3, other["linked"] / length, other["bold"] / length, larger / 3)
        at += 6
    return at


@inline
def _put_core(
    row: Array, at: int, core: Array, masses: Array, number: int, hints: int, article: int
) -> int:
    """How block `number`, within elements with `hints` and within `article`, lies to the core."""
    first, end = core["first"], core["first"] + core["count"]
    inside, clean = _holds(core, number), hints & ~core["hints"] & CLUTTER == 0
    # Lists, tables and subheadings look like nothing much, but lie amid the body's paragraphs.
    amid = min(masses[number] - masses[first], masses[end] - masses[number + 1])
    amid = min(1.0, max(0.0, amid) / 100)
    above, below = max(0.0, 1.0 * first - number), max(0.0, number + 1.0 - end)
    at = put(row, at, squash(above), squash(below), 1.0 * (number == first))
    at = put(row, at, 1.0 * inside, 1.0 * (not clean), 1.0 * (inside and clean))
    return put(row, at, amid, amid * clean, 1.0 * (article != core["article"]))


@inline
def _put_headline(row: Array, masses: Array, lengths: Array, number: int, headline: int) -> int:
    """How block `number` lies to the headline, given the mass and length before each block."""
    low, high = min(number, headline) + 1, max(number, headline)
    between = max(0.0, masses[high] - masses[low])
    clutter = squash(max(0.0, lengths[high] - lengths[low] - between))
    above, below = 1.0 * (number < headline), 1.0 * (number > headline)
    at = put(row, 0, 1.0 - above - below, above, below)
    at = put(row, at, clutter * above, clutter * below, between / (masses[-1] + 1))
    return put(
        row, at, 1 / max(1, high - low + 1), below / (high - low + 2), below * squash(between)
    )


@inline
def _opening(blocks: Array, weights: Array) -> int:
    """The article's first sentence: the first block that is nearly as sure as any."""
    surest = 0.0
    for number in range(len(blocks)):
        surest = max(surest, weights[number] * min(blocks[number]["length"], _SENTENCE))
    for number in range(len(blocks)):
        if weights[number] * min(blocks[number]["length"], _SENTENCE) >= 0.7 * surest:
            return number
    return 0


@inline
def _put_opening(row: Array, at: int, blocks: Array, number: int, opening: int) -> int:
    """What stands between block `number` and the `opening`, if that is a little below it."""
    block, links, rivals, larger = blocks[number], 0.0, 0.0, 0.0
    is_near = 0 < opening - number <= _HEAD_BLOCKS
    for between in range(number + 1, opening * is_near):
        other = blocks[between]
        links += other["linked"] == other["length"]
        rivals += other["bold"] == other["length"] or other["size"] > blocks[opening]["size"]
        larger += other["size"] > block["size"]
    tags = is_near * squash(abs(1.0 * blocks[opening]["first_tag"] - block["last_tag"]))
    at = put(row, at, 1.0 * is_near, is_near / max(1, opening - number), 1.0 * (number > opening))
    return put(row, at, tags + squash(links), min(rivals, 2.0) / 2, min(larger, 1.0))


@inline
def _shared_ancestors(regions: Array, holders: Array, number: int, shared: Array) -> None:
    """Fill `shared` (tags,) with the smallest element around each that holds block `number` too."""
    for element in holders[1:]:
        region = regions[element]
        shared[element] = element if _holds(region, number) else shared[region["wider"]]


@kernel
def describe_surroundings(
    tags: Array,
    nodes: Array,
    blocks: Array,
    regions: Array,
    holders: Array,
    cues: Array,
    chosen: Array,
    weights: Array,
    headline: int,
    headline_odds: Array,
    is_open: Array,
    rows: Array,
) -> None:
    """Fill in the last SURROUNDING_FEATURES of the `rows` (chosen, features) that are open.

    `holders` are the elements with text. `headline` is a block's number, or -1; `headline_odds`
    (chosen,) are those of the last pass.
    """
    by_block = np.zeros((4, len(blocks) + 1), np.float64)
    ancestors = np.zeros((2, len(tags)), np.int32)
    direct, alike = np.zeros(len(tags), np.float64), np.zeros((_PATH_SLOTS, 5), np.float64)
    strengths = np.empty((len(tags), v.LEARNED_HINTS), np.float32)
    masses, lengths, before, after = by_block[0], by_block[1], by_block[2], by_block[3]
    shared, with_opening, body_size = ancestors[0], ancestors[1], 0.0
    for number, block in enumerate(blocks):
        masses[number + 1] = masses[number] + weights[number] * block["length"]
        lengths[number + 1] = lengths[number] + block["length"]
        body_size += weights[number] * block["length"] * block["size"]
    total = masses[-1] + 1
    body_size = (body_size + v.NORMAL_SIZE) / total
    core = regions[_core(regions, holders, masses)]
    _weigh_hints(nodes, regions, holders, masses, strengths)
    _nearby(blocks, weights, 1, before)
    _nearby(blocks, weights, -1, after)
    most_direct, most_alike = _kin(nodes, blocks, regions, weights, direct, alike)
    top, opening = blocks[max(0, headline)], _opening(blocks, weights)
    _shared_ancestors(regions, holders, headline, shared)
    _shared_ancestors(regions, holders, opening, with_opening)
    top_article, rivals, heading = regions[top["box"]]["article"], 0, 0

    for place in range(len(chosen)):
        number = chosen[place]
        block, row = blocks[number], rows[place, rows.shape[1] - SURROUNDING_FEATURES :]
        if block["hints"] & _HEADING or block["bold"] == block["length"]:
            heading = number
        # A second story has a headline set like the first; a live blog's posts do not.
        rivals += number > headline >= 0 and _path_slot(nodes, block) == _path_slot(nodes, top)
        if not is_open[place]:
            continue
        for feature in range(SURROUNDING_FEATURES):
            row[feature] = 0
        element, slot = family_of(regions, block), _path_slot(nodes, block)
        box, kin = regions[block["box"]], alike[slot]
        mass, hints = masses[number + 1] - masses[number], box["hints"] | block["hints"]
        if headline >= 0:
            at = _put_headline(row, masses, lengths, number, headline)
            is_apart = box["article"] > 0 and not _holds(regions[box["article"]], headline)
            has_left = top_article > 0 and not _holds(regions[top_article], number)
            at = put(row, at, 1.0 * _holds(core, headline), 1.0 * is_apart, 1.0 * has_left)
            both = regions[shared[block["box"]]]
            is_as_close = both["count"] <= regions[shared[core["wider"]]]["count"]
            put(row, at, 1.0 * (rivals > 0), both["count"] / len(blocks), 1.0 * is_as_close)
        at = put(row, _HEADLINE_FEATURES, weights[number], mass / total, before[number])
        at = put(row, at, after[number], masses[number] / total, (block["size"] - body_size) / 3)
        at = put(row, at, direct[element] / most_direct, kin[0] / most_alike, kin[0] / kin[1])
        at = put(row, at, squash(kin[2]), squash(kin[3] - 1), squash(total / 10))
        at = put(row, at, 1 / (1 + number), 1 / (len(blocks) - number), 1 / len(blocks))
        cell = nodes[block["box"]]["cell"]
        in_cell = (cell > 0) * _mass(regions, masses, wide(cell)) / total
        at = put(row, at, 1.0 * (cell > 0), in_cell, squash(total - masses[number + 1]))
        is_under_furniture = cues[heading] & FURNITURE > 0
        at = put(row, at, 1.0 * is_under_furniture, weights[heading], 1 / (1 + number - heading))
        others = (kin[0] - mass) / (kin[1] - block["length"] + 20)
        inner_tags = squash(1.0 * block["last_tag"] - block["first_tag"])
        at = put(row, at, others, inner_tags, min(1.0, masses[number] / 150))
        around = regions[with_opening[block["box"]]]
        above = squash(1.0 * number - around["first"])
        at = put(row, at, around["count"] / len(blocks), above, headline_odds[place])
        first, own = blocks[opening], tags[block["element"]]["style"]
        is_styled = block["element"] != block["box"] and own != tags[first["element"]]["style"]
        is_alike = slot == _path_slot(nodes, first)
        at = put(
            row, at, 1.0 * is_styled, 1.0 * is_alike, 1.0 * (cell != nodes[first["box"]]["cell"])
        )
        at = _put_opening(row, at, blocks, number, opening)
        at = _put_core(row, at, core, masses, number, hints, box["article"])
        at = _put_neighbours(row, at, blocks, cues, weights, number)
        for _ in range(_LEVELS):
            region, within = regions[element], _mass(regions, masses, element)
            length, opens = region["length"], cues[region["first"]] & FURNITURE > 0
            at = put(row, at, region["linked"] / length, within / length, within / total)
            holds = _holds(region, headline)
            at = put(row, at, squash(1.0 * region["count"]), 1.0 * holds, 1.0 * opens)
            element = wide(region["wider"])
        for hint in range(v.LEARNED_HINTS):
            row[at + hint] = strengths[block["box"], hint]
