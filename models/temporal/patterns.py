"""Temporal patterns induced from a labelled corpus (first paper, §2.2)."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.spans import TokenSpans
from onoma.models.temporal.matcher import Matcher
from onoma.models.temporal.syntax import LABELS, MAX_DIGITS, escape
from onoma.models.temporal.vocabulary import vocabulary
from onoma.models.text.tokenizer import fold
from onoma.models.text.tokens import Tokens

TYPES = LABELS[:2]
MIN_PRECISION = 0.1
"""An induced pattern that is right less often only hides better ones; set on elNER-18 dev."""
_MAX_TOKENS = 20
_YEARS = range(1700, 2100)
_NUMBER = re.compile(r"([0-9]*)(.*)", re.DOTALL)

_Steps = tuple[str, ...]
"""A pattern with `#` for each number."""
_Sizes = tuple[int, ...]
"""How many digits each of those numbers has; 0 stands for four that could be a year."""


class Patterns:
    """Patterns, each with its precision on the corpus that it came from."""

    def __init__(
        self, sources: Sequence[str], precision: Sequence[float], language: Language
    ) -> None:
        self.sources, self.language = list(sources), language
        self.precision = np.array(precision, np.float32)
        self._matcher = Matcher(self.sources, language)

    @classmethod
    def induce(
        cls,
        tokens: Tokens,
        gold: TokenSpans,
        language: Language,
        extra: Sequence[str] = (),
        min_count: int = 2,
        known: Array | None = None,
    ) -> Self:
        """Generalise the corpus's DATE and TIME spans, keeping what was seen `min_count` times.

        `extra` holds the user's own patterns, which are always kept; empty lines and those that
        open with `//` are skipped. Precision is measured where `known` (bool [token]) is true.
        """
        own = [line.strip() for line in extra if line.strip() and line.strip()[:2] != "//"]
        labels = np.array([TYPES.index(t) if t in TYPES else -1 for t in gold.types], int)[
            gold.type
        ]
        columns = (column[labels >= 0].tolist() for column in (gold.start, gold.end, labels))
        spans = list(zip(*columns, strict=True))
        induced = _induce(tokens, spans, language, min_count)
        sources = own + list(induced)
        family = np.array([*range(len(own)), *(len(own) + f for f in induced.values())], int)
        # Dropping a pattern hands its matches to others, so those are measured again.
        while True:
            matcher = Matcher(sources, language)
            precision = _precision(matcher, tokens, set(spans), family, len(own), known)
            kept = (precision >= MIN_PRECISION) | (family < len(own))
            if kept.all():
                return cls(sources, precision.round(3).tolist(), language)
            sources, family = [sources[at] for at in np.flatnonzero(kept)], family[kept]

    def match(self, tokens: Tokens) -> TokenSpans:
        """The longest matches, from left to right; `confidence` is the pattern's precision."""
        start, end, pattern = self._matcher.find(tokens)
        label = self._matcher.labels[pattern]
        kept = label < len(TYPES)
        return TokenSpans(TYPES, start[kept], end[kept], label[kept], self.precision[pattern[kept]])

    def precise(self, threshold: float = 0.4) -> Self:
        """Only the patterns at least this precise, for an engine that takes matches as final."""
        kept = np.flatnonzero(self.precision >= threshold)
        sources = [self.sources[at] for at in kept]
        return type(self)(sources, self.precision[kept].tolist(), self.language)

    def to_json(self) -> dict[str, Any]:
        """What a model file keeps."""
        return {
            "patterns": self.sources,
            "precision": [round(p, 3) for p in self.precision.tolist()],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], language: Language) -> Self:
        """The inverse of `to_json`."""
        return cls(data["patterns"], data["precision"], language)

    def __len__(self) -> int:
        return len(self.sources)


def _induce(
    tokens: Tokens, spans: list[tuple[int, int, int]], language: Language, min_count: int
) -> dict[str, int]:
    """Each pattern with the number of its family: those that differ only in digit lengths."""
    type_of: dict[str, str] = {}
    for name, words in vocabulary(language).items():
        for word in fold(list(words), language):
            type_of.setdefault(word.replace(".", "") or word, f"<{name}>")
    spellings = tokens.words.spellings()
    seen: dict[_Steps, Counter[tuple[int, _Sizes]]] = defaultdict(Counter)
    for start, end, label in spans:
        if end - start <= _MAX_TOKENS:
            spelled = [spellings[word] for word in tokens.word[start:end]]
            steps, sizes = _generalise(spelled, type_of)
            seen[steps][label, sizes] += 1
    patterns: dict[str, int] = {}
    for family, (steps, counts) in enumerate(sorted(seen.items(), key=lambda s: -s[1].total())):
        if counts.total() < min_count:
            break
        # A common spelling has a pattern, and so a precision, of its own. The paper's merged
        # pattern comes after these and takes the rest.
        for (label, sizes), count in counts.most_common():
            if count >= min_count:
                numbers = [f"#{{{n}}}" if n else f"#{{4}}[{_YEARS[0]}-{_YEARS[-1]}]" for n in sizes]
                patterns[_write(label, steps, numbers)] = family
        label = int(2 * sum(label for label, _ in counts.elements()) > counts.total())
        slots = zip(*(sizes for _, sizes in counts), strict=True)
        merged = ["#{" + ",".join(sorted({str(n or 4) for n in slot})) + "}" for slot in slots]
        patterns[_write(label, steps, merged)] = family
    return patterns


def _generalise(words: list[str], type_of: dict[str, str]) -> tuple[_Steps, _Sizes]:
    steps, sizes = [], []
    for word in words:
        digits, rest = _NUMBER.findall(word)[0]
        steps.append(("#" if digits else "") + type_of.get(rest, escape(rest)))
        if digits:
            year = len(digits) == 4 and int(digits) in _YEARS
            sizes.append(0 if year else min(len(digits), MAX_DIGITS))
    return tuple(steps), tuple(sizes)


def _write(label: int, steps: _Steps, numbers: list[str]) -> str:
    left = iter(numbers)
    written = (next(left) + step[1:] if step[0] == "#" else step for step in steps)
    return f"{TYPES[label]}: {' '.join(written)}"


def _precision(
    matcher: Matcher,
    tokens: Tokens,
    gold: set[tuple[int, int, int]],
    family: Array,
    own: int,
    known: Array | None,
) -> Array:
    """The share of each pattern's matches that are gold spans; its family's counts as one more."""
    found = np.array(matcher.find(tokens))
    start, end, pattern = found if known is None else found[:, known[found[0]]]
    spans = zip(start.tolist(), end.tolist(), matcher.labels[pattern].tolist(), strict=True)
    right = np.bincount(pattern, [float(span in gold) for span in spans], len(family))
    matches = np.bincount(pattern, minlength=len(family))
    prior = np.bincount(family, right)[family] / (np.bincount(family, matches)[family] + 1)
    precision: Array = (right + prior) / (matches + 1)
    # The user's word is taken for their own patterns: the corpus may not label what they find.
    precision[:own] = 1
    return precision
