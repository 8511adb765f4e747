"""Adding one row of scores to another, which is most of what training and tagging do."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from onoma.common.compiled import inline
from onoma.models.arrays import Array
from onoma.models.engines.two_pass.tags import LANES
from onoma.models.prefetching import AHEAD, emit_prefetch


def _block(builder: Any, address: Any) -> Any:
    """The LANES numbers at `address`, as one vector."""
    vector = ir.VectorType(address.type.pointee, LANES)
    return builder.load(builder.bitcast(address, vector.as_pointer()), align=1, typ=vector)


def _put(builder: Any, address: Any, block: Any) -> None:
    builder.store(block, builder.bitcast(address, block.type.as_pointer()), align=1)


def _sum(builder: Any, total: Any, added: Any) -> Any:
    whole = isinstance(total.type.element, ir.IntType)
    if total.type != added.type:
        added = (builder.sext if whole else builder.sitofp)(added, total.type)
    return (builder.add if whole else builder.fadd)(total, added)


def _addresses(context: Any, builder: Any, signature: Any, values: Any, count: int) -> list[Any]:
    """Where `array.flat[place]` is, for the first `count` pairs of an array and a place."""
    if any(kind.layout != "C" for kind in signature.args[: 2 * count : 2]):
        raise TypeError(f"rows are added in contiguous arrays only; got {signature.args}")
    return [
        builder.gep(context.make_array(kind)(context, builder, array).data, [place])
        for kind, array, place in zip(
            signature.args[: 2 * count : 2], values[::2], values[1::2], strict=False
        )
    ]


def _type_add_block(_: Any, total: Any, at: Any, rows: Any, start: Any) -> Any:
    """total.flat[at : at + LANES] += rows.flat[start : start + LANES], as one vector operation.

    Numba's own loop first tests whether the arrays overlap, which costs more than the sum.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        target, source = _addresses(context, builder, signature, values, 2)
        _put(builder, target, _sum(builder, _block(builder, target), _block(builder, source)))

    return types.void(total, types.int64, rows, types.int64), generate


def _type_add_blocks(
    _: Any, total: Any, at: Any, rows: Any, start: Any, chosen: Any, first: Any, sizes: Any
) -> Any:
    """`_add_block` for the rows `chosen.flat[first : first + count]`, with the sum in a register.

    sizes: `count`, the width of a row, and how far on in `chosen` the rows to prefetch stand.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        target, source, numbers = _addresses(context, builder, signature, values, 3)
        count, width, ahead = cgutils.unpack_tuple(builder, values[-1])

        def row(place: Any) -> Any:
            number = builder.sext(builder.load(builder.gep(numbers, [place])), width.type)
            return builder.gep(source, [builder.mul(number, width)])

        so_far = cgutils.alloca_once_value(builder, _block(builder, target))
        with cgutils.for_range(builder, count) as loop:
            emit_prefetch(builder, row(builder.add(loop.index, ahead)))
            added = _block(builder, row(loop.index))
            builder.store(_sum(builder, builder.load(so_far), added), so_far)
        _put(builder, target, builder.load(so_far))

    size = types.int64
    return types.void(total, size, rows, size, chosen, size, types.UniTuple(size, 3)), generate


def _type_in_memory(_: Any, values: Any) -> Any:
    """A tuple's items as a C array. Numba indexes a tuple by a jump, and never as a vector."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.gep_inbounds(builder, cgutils.alloca_once_value(builder, arguments[0]), 0, 0)

    return types.CPointer(values.dtype)(values), generate


_add_block: Any = intrinsic(_type_add_block)
_add_blocks: Any = intrinsic(_type_add_blocks)
in_memory: Any = intrinsic(_type_in_memory)


@inline
def add_row(total: Array, at: int, rows: Array, row: int) -> None:
    """total[at] += rows[row]. Both are contiguous, and as wide as the same multiple of LANES."""
    width = total.shape[1]
    _add_block(total, at * width, rows, row * width)
    for lane in range(LANES, width, LANES):
        _add_block(total, at * width + lane, rows, row * width + lane)


@inline
def add_chosen(
    total: Array, at: int, rows: Array, shift: int, chosen: Array, item: int, count: int
) -> None:
    """total[at] += rows[shift + chosen[item, :count]].sum(axis=0); later items' are prefetched."""
    width, columns = total.shape[1], chosen.shape[1]
    sizes = count, width, min(AHEAD, len(chosen) - 1 - item) * columns
    for lane in range(0, width, LANES):
        _add_blocks(
            total, at * width + lane, rows, shift * width + lane, chosen, item * columns, sizes
        )
