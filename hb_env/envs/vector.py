"""Many copies of `hb_env/HeroBattle-v0` as one batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import MultiDiscrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from hb_env.battles import Battles
from hb_env.battles.arguments import SEED_LIMIT, whole_number
from hb_env.battles.seeds import next_match_seed
from hb_env.envs.batch import Endings, TeamBatch
from hb_env.envs.host import MAX_CYCLES, Flags, Floats, Info, Masks, info_at
from hb_env.envs.player import CHOICES, Players
from hb_env.envs.screen import render_metadata
from hb_env.envs.spaces import observation_space
from hb_env.errors import InputError


class HeroBattleVectorEnv(VectorEnv[Floats, NDArray[np.int64], NDArray[Any]]):
    """Gives the same values as a `SyncVectorEnv` of `num_envs` copies, in each autoreset mode.

    It takes the single environment's options, `threads` to step the batch with, and Gymnasium's `max_episode_steps`.
    """

    metadata: dict[str, Any] = {**render_metadata(), "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self.closed = True  # Gymnasium 1.2 closes what it collects, even if a bad option left it half made.
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._players = Players(num_envs, threads, **options)
        if max_episode_steps is not None:
            limit = whole_number("max_episode_steps", max_episode_steps, 1, MAX_CYCLES)
            self._players.max_cycles = min(limit, self._players.max_cycles or limit)
        waits = self.autoreset_mode != AutoresetMode.SAME_STEP
        self._team = TeamBatch(self._players, restart=self._restart, waits=waits)
        self.closed = False
        self.num_envs = num_envs
        self.metadata = {**render_metadata(), "autoreset_mode": self.autoreset_mode}
        self.render_mode = self._players.screen.mode
        self.single_observation_space = observation_space(self._players.kind)
        self.single_action_space = MultiDiscrete(CHOICES)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._generators: dict[int, np.random.Generator] = {}

    @property
    def battles(self) -> Battles:
        """The batch behind this environment."""
        return self._players.battles

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Copy `i` gets `seed + i`, or its own of a list. `options["reset_mask"]` chooses the copies to reset."""
        options = dict(options or {})
        chosen = np.array(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise InputError(f"reset_mask must be {self.num_envs} bools, not {chosen.dtype} of shape {chosen.shape}")
        self._restart(chosen, {} if seed is None else self._seed(seed, chosen), options)
        features, masks = self._players.observe()
        masks[~chosen] = 0
        return features, {"action_mask": masks, "_action_mask": chosen}

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        if self.autoreset_mode == AutoresetMode.DISABLED and (waiting := self._players.ended()).any():
            raise ResetNeeded(f"autoreset is disabled, and copy {waiting.argmax()} has ended: reset it first")
        step = self._team.step(actions)
        infos = self._last_infos(step.last) if len(step.last.matches) else {}
        infos["action_mask"], infos["_action_mask"] = step.masks, np.ones(self.num_envs, np.bool_)
        return step.observations, step.rewards.astype(np.float64), step.terminated, step.truncated, infos

    def action_masks(self) -> Masks:
        """The int8 masks, a row for each copy, as in the info."""
        return self._players.masks()

    def render(self) -> tuple[Any, ...]:
        """A frame of each copy. The "human" window shows the first."""
        count = self.num_envs if self.render_mode in ("ansi", "rgb_array") else 1
        return tuple(self._players.render(match) for match in range(count))

    def close_extras(self, **kwargs: Any) -> None:
        self._players.screen.close()

    def _seed(self, seed: int | Sequence[int | None], chosen: Flags) -> dict[int, int]:
        seeds: Any = np.asarray(seed, object).tolist()
        if isinstance(seeds, int | np.integer):
            super().reset(seed=int(seeds))
            seeds = range(int(seeds), int(seeds) + self.num_envs)
        elif not isinstance(seeds, list) or len(seeds) != self.num_envs:
            raise InputError(f"seed must be one integer, or a list of {self.num_envs}")
        matches = [match for match in np.flatnonzero(chosen).tolist() if seeds[match] is not None]
        given = {match: whole_number("seed", seeds[match], 0, SEED_LIMIT - 1) for match in matches}
        self._generators |= {match: seeding.np_random(each)[0] for match, each in given.items()}
        return given

    def _restart(self, chosen: Flags, given: dict[int, int] | None = None, options: Info | None = None) -> None:
        seeds = np.zeros(self.num_envs, np.int64)
        for match in np.flatnonzero(chosen).tolist():
            if match not in self._generators:
                self._generators[match], _ = seeding.np_random()
            seeds[match] = next_match_seed(self._generators[match], given.get(match) if given else None)
        self._players.reset(chosen, seeds, options)

    def _last_infos(self, last: Endings) -> Info:
        infos: Info = {}
        for row, match in enumerate(last.matches.tolist()):
            info = info_at(last.results, row)
            if self.autoreset_mode == AutoresetMode.SAME_STEP:
                info = {"final_obs": last.observations[row], "final_info": {"action_mask": last.masks[row]} | info}
            self._add_info(infos, info, match)
        return infos
