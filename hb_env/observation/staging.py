"""Laying a match out as the `Scene` that scores read. It is done once, and shared by all eight heroes."""

from hb_env.components.scene import SPELLS_PER_S, TYPICAL_SPELL_DAMAGE, Scene, Side
from hb_env.engine.activity import is_acting, status_of
from hb_env.engine.attacks import miss_chance
from hb_env.engine.bar import swing_time
from hb_env.engine.effects import slot_of, source_of
from hb_env.engine.geometry import is_near_spawn, lane_of
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import CONDITIONS, NEVER, NOBODY, Activity
from hb_env.engine.vitals import health_pips
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import least, most, root, spread, unit
from hb_env.jit.records import Lanes

CASTING_RANGE = 1248.0
"""The yardstick of nearness in scores and features. Skills have ranges of their own."""
_CLOSING_GAP = 200.0
"""A hero that is ordered to attack counts as an attacker from this far outside its weapon's range."""
_RENEWAL_S = 1.0


@inlined
def _stage_hero(match: Match, side: Side, hero: Hero, lane: int) -> None:
    traits, rules, is_home = hero.traits, match.rules, is_near_spawn(match, hero)
    side.alive[lane], side.x[lane], side.y[lane] = float(hero.is_alive), hero.x, hero.y
    side.health[lane], side.max_health[lane] = hero.health, traits.max_health
    side.energy[lane], side.max_energy[lane] = hero.energy, hero.kit.energy
    side.healing_taken[lane], side.degeneration[lane] = traits.healing_taken, traits.degeneration
    side.pips[lane] = health_pips(rules, hero, match.time - hero.fought_at)
    side.speed[lane], side.busy_s[lane] = traits.speed, hero.busy_until - match.time
    side.damage_dealt[lane] = rules.spawn_damage_dealt if is_home else 1.0
    side.damage_taken[lane] = rules.spawn_damage_taken if is_home else 1.0
    side.spell_factor[lane], side.reduction[lane], side.cap[lane] = traits.spell_factor, traits.reduction, traits.cap
    side.attack_unblocked[lane], side.skill_unblocked[lane] = traits.attack_unblocked, traits.skill_unblocked
    side.spell_unblocked[lane], side.reversal[lane] = traits.spell_unblocked, traits.reversal
    side.weapon_hit[lane], side.unlimited_speed[lane] = traits.weapon_hit, traits.unlimited_speed
    side.weapon_dps[lane] = traits.weapon_hit * (1.0 - miss_chance(rules, hero)) / max(swing_time(hero), rules.tick_s)
    side.spell_share[lane] = hero.kit.spell_share
    side.conditions[lane], side.hexes[lane] = float(traits.conditions), float(traits.hexes)
    side.enchantments[lane] = float(traits.enchantments)
    side.status.of[lane] = status_of(hero)
    side.buffs[0].of[lane] = side.buffs[1].of[lane] = 0
    if traits.conditions:
        for condition in range(CONDITIONS):
            side.condition_until[condition][lane] = hero.condition_until[condition]
    for position in range(hero.effect_count):
        effect = hero.effects[position]
        is_up = effect.until > match.time + _RENEWAL_S
        side.buffs[source_of(match, effect).team].of[lane] |= int(is_up) << slot_of(match, effect).twin


@kernel
def gaps_to(side: Side, x: float, y: float) -> Lanes:
    east, north = side.x - x, side.y - y
    return root(east * east + north * north)


@kernel
def aim_of(hero: Hero) -> int:
    """Whom a hero is acting on, or else is ordered to attack."""
    return hero.target if is_acting(hero) else hero.orders.foe


@inlined
def _stage_threat(scene: Scene, hero: Hero) -> None:
    aim = aim_of(hero)
    foes, lane = scene.sides[1 - hero.team], lane_of(aim)
    if aim == NOBODY or aim - lane == hero.index - lane_of(hero.index):
        return
    if hero.activity == Activity.CAST:
        foes.casters[lane] += 1.0
        foes.incoming[lane] += TYPICAL_SPELL_DAMAGE * SPELLS_PER_S
    elif is_acting(hero) or scene.gaps[hero.index].to[foes.team][lane] <= hero.kit.reach + _CLOSING_GAP:
        foes.attackers[lane] += 1.0
        foes.incoming[lane] += scene.sides[hero.team].weapon_dps[lane_of(hero.index)] * foes.attack_unblocked[lane]


@kernel
def stage(match: Match, scene: Scene) -> None:
    for team in range(2):
        side = scene.sides[team]
        side.team, side.attackers, side.casters, side.incoming = team, spread(0.0), spread(0.0), spread(0.0)
        side.engaged = spread(NEVER)
        for condition in range(CONDITIONS):
            side.condition_until[condition] = spread(0.0)
    for hero in match.heroes:
        _stage_hero(match, scene.sides[hero.team], hero, lane_of(hero.index))
    for hero in match.heroes:
        gaps, foes = scene.gaps[hero.index], scene.sides[1 - hero.team]
        gaps.to[0], gaps.to[1] = gaps_to(scene.sides[0], hero.x, hero.y), gaps_to(scene.sides[1], hero.x, hero.y)
        foes.engaged = least(foes.engaged, gaps.to[foes.team] + (0.0 if hero.is_alive else NEVER))
    for hero in match.heroes:
        _stage_threat(scene, hero)
    for side in scene.sides:
        side.max_health, side.max_energy = most(side.max_health, 1.0), most(side.max_energy, 1.0)
        side.busy_s = most(side.busy_s, 0.0)
        side.reversal = side.reversal + least(side.reversal, side.max_health - side.health)
        side.urgency = 1.5 - side.health / side.max_health
        side.engaged = unit(2.0 - side.engaged * (1.0 / CASTING_RANGE))
        side.incoming = side.incoming * side.spell_factor * side.damage_taken
