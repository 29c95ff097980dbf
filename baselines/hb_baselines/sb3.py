"""HeroBattle as a Stable-Baselines3 `VecEnv`, for one policy that a whole team shares."""

from inspect import signature
from typing import Any, TypeVar

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.arguments import integers, whole_number
from hb_env.battles.seeds import batch_seeds, next_match_seed
from hb_env.engine.terms import ACTIONS
from hb_env.envs.batch import Step, TeamBatch
from hb_env.envs.host import Flags, Floats, Host, Info, Masks, info_at
from hb_env.envs.screen import render_metadata
from hb_env.envs.spaces import observation_space
from hb_env.errors import InputError, needs_extra

with needs_extra("train"):
    from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices

__all__ = ["TeamVecEnv"]

T = TypeVar("T", bound=np.generic)


class TeamVecEnv(VecEnv):
    """A batch of matches with one row for each learning hero, match by match.

    Red's heroes learn against `opponent`; with none, both teams learn. Heroes see the match from their own side, so
    what is learned as red plays blue alike, given the same party. The matches' seeds are hashed from `seed`, as those
    of `Battles` are. The other options are those of `herobattle_v0.parallel_env`. In place of them all,
    `scenario` may be a batch that `make_batch` or `make_task` gave.

    A finished match is reset in the same step, and only its rows have anything in their infos.

        env = TeamVecEnv(scenario="skirmish", num_matches=64, opponent="utility")
        MaskablePPO("MlpPolicy", env, n_steps=64).learn(1_000_000)
    """

    def __init__(
        self,
        scenario: Any = "hero_battle",
        num_matches: int = 64,
        *,
        opponent: Any = None,
        red: Any = None,
        blue: Any = None,
        observation: str = "utility",
        reward: str = "points",
        max_cycles: int | None = None,
        render_mode: str | None = None,
        seed: int | None = None,
        threads: int = 1,
    ) -> None:
        options: Info = {"opponent": opponent, "red": red, "blue": blue, "max_cycles": max_cycles}
        options |= {"observation": observation, "reward": reward, "render_mode": render_mode}
        if isinstance(scenario, TeamBatch):
            defaults = signature(TeamVecEnv).parameters
            for name, value in (options | {"num_matches": num_matches, "threads": threads}).items():
                if value != defaults[name].default:
                    raise InputError(f"a batch has its own options: give {name} where it is made")
            self._teams = scenario
        else:
            self._teams = TeamBatch(Host(num_matches, threads, scenario=scenario, **options))
        self._host = host = self._teams._host
        self.num_envs = host.battles.num_matches * len(host.heroes)
        self.render_mode = host.screen.mode
        super().__init__(self.num_envs, observation_space(host.kind), gym.spaces.Discrete(ACTIONS))
        self.metadata = render_metadata()
        self._actions: Any = None
        self._masks: Masks = self._rows(host.battles.masks())
        if seed is not None or self._teams is not scenario:
            self.seed(seed)

    @property
    def battles(self) -> Battles:
        """The batch behind this environment."""
        return self._host.battles

    def set_opponent(self, policy: Any) -> None:
        """Lets another policy or mixture play blue from the next step on."""
        self._host.opponents_for(policy).replace(policy)

    def seed(self, seed: int | None = None) -> list[int | None]:
        """Seeds the matches from the next `reset` on. Returns each row's seed, which a match's rows share."""
        first = next_match_seed(np.random.default_rng()) if seed is None else whole_number("seed", seed, 0, 2**63)
        self._seeds = [*batch_seeds(first, self.battles.num_matches).repeat(len(self._host.heroes)).tolist()]
        return self._seeds

    def reset(self) -> Floats:
        seeds: Any = self._seeds[:: len(self._host.heroes)]
        try:
            for options in self._options:
                if options is not self._options[0]:
                    np.testing.assert_equal(options, self._options[0])  # `==` fails on a start state's arrays.
        except AssertionError:
            raise InputError("options belong to the whole batch, and cannot differ between rows") from None
        step = self._teams.reset(None if seeds[0] is None else seeds, self._options[0])
        self._reset_seeds()
        self._reset_options()
        return self._observe(step)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Floats, Floats, Flags, list[Info]]:
        heroes = len(self._host.heroes)
        step = self._teams.step(integers("actions", self._actions, (self.num_envs,)).reshape(-1, heroes))
        # Each row has a dict of its own at each step, since wrappers write into them.
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for row, match in enumerate(step.last.matches.tolist()):
            for hero in range(heroes):
                infos[match * heroes + hero] = info_at(step.last.results, row, hero) | {
                    "terminal_observation": step.last.observations[row, hero],
                    "TimeLimit.truncated": bool(step.truncated[match]),
                }
        return self._observe(step), step.rewards.ravel(), (step.terminated | step.truncated).repeat(heroes), infos

    def action_masks(self) -> Masks:
        """The int8 masks that go with the latest observations, one for each row."""
        return self._masks.copy()

    def render(self, mode: str | None = None) -> Any:
        """The first match."""
        if mode not in (None, self.render_mode):
            raise InputError(f"this environment was made with render_mode={self.render_mode!r}, not {mode!r}")
        return self._host.render()

    def get_images(self) -> list[Any]:
        """A frame of each match."""
        return [self._host.render(match) for match in range(self.battles.num_matches)]

    def close(self) -> None:
        self._host.screen.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(list(self._get_indices(indices)))

    def has_attr(self, attr_name: str) -> bool:
        return hasattr(self, attr_name)

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        self._refuse_some_rows(attr_name, indices)
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> Any:
        """Calls a method once, for the whole batch. The masks come as one array, which MaskablePPO takes as it is."""
        if method_name == "action_masks":
            return self.action_masks() if indices is None else self._masks[list(self._get_indices(indices))]
        self._refuse_some_rows(method_name, indices)
        return [getattr(self, method_name)(*args, **kwargs)] * self.num_envs

    def env_is_wrapped(
        self, wrapper_class: type[gym.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    @property
    def max_cycles(self) -> int | None:
        return self._host.max_cycles

    @max_cycles.setter
    def max_cycles(self, limit: int | None) -> None:
        self._host.max_cycles = limit

    def _refuse_some_rows(self, name: str, indices: VecEnvIndices) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise InputError(f"{name} belongs to the whole batch, and cannot be used for some rows alone")

    def _rows(self, values: NDArray[T]) -> NDArray[T]:
        """From (matches, places, ...), of one team or of both, to (rows, ...)."""
        if len(self._host.heroes) < values.shape[1]:
            values = values.take(self._host.heroes, axis=1, mode="wrap")
        return values.reshape(-1, *values.shape[2:])

    def _observe(self, step: Step) -> Floats:
        self._masks = step.masks.reshape(self.num_envs, -1)
        return step.observations.reshape(self.num_envs, -1)
