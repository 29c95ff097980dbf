"""One tick of a match, in the order in which things happen."""

from typing import Annotated

from hb_env.engine.clock import ROUNDING_S, on_tick, time_of
from hb_env.engine.conditions import expire_conditions
from hb_env.engine.deaths import die, spawn
from hb_env.engine.dice import below
from hb_env.engine.effects import expire_effects
from hb_env.engine.movement import take_steps
from hb_env.engine.shrines import tend_shrines
from hb_env.engine.sight import look_around
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import HEROES, WHOLE_MATCH, WHOLE_TEAM, Activity
from hb_env.engine.vitals import regenerate
from hb_env.engine.warming import share_of, warm_next
from hb_env.jit.compile import kernel
from hb_env.jit.memory import scratch
from hb_env.jit.records import Row, i8, record
from hb_env.stepping.casting import complete_activity, follow_orders, use_instant
from hb_env.stepping.lingering import dying_heroes, hear_of_deaths, pass_time, watch_heroes
from hb_env.stepping.settling import settle


@record
class Turns:
    """Heroes that act on the same tick."""

    count: i8
    heroes: Annotated[Row[i8], HEROES]


@kernel
def _add_if(turns: Turns, hero: Hero, acts: bool) -> None:
    turns.heroes[turns.count] = hero.index
    turns.count += acts


@kernel
def _draw_next(match: Match, turns: Turns) -> Hero:
    drawn = below(match.dice, turns.count) if turns.count > 1 else 0
    index = turns.heroes[drawn]
    turns.count -= 1
    turns.heroes[drawn] = turns.heroes[turns.count]
    return match.heroes[index]


@kernel
def _use_instants(match: Match, impacts: Row[Impact], turns: Turns) -> None:
    for hero in match.heroes:
        _add_if(turns, hero, match.instants & (1 << hero.index) != 0)
    match.instants = 0
    while turns.count:
        use_instant(match, impacts, _draw_next(match, turns))


@kernel
def _is_due(match: Match, hero: Hero) -> bool:
    return (hero.activity != Activity.IDLE) & (hero.busy_until <= match.time + ROUNDING_S)


@kernel
def _complete_activities(match: Match, impacts: Row[Impact], turns: Turns) -> None:
    for hero in match.heroes:
        _add_if(turns, hero, _is_due(match, hero))
    while turns.count:
        hero = _draw_next(match, turns)
        if _is_due(match, hero):  # Unless one drawn earlier has interrupted it.
            complete_activity(match, impacts, hero)


@kernel
def _judge_ending(match: Match) -> None:
    red, blue = match.teams[0].points, match.teams[1].points
    if max(red, blue) >= match.rules.points_to_win or match.time >= on_tick(match, match.rules.clock_s):
        match.is_over = True
        match.outcome = int(red > blue) - int(blue > red)


@kernel
def tick(match: Match, impacts: Row[Impact], corners: Row[Corners], coming: int) -> None:
    """`coming` has a bit for each hero of the next match that is to be warmed meanwhile."""
    warm_next(match, share_of(coming, 0))
    turns = scratch(Turns)
    turns.count = 0
    if match.instants:
        _use_instants(match, impacts, turns)
    for hero in match.heroes:
        hero.is_moving = False
        if hero.activity == Activity.IDLE:
            follow_orders(match, corners, hero)
    watch_heroes(match)
    settle(match, impacts)
    for team in range(2):
        warm_next(match, share_of(coming, 1 + team))
        take_steps(match, team)
        regenerate(match, team)
    match.tick += 1
    match.time = time_of(match, match.tick)
    _complete_activities(match, impacts, turns)
    if match.restless | match.zone_count:
        pass_time(match, impacts)
    for hero in match.heroes:
        if hero.traits.next_expiry <= match.time:
            expire_conditions(match, hero)
            expire_effects(match, hero)
    settle(match, impacts)
    warm_next(match, share_of(coming, 3))
    if dying_heroes(match):
        hear_of_deaths(match, impacts)
    for hero in match.heroes:
        if hero.is_alive:
            if hero.health <= 0.0:
                die(match, hero)
        elif hero.returns_at <= match.time:
            spawn(match, hero)
    if match.rules.sight > 0.0:
        look_around(match)
    tend_shrines(match)
    _judge_ending(match)


@kernel
def run_step(match: Match, impacts: Row[Impact], corners: Row[Corners], warms: bool) -> None:
    coming = WHOLE_MATCH * warms
    for left in range(match.rules.ticks_per_step, 0, -1):
        share = coming if left == 1 else coming & WHOLE_TEAM
        coming ^= share
        if not match.is_over:
            tick(match, impacts, corners, share)
