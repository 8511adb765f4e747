"""What a sentence is about, as the cluster of the sum of its words' vectors.

The window cannot tell whether «Ρωσία» is a country or a football team; the topic can.
"""

import math

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.lexicon import (
    CAPITALISED,
    DIMENSIONS,
    SMALL,
    Lexicon,
    cluster,
    find_entries,
)
from onoma.models.engines.two_pass.rows import add_row
from onoma.models.prefetching import AHEAD, prefetch
from onoma.models.text.tokens import SENTENCE_END, SENTENCE_START, Tokens

TOPICS = (12, 52)
"""A sentence has a coarse topic and a fine one."""
_COMMON = 5e-4
"""Vectors of more than this share of the tokens are those of function words, and are left out."""
_DOCUMENT = 0.5
"""How much its document counts in a sentence's topic, beside the sentence's own 1."""
_ALL = sum(TOPICS)
_SAMPLE = 30_000


def with_topics(lexicon: Lexicon, tokens: Tokens, seed: int) -> Lexicon:
    """The lexicon with the topics of the sentences of `tokens`, if there are enough of them."""
    if len(lexicon.points) == 1 or np.count_nonzero(tokens.marks & SENTENCE_END) < 10 * _ALL:
        return lexicon
    vectors = _vectors(find_entries(lexicon.keys, tokens.words.key), lexicon).take(tokens.word)
    common = np.bincount(vectors, minlength=len(lexicon.points)) > _COMMON * len(tokens)
    points = np.where(common[:, None], 0, lexicon.points)
    sums = _directions(vectors, tokens, points)
    sample = np.random.default_rng(seed).permutation(sums)[:_SAMPLE]
    centres = [cluster(sample, count, seed).cluster_centers_ for count in TOPICS]
    return lexicon._replace(points=points, topics=np.vstack(centres).T.astype(np.float32, "C"))


def topics_of(tokens: Tokens, chosen: Array, lexicon: Lexicon, entries: Array) -> Array:
    """uint8 [chosen token, 2]: the topics of its sentence. entries: [word], in the lexicon."""
    if not lexicon.topics.size:
        return np.zeros((len(chosen), len(TOPICS)), np.uint8)
    vectors = _vectors(entries, lexicon).take(tokens.word)
    sums = _directions(vectors, tokens, lexicon.points)
    sentence = np.cumsum(tokens.marks & SENTENCE_START > 0, dtype=np.int32)[chosen] - 1
    return _nearest(sums, lexicon.topics).take(sentence, axis=0)


def _vectors(entries: Array, lexicon: Lexicon) -> Array:
    """The vector of each word as it is mostly written, so that capitals change nothing."""
    small, capitalised = lexicon.vectors.take(entries, axis=1)
    frequency = lexicon.frequency[: CAPITALISED + 1].take(entries, axis=1)
    mostly_small = (frequency[SMALL] > frequency[CAPITALISED]) | (capitalised == 0)
    return np.asarray(np.where(mostly_small, small, capitalised))


def _directions(vectors: Array, tokens: Tokens, points: Array) -> Array:
    """float32 [sentence, DIMENSIONS], of length 1 or 0. vectors: [token], rows of `points`."""
    sums = np.zeros((np.count_nonzero(tokens.marks & SENTENCE_END) + 1, DIMENSIONS), np.float32)
    _add_up(vectors, tokens.marks, tokens.first, points, sums)
    return sums[:-1]


@kernel
def _add_up(vectors: Array, marks: Array, documents: Array, points: Array, sums: Array) -> None:
    """Fill `sums` [sentence + 1, DIMENSIONS]. Its last row holds each document's sum in turn."""
    whole, sentence = len(sums) - 1, 0
    for document in range(len(documents) - 1):
        opening = sentence
        for dimension in range(DIMENSIONS):
            sums[whole, dimension] = 0
        for token in range(documents[document], documents[document + 1]):
            prefetch(points, vectors[min(token + AHEAD, len(vectors) - 1)])
            add_row(sums, sentence, points, vectors[token])
            if marks[token] & SENTENCE_END:
                add_row(sums, whole, sums, sentence)
                _scale(sums, sentence, 1.0)
                sentence += 1
        if sentence - opening > 1:
            _scale(sums, whole, _DOCUMENT)
            for member in range(opening, sentence):
                add_row(sums, member, sums, whole)
                _scale(sums, member, 1.0)


@inline
def _scale(vectors: Array, row: int, length: float) -> None:
    squares = np.float32(1e-12)
    for dimension in range(DIMENSIONS):
        squares += vectors[row, dimension] * vectors[row, dimension]
    factor = np.float32(length) / np.float32(math.sqrt(squares))
    for dimension in range(DIMENSIONS):
        vectors[row, dimension] *= factor


def _nearest(sums: Array, centres: Array) -> Array:
    """uint8 [sentence, 2]: the nearest coarse and fine `centres` [dimension, topic]."""
    return _closest(sums, centres, np.sum(centres * centres, axis=0) * np.float32(-0.5))


@kernel
def _closest(sums: Array, centres: Array, bias: Array) -> Array:
    """Not a matrix product, whose rounding would depend on the size of the batch."""
    nearest, total = np.empty((len(sums), 2), np.uint8), np.empty(_ALL, np.float32)
    for sentence in range(len(sums)):
        terms = sums[sentence]
        for topic in range(_ALL):
            total[topic] = bias[topic]
        for at in range(0, DIMENSIONS, 4):
            a, b, c, d = terms[at], terms[at + 1], terms[at + 2], terms[at + 3]
            for topic in range(_ALL):
                half = total[topic] + a * centres[at, topic] + b * centres[at + 1, topic]
                total[topic] = half + c * centres[at + 2, topic] + d * centres[at + 3, topic]
        nearest[sentence, 0] = _highest(total, 0, TOPICS[0])
        nearest[sentence, 1] = _highest(total, TOPICS[0], _ALL) - TOPICS[0]
    return nearest


@inline
def _highest(values: Array, start: int, end: int) -> int:
    best, most = start, values[start]
    for at in range(start + 1, end):
        best, most = at if values[at] > most else best, max(most, values[at])
    return best
