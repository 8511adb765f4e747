"""Keeps a process that runs the job locally small, and quick to start."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

from onoma.common.garbage import glibc

_UNUSED = ("apache_beam.io.gcp", "bson", "google.auth", "google.cloud", "pymongo")
"""Beam imports these if it can, for its own connectors and for Dataflow: some 600 modules."""
_SELDOM_USED = ("httplib2",)
"""Beam insists on it, but needs it only to fetch files. It is a tenth of Beam's import."""
_M_ARENA_MAX = -8


class _Deferred(ModuleType):
    """Stands for a module, which is imported when something in it is first asked for."""

    def __getattr__(self, name: str) -> object:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def _is_subhint(*hints: object) -> object:
    with suppress(import_module("beartype.roar").BeartypeDoorException):
        return import_module("beartype.door").is_subhint(*hints)
    return False


_TYPE_CHECKER = {
    "beartype.door": SimpleNamespace(is_subhint=_is_subhint),
    "beartype.roar": SimpleNamespace(BeartypeDoorException=()),
}
"""What Beam takes from it. It is a fifth of Beam's import, and a local run checks no types."""


def prepare(with_cloud: bool = False) -> None:
    """Set the allocators and import Beam. It is for a process of Onoma's own, at its start."""
    if "apache_beam" in sys.modules:
        return
    # Arrow's own allocator keeps some 40 MB a process that this one gives back.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Beam runs each bundle on another thread, which would not reuse what the last had freed.
    glibc("mallopt", _M_ARENA_MAX, 1)
    deferred = {name: _Deferred(name) for name in _SELDOM_USED}
    stand_ins: dict[str, Any] = {**dict.fromkeys(_UNUSED), **deferred, **_TYPE_CHECKER}
    held_back = [] if with_cloud else [name for name in stand_ins if name not in sys.modules]
    sys.modules.update({name: stand_ins[name] for name in held_back})
    try:
        import_module("apache_beam")
    finally:
        for name in held_back:
            if sys.modules[name] is stand_ins[name]:
                del sys.modules[name]
