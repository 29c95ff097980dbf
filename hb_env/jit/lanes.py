"""Arithmetic on `Lanes`: one vector instruction serves a whole team or skill bar. All of it is exact IEEE float32."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import types

from hb_env.jit.bits import lowest_bit
from hb_env.jit.compile import inlined, kernel, primitive
from hb_env.jit.internals import cgutils, declare
from hb_env.jit.lowering import NUMBERS, LanesFieldType, LanesType, gather, splat
from hb_env.jit.records import LANES, Lanes, Lanes8, Row, Wide, i32

F = TypeVar("F")
_WORD = ir.IntType(32)


def _any_width(emit: Callable[..., Any], result: Any = None, is_operator: bool = False) -> Callable[[F], F]:
    """A primitive whose arguments are lanes of one width, or numbers that stand for them."""

    def signature_for(*given: Any) -> Any:
        widths = [each.width for each in given if isinstance(each, LanesType | LanesFieldType)]
        numbers = [each for each in given if isinstance(each, NUMBERS)]
        if len(widths) + len(numbers) < len(given) or len(set(widths)) > 1 or is_operator > bool(widths):
            return None
        kind = LanesType(max(widths, default=LANES))
        return (result or kind)(*[kind] * len(given))

    def define(function: F) -> F:
        declare(function, signature_for, lambda context, builder, _, it: emit(builder, *it), LanesType)
        return function

    return define


def _as_numbers(builder: Any, truths: Any) -> Any:
    vector = ir.VectorType(ir.FloatType(), truths.type.count)
    return builder.select(truths, vector([1.0] * vector.count), vector(None))


def _as_truths(builder: Any, values: Any) -> Any:
    return builder.fcmp_unordered("!=", values, values.type(None))


def _comparison(symbol: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, left, right: _as_numbers(builder, builder.fcmp_ordered(symbol, left, right))


def _intrinsic(name: str) -> Callable[[Any, Any], Any]:
    def emit(builder: Any, values: Any) -> Any:
        kind, full_name = ir.FunctionType(values.type, [values.type]), f"llvm.{name}.v{values.type.count}f32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, full_name), [values])

    return emit


for _name in ("add", "sub", "mul", "truediv"):
    for _prefix in ("", "i"):
        _emit = getattr(ir.IRBuilder, "f" + _name.removeprefix("true"))
        _any_width(_emit, is_operator=True)(getattr(operator, _prefix + _name))
for _name, _symbol in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")):
    _any_width(_comparison(_symbol), is_operator=True)(getattr(operator, _name))
_any_width(ir.IRBuilder.fneg, is_operator=True)(operator.neg)
declare(
    operator.getitem,
    lambda it, lane: types.float32(it, types.int64) if isinstance(it, LanesType) else None,
    lambda context, builder, _, it: builder.extract_element(*it),
    LanesType,
)


def _has_bits(builder: Any, row: Any, bits: Any) -> Any:
    words = ir.VectorType(_WORD, LANES)
    loaded = builder.load(builder.bitcast(builder.extract_value(row, 0), words.as_pointer()), align=4)
    shared = builder.and_(loaded, splat(builder, builder.trunc(bits, _WORD), LANES))
    return _as_numbers(builder, builder.icmp_unsigned("!=", shared, words(None)))


def _bits_of(builder: Any, values: Any) -> Any:
    return builder.zext(builder.bitcast(_as_truths(builder, values), ir.IntType(values.type.count)), ir.IntType(64))


def _lanes_of(builder: Any, bits: Any) -> Any:
    packed = builder.trunc(bits, ir.IntType(2 * LANES))
    return _as_numbers(builder, builder.bitcast(packed, ir.VectorType(ir.IntType(1), 2 * LANES)))


@primitive(gather)
def lanes(first: float, second: float, third: float, fourth: float) -> Lanes: ...


@primitive(lambda builder, *halves: builder.shuffle_vector(*halves, ir.VectorType(_WORD, 8)(list(range(8)))))
def join(front: Lanes, back: Lanes) -> Lanes8: ...


@_any_width(lambda builder, values: values)
def spread(values: Wide) -> Lanes:
    """A number in all four lanes, or a copy of lanes."""


@_any_width(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
def least(a: Wide, b: Wide) -> Lanes: ...


@_any_width(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
def most(a: Wide, b: Wide) -> Lanes: ...


@_any_width(lambda builder, holds, a, b: builder.select(_as_truths(builder, holds), a, b))
def where(holds: Wide, then: Wide, otherwise: Wide) -> Lanes: ...


@_any_width(_comparison("=="))
def equal(a: Wide, b: Wide) -> Lanes: ...


@_any_width(_intrinsic("sqrt"))
def root(values: Lanes) -> Lanes: ...


@_any_width(_intrinsic("floor"))
def floor(values: Lanes) -> Lanes: ...


@_any_width(_bits_of, types.int64)
def bits_of(values: Lanes) -> int:
    """A bit for each lane that is not 0."""


@primitive(_lanes_of)
def lanes_of(bits: int) -> Lanes8:
    """The reverse of `bits_of`."""


@primitive(_has_bits)
def has_bits(words: Row[i32], bits: int) -> Lanes:
    """1 for each of four words that shares a bit with `bits`."""


@inlined
def put_first(values: Lanes, lane: int) -> Lanes:
    """This lane, then the others in order."""
    numbers, shifted = lanes(0.0, 1.0, 2.0, 3.0), lanes(values[lane], values[0], values[1], values[2])
    return where(numbers <= float(lane), shifted, values)


@kernel
def only(lane: int) -> Lanes:
    """1 in this lane, if it is one, and 0 in the others."""
    return equal(lanes(0.0, 1.0, 2.0, 3.0), float(lane))


@kernel
def only_of_eight(lane: int) -> Lanes8:
    return equal(join(lanes(0.0, 1.0, 2.0, 3.0), lanes(4.0, 5.0, 6.0, 7.0)), float(lane))


@kernel
def unit(values: Wide) -> Lanes:
    """Clamped to between 0 and 1."""
    return least(most(values, 0.0), 1.0)


@kernel
def total(values: Lanes) -> float:
    return (values[0] + values[2]) + (values[1] + values[3])


@kernel
def _spread_highest(values: Lanes) -> Lanes:
    pairs = most(values, lanes(values[2], values[3], values[0], values[1]))
    return most(pairs, lanes(pairs[1], pairs[0], pairs[3], pairs[2]))


@kernel
def highest(values: Lanes) -> float:
    return _spread_highest(values)[0]


@kernel
def best_lane(values: Lanes) -> int:
    """The first lane with the highest value."""
    return lowest_bit(bits_of(values >= _spread_highest(values)) | 1 << (LANES - 1))
