"""Scores each word of a batch once for every position of the window, and adds that where it stands.

Nothing is kept from batch to batch: fresh memory for a word's scores costs more than the sums.
"""

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, aligned
from onoma.models.engines.two_pass.context import Windows, row_of
from onoma.models.engines.two_pass.lexicon import Lexicon
from onoma.models.engines.two_pass.rows import add_row, add_rows, prefetch
from onoma.models.engines.two_pass.traits import PAIRED, POSITIONS, REACH, SPAN, TRAITS, describe
from onoma.models.languages import Language
from onoma.models.text.tokens import Words

_AT_ONCE = 4096
"""So many words' traits stay in the processor's cache until they are scored."""
_AHEAD = 4
"""The weights of a word are asked for so many words before they are needed."""
_PLACES = 1 << POSITIONS.bit_length()
"""A place in a window is its candidate times this, plus its position."""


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
    places, bounds = _sort_places(window.near, len(paired))
    room = aligned((POSITIONS, weights.shape[1]), np.int16)
    for at in range(0, len(paired) if len(scores) else 0, _AT_ONCE):
        traits = traits_of(words, window, lexicon, language, slice(at, at + _AT_ONCE))
        paired[at : at + _AT_ONCE] = traits[:, :PAIRED]
        _add_words(scores, traits, weights, places, bounds[at:], room)
    return scores, paired


@kernel
def _sort_places(near: Array, variants: int) -> tuple[Array, Array]:
    """The places in windows, by the variant that stands there; and their bounds [variant + 2]."""
    places, bounds = np.empty(near.size, np.uint32), np.zeros(variants + 2, np.uint32)
    for candidate in range(len(near)):
        for position in range(POSITIONS):
            bounds[np.uint32(near[candidate, position] + 2)] += 1
    for variant in range(variants):
        bounds[variant + 2] += bounds[variant + 1]
    for candidate in range(len(near)):
        for position in range(POSITIONS):
            after = np.uint32(near[candidate, position] + 1)
            places[bounds[after]] = candidate * _PLACES + position
            bounds[after] += 1
    return places, bounds


@kernel
def _add_words(
    scores: Array, traits: Array, weights: Array, places: Array, bounds: Array, own: Array
) -> None:
    """traits: [word, trait]. bounds: [word + 1 or more]. own: [POSITIONS, tag], for one word."""
    for word in range(len(traits)):
        coming = min(word + _AHEAD, len(traits) - 1)
        for position in range(POSITIONS):
            for tag in range(own.shape[1]):
                own[position, tag] = 0
        for trait in range(TRAITS):
            low, count = REACH - SPAN[trait], 2 * SPAN[trait] + 1
            row = row_of(traits[coming, trait], len(weights)) + low
            for position in range(0, count, 2):
                prefetch(weights, row + position)
            add_rows(own, low, weights, row_of(traits[word, trait], len(weights)) + low, count)
        for at in range(bounds[word], bounds[word + 1]):
            prefetch(scores, places[min(at + 16, len(places) - 1)] // _PLACES)
            add_row(scores, places[at] // _PLACES, own, places[at] % _PLACES)
