"""Carries out the verdicts: which pieces are read again, and where each of their rows goes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onoma.models.arrays import Array
from onoma.pipelines.extract import progress
from onoma.pipelines.extract.piles import Reading
from onoma.pipelines.extract.plan import REPLACED_KIND, Plan
from onoma.pipelines.extract.resolve import LISTS_KIND, Fate, Verdict, change_list, usual_fate
from onoma.pipelines.store.commit import SPARES_KIND
from onoma.tables.schemas import CAPTURES
from onoma.transforms import batch as batches
from onoma.transforms.batch import Batch
from onoma.transforms.pieces import DOCUMENTS_KIND, REJECTS_KIND, Piece, read_documents

WHOLE, PARTS = "whole", "parts"
_PARTS = (Fate.ADD_PART, Fate.CHANGE_PART)
_CHANGES = {
    Fate.ADD: "added",
    Fate.ADD_PART: "added",
    Fate.CHANGE: "changed",
    Fate.CHANGE_PART: "changed",
}
_RUNS_TO_MERGE = 8
"""Small pieces of like size are merged once this many runs have left some."""
_SMALLEST_TIER = 3


@dataclass(frozen=True)
class Source:
    """A piece to be read, with its rows that do not meet the usual fate."""

    piece: Piece
    exceptions: list[tuple[Array, Array]]


@dataclass(frozen=True)
class Schedule:
    """The second half of a run."""

    tasks: list[list[Source]]
    retired: list[Piece]
    """Committed pieces that the tasks replace."""
    written: list[Piece]
    counts: Counter[str]


def schedule(plan: Plan, readings: Sequence[Reading], verdicts: Sequence[Verdict]) -> Schedule:
    """Every pile, each piece that loses a row or is out of date, and small pieces to merge."""
    exceptions = defaultdict(list)
    for verdict in verdicts:
        for name, rows in verdict.exceptions.items():
            exceptions[name].append(rows)
    replaced = plan.values(REPLACED_KIND, pa.string())

    def is_stale(piece: Piece) -> bool:
        if piece.kind == REJECTS_KIND and len(replaced):
            files = plan.folder.read(plan.path(piece), ["file"])["file"]
            return bool(pc.any(pc.is_in(files, replaced)).as_py())
        redo = piece.kind == DOCUMENTS_KIND and (plan.retags or plan.renames)
        return redo or piece.name in exceptions

    stale: list[Piece] = []
    sound: list[Piece] = []
    for piece in plan.before.of(DOCUMENTS_KIND, SPARES_KIND, REJECTS_KIND):
        (stale if is_stale(piece) else sound).append(piece)
    merges = [task for tier in _crowded_tiers(sound) for task in _pack(tier, 1)]
    work = stale + [pile for reading in readings for pile in reading.piles + reading.rejects]
    share = sum(piece.fullness for piece in work) / (16 * plan.job.workers)
    tasks = [*merges, *_pack(work, min(share, 1))]
    # The local runner deals tasks out in turn, which is fairest from the largest down.
    tasks.sort(key=lambda task: -sum(piece.size for piece in task))
    progress.note(progress.TO_TAG, sum(piece.rows for task in tasks for piece in task))
    return Schedule(
        [[Source(piece, exceptions.get(piece.name, [])) for piece in task] for task in tasks],
        stale + [piece for task in merges for piece in task],
        [piece for verdict in verdicts for piece in verdict.pieces],
        sum((verdict.counts for verdict in verdicts), Counter()),
    )


def load(task: Sequence[Source], plan: Plan) -> Iterator[tuple[str, Batch | pa.Table]]:
    """A task's rows, by where they go: WHOLE or PARTS for batches, else the kind of piece."""
    for source in task:
        piece = source.piece
        if piece.kind == REJECTS_KIND:
            yield from _rejects(piece, plan)
            continue
        fates = np.full(piece.rows, usual_fate(piece), np.int8)
        for rows, unusual in source.exceptions:
            fates[rows] = unusual
        is_shown = piece.kind == DOCUMENTS_KIND
        start = 0
        for group in (
            read_documents(plan.folder, piece) if is_shown else plan.folder.scan(plan.path(piece))
        ):
            yield from _sort_out(group, fates[start : start + len(group)], is_shown, plan)
            start += len(group)
            progress.note(progress.TAGGED, len(group))


def records(batch: Batch, plan: Plan) -> Iterator[tuple[str, pa.Table]]:
    """What is written for a batch whose mentions are filled in: its rows, and its changes."""
    rows = batch.rows
    yield DOCUMENTS_KIND, rows
    if "change" in rows.column_names:
        changed = rows.select(["doc_id", "change"]).drop_null()
        yield LISTS_KIND, change_list(plan, changed["doc_id"], changed["change"])
    elif "before" in rows.column_names:
        pairs = zip(rows["before"], _result(rows), strict=True)
        differs = [not before.equals(after) for before, after in pairs]
        yield LISTS_KIND, change_list(plan, rows["doc_id"].filter(differs), "changed")


def _sort_out(
    rows: pa.Table, fates: Array, is_shown: bool, plan: Plan
) -> Iterator[tuple[str, Batch | pa.Table]]:
    def having(*wanted: Fate, table: pa.Table) -> pa.Table:
        chosen = np.isin(fates, wanted)
        return table if chosen.all() else table.filter(chosen)

    captures = rows.select(CAPTURES.names)
    spare = (Fate.SPARE, *_PARTS, *(() if is_shown else (Fate.KEEP,)))
    yield SPARES_KIND, having(*spare, table=captures)
    if is_shown:
        kept = having(Fate.KEEP, table=rows)
        if plan.retags or plan.renames:
            kept = kept.append_column("before", _result(kept))
            kept = kept.drop_columns(batches.RESULTS if plan.retags else ["mentions"])
        yield from ((WHOLE, batch) for batch in batches.split(kept))
        return
    changes = pa.array([_CHANGES.get(fate) for fate in Fate]).take(fates)
    captures = captures.append_column("change", changes)
    for way, wanted in (WHOLE, (Fate.ADD, Fate.CHANGE, Fate.REPEAT)), (PARTS, _PARTS):
        yield from ((way, batch) for batch in batches.split(having(*wanted, table=captures)))


def _result(rows: pa.Table) -> pa.ChunkedArray:
    return rows.select(["language", "published", "model", "mentions"]).to_struct_array()


def _rejects(piece: Piece, plan: Plan) -> Iterator[tuple[str, pa.Table]]:
    replaced = plan.values(REPLACED_KIND, pa.string())
    for rows in plan.folder.scan(plan.path(piece)):
        progress.note(progress.TAGGED, len(rows))
        if piece.run < plan.run:
            rows = rows.filter(pc.invert(pc.is_in(rows["file"], replaced)))
        yield REJECTS_KIND, rows


def _crowded_tiers(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Each tier holds pieces an eighth the size of the next, so a row is merged few times."""
    tiers = defaultdict(list)
    for piece in pieces:
        if piece.fullness < 0.5:
            tier = int(math.log(0.5 / piece.fullness, _RUNS_TO_MERGE)) + 1
            tiers[piece.kind, min(tier, _SMALLEST_TIER)].append(piece)
    return [tier for tier in tiers.values() if len({piece.run for piece in tier}) >= _RUNS_TO_MERGE]


def _pack(pieces: Iterable[Piece], fullness: float) -> list[list[Piece]]:
    """Groups of pieces, each closed when it reaches `fullness`."""
    groups: list[list[Piece]] = []
    filled = math.inf
    for piece in pieces:
        if filled >= fullness:
            groups.append([])
            filled = 0
        groups[-1].append(piece)
        filled += piece.fullness
    return groups
