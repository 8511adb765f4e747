"""The items of an XML file of any size.

Items are found by their tags and parsed in small batches, or alone where a batch has a fault. So
memory stays flat, and a bad item costs only itself, where one parser for the file would stop for
good at its first fault.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import NamedTuple

from lxml import etree

from onoma.archives import limits
from onoma.archives.errors import Unreadable, as_fault
from onoma.archives.formats import xml
from onoma.archives.formats.base import Entry
from onoma.archives.formats.feeds import batches
from onoma.archives.formats.feeds.batches import Placed
from onoma.archives.formats.xml import Element
from onoma.archives.markup import from_root, root_name
from onoma.archives.records import Outcome
from onoma.archives.streams import BUFFER_BYTES, too_large

_HEADER_BYTES = 4 * limits.MIB
"""Of what stands before the first item. WordPress lists its authors, then all of its tags."""
_LONGEST_TAG = 4096
_DEEPEST_ITEM = 4
_MOST_WASTE = 4
_NAMESPACE = re.compile(rb"(xmlns:[\w.-]+)\s*=\s*(\"[^\"<]*\"|'[^'<]*')")
"""Only prefixes need declaring. A default may be that of one element of the header."""
_ENDS = {b"<![CDATA[": b"]]>", b"<!--": b"-->"}

ItemReader = Callable[[Element, str], Outcome | list[Outcome]]
"""Takes an item and its place."""
Header = Callable[[], Element | None]
"""The root, with at least what stands before the first item; None if that item is the root."""


class Dialect(NamedTuple):
    """A kind of XML whose articles are elements of a few names."""

    names: tuple[str, ...]
    start: Callable[[Entry, Header], ItemReader]

    def read(self, entry: Entry) -> Iterator[Outcome]:
        """An outcome for each item."""
        content, is_whole = batches.read_small(entry)
        parsed = is_whole and batches.parse_file(content, self.names, entry.settings.encoding)
        if not parsed:
            return chain.from_iterable(self._streamed(entry, _Items(entry, self.names, content)))
        header, items = parsed
        if not items:
            return iter([entry.skip("no_articles")])
        return iter(_outcomes(entry, self.start(entry, lambda: header), items, header is None))

    def _streamed(self, entry: Entry, items: "_Items") -> Iterator[list[Outcome]]:
        read_item = None
        try:
            for batch in items:
                is_root = not (items.root or read_item)
                read_item = read_item or self.start(entry, items.header)
                yield _outcomes(entry, read_item, batch, is_root)
                batch.clear()  # so that the next tree takes the same memory, still in the cache
        except Unreadable as fault:
            yield [entry.reject(fault, f"#byte={items.position}")]
        else:
            if read_item is None:
                yield [entry.skip("no_articles")]


def _outcomes(entry: Entry, read: ItemReader, items: Placed, is_root: bool) -> list[Outcome]:
    """`is_root` tells that the first item opens the file, so its source needs no place."""
    outcomes: list[Outcome] = []
    for position, item in items:
        place, is_root = "" if is_root else f"#byte={position}", False
        try:
            found = entry.reject(item, place) if type(item) is Unreadable else read(item, place)
        except Exception as error:
            found = entry.reject(as_fault(error), place)
        outcomes += found if isinstance(found, list) else (found,)
    return outcomes


@cache
def _tags(names: tuple[str, ...]) -> re.Pattern[bytes]:
    """Matches an item's tags, and the starts of what may quote them."""
    any_name = "|".join(names)
    tag = rf"(?P<end>/)?(?P<name>(?:[\w.-]{{1,30}}:)?(?:{any_name}))(?:\s[^<>]*+|/)?>"
    return re.compile(rf"<(?:!\[CDATA\[|!--|{tag})".encode())


def _is_bare(document: bytes) -> bool:
    return from_root(document).partition(b">")[0].endswith(b"/")


class _Items:
    """A window on a file as UTF-8. Lengths count from `_at`, so they outlast a refill."""

    def __init__(self, entry: Entry, names: tuple[str, ...], head: bytes) -> None:
        """`head` is what has been read of the file already."""
        self._share, self._names, self._wasted = entry.share, names, 0
        self._faulty_until = 0
        """The end of the last batch that could not be parsed as one."""
        self._stream, self._tags, self._parser = entry.stream, _tags(names), xml.PARSERS.plain
        encoding = xml.encoding_of(head or entry.stream.peek(1), entry.settings.encoding)
        self._decoder = codecs.getincrementaldecoder(encoding)("replace") if encoding else None
        self._buffer, self._offset, self._at = self._as_utf8(head), 0, 0
        self._passed = bytearray()
        """What stands before the first item, and later what stands after the last."""
        self._before = self._wrapper = b""
        self.root: str | None = None

    @property
    def position(self) -> int:
        return self._offset + self._at

    def header(self) -> Element | None:
        """The root, as far as it goes before the first item."""
        with suppress(etree.XMLSyntaxError):
            if self.root:
                text = from_root(self._before).decode(errors="replace").encode()
                return etree.fromstring(xml.mended(text), xml.PARSERS.forgiving)
        return None

    def __iter__(self) -> Iterator[Placed]:
        """Batches of items. A bad item is its `Unreadable`."""
        start, stop, *_ = self._share
        tag = self._next_tag(_HEADER_BYTES if start else None)
        self._before, is_empty = bytes(self._passed), tag is None and not start
        if start:
            self._buffer, self._offset, self._at = b"", self._stream.seek(start), 0
            tag = self._next_tag()
        self.root = root_name(self._before)
        declared = dict(reversed(_NAMESPACE.findall(self._before, 0, BUFFER_BYTES)))
        self._wrapper = b"<_ %s>" % b" ".join(map(b"=".join, declared.items()))
        if b"wordpress.org/export" in self._wrapper:  # whose HTML is never elements
            self._parser = xml.PARSERS.without_blanks
        is_in_bad_item = False
        while tag:
            position = self.position
            if stop is not None and position >= stop:
                return
            if tag["end"]:
                self._at += len(tag[0])
                if not is_in_bad_item:
                    yield [(position, Unreadable("corrupt", "an item's opening tag is damaged"))]
                is_in_bad_item = False
            else:
                batch = self._take_batch(tag) or list(enumerate(self._take(tag), position))
                is_in_bad_item = isinstance(batch[0][1], Unreadable)
                yield batch
            self._passed.clear()
            tag = self._next_tag()
        closing = rb"</(?:[\w.-]+:)?%s\s*>" % re.escape(self.root or "").encode()
        is_closed = re.search(closing, self._passed) or (is_empty and _is_bare(self._before))
        if (self.root or is_empty) and not is_closed:
            raise Unreadable("cut_off", "the file ends before its root element does")

    def _next_tag(self, within: int | None = None) -> re.Match[bytes] | None:
        """Move to the next tag of an item that nothing quotes."""
        while within is None or self.position < within:
            tag = self._tags.search(self._buffer, self._at)
            rest = len(self._buffer) - self._at
            if tag is None:
                self._pass(max(0, rest - _LONGEST_TAG))
                if not self._read_more():
                    self._pass(len(self._buffer) - self._at)
                    return None
                continue
            self._pass(tag.start() - self._at)
            if tag["name"]:
                return tag
            while (end := self._buffer.find(_ENDS[tag[0]], self._at)) < 0:
                self._pass(max(0, len(self._buffer) - self._at - 2))
                if not self._read_more():
                    return None
            self._pass(end - self._at)
        return None

    def _pass(self, length: int) -> None:
        if len(self._passed) > _HEADER_BYTES:
            del self._passed[_HEADER_BYTES - _LONGEST_TAG : -_LONGEST_TAG]
        self._passed += self._buffer[self._at : self._at + length]
        self._at += length

    def _take_batch(self, tag: re.Match[bytes]) -> Placed | None:
        """Parse and pass the whole items that follow from `tag` on, as far as the share's end."""
        if self.position < self._faulty_until:
            return None
        closing, size = b"</%s>" % tag["name"], batches.BATCH_BYTES
        if self._share.stop is not None:
            size = min(size, self._share.stop - self.position)
        if len(self._buffer) - self._at < size // 2:
            with suppress(Unreadable):  # the next read meets it again
                self._read_more(size)
        if (last := self._buffer.rfind(closing, self._at, self._at + size)) < 0:
            return None
        content = self._buffer[self._at : last + len(closing)]
        stretch = content, self.position, self._names, self._wrapper, self._parser
        if batch := batches.parse_stretch(*stretch):
            self._at += len(content)
        else:
            self._faulty_until = self.position + len(content)
        return batch

    def _take(self, tag: re.Match[bytes]) -> list[Element | Unreadable]:
        """Parse and pass the item that `tag` opens, and any items inside it."""
        length = len(tag[0])
        try:
            if not tag[0].endswith(b"/>"):
                length = self._length_to(b"</%s>" % tag["name"], length) or self._true_length(tag)
            if length:
                return self._parse_item(tag, length)
        except Unreadable as fault:
            # Items that all lack their ends would each be read as far as the last.
            self._wasted += length if length > len(tag[0]) else len(self._buffer)
            is_hopeless = self._wasted > _MOST_WASTE * (self.position + limits.RECORD_BYTES)
            is_stream_fault = length == len(tag[0]) and not tag[0].endswith(b"/>")
            if is_hopeless or (is_stream_fault and fault.reason != "too_large"):
                fault.detail += "; what follows was not read"
                raise
            self._at += len(tag[0])  # it may have lost its closing tag, and hold the next item
            return [fault]
        raise Unreadable("cut_off", "the file ends in the middle of an item")

    def _parse_item(self, tag: re.Match[bytes], length: int) -> list[Element]:
        try:
            return [self._parse(length)]
        except Unreadable as error:
            fault = Unreadable(error.reason.replace("cut_off", "corrupt"), error.detail)
        with suppress(Unreadable):
            if (true_length := self._true_length(tag)) not in (0, length):
                outer = self._parse(true_length)
                items = list(outer.iter(outer.tag))
                for inner in items[1:]:
                    inner.getparent().remove(inner)
                return items
        raise fault

    def _parse(self, length: int) -> Element:
        item = self._buffer[self._at : self._at + length]
        parsed = xml.parse(b"".join((self._wrapper, item, b"</_>")), self._parser)
        self._at += length
        return parsed[0]

    def _true_length(self, opening: re.Match[bytes]) -> int:
        """The length of an item that quotes its closing tag or holds other items; else 0."""
        length = depth = 0
        while depth <= _DEEPEST_ITEM and length < _HEADER_BYTES:
            tag = self._tags.search(self._buffer, self._at + length)
            if tag is None:
                if not self._read_more():
                    break
                continue
            length = tag.end() - self._at
            if not tag["name"] and not (length := self._length_to(_ENDS[tag[0]], length)):
                break
            if tag["name"] == opening["name"] and not tag[0].endswith(b"/>"):
                depth += -1 if tag["end"] else 1
                if not depth:
                    return length
        return 0

    def _length_to(self, marker: bytes, least: int) -> int:
        """The length up to the end of the first `marker` past `least`; 0 if there is none."""
        while (found := self._buffer.find(marker, self._at + least)) < 0:
            if not self._read_more():
                return 0
        return found + len(marker) - self._at

    def _read_more(self, least: int = 0) -> bool:
        """Drop what has been passed, and read as much again as is held, or up to `least`."""
        blocks = [self._buffer[self._at :]]
        held, size = len(blocks[0]), 0
        if held > limits.RECORD_BYTES:
            raise too_large("item")
        try:
            while size <= max(held, least - held) and (block := self._stream.read1(BUFFER_BYTES)):
                size += len(block)
                blocks.append(self._as_utf8(block))
        except Unreadable:
            if not size:  # else the next read meets it again
                raise
        self._buffer, self._offset, self._at = b"".join(blocks), self.position, 0
        return bool(size)

    def _as_utf8(self, block: bytes) -> bytes:
        return self._decoder.decode(block).encode(errors="replace") if self._decoder else block
