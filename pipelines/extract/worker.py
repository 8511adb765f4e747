"""A worker process of the local runner: Beam's own, made to end with its driver."""

import contextlib
import fcntl
import logging
import os
import signal
import sys
import threading
import time
from typing import Any

from onoma.common.garbage import rare_collections

_PULSE_SECONDS = 0.2


@rare_collections()
def main() -> None:
    """Serve the driver whose process id is the first argument."""
    # Ctrl-C reaches the whole process group. The driver answers it, and stops the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow, args=(int(sys.argv[1]),), daemon=True).start()
    compile_in_turn()
    # A failed bundle's error goes to the driver, which says it once.
    logging.disable(logging.CRITICAL)
    import grpc
    from apache_beam.runners.worker import sdk_worker_main

    try:
        with open(os.devnull, "w") as nowhere, contextlib.redirect_stderr(nowhere):
            sdk_worker_main.main(sys.argv)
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
    main()
