"""Reading a scenario's file, on top of those that it is based on."""

import hashlib
import json
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from hb_env.components.values import member_of
from hb_env.content.arenas import ArenaPlan, Position, shipped_arenas
from hb_env.content.builds import Build
from hb_env.content.catalogue import SKILL_SETS, Catalogue, shipped_catalogue, skill_set, skills_at
from hb_env.content.game import Game, shipped_game
from hb_env.content.generation.pack_parties import content_of, different
from hb_env.content.generation.random_arenas import LAYOUTS, draw_arenas
from hb_env.content.packs import Pack, coverage_of, read_pack
from hb_env.content.parties import PARTY, Member, located, with_templates_inlined
from hb_env.content.skills import Skill
from hb_env.content.terrain import pack_arena
from hb_env.engine.terms import NEVER, TEAM_SIZE, TEAMS, Condition
from hb_env.errors import InputError, fold, match_name
from hb_env.files.formats import Format
from hb_env.files.reading import CONFIGS, SHIPPED_PREFIX, Checked, read_toml, shipped_name, validate

SCENARIO = Format("scenario")
SHIPPED = CONFIGS / "scenarios"
DEFAULT = "hero_battle"
IN_A_DICT = "the scenario"
"""Stands for a file's name in errors."""
MAX_BASES = 8
MAX_SKILL_FILES = 16
MAX_ARENAS = 512


class StagedHero(Member):
    """A hero and how it begins. Health and energy are cut to its maximum."""

    position: Position | None = None
    health: Annotated[float, Field(gt=0, le=10_000)] = NEVER
    energy: Annotated[float, Field(ge=0, le=10_000)] = NEVER
    adrenaline: Annotated[float, Field(ge=0, le=100)] = 0
    conditions: dict[Annotated[Condition, member_of(Condition)], Annotated[float, Field(ge=0, le=36_000)]] = Field(
        default_factory=dict
    )


_SkillPlaces = Annotated[list[str], Field(max_length=MAX_SKILL_FILES)]
_Team = Annotated[list[StagedHero], Field(min_length=1, max_length=TEAM_SIZE)]


class RandomParties(Checked):
    """The `[random_parties]` table."""

    skills: _SkillPlaces = Field(default_factory=lambda: [SHIPPED_PREFIX + name for name in ("shipped", "training")])
    pack: str | None = None
    """Its builds take the place of those drawn from `skills`."""
    seed: Annotated[int, Field(ge=0)] = 0
    size: Annotated[int, Field(ge=1, le=TEAM_SIZE)] = TEAM_SIZE
    builds: Annotated[int, Field(ge=1, le=1000)] = 96
    """For each job."""
    lineups: Annotated[int, Field(ge=1, le=100_000)] = 4096
    mirrored: bool = True
    """Both sides get the same party."""


_Layout = Annotated[str, AfterValidator(lambda name: match_name("layout", name, LAYOUTS))]


class RandomArenas(Checked):
    """The `[random_arenas]` table."""

    layouts: Annotated[tuple[_Layout, ...], Field(min_length=1)] = ("pillars", "lanes", "barricades")
    count: Annotated[int, Field(ge=1, le=MAX_ARENAS)] = 256
    seed: Annotated[int, Field(ge=0)] = 0


class _ScenarioFile(Checked):
    base: str = SHIPPED_PREFIX + DEFAULT
    skills: _SkillPlaces = Field(default_factory=list)
    arena: Any = None
    red: _Team | None = None
    blue: _Team | None = None
    party: Annotated[list[Member], Field(min_length=1, max_length=TEAM_SIZE)] | None = None
    random_parties: dict[str, Any] | None = None
    random_arenas: dict[str, Any] | None = None
    most_of_a_profession: Annotated[int, Field(ge=1, le=TEAM_SIZE)] | None = None
    # The tables of game.toml, which are checked once they are merged with it.
    rules: Any = None
    heroes: Any = None
    ranges: Any = None
    professions: Any = None
    attributes: Any = None
    weapons: Any = None

    @model_validator(mode="after")
    def _says_each_thing_once(self) -> Self:
        if self.party and (self.red or self.blue):
            raise ValueError("`party` is for both sides, and so does not go with `red` or `blue`")
        if self.arena is not None and self.random_arenas is not None:
            raise ValueError("`random_arenas` draws the arenas, and so does not go with `arena`")
        return self


@dataclass(frozen=True)
class Team:
    heroes: list[StagedHero]
    where: str


@dataclass(frozen=True)
class Outline:
    """What a scenario's files say, before it is packed."""

    game: Game
    catalogue: Catalogue
    arenas: list[ArenaPlan] = field(default_factory=list)
    teams: dict[str, Team] = field(default_factory=dict)
    """A team that is missing is drawn at random, from `pack` or else from the skills named in `pool`."""
    draw: RandomParties | None = None
    pool: list[str] = field(default_factory=list)
    pack: Pack | None = None
    listed: frozenset[str] = frozenset()
    """The folded names of the set `shipped`, and of the skills that the files add or draw from."""
    arena_draw: RandomArenas | None = None
    most_of_a_profession: int = TEAM_SIZE
    """Heroes of one primary profession, in a party that is searched for or edited."""
    name: str = ""
    digest: str = ""

    @cached_property
    def pack_builds(self) -> list[Build]:
        """The different playable builds of `pack`."""
        return different(coverage_of(self.pack, self.catalogue, self.game).playable) if self.pack else []


def shipped_scenarios() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def find_scenario(scenario: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """The file of a shipped scenario's name, or of a path relative to `folder`."""
    if not isinstance(scenario, str | os.PathLike):
        raise InputError(f"a scenario is a name or a TOML file's path, not {type(scenario).__name__}")
    name = shipped_name("scenario", scenario, shipped_scenarios(), folder) if isinstance(scenario, str) else None
    return folder / scenario if name is None else SHIPPED / f"{name}.toml"


def _arena(entry: object, inherited: list[ArenaPlan], where: str) -> ArenaPlan:
    """A shipped arena by name, or a table whose gaps the base's first arena fills."""
    if isinstance(entry, dict):
        plan = validate(ArenaPlan, dict(inherited[0]) | entry, where)
        with located(where):
            pack_arena(plan)
        return plan
    with located(where):
        if not isinstance(entry, str):
            raise InputError("an arena is a name or a table")
        return shipped_arenas()[match_name("arena", entry, shipped_arenas())]


def _arenas(entries: object, inherited: list[ArenaPlan], where: str) -> list[ArenaPlan]:
    if not isinstance(entries, list):
        return inherited if entries is None else [_arena(entries, inherited, where)]
    if not 0 < len(entries) <= MAX_ARENAS:
        raise InputError(f"{where}: a list has 1 to {MAX_ARENAS} arenas")
    return [_arena(entry, inherited, f"{where}[{number}]") for number, entry in enumerate(entries)]


def _teams(file: _ScenarioFile, where: object) -> dict[str, Team]:
    if file.party:
        heroes = [StagedHero.model_construct(each.model_fields_set, **dict(each)) for each in file.party]
        return dict.fromkeys(TEAMS, Team(heroes, f"{where}: party"))
    given = zip(TEAMS, (file.red, file.blue), strict=True)
    return {team: Team(heroes, f"{where}: {team}") for team, heroes in given if heroes}


def _skills(places: list[str], folder: Path, where: str) -> list[Skill]:
    with located(where):
        return [skill for place in places for skill in skills_at(place, folder)]


def _with_skills(outline: Outline, skills: list[Skill]) -> Outline:
    listed = outline.listed.union(fold(skill.name) for skill in skills)
    return replace(outline, catalogue=outline.catalogue.extended(skills), listed=listed)


def _pack(place: str, folder: Path, where: str) -> Pack:
    with located(where):
        pack = read_pack(place, folder)
    if pack.unreadable:
        first = pack.unreadable[0]
        warnings.warn(
            f"{first.where}: {first.cause}. Left out as unreadable: {len(pack.unreadable)} of the pack's entries; "
            "`hb skills --coverage` lists them",
            stacklevel=2,
        )
    return pack


def _with_random_parties(outline: Outline, table: dict[str, Any], folder: Path, where: object) -> Outline:
    """The table's gaps are filled from the base's. Its skills join the catalogue, and the base's teams make way."""
    draw = validate(RandomParties, dict(outline.draw or {}) | table, f"{where}: random_parties")
    has_base, outline = outline.draw is not None, replace(outline, draw=draw, teams={})
    if draw.pack is not None and "pack" in table:
        if both := [key for key in ("skills", "builds") if key in table]:
            raise InputError(f"{where}: random_parties: `pack` gives the builds, and so does not go with `{both[0]}`")
        return replace(outline, pack=_pack(draw.pack, folder, f"{where}: random_parties.pack"))
    if has_base and "skills" not in table:
        return outline
    skills = _skills(draw.skills, folder, f"{where}: random_parties.skills")
    return replace(_with_skills(outline, skills), pack=None, pool=[skill.name for skill in skills])


def _digest(base: Outline, outline: Outline, tables: dict[str, Any], folder: Path) -> str:
    """Of what a user's file, its skills and its pack say. Comments, layout and the names of files do not count."""
    known = {*base.catalogue.skills, *(skill for name in SKILL_SETS if outline.draw for skill in skill_set(name))}
    skills = [skill.definition() for skill in outline.catalogue.skills if skill not in known]
    said = {key: table for key, table in tables.items() if key not in ("base", "skills")}
    if draw := said.get("random_parties"):
        sets = [
            name for place in draw.get("skills", ()) if (name := shipped_name("skill set", place, SKILL_SETS, folder))
        ]
        said["random_parties"] = {key: value for key, value in draw.items() if key != "pack"} | {"skills": sets}
    if outline.pack:
        said["pack"] = [content_of(build) for build in outline.pack_builds]
    return hashlib.sha256(json.dumps([base.digest, said, skills], sort_keys=True, default=repr).encode()).hexdigest()[
        :16
    ]


def read_outline(path: Path, depth: int = 0) -> Outline:
    if depth > MAX_BASES:
        raise InputError(f"{path}: its bases form a loop, or a chain longer than the limit of {MAX_BASES}")
    stored = read_toml(path)
    tables = (PARTY if stored.keys() == {"version", "party"} else SCENARIO).tables(stored, path)
    return _outline(tables, path.parent, path, depth)


def _plain(value: object) -> object:
    """For what a program may put in a scenario, and a file would spell as a number, a list, a table or a path."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, os.PathLike):
        return os.path.join(os.curdir, value)
    raise TypeError(f"a TOML file cannot hold {type(value).__name__}")


def plain_tables(tables: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of a scenario's `dict`, as its file would be read."""
    try:
        return dict(json.loads(json.dumps(tables, default=_plain)))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{IN_A_DICT}: {error}") from None


def outline_of(tables: Mapping[str, Any]) -> Outline:
    """Of what a file would hold. The version may be left out, and paths are relative to the current folder."""
    stored = {"version": SCENARIO.version} | plain_tables(tables)
    return _outline(SCENARIO.tables(stored, IN_A_DICT), Path(), IN_A_DICT, 0)


def _outline(tables: dict[str, Any], folder: Path, where: Path | str, depth: int) -> Outline:
    tables = with_templates_inlined(tables, folder, where)
    file = validate(_ScenarioFile, tables, where)
    if where == SHIPPED / f"{DEFAULT}.toml":
        base = _with_skills(Outline(shipped_game(), shipped_catalogue()), skill_set("shipped"))
    else:
        with located(f"{where}: base"):
            base_path = find_scenario(file.base, folder)
        base = read_outline(base_path, depth + 1)
    figures = {key: table for key, table in file if key in Game.model_fields and table is not None}
    outline = replace(
        _with_skills(base, _skills(file.skills, folder, f"{where}: skills")),
        game=base.game.changed(figures, where),
        arenas=_arenas(file.arena, base.arenas, f"{where}: arena"),
        most_of_a_profession=file.most_of_a_profession or base.most_of_a_profession,
    )
    if file.random_arenas is not None:
        draw = validate(RandomArenas, dict(base.arena_draw or {}) | file.random_arenas, f"{where}: random_arenas")
        outline = replace(outline, arenas=list(draw_arenas(**dict(draw))), arena_draw=draw)
    if file.random_parties is not None:
        outline = _with_random_parties(outline, file.random_parties, folder, where)
    digest = Path(where).stem if folder == SHIPPED else _digest(base, outline, tables, folder)
    name = where.stem if isinstance(where, Path) else f"dict-{digest[:8]}"
    return replace(outline, teams=outline.teams | _teams(file, where), name=name, digest=digest)
