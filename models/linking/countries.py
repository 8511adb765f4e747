"""Every country has a parliament and a foreign ministry: whose is it, in an article from abroad?"""

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge import knowledge
from onoma.models.knowledge.backing import country_numbers
from onoma.models.linking.groups import combine, number, total
from onoma.models.linking.items import item_kinds
from onoma.models.linking.names import Names
from onoma.models.linking.options import among, own_countries
from onoma.models.linking.parsing import OTHER, PLACE
from onoma.models.linking.reasons import Reason
from onoma.models.names.keys import hash_names

_MENTIONS, _SHARE = 2, 0.5
"""The mentions of a country's places, and the share of all that they must pass, for a document to
be about it. They were set by reading a Greek daily."""


def part_by_country(
    names: Names, form: Array, item: Array, sense: Array, reason: Array
) -> dict[int, str]:
    """Give each foreign country's institution its own `sense` and `reason`, and no `item`.

    Returns those names' countries, as ISO codes. form: [name], what it stands for.
    """
    parsed, owner, kind = names.reading[1], names.owner, item_kinds(names.types)[names.type]
    at = np.flatnonzero(parsed.national[form] & (kind == OTHER) & (reason >= Reason.OWN))
    home = among("country", own_countries(names.language))
    at = at[(item[at] < 0) | home[item[at]]]
    if not len(at):
        return {}
    count = len(names.bounds)
    known = np.flatnonzero((total(owner[at], count) > 0)[owner] & (item >= 0))
    domestic = total(owner[known], count, home[item[known]] & (kind[known] != OTHER)) > 0
    place = known[(kind[known] == PLACE) & (country_numbers()[item[known]] > 0)]
    group, first = number(combine(owner[place], country_numbers()[item[place]]))
    uses, whole = total(group, len(first), names.mentions[place]), owner[place[first]]
    leads = (uses >= _MENTIONS) & (uses > _SHARE * total(whole, count, uses)[whole])
    setting = np.full(count, -1)
    setting[whole[leads]] = item[place[first[leads]]]
    at = at[(setting[owner[at]] >= 0) & ~domestic[owner[at]]]
    codes = knowledge().strings("country", setting[owner[at]])
    item[at], sense[at], reason[at] = -1, hash_names(codes), Reason.COUNTRY
    return dict(zip(at.tolist(), codes, strict=True))
