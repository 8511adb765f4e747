"""Spares Beam the work that takes most of a small job, and that ours never needs."""

import bz2
import contextlib
import inspect
from collections.abc import Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any
from unittest import mock

from apache_beam.internal import cloudpickle_pickler
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.portability.api import beam_fn_api_pb2
from apache_beam.runners.portability.fn_api_runner import worker_handlers
from apache_beam.runners.portability.fn_api_runner.fn_runner import BundleManager
from apache_beam.transforms import userstate
from apache_beam.transforms.core import CallableWrapperDoFn


@contextlib.contextmanager
def brisk() -> Iterator[None]:
    """Meanwhile, Beam takes the shortcuts. The driver and each worker enter it."""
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
