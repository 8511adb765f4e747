"""Each compiled kernel against a plain, slow version of the same computation."""

import itertools
from collections import Counter

import numpy as np
import pytest

from onoma.models import load
from onoma.models.engines.two_pass import engine, svm, word_scores
from onoma.models.engines.two_pass.context import all_features, proposals, windows
from onoma.models.engines.two_pass.decoding import decode
from onoma.models.engines.two_pass.fitting import first_features
from onoma.models.engines.two_pass.lexicon import find_entries
from onoma.models.engines.two_pass.sets import elsewhere
from onoma.models.engines.two_pass.tags import UNKNOWN
from onoma.models.engines.two_pass.topics import TOPICS, _nearest
from onoma.models.engines.two_pass.traits import POSITIONS

TEXTS = [
    "Ο κ. Γ. Καλογήρου διοικεί την «Δομική Πηλίου Α.Ε.» από τις 3 Μαΐου 2015 (ΦΕΚ 12).",
    "Ο ΜΗΤΣΟΤΑΚΗΣ ΑΥΡΙΟ ΣΤΗ ΘΕΣΣΑΛΟΝΙΚΗ\nΗ Τράπεζα της Ελλάδος απάντησε στον Καλογήρου.",
]


def is_valid(path):
    opened = None
    for tag in path:
        type_, place = divmod(tag - 1, 4)
        if (opened is None) == (place in (1, 2)) or opened not in (None, type_):
            return False
        opened = type_ if place < 2 else None
    return opened is None


@pytest.mark.parametrize("seed", range(20))
def test_decoding_agrees_with_trying_every_path(seed):
    scores = np.random.default_rng(seed).integers(-9, 9, (4, 32)).astype(np.int16)
    paths = filter(is_valid, itertools.product(range(9), repeat=4))
    totals = {path: scores[range(4), path].sum() for path in paths}
    tags, rivals, margins = decode(scores, np.array([0, 4], np.int32), 2)
    best = max(totals.values())
    assert totals[tuple(tags)] == best
    for at in range(4):
        second = max(total for path, total in totals.items() if path[at] != tags[at])
        assert margins[at] == best - second
        assert max(total for path, total in totals.items() if path[at] == rivals[at]) == second


@pytest.mark.parametrize("width", [32, 96])
def test_adding_rows_agrees_with_numpy(width):
    random = np.random.default_rng(0)
    weights = random.integers(-127, 127, (50, width)).astype(np.int8)
    features = random.integers(0, 50, (9, 7)).astype(np.int32)
    scores = np.ones((9, width), np.int16)
    svm.add_features(scores, features, weights)
    assert (scores == 1 + weights[features].sum(axis=1)).all()


@pytest.mark.parametrize("words_at_once", [16, 4096])
def test_tagging_adds_up_the_very_features_that_training_sees(monkeypatch, words_at_once):
    monkeypatch.setattr(word_scores, "_AT_ONCE", words_at_once)
    model = load("el")
    analysis = model.first_pass(model.tag_temporal(model.tokenize(TEXTS)))
    tokens, weights = analysis.tokens, model.engine.first_weights
    proposed, token = proposals(analysis.temporal, len(tokens)), analysis.first["token"]
    rows = first_features(
        tokens, proposed, token, model.engine.lexicon, model.language, len(weights)
    )
    assert (analysis.first["scores"] == weights[rows.features].sum(axis=1)).all()


def test_words_are_scored_in_rows_of_any_width():
    model, rows = load("el"), 1024 + POSITIONS
    tokens, parts = model.tokenizer(TEXTS), (model.engine.lexicon, model.language)
    window = windows(tokens, np.arange(len(tokens), dtype=np.int32), model.engine.lexicon)
    weights = np.random.default_rng(0).integers(-127, 127, (rows, 96)).astype(np.int8)
    traits, none = word_scores.traits_of(tokens.words, window, *parts), window.near[:, :0].copy()
    expected = weights[all_features(traits, window.near, none, rows)].sum(axis=1)
    assert (word_scores.score_windows(tokens.words, window, weights, *parts)[0] == expected).all()


@pytest.mark.parametrize("seed", range(10))
def test_the_document_sets_agree_with_counting(seed):
    random = np.random.default_rng(seed)
    keys = random.integers(0, 5, 40).astype(np.uint64)
    labels, strength = random.integers(1, 4, (2, 40)).astype(np.int32)
    documents = np.array([0, 1, 1, 25, 40])
    expected = []
    for first, stop in itertools.pairwise(documents):
        for item in range(first, stop):
            votes = Counter()
            for other in range(first, stop):
                if other != item and keys[item] and keys[other] == keys[item]:
                    votes[labels[other]] += strength[other]
            label = max(sorted(votes), key=votes.get, default=None)
            grade = sum(votes[label] > step for step in (1, 4, 10))
            expected.append(0 if label is None else 4 * (1 + label) + grade)
    for asked in (np.arange(len(keys)), np.arange(0, len(keys), 3)):
        found = elsewhere(keys, labels, strength, documents, 4, asked)
        assert found[asked].tolist() == np.array(expected)[asked].tolist()


def test_lexicon_entries_agree_with_a_dictionary():
    random = np.random.default_rng(0)
    keys = np.unique(np.r_[0, random.integers(1, 1 << 32, 5000), 1:50]).astype(np.uint32)
    wanted = np.r_[keys, random.integers(1, 1 << 32, 500)].astype(np.uint64)
    places = {key: place for place, key in enumerate(keys.tolist())}
    found = find_entries(keys, wanted + np.uint64(7 << 32))
    assert found.tolist() == [places.get(key, 0) for key in wanted.tolist()]


def test_topics_are_the_nearest_centres():
    centres = load("el").engine.lexicon.topics
    sums = np.random.default_rng(0).normal(size=(30, len(centres))).astype(np.float32)
    distances = ((sums[:, :, None] - centres) ** 2).sum(axis=1)
    expected = [part.argmin(axis=1) for part in np.split(distances, [TOPICS[0]], axis=1)]
    assert (_nearest(sums, centres) == np.stack(expected, axis=1)).all()


def test_two_match_reports_share_a_topic_that_a_budget_has_not():
    model = load("el")
    tokens = model.tokenizer(
        [
            "Η ομάδα νίκησε στον τελικό του πρωταθλήματος με γκολ στο δεύτερο ημίχρονο",
            "Ο προπονητής άλλαξε τον τερματοφύλακα πριν από τα πέναλτι του αγώνα",
            "Το έλλειμμα του προϋπολογισμού και τα επιτόκια των ομολόγων αυξήθηκαν",
        ]
    )
    first, second, budget = windows(tokens, tokens.first[:-1], model.engine.lexicon).topics[:, 0]
    assert first == second != budget


def test_an_unlabelled_token_is_not_learned_as_outside():
    # Feature 1 is labelled as a name once, and stands unlabelled fifty times.
    features = np.array([[1], *[[1]] * 50, [2]], np.int32)
    gold = np.array([4, *[UNKNOWN] * 50, 0], np.int16)
    runs = np.arange(53, dtype=np.int32)
    prior = np.zeros((52, 32), np.int16)
    instances = svm.Instances(features, prior, gold, runs, np.ones(52, np.float32))
    weights = svm.fit(instances, np.arange(52), 4, 1, svm.Schedule(5, 0.1, 0))
    assert weights[1:3, :5].argmax(axis=1).tolist() == [4, 0]


def test_skipping_what_is_sure_changes_no_mention(monkeypatch):
    model = load("el")
    first = model.first_pass(model.tag_temporal(model.tokenize(TEXTS)))
    skipping = model.second_pass(first)
    assert 0 < engine._doubtful(engine.Decisions(**first.first), format_1=False)[0].mean() < 1
    monkeypatch.setattr(engine, "_SETTLED", np.inf)
    whole = model.second_pass(first)
    for column in ("document", "start", "end", "type"):
        assert getattr(skipping, column).tolist() == getattr(whole, column).tolist()
