"""An article's title, from the headline that its page prints and those that it states."""

import html
import re
from itertools import accumulate

from onoma.archives.page.labels import UNSPACED, bare
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.stated_titles import is_short, stated_headline, without_site

_LONGEST_KICKER, _KICKER_REACH = 60, 3
_STEM = re.compile(rf"(?=([{UNSPACED}]{{2}}|\b[^\W\d_]{{5}}))")
_LAST_PART = re.compile(r"(?: [-–—|·•»›*] |[|｜])(?!.*(?: [-–—|·•»›*] |[|｜]))")
_TAG = re.compile("<[^<>]*>")
_MARK = re.compile(r"[^\w\s]")


def wording(layout: Layout, metadata: Metadata, number: int) -> str:
    """The title of the article whose headline is block `number`.

    A kicker may stand in the same line or in one nearby. It is part of the title only if all the
    metadata says so, and that has the colon which a style sheet would draw.
    """
    line = layout.line(number)
    if metadata.headlines in ((), (line,)):
        return line
    stated = [*metadata.headlines, *(_LAST_PART.split(title)[0] for title in metadata.headlines)]
    if line not in stated:
        stated += [without_site(title, metadata) for title in metadata.headlines]
    forms = [_form(layout, metadata, number, title) for title in dict.fromkeys(stated)]
    if found := [form for form in forms if form]:
        return min(found, key=lambda form: (len(bare(form)), -form.count(": "), form == line))
    return _rewording(metadata, line) or line


def _form(layout: Layout, metadata: Metadata, number: int, title: str) -> str | None:
    """The title, if the stated `title` is block `number` give or take a kicker or a subtitle."""
    line = layout.line(number)
    printed, letters = bare(line), bare(title)
    adds_colon = title.count(": ") > line.count(": ", 1)
    if letters == printed:
        return title if adds_colon or _is_respelled(metadata, title, line) else line
    if adds_colon and (letters.endswith(printed) or letters.startswith(printed)):
        rest = letters.replace(printed, "", 1)
        nearby = layout.lines(slice(max(0, number - _KICKER_REACH), number + 2))
        return title if rest in map(bare, nearby) and rest != bare(metadata.site_name) else None
    if is_short(title) or len(printed) - len(letters) > _LONGEST_KICKER:
        return None
    if printed.endswith(letters):
        cut = len(printed) - len(letters)
    elif printed.startswith(letters) and (
        title in metadata.headlines or title == stated_headline(metadata)
    ):
        cut = len(letters)
    else:
        return None
    # The rest of the line must be an element of its own.
    pieces = _TAG.split(layout.source(*layout.span(number)))
    lengths = [len(bare(html.unescape(piece))) for piece in pieces]
    is_apart = cut in accumulate(lengths) or len(printed) - cut in accumulate(lengths[::-1])
    return title if is_apart else None


def _is_respelled(metadata: Metadata, title: str, line: str) -> bool:
    """Whether `title` is `line` as its editor typed it, before a template set its marks or case."""
    return (
        title in metadata.headlines
        and line not in metadata.headlines
        and len(_MARK.findall(title)) >= len(_MARK.findall(line))
        and not title.endswith(("...", "…", "-", "–", "|"))  # cut short, or before an empty name
    )


def _rewording(metadata: Metadata, line: str) -> str | None:
    """The stated headline, if it is on the subject of `line` and no statement has that line.

    Of the publishers' pages at hand, each such page is known by the stated one.
    """
    if any(bare(line) in bare(title) for title in metadata.headlines):
        return None
    title = stated_headline(metadata) or ""
    is_cut_short = bare(title) in bare(line) and title.count(": ") <= line.count(": ")
    if is_short(title) or is_cut_short:
        return None
    stems = set(_STEM.findall(title.lower()))
    shared = len(stems.intersection(_STEM.findall(line.lower())))
    # `og:title` alone is often written for social media, so half of its long words must be printed.
    least = 0 if metadata.linked.strings("headline") else len(stems) / 2
    return title if shared > least else None
