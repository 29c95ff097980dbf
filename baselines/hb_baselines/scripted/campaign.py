"""The planner's long look-ahead: where to post each hero, tried out on the engine with both teams as the utility AI."""

from hb_baselines.scripted.blackboard import imagine
from hb_baselines.scripted.chance import draw_bit
from hb_baselines.scripted.greedy import choose_action
from hb_baselines.scripted.outlook import expected_lead
from hb_baselines.scripted.posts import Orders, assign_posts
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Survey, take_survey
from hb_baselines.scripted.walks import Walks, measure_walks
from hb_env.components.scene import Scene
from hb_env.engine.copies import copy_match
from hb_env.engine.dice import Dice, below
from hb_env.engine.flags import is_flagged
from hb_env.engine.geometry import heroes_of, lane_of, shrine_seen_as
from hb_env.engine.orders import give_order
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import SHRINES, TEAM_SIZE, WHOLE_TEAM, Action, Walk
from hb_env.jit.compile import kernel
from hb_env.jit.memory import blank, copy_to, scratch
from hb_env.jit.records import Row
from hb_env.observation.staging import stage
from hb_env.stepping.tick import run_step

_GROUP_GAP = 1500.0
"""Allies this near to a hero may be sent along with it."""
_HUNTING_GAP = 2200.0
_DRAWS = 8
"""Tries at finding posts that differ from the best so far."""


@kernel
def _undecided(future: Match, team: int, own: int) -> int:
    """An ally of another policy's is left to walk where it was ordered to."""
    for hero in heroes_of(future, team):
        own |= int(hero.orders.walk != Walk.PLACE) << lane_of(hero.index)
    return own


@kernel
def _play_step(
    future: Match, impacts: Row[Impact], corners: Row[Corners], settings: Settings, team: int, own: int, orders: Orders
) -> None:
    scene, survey, no_orders = scratch(Scene), scratch(Survey), blank(Orders)
    stage(future, scene)
    measure_walks(future, corners, scene, team, survey.walks)
    for side in range(2):
        deciding = _undecided(future, team, own) if side == team else WHOLE_TEAM
        take_survey(future, scene, settings, side, survey)
        assign_posts(future, scene, settings, side, deciding, orders if side == team else no_orders, survey)
        for hero in heroes_of(future, side):
            if hero.is_alive and deciding & (1 << lane_of(hero.index)):
                give_order(future, hero, choose_action(future, impacts, corners, scene, settings, survey, hero))
    run_step(future, impacts, corners, False)


@kernel
def _roll_out(
    start: Match, impacts: Row[Impact], corners: Row[Corners], settings: Settings, team: int, own: int, orders: Orders
) -> float:
    future, no_orders, search = scratch(Match), blank(Orders), settings.search
    copy_match(future, start)
    while future.time < start.time + search.horizon_s and not future.is_over:
        _play_step(
            future,
            impacts,
            corners,
            settings,
            team,
            own,
            orders if future.time < start.time + search.commit_s else no_orders,
        )
    scene, walks = scratch(Scene), scratch(Walks)
    stage(future, scene)
    measure_walks(future, corners, scene, team, walks)
    return expected_lead(future, walks, search, team)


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
def _draw_post(match: Match, walks: Walks, hero: Hero, dice: Dice) -> int:
    """A shrine; or, as often if foes are near, a hunt or a retreat."""
    near, gaps = 0, walks.heroes[hero.index].to[1 - hero.team]
    for foe in heroes_of(match, 1 - hero.team):
        near |= int(foe.is_alive and gaps[lane_of(foe.index)] < _HUNTING_GAP) << lane_of(foe.index)
    if not near or below(dice, 2):
        return _draw_shrine(match, walks, hero, dice)
    return Action.ATTACK + draw_bit(dice, near) if below(dice, 3) else Action.SPAWN


@kernel
def _vary(match: Match, team: int, movable: int, dice: Dice, survey: Survey, orders: Orders) -> bool:
    """Sends one hero, or it and those near it, somewhere else than they would go. Returns whether any is."""
    leader = match.heroes[team * TEAM_SIZE + draw_bit(dice, movable)]
    post, reach, differs = _draw_post(match, survey.walks, leader, dice), _GROUP_GAP * float(below(dice, 2)), False
    for hero in heroes_of(match, team):
        lane = lane_of(hero.index)
        if movable & (1 << lane) and (
            hero.index == leader.index or survey.walks.heroes[leader.index].to[team][lane] < reach
        ):
            differs |= (orders.posts[lane] or survey.posts[lane].action) != post
            orders.posts[lane] = post
    return differs


@kernel
def _search(
    start: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    survey: Survey,
    team: int,
    own: int,
    movable: int,
    dice: Dice,
    best: Orders,
) -> None:
    """Hill climbing from the standing posts or none. All rollouts meet the same dice."""
    trial, search, is_posted = scratch(Orders), settings.search, False
    copy_to(trial, best)
    for lane in range(TEAM_SIZE):
        if movable & (1 << lane):
            is_posted |= best.posts[lane] != 0
            best.posts[lane] = 0
    value = _roll_out(start, impacts, corners, settings, team, own, best) + search.margin
    for number in range(1, search.rollouts):
        for _ in range(0 if number == 1 and is_posted else _DRAWS):
            copy_to(trial, best)
            if _vary(start, team, movable, dice, survey, trial):
                break
        tried = _roll_out(start, impacts, corners, settings, team, own, trial)
        if tried > value:
            value = tried
            copy_to(best, trial)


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
    match: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    scene: Scene,
    settings: Settings,
    survey: Survey,
    team: int,
    own: int,
    dice: Dice,
) -> None:
    """Writes new posts on the blackboard, if it is time to. Without one, each hero searches alone."""
    movable, search = _due(match, team, own), settings.search
    if not movable or not search.rollouts:
        return
    start, orders = scratch(Match), blank(Orders)
    assign_posts(match, scene, settings, team, own, orders, survey)
    while movable:
        group = movable if search.shares_plans else movable & -movable
        movable &= ~group
        imagine(match, team, dice, start)
        for lane in range(TEAM_SIZE):
            orders.posts[lane] = match.plans[team * TEAM_SIZE + lane].post * (group >> lane & 1)
        _search(start, impacts, corners, settings, survey, team, own, group, dice, orders)
        for lane in range(TEAM_SIZE):
            if group & (1 << lane):
                plan = match.plans[team * TEAM_SIZE + lane]
                plan.post, plan.post_until = orders.posts[lane], match.time + search.review_s
