"""The steps of an assembled tape, and the kernel that plays them."""

from enum import IntEnum
from typing import Annotated

from hb_baselines.learned.compiled.lines import WIDTH, Line, Square, divide, fetch, fuse, gate, move, turn, weigh
from hb_env.engine.terms import ACTIONS
from hb_env.jit.compile import entry, outlined
from hb_env.jit.memory import blank, scratch
from hb_env.jit.records import Row, f32, i8, i32, i64, record

TILE = 6
"""Lines of sums that fit in the registers of AVX2."""


class Kind(IntEnum):
    FUSE = 0
    GATE = 1
    DIVIDE = 2
    MULTIPLY = 3
    LEARN = 4


@record
class Step:
    """A run of operations or of products, all of one kind."""

    kind: i32
    first: i32
    end: i32


@record
class Operation:
    """The line that it sets, and those that it reads."""

    to: i32
    a: i32
    b: i32
    c: i32


@record
class Product:
    """One layer, for one thing. `sources` and `targets` begin lists of lines in `places`, which end with padding."""

    sources: i32
    inputs: i32
    targets: i32
    """MULTIPLY: the lines that it sets. LEARN: those of the outputs' slopes."""
    outputs: i32
    layer: i32
    """MULTIPLY: its first column of weights. LEARN: its first line of the gradient."""


@record
class Column:
    """One input's weights for a tile of outputs."""

    weights: Annotated[Row[f32], TILE]


@record
class Tile:
    lines: Annotated[Row[Line], TILE]


@outlined
def _operate(kind: int, first: int, end: int, operations: Row[Operation], lines: Row[Line]) -> None:
    for number in range(first, end):
        it = operations[number]
        if kind == Kind.FUSE:
            fuse(lines[it.to], lines[it.a], lines[it.b], lines[it.c])
        elif kind == Kind.GATE:
            gate(lines[it.to], lines[it.a], lines[it.b])
        else:
            divide(lines[it.to], lines[it.a], lines[it.b])


@outlined
def _multiply(product: Product, places: Row[i32], columns: Row[Column], lines: Row[Line]) -> None:
    column, sources, inputs = product.layer, product.sources, product.inputs
    for targets in range(product.targets, product.targets + product.outputs, TILE):
        sums, place = blank(Tile).lines, sources
        while place < sources + inputs:  # A range would add a quarter to the instructions.
            source, weights = lines[places[place]], columns[column].weights
            for row in range(TILE):
                weigh(sums[row], source, weights[row], sums[row])
            place, column = place + 1, column + 1
        for row in range(TILE):
            move(lines[places[targets + row]], sums[row])


@outlined
def _learn(product: Product, places: Row[i32], lines: Row[Line], gradient: Row[Line]) -> None:
    """Adds each input times each output's slope, summed over the heroes. A line of the gradient has 16 outputs."""
    slopes, line = scratch(Square), product.layer
    for targets in range(product.targets, product.targets + product.outputs, WIDTH):
        for output in range(WIDTH):
            move(slopes.lines[output], lines[places[targets + output]])
        turn(slopes)
        for sources in range(product.sources, product.sources + product.inputs, TILE):
            sums = scratch(Tile).lines
            for row in range(TILE):
                move(sums[row], gradient[line + row])
            for hero in range(WIDTH):
                for row in range(TILE):
                    weigh(sums[row], slopes.lines[hero], lines[places[sources + row]].values[hero], sums[row])
            for row in range(TILE):
                move(gradient[line + row], sums[row])
            line += TILE


@outlined
def _read(features: Row[f32], masks: Row[i8], size: int, rows: Row[i64], block: int, lines: Row[Line]) -> None:
    square = scratch(Square)
    for start in range(0, size, WIDTH):
        first = min(start, size - WIDTH)
        for hero in range(WIDTH):
            fetch(square.lines[hero], features, rows[block * WIDTH + hero] * size + first)
        turn(square)
        for feature in range(WIDTH):
            move(lines[first + feature], square.lines[feature])
    for hero in range(WIDTH):
        mask = rows[block * WIDTH + hero] * ACTIONS
        for action in range(ACTIONS):
            lines[size + action].values[hero] = float(masks[mask + action])


@entry
def play_tape(
    first: int,
    end: int,
    steps: Row[Step],
    operations: Row[Operation],
    products: Row[Product],
    places: Row[i32],
    outputs: Row[i32],
    columns: Row[Column],
    features: Row[f32],
    masks: Row[i8],
    rows: Row[i64],
    ends: Row[Line],
    lines: Row[Line],
    gradient: Row[Line],
) -> None:
    """Plays a range of the blocks of `rows`. The tape's first lines are the features and then the mask.

    `ends`, (outputs, blocks), gets the lines that `outputs` lists. If it lists none, `ends` gives the outputs' slopes,
    which are the lines after the mask.
    """
    size, blocks = len(features) // (len(masks) // ACTIONS), len(rows) // WIDTH
    for block in range(first, end):
        _read(features, masks, size, rows, block, lines)
        if len(outputs) == 0:
            for output in range(len(ends) // blocks):
                move(lines[size + ACTIONS + output], ends[output * blocks + block])
        for step in steps:
            if step.kind == Kind.MULTIPLY:
                for product in range(step.first, step.end):
                    _multiply(products[product], places, columns, lines)
            elif step.kind == Kind.LEARN:
                for product in range(step.first, step.end):
                    _learn(products[product], places, lines, gradient)
            else:
                _operate(step.kind, step.first, step.end, operations, lines)
        for output in range(len(outputs)):
            move(ends[output * blocks + block], lines[outputs[output]])
