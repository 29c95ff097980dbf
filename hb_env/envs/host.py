"""What every environment shares: its options, the policies that play beside the agents, the cut-off and the results."""

from collections.abc import Mapping
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.battles import Battles
from hb_env.battles.access import observe_heroes, records
from hb_env.battles.arguments import integers, match_mask, whole_number
from hb_env.battles.seeds import Seeds
from hb_env.engine.terms import ACTIONS, HERO_NAMES, HEROES, TEAM_SIZE, TEAMS
from hb_env.envs.screen import Screen
from hb_env.errors import InputError, match_name, unknown
from hb_env.observation.layout import OBSERVATION_SIZES
from hb_env.policies import Seat
from hb_env.policies.mixtures import Matchmaker
from hb_env.stepping.entries import are_actions

RED, BLUE = 0, 1
MAX_CYCLES = 2**63 - 1
TALLIES = ("kills", "deaths", "damage", "healing", "captures")
_RESET_OPTIONS = (*TEAMS, "start")
_TEAM_PLACES = slice(0, TEAM_SIZE), slice(TEAM_SIZE, HEROES)

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Masks = NDArray[np.int8]
Info = dict[str, Any]
Results = dict[str, NDArray[Any]]


def _changes(options: Info | None) -> Info:
    """PettingZoo's API test sends the key "options", and expects it to be ignored."""
    if not isinstance(options, Mapping | None):
        raise InputError(f"options must be a dict, not {type(options).__name__}")
    for key in (options or {}).keys() - {*_RESET_OPTIONS, "options"}:
        raise unknown("option of reset", str(key), _RESET_OPTIONS)
    return {key: options[key] for key in _RESET_OPTIONS if options and options.get(key) is not None}


def info_at(results: Results, *index: int) -> Info:
    """Single values are plain numbers, since some libraries turn infos into tensors."""
    return {name: values[index] if values.ndim > len(index) else values.item(index) for name, values in results.items()}


class Host:
    """A batch of matches as its agents see it. They are the heroes that neither `opponent` nor `allies` plays."""

    def __init__(
        self,
        num_matches: int,
        threads: int,
        *,
        scenario: Any,
        opponent: Any,
        observation: str,
        reward: str,
        red: Any = None,
        blue: Any = None,
        max_cycles: int | None = None,
        render_mode: str | None = None,
        allies: Any = None,
        team: int = RED,
    ) -> None:
        self.kind = match_name("observation", str(observation), OBSERVATION_SIZES)
        self.screen = Screen(render_mode)
        self.max_cycles = max_cycles
        self.battles = Battles(scenario, num_matches=num_matches, threads=threads, reward=reward, red=red, blue=blue)
        self.team, self.has_begun = team, False
        self.opponents = None if opponent is None else Matchmaker("opponent", opponent, self.battles, 1 - team)
        self._allies = None if allies is None else Matchmaker("allies", allies, self.battles, team)
        self._own, self._other = _TEAM_PLACES[team], _TEAM_PLACES[1 - team]
        self._places = slice(None) if opponent is None else self._own
        present = np.asarray(self.battles.present.any(axis=0))
        self._ally_lanes = [] if allies is None else np.flatnonzero(present[self._own])[1:].tolist()
        present[self._own][self._ally_lanes] = False
        self.heroes: list[int] = np.arange(HEROES)[self._places][present[self._places]].tolist()
        """The agents."""
        self._shape = self.battles.num_matches, len(self.heroes)
        self._teams = np.array(self.heroes) // TEAM_SIZE
        self._span = self.heroes[0], self.heroes[-1] + 1
        self._has_gaps = len(self.heroes) < len(range(*self._span))
        self._columns = self.heroes if self._has_gaps else slice(*self._span)

    @property
    def max_cycles(self) -> int | None:
        return self._max_cycles

    @max_cycles.setter
    def max_cycles(self, limit: int | None) -> None:
        self._max_cycles = None if limit is None else whole_number("max_cycles", limit, 1, MAX_CYCLES)

    def max_steps(self) -> int:
        rules = records(self.battles)[0]["rules"]
        by_clock = ceil(float(rules["clock_s"]) / float(rules["tick_s"]) / int(rules["ticks_per_step"]))
        return min(by_clock, self._max_cycles or by_clock)

    def policies(self) -> dict[str, Seat]:
        """Who plays each hero of the first match that is no agent."""
        played = (self._allies, HERO_NAMES[self._own][1:]), (self.opponents, HERO_NAMES[self._other])
        return {name: maker.seat_at(0) for maker, names in played if maker is not None for name in names}

    def opponents_for(self, policy: object) -> Matchmaker:
        """For `set_opponent`."""
        if self.opponents is None or policy is None:
            raise InputError("set_opponent replaces one opponent by another; with or without one, the rows differ")
        return self.opponents

    def reset(self, chosen: Flags | None = None, seeds: Seeds | None = None, options: Info | None = None) -> None:
        """`options` may replace the parties, and give a start state. The agents stay the same heroes."""
        changes = _changes(options)
        if changes.keys().isdisjoint(TEAMS):
            self.battles.reset(chosen, seed=seeds, **changes)
        else:
            self._change_parties(chosen, seeds, changes)
        for maker in (self.opponents, self._allies):
            if maker is not None:
                maker.draw(match_mask(chosen, self.battles.num_matches))
        self.has_begun = True

    def _change_parties(self, chosen: Flags | None, seeds: Seeds | None, changes: Info) -> None:
        before, present = self.battles.snapshot(), self.battles.present[:, self._places]
        self.battles.reset(chosen, seed=seeds, **changes)
        if not np.array_equal(self.battles.present[:, self._places], present):
            self.battles.restore(before)
            raise InputError("options: the agents' party must keep its number of heroes, or make a new environment")

    def cut_off(self) -> Flags:
        """Which matches have had `max_cycles` steps without ending."""
        if self._max_cycles is None:
            return np.zeros(self.battles.num_matches, np.bool_)
        matches = records(self.battles)
        cycles = (matches["tick"] - matches["first_tick"]) // matches["rules"]["ticks_per_step"]
        is_cut: Flags = (cycles >= self._max_cycles) & ~matches["is_over"]
        return is_cut

    def ended(self) -> Flags:
        return self.battles.done | self.cut_off()

    def observe(self, battles: Battles | None = None) -> tuple[Floats, Masks]:
        """New arrays, (matches, agents, ...), of the batch or of a copy of some of its matches."""
        if battles is None and self.screen.mode == "human":
            self.render()
        features, masks = observe_heroes(battles or self.battles, self.kind, *self._span)
        if self._has_gaps:  # Only if both teams have agents, so the span begins at 0.
            return features.take(self.heroes, axis=1), masks.take(self.heroes, axis=1)
        return features, masks

    def checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        """Before any policy acts, since that changes its plans and its memory."""
        given = np.ascontiguousarray(integers("actions", actions, self._shape))
        if not are_actions(given):
            match, agent = np.argwhere((given < 0) | (given >= ACTIONS))[0]
            name, last = HERO_NAMES[self.heroes[agent]], ACTIONS - 1
            raise InputError(f"the action of {name} in match {match} is {given[match, agent]}, not from 0 to {last}")
        return given

    def play(self, actions: NDArray[np.int64]) -> tuple[Floats, Flags, Flags]:
        """One step with (matches, agents) actions. Gives their rewards, and which matches ended or were cut off."""
        if len(self.heroes) == HEROES:
            rewards, done, _ = self.battles.step(actions)
            return rewards, done, self.cut_off()
        everyone = np.zeros((len(actions), HEROES), np.int64)
        if self._allies is not None and self._ally_lanes:
            everyone[:, self._own] = self._allies.act(self._ally_lanes)
        if self.opponents is not None:
            everyone[:, self._other] = self.opponents.act()
        everyone[:, self._columns] = actions
        rewards, done, _ = self.battles.step(everyone)
        return rewards[:, self._columns].copy(), done, self.cut_off()

    def results(self, battles: Battles) -> Results:
        """What the last info holds, each (matches, agents). A match that was cut off has no winner."""
        matches = records(battles)
        result = matches["outcome"][:, None] * np.where(self._teams == RED, 1, -1)
        points, tallies = matches["teams"]["points"], matches["heroes"]["tally"]
        return {
            "result": result,
            "is_success": result > 0,
            "points": points.take(self._teams, axis=1),
            "opponent_points": points.take(1 - self._teams, axis=1),
            **{name: tallies[name].take(self.heroes, axis=1) for name in TALLIES},
        }

    def render(self, match: int = 0) -> Any:
        return self.screen.draw(self.battles, whole_number("match", match, 0, self.battles.num_matches - 1))
