"""Adding one row of scores to another, which is most of what training and tagging do."""

from typing import Any

from llvmlite import ir
from numba import types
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


_add_block: Any = intrinsic(_type_add_block)


@inline
def add_row(total: Array, at: int, rows: Array, row: int) -> None:
    """total[at] += rows[row]. Both are contiguous, and as wide as the same multiple of LANES."""
    width = total.shape[1]
    _add_block(total, at * width, rows, row * width)
    for lane in range(LANES, width, LANES):
        _add_block(total, at * width + lane, rows, row * width + lane)
