"""How far each hero has to walk to each other hero and to each shrine. Whatever weighs a walk reads this."""

from typing import Annotated

from hb_env.components.scene import Gaps, Scene
from hb_env.engine.geometry import facing, lane_of
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners
from hb_env.engine.terms import GROUP, HEROES, SHRINES
from hb_env.engine.walls import is_clear, is_in_line
from hb_env.engine.ways import Fan, extend, meet, straight_from
from hb_env.jit.compile import kernel, outlined
from hb_env.jit.lanes import most, spread
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes, Row, record
from hb_env.observation.staging import gaps_to


@record
class Walks:
    heroes: Annotated[Row[Gaps], HEROES]
    blind: Annotated[Row[Gaps], HEROES]
    """The part of each of those ways that comes before its last corner, from where the other is in a clear line."""
    shrines: Annotated[Row[Gaps], SHRINES]


@record
class Fans:
    straight: Annotated[Row[Fan], HEROES]
    ways: Annotated[Row[Fan], HEROES]


@outlined
def _go_round_walls(match: Match, corners: Row[Corners], turn: float, walks: Walks) -> None:
    arena, fans, from_site = match.arena, scratch(Fans), scratch(Fan)
    for hero in match.heroes:
        straight_from(arena, corners, hero.x * turn, hero.y * turn, fans.straight[hero.index])
        extend(arena, corners, fans.straight[hero.index], fans.ways[hero.index])
    for hero in match.heroes:
        ways = fans.ways[hero.index]
        for other in match.heroes:
            if hero.is_alive and other.kit.health > 0.0 and not is_in_line(match, hero, other):
                way, corner = meet(arena, ways, fans.straight[other.index])
                walks.heroes[hero.index].to[other.team][lane_of(other.index)] = way
                walks.blind[hero.index].to[other.team][lane_of(other.index)] = ways.to[corner // GROUP][corner % GROUP]
    for number in range(SHRINES):
        site = arena.sites[number]
        straight_from(arena, corners, site.x * turn, site.y * turn, from_site)
        for hero in match.heroes:
            if hero.is_alive and site.pips > 0.0 and not is_clear(arena, hero.x, hero.y, site.x, site.y):
                way = meet(arena, fans.ways[hero.index], from_site)[0]
                walks.shrines[number].to[hero.team][lane_of(hero.index)] = way


@kernel
def measure_walks(match: Match, corners: Row[Corners], scene: Scene, team: int, walks: Walks) -> None:
    """For the AI of `team`, from a scene that has just been staged."""
    walks.heroes = scene.gaps
    for side in scene.sides:
        for index in range(HEROES):
            walks.blind[index].to[side.team] = spread(0.0)
        for number in range(SHRINES):
            site = match.arena.sites[number]
            walks.shrines[number].to[side.team] = gaps_to(side, site.x, site.y)
    if match.arena.wall_count:
        _go_round_walls(match, corners, facing(team), walks)


@kernel
def approach(walks: Walks, hero: Hero, team: int, reach: float) -> Lanes:
    """How far a hero has to walk until each of a team is in range and in a clear line."""
    return most(walks.heroes[hero.index].to[team] - reach, walks.blind[hero.index].to[team])
