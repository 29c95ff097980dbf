"""Recording a network: NumPy runs it on arrays of symbols, whose arithmetic adds entries to a tape.

Plain numbers may stand among the symbols, and what follows from them alone is worked out at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from hb_baselines.learned.compiled.steps import Kind
from hb_baselines.learned.layers import Array, Library

Layer = NDArray[np.intp]
"""Stands for a matrix, and holds each weight's number among all the network's weights."""


@dataclass(eq=False)
class Symbol:
    """A number that differs between heroes."""

    tape: "Tape"
    learns: bool = False
    """Whether it depends on a weight."""
    factors: "tuple[Operand, Operand] | None" = None
    """If it is their product, so that a sum can take them in its place."""

    def __add__(self, other: "Operand") -> "Operand":
        if isinstance(other, Symbol) and other.factors:
            return self.tape.fuse(*other.factors, self)
        return self.tape.fuse(self, 1.0, other)

    def __mul__(self, other: "Operand") -> "Operand":
        return self.tape.fuse(self, other, 0.0)

    def __sub__(self, other: "Operand") -> "Operand":
        return self.tape.fuse(other, -1.0, self)

    def __rsub__(self, other: "Operand") -> "Operand":
        return self.tape.fuse(self, -1.0, other)

    def __truediv__(self, other: "Operand") -> "Operand":
        return self.tape.divide(self, other)

    def __rtruediv__(self, other: "Operand") -> "Operand":
        return self.tape.divide(other, self)

    __radd__, __rmul__ = __add__, __mul__


Operand = Symbol | float


@dataclass
class Entry:
    kind: Kind
    inputs: Sequence[Operand]
    results: Sequence[Symbol] = ()
    layer: Layer = field(default_factory=lambda: np.empty((0, 0), np.intp))
    """Of MULTIPLY and LEARN: (outputs, inputs)."""
    slopes: Sequence[Operand] = ()
    """Of LEARN: the loss's slope by each output."""


class Tape:
    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def library(self) -> Library:
        return Library(
            affine=self._affine,
            relu=np.frompyfunc(lambda x: self.gate(x, x), 1, 1),
            like=lambda constant, x: constant,
            take=lambda x, rows: x[rows],
            join=np.concatenate,
            split=lambda x, sizes: np.split(x, np.cumsum(sizes[:-1])),
        )

    def fuse(self, a: Operand, b: Operand, c: Operand) -> Operand:
        """a * b + c."""
        if a == 0 or b == 0:
            return c
        if b == 1 and c == 0:
            return a
        result = self._operation(Kind.FUSE, a, b, c)
        result.factors = (a, b) if c == 0 else None
        return result

    def gate(self, a: Operand, b: Operand) -> Operand:
        """b where a is above 0, and 0 elsewhere."""
        if isinstance(a, Symbol):
            return self._operation(Kind.GATE, a, b, 0.0)
        return b if a > 0 else 0.0

    def divide(self, a: Operand, b: Operand) -> Operand:
        return a if a == 0 else self._operation(Kind.DIVIDE, a, b, 0.0)

    def go_back(self, outputs: Sequence[Operand], their_slopes: Sequence[Symbol]) -> None:
        """Adds the entries that find the gradient of a loss, from its slope by each of the outputs."""
        slopes: dict[Operand, Operand] = {}

        def add(x: Operand, slope: Operand, factor: Operand = 1.0) -> None:
            if _learns(x):
                slopes[x] = self.fuse(slope, factor, slopes.get(x, 0.0))

        for output, given in zip(outputs, their_slopes, strict=True):
            add(output, given)
        for entry in self.entries[::-1]:
            reached = [row for row, result in enumerate(entry.results) if result in slopes]
            own = [slopes[entry.results[row]] for row in reached]
            if not reached:
                continue
            if entry.kind == Kind.MULTIPLY:
                layer, learning = entry.layer[reached], [n for n, x in enumerate(entry.inputs) if _learns(x)]
                self.entries.append(Entry(Kind.LEARN, entry.inputs, layer=layer, slopes=own))
                for column, slope in zip(learning, self._multiply(layer[:, learning].T, own), strict=True):
                    add(entry.inputs[column], slope)
            elif entry.kind == Kind.FUSE:
                a, b, c = entry.inputs
                for x, factor in ((a, b), (b, a), (c, 1.0)):
                    add(x, own[0], factor)
            elif entry.kind == Kind.GATE:
                add(entry.inputs[1], self.gate(entry.inputs[0], own[0]))
            else:
                raise NotImplementedError("a tape has no gradient for a quotient of learned numbers")

    def _operation(self, kind: Kind, *inputs: Operand) -> Symbol:
        result = Symbol(self, any(map(_learns, inputs)))
        self.entries.append(Entry(kind, inputs, [result]))
        return result

    def _multiply(self, layer: Layer, inputs: Sequence[Operand]) -> list[Symbol]:
        results, kept = [Symbol(self, learns=True) for _ in layer], [n for n, x in enumerate(inputs) if x != 0]
        self.entries.append(Entry(Kind.MULTIPLY, [inputs[n] for n in kept], results, layer[:, kept]))
        return results

    def _affine(self, layer: Layer, x: Array) -> Array:
        """The bias is the weight of one more input, which is always 1."""
        return np.array([self._multiply(layer, [*thing, 1.0]) for thing in x.T]).T


def _learns(x: Operand) -> bool:
    return isinstance(x, Symbol) and x.learns
