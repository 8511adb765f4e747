"""Which longer names a body's short name may stand for, going by their words alone."""

import re

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge import Match, knowledge
from onoma.models.languages import Language
from onoma.models.linking.blocks import FIRST_WORD, HOME
from onoma.models.linking.forms import Forms
from onoma.models.linking.groups import combine, join, total
from onoma.models.linking.options import among
from onoma.models.linking.pairs import (
    MOST,
    Named,
    Pairs,
    meet,
    members,
    opens,
)
from onoma.models.linking.parsing import OTHER, PERSON
from onoma.models.linking.reasons import Reason
from onoma.models.linking.vocabulary import ORGAN
from onoma.models.linking.words import GREEK

_MODEL = re.compile(r"[A-Z]+\d")


def short_bodies(forms: Forms) -> list[Pairs]:
    """Short forms, and the bodies that they fit."""
    return [*_fewer_words(forms), _abbreviated(forms), _other_types(forms)]


def offshoots(forms: Forms, pairs: Pairs, language: Language) -> Array:
    """bool [pair]: a firm, and its subsidiary or product: «Endesa Chile», «Ferrari F1-2000».

    Greek words are left alone, since «Τράπεζα Κύπρου» is not a subsidiary.
    """
    parsed, short, long = forms.parsed, forms.name[pairs.form], forms.name[pairs.candidate]
    found: Array = (pairs.reason == Reason.SHORT_NAME) & (parsed.size[short] == 1)
    found &= parsed.words.flags[parsed.last[short]] & GREEK == 0
    found &= parsed.words.sound[parsed.last[short]] == parsed.words.sound[parsed.first[long]]
    found &= ~forms.known[pairs.candidate] | forms.known[pairs.form]  # "Air France" is listed.
    if found.any():
        rests = [name.partition(" ")[2] for name in parsed.texts(long[found])]
        listed = knowledge().lookup(rests, language.code, Match.EXACT)
        country = among("kind", ("country",))[listed.item] & ~listed.acronym
        coded = np.fromiter(map(bool, map(_MODEL.match, rests)), bool)
        found[found] = coded | (total(listed.name, len(rests), country) > 0)
    return found


def _fewer_words(forms: Forms) -> list[Pairs]:
    """A body's name that is a longer one's first or last word, or leaves out some of its words."""
    parsed, words = forms.parsed, forms.parsed.words
    body, size = forms.body, parsed.size[forms.name]
    asking = members(forms, body & (size <= 3) & (forms.item < 0), HOME, FIRST_WORD)
    offering = members(forms, body & (size > 1), HOME, FIRST_WORD)

    def key(named: Named) -> Array:
        return words.sound[named.word]

    short, long = meet(forms, asking, key(asking), offering, key(offering))
    if not (fits := parsed.size[short.name] < parsed.size[long.name]).any():
        return []
    places = (parsed.first, parsed.second, parsed.inner, parsed.last)
    for word in (place[short.name] for place in places):
        stems = [words.stem[place[long.name]] for place in places]
        fits &= (word < 0) | (words.stem[word] == stems).any(axis=0)
    # A body is not its board, its foundation or its staff's union.
    organ = parsed.listed.lists & ORGAN != 0
    organs = total(words.name, len(parsed.text), organ[:-1])
    fits &= (organs[short.name] > 0) | (organs[long.name] == 0)
    # A name that is far commoner than the longer one is an entity in its own right.
    own, other = forms.documents[short.form], forms.documents[long.form]
    # "Endesa e Iberdrola", seen once, is more likely two bodies than a long name of one.
    added = parsed.last[long.name] - parsed.first[long.name] + 1 - parsed.size[short.name]
    fits &= (other > 1) | forms.known[long.form] | (added == 1)
    weight = (fits & (5 * other >= own)) / np.maximum(own, other)
    return [Pairs.of(short.form, long.form, Reason.SHORT_NAME, weight)]


def _abbreviated(forms: Forms) -> Pairs:
    """A body's name of two words, the first cut off with a stop: «Πυροσβ. Υπηρεσία»."""
    parsed, words = forms.parsed, forms.parsed.words
    two, first = forms.body & (parsed.size[forms.name] == 2), parsed.first[forms.name]
    cut = two & parsed.shortened[first]
    if not (asked := cut & (words.size[first] > 1) & (forms.item < 0)).any():
        return Pairs.none()
    short, long = members(forms, asked, HOME), members(forms, two & ~cut, HOME)
    short, long = meet(forms, short, words.stem[short.word], long, words.stem[long.word])
    fits = opens(words, first[short.form], words.opening[first[long.form]])
    return Pairs.of(short.form, long.form, Reason.SHORT_NAME, fits)


def _other_types(forms: Forms) -> Pairs:
    """A word taken for a person, or a name taken for none of the kinds, and the known body's."""
    parsed = forms.parsed
    plain = combine(forms.block, parsed.plain[forms.name])
    lone = (forms.kind == PERSON) & (parsed.size[forms.name] == 1)
    untyped = (forms.kind == OTHER) & ~forms.body
    asking = np.flatnonzero((lone | untyped) & (forms.item < 0) & (forms.by & HOME != 0))
    bodies = np.flatnonzero(forms.body & forms.known)
    ask, offer = join(plain[asking], plain[bodies], MOST)
    own, other = forms.documents[asking[ask]], forms.documents[bodies[offer]]
    return Pairs.of(asking[ask], bodies[offer], Reason.TYPE, (3 * other >= own) / other)
