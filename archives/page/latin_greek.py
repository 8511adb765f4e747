"""Greek that a page spells in Western letters: «ÁèÞíá» for «Αθήνα».

Editors of 2000 declared windows-1252 whatever the page held, or saved each Greek byte as the
entity of the Western letter with that number (`&Aacute;&egrave;`). A Greek font hid the fault.
"""

import html
import re

import numpy as np

from onoma.archives.page.compiled import Array
from onoma.common.compiled import inline
from onoma.common.encoding import detect

_FIRST, _LAST = 0xC1, 0xFE
_GREEK, _WINDOWS, _KOI8 = (
    {n: bytes([n]).decode(name, "ignore") or chr(n) for n in range(0xA1, 0x100)}
    for name in ("windows-1253", "cp1251", "koi8-r")
)
_CYRILLIC = {"cp1251": _WINDOWS, "koi8-r": _KOI8}
_SHORTEST_TELLING = 100  # characters; in fewer, the detector takes some Greek for Cyrillic
_REFERENCE = re.compile(r"&#?\w{2,6};")
# In Greek four letters in five follow another; in Portuguese («ção») one accented letter in six.
_LEAST_ADJACENT, _FEWEST_LETTERS = 0.6, 8


@inline
def _count_accented(text: Array) -> tuple[int, int]:
    """How many accented Western letters `text` (characters,) has, and how many follow another."""
    accented = adjacent = 0
    for at in range(1, len(text)):
        is_accented = (text[at] >= _FIRST) & (text[at] <= _LAST)
        accented += is_accented
        adjacent += is_accented & (text[at - 1] >= _FIRST) & (text[at - 1] <= _LAST)
    return accented, adjacent


def is_latin_greek(text: Array) -> bool:
    """Whether the accented Western letters of `text` (characters,) make up whole words."""
    accented, adjacent = _count_accented(text)
    if adjacent <= _LEAST_ADJACENT * accented:
        return False
    letters = text[(text >= _FIRST) & (text <= _LAST)]
    return len(np.unique(letters)) >= _FEWEST_LETTERS  # not just «ééééé»


def as_greek(markup: str, text: str) -> str:
    """`markup` with the Greek letters that its Western ones stand for.

    Cyrillic pages have the same fault, and get their own letters if their `text` shows it.

    >>> as_greek("<b>&Aacute;&#232;Þíá &amp; ¢ñôá</b>", "ÁèÞíá & ¢ñôá")
    '<b>Αθήνα &amp; Άρτα</b>'
    """

    def spelled_out(reference: re.Match[str]) -> str:
        letter = html.unescape(reference[0])
        return letter if len(letter) == 1 and ord(letter) in _GREEK else reference[0]

    encoding = detect(text.encode("latin-1", "ignore")) if len(text) >= _SHORTEST_TELLING else ""
    return _REFERENCE.sub(spelled_out, markup).translate(_CYRILLIC.get(encoding, _GREEK))
