"""Gives each name of each document its entity."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.arrays import Array, offsets
from onoma.models.knowledge import knowledge
from onoma.models.linking.countries import part_by_country
from onoma.models.linking.entities import find_items, firm_items, identify, pin
from onoma.models.linking.groups import best, combine, encode
from onoma.models.linking.names import Names, by_language, read_names
from onoma.models.linking.overrides import Overrides, overrides
from onoma.models.linking.reasons import LABELS, Reason, doubt
from onoma.models.linking.showing import shown_names
from onoma.models.names.keys import hash_names
from onoma.models.text.hashing import KeyIndex

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases

LINK = pa.struct(
    [
        ("entity_id", pa.string()),
        ("type", pa.string()),
        ("entity_name", pa.string()),
        ("reason", pa.string()),
        ("item", pa.int32()),  # A row of the knowledge table, if this document vouches for it.
    ]
)
"""The entity of one name of a document."""


def choose(
    documents: pa.Table, proposals: pa.Table, aliases: "Aliases | None" = None
) -> pa.ListArray:
    """A list of LINK for each document, aligned with its `names`.

    `documents` is as for `to_blocks`; `proposals` has at least all of theirs.
    """
    bounds = offsets(pc.list_value_length(documents["names"]).fill_null(0).to_numpy())
    links, places = [pa.array([], LINK)], [bounds[:0]]
    for language, chosen, part in by_language(documents):
        names, values = read_names(part, language)
        if len(values):
            user = overrides(aliases, language)
            reason = pin(names, user)
            linked, sense, likely = _follow(names, part["document"].to_numpy(), proposals, reason)
            links.append(_links(linked, values, sense, likely, reason, user))
            places.append(
                np.arange(len(values)) + (bounds[chosen] - names.bounds[:-1])[names.owner]
            )
    found = links[-1]
    if len(links) > 2:
        found = pa.concat_arrays(links).take(np.argsort(np.concatenate(places)))
    return pa.ListArray.from_arrays(bounds.astype(np.int32), found)


def _follow(
    names: Names, documents: Array, proposals: pa.Table, reason: Array
) -> tuple[Names, Array, Array]:
    """`names` as their surest proposals have them, their senses and their likely items.

    It updates `reason`.
    """
    asked = proposals["document"].to_numpy()
    owner = KeyIndex(combine(documents, documents)).find(combine(asked, asked))
    proposals = proposals.filter(owner >= 0)
    name = names.bounds[owner[owner >= 0]] + proposals["position"].to_numpy()
    why = proposals["reason"].to_numpy()
    (string, strings), (type, types) = encode(proposals["name"]), encode(proposals["type"])
    ties = combine(
        hash_names(strings)[string], hash_names(types)[type], proposals["sense"].to_numpy()
    )
    chosen = best(name, len(reason), doubt(why), ties, proposals["item"].to_numpy())
    at = np.flatnonzero((chosen >= 0) & (reason == Reason.OWN))
    every = list(dict.fromkeys(names.types + types))
    new_type, new_string, chosen = names.type.copy(), names.string.copy(), chosen[at]
    new_type[at] = np.array([*map(every.index, types)], np.int64)[type[chosen]]
    new_string[at], reason[at] = len(names.strings) + string[chosen], why[chosen]
    sense, likely = np.zeros(len(reason), np.uint64), np.full(len(reason), -1, np.int32)
    sense[at], likely[at] = (proposals[column].to_numpy()[chosen] for column in ("sense", "item"))
    strings = names.strings + strings
    linked = replace(names, type=new_type, types=every, string=new_string, strings=strings)
    return linked, sense, likely


def _links(
    names: Names,
    values: pa.StructArray,
    sense: Array,
    likely: Array,
    reason: Array,
    user: Overrides | None,
) -> pa.StructArray:
    form, item = names.reading[0], find_items(names, reason, likely)
    reason[(reason == Reason.SIMILAR) & (item < 0)] = Reason.OWN
    countries = part_by_country(names, form, item, sense, reason)
    found = identify(names, form, names.type, sense, item, user)
    firm = firm_items(names, reason, item)
    reason[(item >= 0) & ((reason == Reason.OWN) | (reason == Reason.AMBIGUOUS))] = Reason.KNOWLEDGE
    entity = pa.array(found.of_name)
    columns = [
        pa.array(found.id, pa.string()).take(entity),
        pa.array(found.types, pa.string()).take(found.type[found.of_name]),
        shown_names(names, values.field("name"), found, item, reason, countries),
    ]
    if user:
        unlinked = (reason == Reason.OWN) | (reason == Reason.KNOWLEDGE)
        reason[unlinked & np.isin(found.of_name, [*found.claimed])] = Reason.SAME_NAME
        given, pinned = map(values.field, ("name_id", "type", "name")), reason < Reason.OWN
        columns = [pc.if_else(pinned, *pair) for pair in zip(given, columns, strict=True)]
        firm = _by_wikidata_id(columns[0], firm)
    columns += [pa.array(LABELS).take(reason), pa.array(firm, pa.int32(), mask=firm < 0)]
    return pa.StructArray.from_arrays(columns, fields=list(LINK))


def _by_wikidata_id(ids: pa.Array, item: Array) -> Array:
    """`item`, but an id of the user's that is Wikidata's decides on it."""
    stated = pc.match_substring_regex(ids, r"^Q[1-9][0-9]{0,8}$")
    found = knowledge().with_ids(pc.if_else(stated, ids, None), pa.nulls(len(ids), pa.int32()))
    return np.where(stated.to_numpy(zero_copy_only=False), found, item)
