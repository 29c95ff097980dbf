"""Health and energy: damage, healing and regeneration. Health may go below 0 until the tick's deaths are settled."""

import numpy as np

from hb_env.engine.adrenaline import gain_adrenaline, lose_all_adrenaline
from hb_env.engine.clock import ROUNDING_S, time_of
from hb_env.engine.credit import credit_damage, credit_degeneration, credit_regeneration, note_overkill
from hb_env.engine.effects import mark_stale
from hb_env.engine.geometry import is_near_spawn, lane_of
from hb_env.engine.notices import notify
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Rules
from hb_env.engine.terms import NOBODY, SLOTS, TEAM_SIZE, Event
from hb_env.jit.abreast import abreast
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import bits_of, floor, least, most, spread, where
from hb_env.jit.records import Lanes, Wide

_ARMOUR_PER_HALVING = 40
_WIDEST_GAP = 400.0
# A table, since pow() differs between machines in its last bit.
_ARMOUR_CURVE = np.array(
    [2 ** (gap / _ARMOUR_PER_HALVING) for gap in range(-int(_WIDEST_GAP), int(_WIDEST_GAP) + 2)], np.float32
)


@kernel
def armour_factor(strike: float, armour: float) -> float:
    """`2 ** ((strike - armour) / 40)`, interpolated between whole gaps."""
    place = min(max(strike - armour, -_WIDEST_GAP), _WIDEST_GAP) + _WIDEST_GAP
    row = int(place)
    return float(_ARMOUR_CURVE[row] + (_ARMOUR_CURVE[row + 1] - _ARMOUR_CURVE[row]) * (place - float(row)))


@kernel
def damage_dealt_factor(match: Match, hero: Hero) -> float:
    return hero.traits.damage_dealt * (match.rules.spawn_damage_dealt if is_near_spawn(match, hero) else 1.0)


@kernel
def damage_taken_factor(match: Match, hero: Hero) -> float:
    return hero.traits.damage_taken * (match.rules.spawn_damage_taken if is_near_spawn(match, hero) else 1.0)


@kernel
def softened(amount: Wide, reduction: Wide, cap: Wide) -> Lanes:
    """What protection leaves of damage that armour has let through."""
    return least(most(most(amount, 0.0) - reduction, 0.0), cap)


@kernel
def enter_combat(match: Match, attacker: Hero, victim: Hero) -> None:
    """The kill stays with whoever took the last health, though others may still strike on that tick."""
    attacker.fought_at = victim.fought_at = match.time
    if attacker.team != victim.team and victim.health > 0.0:
        victim.last_harmed_by = attacker.index


@kernel
def _gain_health(hero: Hero, amount: float) -> float:
    healed = min(amount * hero.traits.healing_taken, hero.traits.max_health - hero.health)
    note_overkill(hero, healed)
    hero.health += healed
    hero.tally.healing_taken += healed
    return healed


@kernel
def restore_health(healer: Hero, slot: int, hero: Hero, amount: float) -> float:
    """By the healer's skill in `slot`. Returns how much was wasted."""
    healed = _gain_health(hero, amount)
    healer.tally.healing += healed
    healer.tally.skill_healing[slot] += healed
    return amount * hero.traits.healing_taken - healed


@kernel
def overcast_of(match: Match, until: Wide) -> Lanes:
    """The maximum energy that is lost to overcast which wears off at this time."""
    return most(until - match.time, 0.0) * (1.0 / match.rules.overcast_s)


@kernel
def energy_ceiling(match: Match, energy: Wide, overcast_until: Wide) -> Lanes:
    return most(energy - overcast_of(match, overcast_until), 0.0)


@kernel
def restore_energy(match: Match, hero: Hero, amount: float) -> None:
    hero.energy = min(hero.energy + amount, energy_ceiling(match, hero.kit.energy, hero.overcast_until)[0])


@kernel
def _reverse(match: Match, hero: Hero, amount: float) -> None:
    origin, healed = hero.traits.reversal_origin, _gain_health(hero, amount)
    hero.traits.reversal = 0.0
    mark_stale(match, hero)
    hero.tally.healing += healed
    hero.tally.prevented += amount
    match.heroes[origin // SLOTS].tally.skill_healing[origin % SLOTS] += healed


@kernel
def lose_health(attacker: Hero, slot: int, victim: Hero, amount: float) -> float:
    """Past all protection. Returns the health that the victim really lost."""
    lost = min(amount, max(victim.health, 0.0))
    victim.health -= amount
    victim.tally.damage_taken += lost
    if attacker.team != victim.team:
        attacker.tally.damage += lost
    credit_damage(attacker, slot, victim, lost)
    return lost


@kernel
def take_health(match: Match, attacker: Hero, slot: int, victim: Hero, blow: float) -> float:
    """One packet of damage or life steal, after armour, by the skill in `slot` or by a plain attack (`NOBODY`).

    Returns the health that the victim really lost.
    """
    traits = victim.traits
    amount = softened(blow, traits.reduction, traits.cap)[0]
    victim.tally.prevented += max(blow - amount, 0.0)
    enter_combat(match, attacker, victim)
    if blow > 0.0:
        notify(match, victim, Event.THREATENED, attacker.index, attacker.index, slot, blow)
    if amount <= 0.0:
        return 0.0
    notify(match, victim, Event.DAMAGED, attacker.index, attacker.index, NOBODY, amount)
    reversed_amount = min(amount, traits.reversal)
    if reversed_amount > 0.0:
        _reverse(match, victim, reversed_amount)
    return lose_health(attacker, slot, victim, amount - reversed_amount)


@kernel
def deal_damage(match: Match, attacker: Hero, slot: int, victim: Hero, amount: float) -> None:
    amount *= damage_dealt_factor(match, attacker) * damage_taken_factor(match, victim)
    lost = take_health(match, attacker, slot, victim, amount)
    gain_adrenaline(victim, match.rules.strikes_per_health_lost * lost / victim.traits.max_health)


@kernel
def health_pips(rules: Rules, calm_s: Lanes, regeneration: Lanes, degeneration: Lanes) -> Lanes:
    """The net pips of heroes that have been out of combat for `calm_s`."""
    rest = floor((calm_s + ROUNDING_S - rules.rest_after_s) / rules.rest_pip_s) + 1.0
    net = least(most(rest, 0.0), rules.most_rest_pips) + regeneration - degeneration
    return least(most(net, -rules.most_pips), rules.most_pips)


@kernel
def _credit_pips(match: Match, hero: Hero, change: float, calm_s: float) -> None:
    """Health lost to pips counts as damage, and health gained beyond what resting gives as healing."""
    if change < 0.0:
        credit_degeneration(match, hero, min(-change, max(hero.health, 0.0)))
        return
    rules, gain = match.rules, min(change, hero.traits.max_health - hero.health)
    pips = health_pips(rules, spread(calm_s), spread(0.0), spread(hero.traits.degeneration))[0]
    rested = min(max(pips, 0.0) * rules.health_per_pip * rules.tick_s, gain)
    note_overkill(hero, gain)
    match.teams[hero.team].resting[lane_of(hero.index)] += rested
    if gain > rested:
        credit_regeneration(match, hero, gain - rested)


@inlined
def regenerate(match: Match, team: int) -> None:
    """One tick of energy, of health, and of adrenaline fading."""
    rules, first, next_time = match.rules, team * TEAM_SIZE, time_of(match, match.tick + 1)
    heroes = abreast(match.heroes, first)
    alive, traits, degeneration = heroes.is_alive, heroes.traits, heroes.traits.degeneration
    fought_at = where(degeneration > 0.0, next_time, heroes.fought_at)
    calm_s = match.time - fought_at
    change = alive * health_pips(rules, calm_s, traits.regeneration, degeneration) * rules.health_per_pip * rules.tick_s
    has_pips = traits.regeneration + degeneration
    for lane in each_bit(bits_of(has_pips)):
        _credit_pips(match, match.heroes[first + lane], change[lane], calm_s[lane])
    energy = heroes.energy + alive * traits.energy_pips * (rules.tick_s / rules.energy_pip_s)
    ceiling = energy_ceiling(match, heroes.kit.energy, heroes.overcast_until - rules.tick_s)
    heroes.fought_at, heroes.energy = fought_at, least(most(energy, 0.0), ceiling)
    before = heroes.health
    heroes.health = after = least(before + change, traits.max_health)
    match.teams[team].resting += where(has_pips, 0.0, most(after, 0.0) - most(before, 0.0))
    fades_s = rules.adrenaline_fades_s - ROUNDING_S
    for lane in each_bit(bits_of(calm_s < fades_s) & bits_of(next_time - fought_at >= fades_s)):
        lose_all_adrenaline(match.heroes[first + lane])
