"""The parts of a page that a user's selectors pick."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Self

import numpy as np
from selectolax.lexbor import LexborHTMLParser, LexborNode

from onoma.archives.errors import PageError
from onoma.archives.page.layout import Layout
from onoma.archives.page.limits import MAX_ATTRIBUTES, MAX_TAGS_TIMES_DEPTH, MAX_TAGS_TIMES_UNCLOSED
from onoma.archives.page.selectors import Selectors
from onoma.archives.page.vocabulary import BREAKS, ROLES, SILENT

_DATE_ATTRIBUTES = ("datetime", "content", "title")
_LONGEST_DATE, _MOST_AUTHORS = 500, 30


class Selection(NamedTuple):
    """A field is empty if it has no selector, or the selector matched no text."""

    title: str | None = None
    body: tuple[str, ...] = ()
    dates: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    section: str | None = None
    remainder: Layout | None = None
    """The page without what `remove` matched."""

    @classmethod
    def of(cls, layout: Layout, selectors: Selectors) -> Self:
        _check_work(layout)
        tree = LexborHTMLParser(layout.markup)
        unwanted = _outermost(tree, selectors.remove)
        for node in unwanted:
            node.decompose()
        dates = [
            value[:_LONGEST_DATE]
            for node in _outermost(tree, selectors.date)[:1]
            for value in (*map(node.attrs.get, _DATE_ATTRIBUTES), _text(node))
            if value
        ]
        return cls(
            title=next(_values(tree, selectors.title), None),
            body=tuple(_lines(_outermost(tree, selectors.body))),
            dates=tuple(dates),
            authors=tuple(islice(_values(tree, selectors.authors), _MOST_AUTHORS)),
            section=next(_values(tree, selectors.section), None),
            remainder=Layout.parse(tree.html or "") if unwanted else None,
        )


def _check_work(layout: Layout) -> None:
    """Refuse a page on which the standard's parser, which selectors need, would be quadratic."""
    tags, nodes = layout.tags, layout.nodes
    is_inline = (nodes["depth"] > 0) & (ROLES[tags["name"]] & (BREAKS | SILENT) == 0)
    unclosed = int(np.count_nonzero(is_inline & (nodes["closed"] == 0)))
    if (
        len(tags) * int(nodes["depth"].max()) > MAX_TAGS_TIMES_DEPTH
        or len(tags) * unclosed > MAX_TAGS_TIMES_UNCLOSED
        or tags["attributes"].max() > MAX_ATTRIBUTES
    ):
        raise PageError("too_complex", "the markup is too tangled for CSS selectors")


def _outermost(tree: LexborHTMLParser, selector: str | None) -> list[LexborNode]:
    """The matches that are not inside another, in the page's order."""
    found: list[LexborNode] = []
    covered: dict[int, bool] = {}  # for each element met: is it a match, or inside one?
    for match in tree.css(f":is({selector})") if selector else ():
        chain, node = [], match.parent
        while node is not None and node.mem_id not in covered:
            chain.append(node.mem_id)
            node = node.parent
        is_inside = node is not None and covered[node.mem_id]
        covered |= dict.fromkeys(chain, is_inside) | {match.mem_id: True}
        if not is_inside:
            found.append(match)
    return found


def _values(tree: LexborHTMLParser, selector: str | None) -> Iterator[str]:
    """The `content` attribute or the text of each match that has one."""
    for node in _outermost(tree, selector):
        if value := " ".join((node.attrs.get("content") or _text(node)).split()):
            yield value


def _lines(nodes: list[LexborNode]) -> list[str]:
    return Layout.parse("".join(f"<div>{node.html}</div>" for node in nodes)).lines()


def _text(node: LexborNode) -> str:
    return node.text() if node.tag == "title" else " ".join(_lines([node]))
