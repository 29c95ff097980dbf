"""Dice whose whole state is one integer (SplitMix64), so that a copy of a match rolls the same numbers."""

import numpy as np

from hb_env.jit.compile import kernel
from hb_env.jit.records import i64, record

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)
_FRACTION_BITS = 24
"""As many as a float32 holds exactly."""


@record
class Dice:
    state: i64


@kernel
def scramble(number: int) -> int:
    bits = np.uint64(number)
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MULTIPLIER
    return int(np.int64(bits ^ (bits >> np.uint64(31))))


@kernel
def _stride_from(state: int) -> int:
    return int(np.int64(np.uint64(state) + _STRIDE))


@kernel
def derive(seed: int, number: int) -> int:
    """A seed of its own for each pair of a seed and a number."""
    return scramble(scramble(_stride_from(seed)) ^ number)


@kernel
def _roll(dice: Dice) -> int:
    dice.state = _stride_from(dice.state)
    return scramble(dice.state) & ((1 << _FRACTION_BITS) - 1)


@kernel
def uniform(dice: Dice) -> float:
    """From 0 up to, but not including, 1."""
    return float(_roll(dice)) / float(1 << _FRACTION_BITS)


@kernel
def below(dice: Dice, count: int) -> int:
    """A whole number from 0 to `count - 1`."""
    return (_roll(dice) * count) >> _FRACTION_BITS


@kernel
def happens(dice: Dice, chance: float) -> bool:
    return chance > 0.0 and uniform(dice) < chance
