"""Beam's local runner, made safe to leave alone. All that leans on Beam's insides is here.

As it comes, it opens unauthenticated ports on every interface, waits for ever on a dead worker,
and leaves its workers running when the driver is killed. tests/pipelines/extract/test_local.py
fails if a release of Beam gets round any of these mends.
"""

import bz2
import contextlib
import inspect
import logging
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any
from unittest import mock

import apache_beam as beam
import grpc
from apache_beam.internal import cloudpickle_pickler
from apache_beam.options.pipeline_options import DirectOptions, PipelineOptions, TypeOptions
from apache_beam.portability.api import beam_fn_api_pb2
from apache_beam.runners.portability import local_job_service
from apache_beam.runners.portability.fn_api_runner import worker_handlers
from apache_beam.runners.portability.fn_api_runner.fn_runner import BundleManager, FnApiRunner
from apache_beam.runners.worker import data_plane
from apache_beam.transforms import userstate
from apache_beam.transforms.core import CallableWrapperDoFn

from onoma.pipelines.extract.worker import Worker, can_fork

_TICK_SECONDS = 0.2


class WorkerDied(OSError):
    """A worker process ended before its work did."""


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
    direct.direct_num_workers = workers
    direct.direct_running_mode = "multi_processing" if workers > 1 else "in_memory"
    options.view_as(TypeOptions).pipeline_type_check = False  # It would only delay the start.
    outcome: queue.Queue[Any] = queue.Queue()

    def drive() -> None:
        try:
            outcome.put(pipeline.run())
        except BaseException as error:
            outcome.put(error)

    if workers > 1:
        _hush_broken_connections()
        if can_fork():
            warm_up()
    with _on_loopback(), _brisk(), _own_workers(workers * (workers > 1), inherit, outcome.put):
        pipeline = beam.Pipeline(FnApiRunner(), options)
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


@cache
def _hush_broken_connections() -> None:
    """When a worker goes, each of the runner's threads dies of it, even after the run."""
    report = threading.excepthook

    def hook(fault: threading.ExceptHookArgs) -> None:
        if not issubclass(fault.exc_type, grpc.RpcError):
            report(fault)

    def is_news(record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], grpc.RpcError))

    threading.excepthook = hook
    # The thread that reads a worker's data also logs the error before it dies.
    logging.getLogger(data_plane.__name__).addFilter(is_news)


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


@contextlib.contextmanager
def _on_loopback() -> Iterator[None]:
    make_server = grpc.server

    def server(*arguments: Any, **keywords: Any) -> Any:
        made = make_server(*arguments, **keywords)
        listen = made.add_insecure_port
        made.add_insecure_port = lambda address: listen(address.replace("[::]", "127.0.0.1"))
        return made

    with mock.patch.object(grpc, "server", server):
        yield


@contextlib.contextmanager
def _own_workers(
    count: int, inherit: Sequence[int], fail: Callable[[Exception], None]
) -> Iterator[None]:
    """Give Beam our workers where it would start its own, report a death, and stop them all."""
    started: list[Worker] = []
    ended = threading.Event()

    def start(_: str, shell: bool, env: dict[str, str]) -> Any:
        worker = next(idle)

        def wait() -> None:
            if (code := worker.serve(env)) and not ended.is_set():
                how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
                fail(WorkerDied(f"a worker {how}; if memory ran out, lower --workers"))

        return SimpleNamespace(wait=wait, poll=lambda: 0, returncode=0)

    with mock.patch.object(local_job_service, "subprocess", SimpleNamespace(Popen=start)):
        try:
            # Before the runner has threads and ports, which a fork would break.
            started.extend(Worker(inherit) for _ in range(count))
            idle = iter(started)
            yield
        finally:
            ended.set()
            for worker in started:
                worker.stop()
