"""Floors under the Greek models' accuracy.

They stand on dev data, so that passing them is no reason to choose a model by its test scores.
Each is about three times further below the model's score than another seed moves it.
"""

import hashlib

import pytest

from onoma.models import load
from onoma.models.corpora import read_corpus
from onoma.models.scoring import evaluate
from onoma.models.training import in_capitals

NAMES = ["PERSON", "ORGANIZATION", "LOCATION"]
DIGESTS = {
    "elner4/dev.iob2.gz": "23cf40851fb5",
    "elner18/dev.iob2.gz": "e3ccf1fa09d8",
    "news-documents.jsonl.gz": "b0dde879a61d",
}


def corpus(data, name):
    path = data / "el" / name
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:12]
    assert digest == DIGESTS[name], "the floors were set on another version of this corpus"
    examples = read_corpus(path)
    return [e for e in examples if e.id.startswith("gdt-")] if "news" in name else examples


@pytest.mark.parametrize(
    ("model", "name", "types", "floor"),
    [
        ("el", "elner4/dev.iob2.gz", None, 90.8),
        ("el", "elner18/dev.iob2.gz", ["DATE"], 92.5),
        ("el", "news-documents.jsonl.gz", NAMES, 92),
        ("el-open", "elner4/dev.iob2.gz", NAMES, 80.5),
    ],
)
def test_f1(data, model, name, types, floor):
    assert evaluate(load(model), corpus(data, name), types).f1 >= floor


def test_unaccented_capitals(data):
    model = load("el")
    capitals = in_capitals(corpus(data, "news-documents.jsonl.gz"), model.language)
    assert evaluate(model, capitals, NAMES).f1 >= 86


def test_confidence_means_what_it_says(data):
    scores = evaluate(load("el"), corpus(data, "elner4/dev.iob2.gz"))
    assert scores.to_json()["calibration_error"] <= 0.035
