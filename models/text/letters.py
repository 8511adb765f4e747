"""What each code point is, as tables that compiled code can read."""

import sys
import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language

# Bits of `Alphabet.kind`. A code point with none of them is a token of its own.
LOWER = 1
UPPER = 2
DIGIT = 4
MARK = 8
"""Part of a word, but not of its spelling: a combining accent, a soft hyphen."""
SPACE = 16
LATIN = 32
GREEK = 64
ACCENT = 128
LINE_END = 256
DAMAGED = 512
LETTER = LOWER | UPPER

PLANE = 0x10000
"""The tables stop here; a code point past it, such as an emoji, counts as a symbol."""
_PIECE = 1 << 21
"""Characters converted at once. NumPy takes several times a string's size while it reads one."""
_DECOMPOSED = (range(0x41, 0x250), range(0x370, 0x530), range(0x1E00, 0x2000))
_STRESSES = set("\u0300\u0301\u0342")
_ALIKE = {"'": "’‘ʼ΄´`᾽᾿′", '"': "“”„″", "-": "‐‑‒–—―−", ";": "\u037e", "·": "\u0387∙", "σ": "ς"}
_ALIKE["μ"] = "\u00b5"  # The micro sign, which text taken from PDF files has for the letter.


class Alphabet(NamedTuple):
    """A language's tables, each indexed by code point."""

    kind: Array
    """uint16: the bits above."""
    folded: Array
    """uint16: the lower-case, unaccented form; 0 for a mark."""
    twin: Array
    """uint16: the look-alike in the other script, or 0."""
    damaged: int
    """The letter that the DAMAGED signs stand for."""
    beginnings: Array
    """uint16 [beginning, 8]: whether a sign before it is that letter, then its folded letters."""


@cache
def alphabet(language: Language) -> Alphabet:
    """The tables for `language`, from its pack's `letters.toml`."""
    kind, folded = _unicode_tables()
    kind, twin = kind.copy(), np.zeros(PLANE, np.uint16)
    pack = language.data("letters")
    if pairs := pack.get("look_alikes"):
        foreign, native = code_points(pairs["foreign"]), code_points(pairs["native"])
        twin[foreign], twin[native] = native, foreign
    damaged = pack.get("damaged", {})
    kind[code_points(damaged.get("signs", ""))] |= DAMAGED
    rows = [
        [verdict, *folded[code_points(letters)], *[0] * (7 - len(letters))]
        for verdict, group in ((1, "whole"), (0, "elided"))
        for letters in damaged.get(group, [])
    ]
    beginnings = np.array(rows, np.uint16).reshape(-1, 8)
    return Alphabet(kind, folded, twin, ord(damaged.get("letter", "\0")), beginnings)


def code_points(text: str) -> Array:
    """`text` as a writable uint32 array."""
    if len(text) <= _PIECE:
        return np.array([text]).view(np.uint32)[: len(text)]
    points = np.empty(len(text), np.uint32)
    for at in range(0, len(text), _PIECE):
        points[at : at + _PIECE] = code_points(text[at : at + _PIECE])
    return points


def to_text(points: Array) -> str:
    """The inverse of `code_points`."""
    return str(points.astype(np.uint32, copy=False).data, _UTF32, "surrogatepass")


_UTF32 = "utf-32-le" if sys.byteorder == "little" else "utf-32-be"


@cache
def _unicode_tables() -> tuple[Array, Array]:
    characters = np.arange(PLANE, dtype=np.uint32).view("U1")
    kind = np.zeros(PLANE, np.uint16)
    kind[np.strings.isalpha(characters)] = LOWER
    kind[np.strings.isupper(characters) & (kind == LOWER)] = UPPER
    kind[0x30:0x3A] = DIGIT
    kind[:0x21] = kind[np.strings.isspace(characters)] = SPACE
    kind[0x7F:0xA0] = kind[code_points("\u200b\ufeff")] = SPACE
    kind[code_points("\n\r\v\f\x85\u2028\u2029")] = SPACE | LINE_END
    folded = np.arange(PLANE, dtype=np.uint16)
    for block, script in zip(_DECOMPOSED, (LATIN, GREEK, LATIN), strict=True):
        for point in block:
            if kind[point] & LETTER:
                parts = unicodedata.normalize("NFD", chr(point))
                folded[point] = ord(parts[0].lower()[0])
                if parts[0].isupper():
                    kind[point] = UPPER
                greek = 0x370 <= folded[point] < 0x400
                kind[point] |= GREEK if greek else script & LATIN
                kind[point] |= 0 if _STRESSES.isdisjoint(parts) else ACCENT
    for plain, others in _ALIKE.items():
        folded[code_points(others)] = ord(plain)
    kind[ord("ʼ")] = 0
    marks = np.r_[0x300:0x370, 0xAD, 0x200C:0x2010, 0x2060, 0xFE00:0xFE10]
    kind[marks], folded[marks] = MARK, 0
    kind[code_points("".join(_STRESSES))] |= ACCENT
    return kind, folded
