"""The first pass over a page: where its tags are."""

import numpy as np

from onoma.archives.page import vocabulary as v
from onoma.archives.page.attributes import ATTRIBUTE_STEPS, ATTRIBUTES, note_attribute
from onoma.archives.page.compiled import (
    DEAD_END,
    LOWER,
    ROOT,
    UPPER,
    Array,
    class_of,
    symbol_of,
    wide,
)
from onoma.archives.page.scanning import find
from onoma.common.compiled import inline

TAG_RECORD = np.dtype(
    [
        (field, np.int32)
        for field in (
            "start",
            "end",  # just after the `>`
            "resume",  # where visible text goes on: after a script's content, say
            "name",  # a number of `vocabulary.TAG`; 0 for a comment
            "form",  # OPENING, CLOSING or SELF_CLOSING
            "hints",
            "looks",
            "size",  # 0 if the tag sets none
            "style",  # a hash of the name and class: equal for elements that are alike
            "key_start",  # of what a <meta> or the like states: its name, property or rel
            "key_end",
            "value_start",  # its content, href, datetime or lang, or an image's short alt
            "value_end",
            "attributes",  # how many
        )
    ]
)
_NO_TAG = np.zeros(1, TAG_RECORD)[0]
OPENING, CLOSING, SELF_CLOSING = range(3)
_TAG_BYTES = (16, 3)
"""Nearly every page has so many bytes for each tag, and less room is quicker to get. Then `<p>`."""

_LESS, _GREATER, _SLASH, _EQUALS, _BANG, _QUERY, _DASH, _PERCENT = map(ord, "<>/=!?-%")
_BLANK, _QUOTE, _APOSTROPHE = map(ord, " \"'")
_TITLE, _SCRIPT, _SVG, _HEAD, _BODY = (
    v.TAG[name] for name in ("title", "script", "svg", "head", "body")
)


@inline
def _ends_name(character: int) -> bool:
    return character <= _BLANK or character in (_SLASH, _GREATER)


@inline
def _read_attributes(page: Array, at: int, tag: Array) -> int:
    """Read from the end of a tag's name to its `>`; return where that is, or `len(page)`."""
    size = len(page)
    while at < size and page[at] != _GREATER:
        if page[at] <= _BLANK or page[at] == _SLASH:
            at += 1
            if at < size and page[at] == _GREATER and page[at - 1] == _SLASH:
                tag["form"] = SELF_CLOSING
            continue
        node, at = ATTRIBUTE_STEPS[ROOT, symbol_of(page[at])], at + 1
        tag["attributes"] += 1
        while at < size and page[at] != _EQUALS and not _ends_name(page[at]):
            node = ATTRIBUTE_STEPS[node, symbol_of(page[at])]
            at += 1
        while at < size and page[at] <= _BLANK:
            at += 1
        start = end = at
        if at < size and page[at] == _EQUALS:
            at += 1
            while at < size and page[at] <= _BLANK:
                at += 1
            start = at
            if at < size and page[at] in (_QUOTE, _APOSTROPHE):
                start, end = at + 1, find(page, wide(page[at]), at + 1)
                at = end + 1
            else:
                while at < size and page[at] > _BLANK and page[at] != _GREATER:
                    at += 1
                end = at
        if ATTRIBUTES[node] and at < size:
            note_attribute(page, ATTRIBUTES[node], start, end, tag)
    return at if at < size else size


@inline
def _read_name(page: Array, at: int) -> tuple[int, int]:
    """The number of the tag name that starts at `at`, and where the name ends."""
    node, digest = ROOT, 0
    while at < len(page) and not _ends_name(page[at]):
        symbol = symbol_of(page[at])
        node = v.TAG_STEPS[node, symbol]
        digest = (31 * digest + symbol) & 0xFFFFFF
        at += 1
    if v.TAG_VALUES[node]:
        return wide(v.TAG_VALUES[node]), at
    return v.KNOWN_TAGS + digest % (v.TAG_NUMBERS - v.KNOWN_TAGS), at


@inline
def _known_name(page: Array, at: int) -> int:
    """The number of the whole tag name at `at`, if it is a known one; or 0."""
    node = ROOT
    while at < len(page) and node != DEAD_END and not _ends_name(page[at]):
        node, at = v.TAG_STEPS[node, symbol_of(page[at])], at + 1
    return wide(v.TAG_VALUES[node] * (at < len(page)))


@inline
def _has_arrow(page: Array, start: int, end: int) -> bool:
    """Whether `page[start:end]` holds `-->`."""
    at = find(page[:end], _GREATER, start + 2)
    while at < end and not page[at - 1] == page[at - 2] == _DASH:
        at = find(page[:end], _GREATER, at + 1)
    return at < end


@inline
def _end_of_raw_text(page: Array, at: int, name: int, initial: int) -> int:
    """Where the end tag of a script or the like, whose name has this `initial`, starts.

    If it has none, `len(page)`. Between `<!--` and `-->`, a script may write another, whose end tag
    is not its own.
    """
    size, is_escaped, is_nested = len(page), False, False
    before, at = at, find(page, _LESS, at)
    while at < size - 3:
        closes = page[at + 1] == _SLASH
        may_match = name == _TITLE or symbol_of(page[at + 1 + closes]) == symbol_of(initial)
        found = _known_name(page, at + 1 + closes) if may_match else 0
        escapes = page[at + 1] == _BANG and page[at + 2] == page[at + 3] == _DASH
        if found == name and closes and not is_nested:
            return at
        if name == _TITLE and found == (_HEAD if closes else _BODY):
            return at  # a title that is never closed must not swallow the page
        if name == _SCRIPT and (found == name or escapes):
            if is_escaped and _has_arrow(page, before, at):
                if closes:
                    return at
                is_escaped = is_nested = False
            is_nested = is_nested if escapes else is_escaped and not closes
            before, is_escaped = at, is_escaped or escapes
        at = find(page, _LESS, at + 1)
    return size


@inline
def _end_of_comment(page: Array, at: int) -> int:
    """Where the `>` of the next `-->` or `--!>` is, from the `>` at `at`; or `len(page)`."""
    while at < len(page):
        last = at - 1 - (page[at - 1] == _BANG)
        if page[last] == _DASH and page[last - 1] == _DASH:
            break
        at = find(page, _GREATER, at + 1)
    return at


def find_tags(page: Array, limit: int) -> tuple[Array, bool]:
    """The first `limit` tags of `page` (bytes,), and whether it ends inside one.

    Tag 0 is empty and stands for the document.
    """
    for shortest in _TAG_BYTES:
        tags = np.empty(min(limit, len(page) // shortest + 1) + 1, TAG_RECORD)
        tags[0] = _NO_TAG
        count, ends_inside = _find_tags(page, tags, np.zeros(v.TAG_NUMBERS, np.bool_))
        if count < len(tags):
            break
    return tags[:count], ends_inside


@inline
def _find_tags(page: Array, tags: Array, never_ends: Array) -> tuple[int, bool]:
    size, count, at, comments_end, in_svg = len(page), 1, 0, True, False
    while count < len(tags):
        start = find(page, _LESS, at)
        if start >= size - 1:
            break
        tags[count] = tags[0]
        tag = tags[count]
        closing = page[start + 1] == _SLASH
        first = page[min(start + 1 + closing, size - 1)]
        if first < 128 and class_of(first) & (LOWER | UPPER):
            name, at = _read_name(page, start + 1 + closing)
            tag["name"] = tag["style"] = name
            tag["hints"], tag["looks"] = v.TAG_HINTS[name], v.TAG_LOOKS[name]
            tag["size"] = v.TAG_SIZES[name]
            at = _read_attributes(page, at, tag)
            if closing:
                tag["form"] = CLOSING
            if name == _SVG or v.LEAVES_SVG[name]:
                in_svg = name == _SVG and tag["form"] == OPENING
        elif closing or first in (_BANG, _QUERY, _PERCENT):
            at = find(page, _GREATER, start)
            if comments_end and at > start + 3 and page[start + 2] == page[start + 3] == _DASH:
                # Browsers of old ended an unclosed comment at the first `>`.
                end = _end_of_comment(page, at)
                comments_end = end < size
                at = end if comments_end else at
        else:
            at = start + 1
            continue
        tag["start"], tag["end"] = start, min(at + 1, size)
        tag["resume"], count, name = tag["end"], count + 1, wide(tag["name"])
        if at == size:
            return count, True
        at += 1
        if v.ROLES[name] & (v.RAW | v.LITERAL) and tag["form"] != CLOSING:
            # A browser ignores the slash of `<script/>`, but without an end tag it is meant.
            is_empty = tag["form"] == SELF_CLOSING or v.ROLES[name] & v.NEEDS_END > 0
            if not (is_empty and (in_svg or never_ends[name])):
                end = _end_of_raw_text(page, at, name, first)
                never_ends[name] = end == size
                at = at if is_empty and end == size else end
            if v.ROLES[name] & v.RAW:
                tag["resume"] = at
                if at == size and not is_empty:
                    return count, True
    return count, size > 0 and page[size - 1] == _LESS
