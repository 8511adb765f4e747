"""Character references such as `&alpha;` and `&#945;`, for the compiled passes."""

import html
from html.entities import html5

import numpy as np

from onoma.archives.page.compiled import Array, symbol_of
from onoma.common.compiled import inline

_MASK = (1 << 52) - 1
_LONGEST, _SLOTS = 32, 6007
_HASH, _SEMICOLON, _X = map(ord, "#;x")
_LETTERS, _LETTERS_AND_DIGITS = 26, 36  # the symbols of `symbol_of`, in order


def _key(name: str) -> int:
    key = 0
    for letter in name.encode():
        key = (131 * key + letter) & _MASK
    return key


def _table() -> Array:
    """(slots, 2): each name's key and character, in the first free slot from its hash."""
    slots = [(0, 0)] * _SLOTS
    for name, text in html5.items():
        slot = (key := _key(name)) % _SLOTS
        while slots[slot][0]:
            slot = (slot + 1) % _SLOTS
        slots[slot] = key, ord(text[0])
    return np.array(slots)


_TABLE = _table()
# Browsers read the control characters 128-159 as the punctuation that Windows has there.
C1_START, C1_END = 128, 160
WINDOWS_PUNCTUATION = np.array([ord(html.unescape(f"&#{n};")) for n in range(C1_START, C1_END)])


@inline
def _read_number(text: Array, start: int, end: int) -> tuple[int, int]:
    """The character of the number after `&#`, and where it ends; 0 if there is no number."""
    base = 16 if text[start] | 0x20 == _X else 10
    at = first = start + (base == 16)
    number = 0
    while at < end:
        symbol = symbol_of(text[at])
        digit = symbol + 9 if symbol <= _LETTERS else symbol - _LETTERS - 1
        if not 0 < symbol <= _LETTERS_AND_DIGITS or digit >= base:
            break
        number, at = min(base * number + digit, 0x110000), at + 1
    if at == first:
        return 0, at
    if number > 0x10FFFF or 0xD800 <= number <= 0xDFFF:
        number = 0xFFFD
    return number, at + (at < end and text[at] == _SEMICOLON)


@inline
def read_reference(text: Array, start: int, end: int) -> tuple[int, int]:
    """The character that the `&` at `start` of `text` (characters,) means, and where it ends."""
    end = min(end, start + _LONGEST)
    character, after = int(text[start]), start + 1
    if start + 2 < end and text[start + 1] == _HASH:
        number, at = _read_number(text, start + 2, end)
        return (number, at) if number else (character, after)
    key = 0
    for at in range(start + 1, end):  # the longest name wins; old ones need no semicolon
        if not symbol_of(text[at]) and text[at] != _SEMICOLON:
            break
        key = (131 * key + text[at]) & _MASK
        slot = key % _SLOTS
        while _TABLE[slot, 0] and _TABLE[slot, 0] != key:
            slot = (slot + 1) % _SLOTS
        if _TABLE[slot, 0]:
            character, after = _TABLE[slot, 1], at + 1
        if text[at] == _SEMICOLON:
            break
    return character, after
