"""The error that users are meant to read."""

import errno

from onoma.common.errors import OnomaError


class InputError(OnomaError):
    """An input or setting that stops the job."""


class Unreadable(Exception):
    """A fault in one record or container. It becomes a `Reject`, and the job goes on.

    `reason` is a short fixed name; `detail` is for a person.
    """

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class PageError(Unreadable):
    """A page that cannot be read."""


def as_fault(error: Exception) -> Unreadable:
    """What a reader's exception says of its input. One that is the machine's is raised again."""
    if isinstance(error, Unreadable):
        return error
    is_bad_offset = isinstance(error, OSError) and error.errno in (errno.EINVAL, errno.EOVERFLOW)
    if isinstance(error, OSError | ImportError) and not is_bad_offset:
        raise error
    return Unreadable("corrupt", f"it could not be read ({error!r:.200})")
