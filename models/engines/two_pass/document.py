"""The second pass's features: what the first pass decided nearby and elsewhere in the document."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.context import put_rows
from onoma.models.engines.two_pass.sets import elsewhere
from onoma.models.engines.two_pass.svm import SCALE
from onoma.models.engines.two_pass.tags import LAST, OUTSIDE, place_of, type_of
from onoma.models.engines.two_pass.traits import CLUSTER, KEY, KIND, REACH, SHAPE, STEM
from onoma.models.text.hashing import mix
from onoma.models.text.tokens import Tokens

_FEATURES = 25
_NONE = 999
_OPENS, _CLOSES, _GRADE, _PREVIOUS, _FOLLOWING = range(5)
"""The rows of `names` int32 [5, candidate]: the first and last candidate of each one's name, how
sure the first pass was of it, the last of the name before and the first of the one after, or -1."""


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


def document_features(first: Decisions, tokens: Tokens, types: int, rows: int) -> Array:
    """int32 [candidate, feature]: rows of the weights."""
    every = np.arange(len(first.tags))
    return document_reader(first, tokens, types, rows, every)(every)


def document_reader(
    first: Decisions, tokens: Tokens, types: int, rows: int, asked: Array
) -> Callable[[Array], Array]:
    """Gives the `document_features` of candidates whose names and neighbours are all `asked`."""
    around = _survey(first, np.searchsorted(first.token, tokens.first), types, asked)
    return lambda chosen: _features(first, *around, chosen, rows)


@inline
def _grade(margin: float) -> int:
    """How sure a decision is, from 0 to 4."""
    return (margin > SCALE / 2) + (margin > SCALE) + (margin > 2 * SCALE) + (margin > 4 * SCALE)


@kernel
def _segments(first: Decisions, names: Array) -> tuple[Array, Array]:
    """Fill the first three rows of `names`, and give the hashes of each candidate's name's stems
    and of its shapes. Outside names, a token is its own segment."""
    _, _, near, traits, _, tags, _, margins = first
    stems, shapes = np.empty(len(tags), np.uint64), np.empty(len(tags), np.uint64)
    begin, stem, shape, margin = 0, np.uint64(0), np.uint64(0), np.inf
    for at in range(len(tags)):
        stem = mix(stem, traits[near[at, REACH], STEM])
        shape = mix(shape, traits[near[at, REACH], SHAPE])
        margin = min(margin, margins[at])
        if place_of(tags[at]) >= LAST:
            for member in range(begin, at + 1):
                names[_OPENS, member], names[_CLOSES, member] = begin, at
                stems[member], shapes[member], names[_GRADE, member] = stem, shape, _grade(margin)
            begin, stem, shape, margin = at + 1, np.uint64(0), np.uint64(0), np.inf
    return stems, shapes


@inline
def _neighbours(tags: Array, names: Array, documents: Array) -> None:
    """Fill the last two rows of `names`."""
    for document in range(len(documents) - 1):
        latest = -1
        for at in range(documents[document], documents[document + 1]):
            names[_PREVIOUS, at] = latest
            if tags[at] != OUTSIDE and names[_CLOSES, at] == at:
                latest = at
        latest = -1
        for at in range(documents[document + 1] - 1, documents[document] - 1, -1):
            names[_FOLLOWING, at] = latest
            if tags[at] != OUTSIDE and names[_OPENS, at] == at:
                latest = at


@kernel
def _survey(
    first: Decisions, documents: Array, types: int, asked: Array
) -> tuple[Array, Array, Array, tuple[Array, ...]]:
    """What `_features` takes. documents: [document + 1], bounds among the candidates."""
    token, _, near, traits, _, tags, _, _ = first
    count = len(tags)
    names = np.empty((5, count), np.int32)
    stems, shapes = _segments(first, names)
    _neighbours(tags, names, documents)
    words, pairs = np.empty(count, np.uint64), np.zeros(count + 1, np.uint64)
    labels, joins = np.empty(count, np.int32), np.zeros(count, np.int32)
    strength, ending = np.empty(count, np.int32), np.zeros(count, np.int32)
    for at in range(count):
        opens, closes, grade = names[_OPENS, at], names[_CLOSES, at], names[_GRADE, at]
        words[at], labels[at] = traits[near[at, REACH], STEM], 1 + type_of(tags[at])
        strength[at] = 1 + grade + (opens != closes)
        if opens != at:
            stems[at], joins[at] = 0, labels[at]
            # Only the last words of longer names vote here: a surname speaks for its bare repeats.
            ending[at] = strength[at] if closes == at and grade > 0 else 0
        if near[at, REACH - 1] and at and token[at - 1] + 1 == token[at]:
            pairs[at] = mix(words[at - 1], words[at])
    verdicts = (
        elsewhere(words, labels, strength, documents, types + 1, asked),
        elsewhere(stems, labels, strength, documents, types + 1, asked),
        elsewhere(pairs, joins, strength, documents, types + 1, asked),
        elsewhere(words, labels, ending, documents, types + 1, asked),
    )
    return names, shapes, pairs, verdicts


@kernel
def _features(
    first: Decisions,
    names: Array,
    shapes: Array,
    pairs: Array,
    verdicts: tuple[Array, ...],
    chosen: Array,
    rows: int,
) -> Array:
    token, _, near, traits, _, tags, rivals, margins = first
    by_word, by_name, by_pair, by_ending = verdicts
    features = np.empty((len(chosen), _FEATURES), np.int32)
    for row in range(len(chosen)):
        at = chosen[row]
        begin, end, tag, here = names[_OPENS, at], names[_CLOSES, at], tags[at], near[at, REACH]
        place = place_of(tag) if tag else 4
        sure = 8 * tag + _grade(margins[at])
        joined_left, joined_right = pairs[at] != 0, pairs[at + 1] != 0
        left_tag = tags[at - 1] if joined_left else _NONE
        right_tag = tags[at + 1] if joined_right else _NONE
        left, right = names[_PREVIOUS, at], names[_FOLLOWING, at]
        left_type = 1 + type_of(tags[left]) if left >= 0 else 0
        right_type = 1 + type_of(tags[right]) if right >= 0 else 0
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
        put_rows(features, row, values, rows, 0)
    return features
