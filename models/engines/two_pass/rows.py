"""Adding one row of scores to another, which is most of what training and tagging do."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from onoma.common.compiled import inline
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.tags import LANES


def _type_add_block(_: Any, total: Any, at: Any, rows: Any, start: Any) -> Any:
    """total.flat[at : at + LANES] += rows.flat[start : start + LANES], as one vector operation.

    Numba's own loop first tests whether the arrays overlap, which costs more than the sum.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def load(array: int) -> tuple[Any, Any]:
            kind = signature.args[array]
            data = context.make_array(kind)(context, builder, values[array]).data
            vector = ir.VectorType(context.get_data_type(kind.dtype), LANES)
            pointer = builder.bitcast(builder.gep(data, [values[array + 1]]), vector.as_pointer())
            return pointer, builder.load(pointer, align=1, typ=vector)

        (target, old), (_, added) = load(0), load(2)
        floating = isinstance(total.dtype, types.Float)
        if total.dtype != rows.dtype:
            added = (builder.sitofp if floating else builder.sext)(added, old.type)
        builder.store((builder.fadd if floating else builder.add)(old, added), target, align=1)

    if total.layout != "C" or rows.layout != "C":
        return None
    return types.void(total, types.int64, rows, types.int64), generate


def _type_prefetch(_: Any, rows: Any, row: Any) -> Any:
    """Ask for the start of `rows[row]` to be brought into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        array = context.make_array(rows)(context, builder, values[0])
        start = builder.mul(values[1], builder.extract_value(array.shape, 1))
        byte, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        address = builder.bitcast(builder.gep(array.data, [start]), byte)
        builder.call(function, [address, *map(number, _READ_DATA_AND_KEEP)])

    return types.void(rows, types.int64), generate


def _type_in_memory(_: Any, values: Any) -> Any:
    """A tuple's items as a C array. Numba indexes a tuple by a jump, and never as a vector."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.gep_inbounds(builder, cgutils.alloca_once_value(builder, arguments[0]), 0, 0)

    return types.CPointer(values.dtype)(values), generate


_READ_DATA_AND_KEEP = (0, 3, 1)
_add_block: Any = intrinsic(_type_add_block)
prefetch: Any = intrinsic(_type_prefetch)
in_memory: Any = intrinsic(_type_in_memory)


@inline
def add_row(total: Array, at: int, rows: Array, row: int) -> None:
    """total[at] += rows[row]. Both are contiguous, and as wide as the same multiple of LANES."""
    width = total.shape[1]
    _add_block(total, at * width, rows, row * width)
    for lane in range(LANES, width, LANES):
        _add_block(total, at * width + lane, rows, row * width + lane)


@inline
def add_rows(total: Array, at: int, rows: Array, row: int, count: int) -> None:
    """`add_row`, for `count` rows of each from there on."""
    width = total.shape[1]
    for lane in range(0, count * width, LANES):
        _add_block(total, at * width + lane, rows, row * width + lane)
