"""Takes out of names the capitalised offices that a model swallows: «Fred Amoroso Presidente»."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from onoma.models.languages import Language
from onoma.models.linking import link_mentions
from onoma.models.mentions import Mention, normalize
from onoma.models.names.aliases import Aliases
from onoma.models.spans import Spans
from onoma.models.text.tokenizer import fold

_OFFICES = ("presidentOf", "vicePresidentOf", "ceoOf")
"""Other roles are also words in names: «Head & Shoulders», «Diario Líder»."""


def without_offices(
    text: str, mentions: Sequence[Mention], language: Language, aliases: Aliases | None = None
) -> Sequence[Mention]:
    """`mentions`, with each office left in the text between them, where it suggests a relation."""
    if not language.data("relations"):
        return mentions
    trimmed = []
    for mention, folded in zip(mentions, fold([m.text for m in mentions], language), strict=True):
        found = _around_name(language).fullmatch(folded)
        if not found or len(folded) != len(mention.text):
            trimmed.append(mention)
        elif found["name"]:
            start, end = (mention.start + at for at in found.span("name"))
            trimmed.append(mention._replace(start=start, end=end))
    if trimmed == list(mentions):
        return mentions
    types = tuple(sorted({mention.type for mention in trimmed}))
    rows = [(0, m.start, m.end, types.index(m.type), m.confidence, m.sentence) for m in trimmed]
    dtypes = (np.int32, np.int32, np.int32, np.int16, np.float32, np.int32)
    columns = zip(np.array(rows).reshape(-1, len(dtypes)).T, dtypes, strict=True)
    spans = Spans(types, *(column.astype(dtype) for column, dtype in columns))
    named = normalize([text], spans, language, aliases=aliases)
    return link_mentions([text], named, language, aliases=aliases).per_document()[0]


@cache
def _around_name(language: Language) -> re.Pattern[str]:
    pack = language.data("relations")
    office, of = fold(["|".join(pack["roles"][role] for role in _OFFICES), pack["of"]], language)
    return re.compile(rf"(?:(?:{office})(?: (?:{of}))?(?: |$))?(?P<name>.*?)(?:,? (?:{office}))?")
