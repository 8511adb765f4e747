"""Gives each name of each document its entity."""

from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.arrays import Array, offsets
from onoma.models.linking.blocks import Names, block_rows, memberships, read_names
from onoma.models.linking.deciding import link_blocks
from onoma.models.linking.groups import best, combine, encode, number, total
from onoma.models.linking.parsing import PERSON, kinds, parse_column
from onoma.models.linking.reasons import LABELS, Reason
from onoma.models.names.keys import entity_ids, hash_names
from onoma.models.text.hashing import KeyIndex

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases

LINK = pa.struct(
    [
        ("entity_id", pa.string()),
        ("type", pa.string()),
        ("entity_name", pa.string()),
        ("reason", pa.string()),
        ("item", pa.int32()),  # A row of the knowledge table, or null.
    ]
)
"""The entity of one name of a document."""


def choose(
    documents: pa.Table, proposals: pa.Table | None = None, aliases: "Aliases | None" = None
) -> pa.ListArray:
    """A list of LINK for each document, aligned with its `names`.

    `documents` is as for `to_blocks`. Without `proposals`, each document is an archive of its own.
    """
    sizes = pc.list_value_length(documents["names"]).fill_null(0).to_numpy()
    bounds = offsets(sizes)
    links, places = [pa.array([], LINK)], [bounds[:0]]
    for names in read_names(documents):
        own = _within_documents(names, aliases) if proposals is None else proposals
        links.append(_links(names, own, aliases))
        shift = bounds[names.chosen] - names.bounds[:-1]
        places.append(np.arange(len(names.owner)) + shift[names.owner])
    values = links[-1]
    if len(links) > 2:
        values = pa.concat_arrays(links).take(np.argsort(np.concatenate(places)))
    return pa.ListArray.from_arrays(bounds.astype(np.int32), values)


def _within_documents(names: Names, aliases: "Aliases | None") -> pa.Table:
    name, block, by = memberships(names)
    block = combine(block, names.owner[name])
    group, first = number(block)
    shared = total(group, len(first))[group] > 1
    return link_blocks(block_rows(names, name[shared], block[shared], by[shared]), None, aliases)


def _proposed(names: Names, proposals: pa.Table) -> tuple[Array, pa.Table]:
    """The names that have proposals, and the surest for each."""
    documents = KeyIndex(combine(*[names.documents["document"].to_numpy()] * 2))
    owner = documents.find(combine(*[proposals["document"].to_numpy()] * 2))
    proposals = proposals.filter(owner >= 0)
    name = names.bounds[owner[owner >= 0]] + proposals["position"].to_numpy()
    reason = proposals["reason"].to_numpy()
    # A block that had nothing to say but how to spell a name gives way to any link.
    sureness = np.where(reason == Reason.SAME_NAME, len(Reason), reason)
    hashes = [
        hash_names(strings)[index]
        for index, strings in map(encode, proposals.select(["name", "type"]).columns)
    ]
    chosen = best(name, len(names.owner), sureness, combine(*hashes))
    return np.flatnonzero(chosen >= 0), proposals.take(chosen[chosen >= 0])


def _links(names: Names, proposals: pa.Table, aliases: "Aliases | None") -> pa.StructArray:
    at, proposals = _proposed(names, proposals)
    source = np.arange(len(names.owner))
    source[at] = len(source) + np.arange(len(at))
    name, type_name = (
        pa.concat_arrays([names.values.field(column), *proposals[column].chunks]).take(source)
        for column in ("name", "type")
    )
    type, types = encode(type_name)
    form, parsed = parse_column(*encode(name), kinds(types)[type] == PERSON, names.language)
    reason = np.full(len(source), Reason.OWN)
    reason[at] = proposals["reason"].to_numpy()
    entity, first = number(combine(form, type))
    ids = pa.array(entity_ids(types, type[first], parsed.key[form[first]]), pa.string())
    columns = [
        ids.take(entity),
        type_name,
        name,
        pa.array(LABELS).take(reason),
        pa.nulls(len(source), pa.int32()),
    ]
    return pa.StructArray.from_arrays(columns, fields=list(LINK))
