"""What the rest of a sentence says about which Tuesday or which May is meant."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from onoma.models.languages import Language
from onoma.models.temporal.vocabulary import full_vocabulary

REACH = 150
"""How many characters are read on each side of a mention."""
ELSEWHEN = 9
"""The mention hangs on a date that is not known here."""
SAME_YEAR = 8
"""It lies in the year of the story's last date: «τον Μάιο του ίδιου έτους»."""
LAST, NEXT = -2, 2
"""The word before the mention says so, as in «τον περασμένο Μάιο»."""
YEAR_SHIFTS = {-4: -2, -3: -1, 3: 1}
"""These cues name the year, as in «πέρυσι τον Μάιο». Each is so many years from publication."""

_SIGNS = "¿¡,.;:!?«»\"'“”()·"
_LEAD = 16
"""Characters before a duration or a number that may make a date or a time of it."""
# What a word is to the search for a verb, if it is no cue.
_NOTHING, _STOP, _INFINITIVE = 10, 11, 12
_CUES = {"future": 1, "unclear": 0, "past": -1, "infinitive": _INFINITIVE}
_MOST_WORDS = 50_000


class _Verbs(dict[str, int]):
    """Each word's cue, worked out when it is first met."""

    def __init__(self, read: Callable[[str], int]) -> None:
        self._read = read

    def __missing__(self, word: str) -> int:
        if len(self) >= _MOST_WORDS:
            self.clear()
        self[word] = cue = self._read(word)
        return cue


class Context:
    """Reads the words around mentions, by the pack's `[context]`."""

    def __init__(self, language: Language) -> None:
        pack = language.data("dates").get("context", {})

        def pattern(source: str | None) -> re.Pattern[str]:
            return re.compile(source or "(?!)", re.IGNORECASE)

        verbs = (f"(?P<{name}>{pack[name]})" for name in _CUES if name in pack)
        self._cues = re.compile("|".join(verbs) or "(?!)")
        self._auxiliaries = frozenset(pack.get("auxiliaries", []))
        self._intends = pattern(pack.get("intends"))
        after = (
            f"(?P<{key}>{pack[key]})"
            for key in ("year_after", "same_year", "elsewhen")
            if key in pack
        )
        self._after = pattern("|".join(after))
        leads = (f"(?P<{key}>{pack[key]})" for key in ("ago", "hence", "at") if key in pack)
        self._leads = pattern(rf"\b(?:{'|'.join(leads) or '(?!)'}) $")
        types = full_vocabulary(language)
        ways, days = types.get("direction", {}), types.get("relative_day", {})
        self._ways = {
            _plain(word): int(way) * NEXT for word, way in ways.items() if int(way) ** 2 == 1
        }
        # «χθες Δευτέρα» looks back whatever the verb.
        self._ways |= {_plain(word): max(-1, min(int(day), 1)) for word, day in days.items()}
        years = {**types.get("relative_year", {}), **dict.fromkeys(pack.get("next_year", []), "1")}
        cues = {shift: cue for cue, shift in YEAR_SHIFTS.items()}
        self._years = {_plain(word): cues[int(n)] for word, n in years.items() if int(n) in cues}
        self._articles = frozenset(map(_plain, types.get("article", ())))
        self._ways |= dict.fromkeys(map(_plain, pack.get("that", [])), SAME_YEAR)
        self._verbs = _Verbs(self._read_cue)

    def __call__(self, text: str, start: int, end: int) -> int:
        """A year, one of the cues above, or the tense: -1, 1, or 0 for none."""
        if after := self._after.match(text, end):
            if after.lastgroup == "year_after":
                return int(after[0][-4:])
            return SAME_YEAR if after.lastgroup == "same_year" else ELSEWHEN
        before = _words_before(text, start)
        if before and before[-1].isalpha():
            if (word := _plain(before[-1])) in self._ways:
                return self._ways[word]
            if word in self._articles and len(before) > 1 and before[-2].isalpha():
                word = _plain(before[-2])
            if word in self._years:
                return self._years[word]
        return self._tense(before, text, end)

    def lead(self, text: str, start: int) -> str | None:
        """ "ago", "hence" or "at", if the words before a duration or a number say so."""
        found = self._leads.search(text, max(start - _LEAD, 0), start)
        if found is None:
            return None
        # "In two years" is a date only where the sentence looks ahead.
        if found.lastgroup == "hence" and self._tense(_words_before(text, start), "", 0) <= 0:
            return None
        return found.lastgroup

    def year_after(self, text: str, end: int) -> int:
        """The year that follows a mention and places it, or 0."""
        after = self._after.match(text, end)
        return int(after[0][-4:]) if after and after.lastgroup == "year_after" else 0

    def _tense(self, before: list[str], text: str, end: int) -> int:
        """The nearest verb before the mention decides, or else the first one after it."""
        verbs = self._verbs
        for at in range(len(before) - 1, -1, -1):
            if (cue := verbs[before[at]]) == _NOTHING:
                continue
            if cue == _STOP:
                break
            if cue != _INFINITIVE:
                # In "will be released" the participle only looks like a past.
                helped = not self._auxiliaries.isdisjoint(before[max(at - 3, 0) : at])
                return 1 if cue and helped else cue
            if at and self._intends.fullmatch(before[at - 1]):  # "is set to open"
                return 1
            if at == len(before) - 1:  # "moved to June 2"
                return 0
        for word in text[end : end + REACH].partition("\n")[0].split():
            if (cue := verbs[word]) < _NOTHING:
                return cue
            if cue == _STOP:
                cue = verbs[word.rstrip(_SIGNS) or "-"]
                return cue if cue < _NOTHING else 0
        return 0

    def _read_cue(self, word: str) -> int:
        # A short or dotted word before a stop is likelier an abbreviation.
        if word[-1] in ".!?;" and (len(word) == 1 or (len(word) > 4 and word.count(".") < 2)):
            return _STOP
        word = unicodedata.normalize("NFC", word.strip(_SIGNS).lower().replace("’", "'"))
        found = self._cues.fullmatch(word)
        return _CUES[str(found.lastgroup)] if found else _NOTHING


def _words_before(text: str, start: int) -> list[str]:
    return text[max(start - REACH, 0) : start].rpartition("\n")[2].split()


@lru_cache(4096)
def _plain(word: str) -> str:
    """In lower case, with no accents."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.lower())))


@cache
def context(language: Language) -> Context:
    """The language's reader of contexts, built once."""
    return Context(language)
