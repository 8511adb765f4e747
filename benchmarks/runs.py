"""Runs `onoma extract` as cron would, and reads its tables as any other program would."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

_ORDER = {
    "documents": ["doc_id"],
    "mentions": ["doc_id", "start_char"],
    "entities": ["entity_id"],
    "names": ["entity_id", "name_id"],
    "captures": ["doc_id", "source", "text"],
    "rejects": ["source", "reason", "detail"],
}


def start(*words: object, **options: Any) -> "subprocess.Popen[str]":
    """Start the command in a process group of its own."""
    command = [sys.executable, "-m", "onoma.apps", "extract", *map(str, words)]
    # An installed Onoma has its bytecode, so a checkout must be free to keep its own.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    usual = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment}
    return subprocess.Popen(command, text=True, start_new_session=True, **usual | options)


def children(pid: int) -> list[int]:
    """The processes that `pid` has started. Linux only."""
    found: list[int] = []
    for thread in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            found += map(int, thread.read_text().split())
    return found


def snapshot(output: object, filesystem: Any = None) -> dict[str, list[dict[str, Any]]]:
    """Every row of every table, sorted, as a plain reader finds them with no filter."""
    return {
        table: pq.read_table(f"{output}/{table}", filesystem=filesystem)
        .sort_by([(name, "ascending") for name in order])
        .to_pylist()
        for table, order in _ORDER.items()
    }
