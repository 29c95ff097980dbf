"""Rating a skill on each of its targets, from its components' scores. The observation and the AIs all call this."""

from typing import Annotated

from hb_env.components import score_component
from hb_env.components.scene import Scene, Side
from hb_env.engine.geometry import lane_of
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Impact, Part, Slot
from hb_env.engine.terms import CHANNELS, MAX_PARTS, TEAM_SIZE, Recipient, Role, SkillType, Target
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import bits_of, highest, least, most, only, spread, total
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes, Row, record


@record
class Rating:
    """A skill's utilities, with a lane for each hero of the side that it targets."""

    channels: Annotated[Row[Lanes], CHANNELS]
    parts: Annotated[Row[Lanes], MAX_PARTS]
    """Written only for the components that were reached; the others' utility is 0."""


@record
class Weights:
    """What the containers around a part make of its score."""

    gate: Lanes
    times: Lanes


@record
class Nesting:
    levels: Annotated[Row[Weights], MAX_PARTS + 1]


@kernel
def choose_hero(scene: Scene, hero: Hero) -> None:
    scene.caster, scene.team, scene.lane = hero.index, hero.team, lane_of(hero.index)
    scene.is_caster = only(lane_of(hero.index))


@kernel
def side_targeted(scene: Scene, skill: Slot) -> Side:
    return scene.sides[scene.team ^ (skill.target == Target.FOE)]


@inlined
def _chance_to_reach(match: Match, scene: Scene, hero: Hero, skill: Slot, side: Side) -> Lanes:
    """0 for a hero that the skill cannot be used on."""
    if skill.target == Target.FOE:
        if skill.type == SkillType.ATTACK:
            return side.alive * side.skill_unblocked * (1.0 - hero.traits.miss_chance)
        return side.alive * (spread(side.spell_unblocked) if skill.is_spell else spread(1.0))
    if skill.target == Target.SELF:
        return side.alive * scene.is_caster
    return side.alive * (1.0 - scene.is_caster * float(skill.target == Target.OTHER_ALLY))


@kernel
def _side_scored(scene: Scene, part: Part, targets: Side) -> Side:
    if part.scored_on == Recipient.TARGET:
        return targets
    return scene.sides[scene.team ^ (part.scored_on == Recipient.OTHER or part.scored_on == Recipient.FOES)]


@kernel
def _by_target(scene: Scene, part: Part, targets: Side, side: Side, scores: Lanes) -> Lanes:
    """Turns scores by recipient into scores by target, for a part that acts on others than the target."""
    if part.scored_on == Recipient.CASTER:
        return spread(total(scores * scene.is_caster))
    living = scores * side.alive
    if part.scored_on == Recipient.OTHER:
        return spread(total(living) / max(total(side.alive), 1.0))
    summed = spread(0.0)
    for lane in range(TEAM_SIZE):
        summed += living[lane] * (scene.gaps[side.team * TEAM_SIZE + lane].to[targets.team] <= part.radius)
    return least(summed, 1.0)


@inlined
def _score(match: Match, scene: Scene, part: Part, targets: Side, around: Weights) -> Lanes:
    """A part for others than the target is scored once for each count that some target gives it."""
    is_direct, side = part.scored_on == Recipient.TARGET, _side_scored(scene, part, targets)
    by_target, counts_left = spread(0.0), around.times * (around.gate > 0.0)
    while True:
        scene.times = spread(around.times) if is_direct else spread(highest(counts_left))
        scores: Lanes = score_component(part.component, match, scene, part, side)
        if is_direct:
            return scores
        by_target = by_target + _by_target(scene, part, targets, side, scores) * (counts_left >= scene.times)
        counts_left = counts_left * (counts_left < scene.times)
        if highest(counts_left) <= 0.0:
            return by_target


@kernel
def rate_skill(match: Match, scene: Scene, impacts: Row[Impact], slot: int, rating: Rating) -> Lanes:
    """The utility, from 0 to 1, of the chosen hero's skill on each hero of the side that it targets."""
    hero = match.heroes[scene.caster]
    skill, nesting = hero.kit.slots[slot], scratch(Nesting)
    impact, targets = impacts[skill.impact], side_targeted(scene, skill)
    scene.slot, scene.cost, scene.delay_s = slot, hero.bar.cost[slot], hero.bar.activation_s[slot]
    nesting.levels[0].gate, nesting.levels[0].times = _chance_to_reach(match, scene, hero, skill, targets), spread(1.0)
    for channel in range(CHANNELS):
        rating.channels[channel] = spread(0.0)
    utility, index = spread(0.0), 0
    while index < impact.count:
        part = impact.parts[index]
        index += 1
        if part.is_drawback:
            continue
        around, inside = nesting.levels[part.level], nesting.levels[part.level + 1]
        value = _score(match, scene, part, targets, around)
        weighed = around.gate * least(value, 1.0)
        if part.role == Role.WORTH:
            utility += weighed
            rating.channels[part.channel] += weighed
            rating.parts[part.index] = weighed
        elif bits_of(weighed > 0.0):
            # A count under 1 is a chance, and one over 1 a multiple.
            inside.gate, inside.times = weighed, around.times * most(value, 1.0)
        else:
            index = part.end
    return least(utility, 1.0)
