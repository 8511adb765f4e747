"""The third pass: the visible text, cut into blocks (paragraphs, cells, menu items)."""

import numpy as np

from onoma.archives.page import vocabulary as v
from onoma.archives.page.compiled import (
    CLOSER,
    COMMA,
    DIGIT,
    LOWER,
    SPACE,
    STOP,
    UNSEEN,
    UPPER,
    Array,
    class_of,
    wide,
)
from onoma.archives.page.entities import C1_END, C1_START, WINDOWS_PUNCTUATION, read_reference
from onoma.archives.page.runs import END, SPACED, WRITTEN
from onoma.archives.page.tags import CLOSING
from onoma.common.compiled import inline

BLOCK_RECORD = np.dtype(
    [
        (field, np.int32)
        for field in (
            "start",  # in the text
            "end",
            "source_start",  # in the run of text after its first tag
            "source_end",  # in that after its last
            "first_tag",  # the tag that its first character follows
            "last_tag",
            "box",  # the element that it is a line of
            "element",  # the innermost one around its first character
            "gap",  # what parts it from the block before
            "after_image",
            "hints",  # those that all its characters share, from its box down
            "size",  # the smallest
            "line_start",  # of its last line, if hard-wrapped lines were joined
            "wrap_width",  # of the line before that
            # Numbers of characters, spaces aside:
            "length",
            "linked",
            "bold",
            "italic",
            "capitals",
            "digits",
            "stops",
            "commas",
            "symbols",
        )
    ]
)
_NO_BLOCK = np.zeros(1, BLOCK_RECORD)[0]
NO_GAP, WORD_GAP, LINE_GAP, BLANK_LINE_GAP, BOX_GAP = range(5)

_AMPERSAND, _NEWLINE, _RETURN, _BLANK, _TAB, _HYPHEN = map(ord, "&\n\r \t-")
_BR, _IMG = v.TAG["br"], v.TAG["img"]
_HEADING = v.HINT["heading"]
_GREEK_START = 0x370
_GREEK_WORDS = tuple(map(ord, "ΟΗΉΩOH"))  # also as typed in Latin letters
_LATIN_WORDS = tuple(map(ord, "AEIOYÀÉ"))
# Text wrapped by an editor or a mail program has lines of 60 to 80 characters, give or take a word.
_NARROWEST_WRAP, _WIDEST_WRAP = 45, 110
_BITS = 9
_MOST = (1 << _BITS) - 1
_COUNTED = (UPPER,), (DIGIT,), (STOP,), (COMMA,), (0,), (LOWER, UPPER, DIGIT)
_TALLIES = np.array(
    [
        (kind not in (SPACE, UNSEEN))
        + sum(1 << _BITS * at for at, kinds in enumerate(_COUNTED, 1) if kind in kinds)
        for kind in range(UNSEEN + 1)
    ]
)
"""For each class of character, _BITS for each count that it adds to: the length, and _COUNTED."""


@inline
def ends_sentence(text: Array) -> bool:
    """Whether `text` (characters,) ends with a stop, closing quotes and brackets aside."""
    last = len(text) - 1
    while last > max(0, len(text) - 4) and class_of(text[last]) == CLOSER:
        last -= 1
    return class_of(text[last]) == STOP


@inline
def _is_wrapped(text: Array, block: Array, before: Array, after: Array, following: int) -> bool:
    """Whether a single line break after `block` only wraps it, given the nodes on each side."""
    if before["size"] != after["size"] or (before["looks"] | after["looks"]) & v.LINK:
        return False
    width = block["end"] - block["line_start"]
    ended = ends_sentence(text[block["start"] : block["end"]])
    if class_of(following) == LOWER and not ended and width >= _NARROWEST_WRAP // 2:
        return True
    if before["looks"] != after["looks"]:
        return False
    if ended:
        return bool(block["wrap_width"] and width >= block["wrap_width"] - 8)
    if block["hints"] & _HEADING or block["size"] > v.NORMAL_SIZE:
        return True
    return bool(_NARROWEST_WRAP <= width <= _WIDEST_WRAP and following != _HYPHEN)


@inline
def _is_word(capital: int, following: int) -> bool:
    """Whether `capital` can be a word by itself, in the alphabet of the letter that follows."""
    return capital in _GREEK_WORDS if following >= _GREEK_START else capital in _LATIN_WORDS


@inline
def _bridge(
    text: Array, block: Array, gap: int, before: Array, after: Array, following: int, spaced: bool
) -> int:
    """Close a gap that parts no paragraphs: return NO_GAP or WORD_GAP for it, or else `gap`."""
    last = wide(text[block["end"] - 1])
    continues = class_of(following) == LOWER
    if block["length"] == 1 and class_of(last) == UPPER and continues and not block["linked"]:
        # A drop capital in an element of its own.
        block["box"], block["hints"] = after["box"], after["inline_hints"]
        return WORD_GAP if (spaced or gap == WORD_GAP) and _is_word(last, following) else NO_GAP
    if gap != LINE_GAP or not _is_wrapped(text, block, before, after, following):
        return gap
    block["wrap_width"], block["line_start"] = block["end"] - block["line_start"], block["end"]
    may_break_word = last == _HYPHEN and continues and block["length"] > 1
    if may_break_word and class_of(text[block["end"] - 2]) == LOWER:
        block["end"] -= 1
        return NO_GAP
    return WORD_GAP


@inline
def _append(text: Array, block: Array, character: int) -> int:
    """Write a character that is no space, and give its tally."""
    text[block["end"]] = character
    block["end"] += 1
    return wide(_TALLIES[class_of(character)])


@inline
def _count(block: Array, tally: int, looks: int) -> None:
    """Add a sum of tallies to the block's numbers."""
    length = tally & _MOST
    block["length"] += length
    block["linked"] += length * (looks & v.LINK != 0)
    block["bold"] += length * (looks & v.BOLD != 0)
    block["italic"] += length * (looks & v.ITALIC != 0)
    block["capitals"] += tally >> _BITS & _MOST
    block["digits"] += tally >> 2 * _BITS & _MOST
    block["stops"] += tally >> 3 * _BITS & _MOST
    block["commas"] += tally >> 4 * _BITS & _MOST
    block["symbols"] += tally >> 5 * _BITS & _MOST


@inline
def _ends_line(runs: Array, at: int) -> bool:
    return bool(runs[at] == _RETURN or (runs[at] == _NEWLINE and runs[at - 1] != _RETURN))


@inline
def _widened(gap: int) -> int:
    """`gap` after one more line break."""
    return LINE_GAP if gap < LINE_GAP else max(gap, BLANK_LINE_GAP)


@inline
def _append_plain(runs: Array, at: int, text: Array, block: Array) -> int:
    """Copy the visible characters and single spaces from `at`, most of a text; give their tally.

    `block["end"]` moves on by as many characters as were read.
    """
    to, tally, end = wide(block["end"]), 0, min(len(runs), at + _MOST - 1)
    while at < end:
        character = runs[np.uint64(at)]  # unsigned, or each index is checked
        adds = _TALLIES[np.uint64(class_of(character))] * (character != _AMPERSAND)
        if not adds | (character == _BLANK) & (text[np.uint64(to - 1)] != _BLANK):
            break
        text[np.uint64(to)], to, at, tally = character, to + 1, at + 1, tally + adds
    block["end"] = to - (text[to - 1] == _BLANK)
    return tally


@inline
def _read_capital(runs: Array, start: int) -> tuple[int, int]:
    """The run at `start` if it is one capital, or else 0; and where the next run starts."""
    end = start
    while end < len(runs) and runs[end] != END:
        end += 1
    return wide(runs[start]) if end == start + 1 and class_of(runs[start]) == UPPER else 0, end + 1


def find_blocks(
    runs: Array, follows: Array, tags: Array, nodes: Array, limit: int
) -> tuple[Array, Array]:
    """The text (characters,) of a page's decoded `runs`, and its first `limit` blocks (blocks,)."""
    text, blocks = np.empty(len(runs) + 1, np.int32), np.empty(limit + 1, BLOCK_RECORD)
    blocks[0] = _NO_BLOCK  # it stays empty, and is not returned
    count, length = _find_blocks(runs, follows, tags, nodes, text, blocks)
    return text[:length], blocks[1 : count + 1]


@inline
def _find_blocks(
    runs: Array, follows: Array, tags: Array, nodes: Array, text: Array, blocks: Array
) -> tuple[int, int]:
    count, gap, image, before = 0, BOX_GAP, 0, nodes[0]
    block, at, end, initial = blocks[0], 0, len(runs), 0
    for number in range(len(tags)):
        tag, node = tags[number], nodes[number]
        element, looks = node["inside"], node["looks"]
        if looks & v.INVISIBLE:
            continue
        if v.ROLES[tag["name"]] & v.BREAKS:
            gap = BOX_GAP
        elif tag["name"] == _BR:
            gap = _widened(gap)
        elif tag["name"] == _IMG:
            capital, at = _read_capital(runs, at)
            if tag["form"] != CLOSING:
                image, initial = number, capital
        if follows[number] != WRITTEN:
            gap = max(gap, WORD_GAP * (follows[number] == SPACED))
            continue
        opens = at
        while at < end:
            source, character = at, wide(runs[at])
            at += 1
            if character == END:
                break
            if character == _AMPERSAND:
                character, at = read_reference(runs, source, end)
            if C1_START <= character < C1_END:
                character = WINDOWS_PUNCTUATION[character - C1_START]
            kind = class_of(character)
            if kind == SPACE:
                wraps = looks & v.PREFORMATTED and _ends_line(runs, source)
                gap = _widened(gap) if wraps else max(gap, WORD_GAP)
                while at < end and (runs[at] == _BLANK) | (runs[at] == _TAB):  # an indent
                    at += 1
                continue
            if kind == UNSEEN:
                continue
            after_initial = gap == WORD_GAP and block["length"] == 1 and element != block["element"]
            if after_initial or (gap >= LINE_GAP and count):
                gap = _bridge(text, block, gap, before, node, character, source > opens)
            if gap >= LINE_GAP:
                if count + 1 == len(blocks):
                    return count, block["end"]
                start, count = block["end"], count + 1
                blocks[count] = blocks[0]
                block = blocks[count]
                block["start"] = block["end"] = block["line_start"] = start
                block["source_start"] = source - opens
                block["gap"], block["after_image"] = gap, image > 0
                block["box"], block["element"], block["first_tag"] = node["box"], element, number
                block["hints"], block["size"] = node["inline_hints"], node["size"]
                if image and initial and kind == LOWER:
                    _count(block, _append(text, block, initial), looks)
                    spaced = source > opens and _is_word(initial, character)
                    gap = WORD_GAP if spaced else NO_GAP
            if gap == WORD_GAP:
                text[block["end"]] = _BLANK
                block["end"] += 1
            tally = _append(text, block, character)
            written = block["end"]
            tally += _append_plain(runs, at, text, block)
            at += block["end"] - written
            _count(block, tally, looks)
            if tally >> 6 * _BITS:
                block["hints"] &= node["inline_hints"]
                block["size"] = min(block["size"], node["size"])
            block["source_end"], block["last_tag"] = at - opens, number
            gap, image, before = NO_GAP, 0, node
    return count, block["end"]
