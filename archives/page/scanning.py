"""Finding a byte in a page, many at a time."""

from typing import Any

from llvmlite import ir
from numba import extending, types

from onoma.archives.page.compiled import Array
from onoma.common.compiled import inline

_LANES, _BLANK = 32, ord(" ")


def _first_that_is(comparison: str) -> Any:
    """A function that counts, of the _LANES bytes from `at`, those before one that compares so.

    LLVM makes no vector instructions of a loop that can end early, so they are written out.
    """

    @extending.intrinsic
    def misses(_: Any, page: Any, at: Any, byte: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            array, at, byte = arguments
            lanes, places = (ir.VectorType(ir.IntType(bits), _LANES) for bits in (8, 32))
            start = builder.gep(context.make_array(page)(context, builder, array).data, [at])
            loaded = builder.load(builder.bitcast(start, lanes.as_pointer()), align=1)
            first = builder.insert_element(lanes(None), byte, ir.IntType(32)(0))
            spread = builder.shuffle_vector(first, first, places(None))
            hits = builder.icmp_unsigned(comparison, loaded, spread)
            count = builder.cttz(builder.bitcast(hits, ir.IntType(_LANES)), ir.IntType(1)(0))
            return builder.zext(count, at.type)

        return types.int64(page, types.int64, types.uint8), emit

    return misses


_before_equal, _before_greater = _first_that_is("=="), _first_that_is(">")


@inline
def find(page: Array, byte: int, at: int) -> int:
    """Where `byte` stands in `page` (bytes,), from `at` on; or `len(page)`."""
    while at + _LANES <= len(page):
        misses: int = _before_equal(page, at, byte)
        if misses < _LANES:
            return at + misses
        at += _LANES
    while at < len(page) and page[at] != byte:
        at += 1
    return at if at < len(page) else len(page)


@inline
def skip_blanks(page: Array, at: int) -> int:
    """Where the spaces and controls from `at` end; near the end of `page`, maybe sooner."""
    misses = _LANES
    while misses == _LANES and at + _LANES <= len(page):
        misses = _before_greater(page, at, _BLANK)
        at += misses
    return at
