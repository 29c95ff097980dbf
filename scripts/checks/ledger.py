"""What is true of every step: buffs, conditions, zones and the dead come and go only for a reason."""

from typing import NamedTuple

import numpy as np
from invariants import ROUNDING, Array, Buffs, buffs_of, key_of, require

from hb_env.battles import Battles
from hb_env.battles.access import armoury_of, records
from hb_env.components import TAGS
from hb_env.engine.terms import HEROES, MAX_ZONES, NOBODY, SLOTS, TEAM_SIZE, EffectKind, Recipient, SkillType, Target

_CONDITION = EffectKind.ENDED
"""Conditions count as this kind of effect, as they do for `<remove>`."""
_LOW_ENERGY = 10
"""A hero with less may have had none in the middle of the step."""
_HERO_FIELDS = ("is_alive", "x", "y", "energy", "returns_at", "condition_until")
_TALLIES = ("skill_uses", "deaths", "spawn_health")


class Moment(NamedTuple):
    buffs: Buffs
    heroes: dict[str, Array]
    """Copies of some fields and tallies."""
    zone_match: Array
    zones: Array


def moment_of(battles: Battles) -> Moment:
    matches = records(battles)
    heroes, counts = matches["heroes"], matches["zone_count"]
    copies = {name: heroes[name].copy() for name in _HERO_FIELDS}
    copies |= {name: heroes["tally"][name].copy() for name in _TALLIES}
    match, place = np.nonzero(np.arange(counts.max()) < counts[:, None])
    return Moment(buffs_of(battles), copies, match, matches["zones"][match, place])


def _is_among(keys: Array, others: Array) -> Array:
    """As `np.isin`, in a third of its time."""
    ordered = np.append(np.sort(others), -1)
    return np.asarray(ordered[np.searchsorted(ordered[:-1], keys)] == keys)


def _zone_keys(moment: Moment) -> Array:
    effects = moment.zones["effect"]
    return np.asarray((moment.zone_match * HEROES * SLOTS + effects["origin"]) << 32 | effects["since"].view(np.int32))


def _upkeep(moment: Moment) -> Array:
    """The pips that each hero owes."""
    (match, _, effect, skill, _), shape = moment.buffs, moment.heroes["energy"].shape
    return np.bincount(match * HEROES + effect["origin"] // SLOTS, skill["upkeep"], shape[0] * HEROES).reshape(shape)


class Ledger:
    def __init__(self, battles: Battles) -> None:
        self._matches, self._parts = records(battles), armoury_of(battles).impacts["parts"]
        parts = self._parts
        runs = {tag: (parts["component"] == number) & (parts["end"] > 0) for number, tag in enumerate(TAGS)}
        self._has = {tag: (each & (parts["recipient"] != NOBODY)).any(axis=1) for tag, each in runs.items()}
        """For each tag, which impacts have it."""
        is_plain = (
            runs["buff"] & (parts["level"] == 0) & (parts["uses"] == 0) & (parts["recipient"] <= Recipient.CASTER)
        )
        self._sure_s = parts["duration_s"] * (is_plain & ~self._has["spend"][:, None])
        """How long each part that is a buff is sure to last, if nothing removes it."""
        ends = runs["remove"] | runs["buff"] & (parts["option"] >= EffectKind.STANCE)
        kinds = ends << np.where(ends, parts["option"], 0).astype(int)
        self._ends = np.bitwise_or.reduce(kinds, axis=1)
        """For each impact, a bit for each kind of effect that it removes or replaces."""
        self._ends_later = np.bitwise_or.reduce(kinds * parts["is_deferred"], axis=1)

    def check(self, before: Moment, after: Moment) -> None:
        impacts = self._matches["heroes"]["kit"]["slots"]["impact"].copy()
        used, died = (after.heroes[name] > before.heroes[name] for name in ("skill_uses", "deaths"))
        ends = self._ends[impacts] * used | self._ends_later[impacts]
        may_end = np.bitwise_or.reduce(ends.reshape(len(ends), -1), axis=1)
        self._check_losses(before, after, died, may_end)
        may_fail = self._has["hinder"][impacts].any(axis=(1, 2), keepdims=True)
        self._check_arrivals(after, used & ~died[..., None] & ~may_fail, may_end)
        self._check_upkeep(before, after, used.sum(axis=2) > 0)
        self._check_zones(before, after)
        self._check_returns(before, after, (used & self._has["resurrect"][impacts]).any(axis=2))

    def _check_losses(self, before: Moment, after: Moment, died: Array, may_end: Array) -> None:
        (match, hero, effect, skill, keys), time = before.buffs, self._matches["time"]
        is_spent = (effect["uses"] > 0) | self._has["spend"][skill["impact"]] | (effect["until"] <= time[match])
        caster = effect["origin"] // SLOTS
        is_drained = np.minimum(before.heroes["energy"], after.heroes["energy"]) < _LOW_ENERGY
        # Upkeep also ends for a hero who falls, but is saved on that tick by what another's death sets off.
        may_lapse = (skill["upkeep"] > 0) & (died[match].any(axis=1) | is_drained[match, caster])
        has_reason = is_spent | may_lapse | died[match, hero] | (may_end[match] >> effect["kind"] & 1 > 0)
        require(has_reason | _is_among(keys, after.buffs.keys), "a buff goes for a reason", match, hero)
        old, new = before.heroes["condition_until"], after.heroes["condition_until"]
        has_reason = (died | (may_end[:, None] >> _CONDITION & 1 > 0))[..., None] | (old <= time[:, None, None])
        require((new >= old) | has_reason, "a condition goes for a reason")

    def _check_arrivals(self, after: Moment, used: Array, may_end: Array) -> None:
        """Of the buffs that heroes give themselves, where nothing can make a skill fail."""
        match, hero, slot = np.nonzero(used)
        skills, rules = self._matches["heroes"]["kit"]["slots"][match, hero, slot], self._matches["rules"]
        is_own = (skills["target"] == Target.SELF) & (skills["type"] != SkillType.ATTACK)
        step_s = (rules["tick_s"] * rules["ticks_per_step"])[match, None]
        use, part = np.nonzero((self._sure_s[skills["impact"]] > step_s) & (is_own & (skills["upkeep"] == 0))[:, None])
        match, hero = match[use], hero[use]
        has_arrived = _is_among(key_of(match, hero, skills["identity"][use], part), after.buffs.keys)
        was_ended = may_end[match] >> self._parts["option"][skills["impact"][use], part] & 1 > 0
        require(has_arrived | was_ended, "a buff that is cast arrives", match, hero)

    def _impacts_of_zones(self, moment: Moment) -> Array:
        impacts = self._matches["heroes"]["kit"]["slots"]["impact"]
        return np.asarray(impacts[moment.zone_match, *np.divmod(moment.zones["effect"]["origin"], SLOTS)])

    def _check_upkeep(self, before: Moment, after: Moment, has_cast: Array) -> None:
        (match, hero, _, skill, _), heroes = after.buffs, self._matches["heroes"]
        upkeep, has_energy = _upkeep(after), np.maximum(before.heroes["energy"], after.heroes["energy"]) > 0
        require((upkeep == 0) | after.heroes["is_alive"] & has_energy, "upkeep ends with its caster's life or energy")
        # The pips come back on the tick after the buff has gone.
        is_unsure, has_pips = has_cast | (upkeep != _upkeep(before)), self._has["energy_regeneration"]
        is_unsure[match[has_pips[skill["impact"]]], hero[has_pips[skill["impact"]]]] = True
        is_unsure[after.zone_match[has_pips[self._impacts_of_zones(after)]]] = True
        is_paid = heroes["traits"]["energy_pips"] == heroes["kit"]["energy_pips"] - upkeep
        require(is_paid | is_unsure, "upkeep takes its pips, and no more")

    def _check_zones(self, before: Moment, after: Moment) -> None:
        match, zones, time, old = after.zone_match, after.zones, self._matches["time"], before.zones["effect"]
        is_full = self._matches["zone_count"][before.zone_match] >= MAX_ZONES - HEROES
        impacts = self._impacts_of_zones(before)
        is_spent = (old["uses"] > 0) | self._has["spend"][impacts] | (old["until"] <= time[before.zone_match])
        require(
            is_spent | is_full | _is_among(_zone_keys(before), _zone_keys(after)),
            "a zone goes for a reason",
            before.zone_match,
        )
        require(zones["effect"]["until"] > time[match], "no zone outlasts its time", match)
        gaps = np.hypot(*(after.heroes[axis][match] - zones[axis][:, None] for axis in "xy")) - zones["radius"][:, None]
        is_within = (gaps <= 0) & (np.arange(HEROES) // TEAM_SIZE == zones["team"][:, None])
        # Heroes die, return and jump back after the tick's zones have been tended.
        is_steady = after.heroes["is_alive"] & (after.heroes["spawn_health"] == before.heroes["spawn_health"])
        is_clear = (is_steady & ~self._matches["heroes"]["has_jumped"])[match] & (np.abs(gaps) > ROUNDING)
        is_held = zones["inside"][:, None] >> np.arange(HEROES) & 1 > 0
        require(~is_clear | (is_held == is_within), "a zone holds just those who stand in it", match)

    def _check_returns(self, before: Moment, after: Moment, resurrects: Array) -> None:
        old, new, rules = before.heroes, after.heroes, self._matches["rules"]
        is_early = ~old["is_alive"] & (old["returns_at"] > self._matches["time"][:, None])
        has_help = resurrects.reshape(len(resurrects), 2, -1).any(axis=2).repeat(TEAM_SIZE, axis=1)
        require(~(is_early & new["is_alive"]) | has_help, "only an ally's skill brings the dead back early")
        stride = 2 * rules["run_speed"] * rules["tick_s"] * rules["ticks_per_step"]
        moved = np.hypot(new["x"] - old["x"], new["y"] - old["y"])
        require(~is_early | (moved <= stride[:, None] * has_help), "the dead lie, and rise, where they fell")
