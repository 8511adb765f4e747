"""Gives each name of each document its entity."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.arrays import Array, offsets
from onoma.models.knowledge import knowledge
from onoma.models.languages import Language
from onoma.models.linking.blocks import Names, block_rows, memberships, read_names
from onoma.models.linking.deciding import PROPOSALS, link_blocks
from onoma.models.linking.doubts import Uses
from onoma.models.linking.groups import best, combine, encode, number, sum_hashes, total
from onoma.models.linking.items import item_keys, item_kinds, labels, resolve
from onoma.models.linking.overrides import Overrides, overrides
from onoma.models.linking.parsing import PERSON, Parsed, kinds, parse_column
from onoma.models.linking.periods import days, years
from onoma.models.linking.reasons import LABELS, Reason
from onoma.models.names.keys import entity_ids, hash_names, key_hashes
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
    documents: pa.Table,
    proposals: pa.Table | None = None,
    aliases: "Aliases | None" = None,
    usual_names: bool = True,
) -> pa.ListArray:
    """A list of LINK for each document, aligned with its `names`.

    `documents` is as for `to_blocks`. Without `proposals`, each document is an archive of its own.
    Without `usual_names`, an `entity_name` is never the knowledge table's, which is slow to open.
    """
    sizes = pc.list_value_length(documents["names"]).fill_null(0).to_numpy()
    bounds = offsets(sizes)
    links, places = [pa.array([], LINK)], [bounds[:0]]
    for names in read_names(documents):
        own = _within_documents(names, aliases) if proposals is None else proposals
        links.append(_links(names, own, aliases, usual_names))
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
    if not shared.any():
        return PROPOSALS.empty_table()
    return link_blocks(block_rows(names, name[shared], block[shared], by[shared]), None, aliases)


def _proposed(names: Names, proposals: pa.Table) -> tuple[Array, pa.Table]:
    """The names that have proposals, and the surest for each."""
    if not len(proposals):
        return np.arange(0), proposals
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


def _links(
    names: Names, proposals: pa.Table, aliases: "Aliases | None", usual_names: bool
) -> pa.StructArray:
    values, language = names.values, names.language
    day = days(names.documents["published"])[names.owner]
    reason = np.full(len(day), Reason.OWN)
    user = overrides(aliases, language)
    if user:
        named, apart = user.actions(names.strings, names.string, names.types, names.type, day)
        reason[named], reason[apart] = Reason.ALIAS, Reason.APART
    pinned = reason != Reason.OWN

    at, proposals = _proposed(names, proposals)
    source, free = np.arange(len(day)), ~pinned[at]
    source[at[free]] = len(source) + np.flatnonzero(free)
    reason[at[free]] = proposals["reason"].to_numpy()[free]
    name, type_name = (
        pa.concat_arrays([values.field(column), *proposals[column].chunks]).take(source)
        for column in ("name", "type")
    )
    type, types = encode(type_name)
    person = kinds(types)[type] == PERSON
    form, parsed = names.reading
    if free.any():
        form, parsed = parse_column(*encode(name), person, language)

    kind = item_kinds(types)[type]
    kind[
        (reason == Reason.APART)
        | (reason == Reason.UNKNOWN)
        | ((reason == Reason.AMBIGUOUS) & (kind == PERSON))
    ] = -1
    year = np.maximum(years(day), 0)
    cues = (values.field(column).to_numpy() for column in ("gender", "role"))
    item = resolve(parsed, Uses(form, kind, names.owner, year, *cues), language)
    reason[(item >= 0) & ((reason == Reason.OWN) | (reason == Reason.AMBIGUOUS))] = Reason.KNOWLEDGE

    key = parsed.key[form]
    listed, stray = np.flatnonzero(item >= 0), np.flatnonzero(reason == Reason.UNKNOWN)
    distinct, of_use = np.unique(item[listed], return_inverse=True)
    key[listed] = item_keys(distinct)[of_use]
    if len(stray):
        key[stray] = combine(key[stray], _fingerprints(names)[names.owner[stray]], day[stray])
    entity, first = number(combine(form, type, item, key))
    shown = item[first] if usual_names else np.full(len(first), -1)
    found = _entities(parsed, form[first], types, type[first], shown, key[first], language)
    if user:
        claimed = _claim(found, parsed.key[form[first]], item[first], user, language)
        reason[claimed[entity] & np.isin(reason, (Reason.OWN, Reason.KNOWLEDGE))] = Reason.SAME_NAME
    given = (values.field(column) for column in ("name_id", "type", "name"))
    columns = [pa.array(column, pa.string()).take(entity) for column in found]
    if pinned.any():
        columns = [pc.if_else(pinned, *pair) for pair in zip(given, columns, strict=True)]
    if user:
        item = _by_wikidata_id(columns[0], item)
    columns += [pa.array(LABELS).take(reason), pa.array(item, pa.int32(), mask=item < 0)]
    return pa.StructArray.from_arrays(columns, fields=list(LINK))


def _fingerprints(names: Names) -> Array:
    """uint64 [document]: a hash of its names, which stands for it in a stray mention's id."""
    return sum_hashes(hash_names(names.strings)[names.string], names.owner, len(names.chosen))


class _Entities(NamedTuple):
    id: list[str]
    type: list[str]
    name: list[str]


def _entities(
    parsed: Parsed,
    form: Array,
    types: list[str],
    type: Array,
    item: Array,
    key: Array,
    language: Language,
) -> _Entities:
    """An acronym or a surname is shown as its item's usual name; other names, as they are."""
    names = np.array(parsed.text, object)[form]
    short = parsed.acronym | (parsed.person & (parsed.size == 1))
    listed = np.flatnonzero((item >= 0) & short[form])
    usual = np.array(labels(item[listed], language.code), object)
    # In Greek text, a label in Latin letters is one that was not translated.
    native = [
        label[:1] >= "Ά" or name[:1] < "Ά" for label, name in zip(usual, names[listed], strict=True)
    ]
    names[listed[native]] = usual[native]
    return _Entities(
        entity_ids(types, type, key), np.array(types, object)[type].tolist(), names.tolist()
    )


def _claim(found: _Entities, key: Array, item: Array, user: Overrides, language: Language) -> Array:
    """Give the entities that the aliases file has under another spelling its id and name."""
    owners = list(map(user.owner, key.tolist(), item.tolist(), found.type))
    claimed = [(at, row) for at, row in enumerate(owners) if row]
    types = [row.type or found.type[at] for at, row in claimed]
    keys = key_hashes([row.name for _, row in claimed], language)
    for (at, row), type, id in zip(
        claimed, types, entity_ids(types, np.arange(len(types)), keys), strict=True
    ):
        found.id[at], found.type[at], found.name[at] = row.id or id, type, row.name
    return np.fromiter(map(bool, owners), bool, len(owners))


def _by_wikidata_id(ids: pa.Array, item: Array) -> Array:
    """`item`, but an id of the user's that is Wikidata's decides on it."""
    stated = pc.match_substring_regex(ids, r"^Q[1-9][0-9]{0,8}$")
    found = knowledge().with_ids(pc.if_else(stated, ids, None), pa.nulls(len(ids), pa.int32()))
    return np.where(stated.to_numpy(zero_copy_only=False), found, item)
