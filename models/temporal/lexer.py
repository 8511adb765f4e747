"""A folded mention as a row of items, each with a one-letter code that grammars can match."""

import re
from functools import cache, lru_cache
from typing import Any

from onoma.models.languages import Language
from onoma.models.temporal.numeric import day_and_month
from onoma.models.temporal.vocabulary import full_vocabulary, vocabulary
from onoma.models.text.tokenizer import fold

Item = tuple[str, Any]
"""A code and a value. A word of the pack has its type's code; the others are:

n a number   y four digits   x a date in digits   c a time in digits
D a decade («1980s»)   L a length of time in one word («24ωρο»)   j a day of the month
W the week or weekend of a day that follows
"""

CODES = {
    "article": ".",
    "filler": "_",
    "apostrophe": "'",
    "slash": "/",
    "dash": "-",
    "until": "-",
    "and": "&",
    "between": "b",
    "ago": "a",
    "hence": "h",
    "month": "m",
    "short_month": "m",
    "weekday": "w",
    "season": "s",
    "relative_day": "r",
    "relative_adjective": "r",
    "relative_year": "R",
    "feast": "f",
    "unit": "u",
    "period": "u",
    "clock_unit": "u",
    "number": "n",
    "length_word": "L",
    "scale": "K",
    "ordinal": "o",
    "numeral": "o",
    "direction": "d",
    "final": "l",
    "part": "p",
    "daypart": "t",
    "clock_marker": "k",
    "meridiem": "M",
    "meridiem_letter": "M",
    "zone": "z",
    "era": "e",
    "decade_marker": "E",
    "decade_word": "D",
    "short_weekday": "w",
    "part_letter": "Q",
    "nightly": "G",
    "unit_of": "u",
    "now": "N",
    "offset": "O",
    "clock_word": "c",
    "clock_fraction": "q",
    "past_hour": "P",
    "before_hour": "B",
    "to_hour": "Z",
    "minutes_to": "Y",
    "local_zone": "_",
    "no_value": "?",
    "side": "I",
    "starting": "S",
    "lasting": "F",
    "feast_week": "H",
}
"""The token types that bear on values."""

_PIECE = re.compile(
    r"""[^\W\d_]+ | \d++(?=$|\ [^-/.:\d])
    | (?P<iso>(\d{4})\ ?[-/.]\ ?(\d\d?)\ ?[-/.]\ ?(\d\d?)(?![\d/]|\.\d)t?)
    | (?P<date>(\d\d?)\ ?([-/.])\ ?(\d\d?)\ ?\7\ ?(\d{4}|\d\d)(?!\d|[/.]\d))
    | (?P<day>(\d\d?)\ ?/\ ?(\d\d?)(?!\d))
    | (?P<clock>(\d\d?)(?:\ ?:\ ?|h)(\d\d)(?::(\d\d))?(?:(?:hr?s?|m|min)\b)?(?!\d))
    | (?P<number>(\d+(?:[.,]\d+)*)(°|\.[ºª°]|\.er\b|'s\b|[^\W\d_]\.[^\W\d_]\b|[^\W\d_]*))
    | [^\s.,()]""",
    re.VERBOSE,
)
_DOTTED_TIME = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d)(?:\.(\d\d))?(?!\.?\d)")
_WORDS = re.compile(r"[^\W\d_]+|[^\s.]")
_SEPARATOR = re.compile("[.,]")
_ENDINGS = {"ordinal_ending": "o", "decade_ending": "D", "unit_ending": "L"}
_LONGEST_PHRASE = 6
_MOST_PIECES = 10_000

_Row = list[list[Item]]
"""What each piece of a mention may mean, likeliest first."""


class Spelled(float):
    """A number that is printed as a word, and so may be added to the next."""


class Lexer:
    """Reads mentions with one language's words."""

    def __init__(self, language: Language) -> None:
        self._language, pack = language, language.data("dates")
        self._decimal, self.month_first = pack.get("decimal", ","), pack.get("month_first")
        self.ordinals_are_days = pack.get("ordinals_are_days")
        self._meanings: dict[str, list[Item]] = {}
        self._openers: set[str] = set()
        types = full_vocabulary(language)
        folded = iter(fold([word for words in types.values() for word in words], language))
        self._types = {name: {next(folded): v for v in ws.values()} for name, ws in types.items()}
        kept = {*self._types.get("no_value", ()), *self._types.get("unit_of", ())}
        # A type that only `[more_words]` has is the more particular, and is tried first.
        for name in sorted(
            types, key=lambda n: (n in ("article", "filler"), n in vocabulary(language))
        ):
            for word, value in self._types[name].items() if name in CODES else ():
                # A word with no value, or one for a unit, is never skipped.
                if name != "filler" or word not in kept:
                    self._learn(word, _item(name, value))
        self._piece = lru_cache(_MOST_PIECES)(self._read_piece)

    def meaning(self, word: str) -> Item:
        """What one word or number most likely means."""
        row = self._piece(word)
        return row[0][0] if len(row) == 1 and row[0] else ("?", None)

    def find(self, text: str, name: str) -> str | None:
        """The value of the first word of that type in the folded `text`."""
        words = self._types.get(name, {})
        return next((words[word] for word in text.split() if word in words), None)

    def _learn(self, word: str, item: Item) -> None:
        spellings = {word}
        if not word.isalpha():
            pieces = _WORDS.findall(word)
            self._openers.add(pieces[0])
            spellings = {" ".join(pieces), word.replace(".", "")}  # «μ.μ.» and «μμ»
        for spelling in spellings:
            self._meanings.setdefault(spelling, []).append(item)

    def __call__(self, text: str, is_time: bool) -> _Row:
        """What each piece of `text` may mean. An unknown word has no meanings."""
        if is_time and "." in text:
            text = _DOTTED_TIME.sub(lambda time: ":".join(filter(None, time.groups())), text)
        pieces = text.split() if text.replace(" ", "").isalnum() else _pieces(text)
        row: _Row = []
        for piece in pieces if self._openers.isdisjoint(pieces) else self._phrases(pieces):
            row += self._piece(piece)
        return row

    def _phrases(self, pieces: list[str]) -> list[str]:
        """`pieces`, with the longest phrases made one."""
        for at, piece in enumerate(pieces):
            ends = range(min(len(pieces), at + _LONGEST_PHRASE), at + 1, -1)
            for end in ends if piece in self._openers else ():
                if (phrase := " ".join(pieces[at:end])) in self._meanings:
                    pieces[at:end] = [phrase]
                    break
        return pieces

    def _read_piece(self, text: str) -> _Row:
        if text in self._meanings:
            return [self._meanings[text]]
        if text.isdecimal():
            return [self._figure(text)]
        if not (piece := _PIECE.fullmatch(text)):  # "Dec31"
            return [meanings for part in _pieces(text) for meanings in self._piece(part)]
        if piece.lastgroup is None:
            return [self._compound(text)]
        kind, parts = piece.lastgroup, [part for part in piece.groups() if part is not None][1:]
        if kind == "clock":
            return [[("c", tuple(map(int, parts)))]]
        if kind == "iso":
            return [[_day(int(parts[2]), int(parts[1]), parts[0])]]
        if kind != "number":
            first, sign, second, year = parts if kind == "date" else (parts[0], "/", parts[1], "")
            # «11/13» is likelier two years than a day with its month first.
            if not year and int(second) > 12 and not self.month_first:
                return [[]]
            return [[_day(*day_and_month(int(first), int(second), sign, self._language), year)]]
        figure, ending = self._figure(parts[0]), parts[1].lstrip(".'")
        if not (ending and figure) or figure[0][0] == "x":
            return [figure]
        endings: list[Item] = [
            (code, (figure[0][1], self._types[name][ending]) if code == "L" else figure[0][1])
            for name, code in _ENDINGS.items()
            if ending in self._types.get(name, ()) and figure[0][0] != "c"
        ]
        return [endings] if endings else [figure, self._meanings.get(ending.replace(".", ""), [])]

    def _figure(self, digits: str) -> list[Item]:
        if not digits.isdecimal():
            first, *groups = _SEPARATOR.split(digits)
            # Either sign may be the decimal one; the language settles only "1,500".
            last = groups[-1]
            fraction = groups.pop() if len(last) != 3 or digits[-4] == self._decimal else ""
            if any(len(group) != 3 for group in groups):
                return []
            return [("n", float(f"{first}{''.join(groups)}.{fraction}"))]
        if len(digits) == 4:  # "0040 GMT"
            return [("c", divmod(int(digits), 100)) if digits[0] == "0" else ("y", float(digits))]
        if len(digits) == 8 and digits[:2] in ("19", "20"):
            return [_day(int(digits[6:]), int(digits[4:6]), digits[:4]), ("n", float(digits))]
        return [("n", float(digits))]

    def _compound(self, word: str) -> list[Item]:
        """«πενταετία» is five years."""
        stems, endings = self._types.get("number_stem", {}), self._types.get("unit_ending", {})
        cuts = (cut for cut in range(1, len(word)) if word[:cut] in stems and word[cut:] in endings)
        return [("L", (float(stems[word[:cut]]), endings[word[cut:]])) for cut in cuts]


def _pieces(text: str) -> list[str]:
    return [piece[0] for piece in _PIECE.finditer(text)]


def _day(day: int, month: int, year: str) -> Item:
    years = {"year" if len(year) == 4 else "short_year": int(year)} if year else {}
    return "x", {"day": day, "month": month, **years}


def _item(name: str, value: str) -> Item:
    code = CODES[name]
    if code in "D-":
        return code, float(value) if code == "D" else name
    if code in "noKq":
        return code, Spelled(value)
    return code, (1, value) if code == "L" else (int(value), 0) if code == "c" else value


@cache
def lexer(language: Language) -> Lexer:
    """The language's lexer, built once."""
    return Lexer(language)
