"""Chooses the slot in which each name stands, and the words that change with it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.grammar import (
    ADJECTIVE,
    AGREEING,
    ANY,
    BORROWED,
    CUED,
    FEMININE,
    FORMAL,
    GENITIVE,
    GIVEN,
    HONORIFIC,
    LOOSE,
    MASCULINE,
    NATIVE,
    NOMINATIVE,
    PARTICLE,
    PASSED,
    PATRONYMIC,
    ROLE,
    SLOTS,
    SURE,
    slots,
)
from onoma.models.names.lexicon import TRUST_SHIFT, lexicon, look_up
from onoma.models.names.spelling import Parts
from onoma.models.text.tokens import Tokens

_PERSON = MASCULINE | FEMININE
_CASES = (NOMINATIVE, GENITIVE, ANY ^ NOMINATIVE ^ GENITIVE)
_NEUTER_ACCUSATIVE = slots("neuter accusative")
_HYPHENS = (ord("-"), ord("–"))


class _Tokens(NamedTuple):
    """What the kernels need to know of each token."""

    flags: Array
    weight: Array
    """uint8 [token, slot]: see `Lexicon.weight`."""
    trusted: Array
    """int64 [token, trust]: the slots in which it is trusted at least so far."""


def inflect(parts: Parts, cues: Array, person: bool, language: Language) -> tuple[Array, Array]:
    """The lexicon's edit for each token, and the cues, a person's narrowed by its own words."""
    known = lexicon(language)
    tokens = _Tokens(
        parts.flags, known.weight.take(parts.pattern, 0), _trusted(language).take(parts.pattern, 0)
    )
    slot, stands = np.full(len(parts.start), -1), cues.astype(np.int64)
    if person:
        _persons(parts.first, parts.spelled, tokens, stands, slot)
    else:
        signs = parts.chars[parts.end - 1]
        _heads(parts.first, parts.spelled, signs, tokens, stands, slot)
    return np.where(slot < 0, 0, known.edit[parts.pattern, slot]), stands


def mens_names(parts: Parts, tokens: Tokens, chosen: Array, language: Language) -> Array:
    """bool [chosen]: whether each of these tokens of other names is rather a man's nominative.

    A first name always is; a surname, unless it is surely a form of some other word.
    """
    trusted, person = _trusted(language), look_up(tokens.words, True, language)
    word = tokens.word[chosen]
    flags, pattern = person.flags[word], person.pattern[word]
    his = trusted[pattern, np.where(flags & NATIVE, CUED, SURE)] & MASCULINE & NOMINATIVE > 0
    taken = trusted[parts.pattern[chosen], SURE] & ~NOMINATIVE > 0
    return np.asarray(his & ((flags & GIVEN > 0) | ~taken))


@cache
def _trusted(language: Language) -> Array:
    trust = lexicon(language).weight >> TRUST_SHIFT
    bits = 1 << np.arange(SLOTS)
    return np.stack([(trust >= level) @ bits for level in range(SURE + 1)], axis=1)


@kernel
def _best(weight: Array, mask: int) -> int:
    """The slot of `mask` that suits some tokens best, or -1. weight: [token, slot]."""
    best, most = -1, 0
    for slot in range(SLOTS):
        if mask >> slot & 1:
            total = 0
            for token in range(len(weight)):
                total += weight[token, slot]
            if total > most:
                best, most = slot, total
    return best


@kernel
def _heads(
    first: Array, spelled: Array, sign: Array, tokens: _Tokens, cues: Array, slot: Array
) -> None:
    """Fill `slot` for the head phrase of each place or organisation.

    That is the first word and, while they are adjectives, the words that agree with it.
    sign: uint32 [token], its last character.
    """
    flags, weight, trusted = tokens
    for name in range(len(cues)):
        mask, head, last, goes_on = cues[name] & ANY or ANY, -1, -1, True
        for token in range(first[name], first[name + 1]):
            goes_on |= sign[token] in _HYPHENS  # «της Βοσνίας-Ερζεγοβίνης» has two heads.
            # An accusative cannot depend on the word before it, so it agrees: «στον ποταμό Έβρο».
            accusative = trusted[token, CUED] & mask and not trusted[token, AGREEING] & GENITIVE
            if not (goes_on or accusative):
                break
            if not spelled[token] or flags[token] & PASSED:
                continue
            if not mask & trusted[token, AGREEING]:
                unknown = not (trusted[token, AGREEING] or flags[token] & PARTICLE)
                if head >= 0 and unknown and sign[token] == sign[last]:
                    head = -1  # The noun agrees but is unknown, and half a nominative is worse.
                elif unknown and mask & ~MASCULINE:
                    mask &= ~MASCULINE  # A foreign noun is neuter: «του Νότιου Σουδάν».
                break
            mask &= trusted[token, AGREEING]
            head, last = token if head < 0 else head, token
            goes_on = flags[token] & ADJECTIVE != 0
        if head < 0:
            continue
        if cues[name] & _NEUTER_ACCUSATIVE:
            # After «το» only a noun that is surely masculine is taken for one.
            mask &= ~MASCULINE | (0 if flags[last] & ADJECTIVE else trusted[last, SURE])
        if last == head:
            mask &= trusted[head, CUED if cues[name] & ANY else SURE]
        if not (cues[name] & ANY or head == first[name] or flags[first[name]] & PASSED):
            continue  # What was skipped may be the head itself: «Υπ. Οικονομικών».
        best = _best(weight[last : last + 1], mask)
        for token in range(head, last + 1):
            slot[token] = -1 if flags[token] & PASSED else best


@kernel
def _allowed(tokens: _Tokens, first: int, last: int, cue: int) -> int:
    """The slots left to a person by the cue, and by a word that shows them plainly."""
    flags, _, trusted = tokens
    allowed = cue & _PERSON
    if not allowed:
        # Plural and neuter articles still show the case: «οι Τσίπρας και Καμμένος».
        for case in _CASES:
            allowed |= case & _PERSON if cue & case or not cue & ANY else 0
    shown = trusted[last, SURE] & MASCULINE & NOMINATIVE
    # Alone after «κ.», or before a first name as in a list, «Γεωργίου» is a surname.
    surname = cue & FORMAL if first == last else shown and flags[last] & GIVEN
    if flags[first] & GIVEN and not (flags[first] & PATRONYMIC and surname):
        shown = trusted[first, AGREEING]
        if flags[first] & BORROWED and not shown & allowed:
            shown = 0
    if shown & allowed:
        # A doubtful article may be right in gender and wrong in case.
        gender = MASCULINE if shown & allowed & MASCULINE else FEMININE
        return int(shown & (gender if cue & LOOSE and first < last else allowed))
    if first == last and cue & MASCULINE and shown & MASCULINE & ~NOMINATIVE:
        return allowed  # «του Σάτο» is in no case of Σάτος.
    return int(shown) if shown and (cue & LOOSE or not cue & _PERSON) else allowed


@kernel
def _decline(
    tokens: _Tokens, first: int, last: int, final: int, best: int, cued: bool, slot: Array
) -> None:
    """Fill `slot` for a person's name whose words run from `first` to `last`; `final` ends it."""
    flags, weight, trusted = tokens
    lead, feminine = flags[first], 1 << best & FEMININE != 0
    fits, surname = weight[first, best] > 0, weight[last, best] >> TRUST_SHIFT
    native = lead & (GIVEN | BORROWED) == GIVEN
    # «τον Μάριο Ντράγκι» and «τον Κάρλο Αντσελότι» only look declined; their surnames tell.
    greek = surname >= (AGREEING if lead & GIVEN else CUED) or flags[last] & PATRONYMIC != 0
    # «Παύλου» is surely masculine as a first name, but anybody's surname.
    telling = surname == SURE and not flags[last] & PATRONYMIC
    believed = cued if feminine else greek and (cued or lead & GIVEN != 0 or telling)
    # No foreign name looks like «του Αδόλφου», which can only be a genitive.
    believed |= cued and trusted[first, CUED] & MASCULINE == 1 << best == MASCULINE & GENITIVE
    declines = fits and (native or believed)
    # A first name that declines shows that the surname does; a foreign one, that it does not.
    needed = SURE + 1
    if declines:
        needed = CUED if native and weight[first, 3 * (best // 3)] else AGREEING
    for token in range(first, last + 1):
        trust = weight[token, best] >> TRUST_SHIFT
        if token == first or lead & HONORIFIC:
            changes = declines
        elif feminine:
            changes = declines and flags[token] & GIVEN != 0  # A woman's surname is fixed.
        elif flags[token] & PATRONYMIC and token == final:
            changes = False
        else:
            marked = flags[token] & NATIVE != 0 and trust >= (CUED if cued else SURE)
            changes = marked or trust >= needed
        if changes:
            slot[token] = best


@kernel
def _persons(opens: Array, spelled: Array, tokens: _Tokens, cues: Array, slot: Array) -> None:
    """Fill `slot` for persons' names, and narrow each cue to the slots that are left.

    FORMAL is then set for a first name after a title or role, which is not being used as one.
    """
    for name in range(len(cues)):
        first, last, final = opens[name], opens[name + 1] - 1, opens[name + 1] - 1
        while first <= last and not spelled[first]:
            first += 1
        while first <= last and not spelled[last]:
            last -= 1
        if first > last:
            cues[name] = _PERSON
            continue
        cue = cues[name] | (FORMAL if first > opens[name] else 0)  # After an initial, a surname.
        titled = cue & (FORMAL | ROLE) and tokens.flags[first] & GIVEN
        allowed = _allowed(tokens, first, last, cue)
        cues[name] = allowed | (FORMAL if titled else 0)
        best = _best(tokens.weight[first : last + 1], allowed)
        if best < 0:
            continue
        cued, flags = cue >> best & 1 != 0 and cue & _PERSON != _PERSON, tokens.flags[first]
        if first < last:
            _decline(tokens, first, last, final, best, cued, slot)
        elif not (flags & PATRONYMIC and cue & FORMAL):
            regnal = flags & GIVEN and last < final  # «του Γεωργίου Β΄»
            trusted = tokens.trusted[first, CUED if cued else SURE] >> best & 1
            if regnal or (trusted and (cued or not flags & BORROWED)):
                slot[first] = best
