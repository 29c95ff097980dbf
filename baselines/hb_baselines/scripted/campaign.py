"""The planner's long look-ahead: a search among whole plans of posts for the team."""

from typing import Annotated

from hb_baselines.scripted.blackboard import imagine
from hb_baselines.scripted.chance import draw_bit
from hb_baselines.scripted.outlook import Race, enter_race, run_race
from hb_baselines.scripted.posts import HURRIED, Orders, foreseen, steps_of
from hb_baselines.scripted.rollouts import Trial, View, roll_out, take_view
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Survey
from hb_baselines.scripted.walks import Walks
from hb_env.components.scene import Side
from hb_env.engine.dice import Dice, below, happens
from hb_env.engine.flags import is_flagged
from hb_env.engine.geometry import facing, heroes_of, lane_of, shrine_seen_as
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import NEVER, SHRINES, TEAM_SIZE, Action
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import bits_of
from hb_env.jit.memory import blank, clear, copy_to, scratch
from hb_env.jit.records import Row, i32, record

_GROUP_GAP = 1500.0
"""Allies this near to a hero may be sent along with it."""
_HUNTING_GAP = 2200.0
_COURSE_S = 3.0
_REMEMBERED = 16


@record
class Tried:
    """The last posts that a search has rolled out, each team's as one number."""

    count: i32
    keys: Annotated[Row[i32], _REMEMBERED]


@kernel
def _draw_shrine(match: Match, walks: Walks, hero: Hero, dice: Dice) -> int:
    """The nearer of two drawn at random."""
    open_ones = 0
    for number in range(SHRINES):
        open_ones |= int(match.arena.sites[number].pips > 0.0) << number
    if not open_ones:
        return Action.CARRY_ON
    first, second = draw_bit(dice, open_ones), draw_bit(dice, open_ones)
    one, other = walks.shrines[shrine_seen_as(hero.team, first)], walks.shrines[shrine_seen_as(hero.team, second)]
    is_nearer = (one.to[hero.team] <= other.to[hero.team])[lane_of(hero.index)]
    return Action.SHRINE + (first if is_nearer else second)


@kernel
def _draw_tactic(match: Match, walks: Walks, hero: Hero, dice: Dice) -> int:
    """A hunt or a retreat, if foes are near."""
    near, gaps = 0, walks.heroes[hero.index].to[1 - hero.team]
    for foe in heroes_of(match, 1 - hero.team):
        near |= int(foe.is_alive and gaps[lane_of(foe.index)] < _HUNTING_GAP) << lane_of(foe.index)
    if not near:
        return _draw_shrine(match, walks, hero, dice)
    return Action.ATTACK + draw_bit(dice, near) if below(dice, 3) else Action.SPAWN


@kernel
def _vary(
    match: Match,
    settings: Settings,
    survey: Survey,
    team: int,
    movable: int,
    is_tactic: bool,
    dice: Dice,
    orders: Orders,
) -> bool:
    """Sends one hero, or it and those near it, somewhere else than they would go. Returns whether any is."""
    leader, walks = match.heroes[team * TEAM_SIZE + draw_bit(dice, movable)], survey.walks
    post = _draw_tactic(match, walks, leader, dice) if is_tactic else _draw_shrine(match, walks, leader, dice)
    reach, differs = _GROUP_GAP * float(below(dice, 2)), False
    hurry = HURRIED * int(Action.SHRINE <= post < Action.SPAWN and happens(dice, settings.search.hurry))
    for lane in range(TEAM_SIZE):
        if movable & (1 << lane) and (
            lane == lane_of(leader.index) or walks.heroes[leader.index].to[team][lane] < reach
        ):
            order = post + hurry * int(survey.foes[lane] > 0.0)
            differs |= (orders.posts[lane] or survey.posts[lane].action) != order
            orders.posts[lane] = order
    return differs


@kernel
def _key(orders: Orders) -> int:
    key = 1
    for post in orders.posts:
        key = key * 2 * HURRIED + post
    return key


@kernel
def _is_new(tried: Tried, orders: Orders) -> bool:
    """Posts that were tried before would end the same, and so cannot beat the best."""
    key, is_new = _key(orders), True
    for earlier in tried.keys:
        is_new &= earlier != key
    return is_new


@kernel
def _sketch(match: Match, settings: Settings, view: View, team: int, orders: Orders) -> float:
    """What the coarse model makes of a team's posts."""
    race = blank(Race)
    enter_race(match, view.scene, view.surveys[team], team, orders, race)
    enter_race(match, view.scene, view.surveys[1 - team], 1 - team, blank(Orders), race)
    return facing(team) * run_race(match, settings.outlook, race)


@kernel
def _propose(
    match: Match, settings: Settings, view: View, team: int, movable: int, dice: Dice, tried: Tried, orders: Orders
) -> bool:
    """Changes `orders` to the most promising of some drawn variations. The coarse model cannot judge tactics."""
    first, drawn, best = scratch(Orders), scratch(Orders), -NEVER
    is_tactic = happens(dice, settings.search.tactics)
    copy_to(first, orders)
    for _ in range(settings.search.draws):
        copy_to(drawn, first)
        if _vary(match, settings, view.surveys[team], team, movable, is_tactic, dice, drawn) and _is_new(tried, drawn):
            promise = 0.0 if is_tactic else _sketch(match, settings, view, team, drawn)
            if promise > best:
                best = promise
                copy_to(orders, drawn)
    return best > -NEVER


@kernel
def _climb(
    start: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    view: View,
    movable: int,
    dice: Dice,
    trial: Trial,
    standing: Orders,
) -> float:
    """Hill climbing from the standing posts or none, against foes who play as the utility AI. All rollouts meet the
    same dice. Returns what the posts that it leaves in `trial` gain over the utility AI's own."""
    best, tried, orders, plain, gain = blank(Orders), blank(Tried), trial.orders[trial.team], 0.0, 0.0
    for number in range(settings.search.rollouts):
        if number == 1 and _is_new(tried, standing):
            copy_to(orders, standing)
        elif number and not _propose(start, settings, view, trial.team, movable, dice, tried, orders):
            continue
        tried.keys[tried.count % _REMEMBERED], tried.count = _key(orders), tried.count + 1
        lead = roll_out(start, impacts, corners, settings, trial)
        plain = plain if number else lead
        if lead - plain > gain:
            gain = lead - plain
            copy_to(best, orders)
        copy_to(orders, best)
    return gain


@kernel
def _course(match: Match, side: Side, walks: Walks, foe: Hero) -> int:
    """The shrine that a foe stands at, or is making for."""
    nearest, chosen, (east, north) = NEVER, 0, steps_of(match, foe.team)
    for seen_as in range(SHRINES):
        number = shrine_seen_as(foe.team, seen_as)
        gap = foreseen(match, side, walks, number, east, north, _COURSE_S)[lane_of(foe.index)]
        if gap < nearest and match.arena.sites[number].pips > 0.0:
            nearest, chosen = gap, Action.SHRINE + seen_as
    return chosen


@kernel
def _guess(match: Match, settings: Settings, view: View, team: int, number: int, dice: Dice, orders: Orders) -> None:
    """At the foes' plan. In odd guesses they keep their course, and in even ones some do the unexpected."""
    survey, living = view.surveys[team], bits_of(view.scene.sides[team].alive)
    for foe in heroes_of(match, team):
        orders.posts[lane_of(foe.index)] = _course(match, view.scene.sides[team], survey.walks, foe) * (number % 2)
    if living and not number % 2:
        _vary(match, settings, survey, team, living, happens(dice, settings.search.tactics), dice, orders)


@kernel
def _search(
    start: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    movable: int,
    dice: Dice,
    trial: Trial,
) -> None:
    """The best of many rollouts is partly luck, and partly a trick that works on one foe alone. So it has to hold up
    against each further guess at the foes' plan, with new dice, or the posts are left to the utility AI."""
    standing, plain, view, search, team = scratch(Orders), scratch(Trial), scratch(View), settings.search, trial.team
    copy_to(standing, trial.orders[team])
    clear(trial.orders[team])
    copy_to(plain, trial)
    take_view(start, corners, settings, trial, view)
    gain, weight = _climb(start, impacts, corners, settings, view, movable, dice, trial, standing), search.trust
    for number in range(1, search.guesses):
        if gain > search.margin:
            _guess(start, settings, view, 1 - team, number, dice, trial.orders[1 - team])
            plain.orders[1 - team], start.dice = trial.orders[1 - team], dice
            further = roll_out(start, impacts, corners, settings, trial) - roll_out(
                start, impacts, corners, settings, plain
            )
            gain, weight = (gain * weight + further) / (weight + 1.0), weight + 1.0
    if gain <= search.margin:
        trial.orders[team] = plain.orders[team]


@kernel
def read_posts(match: Match, team: int, own: int, orders: Orders) -> None:
    for lane in range(TEAM_SIZE):
        plan = match.plans[team * TEAM_SIZE + lane]
        orders.posts[lane] = plan.post if own & (1 << lane) and plan.post_until > match.time else 0


@kernel
def _due(match: Match, team: int, own: int) -> int:
    """The heroes whose posts are to be reviewed: all that are free to go anywhere, once the time of any is up."""
    movable, is_due = 0, False
    for hero in heroes_of(match, team):
        if own & (1 << lane_of(hero.index)) and hero.is_alive and not is_flagged(match, hero):
            movable |= 1 << lane_of(hero.index)
            is_due |= match.plans[hero.index].post_until <= match.time
    return movable if is_due else 0


@kernel
def review_posts(
    match: Match, impacts: Row[Impact], corners: Row[Corners], settings: Settings, team: int, own: int, dice: Dice
) -> None:
    """Writes new posts on the blackboard, if it is time to. Without one, each hero searches alone."""
    movable, search = _due(match, team, own) if settings.search.rollouts else 0, settings.search
    start = scratch(Match)
    while movable:
        group, trial = movable if search.shares_plans else movable & -movable, blank(Trial)
        movable, trial.team, trial.own = movable & ~group, team, own
        imagine(match, team, dice, start)
        for lane in each_bit(group):
            trial.orders[team].posts[lane] = match.plans[team * TEAM_SIZE + lane].post
        _search(start, impacts, corners, settings, group, dice, trial)
        for lane in each_bit(group):
            plan = match.plans[team * TEAM_SIZE + lane]
            plan.post, plan.post_until = trial.orders[team].posts[lane], match.time + search.review_s
