"""From a kernel's bytecode to LLVM's instructions, by only those steps of numba's pipeline that the dialect needs."""

from copy import copy
from functools import cache
from types import FunctionType
from typing import Any

from numba import config, types

from hb_env.jit import internals
from hb_env.jit.internals import KernelError, NumbaError, cgutils


class Function(types.Function):  # type: ignore[misc]
    """A function or an operator that remembers its signatures. Numba would try all its overloads again at each use."""

    @cache  # noqa: B019 - it serves all kernels
    def _signature(self, arguments: tuple[Any, ...]) -> Any:
        return super().get_call_type(_TYPING, arguments, {})

    def get_call_type(self, context: Any, arguments: Any, keywords: Any) -> Any:
        return super().get_call_type(context, arguments, keywords) if keywords else self._signature(tuple(arguments))


@cache
def _remembering(kind: Any) -> Any:
    return Function(kind.templates) if type(kind) is types.Function else kind


class _Typing(internals.Context):  # type: ignore[misc]
    """Our own, so that a user's numba code is typed as ever."""

    resolve_getattr = cache(internals.Context.resolve_getattr)

    def resolve_value_type(self, value: Any) -> Any:
        return _remembering(super().resolve_value_type(value))

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        known = _remembering(self._lookup_global(function))
        return super().resolve_function_type(known or function, arguments, keywords)


_TYPING = _Typing()
_MODULE = internals.TARGET.create_module("kernels")
"""Has every kernel translated so far. To link a module for each would take time in the square of their number."""
_KERNEL_NAMES: set[str] = set()


class _Reader(internals.Interpreter):  # type: ignore[misc]
    def post_process(self, peepholes: Any, code: Any) -> Any:
        """Numba's peepholes are for `with`, `try`, lists and dicts."""
        return code


class _Writer(internals.Lower):  # type: ignore[misc]
    """Keeps on the stack only the variables in which branches meet: each of the others is assigned once."""

    def init(self) -> None:
        self._values: dict[str, Any] = {}

    def lower_block(self, block: Any) -> None:
        for statement in block.body:
            self.loc = statement.loc
            try:
                self.lower_inst(statement)
            except NumbaError as error:
                error.loc = statement.loc
                raise

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        if name not in self.metadata["merged"]:
            self._values[name] = value
            return
        if name not in self.varmap:
            self.varmap[name] = cgutils.alloca_once(self.builder, value.type)
        self.builder.store(value, self.varmap[name])

    def loadvar(self, name: str) -> Any:
        return self.builder.load(self.varmap[name]) if name in self.varmap else self._values[name]


class Translation:
    """A kernel's instructions. To numba, it is the library into which they are written."""

    def __init__(self, function: FunctionType, signature: Any, inline: bool | None) -> None:
        self.signature = signature
        self.uses: list[Any] = []
        try:
            self._translate(function, inline)
        except NumbaError as error:
            causes = [line.strip() for line in str(error).splitlines() if line.strip()]
            cause = " ".join(causes[:2]) if causes[0].endswith(":") else causes[0]
            raise KernelError(f"{error.loc}, in {function.__name__}: {cause}. See docs/kernels.md") from None

    def _translate(self, function: FunctionType, inline: bool | None) -> None:
        _TYPING.refresh()
        target = internals.TARGET.subtarget(typing_context=_TYPING)
        target.error_model = internals.create_error_model("numpy", target)
        identity = internals.FunctionIdentity.from_function(function)
        code = internals.reconstruct_ssa(_Reader(identity).interpret(internals.ByteCode(identity)))
        typed = internals.type_inference_stage(_TYPING, target, code, self.signature.args, self.signature.return_type)
        assignments = [each for block in code.blocks.values() for each in block.find_insts(internals.Assign)]
        merged = {each.target.name for each in assignments if getattr(each.value, "op", None) == "phi"}
        code = internals.PreLowerStripPhis()._strip_phi_nodes(code)
        self.description = internals.PythonFunctionDescriptor.from_specialized_function(
            code,
            typed.typemap,
            typed.return_type,
            typed.calltypes,
            target.mangler,
            bool(inline),
            noalias=False,
            abi_tags=(),
        )
        _KERNEL_NAMES.add(self.description.mangled_name)
        with target.push_code_library(self):
            writer = _Writer(target, self, self.description, code, {"merged": merged})
            writer.lower_normal_function(self.description)
        self.function = writer.function
        self.function.linkage = "internal"
        if inline is False:
            self.function.attributes.add("noinline")

    def create_ir_module(self, name: str) -> Any:
        return _MODULE

    def add_linking_library(self, library: Any) -> None:
        self.uses.append(library)


def call(context: Any, builder: Any, callee: Translation, arguments: Any) -> Any:
    """From one kernel to another, which can fail only by a bad index."""
    context.add_linking_libs([callee])
    with builder.goto_entry_block():
        result = builder.alloca(callee.function.args[0].type.pointee)
    _, exception, *_ = builder.function.args
    flat = context.get_arg_packer(callee.signature.args).as_arguments(builder, arguments)
    status = builder.call(callee.function, [result, exception, *flat])
    if config.BOUNDSCHECK:
        with builder.if_then(builder.icmp_signed(">", status, status.type(0))):
            builder.ret(status)
    return context.get_returned_value(builder, callee.signature.return_type, builder.load(result))


def _is_whole(value: Any) -> bool:
    """A translation that failed may have left half a helper function behind."""
    return all(block.is_terminated for block in getattr(value, "blocks", ()))


def call_entry(context: Any, builder: Any, entry: Translation, arguments: Any) -> Any:
    """Brings in all that an entry reaches, kept private so that the optimiser may inline and drop it."""
    reached: list[Any] = [entry]
    for each in reached:
        if isinstance(each, Translation):
            reached.extend(used for used in dict.fromkeys(each.uses) if used not in reached)
    unused = _KERNEL_NAMES - {each.function.name for each in reached if isinstance(each, Translation)}
    program = copy(_MODULE)
    program.globals = {
        name: value for name, value in _MODULE.globals.items() if name not in unused and _is_whole(value)
    }
    entry.function.linkage = "linkonce_odr"
    helpers = [each for each in reached if not isinstance(each, Translation)]
    context.add_linking_libs([internals.Unoptimised(program), *helpers])
    return context.call_internal(builder, entry.description, entry.signature, arguments)
