"""The main job as cron runs it: memory, use of a second core, and the cost of a quiet night.

Needs Linux, two idle cores, and about 10 GB in the temporary folder. Times are wall times of the
whole command. Memory is each process's peak resident size, so pages that forked workers share with
the driver count in each. Deleting so many files from a disk can take longer than the measuring;
with the memory to spare, set TMPDIR=/dev/shm.
"""

import contextlib
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import Figure, report
from benchmarks.processes import write_texts
from benchmarks.runs import children, start
from benchmarks.synthetic import write_pages
from benchmarks.wrapping import documents


@dataclass(frozen=True)
class Run:
    seconds: float
    driver_megabytes: float
    worker_megabytes: list[float]

    @property
    def megabytes(self) -> float:
        return self.driver_megabytes + sum(self.worker_megabytes)


def run(*words: object) -> Run:
    """Run the command, watching its processes."""
    peaks: dict[int, float] = {}
    started = time.perf_counter()
    job = start(*words)
    while job.returncode is None:
        for pid in (job.pid, *children(job.pid)):
            with contextlib.suppress(OSError):
                if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
                    peaks[pid] = int(peak[1]) / 1024
        with contextlib.suppress(subprocess.TimeoutExpired):
            _, errors = job.communicate(timeout=0.1)
    if job.returncode:
        raise SystemExit(errors)
    return Run(time.perf_counter() - started, peaks.pop(job.pid), list(peaks.values()))


def write(folder: Path, first: int, count: int) -> Path:
    return write_pages(folder / str(first), count, first, slim=True)


def measure(quick: bool) -> Iterator[Figure]:
    tenth = 400 if quick else 20_000
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(2) as pool:
        root = Path(scratch)
        firsts = range(0, 10 * tenth, tenth)
        tenths = list(pool.map(write, [root] * 10, firsts, [tenth] * 10))
        pages = 10 * tenth
        new = pool.submit(write, root, pages, pages // 100).result()
        pool.shutdown()

        def extract(inputs: list[Path], output: str, workers: int | None = 2) -> Run:
            return run(
                *inputs, "--output", root / output, *[f"--workers={workers}"] * bool(workers)
            )

        extract([new], "compiled", 1)
        one, small = extract(tenths[:1], "one", 1), extract(tenths[:1], "small")
        large = extract(tenths, "large")
        yield Figure(f"{tenth:,} pages, one worker", one.seconds, "s")
        yield Figure(f"{tenth:,} pages, two workers", small.seconds, "s")
        yield Figure(f"{pages:,} pages, two workers", large.seconds, "s")

        idle, night = extract(tenths, "large", None), extract([*tenths, new], "large", None)
        name = f"A night with nothing new, {pages:,} files"
        yield Figure(name, idle.seconds, "s", must=10, lower_is_better=True)
        name, share = (
            "A night with 1 % new days against the full run",
            night.seconds / large.seconds,
        )
        yield Figure(name, 100 * share, "%", must=8, aim=4, lower_is_better=True)

        yield Figure(f"Driver and two workers, {pages:,} pages", large.megabytes, "MB")
        growth = large.megabytes / small.megabytes
        yield Figure(f"The same against {tenth:,}", growth, "×", must=1.3, lower_is_better=True)
        worker = max(large.worker_megabytes)
        yield Figure("A worker, on Greek", worker, "MB", 450, 300, lower_is_better=True)
        growth = worker / max(small.worker_megabytes)
        yield Figure(f"The same against {tenth:,}", growth, "×", must=1.3, lower_is_better=True)
        yield Figure(f"One process as driver and worker, {tenth:,} pages", one.megabytes, "MB")

        texts = [text for code in ("es", "pt", "en") for text in documents(code)]
        mixed = extract([*tenths[:1], write_texts(root / "others", texts)[1]], "mixed")
        worker = max(mixed.worker_megabytes)
        yield Figure("A worker, on four languages", worker, "MB", 600, 400, lower_is_better=True)


if __name__ == "__main__":
    report(measure)
