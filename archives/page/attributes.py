"""What the attributes of a tag say about its element, noted in its record (see `tags`)."""

import numpy as np

from onoma.archives.page import vocabulary as v
from onoma.archives.page.compiled import (
    DIGIT,
    LOWER,
    ROOT,
    Array,
    class_of,
    symbol_of,
    trie,
    wide,
)
from onoma.common.compiled import inline

_SHAPING = ("class", "id", "role", "itemprop", "href", "style", "hidden", "size", "alt")
_CLASS, _ID, _ROLE, _ITEMPROP, _HREF, _STYLE, _HIDDEN, _SIZE, _ALT = range(1, len(_SHAPING) + 1)
_STATING = ("name", "property", "http-equiv", "content", "rel", "type", "lang", "datetime")
_NUMBER = {name: number for number, name in enumerate(_SHAPING + _STATING, start=1)}
ATTRIBUTE_STEPS, ATTRIBUTES = trie(_NUMBER)

# For each attribute and tag: whether it is the key or the value of a statement about the page.
_KEY, _VALUE = 1, 2
_STATES = np.zeros((len(_NUMBER) + 1, v.TAG_NUMBERS), np.int8)
for _part, _tags, _names in (
    (_KEY, "meta", "name property http-equiv"),
    (_KEY, "meta time span div", "itemprop"),
    (_KEY, "link", "rel"),
    (_KEY, "script", "type"),
    (_VALUE, "meta span div", "content"),
    (_VALUE, "link", "href"),
    (_VALUE, "time", "datetime"),
    (_VALUE, "html", "lang"),
):
    for _name in _names.split():
        _STATES[_NUMBER[_name], [v.TAG[tag] for tag in _tags.split()]] = _part

_NONE, _BOLD, _FONT_SIZE = range(1, 4)
_CSS_STEPS, _CSS = trie(
    {"display:none": _NONE, "visibility:hidden": _NONE}
    | {"font-weight:bold": _BOLD, "font-size:": _FONT_SIZE}
)
_BLANK, _ZERO, _PLUS, _DASH = map(ord, " 0+-")
_A, _FONT, _IMG = v.TAG["a"], v.TAG["font"], v.TAG["img"]
_LETTER_BYTES = 3
_UNDISPLAYED, _WAYBACK, _VOID = v.HINT["undisplayed"], v.HINT["wayback"], v.HINT["void"]
_REL = _NUMBER["rel"]


@inline
def _short_word(page: Array, start: int, end: int) -> int:
    """The hints of a word of two or three letters at `start`, which no small letter follows."""
    node, hints = ROOT, 0
    for at in range(start, min(end, start + 3)):
        node = v.SHORT_STEPS[node, symbol_of(page[at])]
        if v.SHORT_VALUES[node] and class_of(page[at + 1]) != LOWER:
            hints |= v.SHORT_VALUES[node]
    return hints


@inline
def _hints(page: Array, start: int, end: int) -> int:
    """The hints of the words in the names of `page[start:end]`, but for names that are void."""
    earlier = hints = 0
    node, before, stop = np.uint64(ROOT), 0, np.uint64(end)  # unsigned, or each index is checked
    for at in range(np.uint64(start), stop):
        character = page[at]
        node = np.uint64(v.HINT_STEPS[node, np.uint64(symbol_of(character))])
        hints |= v.HINT_VALUES[node]
        if before != LOWER:
            hints |= _short_word(page, wide(at), end)
        if character <= _BLANK:
            earlier, hints = earlier | (0 if hints & _VOID else hints), 0
        before = class_of(character)
    return earlier | (0 if hints & _VOID else hints)


@inline
def _number(page: Array, at: int, end: int) -> int:
    """The first whole number in the few characters from `at`, or 0."""
    number = 0
    for character in page[at : min(end, at + 4)]:
        if _ZERO <= character <= _ZERO + 9:
            number = 10 * number + character - _ZERO
        elif number:
            break
    return number


@inline
def _read_style(page: Array, start: int, end: int, tag: Array) -> None:
    """Note an inline style that hides text, or makes it bold or large."""
    node = ROOT
    for at in range(start, end):
        if page[at] > _BLANK:
            symbol = symbol_of(page[at])
            node = _CSS_STEPS[node, symbol] if symbol else ROOT
            if _CSS[node] == _NONE:
                tag["hints"] |= _UNDISPLAYED
                if not v.ROLES[tag["name"]] & v.BREAKS:  # a script may reveal a whole block
                    tag["looks"] |= v.INVISIBLE
            elif _CSS[node] == _BOLD:
                tag["looks"] |= v.BOLD
            elif _CSS[node] == _FONT_SIZE:
                points = _number(page, at + 1, end)
                if 7 <= points <= 60:  # other numbers are in other units
                    tag["size"] = min(7, (points - 1) // 4)


@inline
def note_attribute(page: Array, attribute: int, start: int, end: int, tag: Array) -> None:
    """Put into `tag` what the value `page[start:end]` of a known attribute says."""
    if _STATES[attribute, tag["name"]] == _KEY and (not tag["key_end"] or attribute == _ITEMPROP):
        tag["key_start"], tag["key_end"] = start, end
    elif _STATES[attribute, tag["name"]] == _VALUE:
        tag["value_start"], tag["value_end"] = start, end
    if attribute in (_CLASS, _ID, _ROLE, _ITEMPROP) or (attribute == _REL and tag["name"] == _A):
        tag["hints"] |= _hints(page, start, end)
        if tag["hints"] & _WAYBACK:
            tag["looks"] |= v.INVISIBLE
        for at in range(start, end if attribute == _CLASS else start):
            if class_of(page[at]) != DIGIT:
                tag["style"] = (31 * tag["style"] + page[at]) & 0xFFFFFF
    elif attribute == _HREF and tag["name"] == _A:
        tag["looks"] |= v.LINK
        tag["value_start"], tag["value_end"] = start, end
    elif attribute == _STYLE:
        _read_style(page, start, end, tag)
    elif attribute == _HIDDEN:
        tag["hints"] |= _UNDISPLAYED
    elif attribute == _SIZE and tag["name"] == _FONT:
        size = _number(page, start, end)
        if size == 0 or page[start] in (_PLUS, _DASH):
            size = v.NORMAL_SIZE + (size if page[start] == _PLUS else -size)
        tag["size"] = max(1, min(7, size))
    elif attribute == _ALT and tag["name"] == _IMG and end - start <= _LETTER_BYTES:
        tag["value_start"], tag["value_end"] = start, end
