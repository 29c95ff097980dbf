"""Scenarios: all that a batch of matches is set up from, packed for the engine."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hb_env.content.armoury import Armoury
from hb_env.content.builds import legal
from hb_env.content.generation.chance import Chance
from hb_env.content.generation.pack_parties import PartyDrawer
from hb_env.content.generation.random_parties import draw_builds, draw_party
from hb_env.content.parties import located, resolve_party
from hb_env.content.scenario_files import (
    IN_A_DICT,
    SHIPPED,
    Outline,
    RandomParties,
    StagedHero,
    find_scenario,
    outline_of,
    read_outline,
)
from hb_env.content.terrain import are_walled_in, pack_arenas
from hb_env.engine.tables import Corners, Lineup, Setup
from hb_env.engine.terms import HEROES, NEVER, TEAM_SIZE, TEAMS, Condition
from hb_env.errors import InputError
from hb_env.jit.records import dtype_of

ScenarioSpec = str | os.PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Scenario:
    """Each match is played on one of `arenas` by one of `lineups`, both drawn as it starts."""

    name: str
    digest: str
    """Equal for equal scenarios, wherever their files lie and in every release. A shipped scenario's is its name."""
    setup: NDArray[Any]
    """One `Setup`."""
    arenas: NDArray[Any]
    corners: NDArray[Any]
    """Of all the arenas' walls. It is large, never changes, and is shared by the copies of a scenario."""
    lineups: NDArray[Any]
    armoury: Armoury

    @cached_property
    def has_walls(self) -> bool:
        return bool(self.arenas["wall_count"].any())

    @cached_property
    def has_fog(self) -> bool:
        return bool(self.setup["rules"]["sight"].any())

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Kernels are found fastest by the very dtype object that they were compiled for."""
        vars(self).update(state, corners=np.require(state["corners"], requirements="W").view(dtype_of(Corners)))


def load_scenario(scenario: ScenarioSpec) -> Scenario:
    """A shipped scenario by name, a scenario file or party file by its path, or a `dict` of what a file would hold.

    The result is the caller's own.
    """
    if isinstance(scenario, Mapping):
        return _pack(outline_of(scenario), IN_A_DICT)
    path = find_scenario(scenario)
    if path.parent != SHIPPED:
        return _pack_file(path)
    kept = _pack_once(path)
    copies = {name: getattr(kept, name).copy() for name in ("setup", "arenas", "lineups", "armoury")}
    return replace(kept, **copies)


def _start_row(hero: StagedHero) -> tuple[Any, ...]:
    conditions = [hero.conditions.get(condition, 0.0) for condition in Condition]
    return hero.position is not None, *(hero.position or (0, 0)), hero.health, hero.energy, hero.adrenaline, conditions


def _setup(outline: Outline, arenas: NDArray[Any]) -> NDArray[Any]:
    setup = np.zeros(1, dtype_of(Setup))
    setup["rules"][0] = tuple(value for _, value in outline.game.rules)
    starts = setup["starts"][0]
    starts["health"] = starts["energy"] = NEVER
    for name, team in outline.teams.items():
        for number, hero in enumerate(team.heroes):
            with located(f"{team.where}[{number}].position"):
                for arena in outline.arenas:
                    arena.check_inside(hero.position or (0, 0))
                if hero.position and are_walled_in(arenas, hero.position):
                    raise InputError(f"{list(hero.position)} is inside a wall")
            starts[TEAMS.index(name) * TEAM_SIZE + number] = _start_row(hero)
    return setup


def _parties_from_pack(draw: RandomParties, outline: Outline, armoury: Armoury) -> NDArray[Any]:
    if not (builds := outline.pack_builds):
        raise InputError(f"no build of the pack {draw.pack} can be played; `hb skills --coverage` says why")
    drawer = PartyDrawer(builds, outline.catalogue, Chance(draw.seed), draw.size)
    draws = drawer.party if draw.mirrored or outline.teams else drawer.rivals
    return np.take(armoury.issue(builds), [draws() for _ in range(draw.lineups)])


def _parties_from_skills(draw: RandomParties, outline: Outline, armoury: Armoury) -> NDArray[Any]:
    chance, catalogue, game = Chance(draw.seed), outline.catalogue, outline.game
    skills = list(dict.fromkeys(map(catalogue.find, outline.pool)))
    builds = draw_builds(skills, game, chance, draw.builds, draw.size)
    rows = {job: armoury.issue([legal(build, catalogue, game) for build in builds[job]]) for job in builds}
    count = draw.lineups * (1 if draw.mirrored else len(TEAMS))
    return np.array([draw_party(rows, chance, draw.size) for _ in range(count)])


def _random_lineups(draw: RandomParties, outline: Outline, armoury: Armoury) -> NDArray[Any]:
    parties = (_parties_from_pack if outline.pack else _parties_from_skills)(draw, outline, armoury)
    lineups = np.zeros((draw.lineups, len(TEAMS), TEAM_SIZE), np.int32)
    lineups[:, :, : draw.size] = np.reshape(parties, (draw.lineups, -1, draw.size))
    return lineups


def _lineups(outline: Outline, armoury: Armoury, where: object) -> NDArray[Any]:
    """Rows of kits, (lineups, 8)."""
    lineups = np.zeros((1, len(TEAMS), TEAM_SIZE), np.int32)
    if outline.draw and len(outline.teams) < len(TEAMS):
        with located(f"{where}: random_parties"):
            lineups = _random_lineups(outline.draw, outline, armoury)
    for name, team in outline.teams.items():
        rows = armoury.issue(resolve_party(team.heroes, outline.catalogue, outline.game, team.where))
        lineups[:, TEAMS.index(name)] = rows + [0] * (TEAM_SIZE - len(rows))
    return lineups.reshape(-1, HEROES)


def _pack(outline: Outline, where: object) -> Scenario:
    armoury = Armoury(outline.catalogue, outline.game)
    lineups = _lineups(outline, armoury, where)
    with located(where):
        armoury.check_lineup(lineups)
    arenas, corners = pack_arenas(outline.arenas)
    rows = lineups.view(dtype_of(Lineup)).reshape(-1)
    return Scenario(outline.name, outline.digest, _setup(outline, arenas), arenas, corners, rows, armoury)


def _pack_file(path: Path) -> Scenario:
    return _pack(read_outline(path), path)


_pack_once = cache(_pack_file)
