"""Kernels mostly wait for memory. Asked for in good time, many rows come at once."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

AHEAD = 16
"""A loop asks for what it will need so many turns later; 12 and 30 were about as quick."""
_READ_DATA_AND_KEEP = (0, 3, 1)


def emit_prefetch(builder: Any, address: Any) -> None:
    """Write the instruction, for an intrinsic that has the address."""
    byte, number = ir.IntType(8).as_pointer(), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [byte, number, number, number])
    function = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
    builder.call(function, [builder.bitcast(address, byte), *map(number, _READ_DATA_AND_KEEP)])


def _type_prefetch(_: Any, rows: Any, row: Any) -> Any:
    """Ask for the start of `rows[row]` to be brought into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        array = context.make_array(rows)(context, builder, values[0])
        start = builder.mul(values[1], builder.extract_value(array.strides, 0))
        emit_prefetch(builder, cgutils.pointer_add(builder, array.data, start))

    return types.void(rows, types.int64), generate


prefetch: Any = intrinsic(_type_prefetch)
