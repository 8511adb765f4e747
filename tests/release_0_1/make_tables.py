"""Makes `tables/` and its index from `archive/`. Run it with release 0.1 installed.

The inputs are given as memory:// URLs with a fixed time, so that a test on any machine can show
a later release the very files that 0.1 read.
"""

import datetime
import sys
import tempfile
from pathlib import Path

import fsspec

HERE = Path(__file__).parent
INPUTS, EXPORT = "memory://paper/pages", "memory://paper/export.csv"
EXPORT_OPTIONS = ["--text-column", "body", "--part-column", "page"]
ALIASES = ["--aliases", str(HERE / "aliases.csv")]


def mount():
    """Put the archive where the stored rows say that it is."""
    store = fsspec.filesystem("memory")
    for path in (HERE / "archive").rglob("*.*"):
        name = f"/paper/{path.relative_to(HERE / 'archive')}"
        store.pipe_file(name, path.read_bytes())
        store.store[name].created = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)
    return store


if __name__ == "__main__":
    from onoma.apps.cli import main
    from onoma.pipelines.store import Tables

    mount()
    output = ["--output", sys.argv[1], *ALIASES]
    assert main(["extract", EXPORT, *EXPORT_OPTIONS, *output]) == 0
    assert main(["extract", INPUTS, *output]) == 0
    documents = Tables(sys.argv[1]).read("documents").to_pylist()
    [secret] = [row["doc_id"] for row in documents if "Κρυφόπουλος" in row["text"]]
    with tempfile.NamedTemporaryFile("w") as orders:
        print(secret, "https://nea.example/2004/9", "2", sep="\n", file=orders, flush=True)
        assert main(["extract", INPUTS, *output, "--exclude", orders.name, "--index"]) == 0
