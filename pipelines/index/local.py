"""A local folder that holds a copy of the documents: its claim, its lock and its mark."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from onoma.common.errors import OnomaError
from onoma.pipelines.index.following import Mark
from onoma.tables.folder import Folder


class LocalCopy:
    """What the embedded index and the bulk files share. `KIND` names the files that claim it."""

    KIND: str

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._folder = Folder.at(path)
        if not self._folder.is_local:
            raise OnomaError(f"{path} is not on this machine; give a local folder")
        self.path = Path(path).expanduser()

    def __str__(self) -> str:
        return str(self.path)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Wait until no other process writes here. The lock ends with its process."""
        lock = self.path / f".onoma-{self.KIND}.lock"
        self.path.mkdir(parents=True, exist_ok=True)
        if any(self.path.iterdir()) and not lock.exists() and self.mark() is None:
            raise OnomaError(f"{self.path} holds other files; give a new or empty folder")
        with lock.open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def mark(self) -> Mark | None:
        """How far the folder has followed the tables; None if it is new."""
        try:
            stored = self._folder.read_json(f"onoma-{self.KIND}.json")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except ValueError:
            stored = None
        return Mark.from_json(stored, self)

    def _store(self, mark: Mark) -> None:
        self._folder.write_json(f"onoma-{self.KIND}.json", mark.to_json())
