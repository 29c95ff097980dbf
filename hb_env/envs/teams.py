"""PettingZoo's parallel environment, in which each hero is an agent."""

from contextlib import suppress
from operator import index
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete, Space
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from hb_env.battles import Battles
from hb_env.battles.seeds import next_match_seed
from hb_env.engine.terms import ACTIONS, HERO_NAMES
from hb_env.envs.host import Floats, Host, Info, Masks, info_at
from hb_env.envs.screen import render_metadata
from hb_env.envs.spaces import observation_space
from hb_env.errors import InputError
from hb_env.observation.layout import STATE_SIZE
from hb_env.policies import Seat

Step = tuple[dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]


def check_action(agent: str, action: Any) -> None:
    with suppress(TypeError):
        if 0 <= index(action) < ACTIONS:
            return
    raise InputError(f"the action of {agent} must be an integer from 0 to {ACTIONS - 1}, not {action!r}") from None


class HeroBattleParallelEnv(ParallelEnv):  # type: ignore[misc]
    """One match, whose agents are the heroes `red_0` to `blue_3` that the scenario has; red's alone with an `opponent`.

    An observation is a float32 vector within [-1, 1], an action one integer, and `info["action_mask"]` says which
    actions are legal. An agent that is left out of `actions` carries on. Dead heroes stay in `agents`.

        env = herobattle_v0.parallel_env(scenario="skirmish", opponent="utility")
        observations, infos = env.reset(seed=0)
        while env.agents:
            actions = {agent: env.action_space(agent).sample(infos[agent]["action_mask"]) for agent in env.agents}
            observations, rewards, terminations, truncations, infos = env.step(actions)
    """

    metadata: dict[str, Any] = {"name": "herobattle_v0", "is_parallelizable": True, **render_metadata()}  # noqa: RUF012

    def __init__(
        self,
        scenario: Any = "hero_battle",
        *,
        opponent: Any = None,
        red: Any = None,
        blue: Any = None,
        observation: str = "utility",
        reward: str = "points",
        max_cycles: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._host = host = Host(
            num_matches=1,
            threads=1,
            scenario=scenario,
            opponent=opponent,
            red=red,
            blue=blue,
            observation=observation,
            reward=reward,
            max_cycles=max_cycles,
            render_mode=render_mode,
        )
        self.render_mode = host.screen.mode
        self.possible_agents = [HERO_NAMES[hero] for hero in host.heroes]
        self._agents: list[str] = []
        self.observation_spaces = {agent: observation_space(host.kind) for agent in self.possible_agents}
        self.action_spaces = {agent: Discrete(ACTIONS) for agent in self.possible_agents}
        self.state_space = Box(-1.0, 1.0, (STATE_SIZE,), np.float32)
        self.np_random: np.random.Generator | None = None
        self._rows = {agent: row for row, agent in enumerate(self.possible_agents)}

    @property
    def battles(self) -> Battles:
        """The batch of one match behind this environment."""
        return self._host.battles

    @property
    def agents(self) -> list[str]:
        """Empty once the match has ended, until it is reset or restored."""
        if not self._agents and self._host.has_begun and not self._host.ended()[0]:
            self._agents = self.possible_agents.copy()
        return self._agents

    @agents.setter
    def agents(self, agents: list[str]) -> None:
        self._agents = agents

    @property
    def max_cycles(self) -> int | None:
        return self._host.max_cycles

    @max_cycles.setter
    def max_cycles(self, limit: int | None) -> None:
        self._host.max_cycles = limit

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[dict[str, Floats], dict[str, Info]]:
        if seed is not None or self.np_random is None:
            self.np_random, _ = seeding.np_random(int(seed) if isinstance(seed, np.integer) else seed)
        self._host.reset(None, [next_match_seed(self.np_random, seed)], options)
        self._agents = self.possible_agents.copy()
        return self._observe()

    def step(self, actions: dict[str, Any]) -> Step:
        if not self.agents:
            if actions:
                raise ResetNeeded("no match is under way: call reset() first")
            return {}, {}, {}, {}, {}
        rows = self._rows
        if not actions.keys() <= rows.keys():
            stranger = next(agent for agent in actions if agent not in rows)
            raise InputError(f"there is an action for {stranger!r}, but the agents are {', '.join(rows)}")
        try:
            chosen = np.array([[index(actions.get(agent, 0)) for agent in rows]], np.int64)
            gains, is_over, is_cut = self._host.play(chosen)
        except (TypeError, ValueError, OverflowError):
            # Looking for the agent at fault only now keeps the usual step short.
            for agent, action in actions.items():
                check_action(agent, action)
            raise
        terminated, truncated, gain = is_over.item(), is_cut.item(), gains.tolist()[0]
        observations, infos = self._observe()
        if terminated or truncated:
            self.agents = []
            results = self._host.results(self.battles)
            for agent, row in rows.items():
                infos[agent].update(info_at(results, 0, row))
        rewards = {agent: gain[row] for agent, row in rows.items()}
        return observations, rewards, dict.fromkeys(rows, terminated), dict.fromkeys(rows, truncated), infos

    def action_masks(self) -> dict[str, Masks]:
        """Each agent's int8 mask, as in its info."""
        masks = self.battles.masks()[0]
        return {agent: masks[hero] for agent, hero in zip(self._rows, self._host.heroes, strict=True)}

    def state(self) -> Floats:
        """The whole match from red's side, for a central critic."""
        state: Floats = self.battles.state()[0]
        return state

    def render(self) -> Any:
        return self._host.render()

    def close(self) -> None:
        self._host.screen.close()

    @property
    def _policies(self) -> dict[str, Seat]:
        """Who plays each scripted hero, for replays."""
        return self._host.policies()

    def _observe(self) -> tuple[dict[str, Floats], dict[str, Info]]:
        features, masks = self._host.observe()
        features, masks = features[0], masks[0]
        observations, infos = {}, {}
        for agent, row in self._rows.items():
            observations[agent] = features[row]
            infos[agent] = {"action_mask": masks[row]}
        return observations, infos
