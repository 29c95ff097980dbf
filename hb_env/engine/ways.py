"""The shortest way between two places. It bends only at walls' corners, and a table has the ways between those.

Of two equal ways the first corner wins. So a team asks with the map turned to its own side, and both fare alike.
"""

from typing import Annotated

from hb_env.engine.geometry import length
from hb_env.engine.tables import Arena, Corners, Walls
from hb_env.engine.terms import CORNER_GROUPS, GROUP, NEVER
from hb_env.engine.walls import clearance, eight, is_clear, lowest, spread_wall
from hb_env.jit.bits import each_bit, lowest_bit
from hb_env.jit.compile import kernel, outlined
from hb_env.jit.lanes import bits_of, least, root, where
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes8, Row, record


@record
class Fan:
    """A length from one place to each of an arena's corners; `NEVER` or more where there is none."""

    to: Annotated[Row[Lanes8], CORNER_GROUPS]


@outlined
def straight_from(arena: Arena, corners: Row[Corners], x: float, y: float, fan: Fan) -> None:
    """To the corners that are in a clear line. That leaves out one at the place itself."""
    wall = scratch(Walls)
    for group in range(arena.corner_groups):
        fan.to[group] = eight(NEVER)
    for number in range(arena.wall_count):
        spread_wall(arena, number, wall)
        for group in range(arena.corner_groups):
            these = corners[arena.first_corners + group]
            fan.to[group] = least(fan.to[group], clearance(wall, x, y, these.x, these.y))
    for group in range(arena.corner_groups):
        these = corners[arena.first_corners + group]
        east, north = these.x - x, these.y - y
        gaps = root(east * east + north * north)
        fan.to[group] = where(least(fan.to[group], gaps) > 0.0, gaps, NEVER)


@kernel
def extend(arena: Arena, corners: Row[Corners], straight: Fan, ways: Fan) -> None:
    """From the straight lines of a place to its shortest ways to every corner."""
    for group in range(arena.corner_groups):
        ways.to[group] = eight(NEVER)
    for first in range(arena.corner_groups):
        for lane in each_bit(bits_of(straight.to[first] < NEVER)):
            onward = corners[arena.first_corners + first].ways[lane]
            for group in range(arena.corner_groups):
                ways.to[group] = least(ways.to[group], onward[group] + straight.to[first][lane])


@outlined
def ways_from(arena: Arena, corners: Row[Corners], x: float, y: float, ways: Fan) -> None:
    straight = scratch(Fan)
    straight_from(arena, corners, x, y, straight)
    extend(arena, corners, straight, ways)


@kernel
def meet(arena: Arena, ways: Fan, straight: Fan) -> tuple[float, int]:
    """The shortest way between two places that bends, and its corner next to the place of `straight`."""
    best, groups = eight(NEVER), eight(0.0)
    for group in range(arena.corner_groups):
        through = ways.to[group] + straight.to[group]
        best, groups = least(through, best), where(through < best, float(group), groups)
    shortest = lowest(best)
    lane = lowest_bit(bits_of(best <= shortest))
    return shortest, int(groups[lane]) * GROUP + lane


@outlined
def way_to(
    arena: Arena, corners: Row[Corners], x: float, y: float, goal_x: float, goal_y: float, ways: Fan
) -> tuple[float, float, float]:
    """The length of the way to a goal whose `ways` are given, and where its first straight stretch ends."""
    if is_clear(arena, x, y, goal_x, goal_y):
        return length(goal_x - x, goal_y - y), goal_x, goal_y
    straight = scratch(Fan)
    straight_from(arena, corners, x, y, straight)
    shortest, corner = meet(arena, ways, straight)
    if shortest >= NEVER:
        return NEVER, x, y
    these = corners[arena.first_corners + corner // GROUP]
    return shortest, these.x[corner % GROUP], these.y[corner % GROUP]
