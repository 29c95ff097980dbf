"""Packing arenas for the engine: their walls, and the table of ways between the walls' corners."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hb_env.content.arenas import ArenaPlan
from hb_env.engine.linking import link_corners
from hb_env.engine.tables import Arena, Corners, Walls
from hb_env.engine.terms import GROUP, MAX_WALLS, NEVER, SHRINES
from hb_env.engine.walls import BERTH, SKIN
from hb_env.errors import InputError
from hb_env.jit.records import dtype_of

_FAR_OFF = 1e6
"""Where the lanes that no wall takes have theirs."""
_OUTWARDS = np.array([-1, 1, -1, 1])
"""For a wall's west, east, south and north."""


def are_walled_in(arenas: NDArray[Any], positions: ArrayLike) -> NDArray[np.bool_]:
    """Which positions, of shape (..., 2), are inside a wall in every one of some packed arenas."""
    x, y = np.moveaxis(np.asarray(positions)[..., None], -2, 0)
    are_inside = np.full(x.shape[:-1], arenas["wall_count"].all())
    for walls in arenas["walls"]:
        if are_inside.any():
            west, east, south, north = (walls[side].reshape(-1) for side in Walls.__annotations__)
            are_inside &= ((west <= x) & (x <= east) & (south <= y) & (y <= north)).any(axis=-1)
    return are_inside


def _corners(arena: NDArray[Any], edges: NDArray[np.float64]) -> NDArray[Any]:
    """Those that one can stand at. The last group is filled up with repeats."""
    limits = np.hstack([arena["half_width"], arena["half_height"]])
    places = np.reshape([[*product(each[:2], each[2:])] for each in edges + (SKIN + BERTH) * _OUTWARDS], (-1, 2))
    places = places.clip(-limits, limits)
    places = np.unique(places[~are_walled_in(arena, places)], axis=0)
    corners = np.zeros(-(-len(places) // GROUP), dtype_of(Corners))
    corners["x"], corners["y"] = (np.resize(axis, corners["x"].shape) for axis in places.T)
    return corners


def _check_ways(arena: NDArray[Any], places: dict[str, tuple[float, float]], lengths: NDArray[np.float32]) -> None:
    for (name, (x, y)), length in zip(places.items(), lengths, strict=True):
        if length >= NEVER:
            cause = "is inside a wall" if are_walled_in(arena, (x, y)) else "cannot be reached from red's spawn point"
            raise InputError(f"{name} at [{x:g}, {y:g}] {cause}")


def pack_arena(plan: ArenaPlan) -> tuple[NDArray[Any], NDArray[Any]]:
    """One `Arena` and its `Corners`. Refuses one in which walls cut off a shrine or a spawn point."""
    arena, edges, sites = np.zeros(1, dtype_of(Arena)), plan.wall_edges(), plan.sites()
    arena["half_width"], arena["half_height"] = plan.width / 2, plan.height / 2
    (arena["spawn_x"], arena["spawn_y"]), arena["spawn_radius"] = plan.spawn, plan.spawn_radius
    arena["sites"][0] = sites + [(0.0, 0.0, 0.0)] * (SHRINES - len(sites))
    if not plan.walls:
        return arena, np.zeros(0, dtype_of(Corners))
    padded = np.full((MAX_WALLS, len(_OUTWARDS)), _FAR_OFF)
    padded[: len(edges)] = edges + SKIN * _OUTWARDS
    for side, values in zip(Walls.__annotations__, padded.T, strict=True):
        arena["walls"][side] = values.reshape(-1, GROUP)
    arena["wall_count"] = len(edges)
    corners = _corners(arena, edges)
    arena["corner_groups"] = len(corners)
    places = {"red's spawn point": plan.spawn}
    places |= {f"shrine {number}": (x, y) for number, (x, y, pips) in enumerate(sites) if pips}
    places["blue's spawn point"] = 0.0 - plan.spawn[0], 0.0 - plan.spawn[1]
    lengths = np.zeros(len(places), np.float32)
    link_corners(arena, corners, np.array([*places.values()], np.float32), lengths)
    _check_ways(arena, places, lengths)
    return arena, corners


def pack_arenas(plans: Sequence[ArenaPlan]) -> tuple[NDArray[Any], NDArray[Any]]:
    """An `Arena` for each, and all their `Corners` in one table, which nothing writes to afterwards."""
    each_arena, each_corners = zip(*map(pack_arena, plans), strict=True)
    arenas = np.concatenate(each_arena, dtype=dtype_of(Arena))
    arenas["first_corners"] = np.cumsum(arenas["corner_groups"]) - arenas["corner_groups"]
    return arenas, np.concatenate(each_corners, dtype=dtype_of(Corners))
