"""The first pass's features: the traits of the words in a window, and combinations of them."""

from typing import NamedTuple

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.lexicon import Lexicon, find_entries
from onoma.models.engines.two_pass.rows import in_memory
from onoma.models.engines.two_pass.tags import to_tags
from onoma.models.engines.two_pass.topics import topics_of
from onoma.models.engines.two_pass.traits import (
    CLUSTER,
    ENDING,
    KEY,
    KIND,
    POSITIONS,
    REACH,
    SHAPE,
    SPAN,
    STEM,
)
from onoma.models.spans import TokenSpans
from onoma.models.text.hashing import mix
from onoma.models.text.tokens import (
    CAPITAL,
    GLUED,
    SENTENCE_END,
    SENTENCE_START,
    SHOUTED,
    Tokens,
)

PAIRS = 32
_CLOSED_BY = np.zeros(256, np.int64)
"""By code point: the sign that closes an enclosure, -1 for one that only closes, or 0."""
_CLOSED_BY[[*map(ord, '«("»)')]] = *map(ord, '»)"'), -1, -1
_CUE = np.uint64((1 << 25) - 1)


class Windows(NamedTuple):
    """The words around each candidate."""

    variants: Array
    """int32 [variant]: see `traits.describe`. Variant 0 stands for the sentence's edge."""
    near: Array
    """int32 [candidate, POSITIONS]: indexes into `variants`."""
    enclosure: Array
    """uint32 [candidate]: 0 outside quotation marks and brackets. Otherwise, from the low bits up:
    5 for their kind and length, 2 for being first and last in them, then the word before them."""
    topics: Array
    """uint8 [candidate, 2]."""
    entries: Array
    """[variant]: its word's entry in the lexicon."""

    def of(self, part: slice) -> "Windows":
        """The windows of some of the candidates."""
        near, enclosure, topics = self.near[part], self.enclosure[part], self.topics[part]
        return Windows(self.variants, near, enclosure, topics, self.entries)


def proposals(temporal: TokenSpans, tokens: int) -> Array:
    """int16 [token]: 0, or the token's place in a temporal match, its type and its precision."""
    grade = (temporal.confidence * 4.99).astype(np.int16)
    is_time = np.array([name == "TIME" for name in temporal.types], bool)[temporal.type]
    graded = (2 * grade + is_time).astype(np.int16)
    return to_tags(
        TokenSpans((), temporal.start, temporal.end, graded, temporal.confidence), tokens
    )


def windows(tokens: Tokens, candidates: Array, lexicon: Lexicon) -> Windows:
    """Gather the windows of `candidates`, which are token numbers."""
    words = tokens.words
    variants, near = _gather(tokens.word, tokens.marks, len(words.key), candidates)
    enclosure = _enclosures(tokens.word, tokens.marks, words.shape, words.key, words.openings())
    entries = find_entries(lexicon.keys, words.key)
    topics = topics_of(tokens, candidates, lexicon, entries)
    entries = np.append(0, entries.take(variants[1:] >> 1))
    return Windows(variants, near, enclosure.take(candidates), topics, entries)


@inline
def row_of(feature: int | np.uint64, rows: int) -> int:
    """A feature's first row among `rows`, which is a power of two plus POSITIONS."""
    return np.int64(np.uint64(feature) & np.uint64(rows - POSITIONS - 1))  # type: ignore[return-value]


@inline
def put_rows(
    features: Array, at: int, values: tuple[np.uint64, ...], rows: int, offset: int
) -> None:
    """Fill `features[at]` with the row of each of `values`, among `rows` from `offset` on."""
    stored = in_memory(values)
    for feature in range(len(values)):
        features[at, feature] = offset + row_of(mix(stored[feature], feature), rows)


@kernel
def _gather(word: Array, marks: Array, words: int, candidates: Array) -> tuple[Array, Array]:
    numbers = np.zeros(2 * words, np.int32)
    variants, count = np.zeros(2 * words + 1, np.int32), 1
    near = np.zeros((len(candidates), POSITIONS), np.int32)
    for candidate in range(len(candidates)):
        first = last = token = candidates[candidate]
        while first > token - REACH and not marks[first] & SENTENCE_START:
            first -= 1
        while last < token + REACH and not marks[last] & SENTENCE_END:
            last += 1
        shouted = 1 if marks[token] & SHOUTED else 0
        for at in range(first, last + 1):
            variant = 2 * word[at] + shouted
            if numbers[variant] == 0:
                numbers[variant], variants[count] = count, variant
                count += 1
            near[candidate, at - token + REACH] = numbers[variant]
    return variants[:count], near


@kernel
def _enclosures(word: Array, marks: Array, shape: Array, key: Array, signs: Array) -> Array:
    """uint32 [token]: see `Windows.enclosure`. Only the innermost pair of signs counts."""
    enclosure, opened = np.zeros(len(word), np.uint32), -1
    for at in range(len(word)):
        sign = np.int64(signs[word[at]])
        if marks[at] & SENTENCE_START:
            opened = -1
        if sign > 255 or not _CLOSED_BY[sign]:
            continue
        if opened >= 0 and _CLOSED_BY[signs[word[opened]]] == sign:
            length = at - opened - 1
            size = min(length, 3) + (length > 5) + (length > 9)
            kind = 1 + (sign == ord(")")) + 2 * size
            kind += 12 * ((shape[word[opened + 1]] & CAPITAL) > 0)
            cue = 0 if marks[opened] & SENTENCE_START else np.int64(key[word[opened - 1]] & _CUE)
            for inner in range(opened + 1, at):
                edges = (inner == opened + 1) + 2 * (inner == at - 1)
                enclosure[inner] = cue * 128 + edges * 32 + kind
            opened = -1
        else:
            opened = at
    return enclosure


@kernel
def pair_features(
    traits: Array, window: Windows, candidates: Array, marks: Array, proposed: Array, rows: int
) -> Array:
    """int32 [candidate, PAIRS]: rows of the weights. traits: [variant, PAIRED or more]."""
    features = np.empty((len(candidates), PAIRS), np.int32)
    near = window.near
    for at in range(len(candidates)):
        token = candidates[at]
        far_left, left = np.uint64(near[at, REACH - 2]), np.uint64(near[at, REACH - 1])
        right, far_right = np.uint64(near[at, REACH + 1]), np.uint64(near[at, REACH + 2])
        here = np.uint64(near[at, REACH])
        shape, stem, cluster = traits[here, SHAPE], traits[here, STEM], traits[here, CLUSTER]
        before, after = traits[left, KEY], traits[right, KEY]
        coarse, fine = window.topics[at, 0], window.topics[at, 1]
        glue = marks[token] & GLUED if left else 2
        glue += 3 * (marks[token + 1] & GLUED if right else 2)
        values = (  # noqa: RUF005
            mix(before, traits[here, KEY]),
            mix(traits[right, STEM], stem),
            mix(traits[left, STEM], stem),
            mix(mix(traits[far_left, STEM], before), shape),
            mix(mix(traits[far_right, STEM], after), shape),
            mix(before, traits[here, KIND]),
            mix(after, shape),
            mix(mix(traits[left, SHAPE], traits[right, SHAPE]), mix(shape, glue)),
            mix(mix(traits[far_left, SHAPE], traits[left, SHAPE]), shape),
            mix(mix(traits[far_right, SHAPE], traits[right, SHAPE]), shape),
            mix(before, cluster),
            mix(traits[left, CLUSTER], cluster),
            mix(traits[right, CLUSTER], cluster),
            mix(before, traits[here, ENDING]),
            mix(traits[left, SHAPE], stem),
            mix(traits[right, SHAPE], stem),
            mix(traits[far_left, STEM], stem),
            mix(traits[far_right, STEM], stem),
            mix(traits[here, KIND], marks[token] & SENTENCE_START),
            mix(shape, window.enclosure[at] & 127),
            mix(window.enclosure[at] >> 5, window.enclosure[at] & 1),
        ) + (  # Numba takes no literal of more than thirty items.
            mix(coarse, traits[here, KIND]),
            mix(coarse, cluster),
            mix(coarse, stem),
            mix(coarse, mix(before, shape)),
            mix(fine, traits[here, KIND]),
            mix(fine, cluster),
            mix(traits[left, ENDING], traits[here, ENDING]),
            mix(mix(before, after), shape),
            mix(proposed[token], shape),
            mix(proposed[token], before if proposed[token] else 0),
            mix(proposed[token], after if proposed[token] else 0),
        )
        put_rows(features, at, values, rows, 0)
    return features


@kernel
def all_features(traits: Array, near: Array, pairs: Array, rows: int) -> Array:
    """int32 [candidate, feature]: every row that counts in a candidate's score, for training."""
    features = np.empty((len(near), np.sum(2 * SPAN + 1) + pairs.shape[1]), np.int32)
    for at in range(len(near)):
        column = 0
        for trait in range(len(SPAN)):
            for position in range(REACH - SPAN[trait], REACH + SPAN[trait] + 1):
                features[at, column] = row_of(traits[near[at, position], trait], rows) + position
                column += 1
        for pair in range(pairs.shape[1]):
            features[at, column + pair] = pairs[at, pair]
    return features
