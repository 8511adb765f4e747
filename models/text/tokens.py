"""A batch of documents as arrays of tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array, offsets
from onoma.models.spans import Spans, TokenSpans
from onoma.models.text.letters import to_text

# Bits of `Words.shape`, beside LOWER, UPPER, DIGIT, LATIN, GREEK and ACCENT from `letters`,
# which say that the word has such a character. Punctuation has none.
CAPITAL = 8
"""The first letter is a capital."""
DOTTED = 16
"""An initial or an acronym with its full stops: «κ.», «Α.Ε.»."""

# Bits of `Tokens.marks`.
GLUED = 1
"""No space stands before the token."""
SENTENCE_START = 2
SENTENCE_END = 4
PARAGRAPH_END = 8
TITLE = 16
SHOUTED = 32
"""The token's sentence is set in capitals."""


class Words(NamedTuple):
    """The distinct words of a batch; each array has an entry a word."""

    form: Array
    """uint64: the hash of the word as printed, once mended."""
    key: Array
    """uint64: the hash of its folded letters. «Α.Ε.», «ΑΕ» and «αε» share one."""
    shape: Array
    """uint8: the bits above."""
    accent: Array
    """uint8: which letter is first to be accented, from 1; 0 if none is."""
    bounds: Array
    """int32 [word + 1]: word w is `letters[bounds[w]:bounds[w + 1]]`."""
    letters: Array
    """uint32: lower-case, unaccented code points, with no marks and no acronym's stops."""

    def openings(self) -> Array:
        """Each word's first letter."""
        return self.letters.take(self.bounds[:-1])

    def spellings(self) -> list[str]:
        """Each word's letters."""
        letters = to_text(self.letters[: self.bounds[-1]])
        return [letters[start:end] for start, end in pairwise(self.bounds.tolist())]


@dataclass(frozen=True, slots=True)
class Tokens:
    """Whole documents, cut into tokens and sentences. It needs nothing of the process that made it.

    A paragraph's last token always ends a sentence, and a document's a paragraph.
    """

    texts: Sequence[str]
    origin: Array
    """int64 [document + 1]: where each text starts, were they joined by line ends."""
    first: Array
    """int32 [document + 1]: each document's first token."""
    start: Array
    """int32 [token]: code points into the joined texts."""
    end: Array
    """int32 [token], exclusive."""
    word: Array
    """int32 [token]: an index into `words`."""
    marks: Array
    """uint8 [token]: the bits above."""
    words: Words

    def __len__(self) -> int:
        return len(self.start)

    def document_of(self, tokens: Array) -> Array:
        """The document that holds each of these tokens."""
        return (np.searchsorted(self.first, tokens, "right") - 1).astype(np.int32)

    def strings(self) -> list[str]:
        """Each token as printed. For training and display: it is too slow for tagging."""
        joined = "\n".join(self.texts)
        return [joined[s:e] for s, e in zip(self.start.tolist(), self.end.tolist(), strict=True)]

    def locate(self, spans: TokenSpans) -> Spans:
        """The same spans, in code points of their own documents."""
        document = self.document_of(spans.start)
        origin = self.origin[document].astype(np.int32)
        ends = np.flatnonzero(self.marks & SENTENCE_END > 0)
        sentence = np.searchsorted(ends, spans.start) - np.searchsorted(ends, self.first)[document]
        return Spans(
            spans.types,
            document,
            self.start[spans.start] - origin,
            self.end[spans.end - 1] - origin,
            spans.type,
            spans.confidence,
            sentence.astype(np.int32),
        )


def origins(texts: Sequence[str]) -> Array:
    """int64 [text + 1]: where each text starts, were they joined by line ends."""
    return offsets(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
