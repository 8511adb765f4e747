"""Writing a file that no reader meets half of."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write a local file, and make its folder. A failure leaves the old file as it was."""
    if path.exists() and not path.is_file():  # Such as /dev/stdout.
        path.write_bytes(content)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
