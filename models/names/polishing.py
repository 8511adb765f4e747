"""The last touches to names that the lexicon could not settle. They come after a name's id."""

import re
import unicodedata
from functools import cache

from onoma.models.languages import Language

# Four capitals or more, and five after a stop. It opens with a letter, so that `re` can skip to it.
_CAPITALS = re.compile(r"[Α-ΩΪΫ][Α-ΩΪΫ]{3}(?<!\w.{4})(?:(?<!\..{4})|[Α-ΩΪΫ])[Α-ΩΪΫ]*+(?!\w)")
# Both open with the stop, so that `re` can skip to it.
_UNSPACED = re.compile(r"\.(?<=\w\.)(?=[A-ZΆ-Ω][a-zà-ÿά-ώ]{3,}+(?!\.))")
_UNSTOPPED = re.compile(r"\.(?<=(?<!\w)[A-ZΑ-Ω]\.)[A-ZΑ-Ω](?=\n)")
_SYLLABLE = re.compile("[αεο]ι|[αεου]υ|[αεηιουωϊϋ]")
_LONGEST_ENDING = 10
_WORDLIKE = {"person": 4, "place": 6, "other": 9}
"""The letters from which an unknown word in capitals is no acronym, whatever its ending."""


def polish(joined: str, kind: str, language: Language) -> str:
    """Names between line ends, without learned forms and unknown words in capitals.

    «Α.Ε» gains its last stop, and «Γ.Παυλίδης» a space, though a body's «Δημ.Αρ.» does not.
    """
    joined = _UNSTOPPED.sub("\\g<0>.", joined if kind == "other" else _UNSPACED.sub(". ", joined))
    pack = language.data("names")
    if "stressed" not in pack:
        return joined

    def recase(found: re.Match[str]) -> str:
        alone = joined[found.start() - 1] == joined[found.end()] == "\n"
        least = _WORDLIKE[kind] + (alone and kind == "person")
        return _in_ordinary_case(found[0], least, language)

    def modernise(found: re.Match[str]) -> str:
        before = joined[joined.rfind("\n", 0, found.start()) + 1 : found.start()]
        return str(pack["learned_endings"][found[0]]) if before.isalpha() else found[0]

    joined = _CAPITALS.sub(recase, joined)
    if kind != "person":
        for pattern, modern in _learned(language):
            joined = pattern.sub(modern, joined)
        for ending in pack.get("learned_endings", ()):
            joined = re.sub(f"{ending}(?!\\w)", modernise, joined)
    return joined


@cache
def _learned(language: Language) -> list[tuple[re.Pattern[str], str]]:
    rules = language.data("names").get("learned", [])
    return [(re.compile(f"\n{pattern}(?!\\w)"), f"\n{modern}") for pattern, modern in rules]


@cache
def _stressed(language: Language) -> dict[str, str]:
    """Endings without and with their accent."""
    endings = language.data("names")["stressed"]
    return {unicodedata.normalize("NFD", e).replace("\u0301", ""): e for e in reversed(endings)}


def _in_ordinary_case(word: str, least: int, language: Language) -> str:
    """The accent goes where the ending puts it, or else on the last syllable but one."""
    small, endings = word.lower(), _stressed(language)
    # A word that is short enough for an acronym needs a long ending, and a stem before it.
    for cut in (
        range(max(len(word) - _LONGEST_ENDING, 0), len(word))
        if len(word) >= least
        else range(1, len(word) - 4)
    ):
        if stressed := endings.get(small[cut:]):
            return (small[:cut] + stressed).capitalize()
    if len(word) < least:
        return word
    syllables = list(_SYLLABLE.finditer(small))
    if 4 * len(syllables) < len(word) - 1:
        return word
    at = syllables[-2].end() if len(syllables) > 1 else 0
    return unicodedata.normalize("NFC", small[:at] + "\u0301" * bool(at) + small[at:]).capitalize()
