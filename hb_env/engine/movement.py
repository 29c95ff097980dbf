"""Walking. Every hero picks its step before any takes one, so that no hero number sees a newer map."""

from hb_env.engine.geometry import facing, length
from hb_env.engine.state import Hero, Match, Stretch
from hb_env.engine.tables import Arena, Corners, Point
from hb_env.engine.terms import TEAM_SIZE, Walk
from hb_env.engine.walls import is_clear, is_in_wall, slide
from hb_env.engine.ways import Fan, way_to, ways_from
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import inlined, kernel, outlined
from hb_env.jit.lanes import least, most
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes, Row, Wide

_MOST_BENDS = 8
"""In one step."""


@kernel
def _stride(match: Match, hero: Hero) -> float:
    return match.rules.run_speed * match.rules.tick_s * hero.traits.speed


@kernel
def stop_at_walls(match: Match, hero: Hero) -> None:
    """Cuts a straight step short, or turns it along the wall that it meets."""
    if match.arena.wall_count:
        hero.step_x, hero.step_y = slide(match.arena, hero.x, hero.y, hero.step_x, hero.step_y)


@kernel
def _is_at(point: Point, x: float, y: float) -> bool:
    return point.x == x and point.y == y


@outlined
def _pass_corners(arena: Arena, corners: Row[Corners], stretch: Stretch, stride: float) -> float:
    """Moves a stretch's start on by the corners that a stride passes, finds its end, and returns the stride's rest."""
    start, end, goal, ways = stretch.start, stretch.end, stretch.goal, scratch(Fan)
    if not is_clear(arena, start.x, start.y, goal.x, goal.y):
        ways_from(arena, corners, goal.x, goal.y, ways)
    for _ in range(_MOST_BENDS):
        _, end.x, end.y = way_to(arena, corners, start.x, start.y, goal.x, goal.y, ways)
        gap = length(end.x - start.x, end.y - start.y)
        if gap > stride:
            return stride
        start.x, start.y, stride = end.x, end.y, stride - gap
        if _is_at(goal, end.x, end.y):
            break
    return 0.0


@outlined
def _follow_way(match: Match, corners: Row[Corners], hero: Hero, goal_x: float, goal_y: float) -> bool:
    """What is left of the stride at a corner is walked beyond it, so the step itself may cut that corner."""
    turn, stride = facing(hero.team), _stride(match, hero)
    start, end, goal = hero.stretch.start, hero.stretch.end, hero.stretch.goal
    x, y, goal_x, goal_y = hero.x * turn, hero.y * turn, goal_x * turn, goal_y * turn
    if not (_is_at(start, x, y) and _is_at(goal, goal_x, goal_y) and length(end.x - x, end.y - y) > stride):
        start.x, start.y, goal.x, goal.y = x, y, goal_x, goal_y
        stride = _pass_corners(match.arena, corners, hero.stretch, stride)
    arrives, share = _is_at(start, goal_x, goal_y), stride / length(end.x - start.x, end.y - start.y) if stride else 0.0
    hero.step_x = (start.x + (end.x - start.x) * share) * turn - hero.x
    hero.step_y = (start.y + (end.y - start.y) * share) * turn - hero.y
    hero.is_moving = hero.step_x != 0.0 or hero.step_y != 0.0
    start.x, start.y = (hero.x + hero.step_x) * turn, (hero.y + hero.step_y) * turn
    if is_in_wall(match.arena, start.x, start.y):  # By rounding, where the way grazes one.
        stop_at_walls(match, hero)
    return arrives


@kernel
def head_for(match: Match, corners: Row[Corners], hero: Hero, x: float, y: float) -> bool:
    """Picks a step on the shortest way to a place. Returns whether it arrives."""
    if match.arena.wall_count:
        return _follow_way(match, corners, hero, x, y)
    gap, stride = length(x - hero.x, y - hero.y), _stride(match, hero)
    share = 1.0 if gap <= stride else stride / gap
    hero.step_x, hero.step_y, hero.is_moving = (x - hero.x) * share, (y - hero.y) * share, gap > 0.0
    return gap <= stride


@kernel
def follow_walk_order(match: Match, corners: Row[Corners], hero: Hero) -> None:
    orders = hero.orders
    if orders.walk == Walk.HEADING:
        stride = _stride(match, hero)
        hero.step_x, hero.step_y, hero.is_moving = orders.x * stride, orders.y * stride, True
        stop_at_walls(match, hero)
    elif head_for(match, corners, hero, orders.x, orders.y):
        orders.walk = Walk.NOWHERE


@kernel
def _inside(arena: Arena, x: Wide, y: Wide) -> tuple[Lanes, Lanes]:
    return least(most(x, -arena.half_width), arena.half_width), least(most(y, -arena.half_height), arena.half_height)


@kernel
def place(match: Match, hero: Hero, x: float, y: float) -> None:
    inside_x, inside_y = _inside(match.arena, x, y)
    hero.x, hero.y = inside_x[0], inside_y[0]


@kernel
def place_beside(match: Match, hero: Hero, other: Hero, x: float, y: float) -> None:
    """As `place`, but on the side of any wall that `other` is on."""
    if match.arena.wall_count and not is_clear(match.arena, other.x, other.y, x, y):
        east, north = slide(match.arena, other.x, other.y, x - other.x, y - other.y)
        x, y = other.x + east, other.y + north
    place(match, hero, x, y)


@inlined
def take_steps(match: Match, team: int) -> None:
    heroes = abreast(match.heroes, team * TEAM_SIZE)
    x, y = heroes.x + heroes.step_x * heroes.is_moving, heroes.y + heroes.step_y * heroes.is_moving
    heroes.x, heroes.y = _inside(match.arena, x, y)
