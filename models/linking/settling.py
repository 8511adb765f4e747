"""Merges the forms that are one name, and gives each use of a short form to a fuller one.

The constants were set on the tuning data of `benchmarks/linking.py`.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.acronyms import expansions
from onoma.models.linking.blocks import CONTEXT, HOME
from onoma.models.linking.bodies import offshoots
from onoma.models.linking.candidates import same_people, short_forms, variants
from onoma.models.linking.forms import Forms, Rows
from onoma.models.linking.groups import best, roots, total
from onoma.models.linking.homonyms import beside_longer, opens_many, strays, towns_as_clubs
from onoma.models.linking.options import among, places
from onoma.models.linking.pairs import Pairs
from onoma.models.linking.reasons import Reason
from onoma.models.linking.scoring import leaders, name_features, profile_features, score, weigh
from onoma.models.linking.senses import (
    FEW_LETTERS,
    borne_by_many,
    count_bearers,
    descriptions,
    sameness,
    senses,
)
from onoma.models.linking.vocabulary import LEGAL_FORM

CLEAR, _CLEAR_BY_WORDS = 0.8, 0.75
"""The probability from which a candidate clearly leads; in one document, its share of the fit."""
ROUNDS = 3
"""Each round adds the documents that the last one settled to their candidates' profiles."""
_NONE = {Reason.ACRONYM: 0.05, Reason.SHORT_NAME: 0.5, Reason.TYPE: 2.0}
"""The score of "none of them", in documents, for the short forms that are not people's."""
_NO_VARIANT, _SPELLED_ONCE = 0.2, 0.25
"""The same for a form that may be another spelling, and for a short acronym spelled out once."""
_BY_LUCK = 3
"""Such an acronym is not that body's if so many times more documents are unlike it than like it."""
_FAME = 3.0
"""The documents beyond which bodies gain nothing more against "none of them"."""
_ON_TRUST = 1.2
"""The log odds for a person in a document with no other names, which fade as it has more."""
_UNLIKE, _ALIKE = -0.7, 0.7
"""The log odds from a document under which nobody is meant, and over which anybody may be."""
_OBSCURE, _BY_CHANCE = 5, 1.0
"""The documents from which a person shares names by chance, and how fast that raises the bar."""
_AGAINST = -0.35
"""The log odds from gender, role and sport under which a guess does not vouch for the next."""
_TELLS = 1.0
"""The log odds that a document must give a body, for a word that many bodies' names have."""
_TORN = 3.0
"""The odds that a name is some candidate's, from which it is no unknown person's."""
_LISTED = 3
"""The documents that the knowledge table's meaning of an acronym counts as."""
_LOOSE_FIT = 0.1
"""The least fit of the words that one document alone can settle."""


class Outcome(NamedTuple):
    """For each row, the form that it stands for, and why."""

    form: Array
    reason: Array
    sense: Array
    """uint64: not 0 if it is another entity than the form's; see `senses`."""


def settle(rows: Rows, context: Array | None, forms: Forms, language: Language) -> Outcome:
    """Merge whole forms, and then settle short forms document by document.

    With no `context`, each scope is one document, and the words alone decide.
    """
    shared = np.zeros(len(forms), bool) if context is None else opens_many(forms)
    forms = replace(forms, item=np.where(shared, -1, forms.item), known=forms.known & ~shared)
    same, meanings = expansions(rows, context, forms, language)
    people = same_people(forms, total(forms.of_row, len(forms), rows.fixed) > 0)
    root, why = _merge(forms, Pairs.gather(same, people, _true_variants(rows, context, forms)))
    form = root[forms.of_row]

    pairs = short_forms(forms)
    # "Stirling" is as likely to play "East Stirling" as to be it.
    lettered = forms.parsed.acronym[forms.name[pairs.form]]  # Nor is "U.S." its Supreme Court.
    last = forms.parsed.words.sound[forms.parsed.last[forms.name]]
    doubted = lettered | (last[pairs.form] == last[pairs.candidate])
    asked = np.full(len(forms), context is not None)
    asked[pairs.form[doubted]] = True
    teams = _named_for_places(forms, asked, language)
    pairs = pairs.select(~(teams[pairs.form] & doubted) & ~offshoots(forms, pairs, language))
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
    bearers = count_bearers(forms, (root == np.arange(len(forms))) & ~doubtful)
    form, reason, torn = _choose(rows, context, forms, pairs, bearers, form, why[forms.of_row])
    stray, rival = strays(rows, context, forms, form)
    # A word that fits a longer name of another type is not the usual one, but need not be that.
    longer = forms.parsed.size[forms.name[rival]] > 1
    form[stray] = np.where(longer, forms.of_row[stray], rival)
    reason[stray], torn[stray] = Reason.TYPE, False
    town, club = towns_as_clubs(rows, forms, form)
    form[town], reason[town] = club, Reason.TYPE
    many = borne_by_many(forms, bearers)
    prior = sameness(rows, forms, bearers, teams | shared, many, total(form, len(forms)))[form]
    prior[stray[longer]], prior[reason == Reason.UNKNOWN] = np.inf, FEW_LETTERS
    doubted = np.where(prior < np.inf, form, -1)
    sense = senses(rows, context, doubted, np.where(torn, -np.inf, prior), many[form])
    sense[stray[longer]] = forms.parsed.key[forms.name[rival[longer]]] | np.uint64(1)
    return Outcome(form, np.where(sense, Reason.UNKNOWN, reason), sense)


def _by_words(forms: Forms, pairs: Pairs, root: Array, why: Array) -> Outcome:
    """Give each short form to the candidate that fits it clearly best."""
    count = len(forms)
    weights = np.bincount(pairs.form, pairs.weight, count)[pairs.form]
    clear = (pairs.weight >= _CLEAR_BY_WORDS * weights) & (pairs.weight >= _LOOSE_FIT)
    why[total(pairs.form, count, pairs.of_people) > 1] = Reason.UNKNOWN
    leader = np.arange(count)
    leader[pairs.form[clear]], why[pairs.form[clear]] = pairs.candidate[clear], pairs.reason[clear]
    return Outcome(
        leader[root][forms.of_row], why[forms.of_row], np.zeros(len(forms.of_row), np.uint64)
    )


def _named_for_places(forms: Forms, asked: Array, language: Language) -> Array:
    """bool [form]: a body with no item that bears a place's name, as teams of many sports do."""
    bodies: Array = asked & forms.body & (forms.item < 0) & (forms.by & HOME != 0)
    bodies &= forms.parsed.size[forms.name] <= 2
    if not bodies.any():
        return bodies
    options = places(forms.parsed, np.unique(forms.name[bodies]), language)
    named = (options.weight > 0) & ~among("kind", ("site",))[options.item]
    teams: Array = bodies & np.isin(forms.name, options.name[named])
    return teams


def _true_variants(rows: Rows, context: Array | None, forms: Forms) -> Pairs:
    """The variants whose documents, taken together, are like those of the other form."""
    if not len((pairs := variants(forms)).form) or context is None:
        return pairs
    scores = score(rows, context, forms.of_row, forms.of_row, pairs)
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
    return roots(root), why  # Ranks fall along the way, so there is no cycle.


def _listed_many_ways(forms: Forms, pairs: Pairs) -> Array:
    """bool [pair]: an acronym that has several meanings in the knowledge table."""
    found: Array = (pairs.reason == Reason.ACRONYM) & (forms.known & (forms.item < 0))[pairs.form]
    return found


def _seldom_spelled(forms: Forms, pairs: Pairs) -> Array:
    """bool [pair]: a few letters, spelled out only once, which may mean anything elsewhere."""
    letters = forms.parsed.words.size[forms.parsed.last[forms.name[pairs.form]]]
    found: Array = (pairs.reason == Reason.ACRONYM) & (forms.item[pairs.form] < 0) & (letters <= 3)
    found &= forms.documents[pairs.candidate] == 1
    return found


def _priors(forms: Forms, pairs: Pairs, bearers: Array, once: Array) -> tuple[Array, Array]:
    """Each pair's log odds against "none of them"; and the least that a context's count as.

    once: bool [pair], it is `_seldom_spelled`.
    """
    parsed, name = forms.parsed, forms.name[pairs.form]
    none = np.array([_NONE.get(reason, 1.0) for reason in Reason])[pairs.reason]
    acronym = pairs.reason == Reason.ACRONYM
    several = _listed_many_ways(forms, pairs)
    # An acronym with one meaning has it on any subject.
    sole = total(pairs.form, len(forms))[pairs.form] == 1
    none[once], none[several] = _SPELLED_ONCE, _LISTED
    floor = np.where(acronym & sole & ~several & ~once, 0, -np.inf)
    person = weigh(name_features(bearers[pairs.form], parsed.size[name] > 1))
    return np.log(pairs.weight / none) + pairs.of_people * person, floor


def _fits_many(forms: Forms, pairs: Pairs) -> Array:
    """bool [pair]: the short name means the long one only in a document that has both.

    So it is with what every country has, as «Κοινοβούλιο», and with two words that lack the one
    between them: «Διεθνές Δικαστήριο» is seldom «Διεθνές Ποινικό Δικαστήριο». Nor does a party go
    by its last word, or a firm by its legal form.
    """
    parsed, short, long = forms.parsed, forms.name[pairs.form], forms.name[pairs.candidate]
    outer = parsed.size[short] == 2
    for word in (parsed.first, parsed.last):
        outer &= parsed.words.stem[word[short]] == parsed.words.stem[word[long]]
    party = forms.listed_as("party")[pairs.candidate]
    party &= parsed.words.stem[parsed.first[short]] != parsed.words.stem[parsed.first[long]]
    legal = parsed.listed.lists[parsed.last[short]] & LEGAL_FORM != 0
    found: Array = outer | party | (legal & (parsed.size[short] == 1)) | parsed.national[short]
    return found


def _least_evidence(documents: Array, together: Array, fullness: Array) -> Array:
    """The log odds that a document must give a person, who is in so many `documents`.

    The famous share a name or two with almost any document, so that shows little where others bear
    the name too. together: the documents of them all. fullness: 0 with no other names, up to 1.
    """
    fame = np.log(np.maximum(documents / _OBSCURE, 1))
    rivals = np.sqrt(np.maximum(1 - documents / np.maximum(together, 1), 0))
    found: Array = np.minimum(_UNLIKE + _BY_CHANCE * fame * rivals * fullness, _ALIKE)
    return found


def _choose(
    rows: Rows, context: Array, forms: Forms, pairs: Pairs, bearers: Array, form: Array, why: Array
) -> tuple[Array, Array, Array]:
    """Give each row of a short form to the candidate that clearly leads in its document.

    Returns its form, the reason, and whether it is surely some candidate's but not clearly whose.
    """
    if not len(pairs.form):
        return form, why, np.zeros(len(form), bool)
    once = _seldom_spelled(forms, pairs)
    prior, floor = _priors(forms, pairs, bearers, once)
    short, beside = pairs.reason == Reason.SHORT_NAME, beside_longer(rows, forms)
    described = short & descriptions(forms, bearers)[pairs.form]
    # Two letters that the table lacks are as often a writer's initials.
    letters = forms.parsed.words.size[forms.parsed.last[forms.name[pairs.form]]]
    described |= (pairs.reason == Reason.ACRONYM) & (letters <= 2) & (forms.item[pairs.form] < 0)
    loose = short & _fits_many(forms, pairs)
    listed = _LISTED * (pairs.form == pairs.candidate)
    rival = np.isin(pairs.form, pairs.form[listed > 0]) & (listed == 0)
    # An acronym that is its own candidate must earn its profile.
    itself = np.isin(form, pairs.form[listed > 0]) & (form == forms.of_row)
    unsettled = np.where(itself, -1, form)
    guess, asking = unsettled.copy(), np.flatnonzero(total(pairs.form, len(forms))[form])
    fullness = np.sqrt(np.count_nonzero(context[rows.source[asking]], axis=1) / CONTEXT)
    trust = _ON_TRUST * (1 - fullness)
    barred, profile = None, guess.copy()
    for _ in range(ROUNDS):
        scores = score(rows, context, form, profile, pairs)
        pair, row, owner, documents = scores.pair, scores.row, scores.owner, scores.documents
        # Fame settles it between candidates, but does not make a stranger one of them.
        fame = np.bincount(owner, pairs.weight[pair] * documents)[owner]
        odds = (documents + listed[pair]) / np.maximum(fame / _FAME, 1)
        odds *= np.exp(np.maximum(scores.context, floor[pair]) + scores.cues)
        evidence = scores.context + scores.cues
        person = np.exp(weigh(profile_features(documents)) + trust[owner] + evidence)
        needed = _least_evidence(documents, fame, fullness[owner])
        odds = np.where(pairs.of_people[pair], person * (evidence > needed), odds)
        odds *= np.exp(prior[pair])
        odds[described[pair] & (evidence < _TELLS)] = 0
        if barred is None:
            longer, item = beside[row][owner], forms.item[pairs.candidate[pair]]
            barred = short[pair] & (longer >= 0) & ((forms.item[longer] != item) | (item < 0))
            # Only the documents that print a rival of the table's meaning speak for it.
            barred |= loose[pair] | (rival[pair] & (scores.context < 0))
            # Or one chance likeness would bring all the acronym's documents after it.
            unlike = total(pair, len(short), (scores.context < 0) & ~scores.together)
            alike = total(pair, len(short)) - unlike
            barred |= (once & (unlike > _BY_LUCK * (alike + 1)))[pair]
        odds[barred & ~scores.together] = 0
        entry, probability = leaders(owner, odds)
        clear, pair = probability >= CLEAR, pair[entry]
        guess[row] = np.where(clear, pairs.candidate[pair], unsettled[row])
        profile[row] = np.where(scores.cues[entry] < _AGAINST, unsettled[row], guess[row])
    doubt = np.where(pairs.reason[pair] >= Reason.SHORT_NAME, why[row], Reason.AMBIGUOUS)
    # The table may choose among its meanings only where the archive's are clearly not meant.
    doubt[_listed_many_ways(forms, pairs)[pair] & (probability > 1 - CLEAR)] = Reason.UNKNOWN
    why[row] = np.where(clear, pairs.reason[pair], doubt)
    torn = np.zeros(len(form), bool)
    torn[row] = (np.bincount(owner, odds) >= _TORN) & ~clear
    return np.where(guess < 0, form, guess), why, torn
