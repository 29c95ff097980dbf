"""Laying a match out as the `Scene` that scores read. It is done once, and shared by all eight heroes."""

from hb_env.components.scene import SPELLS_PER_S, TYPICAL_SPELL_DAMAGE, Scene, Side
from hb_env.engine.activity import is_acting, status_of
from hb_env.engine.effects import buffs_outlasting
from hb_env.engine.geometry import heroes_of, indices_of, near_spawn
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import CONDITIONS, HEROES, NEVER, TEAM_SIZE, TEAM_SLOTS, Activity
from hb_env.engine.vitals import energy_ceiling, health_pips
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import equal, lanes, least, most, root, spread, unit, where
from hb_env.jit.records import Lanes

CASTING_RANGE = 1248.0
"""The yardstick of nearness in scores and features. Skills have ranges of their own."""
_CLOSING_GAP = 200.0
"""A hero that is ordered to attack counts as an attacker from this far outside its weapon's range."""
_RENEWAL_S = 1.0


@inlined
def _stage_side(match: Match, team: int, side: Side) -> None:
    heroes, rules = abreast(match.heroes, team * TEAM_SIZE), match.rules
    traits, kit = heroes.traits, heroes.kit
    side.team, side.alive, side.x, side.y = team, heroes.is_alive, heroes.x, heroes.y
    side.health, side.max_health = heroes.health, most(traits.max_health, 1.0)
    side.urgency = 1.5 - side.health / side.max_health
    side.energy, side.max_energy = heroes.energy, most(energy_ceiling(match, kit.energy, heroes.overcast_until), 1.0)
    side.healing_taken, side.degeneration = traits.healing_taken, traits.degeneration
    side.pips = health_pips(rules, match.time - heroes.fought_at, traits.regeneration, side.degeneration)
    side.speed, side.unlimited_speed = traits.speed, traits.unlimited_speed
    side.busy_s = most(heroes.busy_until - match.time, 0.0)
    side.at_spawn = near_spawn(match, team, side.x, side.y)
    side.damage_dealt = traits.damage_dealt * where(side.at_spawn, rules.spawn_damage_dealt, 1.0)
    side.damage_taken = traits.damage_taken * where(side.at_spawn, rules.spawn_damage_taken, 1.0)
    side.spell_factor, side.reduction, side.cap = traits.spell_factor, traits.reduction, traits.cap
    side.reversal = traits.reversal + least(traits.reversal, side.max_health - side.health)
    side.attack_unblocked, side.skill_unblocked = traits.attack_unblocked, traits.skill_unblocked
    side.spell_unblocked, side.spell_share = traits.spell_unblocked, kit.spell_share
    side.weapon_hit = traits.weapon_hit
    side.weapon_dps = side.weapon_hit * (1.0 - traits.miss_chance) / most(traits.swing_s, rules.tick_s)
    side.conditions, side.hexes, side.enchantments = traits.conditions, traits.hexes, traits.enchantments
    a, b, c, d = heroes_of(match, team)
    side.aim = lanes(float(aim_of(a)), float(aim_of(b)), float(aim_of(c)), float(aim_of(d)))
    for it in range(CONDITIONS):
        side.condition_until[it] = lanes(
            a.condition_until[it], b.condition_until[it], c.condition_until[it], d.condition_until[it]
        )


@inlined
def _stage_effects(match: Match, hero: Hero, lane: int, side: Side) -> None:
    buffs, time = hero.traits.buffs, match.time + _RENEWAL_S
    if hero.traits.next_expiry <= time:
        buffs = buffs_outlasting(match, hero, time)
    side.status.of[lane], side.buffs[0].of[lane], side.buffs[1].of[lane] = status_of(hero), buffs, buffs >> TEAM_SLOTS
    side.immunities.of[lane] = hero.traits.immunities


@kernel
def gaps_to(side: Side, x: float, y: float) -> Lanes:
    east, north = side.x - x, side.y - y
    return root(east * east + north * north)


@kernel
def aim_of(hero: Hero) -> int:
    """Whom a hero is acting on, or else is ordered to attack."""
    return hero.target if is_acting(hero) else hero.orders.foe


@inlined
def _stage_threats(match: Match, scene: Scene, side: Side, foes: Side) -> None:
    """What a side has to fear from its foes."""
    attackers = casters = incoming = spread(0.0)
    nearest = spread(NEVER)
    for lane in range(TEAM_SIZE):
        index = foes.team * TEAM_SIZE + lane
        foe, gaps = match.heroes[index], scene.gaps[index].to[side.team]
        is_aim = equal(indices_of(side.team), foes.aim[lane])
        casts = is_aim * float(foe.activity == Activity.CAST)
        attacks = (is_aim - casts) * (gaps <= (NEVER if is_acting(foe) else foe.kit.reach + _CLOSING_GAP))
        attackers, casters = attackers + attacks, casters + casts
        incoming += casts * (TYPICAL_SPELL_DAMAGE * SPELLS_PER_S)
        incoming += attacks * foes.weapon_dps[lane] * side.attack_unblocked
        nearest = least(nearest, gaps + (0.0 if foe.is_alive else NEVER))
    side.attackers, side.casters, side.incoming = attackers, casters, incoming * side.spell_factor * side.damage_taken
    side.engaged = unit(2.0 - nearest * (1.0 / CASTING_RANGE))


@kernel
def stage(match: Match, scene: Scene) -> None:
    for team in range(2):
        for lane in range(TEAM_SIZE):
            _stage_effects(match, match.heroes[team * TEAM_SIZE + lane], lane, scene.sides[team])
        _stage_side(match, team, scene.sides[team])
    for index in range(HEROES):
        hero, gaps = match.heroes[index], scene.gaps[index]
        gaps.to[0], gaps.to[1] = gaps_to(scene.sides[0], hero.x, hero.y), gaps_to(scene.sides[1], hero.x, hero.y)
    for team in range(2):
        _stage_threats(match, scene, scene.sides[team], scene.sides[1 - team])
