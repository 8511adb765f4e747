"""Scores a word once for every position of the window, and remembers a bounded number of words."""

import itertools
import threading
from functools import lru_cache

import numpy as np
from xxhash import xxh3_64_intdigest

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, aligned
from onoma.models.engines.two_pass.context import Windows, row_of
from onoma.models.engines.two_pass.lexicon import Lexicon
from onoma.models.engines.two_pass.rows import add_row, prefetch
from onoma.models.engines.two_pass.stems import stems
from onoma.models.engines.two_pass.traits import PAIRED, POSITIONS, REACH, SPAN, describe
from onoma.models.languages import Language
from onoma.models.text.hashing import KeyIndex
from onoma.models.text.tokens import Words

CAPACITY = 90_000
"""Words kept, of all models together: 43 MB if none has over seven types. When it is full, it
starts again."""
_NEW_AT_ONCE = 4096
"""So many words' traits stay in the processor's cache until they are scored."""
_EDGE = np.uint64(1)
_MODELS = itertools.count()


def traits_of(words: Words, variants: Array, lexicon: Lexicon, language: Language) -> Array:
    """`describe`, for variants of which the first is the sentence's edge."""
    traits = describe(
        words, variants, stems(words, variants >> 1, language, lexicon.vowels), lexicon
    )
    traits[0] = POSITIONS * np.arange(traits.shape[1])
    return traits


class Store:
    """The room that models with rows of one width share."""

    def __init__(self, width: int, capacity: int = CAPACITY) -> None:
        self.capacity = max(capacity, 2 * POSITIONS)
        self.lock = threading.Lock()
        self.clear()
        self.scores = aligned((self.capacity * POSITIONS, width), np.int16)
        self.traits = np.empty((self.capacity, PAIRED), np.uint32)

    def clear(self) -> None:
        self.forms = KeyIndex(np.zeros(0), self.capacity)


_shared_store = lru_cache(maxsize=2)(Store)


class WordCache:
    """Adds up the scores of windows. What it has seen before changes its speed, never its sums."""

    def __init__(
        self, weights: Array, lexicon: Lexicon, language: Language, store: Store | None = None
    ) -> None:
        self._weights, self._lexicon, self._language = weights, lexicon, language
        self._store = store or _shared_store(weights.shape[1])
        self._salt = np.uint64(xxh3_64_intdigest(b"%d" % next(_MODELS)))

    def score(self, words: Words, window: Windows) -> tuple[Array, Array]:
        """The scores int16 [candidate, tag], and the traits uint32 [variant, PAIRED]."""
        variants, near, store = window.variants, window.near, self._store
        scores = aligned((len(near), self._weights.shape[1]), np.int16)
        traits = np.zeros((len(variants), PAIRED), np.uint32)
        if not len(near):
            return scores, traits
        forms = words.form[variants >> 1] + (variants & 1).astype(np.uint64)
        forms[0] = _EDGE
        forms ^= self._salt
        # A batch with more words than the cache holds is taken a part at a time.
        step = len(near) if len(variants) <= store.capacity else store.capacity // POSITIONS - 1
        slots = np.empty(len(variants), np.int32)
        with store.lock:
            for first in range(0, len(near), step):
                part = near[first : first + step]
                needed = np.arange(len(variants)) if step == len(near) else np.union1d(part, [0])
                slots[needed] = found = self._admit(words, variants[needed], forms[needed])
                traits[needed] = store.traits.take(found, axis=0)
                _add_windows(scores[first : first + step], part, slots, store.scores)
        return scores, traits

    def _admit(self, words: Words, variants: Array, forms: Array) -> Array:
        store = self._store
        slots = store.forms.find(forms)
        if store.forms.count + np.count_nonzero(slots < 0) > store.capacity:
            store.clear()
            slots[:] = -1
        new = np.flatnonzero(slots < 0)
        for at in range(0, len(new), _NEW_AT_ONCE):
            some = new[at : at + _NEW_AT_ONCE]
            # `traits_of` takes the edge first, whether or not it is new.
            asked = variants[np.append(0, some[some > 0])]
            described = traits_of(words, asked, self._lexicon, self._language)[-len(some) :]
            first, last = store.forms.count, store.forms.count + len(some)
            slots[some] = np.arange(first, last)
            store.traits[first:last] = described[:, :PAIRED]
            _score_words(described, self._weights, store.scores[first * POSITIONS :])
            store.forms.extend(forms[some])
        return slots


@kernel
def _score_words(traits: Array, weights: Array, scores: Array) -> None:
    """Fill `scores` [word * POSITIONS, tag] from `traits` [word, trait]."""
    for word in range(len(traits)):
        for position in range(word * POSITIONS, (word + 1) * POSITIONS):
            for tag in range(scores.shape[1]):
                scores[position, tag] = 0
        for trait in range(len(SPAN)):
            low, high = REACH - SPAN[trait], REACH + SPAN[trait]
            coming = row_of(traits[min(word + 1, len(traits) - 1), trait], len(weights))
            for position in range(low, high + 1, 2):
                prefetch(weights, coming + position)
            row = row_of(traits[word, trait], len(weights))
            for position in range(low, high + 1):
                add_row(scores, word * POSITIONS + position, weights, row + position)


@kernel
def _add_windows(scores: Array, near: Array, slots: Array, word_scores: Array) -> None:
    for at in range(len(near)):
        for position in range(POSITIONS):
            add_row(scores, at, word_scores, slots[near[at, position]] * POSITIONS + position)
