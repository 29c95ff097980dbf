"""The entry points that move a place out of a wall, or look past one. Open arenas never compile them."""

from hb_env.engine.geometry import facing, length
from hb_env.engine.state import Match
from hb_env.engine.tables import Arena, Corners, Impact, Point
from hb_env.engine.terms import GROUP, NEVER, TEAM_SIZE
from hb_env.engine.walls import BERTH, is_in_line, is_in_wall
from hb_env.engine.ways import Fan, way_to, ways_from
from hb_env.jit.compile import entry, kernel
from hb_env.jit.memory import scratch
from hb_env.jit.records import Row, i64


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
