"""Keeps a search in step with the tables, building or updating the index when it must."""

import os
import threading
import time
from collections.abc import Callable

from onoma.apps.search.finder import Finder
from onoma.common.errors import OnomaError
from onoma.pipelines.index.embedded import EmbeddedIndex
from onoma.pipelines.index.following import Mark, follow
from onoma.pipelines.store import Tables, UnfinishedCommit

RECHECK_SECONDS = 2.0


class Archive:
    """The tables at `location` and their embedded index. `tell` hears of any wait or fault."""

    def __init__(
        self,
        location: str | os.PathLike[str],
        index_dir: str | None = None,
        tell: Callable[[str], object] = lambda message: None,
    ) -> None:
        self.location, self._tell = location, tell
        self.warning: str | None = None
        """Why results may lag behind the tables, if they may."""
        self._index = EmbeddedIndex.of(location, index_dir)
        self._lock = threading.Lock()
        self._mark: Mark | None = None
        self._refresh()

    def finder(self) -> Finder:
        """The index as of the last run. While one thread updates it, others get it as it was."""
        if time.monotonic() - self._checked >= RECHECK_SECONDS and self._lock.acquire(False):
            try:
                self._refresh()
            finally:
                self._lock.release()
        return self._finder

    def _refresh(self) -> None:
        mark, warning = self._index.mark(), None
        try:
            tables = Tables(self.location)
            if mark != Mark.at(tables, tables.run):
                self._tell(f"{'Updating' if mark else 'Building'} {self._index}...")
                follow(self.location, self._index)
                mark = self._index.mark()
        except (UnfinishedCommit, OSError) as error:
            mark = self._index.mark()
            if not (mark and mark.run and mark.is_readable()):
                if isinstance(error, UnfinishedCommit):
                    raise
                raise OnomaError(
                    f"cannot build {self._index}: {error}; choose a folder with --index-dir"
                ) from error
            warning = f"Results are as of run {mark.run}: {error}"
            if warning != self.warning:
                self._tell(warning)
        if mark != self._mark:
            self._finder = Finder(self._index.searcher(), self._index.directory())
            self._mark = mark
        self.warning, self._checked = warning, time.monotonic()
