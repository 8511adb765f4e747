"""A name that its own document leaves in doubt has the item that similar documents give it.

A story on a summit «στη Νίκαια» may name no other French place, but others on it do.
"""

import numpy as np

from onoma.models.arrays import Array
from onoma.models.linking.blocks import HOME, ON_SPORT
from onoma.models.linking.cues import AT
from onoma.models.linking.forms import Forms, Rows
from onoma.models.linking.groups import combine, join, number, total
from onoma.models.linking.nationalities import NATIONALITY
from onoma.models.linking.pairs import MOST
from onoma.models.linking.parsing import PLACE
from onoma.models.linking.scoring import leaders, likeness, profile_features, weigh
from onoma.models.linking.settling import CLEAR, ROUNDS


def likely_items(
    rows: Rows, context: Array, forms: Forms, form: Array, item: Array, asking: Array
) -> tuple[Array, Array]:
    """[row]: the item that a place or club has in similar documents, or -1; and whether it is left
    in doubt between several.

    form: [row], what it stands for. item: [row], what its own document gives, or -1.
    asking: bool [row], it needs one.
    """
    found = np.full(len(item), -1, np.int32)
    # An acronym's other meanings are often on the same pages, and the table lacks them.
    club = forms.body[form] & (rows.by & ON_SPORT != 0) & ~forms.parsed.acronym[rows.name]
    # «Οδός Νικαίας» and «νομός Δράμας» are not what the name alone means.
    plain = np.isin(rows.role, (0, AT)) | (rows.role <= NATIONALITY)
    plain &= ((forms.kind[form] == PLACE) | club) & (rows.by & HOME != 0)
    sure, unsure = np.flatnonzero(plain & (item >= 0)), np.flatnonzero(plain & asking)
    sure = sure[np.argsort(item[sure], kind="stable")]
    meaning, first = number(combine(form[sure], item[sure]))
    named = combine(rows.scope, form)
    ask, candidate = join(named[unsure], named[sure[first]], MOST)
    if not len(ask):
        return found, found >= 0
    asker, profile = unsure[ask], np.full(len(form), -1)
    profile[sure] = meaning
    for _ in range(ROUNDS):
        documents, alike = likeness(context, rows.source, profile, asker, candidate)
        # However common a meaning is, the document must speak for it.
        odds = np.exp(weigh(profile_features(documents)) + alike) * (alike > 0)
        entry, probability = leaders(ask, odds)
        profile[asker[entry]] = np.where(probability >= CLEAR, candidate[entry], -1)
    found[asker] = np.append(item[sure[first]], -1)[profile[asker]]
    return found, (total(asker, len(item)) > 1) & (found < 0)
