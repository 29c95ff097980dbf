"""`hb_env/HeroBattle-v0`, in which the agent is the player: it has one hero, and a flag for each of the others."""

from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import MultiDiscrete
from numpy.typing import ArrayLike, NDArray

from hb_env.battles import Battles
from hb_env.battles.access import records, run, stop_noting
from hb_env.battles.arguments import integers
from hb_env.battles.seeds import next_match_seed
from hb_env.engine.terms import ACTIONS
from hb_env.envs.flags import AI_HEROES, FLAG_ORDERS, give_flag_orders, write_flag_masks
from hb_env.envs.host import RED, TALLIES, Flags, Floats, Host, Info, Masks, Results, info_at
from hb_env.envs.screen import render_metadata
from hb_env.envs.spaces import observation_space
from hb_env.errors import InputError
from hb_env.policies import Seat

CHOICES = np.array([ACTIONS] + [FLAG_ORDERS] * AI_HEROES)


class Players(Host):
    """The player of each match of a batch. The single and the vector environment are both views of this."""

    def __init__(
        self,
        num_matches: int,
        threads: int,
        *,
        scenario: Any = "hero_battle",
        opponent: Any = "shipped:planner",
        allies: Any = "shipped:planner",
        red: Any = None,
        blue: Any = None,
        observation: str = "utility",
        reward: str = "points",
        max_cycles: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if opponent is None or allies is None:
            raise InputError('HeroBattle-v0 needs a policy for opponent and for allies; "idle" does nothing')
        super().__init__(
            num_matches,
            threads,
            scenario=scenario,
            opponent=opponent,
            allies=allies,
            red=red,
            blue=blue,
            observation=observation,
            reward=reward,
            max_cycles=max_cycles,
            render_mode=render_mode,
        )

    def observe(self, battles: Battles | None = None) -> tuple[Floats, Masks]:
        """(matches, ...), and so is all else: there is one agent."""
        features, masks = super().observe(battles)
        return features[:, 0], _with_flags(battles or self.battles, masks)

    def masks(self) -> Masks:
        return _with_flags(self.battles, self.battles.masks(team=RED))

    def checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        """A row for each match: the hero's action, then the flag orders."""
        if not self.has_begun:
            raise ResetNeeded("no match is under way: call reset() first")
        choices = integers("actions", actions, (self.battles.num_matches, len(CHOICES)))
        if np.count_nonzero(is_wrong := (choices < 0) | (choices >= CHOICES)):
            wrong = choices[is_wrong.any(axis=1)][0]
            raise InputError(f"the action {wrong.tolist()} is outside MultiDiscrete({CHOICES.tolist()})")
        return choices

    def play(self, actions: NDArray[np.int64]) -> tuple[Floats, Flags, Flags]:
        stop_noting(self.battles)
        run(self.battles, give_flag_orders, actions[:, 1:].copy())
        rewards, terminated, truncated = super().play(actions[:, :1])
        return rewards[:, 0], terminated, truncated

    def results(self, battles: Battles) -> Results:
        """The tallies are those of all eight heroes."""
        own, tallies = super().results(battles), records(battles)["heroes"]["tally"]
        return {name: tallies[name].copy() if name in TALLIES else values[:, 0] for name, values in own.items()}


def _with_flags(battles: Battles, masks: Masks) -> Masks:
    flags = np.empty((battles.num_matches, AI_HEROES * FLAG_ORDERS), np.int8)
    run(battles, write_flag_masks, flags)
    return np.concatenate((masks[:, 0], flags), axis=1)


class HeroBattleEnv(gym.Env[Floats, NDArray[np.int64]]):
    """The agent plays `red_0` and places the flags of red's other heroes, which `allies` plays.

    An observation is a float32 vector within [-1, 1]. An action is the hero's own, then an order for each of three
    flags: 0 keep, 1 free, 2 follow, 3 spawn point, 4 to 8 a shrine. The mask is the four parts' masks, end to end.

    The options are `scenario`, `opponent`, `allies`, `red`, `blue`, `observation`, `reward`, `max_cycles` and
    `render_mode`.
    """

    metadata: dict[str, Any] = render_metadata()

    def __init__(self, **options: Any) -> None:
        self._players = Players(1, 1, **options)
        self.metadata = render_metadata()  # A vector environment may write its autoreset mode here.
        self.render_mode = self._players.screen.mode
        self.observation_space = observation_space(self._players.kind)
        self.action_space = MultiDiscrete(CHOICES)

    @property
    def battles(self) -> Battles:
        """The batch of one match behind this environment."""
        return self._players.battles

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._players.reset(None, [next_match_seed(self.np_random, seed)], options)
        return self._observe()

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        choices = self._players.checked(integers("the action", action, CHOICES.shape)[None])
        rewards, is_over, is_cut = self._players.play(choices)
        terminated, truncated = is_over.item(), is_cut.item()
        observation, info = self._observe()
        if terminated or truncated:
            info |= info_at(self._players.results(self.battles), 0)
        return observation, rewards.item(), terminated, truncated, info

    def action_masks(self) -> Masks:
        """The int8 mask, as in the info."""
        mask: Masks = self._players.masks()[0]
        return mask

    def render(self) -> Any:
        return self._players.render()

    def close(self) -> None:
        self._players.screen.close()

    @property
    def _policies(self) -> dict[str, Seat]:
        """Who plays each scripted hero, for replays."""
        return self._players.policies()

    def _observe(self) -> tuple[Floats, Info]:
        features, masks = self._players.observe()
        return features[0], {"action_mask": masks[0]}
