"""Merges the forms that are one name, and gives each use of a short form to a fuller one.

The constants were set on the tuning data of `benchmarks/linking.py`.
"""

from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.acronyms import expansions
from onoma.models.linking.blocks import HOME
from onoma.models.linking.candidates import short_forms, variants
from onoma.models.linking.forms import ESTABLISHED, Forms, Rows
from onoma.models.linking.groups import best, combine, number, total
from onoma.models.linking.options import places
from onoma.models.linking.pairs import Pairs
from onoma.models.linking.parsing import PERSON
from onoma.models.linking.reasons import Reason
from onoma.models.linking.scoring import leaders, score
from onoma.models.linking.words import GREEK

CLEAR = 0.75
"""The probability from which a candidate clearly leads."""
ROUNDS = 3
"""Each round adds the documents that the last one settled to their candidates' profiles."""
NONE = {
    Reason.SURNAME: 0.25,
    Reason.INITIALS: 0.05,
    Reason.ACRONYM: 0.05,
    Reason.SHORT_NAME: 0.5,
    Reason.TYPE: 2.0,
}
"""The score of "none of them", in documents, by the kind of short form."""
_NO_VARIANT = 0.2
"""The same for a form that may be another spelling."""
_FAME = 3.0
"""The documents beyond which candidates gain nothing more against "none of them"."""
_PUBLIC, _OFTEN = 8.0, 6
"""The odds against a private namesake, and the uses of a short form from which they hold."""
_HABIT = 6.0
"""The most that a form gains from having been settled in its other documents."""
_CROWD, _STRAY = 2, 0.5
"""The people who share a surname, and the log odds of likeness under which a mention of it that
none of them wins is taken for somebody else."""
_TORN = 3.0
"""The odds that a name is some candidate's, from which it is no unknown person's."""
_NAMESAKES, _FEW, _UNLIKE = 6, 5, -0.6
"""With so many people of one surname, a plain full name in so few documents is somebody else in
one whose log odds of likeness to the others are under this."""
_IN_A_CROWD = 0.15
"""How well a short form fits such a name: it may be that of yet another bearer of the surname."""
_SELDOM = 50
"""A first name alone in more documents than this is somebody whom readers know by it."""
_LISTED = 3
"""The documents that the knowledge table's meaning of an acronym counts as."""
_LOOSE_FIT = 0.1
"""The least fit of the words that one document alone can settle."""
_OF_PEOPLE = (Reason.SURNAME, Reason.INITIALS)


class Outcome(NamedTuple):
    """For each row, the form that it stands for, and why."""

    form: Array
    reason: Array


def settle(rows: Rows, context: Array | None, forms: Forms, language: Language) -> Outcome:
    """Merge whole forms, and then settle short forms document by document.

    With no `context`, each scope is one document, and the words alone decide.
    """
    same, meanings = expansions(rows, context, forms, language)
    root, why = _merge(forms, Pairs.gather(same, _true_variants(rows, context, forms)))
    form = root[forms.of_row]

    pairs = short_forms(forms)
    # "Stirling" is as likely to play "East Stirling" as to be it.
    lettered = forms.parsed.acronym[forms.name[pairs.form]]  # Nor is "U.S." its Supreme Court.
    last = forms.parsed.words.sound[forms.parsed.last[forms.name]]
    doubted = lettered | (last[pairs.form] == last[pairs.candidate])
    asked = np.full(len(forms), context is not None)
    asked[pairs.form[doubted]] = True
    teams = _named_for_places(forms, asked, language)
    pairs = pairs.select(~(teams[pairs.form] & doubted))
    # A variant is as full as what it was merged with, so its own candidates no longer count.
    pairs = pairs.select(root[pairs.form] == pairs.form)
    pairs = Pairs.gather(pairs._replace(candidate=root[pairs.candidate]))
    # «Κ. Σημίτης» is no rival of «Κώστας Σημίτης».
    doubtful = np.zeros(len(forms), bool)
    doubtful[pairs.form[(pairs.reason < Reason.SHORT_NAME) & (pairs.weight >= 0.25)]] = True
    doubtful[meanings.form] = True
    pairs = pairs.select(~doubtful[pairs.candidate] & ~np.isin(pairs.form, meanings.form))
    meanings = meanings._replace(candidate=root[meanings.candidate]).distinct()
    pairs = Pairs(*map(np.concatenate, zip(pairs, meanings, strict=True)))
    pairs = pairs.select(np.lexsort((pairs.candidate, pairs.form)))
    if context is None:
        return _by_words(forms, pairs, root, why)
    crowded = _plain_names(forms)
    unsure = (crowded & (forms.documents <= _FEW))[pairs.candidate]
    pairs = pairs._replace(weight=pairs.weight * np.where(unsure, _IN_A_CROWD, 1))
    found = _choose(rows, context, forms, pairs, Outcome(form, why[forms.of_row]))
    uses = total(found.form, len(forms))
    plain = (crowded & (uses <= _FEW)) | _vague_names(forms)
    plain = (plain | (teams & ~forms.parsed.acronym[forms.name]))[found.form]
    strays = _strays(rows, context, np.where(plain, found.form, len(forms)), len(forms), _UNLIKE)
    found.reason[strays], found.form[strays] = Reason.UNKNOWN, form[strays]
    return found


def _by_words(forms: Forms, pairs: Pairs, root: Array, why: Array) -> Outcome:
    """Give each short form to the candidate that fits it clearly best."""
    count, of_people = len(forms), pairs.reason <= Reason.SURNAME
    of_people &= pairs.reason >= Reason.INITIALS
    weights = np.bincount(pairs.form, pairs.weight, count)[pairs.form]
    clear = (pairs.weight >= CLEAR * weights) & (pairs.weight >= _LOOSE_FIT)
    why[total(pairs.form, count, of_people) >= _CROWD] = Reason.UNKNOWN
    leader = np.arange(count)
    leader[pairs.form[clear]], why[pairs.form[clear]] = pairs.candidate[clear], pairs.reason[clear]
    return Outcome(leader[root][forms.of_row], why[forms.of_row])


def _named_for_places(forms: Forms, asked: Array, language: Language) -> Array:
    """bool [form]: a body with no item that bears a place's name, as teams of many sports do."""
    bodies: Array = asked & forms.body & (forms.item < 0) & (forms.by & HOME != 0)
    bodies &= forms.parsed.size[forms.name] <= 2
    if not bodies.any():
        return bodies
    options = places(forms.parsed, np.unique(forms.name[bodies]), language)
    teams: Array = bodies & np.isin(forms.name, options.name[options.weight > 0])
    return teams


def _plain_names(forms: Forms) -> Array:
    """bool [form]: a common first name with a surname that many people in the scope have."""
    parsed, name = forms.parsed, forms.name
    full = (forms.kind == PERSON) & (parsed.size[name] == 2) & ~parsed.shortened[parsed.first[name]]
    group, first = number(combine(forms.scope, parsed.words.stem[parsed.last[name]]))
    crowded = total(group, len(first), full)[group] >= _NAMESAKES
    plain: Array = full & crowded & (parsed.listed.given[parsed.first[name]] != 0) & ~forms.known
    return plain


def _vague_names(forms: Forms) -> Array:
    """bool [form]: one word that many bear, for it is a first name, or a person's and a body's."""
    parsed, name = forms.parsed, forms.name
    person, word = forms.kind == PERSON, parsed.last[name]
    single = (parsed.size[name] == 1) & ~parsed.acronym[name] & (person | forms.body)
    group, first = number(combine(forms.block, parsed.words.sound[word]))
    people, bodies = (
        total(group, len(first), forms.documents * (single & kind))[group]
        for kind in (person, forms.body)
    )
    shared = np.minimum(people, bodies) >= np.maximum(ESTABLISHED, np.maximum(people, bodies) / 4)
    given = person & (parsed.listed.given[word] != 0) & (forms.documents <= _SELDOM)
    vague: Array = single & (shared | given) & (forms.item < 0) & (forms.by & HOME != 0)
    return vague


def _true_variants(rows: Rows, context: Array | None, forms: Forms) -> Pairs:
    """The variants whose documents, taken together, are like those of the other form."""
    if not len((pairs := variants(forms)).form) or context is None:
        return pairs
    scores = score(rows, context, forms.of_row, forms.of_row, pairs, len(forms))
    odds = pairs.weight[scores.pair] * np.exp(scores.context + scores.cues)
    percent = np.rint(100 * odds / (odds + _NO_VARIANT))
    mean = total(scores.pair, len(pairs.form), percent) / forms.documents[pairs.form]
    return pairs._replace(weight=mean / 100).select(mean >= 50)


def _merge(forms: Forms, pairs: Pairs) -> tuple[Array, Array]:
    """For each form, the one that gives it its id, and why."""
    parsed, count = forms.parsed, len(forms)
    chosen = best(pairs.form, count, -pairs.weight, forms.rank[pairs.candidate])
    pairs = pairs.select(chosen[chosen >= 0])
    # "George W. Bush" and "George H. W. Bush" cannot both be "George Bush".
    second = parsed.second[forms.name[pairs.form]]
    letter = parsed.words.opening[second] & np.uint64(255)
    leading = best(pairs.candidate, count, second < 0, forms.rank[pairs.form])[pairs.candidate]
    pairs = pairs.select(
        (second < 0) | (letter == letter[leading]) | (pairs.reason != Reason.FULL_NAME)
    )
    root, why = np.arange(count), np.full(count, Reason.SAME_NAME)
    root[pairs.form], why[pairs.form] = pairs.candidate, pairs.reason
    while not np.array_equal(root[root], root):  # Ranks fall along the way, so it ends.
        root = root[root]
    return root, why


def _priors(forms: Forms, pairs: Pairs) -> tuple[Array, Array]:
    """Each pair's odds against "none of them", for a document of its profile; and the least that
    a context's log odds count as."""
    parsed, count = forms.parsed, len(forms)
    none = np.array([NONE.get(reason, 0.0) for reason in Reason])[pairs.reason]
    several = (
        (pairs.reason == Reason.ACRONYM) & forms.known[pairs.form] & (forms.item[pairs.form] < 0)
    )
    rivals = total(pairs.form, count)[pairs.form]
    # An acronym with one meaning has it on any subject.
    floor = np.where((pairs.reason == Reason.ACRONYM) & (rivals == 1) & ~several, 0, -np.inf)

    # But a few letters that were spelled out only once may stand for anything elsewhere.
    letters = parsed.words.size[parsed.last[forms.name[pairs.form]]]
    once = (
        (pairs.reason == Reason.ACRONYM) & (letters <= 3) & (forms.documents[pairs.candidate] == 1)
    )
    once &= forms.item[pairs.form] < 0
    floor[once], none[once] = -np.inf, NONE[Reason.SURNAME]

    # A surname that one person nearly has alone is no private person's if it is foreign to a Greek
    # paper, or is printed alone again and again.
    documents = forms.documents[pairs.candidate]
    sole = 5 * documents >= 4 * total(pairs.form, count, documents)[pairs.form]
    first = parsed.first[forms.name[pairs.candidate]]
    foreign = (parsed.words.flags[first] & GREEK != 0) & (parsed.listed.given[first] == 0)
    foreign &= ~parsed.shortened[first]
    public = sole & (foreign | (forms.documents[pairs.form] >= _OFTEN))
    public &= np.isin(pairs.reason, _OF_PEOPLE)
    return pairs.weight * np.where(public, _PUBLIC, 1) / np.where(several, _LISTED, none), floor


def _choose(rows: Rows, context: Array, forms: Forms, pairs: Pairs, start: Outcome) -> Outcome:
    """Give each row of a short form to the candidate that clearly leads in its document."""
    if not len(pairs.form):
        return start
    form, count = start.form, len(forms)
    prior, floor = _priors(forms, pairs)
    listed = _LISTED * (pairs.form == pairs.candidate)
    # An acronym that is its own candidate must earn its profile. `count` stands for no form.
    itself = np.isin(form, pairs.form[listed > 0]) & (form == forms.of_row)
    unsettled = np.where(itself, count, form)
    guess, habit = unsettled.copy(), np.ones(count)
    for _ in range(ROUNDS):
        scores = score(rows, context, form, guess, pairs, count + 1)
        pair, row = scores.pair, scores.row
        odds = prior[pair] * habit[pairs.form[pair]] * (scores.documents + listed[pair])
        # Fame settles it between candidates, but does not make a stranger one of them.
        fame = np.bincount(scores.owner, pairs.weight[pair] * scores.documents, len(row))
        odds /= np.maximum(fame / _FAME, 1)[scores.owner]
        odds *= np.exp(np.maximum(scores.context, floor[pair]) + scores.cues)
        entry, probability = leaders(scores, odds)
        clear, pair = probability >= CLEAR, pair[entry]
        guess[row] = np.where(clear, pairs.candidate[pair], unsettled[row])
        settled, left = (total(form[row], count, rows) for rows in (clear, ~clear))
        habit = np.clip(settled / (left + 1), 1, _HABIT)
    reason = start.reason.copy()
    doubt = np.where(pairs.reason[pair] >= Reason.SHORT_NAME, reason[row], Reason.AMBIGUOUS)
    reason[row] = np.where(clear, pairs.reason[pair], doubt)
    people = total(pairs.form, count, np.isin(pairs.reason, _OF_PEOPLE))
    shared = (reason == Reason.AMBIGUOUS) & (people[form] >= _CROWD)
    # One that is surely some candidate's, but not clearly whose, has no more in common with them.
    torn = np.zeros(len(form), bool)
    torn[row] = np.bincount(scores.owner, odds) >= _TORN
    reason[shared & torn] = Reason.UNKNOWN
    shared &= ~torn
    reason[_strays(rows, context, np.where(shared, form, count), count, _STRAY)] = Reason.UNKNOWN
    return Outcome(np.where(guess == count, form, guess), reason)


def _strays(rows: Rows, context: Array, form: Array, count: int, least: float) -> Array:
    """The rows that are unlike the others of their form. Those of the form `count` are left out."""
    common = np.unique(form[form < count])
    if not len(common):
        return common
    scores = score(
        rows, context, form, form, Pairs.of(common, common, Reason.UNKNOWN, 1), count + 1
    )
    strays: Array = scores.row[scores.context < least]
    return strays
