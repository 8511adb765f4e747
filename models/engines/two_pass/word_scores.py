"""Scores each word of a batch once for every position of the window, and adds that where it stands.

Nothing is kept from batch to batch: fresh memory for a word's scores costs more than the sums.
"""

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, aligned
from onoma.models.engines.two_pass.context import Windows, row_of
from onoma.models.engines.two_pass.lexicon import Lexicon
from onoma.models.engines.two_pass.rows import add_chosen, add_row
from onoma.models.engines.two_pass.traits import PAIRED, POSITIONS, REACH, SPAN, TRAITS, describe
from onoma.models.languages import Language
from onoma.models.prefetching import AHEAD, prefetch
from onoma.models.text.tokens import Words

_AT_ONCE = 4096
"""So many words' traits stay in the processor's cache until they are scored. It is a multiple
of AHEAD, the words in a group."""
_FARTHEST_FIRST = np.argsort(-SPAN, kind="stable").astype(np.uint8)
_SEEN = np.array([np.sum(abs(position - REACH) <= SPAN) for position in range(POSITIONS)])
"""How many traits, in that order, count at each position."""


def traits_of(
    words: Words, window: Windows, lexicon: Lexicon, language: Language, part: slice = slice(None)
) -> Array:
    """`describe`, for the window's variants or a `part` of them."""
    traits = describe(words, window.variants[part], window.entries[part], lexicon, language)
    if not part.start:  # The first is the sentence's edge.
        traits[0] = POSITIONS * np.arange(TRAITS)
    return traits


def score_windows(
    words: Words, window: Windows, weights: Array, lexicon: Lexicon, language: Language
) -> tuple[Array, Array]:
    """The scores int16 [candidate, tag], and the traits uint32 [variant, PAIRED]."""
    scores = aligned((len(window.near), weights.shape[1]), np.int16)
    paired = np.zeros((len(window.variants), PAIRED), np.uint32)
    candidate, row, bounds = _sort_places(window.near, len(paired) // AHEAD + 1)
    room = aligned((AHEAD * POSITIONS, weights.shape[1]), np.int16)
    for at in range(0, len(paired) if len(scores) else 0, _AT_ONCE):
        traits = traits_of(words, window, lexicon, language, slice(at, at + _AT_ONCE))
        paired[at : at + _AT_ONCE] = traits[:, :PAIRED]
        _add_words(scores, traits, weights, candidate, row, bounds[at // AHEAD :], room)
    return scores, paired


@kernel
def _sort_places(near: Array, groups: int) -> tuple[Array, Array, Array]:
    """The places in all windows, by the group of the variant that stands there.

    Gives each one's candidate, its row among the group's scores, and the groups' bounds.
    """
    candidate, row = np.empty(near.size, np.uint32), np.empty(near.size, np.uint8)
    bounds = np.zeros(groups + 2, np.uint32)
    for at in range(len(near)):
        for position in range(POSITIONS):
            bounds[np.uint32(near[at, position]) // AHEAD + 2] += 1
    for group in range(groups):
        bounds[group + 2] += bounds[group + 1]
    for at in range(len(near)):
        for position in range(POSITIONS):
            variant = np.uint32(near[at, position])
            place = bounds[variant // AHEAD + 1]
            candidate[place], row[place] = at, variant % AHEAD * POSITIONS + position
            bounds[variant // AHEAD + 1] = place + 1
    return candidate, row, bounds


@kernel
def _add_words(
    scores: Array,
    traits: Array,
    weights: Array,
    candidate: Array,
    row: Array,
    bounds: Array,
    own: Array,
) -> None:
    """traits: [word, trait]. own: [AHEAD * POSITIONS, tag], room for the scores of one group."""
    features = np.empty(traits.shape, np.int32)
    for word in range(len(traits)):
        for column in range(TRAITS):
            features[word, column] = row_of(traits[word, _FARTHEST_FIRST[column]], len(weights))
    for first in range(0, len(traits), AHEAD):
        for at in range(len(own)):
            for tag in range(own.shape[1]):
                own[at, tag] = 0
        for position in range(POSITIONS):
            for word in range(first, min(first + AHEAD, len(traits))):
                at = (word - first) * POSITIONS + position
                add_chosen(own, at, weights, position, features, word, _SEEN[position])
        for at in range(bounds[first // AHEAD], bounds[first // AHEAD + 1]):
            prefetch(scores, candidate[min(at + 4 * AHEAD, len(candidate) - 1)])
            add_row(scores, candidate[at], own, row[at])
