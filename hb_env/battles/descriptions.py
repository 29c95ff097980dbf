"""A match as plain data: names for actions, utilities by component, and the state in seconds and game units."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from hb_env.battles.batch import Batch
from hb_env.components import TAGS
from hb_env.engine.bar import admits_target
from hb_env.engine.geometry import facing, shrine_seen_as, target_seen_as
from hb_env.engine.orders import HEADING_X, HEADING_Y
from hb_env.engine.sight import unseen_by, unseen_by_team
from hb_env.engine.state import Match
from hb_env.engine.tables import Walls
from hb_env.engine.terms import (
    DIRECTION_NAMES,
    HERO_NAMES,
    NEVER,
    NOBODY,
    SHRINES,
    SLOTS,
    TEAM_SIZE,
    TEAMS,
    Activity,
    Chain,
    Condition,
    EffectKind,
    Flag,
    Role,
    SkillType,
    Target,
    Walk,
)
from hb_env.jit.records import dtype_of
from hb_env.observation.batch import rate_hero
from hb_env.observation.utilities import Rating
from hb_env.observation.vantage import copy_as_seen
from hb_env.stepping.fog import zones_hidden_from

Record = Any
"""A NumPy record of the engine's."""
_SKILL_TYPES, _TARGETS = [each.label for each in SkillType], [each.label for each in Target]
_AMOUNTS = ("damage", "healing", "damage_taken", "prevented", "weapon_damage")
_BORNE = (EffectKind.FORM, EffectKind.WEAPON_SPELL, EffectKind.ITEM)


def _number(value: Any) -> float:
    """A float32 as the shortest decimal that stands for it."""
    return float(str(np.float32(value))) + 0.0


def _seconds(value: Any) -> float | None:
    """None for a time that no clock ends: that of a maintained effect, or of a skill that waits for morale."""
    return _number(value) if value < NEVER / 2 else None


def _skill_name(batch: Batch, skill: Record) -> str | None:
    return batch.armoury.catalogue.skills[skill["identity"]].name if skill["identity"] >= 0 else None


@cache
def _targets(index: int, kind: int) -> tuple[int, ...]:
    return tuple(target_seen_as(index, kind, number) for number in range(TEAM_SIZE))


@cache
def _names_before_skills(index: int) -> tuple[str, ...]:
    """Directions and shrines are named as they lie on the map, whichever way the hero's side sees them."""
    team, turn = index // TEAM_SIZE, len(DIRECTION_NAMES) // 2 * (index // TEAM_SIZE)
    names = ["carry on", "stop", *(f"walk {name}" for name in DIRECTION_NAMES[turn:] + DIRECTION_NAMES[:turn])]
    names += [f"go to shrine {shrine_seen_as(team, each)}" for each in range(SHRINES)]
    return (*names, "go to spawn", *(f"attack {HERO_NAMES[foe]}" for foe in _targets(index, int(Target.FOE))))


def action_names(batch: Batch, number: int, index: int) -> list[str]:
    names, slots = list(_names_before_skills(index)), batch.matches["heroes"]["kit"]["slots"][number, index]
    for slot, (identity, kind) in enumerate(zip(slots["identity"].tolist(), slots["target"].tolist(), strict=True)):
        name = batch.armoury.catalogue.skills[identity].name if identity >= 0 else f"empty slot {slot}"
        names += [f"{name} > {HERO_NAMES[target]}" for target in _targets(index, kind)]
    return names


def utilities(batch: Batch, number: int, index: int) -> dict[str, dict[str, float]]:
    ratings = np.zeros(SLOTS, dtype_of(Rating))
    if batch.scenario.has_fog:
        seen = replace(batch, matches=np.zeros(1, dtype_of(Match)))
        copy_as_seen(batch.matches, number, index, seen.matches)
        batch, number = seen, 0
    rate_hero(batch.matches, number, batch.armoury.impacts, index, ratings)
    heroes = batch.matches[number]["heroes"]
    are_alive, are_present = heroes["is_alive"].tolist(), (heroes["kit"]["health"] > 0).tolist()

    def is_there(kind: int, target: int) -> bool:
        return bool(are_present[target] and are_alive[target] != (kind == Target.DEAD_ALLY))

    return scores_by_tag(batch, number, index, ratings, is_there)


def _net(scores: list[float]) -> float:
    """As in a skill's utility, no gain makes up for a full harm."""
    gain, harm = sum(each for each in scores if each > 0), -sum(each for each in scores if each < 0)
    return -1.0 if harm >= 1 else round(min(gain, 1.0) - harm, 7) + 0.0


def scores_by_tag(
    batch: Batch, number: int, index: int, ratings: Record, fits: Callable[[int, int], bool] | None = None
) -> dict[str, dict[str, float]]:
    """From a `Rating` for each of a hero's slots, by action name. `fits(kind, target)` picks among the targets."""
    heroes, worth = batch.matches[number]["heroes"], int(Role.WORTH)
    report: dict[str, dict[str, float]] = {}
    for skill, scores in zip(heroes[index]["kit"]["slots"], ratings["parts"].tolist(), strict=True):
        name, kind, impact = _skill_name(batch, skill), int(skill["target"]), batch.armoury.impacts[skill["impact"]]
        parts = impact["parts"][: impact["count"]]
        scored = zip(parts["component"].tolist(), parts["role"].tolist(), scores, strict=False)
        tags = [(TAGS[component], by_lane) for component, role, by_lane in scored if role == worth]
        for place, target in enumerate(_targets(index, kind)):
            if name and admits_target(kind, place) and (fits is None or fits(kind, target)):
                by_tag: dict[str, list[float]] = {}
                for tag, by_lane in tags:
                    by_tag.setdefault(tag, []).append(by_lane[target % TEAM_SIZE])
                report[f"{name} > {HERO_NAMES[target]}"] = {tag: _net(each) for tag, each in by_tag.items()}
    return report


def _hero_name(index: int) -> str | None:
    return None if index == NOBODY else HERO_NAMES[index]


def _rounded(values: Record) -> list[float]:
    rounded: list[float] = values.astype(np.float64).round(3).tolist()
    return rounded


def _skills(batch: Batch, hero: Record, time: float) -> list[dict[str, Any]]:
    """Costs and times are as the hero's conditions and buffs now make them."""
    slots, bar, tally = hero["kit"]["slots"], hero["bar"], hero["tally"]
    columns = {
        "name": [_skill_name(batch, skill) for skill in slots],
        "description": batch.armoury.descriptions(int(hero["kit"]["build"])),
        "type": [_SKILL_TYPES[each] for each in slots["type"].tolist()],
        "target": [_TARGETS[each] for each in slots["target"].tolist()],
        "energy_cost": _rounded(bar["cost"]),
        "adrenaline_cost": _rounded(bar["adrenaline"]),
        "cast_s": _rounded(bar["activation_s"]),
        "recharge_s": [_seconds(each) for each in _rounded(bar["recharge_s"])],
        "range": _rounded(bar["reach"]),
        "recharge_left": [_seconds(each) for each in np.maximum(hero["ready_at"] - time, 0)],
        "adrenaline": [_number(each) for each in hero["adrenaline"]],
        **{name: tally[f"skill_{name}"].tolist() for name in ("uses", "casts_lost")},
        **{name: _rounded(tally[f"skill_{name}"]) for name in ("damage", "healing")},
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _walk(match: Record, hero: Record) -> str:
    x, y, arena = hero["orders"]["x"], hero["orders"]["y"], match["arena"]
    if hero["orders"]["walk"] == Walk.HEADING:
        return f"walk {DIRECTION_NAMES[np.argmax(HEADING_X * x + HEADING_Y * y)]}"
    turn = facing(int(hero["team"]))
    places = {(arena["spawn_x"] * turn, arena["spawn_y"] * turn): "spawn"}
    places |= {(site["x"], site["y"]): f"shrine {n}" for n, site in enumerate(arena["sites"]) if site["pips"] > 0}
    return f"go to {places.get((x, y), f'({x + 0:.0f}, {y + 0:.0f})')}"


def _order(batch: Batch, match: Record, hero: Record) -> str | None:
    """What "carry on" does once the hero is free, in the words of `action_names`."""
    orders = hero["orders"]
    if orders["slot"] != NOBODY:
        return f"{_skill_name(batch, hero['kit']['slots'][orders['slot']])} > {HERO_NAMES[orders['target']]}"
    if orders["walk"] != Walk.NOWHERE:
        return _walk(match, hero)
    return None if orders["foe"] == NOBODY else f"attack {HERO_NAMES[orders['foe']]}"


def _source(batch: Batch, match: Record, effect: Record) -> str | None:
    caster, slot = divmod(int(effect["origin"]), SLOTS)
    return _skill_name(batch, match["heroes"][caster]["kit"]["slots"][slot])


def _effects(batch: Batch, match: Record, hero: Record) -> dict[str, Any]:
    """The time left of each, and which of them are its form, its weapon spell and its held item."""
    effects = sorted(hero["effects"][: hero["effect_count"]], key=lambda effect: effect["until"])
    by_kind = {int(each["kind"]): _source(batch, match, each) for each in effects}
    return {
        "effects": {_source(batch, match, each): _seconds(each["until"] - match["time"]) for each in effects},
        **{kind.label: by_kind.get(kind) for kind in _BORNE},
    }


def _chains(hero: Record) -> dict[str, str]:
    first_foe = (1 - int(hero["team"])) * TEAM_SIZE
    return {HERO_NAMES[first_foe + lane]: Chain(link).label for lane, link in enumerate(hero["chains"]) if link}


def _zones(batch: Batch, number: int) -> list[dict[str, Any]]:
    match, has_fog = batch.matches[number], batch.scenario.has_fog
    hidden = {name: has_fog and zones_hidden_from(batch.matches, number, team) for team, name in enumerate(TEAMS)}
    return [
        _describe_zone(batch, match, zone) | {"seen_by": [name for name in TEAMS if not hidden[name] >> place & 1]}
        for place, zone in enumerate(match["zones"][: match["zone_count"]])
    ]


def _describe_zone(batch: Batch, match: Record, zone: Record) -> dict[str, Any]:
    effect = zone["effect"]
    return {
        "skill": _source(batch, match, effect),
        "caster": HERO_NAMES[effect["origin"] // SLOTS],
        "affects": TEAMS[zone["team"]],
        "position": [_number(zone["x"]), _number(zone["y"])],
        "radius": _number(zone["radius"]),
        "time_left": _number(effect["until"] - match["time"]),
        "inside": [name for index, name in enumerate(HERO_NAMES) if zone["inside"] >> index & 1],
    }


def _shown(match: Record) -> dict[str, Record]:
    """The heroes that take part, except those that have been taken out of a team's copy."""
    heroes = zip(HERO_NAMES, match["heroes"], strict=True)
    return {name: hero for name, hero in heroes if hero["is_alive"] or hero["returns_at"] < NEVER}


def _seen(match: Record, unseen: int) -> list[str]:
    return [name for name, hero in _shown(match).items() if not unseen >> int(hero["index"]) & 1]


def _for_kernels(record: Record) -> Any:
    """With its fields as attributes, for the few kernels that also run as plain Python."""
    return np.asarray(record).view(np.recarray)[()]


def _describe_hero(batch: Batch, match: Record, hero: Record) -> dict[str, Any]:
    time, kit, build = match["time"], hero["kit"], batch.armoury.builds[hero["kit"]["build"]]
    is_busy, flag = hero["activity"] != Activity.IDLE, Flag(hero["flag"])
    overcast = max(hero["overcast_until"] - time, 0) / match["rules"]["overcast_s"]
    return {
        "alive": bool(hero["is_alive"]),
        "returns_in": 0.0 if hero["is_alive"] else _number(hero["returns_at"] - time),
        "profession": build.primary,
        "build": build.name,
        "health": _number(hero["health"]),
        "max_health": _number(hero["traits"]["max_health"]),
        "energy": _number(hero["energy"]),
        "max_energy": _number(max(kit["energy"] - overcast, 0)),
        "overcast": _number(overcast),
        "armour": _number(hero["traits"]["armour"]),
        "position": [_number(hero["x"]), _number(hero["y"])],
        "conditions": {
            condition.label: _number(until - time)
            for condition, until in zip(Condition, hero["condition_until"], strict=True)
            if until > 0
        },
        **_effects(batch, match, hero),
        "chains": _chains(hero),
        "activity": "moving" if hero["is_moving"] and not is_busy else Activity(hero["activity"]).label,
        "skill": None if hero["slot"] == NOBODY else _skill_name(batch, kit["slots"][hero["slot"]]),
        "target": _hero_name(hero["target"] if hero["target"] != NOBODY else hero["orders"]["foe"]),
        "busy_for": _number(max(hero["busy_until"] - time, 0)) if is_busy else 0.0,
        "order": _order(batch, match, hero),
        "weapon": build.weapon,
        "sees": _seen(match, unseen_by(_for_kernels(hero))),
        "weapon_range": _number(kit["reach"]),
        "flag": [_number(hero["flag_x"]), _number(hero["flag_y"])] if flag == Flag.PLACED else flag.label,
        "skills": _skills(batch, hero, time),
        **{name: int(hero["tally"][name]) for name in ("kills", "deaths", "captures")},
        **{name: _number(hero["tally"][name]) for name in _AMOUNTS},
    }


def _walls(arena: Record) -> list[dict[str, list[float]]]:
    sides = (arena["walls"][side].reshape(-1)[: arena["wall_count"]].round().tolist() for side in Walls.__annotations__)
    return [
        {"position": [(west + east) / 2, (south + north) / 2], "size": [east - west, north - south]}
        for west, east, south, north in zip(*sides, strict=True)
    ]


def _describe_arena(match: Record) -> dict[str, Any]:
    arena = match["arena"]
    return {
        **{name: _number(arena[name]) for name in ("half_width", "half_height", "spawn_radius")},
        "walls": _walls(arena),
        "shrine_radius": _number(match["rules"]["shrine_radius"]),
        "spawns": {
            name: [_number(arena[axis] * facing(team)) for axis in ("spawn_x", "spawn_y")]
            for team, name in enumerate(TEAMS)
        },
    }


def describe(batch: Batch, number: int) -> dict[str, Any]:
    match = batch.matches[number]
    rules, teams = match["rules"], dict(zip(TEAMS, match["teams"], strict=True))
    return {
        "time": _number(match["time"]),
        "clock_s": _number(rules["clock_s"]),
        "step_s": _number(rules["tick_s"] * rules["ticks_per_step"]),
        "points_to_win": int(rules["points_to_win"]),
        "is_over": bool(match["is_over"]),
        "outcome": int(match["outcome"]),
        "points": {name: int(team["points"]) for name, team in teams.items()},
        "morale": {name: _number(team["morale"] / rules["morale_s"]) for name, team in teams.items()},
        "arena": _describe_arena(match),
        "shrines": [
            {
                "name": f"shrine {place}",
                "position": [_number(site["x"]), _number(site["y"])],
                "pips": _number(site["pips"]),
                "meter": _number(shrine["meter_s"] / rules["capture_s"]),
                "owner": None if shrine["owner"] == NOBODY else TEAMS[shrine["owner"]],
            }
            for place, (site, shrine) in enumerate(zip(match["arena"]["sites"], match["shrines"], strict=True))
            if site["pips"] > 0
        ],
        "sight": _number(rules["sight"]) or None,
        "shared_sight": bool(rules["shared_sight"]),
        "seen": {name: _seen(match, unseen_by_team(_for_kernels(match), team)) for team, name in enumerate(TEAMS)},
        "zones": _zones(batch, number),
        "heroes": {name: _describe_hero(batch, match, hero) for name, hero in _shown(match).items()},
    }
