"""The scripted policies as objects with an `act`."""

from copy import deepcopy
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from hb_baselines.scripted.explanations import explanation
from hb_baselines.scripted.files import read_bot
from hb_baselines.scripted.greedy import choose_actions, choose_actions_in_fog
from hb_baselines.scripted.planner import Trace, plan_actions, plan_actions_in_fog
from hb_baselines.scripted.settings import Settings
from hb_env.battles import Battles
from hb_env.battles.access import copy_of, corners_of, run, scenario_of
from hb_env.battles.arguments import Heroes, hero_index, lane_bits, seed_bits, team_number, whole_number
from hb_env.engine.terms import TEAM_SIZE
from hb_env.jit.records import dtype_of

_NO_TRACES = np.zeros(0, dtype_of(Trace))


class Utility:
    """Each hero takes its best action now. `file` is a name in `configs/policies`, or a `Path`. It needs no seed."""

    _is_trusted = True

    def __init__(self, file: str | Path, seed: int = 0) -> None:
        bot = read_bot(file)
        self.version, self._settings, self._seed = bot.version, bot.settings.copy(), seed_bits(seed)
        self.is_held_out = bot.is_held_out

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        team, actions = team_number(team), np.zeros((battles.num_matches, TEAM_SIZE), np.int64)
        entry = choose_actions_in_fog if scenario_of(battles).has_fog else choose_actions
        run(battles, entry, corners_of(battles), self._settings, team, lane_bits(team, heroes), actions)
        return actions

    def _with(self, **search: float) -> Self:
        """A copy with other figures of the table `search`, for ablations."""
        other = deepcopy(self)
        for key, value in search.items():
            other._settings["search"][key] = value
        return other

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Kernels need a writable array of their very own dtype."""
        vars(self).update(state, _settings=state["_settings"].copy().view(dtype_of(Settings)))


class Planner(Utility):
    """Tries its choices out on copies of the match, and shares them on its team's blackboard."""

    _is_trusted = True

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        return self._plan(battles, team_number(team), heroes, _NO_TRACES)

    def explain(self, battles: Battles, match: int, hero: int | str, heroes: Heroes = None) -> dict[str, Any] | None:
        """Why `act(battles, team, heroes)` gives this hero its action; None if it just carries on. Changes nothing.

        `chosen` and each of `runners_up` give `actions` by name, their `value` as worth a second, and the first
        action's scores by component. `blackboard` gives each living ally's post and planned steps.
        """
        index, traces = hero_index(hero), np.zeros(TEAM_SIZE, dtype_of(Trace))
        batch = copy_of(battles, [whole_number("match", match, 0, battles.num_matches - 1)])
        actions = self._plan(batch, index // TEAM_SIZE, heroes, traces)
        return explanation(batch, index, traces, actions[0, index % TEAM_SIZE])

    def _plan(self, battles: Battles, team: int, heroes: Heroes, traces: NDArray[Any]) -> NDArray[np.int64]:
        actions = np.zeros((battles.num_matches, TEAM_SIZE), np.int64)
        entry, own = plan_actions_in_fog if scenario_of(battles).has_fog else plan_actions, lane_bits(team, heroes)
        run(battles, entry, corners_of(battles), self._settings, self._seed, team, own, actions, traces)
        return actions


def from_settings(seed: int = 0, *, file: str | Path) -> Utility:
    """A planner if the file, or one that it is based on, has a `[search]` table; else a utility AI."""
    return (Planner if read_bot(file).searches else Utility)(file, seed)
