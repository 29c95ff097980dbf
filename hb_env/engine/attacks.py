"""Weapon attacks: missing, blocking, critical hits, chains, and what a hit sets off."""

from hb_env.engine.activity import interrupt, status_of
from hb_env.engine.adrenaline import gain_adrenaline
from hb_env.engine.dice import below, happens
from hb_env.engine.geometry import lane_of
from hb_env.engine.notices import notify
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Rules, Slot
from hb_env.engine.terms import NOBODY, Chain, Event, SkillType, Status
from hb_env.engine.vitals import armour_factor, deal_damage, enter_combat, restore_energy
from hb_env.jit.compile import kernel


@kernel
def meets_needs(skill: Slot, chain: int, status: int) -> bool:
    """Whether a skill works on a foe with this status, where the hero's last chain attack on it was `chain`."""
    return (skill.follows == Chain.NONE or skill.follows == chain) and (skill.needs == 0 or status & skill.needs != 0)


@kernel
def _chance_unblocked(match: Match, hero: Hero, foe: Hero, slot: int) -> float:
    """One roll against the product has the same odds as a roll for each block."""
    chance = foe.traits.attack_unblocked if slot == NOBODY else foe.traits.skill_unblocked
    chance *= foe.traits.melee_unblocked if hero.kit.status & Status.MELEE else 1.0
    return 1.0 if match.attempt.is_unblockable else chance


@kernel
def roll_attack(match: Match, hero: Hero, foe: Hero, slot: int) -> int:
    """For a plain attack, or the attack skill in `slot`. Returns `Event.HIT`, `Event.MISS` or `Event.BLOCKED`."""
    enter_combat(match, hero, foe)
    notify(match, hero, Event.ATTACK, foe.index, hero.index, slot, 0.0)
    notify(match, foe, Event.ATTACKED, hero.index, hero.index, slot, 0.0)
    misses = happens(match.dice, hero.traits.miss_chance + (1.0 - hero.traits.miss_chance) * match.attempt.miss_chance)
    if not misses and not happens(match.dice, 1.0 - _chance_unblocked(match, hero, foe, slot)):
        return Event.HIT
    notify(match, hero, Event.MISS, foe.index, hero.index, slot, 0.0)
    if misses:
        return Event.MISS
    notify(match, hero, Event.BLOCKED, foe.index, hero.index, slot, 0.0)
    notify(match, foe, Event.BLOCK, hero.index, hero.index, slot, 0.0)
    if slot != NOBODY:
        notify(match, foe, Event.BLOCK_SKILL, hero.index, hero.index, slot, 0.0)
    return Event.BLOCKED


@kernel
def mean_hit(rules: Rules, hero: Hero, armour: float) -> float:
    kit = hero.kit
    plain, critical = float(kit.least_damage + kit.top_damage) / 2.0, float(kit.top_damage) * rules.critical_damage
    rolled = plain + (critical - plain) * hero.traits.critical_chance
    return rolled * hero.traits.weapon_damage * armour_factor(kit.strike, armour)


@kernel
def _hit_damage(match: Match, hero: Hero, foe: Hero, slot: int, is_critical: bool) -> float:
    kit, attempt = hero.kit, match.attempt
    if is_critical:
        rolled = float(kit.top_damage) * match.rules.critical_damage
    else:
        rolled = float(kit.least_damage + below(match.dice, kit.top_damage - kit.least_damage + 1))
    armour = foe.traits.armour + (foe.traits.physical_armour if hero.traits.status & Status.PHYSICAL else 0.0)
    armour *= 1.0 - min(attempt.penetration + (0.0 if slot == NOBODY else kit.penetration), 1.0)
    damage = rolled * hero.traits.weapon_damage * armour_factor(kit.strike, armour)
    return max(damage * max(1.0 + attempt.weapon_damage, 0.0) + attempt.bonus_damage, 0.0)


@kernel
def _is_fragile(foe: Hero) -> bool:
    """Any hit interrupts a Dazed hero's spell, and the laying of a trap."""
    if foe.slot == NOBODY:
        return False
    is_dazed = foe.traits.status & Status.DAZED != 0 and status_of(foe) & Status.CASTING_SPELL != 0
    return is_dazed or foe.kit.slots[foe.slot].type == SkillType.TRAP


@kernel
def land_hit(match: Match, hero: Hero, foe: Hero, slot: int) -> bool:
    """Returns whether it was critical."""
    chance = hero.traits.critical_chance + match.attempt.critical_chance
    is_critical = happens(match.dice, chance) and not foe.traits.status & Status.HARDENED
    damage = _hit_damage(match, hero, foe, slot, is_critical)
    deal_damage(match, hero, slot, foe, damage)
    gain_adrenaline(hero, match.rules.strikes_per_hit)
    notify(match, hero, Event.HIT, foe.index, hero.index, slot, damage)
    notify(match, foe, Event.STRUCK, hero.index, hero.index, slot, damage)
    if is_critical:
        restore_energy(match, hero, hero.kit.critical_energy)
        notify(match, hero, Event.CRITICAL, foe.index, hero.index, slot, damage)
    if slot != NOBODY and hero.kit.slots[slot].chain != Chain.NONE:
        hero.chains[lane_of(foe.index)] = hero.kit.slots[slot].chain
    if _is_fragile(foe):
        interrupt(match, foe)
    return is_critical
