"""Telling the names of people, as a by-line or signature prints them, from other short lines."""

import re
import unicodedata
from functools import cache
from pathlib import Path

FIRST_NAMES = Path(__file__).with_name("first_names.txt")
"""Folded, a line each, after comments that credit the sources. The recipe `pages` writes it."""

_SEPARATOR = re.compile(
    r"(?: ?[,;/|&·•] ?(?:and )?| [-–—+] | (?:και|ΚΑΙ|KAI|and|AND|y|e|und|et|og|och|en|i|with|mit) )"
    r"(?:(?:[τΤT](?:ου|ης|ον|ην?)|ο|η) )?|(?<=[Ά-Ϋ]) Τ(?:ου|ης) "
)
_DOUBLE_SURNAME = re.compile(r"(?<=\w) - (?=\w+(?:Ο[ΥY]|[ΑA][ΚK][ΗH]|Δ[ΗH])$)")
PARTICLES = frozenset(
    {"al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "el"}
    | {"la", "las", "le", "los", "ten", "ter", "van", "von", "zu", "ντε", "βαν", "φον"}
)
_WORD = re.compile(r"(?:[^\W\d_]{1,6}\.-?)*(?:[^\W\d_]+(?:['’-][^\W\d_]+)*)?")
_INITIAL = re.compile(r"[^\W\d_]{1,2}\.|[Α-Ω][^\W\d_]{2,4}\.")  # «Γ.», «ΧΡ.», «Κων.»
_ACCENTS = re.compile("[\u0300-\u036f]")
_GREEK_ENDING = re.compile("(?<=..)[αεηιουω]{1,2}σ?$")
_LOOK_ALIKES = str.maketrans("ABEZHIKMNOPTYX", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ")
_LOOK_ALIKE = re.compile("[ABEZHIKMNOPTYX]")
_MIXED_WORD = re.compile(r"\b(?=[Ά-ώ]*+[A-Z])[Ά-ώABEZHIKMNOPTYX]++\b")
_GREEK_LETTER = re.compile("[Ά-ώ]")
_SURNAME = re.compile(  # endings that few other words have
    "(?:οπουλο[συ]|ακησ?|[ια]δησ|[ια]δου|ογλου|γιαννησ?|ιωτησ?|τζησ?|ουδησ| (?:παπα|χατζη)\\w{4,})$"
)
_SMALL_WORD = re.compile(r" (?:Ο|Η|ΟΙ|Σ?Τ(?:Ο|Α|ΟΝ|ΗΝ?|ΟΥΣ|ΙΣ)|ΜΕ|ΓΙΑ|ΝΑ|ΔΕΝ) ")  # of a headline
_MOST_WORDS = 5


def fold(word: str) -> str:
    """`word` in small letters without accents. Old Greek pages mix in Latin capitals."""
    if _LOOK_ALIKE.search(word) and _GREEK_LETTER.search(word):
        word = word.translate(_LOOK_ALIKES)
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold()))


def in_greek_letters(line: str) -> str:
    """A Greek `line` with Greek capitals where old pages typed the Latin ones that look alike.

    >>> in_greek_letters("Tης MAPIAΣ και του JOHN") == "Της ΜΑΡΙΑΣ και του JOHN"
    True
    """
    if not (_LOOK_ALIKE.search(line) and _GREEK_LETTER.search(line)):
        return line
    return _MIXED_WORD.sub(lambda word: word[0].translate(_LOOK_ALIKES), line)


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
    parts = _SEPARATOR.split(_DOUBLE_SURNAME.sub("-", text) if " - " in text else text)
    return [name for part in parts if (name := part.strip(" *:-–—"))]


def is_name(text: str) -> bool:
    """Whether `text` has the shape of a full name: a few words or initials, each capitalised."""
    words = [word for word in text.split() if word not in PARTICLES]
    return (
        len(words) <= _MOST_WORDS
        and (len(words) > 1 or "." in text[:-1])
        and not (len(words) > 2 and _SMALL_WORD.search(in_greek_letters(text)))
        and all(_WORD.fullmatch(word) and not word.islower() for word in words)
    )


def is_person(text: str, inflected: bool = False) -> bool:
    """Whether `text` is a name with an initial, a known first name or a Greek surname's ending."""
    if not is_name(text):
        return False
    text = in_greek_letters(text)
    if _INITIAL.match(text):
        return True
    if text.isupper() and text.count(" ") == 1 and _SURNAME.search(fold(text)):
        return True
    first, (names, stems) = fold(re.split("[ -]", text)[0]), _first_names()
    return _GREEK_ENDING.sub("", first) in stems if inflected else first in names


def is_initials(text: str) -> bool:
    """Whether `text` is nothing but initials, which name no author: «Γ. Δ.», «ΧΡ.Ζ»."""
    return "." in text and all(len(part) <= 2 for part in re.findall(r"\w+", text))
