"""The headline: which line it is, and whether a kicker is part of it."""

import re

from onoma.archives.credits.bylines import is_unfinished, is_unsigned, read_byline
from onoma.archives.credits.names import fold
from onoma.archives.page.classifier import Guess
from onoma.archives.page.days import is_date_line
from onoma.archives.page.labels import bare, label_kind, title_parts
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.side_columns import is_in_side_column, is_under_inset_picture
from onoma.archives.page.vocabulary import HINT, NORMAL_SIZE

# Labels are mostly in capitals, and a bold first paragraph ends in a stop: those must be surer.
_LEAST_ODDS, _LEAST_ODDS_IF_LABEL_LIKE, _LEAST_KEPT = 0.25, 0.5, 0.1
_MOST_TRIED, _LONGEST_HEADLINE, _LONGEST_KICKER, _KICKER_REACH = 3, 300, 60, 3
# Datelines and the names of columns are this short. The opening of a text repeats its headline.
_MOST_LABEL_WORDS, _OPENING = 3, 2000
_TITLED = HINT["title"] | HINT["heading"]
_WORD = re.compile(r"[^\W\d_]+")
_HEADLINE_MARK = re.compile(r"[«!?;…]|: |\.\.\.")
_DOMAIN = re.compile(r"\w\.(?:gr|cy|com|net|org|es|pt|br|de)\b")
_STEM = re.compile(r"\b[^\W\d_]{4}")
_LAST_PART = re.compile(r"(?: [-–—|·•»*] |\|)(?!.*(?: [-–—|·•»*] |\|))")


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
            return _past_breadcrumb(layout, metadata, number)
        if (
            odds[place] >= _LEAST_KEPT
            and _may_be_headline(layout, metadata, number, line)
            and not _is_aside(layout, metadata, guess, number)
        ):
            is_label_like = line.isupper() or line.endswith(".")
            least = _LEAST_ODDS_IF_LABEL_LIKE if is_label_like else _LEAST_ODDS
            if odds[place] < least:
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


def _past_breadcrumb(layout: Layout, metadata: Metadata, number: int) -> int:
    """The heading just below that JSON-LD states, if block `number` is worded for search."""
    if layout.line(number) != metadata.headlines[0]:
        below = layout.lines(slice(number + 1, number + 1 + _KICKER_REACH))
        for other, line in enumerate(below, start=number + 1):
            if line == metadata.headlines[0] and layout.blocks["hints"][other] & HINT["heading"]:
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


def _follows_text(layout: Layout, number: int) -> bool:
    """Whether the line above, in the same cell, is a by-line or a sentence in ordinary type."""
    if not number:
        return False
    cells = layout.nodes["cell"][layout.blocks["box"][number - 1 : number + 1]]
    above, line = layout.blocks[number - 1], layout.line(number - 1)
    is_sentence = line.endswith(".") and not (above["bold"] or above["linked"] or above["digits"])
    return bool(cells[0] == cells[1] and ((cells[0] and is_sentence) or read_byline(line)))


def _is_opening(layout: Layout, metadata: Metadata, number: int, line: str) -> bool:
    """Whether the line is a salutation, a writer's job, a subheading, a place or a column's name.

    One or two words in capitals of the text's own size are a headline only if `<title>` has them.
    Of any other few capitals, the text must repeat a word.
    """
    if metadata.headlines:
        return False
    is_plain = _is_plain(layout, number)
    if is_plain and line not in metadata.window_title and _follows_text(layout, number):
        return True
    if not line.isupper() or (words := len(_WORD.findall(line))) > _MOST_LABEL_WORDS:
        return line.endswith(",")
    if _HEADLINE_MARK.search(line):
        return False
    if is_plain and words < _MOST_LABEL_WORDS:
        return line not in metadata.window_title
    end = layout.blocks["end"][number]
    opening = fold(layout.text[end : end + _OPENING])
    return not any(stem in opening for stem in _STEM.findall(fold(line)))


def is_furniture(line: str, metadata: Metadata) -> bool:
    """Whether `line` is a label, the site's name, a date, a dateline or a by-line."""
    place = re.split(r"[,(]", line)[0]
    return bool(
        label_kind(line)
        or line == metadata.site_name
        or not any(map(str.isalpha, line))
        or (is_date_line(line) and sum(word.islower() for word in line.split()) < 2)
        or (label_kind(place) == "datelines" and not any(map(str.islower, line.split())))
        or read_byline(line)
        or is_unsigned(line)
    )


def wording(layout: Layout, metadata: Metadata, number: int) -> str:
    """The headline that block `number` prints.

    A kicker may stand in the same line or in one nearby. It is part of the headline only if all
    the metadata says so, and that has the colon which a style sheet would draw.
    """
    line = layout.line(number)
    if metadata.headlines in ((), (line,)):
        return line
    stated = [*metadata.headlines, *(_LAST_PART.split(title)[0] for title in metadata.headlines)]
    forms = [_form(layout, metadata, number, title) for title in dict.fromkeys(stated)]
    return min(filter(None, forms), key=lambda form: (len(bare(form)), form == line), default=line)


def _form(layout: Layout, metadata: Metadata, number: int, title: str) -> str | None:
    """The headline, if the stated `title` is block `number` with or without a kicker."""
    line = layout.line(number)
    printed, letters, adds_colon = bare(line), bare(title), title.count(": ") > line.count(": ")
    if letters == printed:
        return title if adds_colon else line
    if adds_colon and (letters.endswith(printed) or letters.startswith(printed)):
        rest = letters.replace(printed, "", 1)
        nearby = layout.lines(slice(max(0, number - _KICKER_REACH), number + 2))
        return title if rest in map(bare, nearby) and rest != bare(metadata.site_name) else None
    if printed.endswith(letters) and len(printed) - len(letters) <= _LONGEST_KICKER:
        block = layout.blocks[number]
        markup = layout.markup[block["source_start"] : block["source_end"]]
        if len(title.split()) > 2 and re.search(rf">\s*{re.escape(title[:12])}", markup):
            return title
    return None


def stated_headline(metadata: Metadata) -> str | None:
    """The headline of a page whose scripts would print it. `<title>` says too little for that."""
    for stated in metadata.headlines:
        title = max(title_parts(stated), key=len, default="")
        # A dash is the headline's own, unless it sets off the site's name.
        names = (metadata.site_name, *title_parts(metadata.window_title)[-1:])
        is_named = any(name and name != title and name in stated for name in names)
        title = title if is_named or "|" in stated or _DOMAIN.search(stated) else stated
        if title and not is_furniture(title, metadata):
            return title
    return None
