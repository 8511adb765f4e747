"""Peak memory on one record of 31 MB, of prose or of numbers. Linux only."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import Figure, report
from benchmarks.processes import ONOMA, cost, write_texts
from benchmarks.wrapping import documents


def filled(text: str, size: int) -> str:
    """`text` repeated to about `size` bytes."""
    length = len(text) * size // len(text.encode())
    return (text * (length // len(text) + 1))[:length]


def measure(quick: bool) -> Iterator[Figure]:
    size, draw = 1_000_000 if quick else 31_000_000, random.Random(0)
    texts = {
        "Greek prose": "\n".join(documents("el")),
        "English prose": "\n".join(documents("en")),
        "numbers": "".join(f"{draw.randrange(10 ** draw.randint(1, 4))} " for _ in range(300_000)),
    }
    for name, text in texts.items():
        with tempfile.TemporaryDirectory() as folder:
            _, rows = write_texts(Path(folder, "record"), [filled(text, size)])
            for command, options in (
                ("tag", ["--format=jsonl"]),
                ("extract", ["--output", f"{folder}/out"]),
            ):
                megabytes = cost(*ONOMA, command, rows, *options).megabytes
                yield Figure(f"`onoma {command}`, {name}", megabytes, "MB", 1024, None, True)


if __name__ == "__main__":
    report(measure)
