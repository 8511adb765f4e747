"""The second pass's memory of a document (first paper, §2.3.3).

The paper keeps two sets a document, S_p and S_o, of the tokens that were surely part of a person's
or an organisation's name. Here every type has one, and a member carries how sure the first pass was
of it. A token's own label is left out of its verdict, which so holds only news from elsewhere.
"""

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.decoding import longest
from onoma.models.text.hashing import probe

_LABELS = 1 << 16
"""More than there can be."""


@kernel
def elsewhere(
    keys: Array, labels: Array, strength: Array, documents: Array, kinds: int, asked: Array
) -> Array:
    """int32 [item]: what the other items of the same document and key were labelled.

    0 if they have no strength; otherwise 4 * (1 + the label that has most), plus a grade of that
    strength. Items with the key 0 take no part. labels: [item], below `kinds`.
    documents: [document + 1], bounds among the items. asked: the items that get a verdict, rising.
    """
    verdicts, room = np.zeros(len(keys), np.int32), longest(documents)
    space, numbers = np.empty(8 * room + 4, np.uint64), np.empty(8 * room + 4, np.int32)
    # Row 0 takes the votes that nobody asked for, which spares a test that cannot be foreseen.
    totals, group, high = np.empty((room + 1, kinds), np.int32), np.empty(room, np.int32), 0
    for document in range(len(documents) - 1):
        low, size, count = high, 4, 0
        while high < len(asked) and asked[high] < documents[document + 1]:
            high += 1
        if low == high:
            continue
        while size < 4 * (high - low):
            size *= 2
        table = space[:size]
        for slot in range(size):
            table[slot], numbers[slot] = 0, 0
        for at in range(low, high):
            key = keys[asked[at]]
            slot = probe(table, key)
            new = table[slot] != key
            count += new
            table[slot], numbers[slot] = key, numbers[slot] + new * count
            group[at - low] = numbers[slot]
        for number in range(count + 1):
            for label in range(kinds):
                totals[number, label] = 0
        for item in range(documents[document], documents[document + 1]):
            totals[numbers[probe(table, keys[item])], labels[item]] += strength[item]
        for at in range(low, high):
            item, number, top = asked[at], group[at - low], 0
            totals[number, labels[item]] -= strength[item]
            for label in range(kinds):  # Of equal totals, the first wins.
                top = max(top, totals[number, label] * _LABELS + kinds - label)
            totals[number, labels[item]] += strength[item]
            most, best = top // _LABELS, kinds - top % _LABELS
            grade = (most > 1) + (most > 4) + (most > 10)
            verdicts[item] = (4 * (1 + best) + grade) * ((most > 0) & (number > 0))
    return verdicts
