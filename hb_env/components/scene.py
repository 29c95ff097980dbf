"""What scores read: the match laid out by team, so that one score rates all four heroes of a side at once."""

from typing import Annotated

from hb_env.engine.state import Match
from hb_env.engine.tables import Part
from hb_env.engine.terms import CONDITIONS, FULL_SCORE, HEROES, TEAM_SIZE, WHOLE_TEAM, Recipient
from hb_env.engine.vitals import softened
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most, unit, where
from hb_env.jit.records import Lanes, Row, Wide, aligned_record, f32, i8, i32, record

HORIZON_S = 8.0
"""How far ahead a lasting effect is counted."""
LONGEST_S = 5 * HORIZON_S
"""The same for one that works by the events or the skills that it meets."""
_LONG_S, _LATE_SHARE = 20.0, 0.25
KILL_WORTH = 150.0
ENERGY_WORTH = 8.0
"""In health, to a hero that has none."""
TYPICAL_SPELL_DAMAGE = 60.0
TYPICAL_SPELL_COST = 8.0
TYPICAL_HIT = 30.0
CRITICAL_GAIN = 0.8
"""What a critical hit adds to a plain one, as a share of it."""
SPELLS_PER_S = 0.4
ATTACKS_PER_S = 1 / 1.5
_STRAY_DAMAGE = 5.0
"""In health a second: what a hero in a fight has to expect though nobody aims at it yet."""


@record
class Words:
    of: Annotated[Row[i32], TEAM_SIZE]


@aligned_record
class Side:
    """One team. Each field has a lane for each hero."""

    alive: Lanes
    x: Lanes
    y: Lanes
    health: Lanes
    max_health: Lanes
    urgency: Lanes
    """How much a point of its health matters: 0.5 when it is whole, 1.5 at death's door."""
    healing_taken: Lanes
    pips: Lanes
    degeneration: Lanes
    energy: Lanes
    max_energy: Lanes
    speed: Lanes
    unlimited_speed: Lanes
    busy_s: Lanes
    spell_factor: Lanes
    at_spawn: Lanes
    damage_dealt: Lanes
    damage_taken: Lanes
    reduction: Lanes
    cap: Lanes
    reversal: Lanes
    """What the next damage must exceed to cost it any health."""
    attack_unblocked: Lanes
    skill_unblocked: Lanes
    spell_unblocked: Lanes
    weapon_hit: Lanes
    """The mean damage of its weapon against a caster's armour."""
    weapon_dps: Lanes
    spell_share: Lanes
    conditions: Lanes
    hexes: Lanes
    enchantments: Lanes
    engaged: Lanes
    """1 with a foe in casting range, falling to 0 at twice that."""
    aim: Lanes
    """The hero that it acts on, or else is ordered to attack."""
    attackers: Lanes
    """How many foes attack it, and `casters` how many are casting at it."""
    casters: Lanes
    incoming: Lanes
    """The damage per second that those stand for."""
    condition_until: Annotated[Row[Lanes], CONDITIONS]
    status: Words
    immunities: Words
    """A bit for each condition that it cannot get."""
    buffs: Annotated[Row[Words], 2]
    """For each team, a bit for each of its skills (`Slot.twin`) whose buff is up and not about to run out."""
    team: i32


@record
class Gaps:
    """One hero's distances."""

    to: Annotated[Row[Lanes], 2]


@record
class Scene:
    sides: Annotated[Row[Side], 2]
    gaps: Annotated[Row[Gaps], HEROES]
    # The skill being scored:
    times: Lanes
    """The count that multiplies amounts."""
    is_caster: Lanes
    """1 in the caster's lane."""
    lands: Lanes
    """Its chance to work on each target, and `unblocked` to get past the target's blocks."""
    unblocked: Lanes
    toll: Lanes
    """The health that its drawbacks so far may take from each ally."""
    cost: f32
    delay_s: f32
    """Until it would take effect."""
    caster: i8
    team: i8
    lane: i8
    slot: i8


@kernel
def as_score(health: Wide) -> Lanes:
    return unit(health * (1.0 / FULL_SCORE))


@kernel
def lanes_scored(match: Match, scene: Scene, part: Part) -> int:
    """A bit for each lane whose score will be read. It spares a score that goes hero by hero the others."""
    is_own = part.scored_on == Recipient.TARGET and match.heroes[scene.caster].bar.hostility[scene.slot] == 0.0
    return 1 << scene.lane if is_own or part.scored_on == Recipient.CASTER else WHOLE_TEAM


@kernel
def counted_s(duration_s: float) -> float:
    """Up to the horizon, and a share of what goes on long after it."""
    return min(duration_s, HORIZON_S) + min(max(duration_s - _LONG_S, 0.0) * _LATE_SHARE, HORIZON_S)


@kernel
def health_lost(side: Side, damage: Lanes) -> Lanes:
    """What protection leaves of damage that armour has let through."""
    return most(softened(damage, side.reduction, side.cap) - side.reversal, 0.0)


@kernel
def harm_worth(side: Side, damage: Lanes) -> Lanes:
    """Damage past the kill counts for nothing, and the kill for much."""
    return least(damage, side.health) * side.urgency + (damage >= side.health) * KILL_WORTH


@kernel
def toll_score(match: Match, scene: Scene, part: Part, side: Side, loss: Lanes) -> Lanes:
    """Of health that a drawback takes. It scores in full where it may kill, with the skill's other drawbacks and what
    foes do meanwhile. That goes by the match's own health, since a planner's scene counts on heals to come. One who is
    being raised has no more to lose than a second death.
    """
    drain = most(-side.pips, 0.0) * match.rules.health_per_pip
    coming = (side.incoming + drain) * scene.delay_s + side.engaged * TYPICAL_HIT
    is_deadly = scene.toll + loss + coming >= abreast(match.heroes, side.team * TEAM_SIZE).health
    scene.toll += loss * scene.is_caster if part.scored_on == Recipient.CASTER else loss
    of_living = most(as_score(loss * side.urgency), is_deadly * (loss > 0.0))
    return where(side.alive, of_living, as_score(least(loss, KILL_WORTH)))


@kernel
def harm_score(match: Match, scene: Scene, part: Part, side: Side, loss: Lanes) -> Lanes:
    return toll_score(match, scene, part, side, loss) if part.is_drawback else as_score(harm_worth(side, loss))


@kernel
def exposure(side: Side, is_weakened: bool) -> Lanes:
    """The damage a second that a change in its defences works on. A hero that is weakened draws some."""
    return most(side.incoming, side.engaged * (_STRAY_DAMAGE * float(is_weakened)))


@kernel
def hits_per_s(side: Side) -> Lanes:
    return side.attackers * ATTACKS_PER_S + side.casters * SPELLS_PER_S


@kernel
def energy_need(side: Side) -> Lanes:
    """What a point of energy is worth to each hero, in health."""
    return ENERGY_WORTH * (1.0 - 0.75 * side.energy / side.max_energy)


@kernel
def energy_after_cost(scene: Scene, side: Side) -> Lanes:
    """`side.energy` is from before the skill is paid for."""
    return side.energy - scene.is_caster * (scene.cost if side.team == scene.team else 0.0)
