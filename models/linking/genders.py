"""What a Greek article says of a name: «το Λίβερπουλ» is the town and «η Λίβερπουλ» its club.

The constants were set by reading the links of a Greek daily.
"""

import numpy as np

from onoma.models.arrays import Array
from onoma.models.linking.cues import AT
from onoma.models.linking.doubts import undeclined
from onoma.models.linking.forms import ESTABLISHED, Forms, Rows
from onoma.models.linking.groups import best, combine, number, total
from onoma.models.linking.parsing import PLACE, Parsed
from onoma.models.linking.vocabulary import FEMININE
from onoma.models.linking.words import GREEK

_BY_ENDING = 2
"""How many other uses a feminine one outweighs, if the name's ending is a Greek one."""
_SELDOM = 0.25
"""Up to this ratio to its usual gender, «στο» or «στη» in another is not the place's own."""


def leanings(gender: Array) -> Array:
    """1 for a feminine gender, -1 for another, and 0 for none."""
    found: Array = np.where(gender == FEMININE, 1, -1) * (gender > 0)
    return found


def towns_and_clubs(rows: Rows, parsed: Parsed, place: Array, body: Array) -> tuple[Array, Array]:
    """The rows whose articles settle their type, and for each a row of that type.

    So it is with a foreign word that the archive has as a feminine body and as a neuter place.
    place, body: bool [row].
    """
    greek = parsed.single & (parsed.words.flags[parsed.last] & GREEK != 0)
    at = np.flatnonzero((place | body) & greek[rows.name] & (rows.gender > 0) & ~rows.fixed)
    word, first = number(combine(rows.scope[at], parsed.plain[rows.name[at]]))
    feminine, count = rows.gender[at] == FEMININE, len(first)
    usual = np.where(feminine, body[at], place[at])
    clubs, towns = (total(word, count, usual & chosen) for chosen in (feminine, ~feminine))
    odd_clubs, odd_towns = (total(word, count, ~usual & chosen) for chosen in (~feminine, feminine))
    both = (clubs >= ESTABLISHED) & (clubs > odd_clubs) & (2 * towns > odd_towns)
    there = rows.role[at] == AT
    both &= total(word, count, there & ~feminine) > 0
    both = undeclined(parsed, rows.name[at[first]], both)
    example = best(2 * word + feminine, 2 * count, ~usual)[2 * word + feminine]
    # Some towns are feminine too, and it is there that one goes: «στη Λιόν».
    settled = both[word] & ~(feminine & there & (towns <= 2 * odd_towns)[word])
    return at[settled], at[example[settled]]


def of_another_gender(rows: Rows, forms: Forms, form: Array) -> tuple[Array, Array]:
    """bool [row]: a place whose spelling, or else whose own article, has not its form's gender.

    The first is no misprint: «ο Μύλος» is not «η Μήλος». The second is named after the place, as
    are a Syrian, a ship and a match: «ο Σύρος», «το Νάξος», «το Ιταλία - Βέλγιο».
    form: [row], what it stands for.
    """
    parsed, lean = forms.parsed, leanings(rows.gender)
    lean *= (forms.kind[forms.of_row] == PLACE) & ~parsed.acronym[rows.name] & ~rows.fixed
    spelling, first = number(combine(forms.of_row, rows.name, rows.type))
    she, others = (total(spelling, len(first), lean == side) for side in (1, -1))
    mixed = (she > 0) & (others > 0)
    foreign = undeclined(parsed, rows.name[first], mixed.copy())
    she[mixed & ~foreign] *= _BY_ENDING
    own, placed = np.sign(she - others)[spelling], forms.kind[form] == PLACE
    misspelled = own * own[forms.row[form]] < 0
    usual, odd = lean * own > 0, lean * own < 0
    # One goes to some foreign towns in either gender: «στην Ουάσιγκτον», «στο Ουάσιγκτον».
    goes, strays = (total(spelling, len(first), each & (rows.role == AT)) for each in (usual, odd))
    either = foreign & (strays > _SELDOM * goes)
    sure = (total(spelling, len(first), usual) >= ESTABLISHED) & ~either
    return misspelled & placed, odd & sure[spelling] & placed
