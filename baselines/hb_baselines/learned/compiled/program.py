"""Recording a network, and playing its tape on a batch."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import pairwise
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from hb_baselines.learned.compiled.assembly import Assembly
from hb_baselines.learned.compiled.lines import WIDTH
from hb_baselines.learned.compiled.steps import play_tape
from hb_baselines.learned.compiled.tape import Symbol, Tape
from hb_baselines.learned.inputs import Names
from hb_baselines.learned.network import Architecture, Network, layer_shapes
from hb_baselines.learned.saved import Arrays, Description
from hb_env.engine.terms import ACTIONS
from hb_env.jit.records import CACHE_LINE
from hb_env.observation.layout import OBSERVATION_SIZES

Floats = NDArray[np.float32]
Masks = NDArray[np.int8]
Rows = NDArray[np.intp]
Columns = tuple[int, ...]
"""Of a hero's features followed by its mask."""

OUTPUTS = ACTIONS + 2
"""The logits, the value, and the sum of the squares of the columns that were taken to be 0."""


def _lines(count: int) -> Floats:
    """Each is one line of the cache. Their content is undefined."""
    spare = np.empty((count + 1) * WIDTH, np.float32)
    return spare[-spare.ctypes.data % CACHE_LINE // spare.itemsize :][: count * WIDTH].reshape(count, WIDTH)


class Program:
    """It gives the network's `outputs`; or, if it `learns`, the `gradient`. `program_of` makes one."""

    def __init__(
        self, network: Architecture, observation: str, features: Names, masked: float, blank: Columns, learns: bool
    ) -> None:
        self._layers, self._weights, self._features = {}, 0, OBSERVATION_SIZES[observation]
        for name, shape in layer_shapes(network, observation, features).items():
            self._layers[name] = self._weights + np.arange(math.prod(shape)).reshape(shape)
            self._weights += math.prod(shape)
        tape = Tape()
        inputs = [Symbol(tape) for _ in range(self._features + ACTIONS + OUTPUTS * learns)]
        given = np.array(inputs)[:, None]
        given[list(blank)] = 0.0
        seen, mask, slopes = np.split(given, [self._features, self._features + ACTIONS])
        logits, values = Network(tape.library(), self._layers, observation, features)(seen, mask)
        gate = np.frompyfunc(tape.gate, 2, 1)
        outputs = [
            *(gate(mask, logits) + gate(1.0 - mask, masked)).flat,
            *values,
            sum(inputs[n] * inputs[n] for n in blank),
        ]
        if learns:
            tape.go_back(outputs, [*slopes.flat])
        self._code = Assembly(tape.entries, inputs, [] if learns else outputs)

    def packed(self, weights: Arrays) -> Floats:
        """The weights as the other methods take them. Padding reads a zero that follows the last."""
        layers = [weights[name].reshape(layer.size) for name, layer in self._layers.items()]
        return np.concatenate([*layers, [0.0]], dtype=np.float32).take(self._code.read)

    def outputs(self, packed: Floats, features: Floats, masks: Masks, rows: Rows, threads: int = 1) -> Floats:
        """(OUTPUTS, rows), for these rows of the features and the masks."""
        outputs = np.empty((OUTPUTS, len(rows) + -len(rows) % WIDTH), np.float32)
        self._play(packed, features, masks, rows, outputs, threads)
        return outputs[:, : len(rows)]

    def gradient(
        self, packed: Floats, features: Floats, masks: Masks, rows: Rows, slopes: Floats, threads: int = 1
    ) -> Arrays:
        """Of a loss with these slopes by the outputs."""
        padded = np.zeros((OUTPUTS, len(rows) + -len(rows) % WIDTH), np.float32)
        padded[:, : len(rows)] = slopes
        gradient = np.zeros(self._weights + 1, np.float32)
        for share in self._play(packed, features, masks, rows, padded, threads):
            np.add.at(gradient, self._code.learned.ravel(), share.ravel())
        return {name: gradient[layer] for name, layer in self._layers.items()}

    def _play(
        self, packed: Floats, features: Floats, masks: Masks, rows: Rows, ends: Floats, threads: int
    ) -> Sequence[Floats]:
        """Returns each thread's share of the gradient."""
        code = self._code
        if features.shape != (len(masks), self._features) or masks.shape[1:] != (ACTIONS,):
            raise ValueError(f"the network cannot read features {features.shape} with masks {masks.shape}")
        if packed.shape != code.read.shape:
            raise ValueError("these weights were packed for another program")
        if not len(rows):
            return []
        whole_blocks = np.arange(len(masks))[rows].take(np.arange(ends.shape[1]), mode="clip")
        given = np.ascontiguousarray(features, np.float32), np.ascontiguousarray(masks, np.int8), whole_blocks

        def play(blocks: tuple[int, int]) -> Floats:
            lines, gradient = _lines(code.size), _lines(len(code.learned))
            lines[code.constant_lines], gradient[:] = code.constants[:, None], 0
            play_tape(*blocks, *code.tables, code.outputs, packed, *given, ends, lines, gradient)
            return gradient

        count = len(whole_blocks) // WIDTH
        if (threads := min(threads, count)) == 1:
            return [play((0, count))]
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(play, pairwise(count * share // threads for share in range(threads + 1))))


_recorded = lru_cache(maxsize=32)(Program)
_RECORDING = Lock()
"""Threads that need a new program at the same time would each record it."""


def program_of(about: Description, masked: float = -np.inf, blank: Columns = (), learns: bool = False) -> Program:
    """`masked` is an illegal action's logit. The `blank` columns are taken to be 0, which spares the work on them."""
    with _RECORDING:
        return _recorded(about.network, about.observation, about.features, masked, blank, learns)
