"""Where sentences end: a linear SVM over the words around each stop (first paper, §2.1)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.text.hashing import mix
from onoma.models.text.letters import ACCENT, DIGIT, GREEK, LETTER, LOWER, UPPER
from onoma.models.text.stops import settle
from onoma.models.text.tokens import (
    CAPITAL,
    DOTTED,
    GLUED,
    PARAGRAPH_END,
    SENTENCE_END,
    SENTENCE_START,
    SHOUTED,
    Tokens,
    Words,
)

_STOP, _CLOSER = 1, 2
_SIGNS = np.zeros(ord("…") + 2, np.uint8)
_SIGNS[[*map(ord, ".!?;…")]], _SIGNS[[*map(ord, "»\"')]")]] = _STOP, _CLOSER
_FEATURES = 10
_BUCKETS = 1 << 16


@dataclass(frozen=True, slots=True)
class Splitter:
    """Marks sentences. Untrained, it splits at a stop before a capital, sparing abbreviations."""

    weights: Array = field(default_factory=lambda: np.zeros(0, np.float32))
    rules: bool = False
    """Whether the pack's lists settle plain cases, and dashes end names. Not so in release 0.1."""

    @classmethod
    def train(
        cls, sentences: Sequence[str], tokenize: Callable[[Sequence[str]], Tokens]
    ) -> "Splitter":
        """Learn from sentences, set end to end as they are and again in capitals."""
        from scipy.sparse import csr_matrix
        from sklearn.svm import LinearSVC

        # A headline has no stop, and would teach that nothing ends before the next sentence.
        whole = [s for s in sentences if s.rstrip("»\"')]”")[-1:] in set(".!?;\u037e…")]
        whole += [sentence.upper() for sentence in whole[::4]]
        tokens = tokenize([" ".join(whole)])
        last, features, _ = _candidates(tokens)
        ends = np.isin(tokens.end[last], np.cumsum([len(s) + 1 for s in whole]) - 1)
        if min(ends.sum(), (~ends).sum()) < 50:
            return cls(rules=True)
        rows = np.arange(0, features.size + 1, _FEATURES)
        matrix = csr_matrix((np.ones(features.size), features.ravel(), rows), (len(last), _BUCKETS))
        svm = LinearSVC(C=0.2, fit_intercept=False, random_state=0).fit(matrix, ends)
        return cls(svm.coef_[0].astype(np.float32), True)

    def mark(self, tokens: Tokens, language: Language) -> None:
        """Set SENTENCE_START, SENTENCE_END and SHOUTED in `tokens.marks`."""
        last, features, ends = _candidates(tokens)
        if len(self.weights):
            ends = self.weights[features].sum(axis=1) > 0
        last = last[settle(tokens, last, ends, language) if self.rules else ends]
        tokens.marks[last[~_shortens_month(tokens, last)]] |= SENTENCE_END
        _mark_sentences(tokens.word, tokens.marks, tokens.words.shape)


def _shortens_month(tokens: Tokens, stops: Array) -> Array:
    """Which stops stand as in «5 Ιουλ. 2016» or "Jan. 5"; corpora have too few to learn from."""
    around = np.maximum(stops + np.array([[-2], [-1], [1]]), 0)
    day, month, after = tokens.words.shape[tokens.word[around]]
    _, letters, digits = tokens.end[around] - tokens.start[around]
    dated = (day & DIGIT > 0) & (month & LETTER > 0) & (digits == 4) & (stops > 1)
    dated &= tokens.marks[around[0]] & PARAGRAPH_END == 0
    short = (month & (CAPITAL | LOWER) == CAPITAL | LOWER) & (letters <= 4)
    inside: Array = (after == DIGIT) & (dated | short)
    return inside


@inline
def _outline(words: Words, word: int) -> int:
    """A word's shape and, up to six, its length."""
    return int(words.shape[word]) * 8 + min(words.bounds[word + 1] - words.bounds[word], 6)


def _candidates(tokens: Tokens) -> tuple[Array, Array, Array]:
    """The tokens that may end a sentence, their features [candidate, 10], and a rule's guess."""
    signs = _SIGNS.take(tokens.words.openings(), mode="clip")
    stops = (signs == _STOP) | (tokens.words.shape & DOTTED > 0)
    return _describe(tokens.word, tokens.marks, tokens.words, stops, signs)


@kernel
def _describe(
    word: Array, marks: Array, words: Words, stops: Array, signs: Array
) -> tuple[Array, Array, Array]:
    room = 0
    for token in range(len(word)):
        room += stops[word[token]]
    last, features = np.empty(room, np.int64), np.empty((room, _FEATURES), np.int32)
    guess, count, token = np.empty(room, np.bool_), 0, -1
    while token + 1 < len(word):
        token += 1
        if not stops[word[token]]:
            continue
        stop, dotted = token, words.shape[word[token]] & DOTTED
        while not marks[token] & PARAGRAPH_END and marks[token + 1] & GLUED:
            if not signs[word[token + 1]]:
                break
            token += 1
        if marks[token] & PARAGRAPH_END:
            continue
        alone = stop == 0 or marks[stop - 1] & PARAGRAPH_END
        before, after = word[stop if dotted or alone else stop - 1], word[token + 1]
        left, right = _outline(words, before), _outline(words, after)
        accented = words.shape[before] & ACCENT and words.shape[after] & CAPITAL
        if marks[token + 1] & GLUED and not (accented and words.shape[before] & LOWER):
            continue
        sign = mix(0 if dotted else words.key[word[stop]], token > stop)
        cased = words.shape[after] & (CAPITAL | LETTER | DIGIT)
        ending = words.letters[words.bounds[before + 1] - 1]
        values = (
            mix(sign, cased),
            mix(sign, left),
            mix(sign, right),
            mix(left, right),
            mix(sign, words.key[before]),
            mix(words.key[before], cased),
            mix(words.key[after], cased),
            mix(words.key[after], dotted),
            mix(ending, left),
            mix(ending, words.shape[before] & (GREEK | ACCENT | CAPITAL)),
        )
        for feature in range(_FEATURES):
            features[count, feature] = mix(values[feature], feature) % np.uint64(_BUCKETS)
        short = words.shape[before] & CAPITAL and words.shape[before] & LOWER and left % 8 <= 3
        # With plain tokens an initial is apart from its stop.
        short = short or (words.shape[before] & LETTER and left % 8 == 1)
        guess[count] = not dotted and not short and cased != LOWER and not cased & DIGIT
        last[count] = token
        count += 1
    return last[:count], features[:count], guess[:count]


@kernel
def _mark_sentences(word: Array, marks: Array, shape: Array) -> None:
    first = capitals = others = 0
    for token in range(len(word)):
        letters = shape[word[token]] & LETTER
        capitals += letters == UPPER
        others += letters & LOWER
        if marks[token] & (SENTENCE_END | PARAGRAPH_END):
            marks[first] |= SENTENCE_START
            marks[token] |= SENTENCE_END
            # Capitals leave «κ.» and «1ης» as they are, so a few small letters do not count.
            if capitals > 4 * others:
                for shouted in range(first, token + 1):
                    marks[shouted] |= SHOUTED
            first, capitals, others = token + 1, 0, 0
