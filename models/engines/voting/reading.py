"""What both stages' features are made from: each word's spelling, lists and neighbours."""

from functools import cached_property

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, paint
from onoma.models.engines.voting.lexicon import COMMON, PARTS, TRIGGERS, Lexicon
from onoma.models.engines.voting.symbols import together
from onoma.models.spans import TokenSpans
from onoma.models.text.hashing import stretches
from onoma.models.text.letters import DIGIT, LOWER, UPPER
from onoma.models.text.tokens import CAPITAL, DOTTED, GLUED, SENTENCE_START, SHOUTED, TITLE, Tokens

_STEM = 5
"""The letters that stand for a stem, in any language."""
_QUOTES = [ord(mark) for mark in '"«»']


class Reading:
    """A batch of tokens beside the lists.

    `table` has a row for each word and view, and a last one of zeros for «no word», which is
    what lies past either end of a sentence.
    """

    def __init__(
        self, tokens: Tokens, temporal: TokenSpans, lexicon: Lexicon, view: Array | None = None
    ) -> None:
        self.tokens, self.lexicon = tokens, lexicon
        self.view = np.zeros(len(tokens), np.int8) if view is None else view
        self.opens = tokens.marks & SENTENCE_START > 0
        self.sentence = np.cumsum(self.opens)
        self.position = np.arange(len(tokens)) - np.flatnonzero(self.opens)[self.sentence - 1]
        self.setting = tokens.marks & (SENTENCE_START | TITLE | SHOUTED)
        self.temporal = _proposals(temporal, len(tokens))
        lists = {"part": PARTS, "trigger": TRIGGERS, "common": COMMON}
        listed = {name: lexicon.masks(kind, tokens.words.key) for name, kind in lists.items()}
        views = listed["part"].shape[1]
        spelt = _spelling(tokens) | lexicon.clusters(tokens.words)
        spelt = {name: np.repeat(column, views) for name, column in spelt.items()}
        self.table = {
            name: np.append(column, column.dtype.type(0))
            for name, column in (spelt | listed).items()
        }
        self.word = tokens.word.astype(np.int64) * views + self.view
        """[token]: its row of `table`."""

    @cached_property
    def quotation(self) -> Array:
        """[token]: the mark that opened the quotation which holds or ends at it, or -1."""
        return _quotations(self.table["quote"][self.word], self.opens, self.tokens.marks & GLUED)

    def near(self, at: Array, offset: int) -> Array:
        """The row of `table` for the word `offset` places from each of the tokens `at`."""
        other = np.clip(at + offset, 0, len(self.word) - 1)
        within = (other == at + offset) & (self.sentence[other] == self.sentence[at])
        return np.where(within, self.word[other], -1)


def _spelling(tokens: Tokens) -> dict[str, Array]:
    words = tokens.words
    start, end = words.bounds[:-1], words.bounds[1:]

    def first(count: int | Array) -> Array:
        return stretches(words.letters, start, np.minimum(start + count, end))

    def last(count: int) -> Array:
        return stretches(words.letters, np.maximum(end - count, start), end)

    shape = words.shape & (LOWER | UPPER | DIGIT | CAPITAL | DOTTED)
    size = np.minimum(end - start, np.where(shape & LOWER, 0, 5))
    return {
        "form": words.form,
        "key": words.key,
        "stem": first(_STEM),
        "capital": shape & CAPITAL > 0,
        "upper": shape & (UPPER | LOWER) == UPPER,
        "shape": shape + 1,
        # Finer than the shape: a sign is itself, and numbers and acronyms have their length.
        "look": together(shape, np.where(shape == 0, words.key, size.astype(np.uint64))),
        "quote": (end - start == 1) & np.isin(np.append(words.letters, 0)[start], _QUOTES),
        "half": first((end - start + 1) // 2),
        **{f"first{count}": first(count) for count in (2, 3)},
        **{f"last{count}": last(count) for count in (2, 3, 4)},
    }


@kernel
def _quotations(quote: Array, opens: Array, glued: Array) -> Array:
    """quote, opens and glued [token]. A mark that is glued to the word before it opens nothing."""
    opener, since = np.empty(len(quote), np.int32), -1
    for at in range(len(quote)):
        opener[at] = since = -1 if opens[at] else since
        if quote[at]:
            since = at if since < 0 and (opens[at] or not glued[at]) else -1
    return opener


def _proposals(temporal: TokenSpans, length: int) -> Array:
    """[token]: 0 outside the temporal matches; else the match's type, and whether it opens."""
    marks = paint(length, temporal.start, temporal.end, 2 * temporal.type + 2)
    marks[temporal.start] -= 1
    return marks
