"""Models and annotation projects that release 0.1 (commit b339b2b) made open whole and carry on.

All were made by that release, in /srv/paper, from copies of the files in examples/:

- models/ENGINE.onoma: `onoma train corpus.conll --engine ENGINE`. The two-pass one also had
  `--unlabelled`: the archive, and 3,000 documents of tests/models/active/invented.py.
- annotation/own: `onoma annotate archive --model two-pass.onoma --types FACILITY`. A script gave
  «λιμάνι» and «προβλήτα» the new type through Find, answered 24 questions as the shipped model tags
  them and skipped one; then it answered six more in a sitting with `--pass second`.
  answers.jsonl, answers.conll and models/taught.onoma are its `--export`s.
- annotation/shipped: the same without `--model`. Its copy of the shipped Greek model, 15 MB, was
  then cut out; the tests put the same bytes back from the repository's history.
- models/tagged.jsonl: what `scoring.predict(model, pool, rules=False)` found in the projects' pool.
"""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from onoma.apps import web
from onoma.apps.annotator.project import FILE, Project
from onoma.apps.cli import main
from onoma.models import Recognizer, load
from onoma.models.scoring import predict

MADE = Path(__file__).parent / "release_0_1"
TAGGED = {
    row["model"]: row["mentions"]
    for row in map(json.loads, (MADE / "models" / "tagged.jsonl").read_text().splitlines())
}


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    folder = shutil.copytree(MADE / "annotation" / "own", tmp_path_factory.mktemp("pool") / "p")
    with closing(Project(folder)) as project:
        return project.documents()


@pytest.fixture(scope="module")
def shipped():
    """The file of the Greek model that came with the release."""
    command = ["git", "-C", MADE, "cat-file", "blob", "b339b2b:models/shipped/el.onoma"]
    shown = shutil.which("git") and subprocess.run(command, capture_output=True, check=False)
    if not shown or shown.returncode:
        pytest.skip("this checkout's history does not reach release 0.1")
    return shown.stdout


@pytest.fixture(params=["own", "shipped"])
def folder(request, tmp_path):
    """A copy of a project, as the release left it."""
    copy = shutil.copytree(MADE / "annotation" / request.param, tmp_path / request.param)
    if request.param == "shipped":
        with closing(sqlite3.connect(copy / FILE)) as database, database:
            database.execute("UPDATE model SET content = ?", [request.getfixturevalue("shipped")])
    return copy


@pytest.mark.parametrize("name", TAGGED)
def test_a_model_tags_as_it_did(name, pool, request):
    if name == "shipped":
        model = Recognizer.from_bytes(request.getfixturevalue("shipped"))
    else:
        model = load(MADE / "models" / f"{name}.onoma")
    predictions = predict(model, pool, rules=False)
    found = [[number, *mention] for number, some in enumerate(predictions) for mention in some]
    assert [row[:4] for row in found] == [row[:4] for row in TAGGED[name]]
    assert [row[4] for row in found] == pytest.approx([row[4] for row in TAGGED[name]], abs=1e-5)


@pytest.mark.parametrize("name", ["answers.jsonl", "answers.conll"])
def test_a_project_exports_the_corpus_that_it_did(folder, name, tmp_path):
    assert main(["annotate", "--project", str(folder), "--export", str(tmp_path / name)]) == 0
    read = json.loads if name.endswith("jsonl") else str
    now, then = ((place / name).read_text().splitlines() for place in (tmp_path, folder))
    assert list(map(read, now)) == list(map(read, then))


def test_a_project_carries_on(folder, pool, tmp_path, monkeypatch):
    def sitting(app, *_):
        client = app.test_client()
        state = client.get("/state").json
        assert state["answers"] == 38
        state = client.post("/search", json={"turn": state["turn"], "phrase": "τρένα"}).json
        with closing(Project(folder)) as project:
            vehicle = project.settings()["types"].index("VEHICLE")
        span = {"start": state["item"]["start"], "end": state["item"]["end"], "type": vehicle}
        assert client.post("/answer", json={"turn": state["turn"], **span}).json["answers"] == 39

    with closing(Project(folder)) as project:
        before = project.answers()
    monkeypatch.setattr(web, "serve", sitting)
    command, model = ["annotate", "--project", str(folder)], tmp_path / "my.onoma"
    assert main([*command, "--types", "VEHICLE"]) == main([*command, "--export", str(model)]) == 0
    with closing(Project(folder)) as project:
        *earlier, last = project.answers()
    assert earlier == before and last.type == "VEHICLE"
    found = {(m.text, m.type) for some in load(model).tag([d.text for d in pool]) for m in some}
    assert {("λιμάνι", "FACILITY"), ("Λεωνίδας Καρβελάκης", "PERSON")} <= found
