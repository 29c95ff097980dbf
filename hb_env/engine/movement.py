"""Walking. Every hero picks its step before any takes one, so that no hero number sees a newer map."""

from hb_env.engine.geometry import length
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import Walk
from hb_env.jit.compile import kernel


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
def place(match: Match, hero: Hero, x: float, y: float) -> None:
    hero.x = min(max(x, -match.arena.half_width), match.arena.half_width)
    hero.y = min(max(y, -match.arena.half_height), match.arena.half_height)
