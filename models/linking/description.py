"""A document's names, each with what the document shows of it. Linking reads nothing else."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

import numpy as np
import pyarrow as pa

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.groups import combine, encode, number, total
from onoma.models.linking.parsing import PERSON, kinds
from onoma.models.linking.vocabulary import FEMININE, MASCULINE, NEUTER
from onoma.models.names.acronyms import abbreviations, is_acronym
from onoma.models.names.cues import read_cues, read_fields
from onoma.models.names.grammar import ANY, slots
from onoma.models.names.variants import Joined

if TYPE_CHECKING:
    from onoma.models.mentions import Mentions
    from onoma.models.names.aliases import Aliases

NAME = pa.struct(
    [
        ("name_id", pa.string()),
        ("name", pa.string()),
        ("type", pa.string()),
        ("mentions", pa.int32()),
        ("confidence", pa.int8()),  # The mean of its mentions', in percent.
        ("gender", pa.int8()),  # By the articles and titles before it; see `vocabulary`.
        ("role", pa.int8()),  # See `cues.read_fields`.
        ("acronym", pa.string()),  # As in «Name (ACRONYM)», or null.
    ]
)
"""One name of a document. A document's names are in the order of their first mentions."""

_GENDERS = {
    MASCULINE: slots("masculine masculines"),
    FEMININE: slots("feminine feminines"),
    NEUTER: slots("neuter neuters"),
}
_INSIDE = re.compile(r"""\(([^\s()]{2,20})\)?$""")
_AFTER = re.compile(r"""[»"”]? ?\([«"“]?([^\s()«»"“”]{2,20})[»"”]?[,)]""")
_BEFORE = re.compile(r"""(?<![\w.])([\w.]{2,20}) ?\([«"“]?$""")
_OPEN, _CLOSE = map(ord, "()")


def describe(
    texts: Sequence[str], mentions: "Mentions", language: Language, aliases: "Aliases | None" = None
) -> pa.ListArray:
    """A list of NAME for each text: one for each `entity_id` among its mentions."""
    return describe_mentions(mentions, language)[0]


def describe_mentions(mentions: "Mentions", language: Language) -> tuple[pa.ListArray, Array]:
    """What `describe` gives, and each mention's place among all those names; -1 for a date."""
    spans, ids = mentions.flowing, pa.array(mentions.entity_id, pa.string())
    entity = encode(ids)[0]
    named = np.flatnonzero(entity >= 0)
    row, first = number(combine(spans.document[named], entity[named]))
    count, example = len(first), named[first]

    joined = mentions.joined
    start = joined.origin[spans.document[named]] + spans.start[named]
    person = kinds(spans.types)[spans.type[named]] == PERSON
    role = np.zeros(count, np.int8)
    np.maximum.at(role, row[person], read_fields(joined.chars, start[person], language))
    names = cast(list[str], list(map(mentions.name.__getitem__, example.tolist())))
    end = start + (spans.end - spans.start)[named]
    others = np.flatnonzero(~person)
    sizes = total(row, count)
    percent = np.rint(100 * spans.confidence[named])
    columns = [
        ids.take(example),
        pa.array(names, pa.string()),
        pa.array(spans.types, pa.string()).take(spans.type[example]),
        pa.array(sizes.astype(np.int32)),
        pa.array((total(row, count, percent) // sizes).astype(np.int8)),
        pa.array(_genders(read_cues(joined.chars, start, person, language), person, row, count)),
        pa.array(role),
        _acronyms(joined, start[others], end[others], row[others], names),
    ]
    bounds = np.searchsorted(spans.document[example], np.arange(mentions.documents + 1)).astype(
        np.int32
    )
    place = np.full(len(spans), -1)
    place[named] = row
    values = pa.StructArray.from_arrays(columns, fields=list(NAME))
    return pa.ListArray.from_arrays(bounds, values), place


def _genders(cue: Array, person: Array, row: Array, count: int) -> Array:
    """int8 [name]: the gender that more of its mentions allow than any other, or 0."""
    allowed = {gender: cue & ANY & mask != 0 for gender, mask in _GENDERS.items()}
    allowed[NEUTER] &= ~person
    votes = np.stack([total(row, count, allowed[gender]) for gender in _GENDERS], axis=1)
    alone = (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) == 1
    return np.where(alone, np.array([*_GENDERS])[votes.argmax(axis=1)], 0).astype(np.int8)


def _acronyms(joined: Joined, start: Array, end: Array, row: Array, names: list[str]) -> pa.Array:
    """For each name, the acronym that stands in brackets beside one of its mentions, or null."""
    chars, text = joined.chars, joined.text
    near = chars[end - 1] == _CLOSE
    for at in (end, end + 1, end + 2, start - 1, start - 2):
        near |= chars.take(at, mode="clip") == _OPEN
    pairs = []
    for opens, closes, name in zip(*(c[near].tolist() for c in (start, end, row)), strict=True):
        if " " in names[name] and " " in text[opens:closes]:
            found = (
                _INSIDE.search(text, opens, closes)
                or _AFTER.match(text, closes)
                or _BEFORE.search(text, max(opens - 24, 0), opens)
            )
            if found and is_acronym(found[1]) and "\n" not in text[found.end() : opens]:
                pairs.append((name, found[1]))
    if not pairs:
        return pa.nulls(len(names), pa.string())
    acronyms: list[str | None] = [None] * len(names)
    fits = abbreviations([acronym for _, acronym in pairs], [names[name] for name, _ in pairs])
    for (name, acronym), fit in zip(pairs, fits, strict=True):
        if fit:
            acronyms[name] = acronyms[name] or acronym
    return pa.array(acronyms, pa.string())
