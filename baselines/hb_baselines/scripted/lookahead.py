"""The planner's short look-ahead: choosing one hero's next two actions."""

from typing import Annotated

from hb_baselines.scripted.blackboard import erase_steps, planned_attackers
from hb_baselines.scripted.forecast import forecast
from hb_baselines.scripted.greedy import is_free, settle_on
from hb_baselines.scripted.lines import Line, follow
from hb_baselines.scripted.options import Option, Options, list_options, set_bars
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Survey
from hb_env.components.scene import Scene
from hb_env.engine.clock import step_s
from hb_env.engine.dice import Dice
from hb_env.engine.geometry import heroes_of
from hb_env.engine.orders import slot_in
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import NEVER, NOBODY, SLOTS, TEAM_SIZE, Action, Activity, SkillType
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import total
from hb_env.jit.memory import copy_to, scratch
from hb_env.jit.records import Lanes, Row, i8, record
from hb_env.observation.utilities import choose_hero


@record
class Thought:
    """What a hero weighed in this step."""

    scene: Scene
    """The present, with the health, conditions and buffs that it expects."""
    count: i8
    lines: Annotated[Row[Line], SLOTS + 1]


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
    tried, search, top = 0, settings.search, 0.0
    for _ in range(max(search.candidates, 1)):
        position = _next_candidate(options, tried)
        if position == NOBODY or options.of[position].rate < top - search.set_up_cost:
            return
        tried |= 1 << position
        option, line = options.of[position], thought.lines[thought.count]
        line.action, line.follow_up, line.follows_at, line.value = option.action, Action.CARRY_ON, 0.0, option.rate
        is_all_there_is = option.action < Action.SKILL and options.count == 1
        if search.candidates and not is_all_there_is and not _waits(match, hero, option):
            gain = follow(match, impacts, corners, settings, survey, hero, dice, options, option, threats, line)
            line.value += gain / option.time_s
        thought.count, top = thought.count + (line.value > 0.0), max(top, line.value)


@kernel
def _time_instants(
    match: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    survey: Survey,
    hero: Hero,
    dice: Dice,
    options: Options,
    threats: Lanes,
) -> None:
    """An instant skill is used less readily than its scores suggest, and more so where it would spoil a foe's skill."""
    line, search = scratch(Line), settings.search
    for position in range(options.count):
        option = options.of[position]
        if option.is_instant:
            option.rate -= (1.0 - search.habit) * option.worth + max(settings.fighting.instant_bar, 0.0)
            if total(threats) > 0.0:
                gain = follow(match, impacts, corners, settings, survey, hero, dice, options, option, threats, line)
                option.rate += gain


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
        forecast(match, impacts, corners, settings.search, hero, dice, scene)
        list_options(match, impacts, scene, settings, survey, free, options)
    _try_lines(match, impacts, corners, settings, survey, hero, dice, options, threats, thought)
    if settings.search.candidates:
        _time_instants(match, impacts, corners, settings, survey, hero, dice, options, threats)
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
