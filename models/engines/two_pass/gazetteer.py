"""Features from a gazetteer: which lists of known names hold a word, or the phrase around it.

They have ROWS of weights of their own, after the first pass's others. A model without a gazetteer
has no such rows, and scores as if these features did not exist.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.common.errors import OnomaError
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.context import Windows, put_rows
from onoma.models.engines.two_pass.lexicon import Lexicon
from onoma.models.engines.two_pass.stems import stems
from onoma.models.engines.two_pass.tags import BEGIN, INSIDE, LAST
from onoma.models.engines.two_pass.traits import CLUSTER, KEY, KIND, POSITIONS, REACH, SHAPE, STEM
from onoma.models.languages import Language
from onoma.models.prefetching import AHEAD
from onoma.models.text.hashing import KeyIndex, expect, mix, mix_each, probe
from onoma.models.text.letters import DIGIT, LETTER
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import CAPITAL, GLUED, Tokens

ROWS = 1 << 16
FEATURES = 12
PEOPLES = "peoples"
"""The list whose words the second pass keeps apart from others of their stem: «Τούρκοι» must not
speak for «Τουρκία»."""
MAX_LISTS = 13
# Bits of `Lexicon.kinds`, above those of the lists.
_INFLECTED, _PEOPLE, _OPENS = (1 << bit for bit in range(MAX_LISTS, 16))
_LONGEST = 10
"""Tokens in a listed name; a longer one is left out."""
_NONE = np.uint64(0)
_DASHES = tuple(map(ord, "-–—"))


def with_names(lexicon: Lexicon, lists: Mapping[str, Sequence[str]], language: Language) -> Lexicon:
    """The lexicon with a gazetteer of `lists`, such as clubs or towns.

    A word is found as it is written or by its stem, and a longer name by its words' stems.
    """
    if len(lists) > MAX_LISTS:
        raise OnomaError(f"there are {len(lists)} lists of names; the limit is {MAX_LISTS}")
    found: list[tuple[Array, int]] = []
    for bit, (title, names) in enumerate(lists.items()):
        tokens = Tokenizer(language)(names)
        every = np.arange(len(tokens.words.key), dtype=np.int32)
        key = _as_trait(tokens.words.key, KEY)[tokens.word]
        stem = _as_trait(stems(tokens.words, every, language, lexicon.vowels), STEM)[tokens.word]
        first, lengths = tokens.first[:-1], np.diff(tokens.first)
        found.append((key[first[lengths == 1]], 1 << bit | _PEOPLE * (title == PEOPLES)))
        kept = (lengths > 0) & (lengths <= _LONGEST)
        first, lengths = first[kept], lengths[kept]
        phrase = stem[first]
        for length in range(1, _LONGEST + 1):
            longer = lengths > length
            found += [(phrase[~longer], 1 << bit), (phrase[longer], _OPENS)]
            first, lengths = first[longer], lengths[longer]
            phrase = _low_half(mix_each(phrase[longer], stem[first + length]))
    keys = np.unique(np.concatenate([hashes for hashes, _ in found]))
    kinds = np.zeros(len(keys) + 1, np.uint16)  # The last is for the table's empty slots.
    for hashes, bits in found:
        kinds[np.searchsorted(keys, hashes)] |= bits
    index = KeyIndex(keys)
    return lexicon._replace(names=index.table.astype(np.uint32), kinds=kinds[index.places])


def own_rows(lexicon: Lexicon) -> int:
    """How many of the first pass's rows of weights are the gazetteer's."""
    return ROWS if len(lexicon.names) else 0


def known_features(
    tokens: Tokens, token: Array, window: Windows, traits: Array, lexicon: Lexicon, offset: int
) -> Array:
    """int32 [candidate, FEATURES]: rows of the weights, from `offset` on.

    It also gives the words of PEOPLES stems of their own in `traits` [variant, PAIRED], so it
    comes after the first pass's other features.
    """
    word = window.variants >> 1
    shapes, signs = tokens.words.shape[word], tokens.words.letters[tokens.words.bounds[word]]
    shapes[0] = signs[0] = 0
    kinds = _word_kinds(traits, lexicon.names, lexicon.kinds)
    here = np.ascontiguousarray(window.near[:, REACH])
    joined = np.zeros(len(token) + 1, bool)
    joined[1:-1] = (np.diff(token) == 1) & (window.near[1:, REACH - 1] > 0)
    phrases = _phrases(traits, here, joined, kinds, lexicon.names, lexicon.kinds)
    stretches = _stretches(here, joined, shapes, signs)
    glued = tokens.marks[token] & GLUED
    features = _features(
        traits, window, kinds & ~np.uint16(_OPENS), shapes, glued, phrases, stretches, offset
    )
    traits[kinds & _PEOPLE > 0, STEM] += 1
    return features


def _low_half(hashes: Array) -> Array:
    return hashes.astype(np.uint32).astype(np.uint64)


def _as_trait(hashes: Array, trait: int) -> Array:
    """What `traits.describe` makes of these values."""
    return _low_half(mix_each(hashes, np.full(len(hashes), trait, np.uint64)))


@kernel
def _word_kinds(traits: Array, names: Array, kinds: Array) -> Array:
    """uint16 [variant]: the lists that hold the word itself or, failing that, its stem."""
    found = np.zeros(len(traits), np.uint16)
    for variant in range(1, len(traits)):
        coming = min(variant + AHEAD, len(traits) - 1)
        expect(names, kinds, np.uint64(traits[coming, KEY]))
        expect(names, kinds, np.uint64(traits[coming, STEM]))
        exact = kinds[probe(names, np.uint64(traits[variant, KEY]))]
        family = kinds[probe(names, np.uint64(traits[variant, STEM]))]
        if exact:
            found[variant] = exact | family & _OPENS
        else:
            found[variant] = family | (_INFLECTED if family & ~_OPENS else 0)
    return found


@kernel
def _phrases(
    traits: Array, here: Array, joined: Array, opening: Array, names: Array, kinds: Array
) -> Array:
    """int32 [candidate]: 0, or the lists of the longest name around it, with its place in that.

    here: [candidate], its variant. joined: [candidate + 1], whether it follows the one before.
    """
    phrases, at = np.zeros(len(here), np.int32), 0
    while at < len(here):
        phrase, more = traits[here[at], STEM], opening[here[at]] & _OPENS
        end, last, lists = at, at, 0
        coming = min(at + AHEAD, len(here) - 1)
        pair = mix(traits[here[coming - 1], STEM], traits[here[coming], STEM])
        expect(names, kinds, pair if opening[here[coming - 1]] & _OPENS else _NONE)
        while more and joined[end + 1]:
            end += 1
            phrase = np.uint32(mix(phrase, traits[here[end], STEM]))
            bits = kinds[probe(names, np.uint64(phrase))]
            more = bits & _OPENS
            if bits & ~_OPENS:
                last, lists = end, bits & ~_OPENS
        if lists:
            for member in range(at, last + 1):
                place = BEGIN if member == at else LAST if member == last else INSIDE
                phrases[member] = 4 * lists + place
        at = last + 1
    return phrases


@inline
def _few(count: int) -> int:
    """From 0 to 4: none, one, two or three, four to seven, or more."""
    return (count > 0) + (count > 1) + (count > 3) + (count > 7)


@kernel
def _stretches(here: Array, joined: Array, shapes: Array, signs: Array) -> Array:
    """int32 [candidate, 2]: what the window is too short to see of a stretch of candidates.

    First its counts of capitals, numbers and dashes, which tell a table of results from prose.
    Then the variant of the capitalised word that opened it, since the last sign but a comma, if
    that is at least two tokens back: it tells the rest of a body's long title.
    """
    found, first = np.zeros((len(here), 2), np.int32), 0
    capitals = numbers = dashes = 0
    head = -1
    for at in range(len(here)):
        shape, sign = shapes[here[at]], np.int64(signs[here[at]])
        capitals += shape & CAPITAL > 0
        numbers += shape & DIGIT > 0
        dashes += sign in _DASHES
        if head >= 0 and at - head > 1:
            found[at, 1] = here[head]
        if head < 0 and shape & CAPITAL:
            head = at
        elif not shape & LETTER and sign != ord(",") and sign != ord("&"):
            head = -1
        if not joined[at + 1]:
            for member in range(first, at + 1):
                found[member, 0] = _few(capitals) + 5 * _few(numbers) + 25 * _few(dashes)
            first, capitals, numbers, dashes, head = at + 1, 0, 0, 0, -1
    return found


@kernel
def _features(
    traits: Array,
    window: Windows,
    kinds: Array,
    shapes: Array,
    glued: Array,
    phrases: Array,
    stretches: Array,
    offset: int,
) -> Array:
    features, near = np.empty((len(phrases), FEATURES), np.int32), window.near
    for at in range(len(phrases)):
        here, left, right = near[at, REACH], near[at, REACH - 1], near[at, REACH + 1]
        shape, before, head = traits[here, SHAPE], traits[left, KEY], stretches[at, 1]
        capital = shapes[here] & CAPITAL
        kind = mix(kinds[here], capital)
        # Across a sign, as in a list or a pair, the word beyond it is the telling neighbour.
        beyond_left = _NONE if shapes[left] else mix(kinds[near[at, REACH - 2]], before + glued[at])
        beyond_right = (
            _NONE if shapes[right] else mix(kinds[near[at, REACH + 2]], traits[right, KEY])
        )
        values = (
            mix(phrases[at], capital),
            mix(phrases[at], before if phrases[at] else 0),
            mix(kind, traits[here, KIND]),
            mix(kind, before),
            mix(kind, window.topics[at, 0]),
            mix(kind, mix(kinds[left], shapes[left] & CAPITAL)),
            mix(kind, mix(kinds[right], shapes[right] & CAPITAL)),
            mix(kind, beyond_left),
            mix(kind, beyond_right),
            mix(kind, stretches[at, 0]),
            mix(
                traits[head, CLUSTER],
                mix(shape if capital else traits[here, KEY], shapes[right] & CAPITAL),
            ),
            mix(traits[head, STEM], mix(capital, shapes[right] & CAPITAL)),
        )
        put_rows(features, at, values, ROWS + POSITIONS, offset)
    return features
