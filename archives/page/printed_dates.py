"""The dates that a page prints outside its sentences, ranked by where they stand."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from onoma.archives.page.days import DATE, first_of_issue, is_date_line, read_day
from onoma.archives.page.layout import Layout
from onoma.archives.page.story import Story
from onoma.archives.page.vocabulary import HINT, TAG

_TIME = re.compile(r"\d:\d\d")
_TODAY = re.compile(r"σ[ηή]μερα|\b(?:today|hoy|hoje)\b", re.IGNORECASE)
_UPDATED = re.compile(
    r"ενημ[εέ]ρ[ωώ]|αναν[εέ]ωσ|τροποπ|updated|modifi|edited|a[ck]?tualis?z?|geändert|änderung"
    r"|bearbeitet|mis à jour",
    re.IGNORECASE,
)
_BLOG_FOOTER = (
    r"^(?:this (?:entry|post) was|d(?:er|ieser) (?:artikel|beitrag|eintrag) wurde"
    r"|esta entrada (?:fue|se))|wurde am .{8,35} gepostet"
)
_LAST_CHANGE = re.compile(  # a wiki's, and not the whole site's
    r"^(?:this page was|diese seite wurde|esta página (?:se|fue|foi)|αυτή η σελίδα) ", re.IGNORECASE
)
_PUBLISHED = re.compile(
    r"\b(?:δημοσ[ιί]ε[υύ]|αν[αά]ρτ[ηή]|publi(?:sh|cad|caci|caç|é|ziert)|posted|veröffentlicht"
    r"|erschienen am)"
    rf"|{_BLOG_FOOTER}",
    re.I,
)
_NO_WEEKDAY = (
    r"(?!δευτ|τρ[ιί]τ|τετ[αά]ρ|π[εέ]μπ|παρασκ|σ[αά]ββ|κυριακ|\w+(?:day|tag|woch|feira)\b|lunes"
    r"|martes|mi[eé]rc|jueves|viernes|s[aá]bado|domingo)[^\W\d_]{3,}"
)
_PLACE = re.compile(rf"{_NO_WEEKDAY}(?: [^\W\d_]+)?, \d", re.I)  # «Βόλος, 23 Σεπτεμβρίου 1996»
_EVENT = re.compile(  # «ΚΛΗΡΩΣΗ 4/11/2000», or a year before the web
    rf"^(?:{_NO_WEEKDAY} ){{1,3}}\(?\d\d?[/.-]|\b1(?:[78]\d|9[0-8])\d\b", re.I
)
_RANGE = re.compile(  # the days of an event: «14. - 20. Januar 2022», 2020/7/11-12
    r"(?<![\d.:/-])\d\d?\.? ?[-–] ?\d\d?\.? [^\W\d_]{3,} \d{4}|\d{4}/\d\d?/\d\d?[-–]\d\d?(?![\d:.])"
)
_ONLY_YEAR = re.compile(r"\D*(?:19|20)\d\d$")
_NOTE = re.compile(r"^\(?\*|«")
_QUOTED = re.compile(r"©|\(@\w+\)")  # a copyright line, or the foot of an embedded post
_ELSEWHERE = HINT["comments"] | HINT["related"] | HINT["quote"]  # the last holds embedded posts
_MARKED = HINT["date"] | HINT["meta"] | HINT["author"]
_MARGINS = HINT["menu"] | HINT["footer"]

_LONGEST_LINE, _LONGEST_STAMP, _LONGEST_PIECE, _MOST_LINES = 280, 90, 25, 300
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


def _is_stamped(line: str) -> bool:
    """Whether `line` says when something was published, or opens with a date and a time."""
    date = DATE.search(line)
    if date is None:
        return False
    opens = line.count(" ", 0, date.start()) < 2 and _TIME.search(line, date.end(), date.end() + 12)
    return bool(opens or (len(line) <= _LONGEST_STAMP and _PUBLISHED.match(line)))


def _is_prose(line: str) -> bool:
    """Whether `line` is a sentence or a standfirst, whose date is that of an event."""
    words = line.split()
    if len(words) < _SHORTEST_SENTENCE - 1 or _is_stamped(line):
        return False
    if line.endswith("."):
        return len(words) >= _SHORTEST_SENTENCE
    return sum(word.islower() for word in words) >= _SHORTEST_SENTENCE - 1


def _as_printed(stamp: str, line: str) -> str:
    """The day that `line` prints if its timestamp, being in UTC, is a day off; or else `stamp`."""
    stamped, printed = read_day(stamp[:10]), read_day(line)
    return str(printed) if stamped and printed and abs(stamped - printed).days == 1 else stamp


def _dated_lines(layout: Layout, first: int, end: int) -> dict[int, tuple[str, str | None]]:
    """The short blocks with a date, from `first`: their text, and the `datetime` of a `<time>`."""
    blocks, lengths = layout.blocks, layout.blocks["length"]
    may_be_dated = (blocks["digits"][first:end] >= 3) & (lengths[first:end] <= _LONGEST_LINE)
    numbers = first + may_be_dated.nonzero()[0][:_MOST_LINES]
    dated: dict[int, tuple[str, str | None]] = {}
    for number, line in zip(numbers.tolist(), layout.lines(numbers), strict=True):
        if DATE.search(line):
            dated[number] = line, None
        elif len(line) <= _LONGEST_PIECE and _ONLY_YEAR.match(line):
            # A narrow column prints the day, the month and the year on lines of their own.
            above = layout.lines(slice(max(0, number - 2), number))
            joined = " ".join(piece for piece in (*above, line) if len(piece) <= _LONGEST_PIECE)
            if number - 1 not in dated and number - 2 not in dated and DATE.search(joined):
                dated[number] = joined, None
    tags = layout.tags
    for tag in (tags["name"] == TAG["time"]).nonzero()[0][:_MOST_LINES][::-1].tolist():
        number = int(blocks["last_tag"].searchsorted(tag))  # a block's first is written last
        if first <= number < min(end, len(blocks)) and lengths[number] <= _LONGEST_LINE:
            stamp = layout.source(tags["value_start"][tag], tags["value_end"][tag])[:_LONGEST_LINE]
            if DATE.match(stamp):
                line = layout.line(number)
                dated[number] = line, _as_printed(stamp.strip(), line)
    return dated


def head_dates(layout: Layout, story: Story) -> list[str]:
    """The lines with a date around the headline, and their timestamps."""
    dated = _dated_lines(layout, max(0, story.top - _NEAR), story.start + 1)
    numbers = sorted(dated, key=lambda number: (number < story.top, number))  # a clock is above
    return [text for number in numbers for text in dated[number] if text and not _is_prose(text)]


def dates_by_distance(layout: Layout, story: Story) -> list[str]:
    """Every short line with a date or its timestamp, the nearest to the headline first."""
    dated = _dated_lines(layout, 0, len(layout.blocks))
    numbers = sorted(dated, key=lambda number: abs(number - story.top))
    return [dated[n][1] or dated[n][0] for n in numbers if not layout.hints[n] & HINT["comments"]]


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
    linked = layout.blocks["linked"][max(0, number - reach) : number + reach + 1].tolist()
    return bool(max(linked, default=0) >= _SHORTEST_TEASER + 10 * (reach == 0))


def _is_set_as_text(layout: Layout, story: Story, number: int, line: str) -> bool:
    """Whether the block is a line of the article itself, as a letter's date is."""
    block, paragraph = layout.blocks[number], layout.blocks[story.start]
    boxes, nodes = [block["box"], paragraph["box"]], layout.nodes
    first, second = ({box, nodes["box"][nodes["parent"][box]]} for box in boxes)
    return bool(
        first & second
        and not block["hints"] & _MARKED
        and not _TIME.search(line)
        and (number > story.start or _PLACE.match(line) or _heads_an_event(story, number, line))
    )


def _heads_an_event(story: Story, number: int, line: str) -> bool:
    """Whether the line, on a page with no headline, is amid the text or tells of another day."""
    return story.headline is None and (number > story.top or bool(_EVENT.search(line)))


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
    shared = int(layout.hints[top] | layout.hints[start])
    for number, (line, stamp) in dated.items():
        hints = int(layout.hints[number]) & ~shared
        is_sentence = (
            stamp is None and _is_prose(line) and not re.search(_BLOG_FOOTER, line.lower())
        )
        if not top <= number <= end or is_date_line(line):
            line = first_of_issue(line)
        if stamp is None and _RANGE.search(line):
            continue
        if number > end and _LAST_CHANGE.match(line):
            yield PrintedDate(Place.BELOW, number, line)
            continue
        if number == story.headline or is_sentence or _QUOTED.search(line) or hints & HINT["clock"]:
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
        # An article's own footer has links to its tags, and is often named like the page's.
        is_own = bool(labelled or hints & _MARKED) and -2 * _NEAR <= number - end <= 4 * _NEAR
        is_teaser = number != top - 1 and _goes_with_link(layout, number, int(number > end + 2))
        is_apart = not top < number <= end - 2 and not (is_teaser and not (labelled and is_own))
        if is_own and number > start and (is_apart or not _goes_with_link(layout, number + 1, 0)):
            yield PrintedDate(Place.BELOW, number, stamp or line)
        if not is_apart:
            continue
        distance = max(top - number, number - end)
        is_near = distance <= _NEAR and (not hints & _MARGINS or (is_own and number > end))
        if labelled or (is_near and not updated):
            yield PrintedDate(Place.BESIDE_ARTICLE, 0 if labelled else distance, stamp or line)
        elif not updated and not _TIME.search(line):  # those show when the page was fetched
            place = Place.FAR_LINK if layout.blocks["linked"][number] else Place.FAR
            yield PrintedDate(place, number, stamp or line)
