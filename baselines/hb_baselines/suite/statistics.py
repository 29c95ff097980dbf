"""Statistics over training runs, after Agarwal et al. (2021), "Deep RL at the edge of the statistical precipice".

Scores are (runs, tasks). A statistic also takes any leading axes, which hold a bootstrap's resamples.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hb_baselines.evaluation.intervals import LEVEL

Scores = NDArray[np.float64]

THRESHOLDS = np.arange(101) / 100
_CHUNK = 200
"""Resamples that are held at once."""


def mean(scores: Scores) -> Scores:
    return np.asarray(scores.mean(axis=(-2, -1)))


def interquartile_mean(scores: Scores) -> Scores:
    """The mean without the lowest and the highest quarter of all scores. A quarter is rounded down."""
    ordered = np.sort(scores.reshape(*scores.shape[:-2], -1))
    count = ordered.shape[-1]
    return np.asarray(ordered[..., count // 4 : count - count // 4].mean(axis=-1))


def profile(scores: Scores) -> Scores:
    """The share of all scores that are above each of `THRESHOLDS`."""
    return np.asarray((scores[..., None] > THRESHOLDS).mean(axis=(-3, -2)))


def improvement(first: Scores, second: Scores) -> Scores:
    """The chance that a run of the first method beats one of the second on a task drawn at random. A tie is half."""
    signs = np.sign(first[..., :, None, :] - second[..., None, :, :])
    return np.asarray((signs.mean(axis=(-3, -2, -1)) + 1) / 2)


class Estimate(NamedTuple):
    value: Scores
    interval: Scores | None
    """The low and the high end. Single runs have none."""


def estimate(statistic: Callable[..., Scores], *methods: Scores, resamples: int = 2000) -> Estimate:
    """With the 95% percentile interval of a stratified bootstrap: each task's runs are resampled on their own."""
    if all(len(scores) == 1 for scores in methods):
        return Estimate(statistic(*methods), None)
    generator = np.random.default_rng(0)

    def resampled(scores: Scores) -> Scores:
        return scores[generator.integers(len(scores), size=(_CHUNK, *scores.shape)), np.arange(scores.shape[1])]

    values = np.concatenate([statistic(*map(resampled, methods)) for _ in range(resamples // _CHUNK)])
    return Estimate(statistic(*methods), np.quantile(values, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0))
