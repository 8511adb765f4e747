"""A name never holds an em dash, and never opens or ends with any dash."""

import numpy as np

from onoma.models.spans import TokenSpans
from onoma.models.text.tokens import Tokens

_LONG = "—―"


def part_at_dashes(tokens: Tokens, spans: TokenSpans) -> TokenSpans:
    """`spans` with "Plymouth—Bristol" as two of its type. Dates keep their dashes."""
    words = tokens.words
    is_dash = (words.shape == 0) & (words.openings() == ord("-"))
    dashes = np.flatnonzero(is_dash.take(tokens.word))
    span = np.searchsorted(spans.end, dashes, "right")
    named = np.array([name not in ("DATE", "TIME") for name in spans.types], bool)[spans.type]
    inside = np.append(named, False)[span] & (np.append(spans.start, 0)[span] <= dashes)
    dashes, span = dashes[inside], span[inside]
    # All dashes have one key, so only the text tells them apart.
    document = tokens.document_of(dashes)
    places = zip(
        document.tolist(), (tokens.start[dashes] - tokens.origin[document]).tolist(), strict=True
    )
    cut = np.array([tokens.texts[at][place] in _LONG for at, place in places], bool)
    cut |= (dashes == spans.start[span]) | (dashes + 1 == spans.end[span])
    if not cut.any():
        return spans
    start = np.sort(np.append(spans.start, dashes[cut] + 1)).astype(np.int32)
    end = np.sort(np.append(spans.end, dashes[cut])).astype(np.int32)
    start, end = start[start < end], end[start < end]
    owner = np.searchsorted(spans.start, start, "right") - 1
    return TokenSpans(spans.types, start, end, spans.type[owner], spans.confidence[owner])
