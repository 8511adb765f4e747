"""What a sentence is about, as the cluster of the sum of its words' vectors.

The window cannot tell whether «Ρωσία» is a country or a football team; the topic can.
"""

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
    vectors = _vectors(tokens.words.key, lexicon).take(tokens.word)
    common = np.bincount(vectors, minlength=len(lexicon.points)) > _COMMON * len(tokens)
    points = np.where(common[:, None], 0, lexicon.points)
    sums = _directions(vectors, tokens.marks, tokens.first, points)
    sample = np.random.default_rng(seed).permutation(sums)[:_SAMPLE]
    centres = [cluster(sample, count, seed).cluster_centers_ for count in TOPICS]
    return lexicon._replace(points=points, topics=np.vstack(centres).T.astype(np.float32, "C"))


def topics_of(tokens: Tokens, chosen: Array, lexicon: Lexicon) -> Array:
    """uint8 [chosen token, 2]: the topics of its sentence. `chosen` is rising."""
    if not lexicon.topics.size:
        return np.zeros((len(chosen), len(TOPICS)), np.uint8)
    vectors = _vectors(tokens.words.key, lexicon).take(tokens.word)
    sums = _directions(vectors, tokens.marks, tokens.first, lexicon.points)
    sentence = np.cumsum(tokens.marks & SENTENCE_START > 0, dtype=np.int32)[chosen] - 1
    return _nearest(sums, lexicon.topics).take(sentence, axis=0)


def _vectors(keys: Array, lexicon: Lexicon) -> Array:
    """The vector of each word as it is mostly written, so that capitals change nothing."""
    entries = find_entries(lexicon.keys, keys)
    small, capitalised = lexicon.vectors.take(entries, axis=1)
    frequency = lexicon.frequency[: CAPITALISED + 1].take(entries, axis=1)
    mostly_small = (frequency[SMALL] > frequency[CAPITALISED]) | (capitalised == 0)
    return np.asarray(np.where(mostly_small, small, capitalised))


@kernel
def _directions(vectors: Array, marks: Array, documents: Array, points: Array) -> Array:
    """float32 [sentence, DIMENSIONS], of length 1 or 0. vectors: [token], rows of `points`."""
    sums = np.zeros((np.count_nonzero(marks & SENTENCE_END), DIMENSIONS), np.float32)
    whole, sentence = np.empty((1, DIMENSIONS), np.float32), 0
    for document in range(len(documents) - 1):
        opening, whole[:] = sentence, 0
        for token in range(documents[document], documents[document + 1]):
            add_row(sums, sentence, points, vectors[token])
            if marks[token] & SENTENCE_END:
                add_row(whole, 0, sums, sentence)
                _scale(sums[sentence], 1)
                sentence += 1
        if sentence - opening > 1:
            _scale(whole[0], _DOCUMENT)
            for member in range(opening, sentence):
                add_row(sums, member, whole, 0)
                _scale(sums[member], 1)
    return sums


@inline
def _scale(vector: Array, length: float) -> None:
    squares = np.float32(1e-12)
    for dimension in range(DIMENSIONS):
        squares += vector[dimension] * vector[dimension]
    factor = np.float32(length) / np.sqrt(squares)
    for dimension in range(DIMENSIONS):
        vector[dimension] *= factor


@kernel
def _nearest(sums: Array, centres: Array) -> Array:
    """uint8 [sentence, 2]: the nearest of the coarse and of the fine `centres` [dimension, topic].

    Not a matrix product, whose rounding would depend on the size of the batch.
    """
    nearest, closeness = np.empty((len(sums), 2), np.uint8), np.empty(_ALL, np.float32)
    bias = np.sum(centres * centres, axis=0) * np.float32(-0.5)
    for sentence in range(len(sums)):
        for topic in range(_ALL):
            closeness[topic] = bias[topic]
        for dimension in range(DIMENSIONS):
            value = sums[sentence, dimension]
            for topic in range(_ALL):
                closeness[topic] += value * centres[dimension, topic]
        nearest[sentence, 0] = np.argmax(closeness[: TOPICS[0]])
        nearest[sentence, 1] = np.argmax(closeness[TOPICS[0] :])
    return nearest
