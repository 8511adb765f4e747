from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.svm import SVC

from onoma.common.errors import OnomaError
from onoma.models import Recognizer
from onoma.models.corpora import read_corpus
from onoma.models.engines.rbf import fitting
from onoma.models.engines.rbf.context import NONE, Context
from onoma.models.engines.rbf.features import Features, decisions
from onoma.models.engines.rbf.lists import Lists
from onoma.models.engines.rbf.passes import scan
from onoma.models.engines.rbf.svm import UNIT
from onoma.models.engines.rbf.training import share_out
from onoma.models.scoring import evaluate
from onoma.models.training import train

EXAMPLES = read_corpus(Path(__file__).parents[4] / "examples" / "corpus.conll")
TEXTS = [example.text for example in EXAMPLES]
PERSON, ORGANIZATION = 0, 1


@pytest.fixture(scope="module")
def model():
    return train(EXAMPLES, "el", "rbf")


@pytest.fixture(scope="module")
def see(model):
    def see(*texts, titled=None):
        analysis = model.tag_temporal(model.tokenize(texts, titled))
        return Context(analysis.tokens, analysis.temporal, model.language)

    return see


def vector(features, word, run=0):
    """The features of a token, indexed by the paper's numbers."""
    at = features.context.tokens.strings().index(word)
    return [None, *features.vectors(np.array([at]), np.array([run]))[0] / UNIT]


def test_it_has_the_paper_tokens(see):
    assert see("Η κ. Γ.Α. Νικολάου-Δη Euroγνώση").tokens.strings() == (
        "Η κ . Γ . Α . Νικολάου - Δη Euro γνώση".split()  # noqa: SIM905
    )


def test_an_initial_ends_no_sentence(see):
    assert see("Ήρθε ο κ. Γ. Νικολάου. Έφυγε.").closes.sum() == 2


def test_sure_fire_rules(see):
    context = see("Νίκος νίκος 12 , Έρχομαι Όμως Της υπουργείο")
    assert context.ruled_out[:, PERSON].tolist() == [0, 1, 1, 1, 1, 1, 1, 1]
    assert context.ruled_out[:, ORGANIZATION].tolist() == [0, 1, 1, 1, 1, 1, 0, 0]


def test_first_pass_features_have_the_paper_numbers(model, see):
    context = see("Ο κ. Παπαδόπουλος , Γιώργος της Alfa Α.Ε. ήρθε", titled=[True])
    values = vector(Features(context, model.engine.lists), "Παπαδόπουλος", run=3)
    assert len(values) - 1 == 175
    assert values[1:8] == [-1, -1, -1, -1, 1, -1, -1]  # the comma after it
    assert values[8:15] == [-1, -1, 1, -1, -1, -1, -1]  # the stop before it
    assert (values[39], values[46], values[53], values[60]) == (1, -1, 1, -1)
    assert (values[64], values[67]) == (-1, 1)  # one letter, and more than ten
    assert (values[74], values[81], values[90], values[123]) == (1, 1, 1, 1)
    assert values[130] == 0.5  # «Α.Ε.» starts five tokens on
    assert values[151] == 1
    assert values[155:162] == [-1, -1, 1, 1, 1, 1, 1]
    assert values[162:164] == [1, -1]


def test_an_initial_is_no_title(model, see):
    assert vector(Features(see("Ο Κ. Νίκου"), model.engine.lists), "Νίκου")[162] == -1


def test_lists_count_what_precedes_names(see):
    context = see(*["ο πρόεδρος Άλφα"] * 12, *["τον Βήτα"] * 2, *["η Γάμμα"] * 3)
    kinds = {"Άλφα": PERSON, "Βήτα": PERSON, "Γάμμα": ORGANIZATION}
    labels = np.array([kinds.get(word, NONE) for word in context.tokens.strings()])
    features = Features(context, Lists.learn(context, labels, np.flatnonzero(labels != NONE)))
    present = {w: [n for n in range(164, 176) if vector(features, w)[n] > -1] for w in kinds}
    # «τον» is under the threshold of 3, and «η» under that of 10.
    assert present == {"Άλφα": [166, 167, 169], "Βήτα": [], "Γάμμα": [170]}


@pytest.mark.parametrize(("confidence", "member"), [(0.95, 1), (0.85, -1)])
def test_sure_names_are_remembered_in_their_document_alone(model, see, confidence, member):
    context = see("Λιάπης είπε πως ΛΙΑΠΗΣ", "λιάπης")
    first = np.full((len(context), 2), -1, np.float32)
    first[0, PERSON] = confidence
    features = Features(context, model.engine.lists, first)
    same, other = (vector(features, word)[175:] for word in ("ΛΙΑΠΗΣ", "λιάπης"))
    assert len(same) - 1 == 56
    assert (same[18], same[25], other[18]) == (member, -1, -1)
    assert same[1] == pytest.approx(confidence, abs=0.01)
    assert same[32] < other[32] == 1


def test_a_pass_equals_a_plain_scan_from_left_to_right(model, see):
    context = see(*TEXTS)
    first = scan(model.engine.passes[0], Features(context, model.engine.lists))
    for svms, earlier in zip(model.engine.passes, (None, first), strict=True):
        features = Features(context, model.engine.lists, earlier)
        expected = np.full((len(context), 2), -1.0)
        runs = [0, 0]
        for at in range(len(context)):
            for kind, svm in enumerate(svms):
                run = runs[kind] = 0 if context.opens[at] else runs[kind]
                if not context.temporal[at] and (run or not context.ruled_out[at, kind]):
                    vectors = features.vectors(np.array([at]), np.array([run]))
                    expected[at, kind] = svm.confidence(vectors)[0]
            label = decisions(expected[at])
            runs = [run + 1 if kind == label else 0 for kind, run in enumerate(runs)]
        assert (expected > 0).sum() > 50
        np.testing.assert_allclose(scan(svms, features), expected, atol=1e-6)


def test_fit_drops_useless_features_and_agrees_with_libsvm():
    vectors = (np.random.default_rng(0).integers(0, 2, (200, 6)) * 2 - 1).astype(np.int8) * UNIT
    vectors[:, 4] = UNIT
    positive = (vectors[:, 1] > 0) & (vectors[:, 2] > 0)
    assert set(np.argsort(fitting.information_gain(vectors, positive))[-2:]) == {1, 2}
    svm = fitting.fit(vectors, positive, np.zeros(0, int), 0, seed=0)
    assert 4 not in svm.columns
    chosen = vectors[:, svm.columns] / UNIT
    reference = SVC(C=svm.cost, gamma=svm.gamma).fit(chosen, positive)
    np.testing.assert_allclose(
        svm.decision(vectors), reference.decision_function(chosen), atol=1e-4
    )
    assert ((svm.confidence(vectors) > 0) == positive).all()


def test_the_passes_learn_from_other_documents_and_whole_ones_go_second(see):
    context = see(*["Άλφα\nΒήτα", "Άλφα Βήτα"] * 6)
    shares = share_out(context, ~context.ruled_out, instances=8, passes=2, seed=0)
    first, second = (np.unique(context.document[share]) for share in shares)
    assert (first % 2).tolist() == [1] * 4
    assert (second % 2).tolist() == [0] * 4


def test_it_finds_the_paper_types_only(model):
    assert set(model.types) == {"PERSON", "ORGANIZATION", "DATE", "TIME"}
    scores = evaluate(model, EXAMPLES)
    assert scores.types["LOCATION"].found == 0
    assert min(scores.tokens[name].f1 for name in model.types) > 70


def test_temporal_matches_are_final(model):
    own = train(EXAMPLES, "el", "rbf", {"passes": 1}, patterns=["DATE: Βαρδαλάκης"])
    for recognizer, kind in ((model, "PERSON"), (own, "DATE")):
        (mentions,) = recognizer.tag(TEXTS[:1])
        assert [m.type for m in mentions if "Βαρδαλάκης" in m.text] == [kind]


def test_results_do_not_depend_on_the_batch_or_on_saving(model):
    texts = ["", *TEXTS, " "]
    copy = Recognizer.from_bytes(model.to_bytes())
    assert [copy.tag([text])[0] for text in texts] == model.tag(texts)


def test_training_is_repeatable(model):
    assert train(EXAMPLES, "el", "rbf").digest == model.digest


def test_a_language_with_no_lists():
    assert evaluate(train(EXAMPLES, "nl", "rbf"), EXAMPLES).tokens["PERSON"].f1 > 60


@pytest.mark.parametrize(
    ("examples", "options", "message"),
    [
        (EXAMPLES[:1], {}, "each pass on other documents"),
        ([replace(e, entities=e.entities[:1]) for e in EXAMPLES], {}, "needs 6 PERSON tokens"),
        (EXAMPLES, {"vectors": "x"}, "no option 'vectors'"),
        (EXAMPLES, {"passes": 3}, "from 1 to 2"),
    ],
)
def test_what_cannot_be_trained_is_refused(examples, options, message):
    with pytest.raises(OnomaError, match=message):
        train(examples, "el", "rbf", options)


def test_accuracy_on_real_text(data):
    recognizer = train(read_corpus(data / "el/elner4/train.iob2.gz")[:1000], "el", "rbf")
    scores = evaluate(recognizer, read_corpus(data / "el/elner4/dev.iob2.gz")[:600])
    assert scores.tokens["PERSON"].f1 > 60
    assert scores.tokens["ORGANIZATION"].f1 > 45
