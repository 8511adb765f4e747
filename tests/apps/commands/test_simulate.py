import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from onoma.apps.cli import main
from onoma.models.markup import json_line
from tests.models.active.invented import TYPES, news


@pytest.fixture
def simulate(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    for seed, name in enumerate(["pool", "test", "more"]):
        Path(name).write_text("".join(json_line(e.text, e.entities) for e in news(40, seed=seed)))

    def run(*words):
        code = main(["simulate", "pool", "--test", "test", *words])
        return code, *capsys.readouterr()

    return run


def test_a_line_a_round(simulate):
    code, out, _ = simulate("--strategy", "margin", "--json", "--labels", "100", "--batch", "40")
    rounds = [json.loads(line) for line in out.splitlines()]
    assert (code, [line["labelled"] for line in rounds]) == (0, [40, 80, 100])
    assert 85 < rounds[-1]["f1"] <= 100 and rounds[-1]["answers"] < 100


def test_a_models_own_score_comes_first(simulate):
    out = simulate("--strategy", "random", "--json", "--model", "el", "--answers", "10")[1]
    assert [json.loads(line)["answers"] for line in out.splitlines()] == [0, 10]


def test_both_passes_of_both_strategies_are_drawn(simulate):
    out = simulate("--labels", "30", "--seeds", "2", "--second", "more", "--plot", "a/b.svg")[1]
    runs = {tuple(line.split()[:3]) for line in out.splitlines()[1:]}
    assert runs == {(s, seed, p) for s in ("margin", "random") for seed in "01" for p in "12"}
    lines = ElementTree.parse("a/b.svg").findall(".//{*}svg/{*}polyline")
    assert len(lines) == 2 * 2 * 5


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--second", "pool"], "documents of its own"),
        (["--second-test", "more"], "needs --second"),
        (["--plot", "curve.png"], "curve.svg"),
        (["--vectors", "missing.vec"], "no vectors"),
    ],
)
def test_bad_options_say_why(simulate, words, message):
    code, _, error = simulate(*words)
    assert code == 2 and message in error


def test_examples_of_a_new_type_come_first(tmp_path, capsys):
    corpus = tmp_path / "ships.jsonl"
    corpus.write_text("".join(json_line(e.text, e.entities) for e in news(60, (*TYPES, "SHIP"))))
    words = ["simulate", str(corpus), "--test", str(corpus), "--examples", "15", "--answers", "25"]
    assert main([*words, "--model", "el", "--strategy", "margin", "--json"]) == 0
    rounds = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [state["answers"] for state in rounds] == [0, 15, 25]
    assert rounds[0]["types"]["SHIP"] == 0 and rounds[-1]["types"]["SHIP"] > 85
    assert main(words) and "give --model" in capsys.readouterr().err
