"""A document's names, each with what the document shows of it. Linking reads nothing else."""

import re
from typing import TYPE_CHECKING, cast

import numpy as np
import pyarrow as pa

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.cues import AT, TEAM, name_cues
from onoma.models.linking.groups import combine, number, total
from onoma.models.linking.names import Names
from onoma.models.linking.nationalities import NATIONALITY
from onoma.models.linking.parsing import OTHER, PERSON, kinds
from onoma.models.linking.vocabulary import FEMININE, MASCULINE, NEUTER, NOT_FEMININE
from onoma.models.names.acronyms import abbreviations, is_acronym
from onoma.models.names.alias_matching import NO_DAY
from onoma.models.names.cues import read_fields
from onoma.models.names.grammar import ANY, slots
from onoma.models.names.variants import Joined
from onoma.models.text.letters import UPPER, alphabet

if TYPE_CHECKING:
    from onoma.models.mentions import Mentions

NAME = pa.struct(
    [
        ("name_id", pa.string()),
        ("name", pa.string()),
        ("type", pa.string()),
        ("mentions", pa.int32()),
        ("confidence", pa.int8()),  # The mean of its mentions', in percent.
        ("gender", pa.int8()),  # By the articles and titles before it; see `vocabulary`.
        ("role", pa.int8()),  # See `read_fields` and `name_cues`.
        ("acronym", pa.string()),  # As in «Name (ACRONYM)», or null.
    ]
)
"""One name of a document. A document's names are in the order of their first mentions."""

_SLOTS = [slots(f"{gender} {gender}s") for gender in ("masculine", "feminine", "neuter")]
_INSIDE = re.compile(r"""\(([^\s()]{2,20})\)?$""")
_AFTER = re.compile(r"""[»"”]? ?\([«"“]?([^\s()«»"“”]{2,20})[»"”]?[,)]""")
_BEFORE = re.compile(r"""(?<![\w.])([\w.]{2,20}) ?\([«"“]?$""")
_OPEN, _CLOSE = map(ord, "()")
_NEAR = np.arange(1, 8)
"""How far from a name the first capitals of its acronym stand."""


def describe_mentions(mentions: "Mentions", language: Language) -> tuple[pa.ListArray, Array]:
    """A list of NAME for each text, one for each `entity_id` among its mentions; and each mention's
    place among all those names, -1 for a date."""
    names, place, example = read_mentions(mentions, language)
    columns = [
        pa.array(list(map(mentions.entity_id.__getitem__, example)), pa.string()),
        pa.array(names.strings, pa.string()),
        pa.array(names.types, pa.string()).take(names.type),
        *map(pa.array, (names.mentions, names.confidence, names.gender, names.role)),
        pa.array(names.acronyms, pa.string()).take(pa.array(names.acronym, mask=names.acronym < 0)),
    ]
    values = pa.StructArray.from_arrays(columns, fields=list(NAME))
    return pa.ListArray.from_arrays(names.bounds.astype(np.int32), values), place


def read_mentions(mentions: "Mentions", language: Language) -> tuple[Names, Array, list[int]]:
    """The names, undated and a string each; each mention's name or -1; their first mentions."""
    spans, joined, named = mentions.flowing, mentions.joined, np.flatnonzero(mentions.key)
    document = spans.document[named]
    row, first = number(combine(document, mentions.key[named]))
    count, example, owner = len(first), named[first].tolist(), document[first].astype(np.int64)
    place = np.full(len(spans), -1)
    place[named] = row

    start, end = (joined.origin[document] + at[named] for at in (spans.start, spans.end))
    type = spans.type[named]
    kind = kinds(spans.types)[type]
    person = kind == PERSON
    role = np.zeros(count, np.int8)
    fields = read_fields(joined.chars, start[person], language)
    np.maximum.at(role, row[person][fields > 0], fields[fields > 0])
    sizes, others = total(row, count), np.flatnonzero(~person)
    cue = name_cues(joined.chars, start[others], end[others], kind[others] == OTHER, language)
    # Another name's cue is that of all its mentions; AT and TEAM need most, a country the first.
    mention, cue = others[cue != 0], cue[cue != 0]
    cued = row[mention]
    group = number(combine(cued, cue))[0]
    share = total(group, 0)[group] / sizes[cued]
    agreed = (share == 1) | ((share > 0.5) & np.isin(cue, (AT, TEAM)))
    for chosen in (agreed, (cue <= NATIONALITY) & (first[cued] == mention)):
        role[cued[chosen]] = cue[chosen]
    strings = cast(list[str], list(map(mentions.name.__getitem__, example)))
    percent = total(row, count, np.rint(100 * spans.confidence[named])) // sizes
    names = Names(
        language,
        owner.searchsorted(np.arange(mentions.documents + 1)),
        owner,
        np.full(count, NO_DAY, np.int32),
        type[first].astype(np.int64),
        list(spans.types),
        np.arange(count),
        strings,
        *_acronyms(joined, start[others], end[others], row[others], strings, language),
        sizes.astype(np.int32),
        percent.astype(np.int8),
        _genders(mentions.cue[named], row, person[first]),
        role,
    )
    return names, place, example


def _genders(cue: Array, row: Array, person: Array) -> Array:
    """int8 [name]: the gender that most of a person's mentions allow, or all of another's; or 0."""
    he, she, it = (np.bincount(row, cue & mask != 0, len(person)) for mask in _SLOTS)
    it[person] = 0
    gender: Array = MASCULINE * (he > np.maximum(she, it)) + FEMININE * (she > np.maximum(he, it))
    gender += NEUTER * (it > np.maximum(he, she)) + NOT_FEMININE * ((he == it) & (it > she))
    # A town and what is named after it may share a document: «η Αθήνα», «το Αθήνα 2004».
    gender *= person | (np.maximum.reduce([he, she, it]) == total(row, len(person), cue & ANY != 0))
    return gender.astype(np.int8)


def _acronyms(
    joined: Joined, start: Array, end: Array, row: Array, names: list[str], language: Language
) -> tuple[Array, list[str]]:
    """For each name, the acronym that stands in brackets beside one of its mentions, or -1."""
    chars, text = joined.chars, joined.text

    def bracketed(places: Array, way: int, reach: int) -> Array:
        """Those that have a bracket within `reach`, and two capitals beyond it."""
        beside = [chars.take(places + way * step, mode="clip") == _OPEN for step in range(reach)]
        at = np.flatnonzero(np.logical_or.reduce(beside))
        letters = chars.take(places[at, None] + way * _NEAR, mode="clip")
        capitals = alphabet(language).kind.take(letters, mode="clip") & UPPER != 0
        return at.compress(capitals.sum(axis=1) > 1)

    near = chars[end - 1] == _CLOSE
    near[bracketed(end, 1, 3)] = near[bracketed(start - 1, -1, 2)] = True
    found: list[tuple[int, str]] = []
    for opens, closes, name in zip(*(c[near].tolist() for c in (start, end, row)), strict=True):
        if " " in names[name] and " " in text[opens:closes]:
            match = (
                _AFTER.match(text, closes)
                or _INSIDE.search(text, opens, closes)
                or _BEFORE.search(text, max(opens - 24, 0), opens)
            )
            if match and is_acronym(match[1]) and "\n" not in text[match.end() : opens]:
                found.append((name, match[1]))
    acronyms, acronym = [letters for _, letters in found], np.full(len(names), -1)
    fits = abbreviations(acronyms, [names[name] for name, _ in found])
    for at in reversed(np.flatnonzero(fits).tolist()):
        acronym[found[at][0]] = at
    return acronym, acronyms
