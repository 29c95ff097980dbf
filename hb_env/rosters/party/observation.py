"""What `Party-v0` shows: the query, then the opponent's heroes and the agent's, as padded slots. All is from 0 to 1."""

import math

import numpy as np
from numpy.typing import NDArray

from hb_env.content.builds import TOP_BOUGHT_RANK, Build
from hb_env.content.professions import PROFESSIONS
from hb_env.engine.terms import SHRINES, SLOTS, TEAM_SIZE, Channel, SkillType, Target
from hb_env.rosters.party.library import Library, settings, shrines_of
from hb_env.rosters.party.parties import Party, PartyQuery

HERO_FEATURES = (
    "present",
    *(f"{order}_{name.lower()}" for order in ("primary", "secondary") for name in PROFESSIONS),
    *("melee", "physical", "shield"),
)
SKILL_FEATURES = (
    *("present", "wanted", "elite", "spell", "attack", "for_foes"),
    *("rank", "energy", "adrenaline", "cast", "recharge"),
    *(channel.label for channel in Channel),
)

# The values that read as 1.
FULL_DISTANCE, FULL_SHELTER, FULL_ENERGY, FULL_ADRENALINE, FULL_CAST_S, FULL_RECHARGE_S = 10_000, 2000, 25, 10, 3, 30


def feature_names() -> list[str]:
    query = [
        *("shrines", "spawn_distance", "spawn_radius", "owned_share"),
        *(f"style_{name}" for name in settings().styles),
        *(f"wanted_{name.lower()}" for name in PROFESSIONS),
    ]
    hero = [*HERO_FEATURES, *(f"slot_{slot}/{name}" for slot in range(SLOTS) for name in SKILL_FEATURES)]
    heroes = [f"{side}/{number}/{name}" for side in ("opponent", "own") for number in range(TEAM_SIZE) for name in hero]
    return [*(f"query/{name}" for name in query), *heroes]


def observation_of(library: Library, query: PartyQuery, party: Party, opponent: Party) -> NDArray[np.float32]:
    arena = library.arenas[query.arena]
    head = [
        shrines_of(arena) / SHRINES,
        2 * math.hypot(*arena.spawn) / FULL_DISTANCE,
        arena.spawn_radius / FULL_SHELTER,
        len(query.owned or library.traits) / len(library.traits),
        *(name == query.style for name in settings().styles),
        *(query.professions.count(name) / TEAM_SIZE for name in PROFESSIONS),
    ]
    heroes = np.zeros((2, TEAM_SIZE, len(HERO_FEATURES) + SLOTS * len(SKILL_FEATURES)), np.float32)
    for rows, shown, wanted in zip(heroes, (opponent, party), ((), query.skills), strict=True):
        for row, build in zip(rows, shown, strict=False):
            features = _hero(library, build, wanted)
            row[: len(features)] = features
    return np.concatenate([np.array(head, np.float32), heroes.ravel()]).clip(0, 1)


def _hero(library: Library, build: Build, wanted: tuple[str, ...]) -> list[float]:
    weapon = library.game.weapons[str(build.weapon)]
    features: list[float] = [
        1,
        *(name == own for own in (build.primary, build.secondary) for name in PROFESSIONS),
        *(weapon.is_melee, weapon.attribute is not None, bool(build.shield)),
    ]
    for name in build.bar:
        features += _skill(library, build, name, name in wanted) if name else [0] * len(SKILL_FEATURES)
    return features


def _skill(library: Library, build: Build, name: str, is_wanted: bool) -> list[float]:
    skill = library.traits[name].skill
    properties = skill.properties
    return [
        *(1, is_wanted, skill.elite, skill.is_spell, skill.type == SkillType.ATTACK, properties.target == Target.FOE),
        build.attributes.get(skill.attribute or "", 0) / TOP_BOUGHT_RANK,
        properties.energy / FULL_ENERGY,
        properties.adrenaline / FULL_ADRENALINE,
        properties.cast / FULL_CAST_S,
        properties.recharge / FULL_RECHARGE_S,
        *library.traits[name].sizes,
    ]
