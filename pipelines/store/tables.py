"""Reads an output folder as of its last finished run."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from onoma.common.errors import OnomaError
from onoma.tables import attempts, layout
from onoma.tables.folder import Folder
from onoma.tables.schemas import TABLES, conform


@dataclass(frozen=True)
class Changes:
    """What brings a copy of the tables up to date. Both are Arrow arrays of distinct doc_ids."""

    written: pa.Array
    """Added or changed, and in the tables now."""
    removed: pa.Array
    """Not in the tables now. The copy may never have had some of them."""


class Tables:
    """The tables in `location`, a path or URL that `onoma extract` wrote to.

    Raises OnomaError if there are none, if a commit is unfinished, or if the format is newer.
    A later run may delete this one's files: `is_current` says when to open them again.
    """

    def __init__(self, location: str | os.PathLike[str]) -> None:
        self.folder = folder = Folder.at(location)
        self.run = layout.last_run(folder)
        """The number of the last run. Runs count from 1 with no gaps."""
        if not self.run:
            raise OnomaError(f"no tables in {location}; run `onoma extract --output {location}`")
        self.id: str = layout.read_versioned(folder, layout.CLAIM)["id"]
        """Differs if the folder is deleted and made again, when run numbers start over."""
        commit = layout.read_versioned(folder, layout.commit_path(self.run))
        if not folder.exists(layout.report_path(self.run)) or folder.exists(layout.UNFINISHED):
            raise layout.UnfinishedCommit(
                f"{location} holds an unfinished commit; "
                "wait for the running job, or run `onoma extract` again to finish it"
            )
        self._files: dict[str, list[str]] = commit["files"]
        self._met_in = {file["name"]: file["met_in"] for file in commit.get("data_files", ())}

    def is_current(self) -> bool:
        """Whether no later run has begun to change the tables."""
        return not self.folder.exists(layout.commit_path(self.run + 1))

    def files(self, table: str, run: int | None = None) -> list[str]:
        """A table's files, as names for `scan`; of `rejects`, only those that a `run` met.

        Release 0.1 wrote no `names` and no `captures`, so its folders have no files of them.
        """
        names = self._files.get(table, [] if table in TABLES else None)
        if names is None:
            raise OnomaError(f"there is no table {table!r}; choose from {', '.join(TABLES)}")
        met = (name for name in names if run in (None, self._met_in.get(name, layout.run_of(name))))
        return [f"{table}/{name}" for name in met]

    def scan(self, name: str, columns: list[str] | None = None) -> Iterator[pa.Table]:
        """One of `files`, a row group at a time, with nulls for columns that it is too old for."""
        schema = _schema(name.partition("/")[0], columns)
        return (conform(rows, schema) for rows in self.folder.scan(name, schema.names))

    def segments(self) -> Iterator[tuple[str, str | None]]:
        """Each file of `documents`, with the file that holds all its mentions, if it has any.

        The mentions stand in the order of their documents, and then of `start_char`.
        """
        tagged = set(self._files["mentions"])
        for name in self._files["documents"]:
            yield f"documents/{name}", f"mentions/{name}" if name in tagged else None

    def dataset(self, table: str) -> Any:
        """A table as a `pyarrow.dataset.Dataset`."""
        import pyarrow.dataset as ds

        return ds.dataset(
            [self.folder.path(name) for name in self.files(table)],
            schema=TABLES[table],
            format="parquet",
            filesystem=None if self.folder.is_local else self.folder.fs,
        )

    def read(self, table: str, columns: list[str] | None = None) -> pa.Table:
        """A whole table, in memory."""
        files, schema = self.files(table), _schema(table, columns)
        tables = (conform(self.folder.read(name, schema.names), schema) for name in files)
        return pa.concat_tables([schema.empty_table(), *tables])

    def report(self, run: int | None = None) -> dict[str, Any]:
        """The report of a run, by default the last. docs/nightly.md lists its fields.

        Among them: `run`, `started`, `finished`, `seconds`, `status`, `documents` (`added`,
        `changed`, `removed`), `records` (`read`, `articles`, `rejected`, `skipped`), `rejected`
        and `skipped` (counts by reason), and `totals` (rows by table).
        """
        commit = layout.read_versioned(self.folder, layout.commit_path(run or self.run))
        return dict(commit["report"])

    def reports(self, limit: int = 30) -> list[dict[str, Any]]:
        """The reports of the last runs, newest first."""
        return [self.report(run) for run in range(self.run, max(self.run - limit, 0), -1)]

    def attempts(self, limit: int = 30) -> list[dict[str, Any]]:
        """The last runs that failed, were stopped or have not ended, newest first."""
        return list(attempts.records(self.folder, limit).values())

    def changes_since(self, run: int) -> Changes:
        """The documents that runs after `run` touched. After 0, that is all of them."""
        names = [name for name in self._files["changes"] if layout.run_of(name) > run]
        lists = [self.folder.read(f"changes/{name}") for name in sorted(names)]
        last = (
            pa.concat_tables([TABLES["changes"].empty_table(), *lists])
            .group_by("doc_id", use_threads=False)
            .aggregate([("change", "last")])
        )
        gone = pc.equal(last["change_last"], "removed")
        ids = last["doc_id"]
        return Changes(
            ids.filter(pc.invert(gone)).combine_chunks(), ids.filter(gone).combine_chunks()
        )


def _schema(table: str, columns: list[str] | None) -> pa.Schema:
    return pa.schema(map(TABLES[table].field, columns)) if columns else TABLES[table]
