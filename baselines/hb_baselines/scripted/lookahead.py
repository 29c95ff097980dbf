"""The planner's short look-ahead: one hero's next two actions, tried out on the engine."""

from typing import Annotated

from hb_baselines.scripted.blackboard import erase_steps, forget_allies, imagine, planned_attackers, tick_by_plans
from hb_baselines.scripted.greedy import is_free, settle_on
from hb_baselines.scripted.options import Option, Options, best_option, list_options, set_bars
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Survey
from hb_baselines.scripted.walks import measure_walks
from hb_env.components.scene import Scene
from hb_env.engine.dice import Dice
from hb_env.engine.geometry import heroes_of
from hb_env.engine.orders import give_order, slot_in
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import CONDITIONS, NEVER, NOBODY, SLOTS, TEAM_SIZE, Action, Activity, Status
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import least, most, total
from hb_env.jit.memory import copy_to, scratch
from hb_env.jit.records import Row, f32, i8, i16, record
from hb_env.observation.staging import stage
from hb_env.observation.utilities import choose_hero

_LONGEST_ACTION_S = 4.0
_SET_UP_COST = 25.0
"""In health a second: how far below the bar a first action may be, if its follow-up makes up for it."""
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
def _expect(scene: Scene, later: Scene, team: int) -> None:
    """Takes what lasts from a later scene. A foe that will die is left just alive, since a heal or a miss may save it.

    An ally's coming wounds are left out: scores already allow for the fire that it is under.
    """
    for side in scene.sides:
        then = later.sides[side.team]
        if side.team == team:
            side.health, side.urgency = side.alive * most(side.health, then.health), least(side.urgency, then.urgency)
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
    _expect(scene, later, hero.team)


@kernel
def _is_engaged_in(hero: Hero) -> bool:
    return hero.orders.slot != NOBODY or hero.activity > Activity.SWING


@kernel
def _play_out(future: Match, impacts: Row[Impact], corners: Row[Corners], hero: Hero, option: Option) -> None:
    start = future.time
    give_order(future, hero, option.action)
    until = start + (min(option.time_s, _LONGEST_ACTION_S) if option.action < Action.SKILL else 0.0)
    while (
        not future.is_over and future.time < start + _LONGEST_ACTION_S and (future.time < until or _is_engaged_in(hero))
    ):
        tick_by_plans(future, impacts, corners, hero.team)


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
def _follow(
    future: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    survey: Survey,
    hero: Hero,
    options: Options,
    option: Option,
    line: Line,
) -> None:
    """Plays one option out in `future`, and values it together with the best action after it."""
    scene, then, after = scratch(Scene), scratch(Survey), scratch(Options)
    wasted_before, was_recharged = hero.tally.wasted_healing, _recharged(future, hero)
    _play_out(future, impacts, corners, hero, option)
    first_net = option.net - _waste_price(future, settings, hero) * (hero.tally.wasted_healing - wasted_before)
    stage(future, scene)
    copy_to(then, survey)
    measure_walks(future, corners, scene, hero.team, then.walks)
    choose_hero(scene, hero)
    after.bar, after.leash_s, after.is_fleeing, after.floor = options.bar, options.leash_s, options.is_fleeing, 0.0
    list_options(future, impacts, scene, settings, then, hero.is_alive, after)
    best, gain = best_option(after, False), 0.0
    if best != NOBODY:
        line.follow_up, line.follows_at = after.of[best].action, future.time
        gain = _gain(options, after.of[best], was_recharged)
    line.value = (first_net + settings.search.follow_up * gain) / option.time_s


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
    thought: Thought,
) -> None:
    """Every line meets the same dice, so that they differ by the choice alone."""
    future, tried = scratch(Match), 0
    for _ in range(max(settings.search.candidates, 1)):
        position = _next_candidate(options, tried)
        if position == NOBODY:
            return
        tried |= 1 << position
        option, line = options.of[position], thought.lines[thought.count]
        line.action, line.follow_up, line.follows_at, line.value = option.action, Action.CARRY_ON, 0.0, option.rate
        if settings.search.candidates:
            _imagine_for(match, settings, hero, dice, future)
            _follow(future, impacts, corners, settings, survey, future.heroes[hero.index], options, option, line)
        thought.count += line.value > 0.0


@kernel
def _best_line(thought: Thought) -> Line:
    best = thought.lines[0]
    for position in range(1, thought.count):
        if thought.lines[position].value > best.value:
            best = thought.lines[position]
    return best


@kernel
def _is_quiet(scene: Scene, hero: Hero) -> bool:
    """With no foe near any ally, there is nothing to foresee."""
    own = scene.sides[hero.team]
    return total(own.engaged * own.alive) == 0.0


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
    thought: Thought,
) -> int:
    """Chooses a hero's action, and writes its line on the blackboard."""
    options, plan, free = scratch(Options), match.plans[hero.index], is_free(match, hero)
    copy_to(thought.scene, scene)
    scene, thought.count = thought.scene, 0
    choose_hero(scene, hero)
    set_bars(match, scene, settings, survey, hero, options)
    if free and settings.search.forecast_s > 0.0 and not _is_quiet(scene, hero):
        _forecast(match, impacts, corners, settings, hero, dice, scene)
    if settings.search.shares_plans:
        survey.attackers = planned_attackers(match, hero)
    options.floor = -_SET_UP_COST if settings.search.candidates else 0.0
    list_options(match, impacts, scene, settings, survey, free, options)
    _try_lines(match, impacts, corners, settings, survey, hero, dice, options, thought)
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
