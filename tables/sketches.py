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
_IN_WORD = -np.array([byte >= 128 or chr(byte).isalnum() for byte in range(256)], np.uint64)
"""For each byte, all bits or none."""


class Sketch(NamedTuple):
    words: int
    opening: int
    """A hash of the first few words."""
    ends: bool
    """Whether the text ends as a sentence does."""
    sketch: bytes


def sketch(text: str, encoded: bytes | None = None) -> Sketch:
    """The sketch of a text. A caller that has its UTF-8 may give that too."""
    encoded = text.encode("utf-8", "replace") if encoded is None else encoded
    words = np.empty(len(encoded) // 2 + 2, np.uint64)
    # Read-only arrays are all that `frombuffer` gives, so the kernel is compiled once.
    count, opening = _hash_pairs(np.frombuffer(encoded, np.uint8), words)
    pairs = words[:count].astype("<u4")
    pairs.sort()
    smallest = pairs[:1].tobytes() + pairs[1:][pairs[1:] != pairs[:-1]][: SAMPLE - 1].tobytes()
    return Sketch(count, opening, text[-_OPENING_WORDS:].rstrip().endswith(_STOPS), smallest)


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
def _hash_pairs(text: NDArray[np.uint8], words: NDArray[np.uint64]) -> tuple[int, int]:
    """Fill `words` with a hash of each word and the one before. Gives their count and the opening.

    A word is a run of ASCII letters and digits and of any other script's bytes.
    """
    word = before = opening = np.uint64(0)
    count = 0
    # No branch here depends on the text: the processor would mispredict the end of every word.
    for byte in text:
        words[count], inside = word, _IN_WORD[byte]
        count += (word & ~inside) != 0
        word = (word * np.uint64(131) + np.uint64(byte)) & inside
    words[count] = word
    count += word != 0
    for at in range(count):
        word = words[at]
        words[at] = ((before * _MULTIPLIER + word) * _MULTIPLIER) >> np.uint64(32)
        before = word
        if at < _OPENING_WORDS:
            opening = (opening + word) * _MULTIPLIER
    return count, np.int64(opening)  # type: ignore[return-value]
