"""A worker process of the local runner, which ends with its driver."""

import contextlib
import fcntl
import gc
import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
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
    # Python does not count gRPC's threads, which an object store may have started.
    with contextlib.suppress(OSError):  # A thread has just ended.
        names = [path.read_bytes() for path in Path("/proc/self/task").glob("*/comm")]
        return threading.active_count() == 1 and not any(b"grpc" in name for name in names)
    return False


class WorkerDied(OSError):
    """A worker process ended before its work did."""


class Worker:
    """The driver's handle on a worker. `fail` is told at once if it dies at its work.

    A forked one shares the driver's modules, models and kernels, and so starts at no cost.
    """

    def __init__(self, inherit: Sequence[int], fail: Callable[[Exception], None]) -> None:
        (self._pipe, far_end), self._fail = multiprocessing.Pipe(), fail
        self._process: Any
        arguments = os.getpid(), far_end.fileno()
        if can_fork():
            release_memory()
            gc.freeze()  # A collection would write to every shared page.
            self._process = multiprocessing.get_context("fork").Process(target=main, args=arguments)
            self._process.start()
            gc.unfreeze()
        else:
            # -P: a file in the user's folder must not be taken for a library.
            command = [sys.executable, "-P", "-m", __name__, *map(str, arguments)]
            environment, kept = _ONE_THREAD | os.environ, [*inherit, far_end.fileno()]
            # Or a Ctrl-C during its imports would print a traceback.
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                self._process = subprocess.Popen(command, env=environment, pass_fds=kept)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, usual)
        far_end.close()

    def ask(self, message: object) -> Any:
        """Its answer to `message`."""
        try:
            self._pipe.send(message)
            return self._pipe.recv()
        except (EOFError, OSError):
            code = self._wait()
        how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
        # The runner would first wait for the other workers' bundles.
        self._fail(death := WorkerDied(f"a worker {how}; if memory ran out, lower --workers"))
        raise death

    def close(self) -> None:
        self._process.kill()
        self._wait()
        self._pipe.close()

    def _wait(self) -> int:
        if isinstance(self._process, subprocess.Popen):
            return self._process.wait()
        self._process.join()
        return self._process.exitcode or 0


@rare_collections()
def main(driver: int, pipe: int) -> NoReturn:
    """Do the bundles that the process `driver` sends to the descriptor `pipe`."""
    # Ctrl-C reaches the whole process group. The driver answers it, and stops the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A forked one has the handler of its driver.
    threading.Thread(target=_follow, args=(driver,), daemon=True).start()
    # A failed bundle's error goes to the driver, which says it once.
    logging.disable(logging.CRITICAL)
    footprint.prepare()
    compile_in_turn()
    from onoma.pipelines.extract.bundles import serve

    with (
        contextlib.suppress(EOFError, OSError),
        open(os.devnull, "w") as nowhere,
        contextlib.redirect_stderr(nowhere),
    ):
        serve(Connection(pipe))
    os._exit(1)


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
