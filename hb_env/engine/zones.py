"""Areas: who stands in one, and the zones that skills leave on the ground."""

from hb_env.engine.activity import status_of
from hb_env.engine.effects import begin_effect
from hb_env.engine.geometry import distance
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Part
from hb_env.engine.terms import MAX_ZONES, NOBODY, TEAM_SIZE
from hb_env.jit.abreast import abreast
from hb_env.jit.bits import count_bits, each_bit
from hb_env.jit.compile import kernel, outlined
from hb_env.jit.lanes import bits_of, root


@outlined
def heroes_near(match: Match, team: int, x: float, y: float, radius: float, only: int) -> int:
    """A bit for each living hero of a team in a circle. If `only` has `Status` bits, a hero needs one of them."""
    side = abreast(match.heroes, team * TEAM_SIZE)
    east, north = side.x - x, side.y - y
    heroes = bits_of(side.is_alive * (root(east * east + north * north) <= radius)) << team * TEAM_SIZE
    for index in each_bit(heroes if only else 0):
        heroes ^= int(status_of(match.heroes[index]) & only == 0) << index
    return heroes


@outlined
def nearest_to(match: Match, centre: Hero, heroes: int, most: int) -> int:
    """No more than `most` of these heroes."""
    while count_bits(heroes) > most:
        farthest, gap = NOBODY, -1.0
        for index in each_bit(heroes):
            if distance(centre, match.heroes[index]) >= gap:
                farthest, gap = index, distance(centre, match.heroes[index])
        heroes ^= 1 << farthest
    return heroes


@kernel
def drop_zone(match: Match, position: int) -> None:
    match.stale |= match.zones[position].inside
    match.zone_count -= 1
    for later in range(position, match.zone_count):
        match.zones[later] = match.zones[later + 1]


@outlined
def add_zone(match: Match, centre: Hero, use: Use, part: Part) -> None:
    if match.zone_count == MAX_ZONES:
        drop_zone(match, 0)
    zone = match.zones[match.zone_count]
    match.zone_count += 1
    begin_effect(match, zone.effect, use, part)
    zone.x, zone.y, zone.radius, zone.inside = centre.x, centre.y, part.radius, 0
    zone.lingers_s = part.limit
    zone.team = match.heroes[use.caster].team ^ part.is_on_foes
