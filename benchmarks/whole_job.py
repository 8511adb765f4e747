"""HTML to Parquet by CPU time: `onoma extract` beside a script of trafilatura and spaCy.

Onoma runs as a user runs it, on all the pages, start-up included. The script takes minutes for as
many, so it reads an even sample, and its time a page is scaled up; its start-up counts once. A
shared machine's speed drifts within a minute, so the two take turns, and each figure is a median.
"""

import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks import runs
from benchmarks.common import Figure, cpu_seconds, peer, report
from benchmarks.page_speed import _undeclared as undeclared
from benchmarks.synthetic import write_pages

PAGES, PEER_PAGES, ROUNDS = 5_000, 100, 5
WORKERS = {"one worker": ["--workers=1"], "default workers": []}


def _extract(pages: Path, output: Path, *more: object) -> None:
    process = runs.start(pages, *more, "--output", output)
    _, errors = process.communicate()
    if process.returncode:
        raise SystemExit(errors)


def _script(nlp: Any, files: list[Path], output: Path) -> None:
    """What a user would write: the text and the names, with no dates and no name forms."""
    import trafilatura

    texts = [trafilatura.extract(file.read_bytes(), include_comments=False) or "" for file in files]
    mentions = [
        {"file": file.name, "start": name.start_char, "text": name.text, "type": name.label_}
        for file, document in zip(files, nlp.pipe(texts, batch_size=32), strict=True)
        for name in document.ents
    ]
    pq.write_table(pa.table({"text": texts}), output / "documents.parquet")
    pq.write_table(pa.Table.from_pylist(mentions), output / "mentions.parquet")


def _in_windows_1253(pages: Path, target: Path) -> Path:
    for file in pages.rglob("*.html"):
        (copy := target / file.relative_to(pages)).parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(undeclared(file.read_bytes()))
    return target


def _job_seconds(pages: Path, count: int, options: list[str]) -> float:
    output = pages.with_name("tables")
    seconds = cpu_seconds(partial(_extract, pages, output, *options))
    documents = pq.read_table(output / "documents", columns=["doc_id"]).num_rows
    if documents != count:
        raise SystemExit(f"{documents:,} documents came out of {count:,} pages")
    shutil.rmtree(output)
    return seconds


def measure(quick: bool) -> Iterator[Figure]:
    count, sample, rounds = (200, 10, 1) if quick else (PAGES, PEER_PAGES, ROUNDS)
    with tempfile.TemporaryDirectory() as name:
        folder, loaded = Path(name), []
        start_up = cpu_seconds(lambda: loaded.append(peer("el")))
        clean, first = write_pages(folder / "pages", count), write_pages(folder / "a", 50, seed=1)
        _extract(first, folder / "compiled", _in_windows_1253(first, folder / "b"))
        legacy = _in_windows_1253(clean, folder / "legacy")

        for kind, pages, must in (("UTF-8", clean, 35), ("undeclared windows-1253", legacy, 32)):
            files = sorted(pages.rglob("*.html"))
            _script(loaded[0], files[-2:], folder)
            theirs, ours = [], {label: [] for label in WORKERS}
            for turn in range(rounds):
                script = partial(_script, loaded[0], files[turn :: count // sample], folder)
                theirs.append(start_up + cpu_seconds(script) * count / sample)
                for label, options in WORKERS.items():
                    ours[label].append(_job_seconds(pages, count, options))
            name = f"{kind}: trafilatura and spaCy, scaled from {sample} pages a round"
            yield Figure(name, median(theirs), "CPU s")
            for label, seconds in ours.items():
                name = f"{kind}: onoma extract, {count:,} pages, {label}"
                yield Figure(name, median(seconds), "CPU s")
                ratio = median(theirs) / median(seconds)
                yield Figure(f"{kind}: beside the script, {label}", ratio, "×", must, 60)


if __name__ == "__main__":
    report(measure)
