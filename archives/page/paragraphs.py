"""The lines of an article's body."""

import html

from onoma.archives.page.days import is_date_line
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.notices import without_offer
from onoma.archives.page.scripted import scripted_body
from onoma.archives.page.story import Story

_SHORTEST_COPY = 50
_LONGEST_LABELS = 50  # characters; less than a sentence of news
# A page that prints less than this share of its stated text leaves the rest to a script.
_LEAST_PRINTED, _SHORTEST_STATED = 1 / 3, 200


def paragraphs(layout: Layout, metadata: Metadata, story: Story) -> list[str]:
    """The story's lines, less a date at the top, copies, and an offer at the end."""
    lines = layout.lines(story.body)
    if len(set(lines)) < len(lines):
        lines = _without_copies(layout, story, lines)
    is_dated = len(lines) > 1 and is_date_line(lines[0])
    lines = without_offer(lines[is_dated:])
    stated, printed = metadata.linked.body, sum(map(len, lines))
    if not stated and metadata.headlines and lines in ([], [metadata.description]):
        stated = scripted_body(layout, metadata.headlines[0])
    if len(stated) >= _SHORTEST_STATED and printed < _LEAST_PRINTED * len(stated):
        stated_lines = _stated_lines(stated)
        if printed < _LEAST_PRINTED * sum(map(len, stated_lines)):
            is_standfirst = lines[:1] == [metadata.description] and lines[0] not in stated_lines[0]
            return lines[:is_standfirst] + stated_lines
    return lines


def is_only_a_label(layout: Layout, story: Story, lines: list[str]) -> bool:
    """Whether `lines` are a few capitals, or words around a link, from an empty template."""
    return (
        sum(map(len, lines)) <= _LONGEST_LABELS
        and (all(map(str.isupper, lines)) or bool(layout.blocks["linked"][story.body].any()))
        and not lines[-1].endswith(".")
        and len(layout.blocks) > len(lines)
        and not layout.is_fragment
    )


def _without_copies(layout: Layout, story: Story, lines: list[str]) -> list[str]:
    """`lines` without a second setting of them, as for small screens. A refrain is kept."""
    parents = layout.nodes["parent"][layout.blocks["box"][story.body]].tolist()
    first_parents: dict[str, int] = {}
    kept, is_copy = [], False
    for line, parent in zip(lines, parents, strict=True):
        is_copy = first_parents.setdefault(line, parent) != parent and (
            is_copy or len(line) >= _SHORTEST_COPY
        )
        if not is_copy:
            kept.append(line)
    return kept


def _stated_lines(text: str) -> list[str]:
    """Sites put plain text, HTML or escaped HTML into `articleBody`."""
    markup = html.unescape(text) if "&lt;" in text and "</p>" not in text else text
    return Layout.parse(markup if "</p>" in markup else markup.replace("\n", "<p>")).lines()
