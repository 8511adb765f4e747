import datetime
import json

import pytest

from onoma.common.errors import OnomaError
from onoma.models.corpora import read_corpus
from onoma.models.examples import Entity, Example

ROW = {"text": "🙂 Νέα\nΟ Νίκος ήρθε.", "entities": [{"start": 8, "end": 13, "type": "PER"}]}
NIKOS = (Entity(8, 13, "PERSON"),)


@pytest.fixture
def read(tmp_path):
    def read(*lines):
        path = tmp_path / "corpus.txt"
        texts = (x if isinstance(x, str) else json.dumps(x, ensure_ascii=False) for x in lines)
        path.write_text("\n".join(texts), "utf-8")
        return read_corpus(path)

    return read


def test_every_field(read):
    row = {**ROW, "id": 7, "title": "🙂 Νέα", "date": "2002-03-14", "known": [[6, 19]], "weight": 2}
    day = datetime.date(2002, 3, 14)
    assert read(row, "") == [Example(ROW["text"], NIKOS, "7", True, day, None, ((6, 19),), 2.0)]


def test_offsets_count_the_text_even_if_a_title_stands_apart(read):
    assert read({**ROW, "title": "Άλλος"}) == [Example(ROW["text"], NIKOS)]


@pytest.mark.parametrize(
    "entities",
    [
        [[8, 13, "PERSON"]],
        [{"start": 8.0, "end": 13.0, "label": "PERSON"}],
        [[7, 14, "PERSON"], [8, 13, "PERSON"]],
    ],
)
def test_other_spellings_of_an_entity(read, entities):
    assert read({**ROW, "entities": entities})[0].entities == NIKOS


def test_a_line_separator_inside_a_text_ends_no_row(read):
    assert read({"text": "α\u2028β", "entities": []})[0].text == "α\u2028β"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('{"text": "cut', "not a whole JSON object"),
        ("[" * 100_000, "recursion"),
        ({"text": "α"}, '"entities" must be a list'),
        ({"entities": []}, 'a string "text"'),
        ({**ROW, "entities": [[8, 99, "X"]]}, "not within"),
        ({**ROW, "entities": [["8", 13, "X"]]}, "whole numbers"),
        ({**ROW, "entities": [[8, 8, "X"]]}, "is empty"),
        ({**ROW, "entities": [{"start": 8, "end": 13}]}, "an entity needs"),
        ({**ROW, "entities": [[6, 13, "X"], [8, 13, "Y"]]}, "overlap"),
        ({**ROW, "entities": [{"start": 9, "end": 14, "type": "X", "text": "Νίκος"}]}, "code poi"),
        ({**ROW, "known": [3]}, "pairs"),
        ({**ROW, "weight": -1}, "above 0"),
    ],
    ids=range(12),
)
def test_a_fault_names_its_line(read, row, message):
    with pytest.raises(OnomaError, match=f"line 2: .*{message}"):
        read(ROW, row)


def test_an_array_is_refused_with_the_remedy(read):
    with pytest.raises(OnomaError, match="jq -c"):
        read([ROW])


def test_spellings_of_a_label_that_look_alike_are_one_label(tmp_path):
    labels = ["Πλοίο", "Πλοι\u0301ο", "Πλοίο.", "PER.", " person "]
    rows = (json.dumps({"text": "Ναι", "entities": [[0, 3, label]]}) for label in labels)
    (tmp_path / "c.jsonl").write_text("\n".join(rows))
    found = [example.entities[0].type for example in read_corpus(tmp_path / "c.jsonl")]
    assert found == ["Πλοίο"] * 3 + ["PERSON"] * 2
