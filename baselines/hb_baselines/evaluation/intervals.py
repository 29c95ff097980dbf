"""The interval of a score, from the seeds behind it."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

LEVEL = 0.95
_Z = NormalDist().inv_cdf((1 + LEVEL) / 2)


def score_interval(seed_scores: ArrayLike) -> tuple[float, float]:
    """The 95% interval of the mean of independent scores from 0 to 1.

    This is Agresti and Coull's interval with the variance taken from the data: about two imagined seeds lost and two
    won join the real ones, so that a run of equal scores does not pass for certainty.
    """
    real = np.asarray(seed_scores, np.float64)
    scores = np.append(real, [0.0, 1.0])
    weights = np.append(np.ones(len(real)), [_Z**2 / 2] * 2)
    centre = np.average(scores, weights=weights)
    margin = _Z * np.sqrt(np.average((scores - centre) ** 2, weights=weights) / weights.sum())
    return max(0.0, float(centre - margin)), min(1.0, float(centre + margin))
