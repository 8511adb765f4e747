"""Finding a phrase in the pool, or among the answers, whatever its case and accents."""

import numpy as np

from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import DROP, Answer
from onoma.models.active.pool import NO_NAME, Span
from onoma.models.text.tokenizer import fold
from onoma.models.text.tokens import PARAGRAPH_END

_TITLE = 200
"""Characters of a headline that are shown."""


def unanswered_places(ledger: Ledger, phrase: str) -> list[Span]:
    """Where `phrase` stands with neither an answer nor a skip, in random order."""
    tokens, labels = ledger.pool.tokens, ledger.labels
    words = ledger.start.tokenizer([phrase])
    keys = words.words.key[words.word]
    if not 0 < len(keys) <= len(tokens):
        return []
    starts = tokens.word[: len(tokens) - len(keys) + 1]
    places = np.flatnonzero((tokens.words.key == keys[0])[starts])
    for step, key in enumerate(keys):
        at = places + step
        goes_on = (step == len(keys) - 1) | (tokens.marks[at] & PARAGRAPH_END == 0)
        same = tokens.words.key[tokens.word[at]] == key
        places = places[same & goes_on & (labels.stage[at] == 0) & ~labels.skipped[at]]
    shuffled = np.random.default_rng(0).permutation(places).tolist()
    return [Span(at, at + len(keys), NO_NAME) for at in shuffled]


def matching_answers(ledger: Ledger, query: str) -> list[tuple[int, Answer]]:
    """The standing answers whose words or type hold each word of `query`, the latest first."""
    answers = list(reversed(ledger.standing().items()))
    lines = [query, *(" ".join(in_words(ledger, answer)) for _, answer in answers)]
    wanted, *folded = fold(lines, ledger.start.language)
    return [
        pair
        for pair, line in zip(answers, folded, strict=True)
        if all(word in line for word in wanted.split())
    ]


def in_words(ledger: Ledger, answer: Answer) -> tuple[str, str]:
    """What was answered about, and what was said of it."""
    if answer.reason == DROP:
        return heading(ledger, answer.document), "article dropped"
    text = ledger.pool.documents[answer.document].text[answer.start : answer.end]
    return text, "skipped" if answer.skipped else answer.type or "not a name"


def heading(ledger: Ledger, number: int) -> str:
    """A document's headline, or else its id."""
    document = ledger.pool.documents[number]
    return document.text.partition("\n")[0][:_TITLE] if document.titled else document.id or ""
