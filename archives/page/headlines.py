"""Which line of a page is its headline."""

import re

from onoma.archives.credits.agencies import lists_papers
from onoma.archives.credits.bylines import is_unfinished, is_unsigned, read_byline
from onoma.archives.credits.names import fold, is_person
from onoma.archives.page.classifier import Guess
from onoma.archives.page.days import is_date_line
from onoma.archives.page.labels import bare, label_kind, title_parts
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.side_columns import is_in_side_column, is_under_inset_picture
from onoma.archives.page.vocabulary import HINT, NORMAL_SIZE, TAG

# All set on invented pages.
_LEAST_ODDS, _LEAST_IF_LABEL_LIKE, _LEAST_IF_STYLED, _LEAST_KEPT = 0.25, 0.5, 0.2, 0.1
_MOST_TRIED, _LONGEST_HEADLINE, _REACH = 3, 300, 3
# Datelines and the names of columns are this short. The opening of a text repeats its headline.
_MOST_LABEL_WORDS, _OPENING = 3, 2000
# Words of a headline in the text's own size, and of one that ends in dots or an abbreviation.
_LONGEST_PLAIN, _LONGEST_STOPPED = 12, 7
_TITLED = HINT["title"] | HINT["heading"]
_WORD = re.compile(r"[^\W\d_]+")
_HEADLINE_MARK = re.compile(r"[«!?;…]|: |\.\.\.")
# A pointer to another page, or a credit whose name alone is in capitals: «Σκίτσο: ΝΙΚΟΣ ΔΕΔΕΣ».
_NOTE = re.compile(
    r"(?i:\(?(?:συν[εέ]χεια απ[οό]|continued from) .*\d)|.*[ά-ώ]:? (?P<name>[Ά-Ϋ][Ά-Ϋ. -]{6,})$"
)
_AFTER_PLACE, _DASH = re.compile("[,(]"), re.compile(" ?[-–] ?")
_STEM = re.compile(r"\b[^\W\d_]{4}")


def find_headline(layout: Layout, metadata: Metadata, guess: Guess) -> int | None:
    """The number of the headline's block, if the page prints one.

    A line that may be either the headline or of the body is weighed as body, and so is not lost.
    """
    odds, openings = guess.headline_odds.copy(), {}
    for _ in range(min(_MOST_TRIED, len(odds))):
        place = odds.argmax()
        number = int(guess.chosen[place])
        line = layout.line(number)
        if len(line.split()) > 2 and line in metadata.headlines:
            return _last_stated(layout, metadata, number)
        if (
            odds[place] >= _LEAST_KEPT
            and _may_be_headline(layout, metadata, number, line)
            and not _is_aside(layout, metadata, guess, number)
        ):
            if odds[place] < _least_odds(layout, number, line):
                guess.weights[number] += odds[place]
            elif not _is_opening(layout, metadata, number, line):
                return number
            else:
                openings[number] = odds[place]
                if _is_large(layout, number + 1):  # the headline may stand under this banner
                    odds[guess.chosen == number + 1] += odds[place]
        odds[place] = 0
    for number, weight in openings.items():
        guess.weights[number] += weight
    return None


def _last_stated(layout: Layout, metadata: Metadata, number: int) -> int:
    """Block `number`, or a heading just below it that has another of the stated headlines.

    Of two such, the first is worded for search engines, and hidden or set as a breadcrumb.
    """
    if len(metadata.headlines) > 1:
        others = set(map(bare, metadata.headlines)) - {bare(layout.line(number))}
        below = layout.lines(slice(number + 1, number + 1 + _REACH))
        for other, line in enumerate(below, start=number + 1):
            if bare(line) in others and layout.blocks["hints"][other] & _TITLED:
                return other
    return number


def _may_be_headline(layout: Layout, metadata: Metadata, number: int, line: str) -> bool:
    """Whether the block is set apart from a paragraph, and is no label, by-line or date."""
    block = layout.blocks[number]
    if block["length"] > _LONGEST_HEADLINE or is_furniture(line, metadata):
        return False
    if number and is_unfinished(layout.line(number - 1)):
        return False
    if line.split()[0].islower() and block["size"] <= NORMAL_SIZE:
        return False  # the rest of a sentence or of a by-line
    if block["bold"] or block["size"] > NORMAL_SIZE or block["hints"] & HINT["title"]:
        return True
    is_last = number + 1 == len(layout.blocks)
    return not is_last and (line in metadata.window_title or not line.endswith("."))


def _least_odds(layout: Layout, number: int, line: str) -> float:
    """Labels are mostly in capitals, and a bold first paragraph ends in a stop: they must be surer.

    A class may make a line stand out by a style sheet, which the classifier does not see.
    """
    tag = layout.tags[layout.blocks["element"][number]]
    if tag["style"] != tag["name"] and not line.endswith("."):
        return _LEAST_IF_STYLED
    return _LEAST_IF_LABEL_LIKE if line.isupper() or line.endswith(".") else _LEAST_ODDS


def _is_large(layout: Layout, number: int) -> bool:
    return number < len(layout.blocks) and bool(layout.blocks["size"][number] > NORMAL_SIZE)


def _is_plain(layout: Layout, number: int) -> bool:
    """Whether the block is no heading, and no larger than the text. It may be bold."""
    block = layout.blocks[number]
    return bool(block["size"] <= NORMAL_SIZE and not block["hints"] & _TITLED)


def _is_aside(layout: Layout, metadata: Metadata, guess: Guess, number: int) -> bool:
    """Whether the block heads a menu, or is the caption of a picture."""
    if layout.line(number) in metadata.window_title:
        return False
    paragraph = int((guess.weights * layout.blocks["length"]).argmax())
    return is_in_side_column(layout, number, paragraph) or (
        _is_plain(layout, number) and is_under_inset_picture(layout, number, paragraph)
    )


def _follows_text(layout: Layout, number: int, is_plain: bool) -> bool:
    """Whether the line above, in the same cell, is a sentence, or a by-line above a plain line."""
    if not number:
        return False
    line, blocks = layout.line(number - 1), layout.blocks
    is_byline = is_plain and read_byline(line)
    if not (is_byline or line.endswith(".")):
        return False
    above, cells = blocks[number - 1], layout.nodes["cell"][blocks["box"][number - 1 : number + 1]]
    is_text = not (above["bold"] or above["linked"] or above["digits"])
    is_text &= is_plain or above["size"] == NORMAL_SIZE
    return bool(cells[0] == cells[1] and (is_byline or (cells[0] and is_text)))


def _is_lead(layout: Layout, number: int, line: str) -> bool:
    """Whether the line reads as a sentence, or only its first words are bold."""
    spaces = line.count(" ")
    return (
        spaces >= _LONGEST_PLAIN
        or (
            line[-1] == "."
            and (spaces >= _LONGEST_STOPPED or line[:-1].rstrip("»”)")[-1:].islower())
        )
        or (line[0] in "-–—" and line[-1] in ";?")  # an interviewer's question
        or 0 < layout.blocks["bold"][number] < len(line) // 2
    )


def _is_opening(layout: Layout, metadata: Metadata, number: int, line: str) -> bool:
    """Whether the line is a salutation, a lead, a writer's job, a subheading, a place or a banner.

    One or two words in capitals of the text's own size are a headline only if `<title>` has them.
    Of any other few words, the text must repeat one, as it does for nine real headlines in ten.
    """
    if metadata.headlines:
        return False
    is_plain, is_titled = _is_plain(layout, number), line in metadata.window_title
    note = _NOTE.match(line)
    if note and (not note["name"] or is_person(note["name"], True)):
        return True
    if line.isascii() and lists_papers(line):
        return True
    is_lead = is_plain and _is_lead(layout, number, line)
    if line.endswith((",", ":")) or (
        not is_titled and (is_lead or _follows_text(layout, number, is_plain))
    ):
        return True
    if (words := len(_WORD.findall(line))) > _MOST_LABEL_WORDS or _HEADLINE_MARK.search(line):
        return False
    if line.isupper():
        if is_plain and words < _MOST_LABEL_WORDS and not is_titled:
            return True
    elif is_titled or layout.tags["name"][layout.blocks["box"][number]] == TAG["h1"]:
        return False
    elif fold(line).upper() in title_parts(metadata.window_title):  # the page's section
        return True
    end = layout.blocks["end"][number]
    opening = fold(layout.text[end : end + _OPENING])
    return not any(stem in opening for stem in _STEM.findall(fold(line)))


def is_furniture(line: str, metadata: Metadata) -> bool:
    """Whether `line` is a label, the site's name, a date, a dateline or a by-line."""
    return bool(
        label_kind(line)
        or line == metadata.site_name
        or not any(map(str.isalpha, line))
        or (is_date_line(line) and sum(word.islower() for word in line.split()) < 2)
        or is_dateline(line)
        or read_byline(line)
        or is_unsigned(line)
    )


def is_dateline(line: str) -> bool:
    """Whether `line` names where a story was written. Of places in capitals, one need be known."""
    if any(map(str.islower, line.split())):
        return False
    places = _DASH.split(_AFTER_PLACE.split(line)[0])
    known = [label_kind(place) == "datelines" for place in places]
    is_list = line.isupper() and all(len(place.split()) <= _MOST_LABEL_WORDS for place in places)
    return all(known) or (any(known) and is_list and not any(map(str.isdigit, line)))
