"""What a hero could do now, each option's worth against its cost and time. Worth is weighted health."""

from typing import Annotated

from hb_baselines.scripted.footwork import gap_to_post, should_flee
from hb_baselines.scripted.settings import Fighting, Settings
from hb_baselines.scripted.survey import Post, Survey, wounds
from hb_baselines.scripted.walks import approach
from hb_env.components.scene import Scene, Side, harm_worth
from hb_env.engine.bar import is_instant
from hb_env.engine.flags import is_flagged, may_aim
from hb_env.engine.geometry import heroes_of, lane_of, number_of_target
from hb_env.engine.orders import usable_slots
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import (
    CHANNELS,
    FULL_SCORE,
    NEVER,
    NOBODY,
    SLOTS,
    TEAM_SIZE,
    Action,
    Activity,
    Chain,
    Channel,
    SkillType,
    Target,
)
from hb_env.engine.vitals import softened
from hb_env.engine.warming import warm_impacts
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import inlined, kernel, outlined
from hb_env.jit.lanes import best_lane, least, most, only, root, spread, unit, where
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes, Row, f32, i8, i16, record
from hb_env.observation.utilities import Rating, rate_skill, side_targeted

_STRIDE = 100.0
_AID = 1 << Channel.HEALING | 1 << Channel.PROTECTION | 1 << Channel.CLEANSING


@record
class Option:
    """A skill, or the weapon, on its best target."""

    action: i16
    is_instant: bool
    worth: f32
    net: f32
    """Worth less cost."""
    time_s: f32
    rate: f32


@record
class Options:
    count: i8
    of: Annotated[Row[Option], SLOTS + 1]
    bar: f32
    """What a second away from its post costs the hero."""
    leash_s: f32
    """What leaving the post counts for, on top of the time away."""
    floor: f32
    """The least rate that is listed."""
    is_fleeing: bool


@kernel
def set_bars(match: Match, scene: Scene, settings: Settings, survey: Survey, hero: Hero, options: Options) -> None:
    lane, weights = lane_of(hero.index), settings.fighting
    post, edge = survey.posts[lane], min(max(survey.friends[lane] - survey.foes[lane], -1.0), 2.0)
    options.is_fleeing, options.leash_s = should_flee(match, scene, settings.fleeing, survey, hero), weights.leash_s
    options.floor = 0.0
    if options.is_fleeing:
        options.bar = settings.fleeing.bar
    elif post.action >= Action.ATTACK or post.action == Action.CARRY_ON:
        options.bar = 0.0
    else:
        nearness = min(weights.step_in / max(gap_to_post(hero, post) - post.radius, 1.0), 1.0)
        bar = weights.march_bar + weights.ring_bar * (1.0 if post.is_hurried else post.need * nearness)
        bar -= weights.edge_relief * edge * min(survey.foes[lane], 1.0)
        options.bar = max(bar * (1.0 + weights.healer_share * survey.support[hero.team][lane]), 0.0)


@inlined
def _toll(hero: Hero, post: Post, options: Options, targets: Side, share: Lanes, time_s: Lanes) -> Lanes:
    """For the time that an action keeps a hero from its post, if it first walks a `share` of the way to its target."""
    if options.is_fleeing:
        return options.bar * time_s + NEVER * (share > 0.0)
    east, north = hero.x - post.x + (targets.x - hero.x) * share, hero.y - post.y + (targets.y - hero.y) * share
    after, before = root(east * east + north * north), gap_to_post(hero, post)
    strays = unit((after - max(before, post.radius)) * (1.0 / _STRIDE))
    return options.bar * (after > post.radius) * (time_s + options.leash_s * strays)


@kernel
def _weapon_worth(match: Match, scene: Scene, weights: Fighting, hero: Hero, hits: Lanes) -> Lanes:
    foes = scene.sides[1 - hero.team]
    hit = (
        hero.traits.weapon_hit * scene.sides[hero.team].damage_dealt[scene.lane] * foes.spell_factor * foes.damage_taken
    )
    worth = harm_worth(foes, softened(hit, foes.reduction, foes.cap)) + weights.hit_worth * (1.0 - hero.kit.spell_share)
    return worth * hits


@kernel
def _focus(weights: Fighting, foes: Side, survey: Survey, hero: Hero) -> Lanes:
    """A hero that is sent after one foe, or is attacking one, prefers it."""
    hunted = only(survey.posts[lane_of(hero.index)].action - Action.ATTACK)
    kept = only(lane_of(hero.orders.foe)) * (weights.focus_kept if hero.orders.foe != NOBODY else 0.0)
    joining = least(survey.attackers, 2.0) * (weights.focus_attacked + weights.focus_spike * wounds(foes))
    focus = most(survey.focus + joining, 0.1) * weights.aggression
    return focus * (1.0 + kept) * (1.0 + 2.0 * hunted)


@inlined
def _offer(
    match: Match, scene: Scene, survey: Survey, options: Options, team: int, reach: float, net: Lanes, time_s: float
) -> tuple[int, bool]:
    """Writes the next option for the best target. Returns that hero's lane, and whether it beats the bars."""
    hero = match.heroes[scene.caster]
    walk = approach(survey.walks, hero, team, reach)
    walk_s = walk / (match.rules.run_speed * max(hero.traits.speed, 0.1))
    share, post = walk / most(survey.walks.heroes[hero.index].to[team], 1.0), survey.posts[scene.lane]
    net -= _toll(hero, post, options, scene.sides[team], share, time_s + walk_s)
    rates = net / (time_s + walk_s)
    is_open = rates > options.floor
    if is_flagged(match, hero):
        for target in heroes_of(match, team):
            is_open *= 1.0 - only(lane_of(target.index)) * float(not may_aim(match, hero, target, reach, False))
    lane, option = best_lane(rates - (1.0 - is_open) * NEVER), options.of[options.count]
    option.net, option.time_s, option.rate, option.is_instant = net[lane], time_s + walk_s[lane], rates[lane], False
    return lane, is_open[lane] > 0.0


@kernel
def _cost(weights: Fighting, hero: Hero, slot: int) -> float:
    lack = 1.0 - hero.energy / max(hero.kit.energy, 1.0)
    price = weights.energy_price + weights.scarcity_price * lack
    price *= 1.0 + weights.healer_price * hero.kit.support_share
    strikes = hero.bar.adrenaline[slot]
    return hero.bar.cost[slot] * price + strikes * weights.strike_price + weights.drain_price * min(strikes, 1.0)


@outlined
def rate(match: Match, scene: Scene, impacts: Row[Impact], slot: int, rating: Rating) -> Lanes:
    """The AIs' one copy of `rate_skill`, which is slow to compile."""
    return rate_skill(match, scene, impacts, slot, rating)


@inlined
def skill_worth(match: Match, impacts: Row[Impact], scene: Scene, weights: Fighting, care: Lanes, slot: int) -> Lanes:
    """Of a skill of the scene's chosen hero."""
    hero, rating, worth = match.heroes[scene.caster], scratch(Rating), spread(0.0)
    utility, skill = rate(match, scene, impacts, slot, rating), hero.kit.slots[slot]
    care = spread(1.0) if skill.target == Target.FOE else care
    for channel in range(CHANNELS):
        gain = least(rating.channels[channel], 1.0) * (weights.channels[channel] * FULL_SCORE)
        worth += gain * care if _AID >> channel & 1 else gain
    if skill.type == SkillType.ATTACK:
        worth += _weapon_worth(match, scene, weights, hero, scene.lands * (2.0 if skill.chain == Chain.DUAL else 1.0))
    return where(utility > -1.0, worth + least(utility, 0.0) * FULL_SCORE, 0.0)


@kernel
def _time_taken(match: Match, weights: Fighting, hero: Hero, slot: int) -> float:
    time_s = hero.bar.activation_s[slot] + hero.bar.aftercast_s[slot] + weights.pause_s
    if hero.activity == Activity.SWING and hero.kit.slots[slot].type != SkillType.ATTACK:
        time_s += weights.swing_lost * max(hero.traits.swing_s - (hero.busy_until - match.time), 0.0)
    return time_s


@kernel
def list_options(
    match: Match,
    impacts: Row[Impact],
    scene: Scene,
    settings: Settings,
    survey: Survey,
    is_free: bool,
    options: Options,
) -> None:
    """For the scene's chosen hero, with the bars set. One that is not free can only use instant skills."""
    hero, weights = match.heroes[scene.caster], settings.fighting
    focus, options.count = _focus(weights, scene.sides[1 - hero.team], survey, hero), 0
    care = survey.care * (1.0 + weights.care_self * (1.0 - hero.kit.spell_share) * scene.is_caster)
    usable = usable_slots(match, hero) & (hero.bar.equipped if is_free else hero.bar.instants)
    warm_impacts(impacts, hero, usable)
    for slot in each_bit(usable):
        skill = hero.kit.slots[slot]
        side, option = side_targeted(scene, skill), options.of[options.count]
        worth = skill_worth(match, impacts, scene, weights, care, slot)
        net = (worth * focus if skill.target == Target.FOE else worth) - _cost(weights, hero, slot)
        net -= (worth <= 0.0) * NEVER
        if is_instant(hero, slot):
            net -= (approach(survey.walks, hero, side.team, hero.bar.reach[slot]) > 0.0) * NEVER
            lane = best_lane(net)
            option.net, option.time_s, option.rate, option.is_instant = net[lane], 0.0, net[lane], True
            is_kept = net[lane] > max(weights.instant_bar, 0.0) + options.floor
        else:
            time_s = _time_taken(match, weights, hero, slot)
            lane, is_kept = _offer(match, scene, survey, options, side.team, hero.bar.reach[slot], net, time_s)
        option.worth = worth[lane]
        option.action = Action.SKILL + slot * TEAM_SIZE + number_of_target(hero.index, side.team * TEAM_SIZE + lane)
        options.count += is_kept  # A branch here would make the next skill wait for this one's sums.
    if is_free:
        foes = scene.sides[1 - hero.team]
        hits = foes.attack_unblocked * foes.alive * (1.0 - hero.traits.miss_chance)
        net = _weapon_worth(match, scene, weights, hero, hits) * focus
        net -= (net <= 0.0) * NEVER
        lane, is_kept = _offer(
            match, scene, survey, options, 1 - hero.team, hero.kit.reach, net, hero.traits.swing_s + weights.pause_s
        )
        options.of[options.count].action, options.of[options.count].worth = Action.ATTACK + lane, 0.0
        options.count += is_kept


@kernel
def best_option(options: Options, is_instant: bool) -> int:
    """The position of the instant, or other, option with the highest rate; nobody if there is none."""
    best, top = NOBODY, 0.0
    for position in range(options.count):
        option = options.of[position]
        offered = option.rate * float(option.is_instant == is_instant)
        best, top = best + (position - best) * (offered > top), max(top, offered)
    return best
