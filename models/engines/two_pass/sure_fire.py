"""Sure-fire rules (first paper, §2.3.1): which tokens are no part of a name, and go unscored.

The paper's rules are written by hand. These are counted from the corpus, so they fit any language.
"""

from typing import NamedTuple

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array
from onoma.models.text.hashing import KeyIndex
from onoma.models.text.letters import ACCENT, DIGIT, LETTER, UPPER
from onoma.models.text.tokens import SENTENCE_START, Tokens

_GAP = 3
"""So many tokens between two that may be in a name are scored too: «Τράπεζα της Ελλάδος»."""
_RATE = 0.01
"""A word may be in a name if it opens or closes one this often."""
_EVIDENCE = 60
"""How often a word, or a shape, is seen before its own count overrules the general rule."""


class Candidates(NamedTuple):
    """The tokens that are scored."""

    token: Array
    """int32 [candidate], rising."""
    runs: Array
    """int32 [run + 1]: bounds of the stretches of neighbours within one sentence."""


class SureFire:
    """Rules by shape, and the words that are exceptions to them."""

    def __init__(self, shapes: Array, exceptions: Array) -> None:
        self.shapes, self.exceptions = shapes, exceptions
        self._index = KeyIndex(exceptions)

    @classmethod
    def count(cls, tokens: Tokens, tags: Array) -> "SureFire":
        """Learn from `tags` [token], in which tokens that nobody labelled are negative."""
        words, known = tokens.words, tags >= 0
        word, edge = tokens.word[known], (tags[known] > 0) & ((tags[known] - 1) & 3 != 1)
        shape = words.shape[word] | ACCENT
        seen, named = np.bincount(shape, minlength=256), np.bincount(shape, edge, 256)
        shapes = np.arange(256) & (UPPER | DIGIT) > 0
        shapes |= (named > 2 * _RATE * seen) & (seen > _EVIDENCE) & (np.arange(256) & LETTER > 0)
        names, first, inverse = np.unique(_identities(tokens), True, True)
        seen = np.bincount(inverse[word], minlength=len(names))
        named = np.bincount(inverse[word], edge, len(names))
        differs = np.where(
            shapes[words.shape[first] | ACCENT],
            (seen > _EVIDENCE) & (named < _RATE / 3 * seen),
            named > _RATE * seen,
        )
        return cls(shapes, names[differs])

    def opening(self, tokens: Tokens, chosen: Array) -> "SureFire":
        """These rules, but leaving open the words of the `chosen` tokens wherever they stand."""
        word = tokens.word[chosen]
        names, by_shape = _identities(tokens)[word], self.shapes[tokens.words.shape[word] | ACCENT]
        kept = np.setdiff1d(self.exceptions, names[by_shape])
        return SureFire(self.shapes, np.union1d(kept, names[~by_shape]))

    def candidates(self, tokens: Tokens, forced: Array) -> Candidates:
        """The tokens that the rules leave open, and those that are `forced` [token]."""
        excepted = self._index.find(_identities(tokens)) >= 0
        open_words = self.shapes[tokens.words.shape | ACCENT] ^ excepted
        numbers = tokens.words.shape & (DIGIT | LETTER) == DIGIT
        token, runs = _bridge(open_words, numbers, tokens.word, tokens.marks, forced)
        return Candidates(token.copy(), runs.copy())


def _identities(tokens: Tokens) -> Array:
    return np.asarray(tokens.words.key + (tokens.words.shape & LETTER))


@kernel
def _bridge(
    open_words: Array, numbers: Array, word: Array, marks: Array, forced: Array
) -> tuple[Array, Array]:
    token, runs = np.empty(len(word), np.int32), np.empty(len(word) + 1, np.int32)
    count = run = 0
    last = -_GAP - 2
    for at in range(len(word)):
        if marks[at] & SENTENCE_START:
            last = -_GAP - 2
        # The word after a number may be its unit, and corpora hold too few units to list them.
        if open_words[word[at]] or forced[at] or (last == at - 1 and numbers[word[last]]):
            if at - last > _GAP + 1:
                runs[run], run, last = count, run + 1, at - 1
            for between in range(last + 1, at + 1):
                token[count] = between
                count += 1
            last = at
    runs[run] = count
    return token[:count], runs[: run + 1]
