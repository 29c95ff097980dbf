"""Shooting, and simple magic."""

from hb_env.engine.dice import Dice, uniform
from hb_env.jit.compile import kernel
from hb_env.jit.records import Row
from hb_env.rosters.army.battle.state import NOBODY, Troop, ahead, d6, follow_hosts, models, stands_alone
from hb_env.rosters.army.battle.wounds import chance_to_wound, successes, to_hit_at_range, unsaved_wounds

MOST_SHOOTERS = 20  # of one regiment: two ranks of ten
SPELL_REACH = 24
SPELL_STRENGTH = 4
CAST_ON = 3
DISPEL_ON = 4


@kernel
def _best_target(
    dice: Dice, troops: Row[Troop], troop: Troop, reach: int, strength: int, blast: int, damage: int
) -> int:
    """The free foe in reach on which a hit destroys most points, give or take a half; NOBODY if there is none."""
    target, best = NOBODY, 0.0
    for index in range(len(troops)):
        foe = troops[index]
        if foe.side != troop.side and stands_alone(foe) and foe.combat == NOBODY and abs(ahead(troop, foe)) <= reach:
            wounds = min(blast, models(foe)) * min(damage, foe.model_wounds)
            points = float(wounds * foe.cost) / float(foe.size * foe.model_wounds)
            worth = points * chance_to_wound(strength, foe) * (0.5 + uniform(dice))
            if worth > best:
                target, best = index, worth
    return target


@kernel
def volley(dice: Dice, troop: Troop, foe: Troop) -> None:
    missile = troop.missile
    needed = to_hit_at_range(missile.skill, 2 * abs(ahead(troop, foe)) > missile.reach)
    hits = successes(dice, min(models(troop), MOST_SHOOTERS) * missile.shots, needed) * min(missile.blast, models(foe))
    wounds = unsaved_wounds(dice, hits, missile.strength, foe) * min(missile.damage, foe.model_wounds)
    foe.wounds = max(0, foe.wounds - wounds)


@kernel
def shoot(dice: Dice, troops: Row[Troop], side: int) -> None:
    for troop in troops:
        missile = troop.missile
        if troop.side == side and troop.wounds > 0 and troop.combat == NOBODY and missile.reach > 0:
            target = _best_target(dice, troops, troop, missile.reach, missile.strength, missile.blast, missile.damage)
            if target != NOBODY:
                volley(dice, troop, troops[target])
    follow_hosts(troops)


@kernel
def cast_spells(dice: Dice, troops: Row[Troop], side: int) -> None:
    """Each wizard level tries one spell of D6 hits. Each of the foe's levels and dispels may try to stop one."""
    dispels = 0
    for troop in troops:
        if troop.side != side and troop.wounds > 0:
            dispels += troop.wizard_level + troop.dispel
    for troop in troops:
        if troop.side != side or troop.wounds == 0 or troop.wizard_level == 0:
            continue
        for _ in range(successes(dice, troop.wizard_level, CAST_ON)):
            target = _best_target(dice, troops, troop, SPELL_REACH, SPELL_STRENGTH, 1, 1)
            if target == NOBODY:
                break
            dispels -= 1
            if dispels < 0 or d6(dice) < DISPEL_ON:
                foe = troops[target]
                foe.wounds = max(0, foe.wounds - unsaved_wounds(dice, d6(dice), SPELL_STRENGTH, foe))
    follow_hosts(troops)
