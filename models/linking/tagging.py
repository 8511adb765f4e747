"""Links mentions with no archive behind them: by their own document and the knowledge table.

A document is too little evidence to score candidates by, so the one that fits best wins if it
clearly leads. Nearly all names are alone in their blocks, and skip that step.
"""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.blocks import BY_WORD, memberships
from onoma.models.linking.countries import part_by_country
from onoma.models.linking.description import read_mentions
from onoma.models.linking.entities import find_items, identify, pin, untold
from onoma.models.linking.forms import Rows, anchors, group_forms
from onoma.models.linking.groups import best, combine, number, sum_hashes, total
from onoma.models.linking.names import Names
from onoma.models.linking.overrides import overrides
from onoma.models.linking.reasons import Reason, doubt
from onoma.models.linking.retyping import surer_types
from onoma.models.linking.settling import settle
from onoma.models.mentions import Mentions
from onoma.models.names.alias_matching import day_number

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
    if not mentions.key.any():
        return mentions
    names, place, example = read_mentions(mentions, language)
    first = map(dict[str, int]().setdefault, names.strings, count())
    names.string[:] = np.fromiter(first, np.int64, len(names.strings))
    if dates is not None:
        numbers = {date: day_number(date) for date in set(dates)}
        names.day[:] = np.fromiter(map(numbers.__getitem__, dates), np.int32)[names.owner]

    user = overrides(aliases, language)
    reason = pin(names, user)
    pinned, item = np.flatnonzero(reason != Reason.OWN), find_items(names, reason)
    target = _targets(names, item, reason)
    form, parsed = names.reading
    item = np.where(untold(reason, parsed.person[form]), -1, item[target])
    # A surname that several people of its document have is that document's alone.
    sense = sum_hashes(parsed.key[form], names.bounds)[names.owner]
    sense *= reason == Reason.UNKNOWN
    part_by_country(names, form[target], item, sense, reason)
    found = identify(names, form[target], names.type[target], sense, item, user)

    ids = np.array([*found.id, None], object)[np.append(found.of_name, -1)]
    type = found.type[found.of_name]
    ids[pinned] = [mentions.entity_id[example[at]] for at in pinned.tolist()]
    type[pinned] = names.type[pinned]
    linked = np.where(place < 0, mentions.spans.type, type.astype(np.int16)[place])
    spans = replace(mentions.spans, types=tuple(found.types), type=linked)
    return replace(mentions, spans=spans, entity_id=ids[place].tolist())


def _targets(names: Names, item: Array, reason: Array) -> Array:
    """For each name, the one of its document that it stands for. It updates `reason`."""
    (form, parsed), target = names.reading, np.arange(len(item))
    name, block, by = memberships(names)
    scope = combine(block, names.owner[name])
    group, first = number(scope)
    # Names that only have the same initials need an acronym to bring them together.
    shared = (total(group, len(first)) > 1) & (total(group, len(first), by & BY_WORD) > 0)
    at = np.flatnonzero(shared[group] & (reason[name] != Reason.APART))
    if not len(at):
        return target
    name = name[at]
    # A surname is for its document to settle first.
    own = np.where((parsed.person & (parsed.size == 1))[form[name]], -1, item[name])
    fixed = reason[name] == Reason.ALIAS
    own = anchors(own, fixed, parsed.key[form[name]])
    acronym = names.letters[names.acronym[name]]
    where = name, scope[at], names.owner[name], names.day[name], form[name], names.type[name]
    cues = names.confidence[name], names.gender[name], names.role[name]
    rows = Rows(*where, *cues, by[at], acronym, own, own >= 0, fixed)

    forms = group_forms(rows, parsed, names.types)
    found = settle(rows, None, forms, names.language)
    leader, why = forms.row[found.form], found.reason
    # An item in this document outranks one that another spelling has.
    leader = np.where((why == Reason.SAME_NAME) & rows.listed, np.arange(len(name)), leader)
    row, surer = surer_types(rows, parsed, names.types)
    leader[row], why[row] = leader[surer], Reason.TYPE

    row = np.flatnonzero((name[leader] != name) | (why >= Reason.AMBIGUOUS))
    row = row[reason[name[row]] == Reason.OWN]
    linked, group = np.unique(name[row], return_inverse=True)
    row = row[best(group, len(linked), doubt(why[row]), name[leader[row]])]
    target[linked], reason[linked] = name[leader[row]], why[row]
    return target
