"""English word vectors in the form that the engine expects: with case, and commonest first.

Those of spaCy's `lg` model have neither, so both come from spaCy's table of word frequencies.
Its `md` model will not do: there «Nokia» shares a vector with «India», and «Pepsi» with «Moore».
"""

import gzip
import json
import re
from importlib.resources import files
from pathlib import Path

import numpy as np

from onoma.common.errors import needs_extra
from onoma.models.engines.two_pass.vectors import Vectors, read_spacy

_OWN = {False: 12_000, True: 24_000}
"""How many words keep a vector of their own, by whether they are mostly written with a capital."""
_DIMENSIONS = 96
_WORD = re.compile(r"[^\W\d]+(?:[.&][A-Za-z]*)*|.{1,4}")
"""Leaves out long numbers, compounds and addresses."""


def english_vectors(model: Path) -> Vectors:
    """The vectors of the spaCy model in `model`; a rare word shares that of the nearest one."""
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import normalize

    spellings, their_rows, table = read_spacy(next(model.glob("**/vocab")))
    row_of = dict(zip(spellings, their_rows.tolist(), strict=True))
    words = [
        word for word in _commonest_first() if _WORD.fullmatch(word) and word.lower() in row_of
    ]
    counted = {word.lower() for word in words}
    words += sorted(w for w in row_of if w.istitle() and w.isalpha() and w.lower() not in counted)
    rows = np.array([row_of.get(word.lower(), row_of.get(word)) for word in words])

    used, first, rows = np.unique(rows, return_index=True, return_inverse=True)
    ranked = np.sort(first).tolist()
    own = [
        rows[at]
        for capital, count in _OWN.items()
        for at in [at for at in ranked if words[at][0].isupper() == capital][:count]
    ]
    points = normalize(table[used])
    points = normalize(PCA(_DIMENSIONS, random_state=0).fit(points[own]).transform(points))
    table = points[own]
    nearest = [(part @ table.T).argmax(axis=1) for part in np.array_split(points, 1000)]
    return Vectors(words, np.concatenate(nearest)[rows], table)


def _commonest_first() -> list[str]:
    with needs_extra("train"):
        path = files("spacy_lookups_data") / "data" / "en_lexeme_prob.json.gz"
    chances: dict[str, float] = json.loads(gzip.decompress(path.read_bytes()))
    return sorted(chances, key=chances.__getitem__, reverse=True)
