"""Serves an application on loopback, and nowhere else."""

import logging
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from onoma.apps.web.app import MAX_REQUEST_BYTES
from onoma.common.errors import OnomaError

HOST = "127.0.0.1"


@contextmanager
def running(app: Flask, port: int = 0) -> Iterator[str]:
    """Serve `app` from a thread while the block runs, and give its URL. Port 0 is any free one."""
    if not 0 <= port <= 65535:
        raise OnomaError(f"a port is a number from 0 to 65535, not {port}")
    # A browser fetches a page's files at once; that they queue is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    channels: dict[int, Any] = {}
    try:
        server: Any = create_server(
            app, channels, host=HOST, port=port, max_request_body_size=MAX_REQUEST_BYTES
        )
    except OSError as error:
        wasyncore.close_all(channels)
        raise OnomaError(
            f"cannot listen on port {port}: {error.strerror}; choose another with --port"
        ) from error
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield f"http://{HOST}:{server.effective_port}"
    finally:
        server.task_dispatcher.shutdown()
        # The sockets belong to the server's thread, whose loop ends when none is left.
        with suppress(OSError):
            server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join()


def serve(app: Flask, port: int, open_browser: bool = False) -> None:
    """Print the page's address and serve it until Ctrl-C."""
    with running(app, port) as url, suppress(KeyboardInterrupt):
        print(f"Open {url} in a browser. Ctrl-C stops the server.", flush=True)
        if open_browser:
            webbrowser.open(url)
        threading.Event().wait()
