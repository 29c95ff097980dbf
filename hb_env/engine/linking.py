"""Making an arena's table of ways, as it loads."""

from hb_env.engine.tables import Arena, Corners, Point
from hb_env.engine.terms import GROUP
from hb_env.engine.ways import Fan, straight_from, way_to, ways_from
from hb_env.jit.compile import entry, kernel
from hb_env.jit.lanes import least
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes8, Row, f32


@kernel
def _ways_of(arena: Arena, corners: Row[Corners], corner: int) -> Row[Lanes8]:
    return corners[arena.first_corners + corner // GROUP].ways[corner % GROUP]


@kernel
def _link(arena: Arena, corners: Row[Corners]) -> None:
    """The algorithm of Floyd and Warshall."""
    straight, count = scratch(Fan), arena.corner_groups * GROUP
    for corner in range(count):
        these, lane = corners[arena.first_corners + corner // GROUP], corner % GROUP
        straight_from(arena, corners, these.x[lane], these.y[lane], straight)
        straight.to[corner // GROUP][lane] = 0.0
        these.ways[lane] = straight.to
    for between in range(count):
        onward = _ways_of(arena, corners, between)
        for corner in range(count):
            ways = _ways_of(arena, corners, corner)
            for group in range(arena.corner_groups):
                ways[group] = least(ways[group], onward[group] + ways[between // GROUP][between % GROUP])


@entry
def link_corners(arenas: Row[Arena], corners: Row[Corners], places: Row[Point], lengths: Row[f32]) -> None:
    """Fills in one arena's ways between corners, and then the length of the way from red's spawn to each place."""
    arena, home = arenas[0], scratch(Fan)
    _link(arena, corners)
    ways_from(arena, corners, arena.spawn_x, arena.spawn_y, home)
    for number in range(len(places)):
        place = places[number]
        lengths[number] = way_to(arena, corners, place.x, place.y, arena.spawn_x, arena.spawn_y, home)[0]
