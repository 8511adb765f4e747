"""Links mentions with no archive behind them: by their own document and the knowledge table."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from onoma.models.languages import Language
from onoma.models.linking.choosing import choose
from onoma.models.linking.description import describe_mentions
from onoma.models.linking.groups import encode
from onoma.models.mentions import Mentions

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases


def link_mentions(
    texts: Sequence[str],
    mentions: Mentions,
    language: Language,
    dates: Sequence[datetime.date | None] | None = None,
    aliases: "Aliases | None" = None,
) -> Mentions:
    """What `normalize` gave, with each name's `entity_id` and type those of its entity."""
    names, place = describe_mentions(mentions, language)
    if not len(names.values):
        return mentions
    documents = pa.table(
        {
            "document": np.arange(len(texts)),
            "published": pa.array([None] * len(texts) if dates is None else dates, pa.date32()),
            "language": pa.repeat(language.code, len(texts)),
            "names": names,
        }
    )
    links, spans = choose(documents, None, aliases, usual_names=False).values, mentions.spans
    entity, ids = encode(links.field("entity_id"))
    type, found = encode(links.field("type"))
    types = tuple(dict.fromkeys([*spans.types, *found]))
    linked = np.array([*map(types.index, found)], np.int16)[type[place]]
    return replace(
        mentions,
        spans=replace(spans, types=types, type=np.where(place < 0, spans.type, linked)),
        entity_id=np.array([*ids, None], object)[np.append(entity, -1)[place]].tolist(),
    )
