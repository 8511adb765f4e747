"""The first wait: `onoma extract` on the sample archive with no kernel compiled. Linux only."""

import os
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.common import ROOT, Figure, report
from benchmarks.processes import ONOMA, cost

RELEASE_0_1 = Path(os.environ.get("ONOMA_RELEASE_0_1", ROOT / "build" / "0.1")) / "bin" / "onoma"
"""In a virtual environment of its own. It is compared if it is there."""


def _first_and_second(*onoma: object) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
        command = *onoma, "extract", ROOT / "examples" / "archive", "--output"
        return cost(*command, f"{folder}/first").seconds, cost(*command, f"{folder}/second").seconds


def measure(quick: bool) -> Iterator[Figure]:
    ours, theirs = [], []
    for _ in range(1 if quick else 3):
        ours.append(_first_and_second(*ONOMA))
        if RELEASE_0_1.exists() and not quick:
            theirs.append(_first_and_second(RELEASE_0_1)[0])
    first, second = map(statistics.median, zip(*ours, strict=True))
    yield Figure("The first run", first, "CPU s")
    yield Figure("The same run again, into another folder", second, "CPU s")
    if theirs:
        yield Figure("Release 0.1's first run", old := statistics.median(theirs), "CPU s")
        yield Figure("The first run against it", first / old, "×", 0.5, 0.25, True)


if __name__ == "__main__":
    report(measure)
