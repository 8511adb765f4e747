import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from onoma.models import load
from onoma.models.spans import Spans

PAIRS = st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), max_size=3)


@given(st.tuples(PAIRS, PAIRS))
def test_outside_keeps_the_spans_that_share_no_character_with_a_range(ranges):
    rows = [(document, start, start + 2) for document in (0, 1) for start in (0, 2, 5, 9)]
    document, start, end = np.array(rows, np.int32).T
    kept = Spans(("X",), document, start, end, start * 0, start * 0.0, start).outside(ranges)
    assert list(zip(kept.document, kept.start, kept.end, strict=True)) == [
        (at, low, high)
        for at, low, high in rows
        if not any(set(range(low, high)) & set(range(*pair)) for pair in ranges[at])
    ]


def test_a_by_line_is_no_mention_and_lends_no_name():
    text = "Του Γιώργου Παπαδάκη\nΟ κ. Παπαδάκης μίλησε στη Βουλή."
    mentions = load("el").tag([text], credits=[[(0, 20)]])[0]
    assert [mention.name for mention in mentions] == ["Παπαδάκης", "Βουλή"]
