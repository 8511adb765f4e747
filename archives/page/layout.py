"""A page parsed into arrays."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from onoma.archives.errors import PageError
from onoma.archives.page.blocks import find_blocks
from onoma.archives.page.compiled import Array, code_points
from onoma.archives.page.decoding import check, decode, decode_runs
from onoma.archives.page.latin_greek import as_greek, is_latin_greek
from onoma.archives.page.limits import MAX_BLOCKS, MAX_DEPTH, MAX_TAGS
from onoma.archives.page.regions import measure_regions
from onoma.archives.page.runs import gather_runs
from onoma.archives.page.tags import find_tags
from onoma.archives.page.tree import nest
from onoma.archives.page.vocabulary import TAG
from onoma.common.encoding import WIDE_MARKS

_MARKS_A_PAGE = {TAG[name] for name in ("html", "head", "title", "body")}
_SHIFT = 0x1B
"""After this byte, ISO-2022 may write a letter with the bytes of `<` or `&`."""

# Having once freed a block this large, glibc stops handing a page's arrays back to the system,
# which cost a fifth of the time. Nothing is written to it, so it takes no memory.
np.empty(16 << 20, np.uint8)


class Layout(NamedTuple):
    """The tags, tree and blocks of text of one page."""

    content: bytes
    encoding: str
    tags: Array
    """Their offsets are in `content`."""
    nodes: Array
    blocks: Array
    regions: Array
    holders: Array
    """The elements that hold any text."""
    hints: Array
    """For every block, the hints of the elements around it."""
    text: str
    """Of all the blocks, end to end."""
    characters: Array
    """The same, for the compiled passes."""
    ends_inside_tag: bool

    @classmethod
    def read(cls, content: bytes, charset: str | None = None) -> Self:
        """Parse a page that was served as `charset`, in time proportional to its length.

        `PageError` if it cannot be a page, or passes a limit.
        """
        if content.startswith(WIDE_MARKS) or _SHIFT in content:
            return cls.parse(decode(content, charset))
        check(content)
        return cls._as_written(content, partial(decode_runs, content, charset))._as_meant()

    @classmethod
    def parse(cls, markup: str) -> Self:
        """`read` for decoded text."""
        return cls._as_written(markup.encode("utf-8", "replace"), _in_utf8)._as_meant()

    def _as_meant(self) -> Self:
        if not is_latin_greek(self.characters):
            return self
        return self._as_written(as_greek(self.markup, self.text).encode(), _in_utf8)

    @classmethod
    def _as_written(cls, content: bytes, read: Callable[[bytes, int], tuple[str, str]]) -> Self:
        page = np.frombuffer(content, np.uint8)
        tags, ends_inside_tag = find_tags(page, MAX_TAGS + 1)
        if len(tags) > MAX_TAGS + 1:
            raise PageError("too_complex", f"the page has over {MAX_TAGS:,} tags")
        nodes = nest(tags)
        if len(tags) > MAX_DEPTH and nodes["depth"].max() > MAX_DEPTH:
            raise PageError("too_deep", f"the page nests elements over {MAX_DEPTH:,} deep")
        follows, written, foreign = gather_runs(page, tags, nodes)
        decoded, encoding = read(written, foreign)
        runs = code_points(decoded)
        find = partial(find_blocks, runs, follows, tags, nodes)
        characters, blocks = find(len(tags))
        if len(blocks) == len(tags):  # only the lines of a <pre> can outnumber the tags
            characters, blocks = find(min(len(runs), MAX_BLOCKS + 1))
        if len(blocks) > MAX_BLOCKS:
            raise PageError("too_complex", f"the page has over {MAX_BLOCKS:,} lines of text")
        text = str(characters.data, "utf-32-le")
        arrays = tags, nodes, blocks, *measure_regions(tags, nodes, blocks)
        return cls(content, encoding, *arrays, text, characters, ends_inside_tag)

    @property
    def markup(self) -> str:
        """The whole page, decoded anew."""
        return self.source(0, len(self.content)).removeprefix("\ufeff")

    def source(self, start: int, end: int) -> str:
        """The markup between two offsets of `tags`."""
        return self.content[start:end].decode(self.encoding, "replace")

    def span(self, number: int) -> tuple[int, int]:
        """The offsets of the markup between the tags before a block and after it."""
        first, after = self.blocks["first_tag"][number], self.blocks["last_tag"][number] + 1
        end = self.tags["start"][after] if after < len(self.tags) else len(self.content)
        return self.tags["resume"][first], end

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


def _in_utf8(runs: bytes, _: int) -> tuple[str, str]:
    return runs.decode(), "utf-8"
