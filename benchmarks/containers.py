"""Records a second out of each container, beside the bare library that reads the same file.

The libraries only hand over bytes or dictionaries. Onoma also finds the format, checks that each
record is whole, and names its source.
"""

import csv
import io
import json
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq
from warcio.archiveiterator import ArchiveIterator

from benchmarks.common import DATA, Figure, cpu_seconds, report
from onoma.archives import ReadSettings, Record, list_files, plan_units, read_unit
from tests.archives import builders


def with_onoma(path: Path) -> int:
    settings = ReadSettings()
    units = (unit for file in list_files([str(path)]) for unit in plan_units(file, settings))
    return sum(isinstance(item, Record) for unit in units for item in read_unit(unit, settings))


def with_pathlib(path: Path) -> int:
    return sum(bool(file.read_bytes()) for file in path.iterdir())


def with_zipfile(path: Path) -> int:
    with zipfile.ZipFile(path) as archive:
        return sum(bool(archive.read(member)) for member in archive.infolist())


def with_tarfile(path: Path) -> int:
    with tarfile.open(path, "r|*") as archive:
        return sum(bool(file.read()) for file in map(archive.extractfile, archive) if file)


def with_warcio(path: Path) -> int:
    with path.open("rb") as file:
        return sum(bool(record.content_stream().read()) for record in ArchiveIterator(file))


def with_json(path: Path) -> int:
    with path.open(encoding="utf-8") as lines:
        return sum(bool(json.loads(line)) for line in lines)


def with_csv(path: Path) -> int:
    with path.open(encoding="utf-8", newline="") as lines:
        return sum(map(bool, csv.DictReader(lines)))


def with_pyarrow(path: Path) -> int:
    return sum(len(batch.to_pylist()) for batch in pq.ParquetFile(path).iter_batches())


def write_inputs(folder: Path, quick: bool) -> dict[str, Callable[[Path], int]]:
    """Real pages in each container, and one-line rows in each export; name -> its library."""
    with zipfile.ZipFile(io.BytesIO((DATA / "html/greek-news.zip").read_bytes())) as archive:
        pages = [archive.read(name) for name in archive.namelist()]
    pages = pages[::3] if quick else pages * 4
    members = {f"{number}.html": page for number, page in enumerate(pages)}
    texts = [builders.story(number, 12) for number in range(1000)]
    rows = [
        {"id": str(number), "date": "2012-03-04", "text": f"{number} {texts[number % 1000]}"}
        for number in range(30_000 if quick else 500_000)
    ]
    files = {
        "pages.zip": (builders.zip_of(members), with_zipfile),
        "pages.tar.gz": (builders.COMPRESSORS["gz"](builders.tar_of(members)), with_tarfile),
        "pages.warc": (builders.warc_of(pages), with_warcio),
        "pages.warc.gz": (builders.warc_of(pages, gzipped=True), with_warcio),
        "rows.jsonl": (builders.jsonl_of(rows), with_json),
        "rows.csv": (builders.csv_of(rows), with_csv),
        "rows.parquet": (builders.parquet_of(rows), with_pyarrow),
    }
    (folder / "pages").mkdir()
    for name, page in members.items():
        (folder / "pages" / name).write_bytes(page)
    for name, (data, _) in files.items():
        (folder / name).write_bytes(data)
    return {"pages": with_pathlib} | {name: library for name, (_, library) in files.items()}


def listing_seconds(folder: Path, count: int) -> float:
    for number in range(count):
        day = folder / str(number // 200)
        day.mkdir(parents=True, exist_ok=True)
        (day / f"{number}.html").touch()
    return cpu_seconds(lambda: list(list_files([str(folder)])))


def last_member_seconds(path: Path, count: int) -> tuple[float, float]:
    """What a worker pays to start on the last unit of a large zip: with Onoma, and `zipfile`."""
    path.write_bytes(builders.zip_of({f"{n}.html": b"<p>x" for n in range(count)}, 0))
    unit = plan_units(next(list_files([str(path)])), ReadSettings())[-1]
    ours = cpu_seconds(lambda: next(read_unit(unit, ReadSettings())))
    return ours, cpu_seconds(lambda: zipfile.ZipFile(path).close())


def measure(quick: bool) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, library in write_inputs(folder, quick).items():
            count = with_onoma(folder / name)
            if count != library(folder / name):
                raise SystemExit(f"{name}: Onoma and the library count different records")
            ours, theirs = (
                min(cpu_seconds(partial(read, folder / name)) for _ in range(2))
                for read in (with_onoma, library)
            )
            peer = library.__name__.removeprefix("with_")
            yield Figure(f"Reading {name}", count / ours, "records/s")
            yield Figure(f"Reading {name}, against bare {peer}", theirs / ours, "×")
        count = 10_000 if quick else 100_000
        times = last_member_seconds(folder / "many.zip", 3 * count)
        for name, seconds in zip(("Onoma", "zipfile"), times, strict=True):
            yield Figure(f"Starting a unit of a zip of {3 * count:,} members, {name}", seconds, "s")
        seconds = listing_seconds(folder / "listed", count)
        yield Figure(f"Listing {count:,} local files", seconds, "s", aim=1, lower_is_better=True)


if __name__ == "__main__":
    report(measure)
