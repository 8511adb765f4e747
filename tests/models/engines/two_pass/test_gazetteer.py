import io
import json
import random
import zipfile

import numpy as np
import pytest

from onoma.common.errors import OnomaError
from onoma.models import Recognizer
from onoma.models.engines.two_pass import gazetteer
from onoma.models.engines.two_pass.context import windows
from onoma.models.engines.two_pass.lexicon import build_lexicon
from onoma.models.engines.two_pass.traits import PAIRED, REACH, STEM
from onoma.models.engines.two_pass.word_scores import traits_of
from onoma.models.examples import Entity, Example
from onoma.models.languages import Language
from onoma.models.scoring import evaluate
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.training import train

GREEK = Language("el")


def described(text, lists):
    """Each token's gazetteer features, and the stem by which the second pass knows it."""
    lexicon = gazetteer.with_names(build_lexicon(GREEK), lists, GREEK)
    tokens = Tokenizer(GREEK)([text])
    token = np.arange(len(tokens), dtype=np.int32)
    window = windows(tokens, token, lexicon)
    traits = traits_of(tokens.words, window, lexicon, GREEK)[:, :PAIRED].copy()
    features = gazetteer.known_features(tokens, token, window, traits, lexicon, 0)
    return features, traits[window.near[:, REACH], STEM]


def test_phrases_are_the_longest_matches_from_left_to_right_within_a_line():
    draw, words = random.Random(0), ["Αβ", "Γδ", "Εζ"]
    for _ in range(60):
        names = [draw.choices(words, k=draw.randint(2, 4)) for _ in range(3)]
        lines = [draw.choices(words, k=draw.randint(1, 8)) for _ in range(2)]
        expected = []
        for line in lines:
            rest = line
            while rest:
                length = max((len(n) for n in names if rest[: len(n)] == n), default=1)
                expected += ["B", *"I" * (length - 2), "L"] if length > 1 else ["O"]
                rest = rest[length:]
        text = "\n".join(map(" ".join, lines))
        found = described(text, {"clubs": [*map(" ".join, names)]})[0][:, 0].tolist()
        assert len(set(zip(expected, found, strict=True))) == len(set(expected)) == len(set(found))


def test_a_listed_name_is_found_in_another_case():
    lists = {"bodies": ["Άρειος Πάγος"]}
    listed, inflected, other = (
        described(text, lists)[0][:, 0].tolist()
        for text in ("Άρειος Πάγος", "Αρείου Πάγου", "Μαύρος Πάγος")
    )
    assert listed == inflected != other


def test_a_people_does_not_share_its_country_s_stem():
    text = "Τούρκοι Τούρκος Τουρκία Τουρκίας"
    stems = described(text, {"peoples": ["Τούρκοι", "Τούρκος"], "lands": ["Τουρκία"]})[1]
    assert stems[0] == stems[1] != stems[2] == stems[3]
    assert len(set(described(text, {"lands": ["Τουρκία"]})[1])) == 1


@pytest.fixture(scope="module")
def trained():
    """A model, and names whose type only its gazetteer tells."""
    draw = random.Random(0)
    names = {"".join(draw.choices("βγδκλμπρτ", k=7)).title(): draw.choice("AB") for _ in range(600)}
    examples = [Example(f"Ήρθε η {n} εδώ.", (Entity(7, 14, kind),)) for n, kind in names.items()]
    lists = {kind: [name for name in names if names[name] == kind] for kind in "AB"}
    return train(examples[:500], "el", options={"names": lists}), examples[500:]


def test_the_gazetteer_is_learned_and_kept_in_the_file(trained):
    model, unseen = trained
    assert evaluate(Recognizer.from_bytes(model.to_bytes()), unseen).f1 > 95


def test_a_release_that_knows_no_gazetteer_is_told_by_the_format(trained):
    with zipfile.ZipFile(io.BytesIO(trained[0].to_bytes())) as file:
        assert json.loads(file.read("model.json"))["format"] == 2


@pytest.mark.parametrize(("number", "remedy"), [(0, "train it again"), (3, "upgrade Onoma")])
def test_a_format_with_other_features_is_refused(number, remedy):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        file.writestr("model.json", json.dumps({"format": number}))
    with pytest.raises(OnomaError, match=f"model format {number}.*{remedy}"):
        Recognizer.from_bytes(content.getvalue())
