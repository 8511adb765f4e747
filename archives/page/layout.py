"""A page parsed into arrays."""

from typing import NamedTuple, Self

import numpy as np

from onoma.archives.errors import PageError
from onoma.archives.page.blocks import find_blocks
from onoma.archives.page.compiled import Array, code_points
from onoma.archives.page.latin_greek import as_greek, is_latin_greek
from onoma.archives.page.limits import MAX_BLOCKS, MAX_DEPTH, MAX_TAGS
from onoma.archives.page.tags import find_tags
from onoma.archives.page.tree import nest
from onoma.archives.page.vocabulary import TAG

_MARKS_A_PAGE = {TAG[name] for name in ("html", "head", "title", "body")}

# Having once freed a block this large, glibc stops handing a page's arrays back to the system,
# which cost a fifth of the time. Nothing is written to it, so it takes no memory.
np.empty(16 << 20, np.uint8)


class Layout(NamedTuple):
    """The tags, tree and blocks of text of one page."""

    markup: str
    tags: Array
    nodes: Array
    blocks: Array
    text: str
    """Of all the blocks, end to end."""
    characters: Array
    """The same, for the compiled passes."""
    ends_inside_tag: bool

    @classmethod
    def parse(cls, markup: str) -> Self:
        """Parse in time proportional to the length; `PageError` if a limit is passed."""
        layout = cls._as_written(markup)
        is_misspelled = is_latin_greek(layout.characters)
        return cls._as_written(as_greek(markup, layout.text)) if is_misspelled else layout

    @classmethod
    def _as_written(cls, markup: str) -> Self:
        page = code_points(markup)
        tags, ends_inside_tag = find_tags(page, MAX_TAGS + 1)
        if len(tags) > MAX_TAGS + 1:
            raise PageError("too_complex", f"the page has over {MAX_TAGS:,} tags")
        nodes = nest(tags)
        if len(tags) > MAX_DEPTH and nodes["depth"].max() > MAX_DEPTH:
            raise PageError("too_deep", f"the page nests elements over {MAX_DEPTH:,} deep")
        characters, blocks = find_blocks(page, tags, nodes, len(tags))
        if len(blocks) == len(tags):  # only the lines of a <pre> can outnumber the tags
            characters, blocks = find_blocks(page, tags, nodes, min(len(page), MAX_BLOCKS + 1))
        if len(blocks) > MAX_BLOCKS:
            raise PageError("too_complex", f"the page has over {MAX_BLOCKS:,} lines of text")
        text = str(characters.data, "utf-32-le")
        return cls(markup, tags, nodes, blocks, text, characters, ends_inside_tag)

    @property
    def is_fragment(self) -> bool:
        """Whether the markup has none of `<html>`, `<head>`, `<title>` and `<body>`."""
        names = self.tags["name"]
        return all(_MARKS_A_PAGE.isdisjoint(part.tolist()) for part in (names[:4], names))

    def line(self, number: int) -> str:
        """The text of one block."""
        return self.text[self.blocks["start"][number] : self.blocks["end"][number]]

    def lines(self, chosen: Array | slice = slice(None)) -> list[str]:
        """The text of the chosen blocks."""
        starts, ends = self.blocks["start"][chosen].tolist(), self.blocks["end"][chosen].tolist()
        return [self.text[start:end] for start, end in zip(starts, ends, strict=True)]
