"""From labelled examples to a recogniser."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from onoma.common.errors import OnomaError
from onoma.models.arrays import Array, paint
from onoma.models.engines import engine_class
from onoma.models.engines.base import Labelled
from onoma.models.engines.options import check_number
from onoma.models.examples import Example
from onoma.models.languages import Language
from onoma.models.recognizer import Recognizer
from onoma.models.spans import TokenSpans
from onoma.models.temporal.patterns import Patterns
from onoma.models.text.sentences import Splitter
from onoma.models.text.tokenizer import Tokenizer, fold
from onoma.models.text.tokens import PARAGRAPH_END, SENTENCE_END, SENTENCE_START, Tokens

CAPITALS = {"two-pass": 0.33}
"""By engine, the share of the documents that is also trained on in unaccented capitals."""
_CAPITALS_WEIGHT = 0.5
_MOST_CUT, _FEWEST_CUT = 0.005, 10
"""The share and the number of a corpus's names that the pack's sentence rules must cut in two to be
left off. They cut 1.3 % in CoNLL-2002, which has stops for «y», and under 0.03 % in six others."""


def train(
    examples: Sequence[Example],
    language: str,
    engine: str = "two-pass",
    options: Mapping[str, Any] | None = None,
    card: Mapping[str, Any] | None = None,
    patterns: Sequence[str] = (),
) -> Recognizer:
    """Learn the sentence splitter, the temporal patterns and the engine, all from `examples`.

    `options` are the engine's, and `capitals` (see CAPITALS). `patterns` are the user's own
    temporal patterns. The same arguments give the same model.
    """
    if not any(example.entities for example in examples):
        raise OnomaError("the corpus has no labelled names to learn from; check its tag column")
    learner, pack, options = engine_class(engine), checked_language(language), dict(options or {})
    share = options.pop("capitals", CAPITALS.get(engine, 0))
    check_number("capitals", share, 0, 1)
    tokenizer = Tokenizer(pack, plain=learner.plain_tokens)
    sentences = [line for e in examples if e.words is not None for line in e.text.split("\n")]
    tokenizer = replace(tokenizer, splitter=Splitter.train(sentences, tokenizer))
    unruled = replace(tokenizer, splitter=replace(tokenizer.splitter, rules=False))
    cut = _names_cut(examples, tokenizer) - _names_cut(examples, unruled)
    if cut >= max(_FEWEST_CUT, _MOST_CUT * sum(len(example.entities) for example in examples)):
        tokenizer = unruled

    # Every 1 / share-th document; the copies follow the originals.
    due = np.flatnonzero(np.diff(np.floor(np.arange(len(examples) + 1) * share))).tolist()
    examples = [*examples, *in_capitals([examples[at] for at in due], pack, _CAPITALS_WEIGHT)]
    tokens, gold, known = align(examples, tokenizer)
    induced = Patterns.induce(tokens, gold, pack, patterns, known=known)
    if engine == "rbf":  # It cannot overrule a match, so doubtful patterns must go.
        induced = induced.precise()
    weight = np.array([example.weight for example in examples], np.float32)
    first_pass = np.array([example.first_pass for example in examples])
    originals = ((e.original or e.text).encode(errors="replace") for e in examples)
    family = np.array([zlib.crc32(text) for text in originals])
    corpus = Labelled(tokens, induced.match(tokens), gold, known, weight, first_pass, family)
    return Recognizer(tokenizer, induced, learner.train(corpus, pack, options), dict(card or {}))


def _names_cut(examples: Sequence[Example], tokenizer: Tokenizer) -> int:
    """How many names have a sentence's end inside them."""
    stopped = [e for e in examples if any(". " in e.text[a:b] for a, b, _ in e.entities)]
    tokens = tokenizer([example.text for example in stopped])
    stops = tokens.end[tokens.marks & SENTENCE_END > 0]
    return sum(
        bool(stops.searchsorted(origin + start, "right") < stops.searchsorted(origin + end))
        for example, origin in zip(stopped, tokens.origin, strict=False)
        for start, end, _ in example.entities
    )


def checked_language(code: str) -> Language:
    """The language of a model that is to be made."""
    if not re.fullmatch("[a-z]{2,3}", code):
        raise OnomaError(f"the language must be an ISO 639 code such as el or nl, not {code!r}")
    return Language(code)


def in_capitals(
    examples: Sequence[Example], language: Language, weight: float = 1
) -> list[Example]:
    """The examples as a headline would print them, less any whose length that would change."""
    texts = (text.upper() for text in fold([example.text for example in examples], language))
    return [
        example.rewritten(text, weight=example.weight * weight)
        for example, text in zip(examples, texts, strict=True)
        if len(text) == len(example.text)
    ]


def align(
    examples: Sequence[Example], tokenizer: Tokenizer, types: Sequence[str] | None = None
) -> tuple[Tokens, TokenSpans, Array]:
    """Tokenise the examples. Returns the tokens, the names, and which tokens' labels are known.

    A name that starts or ends inside a token takes the whole token. Of two that overlap, the first
    is kept, or the longer if they start together. A name over a line end is left unknown.
    """
    tokens = tokenizer([e.text for e in examples], [e.titled for e in examples])
    types = tuple(types or sorted({entity.type for e in examples for entity in e.entities}))
    origins = tokens.origin.tolist()
    names = sorted(
        (origin + start, -(origin + end), types.index(type_))
        for example, origin in zip(examples, origins, strict=False)
        for start, end, type_ in example.entities
    )
    opens, closes, labels = np.array(names, np.int64).reshape(-1, 3).T
    start, end = _covering(tokens, opens, -closes)
    apart = _apart(start, end)
    start, end, labels = start[apart], end[apart], labels[apart]

    stretches = [
        (origin + first, origin + last)
        for example, origin in zip(examples, origins, strict=False)
        for first, last in ([(0, len(example.text))] if example.known is None else example.known)
    ]
    known = paint(len(tokens), *_covering(tokens, *np.array(stretches, np.int64).reshape(-1, 2).T))
    known |= paint(len(tokens), start, end)
    line_ends = np.r_[0, np.cumsum(tokens.marks & PARAGRAPH_END > 0)]
    whole = line_ends[end - 1] == line_ends[start]
    known &= ~paint(len(tokens), start[~whole], end[~whole])
    start, end, labels = start[whole], end[whole], labels[whole]
    # The labels know better than the splitter that a name does not end a sentence midway.
    inner = np.flatnonzero(paint(len(tokens), start, end - 1))
    tokens.marks[inner] &= ~np.uint8(SENTENCE_END)
    tokens.marks[inner + 1] &= ~np.uint8(SENTENCE_START)
    sure = np.ones(len(start), np.float32)
    return tokens, TokenSpans(types, start, end, labels.astype(np.int16), sure), known


def _apart(start: Array, end: Array) -> list[int]:
    """The spans, which are in order, that overlap no earlier one that is kept."""
    kept, reached = [], 0
    for at, (first, stop) in enumerate(zip(start.tolist(), end.tolist(), strict=True)):
        if reached <= first < stop:
            kept.append(at)
            reached = stop
    return kept


def _covering(tokens: Tokens, opens: Array, closes: Array) -> tuple[Array, Array]:
    start, end = np.searchsorted(tokens.end, opens, "right"), np.searchsorted(tokens.start, closes)
    return start.astype(np.int32), np.maximum(start, end).astype(np.int32)
