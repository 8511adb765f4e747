"""Looks for a list of names in running text, at a cost that does not grow with the list."""

from collections.abc import Sequence
from dataclasses import fields, replace

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.keys import stems
from onoma.models.spans import Spans, TokenSpans
from onoma.models.text.hashing import KeyIndex, mix_each
from onoma.models.text.letters import code_points
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import PARAGRAPH_END, SENTENCE_END, Tokens

_COLUMNS = [field.name for field in fields(Spans) if field.name != "types"]
_SOFT_SIGNS = code_points("-.'")
"""Signs that one writer puts between the words of a name and another leaves out."""


class Finder:
    """Finds the runs of words with the stems of a name. The caller checks their endings."""

    def __init__(self, names: Sequence[str], types: Sequence[int], language: Language) -> None:
        self._language = language
        tokens, places, stem = self._read(names)
        first = np.searchsorted(places, tokens.first)
        sizes, state = np.diff(first), np.zeros(len(names), np.uint64)
        beginnings = [state[:0]]
        for length in range(sizes.max()):
            going = np.flatnonzero(sizes > length)
            state[going] = mix_each(state[going], stem[first[going] + length])
            beginnings.append(state[going])
        self._beginnings = KeyIndex(np.concatenate(beginnings))
        of_type = np.array(types)
        self._whole = {t: KeyIndex(state[(of_type == t) & (sizes > 0)]) for t in sorted(set(types))}

    def __call__(self, texts: Sequence[str], types: tuple[str, ...]) -> tuple[Spans, Tokens]:
        """The candidates, which may overlap and are in no order, and the tokens of `texts`."""
        tokens, places, stem = self._read(texts)
        ends_line = tokens.marks & PARAGRAPH_END != 0
        line = (np.cumsum(ends_line) - ends_line)[places]
        first, state = np.arange(len(places)), np.zeros(len(places), np.uint64)
        found, length = [np.zeros((3, 0), np.int64)], 0
        while len(first):
            state = mix_each(state, stem[first + length])
            begun = self._beginnings.find(state) >= 0
            first, state = first[begun], state[begun]
            for type, whole in self._whole.items():
                at = first[whole.find(state) >= 0]
                found.append(
                    np.stack([places[at], places[at + length] + 1, np.full(len(at), type)])
                )
            length += 1
            goes_on = np.append(line, -1)[first + length] == line[first]
            first, state = first[goes_on], state[goes_on]
        start, end, kind = np.concatenate(found, axis=1)
        sure = np.ones(len(start), np.float32)
        return tokens.locate(TokenSpans(types, start, end, kind.astype(np.int16), sure)), tokens

    def _read(self, texts: Sequence[str]) -> tuple[Tokens, Array, Array]:
        """The tokens; the places of those that count; and their stems."""
        tokens = Tokenizer(self._language)(texts)
        words = tokens.words
        soft = (words.shape == 0) & np.isin(words.openings(), _SOFT_SIGNS)
        # The stop that ends a sentence does part two words, unless it is the name's own last.
        parts = tokens.marks & (SENTENCE_END | PARAGRAPH_END) == SENTENCE_END
        places = np.flatnonzero(~soft[tokens.word] | parts)
        return tokens, places, stems(words, self._language)[tokens.word[places]]


def insert(spans: Spans, found: Spans, chosen: Array, tokens: Tokens) -> Spans:
    """`spans` with the `chosen` of `found`, in place of those that they overlap.

    The earlier and then the longer of two found names wins. One that lies inside a longer span
    gives way: «Αθήνα» is not cut out of «Πανεπιστήμιο Αθηνών».
    """
    start, end = _extent(spans, tokens)
    opens, closes = _extent(found, tokens)
    around = np.searchsorted(start, opens[chosen], "right") - 1
    outer = np.append(start, 0)[around], np.append(end, 0)[around]
    inside = (outer[1] >= closes[chosen]) & (outer[1] - outer[0] > (closes - opens)[chosen])
    chosen = chosen[~inside]
    chosen = chosen[np.lexsort((found.type[chosen], -closes[chosen], opens[chosen]))]
    apart, reached = [], 0
    for at, low, high in zip(chosen, opens[chosen].tolist(), closes[chosen].tolist(), strict=True):
        if low >= reached:
            apart.append(at)
            reached = high
    if not apart:
        return spans
    found, opens, closes = found.select(np.array(apart)), opens[apart], closes[apart]
    types = tuple(dict.fromkeys([*spans.types, *found.types]))
    found = replace(
        found,
        type=np.array([types.index(name) for name in found.types], np.int16)[found.type],
        sentence=_sentences(spans, found, tokens),
    )
    free = np.searchsorted(closes, start, "right") == np.searchsorted(opens, end)
    both = {name: np.append(getattr(spans, name)[free], getattr(found, name)) for name in _COLUMNS}
    return Spans(types, **both).select(np.argsort(np.append(start[free], opens)))


def _extent(spans: Spans, tokens: Tokens) -> tuple[Array, Array]:
    origin = tokens.origin[spans.document]
    return origin + spans.start, origin + spans.end


def _sentences(spans: Spans, found: Spans, tokens: Tokens) -> Array:
    """The sentence numbers of `found`, counted on from the model's span before each.

    The model's trained splitter is not at hand, and differs now and then from that of `tokens`.
    """
    start, opens = _extent(spans, tokens)[0], _extent(found, tokens)[0]
    ends = tokens.end[tokens.marks & SENTENCE_END != 0]
    after = np.searchsorted(start, opens, "right")
    document, sentence = np.append(spans.document, -1), np.append(spans.sentence, 0)
    since = np.searchsorted(ends, opens, "right")
    since -= np.searchsorted(ends, np.append(start, 0)[after - 1], "right")
    number = np.where(
        document[after - 1] == found.document, sentence[after - 1] + since, found.sentence
    )
    limit = np.where(document[after] == found.document, sentence[after], number)
    numbers: Array = np.minimum(number, limit).astype(np.int32)
    return numbers
