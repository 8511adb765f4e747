"""The second pass's features: what the first pass decided nearby and elsewhere in the document."""

from typing import NamedTuple

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.context import row_of
from onoma.models.engines.two_pass.sets import elsewhere
from onoma.models.engines.two_pass.svm import SCALE
from onoma.models.engines.two_pass.tags import LAST, OUTSIDE, place_of, type_of
from onoma.models.engines.two_pass.traits import CLUSTER, KEY, KIND, REACH, SHAPE, STEM
from onoma.models.text.hashing import mix
from onoma.models.text.tokens import Tokens

_FEATURES = 25
_NONE = 999


class Decisions(NamedTuple):
    """What the first pass made of each candidate."""

    token: Array
    """int32 [candidate]."""
    runs: Array
    near: Array
    """int32 [candidate, POSITIONS]: rows of `traits`."""
    traits: Array
    """uint32 [variant, PAIRED]."""
    scores: Array
    """int16 [candidate, tag]."""
    tags: Array
    rivals: Array
    margins: Array


def document_features(
    first: Decisions, tokens: Tokens, types: int, rows: int, chosen: Array | None = None
) -> Array:
    """int32 [candidate, feature]: rows of the weights, for the `chosen` candidates or for all."""
    chosen = np.arange(len(first.tags)) if chosen is None else chosen
    return _features(first, chosen, np.searchsorted(first.token, tokens.first), types, rows)


@inline
def _grade(margin: float) -> int:
    """How sure a decision is, from 0 to 4."""
    return (margin > SCALE / 2) + (margin > SCALE) + (margin > 2 * SCALE) + (margin > 4 * SCALE)


@kernel
def _segments(first: Decisions) -> tuple[Array, Array, Array, Array, Array]:
    """For each candidate, its name's first and last candidate, the hashes of its stems and of its
    shapes, and how sure the first pass was of it. Outside names, a token is its own segment."""
    count = len(first.tags)
    opens, closes = np.empty(count, np.int32), np.empty(count, np.int32)
    stems, shapes = np.empty(count, np.uint64), np.empty(count, np.uint64)
    grades = np.empty(count, np.int32)
    begin, stem, shape, margin = 0, np.uint64(0), np.uint64(0), np.inf
    for at in range(count):
        stem = mix(stem, first.traits[first.near[at, REACH], STEM])
        shape = mix(shape, first.traits[first.near[at, REACH], SHAPE])
        margin = min(margin, first.margins[at])
        if place_of(first.tags[at]) >= LAST:
            for member in range(begin, at + 1):
                opens[member], closes[member] = begin, at
                stems[member], shapes[member], grades[member] = stem, shape, _grade(margin)
            begin, stem, shape, margin = at + 1, np.uint64(0), np.uint64(0), np.inf
    return opens, closes, stems, shapes, grades


@kernel
def _neighbours(tags: Array, opens: Array, closes: Array, documents: Array) -> tuple[Array, Array]:
    """The last candidate of the name before each one, and the first of the name after; or -1."""
    count = len(tags)
    previous, following = np.empty(count, np.int32), np.empty(count, np.int32)
    for document in range(len(documents) - 1):
        latest = -1
        for at in range(documents[document], documents[document + 1]):
            previous[at] = latest
            if tags[at] != OUTSIDE and closes[at] == at:
                latest = at
        latest = -1
        for at in range(documents[document + 1] - 1, documents[document] - 1, -1):
            following[at] = latest
            if tags[at] != OUTSIDE and opens[at] == at:
                latest = at
    return previous, following


@kernel
def _features(first: Decisions, chosen: Array, documents: Array, types: int, rows: int) -> Array:
    """`document_features`. documents: [document + 1], bounds among the candidates."""
    token, _, near, traits, _, tags, rivals, margins = first
    count = len(tags)
    opens, closes, stems, shapes, grades = _segments(first)
    words, pairs = np.empty(count, np.uint64), np.zeros(count + 1, np.uint64)
    names, labels = np.zeros(count, np.uint64), np.empty(count, np.int32)
    joins, strength = np.zeros(count, np.int32), np.empty(count, np.int32)
    for at in range(count):
        words[at], labels[at] = traits[near[at, REACH], STEM], 1 + type_of(tags[at])
        strength[at] = 1 + grades[at] + (opens[at] != closes[at])
        if opens[at] == at:
            names[at] = stems[at]
        else:
            joins[at] = labels[at]
        if near[at, REACH - 1] and at and token[at - 1] + 1 == token[at]:
            pairs[at] = mix(words[at - 1], words[at])
    by_word = elsewhere(words, labels, strength, documents, types + 1)
    by_name = elsewhere(names, labels, strength, documents, types + 1)
    by_pair = elsewhere(pairs[:count], joins, strength, documents, types + 1)
    # Only the last words of longer names vote here: a surname speaks for its bare repeats.
    ending = np.zeros(count, np.int32)
    for at in range(count):
        if closes[at] == at and opens[at] != at and grades[at] > 0:
            ending[at] = strength[at]
    by_ending = elsewhere(words, labels, ending, documents, types + 1)
    previous, following = _neighbours(tags, opens, closes, documents)

    features = np.empty((len(chosen), _FEATURES), np.int32)
    for row in range(len(chosen)):
        at = chosen[row]
        begin, end, tag, here = opens[at], closes[at], tags[at], near[at, REACH]
        place = place_of(tag) if tag else 4
        sure = 8 * tag + _grade(margins[at])
        joined_left = pairs[at] != 0
        joined_right = pairs[at + 1] != 0
        left_tag = tags[at - 1] if joined_left else _NONE
        right_tag = tags[at + 1] if joined_right else _NONE
        left, right = previous[at], following[at]
        left_type = labels[left] if left >= 0 else 0
        right_type = labels[right] if right >= 0 else 0
        left_gap = min(token[begin] - token[left], 5) if left >= 0 else 6
        right_gap = min(token[right] - token[end], 5) if right >= 0 else 6
        head, tail = near[begin, REACH], near[end, REACH]
        before, after = traits[near[begin, REACH - 1], KEY], traits[near[end, REACH + 1], KEY]
        far_before = near[begin, REACH - 2]
        shape = traits[here, SHAPE]
        values = (
            mix(sure, rivals[at]),
            mix(tag, mix(left_tag, right_tag)),
            mix(by_word[at], sure),
            mix(by_word[at], mix(place, traits[here, KIND])),
            mix(by_word[at - 1] if joined_left else _NONE, mix(place, shape)),
            mix(by_word[at + 1] if joined_right else _NONE, mix(place, shape)),
            mix(by_ending[at] >> 2, mix(shape, place)),
            mix(by_ending[at] >> 2, mix(shape, tag)),
            mix(by_ending[at] >> 2, mix(traits[near[at, REACH - 1], SHAPE], shape)),
            mix(by_word[end], 8 * tag + min(end - begin, 2)),
            mix(by_name[begin], 8 * tag + min(end - begin, 2)),
            mix(by_pair[at], place),
            mix(by_pair[at + 1] if joined_right else _NONE, place),
            mix(left_type * 8 + left_gap, tag),
            mix(right_type * 8 + right_gap, tag),
            mix(mix(left_type * 8 + left_gap, before) if left_gap < 4 else np.uint64(0), place),
            mix(mix(right_type * 8 + right_gap, after) if right_gap < 4 else np.uint64(0), place),
            mix(shapes[at], tag),
            mix(traits[head, CLUSTER], tag),
            mix(traits[tail, CLUSTER], tag),
            mix(before, tag),
            mix(after, tag),
            mix(traits[far_before, CLUSTER], tag),
            mix(traits[near[end, REACH + 1], CLUSTER], tag),
            mix(traits[here, KIND], tag),
        )
        for feature in range(_FEATURES):
            features[row, feature] = row_of(mix(values[feature], feature), rows)
    return features
