"""The stages from inputs to articles."""

import contextlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import apache_beam as beam
from apache_beam.pvalue import PBegin, PCollection

from onoma import archives
from onoma.archives import ReadSettings, Record, Unit
from onoma.models.batches import batches
from onoma.tables import attempts, identity
from onoma.tables.folder import Folder
from onoma.transforms import captures, progress, tasks
from onoma.transforms.batch import Batch, Origin, by_language
from onoma.transforms.captures import Records, Work
from onoma.transforms.coders import holding
from onoma.transforms.counters import count
from onoma.transforms.job import Job
from onoma.transforms.planning import Plan
from onoma.transforms.steps import Run, StartsRun

_WORK_BYTES, _SAMPLE_BYTES = 32 << 20, 1 << 20
Inputs = Sequence[str | os.PathLike[str]] | str | os.PathLike[str]


class ListInputs(StartsRun):
    """Starts a run on the folder `output`, and gives the `Work` that earlier runs have not done.

    `options` are the fields of `Job`, such as `language="el"` or `prune=True`. The stages after
    this one take their settings from the run, and need no arguments.
    """

    def __init__(
        self, inputs: Inputs | Job | Plan, output: str | os.PathLike[str] = "", **options: Any
    ) -> None:
        super().__init__()
        if not isinstance(inputs, Job | Plan) and not output:
            raise TypeError("ListInputs needs the output folder, to tell which inputs are new")
        self.job = (
            inputs
            if isinstance(inputs, Job | Plan)
            else Job(_names(inputs), Folder.at(output), **options)
        )

    def expand(self, start: PBegin) -> PCollection[Work]:
        self.run = run = Run(start.pipeline, self.job)
        divided = run.spread("Divide", lambda plan, _: plan.listing.to_read.stretches, _divide)
        return run.split("Resume", run.deal("Begin", divided, _begin), Work)


class ReadArchives(beam.PTransform[Any, Any]):
    """Reads files, folders, globs and URLs of every format that Onoma knows, as `Records`.

    With `inputs` it starts a pipeline. Without, it follows `ListInputs`.
    Only references are shuffled. Counters: `bytes_read`, `records`.
    """

    def __init__(self, inputs: Inputs = (), settings: ReadSettings | None = None):
        super().__init__()
        self.inputs, self.settings = _names(inputs), settings or ReadSettings()

    def expand(self, works: Any) -> PCollection[Records]:
        if not isinstance(works, PCollection):
            listed = works | beam.Create([self.inputs]) | beam.FlatMap(_list, self.settings)
            works = listed | beam.Reshuffle()
        return holding(Records, works | "Read" >> beam.FlatMap(_read, self.settings))


class StripMarkup(beam.PTransform[Any, Any]):
    """Turns `Records` into a `Batch` of articles, each with its `doc_id`.

    What cannot be read rides along in `Batch.rejects`. With `unique_ids`, a row's own id alone
    makes its `doc_id`. Counters: `articles`, `rejected_<reason>`, `skipped_<reason>`.
    """

    def __init__(self, settings: ReadSettings | None = None, unique_ids: bool = False) -> None:
        super().__init__()
        self.settings = settings or ReadSettings()
        self.unique_ids = unique_ids

    def expand(self, records: PCollection[Records]) -> PCollection[Batch]:
        return holding(Batch, records | "Strip" >> beam.Map(_strip, self.settings, self.unique_ids))


def warm_up(plan: Plan) -> None:
    """Load the readers, models and kernels that the run's first few records need."""
    # A fault is for the run itself to meet, and to report.
    with contextlib.suppress(Exception):
        task = plan.listing.to_read.stretches[0]
        settings = ReadSettings.from_options(_options(task, plan)[0])
        items = islice(archives.read_unit(Unit(next(tasks.files(task, plan.folder))), settings), 3)
        small = [i for i in items if isinstance(i, Record) and len(i.content) < _SAMPLE_BYTES]
        sample = captures.strip(Records([*small], Origin(None, 0, 0, False)), settings, False)
        for routed in by_language(sample, plan.models):
            if routed.recognizer:
                routed.recognizer.tag(routed.rows["text"].to_pylist())


def _names(inputs: Inputs) -> tuple[str, ...]:
    names = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    return tuple(os.fspath(name) for name in names)


def _options(task: tasks.Task, plan: Plan) -> list[dict[str, Any]]:
    return plan.listing.options.get(task.options, [{}])


def _divide(task: tasks.Task, plan: Plan) -> Iterator[tuple[str, tasks.Task]]:
    settings = ReadSettings.from_options(_options(task, plan)[0])
    divided = tasks.divide(task, plan.listing.to_read.size, plan.folder, settings)
    return ((f"{task.files.low} {number}", part) for number, part in enumerate(divided))


def _begin(task: tasks.Task, plan: Plan) -> Iterator[Any]:
    """The work of a task, or its receipts if an earlier attempt at this run finished it."""
    units = tasks.units(task, plan.folder)
    name = f"{identity.digest(plan.reader, task.options, plan.before.retry, units).hex()}.json"
    if name in plan.finished_tasks:
        progress.note(progress.READ, sum(map(captures.cost, units)))
        yield from (*attempts.load_result(plan.workspace, name), Counter([("tasks", "resumed")]))
    else:
        yield Work(units, _options(task, plan), name)


def _list(inputs: Sequence[str], settings: ReadSettings) -> Iterator[Work]:
    files = archives.list_files(inputs)
    units = (unit for file in files for unit in archives.plan_units(file, settings))
    return map(Work, batches(units, captures.cost, _WORK_BYTES))


def _read(work: Work, settings: ReadSettings) -> Iterator[Records]:
    count("bytes_read", sum(unit.size for unit in work.units))
    for records in captures.read(work, settings):
        count("records", len(records.items))
        yield records


def _strip(records: Records, settings: ReadSettings, unique_ids: bool) -> Batch:
    batch = captures.strip(records, settings, unique_ids)
    count("articles", len(batch.rows))
    for reason in batch.rejects["reason"].to_pylist():
        count(f"rejected_{reason}")
    for (group, reason), amount in batch.counts.items():
        if group == "skipped":
            count(f"skipped_{reason}", amount)
    return batch
