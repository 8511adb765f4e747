"""Floors, a little under the scores on the tuning data."""

import pytest

from benchmarks import linking
from benchmarks.common import json_lines
from onoma.models.linking.scoring import weights
from onoma.pipelines.recipes.linking import learn


def test_greek_identities(data):
    documents = json_lines(linking.ARCHIVE / "mentions.jsonl.gz")
    archive = linking.greek_archive(documents)
    ids = linking.link(archive)["entity_id"].to_pylist()
    tuning, further = (
        linking.identities(documents, archive)["tuning"],
        linking.more_identities(archive),
    )
    shared = linking.more_identities(archive, "linking_shared.txt")
    national = linking.more_identities(archive, "linking_national.txt")
    for labels, least_precision, least_f1 in (
        (tuning, 98, 93),
        (further, 96.5, 91),
        (shared, 78, 65),
        (national, 80, 76),
    ):
        precision, _, f1 = linking.greek_scores(labels, ids)
        assert precision > least_precision
        assert f1 > least_f1


def test_the_recipe_gives_the_shipped_weights(data):
    assert learn(data) == pytest.approx(weights(), abs=0.2)


def test_aida(data):
    stories, labels = linking.aida("dev")
    scores = linking.aida_scores(labels, linking.link(stories))
    assert scores["B-cubed F1"] > scores["B-cubed F1 without linking"] + 0.8
    assert scores["precision"] > scores["precision without linking"]
    assert scores["Wikidata ids right"] > 95
    assert scores["mentions that get one"] > 62
