"""Kinds of name that the shipped models must mostly get right, and the kinds that look like them.

hard_names.txt has invented sentences, none of which is trained on.
"""

from pathlib import Path

import pytest

from onoma.models import load
from tests.models.names.marking import TYPES, unmark

BLOCKS = Path(__file__).with_name("hard_names.txt").read_text("utf-8").strip().split("\n\n")
KINDS = {heading: lines for heading, *lines in (block.split("\n") for block in BLOCKS)}
MODELS = {"el": ["el", "el-open"], "es": ["es"], "en": ["en"]}
LEAST_RIGHT = 0.7
"""Leaves room for the sentence or two that another seed gets wrong."""


@pytest.mark.parametrize(
    ("model", "kind"), [(model, kind) for kind in KINDS for model in MODELS[kind[:2]]]
)
def test_most_sentences_of_a_kind_are_right(model, kind):
    texts, spans = unmark(KINDS[kind])
    wanted, types = [set() for _ in texts], list(TYPES.values())
    for document, start, end, type in zip(
        spans.document, spans.start, spans.end, spans.type, strict=True
    ):
        wanted[document].add((start, end, types[type]))
    found = [{(m.start, m.end, m.type) for m in row if m.name} for row in load(model).tag(texts)]
    wrong = [text for text, a, b in zip(texts, found, wanted, strict=True) if a != b]
    assert len(wrong) <= (1 - LEAST_RIGHT) * len(texts), wrong
