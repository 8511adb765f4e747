"""Has worker processes do the bundles of Beam's in-memory runner, over a pipe each.

Beam's own processes talk gRPC, on open ports, and a job of seconds spends a twentieth of its time
on that. Here a bundle goes with its stage and its input, the worker asks for side inputs as it
needs them, and the output comes back at the end. State and timers, which no step uses, cannot.
"""

import contextlib
import traceback
from collections.abc import Callable, Sequence
from copy import copy
from multiprocessing.connection import Connection
from types import SimpleNamespace
from typing import Any

from apache_beam.portability.api import beam_fn_api_pb2 as fn_api
from apache_beam.runners.portability.fn_api_runner.fn_runner import FnApiRunner
from apache_beam.runners.portability.fn_api_runner.worker_handlers import EmbeddedWorkerHandler

from onoma.pipelines.extract.shortcuts import brisk

Ask = Callable[[object], Any]
"""Sends a worker a message, and gives its answer."""


class Dispatcher(FnApiRunner):
    """The runner, with a worker behind each of its handlers. With none, it does all itself."""

    def __init__(self, workers: Sequence[Ask]) -> None:
        super().__init__()
        self._workers = workers

    def run_stages(self, *arguments: Any) -> Any:
        self._num_workers = len(self._workers) or 1
        return super().run_stages(*arguments)

    def _get_bundle_manager(self, stage: Any) -> Any:
        for handler, ask in zip(stage.worker_handlers, self._workers, strict=False):
            handler.worker = _Proxy(handler, stage.process_bundle_descriptor, ask)
        stage = copy(stage)
        stage._worker_handlers = _InTurn(stage.worker_handlers)
        return super()._get_bundle_manager(stage)


class _InTurn(list[Any]):
    """Gives each bundle of a stage the next handler, whichever it asks for.

    Beam's own count is the whole process's, so beside another pipeline two could get the same.
    """

    def __getitem__(self, _: Any) -> Any:
        self.append(handler := self.pop(0))
        return handler


class _Proxy:
    """Stands for a handler's `SdkWorker` during one stage."""

    def __init__(self, handler: Any, stage: Any, ask: Ask) -> None:
        self.handler, self.stage, self.ask = handler, stage, ask

    def do_instruction(self, request: Any) -> Any:
        channel = self.handler.data_conn
        bundle = request.SerializeToString(), self.stage.SerializeToString()
        answer = self.ask((*bundle, _taken(channel.inverse())))
        while isinstance(answer, bytes):
            answer = self.ask(self.handler.state.get_raw(fn_api.StateKey.FromString(answer)))
        channel._inputs += fn_api.Elements.FromString(answer[1]).data
        return fn_api.InstructionResponse.FromString(answer[0])


@brisk()
def serve(driver: Connection) -> None:
    """Do the bundles that come from a `Dispatcher`, until EOFError."""

    def side_input(key: Any, _: None) -> Any:
        driver.send(key.SerializeToString())
        return driver.recv()

    stages: dict[str, Any] = {}
    state = SimpleNamespace(get_raw=side_input, process_instruction_id=contextlib.nullcontext)
    manager: Any = SimpleNamespace(_process_bundle_descriptors=stages)
    handler: Any = EmbeddedWorkerHandler(None, state, None, manager)  # type: ignore[arg-type]
    while True:
        request, stage, inputs = driver.recv()
        stage = fn_api.ProcessBundleDescriptor.FromString(stage)
        stages[stage.id] = stage
        handler.data_conn.inverse()._inputs += fn_api.Elements.FromString(inputs).data
        try:
            response = handler.worker.do_instruction(fn_api.InstructionRequest.FromString(request))
        except Exception:
            response = fn_api.InstructionResponse(error=traceback.format_exc())
        driver.send((response.SerializeToString(), _taken(handler.data_conn)))


def _taken(channel: Any) -> bytes:
    """All that waits in an `InMemoryDataChannel`, which is left empty."""
    waiting, channel._inputs = channel._inputs, []
    encoded: bytes = fn_api.Elements(data=waiting).SerializeToString()
    return encoded
