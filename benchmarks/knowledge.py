"""What the knowledge table costs, and what it makes of a real Greek archive's places.

The archive is the names that release 0.1 found in 7,006 articles, mistakes included.
"""

import subprocess
import sys
from collections.abc import Iterator

import numpy as np

from benchmarks.common import DATA, Figure, cpu_seconds, json_lines, report
from onoma.models.knowledge import READINGS, knowledge, sound_keys
from onoma.models.knowledge.places import NOWHERE, resolve_places
from onoma.models.knowledge.table import FOLDER

# Pages of the mapped files are shared among workers, so only a worker's own memory is counted.
OPENING = """
import re, time, pyarrow as pa
from onoma.models.knowledge import Knowledge, facts
from onoma.models.knowledge.places import resolve_places
def own():
    return int(re.search(r"RssAnon:\\s+(\\d+)", open("/proc/self/status").read())[1]) / 1024
Knowledge().lookup(["Πάτρα"], "el")  # The libraries and compiled loops are the tagger's too.
memory, start = own(), time.process_time()
facts(pa.array(resolve_places([0, 0], ["Πάτρα", "Βόλος"], "el")))
print(1000 * (time.process_time() - start), own() - memory)
"""


def measure(quick: bool) -> Iterator[Figure]:
    files = [FOLDER / name for name in ("items.arrow", "index.npy", "names.parquet")]
    size = sum(path.stat().st_size for path in files) / 1e6
    yield Figure(f"Files of {len(knowledge()):,} items", size, "MB", lower_is_better=True)
    milliseconds, memory = map(
        float, subprocess.check_output([sys.executable, "-c", OPENING]).split()
    )
    yield Figure("Opening it, to the first place's facts", milliseconds, "ms", lower_is_better=True)
    yield Figure("A worker's own memory for that", memory, "MB", lower_is_better=True)
    yield from places(quick)
    yield from sounds()


def places(quick: bool) -> Iterator[Figure]:
    articles = json_lines(DATA / "el/archive-2000/mentions.jsonl.gz")[: 1_000 if quick else None]
    rows = [
        (number, mention["name"])
        for number, article in enumerate(articles)
        for mention in article["mentions"]
        if mention["type"] == "LOCATION"
    ]
    document, names = (np.array(column) for column in zip(*rows, strict=True))
    known, item = knowledge(), resolve_places(document, names.tolist(), "el")
    seconds = cpu_seconds(lambda: resolve_places(document, names.tolist(), "el"))
    yield Figure("Resolving a place mention", 1e6 * seconds / len(rows), "µs", lower_is_better=True)
    yield Figure("Place mentions that get an item", 100 * np.mean(item != NOWHERE), "%")

    def within(name: str) -> np.ndarray:
        [holder] = resolve_places([0], [name], "el")
        return np.array([one != NOWHERE and holder in known.around(one) for one in item.tolist()])

    paros = set(document[names == "Πάρος"])
    found = paros & set(document[within("Κυκλάδες")])
    yield Figure(f"Of Πάρος's {len(paros)} articles, within Κυκλάδες", len(found))
    cretan = within("Κρήτη") & ~np.isin(document, document[names == "Κρήτη"])
    yield Figure("Articles within Κρήτη that do not name it", len(set(document[cretan])))
    # «Χανιά» is a common word too, so large towns are let off.
    meant = known.lookup(names.tolist(), "el")
    doubtful = meant[meant.ordinary & (meant.item == item[meant.name])]
    doubtful = doubtful[known["renown"][doubtful.item] < np.log10(15_000)]
    sure = cretan & ~np.isin(np.arange(len(rows)), doubtful.name)
    weak = set(document[cretan]) - set(document[sure])
    yield Figure("Those found only by a common word or a saint", len(weak), lower_is_better=True)


def sounds() -> Iterator[Figure]:
    """Translated names, such as those of kings and saints, are among the misses."""
    rows = json_lines(DATA / "knowledge/wikidata-aliases.jsonl.gz")
    people = [r for r in rows if "gender" in r and "en" in r and not r.get("el", "a")[0].isascii()]
    keys = []
    for language, readings in (("el", READINGS[:1]), ("en", READINGS)):
        owners = [number for number, row in enumerate(people) for _ in row[language]]
        names = [name for row in people for name in row[language]]
        spoken = (sound_keys(names, reading) for reading in readings)
        keys.append({pair for own in spoken for pair in zip(owners, own, strict=True)})
    share = 100 * len({owner for owner, _ in keys[0] & keys[1]}) / len(people)
    yield Figure(f"Of {len(people):,} people, one sound key in Greek and English", share, "%")


if __name__ == "__main__":
    report(measure)
