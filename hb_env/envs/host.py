"""What every environment shares: its options, the scripted opponent, the cut-off and the last info."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from hb_env.arguments import integers, whole_number
from hb_env.battles import Battles, Seeds
from hb_env.engine.terms import FIRST_EVALUATION_SEED, HERO_NAMES, TEAM_SIZE
from hb_env.envs.screen import Screen
from hb_env.errors import match_name
from hb_env.observation.layout import OBSERVATION_SIZES
from hb_env.policies import Policy, make_policy

RED, BLUE = 0, 1
MAX_CYCLES = 2**63 - 1
TALLIES = ("kills", "deaths", "damage", "healing", "captures")

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Masks = NDArray[np.int8]
Info = dict[str, Any]


def draw_seed(generator: np.random.Generator) -> int:
    """The seed of an environment's next match."""
    return int(generator.integers(FIRST_EVALUATION_SEED))


class Host:
    """A batch of matches as one side sees it. With no opponent, the caller plays both teams."""

    def __init__(
        self,
        num_matches: int,
        threads: int,
        *,
        scenario: Any,
        opponent: Any,
        red: Any,
        blue: Any,
        observation: str,
        reward: str,
        max_cycles: int | None,
        render_mode: str | None,
    ) -> None:
        self.kind = match_name("observation", str(observation), OBSERVATION_SIZES)
        self.screen = Screen(render_mode)
        self.max_cycles = max_cycles
        self.battles = Battles(scenario, num_matches=num_matches, threads=threads, reward=reward, red=red, blue=blue)
        self.opponent = None if opponent is None else make_policy(opponent)
        self.team = None if opponent is None else RED
        present = self.battles.present[0, : None if opponent is None else TEAM_SIZE]
        self.heroes: list[int] = np.flatnonzero(present).tolist()
        """The heroes that the opponent does not play."""
        self._cycle = 0
        self._first_cycles = np.zeros(self.battles.num_matches, np.int64)

    @property
    def max_cycles(self) -> int | None:
        return self._max_cycles

    @max_cycles.setter
    def max_cycles(self, limit: int | None) -> None:
        self._max_cycles = None if limit is None else whole_number("max_cycles", limit, 1, MAX_CYCLES)

    def policies(self) -> dict[str, Policy]:
        """The opponent, under the name of each hero that it plays."""
        return {} if self.opponent is None else dict.fromkeys(HERO_NAMES[TEAM_SIZE:], self.opponent)

    def observation_space(self) -> Space[Any]:
        return Box(-1.0, 1.0, (OBSERVATION_SIZES[self.kind],), np.float32)

    def reset(self, chosen: Flags | None = None, seeds: Seeds | None = None) -> None:
        self.battles.reset(chosen, seed=seeds)
        self._first_cycles[slice(None) if chosen is None else chosen] = self._cycle

    def observe(self, matches: NDArray[np.intp] | None = None) -> tuple[Floats, Masks]:
        """New arrays with a row for each of red's 4 places, or for all 8 if there is no opponent."""
        return self.battles.observe(team=self.team, kind=self.kind, matches=matches)

    def step(self, actions: NDArray[Any]) -> tuple[Floats, Flags, Flags]:
        """Takes actions shaped like the rows of `observe`. Gives rewards, and which matches ended or were cut off."""
        if self.opponent is not None:
            answer = integers("the opponent's actions", self.opponent.act(self.battles, BLUE), actions.shape)
            actions = np.concatenate((actions, answer), axis=1)
        result = self.battles.step(actions)
        self._cycle += 1
        if self._max_cycles is None:
            return result.rewards, result.done, np.zeros(len(actions), np.bool_)
        return result.rewards, result.done, (self._cycle - self._first_cycles >= self._max_cycles) & ~result.done

    def team_results(self, match: int, team: int) -> Info:
        """How a match stands for one team. A match that was cut off has no winner."""
        points = self.battles._batch.matches[match]["teams"]["points"].tolist()
        result = int(self.battles._batch.matches[match]["outcome"]) * (1 if team == RED else -1)
        return {"result": result, "is_success": result > 0, "points": points[team], "opponent_points": points[1 - team]}

    def tallies(self, match: int) -> dict[str, NDArray[Any]]:
        """Each of `TALLIES` for the match's 8 places."""
        tallies = self.battles._batch.matches[match]["heroes"]["tally"]
        return {name: tallies[name].copy() for name in TALLIES}

    def hero_results(self, match: int) -> list[Info]:
        """The last info of each of `heroes`: plain numbers, since some libraries turn infos into tensors."""
        teams = [self.team_results(match, team) for team in (RED, BLUE)]
        tallies = {name: values.tolist() for name, values in self.tallies(match).items()}
        return [teams[hero // TEAM_SIZE] | {name: tallies[name][hero] for name in TALLIES} for hero in self.heroes]

    def render(self, match: int = 0) -> Any:
        return self.screen.draw(self.battles, match)
