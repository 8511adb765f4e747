"""What is known of words from outside the labelled corpus: clusters, usual case, name lists."""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from onoma.common.compiled import kernel
from onoma.common.errors import OnomaError
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.stems import VOWELS, stems
from onoma.models.languages import Language
from onoma.models.text.letters import LOWER, UPPER
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import CAPITAL, Words

SMALL, CAPITALISED, CAPITALS = range(3)
"""The ways a word is written: «βουλή», «Βουλή», «ΒΟΥΛΗ»."""
CLUSTERINGS = (48, 256, 1024, 2500)
SUBSPACES = 8
CODES = len(CLUSTERINGS) + SUBSPACES
DIMENSIONS = 64
MAX_LISTS = 8
MAX_VECTORS = np.iinfo(np.uint16).max


class Lexicon(NamedTuple):
    """Entries by folded word, and by stem. Entry 0 and vector 0 stand for the unknown."""

    keys: Array
    """uint32 [entry], rising: the low half of `Words.key`."""
    vectors: Array
    """uint16 [2, entry]: the vector of the word in small letters, and with a capital."""
    frequency: Array
    """uint8 [3, entry]: how common each way of writing it is, on a scale of logarithms."""
    lists: Array
    """uint8 [entry]: a bit for each word list that holds it."""
    codes: Array
    """uint16 [vector, CODES]: its cluster, coarse to fine, then one in each subspace."""
    points: Array
    """int8 [vector, DIMENSIONS]: its principal components."""
    topics: Array
    """float32 [DIMENSIONS, topic]: see `topics`. Empty until a corpus gives them."""
    vowels: Array = np.array([2], np.uint8)
    """See `stems.VOWELS`. This default and those below are what a file of format 1 means."""
    names: Array = np.zeros(0, np.uint32)
    """uint32 [slot]: a hash table of known names; see `gazetteer`. It may be empty."""
    kinds: Array = np.zeros(0, np.uint16)
    """uint16 [slot]: a bit for each of the gazetteer's lists that holds the name."""

    @property
    def of_format_1(self) -> bool:
        """Whether its model was trained by release 0.1."""
        return bool(self.vowels[0] != VOWELS[0])


def build_lexicon(
    language: Language,
    words: Sequence[str] = (),
    rows: Array | None = None,
    vectors: Array | None = None,
    lists: Sequence[Sequence[str]] = (),
    seed: int = 0,
) -> Lexicon:
    """Index `words`, commonest first, whose vectors are `vectors[rows]`, and word `lists`."""
    if len(lists) > MAX_LISTS:
        raise OnomaError(f"there are {len(lists)} word lists; the limit is {MAX_LISTS}")
    if vectors is not None and len(vectors) > MAX_VECTORS:
        raise ValueError(f"{len(vectors):,} vectors are more than {MAX_VECTORS:,}; share rows")
    tokenize = Tokenizer(language)
    tokens = tokenize(words)
    rank = np.flatnonzero(np.diff(tokens.first) == 1)
    word = tokens.word[tokens.first[rank]]
    key = _keys(tokens.words, word, language)
    rank, shape = np.tile(rank, 2), np.tile(tokens.words.shape[word], 2)
    spelled = (tokenize(entries).words for entries in lists)
    listed = [
        _keys(found, np.arange(len(found.key), dtype=np.int32), language) for found in spelled
    ]
    keys = np.unique(np.concatenate([np.zeros(1, np.uint32), key, *listed]))
    lexicon = Lexicon(
        keys,
        np.zeros((2, len(keys)), np.uint16),
        np.zeros((3, len(keys)), np.uint8),
        np.zeros(len(keys), np.uint8),
        *_encode(vectors, seed),
        np.zeros((DIMENSIONS, 0), np.float32),
        VOWELS,
    )
    for bit, members in enumerate(listed):
        lexicon.lists[np.searchsorted(keys, members)] |= 1 << bit
    if rows is not None:
        entry = np.searchsorted(keys, key)
        case = np.where(shape & (LOWER | UPPER) == UPPER, CAPITALS, shape & CAPITAL > 0)
        level = np.log2(2 * len(words) / (rank + 1)).astype(np.uint8)
        np.maximum.at(lexicon.frequency, (case, entry), level)
        _, commonest = np.unique(entry * 2 + (case > SMALL), return_index=True)
        place = np.minimum(case, CAPITALISED)[commonest], entry[commonest]
        lexicon.vectors[place] = rows[rank[commonest]] + 1
    return lexicon


@kernel
def find_entries(keys: Array, hashes: Array) -> Array:
    """int64: the entry of each word's or stem's hash, or 0.

    Keys are spread evenly, so a place can be guessed. All guesses are mended a step at a time,
    which lets the processor wait for many of them at once.
    """
    found = np.zeros(len(hashes), np.int64)
    for _ in range(4):
        for word in range(len(found)):
            step = (np.int64(np.uint32(hashes[word])) - keys[found[word]]) * len(keys) >> 32
            found[word] = max(0, min(len(keys) - 1, found[word] + step))
    for word in range(len(found)):
        at, wanted = found[word], np.uint32(hashes[word])
        while at + 1 < len(keys) and keys[at] < wanted:
            at += 1
        while keys[at] > wanted:
            at -= 1
        found[word] = at if keys[at] == wanted else 0
    return found


def _keys(words: Words, chosen: Array, language: Language) -> Array:
    return np.concatenate([words.key[chosen], stems(words, chosen, language)]).astype(np.uint32)


def cluster(points: Array, count: int, seed: int) -> Any:
    """scikit-learn's k-means, fitted roughly: finer fits changed no score."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return KMeans(count, init="random", n_init=1, max_iter=8, random_state=seed).fit(points)


def _encode(vectors: Array | None, seed: int) -> tuple[Array, Array]:
    """The `codes` and `points` of a lexicon."""
    count = 0 if vectors is None else len(vectors)
    codes, points = (
        np.zeros((count + 1, CODES), np.uint16),
        np.zeros((count + 1, DIMENSIONS), np.int8),
    )
    if vectors is None:
        return codes, points
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import normalize

    components = min(96, *vectors.shape)
    reduced = normalize(PCA(components, random_state=seed).fit_transform(normalize(vectors)))
    tasks = [(reduced, clusters) for clusters in CLUSTERINGS]
    tasks += [(reduced[:, s % components :: SUBSPACES], 128) for s in range(SUBSPACES)]
    for code, (space, clusters) in enumerate(tasks):
        codes[1:, code] = 1 + cluster(space, max(1, min(clusters, count // 5)), seed).labels_
    points[1:, :components] = np.rint(31 * reduced[:, :DIMENSIONS])
    return codes, points
