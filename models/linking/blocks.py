"""Sends each name of a document to the blocks of the names that it may be confused with."""

import numpy as np
import pyarrow as pa

from onoma.common.compiled import kernel
from onoma.models.arrays import Array
from onoma.models.linking.cues import TEAM
from onoma.models.linking.doubts import LEAGUE, SPORTS
from onoma.models.linking.entities import find_items, pin
from onoma.models.linking.groups import combine, total
from onoma.models.linking.items import item_kinds
from onoma.models.linking.names import Names, by_language, read_names
from onoma.models.linking.options import among, people_and_bodies
from onoma.models.linking.parsing import OTHER, PLACE, acronym_block

CONTEXT = 16
"""The other names that stand for a name's document: its neighbours, then the most mentioned."""
TELLING = 1 << 15
"""A name in a context is 15 bits of a hash, or 0 for an empty place. It has this bit too, unless
it is of a sort that stands in all manner of documents: an acronym, a place or MISC of one word,
or a description such as «Βουλή»."""
_NEIGHBOURS = 4
"""To each side."""
HOME, FIRST_WORD, INNER_WORD, INITIALS, INTRODUCED = (1 << bit for bit in range(5))
"""Why a name is in a block. HOME is its last word's; INTRODUCED is that of its `acronym`."""
BY_WORD = HOME | FIRST_WORD | INNER_WORD
ON_SPORT = 1 << 5
"""Set beside those if its document names several clubs, or has taken this town for one."""
SHARED = 1 << 6
"""Set if it is `Parsed.generic`, and may be several bodies though its block has no other name."""

_CODED = pa.dictionary(pa.int16(), pa.string())
BLOCK_ROWS = pa.schema(
    [
        ("block", pa.int64()),
        ("document", pa.int64()),
        ("position", pa.int32()),  # Among the document's names.
        ("published", pa.date32()),
        ("language", _CODED),
        ("name", pa.string()),
        ("type", _CODED),
        ("confidence", pa.int8()),
        ("gender", pa.int8()),
        ("role", pa.int8()),
        ("acronym", pa.string()),
        ("item", pa.int32()),  # What its document alone gives it, or -1.
        ("by", pa.uint8()),
        ("context", pa.binary(2 * CONTEXT)),
    ]
)


def to_blocks(documents: pa.Table) -> pa.Table:
    """BLOCK_ROWS for documents with the columns document, published, language and names."""
    parts = []
    for language, _, part in by_language(documents):
        names, values = read_names(part, language)
        if len(values):
            parts.append(_block_rows(part, names, values))
    return pa.concat_tables(parts or [BLOCK_ROWS.empty_table()])


def memberships(names: Names) -> tuple[Array, Array, Array]:
    """A name, a block and the reasons, for each block that each name is in."""
    form, parsed = names.reading
    several, given = parsed.size > 1, parsed.listed.given != 0
    turned = parsed.person & (parsed.size == 2) & given[parsed.last] & ~given[parsed.first]
    doubled = (parsed.inner >= 0) & ~(given | parsed.shortened)[parsed.inner]
    body = (item_kinds(names.types) == OTHER)[names.type]
    blocks = [
        *(block[form] for block in parsed.blocks[[parsed.last, parsed.first, parsed.inner],]),
        acronym_block(parsed.initials)[form],
        acronym_block(names.letters)[names.acronym],
    ]
    belongs = [
        (parsed.size > 0)[form],
        (body & several[form]) | turned[form],
        (parsed.person & doubled)[form],
        # Only a body is known by two letters.
        (parsed.initials > 0)[form]
        & ((body & several[form]) | (~parsed.person & (parsed.size > 2))[form]),
        names.acronym >= 0,
    ]
    by = [chosen.view(np.uint8) << np.uint8(bit) for bit, chosen in enumerate(belongs)]
    found = []
    # A name is in a block once, for all its reasons.
    for at in reversed(range(len(by))):
        name = np.flatnonzero(by[at])
        for block, reasons in zip(blocks[:at], by, strict=False):
            again = (block[name] == blocks[at][name]) & (reasons[name] != 0)
            if again.any():
                reasons[name[again]] |= by[at][name[again]]
                name = name[~again]
        found.append((name, blocks[at][name], by[at][name]))
    name, block, reasons = map(np.concatenate, zip(*found, strict=True))
    return name, block, reasons


def _block_rows(documents: pa.Table, names: Names, values: pa.StructArray) -> pa.Table:
    (name, block, by), owner, context = memberships(names), names.owner, name_contexts(names)
    item = find_items(names, pin(names, None))
    form, parsed = names.reading
    shared = np.where(parsed.generic, SHARED, 0).astype(np.uint8)
    sport = _on_sport(names)[owner]
    sport[(names.role == TEAM) & (item < 0)] = ON_SPORT
    salt = int.from_bytes(names.language.code.encode()[:8])
    columns = {
        "block": combine(block, np.full(len(block), salt, np.uint64)).view(np.int64),
        "language": _coded(np.zeros_like(name), [names.language.code]),
        "type": _coded(names.type[name], names.types),
        "position": (name - names.bounds[owner[name]]).astype(np.int32),
        "item": item[name],
        "by": by | sport[name] | shared[form[name]],
        "context": pa.Array.from_buffers(
            pa.binary(2 * CONTEXT), len(name), [None, pa.py_buffer(context.take(name, axis=0))]
        ),
    }
    of_name, of_document = pa.array(name), pa.array(owner[name])
    for column in ("document", "published"):
        columns[column] = documents[column].take(of_document)
    for column in ("name", "confidence", "gender", "role", "acronym"):
        columns[column] = values.field(column).take(of_name)
    return pa.table([columns[column] for column in BLOCK_ROWS.names], schema=BLOCK_ROWS)


def _on_sport(names: Names) -> Array:
    """uint8 [document]: ON_SPORT or 0."""
    form, parsed = names.reading
    body = np.flatnonzero((item_kinds(names.types) == OTHER)[names.type])
    options = people_and_bodies(parsed, np.flatnonzero(total(form[body], 0)), names.language)
    club = total(options.name, len(parsed.text), among("kind", SPORTS)[options.item]) > 0
    clubs = total(names.owner[body], len(names.bounds), club[form[body]])
    return np.where(clubs >= LEAGUE, ON_SPORT, 0).astype(np.uint8)


def _coded(index: Array, strings: list[str]) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(index.astype(np.int16), pa.array(strings, pa.string()))


def name_contexts(names: Names) -> Array:
    """uint16 [name, CONTEXT]: the other names that stand for its document."""
    form, parsed = names.reading
    known_by = np.where(parsed.person, parsed.words.stem[parsed.last], parsed.key)
    token = np.maximum(known_by % np.uint64(TELLING), 1).astype(np.uint16)[form]
    kind = item_kinds(names.types)
    common = parsed.acronym[form] | ((kind < 0) | (kind == PLACE))[names.type]
    common = (common & (parsed.size <= 1)[form]) | (parsed.national | parsed.generic)[form]
    token[~common] |= TELLING
    ranked = np.argsort(256 * names.owner - np.minimum(names.mentions, 255), kind="stable")
    context = np.zeros((len(token), CONTEXT), np.uint16)
    _contexts(names.owner, names.bounds, token, ranked, np.full(1 << 16, -1, np.int32), context)
    return context


def contexts(rows: pa.Table) -> Array:
    """uint16 [row, CONTEXT]: the `context` column of BLOCK_ROWS."""
    column = rows["context"].combine_chunks()
    flat = np.frombuffer(column.buffers()[1], np.uint16).reshape(-1, CONTEXT)
    return flat[column.offset : column.offset + len(column)]


@kernel
def _contexts(
    owner: Array, bounds: Array, token: Array, ranked: Array, taken_by: Array, found: Array
) -> None:
    """Fill `found` [name, CONTEXT]. ranked: all names, each document's most mentioned first."""
    for own in range(len(owner)):
        low, high, used = bounds[owner[own]], bounds[owner[own] + 1], 0
        taken_by[token[own]] = own
        for step in range(2 * _NEIGHBOURS + min(high - low, 2 * CONTEXT)):
            if step < 2 * _NEIGHBOURS:
                other = own + (step // 2 + 1) * (step % 2 * 2 - 1)
            else:
                other = ranked[low + step - 2 * _NEIGHBOURS]
            if low <= other < high and taken_by[token[other]] != own:
                found[own, used], taken_by[token[other]], used = token[other], own, used + 1
                if used == CONTEXT:
                    break
