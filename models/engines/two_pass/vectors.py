"""Word vectors for training: read from a file, or learned from unlabelled text."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from onoma.common.errors import OnomaError, needs_extra
from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.text.tokenizer import Tokenizer

MAX_WORDS = 700_000
MAX_VECTORS = 40_000
"""A rarer word shares the vector of the nearest of these."""


class Vectors(NamedTuple):
    """Words, commonest first, and the row of `table` [row, dimension] that each has."""

    words: list[str]
    rows: Array
    table: Array


def read_vectors(path: str | Path) -> Vectors:
    """Read a spaCy model's folder, or a word2vec, fastText or GloVe text file.

    The table has at most MAX_VECTORS rows.
    """
    path = Path(path)
    if not path.exists():
        raise OnomaError(f"no vectors at {path}")
    if path.is_dir():
        if (table := next(path.glob("**/key2row"), None)) is None:
            raise OnomaError(f"{path} is not a spaCy model with vectors: it has no vocab/key2row")
        return _share_rows(*read_spacy(table.parent))
    try:
        return _read_text(path)
    except (ValueError, EOFError) as error:
        raise OnomaError(f"{path} is not a text file of word vectors: {error}") from error


def learn_vectors(texts: Sequence[str], language: Language, seed: int = 0) -> Vectors:
    """Factorise how much more often than by chance each word stands near the common words."""
    from scipy.sparse import coo_matrix
    from sklearn.utils.extmath import randomized_svd

    tokens = Tokenizer(language)(texts)
    counts = np.bincount(tokens.word)
    kept = np.argsort(-counts, kind="stable")[: min(MAX_WORDS, int((counts >= 3).sum()))]
    if len(kept) < 100:
        raise OnomaError(f"too little text to learn word clusters from: {len(tokens):,} tokens")
    rank = np.full(len(counts), len(kept))
    rank[kept] = np.arange(len(kept))
    ranks, contexts = rank[tokens.word], min(len(kept), 5000)
    pairs = None
    for side, distance in enumerate((-2, -1, 1, 2)):
        near = np.roll(ranks, distance)
        seen = (ranks < len(kept)) & (near < contexts)
        part = coo_matrix(
            (np.ones(seen.sum(), np.float32), (ranks[seen], near[seen] + side * contexts)),
            (len(kept), 4 * contexts),
        ).tocsr()
        pairs = part if pairs is None else pairs + part
    assert pairs is not None
    by_word, by_context = np.ravel(pairs.sum(axis=1)), np.ravel(pairs.sum(axis=0)) ** 0.75
    pairs = pairs.tocoo()
    expected = by_word[pairs.row] * by_context[pairs.col] / by_context.sum()
    pairs.data = np.log(pairs.data / expected).clip(0)
    left, values, _ = randomized_svd(pairs.tocsr(), 64, n_iter=3, random_state=seed)
    _, example = np.unique(tokens.word, return_index=True)
    joined, places = "\n".join(texts), example[kept]
    words = [joined[s:e] for s, e in zip(tokens.start[places], tokens.end[places], strict=True)]
    return _share_rows(words, np.arange(len(words)), left * np.sqrt(values))


def read_spacy(vocabulary: Path) -> Vectors:
    """Every vector in a spaCy model's `vocab` folder."""
    with needs_extra("train"):
        from spacy.vocab import Vocab

    vocab = Vocab().from_disk(vocabulary)
    rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    return Vectors(list(rows), np.array(list(rows.values())), np.asarray(vocab.vectors.data))


def _read_text(path: Path) -> Vectors:
    import fsspec

    words, table = [], []
    with fsspec.open(path, "rt", compression="infer", encoding="utf-8-sig") as lines:
        for line in islice(lines, MAX_WORDS):
            word, _, numbers = line.strip("\r\n ").replace("\t", " ").partition(" ")
            if " " in numbers:  # The header, if there is one, has just two fields.
                words.append(word)
                table.append(np.array(numbers.split(), np.float32))
    return _share_rows(words, np.arange(len(words)), np.stack(table))


def _share_rows(words: list[str], rows: Array, table: Array) -> Vectors:
    from sklearn.metrics import pairwise_distances_argmin

    kept, own = np.arange(len(table)), table[:MAX_VECTORS]
    if len(table) > MAX_VECTORS:
        kept[MAX_VECTORS:] = pairwise_distances_argmin(table[MAX_VECTORS:], own, metric="cosine")
    return Vectors(words, kept[rows], own)
