"""Memory-based learning: IB1 with information-gain weights (§2.1.1).

The distance between two instances is the summed weight of the features on which they differ, and
all the stored instances at the least distance vote. The search is exact. The instances are sorted
by their features, heaviest first, so that they form a tree, and a branch is left as soon as it is
farther than the best instance found so far.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from onoma.common.compiled import inline, kernel
from onoma.models.arrays import Array, Arrays
from onoma.models.engines.voting.learner import Instances, Learner
from onoma.models.engines.voting.symbols import Features, keys_of

_UNIT = 1 << 20
"""Weights are whole numbers, so that equal distances are equal in any order of addition."""
_FEW = 128
"""So many instances are read through rather than searched: they are a leaf."""
_GLANCE = 2
"""How many leaves are read for a first guess."""


class Tree(NamedTuple):
    """The distinct instances, sorted; level 0 is the heaviest feature."""

    columns: Array
    """int32 [level, instance]: the values."""
    ends: Array
    """See `_branch_ends`."""
    counts: Array
    """[instance, class]: how often it was seen with each class."""
    rivals: Array
    """See `_rivals`."""


class Memory(Learner):
    """The paper's «TMB», after the TiMBL package."""

    def __init__(self, names: Sequence[str], arrays: Arrays) -> None:
        super().__init__(names, arrays)
        columns, counts = arrays["columns"], arrays["counts"]
        self._tree = Tree(columns, _branch_ends(columns), counts, _rivals(counts))

    @staticmethod
    def learn(names: Sequence[str], instances: Instances) -> Arrays:
        values, codes = zip(
            *(np.unique(keys, return_inverse=True) for keys in keys_of(instances.features, names)),
            strict=True,
        )
        tallies = (
            instances.tally(code, len(seen)) for seen, code in zip(values, codes, strict=True)
        )
        weights = np.array([round(gain_ratio(tally) * _UNIT) for tally in tallies])
        order = np.argsort(-weights, kind="stable")
        bases = np.cumsum([0, *map(len, values)])
        columns = np.stack([(codes[at] + bases[at]).astype(np.int32) for at in order])
        ranked = np.lexsort(columns[::-1])
        columns = columns[:, ranked]
        new = np.r_[True, (columns[:, 1:] != columns[:, :-1]).any(axis=0)]
        group = np.empty_like(ranked)
        group[ranked] = np.cumsum(new) - 1
        return {
            "keys": np.concatenate(values),
            "order": order,
            "weights": weights[order],
            "columns": np.ascontiguousarray(columns[:, new]),
            "counts": instances.tally(group, int(new.sum())).astype(np.float32),
        }

    def beliefs(self, features: Features) -> Array:
        names = [self.names[at] for at in self.arrays["order"]]
        queries = np.ascontiguousarray(self.codes(features, names).T)
        votes = _classify(queries, self.arrays["weights"], self._tree)
        return np.asarray(votes / votes.sum(axis=1, keepdims=True))


def gain_ratio(tally: Array) -> float:
    """A feature's information gain over its own entropy, from its [value, class] counts.

    This is TiMBL's default; the bare gain overrates features with many values, such as words.
    """
    values, classes = _entropy(tally.sum(axis=1)), _entropy(tally.sum(axis=0))
    return max(0.0, (values + classes - _entropy(tally)) / values) if values > 1e-9 else 0.0


def _entropy(counts: Array) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log2(shares)).sum())


def _branch_ends(columns: Array) -> Array:
    """int32 [level, instance]: the next instance that differs at that level or above it."""
    ends = np.empty_like(columns)
    differs = np.zeros(columns.shape[1] - 1, bool)
    for level, column in enumerate(columns):
        differs |= column[1:] != column[:-1]
        ends[level] = np.r_[np.flatnonzero(differs) + 1, len(column)][np.r_[0, np.cumsum(differs)]]
    return ends


def _rivals(counts: Array) -> Array:
    """int32 [class + 1, instance + 1]: the first instance from here on that has another class.

    Every instance is a rival in the last row.
    """
    others = (counts > 0).sum(axis=1) > (counts > 0).T
    others = np.pad(others, ((0, 1), (0, 1)), constant_values=True)
    places = np.where(others, np.arange(len(counts) + 1, dtype=np.int32), len(counts))
    return np.ascontiguousarray(np.minimum.accumulate(places[:, ::-1], axis=1)[:, ::-1])


@kernel
def _classify(queries: Array, weights: Array, tree: Tree) -> Array:
    """[query, class]: votes in the proportions of each query's nearest instances.

    queries [query, level]; weights [level].
    """
    votes = np.zeros((len(queries), tree.counts.shape[1]))
    stack = np.empty((3 * len(weights) + 1, 5), np.int64)
    everyone = tree.rivals[-1]
    for at in range(len(queries)):
        query, tally = queries[at], votes[at]
        # A value that no instance has moves them all equally far, so it is free.
        cost = weights * (query >= 0)
        bound = _search(query, cost, tree, everyone, weights.sum(), _GLANCE, stack, tally)
        # Most often no other class comes as near as that first guess, and then it matters not
        # which instance of its own class is the nearest.
        guess = np.argmax(tally)
        tally[:] = 0.0
        bound = _search(query, cost, tree, tree.rivals[guess], bound, -1, stack, tally)
        if tally.any():
            tally[:] = 0.0
            _search(query, cost, tree, everyone, bound, -1, stack, tally)
        else:
            tally[guess] = 1.0
    return votes


@kernel
def _search(
    query: Array,
    cost: Array,
    tree: Tree,
    wanted: Array,
    best: int,
    leaves: int,
    stack: Array,
    tally: Array,
) -> int:
    """Add to `tally` [class] the nearest instances no farther than `best`; return their distance.

    wanted [instance + 1] gives the next instance to consider. It stops after so many `leaves`,
    unless that is negative. A row of `stack` is a branch still to visit: its level, first
    instance, end, distance so far, and whether it is known to differ from the query at that level.
    """
    columns, ends, counts = tree.columns, tree.ends, tree.counts
    totals = np.empty(_FEW, np.int32)
    depth = _push(stack, 0, 0, 0, len(counts), 0, 0)
    while depth and leaves:
        depth -= 1
        level, low, high = stack[depth, 0], wanted[stack[depth, 1]], stack[depth, 2]
        distance, differs = stack[depth, 3], stack[depth, 4]
        if distance > best or low >= high:
            continue
        if differs and ends[level, low] - low > _FEW // 4:
            split = ends[level, low]
            depth = _push(stack, depth, level, split, high, distance, 1)
            depth = _push(stack, depth, level + 1, low, split, distance, 0)
        elif not differs and high - low > _FEW:
            match = low + np.searchsorted(columns[level, low:high], query[level])
            found = match < high and columns[level, match] == query[level]
            after = ends[level, match] if found else match
            depth = _push(stack, depth, level, low, match, distance + cost[level], 1)
            depth = _push(stack, depth, level, after, high, distance + cost[level], 1)
            depth = _push(stack, depth, level + 1, match, after, distance, 0)
        else:
            split = min(high, low + _FEW)
            depth = _push(stack, depth, level, split, high, distance, differs)
            near, leaves = totals[: split - low], leaves - 1
            least = _measure(query, cost, columns, level + differs, low, distance, best, near)
            if least < best:
                best, tally[:] = least, 0.0
            if least == best:
                for row in range(low, split):
                    if near[row - low] == best and wanted[row] == row:
                        for label in range(len(tally)):
                            tally[label] += counts[row, label]
    return best


@inline
def _measure(
    query: Array,
    cost: Array,
    columns: Array,
    level: int,
    low: int,
    distance: int,
    best: int,
    near: Array,
) -> int:
    """Fill `near` with the distances of the instances from `low` on, and return the least.

    It goes a column at a time, which compiles to vector code, and gives up once all are too far.
    """
    near[:] = least = np.int32(distance)
    for below in range(level, len(query)):
        column, value, weight = columns[below, low:], query[below], np.int32(cost[below])
        least = np.int32(best + 1)
        for row in range(len(near)):
            near[row] += weight if column[row] != value else np.int32(0)
            least = min(least, near[row])
        if least > best:
            break
    return int(least)


@inline
def _push(
    stack: Array, depth: int, level: int, low: int, high: int, distance: int, differs: int
) -> int:
    stack[depth, 0], stack[depth, 1], stack[depth, 2] = level, low, high
    stack[depth, 3], stack[depth, 4] = distance, differs
    return depth + (low < high)
