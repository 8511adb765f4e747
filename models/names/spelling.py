"""The words of names as arrays, and how they are written out again in ordinary case."""

import unicodedata
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.names.grammar import ACRONYM, CAPITALS, KNOWN, PARTICLE, listed_flags
from onoma.models.names.lexicon import LONGEST_ENDING, lexicon, look_up
from onoma.models.text.letters import (
    DIGIT,
    GREEK,
    LATIN,
    LETTER,
    LOWER,
    PLANE,
    UPPER,
    alphabet,
    code_points,
    to_text,
)
from onoma.models.text.tokenizer import Tokenizer, mend
from onoma.models.text.tokens import CAPITAL, DOTTED, Tokens

_AS_IS, _TITLE, _SMALL = 0, 1, 2
_CASED = 0x530
"""Latin, Greek and Cyrillic letters end here."""
_SIGMA, _FINAL_SIGMA = ord("σ"), ord("ς")
_LONGEST_ACRONYM = 6


class Parts(NamedTuple):
    """The tokens of some names. Arrays have an entry a token unless they say otherwise."""

    chars: Array
    """uint32 [character]: the names between line ends, their look-alikes mended."""
    first: Array
    """[name + 1]: each name's first token."""
    start: Array
    end: Array
    spelled: Array
    """bool: it is a word, and no initial, regnal letter, number or sign."""
    flags: Array
    pattern: Array
    """The lexicon's pattern; 0 for a word that does not inflect."""
    case: Array
    """How to write a word printed in capitals."""
    accent: Array
    """The letter to accent, from 1, in a word that is written anew; 0 for none."""
    unaccented: Array
    """bool: it was printed with no accent, and `accent` supplies one."""
    doubtful: Array
    """bool: it was printed in capitals, and the lexicon does not say how else to write it; or
    in Latin letters that all look Greek."""


def read_parts(joined: str, kind: str, language: Language) -> tuple[Parts, Tokens]:
    """Look up the words of names as `clean` returns them, and decide on their case and accents."""
    tokens = Tokenizer(language)([joined])
    words, word = tokens.words, tokens.word
    printed = code_points(joined)
    first = np.searchsorted(tokens.start, np.flatnonzero(printed == ord("\n")))
    chars, (foreign, twins) = printed, np.zeros((2, len(tokens)), bool)
    found = look_up(words, kind == "person", language)
    if inflects := len(lexicon(language).key) > 0:
        mended = code_points(mend([joined], language)[0])
        chars, kinds = mended.copy(), alphabet(language).kind
        foreign = _keep_latin(printed, chars, first, tokens.start, tokens.end, kinds)
        twins = foreign & (words.shape[word] & GREEK != 0)
        for token in _native(twins, foreign, first, tokens, found.flags[word], kind, language):
            span = slice(tokens.start[token], tokens.end[token])
            chars[span], foreign[token] = mended[span], False
        twins &= foreign
    shape, length = words.shape[word], np.diff(words.bounds)[word]
    flags = np.where(foreign, 0, found.flags[word]) | listed_flags(words.key, language)[word]
    greek = (shape & GREEK != 0) & ~foreign
    known, acronym = flags & KNOWN != 0, flags & (ACRONYM | CAPITALS) != 0
    upper = shape & (UPPER | LOWER | DIGIT | DOTTED) == UPPER
    sizes = np.diff(first)
    alone = np.repeat(sizes == 1, sizes)
    opening = np.zeros(len(tokens) + 1, bool)
    opening[first] = True
    last = opening[1:]
    shortened = (chars[tokens.end] == ord(".")) & ~np.roll(last, -1)

    if kind == "person":
        acronym = (flags & CAPITALS != 0) | (acronym & alone & (length <= 4))
        spelled = known | ~greek | (_vowels(tokens, language) == 1)
        recase = upper & ~acronym & spelled & (length > np.where(greek, 1, 2))
    elif inflects:
        acronym |= alone & (length <= 3) & (kind != "place")
        recase = upper & ~acronym & known & (length > 1)
    else:
        # With no word list, only length tells BANCO CENTRAL from BBVA.
        longest = np.maximum.reduceat(np.append(length * upper, 0), first[:-1])
        wordy = np.repeat(longest, sizes) >= np.where(alone, _LONGEST_ACRONYM + 2, 5)
        # Beside a word in ordinary case, capitals are meant: ICICI Bank.
        titled = np.append(shape & (CAPITAL | LOWER) == CAPITAL | LOWER, False)
        wordy &= ~np.repeat(np.logical_or.reduceat(titled, first[:-1]), sizes)
        recase = upper & ~acronym & (length > 3) & (wordy | (kind == "place"))
    if not inflects:
        # Short words follow their neighbours: SAN JOSÉ, NEW YORK, LE PEN.
        beside = np.roll(recase, -1) & ~last
        wordlike = (flags & PARTICLE != 0) | (kind != "other")  # EL MUNDO, but FC PORTO.
        recase |= upper & ~acronym & (length > 1) & beside & wordlike
    small = (
        upper
        & (flags & PARTICLE != 0)
        & ~opening[:-1]
        & ~last
        & np.roll(upper, 1)
        & np.roll(upper, -1)
    )
    case = np.where(small, _SMALL, np.where(recase, _TITLE, _AS_IS))
    kept = upper & (case == _AS_IS)
    inert = (
        ~greek
        | shortened
        | (kept & (acronym | ((length <= _LONGEST_ACRONYM) & (kind != "person"))))
    )
    accent = np.where(kept | ~greek | shortened, 0, found.accent[word])
    pattern = np.where(inert, 0, found.pattern[word])
    # Papers leave the accent off an opening capital. A foreign «Ντριαν» may need none at all.
    needs_accent = (accent == 1) | ((pattern != 0) & (length > 4))
    parts = Parts(
        chars,
        first,
        tokens.start,
        tokens.end,
        (shape & LETTER != 0) & (shape & DOTTED == 0) & (length > 1) & ~shortened,
        flags,
        pattern,
        case,
        accent,
        (words.accent[word] == 0) & (shape & CAPITAL != 0) & (accent > 0) & needs_accent,
        (upper & ~known & (length > 3)) | twins,
    )
    return parts, tokens


def write(parts: Parts, edit: Array, language: Language) -> str:
    """The names between line ends, each token changed by its `edit` and put in ordinary case."""
    return to_text(_write(parts, edit, lexicon(language).edits, _letter_tables()))


def _native(
    twins: Array,
    foreign: Array,
    first: Array,
    tokens: Tokens,
    flags: Array,
    kind: str,
    language: Language,
) -> list[int]:
    """Of the Latin tokens that look Greek, those that are Greek: "IKA", not "IBM"."""
    name = first.searchsorted(np.arange(len(twins)), "right") - 1
    plainly_latin, greek = np.zeros((2, len(first)), bool)
    plainly_latin[name[foreign & ~twins]] = greek[name[~foreign]] = True
    native, unknown = [], {}
    text, latin = tokens.texts[0], language.data("names").get("latin", "").split()
    for token in np.flatnonzero(twins & ~plainly_latin[name]).tolist():
        dotted = text[tokens.start[token] : tokens.end[token]]
        printed = dotted.replace(".", "")
        if not printed.isupper() or printed in latin:
            continue
        among_greek = kind == "person" and greek[name[token]]
        if among_greek or (len(printed) > 1 and (dotted != printed or flags[token] & KNOWN)):
            native.append(token)
        elif len(printed) > 1:
            unknown[token] = printed
    return native + list(compress(unknown, _are_native_bodies([*unknown.values()], language)))


def _are_native_bodies(acronyms: list[str], language: Language) -> list[bool]:
    """Whether the knowledge table has a body of the language's own countries by each name."""
    if not acronyms:
        return []
    from onoma.models.knowledge import Match, knowledge

    found = knowledge().lookup(acronyms, language.code, Match.EXACT)
    home = language.data("search").get("home", {}).get("countries", [])
    native = found.name[knowledge().among("country", tuple(home))[found.item]]
    return list(np.bincount(native, minlength=len(acronyms)) > 0)


def _vowels(tokens: Tokens, language: Language) -> Array:
    """How many vowels each token has. A word with one needs no accent."""
    words = tokens.words
    vowel = np.isin(words.letters, code_points(language.data("names").get("vowels", "")))
    counts: Array = np.diff(np.concatenate(([0], np.cumsum(vowel)))[words.bounds])[tokens.word]
    return counts


@kernel
def _keep_latin(
    printed: Array, mended: Array, first: Array, start: Array, end: Array, kinds: Array
) -> Array:
    """Undo the mending of tokens printed wholly in Latin, such as IBM; say which they are.

    An initial in a Greek name stays mended.
    """
    latin = np.zeros(len(start), np.bool_)
    for name in range(len(first) - 1):
        greek_name = False
        for token in range(first[name], first[name + 1]):
            seen = 0
            for at in range(start[token], end[token]):
                seen |= kinds[min(printed[at], PLANE - 1)]
            latin[token] = seen & (LATIN | GREEK) == LATIN
            greek_name |= seen & GREEK != 0
        for token in range(first[name], first[name + 1]):
            if greek_name and printed[end[token] - 1] == ord("."):
                latin[token] = False
            elif latin[token]:
                for at in range(start[token], end[token]):
                    mended[at] = printed[at]
    return latin


class _Letters(NamedTuple):
    """Each table is uint32, indexed by code point below _CASED."""

    lower: Array
    upper: Array
    unstressed: Array
    """Greek letters without their accent; others as they are."""
    stressed: Array
    plain: Array
    """Without a diaeresis, which an accent on the vowel before makes needless."""


@cache
def _letter_tables() -> _Letters:
    same = "".join(map(chr, range(_CASED)))
    bare, marked = "αεηιουωϊϋΑΕΗΙΟΥΩ", "άέήίόύώΐΰΆΈΉΊΌΎΏ"
    return _Letters(
        code_points("".join(unicodedata.normalize("NFC", c.lower())[0] for c in same)),
        code_points("".join(c.upper()[0] for c in same)),
        code_points(same.translate(str.maketrans(marked, bare))),
        code_points(same.translate(str.maketrans(bare, marked))),
        code_points(same.translate(str.maketrans("ϊϋ", "ιυ"))),
    )


@inline
def _through(table: Array, point: int) -> int:
    return table[point] if point < _CASED else point


@inline
def _rewrite(word: Array, case: int, accent: int, edit: Array, letters: _Letters) -> int:
    """Change in place the word that `word` opens with, and return its new length.

    word: uint32, the word and LONGEST_ENDING spare places. edit: a row of `Lexicon.edits`.
    """
    length = len(word) - LONGEST_ENDING
    capitals = case == _AS_IS and _through(letters.lower, word[length - 1]) != word[length - 1]
    length -= edit[0]
    for point in edit[2:]:
        if point:
            word[length] = letters.upper[point] if capitals else point
            length += 1
    for at in range(length):
        if case == _SMALL or (case == _TITLE and at):
            word[at] = _through(letters.lower, word[at])
        word[at] = _through(letters.unstressed, word[at])
    if word[length - 1] == _SIGMA:
        word[length - 1] = _FINAL_SIGMA
    if accent and edit[1]:
        accent = length + 1 - edit[1]
    if 0 < accent <= length:
        word[accent - 1] = _through(letters.stressed, word[accent - 1])
        if accent < length:
            word[accent] = _through(letters.plain, word[accent])
    return int(length)


@kernel
def _write(parts: Parts, edit: Array, edits: Array, letters: _Letters) -> Array:
    """edit: [token], rows of `edits`. Returns uint32 [character]."""
    out = np.empty(len(parts.chars) + LONGEST_ENDING * (len(edit) + 1), np.uint32)
    used = copied = 0
    for token in range(len(edit)):
        if edit[token] or parts.case[token] or parts.unaccented[token]:
            for at in range(copied, parts.end[token]):
                out[used] = parts.chars[at]
                used += 1
            copied = parts.end[token]
            opens = used - (copied - parts.start[token])
            word, change = out[opens : used + LONGEST_ENDING], edits[edit[token]]
            used = opens + _rewrite(word, parts.case[token], parts.accent[token], change, letters)
    for at in range(copied, len(parts.chars)):
        out[used] = parts.chars[at]
        used += 1
    return out[:used]
