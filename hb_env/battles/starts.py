"""Start states: checking the `start` of `Battles.reset`, and packing it as a `Setup` for each match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hb_env.battles.arguments import as_array
from hb_env.content.parties import located
from hb_env.content.scenarios import Scenario
from hb_env.content.terrain import are_walled_in
from hb_env.engine.clock import ROUNDING_S
from hb_env.engine.terms import CONDITIONS, HERO_NAMES, HEROES, SHRINES, TEAMS, Condition
from hb_env.errors import InputError, match_name

MOST_HEALTH = MOST_ENERGY = 10_000
MOST_ADRENALINE = 100
LONGEST_S = 36_000

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]


def _spread(value: Any, shape: tuple[int, ...]) -> Numbers:
    given = as_array("it", value)
    if given.dtype.kind not in "iuf":
        raise InputError(f"must be numbers, not {repr(value)[:40]}")
    try:
        return np.broadcast_to(given.astype(np.float64), shape)
    except ValueError:
        raise InputError(f"must have the shape {shape}, a row for each match, not {given.shape}") from None


def _by_name(value: Any, shape: tuple[int, ...], kind: str, names: Sequence[str]) -> tuple[Numbers, Flags]:
    """From an array, or a mapping that gives some of its columns. Also returns which columns were given."""
    if not isinstance(value, Mapping):
        return _spread(value, shape), np.ones(len(names), np.bool_)
    values, given = np.zeros(shape), np.zeros(len(names), np.bool_)
    for name, each in value.items():
        column = names.index(match_name(kind, str(name), names))
        with located(name):
            values[:, column], given[column] = _spread(each, shape[:1] + shape[2:]), True
    return values, given


def _require(holds: Flags, wanted: Flags, values: Numbers, rule: str, columns: Sequence[str] = ()) -> None:
    """`holds` and `wanted` are (matches, columns), or (matches,) without any."""
    for place in np.argwhere(wanted & ~holds)[:1]:
        column = f", {columns[place[1]]}" if columns else ""
        raise InputError(f"{rule}, not {values[tuple(place)].tolist()} (match {place[0]}{column})")


@dataclass
class _Packer:
    """A method for each field of a start state. Matches that are not chosen, and absent heroes, are not checked."""

    scenario: Scenario
    setups: NDArray[Any]
    chosen: Flags
    present: Flags

    def health(self, value: Any) -> None:
        self._amounts(self.setups["starts"]["health"], value, MOST_HEALTH, may_be_0=False)

    def energy(self, value: Any) -> None:
        self._amounts(self.setups["starts"]["energy"], value, MOST_ENERGY)

    def adrenaline(self, value: Any) -> None:
        self._amounts(self.setups["starts"]["adrenaline"], value, MOST_ADRENALINE)

    def position(self, value: Any) -> None:
        places, wanted = self._of_heroes(value, 2)
        arenas, starts = self.scenario.arenas, self.setups["starts"]
        limits = arenas["half_width"].min(), arenas["half_height"].min()
        rule = "must be inside the arena, which reaches ±{:g} by ±{:g}".format(*limits)
        _require(np.asarray((abs(places) <= limits).all(axis=2)), wanted, places, rule, HERO_NAMES)
        _require(~are_walled_in(arenas, places), wanted, places, "must be outside the walls", HERO_NAMES)
        starts["is_placed"][wanted], (starts["x"][wanted], starts["y"][wanted]) = True, places[wanted].T

    def conditions(self, value: Any) -> None:
        labels = [condition.label for condition in Condition]
        if not isinstance(value, Mapping):
            if as_array("it", value).shape[-2:] != (HEROES, CONDITIONS):
                raise InputError(f"must map names to seconds, or have the shape {(*self.present.shape, CONDITIONS)}")
            value = dict(zip(labels, np.moveaxis(value, -1, 0), strict=True))
        for name, seconds in value.items():
            condition = labels.index(match_name("condition", str(name), labels))
            with located(name):
                self._amounts(self.setups["starts"]["condition_s"][..., condition], seconds, LONGEST_S)

    def points(self, value: Any) -> None:
        points, _ = _by_name(value, (len(self.chosen), len(TEAMS)), "team", TEAMS)
        most = self.setups["rules"]["points_to_win"][0] - 1
        holds = (points >= 0) & (points <= most) & (points == points.round())
        _require(holds, self.chosen[:, None], points, f"must be a whole number from 0 to {most}", TEAMS)
        self.setups["points"][self.chosen] = points[self.chosen]

    def shrine_owners(self, value: Any) -> None:
        exists = self.scenario.arenas["sites"]["pips"].min(axis=0) > 0
        is_full = not isinstance(value, Mapping) and as_array("it", value).shape[-1:] == (SHRINES,)
        count = SHRINES if is_full else int(np.flatnonzero(exists).max(initial=0)) + 1
        names, wanted = [f"shrine {number}" for number in range(count)], self.chosen[:, None]
        owners, _ = _by_name(value, (len(self.chosen), count), "shrine", names)
        _require(np.isin(owners, (-1, 0, 1)), wanted, owners, "must be 1 for red, -1 for blue or 0", names)
        _require(exists[:count] | (owners == 0), wanted, owners, "must be 0 where an arena has no shrine", names)
        self.setups["holders"][self.chosen, :count] = owners[self.chosen]

    def time(self, value: Any) -> None:
        """Rounded down to a whole step."""
        seconds, rules = _spread(value, self.chosen.shape), self.setups["rules"][0]
        rule = f"must be from 0 to under the clock's {rules['clock_s']:g} s"
        _require((seconds >= 0) & (seconds + ROUNDING_S < rules["clock_s"]), self.chosen, seconds, rule)
        steps = (seconds[self.chosen] + ROUNDING_S) // (rules["tick_s"] * rules["ticks_per_step"])
        self.setups["tick"][self.chosen] = steps * rules["ticks_per_step"]

    def _of_heroes(self, value: Any, *more: int) -> tuple[Numbers, Flags]:
        values, given = _by_name(value, (*self.present.shape, *more), "hero", HERO_NAMES)
        if isinstance(value, Mapping):
            for hero in np.flatnonzero(given & ~self.present.any(axis=0) & self.chosen.any()):
                raise InputError(f"these matches have no {HERO_NAMES[hero]}")
        return values, self.present & given

    def _amounts(self, field: NDArray[np.float32], value: Any, most: int, may_be_0: bool = True) -> None:
        amounts, wanted = self._of_heroes(value)
        holds = (amounts >= (0 if may_be_0 else np.finfo(np.float32).tiny)) & (amounts <= most)
        rule = f"must be {'from 0 to' if may_be_0 else 'over 0 and at most'} {most:,}"
        _require(holds, wanted, amounts, rule, HERO_NAMES)
        field[wanted] = amounts[wanted]


FIELDS = [name for name in vars(_Packer) if not name.startswith("_")]


def own_setups(scenario: Scenario, start: object, chosen: Flags, present: Flags) -> NDArray[Any]:
    """The scenario's setup for each match of a batch, changed by `start`. `present` has a row for each chosen one."""
    if not isinstance(start, Mapping):
        raise InputError(f"start must map fields, such as 'health', to arrays, and not be a {type(start).__name__}")
    setups = np.tile(scenario.setup.view(np.uint8), len(chosen)).view(scenario.setup.dtype)
    packer = _Packer(scenario, setups, chosen, np.zeros((len(chosen), HEROES), np.bool_))
    packer.present[chosen], setups["is_own"] = present, bool(start)
    for key, value in start.items():
        field = match_name("field of start", str(key), FIELDS)
        with located(f"start: {field}"):
            getattr(packer, field)(value)
    return setups
