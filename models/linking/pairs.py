"""Pairs of forms, how they are found in linear time, and how their words are compared."""

from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.linking.blocks import FIRST_WORD, HOME, INNER_WORD
from onoma.models.linking.forms import Forms
from onoma.models.linking.groups import best, combine, join, number
from onoma.models.linking.parsing import PERSON
from onoma.models.linking.reasons import Reason
from onoma.models.linking.words import GREEK, NUMERAL, OPENING, Words, differences

MOST = 12
"""A form is compared with no more than this many others under one rule, the commonest."""
MISPRINTED = 6
"""The sounds that a word needs before one wrong letter is likelier a slip than another word."""
_MIDDLE_NAME = 4
"""The same for a middle name, between a first name and a surname that agree."""
BYTE = np.uint64(255)
_O, _S, _U = map(ord, "osu")
_VOWEL = np.isin(np.arange(128), [*b"aeiou"])


class Pairs(NamedTuple):
    """A form and another that it may stand for."""

    form: Array
    candidate: Array
    reason: Array
    weight: Array
    """How well the words fit: 1 for a surname and a full name that has it."""

    @classmethod
    def of(cls, form: Array, candidate: Array, reason: Reason, weight: Array | float) -> "Pairs":
        return cls(form, candidate, np.full(len(form), reason), np.zeros(len(form)) + weight)

    @classmethod
    def none(cls) -> "Pairs":
        return cls.of(np.zeros(0, np.int64), np.zeros(0, np.int64), Reason.OWN, 0)

    @classmethod
    def gather(cls, *parts: "Pairs") -> "Pairs":
        """The distinct pairs of two forms that have some weight."""
        pairs = cls(*map(np.concatenate, zip(*parts, strict=True)))
        return pairs.select((pairs.weight > 0) & (pairs.form != pairs.candidate)).distinct()

    @property
    def of_people(self) -> Array:
        """bool: a surname, alone or with initials, and a fuller name."""
        found: Array = (self.reason == Reason.SURNAME) | (self.reason == Reason.INITIALS)
        return found

    def distinct(self) -> "Pairs":
        """Each pair once, at its greatest weight, by form and then candidate."""
        if len(self.form) < 2:
            return self
        group, first = number(combine(self.form, self.candidate))
        pairs = self.select(best(group, len(first), -self.weight, self.reason))
        return pairs.select(np.lexsort((pairs.candidate, pairs.form)))

    def select(self, rows: Array) -> "Pairs":
        return Pairs(*(column[rows] for column in self))


class Named(NamedTuple):
    """Forms, each with the word that it is in this block by."""

    form: Array
    name: Array
    word: Array

    def select(self, rows: Array) -> "Named":
        return Named(*(column[rows] for column in self))


def members(forms: Forms, chosen: Array, *reasons: int) -> Named:
    """The chosen forms that are in the block for any of these reasons, the commonest first."""
    parsed = forms.parsed
    word = {HOME: parsed.last, FIRST_WORD: parsed.first, INNER_WORD: parsed.inner}
    parts = []
    for reason in reasons:
        form = np.flatnonzero(chosen & (forms.by & reason != 0))
        parts.append((form, forms.name[form], word[reason][forms.name[form]]))
    named = Named(*map(np.concatenate, zip(*parts, strict=True)))
    return named.select(forms.commonest_first(named.form))


def meet(
    forms: Forms, asking: Named, asked: Array, offering: Named, offered: Array
) -> tuple[Named, Named]:
    """The pairs of one scope with equal keys."""
    if not (len(asked) and len(offered)):
        return asking.select(np.arange(0)), offering.select(np.arange(0))
    ask, offer = join(
        combine(forms.scope[asking.form], asked), combine(forms.scope[offering.form], offered), MOST
    )
    different = asking.form[ask] != offering.form[offer]
    return asking.select(ask[different]), offering.select(offer[different])


def has_people(forms: Forms) -> bool:
    """Whether two people share a scope. In a single document they seldom do."""
    scopes = forms.scope[forms.kind == PERSON]
    return len(number(scopes)[1]) < len(scopes)


def length(words: Words, word: Array) -> Array:
    length: Array = words.end[word] - words.start[word]
    return length


def is_case_of(words: Words, word: Array, nominative: Array) -> Array:
    """Whether a Greek word may be a masculine one's genitive or accusative: «Παπαδήμου»."""
    vowel, own = words.sound_at(nominative, 2), words.sound_at(word, 1)
    fits: Array = ((own == vowel) & _VOWEL.take(own, mode="clip")) | ((own == _U) & (vowel == _O))
    fits &= (words.stem[word] == words.stem[nominative]) & (words.flags[word] & GREEK != 0)
    fits &= length(words, word) == length(words, nominative) - 1
    fits &= words.sound_at(nominative, 1) == _S
    return fits


def is_misprint(words: Words, word: Array, other: Array, least: Array | int = MISPRINTED) -> Array:
    """Whether two long words differ by one letter, which is not in the ending."""
    one, two = length(words, word), length(words, other)
    at = np.flatnonzero((np.minimum(one, two) >= least) & (np.abs(one - two) <= 1))
    word, other, close = word[at], other[at], np.zeros(len(one), bool)
    fits = (words.flags[word] | words.flags[other]) & NUMERAL == 0
    for back in (1, 2):
        fits &= words.sound_at(word, back) == words.sound_at(other, back)
    close[at[fits]] = differences(words, word[fits], other[fits]) == 1
    return close


def opens(words: Words, short: Array, opening: Array) -> Array:
    """Whether an opening begins with the letters of the word `short`."""
    bits = (8 * np.minimum(words.size[short], OPENING - 1)).astype(np.uint64)
    opens: Array = (words.opening[short] ^ opening) & ((np.uint64(1) << bits) - np.uint64(1)) == 0
    return opens


def middles_agree(forms: Forms, one: Array, other: Array) -> Array:
    """Whether two people's names have the same middle names or initials, where both have some."""
    parsed, words = forms.parsed, forms.parsed.words
    a, b = parsed.second[one], parsed.second[other]
    same = words.sound[a] == words.sound[b]
    close = np.flatnonzero(~same & (np.minimum(length(words, a), length(words, b)) >= _MIDDLE_NAME))
    same[close] = differences(words, a[close], b[close]) == 1
    initial = parsed.shortened[a] | parsed.shortened[b]
    same |= initial & ((words.opening[a] ^ words.opening[b]) & BYTE == 0)
    agree: Array = (a < 0) | (b < 0) | same
    return agree
