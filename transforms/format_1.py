"""Reads the state that release 0.1 left in an output folder, which the next run then replaces."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from onoma.archives import ReadSettings, Record
from onoma.common.errors import OnomaError
from onoma.tables import identity, layout
from onoma.tables.commit import Commit
from onoma.tables.data_files import DataFile
from onoma.tables.identity import hashes
from onoma.tables.keys import JOINED, OLDER, SHOWN
from onoma.tables.layout import Workspace
from onoma.tables.schemas import ARTICLES
from onoma.transforms import captures
from onoma.transforms.job import Job

READER = "1"
_LANGUAGES = {
    "5aa67da17e3d41e1": "",
    "4cec0f9e4399915d": "el",
    "df3d8b437dc63c38": "en",
    "a07520dc94fa89c5": "es",
    "a6402211806bf5bf": "pt",
}
"""The `--language` behind each fingerprint of that release's own models."""


def settings(before: Commit, told: dict[str, str]) -> dict[str, str]:
    """What can be known of the last run's settings. It kept only hashes of a model and aliases."""
    unknown = [
        option
        for option, was_given in (
            ("model", before.tagging not in _LANGUAGES and "language" not in told),
            ("aliases", before.naming),
        )
        if was_given and option not in told and before.of("documents")
    ]
    if unknown:
        undo = " ".join({"model": "--model auto", "aliases": "--aliases none"}[o] for o in unknown)
        raise OnomaError(
            f"release 0.1 made these tables with --{' and --'.join(unknown)}, and kept no copy; "
            f"give that once more, or {undo} to do without"
        )
    return {} if "model" in told else {"language": _LANGUAGES.get(before.tagging, "")}


def known_options(job: Job) -> dict[str, list[dict[str, Any]]]:
    """The read options that can be known by that release's hash: the defaults and tonight's."""
    return {
        ReadSettings.from_options(told).digest + "+ids" * bool(told.get("unique_ids")): [told]
        for told in ({}, dict(job.options))
    }


def options(reading: str, job: Job) -> dict[str, Any] | None:
    """The read options of a run that did not finish, if they can be known."""
    return next(iter(known_options(job).get(reading, ())), None)


def ledger(rows: pa.Table) -> pa.Table:
    """Rows of the ledger in either format, in today's."""
    if "url" not in rows.column_names:
        return rows
    columns = {"file_hash": hashes(rows["url"]), "series": pa.nulls(len(rows), pa.int64())}
    columns |= {"size": rows["size"], "version": rows["version"], "options": rows["reading"]}
    return pa.table(columns | {"reader": pa.repeat(READER, len(rows))})


def scan(workspace: Workspace, file: DataFile) -> Iterator[pa.Table]:
    """A file's captures as rows of `ARTICLES`, with the ids that they had."""
    kinds = [file.kind, *([layout.DETAILS] if file.kind == "documents" else [])]
    scans = (workspace.folder.scan(f"{kind}/{file.name}", whole=True) for kind in kinds)
    for tables in zip(*scans, strict=True):
        columns = {name: table[name] for table in tables for name in table.column_names}
        columns.pop("spans", None)
        rows = [_capture(row, file.kind == "documents") for row in pa.table(columns).to_pylist()]
        yield pa.Table.from_pylist(rows, ARTICLES)


def _capture(row: captures.Row, is_shown: bool) -> captures.Row:
    doc_id, own, url, source = row["doc_id"], row["external_id"], row["url"], row["source"]
    is_crawled = bool(url) and doc_id == identity.digest("page", identity.address(url)).hex()
    is_joined = bool(own) and is_shown and doc_id == identity.keyed_id(own, in_parts=True)
    is_row = "#" in source.rpartition("/")[2] and not is_crawled
    record = Record(
        *(
            source,
            row["file"],
            "" if is_row or ".txt" in source else b"",
            row["captured"],
            own,
            url,
        ),
        part=0 if is_joined else row["part"],
        is_row=is_row,
        crawled=is_crawled,
        id_is_unique=bool(own) and doc_id == identity.keyed_id(own, in_parts=False),
    )
    made = captures.capture(record, captures.article_of(row), False, doc_id)
    # That release marked a capture with its plain id too, which barred every other export's.
    marks = {*row["marks"]} - {made["id_mark"], made["own_mark"]}
    status = JOINED if is_joined else SHOWN if is_shown else OLDER
    return made | {"marks": sorted(marks), "record_mark": 0, "status": status, "part": row["part"]}
