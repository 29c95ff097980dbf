"""What users would name in `hb suite run`."""

from pathlib import Path

import numpy as np

from hb_baselines.learned import from_agent

SEEN = []


class Sampler:
    """It samples from NumPy's global generator, and prefers one action."""

    def __init__(self, favourite=0):
        self.favourite = favourite

    def act(self, observations, masks, first):
        SEEN.append((observations.any(axis=(0, 2)).tolist(), observations.shape[-1]))
        odds = np.random.random(masks.shape) * masks
        odds[..., self.favourite] *= 10
        return odds.argmax(axis=-1)


def load(path):
    return from_agent(Sampler(int(Path(path).read_text())))


def observing(kind):
    return from_agent(Sampler(), kind)


def forgetful(_):
    return Sampler()
