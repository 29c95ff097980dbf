"""Records on a kernel's stack, and whole-record operations. Kernels allocate nothing else."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from llvmlite import ir
from numba import types

from hb_env.jit.internals import cgutils, declare
from hb_env.jit.lowering import INDEX, RecordType
from hb_env.jit.records import CACHE_LINE, LANES, dtype_of, f32

T = TypeVar("T")
_FLOAT_BYTES = dtype_of(f32).itemsize


def _scratch(is_blank: bool, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    size = dtype_of(signature.return_type.declaration).itemsize
    with builder.goto_entry_block():
        space = builder.alloca(ir.IntType(8), size=size)
    space.align = CACHE_LINE
    if is_blank:
        cgutils.memset(builder, space, INDEX(size), 0)
    return space


def scratch(kind: type[T]) -> T:
    """A record with undefined content, which lives until the calling kernel returns."""


def blank(kind: type[T]) -> T:
    """As `scratch`, filled with zeros."""


declare(scratch, lambda kind: kind.instance_type(kind), partial(_scratch, False))
declare(blank, lambda kind: kind.instance_type(kind), partial(_scratch, True))


def _on_records(emit: Callable[..., None]) -> Callable[[T], T]:
    """An operation on records of one kind and on integers, whose instructions are `emit(builder, size, *arguments)`."""

    def signature_for(record: Any, *others: Any) -> Any:
        rest = [types.int64 if isinstance(each, types.Integer) else record for each in others]
        return types.none(record, *rest) if isinstance(record, RecordType) else None

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        emit(builder, dtype_of(signature.args[0].declaration).itemsize, *arguments)
        return context.get_dummy_value()

    def define(function: T) -> T:
        declare(function, signature_for, lower)
        return function

    return define


def _at(builder: Any, record: Any, offset: int, kind: Any) -> Any:
    return builder.bitcast(builder.gep(record, [INDEX(offset)]), kind.as_pointer())


def _copy_with_first(builder: Any, size: int, destination: Any, source: Any, first: Any) -> None:
    end = builder.append_basic_block("copied")
    table = builder.switch(first, end)
    for lane in range(LANES):
        builder.position_at_end(builder.append_basic_block("lane"))
        table.add_case(INDEX(lane), builder.block)
        lanes = [lane, *(other for other in range(LANES) if other != lane)]
        for offset in range(0, size, CACHE_LINE):
            vector = ir.VectorType(ir.FloatType(), min(CACHE_LINE, size - offset) // _FLOAT_BYTES)
            to, of = (_at(builder, each, offset, vector) for each in (destination, source))
            order = [field + each for field in range(0, vector.count, LANES) for each in lanes]
            values, picks = builder.load(of, align=4), ir.VectorType(ir.IntType(32), vector.count)(order)
            builder.store(builder.shuffle_vector(values, values, picks), to, align=4)
        builder.branch(end)
    builder.position_at_end(end)


def _copy_bytes(builder: Any, size: int, destination: Any, source: Any, first: Any, end: Any) -> None:
    to, of = (builder.gep(each, [first]) for each in (destination, source))
    cgutils.raw_memcpy(builder, to, of, builder.sub(end, first), 1)


def _bound(builder: Any, size: int, record: Any) -> None:
    vector = ir.VectorType(ir.FloatType(), size // _FLOAT_BYTES)
    address = _at(builder, record, 0, vector)
    values = builder.load(address, align=4)
    for symbol, limit in (("<", vector([1.0] * vector.count)), (">", vector([-1.0] * vector.count))):
        values = builder.select(builder.fcmp_ordered(symbol, values, limit), values, limit)
    builder.store(values, address, align=4)


def _spell_bits(builder: Any, size: int, record: Any, bits: Any) -> None:
    """In pieces whose sizes are powers of two: without AVX-512, LLVM aborts on a vector of any other number of bits."""
    offset = 0
    while offset < size:
        count = 1 << (size - offset).bit_length() - 1
        piece = builder.trunc(builder.lshr(bits, INDEX(offset)), ir.IntType(count))
        truths = builder.bitcast(piece, ir.VectorType(ir.IntType(1), count))
        spelled = builder.zext(truths, ir.VectorType(ir.IntType(8), count))
        builder.store(spelled, _at(builder, record, offset, spelled.type), align=1)
        offset += count


def _prefetch(builder: Any, size: int, record: Any, first: Any, end: Any) -> None:
    word = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
    instruction = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    to_read, keep_near, as_data = word(0), word(3), word(1)
    start, length = builder.gep(record, [first]), builder.sub(end, first)  # A constant length is unrolled.
    with cgutils.for_range_slice(builder, INDEX(0), length, INDEX(CACHE_LINE)) as (offset, _):
        builder.call(instruction, [builder.gep(start, [offset]), to_read, keep_near, as_data])


@_on_records(lambda builder, size, record: cgutils.memset(builder, record, INDEX(size), 0))
def clear(record: object) -> None:
    """Fills a record with zeros."""


@_on_records(lambda builder, size, *records: cgutils.raw_memcpy(builder, *records, INDEX(size), 1))
def copy_to(destination: T, source: T) -> None:
    """Overwrites one record with another."""


@_on_records(_copy_bytes)
def copy_bytes(destination: T, source: T, first: int, end: int) -> None:
    """Overwrites a range of one record's bytes with another's."""


@_on_records(_copy_with_first)
def copy_with_first(destination: T, source: T, lane: int) -> None:
    """Copies a record whose fields are all `Lanes`, applying `put_first` to each."""


@_on_records(_bound)
def bound(record: object) -> None:
    """Clamps each field of a record of float32 values to between -1 and 1."""


@_on_records(_spell_bits)
def spell_bits(record: object, bits: int) -> None:
    """Sets each byte of a record of up to 64 to the bit of the same number."""


@_on_records(_prefetch)
def prefetch(record: object, first: int, end: int) -> None:
    """Asks the processor to start loading bytes that will be needed soon. They may lie past the record, or nowhere."""
