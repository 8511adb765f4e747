"""The last steps of `KeepBestCapture`: rows are read, and sent where its decisions say."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.batches import batches
from onoma.tables import data_files, layout, schemas, staging
from onoma.tables.data_files import CAPTURE_KINDS, DataFile
from onoma.tables.identity import concealed, hashes
from onoma.tables.keys import DECIDED, DROPPED, IN_DOCUMENTS, IN_TOMBSTONES, PART
from onoma.tables.schemas import put
from onoma.tables.staging import Shard, StagedFile
from onoma.transforms import batch, format_1, progress
from onoma.transforms.batch import Batch
from onoma.transforms.planning import Plan
from onoma.transforms.steps import Output, Receipts

ARTICLES, REJECTS, DECISIONS, _PARTS = "articles", "staged rejects", "decisions", "parts"
_TASKS_A_WORKER = 16
_LARGEST_TASK = 256 << 20


File = StagedFile | DataFile


class Source(NamedTuple):
    """Rows to load, with the decisions on those that are not simply added or kept."""

    file: File
    decisions: Shard = Shard([])
    erased: frozenset[str] = frozenset()
    """For rejects: the sources that must leave no trace, concealed."""


def with_parts(plan: Plan, done: Receipts) -> list[Source]:
    """The files that hold parts of the documents that are to be joined."""
    files: list[File] = [*done.staged[ARTICLES], *plan.before.of(*CAPTURE_KINDS)]
    names, staged_parts = done.counts["with parts"], bool(done.counts["articles"]["parts"])
    chosen = (f for f in files if (staged_parts if isinstance(f, StagedFile) else f.name in names))
    return _with_decisions(chosen, done)


def gather_parts(source: Source, plan: Plan) -> Iterator[Output]:
    for rows in _decided(source, plan):
        parts = rows.filter(pc.and_(pc.equal(rows["status"], PART), pc.is_valid(rows["change"])))
        yield _PARTS, put(parts.select([*schemas.ARTICLES.names, "change"]), slot=parts["address"])


def tasks(plan: Plan, done: Receipts) -> list[list[Source] | Shard]:
    """All that was staged, each stored file that changes or is out of date, and small ones."""
    stale: list[DataFile] = []
    sound: list[DataFile] = []
    for file in plan.before.of(*CAPTURE_KINDS):
        is_redone = file.kind == "documents" and (plan.retags or plan.renames)
        is_stale = is_redone or file.format < layout.FORMAT or file.name in done.counts["touched"]
        (stale if is_stale else sound).append(file)
    erased = frozenset(done.counts["erased"])
    rejects: list[File] = [
        *done.staged[REJECTS],
        *(plan.before.of("rejects") if plan.causes or erased else []),
    ]
    sources = _with_decisions([*done.staged[ARTICLES], *stale, *data_files.crowded(sound)], done)
    total = sum(source.file.size for source in sources)
    progress.note(progress.TO_TAG, sum(source.file.rows for source in sources))
    # Small tasks keep the workers even, but should fill a batch.
    each = total // plan.job.workers
    share = min(max(each // _TASKS_A_WORKER, min(each // 2, batch.BATCH_BYTES)), _LARGEST_TASK)
    # The local runner deals tasks out in turn, which is fairest from the largest down.
    sources.sort(key=lambda source: -source.file.size)
    of_rejects = [Source(file, erased=erased) for file in rejects]
    return [
        *batches(sources, lambda source: source.file.size, share),
        *staging.shards(done.staged[_PARTS]),
        *batches(of_rejects, lambda source: source.file.size, _LARGEST_TASK),
    ]


def load(task: list[Source] | Shard, plan: Plan) -> Iterator[Batch | Output]:
    if isinstance(task, Shard):
        if (parts := task.read(plan.folder)) is not None:
            yield from _whole_documents(parts.sort_by("slot"))
        return
    file = task[0].file
    if (file.kind if isinstance(file, DataFile) else file.channel) in ("rejects", REJECTS):
        yield from (output for source in task for output in _rejects(source, plan))
        return
    tables = (rows for source in task for rows in _decided(source, plan))
    for _, alike in groupby(tables, lambda rows: rows.schema):
        for some in batches(alike, pa.Table.get_total_buffer_size, batch.BATCH_BYTES):
            yield from _sort_out(pa.concat_tables(some), plan)
            progress.note(progress.TAGGED, sum(map(len, some)))
    yield Counter(("retired", s.file.name) for s in task if isinstance(s.file, DataFile))


def change_list(plan: Plan, doc_ids: pa.Array, changes: pa.Array) -> Iterator[Output]:
    """Rows of the `changes` table, and their count."""
    run = np.full(len(doc_ids), plan.run, np.int32)
    yield "changes", pa.table([run, doc_ids, changes], schema=schemas.CHANGES)
    yield Counter(("documents", change) for change in changes.to_pylist())


def _with_decisions(files: Iterable[File], done: Receipts) -> list[Source]:
    files = list(files)
    ranges = [
        f.origins if isinstance(f, DataFile) else (f.chunks[0].first, f.chunks[-1].last)
        for f in files
    ]
    return list(map(Source, files, staging.cut(done.staged[DECISIONS], ranges)))


def _decided(source: Source, plan: Plan) -> Iterator[pa.Table]:
    """A file's rows, with the columns that the run has changed, and with `change`."""
    decisions = source.decisions.read(plan.folder)
    for rows in _scan(source.file, plan):
        if decisions is not None:
            at = pc.index_in(rows["slot"], decisions["slot"].combine_chunks())
            at = pc.coalesce(pc.add(at.cast(pa.int64()), len(rows)), np.arange(len(rows)))
            both = pa.concat_tables([rows.select(DECIDED), decisions.select(DECIDED)]).take(at)
            rows = put(rows, **{name: both[name] for name in DECIDED})
        yield rows.drop_columns("slot")


def _scan(file: File, plan: Plan) -> Iterator[pa.Table]:
    if isinstance(file, StagedFile):
        for rows in Shard([file]).scan(plan.folder):
            yield put(rows, change=pa.repeat("added", len(rows)))
    else:
        origin = file.origins[0]
        for rows in (format_1.scan if file.format == 1 else data_files.scan)(plan.workspace, file):
            slots, origin = origin + np.arange(len(rows)), origin + len(rows)
            yield put(rows, slot=pa.array(slots), change=pa.nulls(len(rows), pa.string()))


def _sort_out(rows: pa.Table, plan: Plan) -> Iterator[Batch | Output]:
    def having(statuses: tuple[str, ...], table: pa.Table, other: bool = False) -> pa.Table:
        chosen = pc.is_in(rows["status"], pa.array(statuses)).to_numpy() != other
        return table if chosen.all() else table.filter(chosen)

    yield layout.TOMBSTONES, having(IN_TOMBSTONES, rows.select(schemas.KEYS.names))
    if "text" not in rows.column_names:
        return
    hidden = (*IN_DOCUMENTS, *IN_TOMBSTONES, DROPPED)
    yield "captures", having(hidden, rows.select(schemas.ARTICLES.names), other=True)
    shown = having(IN_DOCUMENTS, rows)
    if "links" in shown.column_names:
        shown = put(shown, before=batch.fingerprints(shown))
        redone = batch.TAGS if plan.retags else batch.NAMES if plan.renames else batch.LINKS
        shown = shown.drop_columns(redone)
    elif "mentions" not in shown.column_names:
        shown = put(shown, change=shown["change"].fill_null("changed"))
    yield from batch.split(shown)


def _whole_documents(parts: pa.Table) -> Iterator[Batch]:
    """Batches of parts, sorted by slot, that end only where a document does."""
    slots, start = parts["slot"].to_numpy(), 0
    for stop in np.cumsum([len(some.rows) for some in batch.split(parts)]):
        if (stop := slots.searchsorted(slots[stop - 1], "right")) > start:
            yield Batch(parts[start:stop].drop_columns("slot"))
            start = stop


def _rejects(source: Source, plan: Plan) -> Iterator[Output]:
    """Tonight's rejects; or stored ones, without those of the files that were read again."""
    file = source.file
    if isinstance(file, StagedFile):
        rows, run = pa.concat_tables(Shard([file]).scan(plan.folder)), plan.run
        leave = np.zeros(len(rows), bool)
    else:
        rows, run = data_files.read(plan.workspace, file), file.met_in
        leave = np.isin(hashes(rows["file"]), plan.causes["slot"] if plan.causes else [])
    if source.erased:
        leave |= [concealed(name) in source.erased for name in rows["source"].to_pylist()]
    if isinstance(file, DataFile):
        if not leave.any():
            return
        yield Counter([("retired", file.name)])
    yield f"rejects of run {run}", rows.select(schemas.REJECTS.names).filter(~leave)
