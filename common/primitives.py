"""`min`, `max`, `np.empty` and `np.zeros` as a few instructions of the kernel that calls them.

Numba compiles a function of its own for each set of argument types, which for these four took a
quarter of all its time.
"""

import operator
from typing import Any

import numpy as np
from numba.core import cgutils, ir, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.cpython.builtins import do_minmax
from numba.extending import intrinsic
from numba.np.arrayobj import _parse_shape, populate_array


def _choosing(better: Any) -> Any:
    @intrinsic
    def choose(typing: Any, first: Any, second: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return do_minmax(context, builder, signature.args, values, better)

        return typing.unify_types(first, second)(first, second), generate

    return choose


def _allocating(zeros: bool) -> Any:
    @intrinsic
    def allocate(_: Any, shape: Any, dtype: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            sizes = _parse_shape(context, builder, shape, values[0])
            item = context.get_data_type(kind.dtype)
            steps = [context.get_constant(types.intp, context.get_abi_sizeof(item))]
            for size in reversed(sizes):
                steps.insert(0, builder.mul(steps[0], size))
            alignment = context.get_preferred_array_alignment(kind.dtype)
            memory = context.nrt.meminfo_alloc_aligned(builder, steps[0], alignment)
            data = context.nrt.meminfo_data(builder, memory)
            if zeros:
                cgutils.memset(builder, data, steps[0], 0)
            array = context.make_array(kind)(context, builder)
            data = builder.bitcast(data, item.as_pointer())
            populate_array(array, data, sizes, steps[1:], steps[-1], memory)
            return array._getvalue()

        dimensions = len(shape) if isinstance(shape, types.BaseTuple) else 1
        kind = types.Array(dtype.dtype, dimensions, "C")
        return kind(shape, dtype), generate

    return allocate


_PRIMITIVES = {
    "min": (min, _choosing(operator.lt)),
    "max": (max, _choosing(operator.gt)),
    "empty": (np.empty, _allocating(False)),
    "zeros": (np.zeros, _allocating(True)),
}


@register_pass(mutates_CFG=False, analysis_only=False)
class UsePrimitives(FunctionPass):
    """Swaps them in wherever they are called with two arguments by position."""

    _name = "use_primitives"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        assignments = [a for block in code.blocks.values() for a in block.find_insts(ir.Assign)]
        by_name = {assignment.target.name: assignment for assignment in assignments}
        for call in (assignment.value for assignment in assignments):
            if isinstance(call, ir.Expr) and call.op == "call" and len(call.args) == 2:
                named = by_name[call.func.name]
                name, called = _called(named.value, by_name)
                usual, primitive = _PRIMITIVES.get(name, (None, None))
                if primitive and called is usual and not call.kws:
                    named.value = ir.Global(name, primitive, call.loc)
        return True


def _called(value: Any, by_name: dict[str, Any]) -> tuple[str, Any]:
    """The name and the object that `value` stands for, if it is a global or NumPy's attribute."""
    if isinstance(value, ir.Global):
        return value.name, value.value
    is_attribute = isinstance(value, ir.Expr) and value.op == "getattr"
    if is_attribute and _called(by_name[value.value.name].value, by_name)[1] is np:
        return value.attr, getattr(np, value.attr)
    return "", None
