import numpy as np
import pytest

from onoma.models import load
from onoma.models.languages import Language
from onoma.models.recognizer import Recognizer
from onoma.models.text.dashes import part_at_dashes
from onoma.models.text.sentences import Splitter
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.tokens import SENTENCE_END
from tests.models.temporal.marking import labelled, shown


def sentences(text, code, splitter):
    tokens = Tokenizer(Language(code), splitter)([text])
    ends = tokens.end[tokens.marks & SENTENCE_END > 0].tolist()
    return [text[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]


@pytest.mark.parametrize("verdict", [-1, 1], ids=["never splits", "always splits"])
@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("el", "Θα πάμε στον Ρένο.| Θέλουμε τον Αραφάτ.| Μίλησε ο Βασ. Δήμου για 5%.| Το είπε."),
        ("el", "Ήρθε ο Δήμου. που μένει στη Μεγ. Βρετανία."),
        ("en", "He left the EU.| The rest saw it.| Sgt. Smith met Thos. Lee on Jan. 5."),
        ("es", "Lo dijo García.| Apenas vino el Gral. Ríos en dic. 2018."),
        ("pt", "Falou o Prof. Mauro em Lisboa.| Depois saiu."),
    ],
)
def test_the_lists_settle_plain_cases_whatever_was_learned(code, text, verdict):
    splitter = Splitter(np.full(1 << 16, verdict, np.float32), rules=True)
    assert sentences(text.replace("|", ""), code, splitter) == text.split("| ")


def test_a_splitter_of_an_older_model_is_left_alone():
    never = Splitter(np.full(1 << 16, -1, np.float32))
    assert len(sentences("He left the EU. The rest saw it.", "en", never)) == 1


def test_new_models_keep_the_rules_in_their_files():
    model = load("pt")
    splitter = Splitter.train([], model.tokenizer)
    trained = Recognizer(Tokenizer(model.language, splitter), model.patterns, model.engine)
    assert Recognizer.from_bytes(trained.to_bytes()).tokenizer.splitter.rules


@pytest.mark.parametrize(
    ("engine", "expected"),
    [
        ("the [Plymouth—Bristol|LOCATION] bus", "the [Plymouth|LOCATION]—[Bristol|LOCATION] bus"),
        ("[—Ana Muñiz—|PERSON]y [Luis -|PERSON] no", "—[Ana Muñiz|PERSON]—y [Luis|PERSON] - no"),
        (
            "[—|PERSON] [Ana Day-Lewis|PERSON] - [1939—45|DATE]",
            "— [Ana Day-Lewis|PERSON] - [1939—45|DATE]",
        ),
        ("no names — at all", "no names — at all"),
    ],
)
def test_dashes_end_names(engine, expected):
    tokens, spans = labelled([engine], Language("en"))
    assert shown(tokens, part_at_dashes(tokens, spans)) == expected
