"""Rating a skill on each of its targets, from its components' scores. The observation and the AIs all call this."""

from typing import Annotated

from hb_env.components import score_component
from hb_env.components.buff import ending_weight
from hb_env.components.scene import Scene, Side
from hb_env.engine.attacks import meets_needs
from hb_env.engine.bar import ranks_added
from hb_env.engine.geometry import lane_of
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Impact, Part, Slot
from hb_env.engine.terms import (
    CHANNELS,
    MAX_PARTS,
    NEVER,
    NOBODY,
    TEAM_SIZE,
    Chain,
    Event,
    Recipient,
    Role,
    SkillType,
    Status,
    Target,
)
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import inlined, kernel, outlined
from hb_env.jit.lanes import bits_of, has_bits, highest, least, most, only, spread, total, where
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes, Row, record

_TINY = 1e-6
_LIKELY = 0.5


@record
class Rating:
    """A skill's utilities, with a lane for each hero of the side that it targets."""

    channels: Annotated[Row[Lanes], CHANNELS]
    """What it gains in each, less the share that its drawbacks cancel."""
    parts: Annotated[Row[Lanes], MAX_PARTS]
    """Written only for the components that were reached; the others' utility is 0. A drawback's is negative."""


@record
class Weights:
    """What the containers around a part make of its score."""

    gate: Lanes
    times: Lanes


@record
class Nesting:
    levels: Annotated[Row[Weights], MAX_PARTS + 1]
    ending: Lanes
    """The gate of a trigger for the end of the buff that is being scored."""
    gain: Lanes
    harm: Lanes
    possible: Lanes
    """1 for each hero that the skill can be used on."""
    has_harm: bool


@kernel
def choose_hero(scene: Scene, hero: Hero) -> None:
    scene.caster, scene.team, scene.lane = hero.index, hero.team, lane_of(hero.index)
    scene.is_caster = only(lane_of(hero.index))


@kernel
def side_targeted(scene: Scene, skill: Slot) -> Side:
    return scene.sides[scene.team ^ (skill.target == Target.FOE)]


@outlined
def _needs_met(hero: Hero, skill: Slot, side: Side) -> Lanes:
    """A chain attack that the hero is making counts as landed."""
    met = spread(0.0)
    for lane in range(TEAM_SIZE):
        is_under_way = hero.slot != NOBODY and hero.target == side.team * TEAM_SIZE + lane
        chain = hero.kit.slots[hero.slot].chain if is_under_way else Chain.NONE
        met += only(lane) * float(meets_needs(skill, chain if chain else hero.chains[lane], side.status.of[lane]))
    return met


@inlined
def _possible_targets(match: Match, scene: Scene, hero: Hero, skill: Slot, side: Side) -> Lanes:
    if skill.target == Target.FOE:
        has_needs = skill.follows != Chain.NONE or skill.needs != 0
        return side.alive * _needs_met(hero, skill, side) if has_needs else spread(side.alive)
    if skill.target == Target.DEAD_ALLY:
        heroes = abreast(match.heroes, side.team * TEAM_SIZE)
        stays: Lanes = (heroes.kit.health > 0.0) * (heroes.returns_at > match.time + scene.delay_s)
        return stays * (1.0 - side.alive) * (1.0 - scene.is_caster)
    if skill.target == Target.SELF:
        return side.alive * scene.is_caster
    return side.alive * (1.0 - scene.is_caster * float(skill.target == Target.OTHER_ALLY))


@inlined
def _stage_chances(match: Match, scene: Scene, hero: Hero, skill: Slot, side: Side, possible: Lanes) -> None:
    if skill.type == SkillType.ATTACK:
        scene.unblocked = side.skill_unblocked
        if hero.kit.status & Status.MELEE:
            scene.unblocked *= abreast(match.heroes, side.team * TEAM_SIZE).traits.melee_unblocked
        scene.lands = possible * scene.unblocked * (1.0 - hero.traits.miss_chance)
    else:
        scene.lands = possible * side.spell_unblocked if skill.is_spell and skill.target == Target.FOE else possible


@kernel
def _near_centre(scene: Scene, part: Part, targets: Side, index: int) -> Lanes:
    """For each target, whether this hero is in the part's area."""
    gaps, near = scene.gaps[index], spread(0.0)
    if part.around == Recipient.TARGET or part.around == Recipient.BOTH:
        is_centre = only(index - targets.team * TEAM_SIZE) * float(part.skips_centre)
        near = (gaps.to[targets.team] <= part.radius) * (1.0 - is_centre)
    if part.around != Recipient.TARGET and not (part.skips_centre and index == scene.caster):
        near = most(near, float(gaps.to[scene.team][scene.lane] <= part.radius))
    return near


@outlined
def _over_area(scene: Scene, part: Part, targets: Side, side: Side, scores: Lanes) -> Lanes:
    chosen = side.alive * has_bits(side.status.of, part.only) if part.only else spread(side.alive)
    summed = count = spread(0.0)
    for lane in range(TEAM_SIZE):
        near = chosen[lane] * _near_centre(scene, part, targets, side.team * TEAM_SIZE + lane)
        summed, count = summed + scores[lane] * near, count + near
    if part.skips_centre and part.around == Recipient.OTHER and part.role == Role.WORTH:
        summed *= 1.0 - 1.0 / most(count, 1.0)
    return summed * least((float(part.most) if part.role == Role.WORTH else 1.0) / most(count, 1.0), 1.0)


@inlined
def _by_target(scene: Scene, part: Part, targets: Side, side: Side, scores: Lanes) -> Lanes:
    """Turns scores by recipient into scores by target, for a part that acts on others than the target.

    Over several heroes, utilities add up, and a container has the mean of its weights.
    """
    if part.scored_on == Recipient.CASTER:
        return spread(total(scores * scene.is_caster))
    living = scores * side.alive
    if part.scored_on == Recipient.OTHER:
        return spread(total(living) / max(total(side.alive), 1.0))
    if part.scored_on == Recipient.BOTH:
        both = living + (1.0 - scene.is_caster) * living[scene.lane]
        return both if part.role == Role.WORTH else both / (2.0 - scene.is_caster)
    return _over_area(scene, part, targets, side, scores)


@inlined
def _score(match: Match, scene: Scene, part: Part, targets: Side, times: Lanes, gate: Lanes) -> Lanes:
    """A part for others than the target is scored once for each count that some target gives it."""
    is_direct, side = part.scored_on == Recipient.TARGET, scene.sides[scene.team ^ part.is_on_foes]
    by_target, counts_left = spread(0.0), where(gate, times, 0.0)
    while True:
        scene.times = times if is_direct else spread(highest(counts_left))
        scores: Lanes = score_component(part.component, match, scene, part, side)
        if is_direct:
            return scores
        by_target = by_target + _by_target(scene, part, targets, side, scores) * (counts_left >= scene.times)
        counts_left = counts_left * (counts_left < scene.times)
        if not bits_of(counts_left > 0.0):
            return by_target


@outlined
def _ending_weight(match: Match, scene: Scene, buff: Part, targets: Side) -> Lanes:
    """A recast throws nothing away where it adds a zone."""
    if buff.recipient < Recipient.FOES <= buff.scored_on:
        return spread(1.0)
    side = scene.sides[scene.team ^ buff.is_on_foes]
    weights = ending_weight(match, scene, buff, side)
    return weights if buff.scored_on == Recipient.TARGET else _by_target(scene, buff, targets, side, weights)


@kernel
def _signed(part: Part, gate: Lanes, value: Lanes) -> Lanes:
    """For a part that may count against the skill. A full harm stays whole, unless its event is unlikely."""
    weighed, is_risked = gate * least(value, 1.0), (value >= 1.0) * (gate > (_LIKELY if part.is_deferred else 0.0))
    return -most(weighed, is_risked) if part.is_drawback else most(weighed, -1.0)


@kernel
def _count_against(rating: Rating, gain: Lanes, harm: Lanes) -> Lanes:
    """The utility of a skill with drawbacks. No gain makes up for a full harm, such as the caster's death."""
    kept = most(1.0 - harm / most(gain, _TINY), 0.0)
    for channel in range(CHANNELS):
        rating.channels[channel] *= kept
    return where(harm >= 1.0, -1.0, gain - harm)


@inlined
def _pass_on(part: Part, nesting: Nesting, weighed: Lanes, value: Lanes) -> None:
    """To the parts inside a container. A count under 1 is a chance, and one over 1 a multiple."""
    inside = nesting.levels[part.level + 1]
    inside.gate, inside.times = weighed, nesting.levels[part.level].times * most(value, 1.0)


@outlined
def _rate_part(match: Match, scene: Scene, part: Part, targets: Side, nesting: Nesting, rating: Rating) -> int:
    """One that is not plain. Returns the index of the next part to rate."""
    around = nesting.levels[part.level]
    gate = spread(around.gate)
    if part.is_apart:
        ending = most(nesting.ending, 0.0 if part.event == Event.REMOVED else -NEVER)
        gate = ending if part.level else spread(nesting.possible)
    value = _score(match, scene, part, targets, around.times, gate)
    weighed = gate * least(value, 1.0)
    if part.role == Role.WORTH:
        rating.parts[part.index] = weighed
        if part.is_drawback or (nesting.has_harm and part.is_deferred):
            rating.parts[part.index] = weighed = _signed(part, gate, value)
            nesting.harm, nesting.has_harm, weighed = nesting.harm + most(-weighed, 0.0), True, most(weighed, 0.0)
        rating.channels[part.channel] += weighed
        nesting.gain += weighed
    elif part.is_payoff or bits_of(weighed):
        _pass_on(part, nesting, weighed, value)
        if part.is_payoff:
            nesting.ending, nesting.has_harm = gate * _ending_weight(match, scene, part, targets), True
    else:
        return part.end
    return part.index + 1


@inlined
def rate_skill(match: Match, scene: Scene, impacts: Row[Impact], slot: int, rating: Rating) -> Lanes:
    """The utility, from -1 to 1, of the chosen hero's skill on each hero of the side that it targets."""
    hero = match.heroes[scene.caster]
    skill, nesting = hero.kit.slots[slot], scratch(Nesting)
    impact, targets = impacts[skill.impact + ranks_added(hero, slot)], side_targeted(scene, skill)
    scene.slot, scene.cost, scene.delay_s = slot, hero.bar.cost[slot], hero.bar.activation_s[slot]
    nesting.possible = possible = _possible_targets(match, scene, hero, skill, targets)
    _stage_chances(match, scene, hero, skill, targets, possible)
    nesting.levels[0].gate, nesting.levels[0].times = scene.lands, spread(2.0 if skill.chain == Chain.DUAL else 1.0)
    for channel in range(CHANNELS):
        rating.channels[channel] = spread(0.0)
    nesting.gain = nesting.harm = scene.toll = spread(0.0)
    nesting.has_harm, index = False, 0
    while index < impact.count:
        part = impact.parts[index]
        if not part.is_plain:
            index = _rate_part(match, scene, part, targets, nesting, rating)
            continue
        around, index = nesting.levels[part.level], index + 1
        scene.times = around.times
        value = score_component(part.component, match, scene, part, targets)
        weighed = around.gate * least(value, 1.0)
        if part.role == Role.WORTH:
            rating.parts[part.index] = weighed
            rating.channels[part.channel] += weighed
            nesting.gain += weighed
        elif bits_of(weighed):
            _pass_on(part, nesting, weighed, value)
        else:
            index = part.end
    gain = least(nesting.gain, 1.0)
    return _count_against(rating, gain, nesting.harm) if nesting.has_harm else gain
