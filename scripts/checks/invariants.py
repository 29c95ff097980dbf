"""What is true of a match between any two steps."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.access import records
from hb_env.engine.terms import MAX_EFFECTS, MAX_PARTS, MAX_ZONES, SLOTS, EffectKind

Array = NDArray[Any]
ROUNDING = 0.01


class Broken(Exception):
    """An invariant does not hold."""


class Buffs(NamedTuple):
    """Every buff on a hero in a batch, as flat arrays."""

    match: Array
    hero: Array
    effect: dict[str, Array]
    skill: dict[str, Array]
    """Some fields of the `Slot` that it came from."""
    keys: Array
    """They tell buffs apart, and a renewed one keeps its own."""


def key_of(match: Array, hero: Array, identity: Array, part: Array | int) -> Array:
    return np.asarray(((match << 8 | hero) << 24 | identity) * MAX_PARTS + part)


def require(holds: Any, claim: str, *places: Array) -> None:
    """`places` say where each item of a flat `holds` is."""
    if not np.all(holds):
        first = np.argwhere(~np.atleast_1d(holds))[0].tolist()
        raise Broken(f"it is not true that {claim}, at {[int(each[first[0]]) for each in places] or first}")


def buffs_of(battles: Battles) -> Buffs:
    heroes = records(battles)["heroes"]
    counts = heroes["effect_count"]
    match, hero, place = np.nonzero(np.arange(counts.max()) < counts[..., None])
    effects = {
        name: heroes["effects"][name][match, hero, place] for name in ("until", "origin", "part", "uses", "kind")
    }
    slots, origins = heroes["kit"]["slots"], (match, *np.divmod(effects["origin"].astype(int), SLOTS))
    skills = {name: slots[name][origins] for name in ("identity", "impact", "upkeep")}
    return Buffs(match, hero, effects, skills, key_of(match, hero, skills["identity"], effects["part"]))


def _check_heroes(matches: Array) -> None:
    heroes, arena, time = matches["heroes"], matches["arena"], matches["time"][:, None]
    health, energy, pools, count = heroes["health"], heroes["energy"], heroes["adrenaline"], heroes["effect_count"]
    is_alive, kits, conditions = heroes["is_alive"], heroes["kit"], heroes["condition_until"]
    overcast = np.maximum(heroes["overcast_until"] - time, 0) / matches["rules"]["overcast_s"][:, None]
    require(np.where(is_alive, health > 0, health == 0), "just the living have health")
    require(health <= heroes["traits"]["max_health"], "health is at most its maximum")
    require(overcast <= (kits["energy"] + ROUNDING) * is_alive, "overcast is in range")
    require(
        (energy >= 0) & (energy <= np.minimum(kits["energy"] - overcast + ROUNDING, kits["energy"])),
        "energy is in range",
    )
    require((pools >= 0) & (pools <= heroes["bar"]["adrenaline"]), "adrenaline is in range")
    require((count >= 0) & (count <= MAX_EFFECTS * is_alive), "just the living have effects")
    is_running = (conditions > time[..., None]) & is_alive[..., None]
    require((conditions == 0) | is_running, "no condition outlasts its time or its bearer")
    require(is_alive | (heroes["returns_at"] >= time) | (kits["health"] == 0), "the dead return on time")
    for axis, limit in (("x", "half_width"), ("y", "half_height")):
        require(np.abs(heroes[axis]) <= arena[limit][:, None], "heroes are inside the arena")
    deaths = heroes["tally"]["deaths"].reshape(len(matches), 2, -1).sum(axis=2)[:, ::-1]
    earned = deaths * matches["rules"]["kill_points"][:, None]
    require(matches["teams"]["kill_points"] == earned, "the point for each death stands")


def _check_buffs(matches: Array, buffs: Buffs) -> None:
    match, hero, effect, skill, keys = buffs
    heroes, kinds = matches["heroes"], effect["kind"]
    require(
        (effect["until"] > matches["time"][match]) & (kinds != EffectKind.ENDED),
        "no buff outlasts its time",
        match,
        hero,
    )
    require(np.diff(np.sort(keys)) > 0, "no hero bears a buff twice")
    is_single = kinds >= EffectKind.STANCE
    places = (match * heroes.shape[1] + hero) * len(EffectKind) + kinds
    borne = np.sort(places[is_single] << 24 | skill["identity"][is_single])
    require((np.diff(borne) == 0) | (np.diff(borne >> 24) > 0), "a hero has one stance, form or the like at a time")
    for kind, counter in ((EffectKind.HEX, "hexes"), (EffectKind.ENCHANTMENT, "enchantments")):
        counts = np.bincount(places[kinds == kind] // len(EffectKind), minlength=heroes.size).reshape(heroes.shape)
        require(heroes["traits"][counter] == counts, f"the count of {counter} is up to date")


def check_state(battles: Battles, buffs: Buffs) -> None:
    matches = records(battles)
    _check_heroes(matches)
    _check_buffs(matches, buffs)
    require((matches["notice_count"] == 0) & (matches["stale"] == 0), "every event has been settled")
    require((matches["zone_count"] >= 0) & (matches["zone_count"] <= MAX_ZONES), "the count of zones is in range")


def check_views(battles: Battles) -> None:
    for kind in ("utility", "raw", "full"):
        observations, masks = battles.observe(kind=kind)
        require(np.abs(observations) <= 1, f"the {kind} observation is finite and in bounds")
        require(masks[:, :, 0] == 1, "carrying on is legal")
    require(np.abs(battles.state()) <= 1, "the state is finite and in bounds")


def check_sums(battles: Battles, slack: float) -> dict[str, Array]:
    """Those of `docs/studies.md`, within `slack` health. Returns each team's tallies."""
    tallies = {name: figures.astype(float) for name, figures in battles.tallies().items()}
    team = {name: figures.reshape(battles.num_matches, 2, -1).sum(axis=2) for name, figures in tallies.items()}
    gains = tallies["spawn_health"] + tallies["healing_taken"] + tallies["resting"]
    by_foes = (team["skill_damage"] + team["weapon_damage"])[:, ::-1]
    gaps = {
        "health": gains - tallies["damage_taken"] - tallies["health_cut"] - records(battles)["heroes"]["health"],
        "damage": by_foes + team["friendly_damage"] + team["start_damage"] - team["damage_taken"],
        "healing given": team["skill_healing"] - team["healing"],
        "healing taken": (team["healing_taken"] - team["healing"]).sum(axis=1),
    }
    for name, gap in gaps.items():
        require(np.abs(gap) <= slack, f"the tallies account for all {name}")
    for name, figures in tallies.items():
        require(figures >= 0, f"the tally {name} is not negative")
    return team
