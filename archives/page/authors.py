"""Who wrote a page's article."""

import html
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from onoma.archives.credits import signers
from onoma.archives.credits.agencies import is_agency
from onoma.archives.credits.bylines import LONGEST_LINE, joined, read_byline, read_signature
from onoma.archives.credits.names import fold, is_initials, is_name, is_person, split_names
from onoma.archives.page.days import DATE
from onoma.archives.page.labels import label_kind
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata, plain
from onoma.archives.page.regions import hints_around
from onoma.archives.page.story import Story
from onoma.archives.page.vocabulary import HINT

_NO_NAME = re.compile(r"^(?:https?:|www\.|/|admin(?:istrator)?$|webmaster$|[\W\d]*$)|@|[{<©]", re.I)
_CUE = re.compile(r"^(?:by|por|von|par|από|authors?|autor(?:in)?)(?:: ?| )", re.IGNORECASE)
_TAG = re.compile("<[^<>]*>")
_ELSEWHERE = HINT["comments"] | HINT["related"] | HINT["teaser"] | HINT["caption"] | HINT["menu"]
_AUTHOR = HINT["author"]
_REACH, _MOST_LINES, _MOST_ELEMENTS, _MOST_INNER_TAGS = 3, 16, 12, 12
_LONGEST_NAME, _MOST_AUTHORS = 80, 30


def find_authors(layout: Layout, metadata: Metadata, story: Story) -> tuple[str, ...]:
    """The authors that the page states or prints outside the body, or else at its top."""
    stated = [(plain(name), is_one) for name, is_one in metadata.linked.names("author")]
    names = [name for name, _ in stated]
    if any(is_one for _, is_one in stated) and (people := listed(names)):
        return people
    lines = _head(layout, story)
    return (
        _bylined(lines)
        or _in_meta_tags(layout, metadata)
        or _in_marked_elements(layout, story)
        or _signed(layout, story)
        or listed(names)  # an agency, or the paper itself
    )


def listed(texts: Iterable[str]) -> tuple[str, ...]:
    """The names in `texts`, each of which is known to be a by-line, a name or a list of them.

    >>> listed(["By Anna Martel and Lea Wagner, Nairobi", "dpa", "https://a.example/martel"])
    ('Anna Martel', 'Lea Wagner', 'dpa')
    """
    return tuple(dict(chain.from_iterable(map(_keyed_names, texts))).values())[:_MOST_AUTHORS]


@lru_cache(1024)  # a site has few authors
def _keyed_names(text: str) -> list[tuple[str, str]]:
    return [(fold(name), name) for name in _names(text) if not is_initials(name)]


def _names(text: str) -> tuple[str, ...]:
    if (byline := read_byline(text, expected=True)) and not byline.start:
        return byline.authors
    text = _CUE.sub("", text)
    parts = [part for part in split_names(text) if not _NO_NAME.search(part)]
    if parts and (is_name(parts[0]) or is_agency(parts[0])) and not _NO_NAME.match(text):
        return parts[0], *(p for p in parts[1:] if is_person(p) or _is_colleague(p, text))
    return (text,) if len(text) <= _LONGEST_NAME and not _NO_NAME.search(text) else ()


def _is_colleague(part: str, text: str) -> bool:
    """Whether `part` of a list is another author, and not the first one's job or paper."""
    return is_agency(part) or (is_name(part) and (f", {part}" not in text or text.count(",") > 1))


def _head(layout: Layout, story: Story) -> list[tuple[str, bool]]:
    """The short lines around the headline, and whether the markup calls each a by-line."""
    first = max(0, story.top - _REACH)
    end = min(story.start + 1, first + _MOST_LINES, len(layout.blocks))
    shared = int(layout.hints[story.start]) if end else 0
    hints = (layout.hints[first:end] & ~shared).tolist()
    lines = layout.lines(slice(first, end))
    return [
        (line, bool(hint & (_AUTHOR | HINT["meta"] | HINT["date"])))
        for number, (line, hint) in enumerate(zip(lines, hints, strict=True), start=first)
        if len(line) <= LONGEST_LINE and number != story.headline and not hint & _ELSEWHERE
    ]


def _bylined(lines: list[tuple[str, bool]]) -> tuple[str, ...]:
    """The names in the first by-line, and in Greek ones right under it, from other cities."""
    authors: tuple[str, ...] = ()
    at = 0
    while at < len(lines):
        (line, is_marked), at = lines[at], at + 1
        while at < len(lines) and (whole := joined(line, lines[at][0])):
            line, is_marked, at = whole, lines[at][1], at + 1
        byline = read_byline(line, is_marked and not re.search("(?i)photo|foto|φωτ", line))
        if byline:
            authors += byline.authors
        if authors and not (byline and authors[0].startswith(("Του ", "Της "))):
            break
    return tuple(dict.fromkeys(authors))


def _in_meta_tags(layout: Layout, metadata: Metadata) -> tuple[str, ...]:
    """On an old page they name whoever made the template, so the page must print the name too."""
    for texts in metadata.authors:
        names = tuple(
            name
            for name in listed(texts)
            if name != metadata.site_name and not metadata.window_title.endswith(name)
            if is_name(name) or is_agency(name)
            if metadata.headlines or name in layout.text
        )
        if names and (metadata.headlines or any(map(is_person, names))):
            return names
    return ()


def _in_marked_elements(layout: Layout, story: Story) -> tuple[str, ...]:
    """The innermost elements with a class such as `author`, above the body or else just below."""
    tags, blocks = layout.tags, layout.blocks
    if not len(story.body):
        return ()
    shared = int(layout.hints[story.start])
    for first, last in ((story.top - _REACH, story.start), (story.end, story.end + 2 * _REACH)):
        start = blocks["last_tag"][first - 1] + 1 if first > 0 else 0
        end = blocks["first_tag"][min(last, len(blocks) - 1)] + 1
        (elements,) = (tags["hints"][start:end] & _AUTHOR).nonzero()
        if not len(elements):
            continue
        texts = [
            _text_of(layout, element)
            for element in (start + elements[:_MOST_ELEMENTS]).tolist()
            if not hints_around(tags, layout.nodes, layout.regions, element) & ~shared & _ELSEWHERE
        ]
        names = [
            name
            for name in listed(text for text in texts if text and not DATE.search(text))
            if is_name(name.removeprefix("Του ").removeprefix("Της ")) and not label_kind(name)
        ]
        if names := [n for n in names if not any(other in n != other for other in names)]:
            return tuple(names)
    return ()


def _text_of(layout: Layout, element: int) -> str:
    """The text of a small element; of a large one, nothing."""
    inside = layout.nodes["inside"][element : element + _MOST_INNER_TAGS].tolist()
    for step, innermost in enumerate(inside):
        if innermost < element:
            start, end = layout.tags["end"][element], layout.tags["start"][element + step]
            text = _TAG.sub(" ", layout.source(start, min(end, start + 20 * LONGEST_LINE)))
            return " ".join(html.unescape(text).split()).replace(" ,", ",")
    return ""


@lru_cache(1024)  # a site prints the same lines under every article
def _may_sign(line: str) -> bool:
    return any(map(is_name, split_names(line.rstrip("."))))


def _is_mailed(layout: Layout, number: int) -> bool:
    """Whether the block, or one of the few tags before it, links to an e-mail address."""
    opening = layout.tags["start"][max(0, layout.blocks["first_tag"][number] - _REACH)]
    return layout.content.find(b"mailto:", opening, layout.span(number)[1]) >= 0


def _signed(layout: Layout, story: Story) -> tuple[str, ...]:
    """A signature just below the body, in the same cell, that was not taken for part of it."""
    if not len(story.body):
        return ()
    below, blocks, cells = [], layout.blocks, layout.nodes["cell"]
    for number in range(story.end + 1, min(story.end + 1 + _REACH, len(blocks))):
        line, block = layout.line(number), blocks[number]
        if len(line) > LONGEST_LINE or layout.hints[number] & _ELSEWHERE:
            break
        if block["linked"] and not _is_mailed(layout, number):
            break
        if cells[block["box"]] != cells[blocks["box"][story.end]]:
            break
        below.append(line)
    if not below:
        return ()
    if any(map(_may_sign, below)):
        above = layout.lines(slice(story.top, story.end + 1))
        if names := signers("\n".join(above + below)):
            return names
    signature = read_signature(below[0]) or read_byline(below[0])
    return signature.authors if signature else ()
