"""Looks up the word before or after each name, without making a string of it."""

from dataclasses import dataclass

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.text.hashing import SEED, KeyIndex, extend, mix
from onoma.models.text.letters import LETTER, PLANE, alphabet, code_points

BEFORE, AFTER = -1, 1
DASHES = [*map(ord, "-\u2013")]
_SPACE = ord(" ")


@dataclass(frozen=True)
class AdjacentWords:
    """Words that count on one side of a name, each with a cue."""

    side: int
    language: Language
    index: KeyIndex
    cues: Array

    @classmethod
    def of(cls, cues: dict[str, int], side: int, language: Language) -> "AdjacentWords":
        gaps = offsets([len(word) + 1 for word in cues])
        chars = code_points(" ".join(["", *cues, ""]))
        hashes = _words(chars, gaps[1:] if side == BEFORE else gaps[:-1], side, language)[0]
        return cls(side, language, KeyIndex(hashes), np.array([*cues.values(), 0], np.int8))

    def read(self, chars: Array, gaps: Array) -> tuple[Array, Array]:
        """The cue of the word beside each space of `gaps`, or 0; and the place past that word."""
        hashes, beyond = _words(chars, gaps, self.side, self.language)
        return self.cues[self.index.find(hashes)], beyond


def _words(chars: Array, gaps: Array, side: int, language: Language) -> tuple[Array, Array]:
    letters, gaps = alphabet(language), gaps.astype(np.int64)
    return _hash_words(chars, gaps, side, letters.kind, letters.folded), gaps


@kernel
def _hash_words(chars: Array, gaps: Array, side: int, kind: Array, folded: Array) -> Array:
    """uint64 [name]: the word to one side of each space of `gaps`, which moves past that word."""
    hashes = np.empty(len(gaps), np.uint64)
    for name in range(len(gaps)):
        at, state = gaps[name], SEED
        if 0 <= at < len(chars) and chars[at] == _SPACE:
            at += side
            while 0 <= at < len(chars) and chars[at] < PLANE and kind[chars[at]] & LETTER:
                state, at = extend(state, folded[chars[at]]), at + side
        hashes[name], gaps[name] = mix(state, 0), at
    return hashes
