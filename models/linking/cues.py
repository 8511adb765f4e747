"""What the words beside a place or body say that it means: «οδός Δράμας», «νομός Δράμας»."""

from functools import cache

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.adjacent import BEFORE, DASHES, AdjacentWords
from onoma.models.linking.nationalities import nationalities

CUES = ("namesake", "province", "town", "at", "of", "team")
"""The lists of `linking.toml`'s `cues`. Their order is stored with the tables."""
NAMESAKE, PROVINCE, TOWN, AT, _OF, TEAM = range(-1, -1 - len(CUES), -1)
"""The `role` of a place or body; those of people are above 0."""
_OPEN, _CLOSE = map(ord, "«»")


def name_cues(chars: Array, start: Array, end: Array, body: Array, language: Language) -> Array:
    """int8: the cue of each name between `start` and `end` in `chars`, or 0. body: bool."""
    listed = _listed(language)
    found, gaps = listed.read(chars, start - 1)
    # «Η οδός της Δράμας» is in Drama, and not named for it.
    at = np.flatnonzero(found == _OF)
    far = listed.read(chars, gaps[at])[0]
    found[at] = far * np.isin(far, (PROVINCE, TOWN, AT))
    # Nor is a road between two towns: «οδός Δράμας - Καβάλας».
    at = np.flatnonzero(found == NAMESAKE)
    found[at[np.isin(chars.take(end[at, None] + [0, 1], mode="clip"), DASHES).any(axis=1)]] = 0
    found[(chars[start - 1] == _OPEN) & (chars.take(end, mode="clip") == _CLOSE)] = NAMESAKE
    at = np.flatnonzero(body & np.isin(found, (0, TEAM)))
    found[at] = nationalities(chars, start[at], end[at], language)
    return found


@cache
def _listed(language: Language) -> AdjacentWords:
    lists = (language.data("linking").get("cues", {}).get(name, "").split() for name in CUES)
    cues = {word: -1 - at for at, words in enumerate(lists) for word in words}
    return AdjacentWords.of(cues, BEFORE, language)
