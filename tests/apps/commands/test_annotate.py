import json
import re
import shutil
import sqlite3
import subprocess
import sys
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from onoma.apps import web
from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import FILE, FORMAT, Answer, Project
from onoma.apps.cli import main
from onoma.models import load
from onoma.models.active.start import OWN
from onoma.models.markup import json_line
from onoma.pipelines.store import Tables
from tests.models.active.invented import news

ARCHIVE = Path(__file__).parents[3] / "examples" / "archive"


@pytest.fixture
def annotate(monkeypatch, tmp_path, capsys):
    """Runs the command up to where it would serve; gives its exit code and error output."""
    monkeypatch.setattr(web, "serve", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    Path("pool.jsonl").write_text("".join(json_line(e.text, (), e.id) for e in news(30)))
    return lambda *words: (main(["annotate", "--project", "p", *words]), capsys.readouterr().err)


def pool_of(folder):
    with closing(Project(folder)) as project:
        return project.documents(), project.settings()


@contextmanager
def killed_afterwards(*words):
    """Gives a function that calls the server of a real `onoma annotate`."""
    command = [sys.executable, "-m", "onoma.apps", "annotate", "--port", "0", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]

            def call(path, body=None):
                headers, data = (
                    {"Content-Type": "application/json"},
                    body and json.dumps(body).encode(),
                )
                request = urllib.request.Request(f"{url}/{path}", data, headers)
                with urllib.request.urlopen(request) as response:
                    return json.load(response)

            yield call
        finally:
            server.kill()


def test_answers_survive_kill_9_and_their_model_serves_extract(annotate, tmp_path):
    with killed_afterwards(ARCHIVE, "--project", "p", "--types", "harbour") as call:
        assert "open in another" in annotate()[1]
        state = call("search", {"turn": call("state")["turn"], "phrase": "λιμάνι"})
        for _ in range(3):
            span = {name: state["item"][name] for name in ("start", "end")}
            state = call("answer", {"turn": state["turn"], **span, "type": len(load("el").types)})
    assert annotate()[0] == annotate("--export", "m.onoma", "--export", "a.jsonl")[0] == 0
    rows = [json.loads(line) for line in Path("a.jsonl").read_text().splitlines()]
    assert [e["type"] for row in rows for e in row["entities"]] == ["HARBOUR"] * 3
    assert load("m.onoma").card["licence"] == load("el").card.get("licence", "not stated")

    assert main(["extract", str(ARCHIVE), "--output", "tables", "--model", "m.onoma"]) == 0
    tables = Tables("tables")
    assert {"HARBOUR", "PERSON"} <= set(tables.read("mentions")["type"].to_pylist())

    from_pages = sorted(document.text for document in pool_of("p")[0])
    shutil.rmtree("p")
    assert annotate("tables", "--from-nothing")[0] == 0
    assert sorted(document.text for document in pool_of("p")[0]) == from_pages


def test_a_project_is_resumed_and_may_gain_text_and_types(annotate):
    options = ["pool.jsonl", "--from-nothing", "--types", "per,ship", "--pool-size", "10"]
    assert annotate(*options)[0] == annotate(*options)[0] == 0
    documents, settings = pool_of("p")
    assert (len(documents), settings["types"]) == (10, ["PERSON", "SHIP"])
    with closing(Project("p")) as project:
        assert project.start().card["licence"] == OWN
    shutil.copy("pool.jsonl", "again.jsonl")
    assert annotate("again.jsonl", "--types", "LAW")[0] == 0
    more, settings = pool_of("p")
    assert more[:10] == documents and sorted(d.text for d in more) == sorted(
        {e.text for e in news(30)}
    )
    assert settings["types"] == ["PERSON", "SHIP", "LAW"]
    assert "not started with this --language" in annotate("--language", "es")[1]
    assert "export to another file" in annotate("--export", "pool.jsonl")[1]


@pytest.mark.parametrize("origin", [[], ["--from-nothing"]])
def test_a_mistyped_type_is_removed_or_renamed_and_loses_no_answer(annotate, origin):
    def held(*words):
        assert annotate(*words)[0] == 0
        with closing(Project("p")) as project:
            ledger = Ledger(project)
        return ledger.start.types[-2:], [answer.type for answer in ledger.standing().values()]

    annotate("pool.jsonl", "--types", "PERSON,TAEM,LAW", "--pool-size", "3", *origin)
    with closing(Project("p")) as project:
        for start, type_ in ((0, "TAEM"), (30, "LAW")):
            project.add_answer(Answer(0, start, start + 3, type_, False, 1, "doubt", 0, 1, "TAEM"))
    types, said = held("--remove-type", "taem")
    assert "TAEM" not in types and said == ["LAW"]
    assert held("--types", "TAEM") == (("LAW", "TAEM"), ["TAEM", "LAW"])
    assert held("--rename-type", "TAEM=TEAM") == (("LAW", "TEAM"), ["TEAM", "LAW"])
    assert "not a type that you added" in annotate("--remove-type", "MISC")[1]


def test_a_newer_or_damaged_project_is_refused_untouched(annotate):
    annotate("pool.jsonl", "--from-nothing")
    with closing(sqlite3.connect(f"p/{FILE}")) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    for content, message in (
        (Path("p", FILE).read_bytes(), "upgrade"),
        (b"junk" * 99, "cannot use"),
    ):
        Path("p", FILE).write_bytes(content)
        code, error = annotate("pool.jsonl")
        assert code == 2 and message in error and Path("p", FILE).read_bytes() == content


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "there is no project"),
        (["--export", "m.onoma"], "there is no project"),
        (["missing.zip"], "missing.zip"),
        (["pool.jsonl", "--language", "en"], "left out 30 (another language)"),
        (["pool.jsonl", "--from-nothing", "--model", "el"], "not both"),
        (["pool.jsonl", "--vectors", "v.txt"], "needs --from-nothing"),
    ],
)
def test_a_false_start_says_why_and_can_be_tried_again(annotate, words, message):
    code, error = annotate(*words)
    assert code and message in error
    assert annotate("pool.jsonl", "--from-nothing")[0] == 0
