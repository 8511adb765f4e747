"""Floors, a little under the scores on the tuning data."""

from benchmarks import linking
from benchmarks.common import json_lines


def test_greek_identities(data):
    documents = json_lines(linking.ARCHIVE / "mentions.jsonl.gz")
    archive = linking.greek_archive(documents)
    labels = linking.identities(documents, archive)["tuning"]
    precision, _, f1 = linking.greek_scores(labels, linking.link(archive)["entity_id"].to_pylist())
    assert precision > 96
    assert f1 > 92.5


def test_aida(data):
    stories, labels = linking.aida("dev")
    scores = linking.aida_scores(labels, linking.link(stories))
    assert scores["B-cubed F1"] > scores["B-cubed F1 without linking"] + 1
    assert scores["precision"] > scores["precision without linking"]
    assert scores["Wikidata ids right"] > 95
    assert scores["mentions that get one"] > 62
