"""An article's title, from the headline that its page prints and those that it states."""

import re

from onoma.archives.page.headlines import is_furniture
from onoma.archives.page.labels import bare, title_parts
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata

_LONGEST_KICKER, _KICKER_REACH, _FEWEST_WORDS = 60, 3, 3
_DOMAIN = re.compile(r"\w\.(?:gr|cy|com|net|org|es|pt|br|de)\b")
_STEM = re.compile(r"\b[^\W\d_]{5}")
_LAST_PART = re.compile(r"(?: [-–—|·•»*] |\|)(?!.*(?: [-–—|·•»*] |\|))")


def wording(layout: Layout, metadata: Metadata, number: int) -> str:
    """The title of the article whose headline is block `number`.

    A kicker may stand in the same line or in one nearby. It is part of the title only if all the
    metadata says so, and that has the colon which a style sheet would draw.
    """
    line = layout.line(number)
    if metadata.headlines in ((), (line,)):
        return line
    stated = [*metadata.headlines, *(_LAST_PART.split(title)[0] for title in metadata.headlines)]
    forms = [_form(layout, metadata, number, title) for title in dict.fromkeys(stated)]
    if found := [form for form in forms if form]:
        return min(found, key=lambda form: (len(bare(form)), form == line))
    return _rewording(metadata, line) or line


def _form(layout: Layout, metadata: Metadata, number: int, title: str) -> str | None:
    """The title, if the stated `title` is block `number` give or take a kicker or a subtitle."""
    line = layout.line(number)
    printed, letters = bare(line), bare(title)
    adds_colon = title.count(": ") > line.count(": ", 1)
    if letters == printed:
        return title if adds_colon else line
    if adds_colon and (letters.endswith(printed) or letters.startswith(printed)):
        rest = letters.replace(printed, "", 1)
        nearby = layout.lines(slice(max(0, number - _KICKER_REACH), number + 2))
        return title if rest in map(bare, nearby) and rest != bare(metadata.site_name) else None
    if len(title.split()) < _FEWEST_WORDS or len(printed) - len(letters) > _LONGEST_KICKER:
        return None
    # The rest of the line must be an element of its own.
    block = layout.blocks[number]
    markup = " ".join(layout.markup[block["source_start"] : block["source_end"]].split())
    markup = markup.replace("> ", ">").replace(" <", "<")
    if printed.endswith(letters) and f">{title[:12]}" in markup:
        return title
    is_first = printed.startswith(letters) and f"{title[-12:]}<" in markup
    return title if is_first and title in metadata.headlines else None


def _rewording(metadata: Metadata, line: str) -> str | None:
    """The stated headline, if it is on the subject of `line` and no statement has that line.

    Of the publishers' pages at hand, each such page is known by the stated one.
    """
    # `og:title` alone is often written for social media: `<title>` can outvote it, and half of its
    # long words must be printed.
    is_linked = bool(metadata.linked.strings("headline"))
    window_title = "" if is_linked else metadata.window_title
    if any(bare(line) in bare(title) for title in (*metadata.headlines, window_title)):
        return None
    title = stated_headline(metadata) or ""
    if len(title.split()) < _FEWEST_WORDS or bare(title) in bare(line):  # a label, or cut short
        return None
    stems = set(_STEM.findall(title.lower()))
    shared = len(stems.intersection(_STEM.findall(line.lower())))
    return title if shared and (is_linked or 2 * shared > len(stems)) else None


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
