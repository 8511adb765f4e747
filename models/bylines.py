"""Authors' names, from the form in which a by-line prints them."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from onoma.models.languages import Language
from onoma.models.names.cleaning import tidy
from onoma.models.names.forms import nominatives
from onoma.models.names.grammar import GIVEN, NOMINATIVE, slots
from onoma.models.names.lexicon import look_up
from onoma.models.text.tokenizer import Tokenizer, fold

_GREEK = Language("el")
_GREEK_LETTER = re.compile("[Ά-ώ]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_AFTER_INITIAL = re.compile(r"(?<=[Ά-ώ])\.(?=[A-ZΆ-Ϋ][^\W\d_]{3})")  # «Γ.ΔΕΔΕΣ», but not «Α.Π.Ε.»
_INITIALS = re.compile(r"(?:[^\W\d_]+\. )+")
_VOWEL = re.compile("[AEIOUYÀ-ÝĀ-žΑΕΗΙΟΥΩΆ-ΏΪΫ]|[^\0-Ͽ]")
_LONGEST_ACRONYM = 4
"""ΑΠΕ, AFP, ANSA. A longer word in capitals is more often a name: REUTERS."""


def author_names(printed: Sequence[str], language: Language) -> list[str]:
    """Each of `printed` in the nominative and in ordinary case; agencies' acronyms stay.

    A name may open with the by-line's article, which tells its case and gender and is dropped.

    >>> author_names(["Του ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ", "Της Μ. ΔΕΔΕ", "ΑΠΕ-ΜΠΕ"], Language("el"))
    ['Στάθης Καρβελιώτης', 'Μ. Δέδε', 'ΑΠΕ-ΜΠΕ']
    """
    return [_author_name(name, language) for name in printed]


@lru_cache(maxsize=1 << 14)  # A paper has few authors, and each signs often.
def _author_name(printed: str, language: Language) -> str:
    name = _AFTER_INITIAL.sub(". ", tidy(printed))
    if _GREEK_LETTER.search(name):
        language = _GREEK
    elif not any(word.isupper() for word in _WORD.findall(name)):
        return name
    elif language == _GREEK:
        language = Language("en")
    first, _, rest = name.partition(" ")
    cue = _articles(language).get(fold([first], language)[0], 0) if rest and first[1:] else 0
    name = rest if cue else name
    words = _WORD.findall(name)
    acronyms = {word for word in words if _is_acronym(word, name)}
    if acronyms.issuperset(words):
        return name
    # With no article, only a first name can show another case: «Ε. ΠΑΠΑΔΑΚΗ» may be a woman.
    cue = cue or (0 if _is_first_name(first, language) else NOMINATIVE)
    if language == _GREEK and fold([first], language) == fold(["του"], language):
        # A man who signs with initials is Greek, though the grammar knows it only by a first name.
        initials = _INITIALS.match(name)
        if initials and _GREEK_LETTER.match(surname := name[initials.end() :]):
            declined = _nominative(f"ΝΙΚΟΥ {surname}", cue, language).partition(" ")[2]
            name, cue = initials[0] + declined, NOMINATIVE
    name = _nominative(name, cue, language)
    if language == _GREEK and any(word.isupper() for word in _WORD.findall(name)):
        # The nominative's longer ending may show an accent that the genitive's did not.
        name = _nominative(name, NOMINATIVE, language)
    name = _WORD.sub(lambda found: _cased(found[0], acronyms), name)
    return name.replace("ς. ", "σ. ")  # an abbreviation does not end its word: «Βασ. Δέδες»


def _nominative(name: str, cue: int, language: Language) -> str:
    return nominatives([name], np.array([cue], np.int32), "person", language).name[0]


def _is_first_name(word: str, language: Language) -> bool:
    return bool((look_up(Tokenizer(language)([word]).words, True, language).flags & GIVEN).any())


def _is_acronym(word: str, name: str) -> bool:
    """Capitals with no vowel, or a few of them that stand alone or beside ordinary case."""
    stands_out = " " not in name or not name.isupper()
    short = len(word) <= _LONGEST_ACRONYM
    return word.isupper() and short and (stands_out or not _VOWEL.search(word)) and "." not in name


def _cased(word: str, acronyms: set[str]) -> str:
    if word.upper() in acronyms:
        return word.upper()
    # Where the lexicon does not know the accent, none is invented. Roman numerals stay.
    return word.capitalize() if word.isupper() and word.strip("IVX") else word


@cache
def _articles(language: Language) -> dict[str, int]:
    """The slots that each of the pack's articles allows, by its folded form."""
    return {
        article: slots(description)
        for description, words in language.data("names").get("articles", {}).items()
        if description != "nominative"
        for article in fold(words, language)
    }
