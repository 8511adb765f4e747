"""Sends each name of a document to the blocks of the names that it may be confused with."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.linking.groups import combine, encode
from onoma.models.linking.items import item_kinds
from onoma.models.linking.parsing import (
    OTHER,
    PERSON,
    Parsed,
    acronym_block,
    kinds,
    letters_of,
    parse_column,
)

CONTEXT = 16
"""The other names that stand for a name's document: its neighbours, then the most mentioned."""
KIND_SHIFT = 14
"""A name in a context is 14 bits of a hash below its kind plus 1; 0 is an empty place."""
_NEIGHBOURS = 4
"""To each side."""
HOME, FIRST_WORD, INNER_WORD, INITIALS, INTRODUCED = (1 << bit for bit in range(5))
"""Why a name is in a block. HOME is its last word's; INTRODUCED is that of its `acronym`."""

BLOCK_ROWS = pa.schema(
    [
        ("block", pa.uint64()),
        ("document", pa.int64()),
        ("position", pa.int32()),  # Among the document's names.
        ("published", pa.date32()),
        ("language", pa.string()),
        ("name", pa.string()),
        ("type", pa.string()),
        ("confidence", pa.int8()),
        ("gender", pa.int8()),
        ("role", pa.int8()),
        ("acronym", pa.string()),
        ("by", pa.uint8()),
        ("context", pa.binary(2 * CONTEXT)),
    ]
)


@dataclass(frozen=True)
class Names:
    """The names of the documents of one language. Arrays have an entry a name."""

    language: Language
    documents: pa.Table
    chosen: Array
    """[document]: its row in the table that was given."""
    values: pa.StructArray
    bounds: Array
    """[document + 1]: each one's first name."""
    owner: Array
    """A row of `documents`."""
    type: Array
    types: list[str]
    string: Array
    strings: list[str]

    @cached_property
    def reading(self) -> tuple[Array, Parsed]:
        """Each name's place among the distinct ones, and those."""
        person = kinds(self.types)[self.type] == PERSON
        return parse_column(self.string, self.strings, person, self.language)


def by_language(table: pa.Table) -> Iterator[tuple[Language, Array, pa.Table]]:
    """Each language of a table, the places of its rows, and those rows."""
    language, codes = encode(table["language"])
    for at, code in [*enumerate(codes), (-1, "")]:
        if len(chosen := np.flatnonzero(language == at)):
            yield Language(code), chosen, table if len(chosen) == len(table) else table.take(chosen)


def read_names(documents: pa.Table) -> Iterator[Names]:
    """The names of a table's documents, a language at a time."""
    for language, chosen, part in by_language(documents):
        lists = part["names"].combine_chunks()
        if len(values := lists.flatten()):
            sizes = pc.list_value_length(lists).fill_null(0).to_numpy()
            owner = np.repeat(np.arange(len(part)), sizes)
            coded = (*encode(values.field("type")), *encode(values.field("name")))
            yield Names(language, part, chosen, values, offsets(sizes), owner, *coded)


def to_blocks(documents: pa.Table) -> pa.Table:
    """BLOCK_ROWS for documents with the columns document, published, language and names."""
    parts = [block_rows(names, *memberships(names)) for names in read_names(documents)]
    return pa.concat_tables([BLOCK_ROWS.empty_table(), *parts])


def memberships(names: Names) -> tuple[Array, Array, Array]:
    """A name, a block and the reasons, for each block that each name is in."""
    form, parsed = names.reading
    body = item_kinds(names.types)[names.type] == OTHER
    several, given = parsed.size > 1, parsed.listed.given != 0
    turned = (parsed.size == 2) & given[parsed.last] & ~given[parsed.first]
    doubled = (parsed.inner >= 0) & ~given[parsed.inner] & ~parsed.shortened[parsed.inner]
    acronym, acronyms = encode(names.values.field("acronym"))
    blocks = {
        HOME: (parsed.block(parsed.last)[form], parsed.size[form] > 0),
        FIRST_WORD: (
            parsed.block(parsed.first)[form],
            (body & several[form]) | (parsed.person & turned)[form],
        ),
        INNER_WORD: (parsed.block(parsed.inner)[form], (parsed.person & doubled)[form]),
        INITIALS: (acronym_block(parsed.initials)[form], (several & ~parsed.person)[form]),
        INTRODUCED: (
            acronym_block(letters_of(acronyms, names.language))[acronym],
            acronym >= 0,
        ),
    }
    found = []
    for reason, (block, belongs) in blocks.items():
        name = np.flatnonzero(belongs)
        by = np.zeros(len(name), np.uint8)
        for other, (other_block, also) in blocks.items():
            by |= np.uint8(other) * (also[name] & (other_block[name] == block[name]))
        first = by & (reason - 1) == 0
        found.append((name[first], block[name[first]], by[first]))
    name, block, by = map(np.concatenate, zip(*found, strict=True))
    salt = int.from_bytes(names.language.code.encode()[:8])
    return name, combine(block, np.full(len(block), salt, np.uint64)), by


def block_rows(names: Names, name: Array, block: Array, by: Array) -> pa.Table:
    """BLOCK_ROWS for these memberships."""
    (form, parsed), values, owner = names.reading, names.values, names.owner
    known_by = np.where(parsed.person, parsed.words.stem[parsed.last], parsed.key)
    token = (known_by >> np.uint64(64 - KIND_SHIFT)).astype(np.uint16)[form]
    token |= (kinds(names.types)[names.type] + 1 << KIND_SHIFT).astype(np.uint16)
    rank = np.minimum(values.field("mentions").to_numpy(), 255)
    context = _contexts(
        name, owner, names.bounds, token, np.argsort(256 * owner - rank, kind="stable")
    )
    columns = {
        "block": block,
        "position": (name - names.bounds[owner[name]]).astype(np.int32),
        "by": by,
        "context": pa.Array.from_buffers(
            pa.binary(2 * CONTEXT), len(name), [None, pa.py_buffer(context)]
        ),
    }
    for column in ("document", "published", "language"):
        columns[column] = names.documents[column].take(owner[name])
    for column in ("name", "type", "confidence", "gender", "role", "acronym"):
        columns[column] = values.field(column).take(name)
    return pa.table(columns).select(BLOCK_ROWS.names).cast(BLOCK_ROWS)


def contexts(rows: pa.Table) -> Array:
    """uint16 [row, CONTEXT]: the `context` column of BLOCK_ROWS."""
    column = rows["context"].combine_chunks()
    flat = np.frombuffer(column.buffers()[1], np.uint16).reshape(-1, CONTEXT)
    return flat[column.offset : column.offset + len(column)]


@kernel
def _contexts(name: Array, owner: Array, bounds: Array, token: Array, ranked: Array) -> Array:
    """uint16 [name, CONTEXT]. ranked: all names, each document's most mentioned first."""
    found = np.zeros((len(name), CONTEXT), np.uint16)
    taken_by = np.full(1 << 16, -1, np.int32)
    for row in range(len(name)):
        own = name[row]
        low, high, used = bounds[owner[own]], bounds[owner[own] + 1], 0
        taken_by[token[own]] = row
        for step in range(2 * _NEIGHBOURS + min(high - low, 2 * CONTEXT)):
            if step < 2 * _NEIGHBOURS:
                other = own + (step // 2 + 1) * (1 if step % 2 else -1)
            else:
                other = ranked[low + step - 2 * _NEIGHBOURS]
            if low <= other < high and taken_by[token[other]] != row:
                found[row, used], taken_by[token[other]], used = token[other], row, used + 1
                if used == CONTEXT:
                    break
    return found
