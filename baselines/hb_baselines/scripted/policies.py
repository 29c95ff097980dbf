"""The scripted policies as objects with an `act`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hb_baselines.scripted.greedy import choose_actions
from hb_baselines.scripted.settings import Settings, load_settings
from hb_env.arguments import Heroes, lane_bits, seed_bits, team_number
from hb_env.battles import Battles
from hb_env.engine.terms import TEAM_SIZE
from hb_env.jit.records import dtype_of


class Utility:
    """Each hero takes its best action now. `name` is a file in `configs/policies`. It rolls no dice."""

    def __init__(self, name: str, seed: int = 0) -> None:
        self.version, settings = load_settings(name)
        self._settings, self._seed = settings.copy(), seed_bits(seed)

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        team, actions = team_number(team), np.zeros((battles.num_matches, TEAM_SIZE), np.int64)
        battles._batch.run(choose_actions, self._settings, team, lane_bits(team, heroes), actions)
        return actions

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Kernels need a writable array of their very own dtype."""
        vars(self).update(state, _settings=state["_settings"].copy().view(dtype_of(Settings)))
