"""What the stages that work on an output folder share: the run's plan, and a way to write.

A step is a plain function that yields rows with the name of where they go, and counts. Rows for a
table become data files and any others staged files. Only the receipts cross the runner, and a file
counts only if its receipt arrives, so a retried bundle doubles nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

import apache_beam as beam
import pyarrow as pa
from apache_beam.pvalue import AsList, AsSingleton, PCollection
from apache_beam.transforms.window import GlobalWindows

from onoma.common.errors import OnomaError
from onoma.tables import layout, staging
from onoma.tables.data_files import DataFile, DataWriter
from onoma.tables.schemas import TABLES
from onoma.tables.staging import StagedFile
from onoma.transforms.coders import Outputs, holding
from onoma.transforms.counters import count
from onoma.transforms.job import Job
from onoma.transforms.planning import Plan, make_plan

Counts = Counter[tuple[str, Any]]
"""Keyed by what is counted and by a name, such as ("rejected", "cut_off")."""
Receipt = StagedFile | DataFile | Counts
Output = tuple[str, pa.Table] | Receipt
_Transform = TypeVar("_Transform")
_SMALL_RUN = 1 << 30
"""Bytes to read. So few are not worth compressing on their way to a local disk."""


class Receipts:
    """All that the earlier steps of a run have written and counted."""

    def __init__(self, receipts: Iterable[Receipt]) -> None:
        self.written: list[DataFile] = []
        self.staged: dict[str, list[StagedFile]] = defaultdict(list)
        self.counts: dict[str, Counter[Any]] = defaultdict(Counter)
        for receipt in receipts:
            if isinstance(receipt, DataFile):
                self.written.append(receipt)
            elif isinstance(receipt, StagedFile):
                self.staged[receipt.channel].append(receipt)
            else:
                for (group, name), amount in receipt.items():
                    self.counts[group][name] += amount

    def data_files(self, plan: Plan, *kinds: str) -> list[DataFile]:
        """The data files as they now stand: those of earlier runs that stay, and the new."""
        kept = (file for file in plan.before.data_files if file.name not in self.counts["retired"])
        return [file for file in (*kept, *self.written) if not kinds or file.kind in kinds]


class Writer:
    """Writes what one bundle of a step yields."""

    def __init__(self, plan: Plan, durable: bool = False) -> None:
        self.plan, self.durable = plan, durable
        self._files: dict[str, DataWriter] = {}
        self._staging = self._new_staging()
        self._counts: Counts = Counter()

    def add(self, output: Any) -> list[Receipt]:
        if isinstance(output, Counter):
            self._counts.update(output)
            return []
        if not isinstance(output, tuple):
            return [output]
        channel, rows = output
        kind, _, met_in = channel.partition(" of run ")
        if kind not in TABLES and kind != layout.TOMBSTONES:
            self._staging.add(channel, rows)
            # What outlasts a killed run is loaded a file to a task, so those files stay small.
            limit = staging.RUN_BYTES if self.durable else staging.FILE_BYTES
            return self._stage() if self._staging.size >= limit else []
        count(f"written_{kind.rpartition('/')[2]}", len(rows))
        writer, closed = self._files.get(channel), []
        if not writer or writer.is_full or not writer.suits(rows):
            closed = writer.close() if writer else []
            writer = self._files[channel] = DataWriter(self.plan.workspace, kind, int(met_in or 0))
        writer.add(rows)
        return [*closed]

    def close(self) -> list[Receipt]:
        written = [file for writer in self._files.values() for file in writer.close()]
        return [*written, *self._stage(), *([self._counts] if self._counts else [])]

    def _stage(self) -> list[Receipt]:
        full, self._staging = self._staging, self._new_staging()
        return [*full.close()]

    def _new_staging(self) -> staging.StagingWriter:
        is_one_of_many = self.durable and self.plan.listing.to_read.total > _SMALL_RUN
        return staging.StagingWriter(self.plan.workspace, self.durable, is_one_of_many)


class Run:
    """One run's part of a graph: its plan, and the receipts of the steps so far."""

    def __init__(self, pipeline: beam.Pipeline, job: Job | Plan) -> None:
        self.job = job.job if isinstance(job, Plan) else job
        self.planned = pipeline | "Job" >> beam.Create([job]) | "Plan" >> beam.Map(_plan)
        self.plan = AsSingleton(self.planned)
        self._receipts: list[PCollection[Receipt]] = []

    def then(self, label: str, work: Callable[[Plan, Receipts], Iterable[Any]]) -> PCollection[Any]:
        """What `work` yields, once, after all the steps so far."""
        return self.planned | label >> beam.FlatMap(_after, work, *map(AsList, self._receipts))

    def spread(
        self,
        label: str,
        divide: Callable[[Plan, Receipts], Iterable[Any]],
        work: Callable[[Any, Plan], Iterable[Any]],
    ) -> PCollection[Any]:
        """What `work` yields for each task that `divide` gives, on any worker."""
        tasks = self.then(f"{label}: divide", lambda plan, done: enumerate(divide(plan, done)))
        return self.deal(label, tasks, work)

    def deal(
        self, label: str, tasks: PCollection[Any], work: Callable[[Any, Plan], Iterable[Any]]
    ) -> PCollection[Any]:
        """What `work` yields for each task, given with a key of its own.

        `Reshuffle` would add five steps, and a small job spends most of its time on making steps.
        """
        dealt = tasks | f"{label}: deal" >> beam.GroupByKey()
        return dealt | label >> beam.FlatMap(_on_tasks, work, self.plan)

    def write(
        self, label: str, outputs: PCollection[Any], writer: Callable[[Plan], Any] = Writer
    ) -> None:
        """Write `outputs`, for the later steps."""
        self._receipts.append(outputs | f"{label}: write" >> beam.ParDo(_Write(writer), self.plan))

    def step(
        self,
        label: str,
        divide: Callable[[Plan, Receipts], Iterable[Any]],
        work: Callable[[Any, Plan], Iterable[Output]],
    ) -> None:
        self.write(label, holding(Outputs, self.spread(label, divide, work)))

    def split(self, label: str, outputs: PCollection[Any], kind: type) -> PCollection[Any]:
        """Write those of `outputs` that are for a writer, and give the rest, all of one kind."""
        sort = beam.FlatMap(_sort).with_outputs("write", main="rest")
        ways = holding(Outputs, outputs) | f"{label}: sort" >> sort
        self.write(label, holding(Outputs, ways.write))
        return holding(kind, ways.rest)


def upstream(collection: Any, kind: type[_Transform]) -> _Transform | None:
    """The nearest transform of a kind that `collection` has come through."""
    while producer := getattr(collection, "producer", None):
        enclosing = [producer]
        while enclosing[-1].parent:
            enclosing.append(enclosing[-1].parent)
        if found := [one.transform for one in enclosing if isinstance(one.transform, kind)]:
            return found[0]
        # Inside a stage of ours, the main input may be the plan and not what the stage was given.
        ours = (one for one in enclosing if type(one.transform).__module__.startswith(__package__))
        collection = next(iter(next(ours, producer).inputs), None)
    return None


class StartsRun(beam.PTransform[Any, Any]):
    """A transform that plans a run, which the transforms after it then take part in."""

    run: Run


def run_of(collection: Any, needed_by: object = None) -> Run | None:
    """The run that `collection` belongs to. OnomaError if there is none and one is needed."""
    start = upstream(collection, StartsRun)
    if not start and needed_by:
        raise OnomaError(
            f"{type(needed_by).__name__} works in the output folder, so begin the chain with "
            "ListInputs(inputs, output); or leave it out, and WriteEntityTables does its work"
        )
    return start.run if start else None


class _Write(beam.DoFn):
    def __init__(self, make: Callable[[Plan], Any]) -> None:
        self.make, self.writer = make, None

    def start_bundle(self) -> None:
        # A bundle that failed must leave nothing for the next.
        self.writer = None

    def process(self, element: Any, plan: Plan) -> Iterable[Any]:
        writer = self.writer = self.writer or self.make(plan)
        return writer.add(element)

    def finish_bundle(self) -> Iterator[Any]:
        writer, self.writer = self.writer, None
        yield from map(GlobalWindows.windowed_value, writer.close() if writer else ())


def _plan(job: Job | Plan) -> Plan:
    return job if isinstance(job, Plan) else make_plan(job)


def _after(plan: Plan, work: Callable[[Plan, Receipts], Any], *receipts: Any) -> Any:
    return work(plan, Receipts(chain(*receipts)))


def _sort(output: Any) -> Iterator[Any]:
    is_written = isinstance(output, tuple | Counter | StagedFile)
    yield beam.pvalue.TaggedOutput("write", output) if is_written else output


def _on_tasks(group: Any, work: Callable[[Any, Plan], Any], plan: Plan) -> Iterator[Any]:
    for task in group[1]:
        yield from work(task, plan)
