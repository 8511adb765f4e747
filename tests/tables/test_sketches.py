import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.tables import sketches
from onoma.tables.sketches import hashes, overlap, sketch
from tests.pipelines.archive import prose


def slow_sample(text):
    multiplier, before, pairs = int(sketches._MULTIPLIER), 0, set()
    for letters in re.findall(rb"[0-9A-Za-z\x80-\xff]+", text.encode()):
        word = sum(byte * 131**place for place, byte in enumerate(letters[::-1]))
        pairs.add((before * multiplier + word) * multiplier % 2**64 >> 32)
        before = word
    return sorted(pairs)[: sketches.SAMPLE]


@given(st.text("αβ ab1.\n@[", max_size=600))
def test_the_kernel_equals_a_plain_version(text):
    assert hashes(sketch(text).sketch) == slow_sample(text)


@pytest.mark.parametrize(
    ("other", "low", "high"),
    [
        (prose(1, 40).replace(" ", "\n"), 1, 1),
        (prose(1, 10), 1, 1),
        (prose(1, 1), 1, 1),
        (prose(1, 20) + prose(2, 20), 0.35, 0.65),
        (prose(2, 40), 0, 0.1),
        (prose(2, 1), 0, 0.1),
    ],
    ids=["same words", "opening", "first line", "half", "another", "another's line"],
)
def test_overlap(other, low, high):
    assert low <= overlap(sketch(prose(1, 40)), sketch(other)) <= high
