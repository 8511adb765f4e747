"""The error that users are meant to read."""

import shlex
import sys

from onoma.common.errors import OnomaError


class InputError(OnomaError):
    """An input or setting that stops the job."""


class Unreadable(Exception):
    """A fault in one record or container. It becomes a `Reject`, and the job goes on."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


def missing_store(url: object, error: ImportError) -> InputError:
    """The error for a URL whose store's library is not installed."""
    return InputError(
        f"cannot read {url}: {error}; for s3:// and gs://, run: "
        f"{shlex.quote(sys.executable)} -m pip install 'onoma[cloud]'"
    )
