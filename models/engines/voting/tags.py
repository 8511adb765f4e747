"""Between spans and B, I and O tags, with the paper's post-processing (§3.1)."""

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, paint
from onoma.models.engines.voting.markov import viterbi

OUTSIDE, BEGIN, INSIDE = range(3)


def to_tags(start: Array, end: Array, length: int) -> Array:
    """int8 [token]: the tags of spans that do not overlap."""
    tags = paint(length, start, end, np.int8(INSIDE))
    tags[start] = BEGIN
    return tags


def to_spans(tags: Array) -> tuple[Array, Array]:
    """Each span's first token, and the token after its last. No I may follow an O."""
    last = (tags != OUTSIDE) & (np.append(tags[1:], OUTSIDE) != INSIDE)
    return np.flatnonzero(tags == BEGIN).astype(np.int32), np.flatnonzero(last).astype(np.int32) + 1


def likeliest(shares: Array, opens: Array) -> Array:
    """[token]: the tags with the greatest product of `shares` [token, tag] that need no repair."""
    allowed = np.zeros((4, 4, 3), np.float32)
    allowed[:, [OUTSIDE, -1], INSIDE] = -np.inf
    return viterbi(np.log(shares + 1e-6), np.zeros(len(opens), np.int64), opens, allowed)


@kernel
def repair(tags: Array, capital: Array, opens: Array) -> Array:
    """[token]: an I with no name to continue becomes B if capitalised, else O; BIBI becomes BIII.

    capital and opens, bool [token], mark capitalised words and the first of each sentence.
    """
    mended = tags.copy()
    for at in range(len(tags)):
        before = OUTSIDE if opens[at] or at == 0 else mended[at - 1]
        continued = at + 1 < len(tags) and tags[at + 1] == INSIDE and not opens[at + 1]
        if tags[at] == INSIDE and before == OUTSIDE:
            mended[at] = BEGIN if capital[at] else OUTSIDE
        elif tags[at] == BEGIN and before == INSIDE and continued:
            mended[at] = INSIDE
    return mended
