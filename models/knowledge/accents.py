"""Greek words that differ only by their accent, which the index of names leaves out."""

import unicodedata

import numpy as np

from onoma.models.arrays import Array
from onoma.models.knowledge.name_index import Candidates, Match
from onoma.models.knowledge.table import knowledge

_ACCENT = "\N{COMBINING ACUTE ACCENT}"


def other_words(found: Candidates, printed: list[str], language: str) -> Array:
    """bool [candidate]: the name is the item's with the accent moved, and that makes another word.

    It does if the letters spell a common word, a first name or another of the items: «Αθηνά» is
    not «Αθήνα», nor «Σέρβια» «Σερβία». Any other moved accent is a misprint.
    """
    moved, same = np.zeros((2, len(found)), bool)
    at = np.flatnonzero((found.match == Match.EXACT) & (language == "el"))
    at = at[found.ordinary[at] | (np.bincount(found.name[at])[found.name[at]] > 1)]
    for row, label in zip(at.tolist(), knowledge().labels(found.item[at], language), strict=True):
        same[row] = printed[row] == label
        moved[row] = not same[row] and _moved(printed[row], label)
    same &= ~knowledge().among("kind", ("province",))[found.item]  # It has its town's name.
    other: Array = moved & (found.ordinary | (np.bincount(found.name, same)[found.name] > 0))
    return other


def _moved(name: str, label: str) -> bool:
    one, other = (unicodedata.normalize("NFD", text.lower()) for text in (name, label))
    accented = one.count(_ACCENT) == other.count(_ACCENT) == 1 and " " not in name
    return accented and one != other and one.replace(_ACCENT, "") == other.replace(_ACCENT, "")
