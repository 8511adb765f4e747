"""Kills real runs at random moments, resumes them, and compares the tables with an unkilled run's.

Each trial is a second night that adds pages and overwrites some. The last stretch of a run is
short, so a third of the kills wait for the first sign of new documents or of the commit.
"""

import contextlib
import os
import random
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pyarrow.parquet as pq

from benchmarks.common import Figure, report
from benchmarks.runs import snapshot, start
from benchmarks.synthetic import write_pages

_SIGNS = ["_onoma/work/*/documents/*", "_onoma/commits/000002.json"]


def finish(archive: Path, output: Path, workers: int = 1) -> float:
    """Run the job to its end, and give the seconds that it took."""
    started = time.monotonic()
    job = start(archive, "--output", output, "--workers", workers)
    _, errors = job.communicate()
    if job.returncode:
        raise SystemExit(errors)
    return time.monotonic() - started


def kill(archive: Path, output: Path, workers: int, seconds: float, sign: str | None) -> bool:
    """Start the job and kill it with all its workers. False if it had ended by then."""
    job = start(archive, "--output", output, "--workers", workers)
    while sign and job.poll() is None and not any(output.glob(sign)):
        time.sleep(0.001)
    time.sleep(0 if sign else seconds)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(job.pid, signal.SIGKILL)
    job.communicate()
    return job.returncode == -signal.SIGKILL


def measure(quick: bool) -> Iterator[Figure]:
    trials, chance = 3 if quick else 30, random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        archive, first, clean, output = (Path(scratch, name) for name in "afco")
        write_pages(archive, 200, slim=True)
        finish(archive, first)
        write_pages(archive, 300, first=150, seed=1, slim=True)
        finish(archive, shutil.copytree(first, clean))
        expected = snapshot(clean)

        def second_night() -> Path:
            shutil.rmtree(output, ignore_errors=True)
            return shutil.copytree(first, output)

        length = {workers: finish(archive, second_night(), workers) for workers in (1, 2)}
        equal = unfinished = 0
        for trial in range(trials):
            workers = 1 + trial % 2
            sign = chance.choice(_SIGNS) if trial % 3 == 0 else None
            while not kill(
                archive, second_night(), workers, chance.uniform(0.2, 1) * length[workers], sign
            ):
                continue
            unfinished += (output / "_UNFINISHED").exists()
            for file in output.glob("[!_]*/*.parquet"):
                pq.read_table(file)
            finish(archive, output)
            equal += snapshot(output) == expected
        yield Figure(f"Killed and resumed, equal to a clean run, of {trials}", equal, must=trials)
        yield Figure("Of those, killed in the middle of the commit", unfinished)


if __name__ == "__main__":
    report(measure)
