"""Tells one release of a package, or one edit of it, from another."""

import os
from functools import cache
from hashlib import file_digest
from importlib import import_module
from pathlib import Path

from xxhash import xxh3_64


def package_files(package: str) -> dict[str, Path]:
    """A package's code and data, by their paths in it."""
    root, names = import_module(package).__path__[0], list[str]()
    for folder, inner, files in os.walk(root):
        inner[:] = {*inner} - {"__pycache__"}
        names += (f"{folder}/{name}"[len(root) + 1 :] for name in files)
    paths = {name: Path(root, name) for name in sorted(names, key=lambda name: name.split("/"))}
    return {name: path for name, path in paths.items() if path.is_file()}


@cache
def package_digest(package: str, suffixes: tuple[str, ...] = ("",)) -> str:
    """A hash of what a package holds, or of its files with some suffixes, wherever it lies."""
    found = xxh3_64()
    for name, path in package_files(package).items():
        if name.endswith(suffixes) and not path.name.startswith("."):
            found.update(name.encode())
            with path.open("rb") as file:
                file_digest(file, lambda: found)
    return found.hexdigest()
