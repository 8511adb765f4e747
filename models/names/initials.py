"""Rejoins a name that was cut at the stop of its initial: «Ευάγγ» and «Βενιζέλος»."""

from dataclasses import replace

import numpy as np

from onoma.models.languages import Language
from onoma.models.names.forms import kind_of
from onoma.models.names.variants import PERSON, Joined
from onoma.models.spans import Spans

_LONGEST = 7
"""No initial or shortened first name has more characters."""


def join_initials(joined: Joined, spans: Spans, language: Language) -> Spans:
    """`spans`, each person that is only an initial made one with the person just after it."""
    person = np.array([kind_of(name) == PERSON for name in spans.types], bool)[spans.type]
    gap = spans.start[1:] - spans.end[:-1]
    near = person[1:] & person[:-1] & (spans.document[1:] == spans.document[:-1]) & (gap <= 2)
    near &= (spans.end - spans.start)[:-1] <= _LONGEST
    shortened, initials = language.data("names").get("shortened", []), []
    for at in np.flatnonzero(near).tolist():
        origin = joined.origin[spans.document[at]]
        printed = joined.text[origin + spans.start[at] : origin + spans.start[at + 1]]
        word, stop, space = printed.rpartition(".")
        # Outside Greek, two letters are often a whole surname: "Mr Xi. Obama said".
        initial = len(word) == 1 or (len(word) == 2 and shortened) or word in shortened
        if initial and stop and space in ("", " ", "\xa0"):
            initials.append(at)
    if not initials:
        return spans
    start, sentence, confidence = spans.start.copy(), spans.sentence.copy(), spans.confidence.copy()
    for at in initials:
        start[at + 1], sentence[at + 1] = start[at], sentence[at]
        confidence[at + 1] = min(confidence[at : at + 2])
    whole = replace(spans, start=start, sentence=sentence, confidence=confidence)
    return whole.select(np.delete(np.arange(len(spans)), initials))
