"""How fast the embedded index is built, and how fast it answers at 100,000 documents.

The documents are runs of real Greek sentences, of a news article's length, tagged by the real
job. Text repeats among so many, which suits the index's caches, so the rate is also taken on the
first few thousand alone, where the text is new and the caches start empty.
"""

import json
import random
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import runs
from benchmarks.common import Figure, cpu_seconds, report
from benchmarks.synthetic import corpus_sentences
from onoma.apps.explorer.form import Form
from onoma.apps.search.archive import Archive
from onoma.apps.search.snippets import excerpts
from onoma.pipelines.index import update_indexes
from onoma.pipelines.store import Tables

WORDS = 300
"""An article's mean length."""
FIELDS = {"PERSON": "person", "ORGANIZATION": "organization", "LOCATION": "location"}


def measure(quick: bool) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        # Loading the compiled loops and the gazetteer is start-up, not indexing.
        update_indexes(extracted(articles(5), Path(folder, "warm"), "el"))
        few, many = (500, 2_000) if quick else (4_000, 100_000)
        for count in (few, many):
            tables = extracted(articles(count), Path(folder, str(count)), "el")
            seconds = cpu_seconds(partial(update_indexes, tables))
            name = f"Embedded index, {count:,} documents of {WORDS} words"
            yield Figure(name, count / seconds, "documents a CPU second", must=2_000)
        yield from responses(tables, 40 if quick else 200)


def articles(count: int) -> Iterator[dict[str, str]]:
    """Articles that take the corpus's sentences in order, and start again when they run out."""
    chance, sentences = random.Random(0), cycle(corpus_sentences())
    for number in range(count):
        body, owed = [], chance.randint(WORDS // 3, WORDS * 5 // 3)
        while owed > 10:
            body.append(next(sentences))
            owed -= len(body[-1].split())
        title = f"{' '.join(body[-1].split()[:8])} ({number})"
        day = date(2000, 1, 1) + timedelta(chance.randrange(20 * 365))
        yield {"id": str(number), "title": title, "text": " ".join(body), "date": str(day)}


def extracted(rows: Iterable[dict[str, Any]], folder: Path, language: str) -> Path:
    """The tables that `onoma extract` makes of `rows`, under `folder`."""
    folder.mkdir(exist_ok=True)
    with (folder / "articles.jsonl").open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    job = runs.start(lines.name, "--output", folder / "out", "--language", language)
    _, errors = job.communicate()
    if job.returncode:
        raise SystemExit(errors)
    return folder / "out"


def responses(location: Path, count: int) -> Iterator[Figure]:
    """Words and names are drawn as often as they occur, so the slowest are well represented."""
    tables, chance = Tables(location), random.Random(1)
    entities = tables.read("entities").to_pylist()
    entities = [entity for entity in entities if entity["type"] in FIELDS]
    weights = [entity["mentions"] for entity in entities]
    doc_ids = tables.read("documents", ["doc_id"])["doc_id"].to_pylist()

    def form() -> Form:
        words = chance.choice(corpus_sentences()).split()
        [entity], year = chance.choices(entities, weights), str(chance.randrange(1990, 2020))
        options = [
            [("q", chance.choice(words))],
            [("q", " ".join(words[:3]))],
            [("q", " ".join(words[:3])), ("match", "phrase")],
            [(FIELDS[entity["type"]], chance.choice(entity["variants"]))],
            [("q", chance.choice(words)), ("location", chance.choice(["Ελλάδα", "Ευρώπη"]))],
            [("q", chance.choice(words)), ("from", year), ("order", "newest")],
            [("mentions_from", "1900"), ("mentions_to", year)],
        ]
        return Form(tuple(chance.choice(options)))

    def search() -> None:
        _, hits, matching = archive.finder().search(form().query(), 10)
        for hit in hits:
            excerpts(hit.document, matching)

    archive = Archive(location)
    archive.finder().warm_up()
    yield slowest(f"Search at {len(doc_ids):,} documents", search, count)


def slowest(name: str, work: Callable[..., Any], count: int) -> Figure:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    milliseconds = 1000 * float(np.percentile(times, 95))
    return Figure(f"{name}, 95th percentile", milliseconds, "ms", must=200, lower_is_better=True)


if __name__ == "__main__":
    report(measure)
