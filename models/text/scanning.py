"""The compiled loops that cut text into tokens and spell out its words."""

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.prefetching import AHEAD
from onoma.models.text.hashing import expect, hash_letters, probe
from onoma.models.text.letters import (
    ACCENT,
    DAMAGED,
    DIGIT,
    GREEK,
    LATIN,
    LETTER,
    LINE_END,
    LOWER,
    MARK,
    PLANE,
    SPACE,
    UPPER,
    Alphabet,
)
from onoma.models.text.tokens import CAPITAL, DOTTED, GLUED, PARAGRAPH_END

_STOP = ord(".")
_SLASH = ord("/")
_PILCROW = ord("¶")
_IN_WORD = LETTER | DIGIT | MARK


@inline
def _kind(chars: Array, at: int, kinds: Array) -> int:
    # An unsigned index spares Numba's check for negative ones.
    return np.int64(kinds[np.uint64(min(chars[np.uint64(at)], PLANE - 1))])  # type: ignore[return-value]


@kernel
def _is_damaged_letter(chars: Array, at: int, alphabet: Alphabet) -> bool:
    """Whether the sign at `at` stands for the capital that opens a word."""
    after = _kind(chars, at + 1, alphabet.kind)
    if not after & GREEK or (at and _kind(chars, at - 1, alphabet.kind) & _IN_WORD):
        return False
    if chars[at] == _PILCROW:
        return True
    end = at + 1
    while _kind(chars, end, alphabet.kind) & _IN_WORD:
        if _kind(chars, end, alphabet.kind) & (ACCENT | UPPER):
            return False  # The lost letter bore the word's accent; this is a quotation mark.
        end += 1
    for number in range(len(alphabet.beginnings)):
        row, length = alphabet.beginnings[number], 0
        while at + 1 + length < end and length < 7:
            if row[1 + length] != alphabet.folded[chars[at + 1 + length]]:
                break
            length += 1
        if length == 7 or row[1 + length] == 0:
            return bool(row[0] == 1)
    return end - at > 2


@kernel
def _unify_script(chars: Array, start: int, end: int, kinds: Array, twin: Array) -> None:
    """Rewrite look-alikes in a word so that it is in one script, where that can be done."""
    stuck = seen = 0
    for at in range(start, end):
        seen |= kinds[chars[at]]
        if twin[chars[at]] == 0:
            stuck |= kinds[chars[at]]
    if not stuck & LATIN and (seen & GREEK or not seen & (LOWER | DIGIT) or end - start == 1):
        stray = LATIN
    elif stuck & LATIN and not stuck & GREEK:
        stray = GREEK
    else:
        return
    for at in range(start, end):
        if kinds[chars[at]] & stray:
            chars[at] = twin[chars[at]]


@kernel
def _dotted_end(chars: Array, start: int, end: int, kinds: Array) -> int:
    """Where the initial or acronym ends that opens with `chars[start:end]`; `end` if none does."""
    case = _kind(chars, start, kinds) & LETTER
    longest = 4 if case == UPPER else 2
    groups, at, found = 0, start, end
    while groups < 12:
        stop = at
        while stop - at <= longest and _kind(chars, stop, kinds) & LETTER == case:
            stop += 1
        if stop == at or stop - at > longest or _kind(chars, stop, kinds) & _IN_WORD:
            break
        groups += 1
        if chars[stop] != _STOP:
            # «Α.Ε» is an acronym; in «Γ.ΡΕΝΤ» and «ΟΤΕ.Η» the stop parts two words.
            return stop if groups > 1 and stop - at <= 2 and end - start <= 2 else found
        at = stop + 1
        if groups > 1 or stop - start == 1:
            found = at
    return found


@kernel
def _contracted_end(chars: Array, start: int, end: int, kinds: Array) -> int:
    """Where a name such as «Κων/νος» or «Θεσ/νίκη» ends; `end` if `chars[start:end]` opens none."""
    small, stop = GREEK | LOWER, end + 1
    if not _kind(chars, start, kinds) & UPPER or _kind(chars, end - 1, kinds) & small != small:
        return end
    while _kind(chars, stop, kinds) & small == small:
        stop += 1
    return stop if end - start <= 5 and stop - end > 2 else end


@inline
def _plain_end(chars: Array, start: int, end: int, kinds: Array) -> int:
    """The first paper's rule: a word ends where Greek letters meet Latin ones."""
    seen = 0
    for at in range(start, end):
        seen |= _kind(chars, at, kinds)
        if seen & GREEK and seen & LATIN:
            return at
    return end


@kernel
def scan(
    chars: Array, alphabet: Alphabet, plain: bool, start: Array, end: Array, marks: Array
) -> int:
    """Find the tokens, mend `chars` in place, and return how many there are.

    chars: uint32 [character], ending with a line end. start, end, marks: [character], filled.
    """
    kinds = alphabet.kind
    mends = alphabet.damaged != 0 and not plain
    count, at, glued = 0, 0, 0
    while at < len(chars):
        seen = _kind(chars, at, kinds)
        if seen & (SPACE | MARK):
            if seen & SPACE:
                glued = 0
            if seen & LINE_END and count:
                marks[count - 1] |= PARAGRAPH_END
            at += 1
            continue
        if seen & DAMAGED and _is_damaged_letter(chars, at, alphabet):
            chars[at] = alphabet.damaged
            seen = _kind(chars, at, kinds)
        stop = at + 1
        if seen & _IN_WORD:
            following = _kind(chars, stop, kinds)
            while following & _IN_WORD:
                seen |= following
                stop += 1
                following = _kind(chars, stop, kinds)
            if plain:
                stop = _plain_end(chars, at, stop, kinds)
            elif chars[stop] == _STOP and stop - at <= 4 and not seen & DIGIT:
                stop = _dotted_end(chars, at, stop, kinds)
                seen |= LATIN
            elif chars[stop] == _SLASH and seen & GREEK:
                stop = _contracted_end(chars, at, stop, kinds)
            if seen & LATIN and mends:
                _unify_script(chars, at, stop, kinds, alphabet.twin)
        elif chars[at] == _STOP and not plain:
            while chars[stop] == _STOP:
                stop += 1
        start[count], end[count], marks[count] = at, stop, glued
        count, at, glued = count + 1, stop, GLUED
    return count


@kernel
def number_words(
    chars: Array, start: Array, end: Array, table: Array, word: Array, example: Array
) -> int:
    """Give equal tokens one number. Returns how many words there are, or -1 if `table` is small.

    table: uint64 [a power of two], zeros. word: int32 [token], filled.
    example: int32 [token], filled with each word's first token.
    """
    numbers, forms = np.empty(len(table), np.int32), np.empty(AHEAD, np.uint64)
    count = 0
    for token in range(-AHEAD, len(start)):
        form, coming = forms[token % AHEAD], token + AHEAD
        if coming < len(start):
            forms[token % AHEAD] = hash_letters(chars, start[coming], end[coming])
            expect(table, numbers, forms[token % AHEAD])
        if token < 0:
            continue
        slot = probe(table, form)
        if table[slot] == 0:
            if 2 * count >= len(table):
                return -1
            table[slot], numbers[slot], example[count] = form, count, token
            count += 1
        word[token] = numbers[slot]
    return count


@kernel
def spell(
    chars: Array, start: Array, end: Array, kinds: Array, folded: Array, letters: Array
) -> tuple[Array, Array, Array, Array, Array]:
    """The first five arrays of `Words` for the words at `start`, `end`; fills `letters`."""
    count = len(start)
    form, key = np.empty(count, np.uint64), np.empty(count, np.uint64)
    shape, accent = np.empty(count, np.uint8), np.empty(count, np.uint8)
    bounds = np.zeros(count + 1, np.int32)
    for word in range(count):
        opening = _kind(chars, start[word], kinds)
        seen, stressed, used = 0, 0, np.int64(bounds[word])
        for at in range(start[word], end[word]):
            kind, point = _kind(chars, at, kinds), chars[at]
            if point == _STOP and opening & LETTER:
                seen |= DOTTED
            elif not kind & MARK:
                letters[used] = folded[point] if point < PLANE else point
                used += 1
            seen |= kind & (LETTER | DIGIT | LATIN | GREEK | ACCENT)
            if kind & ACCENT and not stressed:
                stressed = min(used - bounds[word], 255)
        bounds[word + 1] = used
        form[word] = hash_letters(chars, start[word], end[word])
        key[word] = hash_letters(letters, bounds[word], bounds[word + 1])
        shape[word], accent[word] = seen | (CAPITAL if opening & UPPER else 0), stressed
    return form, key, shape, accent, bounds
