"""The distinct names of a batch. Each is brought to its nominative once, however often it comes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.names.cues import read_cues
from onoma.models.names.forms import KINDS, Forms, kind_of, nominatives
from onoma.models.names.grammar import CUE_BITS
from onoma.models.spans import Spans
from onoma.models.text.hashing import table_size
from onoma.models.text.letters import code_points
from onoma.models.text.scanning import number_words
from onoma.models.text.tokens import origins

PERSON = KINDS.index("person")


class Joined(NamedTuple):
    """A batch's texts as one, with a line end after each."""

    text: str
    chars: Array
    origin: Array
    """int64 [document + 1]: where each text starts."""

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Joined":
        text = "\n".join([*texts, ""])
        return cls(text, code_points(text), origins(texts))


@dataclass(frozen=True, slots=True)
class Variants:
    """A variant is a printed name with its type and cue. Arrays have an entry a variant."""

    mentions: Array
    """[mention]: the spans that were read as names."""
    of_mention: Array
    """[mention]: the variant of each."""
    cue: Array
    """int32 [mention]: see `cues`."""
    printed: list[str]
    type: Array
    person: Array
    """bool. Persons come last."""
    forms: Forms
    """Their nominatives; `word_of` counts variants too."""


def read_variants(
    joined: Joined, spans: Spans, chosen: Array, language: Language
) -> tuple[list[str], Variants]:
    """Every span as printed, and the variants of those with the indices `chosen`."""
    start = joined.origin[spans.document] + spans.start
    end = start + (spans.end - spans.start)
    string, example = np.empty(len(spans), np.int32), np.empty(len(spans), np.int32)
    table = np.zeros(table_size(len(spans)), np.uint64)
    bounds = start.astype(np.int32), end.astype(np.int32)
    count = number_words(joined.chars, *bounds, table, string, example)
    places = zip(start[example[:count]].tolist(), end[example[:count]].tolist(), strict=True)
    text = joined.text
    strings = np.array([text[opens:closes] for opens, closes in places], object)

    type = spans.type[chosen]
    kind = np.array([kind_of(name) for name in spans.types], np.int64)[type]
    cue = read_cues(joined.chars, start[chosen], kind == PERSON, language)
    code = ((kind * len(spans.types) + type << CUE_BITS) | cue) * count + string[chosen]
    _, first, of_mention = np.unique(code, return_index=True, return_inverse=True)
    printed: list[str] = strings[string[chosen[first]]].tolist()
    groups = pairwise(np.searchsorted(kind[first], range(len(KINDS) + 1)).tolist())
    forms = [
        nominatives(printed[low:high], cue[first[low:high]], name, language)
        for name, (low, high) in zip(KINDS, groups, strict=True)
        if low < high
    ]
    variants = Variants(
        chosen, of_mention, cue, printed, type[first], kind[first] == PERSON, _concatenate(forms)
    )
    return strings[string].tolist(), variants


def _concatenate(parts: Sequence[Forms]) -> Forms:
    def column(arrays: Sequence[Array], dtype: type) -> Array:
        return np.concatenate([np.zeros(0, dtype), *arrays])

    origins = offsets([len(part.name) for part in parts])
    return Forms(
        [name for part in parts for name in part.name],
        column([part.key for part in parts], np.uint64),
        column([part.spelling for part in parts], np.uint64),
        column([part.doubtful for part in parts], bool),
        column([part.stands for part in parts], np.int64),
        column([part.word_of + at for part, at in zip(parts, origins, strict=False)], np.int64),
        column([part.stem for part in parts], np.uint64),
    )
