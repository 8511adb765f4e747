"""The headline: which line it is, and its wording where the metadata words it better."""

import re

from onoma.archives.credits.bylines import is_bare_cue, read_byline
from onoma.archives.page.classifier import Guess
from onoma.archives.page.days import is_date_line
from onoma.archives.page.labels import bare, label_kind, title_parts
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.vocabulary import HINT, NORMAL_SIZE

# Labels are mostly in capitals, and a bold first paragraph ends in a stop: those must be surer.
_LEAST_ODDS, _LEAST_ODDS_IF_LABEL_LIKE, _LEAST_KEPT = 0.25, 0.5, 0.1
_MOST_TRIED, _LONGEST_HEADLINE, _LONGEST_KICKER, _KICKER_REACH = 3, 300, 60, 3
_DOMAIN = re.compile(r"\w\.(?:gr|cy|com|net|org|es|pt|br|de)\b")
_STEM = re.compile(r"\b[^\W\d_]{5}")
_LAST_PART = re.compile(r"(?: [-–—|·•»*] |\|)(?!.*(?: [-–—|·•»*] |\|))")


def find_headline(layout: Layout, metadata: Metadata, guess: Guess) -> int | None:
    """The number of the headline's block, if the page prints one.

    A line that may be either the headline or of the body is weighed as body, and so is not lost.
    """
    odds = guess.headline_odds.copy()
    for _ in range(min(_MOST_TRIED, len(odds))):
        place = odds.argmax()
        number = int(guess.chosen[place])
        line = layout.line(number)
        if len(line.split()) > 2 and line in metadata.headlines:
            return number
        if odds[place] >= _LEAST_KEPT and _may_be_headline(layout, metadata, number, line):
            is_label_like = line.isupper() or line.endswith(".")
            if odds[place] >= (_LEAST_ODDS_IF_LABEL_LIKE if is_label_like else _LEAST_ODDS):
                return number
            guess.weights[number] += odds[place]
        odds[place] = 0
    return None


def _may_be_headline(layout: Layout, metadata: Metadata, number: int, line: str) -> bool:
    """Whether the block is set apart from a paragraph, and is no label, by-line or date."""
    block = layout.blocks[number]
    if block["length"] > _LONGEST_HEADLINE or _is_furniture(line, metadata):
        return False
    if number and is_bare_cue(layout.line(number - 1)):
        return False
    if line.split()[0].islower() and block["size"] <= NORMAL_SIZE:
        return False  # the rest of a sentence or of a by-line
    if block["bold"] or block["size"] > NORMAL_SIZE or block["hints"] & HINT["title"]:
        return True
    is_last = number + 1 == len(layout.blocks)
    return not is_last and (line in metadata.window_title or not line.endswith("."))


def _is_furniture(line: str, metadata: Metadata) -> bool:
    place = re.split(r"[,(]", line)[0]
    return bool(
        label_kind(line)
        or line == metadata.site_name
        or not any(map(str.isalpha, line))
        or (is_date_line(line) and sum(word.islower() for word in line.split()) < 2)
        or (label_kind(place) == "datelines" and not any(map(str.islower, line.split())))
        or read_byline(line)
    )


def wording(layout: Layout, metadata: Metadata, number: int) -> str:
    """The headline that block `number` prints.

    A kicker may stand in the same line or in one nearby. It is part of the headline only if all
    the metadata says so, and that has the colon which a style sheet would draw. If the page's
    name for itself is everywhere worded otherwise, that wording counts.
    """
    line = layout.line(number)
    if metadata.headlines in ((), (line,)):
        return line
    stated = [*metadata.headlines, *(_LAST_PART.split(title)[0] for title in metadata.headlines)]
    forms = [_form(layout, metadata, number, title) for title in dict.fromkeys(stated)]
    if found := [form for form in forms if form]:
        return min(found, key=lambda form: (len(bare(form)), form == line))
    return _rewording(metadata, line) or line


def _rewording(metadata: Metadata, line: str) -> str | None:
    """The stated headline, if it is on the subject of `line` and no statement has that line."""
    # `og:title` alone is often written for social media, and `<title>` can outvote it.
    window_title = "" if metadata.linked.strings("headline") else metadata.window_title
    if any(bare(line) in bare(title) for title in (*metadata.headlines, window_title)):
        return None
    title = stated_headline(metadata) or ""
    stems = set(_STEM.findall(title.lower())) & set(_STEM.findall(line.lower()))
    return title if stems and len(title.split()) > 2 and bare(title) not in bare(line) else None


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
        if title and not _is_furniture(title, metadata):
            return title
    return None
