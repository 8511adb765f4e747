"""Runs a job on this machine."""

import contextlib
import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from apache_beam.options.pipeline_options import PipelineOptions

from onoma import archives
from onoma.common.errors import OnomaError
from onoma.pipelines.extract import graph
from onoma.pipelines.extract.local import run_locally
from onoma.tables import attempts, commit, layout
from onoma.tables.commit import Commit
from onoma.tables.layout import Workspace
from onoma.transforms import progress
from onoma.transforms.job import Job, now
from onoma.transforms.planning import Plan, make_plan
from onoma.transforms.reading import warm_up

_COST_A_WORKER = 40 << 20
"""Working on this much takes about a second, which is what a worker's start costs."""
_TEXT_TO_COST = 10
"""A byte of plain or compressed text is about this much more work than a byte of HTML."""
_LOOSE_PAGE = 500_000
_RAISED = re.compile(
    r"^(?:[\w.]+\.)?(?:OnomaError|InputError|OSError|PermissionError|FileNotFoundError): "
    r"(.*?)(?: \[while running .*)?$",
    re.MULTILINE,
)

Watcher = Callable[[Plan, Counter[str]], None]


class RunFailed(OnomaError):
    """The run stopped for a reason outside Onoma, such as a full disk. The next one resumes."""

    exit_code = 1


def extract(
    job: Job,
    options: PipelineOptions | None = None,
    watch: Watcher = lambda plan, counts: None,
    all_workers: bool = False,
) -> dict[str, Any]:
    """Bring the tables up to date, and give the run's report.

    A small job gets fewer workers than it may have, unless `all_workers`. `watch` is told of
    the progress a few times a second.
    """
    folder = job.output
    if not folder.exists(layout.CLAIM):
        archives.list_files(job.inputs)  # A mistyped input must not leave a new folder behind.
    commit.claim(folder)
    with commit.lock(folder) as descriptors, _attempt(job) as started, progress.meter() as meter:
        plan = make_plan(job, started)
        watch(plan, meter.counts())
        try:
            run_locally(
                lambda pipeline: graph.extract(pipeline, plan),
                options or PipelineOptions([]),
                job.workers if all_workers else _workers_worth_starting(plan),
                [*descriptors, meter.descriptor],
                lambda: watch(plan, meter.counts()),
                lambda: warm_up(plan),
            )
        except Exception as error:
            # A rival's commit sweeps this run's files away, which shows as any error at all.
            if not commit.existing(folder, plan.run, job.token) and folder.is_local:
                attempts.sweep(plan.workspace)
            if reason := _reason(error):
                raise RunFailed(f"{reason}; run again to resume") from error
            raise
        watch(plan, meter.counts())
        return Commit.read(folder, plan.run).report


@contextlib.contextmanager
def _attempt(job: Job) -> Iterator[datetime.datetime]:
    """Clear up after killed runs, and record why this one stops, if it does. Gives its start."""
    folder, started = job.output, now()
    run = layout.last_run(folder) + 1
    if folder.is_local:  # and locked, so no other run is alive
        attempts.sweep(Workspace(folder, run))
        for path, record in attempts.records(folder).items():
            if record["status"] == attempts.UNFINISHED:
                folder.write_json(path, record | {"status": attempts.KILLED})
    try:
        yield started
    except (Exception, KeyboardInterrupt) as error:
        status = attempts.FAILED if isinstance(error, Exception) else attempts.INTERRUPTED
        with contextlib.suppress(OSError):  # The disk may be full.
            job.record(run, started, status, error=_reason(error) or type(error).__name__)
        raise


def _workers_worth_starting(plan: Plan) -> int:
    cost, files = plan.listing.to_read.total, plan.listing.counts
    cost *= 1 if cost < _LOOSE_PAGE * (files["new"] + files["changed"]) else _TEXT_TO_COST
    if plan.retags or plan.renames:
        cost += sum(file.size for file in plan.before.of("documents")) * _TEXT_TO_COST // 2
    return max(min(cost // _COST_A_WORKER, plan.job.workers), 1)


def _reason(error: BaseException) -> str | None:
    """The one line of a fault that a user can mend. From a worker it comes as a traceback."""
    if isinstance(error, OSError | OnomaError):
        return str(error).partition(" [while running")[0]
    found = _RAISED.findall(str(error))
    return found[-1] if found else None
