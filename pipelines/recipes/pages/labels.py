"""The role of each block of a real page, from what its corpus says of the page."""

import re

import numpy as np

from onoma.archives.page.compiled import Array
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.regions import CLUTTER
from onoma.archives.page.vocabulary import HINT, TAG
from onoma.pipelines.recipes.pages.corpus import BENCHMARK, GoldPage
from onoma.pipelines.recipes.pages.marks import (
    BODY,
    HEADLINE,
    OTHER,
    SURELY_BODY,
    SURELY_OTHER,
    UNKNOWN,
)

_SHINGLE = 4
_SHORTEST_PROSE = 80
_UNSEEN = HINT["hidden"] | HINT["undisplayed"] | HINT["trail"]


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def shingles(tokens: list[str]) -> list[tuple[str, ...]]:
    """The runs of four tokens."""
    starts = range(max(1, len(tokens) - _SHINGLE + 1)) if tokens else ()
    return [tuple(tokens[start : start + _SHINGLE]) for start in starts]


def in_gold(layout: Layout, gold: str) -> Array:
    """For each block, whether most of its words lie in 4-word runs that the gold text has too."""
    lines = [words(line) for line in layout.lines()]
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    known, covered = set(shingles(words(gold))), np.zeros(len(owners))
    for start, shingle in enumerate(shingles([word for line in lines for word in line])):
        if shingle in known:
            covered[start : start + _SHINGLE] = 1
    return np.bincount(owners, covered, len(lines)) > 0.6 * np.bincount(owners, None, len(lines))


def headline_block(layout: Layout, headline: str, body: Array) -> int:
    """The block that reads most like `headline`, the nearest to the body of equals; or -1."""
    wanted, blocks = set(words(headline.lower())), layout.blocks
    lengths = body * blocks["length"]
    start = int(np.argmax(lengths >= min(200, lengths.max(initial=0)))) if len(blocks) else 0
    hints = layout.regions["hints"][blocks["box"]]
    best, most = -1, 0.55
    for number, line in enumerate(layout.lines(slice(start + 1))):
        found = set(words(line.lower()))
        likeness = len(found & wanted) / max(1, len(found | wanted))
        likeness *= 0.7 + 0.1 * blocks["size"][number]
        likeness *= (
            0.6 if (hints[number] | blocks["hints"][number]) & _UNSEEN & ~hints[start] else 1
        )
        if likeness >= most:
            best, most = number, likeness
    return best


def roles_of(page: GoldPage, layout: Layout) -> Array:
    """(blocks,): one of the roles of `marks` for each."""
    roles = _from_text(page, layout) if page.body else _from_phrases(page, layout)
    is_body = (roles == BODY) | (roles == SURELY_BODY)
    if not is_body.any():
        return np.full(len(roles), UNKNOWN)
    headline = _headline(page, layout, is_body)
    if headline >= 0:
        roles[:headline] = np.where(roles[:headline] == SURELY_OTHER, SURELY_OTHER, OTHER)
        roles[headline] = HEADLINE
        if page.corpus == BENCHMARK:  # its gold text mostly leaves the standfirst out
            top = slice(headline + 1, int(np.argmax(is_body)))
            roles[top] = np.where(layout.blocks["length"][top] > 50, UNKNOWN, roles[top])
    return roles


def _headline(page: GoldPage, layout: Layout, is_body: Array) -> int:
    metadata = Metadata.read(layout)
    for title in (page.title, *metadata.headlines, metadata.window_title):
        longest_part = max(re.split(" [-|–—»] ", title), key=len)
        for text in (title, longest_part):
            if text and (number := headline_block(layout, text, is_body)) >= 0:
                return number
    first = int(np.argmax(is_body))
    (h1,) = np.nonzero(layout.tags["name"][layout.blocks["box"][:first]] == TAG["h1"])
    return int(h1[-1]) if len(h1) and first - h1[-1] < 10 else -1


def _from_text(page: GoldPage, layout: Layout) -> Array:
    roles = np.where(in_gold(layout, page.body), BODY, OTHER)
    if page.standfirst:
        roles[in_gold(layout, page.standfirst)] = SURELY_BODY
    # Of a paragraph and its copy in a teaser or a pull quote, nothing says which is meant.
    seen: dict[str, int] = {}
    numbers = np.flatnonzero((roles != OTHER) & (layout.blocks["length"] > 30))
    for number, line in zip(numbers.tolist(), layout.lines(numbers), strict=True):
        if seen.setdefault(line, number) != number:
            roles[number] = roles[seen[line]] = UNKNOWN
    return roles


def _from_phrases(page: GoldPage, layout: Layout) -> Array:
    """The blocks with the phrases are sure. So, nearly, are their like and what lies far off."""
    lines, blocks = layout.lines(), layout.blocks

    def holding(phrase: str) -> list[int]:
        phrase = " ".join(phrase.split())
        return [number for number, line in enumerate(lines) if phrase in line]

    roles = np.full(len(lines), UNKNOWN)
    copies = [holding(phrase) for phrase in page.present]
    sure = sorted({numbers[0] for numbers in copies if len(numbers) == 1})
    if len(sure) > 1:
        regions, hints = layout.regions, layout.hints
        around = blocks["box"][sure[0]]
        while regions["first"][around] + regions["count"][around] <= sure[-1]:
            around = layout.nodes["parent"][around]
        first, end = regions["first"][around], regions["first"][around] + regions["count"][around]
        numbers, paths = np.arange(len(lines)), layout.nodes["path"][blocks["box"]]
        is_clutter = hints & CLUTTER & ~np.bitwise_or.reduce(hints[sure]) > 0
        is_plain = (blocks["linked"] < 0.5 * blocks["length"]) & ~is_clutter
        is_alike = np.isin(paths, paths[sure]) & is_plain
        is_amid = (sure[0] < numbers) & (numbers < sure[-1])
        is_prose = is_plain & (blocks["length"] > _SHORTEST_PROSE)
        is_outside = (numbers < first) | (numbers >= end)
        is_near = (first - 6 <= numbers) & (numbers < end + 2)
        roles[is_outside & ~is_alike & ~(is_prose & is_near)] = OTHER
        roles[is_clutter & ~is_amid & (blocks["length"] < _SHORTEST_PROSE)] = OTHER
        is_heading = blocks["hints"] & HINT["heading"] > 0
        roles[is_amid & (is_alike | is_prose | (is_heading & is_plain))] = BODY
        roles[is_alike & is_prose & ~is_outside & (numbers < sure[0])] = BODY
    roles[[number for numbers in copies for number in numbers]] = UNKNOWN
    roles[[number for phrase in page.absent for number in holding(phrase)[:3]]] = SURELY_OTHER
    roles[sure] = SURELY_BODY
    return roles
