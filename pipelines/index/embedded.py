"""The embedded index: a tantivy folder beside the tables."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from onoma.common.errors import OnomaError
from onoma.common.garbage import rare_collections
from onoma.pipelines.index.directory import Directory, write_directory
from onoma.pipelines.index.fields import Encoder, schema
from onoma.pipelines.index.following import Delivery, Mark
from onoma.pipelines.index.local import LocalCopy
from onoma.pipelines.index.words import tantivy
from onoma.tables import layout
from onoma.tables.folder import Folder

WRITER_BYTES = 200_000_000


class EmbeddedIndex(LocalCopy):
    """A `Target`. A whole update is one commit, so readers never meet half a night."""

    KIND = "index"
    disposable = True

    @classmethod
    def of(cls, location: str | os.PathLike[str], folder: str | None = None) -> "EmbeddedIndex":
        """The index of the tables at `location`: in `folder`, beside them, or in the user's cache.

        The cache serves tables in an object store, since tantivy needs a disk, and tables that
        this user may only read, since tantivy writes a lock even to search.
        """
        if folder is not None:
            return cls(folder)
        if (tables := Folder.at(location)).is_local:
            beside = Path(tables.path(layout.INDEX))
            nearest = next(path for path in (beside, *beside.parents) if path.exists())
            if os.access(nearest, os.W_OK):
                return cls(beside)
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "onoma")
        cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls(cache / hashlib.sha256(tables.url.encode()).hexdigest()[:16])

    def __str__(self) -> str:
        return f"the index in {self.path}"

    @property
    def _segments(self) -> Path:
        return self.path / "tantivy"

    @property
    def _directory(self) -> Path:
        return self._segments / "entities.arrow"

    def mark(self) -> Mark | None:
        """How far the index has followed the tables; None if there is none."""
        mark = super().mark()
        return mark if (self._segments / "meta.json").exists() else None

    def clear(self, mark: Mark) -> None:
        """Start again. The old files are deleted, and with them any trace of removed text."""
        self._store(Mark(""))
        if self._segments.exists():
            shutil.rmtree(self._segments)
        self._segments.mkdir()
        with self._explained():
            tantivy.Index(schema(), str(self._segments))
        self._store(mark)

    def write(self, delivery: Delivery) -> None:
        """Apply the changes in one commit, then store the mark."""
        encoder, partial = Encoder(), self._directory.with_suffix(".partial")
        write_directory(delivery.tables, partial)
        # Indexing makes millions of tuples and no cycles.
        with self._explained(), rare_collections(1_000_000):
            index = self._open()
            replacing = index.searcher().num_docs > 0
            # Python prepares documents no faster than one thread indexes them.
            writer = index.writer(WRITER_BYTES, 1)
            try:
                for doc_id in delivery.removed:
                    writer.delete_documents_by_term("doc_id", doc_id)
                for batch in delivery.batches:
                    for document in batch if replacing else ():
                        writer.delete_documents_by_term("doc_id", document.doc_id)
                    for encoded in encoder.encode(batch):
                        writer.add_document(encoded)
                writer.commit()
            finally:
                writer.wait_merging_threads()
        partial.replace(self._directory)
        self._store(delivery.mark)

    def count(self) -> int:
        """How many documents it holds."""
        return self.searcher().num_docs

    def searcher(self) -> tantivy.Searcher:
        """The index as it is now; later commits do not change what this sees."""
        with self._explained():
            return self._open().searcher()

    def directory(self) -> Directory:
        """The entities as they are now; later updates do not change what this sees."""
        try:
            return Directory(self._directory)
        except (OSError, pa.ArrowInvalid) as error:
            raise OnomaError(f"{self} is damaged ({error}); run `onoma index --rebuild`") from error

    def _open(self) -> tantivy.Index:
        index = tantivy.Index.open(str(self._segments))
        index.config_reader("manual")
        return index

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:  # tantivy's one error, for a full disk as for a damaged file
            if type(error) is not ValueError:
                raise
            raise OnomaError(
                f"{self} failed: {str(error).splitlines()[0][:200]}; "
                "if it is damaged, run `onoma index` with --rebuild"
            ) from error
