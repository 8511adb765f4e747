"""The last touches to names that the lexicon could not settle. They come after a name's id."""

import re
import unicodedata
from functools import cache, lru_cache

from onoma.models.languages import Language

# These open with a letter or a line end, so that `re` can skip to it.
_CAPITALS = re.compile(r"[Α-ΩΪΫ](?<!\w.)(?:(?<!\..)[Α-ΩΪΫ]{3,}|[Α-ΩΪΫ]{4,})(?!\w)")
_SYLLABLE = re.compile("[αεο]ι|[αεου]υ|[αεηιουωϊϋ]")
_BARE_ACCUSATIVE = re.compile(r"\n([Α-Ω][ά-ώ]{3,}+)(?<=[κν]ό)(?=\n)")
_WORDLIKE = {"person": 4, "place": 6, "other": 9}
"""The letters from which an unknown word in capitals is no acronym, whatever its ending."""
_REMEMBERED = 10_000


def polish(joined: str, kind: str, language: Language) -> str:
    """Names between line ends, without learned forms and unknown words in capitals."""
    pack = language.data("names")
    if "stressed" not in pack:
        return joined

    def recase(found: re.Match[str]) -> str:
        alone = joined[found.start() - 1] == joined[found.end()] == "\n"
        least = _WORDLIKE[kind] + (alone and kind == "person")
        return _in_ordinary_case(found[0], least, language)

    joined = _CAPITALS.sub(recase, joined)
    if kind != "person":
        for pattern, modern in _learned(language):
            joined = pattern.sub(modern, joined)
    if kind == "other":
        joined = _BARE_ACCUSATIVE.sub(lambda found: "\n" + _club(found[1], language), joined)
    return joined


@lru_cache(maxsize=_REMEMBERED)
def is_native_body(acronym: str, language: Language) -> bool:
    """Whether the knowledge table has a body of the language's own countries by this name."""
    from onoma.models.knowledge import Match, knowledge

    items = knowledge().lookup([acronym], language.code, Match.EXACT).item
    home = language.data("search").get("home", {}).get("countries", [])
    return any(country in home for country in knowledge().column("country").take(items).to_pylist())


@lru_cache(maxsize=_REMEMBERED)
def _club(name: str, language: Language) -> str:
    """«Ολυμπιακό» with no article may be a neuter, unless «Ολυμπιακός» is a club."""
    from onoma.models.knowledge import Match, knowledge

    found = knowledge().lookup([name, name + "ς"], language.code, Match.EXACT)
    kinds = knowledge().column("kind").take(found.item).to_pylist()
    return name + "ς" if "club" in kinds and found.name.all() else name


@cache
def _learned(language: Language) -> list[tuple[re.Pattern[str], str]]:
    rules = language.data("names").get("learned", [])
    return [(re.compile(f"\n{pattern}(?!\\w)"), f"\n{modern}") for pattern, modern in rules]


@cache
def _stressed(language: Language) -> list[tuple[str, str]]:
    """Endings without and with their accent, the longest first."""
    endings = sorted(language.data("names")["stressed"], key=len, reverse=True)
    return [(unicodedata.normalize("NFD", e).replace("\u0301", ""), e) for e in endings]


def _in_ordinary_case(word: str, least: int, language: Language) -> str:
    """The accent goes where the ending puts it, or else on the last syllable but one."""
    small = word.lower()
    for plain, stressed in _stressed(language):
        if small.endswith(plain) and (len(word) >= least or 4 < len(plain) < len(word)):
            return (small[: -len(plain)] + stressed).capitalize()
    syllables = list(_SYLLABLE.finditer(small))
    if len(word) < least or 4 * len(syllables) < len(word) - 1:
        return word
    at = syllables[-2].end() if len(syllables) > 1 else 0
    return unicodedata.normalize("NFC", small[:at] + "\u0301" * bool(at) + small[at:]).capitalize()
