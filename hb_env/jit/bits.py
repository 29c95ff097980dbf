"""Sets of small numbers, held as the bits of an integer."""

from llvmlite import ir

from hb_env.jit.compile import primitive


@primitive(lambda builder, bits: builder.ctpop(bits))
def count_bits(bits: int) -> int:
    return bits.bit_count()


@primitive(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))
def lowest_bit(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1
