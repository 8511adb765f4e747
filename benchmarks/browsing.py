"""How fast names are browsed, looked up and counted in an archive with very many entities.

The tables are written directly, with invented names whose frequencies fall off as real ones do.
"""

import datetime
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.common import Figure, cpu_seconds, report
from benchmarks.search import slowest
from onoma.apps.search.archive import Archive
from onoma.apps.search.query import Period, Query
from onoma.pipelines.index import update_indexes
from onoma.pipelines.index.directory import write_directory
from onoma.pipelines.index.mapping import NAME_FIELDS
from onoma.pipelines.store import Tables
from onoma.tables import commit, layout
from onoma.tables.data_files import FULL_ROWS, DataFile
from onoma.tables.folder import Folder
from onoma.tables.schemas import TABLES, conform

MENTIONS = 25
"""In each document."""
SYLLABLES = [consonant + vowel for consonant in "βγδκλμνπρστφχ" for vowel in "αεηιο"]


def measure(quick: bool) -> Iterator[Figure]:
    documents, count = (2_000, 10_000) if quick else (100_000, 500_000)
    with tempfile.TemporaryDirectory() as folder:
        path = many_entities(Path(folder, "out"), documents, count)
        update_indexes(path)
        seconds = cpu_seconds(lambda: write_directory(Tables(path), Path(folder, "again")))
        yield Figure(f"Listing {count:,} entities, at each update", seconds, "CPU seconds")
        yield from responses(path, 20 if quick else 100)


def responses(path: Path, count: int) -> Iterator[Figure]:
    """Entities are drawn as often as they are mentioned, so the slowest are well represented."""
    finder, chance = Archive(path).finder(), random.Random(0)
    finder.warm_up()
    listed = list(finder.entities.browse(limit=None).entities)
    drawn = iter(chance.choices(listed, [named.documents for named in listed], k=9 * count))

    def period() -> Period | None:
        return Period.between(str(chance.randrange(2000, 2010)), str(chance.randrange(2010, 2020)))

    def browse(typed: str, published: Period | None) -> object:
        type, order = chance.choice(list(NAME_FIELDS)), chance.choice(["count", "name"])
        return list(finder.entities.browse(type, typed, published, order).entities)

    def results(query: Query) -> object:
        return list(finder.search(query, 15).hits), finder.facets(query)

    def entity(entity_id: str) -> object:
        about = finder.profile(entity_id), finder.entities.namesakes(entity_id)
        return about, results(Query(entities=(entity_id,)))

    for name, work in {
        "Names in a period": lambda: browse("", period()),
        "Names as they are typed": lambda: browse(next(drawn).name[: chance.randint(1, 14)], None),
        "The same in a period": lambda: browse(next(drawn).name[: chance.randint(1, 14)], period()),
        "An entity, with its facets": lambda: entity(next(drawn).entity_id),
        "Two entities together": lambda: results(
            Query(entities=(next(drawn).entity_id, next(drawn).entity_id))
        ),
        "A period, with its facets": lambda: results(Query(published=period())),
    }.items():
        yield slowest(name, work, count)


def many_entities(path: Path, documents: int, count: int) -> Path:
    """An output folder in which every entity is mentioned, each under one name."""
    chance, words = np.random.default_rng(0), random.Random(0)
    names = np.array(
        [
            " ".join("".join(words.choices(SYLLABLES, k=k)).title() + "ς" for k in (3, 4))
            for _ in range(count)
        ],
        object,
    )
    ids = np.array([f"{words.getrandbits(64):016x}" for _ in range(count)], object)
    types = np.array(list(NAME_FIELDS), object)[np.arange(count) % len(NAME_FIELDS)]
    entity = (count ** chance.random(documents * MENTIONS)).astype(int) - 1
    entity[chance.choice(len(entity), count, replace=False)] = np.arange(count)
    days = np.datetime64("2000-01-01") + chance.integers(20 * 365, size=documents)
    folder, files = Folder.at(path), []
    commit.claim(folder)

    def write(kind: str, number: int, **columns: object) -> DataFile:
        rows, name = conform(pa.table(columns), TABLES[kind]), f"000001-{number:016}.parquet"
        with folder.create(f"{layout.Workspace(folder, 1).root}/{kind}/{name}") as file:
            pq.write_table(rows, file, row_group_size=2_000 if kind == "documents" else None)
        companions = {"mentions": len(rows) * MENTIONS} if kind == "documents" else {}
        return DataFile(kind, name, len(rows), 0, companions)

    for first in range(0, documents, FULL_ROWS):
        own = entity[first * MENTIONS : (first + FULL_ROWS) * MENTIONS]
        doc_ids = [f"{first + number:016x}" for number in range(len(own) // MENTIONS)]
        start = np.arange(len(own), dtype=np.int32) % MENTIONS * (len(names[0]) + 2)
        spans = {"start_char": start, "end_char": start + len(names[0]), "text": names[own]}
        meant = {"type": types[own], "name": names[own], "entity_id": ids[own]}
        write("mentions", first, doc_id=np.repeat(doc_ids, MENTIONS), **spans, **meant)
        texts = [", ".join(row) for row in names[own].reshape(-1, MENTIONS)]
        rows = {"doc_id": doc_ids, "source": doc_ids, "language": ["el"] * len(texts)}
        files.append(
            write("documents", first, text=texts, published=days[first:][: len(texts)], **rows)
        )
    pairs = np.unique(np.arange(len(entity)) // MENTIONS * count + entity)
    counts = {"entity_id": ids, "name": names, "mentions": np.bincount(entity)}
    files.append(write("entities", 0, type=types, documents=np.bincount(pairs % count), **counts))
    files.append(write("names", 0, name_id=ids, **counts))
    totals = {"totals": {"documents": documents}, "documents": {"erased": 0}}
    made = commit.Commit(1, "", files, report={"finished": str(datetime.date.today()), **totals})
    commit.finish(folder, commit.write(folder, made))
    return path


if __name__ == "__main__":
    report(measure)
