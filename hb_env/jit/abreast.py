"""Records of a row read as one, whose every number is `Lanes`: `abreast(heroes, 4).traits.speed`.

Integers and booleans read as float32. Only real fields can be assigned to.
"""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import lower_getattr_generic, lower_setattr_generic, models, register_model

from hb_env.jit.internals import declare, declare_fields
from hb_env.jit.lowering import INDEX, LanesType, field_at, gather, read, value_type, write
from hb_env.jit.records import LANES, Row, dtype_of, is_record


class _AbreastType(types.Type):  # type: ignore[misc]
    """The address of the first of `count` records that lie `stride` bytes apart."""

    def __init__(self, declaration: type, stride: int, count: int) -> None:
        self.declaration, self.stride, self.count = declaration, stride, count
        self.lanes = LanesType(LANES if count <= LANES else 2 * LANES)
        super().__init__(f"abreast({declaration.__module__}.{declaration.__name__}, {stride}, {count})")

    def field(self, name: str) -> str:
        return f"{value_type(self.declaration)}.{name}"


def _type_of_field(owner: _AbreastType, name: str) -> Any:
    kind = owner.declaration.__annotations__.get(name)
    return kind and (_AbreastType(kind, owner.stride, owner.count) if is_record(kind) else owner.lanes)


def _addresses(builder: Any, owner: _AbreastType, first: Any) -> list[Any]:
    return [builder.gep(first, [INDEX(lane * owner.stride)], inbounds=True) for lane in range(owner.count)]


def _get_field(context: Any, builder: Any, owner: _AbreastType, address: Any, name: str) -> Any:
    kind, first = field_at(builder, owner.declaration, address, name)
    if is_record(kind):
        return first
    numbers = [read(context, builder, kind, each, owner.field(name)) for each in _addresses(builder, owner, first)]
    numbers += [numbers[0].type(0)] * (owner.lanes.width - owner.count)
    if value_type(kind) == types.float32:
        return gather(builder, *numbers)
    words = [context.cast(builder, number, value_type(kind), types.int32) for number in numbers]
    return builder.sitofp(gather(builder, *words), context.get_value_type(owner.lanes))


def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    owner, values = signature.args[0], context.cast(builder, arguments[1], signature.args[1], signature.args[0].lanes)
    kind, first = field_at(builder, owner.declaration, arguments[0], name)
    for lane, address in enumerate(_addresses(builder, owner, first)):
        write(context, builder, kind, address, builder.extract_element(values, INDEX(lane)), owner.field(name))


def _first(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    offset = builder.mul(arguments[1], INDEX(signature.return_type.stride))
    return builder.gep(builder.extract_value(arguments[0], 0), [offset], inbounds=True)


def abreast_of(count: int) -> Callable[[Row[Any], int], Any]:
    """A kernel that reads `count` records of a row from a given one on. Lanes beyond them are 0."""

    def reader(row: Row[Any], first: int) -> Any: ...

    declare(reader, lambda row, _: _AbreastType(row.item, dtype_of(row.item).itemsize, count)(row, types.int64), _first)
    return reader


register_model(_AbreastType)(models.OpaqueModel)
declare_fields(_AbreastType, _type_of_field)
lower_getattr_generic(_AbreastType)(_get_field)
lower_setattr_generic(_AbreastType)(_set_field)
abreast = abreast_of(LANES)
