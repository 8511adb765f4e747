import json

from onoma.models.corpora import read_corpus
from onoma.pipelines.recipes.english import LABELLED, WIKINEWS
from onoma.pipelines.recipes.english.__main__ import row


def test_a_name_that_the_teacher_doubts_is_left_unknown(tmp_path):
    found = [[(0, 3, "PER", 0.99)], [(3, 7, "ORG", 0.5), (9, 13, "LOC", 0.9)]]
    path = tmp_path / "row.jsonl"
    path.write_text(json.dumps(row(("a", ["Ana left.", "To Avon, Kent."]), found)))
    [example] = read_corpus(path)
    assert [example.text[start:end] for start, end, _ in example.entities] == ["Ana", "Kent"]
    assert [example.text[start:end] for start, end in example.known] == [
        "Ana left.\nTo ",
        ", Kent.",
    ]


def test_every_labelled_passage_names_a_credited_source():
    examples = [*read_corpus(LABELLED), *read_corpus(WIKINEWS)]
    sources = {example.id.partition("/")[0] for example in examples}
    assert sources == {"wikipedia", "hansard", "factbook", "wikinews"}
