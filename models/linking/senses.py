"""Parts the uses of a name that many bear into senses: groups of documents that are alike.

The constants were set on the tuning data of `benchmarks/linking.py`.
"""

import numpy as np

from onoma.models.arrays import Array, offsets, spread
from onoma.models.linking.blocks import FIRST_WORD, HOME
from onoma.models.linking.forms import ESTABLISHED, Forms, Rows
from onoma.models.linking.groups import best, combine, components, number, total
from onoma.models.linking.pairs import MOST
from onoma.models.linking.parsing import PERSON
from onoma.models.linking.scoring import (
    BY_GENDER,
    likeness,
    name_features,
    profile_features,
    weigh,
)
from onoma.models.linking.vocabulary import LEGAL_FORM

_CROWD, _FEW = 8, 8
"""With so many people of one surname, a plain full name in so few documents may be several's."""
_GENERIC = 20
"""A word that opens or ends the names of so many bodies is a description, such as «Συμβούλιο»."""
_SELDOM = 50
"""A first name alone in more documents than this is somebody whom readers know by it."""
_OFTEN = 15
"""Beyond so many uses, the odds for one entity grow as their square root."""
_FIRST_NAME, _VAGUE, _ORGAN, FEW_LETTERS = -2.5, -2.0, -1.2, -0.2
"""The log odds that two uses are one entity: of a first name, of a word that names all sorts, of a
committee such as any union has, and of a body's acronym of two or three letters."""


def count_bearers(forms: Forms, distinct: Array) -> Array:
    """[form]: how many `distinct` longer names of its type have the word that it is here by."""
    parsed, name = forms.parsed, forms.name
    full = distinct & ((forms.kind == PERSON) | forms.body) & (parsed.size[name] > 1)
    word = np.where(forms.by & HOME, parsed.last[name], parsed.first[name])
    full &= (forms.by & HOME != 0) | (forms.body & (forms.by & FIRST_WORD != 0))
    group, first = number(combine(forms.scope, parsed.words.stem[word]))
    return total(group, len(first), full)[group]


def descriptions(forms: Forms, bearers: Array) -> Array:
    """bool [form]: one word that says what sort of body it is, and not which."""
    parsed, name = forms.parsed, forms.name
    many = (bearers >= _GENERIC) | (parsed.listed.lists[parsed.last[name]] & LEGAL_FORM != 0)
    found: Array = forms.body & (parsed.size[name] == 1) & many
    return found


def sameness(forms: Forms, bearers: Array, teams: Array, uses: Array) -> Array:
    """[form]: the log odds that two of its uses are one entity; infinite if there is no doubt.

    teams: bool, a body that bears a place's name. uses: the rows that stand for it.
    """
    parsed, name = forms.parsed, forms.name
    person, size, first = forms.kind == PERSON, parsed.size[name], parsed.first[name]
    single, given = parsed.single[name], parsed.listed.given[first] != 0
    group, words = number(combine(forms.block, parsed.words.sound[first]))
    people, bodies = (
        total(group, len(words), forms.documents * (single & kind))[group]
        for kind in (person, forms.body)
    )
    both = np.minimum(people, bodies) >= np.maximum(ESTABLISHED, np.maximum(people, bodies) / 4)
    vague = (single & both & (person | forms.body)) | (teams & ~parsed.acronym[name])
    vague |= (described := descriptions(forms, bearers))
    shared = (single | parsed.shortened[first]) & (bearers > 1)
    shared |= (size == 2) & given & (bearers >= _CROWD) & (uses <= _FEW)
    lettered = forms.body & parsed.acronym[name] & (parsed.words.size[first] <= 3)
    generic = forms.body & parsed.generic[name]
    prior = np.select(
        [person & single & given & (uses <= _SELDOM), person & shared, vague, lettered, generic],
        [_FIRST_NAME, weigh(name_features(bearers, size > 1)), _VAGUE, FEW_LETTERS, _ORGAN],
        np.inf,
    )
    # A description is common because many go by it, as every national team does by «Εθνική».
    prior += np.log(np.maximum(uses / _OFTEN, 1)) / 2 * ~described
    # «Η ΠΑΕ» is whichever club its document is about, however alike two of them are.
    prior[forms.body & (size == 1) & (parsed.listed.lists[first] & LEGAL_FORM != 0)] = -np.inf
    prior[forms.known | (forms.by & HOME == 0) | (uses < 2)] = np.inf
    return prior


def senses(rows: Rows, context: Array, group: Array, prior: Array) -> Array:
    """uint64 [row]: a hash of its sense's first document, or 0 for the sense that keeps the id.

    That is the first to be in ESTABLISHED documents, so later days do not take the id from it.
    group: [row], its name, or -1 to leave it alone. prior: [row], the log odds for one sense.
    """
    found, row = np.zeros(len(group), np.uint64), np.flatnonzero(group >= 0)
    if not len(row):
        return found
    mark = combine(rows.day[row], rows.gender[row], *context[rows.source[row]].view(np.uint64).T)
    order = np.lexsort((prior[row], mark, rows.day[row], group[row]))
    row, mark, count = row[order], mark[order], len(row)
    name = np.cumsum(np.diff(group[row], prepend=-1) != 0) - 1
    every = np.arange(count)

    # Each use joins those of the few before it that are likely to be the same.
    earlier = np.minimum(every - offsets(np.bincount(name))[name], MOST)
    asker, candidate = spread(every - earlier, earlier)
    documents, alike = likeness(context, rows.source[row], every, asker, candidate)
    prior = np.minimum(prior[row[asker]], prior[row[candidate]])
    odds = np.exp(prior + weigh(profile_features(documents)) + alike)
    gender = rows.gender[row[asker]], rows.gender[row[candidate]]
    odds[(gender[0] != gender[1]) & (np.minimum(*gender) > 0)] *= BY_GENDER[0]
    same = (odds > 1) | (mark[asker] == mark[candidate])  # Nothing else would order those.
    sense = components(count, asker[same], candidate[same])

    order, sizes = np.argsort(sense, kind="stable"), total(sense, count)
    first, seen = offsets(sizes)[sense], np.minimum(sizes, ESTABLISHED)[sense]
    main = sense[best(name, name[-1] + 1, -seen, order[first + seen - 1])]
    found[row] = (mark[order[first]] | np.uint64(1)) * (sense != main[name])
    return found
