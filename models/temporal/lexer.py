"""A folded mention as a row of items, each with a one-letter code that grammars can match."""

import re
from functools import cache
from typing import Any

from onoma.models.languages import Language
from onoma.models.temporal.vocabulary import full_vocabulary, vocabulary
from onoma.models.text.tokenizer import fold

Item = tuple[str, Any]
"""A code and a value. A word of the pack has its type's code; the others are:

n a number   y four digits   x a date in digits   c a time in digits
D a decade («1980s»)   L a length of time in one word («24ωρο»)   j a day of the month
W the week or weekend of a day that follows
"""

CODES = {
    "article": "",
    "filler": "",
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
    "local_zone": "",
}
"""The token types that bear on values. Those with no code are skipped."""

ARTICLE: Item = ("", "article")
_OTHER: Item = ("?", None)

_PIECE = re.compile(
    r"""(?P<iso>(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?![\d/]|\.\d))
    | (?P<date>(\d\d?)\ ?([-/.])\ ?(\d\d?)\ ?\7\ ?(\d{4}|\d\d)(?!\d|[/.]\d))
    | (?P<day>(\d\d?)\ ?/\ ?(\d\d?)(?!\d))
    | (?P<clock>(\d\d?)(?:\ ?:\ ?|h)(\d\d)(?::(\d\d))?(?:(?:hs?|m|min)\b)?(?!\d))
    | (?P<number>(\d+(?:[.,]\d+)*)(°|\.[ºª°]|\.er\b|'s\b|[^\W\d_]\.[^\W\d_]\b|[^\W\d_]*))
    | (?P<word>[^\W\d_]+|[^\s.,()])""",
    re.VERBOSE,
)
_DOTTED_TIME = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d)(?:\.(\d\d))?(?!\.?\d)")
_WORDS = re.compile(r"[^\W\d_]+|[^\s.]")
_LONGEST_PHRASE = 5


class Lexer:
    """Reads mentions with one language's words."""

    def __init__(self, language: Language) -> None:
        self._decimal = language.data("dates").get("decimal", ",")
        self._meanings: dict[str, list[Item]] = {}
        self._openers: set[str] = set()
        types = full_vocabulary(language)
        folded = iter(fold([word for words in types.values() for word in words], language))
        self._types = {name: {next(folded): v for v in ws.values()} for name, ws in types.items()}
        # A type that only `[more_words]` has is the more particular, and is tried first.
        for name in sorted(self._types, key=lambda name: name in vocabulary(language)):
            for word, value in self._types[name].items() if name in CODES else ():
                if name != "filler" or word not in self._types.get("unit_of", ()):
                    self._learn(word, _item(name, value))
        self._plain = {
            w: m[0] for w, m in self._meanings.items() if m[0] == ARTICLE or m[0][0] in ("m", "w")
        }
        self._plain |= {f"{n:0{width}}": ("n", float(n)) for n in range(1, 32) for width in (1, 2)}
        self._plain |= {str(year): ("y", float(year)) for year in range(1000, 2200)}

    def plain(self, text: str) -> list[Item]:
        """A short cut for days, months and years between spaces. Any other word has the code ?."""
        items = [self._plain.get(word, _OTHER) for word in text.replace(", ", " ").split()]
        return [item for item in items if item is not ARTICLE]

    def has(self, text: str, name: str) -> bool:
        """Whether the folded `text` holds a word of that type."""
        return not self._types.get(name, {}).keys().isdisjoint(text.split())

    def _learn(self, word: str, item: Item) -> None:
        spellings = {word}
        if not word.isalpha():
            pieces = _WORDS.findall(word)
            self._openers.add(pieces[0])
            spellings = {" ".join(pieces), word.replace(".", "")}  # «μ.μ.» and «μμ»
        for spelling in spellings:
            self._meanings.setdefault(spelling, []).append(item)

    def __call__(self, text: str, is_time: bool) -> list[list[Item]] | None:
        """What each piece of `text` may mean, likeliest first; None if some word is unknown."""
        if is_time:
            text = _DOTTED_TIME.sub(lambda time: ":".join(filter(None, time.groups())), text)
        pieces = list(_PIECE.finditer(text))
        row: list[list[Item]] = []
        at = 0
        while at < len(pieces):
            piece, length = pieces[at], 1
            if piece.lastgroup != "word":
                row += self._digits(piece)
            else:
                word = piece[0]
                if word in self._openers:
                    words = [later[0] for later in pieces[at : at + _LONGEST_PHRASE]]
                    for length in range(len(words), 0, -1):
                        if (word := " ".join(words[:length])) in self._meanings:
                            break
                row.append(self._meanings.get(word) or self._compound(word))
            at += length
        return row if all(row) else None

    def _digits(self, piece: re.Match[str]) -> list[list[Item]]:
        kind, parts = piece.lastgroup, [part for part in piece.groups() if part is not None][1:]
        if kind == "iso":
            return [[("x", (parts[2], parts[1], "iso", parts[0]))]]
        if kind == "date":
            return [[("x", (parts[0], parts[2], parts[1], parts[3]))]]
        if kind == "day":
            return [[("x", (*parts, "/", ""))]]
        if kind == "clock":
            return [[("c", tuple(map(int, parts)))]]
        digits, ending = parts
        number = self._number(digits)
        if number is None:
            return [[]]
        item = ("y" if len(digits) == 4 and digits.isdigit() else "n", number)
        if item[0] == "y" and digits[0] == "0" and not ending:  # "0040 GMT"
            return [[("c", (int(digits[:2]), int(digits[2:])))]]
        if not (ending := ending.lstrip(".'")):
            return [[item]]
        endings: list[Item] = [
            (code, (number, self._types[name][ending]) if code == "L" else number)
            for code, name in (
                ("o", "ordinal_ending"),
                ("D", "decade_ending"),
                ("L", "unit_ending"),
            )
            if ending in self._types.get(name, ())
        ]
        if endings:
            return [endings]
        return [[item], self._meanings.get(ending.replace(".", ""), [])]

    def _number(self, digits: str) -> float | None:
        whole, _, fraction = digits.partition(self._decimal)
        first, *groups = re.split("[.,]", whole)
        if any(len(group) != 3 for group in groups) or not f"0{fraction}".isdigit():
            return None
        return float(f"{first}{''.join(groups)}.{fraction}")

    def _compound(self, word: str) -> list[Item]:
        """«πενταετία» is five years."""
        stems, endings = self._types.get("number_stem", {}), self._types.get("unit_ending", {})
        cuts = (cut for cut in range(1, len(word)) if word[:cut] in stems and word[cut:] in endings)
        return [("L", (float(stems[word[:cut]]), endings[word[cut:]])) for cut in cuts]


def _item(name: str, value: str) -> Item:
    if name == "length_word":
        return CODES[name], (1, value)
    if name == "clock_word":
        return CODES[name], (int(value), 0)
    return ARTICLE if name == "article" else (CODES[name], value)


@cache
def lexer(language: Language) -> Lexer:
    """The language's lexer, built once."""
    return Lexer(language)
