"""A hero's traits: what its kit and conditions give, before and after its buffs add theirs."""

import numpy as np

from hb_env.engine.attacks import mean_hit
from hb_env.engine.bar import begin_prices, finish_prices, spells_of
from hb_env.engine.conditions import conditions_of
from hb_env.engine.credit import add_pips
from hb_env.engine.effects import buffs_outlasting, maintain
from hb_env.engine.notices import listens_for
from hb_env.engine.state import Hero, Match, Traits
from hb_env.engine.tables import Rules
from hb_env.engine.terms import NEVER, Condition, EffectKind, Event, Status
from hb_env.engine.vitals import armour_factor
from hb_env.jit.bits import count_bits, each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import where
from hb_env.jit.memory import clear

_LEAST_HEALTH = 0.01
_SHOWN = {EffectKind.HEX: Status.HEXED, EffectKind.ENCHANTMENT: Status.ENCHANTED} | {
    kind: Status[kind.name] for kind in EffectKind if kind >= EffectKind.STANCE
}
STATUS_OF_KIND = np.array([_SHOWN.get(kind, 0) for kind in EffectKind], np.int64)


@kernel
def condition_pips(rules: Rules, condition: int) -> float:
    if condition == Condition.BLEEDING:
        return rules.bleeding_pips
    if condition == Condition.POISON:
        return rules.poison_pips
    if condition == Condition.DISEASE:
        return rules.disease_pips
    return rules.burning_pips if condition == Condition.BURNING else 0.0


@kernel
def change_speed(traits: Traits, factor: float) -> None:
    traits.unlimited_speed *= factor
    traits.slowest = min(traits.slowest, factor)
    traits.fastest = max(traits.fastest, factor)


@kernel
def _add_conditions(rules: Rules, hero: Hero) -> None:
    traits, conditions = hero.traits, conditions_of(hero)
    traits.conditions, traits.status = count_bits(conditions), traits.status | conditions
    for condition in each_bit(conditions):
        add_pips(hero, hero.condition_origin[condition], -condition_pips(rules, condition))
        traits.next_expiry = min(traits.next_expiry, hero.condition_until[condition])
    if traits.status & Status.CRIPPLED:
        change_speed(traits, rules.crippled_speed)
    if traits.status & Status.DEEP_WOUND:
        traits.max_health -= min(traits.max_health * rules.deep_wound_share, rules.deep_wound_most)
        traits.healing_taken = rules.deep_wound_healing
    if traits.status & Status.DAZED:
        hero.bar.activation_s *= where(spells_of(hero), rules.dazed_cast_time, 1.0)
    traits.miss_chance = rules.blind_miss if traits.status & Status.BLIND else 0.0
    traits.weapon_damage = rules.weakness_damage if traits.status & Status.WEAKNESS else 1.0


@kernel
def begin_traits(match: Match, hero: Hero) -> None:
    traits = hero.traits
    clear(traits)
    traits.max_health, traits.armour, traits.status = hero.kit.health, hero.kit.armour, hero.kit.status
    traits.energy_pips, traits.critical_chance = hero.kit.energy_pips, hero.kit.critical_chance
    traits.unlimited_speed = traits.interval = traits.healing_taken = 1.0
    traits.damage_dealt = traits.damage_taken = traits.adrenaline_gain = 1.0
    traits.attack_unblocked = traits.skill_unblocked = traits.spell_unblocked = traits.melee_unblocked = 1.0
    traits.slowest, traits.fastest = match.rules.slowest, match.rules.fastest
    traits.cap = traits.next_expiry = NEVER
    for position in range(hero.effect_count):
        kind = hero.effects[position].kind
        traits.hexes += kind == EffectKind.HEX
        traits.enchantments += kind == EffectKind.ENCHANTMENT
        traits.status |= int(STATUS_OF_KIND[kind])
    if hero.kit.has_upkeep:
        upkeep = maintain(match, hero, True)
        traits.energy_pips, traits.is_watched = traits.energy_pips - upkeep, upkeep > 0.0
    begin_prices(hero)
    _add_conditions(match.rules, hero)


@kernel
def _fit_health(hero: Hero) -> None:
    """Health comes and goes with what buffs add to its maximum, but their end kills nobody."""
    traits, before = hero.traits, max(hero.health, 0.0)
    traits.max_health = max(traits.max_health, min(hero.kit.health, _LEAST_HEALTH))
    if traits.extra_health != hero.extra_health or hero.health > traits.max_health:
        health = max(hero.health + (traits.extra_health - hero.extra_health), min(hero.health, 1.0))
        hero.health, hero.extra_health = min(health, traits.max_health), traits.extra_health
        hero.tally.health_cut += max(before - max(hero.health, 0.0), 0.0)
        hero.tally.spawn_health += max(hero.health - before, 0.0)


@kernel
def finish_traits(match: Match, hero: Hero) -> None:
    traits, rules = hero.traits, match.rules
    _fit_health(hero)
    traits.cap *= traits.max_health if traits.cap < NEVER else 1.0
    if traits.status & Status.CRACKED_ARMOR:
        traits.armour = max(traits.armour - rules.cracked_armour, min(traits.armour, rules.cracked_least))
    if traits.status & Status.ITEM:
        traits.miss_chance = 1.0
    traits.critical_chance = min(max(traits.critical_chance, 0.0), 1.0)
    traits.speed = min(max(traits.unlimited_speed, traits.slowest), traits.fastest)
    traits.spell_factor = armour_factor(match.rules.spell_strike, traits.armour)
    traits.weapon_hit = mean_hit(match.rules, hero, match.rules.spell_strike)
    traits.swing_s = hero.kit.interval_s * traits.interval
    traits.buffs = buffs_outlasting(match, hero, -NEVER)
    finish_prices(hero)
    is_restless = traits.is_watched or traits.status & Status.DISEASE != 0 or listens_for(hero, Event.PULSE)
    match.restless = match.restless & ~(1 << hero.index) | int(is_restless) << hero.index
