"""A worker process of the local runner: Beam's own, made to end with its driver."""

import contextlib
import fcntl
import gc
import json
import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from onoma.common.garbage import rare_collections, release_memory
from onoma.pipelines.extract import footprint

_PULSE_SECONDS = 0.2
# The workers fill the cores already, so a library's own threads would only get in their way.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def can_fork() -> bool:
    """Another thread, such as an object store's, may hold a lock; so may macOS's own libraries."""
    # A worker of `multiprocessing`'s pools may not use it for children.
    if sys.platform != "linux" or multiprocessing.current_process().daemon:
        return False
    # Python does not count gRPC's threads, and a worker needs that library in working order.
    with contextlib.suppress(OSError):  # A thread has just ended.
        names = [path.read_bytes() for path in Path("/proc/self/task").glob("*/comm")]
        return threading.active_count() == 1 and not any(b"grpc" in name for name in names)
    return False


class Worker:
    """The driver's handle on a worker, which waits to be told where the runner listens.

    A forked one shares the driver's modules, models and kernels, and so starts at no cost.
    """

    def __init__(self, inherit: Sequence[int]) -> None:
        orders, own_end = os.pipe()
        self._orders = os.fdopen(own_end, "wb", buffering=0)
        self._process: Any
        if can_fork():
            release_memory()
            gc.freeze()  # A collection would write to every shared page.
            fork = multiprocessing.get_context("fork")
            self._process = fork.Process(target=main, args=(os.getpid(), orders))
            self._process.start()
            gc.unfreeze()
        else:
            # -P: a file in the user's folder must not be taken for a library.
            command = [sys.executable, "-P", "-m", __name__, str(os.getpid()), str(orders)]
            environment = _ONE_THREAD | os.environ
            self._process = subprocess.Popen(command, env=environment, pass_fds=[*inherit, orders])
        os.close(orders)

    def serve(self, environment: dict[str, str]) -> int:
        """Set it to work, and give its exit code."""
        with contextlib.suppress(BrokenPipeError):
            self._orders.write(f"{json.dumps(environment)}\n".encode())
        return self._wait()

    def stop(self) -> None:
        self._process.kill()
        self._wait()
        self._orders.close()

    def _wait(self) -> int:
        if isinstance(self._process, subprocess.Popen):
            return self._process.wait()
        self._process.join()
        return self._process.exitcode or 0


@rare_collections()
def main(driver: int, orders: int) -> NoReturn:
    """Serve the process `driver`, which writes Beam's settings to the descriptor `orders`."""
    # Ctrl-C reaches the whole process group. The driver answers it, and stops the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A forked one has the handler of its driver.
    threading.Thread(target=_follow, args=(driver,), daemon=True).start()
    # A failed bundle's error goes to the driver, which says it once.
    logging.disable(logging.CRITICAL)
    footprint.prepare()
    compile_in_turn()
    import grpc
    from apache_beam.runners.worker import sdk_worker_main

    # A proxy from the environment must not be asked for the driver's ports.
    os.environ.update(
        json.loads(os.fdopen(orders).readline() or os._exit(1)), no_grpc_proxy="localhost"
    )
    try:
        with open(os.devnull, "w") as nowhere, contextlib.redirect_stderr(nowhere):
            sdk_worker_main.main([])
    except grpc.RpcError:
        os._exit(1)
    # Every file is closed by now, and tearing down the interpreter would only hold the driver up.
    os._exit(0)


def _follow(driver: int) -> None:
    while os.getppid() == driver:
        time.sleep(_PULSE_SECONDS)
    os._exit(1)


def compile_in_turn() -> None:
    """From now on, compile no kernel while another process on this machine is compiling one.

    Workers start together and need the same kernels. Numba looks in its disk cache after taking
    its compiler lock, so if that lock spans processes, one compiles and the rest load its work.
    """
    from numba.core import event

    class Turns(event.Listener):
        def __init__(self) -> None:
            # Any file that all the workers see will do, and this one exists even when read-only.
            self.file = os.open(__file__, os.O_RDONLY)
            self.threads = threading.RLock()
            self.depth = 0

        def on_start(self, _: Any) -> None:
            self.threads.acquire()
            self.depth += 1
            if self.depth == 1:
                fcntl.flock(self.file, fcntl.LOCK_EX)

        def on_end(self, _: Any) -> None:
            self.depth -= 1
            if self.depth == 0:
                fcntl.flock(self.file, fcntl.LOCK_UN)
            self.threads.release()

    event.register("numba:compiler_lock", Turns())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
