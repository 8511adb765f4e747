"""What the classifier sees of a block alone."""

import math

import numpy as np

from onoma.archives.page import vocabulary as v
from onoma.archives.page.blocks import BLANK_LINE_GAP, LINE_GAP, ends_sentence
from onoma.archives.page.compiled import ALPHANUMERIC, LOWER, UPPER, Array, class_of, wide
from onoma.archives.page.cues import CUES
from onoma.common.compiled import inline, kernel

STATEMENTS = 3
"""A block's words are looked for in the stated headline, the `<title>` and the description."""
_TAGS = np.array([v.TAG[name] for name in ("p", "td", "h1", "h2", "h3", "div", "li")])
_DOT, _ELLIPSIS, _COLON, _COPYRIGHT, _BAR, _AT = map(ord, ".…:©|@")
_WORD_SLOTS = 1 << 13
_LONGEST_READ = 300  # characters of a block
_FLAGS = 18
OWN_FEATURES = 15 + 3 * STATEMENTS + _FLAGS + len(_TAGS) + CUES + v.LEARNED_HINTS
_SQUASHED = np.log1p(np.arange(1024)) / 4


@inline
def put(row: Array, at: int, first: float, second: float, third: float) -> int:
    """Write three values into `row` (features,) from `at`; return where they end."""
    row[at], row[at + 1], row[at + 2] = first, second, third
    return at + 3


@inline
def squash(count: float) -> float:
    """A count on a scale of about 0 to 2."""
    return float(_SQUASHED[int(count)]) if count < len(_SQUASHED) else math.log(1.0 + count) / 4


@inline
def _read_words(
    text: Array, known: Array, mark: int, found: Array, digests: Array
) -> tuple[int, int]:
    """How many words `text` has, and how many of them start with a capital.

    `known` (slots,) is a hash set with a bit for each statement. The words are counted into
    `found` (STATEMENTS,) by those bits, and are given the bits of `mark`. `digests` is room
    for their hashes.
    """
    words = capitalised = digest = 0
    for character in text:  # with no branch, which would be mispredicted at every word's end
        kind = class_of(character)
        capitalised += (digest == 0) & (kind == UPPER)
        digests[words], inside = digest, -wide(kind & ALPHANUMERIC != 0)
        words += digest & ~inside != 0
        # Upper and lower case differ by 32 in the Latin, Greek and Cyrillic alphabets.
        digest = (1_000_003 * digest + (character & 31) + 1) & 0xFFFFFFFFF & inside
    digests[words] = digest
    words += digest != 0
    for statement in range(STATEMENTS):
        found[statement] = 0
    for digest in digests[:words]:
        slot = (digest ^ digest >> 17) & (_WORD_SLOTS - 1)
        known[slot] |= mark
        for statement in range(STATEMENTS):
            found[statement] += known[slot] >> statement & 1
    return words, capitalised


@inline
def _mark_copies(text: Array, blocks: Array, copies: Array, seen: Array) -> None:
    """Set in `copies` (2, blocks) whether the same text stands before each block, and after it.

    `seen` (2, slots) is a hash table. Of two texts in one slot, the later counts.
    """
    earlier, later, digests, last_seen, slots = copies[0], copies[1], seen[0], seen[1], len(seen[0])
    for number in range(len(blocks)):
        block = blocks[number]
        digest = wide(block["length"])
        for at in range(block["start"], min(block["end"], block["start"] + 40)):
            digest = (131 * digest + text[at]) & 0xFFFFFFFFFFFF
        slot = digest % slots
        if digests[slot] == digest:
            earlier[number] = later[last_seen[slot]] = True
        digests[slot], last_seen[slot] = digest, number


@kernel
def describe(
    text: Array,
    tags: Array,
    blocks: Array,
    cues: Array,
    chosen: Array,
    stated: Array,
    ends: Array,
    rows: Array,
) -> None:
    """Fill in the first OWN_FEATURES of `rows` (chosen, features), for the blocks `chosen`.

    `stated` (characters,) holds the statements, each between two of `ends` (STATEMENTS + 1,).
    """
    known, counts = np.zeros(_WORD_SLOTS, np.uint8), np.zeros((2, STATEMENTS), np.int64)
    copies = np.zeros((2, len(blocks)), np.bool_)
    seen = np.zeros((2, 8 * len(blocks) + 61), np.int64)
    digests = np.empty(max(len(stated), _LONGEST_READ) + 1, np.int64)
    found, sizes, earlier, later = counts[0], counts[1], copies[0], copies[1]
    for kind in range(STATEMENTS):
        statement = stated[ends[kind] : ends[kind + 1]]
        sizes[kind] = _read_words(statement, known, 1 << kind, found, digests)[0]
    _mark_copies(text, blocks, copies, seen)
    for place in range(len(chosen)):
        number = chosen[place]
        block, row = blocks[number], rows[place]
        line, length = text[block["start"] : block["end"]], block["length"]
        words, capitalised = _read_words(line[:_LONGEST_READ], known, 0, found, digests)
        above, below = blocks[max(0, number - 1)], blocks[min(number + 1, len(blocks) - 1)]
        at = put(row, 0, squash(1.0 * length), min(length, 300) / 300, min(length, 40) / 40)
        at = put(row, at, block["linked"] / length, block["bold"] / length, min(words, 5) / 5)
        at = put(
            row,
            at,
            block["italic"] / length,
            block["capitals"] / length,
            capitalised / (words + 0.1),
        )
        at = put(
            row,
            at,
            block["digits"] / length,
            block["symbols"] / length,
            squash(1.0 * block["stops"]),
        )
        tags_above = max(0.0, 1.0 * block["first_tag"] - above["last_tag"])
        tags_below = max(0.0, 1.0 * below["first_tag"] - block["last_tag"])
        at = put(row, at, squash(1.0 * block["commas"]), squash(tags_above), squash(tags_below))
        for kind in range(STATEMENTS):
            shared, is_within = found[kind], found[kind] >= 0.75 * words
            covered = min(1.0, shared / (sizes[kind] + 0.01)) * (shared >= 0.45 * words)
            at = put(row, at, shared / (words + 0.1), is_within * min(shared, 8) / 8, covered)
        has_copyright = has_bar = has_at = False
        for character in line[:_LONGEST_READ]:
            has_copyright |= character == _COPYRIGHT
            has_bar |= character == _BAR
            has_at |= character == _AT
        for flag in (
            ends_sentence(line),
            line[-1] == _ELLIPSIS or (length > 2 and line[-2] == _DOT and line[-3] == _DOT),
            line[-1] == _COLON,
            line[-1] == _DOT,
            class_of(line[0]) == LOWER,
            class_of(line[0]) & ALPHANUMERIC == 0,
            has_copyright,
            has_bar,
            has_at,
            earlier[number],
            later[number],
            block["gap"] == LINE_GAP,
            block["gap"] == BLANK_LINE_GAP,
            block["after_image"] > 0,
            below["after_image"] > 0,
            words == 1,
            block["capitals"] + block["stops"] + block["commas"] + block["symbols"] == length,
            sizes[0] > 0,
        ):
            row[at], at = flag, at + 1
        for kind in range(len(_TAGS)):
            row[at], at = tags[block["box"]]["name"] == _TAGS[kind], at + 1
        for cue in range(CUES):
            row[at], at = cues[number] >> cue & 1, at + 1
        for hint in range(v.LEARNED_HINTS):
            row[at + hint] = block["hints"] >> hint & 1
