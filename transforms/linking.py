"""The stage that links names into entities, across the archive.

stage     documents wait in staged files, by period, and their names are partitioned by block
recall    the names of stored documents that bear on the same decisions join them
link      each shard of blocks proposes links, which are partitioned by document
apply     documents come back with their links, and so do stored ones whose links change
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import Any

import apache_beam as beam
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from apache_beam.pvalue import PCollection

from onoma.common.errors import OnomaError
from onoma.common.garbage import release_memory
from onoma.models import linking
from onoma.models.batches import batches
from onoma.models.routing import release_models
from onoma.tables import data_files, layout, staging
from onoma.tables.data_files import DataFile
from onoma.tables.schemas import conform, put, whole
from onoma.tables.staging import Shard
from onoma.tables.tallies import name_of_each_mention
from onoma.transforms.batch import Batch, total_length
from onoma.transforms.counters import count
from onoma.transforms.planning import Plan
from onoma.transforms.steps import Output, Receipt, Receipts, Run, Writer, run_of

_WAITING, _BLOCKS, _PROPOSALS = "waiting", "blocks", "proposals"
_DESCRIBED = ["published", "language", "names"]
_HISTORY = pa.schema([("change", pa.string()), ("before", pa.int64())])
_PERIODS, _NUMBER_BITS = 1 << 10, 53
"""A waiting document's number opens with its period, so that each data file gets few periods."""
_SMALLEST_TASK, _BATCH_BYTES = 1 << 20, 4 << 20
_ROWS_AT_ONCE = 40_000
"""Of blocks. Deciding takes several times their memory, and smaller shards would take requests."""
_NAMES_AT_ONCE, _LINKED_AT_ONCE = 50_000, 12 << 20
"""The names that go into blocks together, and the bytes of documents that get their links together.
Names repeat, so that costs half as much as a batch at a time."""
_size = pa.RecordBatch.get_total_buffer_size


class LinkEntities(beam.PTransform[Any, Any]):
    """Gives each mention the entity that it has in the whole archive, as its `entity_id`.

    It adds the column `links`, and also gives the stored documents of each file in which tonight's
    change a link. It follows `ListInputs`. Counter: `documents_linked`.
    """

    def __init__(self, run: Run | None = None) -> None:
        super().__init__()
        self.run = run

    def expand(self, documents: PCollection[Batch]) -> PCollection[Batch]:
        run = self.run or run_of(documents, needed_by=self)
        assert run
        run.write("Stage", documents, _Stager)
        run.step("Recall", _stored_evidence, _recall)
        run.step("Link", _block_shards, _link)
        return run.split("Apply", run.spread("Apply", _tasks, _apply), Batch)


class _Stager(Writer):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._number = random.SystemRandom().getrandbits(_NUMBER_BITS - 1)
        self._described: list[pa.Table] = []
        self._names = 0

    def add(self, output: Batch) -> list[Receipt]:
        if not len(rows := output.rows):
            return []
        if not output.has("mentions"):
            raise OnomaError("LinkEntities needs NormalizeMentions before it")
        period = np.asarray(linking.periods(rows["published"].combine_chunks()), np.int64)
        numbers = (period % _PERIODS << _NUMBER_BITS) + self._number + np.arange(len(rows))
        self._number += len(rows)
        history = conform(rows, _HISTORY)
        rows = put(rows, change=history["change"], before=history["before"])
        rows = put(rows, period=pa.array(period), slot=pa.array(numbers))
        self._described.append(rows.select([*_DESCRIBED, "slot"]))
        self._names += total_length(rows["names"])
        return [
            *super().add((_WAITING, rows.select(sorted(rows.column_names)))),
            *super().add(Counter(zip(repeat("periods"), period.tolist()))),
            *(self._block() if self._names >= _NAMES_AT_ONCE else ()),
        ]

    def close(self) -> list[Receipt]:
        return [*(self._block() if self._described else ()), *super().close()]

    def _block(self) -> list[Receipt]:
        rows, self._described, self._names = pa.concat_tables(self._described), [], 0
        return super().add(_blocks(rows, rows["slot"].to_numpy()))


def _blocks(rows: pa.Table, numbers: Any) -> Output:
    blocks = linking.to_blocks(put(rows.select(_DESCRIBED), document=pa.array(numbers)))
    return _BLOCKS, blocks.rename_columns({"block": "slot"})


def _stored_numbers(file: DataFile) -> Any:
    """Those of its rows, which are negative, unlike those of waiting documents."""
    return -1 - file.origins[0] - np.arange(file.rows)


def _undecided(plan: Plan, done: Receipts) -> set[int]:
    """The periods whose links may rest on a document that comes, goes or changes."""
    retired = (file for file in plan.before.of("documents") if file.name in done.counts["retired"])
    touched = {*done.counts["periods"], *(period for file in retired for period in file.periods)}
    held = {period for file in done.data_files(plan, "documents") for period in file.periods}
    return touched | {period for period in held if not touched.isdisjoint(_evidence({period}))}


def _evidence(periods: set[int]) -> set[int]:
    return {int(period) for period in linking.evidence(np.array(sorted(periods), np.int64))}


def _stored(plan: Plan, done: Receipts, periods: set[int]) -> list[DataFile]:
    return [f for f in done.data_files(plan, "documents") if not periods.isdisjoint(f.periods)]


def _stored_evidence(plan: Plan, done: Receipts) -> list[tuple[DataFile, set[int]]]:
    periods = _evidence(_undecided(plan, done))
    return [(file, periods) for file in _stored(plan, done, periods)]


def _details(
    file: DataFile, periods: set[int], plan: Plan, *more: str
) -> Iterator[tuple[pa.Table, Any]]:
    """What linking knows of a file's documents of some periods, with their numbers."""
    numbers, path = _stored_numbers(file), plan.workspace.path(layout.DETAILS, file.name)
    for rows in plan.folder.scan(path, [*_DESCRIBED, "period", *more], whole=True):
        own, numbers = np.split(numbers, [len(rows)])
        if (chosen := np.isin(rows["period"], list(periods))).any():
            yield rows.filter(chosen), own[chosen]


def _recall(task: tuple[DataFile, set[int]], plan: Plan) -> Iterator[Output]:
    return (_blocks(rows, numbers) for rows, numbers in _details(*task, plan))


def _block_shards(plan: Plan, done: Receipts) -> list[tuple[Shard, set[int]]]:
    periods = _undecided(plan, done)
    return [(shard, periods) for shard in staging.shards(done.staged[_BLOCKS])]


def _link(task: tuple[Shard, set[int]], plan: Plan) -> Iterator[Output]:
    if (rows := task[0].read(plan.folder)) is None:
        return
    if len(rows) > _ROWS_AT_ONCE:  # Tagging is over, and the job's memory matters.
        release_models()
        release_memory()
    for part in _whole_blocks(rows.rename_columns({"slot": "block"})):
        for some, periods in _by_period(part, task[1]):
            proposals = linking.link_blocks(some, periods, plan.aliases)
            yield _PROPOSALS, put(proposals, slot=proposals["document"])


def _by_period(rows: pa.Table, periods: set[int]) -> Iterator[tuple[pa.Table, set[int]]]:
    """`rows` whole; or if a common name makes them too many, those that bear on each period."""
    if len(rows) <= 2 * _ROWS_AT_ONCE:
        yield rows, periods
        return
    own = np.asarray(linking.periods(whole(rows["published"])))
    for period in sorted(periods.intersection(np.unique(own).tolist())):
        yield rows.filter(np.isin(own, list(_evidence({period})))), {period}


def _whole_blocks(rows: pa.Table) -> Iterator[pa.Table]:
    """Even parts of a shard. Its rows come in long sorted runs, so slices beat a filter."""
    blocks, count = rows["block"].to_numpy(), -(-len(rows) // _ROWS_AT_ONCE)
    part = np.sort(blocks)[np.arange(1, count) * len(rows) // count].searchsorted(blocks, "right")
    slices = defaultdict(list)
    for start, stop in pairwise([0, *np.flatnonzero(np.diff(part)) + 1, len(rows)]):
        slices[part[start]].append(rows[start:stop])
    return (pa.concat_tables(some).combine_chunks() for some in slices.values())


def _waiting(plan: Plan, done: Receipts) -> Iterator[Shard]:
    """Tonight's documents, about a data file to a shard: part of a period, or a few small ones."""
    files, counts = done.staged[_WAITING], done.counts["periods"]
    tasks = min(plan.job.workers, staging.size_of(files) // _SMALLEST_TASK) or 1
    share, groups = min(-(-counts.total() // tasks), data_files.FULL_ROWS), list[list[int]]()
    for period in sorted(counts, key=lambda period: period % _PERIODS):
        last = groups[-1] if groups else []
        is_small = max(counts[period], sum(map(counts.__getitem__, last))) < data_files.PERIOD_ROWS
        if last and (is_small or (period - last[-1]) % _PERIODS == 0):
            last.append(period)
        else:
            groups.append([period])
    ranges = [
        (some[0] % _PERIODS << _NUMBER_BITS, (some[-1] % _PERIODS + 1 << _NUMBER_BITS) - 1)
        for some in groups
    ]
    for some, shard in zip(groups, staging.cut(files, ranges), strict=True):
        parts = -(-sum(map(counts.__getitem__, some)) // share)
        yield from staging.shards(shard.files, parts, shard.low, shard.high)


def _tasks(plan: Plan, done: Receipts) -> list[tuple[Shard | DataFile, Shard, set[int]]]:
    periods = _undecided(plan, done)
    shards, stored = list(_waiting(plan, done)), _stored(plan, done, periods)
    ranges = [(shard.low, shard.high) for shard in shards]
    ranges += [(-1 - file.origins[1], -1 - file.origins[0]) for file in stored]
    proposals = staging.cut(done.staged[_PROPOSALS], ranges)
    return [(*pair, periods) for pair in zip([*shards, *stored], proposals, strict=True)]  # type: ignore[misc]


def _apply(task: tuple[Shard | DataFile, Shard, set[int]], plan: Plan) -> Iterator[Batch | Output]:
    source, shard, periods = task
    if len(periods) > 1:  # A shard seldom fits the gaps that the last one left.
        release_memory()
    proposals = (shard.read(plan.folder) or linking.PROPOSALS.empty_table()).sort_by("document")
    proposals = proposals.select(linking.PROPOSALS.names)
    owners = proposals["document"].to_numpy()

    def links(rows: pa.Table, numbers: Any) -> pa.Array:
        starts, stops = owners.searchsorted(numbers), owners.searchsorted(numbers, "right")
        lengths = stops - starts
        own = np.repeat(starts - lengths.cumsum() + lengths, lengths) + np.arange(lengths.sum())
        documents = put(rows.select(_DESCRIBED), document=pa.array(numbers))
        return linking.choose(documents, proposals.take(own), plan.aliases)

    if isinstance(source, Shard):
        pieces = (piece for table in source.scan(plan.folder) for piece in table.to_batches())
        for some in batches(pieces, _size, _LINKED_AT_ONCE):
            rows = pa.Table.from_batches(some)
            rows = put(rows, links=links(rows, rows["slot"].to_numpy())).drop_columns("slot")
            step = -(-len(rows) * _BATCH_BYTES // max(sum(map(_size, some)), _BATCH_BYTES))
            yield from (_linked(rows[at : at + step]) for at in range(0, len(rows), step))
        return
    stored = _details(source, periods, plan, "links")
    if all(links(rows, own).equals(whole(rows["links"])) for rows, own in stored):
        return
    numbers = _stored_numbers(source)
    for rows in data_files.scan(plan.workspace, source):
        own, numbers = np.split(numbers, [len(rows)])
        chosen = np.isin(rows["period"], list(periods))
        both = pa.concat_arrays([whole(rows["links"]), links(rows.filter(chosen), own[chosen])])
        at = np.where(chosen, len(rows) + chosen.cumsum() - 1, np.arange(len(rows)))
        yield _relinked(rows, both.take(at))
    yield Counter([("retired", source.name)])


def _relinked(rows: pa.Table, links: pa.Array) -> Batch:
    """Stored documents with new links, and `change` for those whose mentions then differ."""
    linked, differs = _linked(put(rows, links=links)).rows, np.zeros(len(rows), bool)
    old, new = (whole(table["mentions"]) for table in (rows, linked))
    for name in ("entity_id", "type"):
        other = pc.not_equal(old.flatten().field(name), new.flatten().field(name))
        differs[pc.list_parent_indices(old).filter(other)] = True
    change = pc.if_else(differs, "changed", None)
    return Batch(put(linked, change=change, before=pa.nulls(len(rows), pa.int64())))


def _linked(rows: pa.Table) -> Batch:
    """The documents, with each mention's entity and type those of its name's link."""
    count("documents_linked", len(rows))
    place, lists = name_of_each_mention(rows), whole(rows["mentions"])
    mentions = pa.Table.from_struct_array(lists.flatten())
    links = whole(rows["links"]).flatten()
    entity, type = (links.field(name).take(place) for name in ("entity_id", "type"))
    mentions = put(mentions, entity_id=entity, type=pc.coalesce(type, mentions["type"]))
    offsets = pc.subtract(lists.offsets, lists.offsets[0])
    linked = pa.ListArray.from_arrays(offsets, whole(mentions.to_struct_array()))
    return Batch(put(rows, mentions=linked))
