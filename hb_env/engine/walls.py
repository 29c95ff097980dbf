"""What walls stand in the way of: a line, for sight and aim, or a step.

Heroes are points. A wall's edges lie on whole numbers, so two walls either touch or leave room to pass.
"""

from hb_env.engine.geometry import distance
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Arena, Walls
from hb_env.engine.terms import GROUP, NEVER
from hb_env.jit.compile import inlined, kernel, outlined
from hb_env.jit.lanes import bits_of, join, least, most, spread, where
from hb_env.jit.records import Lanes8

SKIN = 1 / 16
"""Walls are stored this much larger, so that rounding lets no line through the seam of two that touch."""
BERTH = 3 / 16
"""What a hero leaves between itself and that skin, where it stops at a wall or rounds a corner."""


@kernel
def eight(value: float) -> Lanes8:
    return join(spread(value), spread(value))


@kernel
def lowest(values: Lanes8) -> float:
    front = min(min(values[0], values[1]), min(values[2], values[3]))
    return min(front, min(min(values[4], values[5]), min(values[6], values[7])))


@kernel
def groups_of(count: int) -> int:
    return (count + GROUP - 1) // GROUP


@inlined
def clearance(walls: Walls, x: float, y: float, to_x: Lanes8, to_y: Lanes8) -> Lanes8:
    """Over 0 where a line misses a wall, since an axis or the line itself separates them.

    The result is the same to the bit from either end, and with the map turned half round.
    """
    beside = most(walls.west - most(to_x, x), least(to_x, x) - walls.east)
    beyond = most(walls.south - most(to_y, y), least(to_y, y) - walls.north)
    east, north = to_x - x, to_y - y
    aside = east * ((to_y + y) - (walls.south + walls.north)) - north * ((to_x + x) - (walls.west + walls.east))
    width = (walls.east - walls.west) * most(north, -north) + (walls.north - walls.south) * most(east, -east)
    return most(most(beside, beyond), most(aside, -aside) - width)


@inlined
def spread_wall(arena: Arena, number: int, wall: Walls) -> None:
    """One wall in every lane, to test it against eight lines."""
    walls, lane = arena.walls[number // GROUP], number % GROUP
    wall.west, wall.east = eight(walls.west[lane]), eight(walls.east[lane])
    wall.south, wall.north = eight(walls.south[lane]), eight(walls.north[lane])


@outlined
def is_clear(arena: Arena, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether the straight line between two places meets no wall."""
    room = eight(NEVER)
    for group in range(groups_of(arena.wall_count)):
        room = least(room, clearance(arena.walls[group], x, y, eight(to_x), eight(to_y)))
    return bits_of(room <= 0.0) == 0


@kernel
def is_in_wall(arena: Arena, x: float, y: float) -> bool:
    return not is_clear(arena, x, y, x, y)


@inlined
def is_in_line(match: Match, hero: Hero, other: Hero) -> bool:
    return match.arena.wall_count == 0 or is_clear(match.arena, hero.x, hero.y, other.x, other.y)


@inlined
def is_in_reach(match: Match, hero: Hero, target: Hero, reach: float) -> bool:
    return distance(hero, target) <= reach and is_in_line(match, hero, target)


@kernel
def _room(low: Lanes8, high: Lanes8, side: Lanes8, other_side: Lanes8, at: float, across: float, wish: float) -> float:
    """How far one can go along an axis, on which the walls reach from `low` to `high`."""
    gaps = low - at if wish > 0.0 else at - high
    is_ahead = (gaps > 0.0) * (side - SKIN <= across) * (other_side + SKIN >= across)
    return lowest(where(is_ahead, most(gaps - BERTH, 0.0), NEVER))


@outlined
def slide(arena: Arena, x: float, y: float, east: float, north: float) -> tuple[float, float]:
    """What is left of a move that goes east and then north, each as far as the walls and the arena's edge allow."""
    east = min(max(east, -arena.half_width - x), arena.half_width - x)
    north = min(max(north, -arena.half_height - y), arena.half_height - y)
    for group in range(groups_of(arena.wall_count)):
        walls = arena.walls[group]
        room = _room(walls.west, walls.east, walls.south, walls.north, x, y, east)
        east = min(max(east, -room), room)
    for group in range(groups_of(arena.wall_count)):
        walls = arena.walls[group]
        room = _room(walls.south, walls.north, walls.west, walls.east, y, x + east, north)
        north = min(max(north, -room), room)
    return east, north
