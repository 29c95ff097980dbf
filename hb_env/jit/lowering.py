"""How numba types records, rows and lanes, and the instructions that read and write them.

Numba's own records and nested arrays would do, but they compile several times more slowly, test every index for
being negative, and mix integer widths in ways that turn float32 arithmetic into float64.
"""

import operator
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from llvmlite import ir
from numba import config, from_dtype, types
from numba.extending import (
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from hb_env.jit.internals import SAFE, as_dtype, cgutils, declare, declare_fields, next_item
from hb_env.jit.records import LANES, Lanes, Lanes8, Row, Wide, dtype_of, f32, is_record, offset_of

INDEX = ir.IntType(64)
NUMBERS = types.Float, types.Integer, types.Boolean


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, declaration: type) -> None:
        self.declaration = declaration
        super().__init__(f"{declaration.__module__}.{declaration.__name__}")


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes{width}")

    def can_convert_from(self, typing_context: Any, other: Any) -> Any:
        return SAFE if isinstance(other, NUMBERS) or other == LanesFieldType(self.width) else None


class LanesFieldType(types.Type):  # type: ignore[misc]
    """Lanes that are still in their record, so that one of them can be written."""

    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"LanesField{width}")


class RowType(types.IterableType):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        # Numba takes types of one name to be the same, so a record's includes its module.
        super().__init__(f"Row[{RecordType(item) if is_record(item) else dtype_of(item).base}{dtype_of(item).shape}]")

    @property
    def iterator_type(self) -> Any:
        return RowIteratorType(self)

    def can_convert_from(self, typing_context: Any, other: Any) -> Any:
        """An array of the items, or of the one scalar type that all their fields have."""
        if not isinstance(other, types.Array) or other.layout != "C":
            return None
        given, wanted = as_dtype(other.dtype), dtype_of(self.item)
        return SAFE if given.itemsize == wanted.itemsize and given.names else _scalar_fit(given, wanted)


def _scalar_fit(given: Any, wanted: Any) -> Any:
    if wanted.base.names:
        return SAFE if all(_scalar_fit(given, wanted.base[name]) for name in wanted.base.names) else None
    return SAFE if given == wanted.base else None


class RowIteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, row: RowType) -> None:
        self.row = row
        super().__init__(f"iter({row})", field_type(row.item))


register_model(RecordType)(models.OpaqueModel)
register_model(LanesFieldType)(models.OpaqueModel)
register_model(LanesType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.VectorType(ir.FloatType(), kind.width))
)
register_model(RowType)(
    lambda manager, kind: models.StructModel(manager, kind, [("start", types.voidptr), ("length", types.int64)])
)
register_model(RowIteratorType)(
    lambda manager, kind: models.StructModel(
        manager, kind, [("row", kind.row), ("position", types.EphemeralPointer(types.int64))]
    )
)


@cache
def value_type(kind: Any) -> Any:
    """The numba type of an argument or result with this annotation."""
    if kind in (Lanes, Lanes8, Wide):
        return LanesType(2 * LANES if kind == Lanes8 else LANES)
    if get_origin(kind) is Annotated:
        return value_type(get_args(kind)[0])
    if get_origin(kind) is Row:
        return RowType(get_args(kind)[0])
    if get_origin(kind) is tuple:
        return types.BaseTuple.from_types([value_type(each) for each in get_args(kind)])
    if is_record(kind):
        return RecordType(kind)
    return {None: types.none, bool: types.boolean, int: types.int64, float: types.float32}[kind]


def field_type(kind: Any) -> Any:
    given = value_type(kind)
    return LanesFieldType(given.width) if isinstance(given, LanesType) else given


def gather(builder: Any, *numbers: Any) -> Any:
    vector = ir.VectorType(numbers[0].type, len(numbers))(None)
    for lane, number in enumerate(numbers):
        vector = builder.insert_element(vector, number, INDEX(lane))
    return vector


def splat(builder: Any, number: Any, width: int) -> Any:
    first = gather(builder, number)
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), width)(None))


def _row(context: Any, builder: Any, kind: RowType, start: Any, length: Any) -> Any:
    row = context.make_helper(builder, kind)
    row.start, row.length = start, length
    return row._getvalue()


def _set_apart(builder: Any, kind: Any, field: str) -> None:
    """Tells LLVM that the load or store just written shares memory only with those of the same field.

    A number that is no field, such as a lane or an item of a row, shares it with any other of its type.
    """
    name = field if field and not dtype_of(kind).shape else dtype_of(kind).base.name
    describe = builder.module.add_metadata
    family = describe([name, describe(["records"]), INDEX(0)])
    access = next(each for each in reversed(builder.block.instructions) if each.opname in ("load", "store"))
    access.set_metadata("tbaa", describe([family, family, INDEX(0)]))


def read(context: Any, builder: Any, kind: Any, address: Any, field: str = "") -> Any:
    wanted = field_type(kind)
    if isinstance(wanted, RowType):
        return _row(context, builder, wanted, address, INDEX(get_args(kind)[1]))
    if isinstance(wanted, RecordType | LanesFieldType):
        return address
    stored = from_dtype(dtype_of(kind))
    value = context.unpack_value(builder, stored, builder.bitcast(address, context.get_data_type(stored).as_pointer()))
    _set_apart(builder, kind, field)
    return context.cast(builder, value, stored, wanted)


def write(context: Any, builder: Any, kind: Any, address: Any, value: Any, field: str = "") -> None:
    given = value_type(kind)
    if isinstance(given, RecordType | RowType):
        source = value if isinstance(given, RecordType) else builder.extract_value(value, 0)
        cgutils.raw_memcpy(builder, address, source, INDEX(dtype_of(kind).itemsize), 1)
        return
    if isinstance(given, LanesType):
        builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=4)
    else:
        stored = from_dtype(dtype_of(kind))
        pointer = builder.bitcast(address, context.get_data_type(stored).as_pointer())
        context.pack_value(builder, stored, context.cast(builder, value, given, stored), pointer)
    _set_apart(builder, kind, field)


def field_at(builder: Any, declaration: type, address: Any, name: str) -> tuple[Any, Any]:
    return declaration.__annotations__[name], builder.gep(address, [INDEX(offset_of(declaration, name))], inbounds=True)


def _type_of_field(owner: RecordType, name: str) -> Any:
    kind = owner.declaration.__annotations__.get(name)
    return kind and field_type(kind)


def _get_field(context: Any, builder: Any, owner: RecordType, address: Any, name: str) -> Any:
    return read(context, builder, *field_at(builder, owner.declaration, address, name), f"{owner}.{name}")


def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    """Assigning a record or a row to a field copies it."""
    kind, address = field_at(builder, signature.args[0].declaration, arguments[0], name)
    value = arguments[1]
    if signature.args[1] != value_type(kind):
        value = context.cast(builder, value, signature.args[1], value_type(kind))
    write(context, builder, kind, address, value, f"{signature.args[0]}.{name}")


declare_fields(RecordType, _type_of_field)
lower_getattr_generic(RecordType)(_get_field)
lower_setattr_generic(RecordType)(_set_field)


def _item(context: Any, builder: Any, owner: Any, row: Any, index: Any) -> tuple[Any, Any]:
    if isinstance(owner, RowType):
        kind, start, length = owner.item, builder.extract_value(row, 0), builder.extract_value(row, 1)
    else:
        kind, start, length = f32, row, INDEX(owner.width)
    if config.BOUNDSCHECK:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
            context.call_conv.return_user_exc(builder, IndexError, (f"index out of bounds in {owner}",))
    return kind, builder.gep(start, [builder.mul(index, INDEX(dtype_of(kind).itemsize))], inbounds=True)


def _item_signature(owner: Any, index: Any, *value: Any) -> Any:
    """Of reading an item, or of writing one."""
    if not isinstance(owner, RowType | LanesFieldType) or not isinstance(index, types.Integer):
        return None
    kind = owner.item if isinstance(owner, RowType) else f32
    return types.none(owner, types.int64, value_type(kind)) if value else field_type(kind)(owner, types.int64)


def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return read(context, builder, *_item(context, builder, signature.args[0], *arguments))


def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    row, index, value = arguments
    kind, address = _item(context, builder, signature.args[0], row, index)
    write(context, builder, kind, address, value)
    return context.get_dummy_value()


for _indexable in (RowType, LanesFieldType):
    declare(operator.getitem, _item_signature, _get_item, _indexable)
    declare(operator.setitem, _item_signature, _set_item, _indexable)
declare(
    len,
    lambda row: types.int64(row) if isinstance(row, RowType) else None,
    lambda context, builder, signature, arguments: builder.extract_value(arguments[0], 1),
    RowType,
)


def _start_iterating(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.row, iterator.position = arguments[0], cgutils.alloca_once_value(builder, INDEX(0))
    return iterator._getvalue()


def _next_item(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], arguments[0])
    position = builder.load(iterator.position)
    more = builder.icmp_signed("<", position, builder.extract_value(iterator.row, 1))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(read(context, builder, *_item(context, builder, signature.args[0].row, iterator.row, position)))
        builder.store(builder.add(position, INDEX(1)), iterator.position)


def _row_of_array(context: Any, builder: Any, given: Any, wanted: RowType, value: Any) -> Any:
    array = context.make_array(given)(context, builder, value)
    length = builder.udiv(builder.mul(array.nitems, array.itemsize), INDEX(dtype_of(wanted.item).itemsize))
    return _row(context, builder, wanted, builder.bitcast(array.data, cgutils.voidptr_t), length)


def _load_lanes(context: Any, builder: Any, given: Any, wanted: Any, address: Any) -> Any:
    values = builder.load(builder.bitcast(address, context.get_value_type(wanted).as_pointer()), align=4)
    _set_apart(builder, f32, "")
    return values


def _place_lanes(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    """Numba converts a value to its field's type before it assigns it."""
    place = cgutils.alloca_once_value(builder, value)
    return builder.bitcast(place, cgutils.voidptr_t)


def _spread_number(context: Any, builder: Any, given: Any, wanted: Any, number: Any) -> Any:
    return splat(builder, context.cast(builder, number, given, types.float32), wanted.width)


lower_builtin("getiter", RowType)(_start_iterating)
lower_builtin("iternext", RowIteratorType)(next_item(_next_item))
lower_cast(types.Array, RowType)(_row_of_array)
lower_cast(LanesFieldType, LanesType)(_load_lanes)
lower_cast(LanesType, LanesFieldType)(_place_lanes)
for _number in NUMBERS:
    lower_cast(_number, LanesType)(_spread_number)


def show(*values: object) -> None:
    """`print` in a kernel, of words, numbers and lanes. Numba's own would wait for the interpreter lock for ever."""


def _show(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    for kind, value in zip(signature.args, arguments, strict=True):
        if isinstance(kind, types.StringLiteral):
            cgutils.printf(builder, kind.literal_value.replace("%", "%%") + " ")
        elif isinstance(kind, LanesType):
            for lane in range(kind.width):
                number = builder.extract_element(value, INDEX(lane))
                cgutils.printf(builder, "%.9g ", builder.fpext(number, ir.DoubleType()))
        else:
            cgutils.printf(builder, "%.9g ", context.cast(builder, value, kind, types.float64))
    cgutils.printf(builder, "\n")
    flush = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(ir.IntType(32), [cgutils.voidptr_t]), "fflush"
    )
    builder.call(flush, [cgutils.voidptr_t(None)])
    return context.get_dummy_value()


def _show_signature(*given: Any) -> Any:
    kinds = [LanesType(each.width) if isinstance(each, LanesFieldType) else each for each in given]
    can_show = all(isinstance(each, (*NUMBERS, LanesType, types.StringLiteral)) for each in kinds)
    return types.none(*kinds) if can_show else None


declare(show, _show_signature, _show)
