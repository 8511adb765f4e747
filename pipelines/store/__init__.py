"""`Tables`, the documented way to read an output folder."""

from onoma.pipelines.store.tables import Changes, Tables
from onoma.tables.layout import UnfinishedCommit

__all__ = ["Changes", "Tables", "UnfinishedCommit"]
