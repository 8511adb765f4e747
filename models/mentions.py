"""From spans to mentions: each name gets its entity, and each date its value."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, repeat
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.entities import name_entities
from onoma.models.names.variants import Joined
from onoma.models.spans import Spans
from onoma.models.temporal.values import resolve_spans
from onoma.models.text.wrapping import Unwrapped, unwrap

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases

_SHARED = 1 << 14
"""Few articles have more characters."""
_STEPS = 10_000
"""A confidence has four decimals."""


class Mention(NamedTuple):
    """A name or a date in a text; `text[start:end]` is the mention as printed."""

    start: int
    end: int
    type: str
    text: str
    confidence: float
    sentence: int
    name: str | None
    """The entity's name in the nominative; None for a date or time."""
    entity_id: str | None
    value: str | None
    """A date or time in ISO 8601; None for a name, or where it cannot be told."""
    date_start: datetime.date | None
    date_end: datetime.date | None
    """Inclusive."""


@dataclass(frozen=True, slots=True)
class Mentions:
    """The mentions of a batch, a column a field. Each list has an entry for each of `spans`."""

    documents: int
    """How many texts the batch has."""
    spans: Spans
    text: list[str]
    name: list[str | None]
    entity_id: list[str | None]
    value: list[str | None]
    date_start: list[datetime.date | None]
    date_end: list[datetime.date | None]
    key: Array
    """uint64: equal where the ids were equal before linking; 0 for a date."""
    cue: Array
    """int32: what the words before a name say of it; see `names.cues`."""
    joined: Joined
    """The texts as they were read, with hard-wrapped lines flowing."""
    flowing: Spans
    """`spans`, as they stand there."""

    def __len__(self) -> int:
        return len(self.spans)

    def per_document(self) -> list[list[Mention]]:
        """A list of mentions for each text of the batch."""
        spans = self.spans
        steps = np.rint(spans.confidence.astype(np.float64) * _STEPS)
        rows = zip(
            _numbers(spans.start),
            _numbers(spans.end),
            np.array(spans.types, object)[spans.type].tolist(),
            self.text,
            _confidences().take(steps.astype(np.int64), mode="clip").tolist(),
            spans.sentence.tolist(),
            self.name,
            self.entity_id,
            self.value,
            self.date_start,
            self.date_end,
            strict=True,
        )
        # Mention's own constructor is Python code, and is slower than this.
        mentions: list[Mention] = list(map(tuple.__new__, repeat(Mention), rows))
        bounds = np.searchsorted(spans.document, np.arange(self.documents + 1)).tolist()
        return [mentions[first:last] for first, last in pairwise(bounds)]


def _numbers(offsets: Array) -> list[int]:
    """`offsets` as Python's numbers. The small ones are shared, and so need no memory."""
    numbers, large = _small_numbers().take(offsets, mode="clip"), offsets >= _SHARED
    numbers[large] = offsets[large]
    return cast(list[int], numbers.tolist())


@cache
def _small_numbers() -> Array:
    return np.arange(_SHARED).astype(object)


@cache
def _confidences() -> Array:
    """Every confidence as a Python float, for mentions to share."""
    return (np.arange(_STEPS + 1) / _STEPS).astype(object)


def normalize(
    texts: Sequence[str],
    spans: Spans,
    language: Language,
    dates: Sequence[datetime.date | None] | None = None,
    aliases: "Aliases | None" = None,
    flowing: Unwrapped | None = None,
) -> Mentions:
    """Name the entities and resolve the dates of `spans`, in texts published on `dates`.

    `flowing` is what `unwrap` makes of the texts, if that is known.
    """
    flowing = flowing or unwrap(texts, language)
    spans = flowing.unwrapped_spans(spans)
    read, text, name, entity_id, key, cue, joined = name_entities(
        flowing.texts, spans, language, aliases, dates
    )
    values = resolve_spans(flowing.texts, read, language, dates)
    spans, text = flowing.printed_spans(read, text)
    value, first, last = (list(map(itemgetter(at), values)) for at in range(3))
    columns = text, name, entity_id, value, first, last, key, cue
    return Mentions(len(texts), spans, *columns, joined, read)
