"""The measures from which every domain builds its similarities. Each takes numbers or arrays."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.rosters.cbr.cases import Case, Outcome

Scores = NDArray[np.float64]

_AGAINST_VICTORY = {Outcome.VICTORY: 1.0, Outcome.DRAW: 0.5}


def interval(a: ArrayLike, b: ArrayLike, width: float) -> Scores:
    """1 where equal, falling in a straight line to 0 at a difference of `width`."""
    return np.asarray(np.maximum(0.0, 1.0 - np.abs(np.subtract(a, b)) / width))


def weighted_mean(*parts: tuple[float, ArrayLike]) -> Scores:
    """The mean of (weight, score) pairs."""
    total = sum(weight * np.asarray(score, np.float64) for weight, score in parts)
    return np.asarray(total / sum(weight for weight, _ in parts))


def outcome_scores(cases: Sequence[Case]) -> Scores:
    """How near each case's outcome is to the victory that every query wants."""
    return np.array([_AGAINST_VICTORY.get(case.outcome, 0.0) for case in cases])
