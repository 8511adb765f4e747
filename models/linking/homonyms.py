"""One word that the archive shows to have several meanings: a town, its club and a player.

The constants were set on the tuning data of `benchmarks/linking.py`.
"""

import numpy as np

from onoma.models.arrays import Array
from onoma.models.linking.blocks import FIRST_WORD, HOME, ON_SPORT
from onoma.models.linking.cues import AT, TEAM
from onoma.models.linking.forms import ESTABLISHED, Forms, Rows
from onoma.models.linking.groups import best, combine, join, total
from onoma.models.linking.pairs import MOST, is_case_of, meet, members
from onoma.models.linking.parsing import PERSON, PLACE
from onoma.models.linking.retyping import SURE
from onoma.models.linking.scoring import likeness
from onoma.models.text.hashing import KeyIndex

_AT_HOME, _ASTRAY = 2.5, 0.0
"""The log odds from which a document is so like its word's others that the word keeps its type; and
the same against a longer name, which is often only named after it: «Πατριαρχείο Μόσχας»."""
_MISTAKEN = 8
"""The tagger takes a club for its town at most so many times as often as for a body."""
_SURELY_TOWN = 96
"""The confidence, in percent, that it hardly ever has in that mistake."""


def opens_many(forms: Forms) -> Array:
    """bool [form]: a listed body's one word, which opens commoner names of several others.

    The knowledge table's «Ντιναμό» says little where three clubs of that name are in the news.
    """
    count, size, sound = len(forms), forms.parsed.size[forms.name], forms.parsed.words.sound
    short = members(forms, forms.body & (size == 1) & (forms.item >= 0), HOME)
    long = members(forms, forms.body & (size > 1) & (forms.documents >= ESTABLISHED), FIRST_WORD)
    short, long = meet(forms, short, sound[short.word], long, sound[long.word])
    other = forms.item[short.form] != forms.item[long.form]
    lead = total(short.form, count, forms.documents[long.form] * np.where(other, 1, -1))
    found: Array = (total(short.form, count, other) > 1) & (lead >= forms.documents)
    return found


def beside_longer(rows: Rows, forms: Forms) -> Array:
    """[row]: for a body's one word, a longer form in its document that opens with it, or -1.

    There «η Ένωση» is that union before it is any famous one that the document does not name.
    """
    parsed, body = forms.parsed, forms.body[forms.of_row]
    size, found = parsed.size[rows.name], np.full(len(body), -1)
    short = np.flatnonzero(body & (size == 1))
    long = np.flatnonzero(body & (size > 1) & (rows.by & FIRST_WORD != 0))
    long = long[np.argsort(forms.of_row[long])]
    asked, offered = (
        combine(rows.scope[at], rows.document[at], parsed.words.sound[parsed.first[rows.name[at]]])
        for at in (short, long)
    )
    found[short] = np.append(forms.of_row[long], -1)[KeyIndex(offered).find(asked)]
    return found


def towns_as_clubs(rows: Rows, forms: Forms, form: Array) -> tuple[Array, Array]:
    """The places on sports pages that stand for their clubs, and the clubs' forms.

    The tagger is often sure that «το Περιστέρι» is the town, but it takes enough others for a body
    to show that there is a club. form: [row], what it stands for so far.
    """
    parsed, count, sport = forms.parsed, len(forms), rows.by & ON_SPORT != 0
    single = parsed.single[forms.name]
    played, keys = total(form, count, sport), combine(forms.block, parsed.key[forms.name])

    def namesake(chosen: Array) -> Array:
        """[form]: the chosen body of one word that has its name, or -1."""
        bodies = np.flatnonzero(forms.body & single & chosen)
        found: Array = np.append(bodies, -1)[KeyIndex(keys[bodies]).find(keys)]
        return found

    club = namesake((played >= ESTABLISHED) & (2 * played > total(form, count)))
    place = (forms.kind == PLACE) & (forms.listed_as("town") | (forms.item < 0))
    town = place & (club >= 0)
    # «Στο Περιστέρι» is where a match is played, but «στον Άρη» is no place.
    nowhere = ~forms.known & forms.known[club]
    named = sport & ((rows.role == 0) | ((rows.role == AT) & nowhere[form]))
    teams = total(form, count, named)
    # A ground, or a city with several clubs, is mostly where they play.
    town &= (2 * teams >= played) & (played[club] * _MISTAKEN >= teams)
    town &= total(form, count, rows.fixed) == 0
    moves = town[form] & named & (rows.confidence < _SURELY_TOWN)
    # «El Getafe» is the listed club, however seldom the tagger sees that.
    listed = namesake(forms.listed_as("club"))
    moves |= (place & (listed >= 0))[form] & sport & (rows.role == TEAM) & ~rows.fixed
    club = np.where(club < 0, listed, club)
    at = np.flatnonzero(moves & (form == forms.of_row))
    return at, club[form[at]]


def strays(rows: Rows, context: Array, forms: Forms, form: Array) -> tuple[Array, Array]:
    """The doubtful words whose documents better fit a form of another type, and those forms.

    Its name is the word, or ends in it. The tagger's confidence is the odds against the move, and
    how common either name is does not count. form: [row], what it stands for so far.
    """
    parsed, words, uses = forms.parsed, forms.parsed.words, total(form, len(forms))
    single = parsed.single[rows.name]
    at = np.flatnonzero(single & (rows.confidence < SURE) & (uses[form] > ESTABLISHED))
    # A type that the tagger was never sure of is more likely its error than a meaning.
    real = (uses > 1) & (total(form, len(forms), rows.confidence > SURE) > 0)
    # The tagger takes many a club and surname for a place, so a place's documents fit any use.
    others = members(forms, real & (forms.body | (forms.kind == PERSON)), HOME)
    word = parsed.last[rows.name[at]]
    offered = combine(forms.block[others.form], words.stem[others.word])
    ask, offer = join(combine(rows.scope[at], words.stem[word]), offered, MOST)
    at, word, (rival, _, last) = at[ask], word[ask], others.select(offer)
    fits = (words.sound[word] == words.sound[last]) | is_case_of(words, word, last)
    fits &= forms.type[rival] != forms.type[form[at]]
    at, rival = at[fits], rival[fits]

    compared = likeness(context, rows.source, form, np.tile(at, 2), np.append(form[at], rival))
    own, other = compared[1].reshape(2, -1)
    odds = other - own + np.log(100 / np.maximum(rows.confidence[at], 1) - 1)
    moves = (odds > 0) & (own < np.where(parsed.size[forms.name[rival]] > 1, _ASTRAY, _AT_HOME))
    moved, group = np.unique(at[moves], return_inverse=True)
    return moved, rival[moves][best(group, len(moved), -odds[moves], rival[moves])]
