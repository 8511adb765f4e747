"""The dates that a page prints outside its sentences, ranked by where they stand."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from onoma.archives.page.days import DATE, read_day
from onoma.archives.page.layout import Layout
from onoma.archives.page.story import Story
from onoma.archives.page.vocabulary import HINT, TAG

_TIME = re.compile(r"\d:\d\d")
_TODAY = re.compile(r"σ[ηή]μερα|\b(?:today|hoy|hoje)\b", re.IGNORECASE)
_UPDATED = re.compile(
    r"ενημ[εέ]ρ[ωώ]|αναν[εέ]ωσ|τροποπ|updated|modifi|a[ck]?tualis?z?|geändert|änderung|mis à jour",
    re.IGNORECASE,
)
_BLOG_FOOTER = (
    r"^(?:this (?:entry|post) was|dieser (?:artikel|beitrag|eintrag) wurde|esta entrada (?:fue|se))"
    r"|wurde am .{8,35} gepostet"
)
_PUBLISHED = re.compile(
    r"\b(?:δημοσ[ιί]ε[υύ]|αν[αά]ρτ[ηή]|publi(?:sh|cad|caci|caç|é|ziert)|posted|veröffentlicht)"
    rf"|{_BLOG_FOOTER}",
    re.I,
)
_PLACE = re.compile(  # and no day of the week: «Βόλος, 23 Σεπτεμβρίου 1996»
    r"(?!δευτ|τρ[ιί]τ|τετ[αά]ρ|π[εέ]μπ|παρασκ|σ[αά]ββ|κυριακ|\w+(?:day|tag|woch|feira)\b|lunes|martes"
    r"|mi[eé]rc|jueves|viernes|s[aá]bado|domingo)[^\W\d_]{3,}(?: [^\W\d_]+)?, \d",
    re.IGNORECASE,
)
_RANGE = re.compile(  # the days of an event: «14. - 20. Januar 2022», 2020/7/11-12
    r"(?<![\d.:/-])\d\d?\.? ?[-–] ?\d\d?\.? [^\W\d_]{3,} \d{4}|\d{4}/\d\d?/\d\d?[-–]\d\d?(?![\d:.])"
)
_NOTE = re.compile(r"^\(?\*|«")
_ELSEWHERE = HINT["comments"] | HINT["related"]
_MARGINS = HINT["menu"] | HINT["footer"]

_LONGEST_LINE, _LONGEST_PIECE, _MOST_LINES = 280, 25, 300
_NEAR = 4  # blocks above the headline or below the body that still belong to the article
_SHORTEST_LIST, _SHORTEST_TEASER, _SHORTEST_SENTENCE = 3, 25, 8


class Place(IntEnum):
    """Where a date is printed, likeliest to be the day of publication first."""

    LABELLED = 0  # «Δημοσίευση: ...»
    UNDER_HEADLINE = 1
    BESIDE_ARTICLE = 2
    ARTICLE_UPDATED = 3
    FAR = 4  # the masthead, a side column or the footer
    FAR_LINK = 5
    IN_TEXT = 6  # a letter's or a footnote's
    BELOW = 7  # anywhere below the headline, if the page has no other day


class PrintedDate(NamedTuple):
    place: Place
    distance: int
    text: str


def _is_prose(line: str) -> bool:
    """Whether `line` is a sentence or a standfirst, whose date is that of an event."""
    words = line.split()
    if line.endswith("."):
        return len(words) >= _SHORTEST_SENTENCE
    return sum(word.islower() for word in words) >= _SHORTEST_SENTENCE - 1


def _dated_lines(layout: Layout, first: int, end: int) -> dict[int, tuple[str, str | None]]:
    """The short blocks with a date, from `first`: their text, and the `datetime` of a `<time>`."""
    blocks, lengths = layout.blocks, layout.blocks["length"]
    may_be_dated = (blocks["digits"][first:end] >= 3) & (lengths[first:end] <= _LONGEST_LINE)
    numbers = first + np.nonzero(may_be_dated)[0][:_MOST_LINES]
    dated: dict[int, tuple[str, str | None]] = {}
    for number, line in zip(numbers.tolist(), layout.lines(numbers), strict=True):
        if DATE.search(line):
            dated[number] = line, None
        elif len(line) <= _LONGEST_PIECE and re.search(r"^\D*(?:19|20)\d\d$", line):
            # A narrow column prints the day, the month and the year on lines of their own.
            above = layout.lines(slice(max(0, number - 2), number))
            joined = " ".join(piece for piece in (*above, line) if len(piece) <= _LONGEST_PIECE)
            if number - 1 not in dated and number - 2 not in dated and DATE.search(joined):
                dated[number] = joined, None
    tags = layout.tags
    for tag in np.nonzero(tags["name"] == TAG["time"])[0][:_MOST_LINES][::-1].tolist():
        number = int(blocks["last_tag"].searchsorted(tag))  # a block's first is written last
        if first <= number < min(end, len(blocks)) and lengths[number] <= _LONGEST_LINE:
            stamp = layout.markup[tags["value_start"][tag] : tags["value_end"][tag]][:_LONGEST_LINE]
            if DATE.match(stamp):
                dated[number] = layout.line(number), stamp
    return dated


def head_dates(layout: Layout, story: Story) -> list[str]:
    """The lines with a date around the headline, and their timestamps."""
    dated = _dated_lines(layout, max(0, story.top - _NEAR), story.start + 1)
    return [
        text for _, texts in sorted(dated.items()) for text in texts if text and not _is_prose(text)
    ]


def is_update(line: str) -> bool:
    """Whether `line` says that its date is that of a later change."""
    return bool(_UPDATED.search(line))


def _in_lists(layout: Layout, dated: dict[int, tuple[str, str | None]]) -> set[int]:
    """The blocks among several different dates in one style, as teasers and comments have."""
    if len(dated) < _SHORTEST_LIST:
        return set()
    paths = layout.nodes["path"][layout.blocks["box"][list(dated)]].tolist()
    styles = {}
    for path, (number, (line, stamp)) in zip(paths, dated.items(), strict=True):
        date = stamp or DATE.findall(line)[0]
        styles[number] = (path, re.sub(r"\w", "", date)), date
    sizes = Counter(style for style, _ in set(styles.values()))
    return {number for number, (style, _) in styles.items() if sizes[style] >= _SHORTEST_LIST}


def _goes_with_link(layout: Layout, number: int, reach: int) -> bool:
    """Whether a link as long as a headline is in this block, or within `reach` blocks."""
    linked = layout.blocks["linked"][max(0, number - reach) : number + reach + 1]
    return bool(linked.max() >= _SHORTEST_TEASER + 10 * (reach == 0))


def _is_set_as_text(layout: Layout, story: Story, number: int, line: str) -> bool:
    """Whether the block is a line of the article itself, as a letter's date is."""
    block, paragraph = layout.blocks[number], layout.blocks[story.start]
    boxes, nodes = [block["box"], paragraph["box"]], layout.nodes
    first, second = ({box, nodes["box"][nodes["parent"][box]]} for box in boxes)
    return bool(
        first & second
        and not block["hints"] & (HINT["date"] | HINT["meta"] | HINT["author"])
        and not _TIME.search(line)
        and (number > story.start or _PLACE.match(line))
    )


def printed_dates(layout: Layout, story: Story, only_head: bool) -> Iterator[PrintedDate]:
    """The dates on the page, less those of comments, of other articles and of clocks."""
    top, start, end = story.top, story.start, story.end
    dated = _dated_lines(layout, *((top, start + 1) if only_head else (0, len(layout.blocks))))
    if not dated or not (len(story.body) or story.headline is not None):
        return
    listed = _in_lists(layout, dated)
    lines = (line for line, _ in dated.values() if not _is_prose(line))
    is_one_day = (
        not only_head
        and len(dated) <= _NEAR
        and len({read_day(line, True) for line in lines} - {None}) == 1
    )
    # A hint on an element around the article itself says nothing against a date.
    shared = int(story.hints[top] | story.hints[start])
    for number, (line, stamp) in dated.items():
        hints = int(story.hints[number]) & ~shared
        is_sentence = (
            stamp is None and _is_prose(line) and not re.search(_BLOG_FOOTER, line.lower())
        )
        if stamp is None and _RANGE.search(line):
            continue
        if number == story.headline or is_sentence or "©" in line or hints & HINT["clock"]:
            continue
        if not top <= number <= start and (hints & _ELSEWHERE or number in listed):
            continue
        # A note on where a piece was first published cites the paper.
        labelled = None if _NOTE.search(line) else _PUBLISHED.search(line)
        updated = _UPDATED.search(line)
        if labelled and DATE.search(line, labelled.start()):
            line = line[labelled.start() :]
        is_plain = not (labelled or updated or stamp) and top - 2 <= number <= end + _NEAR
        if is_plain and _is_set_as_text(layout, story, number, line):
            if number <= start or number > end - 2:
                yield PrintedDate(Place.IN_TEXT, number, line)
            continue
        if top <= number <= start:
            if not _goes_with_link(layout, number, 0) or number - top <= 2:
                place = Place.ARTICLE_UPDATED if updated else Place.UNDER_HEADLINE
                yield PrintedDate(
                    Place.LABELLED if labelled else place, number - top, stamp or line
                )
            continue
        if _TODAY.search(line):
            continue
        if (
            is_one_day
            and number > top
            and not hints & _MARGINS
            and not _goes_with_link(layout, number, 1)
        ):
            yield PrintedDate(Place.BELOW, number, stamp or line)
        is_teaser = _goes_with_link(layout, number, int(number > end + 2))
        if top < number <= end - 2 or (is_teaser and not (labelled and 0 <= number - end <= _NEAR)):
            continue
        if hints & HINT["date"] and not hints & _MARGINS and 0 < number - end <= 3 * _NEAR:
            yield PrintedDate(Place.BELOW, number, stamp or line)
        distance = max(top - number, number - end)
        if labelled or (distance <= _NEAR and not updated and not hints & _MARGINS):
            yield PrintedDate(Place.BESIDE_ARTICLE, 0 if labelled else distance, stamp or line)
        elif not updated and not _TIME.search(line):  # those show when the page was fetched
            place = Place.FAR_LINK if layout.blocks["linked"][number] else Place.FAR
            yield PrintedDate(place, number, stamp or line)
