"""How surely a name means an item, whatever its document."""

from collections.abc import Sequence
from functools import cache
from math import log10
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge.backing import country_numbers, nested
from onoma.models.knowledge.memo import Memo
from onoma.models.knowledge.name_index import Match, Role
from onoma.models.knowledge.places import RIVAL
from onoma.models.knowledge.table import LANGUAGES, knowledge
from onoma.models.names.keys import hash_names
from onoma.models.text.hashing import mix_each

_DWARFS = 1.0
"""The lead in renown from which a town's name is too slight a sign of its club. Set by hand."""


class Claims(NamedTuple):
    """bool, for each pair of a name and an item."""

    usual: Array
    """The name is the item's usual one to the letter, or was written for it."""
    ordinary: Array
    """It is a common word, a first name or many villages' too."""
    rivalled: Array
    """Another item of any type has it, and is not far less known."""


def claims(names: Sequence[str], items: Array, language: str) -> Claims:
    """What speaks for and against each name meaning its item. The pairs are distinct."""

    def find(new: Array) -> list[Array]:
        return [np.arange(len(new)), *_claims([names[at] for at in new], items[new], language)]

    keys = mix_each(hash_names(names), items.astype(np.uint64))
    return Claims(*_memo(language).rows(keys, find)[1:])


@cache
def countries_regions() -> Array:
    """The regions whose name is used for one of their countries, as America is."""
    known = knowledge()
    region = np.flatnonzero(known.among("kind", ("region",)))
    names = [name for code in LANGUAGES for name in known.labels(region, code)]
    found = known.lookup(names, "en", Match.EXACT)
    found = found[known.among("kind", ("country",))[found.item] & (found.role != Role.RARE)]
    return np.unique(region[found.name % len(region)])


@cache
def _memo(language: str) -> Memo:
    return Memo(bool, bool, bool)


def _claims(names: Sequence[str], items: Array, language: str) -> Claims:
    known, country = knowledge(), country_numbers()
    found = known.lookup(names, language)
    other, own = found.item, items[found.name]
    exact, label = found.match == Match.EXACT, found.role == Role.LABEL

    def any_row(chosen: Array) -> Array:
        return np.bincount(found.name, chosen, len(names)) > 0

    usual = any_row((other == own) & (found.model_written | (exact & label)))
    ordinary = any_row((other == own) & found.ordinary & ~found.model_written)
    kindred = known.codes("kind")[other] == known.codes("kind")[own]
    lead = known["renown"][own] - known["renown"][other]
    # Among namesakes by a common word, renown says little: a drink's is greater than its maker's.
    close = np.where(label, (lead < log10(RIVAL)) | (kindred & ordinary[found.name]), lead < 0)
    rival = close & exact & (other != own) & (found.role != Role.RARE) & found.in_language
    # The type tells a town from its club, and a firm from the town that it is named after.
    rival &= kindred | (country[other] != country[own]) | (country[own] == 0) | (lead < -_DWARFS)
    body = known.among("type", ("ORGANIZATION",))
    rival &= body[other] | ~(body[own] & usual[found.name])
    rival[rival] = [not nested(*pair) for pair in np.c_[other, own][rival].tolist()]
    # A province that dwarfs its town is as often meant, as with Quebec.
    seat = known.among("kind", ("town",))[own] & known.among("kind", ("province",))[other]
    rival |= seat & exact & (lead < -log10(RIVAL))
    return Claims(usual, ordinary, any_row(rival))
