"""The section of the paper that a page belongs to."""

import re

from onoma.archives.page.labels import bare, label_kind, title_parts
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata, plain
from onoma.archives.page.story import Story
from onoma.archives.page.vocabulary import HINT

_SITE = re.compile(r"on-?\s?line|\w\.(?:gr|cy|com|net|es|pt)\b|ηλεκτρονικ[ηή] [εέ]κδοση", re.I)
_NO_SECTION = re.compile(
    r"^(?:uncategori[sz]ed|allgemein|χωρίς κατηγορία|sin categoría|\d+)$", re.I
)
_FIRST_OF_MANY = re.compile(",(?! )| > ")
_LONGEST_SECTION, _LONGEST_TRAIL, _MOST_WORDS, _REACH = 50, 200, 3, 3


def find_section(layout: Layout, metadata: Metadata, story: Story, title: str | None) -> str | None:
    """As stated in the metadata, or else in the breadcrumbs, the `<title>` or a banner."""

    def may_be(name: str) -> bool:
        return (
            0 < len(name) <= _LONGEST_SECTION
            and bare(name) not in (bare(metadata.site_name), bare(title or ""))
            and label_kind(name) != "furniture"
            and not _NO_SECTION.match(name)
        )

    stated = (metadata.section, *metadata.linked.strings("articleSection"))
    for name in (*stated, *metadata.linked.trail[1:2]):
        if name and may_be(name := _FIRST_OF_MANY.split(plain(name))[0]) and "/" not in name[:8]:
            return name
    in_title = next(filter(may_be, _in_title(metadata, title)), None)
    return in_title or next(filter(may_be, _above(layout, story)), None)


def _in_title(metadata: Metadata, title: str | None) -> list[str]:
    parts = title_parts(metadata.window_title)
    if known := [part for part in parts if label_kind(part) == "sections"]:
        return known
    # «Φάρος Online - ΣΤΟ ΠΕΡΙΘΩΡΙΟ»: capitals beside the site's name, which the page does not head
    if len(parts) != 2 or not any(map(str.isupper, parts)):
        return []
    others = [part for part in parts if not _SITE.search(part)]
    if len(others) == 1 and others[0].isupper():
        is_label = len(others[0].split()) <= _MOST_WORDS and not re.search(r"\d", others[0])
        return others if is_label and bare(others[0]) not in bare(title or "") else []
    return []


def _above(layout: Layout, story: Story) -> list[str]:
    """A section's name in the lines that lead to the article, and not in a menu beside it."""
    names = []
    for number in range(story.top - 1, max(-1, story.top - 1 - _REACH), -1):
        line, block = layout.line(number), layout.blocks[number]
        if len(line) > _LONGEST_TRAIL:
            break
        steps = line.replace("»", ">").replace("›", ">").split(">")
        is_trail = len(steps) > 1 or layout.hints[number] & HINT["trail"]
        is_banner = (
            number == story.top - 1 and not block["linked"] and not _is_beside(layout, number)
        )
        if is_trail or is_banner or layout.hints[number] & HINT["kicker"]:
            names += [step for step in map(str.strip, steps) if label_kind(step) == "sections"]
    return names


def _is_beside(layout: Layout, number: int) -> bool:
    """Whether pictures or other markup, as of a menu, part the block from the next."""
    return bool(layout.blocks["first_tag"][number + 1] - layout.blocks["last_tag"][number] > 14)
