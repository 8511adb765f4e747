"""Which of its candidates a name means in one document, going by what stands around it.

Each candidate has a profile: how many of its documents have each other name, gender and role. Its
score is its documents, times the fit of the words, times how much likelier the document is under
its profile than by chance. "None of them" competes too. The constants were set on the tuning data
of `benchmarks/linking.py`.
"""

from typing import NamedTuple

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array, offsets
from onoma.models.linking.blocks import KIND_SHIFT
from onoma.models.linking.forms import Rows
from onoma.models.linking.groups import combine, spread, total
from onoma.models.linking.pairs import Pairs
from onoma.models.names.cues import FIELDS, PRIVATE
from onoma.models.text.hashing import KeyIndex

CHANCE = np.array([0.05, 0.01, 0.02, 0.002])
"""How often a given name is in a context by chance, by its class: see `blocks`."""
TRUST, SMALL_PROFILE = 0.7, 4.0
"""The share of a document's names that a full profile accounts for, and the documents at which a
profile accounts for half of that."""
DAMPING = 0.4
"""Names that come together are not independent evidence."""
TOGETHER = 30.0
"""The odds in favour of a candidate that is named in the same document."""
BY_GENDER, BY_ROLE = (0.02, 1), (0.1, 3)
"""The odds for a gender or a role that a candidate never has, and for one that it usually has."""
STRANGER = 0.02
"""The further odds that a farmer or a pupil is a namesake who was never called so."""


class Scores(NamedTuple):
    """Rows with candidates, and each row's candidates one after another."""

    row: Array
    bounds: Array
    """[row + 1]: each row's first entry."""
    pair: Array
    """[entry]: a place in `Pairs`."""
    documents: Array
    """[entry]: the other documents in the candidate's profile."""
    context: Array
    """[entry]: the log of the odds from the document's other names."""
    cues: Array
    """[entry]: the log of the odds from gender, role and being named in the same document."""

    @property
    def owner(self) -> Array:
        """[entry]: a place in `row`."""
        return np.repeat(np.arange(len(self.row)), np.diff(self.bounds))


def score(
    rows: Rows, context: Array, form: Array, guess: Array, pairs: Pairs, count: int
) -> Scores:
    """Compare the rows of each form in `pairs` with its candidates.

    context: uint16 [source, CONTEXT]. form, guess: [row], its own form and the one whose profile
    it adds to, of `count` forms.
    """
    first = np.searchsorted(pairs.form, np.arange(count + 1))
    row = np.flatnonzero(np.diff(first)[form])
    row = row[np.argsort(form[row], kind="stable")]
    sizes = np.diff(first)[form[row]]
    owner, pair = spread(first[form[row]], sizes)
    candidate, asker = pairs.candidate[pair], row[owner]
    own = guess[asker] == candidate

    wanted = np.zeros(count, bool)
    wanted[pairs.candidate] = True
    members = np.flatnonzero(wanted[guess])
    members = members[np.argsort(guess[members], kind="stable")]
    sizes_of = total(guess[members], count)
    documents = sizes_of[candidate] - own
    bounds = offsets(sizes)
    groups = np.flatnonzero(np.diff(form[row], prepend=-1, append=-1))
    profiles = rows.source[members], offsets(sizes_of)
    trust = TRUST * documents / (documents + SMALL_PROFILE)
    lifts = _lifts(
        context, rows.source[row], groups, bounds, candidate, own, trust, *profiles, CHANCE
    )

    named = members[form[members] == guess[members]]
    present = KeyIndex(combine(guess[named], rows.document[named]))
    together = present.find(combine(candidate, rows.document[asker])) >= 0
    odds = np.where(together & (form[asker] != candidate), TOGETHER, 1.0)
    for values, kinds, (least, most) in (
        (rows.gender, 3, BY_GENDER),
        (rows.role, len(FIELDS), BY_ROLE),
    ):
        # Only rows that name the candidate count, or a wrong guess would vouch for the next.
        shown, at = named[values[named] > 0], np.flatnonzero(values[asker])
        cell = guess[shown] * (kinds + 1) + values[shown]
        same = total(cell, count * (kinds + 1))[candidate[at] * (kinds + 1) + values[asker[at]]]
        seen = total(guess[shown], count)[candidate[at]]
        weight = seen / (seen + least)
        odds[at] *= 1 - weight + weight * np.minimum(least + 4 * same / np.maximum(seen, 1), most)
    private = rows.role == PRIVATE
    public = total(guess[named], count, private[named]) == 0
    odds[private[asker] & public[candidate] & ~together] *= STRANGER
    return Scores(row, bounds, pair, documents, DAMPING * lifts, np.log(odds))


def leaders(scores: Scores, odds: Array) -> tuple[Array, Array]:
    """Each row's best entry and its probability. odds: [entry], against that of no entry."""
    if not len(odds):
        return scores.row, odds
    first = scores.bounds[:-1]
    top = np.maximum.reduceat(odds, first)
    place = np.where(odds == top[scores.owner], np.arange(len(odds)), len(odds))
    return np.minimum.reduceat(place, first), top / (np.bincount(scores.owner, odds) + 1)


@kernel
def _lifts(
    context: Array,
    asking: Array,
    groups: Array,
    bounds: Array,
    candidate: Array,
    own: Array,
    trust: Array,
    members: Array,
    first_member: Array,
    chance: Array,
) -> Array:
    """[entry]: the log of how much likelier its row's context is under its candidate's profile.

    asking, members: rows of `context`. groups: where each run of `asking` with the same candidates
    starts. candidate, own, trust: [entry]; `own` says that the row is among the members.
    """
    lifts, counts = np.zeros(len(candidate)), np.zeros(1 << 16, np.int32)
    for group in range(len(groups) - 1):
        low, high = groups[group], groups[group + 1]
        for choice in range(bounds[low + 1] - bounds[low]):
            form = candidate[bounds[low] + choice]
            opens, closes = first_member[form], first_member[form + 1]
            for member in range(opens, closes):
                for token in context[members[member]]:
                    counts[token] += 1
            for row in range(low, high):
                entry = bounds[row] + choice
                scale, product = trust[entry] / max(closes - opens - own[entry], 1), 1.0
                for token in context[asking[row]]:
                    if token:
                        share = scale * (counts[token] - own[entry])
                        product *= 1 - trust[entry] + share / chance[token >> KIND_SHIFT]
                lifts[entry] = np.log(product)
            for member in range(opens, closes):
                for token in context[members[member]]:
                    counts[token] = 0
    return lifts
