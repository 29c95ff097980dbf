"""All imports of numba's private parts. A new version of numba is likeliest to break this file and `translation.py`."""

import gc
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from llvmlite import binding
from numba import njit, types
from numba.core import cgutils as cgutils
from numba.core import compiler
from numba.core.bytecode import ByteCode as ByteCode
from numba.core.bytecode import FunctionIdentity as FunctionIdentity
from numba.core.caching import NullCache
from numba.core.callconv import create_error_model as create_error_model
from numba.core.errors import NumbaError as NumbaError
from numba.core.funcdesc import PythonFunctionDescriptor as PythonFunctionDescriptor
from numba.core.imputils import RefType, iternext_impl
from numba.core.interpreter import Interpreter as Interpreter
from numba.core.ir import Assign as Assign
from numba.core.lowering import Lower as Lower
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps
from numba.core.ssa import reconstruct_ssa as reconstruct_ssa
from numba.core.typeconv import Conversion
from numba.core.typed_passes import PreLowerStripPhis as PreLowerStripPhis
from numba.core.typed_passes import type_inference_stage as type_inference_stage
from numba.core.typing import Context as Context
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_builtin
from numba.np.numpy_support import as_dtype as as_dtype

from hb_env.jit.cache import EntryFiles

SAFE = Conversion.safe
TARGET = cpu_target.target_context
unify_types = cpu_target.typing_context.unify_types
can_convert = cpu_target.typing_context.can_convert
next_item = iternext_impl(RefType.UNTRACKED)


class KernelError(Exception):
    """A kernel uses what the dialect lacks. Numba passes this on as it is, where it would wrap an error of its own."""


def declare(function: Any, signature_for: Callable[..., Any], emit: Callable[..., Any], *lowered_for: Any) -> None:
    """Lets kernels call `function` wherever `signature_for(*argument_types)` gives a signature.

    The call becomes the instructions of `emit(context, builder, signature, arguments)`.
    """

    def generic(self: Any, arguments: Any, keywords: Any) -> Any:
        return None if keywords else signature_for(*arguments)

    infer_global(function, types.Function(type("Call", (AbstractTemplate,), {"key": function, "generic": generic})))
    lower_builtin(function, *lowered_for, types.VarArg(types.Any))(emit)


def declare_fields(owner: type, type_of: Callable[[Any, str], Any]) -> None:
    infer_getattr(type("Fields", (AttributeTemplate,), {"key": owner, "generic_resolve": staticmethod(type_of)}))


class Unoptimised:
    """A library of a module as it was written. Numba's own would optimise and assemble it before its caller does."""

    _reload_init = ()

    def __init__(self, module: Any) -> None:
        self._module = module

    def _ensure_finalized(self) -> None:
        pass

    def _get_module_for_linking(self) -> Any:
        parsed = binding.parse_assembly(cgutils.normalize_ir_text(str(self._module)))
        parsed.verify()
        return parsed


class _Cache(NullCache):  # type: ignore[misc]
    def __init__(self, files: EntryFiles) -> None:
        self._files = files

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # All that stored code needs. A `refresh` would import most of numba, and SciPy.
        stored = self._files.read(signature, context.codegen().magic_tuple())
        return stored and compiler.CompileResult._rebuild(context, *pickle.loads(stored))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        self._files.write(signature, compiled.codegen.magic_tuple(), dumps(compiled._reduce()))


@contextmanager
def _no_collection() -> Iterator[None]:
    """Compiling makes many objects that stay, and the garbage collector would search them again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def dispatcher(function: FunctionType, files: EntryFiles) -> Any:
    made = njit(nogil=True, _nrt=False, no_cfunc_wrapper=True, error_model="numpy")(function)
    made._cache, made.compile = _Cache(files), _no_collection()(made.compile)
    return made
