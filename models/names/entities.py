"""Gives each mention its entity: the nominative, joined within the document, and an id."""

import datetime
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.acronyms import join_acronyms
from onoma.models.names.alias_matching import day_number
from onoma.models.names.forms import TEMPORAL
from onoma.models.names.initials import join_initials
from onoma.models.names.keys import as_ids, entity_keys, hash_names
from onoma.models.names.persons import join_persons
from onoma.models.names.variants import Joined, Variants, read_variants
from onoma.models.spans import Spans
from onoma.models.text.hashing import KeyIndex, mix_each

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases


class Named(NamedTuple):
    """Spans, and a list entry for each. Dates and times have no name or id."""

    spans: Spans
    text: list[str]
    name: list[str | None]
    entity_id: list[str | None]
    key: Array
    cue: Array
    joined: Joined


def name_entities(
    texts: Sequence[str],
    spans: Spans,
    language: Language,
    aliases: "Aliases | None" = None,
    dates: Sequence[datetime.date | None] | None = None,
) -> Named:
    """Name the entities of `spans`. Nothing is remembered from one document to the next."""
    joined = Joined.of(texts)
    spans = join_initials(joined, spans, language)
    if aliases is not None:
        days = np.array(list(map(day_number, dates or [None] * len(texts))), np.int64)
        spans = aliases.matcher(language).add_found(texts, joined, spans, days)
    # An alias may also turn what was taken for a date into a name: «17 Νοέμβρη».
    names = np.array([aliases is not None or type not in TEMPORAL for type in spans.types], bool)
    text, variants = read_variants(joined, spans, np.flatnonzero(names[spans.type]), language)
    document = spans.document[variants.mentions]
    target = join_persons(variants, document, language)
    join_acronyms(joined, spans, variants, target, language)
    _respell(variants, document, target)

    # Row 0 is for the spans that are no names.
    row = np.zeros(len(spans), np.int64)
    row[variants.mentions] = target + 1
    name = np.array([None, *variants.forms.name], object)[row]
    keys = entity_keys(spans.types, variants.type, variants.forms.key)
    entity_id = np.array([None, *as_ids(keys)], object)[row]
    key, cue = np.append(np.uint64(0), keys)[row], np.zeros(len(spans), np.int32)
    cue[variants.mentions] = variants.cue
    if aliases is None:
        return Named(spans, text, name.tolist(), entity_id.tolist(), key, cue, joined)
    spans, kept = aliases.matcher(language).apply(spans, variants, target, name, entity_id, days)
    text, ids = np.array(text, object)[kept].tolist(), entity_id[kept].tolist()
    # An id that the aliases give may be any text.
    key = hash_names([id or "" for id in ids]) * entity_id[kept].astype(bool)
    return Named(spans, text, name[kept].tolist(), ids, key, cue[kept], joined)


def _respell(variants: Variants, document: Array, target: Array) -> None:
    """Give an entity one spelling in each document: the commonest that is not in capitals."""
    scope = document.astype(np.uint64) << np.uint64(16) | variants.type[target].astype(np.uint64)
    entity = mix_each(scope, variants.forms.key[target])
    spelling = mix_each(entity, variants.forms.spelling[target])
    first = KeyIndex(spelling).find(spelling)
    uses = np.where(variants.forms.doubtful[target], 0, np.bincount(first)[first])
    order = np.argsort(-np.minimum(uses, 127).astype(np.int8), kind="stable")  # A radix sort.
    target[:] = target[order[KeyIndex(entity[order]).find(entity)]]
