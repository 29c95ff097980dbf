"""Sets of small numbers, held as the bits of an integer."""

from collections.abc import Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import models, register_model

from hb_env.jit.compile import kernel, primitive
from hb_env.jit.lowering import INDEX, declare


@primitive(lambda builder, bits: builder.ctpop(bits))
def count_bits(bits: int) -> int:
    return bits.bit_count()


@primitive(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))
def lowest_bit(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


@kernel
def widen_bits(bits: int) -> int:
    """Makes four bits of each of eight."""
    bits = (bits | bits << 12) & 0x000F000F
    bits = (bits | bits << 6) & 0x03030303
    return ((bits | bits << 3) & 0x11111111) * 0xF


@kernel
def narrow_bits(bits: int) -> int:
    """Makes one bit of each of eight groups of four, set if any of them is."""
    bits |= bits >> 2
    bits = (bits | bits >> 1) & 0x11111111
    bits = (bits | bits >> 3) & 0x03030303
    bits = (bits | bits >> 6) & 0x000F000F
    return (bits | bits >> 12) & 0xFF


def each_bit(bits: int) -> Iterator[int]:
    """The numbers of the bits that are set, lowest first."""
    return (number for number in range(bits.bit_length()) if bits >> number & 1)


class _BitsLeft(types.SimpleIteratorType):  # type: ignore[misc]
    """The address of the bits that `each_bit` has yet to give."""


def _next_bit(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    bits = builder.load(arguments[0])
    result.set_valid(builder.icmp_signed("!=", bits, INDEX(0)))
    result.yield_(builder.cttz(bits, ir.IntType(1)(0)))
    builder.store(builder.and_(bits, builder.sub(bits, INDEX(1))), arguments[0])


register_model(_BitsLeft)(lambda manager, kind: models.PrimitiveModel(manager, kind, INDEX.as_pointer()))
declare(each_bit, lambda bits: _BitsLeft("bits left", types.int64)(types.int64))
lower_builtin(each_bit, types.int64)(lambda context, builder, _, it: cgutils.alloca_once_value(builder, *it))
lower_builtin("iternext", _BitsLeft)(iternext_impl(RefType.UNTRACKED)(_next_bit))
