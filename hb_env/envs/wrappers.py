"""For libraries that want the masks or the results in another place."""

from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.spaces import Box, Dict
from gymnasium.utils import RecordConstructorArgs
from pettingzoo import ParallelEnv
from pettingzoo.utils.wrappers import BaseParallelWrapper

from hb_env.envs.host import Info, info_at
from hb_env.envs.player import HeroBattleEnv
from hb_env.errors import InputError

__all__ = ["DictObservation", "UniformInfo"]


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


class UniformInfo(gym.Wrapper[Any, Any, Any, Any], RecordConstructorArgs):
    """Gives every info of `HeroBattle-v0` the keys of the last, as they stand so far. Minari records no others."""

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        if not isinstance(env.unwrapped, HeroBattleEnv):
            raise InputError("UniformInfo wraps a single hb_env/HeroBattle-v0")
        RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self._players = env.unwrapped._players

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        return observation, self._with_results(info)

    def step(self, action: Any) -> tuple[Any, Any, bool, bool, Info]:
        observation, reward, terminated, truncated, info = self.env.step(action)
        return observation, reward, terminated, truncated, self._with_results(info)

    def _with_results(self, info: Info) -> Info:
        return info_at(self._players.results(self._players.battles), 0) | info
