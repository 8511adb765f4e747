"""Patterns compiled to one automaton, and the kernel that runs it over a batch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.common.errors import OnomaError
from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.temporal.syntax import MAX_DIGITS, NO_ENDING, Choice, Parser, Pattern, Test
from onoma.models.temporal.vocabulary import Vocabulary, vocabulary
from onoma.models.text.hashing import KeyIndex, hash_letters, probe
from onoma.models.text.letters import LOWER
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import CAPITAL, GLUED, SENTENCE_END, SENTENCE_START, Tokens, Words

# A word's entry is its place among the words that the patterns name, after these two.
_UNLISTED = 0
_BARE_NUMBER = 1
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
        self.tests: dict[Test, int] = {}
        # State 0 is the start.
        self.test = [0]
        self.following: list[list[int]] = [[]]
        self.ending: list[list[int]] = [[]]
        self.conditions = []
        shared: dict[tuple[int, ...], list[int]] = {}
        for number, pattern in enumerate(patterns):
            states = [0]
            for step in pattern.steps:
                key = (id(step), *states)
                if key not in shared:
                    shared[key] = self._add(step, states)
                states = shared[key]
            for state in states:
                self.ending[state].append(number)
            self.conditions.append([(*c[:2], self._number(c.test)) for c in pattern.conditions])

    def _number(self, test: Test) -> int:
        return self.tests.setdefault(test, len(self.tests))

    def _add(self, step: Test | Choice, states: list[int]) -> list[int]:
        """Let `step` follow these states; returns the states in which it may end."""
        if isinstance(step, Test):
            for state in states:
                self.following[state].append(len(self.test))
            self.test.append(self._number(step))
            self.following.append([])
            self.ending.append([])
            return [len(self.test) - 1]
        ends = []
        for option in step.options:
            reached = states
            for inner in option:
                reached = self._add(inner, reached)
            ends += reached
        return list(dict.fromkeys(ends))

    def compile(self, language: Language, whole: Sequence[bool]) -> tuple[KeyIndex, Automaton]:
        words = list({word for test in self.tests for word in test.words or ()} - {NO_ENDING})
        keys = word_keys(words, language)
        index = KeyIndex(keys)
        entry = dict(zip(words, (index.find(keys) + 2).tolist(), strict=True))
        entry[NO_ENDING] = _BARE_NUMBER
        listed = np.zeros((len(self.tests), len(words) + 2), bool)
        for row, test in zip(listed, self.tests, strict=True):
            row[slice(None) if test.words is None else [entry[w] for w in test.words]] = True
        tests, first = np.array(self.test, np.int32), np.array(self.following[0], np.int32)
        entries, states = np.nonzero(listed[tests[first]].T)
        conditions_at, conditions = _rows(self.conditions)
        return index, Automaton(
            listed,
            np.array([test[1:] for test in self.tests], np.int32).reshape(-1, 5),
            tests,
            offsets(np.bincount(entries, minlength=len(words) + 2)),
            first[states],
            *_rows(self.following),
            *_rows(self.ending),
            conditions_at,
            conditions.reshape(-1, 3),
            np.array(whole or [False] * len(self.conditions), bool),
            self._pairs(listed),
        )

    def _pairs(self, listed: Array) -> Array:
        """Most articles and numbers open no date, and the next word shows it at once."""
        seconds: dict[int, Any] = {}
        for state in self.following[0]:
            reached = listed[[self.test[later] for later in self.following[state]]].any(axis=0)
            reached |= bool(self.ending[state])
            seconds[self.test[state]] = seconds.get(self.test[state], False) | reached
        pairs = np.zeros((listed.shape[1],) * 2, bool)
        for test, reached in seconds.items():
            pairs[listed[test]] |= reached
        return pairs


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
    flat = np.array([item for row in lists for item in row], np.int32)
    return offsets([len(row) for row in lists]), flat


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
        place = places[probe(table, hash_letters(letters, at, end) if digits else words.key[word])]
        facts[word, 0] = _BARE_NUMBER if at == end else _UNLISTED if place < 0 else place + 2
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
    opens = np.empty(len(facts), np.bool_)
    for w in range(len(facts)):
        opens[w] = opening_at[facts[w, 0]] < opening_at[facts[w, 0] + 1]
    found, count, free = np.empty((len(word), 3), np.int32), 0, 0
    # `queued` holds the step at which each state was last queued, so that none is queued twice.
    waiting, live = np.empty(len(test), np.int32), np.empty(len(test), np.int32)
    queued, step = np.zeros(len(test), np.int64), 0
    for start in range(len(word)):
        if not opens[np.uint32(word[start])] or start < free:
            continue
        entry, size, best, end = facts[word[start], 0], 0, -1, start
        if not pairs[entry, facts[word[min(start + 1, len(word) - 1)], 0]]:
            continue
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
