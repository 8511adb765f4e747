"""Beam's local runner, made safe to leave alone. This and `bundles` lean on Beam's insides.

With its own workers, it opens unauthenticated ports on every interface, waits for ever on a dead
worker, and leaves them running when the driver is killed. tests/pipelines/extract/test_local.py
fails if a release of Beam gets round ours.
"""

import bz2
import contextlib
import inspect
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any
from unittest import mock

import apache_beam as beam
from apache_beam.internal import cloudpickle_pickler
from apache_beam.options.pipeline_options import (
    DirectOptions,
    PipelineOptions,
    SetupOptions,
    TypeOptions,
)
from apache_beam.portability.api import beam_fn_api_pb2
from apache_beam.runners.portability.fn_api_runner import worker_handlers
from apache_beam.runners.portability.fn_api_runner.fn_runner import BundleManager
from apache_beam.transforms import userstate
from apache_beam.transforms.core import CallableWrapperDoFn

from onoma.pipelines.extract.bundles import Dispatcher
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
    with _brisk(), contextlib.ExitStack() as running:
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


@contextlib.contextmanager
def _brisk() -> Iterator[None]:
    """Spare the runner the work that takes most of a small job, and that ours never needs."""
    usual, process = userstate.get_dofn_specs, BundleManager.process_bundle
    remembering = SimpleNamespace(compress=cache(bz2.compress), decompress=cache(bz2.decompress))

    def specs(step: Any) -> Any:
        # Another thread may be running a pipeline of its own, which does use them.
        is_plain = isinstance(step, CallableWrapperDoFn) and inspect.isfunction(step.process)
        is_ours = type(step).__module__.startswith("onoma.")
        return (set(), set()) if is_plain or is_ours else usual(step)

    def unless_empty(
        self: Any, inputs: Any, outputs: Any, timers: Any, *more: Any, **named: Any
    ) -> Any:
        if timers or any(map(any, inputs.values())):
            return process(self, inputs, outputs, timers, *more, **named)
        return beam_fn_api_pb2.InstructionResponse(), []

    with (
        # It reads the signature of each method of each step eight times, for state and timers.
        mock.patch.object(userstate, "get_dofn_specs", specs),
        # Every worker gets a bundle of every stage, though half of them have no input.
        mock.patch.object(BundleManager, "process_bundle", unless_empty),
        # It packs and unpacks the same few pickles hundreds of times.
        mock.patch.object(cloudpickle_pickler, "bz2", remembering),
        # Each view makes a parser, though all share one set of values.
        mock.patch.object(PipelineOptions, "view_as", cache(PipelineOptions.view_as)),
        # Weighing a side input for this cache takes longer than fetching it again.
        mock.patch.object(worker_handlers, "STATE_CACHE_SIZE_MB", 0),
    ):
        yield
