"""Stems: words less their case endings, so that «Γεράκης» and «Γεράκη» meet."""

from functools import cache

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.text.hashing import hash_letters, mix
from onoma.models.text.letters import code_points
from onoma.models.text.tokens import Words

_CONSONANT, _VOWEL = 1, 2
_SHORTEST = 3
VOWELS = np.array([3], np.uint8)
"""The most vowels in an ending: «Συμβουλίου» meets «Συμβούλιο». A stored model keeps its own."""


def stems(words: Words, chosen: Array, language: Language, vowels: Array = VOWELS) -> Array:
    """uint64: the hashes of the `chosen` words' stems. None equals the key of a word."""
    return _stems(words.letters, words.bounds, chosen, _endings(language), int(vowels[0]))


@cache
def _endings(language: Language) -> Array:
    table = np.zeros(0x600, np.uint8)
    endings = language.data("letters").get("endings", {})
    table[code_points(endings.get("consonants", ""))] = _CONSONANT
    table[code_points(endings.get("vowels", ""))] = _VOWEL
    return table


@kernel
def _stems(letters: Array, bounds: Array, chosen: Array, endings: Array, vowels: int) -> Array:
    hashes = np.empty(len(chosen), np.uint64)
    for at in range(len(chosen)):
        start, end = bounds[chosen[at]], np.int64(bounds[chosen[at] + 1])
        for step in range(1 + vowels):
            kind = _VOWEL if step else _CONSONANT
            if end - start > _SHORTEST and endings[min(letters[end - 1], len(endings) - 1)] == kind:
                end -= 1
        hashes[at] = mix(hash_letters(letters, start, end), 1)
    return hashes
