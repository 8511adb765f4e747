"""What the words before a name say of its case, gender and role."""

from functools import cache
from typing import NamedTuple

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array, offsets
from onoma.models.languages import Language
from onoma.models.names.grammar import (
    ANY,
    FORMAL,
    GENITIVE,
    LISTED,
    LOOSE,
    NOMINATIVE,
    ROLE,
    case_forms,
    slots,
)
from onoma.models.text.hashing import SEED, KeyIndex, extend, mix, probe
from onoma.models.text.letters import (
    ACCENT,
    LATIN,
    LETTER,
    LINE_END,
    MARK,
    PLANE,
    SPACE,
    UPPER,
    Alphabet,
    alphabet,
    code_points,
)
from onoma.models.text.tokenizer import fold

FIELDS = ("politics", "sport", "arts", "church", "law", "business", "learning", "forces", "private")
"""The walks of life that roles belong to. Their order is stored with the tables."""
PRIVATE = FIELDS.index("private") + 1
_ARTICLE, _TITLE, _ROLE = 1 << 24, 2 << 24, 4 << 24
_REACH = 7
"""Words to look back, enough for «τον πρώην υπουργό Εθνικής Άμυνας κ. Χ»."""
_LONGEST = 24
"""No cue has more letters, and no gap between two words more signs."""
_STOP, _COMMA = ord("."), ord(",")
_QUOTES = (ord('"'), ord("'"), ord("«"))
_OPENERS = (ord('"'), ord("“"), ord("«"))


class _Table(NamedTuple):
    table: Array
    """uint64: the hashes of the cue words, for `probe`."""
    meaning: Array
    """int32, beside `table`: the word's slots and one of the three bits above; 0 if empty."""


def read_cues(chars: Array, start: Array, person: Array, language: Language) -> Array:
    """int32: the cue for each name that opens at `start` in `chars`."""
    cues: Array = _read(chars, start, person, alphabet(language), _table(language))
    at = start - 1 - (chars[start - 1] == ord(" "))
    sign = chars[at]
    # As after «1-0,» or «3.».
    figure = chars.take(at - 1, mode="clip") - ord("0") < 10
    listed = (
        (figure & ((sign == _STOP) | (sign == _COMMA))) | (sign == ord("\n")) | (sign == ord(":"))
    )
    listed[1:] |= listed[:-1] & (alphabet(language).folded.take(sign[1:], mode="clip") == ord("-"))
    cues[listed & ~person & (cues == 0)] = LISTED
    return cues


def read_fields(chars: Array, start: Array, language: Language) -> Array:
    """int8: for each name that opens at `start`, the field of the role before it.

    That is an index into FIELDS, from 1; 0 if no role is named.
    """
    return _fields(chars, start, alphabet(language), _field_table(language))


@cache
def _field_table(language: Language) -> _Table:
    meanings = {
        form: FIELDS.index(field) + 1
        for field, roles in language.data("linking").get("roles", {}).items()
        for role in fold(roles.split(), language)
        for form in sorted(case_forms(role, language))
    }
    return _index(meanings, language)


@cache
def _table(language: Language) -> _Table:
    pack = language.data("names")
    roles = fold(pack.get("roles", []), language)
    meanings = {form: _ROLE for role in roles for form in sorted(case_forms(role, language))}
    for name, kind in (("articles", _ARTICLE), ("titles", _TITLE)):
        for description, words in pack.get(name, {}).items():
            meanings |= dict.fromkeys(words, kind | slots(description))
    return _index(meanings, language)


def _index(meanings: dict[str, int], language: Language) -> _Table:
    ends = offsets([len(word) + 1 for word in meanings])[1:] - 1
    index = KeyIndex(_hashes(code_points(" ".join([*meanings, ""])), ends, alphabet(language)))
    return _Table(index.table, np.array([*meanings.values(), 0], np.int32)[index.places])


@inline
def _word_before(chars: Array, end: int, letters: Alphabet) -> tuple[int, np.uint64]:
    """Where the word that ends at `end` starts, and the hash of its folded letters."""
    state, at, seen = SEED, end, 0
    while at > 0 and end - at < _LONGEST:
        point = min(chars[at - 1], PLANE - 1)
        kind = letters.kind[point]
        if not kind & (LETTER | MARK):
            break
        if kind & LATIN and letters.twin[point]:
            point = letters.twin[point]
        if kind & LETTER:
            state = extend(state, letters.folded[point])
        seen |= kind
        at -= 1
    # «ή» (or) differs from the article «η» by its accent alone.
    lone_accent = seen & ACCENT and end - at == 1 + (seen & MARK != 0)
    return at, mix(state, 1 if lone_accent else 0)


@kernel
def _hashes(chars: Array, ends: Array, letters: Alphabet) -> Array:
    hashes = np.empty(len(ends), np.uint64)
    for word in range(len(ends)):
        hashes[word] = _word_before(chars, ends[word], letters)[1]
    return hashes


@inline
def _gap_before(chars: Array, end: int, letters: Alphabet) -> tuple[int, int]:
    """Where the spaces and quotation marks before `end` start, and a stop or comma among them."""
    at, sign = end, 0
    while at > 0 and end - at < _LONGEST:
        point = min(chars[at - 1], PLANE - 1)
        if point in (_STOP, _COMMA) and not sign:
            sign = point
        elif (
            letters.kind[point] & (SPACE | LINE_END) != SPACE
            and letters.folded[point] not in _QUOTES
        ):
            break
        at -= 1
    return at, sign


@kernel
def _read(chars: Array, start: Array, person: Array, letters: Alphabet, words: _Table) -> Array:
    """chars: uint32 [character]. start: [name]. person: bool [name]."""
    cues = np.zeros(len(start), np.int32)
    for name in range(len(start)):
        at, adjacent, after_role = int(start[name]), True, 0
        for _ in range(_REACH if person[name] else 1):
            end, sign = _gap_before(chars, at, letters)
            at, key = _word_before(chars, end, letters)
            meaning = words.meaning[probe(words.table, key)]
            if at == end or (sign == _STOP and not meaning & _TITLE):
                break
            adjacent = adjacent and sign != _COMMA
            if meaning & _ARTICLE and (adjacent or after_role):
                titled = cues[name] & meaning & ANY
                cues[name] = (titled or meaning & ANY) | (cues[name] & (FORMAL | ROLE))
                cues[name] |= LOOSE if meaning & GENITIVE or not adjacent else 0
                break
            if meaning & _TITLE and adjacent and person[name]:
                cues[name] = meaning & ANY | FORMAL
                continue
            adjacent = False
            if meaning & _ROLE:
                cues[name] |= ROLE
                after_role = 3  # Room for two adjectives, then the article.
            elif after_role:
                after_role -= 1
                if not after_role:
                    break
            elif not (meaning & GENITIVE or letters.kind[chars[at]] & UPPER):
                break  # Between a role and its holder stands only what it is of: «της Βουλής».
        # With no article, a name in quotation marks is cited as it is: της οργάνωσης «Μπόκο Χαράμ».
        if not (cues[name] or person[name]) and start[name] and chars[start[name] - 1] in _OPENERS:
            cues[name] = NOMINATIVE
    return cues


@kernel
def _fields(chars: Array, start: Array, letters: Alphabet, words: _Table) -> Array:
    """chars: uint32 [character]. start: [name]."""
    fields = np.zeros(len(start), np.int8)
    for name in range(len(start)):
        at, passed = int(start[name]), 0
        for _ in range(_REACH):
            end, sign = _gap_before(chars, at, letters)
            at, key = _word_before(chars, end, letters)
            if at == end or (sign == _STOP and end - at > 3):
                break
            fields[name] = words.meaning[probe(words.table, key)]
            # What the role is of may stand between: «ο υπουργός Εθνικής Άμυνας κ. Χ».
            passed += sign != _STOP and not letters.kind[min(chars[at], PLANE - 1)] & UPPER
            if fields[name] or passed > 1:
                break
    return fields
