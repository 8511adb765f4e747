"""An output folder of any size, written directly, for measuring what reads one.

The words are real Greek text, and the commonest entities are the real names of a Greek daily. The
rest are made of the halves of those names. Each entity is named once, and the other mentions
follow Zipf's law, which puts the commonest in most articles. Dates run over twenty years.
"""

from collections import Counter
from datetime import UTC, date, datetime
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.common import DATA, json_lines
from benchmarks.synthetic import corpus_sentences
from onoma.tables import commit, layout
from onoma.tables.data_files import FULL_ROWS, DataFile
from onoma.tables.folder import Folder
from onoma.tables.schemas import TABLES, conform

MENTIONS, WORDS_BETWEEN = 30, 8
"""To an article, which comes to about 300 words."""
FIRST_DAY, DAYS = date(2000, 1, 1), 20 * 365
AUTHORS, SECTIONS = 2_000, 20
REJECTS_A_DOCUMENT, CAPTURES_A_DOCUMENT = 0.1, 0.3
ROW_GROUP = 1_000


def write_tables(path: Path, documents: int, entities: int) -> Path:
    """One finished run with so many documents and entities."""
    chance, folder = np.random.default_rng(0), Folder.at(path)
    commit.claim(folder)
    workspace, files = layout.Workspace(folder, 1), []

    def write(kind: str, rows: dict[str, object], **companions: dict[str, object]) -> None:
        name, sizes = workspace.new_name(), {}
        for table, columns in {kind: rows, **companions}.items():
            held = conform(pa.table(columns), TABLES[table])
            with folder.create(workspace.path(table, name)) as file:
                group = ROW_GROUP * (MENTIONS if table == "mentions" else 1)
                pq.write_table(held, file, row_group_size=group, compression="zstd")
            sizes[table] = len(held)
        files.append(DataFile(kind, name, sizes.pop(kind), 0, sizes, met_in=1))

    names, types = map(pa.array, zip(*_names(entities, chance), strict=True))
    ids, doc_ids = (_hexadecimal(n, size, chance) for n, size in ((entities, 8), (documents, 12)))
    zipf = (entities ** chance.random(documents * MENTIONS - entities)).astype(int) - 1
    named = chance.permutation(np.concatenate([np.arange(entities), zipf])).reshape(documents, -1)
    day = np.sort(chance.integers(DAYS, size=documents)) + (FIRST_DAY - date(1970, 1, 1)).days
    day = day.astype(np.int32)
    between = _stretches()
    for first in range(0, documents, FULL_ROWS):
        own = named[first : first + FULL_ROWS]
        count, printed = len(own), names.take(own.ravel())
        before = between.take(chance.integers(len(between), size=own.size))
        pieces = pc.binary_join_element_wise(before, printed, "")
        end = np.asarray(pc.utf8_length(pieces)).reshape(own.shape).cumsum(1).ravel()
        text = pa.ListArray.from_arrays(np.arange(count + 1) * MENTIONS, pieces)
        rows = {
            "doc_id": doc_ids.slice(first, count),
            "source": doc_ids.slice(first, count),
            "title": pieces[::MENTIONS],
            "published": pa.array(day[first : first + count], pa.date32()),
            "language": ["el"] * count,
            "model": np.where(chance.random(count) < 0.001, None, "el"),
            "text": pc.binary_join(text, ""),
            "authors": [
                [name] for name in names.take(chance.integers(AUTHORS, size=count)).tolist()
            ],
            "section": names.take(chance.integers(SECTIONS, size=count)),
        }
        mentions = {
            "doc_id": doc_ids.take(first + np.arange(own.size) // MENTIONS),
            "start_char": end - np.asarray(pc.utf8_length(printed)),
            "end_char": end,
            "text": printed,
            "name": printed,
            "type": types.take(own.ravel()),
            "entity_id": ids.take(own.ravel()),
        }
        write("documents", rows, mentions=mentions)

    pairs = np.unique(named * documents + np.arange(documents)[:, None])
    articles, seen = np.bincount(pairs // documents), day[pairs % documents]
    shared = {"entity_id": ids, "name": names, "mentions": np.bincount(named.ravel())}
    span = {"first_seen": articles.cumsum() - articles, "last_seen": articles.cumsum() - 1}
    span = {column: pa.array(seen[at], pa.date32()) for column, at in span.items()}
    write("entities", shared | span | {"type": types, "documents": articles})
    write("names", shared | {"name_id": ids, "reason": ["own"] * entities})
    copied = doc_ids[: int(documents * CAPTURES_A_DOCUMENT)]
    write("captures", {"doc_id": copied, "source": copied, "status": ["copy"] * len(copied)})
    lost = doc_ids[: int(documents * REJECTS_A_DOCUMENT)]
    write("rejects", {"source": lost, "reason": ["no_article"] * len(lost)})

    now = datetime.now(UTC).isoformat(timespec="seconds")
    totals = {"documents": documents, "mentions": named.size, "entities": entities}
    report = {
        "run": 1,
        "status": "ok",
        "started": now,
        "finished": now,
        "seconds": 0,
        "records": {"read": documents + len(copied) + len(lost)},
        "articles": {"duplicates": len(copied)},
        "rejected": {"no_article": len(lost)},
        "documents": {"added": documents, "changed": 0, "removed": 0, "erased": 0},
        "totals": totals | {"rejects": len(lost)},
        "without_model": {},
    }
    commit.finish(folder, commit.write(folder, commit.Commit(1, "large", files, report=report)))
    return path


def _names(count: int, chance: np.random.Generator) -> list[tuple[str, str]]:
    """Distinct names with their types, the commonest first."""
    articles = json_lines(DATA / "el/archive-2000/mentions.jsonl.gz")
    counts = Counter((m["name"], m["type"]) for article in articles for m in article["mentions"])
    real = [pair for pair, _ in counts.most_common(count) if all(pair)]
    found = dict.fromkeys(real)
    while len(found) < count:
        for one, other in chance.integers(len(real), size=(count - len(found), 2)).tolist():
            name = f"{real[one][0].split()[0]} {real[other][0].split()[-1]}"
            found[name, real[other][1]] = None
    return list(found)


def _stretches() -> pa.Array:
    """Runs of real words, with a space at each end."""
    words = " ".join(corpus_sentences()).split()
    starts = range(0, len(words), WORDS_BETWEEN)
    return pa.array([f" {' '.join(words[at : at + WORDS_BETWEEN])} " for at in starts])


def _hexadecimal(count: int, size: int, chance: np.random.Generator) -> pa.Array:
    return pa.array(chance.bytes(count * size).hex(" ", size).split())
