"""Lists of what did not become a tagged article, read no further than a page needs."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from onoma.pipelines.store import Tables
from onoma.tables.folder import Folder

REMEMBERED_FILES = 10_000


@dataclass(frozen=True)
class Records:
    """Rows of a table, each with a reason for being listed."""

    title: str
    about: str
    table: str
    reason: str
    """The column that gives it."""
    columns: tuple[str, ...]
    lacking: str | None = None
    """Only the rows in which this column is null."""

    def reasons(self, tables: Tables, run: int | None) -> Counter[str]:
        """How many rows have each reason; with `run`, of the rejects that it met."""
        files = tables.files(self.table, run)
        return sum((_counted(self, tables.folder, name) for name in files), Counter())

    def read(
        self, tables: Tables, run: int | None, reason: str, limit: int, offset: int
    ) -> list[dict[str, Any]]:
        """Some rows with that reason, or with any if it is empty. Later files come first."""
        rows: list[dict[str, Any]] = []
        for name in sorted(tables.files(self.table, run), reverse=True):
            counts = _counted(self, tables.folder, name)
            if (held := counts[reason] if reason else counts.total()) <= offset:
                offset -= held
                continue
            for group in tables.scan(name, [*self.columns, *self.deciding]):
                wanted = self.listed(group)
                if reason:
                    wanted = wanted.filter(pc.equal(wanted["reason"], reason))
                rows += wanted.slice(min(offset, len(wanted)), limit - len(rows)).to_pylist()
                offset = max(offset - len(wanted), 0)
                if len(rows) == limit:
                    return rows
        return rows

    @property
    def deciding(self) -> list[str]:
        """The columns that say whether a row is listed, and why."""
        return [self.reason, self.lacking] if self.lacking else [self.reason]

    def listed(self, rows: pa.Table) -> pa.Table:
        """Those of `rows` that belong, with a column `reason`."""
        rows = rows.filter(pc.is_null(rows[self.lacking])) if self.lacking else rows
        reason = rows[self.reason].fill_null("unknown")
        return rows.drop_columns(self.reason).append_column("reason", reason)


_ARTICLE = ("source", "doc_id", "title")
LISTS = {
    "rejects": Records(
        "Rejected",
        "What could not be read. A file's rejects leave this list when it is read again.",
        "rejects",
        "reason",
        ("source", "detail"),
    ),
    "duplicates": Records(
        "Duplicates",
        "Copies, older wordings, stubs, notices and parts. Release 0.1 kept no list of them.",
        "captures",
        "status",
        _ARTICLE,
    ),
    "untagged": Records(
        "No model",
        "Their language has no model, so their words can be searched but they have no names.",
        "documents",
        "language",
        _ARTICLE,
        lacking="model",
    ),
}


@lru_cache(REMEMBERED_FILES)  # A file never changes under its name.
def _counted(records: Records, folder: Folder, name: str) -> Counter[str]:
    counts = records.listed(folder.read(name, records.deciding))["reason"].value_counts()
    return Counter(dict(zip(*(column.to_pylist() for column in counts.flatten()), strict=True)))
