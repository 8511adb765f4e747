"""The manual's commands run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from onoma.apps.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_commands(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for language, code in BLOCK.findall(page.read_text()):
        shell = ["bash", "-eo", "pipefail"] if language == "sh" else [sys.executable]
        done = subprocess.run(
            [*shell, "-c", code],
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert done.returncode == 0, f"{code}\n{done.stderr}"


def test_queries(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["extract", str(ROOT / "examples/archive"), "--output", "out"]) == 0
    page = (ROOT / "docs/questions.md").read_text()
    views, *queries = re.findall(r"^```sql\n(.*?)^```", page, re.M | re.S)
    (database := duckdb.connect()).execute(views)
    months, pairs, contexts, places, names = (database.sql(query).fetchall() for query in queries)
    assert "Λεωνίδας Καρβελάκης" in {name for _, name, _ in months} & {row[0] for row in names}
    assert pairs[0][2] > 1 and all("καρβελ" in row[1].lower() for row in contexts) and contexts
    assert ("Βόλος", "GR", 39) in [
        (name, country, round(north)) for name, country, north, *_ in places
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"
