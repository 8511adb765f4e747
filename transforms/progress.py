"""How far a local run has got. Workers append lines to a file that has no name."""

import contextlib
import os
import tempfile
from collections import Counter
from collections.abc import Iterator

READ, ARTICLES, TO_TAG, TAGGED = "read", "articles", "to-tag", "tagged"
"""READ is counted in the cost of tasks, and the others in rows."""
_DESCRIPTOR = "ONOMA_PROGRESS_DESCRIPTOR"


def note(stage: str, amount: int) -> None:
    """Add to a count, if anyone is watching."""
    if descriptor := os.environ.get(_DESCRIPTOR):
        with contextlib.suppress(OSError):
            os.write(int(descriptor), f"{stage} {amount}\n".encode())


class Meter:
    """Reads what this process and its children note."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self._offset = 0
        self._counts: Counter[str] = Counter()

    def counts(self) -> Counter[str]:
        lines, end, _ = os.pread(self.descriptor, 1 << 20, self._offset).rpartition(b"\n")
        self._offset += len(lines) + len(end)
        for line in lines.decode().splitlines():
            stage, _, amount = line.partition(" ")
            self._counts[stage] += int(amount) if amount.isdigit() else 0
        return self._counts


@contextlib.contextmanager
def meter() -> Iterator[Meter]:
    """Collect the notes made inside the block."""
    with tempfile.TemporaryFile("a+b") as file:
        os.environ[_DESCRIPTOR] = str(file.fileno())
        try:
            yield Meter(file.fileno())
        finally:
            del os.environ[_DESCRIPTOR]
