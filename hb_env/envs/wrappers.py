"""For libraries that read the action mask only from the observation."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict
from pettingzoo import ParallelEnv
from pettingzoo.utils.wrappers import BaseParallelWrapper

from hb_env.envs.host import Info
from hb_env.errors import InputError

__all__ = ["DictObservation"]


class DictObservation(BaseParallelWrapper):  # type: ignore[misc]
    """Makes each observation of a parallel environment `{key: observation, "action_mask": mask}`.

    Tianshou reads the key "observation", and RLlib's masking example "observations".
    """

    def __init__(self, env: ParallelEnv, key: str = "observation") -> None:
        if not isinstance(env, ParallelEnv):
            raise InputError("DictObservation wraps a parallel environment; parallel_to_aec makes the result AEC")
        if key == "action_mask":
            raise InputError('the key "action_mask" is taken by the mask')
        super().__init__(env)
        self.key = key
        self.observation_spaces = {
            agent: Dict(
                {key: env.observation_space(agent), "action_mask": Box(0, 1, (env.action_space(agent).n,), np.int8)}
            )
            for agent in env.possible_agents
        }

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[Info, Info]:
        observations, infos = self.env.reset(seed=seed, options=options)
        return self._with_masks(observations, infos), infos

    def step(self, actions: dict[str, Any]) -> tuple[Info, Info, Info, Info, Info]:
        observations, rewards, terminations, truncations, infos = self.env.step(actions)
        return self._with_masks(observations, infos), rewards, terminations, truncations, infos

    def _with_masks(self, observations: Info, infos: Info) -> Info:
        return {
            agent: {self.key: observation, "action_mask": infos[agent]["action_mask"]}
            for agent, observation in observations.items()
        }
