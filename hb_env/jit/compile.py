"""The decorators of compiled code. `docs/kernels.md` is their guide."""

import inspect
import sys
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np
from numba import config, types

from hb_env.errors import InputError
from hb_env.jit.cache import EntryFiles
from hb_env.jit.internals import can_convert, cgutils, declare, dispatcher
from hb_env.jit.lowering import INDEX, show, value_type
from hb_env.jit.records import is_record
from hb_env.jit.scalars import BUILTINS
from hb_env.jit.translation import Translation, call, call_entry

P = ParamSpec("P")
R = TypeVar("R")


if config.DISABLE_JIT:
    raise InputError("hb-env's kernels only run compiled: unset NUMBA_DISABLE_JIT. docs/kernels.md says how to debug")


@cache
def _signature(function: Callable[..., Any]) -> Any:
    *arguments, result = (value_type(kind) for kind in inspect.get_annotations(function).values())
    return result(*arguments)


def _constant(value: Any) -> Any:
    """What a literal or a global means in a kernel."""
    if type(value) is float:
        return np.float32(value)
    if value is float:
        return np.float32
    if is_record(value):
        return value_type(value)
    if isinstance(value, type) and issubclass(value, IntEnum):
        members = ModuleType(value.__name__)
        vars(members).update({name: int(member) for name, member in value.__members__.items()})
        return members
    return value


@cache
def _compile(function: Any, inline: bool | None = None) -> Translation:
    code = function.__code__.replace(co_consts=tuple(_constant(each) for each in function.__code__.co_consts))
    scope = {"float": float, "print": show, **BUILTINS, **function.__globals__}
    names = {name: _constant(scope[name]) for name in (*code.co_names, "__name__", "__builtins__") if name in scope}
    return Translation(FunctionType(code, names), _signature(function), inline)


def builtin(function: Any, signature: Callable[[], Any], emit: Callable[[Any, Any, Any], Any]) -> None:
    """Makes a call of `function` in a kernel into the instructions of `emit(context, builder, arguments)`."""

    def signature_for(*given: Any) -> Any:
        wanted = signature().args
        return signature() if len(given) == len(wanted) and all(map(can_convert, given, wanted)) else None

    declare(function, signature_for, lambda context, builder, _, values: emit(context, builder, values))


def kernel(function: Callable[P, R], inline: bool | None = None) -> Callable[P, R]:
    """A compiled function for other compiled functions to call, with positional arguments. It may not recurse."""
    builtin(
        function,
        lambda: _signature(function),
        lambda context, builder, arguments: call(context, builder, _compile(function, inline), arguments),
    )
    return function


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that is copied into each caller, for the few hot ones that the optimiser finds too large."""
    return kernel(function, inline=True)


def outlined(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that is never copied into a caller: one that seldom runs, and would only crowd the code around it."""
    return kernel(function, inline=False)


def primitive(emit: Callable[..., Any]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """A kernel whose body is the instructions of `emit(builder, *arguments)`."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        builtin(function, lambda: _signature(function), lambda context, builder, arguments: emit(builder, *arguments))
        return function

    return decorate


def switch(kernels: Sequence[Callable[P, R]]) -> Callable[Concatenate[int, P], R]:
    """A kernel that calls `kernels[index]` with its further arguments, through a jump table."""

    def choose(index: int, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return kernels[index](*args, **kwargs)

    def emit(context: Any, builder: Any, arguments: Any) -> Any:
        result = cgutils.alloca_once(builder, context.get_value_type(_signature(kernels[0]).return_type), zfill=True)
        end = builder.append_basic_block("chosen")
        table = builder.switch(arguments[0], end)
        for index, function in enumerate(kernels):
            case = builder.append_basic_block("case")
            table.add_case(INDEX(index), case)
            builder.position_at_end(case)
            builder.store(call(context, builder, _compile(function, True), arguments[1:]), result)
            builder.branch(end)
        builder.position_at_end(end)
        return builder.load(result)

    builtin(choose, lambda: _signature(kernels[0]).return_type(types.int64, *_signature(kernels[0]).args), emit)
    return choose


def _forward(*arguments: Any) -> Any:
    return body(*arguments)  # type: ignore[name-defined]  # noqa: F821 - each entry supplies it


def entry(function: Callable[..., R]) -> Callable[..., R]:
    """A compiled function for Python to call. It takes numbers, and C-contiguous arrays for its rows.

    It releases the interpreter lock, and checks no index unless NUMBA_BOUNDSCHECK=1.
    """

    def emit(context: Any, builder: Any, arguments: Any) -> Any:
        print(f"hb-env: compiling {function.__name__} (once; it is then cached)", file=sys.stderr, flush=True)
        return call_entry(context, builder, _compile(function), arguments)

    builtin(function, lambda: _signature(function), emit)
    forward = FunctionType(_forward.__code__, {"body": function, "__name__": function.__module__}, function.__name__)
    forward.__qualname__ = f"{function.__module__}.{function.__name__}"
    return cast(Callable[..., R], dispatcher(forward, EntryFiles(function)))
