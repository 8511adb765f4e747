"""The documents to ask about, and what has been said of their tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from onoma.models.arrays import Array, offsets, spread
from onoma.models.engines.two_pass import tags as bilou
from onoma.models.engines.two_pass.tags import OUTSIDE, UNKNOWN
from onoma.models.examples import Entity, Example
from onoma.models.spans import TokenSpans
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import SENTENCE_END, SENTENCE_START, Tokens

NO_NAME = -1
"""The type of a span that is no name."""
FIRST, SECOND = 1, 2
"""The passes. Each learns from labels of its own."""
PART_TOKENS = 200_000
"""Scored for one batch: about a tenth of 5,000 articles, which is what the paper scored."""


class Span(NamedTuple):
    """Tokens of the pool, end exclusive, and the number of their type or NO_NAME."""

    start: int
    end: int
    type: int


@dataclass(frozen=True, slots=True)
class Labels:
    """What is known of each token of a pool."""

    tags: Array
    """int16 [token]: a BILOU tag, or UNKNOWN."""
    stage: Array
    """uint8 [token]: the pass that learns from the label; 0 where there is none."""
    skipped: Array
    """bool [token]: not to be asked about again."""

    @classmethod
    def none(cls, tokens: int) -> Self:
        """No label on any of that many tokens."""
        unknown = np.full(tokens, UNKNOWN, np.int16)
        return cls(unknown, np.zeros(tokens, np.uint8), np.zeros(tokens, bool))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.stage))

    def copy(self) -> Self:
        return type(self)(self.tags.copy(), self.stage.copy(), self.skipped.copy())

    def clear(self, start: int, end: int) -> None:
        """Forget all that was said of these tokens."""
        self.tags[start:end], self.stage[start:end], self.skipped[start:end] = UNKNOWN, 0, False

    def put(self, span: Span, stage: int = FIRST) -> None:
        """Label the span's tokens and no others. An earlier name that it overlaps is withdrawn."""
        start, end, type_ = span
        first, last = name_at(self.tags, start).start, name_at(self.tags, end - 1).end
        self.tags[first:last], self.stage[first:last] = UNKNOWN, 0
        self.tags[start:end], self.stage[start:end] = OUTSIDE, stage
        if type_ != NO_NAME:
            whole = (np.array([value]) for value in (0, end - start, type_, 1))
            self.tags[start:end] = bilou.to_tags(TokenSpans((), *whole), end - start)


def name_at(tags: Array, token: int) -> Span:
    """The name in `tags` that holds `token`, or else that token alone."""
    if tags[token] <= OUTSIDE:
        return Span(token, token + 1, NO_NAME)
    type_, first, last = (int(tags[token]) - 1) >> 2, token, token
    while first and (tags[first] - 1) & 3 in (bilou.INSIDE, bilou.LAST):
        first -= 1
    while last + 1 < len(tags) and (tags[last] - 1) & 3 in (bilou.BEGIN, bilou.INSIDE):
        last += 1
    return Span(first, last + 1, type_)


def names_in(tags: Array, types: tuple[str, ...]) -> TokenSpans:
    """Every name in `tags`, which may have UNKNOWN between them."""
    opens, closes = bilou.span_edges(np.maximum(tags, OUTSIDE))
    return TokenSpans(types, opens, closes + 1, (tags[opens] - 1) >> 2, np.ones(len(opens)))


class Excerpt(NamedTuple):
    """Some of a pool's sentences, as a batch that an engine can score."""

    tokens: Tokens
    place: Array
    """[token]: its number in the pool."""
    tags: Array


class Pool:
    """Documents, tokenised once and dealt into `parts`; by default, of PART_TOKENS each."""

    def __init__(
        self, documents: Sequence[Example], tokenizer: Tokenizer, parts: int | None = None
    ) -> None:
        self.documents = documents
        self.tokens = tokenizer([d.text for d in documents], [d.titled for d in documents])
        self.parts = max(1, min(parts or round(len(self) / PART_TOKENS), len(documents)))
        self._sentences = np.r_[np.flatnonzero(self.tokens.marks & SENTENCE_START), len(self)]

    def __len__(self) -> int:
        return len(self.tokens)

    def part(self, number: int, labels: Labels) -> Excerpt:
        """The documents of a part. The numbers go round."""
        chosen = np.arange(number % self.parts, len(self.documents), self.parts)
        return self._excerpt(self.tokens.first, chosen, labels.tags)

    def document(self, number: int) -> Tokens:
        """One document's tokens."""
        bounds, unlabelled = self.tokens.first, np.broadcast_to(np.int16(UNKNOWN), len(self))
        return self._excerpt(bounds, np.array([number]), unlabelled).tokens

    def labelled(self, labels: Labels, stage: int) -> Excerpt:
        """What a pass must see of the text around its labels: their sentences, or documents."""
        bounds = self._sentences if stage == FIRST else self.tokens.first
        holders = np.searchsorted(bounds, np.flatnonzero(labels.stage == stage), "right") - 1
        excerpt = self._excerpt(bounds, np.unique(holders), labels.tags)
        excerpt.tags[labels.stage[excerpt.place] != stage] = UNKNOWN
        return excerpt

    def locate(self, span: Span) -> tuple[int, int, int]:
        """The span's document, and its start and end in that document's code points."""
        tokens = self.tokens
        document = int(tokens.first.searchsorted(np.int32(span.start), "right")) - 1
        origin = int(tokens.origin[document])
        opens, closes = int(tokens.start[span.start]), int(tokens.end[span.end - 1])
        return document, opens - origin, closes - origin

    def covering(self, document: int, start: int, end: int) -> tuple[int, int]:
        """The inverse of `locate`: the tokens that these code points touch."""
        tokens, origin = self.tokens, self.tokens.origin[document]
        first = tokens.end.searchsorted(np.int32(origin + start), "right")
        return int(first), int(tokens.start.searchsorted(np.int32(origin + end)))

    def examples(self, labels: Labels, types: tuple[str, ...]) -> list[Example]:
        """The documents that have labels, each with the stretches that are `known`."""
        found: dict[int, tuple[list[Entity], list[tuple[int, int]]]] = {}
        after = 0
        for token in np.flatnonzero(labels.stage).tolist():
            if token >= after:
                span = name_at(labels.tags, token)
                document, start, end = self.locate(span)
                entities, known = found.setdefault(document, ([], []))
                known.append((known.pop()[0] if known and token == after else start, end))
                if span.type != NO_NAME:
                    entities.append(Entity(start, end, types[span.type]))
                after = span.end
        return [
            replace(self.documents[document], entities=tuple(entities), known=tuple(known))
            for document, (entities, known) in found.items()
        ]

    def _excerpt(self, bounds: Array, chosen: Array, tags: Array) -> Excerpt:
        lengths = bounds[chosen + 1] - bounds[chosen]
        first = offsets(lengths).astype(np.int32)
        place = spread(bounds[chosen], lengths)[1]
        whole, tags = self.tokens, tags[place]
        marks = whole.marks[place]
        # An answer knows better than the splitter that no sentence ends inside a name.
        named = np.flatnonzero(tags > OUTSIDE)
        inner = named[(tags[named] - 1) & 3 < bilou.LAST]
        marks[inner] &= ~np.uint8(SENTENCE_END)
        marks[inner + 1] &= ~np.uint8(SENTENCE_START)
        start, end, word = whole.start[place], whole.end[place], whole.word[place]
        return Excerpt(
            replace(whole, first=first, start=start, end=end, word=word, marks=marks), place, tags
        )
