"""`min`, `max` and `int` of plain numbers. Numba's own give the same, but compile a function for each mix of types."""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from numba import types

from hb_env.jit.internals import declare, unify_types
from hb_env.jit.lowering import NUMBERS


def _stand_in(name: str, signature_for: Callable[..., Any], emit: Callable[..., Any]) -> Callable[..., None]:
    def function(*numbers: float) -> None: ...

    def of_numbers(*given: Any) -> Any:
        return signature_for(*given) if all(isinstance(each, NUMBERS) for each in given) else None

    function.__name__ = function.__qualname__ = name
    declare(function, of_numbers, emit)
    return function


def _choice_signature(*given: Any) -> Any:
    kind = len(given) > 1 and unify_types(*given)
    return kind(*[kind] * len(given)) if kind else None


def _choose(comparison: Any, context: Any, builder: Any, signature: Any, numbers: Any) -> Any:
    beats = context.get_function(comparison, types.boolean(*signature.args[:2]))
    return reduce(lambda best, number: builder.select(beats(builder, (number, best)), number, best), numbers)


def _int_signature(*given: Any) -> Any:
    if len(given) != 1:
        return None
    kind = given[0] if isinstance(given[0], types.Integer) else types.int64
    return kind(*given)


def _to_int(context: Any, builder: Any, signature: Any, numbers: Any) -> Any:
    return context.cast(builder, *numbers, *signature.args, signature.return_type)


BUILTINS = {
    "min": _stand_in("min", _choice_signature, partial(_choose, operator.lt)),
    "max": _stand_in("max", _choice_signature, partial(_choose, operator.gt)),
    "int": _stand_in("int", _int_signature, _to_int),
}
