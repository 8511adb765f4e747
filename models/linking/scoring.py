"""How well a name in one document fits each of its candidates, going by what stands around it.

A candidate has a profile: how many of its documents have each other name, gender and role. The
weights of the other names and of a person's prior are learned; see `pipelines/recipes/linking.py`.
The other constants were set on the tuning data of `benchmarks/linking.py`.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, offsets, spread
from onoma.models.linking.blocks import FIRST_WORD, ON_SPORT, TELLING
from onoma.models.linking.forms import Rows
from onoma.models.linking.groups import combine, total
from onoma.models.linking.pairs import MOST, Pairs
from onoma.models.linking.reasons import Reason
from onoma.models.linking.vocabulary import AGREE
from onoma.models.names.cues import FIELDS, PRIVATE
from onoma.models.text.hashing import KeyIndex

WEIGHTS = Path(__file__).with_name("weights.json")
TOGETHER = 10.0
"""The odds in favour of a candidate that is named in the same document."""
BY_GENDER, BY_ROLE = (0.02, 1), (0.1, 3)
"""The odds for a gender or a role that a candidate never has, and for one that it usually has."""
STRANGER = 0.02
"""The further odds that a farmer or a pupil is a namesake who was never called so."""
_SPORTING = 0.15
"""With a smaller share of its documents on sport, a person is unlikely in another."""
_TELLING_CHANCE, _COMMON_CHANCE, _SMOOTHING = 0.01, 0.1, 5
"""How often a name is in a context by chance, and the empty documents added to each profile."""


class Scores(NamedTuple):
    """Rows with candidates, and each row's candidates one after another."""

    row: Array
    owner: Array
    """[entry]: a place in `row`."""
    pair: Array
    """[entry]: a place in `Pairs`."""
    documents: Array
    """[entry]: the other documents in the candidate's profile."""
    context: Array
    """[entry]: the log of the odds from the document's other names."""
    cues: Array
    """[entry]: the log of the odds from gender, role and being named in the same document."""
    together: Array
    """bool [entry]: the candidate is named in the same document."""


@cache
def weights() -> dict[str, float]:
    """The learned weight of each feature."""
    found: dict[str, float] = json.loads(WEIGHTS.read_text())["weights"]
    return found


def weigh(features: dict[str, Array]) -> Array:
    """The log of the odds from these features."""
    found: Array = np.sum([weights()[name] * values for name, values in features.items()], axis=0)
    return found


def profile_features(documents: Array) -> dict[str, Array]:
    """What speaks for a candidate before the document is read."""
    return {
        "candidate": np.ones(len(documents)),
        "established": documents / (documents + 2),
        "documents": np.log(np.maximum(documents, 1)),
    }


def name_features(bearers: Array, initial: Array) -> dict[str, Array]:
    """bearers: the people of a surname. initial: a first name's initial fits too."""
    crowd = np.log(np.clip(bearers, 1, MOST))
    return {"bearers": crowd, "initial": initial, "bearers with initial": crowd * initial}


def compare(
    context: Array, source: Array, profile: Array, asker: Array, candidate: Array
) -> tuple[Array, dict[str, Array]]:
    """For each asking row, its candidate's other documents, and the features of their likeness.

    context: uint16 [source, CONTEXT]. profile: [row], the one that it adds to, or -1.
    """
    count, candidate, profile = _renumber(candidate, profile)
    members = np.flatnonzero(profile >= 0)
    members = members[np.argsort(profile[members])]
    sizes = total(profile[members], count)
    own, order = profile[asker] == candidate, np.argsort(candidate)
    documents, found = sizes[candidate] - own, np.empty((len(asker), 3))
    bounds = np.stack([offsets(sizes), offsets(total(candidate, count))])
    entries = np.stack([order, source[asker[order]], own[order]])
    _overlaps(context, source[members], bounds, entries, found)
    lift, names, repeats = found.T
    # Where a profile's documents have much in common, sharing nothing with them says more.
    usual = 2 * repeats / np.maximum(documents * (documents - 1), 1)
    return documents, {
        "shared names": np.sqrt(np.log(lift)),
        "names": np.sqrt(names),
        "usually shared": np.sqrt(usual * names) * documents / (documents + 2),
    }


def _renumber(wanted: Array, others: Array) -> tuple[int, Array, Array]:
    """How many values are wanted, and each one's place among those; -1 for any other."""
    place = np.full(max(wanted.max(initial=0), others.max(initial=0)) + 2, -1, np.int32)
    place[wanted] = 0
    distinct = np.flatnonzero(place == 0)
    place[distinct] = np.arange(len(distinct))
    return len(distinct), place[wanted], place[others]


def likeness(
    context: Array, source: Array, profile: Array, asker: Array, candidate: Array
) -> tuple[Array, Array]:
    """What `compare` gives, with the features weighed."""
    documents, features = compare(context, source, profile, asker, candidate)
    return documents, weigh(features)


def score(rows: Rows, context: Array, form: Array, guess: Array, pairs: Pairs) -> Scores:
    """Compare the rows of each form in `pairs` with its candidates.

    form, guess: [row], its own form, and the one whose profile it adds to or -1.
    """
    count = int(form.max()) + 1
    choices = total(pairs.form, count)
    row = np.flatnonzero(choices[form])
    owner, pair = spread(offsets(choices)[form[row]], choices[form[row]])
    candidate, asker = pairs.candidate[pair], row[owner]
    documents, alike = likeness(context, rows.source, guess, asker, candidate)

    # Only rows that name the candidate count, or a wrong guess would vouch for the next.
    count, candidate, place = _renumber(candidate, form)
    named = np.flatnonzero((place >= 0) & (form == guess))
    own, present = place[named], KeyIndex(combine(place[named], rows.document[named]))
    together = present.find(combine(candidate, rows.document[asker])) >= 0
    odds = np.where(together & (place[asker] != candidate), TOGETHER, 1.0)
    # A body's short name has the gender of its own first word: «η Συμμαχία», «το ΝΑΤΟ».
    headed = total(own, count, rows.by[named] & FIRST_WORD != 0)[candidate] > 0
    headed |= (pairs.reason != Reason.SHORT_NAME)[pair]
    for values, telling, agree, (least, most) in (
        (rows.gender, headed, AGREE, BY_GENDER),
        (rows.role, True, np.eye(len(FIELDS) + 1), BY_ROLE),
    ):
        shown, at = np.maximum(values[named], 0), np.flatnonzero((values[asker] > 0) & telling)
        counts = total(own * len(agree) + shown, count * len(agree)).reshape(count, len(agree))
        same = (counts[candidate[at], 1:] * agree[values[asker[at]], 1:]).sum(axis=1)
        seen = total(own, count, shown > 0)[candidate[at]]
        weight = seen / (seen + least)
        odds[at] *= 1 - weight + weight * np.minimum(least + 4 * same / np.maximum(seen, 1), most)
    public = total(own, count, rows.role[named] == PRIVATE) == 0
    odds[(rows.role[asker] == PRIVATE) & public[candidate] & ~together] *= STRANGER
    at = np.flatnonzero((rows.by[asker] & ON_SPORT != 0) & pairs.of_people[pair] & ~together)
    played = total(own, count, rows.by[named] & ON_SPORT != 0) + 1
    odds[at] *= np.minimum(played / (_SPORTING * total(own, count) + 1), 1)[candidate[at]]
    return Scores(row, owner, pair, documents, alike, np.log(odds), together)


def leaders(owner: Array, odds: Array) -> tuple[Array, Array]:
    """The best entry of each run of `owner`, and its probability. odds: against no entry."""
    if not len(odds):
        return owner, odds
    first = np.flatnonzero(np.diff(owner, prepend=-1))
    top = np.maximum.reduceat(odds, first)
    tops = top.repeat(np.diff(first, append=len(odds)))
    place = np.where(odds == tops, np.arange(len(odds)), len(odds))
    return np.minimum.reduceat(place, first), top / (np.add.reduceat(odds, first) + 1)


@kernel
def _overlaps(context: Array, members: Array, bounds: Array, entries: Array, found: Array) -> None:
    """Fill `found` [entry, 3]: how much likelier than by chance its shared names are, its names,
    and the pairs of the profile's other documents that share a telling name, once a name.

    members: rows of `context`. entries: [3, entry], a place in `found`, a row of `context`, and 1
    if that is a member. bounds: [2, profile + 1], where each one's members and entries start.
    """
    counts = np.zeros(1 << 16, np.int32)
    for profile in range(bounds.shape[1] - 1):
        opens, closes, repeats = bounds[0, profile], bounds[0, profile + 1], 0
        for member in range(opens, closes):
            for token in context[members[member]]:
                repeats += counts[token] * (token >= TELLING)
                counts[token] += 1
        for entry in range(bounds[1, profile], bounds[1, profile + 1]):
            own, lift, names, others = entries[2, entry], 1.0, 0, repeats
            share = 1 / (closes - opens - own + _SMOOTHING)
            for token in context[entries[1, entry]]:
                count, telling = (counts[token] - own) * (token > 0), token >= TELLING
                lift *= 1 + count * share * (1 / _TELLING_CHANCE if telling else 1 / _COMMON_CHANCE)
                names, others = names + (token > 0), others - own * count * telling
            at = entries[0, entry]
            found[at, 0], found[at, 1], found[at, 2] = lift, names, others
        for member in range(opens, closes):
            for token in context[members[member]]:
                counts[token] = 0
