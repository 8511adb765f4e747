"""Dates found by a language pack's rules, beside what an engine has learned."""

from functools import cache

import numpy as np

from onoma.models.arrays import Array, spread
from onoma.models.languages import Language
from onoma.models.spans import TokenSpans
from onoma.models.temporal.matcher import Matcher
from onoma.models.temporal.patterns import TYPES
from onoma.models.temporal.syntax import LABELS
from onoma.models.temporal.vocabulary import full_vocabulary
from onoma.models.text.tokens import Tokens

CONFIDENCE = {"sure": 0.98, "always": 0.95, "unlearned": 0.88}
"""Each list of rules' precision on development data, which `benchmarks.dates --quick` prints.
They must differ, since a match's confidence also tells which list it is from."""


def add_rule_dates(
    tokens: Tokens, spans: TokenSpans, language: Language, learned: bool
) -> TokenSpans:
    """`spans` with the rules' dates and times added. `learned`: the engine was trained on dates.

    A match replaces the dates, times and MISC spans within it and joins a date that it overlaps.
    It yields to other names, and to any name that reaches beyond it. A `sure` match, such as a
    full date, yields only to a longer organisation or place; other names are cut back to fit.
    A NONE rule removes the dates and times within its match.
    """
    matcher, confidence = _rules(language, learned)
    if not len(confidence):
        return spans
    start, end, rule = matcher.find(tokens)
    matches = TokenSpans(LABELS, start, end, matcher.labels[rule], confidence[rule])
    vetoes = matches.type == LABELS.index("NONE")
    return _merge(_select(matches, ~vetoes), _spared(spans, _select(matches, vetoes)))


def _select(spans: TokenSpans, chosen: Array) -> TokenSpans:
    columns = (spans.start, spans.end, spans.type, spans.confidence)
    return TokenSpans(spans.types, *(column[chosen] for column in columns))


def _spared(spans: TokenSpans, vetoes: TokenSpans) -> TokenSpans:
    """`spans` without the dates and times that lie within a veto."""
    veto, span = _overlaps(vetoes, spans)
    within = (vetoes.start[veto] <= spans.start[span]) & (spans.end[span] <= vetoes.end[veto])
    temporal = np.array([name in TYPES for name in spans.types], bool)[spans.type[span]]
    kept = np.ones(len(spans.start), bool)
    kept[span[within & temporal]] = False
    return _select(spans, kept)


def _merge(found: TokenSpans, spans: TokenSpans) -> TokenSpans:
    types = (*spans.types, *(name for name in TYPES if name not in spans.types))
    code = np.array([types.index(name) for name in TYPES], np.int16)[found.type]
    match, span = _overlaps(found, spans)

    def is_one_of(*names: str) -> Array:
        chosen: Array = np.array([name in names for name in types])[spans.type[span]]
        return chosen

    # Each of these has an entry for each pair of a match and a span that overlap.
    before, after = found.start[match] - spans.start[span], spans.end[span] - found.end[match]
    within, holds = (before <= 0) & (after <= 0), (before >= 0) & (after >= 0)
    temporal, alike = is_one_of(*TYPES), spans.type[span] == code[match]
    sure = found.confidence[match] == np.float32(CONFIDENCE["sure"])
    name_wins = np.where(
        sure, holds & ~within & is_one_of("ORGANIZATION", "LOCATION"), ~(within & is_one_of("MISC"))
    )
    added = np.ones(len(code), bool)
    added[match[np.where(temporal, holds & (alike | ~within), name_wins)]] = False

    start, end = spans.start.copy(), spans.end.copy()
    joins = added[match] & alike
    # A span that two matches would join goes to neither: it is cut back like a name.
    joins &= np.bincount(span[added[match]], minlength=len(start))[span] == 1
    cut = added[match] & ~joins & ~holds
    start[span[cut & (before <= 0)]] = found.end[match[cut & (before <= 0)]]
    end[span[cut & (before > 0)]] = found.start[match[cut & (before > 0)]]
    end[span[added[match] & ~cut]] = 0
    np.minimum.at(found.start, match[joins], spans.start[span[joins]])
    np.maximum.at(found.end, match[joins], spans.end[span[joins]])

    kept = start < end
    order = np.argsort(np.concatenate((start[kept], found.start[added])), kind="stable")
    old = (start, end, spans.type, spans.confidence)
    new = (found.start, found.end, code, found.confidence)
    joined = (np.concatenate((a[kept], b[added]))[order] for a, b in zip(old, new, strict=True))
    return TokenSpans(types, *joined)


def _overlaps(found: TokenSpans, spans: TokenSpans) -> tuple[Array, Array]:
    """Each pair of a match and a span that share a token, as two arrays of indices."""
    first = np.searchsorted(spans.end, found.start, "right")
    count = np.searchsorted(spans.start, found.end) - first
    return spread(first, count)


@cache
def _rules(language: Language, learned: bool) -> tuple[Matcher, Array]:
    pack = language.data("dates").get("rules", {})
    lists = [name for name in CONFIDENCE if not (learned and name == "unlearned")]
    rules = [(source, name) for name in lists for source in pack.get(name, [])]
    whole = [name == "unlearned" and not source.startswith("NONE") for source, name in rules]
    matcher = Matcher([source for source, _ in rules], language, full_vocabulary(language), whole)
    return matcher, np.array([CONFIDENCE[name] for _, name in rules], np.float32)
