"""The decorators of compiled kernels."""

import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function, **options: bool) -> _Function:
    """Compile `function` with Numba on first use, and keep the machine code on disk."""
    import numba

    jit = partial(numba.njit, function, nogil=True, error_model="numpy", **options)
    try:
        return cast(_Function, jit(cache=True))
    except RuntimeError:  # a read-only install, and a user without a home
        _warn_of_no_cache()
        return cast(_Function, jit())


def inline(function: _Function) -> _Function:
    """Like `kernel`, for a small helper that is compiled into each kernel that calls it."""
    import numba

    return cast(_Function, numba.njit(inline="always", error_model="numpy")(function))


@cache
def _warn_of_no_cache() -> None:
    print(
        "Onoma has nowhere to keep its compiled code, so every start is slow; "
        "set NUMBA_CACHE_DIR to a folder that you may write to",
        file=sys.stderr,
    )
