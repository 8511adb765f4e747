"""What an article's gender says of one word: «το Αϊντχόφεν» is a town, «η Αϊντχόφεν» its club.

Only the feminine is told from the rest, since Greek often prints «το» for «τον».
"""

import numpy as np

from onoma.models.arrays import Array
from onoma.models.linking.blocks import HOME
from onoma.models.linking.cues import AT
from onoma.models.linking.forms import ESTABLISHED, Forms, Rows
from onoma.models.linking.groups import combine, total
from onoma.models.linking.parsing import PLACE
from onoma.models.linking.vocabulary import FEMININE, MASCULINE, NEUTER
from onoma.models.text.hashing import KeyIndex

_LEAD = 2
"""A form has the gender that its uses show so many times as often as the other."""


def of_other_gender(rows: Rows, forms: Forms, form: Array) -> tuple[Array, Array]:
    """The words whose gender is not their form's, and for each a namesake's form that fits, or -1.

    With none, only a man is surely not the place: «ο Σύρος», «ο Ζακύνθου».
    form: [row], what it stands for so far.
    """
    count, parsed, place = len(forms), forms.parsed, forms.kind == PLACE
    side = np.where(rows.gender == FEMININE, 1, -1) * ((rows.gender > 0) | (rows.role == AT))
    she, others = (total(form, count, side == value) for value in (1, -1))
    usual = 1 * (she > _LEAD * others) - (others > _LEAD * she)
    words = (place | forms.body) & parsed.single[forms.name]
    odd = (side * usual[form] < 0) & (words & (np.maximum(she, others) >= ESTABLISHED))[form]
    # «Το Λιόν - Βαλένθια» is a match.
    odd &= place[form] | (rows.gender != NEUTER) | (rows.role == AT)
    at = np.flatnonzero(odd & ~rows.fixed & (rows.by & HOME != 0))
    word, rivals = (
        combine(forms.block, parsed.key[forms.name]),
        np.flatnonzero(words & (usual != 0)),
    )
    found = KeyIndex(combine(word[rivals], usual[rivals])).find(combine(word[form[at]], side[at]))
    rival = np.append(rivals, -1)[found]
    kept = (rival >= 0) | (place[form[at]] & (rows.gender[at] == MASCULINE))
    return at[kept], rival[kept]
