"""The features by which a detected span gets its type: the paper's Figure 2, and more."""

from itertools import product

import numpy as np

from onoma.models.arrays import Array
from onoma.models.engines.voting.detection import LAST_POSITION, WINDOW
from onoma.models.engines.voting.lexicon import CLUSTERS, NAMES, merged
from onoma.models.engines.voting.reading import Reading
from onoma.models.engines.voting.symbols import (
    Features,
    any_bits,
    numbered,
    series,
    together,
)
from onoma.models.text.hashing import stretches

_BAG, _AROUND = 6, 12
"""How many of a span's words, and of those on each side, count whatever their order."""

_R24 = ("a", "c1", "eP", "gP", "gL", "gO", "wP", "wL", "wO", "NoE", "f")
_F24 = (*_R24, *numbered("c", 6)[1:], "p", "eL", "eO", "eM", "tP", "tL", "tO", "s")
SETS: dict[str, tuple[str, ...]] = {
    "F24": _F24,
    "F24c": (*_F24, "clx"),
    "R24": _R24,
    "R24c": (*_R24, "clx"),
    "X": (
        *("a", "name", "f", "last", "clx", "length", "time", "whole", "inside"),
        *numbered("own.", _BAG),
        *numbered("left.", _AROUND),
        *numbered("right.", _AROUND),
        *numbered("affix", 10),
        *numbered("word", 4),
        *numbered("pair", 3),
        *numbered("mixed", 6),
        *numbered("part", 4),
        *numbered("cue", 6),
        *numbered("group", 13),
        "quoted",
    ),
}
"""The paper's feature sets (§3.2), and ours, X."""
MARKOV_SETS: dict[str, tuple[str, ...]] = {"": ("long", "affix1", "f", "a")}


def span_features(reading: Reading, start: Array, end: Array) -> Features:
    """The features of these spans of tokens, which are in the order of the text."""
    table, length = reading.table, end - start

    def every(name: str) -> Array:
        return np.asarray(table[name][reading.word])

    own = [np.where(at < length, reading.near(start, at), -1) for at in range(_BAG)]
    left = [reading.near(start, -1 - by) for by in range(_AROUND)]
    right = [reading.near(end - 1, 1 + by) for by in range(_AROUND)]
    context = [left[-by - 1] if by < 0 else right[by - 1] for by in WINDOW]
    name = stretches(every("key"), start, end)
    whole = reading.lexicon.masks(NAMES, name)[np.arange(len(name)), reading.view[start]]
    parts, triggers = (any_bits(every(kind), start, end) for kind in ("part", "trigger"))
    clx = stretches(every("shape"), start, np.minimum(end, start + _BAG))
    sentence = reading.sentence[start]

    first, last = own[0], reading.word[end - 1]
    key, stem = table["key"], table["stem"]
    before, after, earlier, later = (key[word] for word in context[:4])
    affixes = ("last3", "last2", "last4", "first3", "stem")
    groups = [
        *product((*numbered("cluster", CLUSTERS), "usage"), (first, last)),
        *product(["cluster2"], context[:5]),
    ]
    return {
        "a": stretches(every("form"), start, end),
        **series("c", [table["form"][word] for word in context]),
        "p": np.minimum(reading.position[start], LAST_POSITION),
        **_by_class("e", triggers),
        "eM": merged(triggers) >> 3,
        **_by_class("t", table["trigger"][left[0]] | table["trigger"][right[0]]),
        **_by_class("g", parts),
        **_by_class("w", whole),
        # With other label sets, it also says which other types list the name.
        "NoE": np.where(merged(whole) & 7, 0, 1 + (merged(whole) >> 3)),
        "f": key[first],
        "s": key[own[1]],
        "clx": clx,
        "long": length > 1,
        "opens": np.diff(sentence, prepend=0) > 0,
        # The rest is ours.
        "name": name,
        "last": key[last],
        "length": together(np.minimum(length, _BAG), table["common"][first], table["look"][first]),
        "time": together(reading.temporal[start], reading.temporal[end - 1]),
        "whole": whole,
        "inside": together(merged(parts), length > 1),
        **series("own.", [stem[word] for word in own]),
        **series("left.", [stem[word] for word in left]),
        **series("right.", [stem[word] for word in right]),
        **series("affix", [table[affix][word] for word in (last, first) for affix in affixes]),
        **series("word", [before, after, earlier, later]),
        "pair1": together(earlier, before),
        "pair2": together(before, after),
        "pair3": together(after, later),
        "mixed1": together(before, clx),
        "mixed2": together(after, clx),
        "mixed3": together(before, merged(whole)),
        "mixed4": together(after, merged(whole)),
        "mixed5": together(*(table["look"][word] for word in context[:4])),
        "mixed6": together(before, name),
        **series("group", [table[name][word] for name, word in groups]),
        "quoted": together(
            reading.quotation[start] >= 0, table["quote"][first], table["quote"][left[0]]
        ),
        "part1": together(table["part"][first], length > 1),
        "part2": together(table["part"][last], length > 1),
        "part3": together(before, merged(table["part"][left[1]])),
        "part4": together(after, merged(table["part"][right[1]])),
        **series("cue", [table["trigger"][word] for word in (first, *context[:5])]),
    }


def _by_class(prefix: str, masks: Array) -> Features:
    return {prefix + letter: merged(masks) >> bit & 1 for bit, letter in enumerate("PLO")}
