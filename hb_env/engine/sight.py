"""Fog: whom each hero sees. A dead hero sees nothing, and is seen where it fell."""

from typing import Annotated

from hb_env.engine.activity import aims_at, drop_aims
from hb_env.engine.effects import source_of
from hb_env.engine.geometry import heroes_of, is_among
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import HEROES, TEAM_SIZE, WHOLE_TEAM, Flag
from hb_env.engine.walls import is_clear, is_in_line
from hb_env.jit.abreast import abreast_of
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel, outlined
from hb_env.jit.lanes import bits_of, lanes, lanes_of
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes, Row, i16, record

everyone = abreast_of(HEROES)


@record
class Lines:
    of: Annotated[Row[i16], HEROES]
    """For each hero, a bit for each that is within sight of it and in a clear line."""


@kernel
def team_bits(team: int) -> int:
    return WHOLE_TEAM << team * TEAM_SIZE


@kernel
def _near(match: Match, x: float, y: float) -> int:
    heroes = everyone(match.heroes, 0)
    east, north = heroes.x - x, heroes.y - y
    return bits_of(east * east + north * north <= match.rules.sight * match.rules.sight)


@kernel
def is_watched(match: Match, watchers: int, x: float, y: float) -> bool:
    """Whether any of some heroes, given as bits, sees a place."""
    for index in each_bit(watchers & _near(match, x, y)):
        hero = match.heroes[index]
        if hero.is_alive and is_clear(match.arena, hero.x, hero.y, x, y):
            return True
    return False


@kernel
def unseen_by(hero: Hero) -> int:
    """A bit for each hero that it does not see. One that is flagged to follow always knows of its leader."""
    return hero.unseen & ~(int(hero.flag == Flag.FOLLOW) << hero.team * TEAM_SIZE)


@kernel
def seen_of(hero: Hero, team: int) -> Lanes:
    """0 for each of a team that fog hides from the hero, else 1."""
    seen = lanes_of(~unseen_by(hero) >> team * TEAM_SIZE)
    return lanes(seen[0], seen[1], seen[2], seen[3])


@kernel
def unseen_by_team(match: Match, team: int) -> int:
    a, b, c, d = heroes_of(match, team)
    return a.unseen & b.unseen & c.unseen & d.unseen & ~team_bits(team)


@kernel
def zones_unseen(match: Match, watchers: int) -> int:
    """A bit for each zone that none of some heroes has made, and whose centre none of them sees."""
    zones = 0
    for position in range(match.zone_count if match.rules.sight > 0.0 else 0):
        zone = match.zones[position]
        is_known = is_among(source_of(match, zone.effect).index, watchers) or is_watched(
            match, watchers, zone.x, zone.y
        )
        zones |= int(not is_known) << position
    return zones


@kernel
def _find_lines(match: Match, lines: Lines) -> None:
    for hero in match.heroes:
        lines.of[hero.index] = _near(match, hero.x, hero.y)
    for hero in match.heroes:
        known = team_bits(hero.team) if match.rules.shared_sight else 0
        for other in each_bit(lines.of[hero.index] & ~known & -2 << hero.index if match.arena.wall_count else 0):
            if not is_in_line(match, hero, match.heroes[other]):
                lines.of[hero.index] &= ~(1 << other)
                lines.of[other] &= ~(1 << hero.index)


@outlined
def look_around(match: Match) -> None:
    """For a match with fog. Whatever a hero aimed at one that it no longer sees comes to nothing."""
    lines, present = scratch(Lines), bits_of(everyone(match.heroes, 0).kit.health)
    _find_lines(match, lines)
    for team in range(2):
        pooled = team_bits(team)
        for hero in heroes_of(match, team):
            lines.of[hero.index] = lines.of[hero.index] if hero.is_alive else 1 << hero.index
            pooled |= lines.of[hero.index]
        for hero in heroes_of(match, team):
            hero.unseen = present & ~(pooled if match.rules.shared_sight else lines.of[hero.index])
            if aims_at(hero, hero.unseen):
                drop_aims(match, hero, unseen_by(hero))
