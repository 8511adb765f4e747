"""Beam's local runner, made safe to leave alone. `bundles` and `shortcuts` lean on its insides.

With its own workers, it opens unauthenticated ports on every interface, waits for ever on a dead
worker, and leaves them running when the driver is killed. tests/pipelines/extract/test_local.py
fails if a release of Beam gets round ours.
"""

import contextlib
import queue
import threading
from collections.abc import Callable, Sequence
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import (
    DirectOptions,
    PipelineOptions,
    SetupOptions,
    TypeOptions,
)

from onoma.pipelines.extract.bundles import Dispatcher
from onoma.pipelines.extract.shortcuts import brisk
from onoma.pipelines.extract.worker import Worker, can_fork

_TICK_SECONDS = 0.2


def run_locally(
    build: Callable[[beam.Pipeline], object],
    options: PipelineOptions,
    workers: int = 1,
    inherit: Sequence[int] = (),
    tick: Callable[[], None] = lambda: None,
    warm_up: Callable[[], None] = lambda: None,
) -> Any:
    """Run the pipeline that `build` makes: in this process, or if `workers` is more in that many.

    Workers `inherit` the given file descriptors, and where they can be forked, all that `warm_up`
    loads. `tick` is called a few times a second.
    """
    direct = options.view_as(DirectOptions)
    direct.direct_num_workers, direct.direct_running_mode = 1, "in_memory"
    options.view_as(SetupOptions).pickle_library = "default"  # A worker knows no other.
    options.view_as(TypeOptions).pipeline_type_check = False  # It would only delay the start.
    outcome: queue.Queue[Any] = queue.Queue()

    def drive() -> None:
        try:
            outcome.put(pipeline.run())
        except BaseException as error:
            outcome.put(error)

    if workers > 1 and can_fork():
        warm_up()
    with brisk(), contextlib.ExitStack() as running:
        # Before the runner has threads, which a fork would break.
        started = [
            running.enter_context(contextlib.closing(Worker(inherit, outcome.put)))
            for _ in range(workers * (workers > 1))
        ]
        pipeline = beam.Pipeline(Dispatcher([worker.ask for worker in started]), options)
        build(pipeline)
        # A thread, because the runner's waits cannot be interrupted.
        threading.Thread(target=drive, daemon=True).start()
        while True:
            try:
                result = outcome.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                tick()
                continue
            if isinstance(result, BaseException):
                raise result
            return result
