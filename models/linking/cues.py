"""What the words before a place's name say that it means: «νομός Δράμας», «οδός Δράμας»."""

from functools import cache

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.text.hashing import SEED, KeyIndex, extend, mix
from onoma.models.text.letters import LETTER, PLANE, alphabet, code_points

CUES = ("namesake", "province", "town", "at", "of")
"""The lists of `linking.toml`'s `cues`. Their order is stored with the tables."""
NAMESAKE, PROVINCE, TOWN, AT, _OF = range(-1, -1 - len(CUES), -1)
"""The `role` of a place or body; those of people are above 0."""
_SPACE, _OPEN, _CLOSE = map(ord, " «»")
_DASHES = [*map(ord, "-\u2013")]


def place_cues(chars: Array, start: Array, end: Array, language: Language) -> Array:
    """int8: the cue of each name between `start` and `end` in `chars`, or 0."""
    index, cues = _listed(language)
    word, opens = _words(chars, start, language)
    found = cues[index.find(word)]
    # «Η οδός της Δράμας» is in Drama, and not named for it.
    at = np.flatnonzero(found == _OF)
    far = cues[index.find(_words(chars, opens[at], language)[0])]
    found[at] = far * np.isin(far, (PROVINCE, TOWN, AT))
    # Nor is a road between two towns: «οδός Δράμας - Καβάλας».
    at = np.flatnonzero(found == NAMESAKE)
    found[at[np.isin(chars.take(end[at, None] + [0, 1], mode="clip"), _DASHES).any(axis=1)]] = 0
    found[(chars[start - 1] == _OPEN) & (chars.take(end, mode="clip") == _CLOSE)] = NAMESAKE
    return found


@cache
def _listed(language: Language) -> tuple[KeyIndex, Array]:
    lists = [language.data("linking").get("cues", {}).get(name, "").split() for name in CUES]
    words = [f"{word} " for words in lists for word in words]
    ends = offsets([*map(len, words)])[1:]
    cues = np.repeat(np.arange(-1, -1 - len(CUES), -1), [*map(len, lists)])
    index = KeyIndex(_words(code_points("".join(words)), ends, language)[0])
    return index, np.append(cues, 0).astype(np.int8)


def _words(chars: Array, start: Array, language: Language) -> tuple[Array, Array]:
    letters, opens = alphabet(language), start.astype(np.int64)
    return _hash_words(chars, opens, letters.kind, letters.folded), opens


@kernel
def _hash_words(chars: Array, start: Array, kind: Array, folded: Array) -> Array:
    """uint64 [name]: the word and space before each of `start`, which moves to that word's."""
    hashes = np.empty(len(start), np.uint64)
    for name in range(len(start)):
        at, state = start[name], SEED
        if at > 0 and chars[at - 1] == _SPACE:
            at -= 1
            while at > 0 and chars[at - 1] < PLANE and kind[chars[at - 1]] & LETTER:
                state, at = extend(state, folded[chars[at - 1]]), at - 1
        hashes[name], start[name] = mix(state, 0), at
    return hashes
