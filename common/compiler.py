"""Numba, set to compile in half the time. This leans on its insides, so its version is pinned.

Numba optimises every function, its own too, and makes machine code of it, and then does both again
within each caller. Here that happens once, for a kernel that Python calls.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache, cached_property
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import compiler, types
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.runtime.nrt import rtsys
from numba.core.typing.templates import AbstractTemplate
from numba.core.untyped_passes import (
    InlineClosureLikes,
    InlineInlinables,
    LiteralPropagationSubPipelinePass,
    LiteralUnroll,
    WithLifting,
)

from onoma.common.garbage import rare_collections
from onoma.common.packages import package_digest

_SOURCES = (".py", ".toml", ".json")
_UNUSED = (
    InlineClosureLikes,
    InlineInlinables,
    LiteralPropagationSubPipelinePass,
    LiteralUnroll,
    WithLifting,
)
"""Passes for what no kernel has: closures, `isinstance`, `literal_unroll` and `with`."""
_WRAPPER = "_ZN7cpython"
"""How the name opens of the function that unpacks Python's arguments."""
_ENVIRONMENT = "_ZN08NumbaEnv"
_NEW_OBJECTS = 2_000_000
"""Searching for cycles at Python's usual rate takes a tenth of the time."""


class Kernel(CPUDispatcher):
    """A function that is compiled on its own when Python calls it, and else as a caller's part."""

    def __init__(self, function: Callable[..., Any], options: dict[str, bool]) -> None:
        settings = {"nopython": True, "nogil": True, "error_model": "numpy", "_nrt": True}
        super().__init__(function, {}, {**settings, "no_cfunc_wrapper": True, **options}, _Compiler)
        package = ".".join(function.__module__.split(".")[:2])
        self._stamp = [package_digest(name, _SOURCES) for name in (package, __package__)]

    @rare_collections(_NEW_OBJECTS)
    def compile(self, signature: Any) -> Any:
        with global_compiler_lock, _indexes_rarely_negative():
            try:  # Not on import: it tries a write, and Python never calls most kernels.
                self._cache = _Cache(self.py_func, self._stamp)
            except RuntimeError:  # a read-only install, and a user without a home
                _warn_of_no_cache()
            return super().compile(signature)

    @cached_property
    def _numba_type_(self) -> Any:
        """What the kernel is to one that calls it."""
        part = cache(self._compile_part)

        class Calls(AbstractTemplate):
            key = self.py_func

            def generic(self, arguments: Any, keywords: Any) -> Any:
                # Numba would compile it anew for each constant that it is called with.
                return None if keywords else part(*map(types.unliteral, arguments)).signature

            def get_impl_key(self, signature: Any) -> Any:
                return part(*signature.args).fndesc

        return types.Function(Calls)

    def _compile_part(self, *arguments: Any) -> Any:
        flags: Any = compiler.Flags()
        self.targetdescr.options.parse_as_flags(flags, self.targetoptions)
        flags.no_compile = flags.no_cpython_wrapper = True
        contexts = self.typingctx, self.targetctx
        part = compiler.compile_extra(
            *contexts, self.py_func, arguments, None, flags, {}, pipeline_class=_Compiler
        )
        self.targetctx.insert_user_function(part.fndesc, part.fndesc, [part.library])
        return part


@contextmanager
def _indexes_rarely_negative() -> Iterator[None]:
    """Let the processor guess that an index counts from the start: a tenth of a scan's time."""
    from numba.cpython import slicing

    usual = slicing.fix_index

    def fix_index(builder: Any, index: Any, size: Any) -> Any:
        choice, odds = usual(builder, index, size), map(ir.IntType(32), (1, 100_000))
        choice.set_metadata("prof", builder.module.add_metadata(["branch_weights", *odds]))
        return choice

    slicing.fix_index = fix_index
    try:
        yield
    finally:
        slicing.fix_index = usual


class _Compiler(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        from onoma.common.primitives import UsePrimitives

        state = self.state
        state.typingctx.refresh()  # The import may just have added types.
        state.typingctx = _remembering(state.typingctx, state.flags.nrt)
        library = _Part if state.flags.no_compile else _Whole
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(state)
        passes.add_pass_after(UsePrimitives, WithLifting)
        passes.passes = [entry for entry in passes.passes if entry[0] not in _UNUSED]
        passes.finalize()
        return [passes]


@cache
def _remembering(typing: Any, counts_references: bool) -> Any:
    """The typing context, but searching Numba's templates only once for each kind of call."""
    usual, typing = typing.resolve_function_type, copy(typing)
    known = cache(lambda function, arguments: usual(function, arguments, {}))

    def resolve(function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or not all(isinstance(argument, types.Type) for argument in arguments):
            return usual(function, arguments, keywords)
        return known(function, tuple(arguments))

    typing.resolve_function_type = resolve
    return typing


class _Whole(JITCodeLibrary):
    """The code of a kernel and its parts, optimised in one go."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.name.startswith(_WRAPPER):
                function.add_function_attribute("noinline")
                function.add_function_attribute("optnone")
        # Unused ones are then dropped. To load each, Numba would import the module that made it.
        for variable in self._final_module.global_variables:
            if variable.name.startswith(_ENVIRONMENT):
                variable.linkage = "linkonce_odr"
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_unrolling = tuning.loop_interleaving = False  # They made no kernel faster.
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        passes = builder.getModulePassManager()
        passes.add_refprune_pass()
        passes.run(self._final_module, builder)

    def serialize_using_object_code(self) -> Any:
        # Numba would keep all the bitcode too, though loading needs only these names from it.
        names, module, byte = ir.Module(), self._final_module, ir.IntType(8)(0)
        for value in (*module.functions, *module.global_variables):
            if value.name.startswith((_WRAPPER, _ENVIRONMENT)):
                ir.GlobalVariable(names, byte.type, value.name).initializer = byte
        bitcode = llvm.parse_assembly(str(names)).as_bitcode()
        return self.name, "object", (self._get_compiled_object(), bitcode)


class _Part(_Whole):
    """Code that is only ever linked into a caller."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Cache(FunctionCache):
    """Is stale after any change to the kernel's package.

    Numba looks only at the kernel's own file, though it compiles in the kernels and tables of
    others.
    """

    def __init__(self, function: Any, stamp: list[str]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = stamp

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import its whole compiler, and SciPy with it.
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


@cache
def _warn_of_no_cache() -> None:
    print(
        "Onoma has nowhere to keep its compiled code, so every start is slow; "
        "set NUMBA_CACHE_DIR to a folder that you may write to",
        file=sys.stderr,
    )
