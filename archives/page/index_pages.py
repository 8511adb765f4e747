"""Telling a front or index page, whose text is only teasers of other pages, from an article."""

import re

import numpy as np

from onoma.archives.page.compiled import Array
from onoma.archives.page.layout import Layout
from onoma.archives.page.metadata import Metadata
from onoma.archives.page.story import Story
from onoma.archives.page.vocabulary import HINT, TAG

# Set so that none of the real articles at hand is taken for an index.
_SHORTEST_LINK, _LONGEST_TEASER, _SHORTEST_SENTENCE = 20, 450, 40
_FEWEST_TEASERS, _FEWEST_LINKS, _MOST_OWN_TEXT = 3, 5, 0.15
_MANY_LINKS = 12
_LISTING = re.compile(  # a front page, or the list of a category, tag or author
    r"https?://[^/]+(?:/(?:index|default|home)\.\w{3,5}|(?:/(?:category|categoria|tags?|author)/[^/?]+)?"
    r"(?:/page/\d+)?/?)"
)
_ELSEWHERE = re.compile(r"^(?:\w+:|//)|\.(?:jpe?g|gif|png|pdf)$", re.IGNORECASE)  # a brief's source
_REACH = 3  # blocks from a teaser's link to its text
_MOST_LOOKED_UP, _LONGEST_HEADING, _LONGEST_INTRODUCTION = 40, 120, 150


def is_index(layout: Layout, metadata: Metadata, story: Story, url: str | None) -> bool:
    """Whether the page has links to articles, and next to no text that does not go with one.

    `url` is the address that it was fetched from, which may show as much.
    """
    blocks, body = layout.blocks, story.body
    lengths, linked = blocks["length"], blocks["linked"]
    if metadata.linked.is_article or not len(blocks):
        return False
    if (
        url
        and _LISTING.fullmatch(url)
        and np.count_nonzero(linked >= _SHORTEST_LINK) >= _MANY_LINKS
    ):
        return True
    if metadata.dates:
        return False
    if _are_continued_elsewhere(layout, body):
        return True
    near_start = linked[max(0, story.start - _REACH) : story.start + 1].tolist()
    if lengths[story.start] > _LONGEST_INTRODUCTION and max(near_start) < _SHORTEST_LINK:
        return False
    own_lengths = lengths[body] - linked[body]
    if np.count_nonzero(own_lengths > _LONGEST_TEASER) > _MOST_OWN_TEXT * len(body):
        return False
    is_link = (linked >= _SHORTEST_LINK) & (linked >= 0.8 * lengths)
    is_prose = (lengths - linked >= _SHORTEST_SENTENCE) & (blocks["stops"] > 0)
    prose = body[is_prose[body]]
    if not len(prose):
        return bool(
            is_link.sum() >= _FEWEST_LINKS
            and not blocks["stops"][body].any()
            and own_lengths.sum() < _LONGEST_HEADING
        )
    numbers = np.arange(len(blocks))
    # A link may also open its teaser's own line.
    opens = (
        is_prose & (linked >= _SHORTEST_LINK) & (layout.tags["name"][blocks["element"]] == TAG["a"])
    )
    last_link = np.maximum.accumulate(np.where(is_link | opens, numbers, -_REACH - 1))
    prose_before = np.cumsum(is_prose) - is_prose
    is_teaser = is_prose & (numbers - last_link <= _REACH) & (lengths <= _LONGEST_TEASER)
    is_teaser &= prose_before == prose_before[np.maximum(last_link, 0)]
    if (
        story.headline is not None
        and not is_teaser[prose[0]]
        and not is_link[story.headline : prose[0]].any()
    ):
        return False  # a brief under its headline
    if lengths[prose[~is_teaser[prose]]].sum() > _MOST_OWN_TEXT * lengths[prose].sum():
        return False
    # A brief under a linked headline is alone of its kind; teasers come in rows.
    paths = layout.nodes["path"][blocks["box"]] + blocks["size"]
    alike = is_teaser & (paths == paths[prose[is_teaser[prose]][-1]])
    return len(_other_pages(layout, last_link[alike][:_MOST_LOOKED_UP])) >= _FEWEST_TEASERS


def _are_continued_elsewhere(layout: Layout, body: Array) -> bool:
    """Whether the paragraphs each stand under a heading, and end in a link to a page of its own."""
    blocks, tags = layout.blocks, layout.tags
    if len(body) < _FEWEST_TEASERS:
        return False
    amid = tags["name"][blocks["first_tag"][body[0]] : blocks["last_tag"][body[-1]] + _REACH + 1]
    if np.count_nonzero(amid == TAG["a"]) < _FEWEST_TEASERS:
        return False
    prose = body[(blocks["length"][body] >= _SHORTEST_SENTENCE) & (blocks["stops"][body] > 0)]
    if len(prose) < _FEWEST_TEASERS or blocks["length"][prose].max() > _LONGEST_TEASER:
        return False
    above, least = blocks[prose - 1], (1 - _MOST_OWN_TEXT) * len(prose)
    is_heading = (above["bold"] == above["length"]) | (above["hints"] & HINT["heading"] > 0)
    if np.count_nonzero(is_heading) < least:
        return False
    addresses = set()
    for last in blocks["last_tag"][prose].tolist():
        for tag in tags[max(0, last - 1) : last + _REACH + 1]:
            address = layout.source(tag["value_start"], tag["value_end"]).partition("#")[0]
            if tag["name"] == TAG["a"] and address and not _ELSEWHERE.search(address):
                addresses.add(address)
                break
    return len(addresses) >= least


def _other_pages(layout: Layout, links: Array) -> set[str]:
    """The addresses that these blocks link to. A live blog's posts link to parts of one page."""
    tags, parents, addresses = layout.tags, layout.nodes["parent"], set()
    for element in layout.blocks["element"][links].tolist():
        for _ in range(2 * _REACH):
            if tags["name"][element] == TAG["a"]:
                address = layout.source(tags["value_start"][element], tags["value_end"][element])
                addresses.add(address.partition("#")[0])
                break
            element = parents[element]
    return addresses
