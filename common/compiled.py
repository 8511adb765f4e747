"""The decorators of compiled kernels."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from onoma.common.packages import package_digest

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SOURCES = (".py", ".toml", ".json")


def kernel(function: _Function, **options: bool) -> _Function:
    """Compile `function` with Numba on first use, and keep the machine code on disk."""
    import numba

    settings: dict[str, Any] = {"nogil": True, "error_model": "numpy", **options}
    compiled: Any = numba.njit(**settings)(function)
    try:
        compiled._cache = _cache_class()(function)
    except RuntimeError:  # a read-only install, and a user without a home
        _warn_of_no_cache()
    return cast(_Function, compiled)


def inline(function: _Function) -> _Function:
    """Like `kernel`, for a small helper that is compiled into each kernel that calls it."""
    import numba

    return cast(_Function, numba.njit(inline="always", error_model="numpy")(function))


@cache
def _cache_class() -> Any:
    """All that leans on Numba's insides. tests/common/test_compiled.py holds it."""
    from numba.core.caching import FunctionCache
    from numba.core.runtime.nrt import rtsys

    class PackageCache(FunctionCache):
        """Is stale after any change to the kernel's package.

        Numba looks only at the kernel's own file, though it compiles in the kernels and tables
        of others.
        """

        def __init__(self, function: Any) -> None:
            super().__init__(function)  # type: ignore[no-untyped-call]
            package = ".".join(function.__module__.split(".")[:2])
            self._cache_file._source_stamp = package_digest(package, _SOURCES)

        def load_overload(self, signature: Any, context: Any) -> Any:
            # Numba would first import its whole compiler, and SciPy with it.
            rtsys.initialize(context)
            with self._guard_against_spurious_io_errors():
                return self._load_overload(signature, context)  # type: ignore[no-untyped-call]

    return PackageCache


@cache
def _warn_of_no_cache() -> None:
    print(
        "Onoma has nowhere to keep its compiled code, so every start is slow; "
        "set NUMBA_CACHE_DIR to a folder that you may write to",
        file=sys.stderr,
    )
