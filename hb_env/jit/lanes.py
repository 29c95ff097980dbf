"""Arithmetic on `Lanes`: one vector instruction serves a whole team. All of it is exact IEEE float32."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin

from hb_env.jit.compile import kernel, primitive
from hb_env.jit.lowering import INDEX, LANES_FIELD, LANES_VALUE, VECTOR, LanesType, declare
from hb_env.jit.records import LANES, Lanes, Row, Wide, i32

_ONES, _ZEROS = VECTOR([1.0] * LANES), VECTOR(None)


def _define(operation: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    def signature_for(*given: Any) -> Any:
        wide = [each for each in given if each in (LANES_VALUE, LANES_FIELD)]
        fits = wide and all(each in wide or each == types.float32 for each in given)
        return LANES_VALUE(LANES_VALUE, LANES_VALUE) if fits else None

    declare(operation, signature_for)
    lower_builtin(operation, LanesType, LanesType)(lambda context, builder, _, values: emit(builder, *values))


def _comparison(symbol: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, left, right: builder.select(builder.fcmp_ordered(symbol, left, right), _ONES, _ZEROS)


for _name in ("add", "sub", "mul", "truediv"):
    for _prefix in ("", "i"):
        _define(getattr(operator, _prefix + _name), getattr(ir.IRBuilder, "f" + _name.removeprefix("true")))
for _name, _symbol in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")):
    _define(getattr(operator, _name), _comparison(_symbol))
declare(operator.getitem, lambda values, lane: types.float32(values, types.int64) if values == LANES_VALUE else None)
lower_builtin(operator.getitem, LanesType, types.int64)(lambda context, builder, _, it: builder.extract_element(*it))


def _gather(builder: Any, *numbers: Any) -> Any:
    vector = _ZEROS
    for lane, number in enumerate(numbers):
        vector = builder.insert_element(vector, number, INDEX(lane))
    return vector


def _root(builder: Any, values: Any) -> Any:
    root = cgutils.get_or_insert_function(builder.module, ir.FunctionType(VECTOR, [VECTOR]), "llvm.sqrt.v4f32")
    return builder.call(root, [values])


def _has_bits(builder: Any, row: Any, bits: Any) -> Any:
    words = ir.VectorType(ir.IntType(32), LANES)
    loaded = builder.load(builder.bitcast(builder.extract_value(row, 0), words.as_pointer()), align=4)
    first = builder.insert_element(words(None), builder.trunc(bits, ir.IntType(32)), INDEX(0))
    shared = builder.and_(loaded, builder.shuffle_vector(first, first, words(None)))
    return builder.select(builder.icmp_unsigned("!=", shared, words(None)), _ONES, _ZEROS)


def _permuted(builder: Any, values: Any, order: Any) -> Any:
    words = ir.VectorType(ir.IntType(32), LANES)
    loaded = builder.load(builder.bitcast(builder.extract_value(order, 0), words.as_pointer()), align=4)
    picks = [builder.extract_element(loaded, INDEX(lane)) for lane in range(LANES)]
    return _gather(builder, *(builder.extract_element(values, pick) for pick in picks))


@primitive(_gather)
def lanes(first: float, second: float, third: float, fourth: float) -> Lanes:
    raise TypeError("only kernels can call this")


@primitive(lambda builder, values: values)
def spread(values: Wide) -> Lanes:
    """A number in all four lanes, or a copy of lanes."""
    raise TypeError("only kernels can call this")


@primitive(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
def least(a: Wide, b: Wide) -> Lanes:
    raise TypeError("only kernels can call this")


@primitive(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
def most(a: Wide, b: Wide) -> Lanes:
    raise TypeError("only kernels can call this")


@primitive(_comparison("=="))
def equal(a: Wide, b: Wide) -> Lanes:
    raise TypeError("only kernels can call this")


@primitive(_root)
def root(values: Lanes) -> Lanes:
    raise TypeError("only kernels can call this")


@primitive(_has_bits)
def has_bits(words: Row[i32], bits: int) -> Lanes:
    """1 for each of four words that shares a bit with `bits`."""
    raise TypeError("only kernels can call this")


@primitive(_permuted)
def permuted(values: Lanes, order: Row[i32]) -> Lanes:
    """`values[order]`, as in NumPy."""
    raise TypeError("only kernels can call this")


@kernel
def only(lane: int) -> Lanes:
    """1 in this lane, if it is one, and 0 in the others."""
    return equal(lanes(0.0, 1.0, 2.0, 3.0), float(lane))


@kernel
def unit(values: Wide) -> Lanes:
    """Clamped to between 0 and 1."""
    return least(most(values, 0.0), 1.0)


@kernel
def total(values: Lanes) -> float:
    return (values[0] + values[2]) + (values[1] + values[3])


@kernel
def highest(values: Lanes) -> float:
    return most(most(values[0], values[2]), most(values[1], values[3]))[0]


@kernel
def best_lane(values: Lanes) -> int:
    """The first lane with the highest value."""
    front = 1 if values[1] > values[0] else 0
    back = 3 if values[3] > values[2] else 2
    return back if most(values[2], values[3])[0] > most(values[0], values[1])[0] else front
