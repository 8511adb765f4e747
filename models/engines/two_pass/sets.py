"""The second pass's memory of a document (first paper, §2.3.3).

The paper keeps two sets a document, S_p and S_o, of the tokens that were surely part of a person's
or an organisation's name. Here every type has one, and a member carries how sure the first pass was
of it. A token's own label is left out of its verdict, which so holds only news from elsewhere.
"""

import numpy as np

from onoma.common.compiled import kernel
from onoma.models.arrays import Array


@kernel
def elsewhere(keys: Array, labels: Array, strength: Array, documents: Array, kinds: int) -> Array:
    """int32 [item]: what the other items of the same document and key were labelled.

    0 if they have no strength; otherwise 4 * (1 + the label that has most), plus a grade of that
    strength. Items with the key 0 take no part. labels: [item], below `kinds`.
    documents: [document + 1], bounds among the items.
    """
    verdicts = np.zeros(len(keys), np.int32)
    longest = np.max(documents[1:] - documents[:-1]) if len(keys) else 0
    size = 4
    while size < 2 * longest:
        size *= 2
    table, numbers = np.empty(size, np.uint64), np.empty(size, np.int32)
    group, totals = np.empty(longest, np.int32), np.empty((longest, kinds + 1), np.int32)
    for document in range(len(documents) - 1):
        first, stop = documents[document], documents[document + 1]
        mask, count = 3, 0
        while mask < 2 * (stop - first) - 1:
            mask = 2 * mask + 1
        table[: mask + 1] = 0
        for item in range(first, stop):
            if keys[item]:
                slot = np.int64(keys[item] & np.uint64(mask))
                while table[slot] != keys[item] and table[slot] != 0:
                    slot = (slot + 1) & mask
                if table[slot] == 0:
                    table[slot], numbers[slot] = keys[item], count
                    for label in range(kinds + 1):
                        totals[count, label] = 0
                    count += 1
                group[item - first] = numbers[slot]
                totals[numbers[slot], labels[item]] += strength[item]
                totals[numbers[slot], kinds] += 1
        for item in range(first, stop):
            if keys[item] and totals[group[item - first], kinds] > 1:
                best = most = 0
                for label in range(kinds):
                    total = totals[group[item - first], label]
                    total -= strength[item] if label == labels[item] else 0
                    if total > most:
                        best, most = label, total
                verdicts[item] = 4 * best + (most > 1) + (most > 4) + (most > 10) + 4 * (most > 0)
    return verdicts
