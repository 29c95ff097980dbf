"""Long play among walls, and walks compared with a plain reference. It exits with 1 at the first fault.

NUMBA_BOUNDSCHECK=1 python scripts/checks/ways.py --hero-steps 100000000
"""

import heapq
import math
from collections.abc import Sequence
from itertools import product
from typing import Any

import numba
import numpy as np
import typer
from invariants import require
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.access import copy_of, records
from hb_env.content.scenarios import ScenarioSpec
from hb_env.engine.terms import HEROES, Action, Walk
from hb_env.policies import make_policy

Array = NDArray[Any]
Place = tuple[float, float]
Box = tuple[float, float, float, float]

_STEPS_A_ROLL_CALL = 500
_STEPS_A_FLAG = 25
_LONGEST_WALK_S = 200
_HAIR = 1e-6


def boxes_of(described: dict[str, Any]) -> list[Box]:
    """The west, east, south and north of each wall."""
    walls = ((*wall["position"], *wall["size"]) for wall in described["arena"]["walls"])
    return [(x - width / 2, x + width / 2, y - height / 2, y + height / 2) for x, y, width, height in walls]


def is_blocked(boxes: Sequence[Box], start: Sequence[float], end: Sequence[float]) -> bool:
    """Clips the line to each box, one axis after the other."""
    for box in boxes:
        first, last = 0.0, 1.0
        for low, high, at, move in zip(box[::2], box[1::2], start, (end[0] - start[0], end[1] - start[1]), strict=True):
            if move:
                enters, leaves = sorted([(low - at) / move, (high - at) / move])
                first, last = max(first, enters), min(last, leaves)
            elif not low <= at <= high:
                last = -1.0
        if first <= last:
            return True
    return False


def shortest_way(described: dict[str, Any], start: Place, goal: Place) -> float:
    """Dijkstra's algorithm over the walls' corners."""
    boxes, arena = boxes_of(described), described["arena"]
    corners = [each for w, e, s, n in boxes for each in product((w - _HAIR, e + _HAIR), (s - _HAIR, n + _HAIR))]
    left = {(x, y) for x, y in corners if abs(x) <= arena["half_width"] and abs(y) <= arena["half_height"]}
    left, queue = left | {start, goal}, [(0.0, start)]
    while queue:
        walked, place = heapq.heappop(queue)
        if place == goal:
            return walked
        if place in left:
            left.remove(place)
            for other in left:
                if not is_blocked(boxes, place, other):
                    heapq.heappush(queue, (walked + math.dist(place, other), other))
    return math.inf


def _positions(battles: Battles) -> Array:
    heroes = records(battles)["heroes"]
    return np.stack([heroes["x"], heroes["y"]], axis=2).astype(np.float64)


def _anywhere(battles: Battles, chance: np.random.Generator) -> Array:
    arena = records(battles)["arena"]
    limits = np.stack([arena["half_width"], arena["half_height"]], axis=1)[:, None]
    return np.asarray(chance.uniform(-1, 1, (battles.num_matches, HEROES, 2)) * limits)


def _walk(battles: Battles) -> Array:
    """Carries on until every walk has ended, and returns their lengths at the normal speed."""
    matches, rules = records(battles), records(battles)["rules"][0]
    step_s = float(rules["tick_s"] * rules["ticks_per_step"])
    lengths, carry_on = np.zeros((battles.num_matches, HEROES)), np.zeros((battles.num_matches, HEROES), np.int64)
    for _ in range(round(_LONGEST_WALK_S / step_s)):
        before = _positions(battles)
        battles.step(carry_on)
        is_walking = (matches["heroes"]["orders"]["walk"] == Walk.PLACE) & ~battles.done[:, None]
        moved = np.linalg.norm(_positions(battles) - before, axis=2)
        lengths += np.where(is_walking, rules["run_speed"] * step_s, moved)
        if not is_walking.any():
            break
    require(~is_walking, "every hero arrives")
    return lengths


def detours(scenario: ScenarioSpec, matches: int, seed: int = 0) -> Array:
    """The lengths of walks between random places, each over that of the shortest way."""
    battles, chance = Battles(scenario, matches, seed), np.random.default_rng(seed)
    for _ in range(2):
        battles.move_to(_anywhere(battles, chance))
        starts, lengths = _positions(battles).tolist(), _walk(battles)
    shortest = [
        [shortest_way(described, (*start,), (*end,)) for start, end in zip(starts[number], ends, strict=True)]
        for number, ends in enumerate(_positions(battles).tolist())
        for described in [battles.describe(number)]
    ]
    return np.asarray(lengths / shortest)


def _check_outside_walls(battles: Battles) -> None:
    heroes, walls = records(battles)["heroes"], records(battles)["arena"]["walls"]
    west, east, south, north = (walls[side].reshape(len(walls), 1, -1) for side in ("west", "east", "south", "north"))
    x, y = heroes["x"][..., None], heroes["y"][..., None]
    require(~((west < x) & (x < east) & (south < y) & (y < north)), "no hero is inside a wall")


def _call_roll(battles: Battles) -> int:
    """In a copy, everyone who can is sent to the centre. Returns how many got there."""
    copy = copy_of(battles)
    copy.set_flags("free")
    heroes = records(copy)["heroes"]
    is_sent, deaths = copy.masks()[..., Action.SHRINE] == 1, heroes["tally"]["deaths"].copy()
    copy.step(np.full((copy.num_matches, HEROES), Action.SHRINE))
    _walk(copy)
    is_due = is_sent & (heroes["tally"]["deaths"] == deaths) & ~copy.done[:, None]
    require(~is_due | (np.abs(_positions(copy)).max(axis=2) < 1), "every hero reaches the centre")
    return int(is_due.sum())


def play(battles: Battles, steps: int, seed: int = 0) -> int:
    """Random play against `utility`, with flags and walks to any place. Returns how many walks were followed up."""
    teams, chance, walks = [make_policy("random"), make_policy("utility")], np.random.default_rng(seed), 0
    for step in range(1, steps + 1):
        if step % _STEPS_A_FLAG == 0:
            placed, following, walking = chance.permutation(HEROES)[:3].tolist()
            battles.set_flags("free")
            battles.set_flags(_anywhere(battles, chance)[:, :1], placed)
            battles.set_flags("follow", following)
            battles.move_to(_anywhere(battles, chance)[:, :1], walking)
        result = battles.step(np.hstack([policy.act(battles, team) for team, policy in enumerate(teams)]))
        battles.reset(result.done)
        _check_outside_walls(battles)
        if step % _STEPS_A_ROLL_CALL == 0 or step == steps:
            walks += _call_roll(battles)
    return walks


def with_drawn_builds(scenario: str) -> dict[str, Any]:
    """Some of them teleport."""
    return {"base": scenario, "random_parties": {}}


def main(hero_steps: int = 10_000_000, matches: int = 512, seed: int = 0) -> None:
    scenarios = "random_arenas", "unseen_arenas"
    print(f"Bounds checks are {'on' if numba.config.BOUNDSCHECK else 'off'}.")
    for name in scenarios:
        steps = -(-hero_steps // (len(scenarios) * matches * HEROES))
        walks = play(Battles(with_drawn_builds(name), matches, seed), steps, seed)
        print(f"{name}: no hero in a wall in {steps * matches * HEROES:,} hero-steps; all {walks:,} sent off arrived")
        ratios = detours({"base": name, "rules": {"ticks_per_step": 1}}, matches // 2, seed)
        require(abs(ratios - 1) <= 0.02, "a walk is within 2% of the shortest")
        print(f"{name}: {ratios.size:,} walks took from {ratios.min():.4f} to {ratios.max():.4f} of the shortest way")


if __name__ == "__main__":
    typer.run(main)
