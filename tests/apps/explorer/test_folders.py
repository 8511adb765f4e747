"""The explorer on folders that the real job wrote: their runs, their age, and where they lie."""

import json
import re
import shutil
import signal
import subprocess
import sys
import urllib.request
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from onoma.apps.explorer import views
from onoma.apps.explorer.runs import age
from onoma.apps.explorer.views import explorer
from onoma.apps.search import archive
from onoma.apps.search.archive import Archive
from onoma.pipelines.extract import graph
from onoma.pipelines.extract.run import RunFailed
from onoma.tables import attempts
from onoma.tables.folder import Folder
from tests.apps.explorer.browsing import follow, one, serving, spreadsheet, texts
from tests.pipelines.archive import capture, page, row, run, run_killed, write_rows
from tests.pipelines.extract.conftest import bucket, minio, s3  # noqa: F401
from tests.pipelines.index.nights import Nights, document

GERMAN = "Der Kanzler hat in Berlin über die Zukunft der Union gesprochen und mehr Mut gefordert."


def night(folder, number, broken, *rows):
    path = write_rows(folder / f"in/{number}.jsonl", [row(number), *rows])
    path.write_bytes(path.read_bytes() + b"{broken\n" * broken)
    return path


@pytest.fixture(scope="module")
def two_nights(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nights")
    run(folder / "out", night(folder, 1, 3, row(9, text=GERMAN)), max_rejects=1)
    run(folder / "out", night(folder, 2, 1, row(2, url="https://nea.example/2/")), max_rejects=1)
    return folder / "out"


@pytest.fixture
def out(two_nights, tmp_path):
    return shutil.copytree(two_nights, tmp_path / "out")


def statuses(browser):
    return texts(browser, "#runs td:nth-child(2)")


def test_a_runs_rejects_are_its_own(each_browser, out, monkeypatch):
    browser = each_browser
    monkeypatch.setattr(views, "ROWS", 2)
    with serving(out) as address:
        browser.get(f"{address}/runs")
        assert re.fullmatch(r"The last run ended .* minutes? ago: ok", *texts(browser, "#last"))
        assert texts(browser, "#records h2, .pager .muted") == ["Rejected: 4", "Page 1 of 2"]
        follow(browser, "bad_row 3", "#runs")
        assert texts(browser, "#records h2") == ["Rejected in run 1: 3"]
        sources = texts(browser, "#records code")
        follow(browser, "Next")
        sources += texts(browser, "#records code")
        assert len(set(sources)) == 3 and all("/1.jsonl" in source for source in sources)


def test_duplicates_and_documents_with_no_model_are_counted_and_listed(browser, out):
    with serving(out) as address:
        browser.get(f"{address}/runs")
        assert texts(browser, "#untagged, #runs td:nth-child(9)") == ["1", "1", "0"]
        follow(browser, "Duplicates")
        assert texts(browser, "#records td:nth-child(2)") == ["copy"]
        follow(browser, "No model")
        follow(browser, "de 1")
        follow(browser, "Untitled")
        assert texts(browser, ".prose") == [GERMAN]


def test_a_notice_that_stands_for_no_article_is_no_link(browser, tmp_path):
    title, crawl = "404 - Η σελίδα δεν βρέθηκε", tmp_path / "crawl.warc"
    gone = page("Η σελίδα που ζητήσατε δεν βρέθηκε.", title)
    crawl.write_bytes(capture("https://nea.example/2004/03/limani-123", 1, gone))
    run(tmp_path / "out", night(tmp_path, 1, 0), crawl)
    with serving(tmp_path / "out") as address:
        browser.get(f"{address}/runs?list=duplicates")
        assert texts(browser, "#records td")[1:] == ["notice", title]
        assert not texts(browser, "#records td a")


def test_failed_and_killed_runs_are_shown(browser, out, tmp_path, monkeypatch):
    def full_disk(pipeline, plan):
        raise OSError("No space left on device")

    rows = night(tmp_path, 3, 0)
    with serving(out) as address:
        assert run_killed(0, out, rows, when=lambda action, name: "/work/" in name)
        browser.get(f"{address}/runs")
        assert statuses(browser) == ["unfinished", "ok", "ok"]
        assert "or it was killed. The tables are those of run 2" in texts(browser, "#last")[0]
        assert "bad" in one(browser, "#last .chip").get_attribute("class")

        with monkeypatch.context() as patch, pytest.raises(RunFailed):
            patch.setattr(graph, "extract", full_disk)
            run(out, rows)
        browser.refresh()
        assert sorted(statuses(browser)[:2]) == ["failed", "killed"]
        assert "No space left on device" in one(browser, "#runs").text

        assert run_killed(0, out, rows, when=lambda action, name: name == "runs/000003.json")
        browser.refresh()
        assert "ok" not in statuses(browser)[:-2]
        assert "once the commit is finished" in one(browser, "#records").text

        run(out, rows)
        browser.refresh()
        assert texts(browser, "#last .chip") == ["ok"]


def test_the_age_of_the_last_run_is_in_words(browser, out):
    report = json.loads((path := out / "runs/000002.json").read_text())
    then = datetime.now(UTC) - timedelta(days=9, hours=5)
    path.write_text(json.dumps(report | {"finished": then.isoformat()}))
    with serving(out) as address:
        browser.get(f"{address}/runs")
        assert texts(browser, "#last") == ["The last run ended 9 days ago: ok"]
    assert age((datetime.now(UTC) - timedelta(minutes=61)).isoformat()) == "1 hour ago"


def assert_every_page_opens(client):
    names = spreadsheet(client.get("/names.csv").data)
    results = spreadsheet(client.get("/results.csv").data)
    assert names and results
    paths = ["/", "/names", f"/compare?entity={names[0]['entity_id']}"]
    paths += [f"/runs?list={name}" for name in ("rejects", "duplicates", "untagged")]
    paths += [f"/entity?id={name['entity_id']}" for name in names]
    paths += [f"/article?id={result['doc_id']}" for result in results]
    assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)


def test_a_folder_of_release_0_1(tmp_path):
    old = shutil.copytree(Path(__file__).parents[2] / "release_0_1/tables", tmp_path / "out")
    assert_every_page_opens(client := explorer(Archive(old)).test_client())
    assert "not finished" not in client.get("/runs").text
    Folder.at(old).write_json(attempts.note_path("killed"), {"format": 1})
    assert "Another run has begun and not finished" in client.get("/runs").text


def test_tables_in_a_bucket(browser, bucket, s3, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(archive, "RECHECK_SECONDS", 0)
    run(location := f"s3://{bucket}/tables", night(tmp_path, 1, 1), max_rejects=1)
    with serving(location) as address:
        browser.get(f"{address}/?q=νομοσχέδιο")
        assert texts(browser, "#total") == ["1 article"]
        run(location, night(tmp_path, 2, 0))
        browser.refresh()
        assert texts(browser, "#total") == ["2 articles"]
        browser.get(f"{address}/runs")
        assert texts(browser, "h1, #records h2") == ["The tables in tables", "Rejected: 1"]
        assert statuses(browser) == ["ok", "ok"]
    assert_every_page_opens(explorer(Archive(location)).test_client())
    assert not s3.exists(f"{bucket}/tables/_index")


def test_an_open_explorer_follows_the_tables(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "RECHECK_SECONDS", 0)
    nights = Nights(tmp_path).commit(document("a", "ένα"), document("b", "δύο"))
    client = explorer(Archive(tmp_path)).test_client()
    assert client.get("/article?id=a").status_code == 200
    nights.commit(removed=["a"], erased=1)
    assert client.get("/article?id=a").status_code == 404


def test_the_command_serves_until_interrupted(tmp_path):
    Nights(tmp_path).commit(document("a", "ένα"))
    command = [sys.executable, "-m", "onoma.apps", "explore", tmp_path, "--port", "0"]

    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, preexec_fn=heed_interrupts
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with urllib.request.urlopen(address) as page:
                assert "1 article" in page.read().decode()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
