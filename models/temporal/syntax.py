"""The notation of temporal patterns, shared by induced ones, users' own and the packs' rules.

    TIME: #[0-23] ~: ~#{2} (το <daypart>)?

docs/dates.md explains each sign.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from onoma.common.errors import OnomaError
from onoma.models.temporal.vocabulary import Vocabulary

LABELS = ("DATE", "TIME", "NONE")
"""A NONE pattern claims its tokens, so that no shorter one makes a date of them."""
ANY_WORD = "*"
NO_ENDING = ""
MAX_DIGITS = 9
"""Longer numbers count as this long."""
MAX_PATTERN = 2000
MAX_DEPTH = 20

_CONDITIONS = {"after": (-1, 1), "not-after": (-1, 0), "before": (1, 1), "not-before": (1, 0)}
_PIECE = re.compile(r"(?:not-)?(?:after|before):\S+|[()|?]|(?:\\.|[^\s()|?])+")
_TEST = re.compile(r"(~?)([\^_]?)(#(?:\{(\d(?:,\d)*)\})?(?:\[(\d{1,9})-(\d{1,9})\])?)?(.*)")
_LABEL = re.compile(r"\s*([A-Z]{2,}):")
_ESCAPED = re.compile(r"\\(.)")
_SPECIAL = re.compile(r"[\\()|?#<^_~*]")


class Test(NamedTuple):
    """What one token must be."""

    words: tuple[str, ...] | None
    """It is one of these, after its digits if it has any; None allows any word."""
    digits: int = 1
    """Bit n is set if it may open with n digits."""
    low: int = 0
    high: int = 10**MAX_DIGITS
    capital: int = 0
    """1 if it must open with a capital, -1 if with a small letter."""
    glued: bool = False


class Choice(NamedTuple):
    """Any one of these sequences. An empty one makes the whole optional."""

    options: tuple[tuple["Test | Choice", ...], ...]


class Condition(NamedTuple):
    """A test of the token before (-1) or after (1) a match, and whether it must hold or fail."""

    side: int
    wanted: int
    test: Test


class Pattern(NamedTuple):
    """A parsed pattern."""

    label: int
    """An index into LABELS."""
    steps: tuple[Test | Choice, ...]
    conditions: tuple[Condition, ...]


def escape(word: str) -> str:
    """`word` as a pattern that matches just that word."""
    return _SPECIAL.sub(r"\\\g<0>", word)


class Parser:
    """Reads patterns that may name these token types, and these phrases (patterns themselves)."""

    def __init__(self, types: Vocabulary, phrases: Mapping[str, str]) -> None:
        self._types, self._phrases = types, phrases
        self._known: dict[str, Test | Choice] = {}
        self._tests: dict[Test, Test] = {}

    def parse(self, source: str) -> Pattern:
        """One pattern; OnomaError says what is wrong with it."""
        try:
            return self._pattern(source)
        except ValueError as error:
            raise OnomaError(f"temporal pattern {source[:80]!r}: {error}") from None

    def _pattern(self, source: str) -> Pattern:
        if len(source) > MAX_PATTERN:
            raise ValueError(f"it is longer than {MAX_PATTERN} characters; split it")
        label, body = "DATE", source
        if named := _LABEL.match(source):
            label, body = named[1], source[named.end() :]
        if label not in LABELS:
            raise ValueError(f"unknown label {label}; use {', '.join(LABELS)}")
        pieces, conditions = [], []
        for piece in _PIECE.findall(body):
            name, colon, tests = piece.partition(":")
            if colon and name in _CONDITIONS:
                side, wanted = _CONDITIONS[name]
                kinds = self._neighbours(tests)
                if wanted and len(kinds) > 1:
                    raise ValueError(f"{tests} mixes kinds of token; give each its own pattern")
                conditions += [Condition(side, wanted, test) for test in kinds]
            else:
                pieces.append(piece)
        whole = self._whole(pieces)
        if _may_be_empty(whole):
            raise ValueError("it must match at least one token")
        steps = whole.options[0] if len(whole.options) == 1 else (whole,)
        return Pattern(LABELS.index(label), steps, tuple(conditions))

    def _whole(self, pieces: list[str]) -> Choice:
        pieces.reverse()
        whole = self._choice(pieces, 0)
        if pieces:
            raise ValueError(r"a ) has no (; write \) for the sign itself")
        return whole

    def _choice(self, pieces: list[str], depth: int) -> Choice:
        """Take pieces off the end of the list, up to a closing bracket."""
        if depth > MAX_DEPTH:
            raise ValueError(f"its brackets are more than {MAX_DEPTH} deep")
        options: list[list[Test | Choice]] = [[]]
        while pieces and pieces[-1] != ")":
            piece, steps = pieces.pop(), options[-1]
            if piece == "|":
                options.append([])
            elif piece == "?":
                if not steps:
                    raise ValueError(r"a ? follows nothing; write \? for the sign itself")
                if not _may_be_empty(steps[-1]):
                    steps[-1] = Choice(((steps[-1],), ()))
            elif piece == "(":
                steps.append(self._choice(pieces, depth + 1))
                if not pieces:
                    raise ValueError(r"a ( is not closed; write \( for the sign itself")
                pieces.pop()
            else:
                steps.append(self._step(piece))
        if len(options) == 1:
            return Choice((tuple(options[0]),))
        # Alternatives of one token each are one test, which keeps the automaton small.
        flat = [o for steps in options for o in _options(steps)]
        singles = [o[0] for o in flat if len(o) == 1 and isinstance(o[0], Test)]
        others = [o for o in flat if len(o) != 1 or not isinstance(o[0], Test)]
        return Choice((*((test,) for test in self._merged(singles)), *others))

    def _merged(self, tests: list[Test]) -> list[Test]:
        """Those that differ only in their words made one, and equal ones the same object."""
        kinds: dict[tuple[object, ...], Test] = {}
        for test in tests:
            kind = (test.words is None, *test[1:])
            if kind in kinds and test.words is not None:
                test = test._replace(words=(*(kinds[kind].words or ()), *test.words))
            kinds[kind] = test
        return [self._tests.setdefault(test, test) for test in kinds.values()]

    def _neighbours(self, source: str) -> list[Test]:
        tests = []
        for piece in re.split(r"(?<!\\)\|", source):
            step = self._step(piece)
            # Of a type that has phrases too, only the single words can be a neighbour.
            test = step.options[0][0] if isinstance(step, Choice) else step
            if not isinstance(test, Test):
                raise ValueError(f"{piece} is more than one token")
            tests.append(test)
        return self._merged(tests)

    def _step(self, piece: str) -> Test | Choice:
        if piece not in self._known:
            self._known[piece] = self._read_step(piece)
        return self._known[piece]

    def _read_step(self, piece: str) -> Test | Choice:
        if piece[:1] == "<" and piece[1:-1] in self._phrases:
            return self._whole(_PIECE.findall(self._phrases[piece[1:-1]]))
        parts = _TEST.fullmatch(piece)
        assert parts is not None
        glued, case, number, lengths, low, high, rest = parts.groups()
        test = Test(None, capital={"^": 1, "_": -1, "": 0}[case], glued=bool(glued))
        if number:
            if rest[:1] in ("{", "[") or rest[:1].isdigit() or int(low or 0) > int(high or 0):
                raise ValueError(f"{piece} is not a number such as #, #{{1,2}} or #[1-31]")
            allowed = map(int, lengths.split(",")) if lengths else range(1, MAX_DIGITS + 1)
            test = test._replace(digits=sum({1 << length for length in allowed}))
            if low:
                test = test._replace(low=int(low), high=int(high))
        elif digits := re.match(r"[0-9]{1,9}", rest):
            value, rest = int(digits[0]), rest[digits.end() :]
            test = test._replace(digits=1 << digits.end(), low=value, high=value)
        elif not rest:
            raise ValueError(f"{piece} must stand right before a word; \\{piece} is the sign")
        if rest == ANY_WORD:
            return test
        if not rest.startswith("<"):
            return test._replace(words=(_ESCAPED.sub(r"\1", rest),))
        if not rest.endswith(">") or rest[1:-1] not in self._types:
            names = " ".join(f"<{name}>" for name in [*self._types, *self._phrases]) or "none"
            raise ValueError(f"unknown token type {rest}; this language has {names}")
        listed = self._types[rest[1:-1]]
        single = test._replace(words=tuple(word for word in listed if " " not in word))
        phrases = [word.split() for word in listed if " " in word]
        longer = [
            (test._replace(words=(first,)), *(Test((word,)) for word in others))
            for first, *others in phrases
        ]
        return Choice(((single,), *longer)) if longer else single


def _options(steps: list[Test | Choice]) -> Sequence[tuple[Test | Choice, ...]]:
    return steps[0].options if len(steps) == 1 and isinstance(steps[0], Choice) else [tuple(steps)]


def _may_be_empty(step: Test | Choice) -> bool:
    return isinstance(step, Choice) and any(all(map(_may_be_empty, o)) for o in step.options)
