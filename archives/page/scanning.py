"""Finding a character in a page, many characters at a time."""

from typing import Any

from llvmlite import ir
from numba import extending, types

from onoma.archives.page.compiled import Array
from onoma.common.compiled import inline

_LANES = 32


@extending.intrinsic
def _misses(_: Any, page: Any, at: Any, character: Any) -> Any:
    """How many of the _LANES characters from `at` come before `character`.

    LLVM makes no vector instructions of a loop that can end early, so they are written out.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, at, character = arguments
        lanes, bits = ir.VectorType(ir.IntType(32), _LANES), ir.IntType(_LANES)
        start = builder.gep(context.make_array(page)(context, builder, array).data, [at])
        loaded = builder.load(builder.bitcast(start, lanes.as_pointer()), align=4)
        first = builder.insert_element(lanes(None), character, ir.IntType(32)(0))
        equal = builder.icmp_signed("==", loaded, builder.shuffle_vector(first, first, lanes(None)))
        return builder.zext(builder.cttz(builder.bitcast(equal, bits), ir.IntType(1)(0)), at.type)

    return types.int64(page, types.int64, types.int32), emit


@inline
def find(page: Array, character: int, at: int) -> int:
    """Where `character` stands in `page` (characters,), from `at` on; or `len(page)`."""
    while at + _LANES <= len(page):
        misses: int = _misses(page, at, character)  # type: ignore[call-arg]
        if misses < _LANES:
            return at + misses
        at += _LANES
    while at < len(page) and page[at] != character:
        at += 1
    return at if at < len(page) else len(page)
