"""A line holds one number of a network for each of sixteen heroes. These are the vector instructions on lines.

Unlike the engine's lanes they fuse products with sums, so their last bit may differ between processors.
"""

from collections.abc import Callable
from itertools import product
from typing import Annotated, Any

from llvmlite import ir

from hb_env.jit.compile import primitive
from hb_env.jit.lowering import INDEX, splat
from hb_env.jit.records import Row, f32, record

WIDTH = 16
_HALF = ir.VectorType(ir.FloatType(), WIDTH // 2)
"""One register of AVX2. Whole lines in AVX-512 are slower, since a weight is then loaded for every product."""


@record
class Line:
    values: Annotated[Row[f32], WIDTH]


@record
class Square:
    lines: Annotated[Row[Line], WIDTH]


def _halves(builder: Any, line: Any) -> list[Any]:
    first = builder.bitcast(line, _HALF.as_pointer())
    return [first, builder.gep(first, [INDEX(1)])]


def _load(builder: Any, given: Any) -> list[Any]:
    """The halves of a line, or of a number that stands for one."""
    if given.type == _HALF.element:
        return [splat(builder, given, _HALF.count)] * 2
    return [builder.load(half, align=4) for half in _halves(builder, given)]


def _on_lines(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Instructions that set the first line from the other arguments."""

    def lower(builder: Any, to: Any, *given: Any) -> None:
        for half, *values in zip(_halves(builder, to), *(_load(builder, each) for each in given), strict=True):
            builder.store(emit(builder, *values), half, align=4)

    return lower


def _fused(builder: Any, a: Any, b: Any, c: Any) -> Any:
    return builder.fadd(builder.fmul(a, b, flags=["contract"]), c, flags=["contract"])


def _gated(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_unordered(">", a, _HALF(None)), b, _HALF(None))


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """Swaps the two off-diagonal blocks of each square of 8, then of 4 and of 2."""
    size, picks = _HALF.count, ir.VectorType(ir.IntType(32), _HALF.count)
    for block in (4, 2, 1):
        upper = [lane - block + size if lane & block else lane for lane in range(size)]
        lower = [lane + block for lane in upper]
        rows = [
            builder.shuffle_vector(rows[row & ~block], rows[row | block], picks(lower if row & block else upper))
            for row in range(size)
        ]
    return rows


def _turn(builder: Any, square: Any) -> None:
    first, size = builder.bitcast(square, _HALF.as_pointer()), _HALF.count
    quarters = {
        (down, across): [builder.gep(first, [INDEX(2 * (down * size + row) + across)]) for row in range(size)]
        for down, across in product(range(2), repeat=2)
    }
    loaded = {place: [builder.load(row, align=4) for row in rows] for place, rows in quarters.items()}
    for (down, across), rows in loaded.items():
        for row, address in zip(_transposed(builder, rows), quarters[across, down], strict=True):
            builder.store(row, address, align=4)


def _fetch(builder: Any, to: Any, row: Any, first: Any) -> None:
    numbers = builder.bitcast(builder.extract_value(row, 0), _HALF.element.as_pointer())
    _on_lines(lambda builder, half: half)(builder, to, builder.gep(numbers, [first]))


@primitive(_fetch)
def fetch(to: Line, row: Row[f32], first: int) -> None:
    """Sixteen neighbours in a row."""


@primitive(_turn)
def turn(square: Square) -> None:
    """Transposes it. Plain loops would compile to gathers, which are slow."""


@primitive(_on_lines(lambda builder, a: a))
def move(to: Line, a: Line) -> None:
    """Unlike an assignment, it lets either line stay in registers."""


@primitive(_on_lines(_fused))
def fuse(to: Line, a: Line, b: Line, c: Line) -> None:
    """a * b + c."""


@primitive(_on_lines(_fused))
def weigh(to: Line, a: Line, weight: float, c: Line) -> None:
    """a * weight + c."""


@primitive(_on_lines(ir.IRBuilder.fdiv))
def divide(to: Line, a: Line, b: Line) -> None: ...


@primitive(_on_lines(_gated))
def gate(to: Line, a: Line, b: Line) -> None:
    """b where a is above 0, and 0 elsewhere."""
