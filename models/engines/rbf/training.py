"""Training both passes, each on documents of its own (§2.3.3, §3.3.3)."""

import numpy as np

from onoma.common.errors import OnomaError
from onoma.models.arrays import Array
from onoma.models.engines.base import Labelled
from onoma.models.engines.rbf.context import NONE, Context, span_types
from onoma.models.engines.rbf.features import FIRST_PASS_FEATURES, Features
from onoma.models.engines.rbf.fitting import FOLDS, fit
from onoma.models.engines.rbf.lists import Lists
from onoma.models.engines.rbf.passes import scan
from onoma.models.engines.rbf.svm import Svm
from onoma.models.engines.rbf.words import TYPES

MIN_INSTANCES = 2 * FOLDS
"""Of each class, for each SVM: fewer cannot be cross-validated."""


def train_passes(
    corpus: Labelled, context: Context, instances: int, passes: int, seed: int
) -> tuple[Lists, list[list[Svm]]]:
    """The P and R lists, and the two SVMs of each pass."""
    kinds = [TYPES.index(name) if name in TYPES else NONE for name in corpus.gold.types]
    labels = np.array([*kinds, NONE])[span_types(corpus.gold, len(context))]
    runs = context.runs(labels)
    asked = (~context.ruled_out | (runs > 0)) & (corpus.known & ~context.temporal)[:, None]
    shares = share_out(context, asked, instances, passes, seed)
    lists = Lists.learn(
        context, np.where(shares[0], labels, NONE), np.flatnonzero(shares[0] & asked.any(axis=1))
    )
    trained: list[list[Svm]] = []
    for share in shares:
        first = scan(trained[0], Features(context, lists), share) if trained else None
        features = Features(context, lists, first)
        svms = []
        for kind, name in enumerate(TYPES):
            at = np.flatnonzero(share & asked[:, kind])[:instances]
            positive = labels[at] == kind
            if (count := min(positive.sum(), (~positive).sum())) < MIN_INSTANCES:
                raise OnomaError(
                    f"the rbf engine needs {MIN_INSTANCES} {name} tokens and as many other "
                    f"capitalised words for each pass, and pass {len(trained) + 1} has {count}; "
                    "give it more documents, or use the two-pass engine"
                )
            inherited = trained[0][kind].columns if trained else np.zeros(0, np.int16)
            candidates = FIRST_PASS_FEATURES if trained else 0
            vectors = features.vectors(at, runs[at, kind])
            svms.append(fit(vectors, positive, inherited, candidates, seed))
        trained.append(svms)
    return lists, trained


def share_out(
    context: Context, asked: Array, instances: int, passes: int, seed: int
) -> list[Array]:
    """For each pass, bool [token]: random documents that hold `instances`, or its share of all.

    The second pass learns from names that recur in a document, so lone sentences go to the first
    pass and whole documents to the second, as far as they last.
    """
    count = len(context.tokens.first) - 1
    sizes = np.bincount(context.document, asked.mean(axis=1), count)
    whole = np.bincount(context.document, context.opens, count) > 1
    order = np.lexsort((np.random.default_rng(seed).random(count), whole))
    order = order[sizes[order] > 0]
    if len(order) < passes:
        raise OnomaError(
            f"the rbf engine trains each pass on other documents, and {len(order)} hold names"
        )
    quota = min(instances, sizes.sum() / passes)
    shares = []
    for later in range(passes - 1, -1, -1):
        taken = min(int(np.searchsorted(np.cumsum(sizes[order]), quota)) + 1, len(order) - later)
        shares.append(np.isin(context.document, order[:taken]))
        order = order[taken:][::-1]
    return shares
