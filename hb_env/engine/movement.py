"""Walking. Every hero picks its step before any takes one, so that no hero number sees a newer map."""

from hb_env.engine.geometry import length
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Arena
from hb_env.engine.terms import TEAM_SIZE, Walk
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import least, most
from hb_env.jit.records import Lanes, Wide


@kernel
def _stride(match: Match, hero: Hero) -> float:
    return match.rules.run_speed * match.rules.tick_s * hero.traits.speed


@kernel
def head_for(match: Match, hero: Hero, x: float, y: float) -> bool:
    """Picks a step towards a place. Returns whether it arrives."""
    gap, stride = length(x - hero.x, y - hero.y), _stride(match, hero)
    share = 1.0 if gap <= stride else stride / gap
    hero.step_x, hero.step_y, hero.is_moving = (x - hero.x) * share, (y - hero.y) * share, gap > 0.0
    return gap <= stride


@kernel
def follow_walk_order(match: Match, hero: Hero) -> None:
    orders = hero.orders
    if orders.walk == Walk.HEADING:
        stride = _stride(match, hero)
        hero.step_x, hero.step_y, hero.is_moving = orders.x * stride, orders.y * stride, True
    elif head_for(match, hero, orders.x, orders.y):
        orders.walk = Walk.NOWHERE


@kernel
def _inside(arena: Arena, x: Wide, y: Wide) -> tuple[Lanes, Lanes]:
    return least(most(x, -arena.half_width), arena.half_width), least(most(y, -arena.half_height), arena.half_height)


@kernel
def place(match: Match, hero: Hero, x: float, y: float) -> None:
    inside_x, inside_y = _inside(match.arena, x, y)
    hero.x, hero.y = inside_x[0], inside_y[0]


@inlined
def take_steps(match: Match, team: int) -> None:
    heroes = abreast(match.heroes, team * TEAM_SIZE)
    x, y = heroes.x + heroes.step_x * heroes.is_moving, heroes.y + heroes.step_y * heroes.is_moving
    heroes.x, heroes.y = _inside(match.arena, x, y)
