"""Text to tokens, with exact offsets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from onoma.common.errors import OnomaError
from onoma.models.arrays import Array, spread
from onoma.models.languages import Language
from onoma.models.text import scanning
from onoma.models.text.hashing import table_size
from onoma.models.text.letters import PLANE, alphabet, code_points, to_text
from onoma.models.text.sentences import Splitter
from onoma.models.text.tokens import PARAGRAPH_END, TITLE, Tokens, Words, origins

MAX_CHARACTERS = 1_000_000_000
"""Offsets into a batch are 32-bit numbers."""


@dataclass(frozen=True, slots=True)
class Tokenizer:
    """Cuts text into words, numbers and single signs; initials and acronyms keep their stops.

    With `plain`, it follows the first paper (§2.1): every stop is a token, and a word ends where
    Greek letters meet Latin ones.

    >>> Tokenizer(Language("el"))(["Ο κ. Γ.Α. Νικολάου, 13/12/98"]).strings()
    ['Ο', 'κ.', 'Γ.Α.', 'Νικολάου', ',', '13', '/', '12', '/', '98']
    """

    language: Language
    splitter: Splitter = field(default_factory=Splitter)
    plain: bool = False

    def __call__(self, texts: Sequence[str], titled: Sequence[bool] | None = None) -> Tokens:
        """Tokenise whole documents. `titled` says whose first line is a headline."""
        tables = alphabet(self.language)
        origin, chars, start, end, marks = _scan(texts, self.language, self.plain)
        word, example = np.empty_like(start), np.empty_like(start)
        # A third of the tokens is room for the words of any real text, and stays in the cache.
        for room in (min(len(start), 500 + len(start) // 6), len(start)):
            table = np.zeros(table_size(room), np.uint64)
            if (count := scanning.number_words(chars, start, end, table, word, example)) >= 0:
                break
        opens, closes = start[example[:count]], end[example[:count]]
        letters = np.empty(int((closes - opens).sum()), np.uint32)
        spelling = scanning.spell(chars, opens, closes, tables.kind, tables.folded, letters)
        first = np.searchsorted(start, origin.astype(np.int32)).astype(np.int32)
        if titled is not None:
            _mark_titles(marks, first, np.asarray(titled, bool))
        tokens = Tokens(texts, origin, first, start, end, word, marks, Words(*spelling, letters))
        self.splitter.mark(tokens, self.language)
        return tokens


def mend(texts: Sequence[str], language: Language) -> list[str]:
    """Each text with its look-alikes and damaged letters put right; lengths do not change.

    >>> mend(["ΓΣEE", "¶ρτα"], Language("el")) == ["ΓΣΕΕ", "Άρτα"]
    True
    """
    origin, chars, *_ = _scan(texts, language, False)
    return _cut(to_text(chars), origin)


def fold(texts: Sequence[str], language: Language) -> list[str]:
    """Each text mended, in lower case, with no accents or soft hyphens, and σ for ς.

    >>> fold(["Ἐλευθέριος", "ΜΑΪΟΥ"], Language("el"))
    ['ελευθεριοσ', 'μαιου']
    """
    origin, chars = fold_letters(texts, language)
    return _cut(to_text(chars), origin)


def fold_letters(texts: Sequence[str], language: Language) -> tuple[Array, Array]:
    """`fold` as uint32, with a line end after each text; and first, where each starts there."""
    origin, chars, *_ = _scan(texts, language, False)
    np.copyto(chars, alphabet(language).folded.take(chars, mode="clip"), where=chars < PLANE)
    if not len(dropped := np.flatnonzero(chars == 0)):
        return origin, chars
    return origin - np.searchsorted(dropped, origin), np.delete(chars, dropped)


def _scan(
    texts: Sequence[str], language: Language, plain: bool
) -> tuple[Array, Array, Array, Array, Array]:
    origin = origins(texts)
    if origin[-1] > MAX_CHARACTERS:
        raise OnomaError(f"{origin[-1]:,} characters at once; the limit is {MAX_CHARACTERS:,}")
    chars = code_points("\n".join([*texts, ""]))
    start, end = np.empty(len(chars), np.int32), np.empty(len(chars), np.int32)
    marks = np.empty(len(chars), np.uint8)
    count = scanning.scan(chars, alphabet(language), plain, start, end, marks)
    return origin, chars, start[:count].copy(), end[:count].copy(), marks[:count].copy()


def _cut(joined: str, origin: Array) -> list[str]:
    places = origin.tolist()
    return [joined[start : end - 1] for start, end in pairwise(places)]


def _mark_titles(marks: Array, first: Array, titled: Array) -> None:
    opens = first[:-1][titled & (first[:-1] < first[1:])]
    ends = np.flatnonzero(marks & PARAGRAPH_END > 0)
    marks[spread(opens, ends[np.searchsorted(ends, opens)] + 1 - opens)[1]] |= TITLE
