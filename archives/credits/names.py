"""Telling the names of people, as a by-line or signature prints them, from other short lines."""

import re
import unicodedata
from functools import cache
from pathlib import Path

FIRST_NAMES = Path(__file__).with_name("first_names.txt")
"""Folded, a line each, after comments that credit the sources. The recipe `pages` writes it."""

_SEPARATOR = re.compile(
    r" ?[,;/|&·•] ?(?:and )?| [-–—+] "
    r"| (?:και|ΚΑΙ|and|AND|y|e|und|et|og|och|en|i|with|mit)(?: (?:του|της|τον|την|τη|ο|η))? "
)
PARTICLES = frozenset(
    {"al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "el"}
    | {"la", "las", "le", "los", "ten", "ter", "van", "von", "zu", "ντε", "βαν", "φον"}
)
_WORD = re.compile(r"(?:[^\W\d_]{1,6}\.-?)*(?:[^\W\d_]+(?:['’-][^\W\d_]+)*)?")
_INITIAL = re.compile(r"[^\W\d_]{1,2}\.|[Α-Ω][^\W\d_]{2,4}\.")  # «Γ.», «ΧΡ.», «Κων.»
_ACCENTS = re.compile("[\u0300-\u036f]")
_GREEK_ENDING = re.compile("(?<=..)[αεηιουω]{1,2}σ?$")
_LOOK_ALIKES = str.maketrans("ABEZHIKMNOPTYX", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ")
_GREEK_LETTER = re.compile("[Ά-ώ]")
_MOST_WORDS = 5


def fold(word: str) -> str:
    """`word` in small letters without accents. Old Greek pages mix in Latin capitals."""
    if _GREEK_LETTER.search(word):
        word = word.translate(_LOOK_ALIKES)
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold()))


@cache
def _first_names() -> tuple[frozenset[str], frozenset[str]]:
    """The names, and the stems that they have in every grammatical case."""
    lines = FIRST_NAMES.read_text("utf-8").splitlines()
    names = frozenset(line for line in lines if not line.startswith("#"))
    return names, frozenset(_GREEK_ENDING.sub("", name) for name in names)


def split_names(text: str) -> list[str]:
    """The items of a list of names.

    >>> split_names("Α. ΒΗΤΑ - Γ. ΔΕΛΤΑ και της Μαρίας Ζήτα*")
    ['Α. ΒΗΤΑ', 'Γ. ΔΕΛΤΑ', 'Μαρίας Ζήτα']
    """
    return [name for part in _SEPARATOR.split(text) if (name := part.strip(" *:-–—"))]


def is_name(text: str) -> bool:
    """Whether `text` has the shape of a full name: a few words or initials, each capitalised."""
    words = [word for word in text.split() if word not in PARTICLES]
    return (
        len(words) <= _MOST_WORDS
        and (len(words) > 1 or "." in text[:-1])
        and all(_WORD.fullmatch(word) and not word.islower() for word in words)
    )


def is_person(text: str, inflected: bool = False) -> bool:
    """Whether `text` is a name that begins with an initial or with a known first name."""
    if not is_name(text):
        return False
    if _INITIAL.match(text):
        return True
    first, (names, stems) = fold(re.split("[ -]", text)[0]), _first_names()
    return _GREEK_ENDING.sub("", first) in stems if inflected else first in names


def is_initials(text: str) -> bool:
    """Whether `text` is nothing but initials, which name no author: «Γ. Δ.», «ΧΡ.Ζ»."""
    return "." in text and all(len(part) <= 2 for part in re.findall(r"\w+", text))
