"""How much of one text stands in another, judged from a small sample of each.

The sample is the smallest hashes of a text's pairs of words (a bottom-k sketch), so two texts
sample the same pairs wherever they agree.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.common.compiled import kernel

SAMPLE = 64
"""Hashes in a sketch. A share of a half is then judged to about 0.06."""
_OPENING_WORDS = 8
_FEWEST_COMPARED = 4
_STOPS = tuple(".!?;;…»”\"')")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Sketch(NamedTuple):
    words: int
    opening: int
    """A hash of the first few words."""
    ends: bool
    """Whether the text ends as a sentence does."""
    sketch: bytes


def sketch(text: str) -> Sketch:
    smallest = np.empty(SAMPLE, np.uint32)
    # Read-only arrays are all that `frombuffer` gives, so the kernel is compiled once.
    encoded = np.frombuffer(text.encode("utf-8", "replace"), np.uint8)
    words, opening, filled = _sample(encoded, smallest)
    ends = text[-_OPENING_WORDS:].rstrip().endswith(_STOPS)
    return Sketch(words, opening, ends, smallest[:filled].astype("<u4").tobytes())


def hashes(sample: bytes) -> list[int]:
    """The hashes of a sketch, smallest first."""
    found: list[int] = np.frombuffer(sample, "<u4").tolist()
    return found


def overlap(one: Any, other: Any) -> float:
    """The share of the shorter text that the longer holds. Both have the fields of `Sketch`."""
    if not (one.words and other.words):
        return 1.0
    both = hashes(one.sketch), hashes(other.sketch)
    bound = min((sample[-1] for sample in both if len(sample) == SAMPLE), default=None)
    first, second = ({h for h in sample if bound is None or h <= bound} for sample in both)
    compared = min(len(first), len(second))
    if bound is not None and compared < _FEWEST_COMPARED:
        # A line beside a long article: hardly any of its pairs would be in that one's sample.
        return float(one.opening == other.opening)
    return len(first & second) / compared


@kernel
def _sample(text: NDArray[np.uint8], smallest: NDArray[np.uint32]) -> tuple[int, int, int]:
    """Fill `smallest` (SAMPLE,) in order. Gives the words, the opening and how much is filled.

    A word is a run of ASCII letters and digits and of any other script's bytes.
    """
    word = before = opening = np.uint64(0)
    words = filled = 0
    for at in range(len(text) + 1):
        byte = text[at] if at < len(text) else 32
        if byte >= 128 or 48 <= byte <= 57 or 97 <= byte | 32 <= 122:
            word = word * np.uint64(131) + np.uint64(byte)
        elif word:
            pair = np.uint32(((before * _MULTIPLIER + word) * _MULTIPLIER) >> np.uint64(32))
            if words < _OPENING_WORDS:
                opening = (opening + word) * _MULTIPLIER
            before, word, words = word, np.uint64(0), words + 1
            place = filled
            while place and smallest[place - 1] > pair:
                place -= 1
            if place < SAMPLE and not (place and smallest[place - 1] == pair):
                filled = min(filled + 1, SAMPLE)
                for later in range(filled - 1, place, -1):
                    smallest[later] = smallest[later - 1]
                smallest[place] = pair
    return words, np.int64(opening), filled  # type: ignore[return-value]
