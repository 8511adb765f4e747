"""The error that users are meant to read."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class OnomaError(Exception):
    """A fault that the user can mend. The message is one line: the cause, then the remedy."""

    exit_code = 2


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs `extra`."""
    try:
        yield
    except ImportError as error:
        # fsspec raises its own error, which has no name, from the first.
        missing = error.name or getattr(error.__cause__, "name", None) or error
        # In this very environment `onoma` is the installed one, whether from a folder or a wheel.
        raise OnomaError(
            f"{missing} is not installed; run: "
            f"{shlex.quote(sys.executable)} -m pip install 'onoma[{extra}]'"
        ) from error
