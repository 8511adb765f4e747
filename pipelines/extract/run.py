"""Runs a job on this machine."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from apache_beam.options.pipeline_options import PipelineOptions

from onoma import archives
from onoma.common.errors import OnomaError
from onoma.pipelines.extract import progress, unfinished
from onoma.pipelines.extract.graph import Extract
from onoma.pipelines.extract.job import Job
from onoma.pipelines.extract.local import run_locally
from onoma.pipelines.extract.plan import Plan, make_plan
from onoma.pipelines.store import commit
from onoma.pipelines.store.commit import Commit
from onoma.transforms.pieces import DOCUMENTS_KIND

_COST_A_WORKER = 100 << 20
"""Reading this much takes a second or two, which is what starting a worker costs."""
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
    listing = archives.list_files(job.inputs)
    commit.claim(job.output)
    with commit.lock(job.output) as descriptors, progress.meter() as meter:
        plan = make_plan(job, listing)
        watch(plan, meter.counts())
        try:
            run_locally(
                lambda pipeline: pipeline | Extract(job, plan),
                options or PipelineOptions([]),
                job.workers if all_workers else _workers_worth_starting(plan),
                [*descriptors, meter.descriptor],
                lambda: watch(plan, meter.counts()),
            )
        except Exception as error:
            # A rival's commit sweeps this run's files away, which shows as any error at all.
            if not commit.existing(job.output, plan.run, job.token):
                unfinished.sweep(job.output, plan.run)
            if reason := _reason(error):
                raise RunFailed(f"{reason}; run again to resume") from error
            raise
        watch(plan, meter.counts())
        return Commit.read(job.output, plan.run).report


def _workers_worth_starting(plan: Plan) -> int:
    cost = 0
    if tasks := plan.to_read:
        are_pages = tasks.total < _LOOSE_PAGE * (plan.files["new"] + plan.files["changed"])
        cost += tasks.total * (1 if are_pages else _TEXT_TO_COST)
    if plan.retags or plan.renames:
        cost += sum(piece.size for piece in plan.before.of(DOCUMENTS_KIND)) * _TEXT_TO_COST // 2
    return max(min(cost // _COST_A_WORKER, plan.job.workers), 1)


def _reason(error: Exception) -> str | None:
    """The one line of a fault that a user can mend. From a worker it comes as a traceback."""
    if isinstance(error, OSError | OnomaError | archives.InputError):
        return str(error).partition(" [while running")[0]
    found = _RAISED.findall(str(error))
    return found[-1] if found else None
