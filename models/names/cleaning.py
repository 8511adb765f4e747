"""Takes from printed names what is no part of them: odd spaces, old accents, «κ.», «'s»."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from onoma.models.languages import Language

# Anything but plain spaces, visible Latin-1 and monotonic Greek.
_UNUSUAL = re.compile("[^\n -~¡-¬®-ſ΄-ώ’–]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_POLYTONIC_WORD = re.compile("[Ά-ώ]*+[\u1f00-\u1ffc][Ά-ώ\u1f00-\u1ffc]*")
_MONOTONIC = {0x300: 0x301, 0x342: 0x301} | dict.fromkeys((0x304, 0x306, 0x313, 0x314, 0x345))
_VOWELS = re.compile("[αεου]\u0301?[ιυ](?!\u0308)|[αεηιουω]", re.IGNORECASE)
_LOOSE_BREATHING = re.compile("[\u1fbd\u1fbf\u1ffe\u1fcd-\u1fcf\u1fdd-\u1fdf](?=[Ά-Ω])")
_MARKS = re.compile("(?<=[Ά-ώ])[\u0300-\u036f]+")
_QUOTED = re.compile('\n[«"“]([^\n«»"“”]+)[»"”]?(?=\n)')
_UNCLOSED = re.compile("«[^\n«»]+(?=\n)")
_LOOSE_ACCENT = re.compile("['΄´](?<![^\n -].)([ΑΕΗΙΟΥΩ])(?=[α-ωϊϋ]+\\b)")
"""Typesetters wrote «'Αρτα» for Άρτα. Before a word with an accent, it is a quotation mark."""
BRACKETED = re.compile(r"\(([^\s()a-zα-ω]{2,20})\)?(?=\n)")
"""An acronym at the end of a name and inside its span: «Ευρωπαϊκή Ένωση (ΕΕ)»."""


def clean(names: Sequence[str], kind: str, language: Language) -> str:
    """The names, each after a line end and the last before one.

    `kind` is "person", "place" or "other". The work is done on all the names at once, since few
    need any.
    """
    joined = "\n".join(["", *names, ""])
    if joined.count("\n") != len(names) + 1 or "  " in joined:
        joined = "\n".join(["", *(tidy(n) if "  " in n or "\n" in n else n for n in names), ""])
    joined = _tidy_unusual(joined)
    joined = BRACKETED.sub("\0", _QUOTED.sub("\n\\1", joined))
    joined = joined.replace(" \0", "").replace("\0", "")
    joined = _LOOSE_ACCENT.sub(_accented, _UNCLOSED.sub("\\g<0>»", joined))
    for pattern, replacement in _trimmings(kind, language):
        joined = pattern.sub(replacement, joined)
    return joined


def tidy(name: str) -> str:
    """`name` in monotonic NFC, with single spaces and nothing invisible."""
    name = unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", name).split()))
    return _MARKS.sub("", _POLYTONIC_WORD.sub(_monotonic, _LOOSE_BREATHING.sub("", name)))


def _tidy_unusual(joined: str) -> str:
    """Tidy the lines that have an unusual character."""
    pieces: list[str] = []
    done = 0
    while found := _UNUSUAL.search(joined, done):
        start, end = joined.rfind("\n", 0, found.start()) + 1, joined.find("\n", found.start())
        pieces += joined[done:start], tidy(joined[start:end])
        done = end
    return "".join([*pieces, joined[done:]])


def _accented(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", found[1] + "\u0301")


def _monotonic(found: re.Match[str]) -> str:
    word = unicodedata.normalize("NFD", found[0]).translate(_MONOTONIC)
    if len(_VOWELS.findall(word)) < 2:
        word = word.replace("\u0301", "")
    return unicodedata.normalize("NFC", word)


@cache
def _trimmings(kind: str, language: Language) -> list[tuple[re.Pattern[str], str]]:
    pack = language.data("names")
    found = []
    if before := pack.get("before_person" if kind == "person" else "before_other"):
        found.append((re.compile(f"\n(?:{'|'.join(before)}) ?(?=[^\n ])"), "\n"))
    if after := pack.get(f"after_{kind}"):
        found.append((re.compile(f" ?(?:{'|'.join(after)})(?=\n)"), ""))
    return found
