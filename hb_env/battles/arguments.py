"""Checking the arguments of `Battles` and of policies, so that nothing unchecked reaches a kernel."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.engine.terms import HERO_NAMES, HEROES, TEAM_SIZE, TEAMS
from hb_env.errors import InputError, match_name

Heroes = int | str | Sequence[int | str] | None
SEED_LIMIT = 2**64
MAX_THREADS = 256


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {repr(value)[:40]}")
    return int(value)


def as_array(name: str, value: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except (ValueError, TypeError) as error:
        raise InputError(f"{name} is not an array: {error}") from None


def integers(what: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """`values` as int64. Assigning them to an array would round fractions and broadcast other shapes in silence."""
    array = as_array(what, values)
    if array.shape != shape or array.dtype.kind not in "iu":
        raise InputError(f"{what} must be integers of shape {shape}, not {array.dtype} of shape {array.shape}")
    return array.astype(np.int64, copy=False)


def seed_bits(seed: object) -> int:
    """A seed as the signed 64-bit integer that kernels take."""
    number = whole_number("seed", seed, 0, SEED_LIMIT - 1)
    return number - SEED_LIMIT if number >= SEED_LIMIT // 2 else number


def each_seed_bits(seeds: Iterable[object]) -> NDArray[np.int64]:
    if type(seeds) is np.ndarray and seeds.ndim == 1 and seeds.dtype.kind in "iu" and (seeds >= 0).all():
        return seeds.astype(np.int64)
    return np.array([seed_bits(each) for each in seeds], np.int64)


def team_number(team: int | str) -> int:
    if type(team) is int and 0 <= team <= 1:
        return team
    return TEAMS.index(match_name("team", team, TEAMS)) if isinstance(team, str) else whole_number("team", team, 0, 1)


def hero_index(hero: int | str) -> int:
    if isinstance(hero, str):
        return HERO_NAMES.index(match_name("hero", hero, HERO_NAMES))
    return whole_number("hero", hero, 0, HEROES - 1)


def _listed(heroes: Any) -> list[Any]:
    return list(heroes) if np.iterable(heroes) and not isinstance(heroes, str) else [heroes]


def hero_indices(heroes: Heroes) -> list[int]:
    return list(range(HEROES)) if heroes is None else [hero_index(hero) for hero in _listed(heroes)]


def lane_bits(team: int, heroes: Heroes) -> int:
    """A bit for each of a team's heroes that a policy controls, given by name or by number within the team."""
    if heroes is None:
        return (1 << TEAM_SIZE) - 1
    names, bits = HERO_NAMES[team * TEAM_SIZE : (team + 1) * TEAM_SIZE], 0
    for hero in _listed(heroes):
        if isinstance(hero, str):
            bits |= 1 << names.index(match_name(f"{TEAMS[team]} hero", hero, names))
        else:
            bits |= 1 << whole_number("a hero's number in its team", hero, 0, TEAM_SIZE - 1)
    return bits


def match_indices(matches: ArrayLike | None, count: int) -> NDArray[np.intp]:
    """Matches given as a boolean mask or by index; None is all of them."""
    if matches is None:
        return np.arange(count)
    given = as_array("matches", matches)
    if given.dtype == np.bool_ and given.shape == (count,):
        return np.flatnonzero(given)
    if given.size and (given.dtype.kind not in "iu" or given.ndim > 1 or given.min() < 0 or given.max() >= count):
        raise InputError(f"matches must be {count} booleans, or indices from 0 to {count - 1}")
    return given.astype(np.intp).reshape(-1)


def match_mask(matches: ArrayLike | None, count: int) -> NDArray[np.bool_]:
    """The same as a new mask."""
    if type(matches) is np.ndarray and matches.dtype == np.bool_ and matches.shape == (count,):
        return matches.copy()
    chosen = np.zeros(count, np.bool_)
    chosen[match_indices(matches, count)] = True
    return chosen


def positions(value: ArrayLike, shape: tuple[int, int], limits: NDArray[np.float32]) -> NDArray[np.float32]:
    """One position for each match and hero, moved inside each match's arena."""
    given = as_array("position", value)
    if given.dtype.kind not in "iuf" or given.shape[-1:] != (2,) or not np.isfinite(given).all():
        raise InputError(f"a position is two finite numbers, not {repr(value)[:60]}")
    try:
        spread = np.broadcast_to(given, (*shape, 2))
    except ValueError:
        raise InputError(
            f"positions of shape {given.shape} do not fit {shape[0]} matches of {shape[1]} heroes"
        ) from None
    inside: NDArray[np.float32] = np.clip(spread, -limits[:, None], limits[:, None]).astype(np.float32)
    return inside


def check_buffer(name: str, buffer: object, shape: tuple[int, ...], dtype: type) -> None:
    fits = type(buffer) is np.ndarray and buffer.shape == shape and buffer.dtype == dtype
    if not (fits and buffer.flags.carray):  # type: ignore[attr-defined]
        raise InputError(f"out: {name} must be a writable, C-contiguous {np.dtype(dtype)} array of shape {shape}")
