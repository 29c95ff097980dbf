"""Sets of small numbers, held as the bits of an integer."""

from llvmlite import ir

from hb_env.jit.compile import kernel, primitive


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
