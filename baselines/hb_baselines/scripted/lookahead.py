"""The planner's short look-ahead: one hero's next two actions, tried out on the engine."""

from typing import Annotated

from hb_baselines.scripted.blackboard import erase_steps, forget_allies, imagine, planned_attackers, tick_by_plans
from hb_baselines.scripted.greedy import free_at, is_free, settle_on
from hb_baselines.scripted.options import Option, Options, best_option, list_options, set_bars, skill_worth
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Survey
from hb_env.components.scene import Scene
from hb_env.engine.clock import step_s
from hb_env.engine.dice import Dice
from hb_env.engine.geometry import heroes_of, lane_of
from hb_env.engine.orders import give_order, slot_in
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import CONDITIONS, NEVER, NOBODY, SLOTS, TEAM_SIZE, Action, Activity, SkillType, Status
from hb_env.jit.abreast import abreast
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import most, only, spread, total, where
from hb_env.jit.memory import copy_to, scratch
from hb_env.jit.records import Lanes, Row, f32, i8, i16, record
from hb_env.observation.staging import stage
from hb_env.observation.utilities import choose_hero

_LONGEST_ACTION_S = 4.0
_LASTING = Status.ANY_CONDITION | Status.HEXED | Status.ENCHANTED | Status.KNOCKED_DOWN | Status.STEADY


@record
class Line:
    """Two actions in a row."""

    action: i16
    follow_up: i16
    follows_at: f32
    value: f32
    """The first's worth less its cost, and what it adds to the second's, in health a second."""


@record
class Thought:
    """What a hero weighed in this step."""

    scene: Scene
    """The present, with the health, conditions and buffs that it expects."""
    count: i8
    lines: Annotated[Row[Line], SLOTS + 1]


@kernel
def _expect(scene: Scene, later: Scene, team: int, dread: float) -> None:
    """Takes what lasts from a later scene. A foe that will die is left just alive, since a heal or a miss may save it.

    An ally's coming wounds are left out: scores already allow for the fire that it is under.
    """
    for side in scene.sides:
        then = later.sides[side.team]
        if side.team == team:
            share = where(then.health < side.health, dread, 1.0)
            side.health = side.alive * most(side.health + share * (then.health - side.health), 1.0)
            side.urgency += share * (then.urgency - side.urgency)
        else:
            side.health, side.urgency = side.alive * most(then.health, 1.0), then.urgency
        side.max_health, side.pips = most(then.max_health, side.health), then.pips
        side.conditions, side.hexes, side.enchantments = then.conditions, then.hexes, then.enchantments
        side.buffs, side.speed, side.degeneration = then.buffs, then.speed, then.degeneration
        for condition in range(CONDITIONS):
            side.condition_until[condition] = then.condition_until[condition]
        for lane in range(TEAM_SIZE):
            side.status.of[lane] = (side.status.of[lane] & ~_LASTING) | (then.status.of[lane] & _LASTING)


@kernel
def _imagine_for(match: Match, settings: Settings, hero: Hero, dice: Dice, future: Match) -> None:
    imagine(match, hero.team, dice, future)
    if not settings.search.shares_plans:
        forget_allies(future, hero)


@kernel
def _forecast(
    match: Match, impacts: Row[Impact], corners: Row[Corners], settings: Settings, hero: Hero, dice: Dice, scene: Scene
) -> None:
    """Brings into the scene what is under way or planned, and would land before an action begun now."""
    future, later = scratch(Match), scratch(Scene)
    _imagine_for(match, settings, hero, dice, future)
    while future.time < match.time + settings.search.forecast_s and not future.is_over:
        tick_by_plans(future, impacts, corners, hero.team)
    stage(future, later)
    _expect(scene, later, hero.team, settings.search.dread)


@kernel
def _is_engaged_in(hero: Hero) -> bool:
    return hero.orders.slot != NOBODY or hero.orders.instant_slot != NOBODY or hero.slot != NOBODY


@kernel
def _play_out(future: Match, impacts: Row[Impact], corners: Row[Corners], hero: Hero, option: Option) -> None:
    """Until the skill has worked, or is lost."""
    end = future.time + _LONGEST_ACTION_S
    give_order(future, hero, option.action)
    while (
        not future.is_over
        and future.time < end
        and (hero.orders.instant_slot != NOBODY if option.is_instant else _is_engaged_in(hero))
    ):
        tick_by_plans(future, impacts, corners, hero.team)


@kernel
def weigh_threats(match: Match, impacts: Row[Impact], scene: Scene, settings: Settings, team: int, foes: int) -> Lanes:
    """What the skill that each of some foes is using would be worth to it. It changes the scene's chosen hero."""
    threats = spread(0.0)
    for lane in each_bit(foes):
        foe = match.heroes[(1 - team) * TEAM_SIZE + lane]
        if foe.slot != NOBODY:
            choose_hero(scene, foe)
            worth = skill_worth(match, impacts, scene, settings.fighting, spread(1.0), foe.slot)
            threats += only(lane) * max(worth[lane_of(foe.target)], 0.0)
    return threats


@kernel
def _slower_foes(match: Match, team: int, time: float) -> int:
    """A bit for each foe whose skill will work only after `time`."""
    foes = 0
    for foe in heroes_of(match, 1 - team):
        foes |= int(foe.slot != NOBODY and foe.busy_until > time) << lane_of(foe.index)
    return foes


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
def _fallen(match: Match, team: int) -> float:
    return float(TEAM_SIZE) - total(abreast(match.heroes, team * TEAM_SIZE).is_alive)


@kernel
def _follow(
    future: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    survey: Survey,
    hero: Hero,
    options: Options,
    option: Option,
    threats: Lanes,
    line: Line,
) -> float:
    """Plays a skill out in `future`. Returns what that adds to its worth, and notes the best action after it."""
    scene, after, search, slot = scratch(Scene), scratch(Options), settings.search, slot_in(option.action)
    wasted, uses, was_recharged = hero.tally.wasted_healing, hero.tally.skill_uses[slot], _recharged(future, hero)
    lands_at = future.time if option.is_instant else free_at(future, hero) + hero.bar.activation_s[slot]
    slower, fallen = _slower_foes(future, hero.team, lands_at), _fallen(future, 1 - hero.team)
    for lane in each_bit(slower):
        future.heroes[(1 - hero.team) * TEAM_SIZE + lane].busy_until += _LONGEST_ACTION_S
    _play_out(future, impacts, corners, hero, option)
    if hero.tally.skill_uses[slot] == uses:
        return -search.loss_price * option.worth
    stage(future, scene)
    left = weigh_threats(future, impacts, scene, settings, hero.team, slower)
    gain = search.kill_worth * (_fallen(future, 1 - hero.team) - fallen)
    gain -= _waste_price(future, settings, hero) * (hero.tally.wasted_healing - wasted)
    for lane in each_bit(slower):
        gain += search.threat_worth * (threats - left)[lane]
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


@kernel
def _waits(match: Match, hero: Hero, option: Option) -> bool:
    """Whether it is an attack that cannot begin in this step, and so will be weighed again."""
    is_attack = option.action < Action.SKILL or hero.kit.slots[slot_in(option.action)].type == SkillType.ATTACK
    return is_attack and hero.activity == Activity.SWING and hero.busy_until > match.time + step_s(match)


@kernel
def _next_candidate(options: Options, tried: int) -> int:
    best, rate = NOBODY, -NEVER
    for position in range(options.count):
        if not tried & (1 << position) and not options.of[position].is_instant and options.of[position].rate > rate:
            best, rate = position, options.of[position].rate
    return best


@kernel
def _try_lines(
    match: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    survey: Survey,
    hero: Hero,
    dice: Dice,
    options: Options,
    threats: Lanes,
    thought: Thought,
) -> None:
    """Every line meets the same dice, so that they differ by the choice alone."""
    future, tried, search, top = scratch(Match), 0, settings.search, 0.0
    for _ in range(max(search.candidates, 1)):
        position = _next_candidate(options, tried)
        if position == NOBODY or options.of[position].rate < top - search.set_up_cost:
            break
        tried |= 1 << position
        option, line = options.of[position], thought.lines[thought.count]
        line.action, line.follow_up, line.follows_at, line.value = option.action, Action.CARRY_ON, 0.0, option.rate
        if search.candidates and option.action >= Action.SKILL and not _waits(match, hero, option):
            _imagine_for(match, settings, hero, dice, future)
            imagined = future.heroes[hero.index]
            line.value += (
                _follow(future, impacts, corners, settings, survey, imagined, options, option, threats, line)
                / option.time_s
            )
        thought.count += line.value > 0.0
        top = max(top, line.value)
    for position in range(options.count):
        option = options.of[position]
        if option.is_instant and search.candidates:
            option.rate += (search.habit - 1.0) * option.worth
            if total(threats) > 0.0:
                _imagine_for(match, settings, hero, dice, future)
                imagined = future.heroes[hero.index]
                option.rate += _follow(
                    future,
                    impacts,
                    corners,
                    settings,
                    survey,
                    imagined,
                    options,
                    option,
                    threats,
                    thought.lines[thought.count],
                )
            option.rate -= max(settings.fighting.instant_bar, 0.0)


@kernel
def _best_line(thought: Thought) -> Line:
    best = thought.lines[0]
    for position in range(1, thought.count):
        if thought.lines[position].value > best.value:
            best = thought.lines[position]
    return best


@kernel
def _is_worth_foreseeing(match: Match, scene: Scene, hero: Hero, options: Options) -> bool:
    """Not with no foe near any ally, or nothing to do. Nor while the next attack has to wait for a swing anyway."""
    own, position = scene.sides[hero.team], _next_candidate(options, 0)
    if position == NOBODY or total(own.engaged * own.alive) == 0.0:
        return False
    return not _waits(match, hero, options.of[position])


@kernel
def plan_action(
    match: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    scene: Scene,
    settings: Settings,
    survey: Survey,
    hero: Hero,
    dice: Dice,
    threats: Lanes,
    thought: Thought,
) -> int:
    """Chooses a hero's action, and writes its line on the blackboard."""
    options, plan, free = scratch(Options), match.plans[hero.index], is_free(match, hero)
    copy_to(thought.scene, scene)
    scene, thought.count = thought.scene, 0
    choose_hero(scene, hero)
    set_bars(match, scene, settings, survey, hero, options)
    if settings.search.shares_plans:
        survey.attackers = planned_attackers(match, hero)
    options.floor = -settings.search.set_up_cost if settings.search.candidates else 0.0
    list_options(match, impacts, scene, settings, survey, free, options)
    if settings.search.forecast_s > 0.0 and _is_worth_foreseeing(match, scene, hero, options):
        _forecast(match, impacts, corners, settings, hero, dice, scene)
        list_options(match, impacts, scene, settings, survey, free, options)
    _try_lines(match, impacts, corners, settings, survey, hero, dice, options, threats, thought)
    line = _best_line(thought)
    action = settle_on(
        match, corners, scene, settings, survey, hero, options, line.action if thought.count else Action.CARRY_ON
    )
    if free:
        plan.actions[0], plan.starts_at[0] = action, match.time
        if thought.count and line.follow_up != Action.CARRY_ON:
            plan.actions[1], plan.starts_at[1] = line.follow_up, line.follows_at
    return action


@kernel
def open_plans(match: Match, team: int, own: int) -> None:
    """Wipes the lines of those who are about to choose anew, and of those whose orders are their only plan."""
    for hero in heroes_of(match, team):
        if is_free(match, hero) or not hero.is_alive or not own & (1 << (hero.index - team * TEAM_SIZE)):
            erase_steps(match.plans[hero.index])
