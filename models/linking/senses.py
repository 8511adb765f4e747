"""Parts the uses of a name that many bear into senses: groups of documents that are alike.

The constants were set on the tuning data of `benchmarks/linking.py`.
"""

import numpy as np

from onoma.models.arrays import Array, offsets, spread
from onoma.models.linking.blocks import FIRST_WORD, HOME
from onoma.models.linking.forms import ESTABLISHED, Forms, Rows
from onoma.models.linking.groups import best, combine, components, number, roots, total
from onoma.models.linking.pairs import MOST
from onoma.models.linking.parsing import PERSON
from onoma.models.linking.scoring import (
    BY_GENDER,
    likeness,
    name_features,
    profile_features,
    weigh,
)
from onoma.models.linking.vocabulary import AGREE, LEGAL_FORM

_CROWD, _FEW = 8, 8
"""With so many people of one surname, a plain full name in so few documents may be several's."""
_GENERIC = 20
"""A word that opens or ends the names of so many bodies is a description, such as «Συμβούλιο»."""
_SELDOM = 50
"""A first name alone in more documents than this is somebody whom readers know by it."""
_OFTEN = 15
"""Beyond so many uses, the odds for one entity grow as their square root, unless many in one
country bear it."""
_MOST_ROUNDS = 20
"""Of joining groups. Each about halves the groups of one body."""
_FIRST_NAME, VAGUE, _ORGAN, FEW_LETTERS = -2.5, -2.0, -1.2, -0.2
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


def borne_by_many(forms: Forms, bearers: Array) -> Array:
    """bool [form]: many bodies go by it at once, as parties do by «Κεντρική Επιτροπή».

    Not so "the Government", which is the paper's own unless its document is about another country.
    """
    described = descriptions(forms, bearers) & ~forms.parsed.national[forms.name]
    found: Array = described | (forms.body & forms.parsed.generic[forms.name])
    return found


def _has_two_first_names(rows: Rows, forms: Forms) -> Array:
    """bool [form]: its uses differ in their first name, as «Νίκος» and «Νικόλαος» do."""
    first = forms.parsed.words.sound[forms.parsed.first]
    found: Array = total(forms.of_row, 0, first[rows.name] != first[forms.name][forms.of_row]) > 0
    return found


def sameness(
    rows: Rows, forms: Forms, bearers: Array, teams: Array, many: Array, uses: Array
) -> Array:
    """[form]: the log odds that two of its uses are one entity; infinite if there is no doubt.

    teams: bool, a body that bears a place's name. many: bool, it is `borne_by_many`.
    uses: the rows that stand for it.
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
    vague |= descriptions(forms, bearers)
    shared = (single | parsed.shortened[first]) & (bearers > 1)
    # A paper keeps to one form of a person's first name, so two forms cast as much doubt.
    plain = (size == 2) & given & (uses <= _FEW)
    crowd = np.maximum(
        bearers, _CROWD * (plain & (bearers > 1) & _has_two_first_names(rows, forms))
    )
    shared |= plain & (crowd >= _CROWD)
    lettered = forms.body & parsed.acronym[name] & (parsed.words.size[first] <= 3)
    generic = forms.body & parsed.generic[name]
    prior = np.select(
        [person & single & given & (uses <= _SELDOM), person & shared, vague, lettered, generic],
        [_FIRST_NAME, weigh(name_features(crowd, size > 1)), VAGUE, FEW_LETTERS, _ORGAN],
        np.inf,
    )
    usual = ~many | parsed.national[name]
    prior += np.log(np.maximum(uses / _OFTEN, 1)) / 2 * usual
    # «Η ΠΑΕ» is whichever club its document is about, however alike two of them are.
    prior[forms.body & (size == 1) & (parsed.listed.lists[first] & LEGAL_FORM != 0)] = -np.inf
    # The table has several clubs called «Απόλλων», and the archive more.
    known = forms.known & ~(single & (forms.item < 0) & (bearers >= ESTABLISHED))
    prior[known | (forms.by & HOME == 0) | (uses < 2)] = np.inf
    return prior


def senses(rows: Rows, context: Array, group: Array, prior: Array, many: Array) -> Array:
    """uint64 [row]: a hash of its sense's first document, or 0 for the sense that keeps the id.

    That is the first to be in ESTABLISHED documents, so later days do not take the id from it.
    group: [row], its name, or -1 to leave it alone. prior: [row], the log odds for one sense.
    many: bool [row], it is `borne_by_many`.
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
    source, prior = rows.source[row], prior[row] + weigh(profile_features(np.ones(1)))
    alike = likeness(context, source, every, asker, candidate)[1]
    odds = np.exp(np.minimum(prior[asker], prior[candidate]) + alike)
    odds[~AGREE[rows.gender[row[asker]], rows.gender[row[candidate]]]] *= BY_GENDER[0]
    odds[mark[asker] == mark[candidate]] = np.inf  # Nothing else would order those.
    same, of_many = odds > 1, many[row[asker]]
    plain, wary = same & ~of_many, same & of_many
    sense = components(count, asker[plain], candidate[plain])
    if wary.any():
        close = _close_groups(context, source, prior, asker[wary], candidate[wary], odds[wary])
        sense = np.where(many[row], close, sense)

    order, sizes = np.argsort(sense, kind="stable"), total(sense, count)
    first, seen = offsets(sizes)[sense], np.minimum(sizes, ESTABLISHED)[sense]
    main = sense[best(name, name[-1] + 1, -seen, order[first + seen - 1])]
    found[row] = (mark[order[first]] | np.uint64(1)) * (sense != main[name])
    return found


def _close_groups(
    context: Array, source: Array, prior: Array, one: Array, other: Array, odds: Array
) -> Array:
    """[use]: the first use of its group, where one likely pair is not enough to join two groups.

    A story on two parties would otherwise make their committees one. Each use joins its likeliest
    partner, and a group joins a larger one if on average its uses fit that one's profile.
    source, prior: [use]. one, other, odds: [pair], the uses that are likely to be the same.
    """
    count, every = len(source), np.arange(len(source))
    one, other, odds = np.append(one, other), np.append(other, one), np.tile(odds, 2)
    taken = np.isinf(odds)
    taken[best(one, count, -odds)[one]] = True
    group = components(count, one[taken], other[taken])
    for _ in range(_MOST_ROUNDS):
        sizes = total(group, count)
        rank = sizes * count - every
        up = np.flatnonzero(rank[group[one]] < rank[group[other]])
        tie, first = number(combine(group[one[up]], group[other[up]]))
        strength, up = np.bincount(tie, np.log(odds[up])), up[first]
        larger = np.append(group[other[up]], -1)[best(group[one[up]], count, -strength)]
        asker = np.flatnonzero(larger[group] >= 0)
        alike = likeness(context, source, group, asker, larger[group[asker]])[1]
        fits = np.bincount(group[asker], prior[asker] + alike, count) > 0
        if not fits.any():
            break
        group = roots(np.where(fits, larger, every))[group]
    return best(group, count, every)[group]
