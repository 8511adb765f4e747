"""A batch as the first paper sees it: each token with its neighbours in the sentence."""

import numpy as np

from onoma.models.arrays import Array, paint
from onoma.models.engines.rbf.words import TYPES, describe, phrases
from onoma.models.languages import Language
from onoma.models.spans import TokenSpans
from onoma.models.text.tokens import CAPITAL, SENTENCE_END, SENTENCE_START, Tokens

NONE = -1
"""The label of a token that is no name; the others index `TYPES`."""


class Context:
    """The tokens of a batch, with what every pass needs to know of them."""

    def __init__(self, tokens: Tokens, temporal: TokenSpans, language: Language) -> None:
        self.tokens, self.language = tokens, language
        self.words = describe(tokens.words, language)
        self.opens = tokens.marks & SENTENCE_START != 0
        self.closes = tokens.marks & SENTENCE_END != 0
        self.sentence = np.cumsum(self.opens, dtype=np.int32)
        self.document = np.repeat(np.arange(len(tokens.first) - 1), np.diff(tokens.first))
        self.temporal = paint(len(tokens), temporal.start, temporal.end)
        self.ruled_out = self.words.ruled_out[tokens.word]

    def __len__(self) -> int:
        return len(self.tokens)

    def around(self, at: Array, steps: Array) -> Array:
        """[token, step]: the tokens so many steps from `at`, or -1 outside their sentences."""
        places = at[:, None] + steps
        inside = (places >= 0) & (places < len(self))
        inside &= self.sentence.take(places, mode="clip") == self.sentence[at, None]
        return np.where(inside, places, -1)

    def find(self, name: str, lower_case: bool = False) -> tuple[Array, Array]:
        """bool [token]: where the phrases of one of the pack's lists start, and where they end."""
        starts, ends = np.zeros((2, len(self)), bool)
        spelling, word = np.array(self.words.spelling, object), self.tokens.word
        for phrase in phrases(self.language, name):
            fits = spelling == phrase[0]
            if lower_case:
                fits &= self.tokens.words.shape & CAPITAL == 0
            at = np.flatnonzero(fits[word])
            places = self.around(at, np.arange(len(phrase)))
            at = at[((places >= 0) & (spelling[word[places]] == phrase)).all(axis=1)]
            starts[at] = ends[at + len(phrase) - 1] = True
        return starts, ends

    def runs(self, labels: Array) -> Array:
        """[token, 2]: how many tokens of that type stand directly before it in its sentence."""
        at = np.arange(len(self))[:, None]
        follows = (np.roll(labels, 1)[:, None] == np.arange(len(TYPES))) & ~self.opens[:, None]
        return np.asarray(at - np.maximum.accumulate(np.where(follows, 0, at), axis=0))

    def names(self, labels: Array) -> tuple[Array, Array]:
        """bool [token]: where names start and end. Adjacent tokens of a type are one name."""
        named = labels != NONE
        starts = named & (self.opens | (labels != np.roll(labels, 1)))
        return starts, named & (self.closes | (labels != np.roll(labels, -1)))


def span_types(spans: TokenSpans, count: int) -> Array:
    """[token]: the type of the span that holds each token, or NONE."""
    return paint(count, spans.start, spans.end, spans.type + 1) - 1


def distances(marked: Array, group: Array, limit: int) -> tuple[Array, Array]:
    """[token]: how far back and how far ahead the nearest other marked token of its group is.

    Neither is more than `limit`, which also stands for none.
    """
    at, marks = np.arange(len(marked)), np.flatnonzero(marked)
    places = np.concatenate(([-limit - 1], marks, [len(marked) + limit]))
    groups = np.concatenate(([-1], group[marks], [-1]))
    back, ahead = (
        np.where(groups[nearest] == group, np.abs(places[nearest] - at), limit).clip(max=limit)
        for nearest in (np.searchsorted(places, at) - 1, np.searchsorted(places, at, "right"))
    )
    return back, ahead
