"""Which line ends only wrap a paragraph. A wrapped line is one that the next word did not fit."""

from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.text.letters import (
    DIGIT,
    LETTER,
    LOWER,
    PLANE,
    SPACE,
    alphabet,
    code_points,
)
from onoma.models.text.word_lists import word_list

WIDEST = 132
"""A line printer's columns. A text that is mostly in longer lines has a line a paragraph."""
_NARROWEST = 28
"""A newspaper's narrowest column. Shorter lines are verse or a list."""
_WIDE = 50
"""From this width on, lines that are all full are prose even if none opens with a small letter."""
_COMMON = 90
"""Few texts are wrapped wider, so it then takes three sure breaks and not one."""
_SLACK = 1.25
"""In a short text, a line may be this much longer than those that the width was taken from."""
_FULL = 0.9
"""The share of the width that a line and the next word must pass: `fmt` evens lines out."""
_FULL_IN_SENTENCE = 0.7
"""The same before a small letter, which leaves room for columns in proportional type."""
_LONGEST_WORD = 40
_LINE_END = ord("\n")
_STOPS = code_points(".!?;\u037e…:")
_CLOSERS = code_points("»\"'”’)]")
_BULLETS = code_points("•·▪►■●*-–|>#")
_RULERS = code_points("|\t")


class Breaks(NamedTuple):
    """Line ends with the spaces around them; each array has an entry a break."""

    start: Array
    """One past the last visible character of a line."""
    end: Array
    """The first visible character of the next."""
    document: Array


def soft_breaks(
    text: str, chars: Array, origin: Array, titled: Array, language: Language
) -> Breaks:
    """The breaks inside paragraphs.

    text, chars: documents with a line end after each. origin: [document + 1]. titled: bool
    [document], whose first line is a headline.
    """
    kinds = alphabet(language).kind
    closes = np.flatnonzero(chars == _LINE_END)
    opens = np.append(0, closes[:-1] + 1)
    document = np.searchsorted(origin, opens, "right") - 1
    first = _skip(chars, kinds, opens, closes, 1, True)
    last = _skip(chars, kinds, closes, first, -1, True)
    word_end = _skip(chars, kinds, first, np.minimum(last, first + _LONGEST_WORD), 1, False)
    length, opening = last - opens, _kind(chars, kinds, first)
    sign = np.where(np.isin(chars[last - 1], _CLOSERS), chars[last - 2], chars[last - 1])
    stopped = np.isin(sign, _STOPS)
    marker = (word_end - first <= 3) & (chars[word_end - 1] == ord(")")) & (opening & LOWER > 0)
    listed = marker | (np.isin(chars[first], _BULLETS) & (word_end - first == 1))

    def below(column: Array) -> Array:
        return np.roll(column, -1)

    joinable = (first < last) & below(first < last) & (document == below(document))
    joinable[-1] = False
    small = below((opening & LOWER > 0) & ~marker)
    joinable &= ~(titled[document] & (opens == origin[document]))
    joinable &= small | ~_tabular(chars, first, last)
    in_sentence = joinable & small & ~stopped & (length <= WIDEST)
    # One line may be a long address or a headline, so the width is that of the surest lines.
    lines = np.searchsorted(opens, origin[:-1])
    surest = np.maximum.reduceat(length * (in_sentence & (word_end < last)), lines)
    longest = np.maximum.reduceat(length * (joinable & (word_end < last)), lines)
    width = np.where(surest >= _NARROWEST, surest, np.where(longest >= _WIDE, longest, 0))[document]
    share = np.where(stopped, 1, np.where(small, _FULL_IN_SENTENCE, _FULL))
    soft = joinable & (width > 0) & (length + 1 + below(word_end - first) > share * width)
    soft &= (length <= np.minimum(WIDEST, _SLACK * width)) | (word_end == last)
    soft &= small | ~below(first - opens > np.roll(first - opens, 1)) | ~stopped
    soft &= ~below(listed) | ~(stopped | _in_list(listed, soft) | below(marker))
    soft &= ~(below(_numbered(chars, opening, first, word_end)) & stopped)

    # After a small word the sentence goes on; a capitalised one opens the text under a heading.
    small_words = word_list(language, "small_words")
    divided = (chars[last - 1] == ord("-")) & (_kind(chars, kinds, last - 2) & LETTER > 0)
    sure = soft & (in_sentence | divided | (chars[last - 1] == ord(",")))
    doubtful = np.flatnonzero(soft & ~sure & ~stopped)
    places = (opens[doubtful], last[doubtful], first[doubtful + 1], word_end[doubtful + 1])
    for line, *edges in zip(doubtful.tolist(), *(at.tolist() for at in places), strict=True):
        after = text[edges[2] : edges[3]]
        if text[edges[0] : edges[1]].rpartition(" ")[2] in small_words:
            sure[line] = True
        elif after.lower() in small_words and after.istitle():
            soft[line] = False
    # Text in capitals has no sure break, but few of its lines end in a figure as results do.
    worded = soft & ~stopped & (_kind(chars, kinds, last - 1) & LETTER > 0)
    soft &= _in_prose(soft, sure, stopped, worded & (np.bincount(document, sure)[document] > 2))
    evidence = np.bincount(document, soft * np.where(sure, 2, worded))
    soft &= evidence[document] >= np.where(width > _COMMON, 6, 2)
    # In a text with a line a sentence, most full lines end in a stop, and others are longer.
    longer = (length > _SLACK * width) & (word_end < last) & (opens > origin[document])
    soft &= np.bincount(document, soft * np.where(stopped, -1, 1) - longer)[document] >= 0
    return Breaks(last[soft], below(first)[soft], document[soft])


def _kind(chars: Array, kinds: Array, places: Array) -> Array:
    found: Array = kinds[np.minimum(chars[places], PLANE - 1)]
    return found


def _skip(chars: Array, kinds: Array, at: Array, limit: Array, step: int, spaces: bool) -> Array:
    """Each place moved towards its limit, over spaces or else over all but spaces."""
    at, going = at.copy(), np.arange(len(at))
    for _ in range(WIDEST):
        blank = _kind(chars, kinds, at[going] + min(step, 0)) & SPACE > 0
        going = going[(blank == spaces) & (at[going] != limit[going])]
        if not len(going):
            break
        at[going] += step
    return at


def _tabular(chars: Array, first: Array, last: Array) -> Array:
    """The lines that hold a tab, a bar or three spaces in a row."""
    blank = chars == ord(" ")
    ruled = (chars == _RULERS[0]) | (chars == _RULERS[1])
    ruled[2:] |= blank[2:] & blank[1:-1] & blank[:-2]
    places = np.flatnonzero(ruled)
    return np.searchsorted(places, first) < np.searchsorted(places, last)


def _numbered(chars: Array, opening: Array, first: Array, word_end: Array) -> Array:
    """The lines that open as in "2." or "2)"."""
    closed = (chars[word_end - 1] == ord(".")) | (chars[word_end - 1] == ord(")"))
    numbered: Array = (opening & DIGIT > 0) & (word_end - first <= 3) & closed
    return numbered


def _runs(soft: Array) -> tuple[Array, Array]:
    """Each line's run of joined lines, and each run's first line."""
    opening = np.append(True, ~soft[:-1])
    return np.cumsum(opening) - 1, np.flatnonzero(opening)


def _in_list(listed: Array, soft: Array) -> Array:
    """The lines whose run opens with a bullet. Elsewhere a dash may be the sentence's own."""
    run, firsts = _runs(soft)
    opens_item: Array = listed[firsts][run] | listed
    return opens_item


def _in_prose(soft: Array, sure: Array, stopped: Array, likely: Array) -> Array:
    """The lines of runs that read as prose. The rows of a table are full too, and end no sentence.

    `sure` are the breaks that plainly lie inside a sentence. A `likely` one is believed if it is
    the only break of its run, as in a long headline.
    """
    run, firsts = _runs(soft)
    unstopped = soft & ~stopped
    ends_sentence = stopped[np.append(firsts[1:], len(soft)) - 1]
    plain = 2 * np.bincount(run, sure) >= np.maximum(np.bincount(run, unstopped), 1)
    prose: Array = (plain | ends_sentence)[run] | (likely & (np.bincount(run)[run] == 2))
    return prose
