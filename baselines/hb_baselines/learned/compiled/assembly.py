"""From a tape's entries to the arrays that the kernel reads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from hb_baselines.learned.compiled.lines import WIDTH
from hb_baselines.learned.compiled.steps import TILE, Kind, Operation, Product, Step
from hb_baselines.learned.compiled.tape import Entry, Layer, Operand, Symbol
from hb_env.jit.records import dtype_of

PADDING = -1
"""In place of a weight's number."""


def _needed(entries: Sequence[Entry], outputs: Sequence[Operand]) -> Iterator[tuple[Entry, list[Symbol]]]:
    """Backwards, those that lead to an output or the gradient, each with the symbols that it is the last to read."""
    live = set(outputs)
    for entry in reversed(entries):
        rows = [row for row, result in enumerate(entry.results) if result in live]
        if rows or entry.kind == Kind.LEARN:
            read = dict.fromkeys((*entry.inputs, *entry.slopes))
            spent = [x for x in read if isinstance(x, Symbol) and x not in live]
            live.update(spent)
            if len(rows) < len(entry.results):
                entry = replace(entry, results=[entry.results[row] for row in rows], layer=entry.layer[rows])
            yield entry, spent


def _tiled(layer: Layer, rows: int, columns: int) -> Layer:
    """(groups of rows, columns, a group's rows), with the columns padded to a multiple of `columns`."""
    padded = np.pad(layer, [(0, -len(layer) % rows), (0, -layer.shape[1] % columns)], constant_values=PADDING)
    return padded.reshape(-1, rows, padded.shape[1]).transpose(0, 2, 1)


class _Weights:
    """Weights' numbers in tiles, as the kernel goes through them. Things that share a layer share its tiles."""

    def __init__(self, rows: int, columns: int) -> None:
        self._tile, self._firsts, self._count = (rows, columns), dict[object, int](), 0
        self._parts = [np.empty((0, rows), np.intp)]

    def first_of(self, layer: Layer) -> int:
        if (key := (layer.shape, layer.tobytes())) not in self._firsts:
            self._parts.append(_tiled(layer, *self._tile).reshape(-1, self._tile[0]))
            self._firsts[key], self._count = self._count, self._count + len(self._parts[-1])
        return self._firsts[key]

    def numbers(self) -> Layer:
        return np.concatenate(self._parts)


class Assembly:
    """The `inputs` take the first lines, in order. A line is used again once its symbol is spent."""

    def __init__(self, entries: Sequence[Entry], inputs: Sequence[Symbol], outputs: Sequence[Operand]) -> None:
        self._lines: dict[Operand, int] = {symbol: line for line, symbol in enumerate(inputs)}
        self._free: list[int] = []
        self._unread, self.size = len(inputs), len(inputs) + 1
        self._places: list[int] = []
        read, learned = _Weights(TILE, 1), _Weights(WIDTH, TILE)
        steps, operations, products = [], list[object](), list[object]()
        for kind, run in groupby([*_needed(entries, outputs)][::-1], lambda each: each[0].kind):
            rows = products if kind in (Kind.MULTIPLY, Kind.LEARN) else operations
            first = len(rows)
            for entry, spent in run:
                if rows is operations:
                    rows.append(tuple(map(self._line, (*entry.results, *entry.inputs))))
                else:
                    rows.append(self._product(entry, learned if kind == Kind.LEARN else read))
                self._free += map(self._line, spent)
            steps.append((kind, first, len(rows)))
        self.outputs = np.array([*map(self._line, outputs)], np.int32)
        self.tables = (
            np.array(steps, dtype_of(Step)),
            np.array(operations, dtype_of(Operation)),
            np.array(products, dtype_of(Product)),
            np.array(self._places, np.int32),
        )
        self.read, self.learned = read.numbers(), learned.numbers()
        """The weights' numbers, as the kernel's `columns` and its `gradient` hold them."""
        constants = {line: x for x, line in self._lines.items() if not isinstance(x, Symbol)}
        self.constant_lines, self.constants = np.array(list(constants)), np.array(list(constants.values()), np.float32)

    def _line(self, x: Operand) -> int:
        if x not in self._lines:
            if self._free and isinstance(x, Symbol):
                self._lines[x] = self._free.pop()
            else:
                self._lines[x], self.size = self.size, self.size + 1
        return self._lines[x]

    def _listed(self, operands: Sequence[Operand], padding: int) -> int:
        first = len(self._places)
        self._places += [*map(self._line, operands), *[padding] * WIDTH]
        return first

    def _product(self, entry: Entry, weights: _Weights) -> tuple[int, ...]:
        zero, (outputs, inputs) = self._line(0.0), entry.layer.shape
        targets = self._listed(entry.results, self._unread) if entry.results else self._listed(entry.slopes, zero)
        return self._listed(entry.inputs, zero), inputs, targets, outputs, weights.first_of(entry.layer)
