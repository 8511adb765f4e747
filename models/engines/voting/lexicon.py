"""Gazetteers and trigger words: the language pack's, and those a corpus yields.

Every name of the training corpus is in the lists harvested from it, which would teach the learners
to trust the lists and nothing else. So the corpus is cut into runs, and in training each run sees
lists harvested from the others. That is its *view*; view 0, harvested from all, is for new text.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array, Arrays, paint
from onoma.models.engines.base import Labelled
from onoma.models.engines.voting.symbols import series, together
from onoma.models.languages import Language
from onoma.models.text.hashing import KeyIndex, stretches
from onoma.models.text.letters import LOWER
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import CAPITAL, SENTENCE_START, Tokens, Words

# The lists: whole names, words of names, trigger words, and words that are often not in a name.
NAMES, PARTS, TRIGGERS, COMMON = range(4)
CLASSES = ("PERSON", "LOCATION", "ORGANIZATION", "MISC")
"""The types of the lowest bits of a mask; a corpus's other types follow."""
RUNS = 5
CLUSTERS = 3
"""How many of the default engine's clusterings of word vectors are used, from the coarsest."""
_HALF = 32
"""A mask has a bit for each type that lists the key: harvested lists below, given lists above."""
_SHARE = 0.25
"""A name or word is listed under each type that has this share of its occurrences."""
_ARTICLE = 3
"""A word of no more letters than this may be an article."""
_TRIGGER_COUNT = 3
"""A trigger goes with this many different names of its type."""

Entries = tuple[int, Array, Array]
"""A list, keys for it, and each key's bit."""


class Lexicon:
    """All the lists, looked up by the hash of a word or of a run of words."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._index = KeyIndex(arrays["keys"])

    @classmethod
    def build(cls, corpus: Labelled, language: Language, clusters: Arrays) -> "Lexicon":
        """From `corpus`, the pack's `triggers.toml` and `word_clusters`, with every view."""
        order = list(dict.fromkeys([*CLASSES, *corpus.gold.types]))
        bits = {kind: at % _HALF for at, kind in enumerate(order)}
        given = list(_given(language, bits))
        view = views(corpus.tokens)
        harvests = [
            [*given, *_harvest(corpus, corpus.known & (view != left_out), bits)]
            for left_out in range(RUNS + 1)
        ]
        keys = np.unique(np.concatenate([_keyed(*e[:2]) for found in harvests for e in found]))
        # The last row, all zeros, answers for keys that are not listed.
        masks = np.zeros((len(keys) + 1, RUNS + 1), np.uint64)
        for column, found in zip(masks.T, harvests, strict=True):
            for kind, listed, bit in found:
                rows = np.searchsorted(keys, _keyed(kind, listed))
                np.bitwise_or.at(column, rows, np.uint64(1) << bit.astype(np.uint64))
        return cls({"keys": keys, "masks": masks, **clusters})

    def for_new_text(self) -> "Lexicon":
        """Without the views that only training needs."""
        return Lexicon({**self.arrays, "masks": self.arrays["masks"][:, :1].copy()})

    def masks(self, kind: int, keys: Array) -> Array:
        """uint64 [key, view]: the types under which each key stands in the list `kind`."""
        return np.asarray(self.arrays["masks"][self._index.find(_keyed(kind, keys))])

    def clusters(self, words: Words) -> Arrays:
        """[word]: its clusters, and how common it is with and without a capital; 0 if unknown."""
        keys = self.arrays["vector_keys"]
        entry = np.searchsorted(keys, words.key.astype(np.uint32)).clip(max=len(keys) - 1)
        entry *= keys[entry] == words.key.astype(np.uint32)
        capital = np.minimum(words.shape & CAPITAL, 1)
        own, other = (self.arrays["vector_rows"][case, entry] for case in (capital, 1 - capital))
        codes = self.arrays["vector_codes"][np.where(own, own, other)]
        usage = together(*(self.arrays["vector_frequency"][:2, entry] // 2))
        return {"usage": usage, **series("cluster", list(codes.T))}


def word_clusters(
    language: Language, vectors: str | None = None, unlabelled: Sequence[str] = ()
) -> Arrays:
    """The clusters that the default engine would make from vectors or from text, or none."""
    from onoma.models.engines.two_pass.fitting import Options

    found = Options.of({"vectors": vectors, "unlabelled": unlabelled}).make_lexicon(language)
    return {
        "vector_keys": found.keys,
        "vector_rows": found.vectors,
        "vector_frequency": found.frequency,
        "vector_codes": found.codes[:, :CLUSTERS],
    }


def merged(masks: Array) -> Array:
    """Masks that no longer tell harvested lists from given ones."""
    return np.asarray((masks | masks >> _HALF).astype(np.uint32))


def views(tokens: Tokens) -> Array:
    """[token]: its run of a training corpus, from 1. Runs are even, and end with sentences."""
    opens = np.where(tokens.marks & SENTENCE_START, np.arange(len(tokens)), 0)
    return np.asarray(1 + np.maximum.accumulate(opens) * RUNS // max(len(tokens), 1))


def _keyed(kind: int, keys: Array) -> Array:
    return together(np.full(len(keys), kind), keys)


def _given(language: Language, bits: Mapping[str, int]) -> Iterator[Entries]:
    for kind, table in ((NAMES, "names"), (TRIGGERS, "triggers")):
        for label, entries in language.data("triggers").get(table, {}).items():
            tokens, bit = Tokenizer(language)(entries.split(",")), np.array(_HALF + bits[label])
            keys, shapes = tokens.words.key[tokens.word], tokens.words.shape[tokens.word]
            if kind == NAMES:
                yield NAMES, stretches(keys, tokens.first[:-1], tokens.first[1:]), bit
                # «El Salvador» must not make «el» a part of a name.
                alone = np.repeat(np.diff(tokens.first) == 1, np.diff(tokens.first))
                long = np.diff(tokens.words.bounds)[tokens.word] > _ARTICLE
                yield PARTS, keys[(shapes & CAPITAL > 0) & (alone | long)], bit
            else:
                yield TRIGGERS, keys, bit


class _Tally(NamedTuple):
    keys: Array
    bits: Array
    counts: Array

    @classmethod
    def of(cls, keys: Array, bits: Array) -> "_Tally":
        _, first, counts = np.unique(together(keys, bits), return_index=True, return_counts=True)
        return cls(keys[first], bits[first], counts)

    def usual(self, among: Array) -> tuple[Array, Array]:
        """The keys and bits that account for a fair share of that key's occurrences `among`."""
        among = np.sort(among)
        totals = np.searchsorted(among, self.keys, "right") - np.searchsorted(among, self.keys)
        kept = self.counts >= _SHARE * totals
        return self.keys[kept], self.bits[kept]


def _harvest(corpus: Labelled, seen: Array, bits: Mapping[str, int]) -> Iterator[Entries]:
    """The lists that the tokens marked in `seen` yield."""
    tokens, gold = corpus.tokens, corpus.gold
    keys, shapes = tokens.words.key[tokens.word], tokens.words.shape[tokens.word]
    every_bit = np.array([bits[kind] for kind in gold.types], np.int64)[gold.type]
    kept = seen[gold.start]
    start, end, bit = gold.start[kept], gold.end[kept], every_bit[kept]
    names = stretches(keys, start, end)
    yield NAMES, *_Tally.of(names, bit).usual(names)

    inside = paint(len(tokens), gold.start, gold.end)
    token_bit = np.repeat(every_bit, gold.end - gold.start)
    yield PARTS, *_Tally.of(keys[inside & seen], token_bit[seen[inside]]).usual(keys[seen])

    lower = shapes & (LOWER | CAPITAL) == LOWER
    yield COMMON, np.unique(keys[seen & lower & ~inside]), np.array(0)

    # A trigger is the word before a name, or the head of a longer one: «alcalde», «Banco».
    after_word = (tokens.marks[start] & SENTENCE_START == 0) & lower[start - 1]
    long = end - start > 1
    cue = keys[np.r_[start[after_word] - 1, start[long]]]
    cue_bit, name = np.r_[bit[after_word], bit[long]], np.r_[names[after_word], names[long]]
    distinct = np.unique(together(cue, name), return_index=True)[1]
    tally = _Tally.of(cue[distinct], cue_bit[distinct])
    often = tally.counts >= _TRIGGER_COUNT
    yield TRIGGERS, *_Tally(*(column[often] for column in tally)).usual(keys[seen])
