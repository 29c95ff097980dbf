"""Long play with every invariant checked after every step. It exits with 1 at the first that fails.

NUMBA_BOUNDSCHECK=1 python scripts/checks/soak.py --hero-steps 10000000
"""

from collections import Counter
from typing import Any, NamedTuple

import numba
import numpy as np
import typer
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.access import armoury_of, records
from hb_env.components import TAGS
from hb_env.components.remove import Removable
from hb_env.engine.terms import HEROES, MAX_EFFECTS, MAX_PARTS, EffectKind, Recipient, SkillType, Target
from hb_env.policies import make_policy

Array = NDArray[Any]
_CONDITION = len(EffectKind)
"""Counted as one more kind of effect."""


class Broken(Exception):
    """An invariant does not hold."""


class Effects(NamedTuple):
    """What is on each hero. Buffs are (matches, heroes, places); `keys` tell them apart, and are -1 in a free place."""

    keys: Array
    records: Array
    condition_until: Array
    tally: Array


def require(holds: Any, claim: str) -> None:
    if not np.all(holds):
        raise Broken(f"it is not true that {claim}, at {np.argwhere(~np.atleast_1d(holds))[0].tolist()}")


def check_ranges(battles: Battles) -> None:
    matches = records(battles)
    heroes, arena = matches["heroes"], matches["arena"]
    health, energy, pools, count = heroes["health"], heroes["energy"], heroes["adrenaline"], heroes["effect_count"]
    require(np.where(heroes["is_alive"], health > 0, health == 0), "just the living have health")
    require(health <= heroes["traits"]["max_health"], "health is at most its maximum")
    require((energy >= 0) & (energy <= heroes["kit"]["energy"]), "energy is in range")
    require((pools >= 0) & (pools <= heroes["kit"]["slots"]["adrenaline"]), "adrenaline is in range")
    require((count >= 0) & (count <= MAX_EFFECTS * heroes["is_alive"]), "just the living have effects")
    for axis, limit in (("x", "half_width"), ("y", "half_height")):
        require(np.abs(heroes[axis]) <= arena[limit][:, None], "heroes are inside the arena")
    require((matches["notice_count"] == 0) & (matches["stale"] == 0), "every event has been settled")
    for kind in ("utility", "raw", "full"):
        observations, masks = battles.observe(kind=kind)
        require(np.abs(observations) <= 1, f"the {kind} observation is finite and in bounds")
        require(masks[:, :, 0] == 1, "carrying on is legal")
    require(np.abs(battles.state()) <= 1, "the state is finite and in bounds")


def effects_of(battles: Battles) -> Effects:
    heroes = records(battles)["heroes"]
    held = heroes["effects"][:, :, : heroes["effect_count"].max()].copy()
    identities = heroes["kit"]["slots"]["identity"].reshape(len(heroes), 1, -1)
    keys = np.take_along_axis(identities, held["origin"], axis=2) * MAX_PARTS + held["part"]
    is_held = np.arange(held.shape[2]) < heroes["effect_count"][..., None]
    return Effects(np.where(is_held, keys, -1), held, heroes["condition_until"].copy(), heroes["tally"].copy())


def _kinds_ended(parts: Array) -> Array:
    """(impacts, parts, kinds): whether a part removes or replaces effects of a kind."""
    ends = np.zeros((*parts.shape, _CONDITION + 1), np.bool_)
    for what in Removable:
        kind = _CONDITION if what == Removable.CONDITION else EffectKind[what.name]
        ends[..., kind] = (parts["component"] == TAGS.index("remove")) & (parts["option"] == what)
    for kind in range(EffectKind.STANCE, len(EffectKind)):
        ends[..., kind] = (parts["component"] == TAGS.index("buff")) & (parts["option"] == kind)
    return ends


class Ledger:
    """Asks a reason for each effect that goes, and for each buff that a hero gives itself and then lacks."""

    def __init__(self, battles: Battles) -> None:
        self._battles, self._parts = battles, armoury_of(battles).impacts["parts"]
        ends = _kinds_ended(self._parts)
        self._ends: Array = np.any(ends, axis=1)
        self._ends_later: Array = np.any(ends & self._parts["is_deferred"][..., None], axis=1)

    def check(self, before: Effects, after: Effects) -> None:
        matches = records(self._battles)
        impacts, time = matches["heroes"]["kit"]["slots"]["impact"], matches["time"][:, None, None]
        used = after.tally["skill_uses"] > before.tally["skill_uses"]
        died = (after.tally["deaths"] > before.tally["deaths"])[..., None]
        may_end = (self._ends[impacts] & used[..., None] | self._ends_later[impacts]).any(axis=(1, 2))
        old = before.records
        is_kept = (before.keys[..., None] == after.keys[:, :, None]).any(axis=3) | (before.keys < 0)
        was_ended = np.take_along_axis(may_end[:, None], old["kind"], axis=2)
        require(is_kept | died | was_ended | (old["until"] <= time) | (old["uses"] > 0), "a buff goes for a reason")
        is_kept = after.condition_until >= before.condition_until
        has_reason = died | may_end[:, _CONDITION, None, None] | (before.condition_until <= time)
        require(is_kept | has_reason, "a condition goes for a reason")
        require((after.keys < 0) | (after.records["until"] > time), "no buff outlasts its time")
        require((after.condition_until == 0) | (after.condition_until > time), "no condition outlasts its time")
        self._check_arrivals(used & ~died, after, may_end)

    def _check_arrivals(self, used: Array, after: Effects, may_end: Array) -> None:
        matches = records(self._battles)
        match, hero, slot = np.nonzero(used)
        skills, rules = matches["heroes"]["kit"]["slots"][match, hero, slot], matches["rules"][match]
        parts = self._parts[skills["impact"]]
        is_own = (skills["target"] == Target.SELF) & (skills["type"] != SkillType.ATTACK)
        is_due = (parts["component"] == TAGS.index("buff")) & (parts["level"] == 0) & (parts["uses"] == 0)
        is_due &= is_own[:, None] & (parts["recipient"] <= Recipient.CASTER)
        is_due &= parts["duration_s"] > (rules["tick_s"] * rules["ticks_per_step"])[:, None]
        keys = skills["identity"][:, None] * MAX_PARTS + parts["index"]
        has_arrived = (keys[..., None] == after.keys[match, hero][:, None]).any(axis=2)
        was_ended = may_end[match[:, None], parts["option"] * is_due]
        require(~is_due | has_arrived | was_ended, "a buff that is cast arrives")


def soak(battles: Battles, steps: int, policy: str = "random") -> Counter[str]:
    """Plays and checks `steps` steps of every match. Returns how much happened."""
    player, ledger, seen = make_policy(policy), Ledger(battles), Counter[str]()
    for _ in range(steps):
        before = effects_of(battles)
        result = battles.step(np.hstack([player.act(battles, 0), player.act(battles, 1)]))
        after = effects_of(battles)
        require(np.isfinite(result.rewards) & (result.rewards == -result.rewards[:, ::-1]), "rewards are zero-sum")
        check_ranges(battles)
        ledger.check(before, after)
        seen["hero-steps"] += int(battles.present.sum())
        seen["skills used"] += int((after.tally["skill_uses"] - before.tally["skill_uses"]).sum())
        seen["deaths"] += int((after.tally["deaths"] - before.tally["deaths"]).sum())
        seen["matches ended"] += int(result.done.sum())
        seen["most buffs on a hero"] = max(seen["most buffs on a hero"], after.keys.shape[2])
        battles.reset(result.done)
    return seen


def main(
    hero_steps: int = 10_000_000,
    scenario: str = "random_builds",
    policy: str = "random",
    matches: int = 512,
    seed: int = 0,
) -> None:
    battles = Battles(scenario, matches, seed, reward="shaped")
    seen = soak(battles, -(-hero_steps // (matches * HEROES)), policy)
    print(f"Every invariant held, with bounds checks {'on' if numba.config.BOUNDSCHECK else 'off'}.")
    print("\n".join(f"{count:>12,} {name}" for name, count in seen.items()))


if __name__ == "__main__":
    typer.run(main)
