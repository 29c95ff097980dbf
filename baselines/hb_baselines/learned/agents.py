"""A user's agent as a policy. It sees nothing but its heroes' observations, and may keep a memory."""

from copy import deepcopy
from typing import Any, Protocol
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_baselines.learned.compiled.program import Floats, Masks
from hb_baselines.learned.policies import legal_choices, playing
from hb_env.battles import Battles
from hb_env.battles.access import observe_live, records
from hb_env.battles.arguments import Heroes, lane_bits, team_number
from hb_env.engine.terms import TEAM_SIZE, TEAMS, Action
from hb_env.errors import InputError, match_name
from hb_env.observation.layout import OBSERVATION_SIZES
from hb_env.policies import Policy


class Agent(Protocol):
    def act(self, observations: Floats, masks: Masks, first: NDArray[np.bool_], /) -> ArrayLike: ...


class _Player:
    """An agent, and where each match of one batch stood when it last played it."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self._moments: NDArray[np.int64] | None = None

    def begins(self, battles: Battles) -> NDArray[np.bool_]:
        """The matches of which its memory is no use: those that have begun, were taken over, or were rewound."""
        matches, live = records(battles), ~battles.done
        seed, episode, tick = now = np.stack([matches[name] for name in ("seed", "episode", "tick")])
        if self._moments is None:
            self._moments = np.where(live, now, -1)
            return np.ones_like(live)
        last_seed, last_episode, last_tick = self._moments
        has_jumped = (seed != last_seed) | (episode != last_episode) | (tick < last_tick)
        self._moments = np.where(live, now, self._moments)
        return np.asarray(live & (has_jumped | (tick == matches["first_tick"])))


class AgentPolicy:
    _is_trusted = True  # The agent gets arrays of its own, and never the batch.

    def __init__(self, agent: Agent, observation: str) -> None:
        self._agent, self.name = agent, type(agent).__name__
        self.observation = match_name("observation", str(observation), OBSERVATION_SIZES)
        self._players: WeakKeyDictionary[Battles, dict[tuple[int, int], _Player]] = WeakKeyDictionary()

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        team = team_number(team)
        rows = playing(battles, team, heroes) & battles.present.reshape(-1, len(TEAMS), TEAM_SIZE)[:, team]
        if not rows.any():
            return np.zeros(rows.shape, np.int64)
        features, masks = observe_live(battles, team, self.observation)
        features[~rows], masks[~rows] = 0, 0
        masks[~rows, Action.CARRY_ON] = 1
        player = self._player(battles, (team, lane_bits(team, heroes)))
        chosen = player.agent.act(features, masks.copy(), player.begins(battles))
        return legal_choices("an agent", chosen, masks)

    def _player(self, battles: Battles, place: tuple[int, int]) -> _Player:
        """One memory cannot follow two teams, so a copy of the agent plays any that it meets while it is busy."""
        if place not in self._players.get(battles, ()):
            for ended in [each for each in self._players if each.done.all()]:
                del self._players[ended]
            is_busy = any(each.agent is self._agent for team in self._players.values() for each in team.values())
            agent = self._copy() if is_busy else self._agent
            self._players.setdefault(battles, {})[place] = _Player(agent)
        return self._players[battles][place]

    def _copy(self) -> Agent:
        try:
            return deepcopy(self._agent)
        except (TypeError, RuntimeError) as error:
            raise InputError(f"its agent is playing another team, and cannot be copied for this one: {error}") from None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_players": dict(self._players)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _players=WeakKeyDictionary(state["_players"]))


def from_agent(agent: Agent, observation: str = "utility") -> Policy:
    """A policy from `agent.act(observations, masks, first) -> actions`, of shapes (matches, 4, features),
    (matches, 4, actions), (matches,) and (matches, 4).

    A row is the same hero from step to step. `first` marks the matches that have just begun, and all those of a new
    batch, which may have another size. A hero that is not the agent's, and a match that is over, has zeros and only
    action 0. A masked action becomes 0.
    """
    if isinstance(agent, type) or not callable(getattr(agent, "act", None)):
        raise InputError(f"from_agent needs an object with act(observations, masks, first), not {repr(agent)[:100]}")
    return AgentPolicy(agent, observation)
