"""Authors' names, from the form in which a by-line prints them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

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
_MOST_KNOWN = 1 << 14
_LONGEST_ACRONYM = 4
"""ΑΠΕ, AFP, ANSA. A longer word in capitals is more often a name: REUTERS."""


def author_names(printed: Sequence[str], language: Language) -> list[str]:
    """Each of `printed` in the nominative and in ordinary case; agencies' acronyms stay.

    A name may open with the by-line's article, which tells its case and gender and is dropped.

    >>> author_names(["Του ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ", "Της Μ. ΔΕΔΕ", "ΑΠΕ-ΜΠΕ"], Language("el"))
    ['Στάθης Καρβελιώτης', 'Μ. Δέδε', 'ΑΠΕ-ΜΠΕ']
    """
    known, new = _known(language), defaultdict[Language, dict[str, str]](dict)
    found = {name: known.get(name, "") for name in printed}
    for name in [name for name, form in found.items() if not form]:
        found[name] = tidied = _AFTER_INITIAL.sub(". ", tidy(name))
        if _GREEK_LETTER.search(tidied):
            new[_GREEK][name] = tidied
        elif _has_capitals(tidied):
            new[Language("en") if language == _GREEK else language][name] = tidied
    for own, names in new.items():
        found.update(zip(names, _ordinary(list(names.values()), own), strict=True))
    if len(known) > _MOST_KNOWN:
        known.clear()
    known.update(found)
    return [found[name] for name in printed]


@cache
def _known(language: Language) -> dict[str, str]:
    """The names met so far. A paper has few authors, and each signs often."""
    return {}


def _ordinary(names: list[str], language: Language) -> list[str]:
    firsts = [name.partition(" ")[0] for name in names]
    articles, are_first_names = fold(firsts, language), _are_first_names(firsts, language)
    cues, acronyms, initials = dict[int, int](), [], dict[int, str]()
    for at, (first, article) in enumerate(zip(firsts, articles, strict=True)):
        rest = names[at][len(first) + 1 :]
        cue = _articles(language).get(article, 0) if rest and first[1:] else 0
        names[at] = name = rest if cue else names[at]
        words = _WORD.findall(name)
        acronyms.append({word for word in words if _is_acronym(word, name)})
        if acronyms[at].issuperset(words):
            continue
        # With no article, only a first name can show another case: «Ε. ΠΑΠΑΔΑΚΗ» may be a woman.
        cues[at] = cue or (0 if are_first_names[at] else NOMINATIVE)
        # A man who signs with initials is Greek, though the grammar knows it only by a first name.
        opening = _INITIALS.match(name) if article == "του" else None
        if opening and _GREEK_LETTER.match(name, opening.end()):
            initials[at], names[at] = opening[0], f"ΝΙΚΟΥ {name[opening.end() :]}"

    def decline(chosen: dict[int, int]) -> None:
        if chosen:
            some, their_cues = [names[at] for at in chosen], np.array([*chosen.values()], np.int32)
            forms = nominatives(some, their_cues, "person", language).name
            for at, form in zip(chosen, forms, strict=True):
                names[at] = form

    decline({at: cues[at] for at in initials})
    for at, letters in initials.items():
        names[at], cues[at] = letters + names[at].partition(" ")[2], NOMINATIVE
    decline(cues)
    # The nominative's longer ending may show an accent that the genitive's did not.
    decline({at: NOMINATIVE for at in cues if language == _GREEK and _has_capitals(names[at])})
    for at in cues:
        name = _WORD.sub(partial(_cased, acronyms[at]), names[at])
        names[at] = name.replace(
            "ς. ", "σ. "
        )  # an abbreviation does not end its word: «Βασ. Δέδες»
    return names


def _has_capitals(name: str) -> bool:
    return any(word.isupper() for word in _WORD.findall(name))


def _are_first_names(words: list[str], language: Language) -> list[bool]:
    tokens = Tokenizer(language)(words)
    is_given = look_up(tokens.words, True, language).flags[tokens.word] & GIVEN
    return [bool(some.any()) for some in np.split(is_given, tokens.first[1:-1])]


def _is_acronym(word: str, name: str) -> bool:
    """Capitals with no vowel, or a few of them that stand alone or beside ordinary case."""
    stands_out = " " not in name or not name.isupper()
    short = len(word) <= _LONGEST_ACRONYM
    return word.isupper() and short and (stands_out or not _VOWEL.search(word)) and "." not in name


def _cased(acronyms: set[str], found: re.Match[str]) -> str:
    if (word := found[0]).upper() in acronyms:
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
