"""The stage that decides which captures are shown, and brings the stored ones into line.

stage     tonight's captures go to staged files, and outlast a killed run
keys      the keys of those and of the stored captures, by file or by address
compare   each changed file with its last version                tables/versions.py
choose    among the captures under each address                  tables/choosing.py
load      the rows themselves, with what was decided             loading.py
"""

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

import apache_beam as beam
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from apache_beam.pvalue import PCollection

from onoma.models.batches import batches
from onoma.tables import attempts, choosing, data_files, layout, staging, versions
from onoma.tables.data_files import CAPTURE_KINDS, DataFile
from onoma.tables.identity import hashes
from onoma.tables.keys import (
    DECIDED,
    DROPPED,
    ERASED,
    JOINED,
    PART,
    REJECTED,
    RUN_KEYS,
    SHOWN,
    SKIPPED,
    WITHDRAWAL,
    Key,
    as_table,
    grouped,
)
from onoma.tables.schemas import KEYS, conform, put
from onoma.tables.staging import Shard, StagedFile
from onoma.tables.versions import Cause
from onoma.transforms import format_1, loading, progress
from onoma.transforms.batch import Batch
from onoma.transforms.loading import ARTICLES, DECISIONS, REJECTS, File, change_list
from onoma.transforms.planning import Plan
from onoma.transforms.steps import Counts, Output, Receipt, Receipts, Run, Writer, run_of

_KEYS, _BY_FILE, _BY_ADDRESS = "keys", "by file", "by address"
_KEYS_A_TASK = 100_000
_KEYS_AT_ONCE = 5000
_FEW_KEYS = 200_000
"""So many addresses are small enough to go with every task."""


class KeepBestCapture(beam.PTransform[Any, Any]):
    """Gives the one capture of each article that is to be shown, if the tables do not show it yet.

    The others go to the `captures` table, and erased ones nowhere. It also gives the stored
    documents that must be tagged again, or whose file is rewritten. It follows `ListInputs`.
    """

    def __init__(self, run: Run | None = None) -> None:
        super().__init__()
        self.run = run

    def expand(self, articles: PCollection[Batch]) -> PCollection[Batch]:
        run = self.run or run_of(articles, needed_by=self)
        assert run
        run.write("Stage", articles, _Stager)
        run.step("Keys", _sources, _keys)
        run.step("Compare", lambda _, done: staging.shards(done.staged[_BY_FILE]), _compare)
        run.step("Choose", lambda _, done: staging.shards(done.staged[_BY_ADDRESS]), _choose)
        run.step("Gather parts", loading.with_parts, loading.gather_parts)
        return run.split("Load", run.spread("Load", loading.tasks, loading.load), Batch)


class _Stager:
    """Stages each task's batches, and saves its `ReadResult` if they all came by."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._writer = plan, Writer(plan, durable=True)
        self._task: str | None = None
        self._result: list[Any] = []
        self._batches, self._origin = 0, random.SystemRandom().getrandbits(62)

    def add(self, batch: Batch) -> list[Receipt]:
        task = batch.origin.task if batch.origin else None
        receipts = self.close() if task != self._task else []
        self._task, self._batches = task, self._batches + 1
        for output in self._outputs(batch):
            self._result += self._writer.add(output)
        progress.note(progress.ARTICLES, len(batch.rows))
        if task and batch.origin and batch.origin.is_last:
            is_whole, result = self._batches == batch.origin.number + 1, self.close()
            if is_whole:
                attempts.save_result(self.plan.workspace, task, result)
            progress.note(progress.READ, batch.origin.cost)
            receipts += result
        return receipts

    def close(self) -> list[Receipt]:
        receipts = self._result + self._writer.close()
        self._result, self._batches, self._writer = [], 0, Writer(self.plan, durable=True)
        return receipts

    def _outputs(self, batch: Batch) -> Iterator[Output]:
        rows, rejects = batch.rows, batch.rejects.to_pylist()
        articles = len(rows) - batch.counts["skipped", "withdrawn"]
        counts = batch.counts + Counter({("records", "articles"): articles})
        counts.update(("rejected", reject["reason"]) for reject in rejects)
        notable = (row for row in rejects if row["reason"] in ("unreadable", "missing_column"))
        counts.update((reject["reason"], reject["file"]) for reject in notable)
        yield counts
        if len(rows):
            rows = self._numbered(rows.select(sorted({*rows.column_names} - {"change"})))
            yield _KEYS, rows.select([*KEYS.names, "slot"])
            yield ARTICLES, rows
        if rejects:
            yield REJECTS, self._numbered(batch.rejects)
            yield _KEYS, self._numbered(_markers(batch.rejects, REJECTED))
        if batch.skipped_pages:
            pages = pa.table(list(zip(*batch.skipped_pages, strict=True)), ["source", "file"])
            yield _KEYS, self._numbered(_markers(pages, SKIPPED))

    def _numbered(self, rows: pa.Table) -> pa.Table:
        self._origin += len(rows)
        return put(rows, slot=pa.array(np.arange(self._origin - len(rows), self._origin)))


def _markers(records: pa.Table, status: str) -> pa.Table:
    """Keys for records that gave no capture, which count when their file is compared."""
    columns = {"status": pa.repeat(status, len(records)), "file_hash": hashes(records["file"])}
    return conform(pa.table({"source": records["source"], **columns}), KEYS)


def _sources(plan: Plan, done: Receipts) -> Iterator[tuple[list[File], pa.Array | None]]:
    """The files whose keys are needed; and if only some addresses can change, those."""
    fresh, stored = done.staged[_KEYS], plan.before.of(*CAPTURE_KINDS)
    only_adds = not (plan.listing.in_question or plan.given or plan.reviews)
    if only_adds and not fresh:
        return
    # An erasure may have added orders that name a stored capture at any address.
    addresses, is_free = None, only_adds and not plan.before.of(layout.EXCLUDED)
    if is_free and stored and sum(file.rows for file in fresh) <= _FEW_KEYS:
        tonight = pa.concat_tables(
            rows.select(["address"]) for rows in Shard(fresh).scan(plan.folder)
        )
        addresses = pc.unique(tonight["address"])
    rejects = plan.before.of("rejects") if plan.listing.in_question else []
    files: list[File] = [*fresh, *stored, *rejects]
    yield from ((some, addresses) for some in batches(files, lambda file: file.rows, _KEYS_A_TASK))


def _keys(task: tuple[list[File], pa.Array | None], plan: Plan) -> Iterator[Output]:
    sources, addresses = task

    def are_wanted(keys: pa.Table) -> Any:
        return pc.is_in(keys["address"], addresses).to_numpy()

    for source in sources:
        if isinstance(source, StagedFile):
            keys = pa.concat_tables(Shard([source]).scan(plan.folder))
            keys, name = put(keys, origin=keys["slot"]), source.path
        elif addresses is None or are_wanted(_stored_keys(source, plan, ["address"])).any():
            keys, name = _stored_keys(source, plan), source.name
            keys = put(keys, origin=pa.array(source.origins[0] + np.arange(len(keys))))
            keys = keys if addresses is None else keys.filter(are_wanted(keys))
        else:
            continue
        count, is_fresh = len(keys), isinstance(source, StagedFile)
        cause = _causes(keys, plan)["cause"].fill_null(-1).to_numpy()
        status = keys["status"]
        is_marker = pc.is_in(status, pa.array([REJECTED, SKIPPED])).to_numpy()
        is_reread = np.isin(cause, [Cause.CHANGED, Cause.READ_ANEW])
        is_pruned = (cause == Cause.PRUNED) & pc.not_equal(status, ERASED).to_numpy()
        keys = put(
            keys,
            stored_in=pa.repeat(name, count),
            fresh=pa.repeat(is_fresh, count),
            leaves=pa.array(is_pruned),
            updated=pa.repeat(False, count),
        )
        keys = conform(keys, RUN_KEYS)
        by_file = is_reread & pc.not_equal(status, JOINED).to_numpy()
        yield _by(_BY_FILE, "file_hash", keys.filter(by_file))
        yield _by(_BY_ADDRESS, "address", keys.filter(~by_file & ~is_marker))


def _stored_keys(file: DataFile, plan: Plan, columns: list[str] | None = None) -> pa.Table:
    if file.kind == "rejects":
        return _markers(data_files.read(plan.workspace, file), REJECTED)
    if file.format == 1:
        return pa.concat_tables(r.select(KEYS.names) for r in format_1.scan(plan.workspace, file))
    return data_files.read(plan.workspace, file, layout.KEYS if file.companions else "", columns)


def _causes(keys: pa.Table, plan: Plan) -> pa.Table:
    """For each key, why its file is in question; nulls if it is not."""
    if plan.causes is None:
        return pa.table({"cause": pa.nulls(len(keys), pa.int8())})
    files, slots = keys["file_hash"].to_numpy(), plan.causes["slot"].to_numpy()
    at = np.minimum(slots.searchsorted(files), len(slots) - 1)
    return plan.causes.take(pa.array(at, mask=slots[at] != files))


def _by(channel: str, column: str, keys: pa.Table) -> Output:
    return channel, put(keys, slot=keys[column])


def _compare(shard: Shard, plan: Plan) -> Iterator[Output]:
    if (rows := shard.read(plan.folder)) is None:
        return
    files = _causes(pa.table({"file_hash": pc.unique(rows["file_hash"])}), plan).to_pylist()
    causes = {file["slot"]: file for file in files}

    counts: Counts = Counter()

    def compared() -> Iterator[Key]:
        for keys in grouped(rows, "file_hash"):
            file, articles = causes[keys[0].file_hash], [k for k in keys if k.status != WITHDRAWAL]
            if file["as_format_1"] and plan.orders.of_format_1:
                versions.bar_unknown(keys, plan.orders.of_format_1)
            versions.compare(keys, file["cause"], plan.job.prune)
            stay = (key for key in keys if key.updated and key.missing and not key.leaves)
            counts["documents", "kept"] += sum(key.status in (SHOWN, PART) for key in stay)
            counts["articles", "unchanged"] += sum(key.status == DROPPED for key in articles)
            yield from (key for key in keys if key.status not in (REJECTED, SKIPPED))

    for keys in batches(compared(), lambda _: 0, _KEYS_AT_ONCE):
        yield _decisions([key for key in keys if key.status == DROPPED])
        yield _by(_BY_ADDRESS, "address", as_table([k for k in keys if k.status != DROPPED]))
    yield counts


def _choose(shard: Shard, plan: Plan) -> Iterator[Output | Counts]:
    rows = shard.read(plan.folder)
    for choices in () if rows is None else choosing.choose(rows, plan.orders, plan.reviews):
        yield choices.counts
        yield _decisions(choices.decided)
        yield layout.TOMBSTONES, as_table(choices.tombstones, KEYS.names)
        removed = pa.array(choices.removed, pa.string())
        yield from change_list(plan, removed, pa.repeat("removed", len(removed)))


def _decisions(keys: list[Key]) -> Output:
    return DECISIONS, as_table(keys, [*DECIDED, "origin"]).rename_columns({"origin": "slot"})
