import io
import json
import pickle
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.common.errors import OnomaError
from onoma.models import Recognizer, load, model_file, shipped_languages
from onoma.models.loading import SHIPPED

WORDS = "Ο κ. Γεράκης Γεράκη Θανάσης στην Αθήνα ΑΘΗΝΑ Τράπεζα της Ελλάδος χθες 3 Μαΐου 2015"
PIECES = [*WORDS.split(), *"«».,\n🙂()\u0301", "Α.Ε.", "¶ρτα", "Google", "ομάδα"]
documents = st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join)


def test_the_first_example():
    (mentions,) = load("el").tag(["Ο κ. Σημίτης μίλησε χθες στη Βουλή."])
    assert [(m.text, m.type) for m in mentions] == [
        ("Σημίτης", "PERSON"),
        ("χθες", "DATE"),
        ("Βουλή", "ORGANIZATION"),
    ]


@pytest.mark.parametrize("texts", [[], [""], [" \n "], ["και", "", "."]])
def test_texts_with_nothing_to_find(texts):
    assert load("el").tag(texts) == [[] for _ in texts]


@pytest.mark.parametrize("surname", ["Βράχος", "Αετόπουλος", "Γεφύρης"])
def test_a_full_name_makes_its_bare_surname_a_person(surname):
    genitive = surname[:-2] + "ου" if surname.endswith("ος") else surname[:-1]
    text = f"Ερώτηση {genitive} για τα σχολεία\nΟ δήμαρχος Νίκος {surname} μίλησε στο συμβούλιο."
    found = [(m.text, m.name) for m in load("el").tag([text])[0] if m.type == "PERSON"]
    assert found == [(genitive, f"Νίκος {surname}"), (f"Νίκος {surname}", f"Νίκος {surname}")]


def test_shortened_first_names():
    names = ["Κων. Μητσοτάκης", "Ευάγγ. Βενιζέλος", "Κων/νος Δήμου", "Γ. Α. Νικολάου"]
    (mentions,) = load("el").tag([f"Μίλησαν ο {', ο '.join(names)} και άλλοι."])
    assert [m.text for m in mentions] == names


def test_an_endless_list_of_names():
    (mentions,) = load("el").tag(["Ο Κώστας Σημίτης, " * 50_000])
    assert [m.text for m in mentions] == ["Κώστας Σημίτης"] * 50_000
    assert min(m.confidence for m in mentions) > 0.5


def test_one_string_is_not_taken_for_a_list_of_letters():
    with pytest.raises(TypeError, match="list of texts"):
        load("el").tag("Ο Γιάννης")


@given(st.lists(documents | st.text(), max_size=5))
def test_a_document_gets_the_same_mentions_in_any_batch(texts):
    model = load("el")
    together = model.tag(texts)
    assert together == [model.tag([text])[0] for text in texts]
    for text, mentions in zip(texts, together, strict=True):
        assert all(text[m.start : m.end] == m.text and 0 <= m.confidence <= 1 for m in mentions)
        assert all(a.end <= b.start for a, b in pairwise(mentions))


def test_another_process_can_take_over_between_any_stages():
    model, texts = load("el"), ["Ο Θανάσης Γεράκης πήγε στην Πάτρα στις 3 Μαΐου."]
    other = pickle.loads(pickle.dumps(model))
    analysis = pickle.loads(pickle.dumps(model.tag_temporal(model.tokenize(texts))))
    spans = model.second_pass(pickle.loads(pickle.dumps(other.first_pass(analysis))))
    assert spans.start.tolist() == model.find(texts).start.tolist() == [2, 28, 39]
    assert other.digest == model.digest


def test_threads_may_share_a_model():
    model = load("el")
    batches = [[f"Ο Νίκος Παπα{'λ' * n}άκης πήγε στην Πάτρα."] * 20 for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.tag, batches)) == [model.tag(batch) for batch in batches]


@pytest.mark.parametrize("language", ["el", "en", "es", "pt"])
def test_a_shipped_model_is_small_and_has_its_card(language):
    assert language in shipped_languages()
    assert (SHIPPED / f"{language}.onoma").stat().st_size <= 25_000_000
    assert all(load(language).card[field] for field in ("licence", "sources", "scores"))


def test_a_damaged_model_is_refused(tmp_path):
    content = (SHIPPED / "el.onoma").read_bytes()
    middle = len(content) // 2
    flipped = content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]
    for damaged in (b"", content[:middle], flipped):
        with pytest.raises(OnomaError, match=r"m\.onoma is damaged"):
            Recognizer.from_bytes(damaged, "m.onoma")


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ({"format": 99}, "format 99.*upgrade Onoma"),
        ({"format": 1, "arrays": {"a": ["<f8", [1 << 40]]}}, "the limit is"),
        ({"format": 1, "arrays": {"a": ["|O", [1]]}}, "not an array of numbers"),
        ({"format": 1, "arrays": {}}, "lacks 'language'"),
    ],
)
def test_a_header_that_cannot_be_followed(header, message):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("model.json", json.dumps(header))
    with pytest.raises(OnomaError, match=message):
        Recognizer.from_bytes(file.getvalue())


def test_a_missing_model_names_the_choices(tmp_path):
    with pytest.raises(OnomaError, match="choose from el, el-open, en, es, pt"):
        load("nl")
    with pytest.raises(OnomaError, match="no model file at"):
        load(tmp_path / "absent.onoma")


@pytest.mark.parametrize(("header", "format"), [({}, 1), ({"sentence_rules": True}, 2)])
def test_a_model_that_release_0_1_would_misread_has_a_format_that_it_refuses(header, format):
    assert model_file.unpack(model_file.pack(header, {}), "m.onoma")[0]["format"] == format
