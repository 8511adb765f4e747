"""The first wait: `onoma extract` on the sample archive with no kernel compiled. Linux only."""

import os
import statistics
import tempfile
from collections.abc import Iterator
from unittest.mock import patch

from benchmarks.common import ROOT, Figure, report
from benchmarks.processes import ONOMA, cost

RELEASE_0_1 = 31
"""Its CPU seconds on the same machine."""


def _first_and_second() -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
        command = *ONOMA, "extract", ROOT / "examples" / "archive", "--output"
        return cost(*command, f"{folder}/first").seconds, cost(*command, f"{folder}/second").seconds


def measure(quick: bool) -> Iterator[Figure]:
    rounds = [_first_and_second() for _ in range(1 if quick else 3)]
    first, second = map(statistics.median, zip(*rounds, strict=True))
    yield Figure("The first run", first, "CPU s", RELEASE_0_1 / 2, RELEASE_0_1 / 4, True)
    yield Figure("The same run again, into another folder", second, "CPU s")


if __name__ == "__main__":
    report(measure)
