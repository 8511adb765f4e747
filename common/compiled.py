"""The decorators of compiled kernels."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function, **options: bool) -> _Function:
    """Compile `function` with Numba on first use, and keep the machine code on disk.

    A kernel may call another, with every argument given by position.
    """
    from onoma.common.compiler import Kernel

    return cast(_Function, Kernel(function, options))


def inline(function: _Function) -> _Function:
    """A kernel that makes no array, and is compiled into each kernel that calls it.

    It needs no reference counts, which would take a third of its time.
    """
    return kernel(function, forceinline=True, _nrt=False)
