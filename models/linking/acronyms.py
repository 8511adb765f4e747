"""What the acronyms of a scope stand for: names that introduce them, or whose initials they are."""

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.blocks import INITIALS, INTRODUCED
from onoma.models.linking.forms import Forms, Rows
from onoma.models.linking.groups import combine, join, total
from onoma.models.linking.items import label_forms
from onoma.models.linking.pairs import MOST, Pairs
from onoma.models.linking.reasons import Reason
from onoma.models.linking.scoring import score
from onoma.models.linking.words import GREEK
from onoma.models.text.hashing import KeyIndex

ALIKE = {3: 2.0, 4: 0.5, 5: -1.0}
"""By an acronym's letters, the mean log odds at which a name's contexts show it to be the
acronym's. Two letters match too often by chance: they need documents that have both."""
_SHARED = 0.2
"""The share of a name's documents that must have the acronym too, for that to be evidence."""


def expansions(
    rows: Rows, context: Array | None, forms: Forms, language: Language
) -> tuple[Pairs, Pairs]:
    """Forms that are one entity with another, and the acronyms with the forms that they may mean.

    An acronym that the knowledge table has may be among its own candidates.
    """
    parsed, count = forms.parsed, len(forms)
    if not (parsed.acronym[forms.name].any() and (forms.by & (INITIALS | INTRODUCED)).any()):
        return Pairs.none(), Pairs.none()
    pairs = _backed(rows, context, forms)
    acronym, long = pairs.form, pairs.candidate

    # Names of one acronym that differ only by words left out are one, and follow the first of them.
    order = np.argsort(forms.rank[long], kind="stable")
    one, other = join(combine(acronym, acronym), combine(acronym, acronym)[order], MOST)
    one, other = long[one], long[order][other]
    same = _alike(parsed.stems[forms.name[one]], parsed.stems[forms.name[other]])
    same = np.where(forms.item[one] < 0, same, forms.item[one] == forms.item[other])
    same &= forms.rank[other] < forms.rank[one]
    merged = [Pairs.of(one[same], other[same], Reason.ACRONYM, 1)]

    # A name that the table lacks is the item's, unless the item's own name is unlike it.
    item = forms.item[acronym]
    listed = np.flatnonzero((item >= 0) & (forms.item[long] < 0))
    initials, stems = label_forms(item[listed], language)
    spelled = initials == parsed.initials[forms.name[acronym[listed]]]
    own = parsed.stems[forms.name[long[listed]]]
    # A foreign acronym's name may be translated in other words.
    foreign = parsed.words.flags[parsed.last[forms.name[acronym[listed]]]] & GREEK == 0
    related = (
        (initials == 0) | (np.bitwise_count(stems & own) >= 2) | (foreign & (language.code == "el"))
    )
    takes = listed[(related & ~spelled) | _alike(stems, own)]
    merged.append(Pairs.of(long[takes], acronym[takes], Reason.ACRONYM, 1))

    covered = np.zeros(count, bool)
    covered[acronym[forms.item[long] == item]] = True
    itself = np.unique(acronym[(item >= 0) & ~covered[acronym]])
    choices = [pairs, Pairs.of(itself, itself, Reason.ACRONYM, 1)]
    return Pairs.gather(*merged), Pairs(*map(np.concatenate, zip(*choices, strict=True)))


def _alike(stems: Array, others: Array) -> Array:
    """Whether one name has all the words of the other."""
    alike: Array = (stems & others == stems) | (stems & others == others)
    return alike


def _backed(rows: Rows, context: Array | None, forms: Forms) -> Pairs:
    """Acronyms and the names that there is evidence for, beyond the letters."""
    parsed, count = forms.parsed, len(forms)
    acronym = np.flatnonzero(parsed.acronym[forms.name])
    asked = combine(forms.scope[acronym], parsed.initials[forms.name[acronym]])
    index = KeyIndex(asked)
    acronym = np.append(acronym, -1)

    introducing = np.flatnonzero(rows.by & INTRODUCED)
    long = forms.of_row[introducing]
    short = acronym[index.find(combine(forms.scope[long], rows.acronym[introducing]))]
    # «Ομοσπονδία Εργαζομένων ΟΤΕ (ΟΜΕ-ΟΤΕ)» is not what it is named for.
    inside = parsed.words.opening[parsed.last[forms.name[long]]] == rows.acronym[introducing]
    introduced = Pairs.of(short, long, Reason.ACRONYM, (short >= 0) & ~inside)

    long = np.flatnonzero(forms.by & INITIALS)
    short = acronym[index.find(combine(forms.scope[long], parsed.initials[forms.name[long]]))]
    pairs = Pairs.gather(Pairs.of(long, short, Reason.ACRONYM, short >= 0))

    long, short = pairs.form, pairs.candidate
    documents = forms.documents[long]
    if context is None:
        together, likeness = documents, np.full(len(long), np.inf)
    else:
        scores = score(rows, context, forms.of_row, forms.of_row, pairs)
        together = total(scores.pair, len(long), scores.together)
        likeness = total(scores.pair, len(long), np.rint(100 * (scores.context + scores.cues)))
    letters = parsed.words.size[parsed.last[forms.name[short]]]
    needed = np.array([ALIKE.get(size, np.inf) for size in range(max(ALIKE) + 1)])
    backed = likeness > 100 * documents * needed[np.minimum(letters, max(ALIKE))]
    often = (together >= 2) | (forms.documents[short] <= 3 * together)
    backed |= often & (together >= _SHARED * documents) & (likeness > 0)
    # Once an acronym has a meaning, a second needs more than a chance meeting.
    meaning = np.zeros(count, bool)
    meaning[introduced.form[introduced.weight > 0]] = True
    repeated = (together >= 2) | (letters > 3) | ((letters > 2) & (documents > 1))
    backed &= repeated | ~(meaning[short] | forms.known[short])
    backed &= (together >= 2) | ~(forms.known[short] & forms.known[long])
    backed &= (forms.item[short] < 0) | (forms.item[long] < 0)
    backed |= (forms.item[long] >= 0) & (forms.item[long] == forms.item[short])
    pairs = Pairs.gather(introduced, Pairs.of(short, long, Reason.ACRONYM, backed))

    # Against the table's meaning, a name counts only as often as it introduces the acronym.
    rival = (forms.item[pairs.form] >= 0) & (forms.item[pairs.candidate] != forms.item[pairs.form])
    share = total(introduced.candidate, count)[pairs.candidate] / forms.documents[pairs.candidate]
    pairs = pairs._replace(weight=np.where(rival, np.maximum(share, 0.02), 1))
    order = forms.commonest_first(pairs.candidate)
    _, kept = join(combine(*[np.unique(pairs.form)] * 2), combine(*[pairs.form[order]] * 2), MOST)
    return pairs.select(order[kept])
