"""How fast each page of the explorer answers, at 100,000 documents with 500,000 entities.

Pages are fetched over HTTP, from a server that has just started. Words and names are drawn as
often as they occur, so the slowest are well represented.
"""

import random
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

from benchmarks.common import Figure, cpu_seconds, report
from benchmarks.large_tables import write_tables
from benchmarks.search import slowest
from benchmarks.synthetic import corpus_sentences
from onoma.apps.explorer.records import LISTS
from onoma.apps.explorer.views import explorer
from onoma.apps.search.archive import Archive
from onoma.apps.web import running
from onoma.pipelines.index.directory import write_directory
from onoma.pipelines.store import Tables

FIELDS = {"PERSON": "person", "ORGANIZATION": "organization", "LOCATION": "location"}
Fields = dict[str, object]


def measure(quick: bool) -> Iterator[Figure]:
    sizes, count = ((1_000, 5_000), 10) if quick else ((100_000, 500_000), 200)
    with tempfile.TemporaryDirectory() as folder:
        archive = Archive(write_tables(Path(folder), *sizes))
        seconds = cpu_seconds(lambda: write_directory(Tables(folder), Path(folder, "again")))
        yield Figure(f"Listing {sizes[1]:,} entities, at each update", seconds, "CPU seconds")
        archive.finder().warm_up()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with running(explorer(archive)) as url:
            for page, address in addresses(Tables(folder)).items():
                yield slowest(page, lambda a=address: direct.open(url + a()).read(), count)


def addresses(tables: Tables) -> dict[str, Callable[[], str]]:
    """For each page, a function that draws one of its addresses."""
    chance, sentences = random.Random(1), corpus_sentences()
    entities = tables.read("entities", ["entity_id", "type", "name", "mentions"]).combine_chunks()
    weights = np.cumsum(entities["mentions"])
    documents = tables.read("documents", ["doc_id", "authors", "section"]).combine_chunks()

    def entity() -> dict[str, str]:
        return entities.slice(weights.searchsorted(chance.randrange(weights[-1])), 1).to_pylist()[0]

    def document() -> Fields:
        return documents.slice(chance.randrange(len(documents)), 1).to_pylist()[0]

    def period() -> Fields:
        year, month = chance.randrange(2000, 2020), chance.randint(1, 12)
        ends = [("", ""), (year, ""), (year, year), (f"{year}-{month}",) * 2]
        return dict(zip(("from", "to"), chance.choice(ends), strict=True))

    def search() -> Fields:
        words, named = chance.choice(sentences).split(), entity()
        options: list[Fields] = [
            {"page": chance.randrange(len(documents) // 15)},
            {"q": chance.choice(words)},
            {"q": " ".join(words[:3]), "match": chance.choice(["all", "any", "phrase"])},
            {FIELDS.get(named["type"], "q"): named["name"]},
            {"entity": [named["entity_id"], entity()["entity_id"]]},
            {"author": document()["authors"]},
            {"section": document()["section"], "order": "oldest"},
        ]
        return chance.choice(options) | period()

    def browsing() -> Fields:
        order, type = chance.choice(["count", "name"]), chance.choice(["", *FIELDS])
        return {"order": order, "type": type, "page": chance.randrange(1000)} | period()

    def typing() -> Fields:
        name = entity()["name"]
        return {"name": name[: chance.randint(1, len(name))]} | period()

    def compared() -> Fields:
        return {"entity": [entity()["entity_id"] for _ in range(chance.randint(2, 6))]}

    def listed() -> Fields:
        return {"list": chance.choice([*LISTS]), "page": chance.randrange(200)}

    pages: dict[str, tuple[str, Callable[[], Fields]]] = {
        "Results page": ("/", search),
        "Article page": ("/article", lambda: search() | {"id": document()["doc_id"]}),
        "Names page": ("/names", browsing),
        "Names page, as you type": ("/names", typing),
        "Entity page": ("/entity", lambda: {"id": entity()["entity_id"]}),
        "Compare page": ("/compare", lambda: compared() | chance.choice([period, typing])()),
        "Runs page": ("/runs", listed),
    }

    return {
        page: lambda path=path, fields=fields: f"{path}?{urlencode(fields(), doseq=True)}"
        for page, (path, fields) in pages.items()
    }


if __name__ == "__main__":
    report(measure)
