"""The few operations that the networks are written in, so that one definition runs on torch and on a tape.

The batch is the last axis of every array. A sum over slots or a broadcast over targets then runs along whole rows,
which on a CPU is several times faster than along a short last axis.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Array = Any
"""A torch tensor, or a NumPy array of a tape's symbols."""
Weights = Mapping[str, Array]
"""A matrix for each layer, (outputs, inputs + 1): the last column is the bias."""


@dataclass(frozen=True)
class Library:
    """What the two libraries spell differently. `take`, `join` and `split` work along the first axis."""

    affine: Callable[[Array, Array], Array]
    relu: Callable[[Array], Array]
    like: Callable[[Array, Array], Array]
    """A NumPy constant, with the type and the device of the second array."""
    take: Callable[[Array, Array], Array]
    join: Callable[[Sequence[Array]], Array]
    split: Callable[[Array, Sequence[int]], Sequence[Array]]
