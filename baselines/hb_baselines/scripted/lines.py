"""Playing one of a hero's options out on the engine, to see what its scores cannot."""

from hb_baselines.scripted.blackboard import imagine_for, tick_by_plans
from hb_baselines.scripted.greedy import free_at
from hb_baselines.scripted.options import Option, Options, best_option, list_options, skill_worth
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Survey
from hb_env.components.scene import Scene
from hb_env.engine.dice import Dice
from hb_env.engine.geometry import heroes_of, lane_of
from hb_env.engine.orders import give_order, slot_in
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import NEVER, NOBODY, SLOTS, TEAM_SIZE, Action
from hb_env.jit.abreast import abreast
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import only, spread, total
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes, Row, f32, i16, record
from hb_env.observation.staging import stage
from hb_env.observation.utilities import choose_hero

_LONGEST_ACTION_S = 4.0


@record
class Line:
    """Two actions in a row."""

    action: i16
    follow_up: i16
    follows_at: f32
    value: f32
    """The first's worth less its cost, and what playing it out adds, for each second that it takes."""


@kernel
def weigh_threats(match: Match, impacts: Row[Impact], scene: Scene, settings: Settings, team: int, foes: int) -> Lanes:
    """What the skill that each of some foes is using is worth to it. This changes the scene's chosen hero."""
    threats = spread(0.0)
    for lane in each_bit(foes):
        foe = match.heroes[(1 - team) * TEAM_SIZE + lane]
        if foe.slot != NOBODY:
            choose_hero(scene, foe)
            worth = skill_worth(match, impacts, scene, settings.fighting, spread(1.0), foe.slot)
            threats += only(lane) * max(worth[lane_of(foe.target)], 0.0)
    return threats


@kernel
def _hold_slower_foes(future: Match, hero: Hero, option: Option) -> int:
    """Keeps the foes' skills that would land after the option's under way, to be weighed again. Returns their lanes."""
    if option.action < Action.SKILL:
        return 0
    foes, lands_at = 0, free_at(future, hero) + hero.bar.activation_s[slot_in(option.action)]
    for foe in heroes_of(future, 1 - hero.team):
        if foe.slot != NOBODY and (option.is_instant or foe.busy_until > lands_at):
            foes |= 1 << lane_of(foe.index)
            foe.busy_until += _LONGEST_ACTION_S
    return foes


@kernel
def _is_pending(hero: Hero, option: Option) -> bool:
    if option.is_instant:
        return hero.orders.instant_slot != NOBODY
    return hero.orders.slot != NOBODY or hero.slot != NOBODY


@kernel
def _play_out(future: Match, impacts: Row[Impact], corners: Row[Corners], hero: Hero, option: Option) -> bool:
    """For a swing, or until a skill works. Returns whether the skill was lost."""
    is_skill, slot = option.action >= Action.SKILL, max(slot_in(option.action), 0)
    uses, end = hero.tally.skill_uses[slot], future.time + min(_LONGEST_ACTION_S, NEVER if is_skill else option.time_s)
    give_order(future, hero, option.action)
    while not future.is_over and future.time < end and (not is_skill or _is_pending(hero, option)):
        tick_by_plans(future, impacts, corners, hero.team)
    return is_skill and hero.tally.skill_uses[slot] == uses and not _is_pending(hero, option)


@kernel
def _gain(options: Options, follow_up: Option, was_recharged: int) -> float:
    """What a follow-up is worth beyond its worth now. A skill that has only recharged owes the first action nothing."""
    if follow_up.action < Action.SKILL or not was_recharged & (1 << slot_in(follow_up.action)):
        return 0.0
    net_now = 0.0
    for position in range(options.count):
        if slot_in(options.of[position].action) == slot_in(follow_up.action):
            net_now = max(options.of[position].net, 0.0)
    return max(follow_up.net - net_now, 0.0)


@kernel
def _recharged(match: Match, hero: Hero) -> int:
    """A bit for each slot that lacks neither time nor adrenaline."""
    slots = 0
    for slot in range(SLOTS):
        is_charged = hero.adrenaline[slot] >= hero.bar.adrenaline[slot]
        slots |= int(is_charged and hero.ready_at[slot] <= match.time) << slot
    return slots


@kernel
def _waste_price(match: Match, settings: Settings, hero: Hero) -> float:
    """The price makes a hero leave a wound to an ally. In a team of one it would only delay its heals."""
    members = 0
    for member in heroes_of(match, hero.team):
        members += member.kit.health > 0.0
    return settings.search.waste_price if members > 1 else 0.0


@kernel
def follow(
    match: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    survey: Survey,
    actor: Hero,
    dice: Dice,
    options: Options,
    option: Option,
    threats: Lanes,
    line: Line,
) -> float:
    """Plays an option out on a copy, and notes the best action after it. Returns what that adds to its worth:
    it may be lost, waste healing, help to kill, spoil a foe's skill, or prepare the next action."""
    future = scratch(Match)
    hero = imagine_for(match, actor, settings.search.shares_plans, dice, future)
    scene, after, search, foes = scratch(Scene), scratch(Options), settings.search, (1 - hero.team) * TEAM_SIZE
    wasted, was_recharged = hero.tally.wasted_healing, _recharged(future, hero)
    slower, living = _hold_slower_foes(future, hero, option), total(abreast(future.heroes, foes).is_alive)
    if _play_out(future, impacts, corners, hero, option):
        return -search.loss_price * option.worth
    stage(future, scene)
    gain = search.kill_worth * max(living - total(scene.sides[1 - hero.team].alive), 0.0)
    gain -= _waste_price(future, settings, hero) * (hero.tally.wasted_healing - wasted)
    spoiled = threats - weigh_threats(future, impacts, scene, settings, hero.team, slower)
    for lane in each_bit(slower):
        gain += search.threat_worth * spoiled[lane]
    if option.is_instant:
        return gain
    choose_hero(scene, hero)
    after.bar, after.leash_s, after.is_fleeing, after.floor = options.bar, options.leash_s, options.is_fleeing, 0.0
    list_options(future, impacts, scene, settings, survey, hero.is_alive, after)
    best = best_option(after, False)
    if best != NOBODY:
        line.follow_up, line.follows_at = after.of[best].action, free_at(future, hero)
        gain += search.follow_up * _gain(options, after.of[best], was_recharged)
    return gain
