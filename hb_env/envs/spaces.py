"""The space that the adapters share."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space

from hb_env.observation.layout import OBSERVATION_SIZES


def observation_space(kind: str) -> Space[Any]:
    return Box(-1.0, 1.0, (OBSERVATION_SIZES[kind],), np.float32)
