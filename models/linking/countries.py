"""Every country has a parliament and a foreign ministry: whose is it, in an article from abroad?

The constants were set on the tuning data of `benchmarks/linking.py`.
"""

import numpy as np

from onoma.models.arrays import Array, spread
from onoma.models.knowledge import knowledge
from onoma.models.knowledge.backing import country_numbers
from onoma.models.linking.groups import best, combine, number, sum_hashes, total
from onoma.models.linking.items import item_kinds
from onoma.models.linking.names import Names
from onoma.models.linking.nationalities import stated_countries
from onoma.models.linking.options import among, own_countries
from onoma.models.linking.parsing import OTHER
from onoma.models.linking.reasons import Reason
from onoma.models.names.keys import hash_names

_REACH = 40
"""The names to each side of a body that vote on its country, with a vote for each mention."""
_NEARNESS, _NOT_A_PLACE = 4, 2
"""What a vote gains over its distance in names; and what multiplies a person's or a body's."""
_MENTIONS, _MARGIN = 2, 3
"""The mentions, and the lead in votes, that it takes to outweigh the usual country, or none."""
_SHARE = 0.6
"""The share of the foreign votes that settles which country it is."""


def part_by_country(
    names: Names, form: Array, item: Array, sense: Array, reason: Array
) -> dict[int, str]:
    """Give each foreign country's institution its own `sense` and `reason`, and no `item`.

    One that is abroad, but not clearly where, is its document's alone.
    Returns the others' countries, as ISO codes. form: [name], what it stands for.
    """
    parsed, kind = names.reading[1], item_kinds(names.types)[names.type]
    national = parsed.national[form] & (kind == OTHER)
    if not len(at := np.flatnonzero(national & (reason >= Reason.OWN))):
        return {}
    own = own_countries(names.language)
    usual = own if len(own) == 1 else ()  # A Spanish paper may be any of nineteen countries'.
    setting, abroad = _vote(names, at, np.where(national, -1, item), own, usual)
    meant = _countries(item[at])
    stated = stated_countries(names.role[at])
    # A translated name says nothing of whose it is, even if the table has one such body.
    voting = (stated == "") & ((item[at] < 0) | np.isin(meant, [*own, ""] if own else []))
    country = np.where(voting, _countries(setting), stated)
    parted = (country != meant) & (country != "") & ~(np.isin(country, usual) & (item[at] < 0))

    if len(lost := at[voting & abroad & (setting < 0)]):
        item[lost], reason[lost] = -1, Reason.UNKNOWN
        sense[lost] = sum_hashes(parsed.key[form], names.bounds)[names.owner[lost]]
    at, codes = at[parted], country[parted].tolist()
    item[at], sense[at], reason[at] = -1, hash_names(codes), Reason.COUNTRY
    return dict(zip(at.tolist(), codes, strict=True))


def _countries(items: Array) -> Array:
    """str: each item's ISO code; empty if it has none, and for -1."""
    codes = np.full(len(items), "", "U2")
    codes[items >= 0] = [code or "" for code in knowledge().strings("country", items[items >= 0])]
    return codes


def _vote(
    names: Names, at: Array, item: Array, own: tuple[str, ...], usual: tuple[str, ...]
) -> tuple[Array, Array]:
    """For each of the names `at`, an item of the country abroad that clearly leads around it, or
    -1; and whether it is abroad, which is wherever the `usual` country, if any, is outweighed."""
    owner, count = names.owner[at], len(at)
    first = np.maximum(at - _REACH, names.bounds[owner])
    asker, voter = spread(first, np.minimum(at + _REACH + 1, names.bounds[owner + 1]) - first)
    placed = (item[voter] >= 0) & (country_numbers()[item[voter]] > 0)
    asker, voter = asker[placed], voter[placed]
    mentions, item = names.mentions[voter], item[voter]
    votes = mentions * (1 + _NEARNESS / np.abs(voter - at[asker]))
    votes[~among("type", ("LOCATION",))[item]] *= _NOT_A_PLACE

    # Where the language is spoken, one mention is enough.
    spoken = among("country", own)[item]
    mentions = np.maximum(mentions, _MENTIONS * spoken)
    other = ~among("country", usual)[item]
    abroad = total(asker, count, mentions * other) >= _MENTIONS
    abroad &= np.bincount(asker, np.where(other, votes, -votes), count) > _MARGIN * bool(usual)
    country, first = number(combine(asker, country_numbers()[item]))
    tally = np.append(np.bincount(country, votes * other), 0)
    leader = best(asker[first], count, -tally[:-1])
    leads = abroad & (tally[leader] > _SHARE * np.bincount(asker, votes * other, count))
    leads &= total(country, len(tally), mentions)[leader] >= _MENTIONS
    return np.where(leads, np.append(item[first], -1)[leader], -1), abroad
