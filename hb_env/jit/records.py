"""Records: one class declares a layout for NumPy, for the type checker and for compiled code."""

from collections.abc import Iterator
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

f32 = Annotated[float, np.float32]
i8 = Annotated[int, np.int8]
i16 = Annotated[int, np.int16]
i32 = Annotated[int, np.int32]
i64 = Annotated[int, np.int64]

LANES = 4
CACHE_LINE = 64


class Row(Protocol[T]):
    """Items side by side in memory. Python passes any C-contiguous array of them. Negative indices are not allowed."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, item: T, /) -> None: ...
    def __iter__(self) -> Iterator[T]: ...
    def __len__(self) -> int: ...


class Lanes:
    """Four float32 values, one for each hero of a team, computed by single vector instructions.

    Arithmetic works lane by lane, as in NumPy, and a comparison gives 1.0 where it holds and 0.0 elsewhere.
    """

    def __add__(self, other: "Wide", /) -> "Lanes": ...

    __sub__ = __mul__ = __truediv__ = __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __add__
    __lt__ = __le__ = __gt__ = __ge__ = __add__

    def __neg__(self) -> "Lanes": ...
    def __getitem__(self, lane: int, /) -> float: ...
    def __setitem__(self, lane: int, value: float, /) -> None:
        """Only on a record's field."""


Lanes8 = Annotated[Lanes, 2 * LANES]
"""Eight lanes, such as one for each slot of a skill bar."""

Wide = Lanes | float
"""Lanes, or one number that stands for all of them."""

_DTYPES: dict[object, np.dtype[Any]] = {bool: np.dtype(np.bool_), Lanes: np.dtype((np.float32, (LANES,)))}


_ALIGNMENTS: dict[np.dtype[Any], int] = {}


def record(declaration: type[T], alignment: int = 1) -> type[T]:
    """Lays out a class's annotated fields as a C struct."""
    formats, offsets, size = [dtype_of(kind) for kind in declaration.__annotations__.values()], [], 0
    for each in formats:
        step = _ALIGNMENTS.get(each.base, each.alignment)
        offsets.append(size + -size % step)
        size, alignment = offsets[-1] + each.itemsize, max(alignment, step)
    layout: Any = {"names": list(declaration.__annotations__), "formats": formats, "offsets": offsets}
    _DTYPES[declaration] = np.dtype(layout | {"itemsize": size + -size % alignment}, align=True)
    _ALIGNMENTS[_DTYPES[declaration]] = alignment
    return declaration


def aligned_record(declaration: type[T]) -> type[T]:
    """A record that begins a cache line, and fills its last. Any record that holds one does so too."""
    return record(declaration, CACHE_LINE)


def aligned_zeros(count: int, kind: type) -> NDArray[np.void]:
    """An array of records that begins a cache line. Kernels take any other too, but more slowly."""
    size = count * dtype_of(kind).itemsize
    space = np.zeros(size + CACHE_LINE, np.uint8)
    return space[-space.ctypes.data % CACHE_LINE :][:size].view(dtype_of(kind))


def is_record(kind: object) -> bool:
    return isinstance(kind, type) and kind in _DTYPES and _DTYPES[kind].names is not None


def dtype_of(kind: Any) -> np.dtype[Any]:
    """The NumPy dtype of a record class or of a field's annotation."""
    if get_origin(kind) is not Annotated:
        return _DTYPES[kind]
    base, detail = get_args(kind)[:2]
    if base is Lanes:
        return np.dtype((np.float32, (detail,)))
    if get_origin(base) is Row:
        item = dtype_of(get_args(base)[0])
        return np.dtype((item.base, (detail, *item.shape)))
    stored: np.dtype[Any] = np.dtype(detail)
    return stored


def check_holds(kind: type, field: str, largest: int) -> None:
    """For a packed field, at import: it would otherwise wrap round in silence once the game outgrew it."""
    if largest > np.iinfo(dtype_of(kind)[field].base).max:
        raise OverflowError(f"{kind.__name__}.{field} cannot hold {largest}: give it a wider type")


def offset_of(kind: type, field: str) -> int:
    fields: Any = dtype_of(kind).fields
    return int(fields[field][1])
