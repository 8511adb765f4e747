import numpy as np

from onoma.models.knowledge import memo
from onoma.models.names.keys import hash_names


def test_a_name_is_found_once_until_the_memo_is_full(monkeypatch):
    monkeypatch.setattr(memo, "_REMEMBERED", 4)
    letters, asked = memo.Memo(int), []

    def rows(*names):
        def find(new):
            asked.extend(names[at] for at in new)
            pairs = [(n, ord(letter)) for n, at in enumerate(new) for letter in names[at]]
            return np.array(pairs, int).reshape(-1, 2).T

        return [
            (at, chr(code)) for at, code in zip(*letters.rows(hash_names(names), find), strict=True)
        ]

    assert rows("ab", "") == [(0, "a"), (0, "b")]
    assert rows("c", "", "ab", "d") == [(0, "c"), (2, "a"), (2, "b"), (3, "d")]
    assert sorted(asked) == ["", "ab", "c", "d"]
    assert rows("d") == [(0, "d")]
    assert asked[4:] == ["d"]
