"""What the rest of a sentence says about which Tuesday or which May is meant."""

import re
import unicodedata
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
_LEAD = 24
"""Characters before a duration or a number that may make a date or a time of it."""
# What a word is to the search for a verb, if it is no cue.
_NOTHING, _STOP, _INFINITIVE, _CLAUSE, _SINCE = 10, 11, 12, 13, 14
_CUES = {
    "future": 1,
    "unclear": 0,
    "past": -1,
    "infinitive": _INFINITIVE,
    "clause": _CLAUSE,
    "since": _SINCE,
}
_AFTER = ("year_after", "same_year", "elsewhen", "later", "earlier", "amount", "hence")
_MOST_WORDS = 50_000
_DASHES = "-–—/"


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
        self._record = pattern(pack["record"]) if "record" in pack else None
        self._after = pattern("|".join(f"(?P<{key}>{pack[key]})" for key in _AFTER if key in pack))
        types = full_vocabulary(language)
        ways, days = types.get("direction", {}), types.get("relative_day", {})
        # The Monday after next is not worth a cue of its own.
        cues = {"-2": ELSEWHEN, "-1": LAST, "1": NEXT, "2": ELSEWHEN}
        self._ways = {_plain(word): cues[way] for word, way in ways.items() if way in cues}
        # «χθες Δευτέρα» looks back whatever the verb.
        self._ways |= {_plain(word): max(-1, min(int(day), 1)) for word, day in days.items()}
        years = {**types.get("relative_year", {}), **dict.fromkeys(pack.get("next_year", []), "1")}
        shifts = {shift: cue for cue, shift in YEAR_SHIFTS.items()}
        self._years = {_plain(w): shifts[int(n)] for w, n in years.items() if int(n) in shifts}
        self._articles = frozenset(map(_plain, types.get("article", ())))
        self._ways |= dict.fromkeys(map(_plain, pack.get("that", [])), SAME_YEAR)
        self._every = frozenset(pack.get("every", []))
        self._ways |= dict.fromkeys(map(_plain, self._every), ELSEWHEN)
        self._turns = frozenset(map(_plain, [*types.get("unit", ()), *types.get("weekday", ())]))
        self._verbs = lru_cache(_MOST_WORDS)(self._read_cue)
        self._leads = dict.fromkeys(_DASHES, "range") | types.get("lead", {})
        self._leads |= {
            " ".join(map(_plain, k.split())): v for k, v in types.get("lead", {}).items()
        }
        self._numbers = frozenset(types.get("number", ())) - frozenset(types.get("article", ()))

    def __call__(self, text: str, start: int, end: int) -> int:
        """A year, one of the cues above, or the tense: -1, 1, or 0 for none."""
        if after := self._after.match(text, end):
            if after.lastgroup == "year_after":
                return int(after[0][-4:])
            if after.lastgroup in ("same_year", "elsewhen"):
                return SAME_YEAR if after.lastgroup == "same_year" else ELSEWHEN
        before = _words_before(text, start)
        # "Every year on 1 May", "every Monday and Friday"
        every = len(before) > 2 and before[-3].lower() in self._every
        if every and _plain(before[-2]) in self._turns:
            return ELSEWHEN
        if before and before[-1].isalpha():
            if (word := _plain(before[-1])) in self._ways:
                return self._ways[word]
            if word in self._articles and len(before) > 1 and before[-2].isalpha():
                word = _plain(before[-2])
            if word in self._years:
                return self._years[word]
        return self._tense(before, text, end)

    def lead(self, text: str, start: int, end: int) -> str | int:
        """What the words around a duration or a number make of it, if anything.

        That is a value of the pack's type `lead`, "later", "earlier", or the year that follows it.
        With "unclear" it has no value.
        """
        after = self._after.match(text, end)
        if after and after.lastgroup in ("year_after", "later", "earlier"):
            return int(after[0][-4:]) if after.lastgroup == "year_after" else after.lastgroup
        *_, before, word = "", "", *text[max(start - _LEAD, 0) : start].lower().split()
        if word[-1:] in _DASHES and len(word) > 1:  # "9-" in "9-12 months"
            before, word = word[:-1], word[-1]
        before, word = before.lstrip(_SIGNS), word.lstrip(_SIGNS)
        lead = self._leads.get(f"{before} {word}", self._leads.get(word, ""))
        if lead == "range":
            counts = before in self._numbers or (before.isdigit() and len(before) < 4)
            return "unclear" if counts else ""
        if after and after.lastgroup != "hence":
            return "" if lead in ("hence", "unclear") else lead
        if lead != "hence":
            return lead
        # "In two years" is a date where the sentence looks ahead, and a length where it looks back.
        words = _words_before(text, start)
        if (tense := self._tense(words, "", 0)) or after:
            return lead if tense >= 0 else ""
        opening = text[start:end].lower().split()[0]
        counts = opening in self._numbers or opening[0].isdigit()
        if not (self._record and counts) or any(map(self._record.fullmatch, words)):
            return ""
        tense = self._tense(words, text, end)
        return "" if tense < 0 else lead if tense and words[-1].istitle() else "unclear"

    def _tense(self, before: list[str], text: str, end: int) -> int:
        """The nearest verb before the mention decides, or else the first one after it."""
        verbs = self._verbs
        for at in range(len(before) - 1, -1, -1):
            if (cue := verbs(before[at])) == _NOTHING:
                continue
            # Where a clause opens with the mention, its verb is still to come.
            if cue == _STOP or (cue == _CLAUSE and at >= len(before) - 2):
                break
            if cue == _CLAUSE:
                return 0
            if cue == _SINCE:  # «cerrará desde el lunes»
                return 1 if 1 in map(verbs, before[max(at - 3, 0) : at]) else -1
            if cue != _INFINITIVE:
                # In "will be released" the participle only looks like a past.
                helped = not self._auxiliaries.isdisjoint(before[max(at - 3, 0) : at])
                return 1 if cue and helped else cue
            if at and self._intends.fullmatch(before[at - 1]):  # "is set to open"
                return 1
            if at == len(before) - 1:  # "moved to June 2"
                return 0
        for word in text[end : end + REACH].partition("\n")[0].split():
            if (cue := verbs(word)) < _NOTHING:
                return cue
            if cue in (_STOP, _CLAUSE):
                cue = verbs(word.rstrip(_SIGNS) or "-")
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
