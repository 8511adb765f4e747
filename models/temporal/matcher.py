"""Patterns compiled to one automaton, and the kernel that runs it over a batch."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import chain
from typing import NamedTuple

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.common.errors import OnomaError
from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.prefetching import AHEAD, prefetch
from onoma.models.temporal.syntax import MAX_DIGITS, NO_ENDING, Choice, Parser, Pattern, Test
from onoma.models.temporal.vocabulary import Vocabulary, vocabulary
from onoma.models.text.hashing import KeyIndex, hash_letters, probe
from onoma.models.text.letters import LOWER
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import CAPITAL, GLUED, SENTENCE_END, SENTENCE_START, Tokens, Words

# A word's entry is its place among the words that the patterns name, after these: any other
# word or ending, an empty word, and a bare number of each length.
_UNLISTED, _FIRST_LISTED = 0, 2 + MAX_DIGITS
_ENDING = np.uint64(2)
"""Parts the key of a number's ending from that of the same word, as «3η» from the article «η»."""
_START: tuple[int, ...] = (0,)
_SLASH = ord("/")
_IN_FIGURES = tuple(map(ord, ".,:-"))


class Automaton(NamedTuple):
    """A state stands for one step of a pattern, just matched. `*_at` arrays cut lists into rows."""

    listed: Array
    """bool [test, entry]."""
    limits: Array
    """int32 [test, 5]: the fields of `Test` after its words."""
    test: Array
    """int32 [state]."""
    opening_at: Array
    opening: Array
    """For each entry, the first states that its words may reach."""
    following_at: Array
    following: Array
    """For each state, the states that the next token may reach."""
    ending_at: Array
    ending: Array
    """For each state, the patterns that may end there."""
    conditions_at: Array
    conditions: Array
    """For each pattern, rows of side, wanted, test."""
    whole: Array
    """bool [pattern]: it may not end inside a figure, as "Monday 12" does in "12/01/2016"."""
    pairs: Array
    """bool [entry, entry]: whether a match may open with words of these two entries."""


class Matcher:
    """Finds matches from left to right: the longest, and of equally long ones the first listed."""

    def __init__(
        self,
        sources: Sequence[str],
        language: Language,
        types: Vocabulary | None = None,
        whole: Sequence[bool] = (),
    ) -> None:
        parser = Parser(types or vocabulary(language), language.data("dates").get("phrases", {}))
        patterns = [parser.parse(source) for source in sources]
        self.labels = np.array([pattern.label for pattern in patterns], np.int16)
        self._index, self._automaton = _Builder(patterns).compile(language, whole)

    def find(self, tokens: Tokens) -> tuple[Array, Array, Array]:
        """int32 [match]: first tokens, ends, and the patterns that matched."""
        index = self._index
        facts = _read_words(tokens.words, index.table, index.places)
        start, end, pattern = _match(tokens.word, tokens.marks, facts, self._automaton)
        return start, end, pattern


class _Builder:
    """Glushkov's construction, with patterns that begin alike sharing their states."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.tests: list[Test] = []
        self._numbers: dict[int, int] = {}
        self.test = [0]
        self.following: list[list[int]] = [[]]
        self.ending: defaultdict[int, list[int]] = defaultdict(list)
        self.conditions = []
        self._reached: dict[tuple[int, tuple[int, ...]], tuple[int, ...]] = {}
        for number, pattern in enumerate(patterns):
            for state in reduce(self._add, pattern.steps, _START):
                self.ending[state].append(number)
            self.conditions.append([(*c[:2], self._number(c.test)) for c in pattern.conditions])

    def _number(self, test: Test) -> int:
        if id(test) not in self._numbers:
            self._numbers[id(test)] = len(self.tests)
            self.tests.append(test)
        return self._numbers[id(test)]

    def _add(self, states: tuple[int, ...], step: Test | Choice) -> tuple[int, ...]:
        """Let `step` follow these states; returns the states in which it may end."""
        if ends := self._reached.get((id(step), states)):
            return ends
        if isinstance(step, Test):
            ends = (len(self.test),)
            for state in states:
                self.following[state] += ends
            self.test.append(self._number(step))
            self.following.append([])
        else:
            ends = tuple(
                {end for steps in step.options for end in reduce(self._add, steps, states)}
            )
        self._reached[id(step), states] = ends
        return ends

    def compile(self, language: Language, whole: Sequence[bool]) -> tuple[KeyIndex, Automaton]:
        index, listed = self._entries(language)
        tests = np.array(self.test, np.int32)
        following_at, following = _rows(self.following)
        ending_at, ending = _rows([self.ending.get(state, ()) for state in range(len(tests))])
        first = following[: following_at[1]]
        entries, states = np.nonzero(listed[tests[first]].T)
        # Most articles and numbers open no date, and the next word shows it at once.
        pairs = np.zeros((listed.shape[1],) * 2, bool)
        for test in np.unique(tests[first]):
            alike = first[tests[first] == test].tolist()
            seconds = list({self.test[later] for state in alike for later in self.following[state]})
            pairs[listed[test]] |= listed[seconds].any(axis=0) | any(map(self.ending.get, alike))
        conditions_at, conditions = _rows(self.conditions)
        return index, Automaton(
            listed,
            np.array([test[1:] for test in self.tests], np.int32).reshape(-1, 5),
            tests,
            offsets(np.bincount(entries, minlength=len(pairs))),
            first[states],
            following_at,
            following,
            ending_at,
            ending,
            conditions_at,
            conditions.reshape(-1, 3),
            np.array(whole or [False] * len(self.conditions), bool),
            pairs,
        )

    def _entries(self, language: Language) -> tuple[KeyIndex, Array]:
        """The index of the words that the tests name, and which entries each test allows."""
        named = [
            (number, word, numeric)
            for number, test in enumerate(self.tests)
            for numeric in (False, True)
            if (test.digits > 1 if numeric else test.digits & 1)
            for word in test.words or ()
            if word != NO_ENDING
        ]
        numbers, words, numeric = zip(*named, strict=True) if named else ((), (), ())
        keys = word_keys(words, language) ^ np.array(numeric, np.uint64) * _ENDING
        keys, entries = np.unique(keys, return_inverse=True)
        listed = np.zeros((len(self.tests), _FIRST_LISTED + len(keys)), bool)
        listed[list(numbers), _FIRST_LISTED + entries] = True
        for row, test in zip(listed, self.tests, strict=True):
            if test.words is None:
                row[:] = True
            elif NO_ENDING in test.words:
                row[2:_FIRST_LISTED] = test.digits >> np.arange(1, MAX_DIGITS + 1) & 1
        return KeyIndex(keys), listed


def word_keys(words: Sequence[str], language: Language) -> Array:
    """uint64: the `Words.key` of each word."""
    tokens = Tokenizer(language)(words)
    for wrong in np.flatnonzero(np.diff(tokens.first) != 1).tolist():
        raise OnomaError(
            f"{words[wrong]!r} in a temporal pattern is not one token; "
            "put spaces between words, numbers and signs"
        )
    keys: Array = tokens.words.key[tokens.word]
    return keys


def _rows(lists: Sequence[Sequence[object]]) -> tuple[Array, Array]:
    return offsets(list(map(len, lists))), np.array(list(chain.from_iterable(lists)), np.int32)


@kernel
def _read_words(words: Words, table: Array, places: Array) -> Array:
    """int32 [word, 5]: its entry, its opening digits' count and value, its case, its first letter.

    The entry of a word that opens with digits is that of its ending.
    """
    facts = np.empty((len(words.key), 5), np.int32)
    letters, bounds = words.letters, words.bounds
    for word in range(len(facts)):
        at, end, digits, value = int(bounds[word]), bounds[word + 1], 0, 0
        while at < end and 48 <= letters[at] <= 57:
            if digits < MAX_DIGITS:
                digits, value = digits + 1, value * 10 + letters[at] - 48
            at += 1
        key = hash_letters(letters, at, end) ^ _ENDING if digits else words.key[word]
        place = places[probe(table, key)]
        facts[word, 0] = (
            1 + digits if at == end else _UNLISTED if place < 0 else place + _FIRST_LISTED
        )
        facts[word, 1], facts[word, 2] = digits, value
        facts[word, 4] = letters[bounds[word]] if bounds[word] < end else 0
        shape = words.shape[word]
        facts[word, 3] = 1 if shape & CAPITAL else -1 if shape & LOWER and not digits else 0
    return facts


@inline
def _passes(test: int, word: int, mark: int, facts: Array, listed: Array, limits: Array) -> bool:
    return bool(
        listed[test, facts[word, 0]]
        & (limits[test, 0] >> facts[word, 1])
        & (limits[test, 1] <= facts[word, 2])
        & (limits[test, 2] >= facts[word, 2])
        & ((limits[test, 3] == 0) | (limits[test, 3] == facts[word, 3]))
        & (limits[test, 4] <= mark & GLUED)
    )


@inline
def _runs_on(word: Array, marks: Array, facts: Array, token: int) -> bool:
    """Whether a sign and more digits follow with no space. A year may open a range."""
    if token + 2 >= len(word) or not marks[token + 1] & marks[token + 2] & GLUED:
        return False
    digits, sign = facts[word[token], 1], facts[word[token + 1], 4]
    joined = sign == _SLASH or (digits <= 2 and sign in _IN_FIGURES)
    return bool((digits or marks[token] & GLUED) and facts[word[token + 2], 1] and joined)


@kernel
def _match(word: Array, marks: Array, facts: Array, automaton: Automaton) -> Array:
    """int32 [3, match]: start, end, pattern. word, marks: [token]. facts: from `_read_words`."""
    listed, limits, test, opening_at, opening, following_at, following = automaton[:7]
    ending_at, ending, conditions_at, conditions, whole, pairs = automaton[7:]
    found, count, free = np.empty((len(word), 3), np.int32), 0, 0
    # `queued` holds the step at which each state was last queued, so that none is queued twice.
    waiting, live = np.empty(len(test), np.int32), np.empty(len(test), np.int32)
    queued, step = np.zeros(len(test), np.int64), 0
    next_entry = facts[word[0], 0] if len(word) else 0
    for start in range(len(word)):
        entry, next_entry = next_entry, facts[np.uint32(word[min(start + 1, len(word) - 1)]), 0]
        prefetch(facts, word[min(start + AHEAD, len(word) - 1)])
        if not pairs[np.uint32(entry), np.uint32(next_entry)] or start < free:
            continue
        size, best, end = 0, -1, start
        for at in range(opening_at[entry], opening_at[entry + 1]):
            waiting[size], size = opening[at], size + 1
        for token in range(start, len(word)):
            alive = 0
            for at in range(size):
                live[alive] = waiting[at]
                alive += _passes(
                    test[live[alive]], word[token], marks[token], facts, listed, limits
                )
            size, step = 0, step + 1
            for state_at in range(alive):
                state = live[state_at]
                for at in range(following_at[state], following_at[state + 1]):
                    if queued[following[at]] != step:
                        queued[following[at]] = step
                        waiting[size], size = following[at], size + 1
                for at in range(ending_at[state], ending_at[state + 1]):
                    pattern = ending[at]
                    holds = end <= token or pattern < best
                    holds &= not (whole[pattern] and _runs_on(word, marks, facts, token))
                    for row in range(conditions_at[pattern], conditions_at[pattern + 1]):
                        if conditions[row, 0] < 0:
                            near, edge = start - 1, marks[start] & SENTENCE_START
                        else:
                            near, edge = token + 1, marks[token] & SENTENCE_END
                        seen = edge == 0 and _passes(
                            conditions[row, 2], word[near], marks[near], facts, listed, limits
                        )
                        holds &= seen == conditions[row, 1]
                    if holds:
                        best, end = pattern, token + 1
            if size == 0 or marks[token] & SENTENCE_END:
                break
        if best >= 0:
            found[count, 0], found[count, 1], found[count, 2] = start, end, best
            count, free = count + 1, end
    return found[:count].T.copy()
