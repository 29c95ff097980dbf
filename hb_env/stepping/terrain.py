"""The entry points that only arenas with walls need. Open ones never compile them."""

from hb_env.engine.geometry import facing, length
from hb_env.engine.state import Match
from hb_env.engine.tables import Arena, Corners, Impact, Point
from hb_env.engine.terms import GROUP, NEVER, TEAM_SIZE
from hb_env.engine.walls import BERTH, is_in_line, is_in_wall
from hb_env.engine.ways import Fan, straight_from, way_to, ways_from
from hb_env.jit.compile import entry, kernel
from hb_env.jit.lanes import least
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes8, Row, f32, i64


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


@kernel
def _line(arena: Arena, number: int, x: float, y: float) -> tuple[float, float]:
    """Two for each wall: just off its west and south, and just off its east and north. The last is (x, y) itself."""
    if number == 2 * arena.wall_count:
        return x, y
    walls, lane = arena.walls[number // 2 // GROUP], number // 2 % GROUP
    if number & 1:
        return min(walls.east[lane] + BERTH, arena.half_width), min(walls.north[lane] + BERTH, arena.half_height)
    return max(walls.west[lane] - BERTH, -arena.half_width), max(walls.south[lane] - BERTH, -arena.half_height)


@kernel
def nearest_open(arena: Arena, corners: Row[Corners], team: int, x: float, y: float) -> tuple[float, float]:
    """The nearest place to which one can walk from a spawn point. On each axis it stays, or goes to a wall's edge."""
    x, y = x * facing(team), y * facing(team)
    home, best, best_x, best_y = scratch(Fan), NEVER, arena.spawn_x, arena.spawn_y
    ways_from(arena, corners, arena.spawn_x, arena.spawn_y, home)
    for column in range(2 * arena.wall_count, -1, -1):
        to_x = _line(arena, column, x, y)[0]
        for row in range(2 * arena.wall_count if abs(to_x - x) < best else -1, -1, -1):
            to_y = _line(arena, row, x, y)[1]
            gap = length(to_x - x, to_y - y)
            is_candidate = gap < best and not is_in_wall(arena, to_x, to_y)
            if is_candidate and way_to(arena, corners, to_x, to_y, arena.spawn_x, arena.spawn_y, home)[0] < NEVER:
                best, best_x, best_y = gap, to_x, to_y
    return best_x * facing(team), best_y * facing(team)


@entry
def open_places(
    matches: Row[Match], corners: Row[Corners], rows: Row[i64], heroes: Row[i64], places: Row[Point]
) -> None:
    """Moves a place, for each of some heroes in each of some matches, to the nearest open ground."""
    for number in range(len(places)):
        match, place = matches[rows[number // len(heroes)]], places[number]
        team = heroes[number % len(heroes)] // TEAM_SIZE
        place.x, place.y = nearest_open(match.arena, corners, team, place.x, place.y)


@entry
def free_heroes(matches: Row[Match], corners: Row[Corners], chosen: Row[bool]) -> None:
    """Moves the heroes of matches that have just been reset to the nearest open ground."""
    for number in range(len(matches)):
        for hero in matches[number].heroes:
            if chosen[number] and hero.is_alive:
                hero.x, hero.y = nearest_open(matches[number].arena, corners, hero.team, hero.x, hero.y)


@entry
def are_in_line(first: int, end: int, matches: Row[Match], impacts: Row[Impact], index: int, other: int) -> bool:
    """Whether no wall stands between two heroes, in a batch of one match."""
    match = matches[first]
    return is_in_line(match, match.heroes[index], match.heroes[other])
