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
    totals, high = np.empty((room, kinds), np.int32), 0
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
            table[slot] = 0
        for item in asked[low:high]:
            slot = probe(table, keys[item])
            if table[slot] != keys[item]:
                table[slot], numbers[slot] = keys[item], count
                for label in range(kinds):
                    totals[count, label] = 0
                count += 1
        for item in range(documents[document], documents[document + 1]):
            if strength[item] and keys[item]:
                slot = probe(table, keys[item])
                if table[slot]:
                    totals[numbers[slot], labels[item]] += strength[item]
        for item in asked[low:high]:
            number, best, most = numbers[probe(table, keys[item])], 0, 0
            for label in range(kinds if keys[item] else 0):
                total = totals[number, label] - (strength[item] if label == labels[item] else 0)
                if total > most:
                    best, most = label, total
            verdicts[item] = 4 * best + (most > 1) + (most > 4) + (most > 10) + 4 * (most > 0)
    return verdicts
