"""Distances, and how each hero counts directions, shrines and targets from its own side."""

import math

from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import TEAM_SIZE, Target
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import lanes, spread
from hb_env.jit.records import Lanes, Wide


@kernel
def length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@kernel
def distance(hero: Hero, other: Hero) -> float:
    return length(other.x - hero.x, other.y - hero.y)


@kernel
def facing(team: int) -> float:
    """1 for red and -1 for blue, whose map is turned half round."""
    return 1.0 if team == 0 else -1.0


@kernel
def near_spawn(match: Match, team: int, x: Wide, y: Wide) -> Lanes:
    arena = match.arena
    east, north = spread(x) * facing(team) - arena.spawn_x, spread(y) * facing(team) - arena.spawn_y
    return east * east + north * north < arena.spawn_radius * arena.spawn_radius


@kernel
def is_near_spawn(match: Match, hero: Hero) -> bool:
    return near_spawn(match, hero.team, hero.x, hero.y)[0] > 0.0


@kernel
def shrine_seen_as(team: int, number: int) -> int:
    """The shrine that a team counts as `number`: for blue the two of each opposite pair change places."""
    if team == 0 or number == 0:
        return number
    return number + 1 if number & 1 else number - 1


@kernel
def heroes_of(match: Match, team: int) -> tuple[Hero, Hero, Hero, Hero]:
    heroes, first = match.heroes, team * TEAM_SIZE
    return heroes[first], heroes[first + 1], heroes[first + 2], heroes[first + 3]


@kernel
def indices_of(team: int) -> Lanes:
    return lanes(0.0, 1.0, 2.0, 3.0) + float(team * TEAM_SIZE)


@kernel
def lane_of(index: int) -> int:
    """A hero's number within its team."""
    return index & (TEAM_SIZE - 1)


@kernel
def is_among(index: int, heroes: int) -> bool:
    """Whether a hero is in a set of bits. `NOBODY` never is, and needs no branch."""
    return (heroes << 1) & (1 << (index + 1)) != 0


@kernel
def ally_lane(own_lane: int, number: int) -> int:
    """The lane of the ally that a hero counts as `number`: itself, then the others in order."""
    if number == 0:
        return own_lane
    return number - 1 if number <= own_lane else number


@kernel
def target_seen_as(index: int, kind: int, number: int) -> int:
    """The hero that hero `index` counts as target `number`, for a skill whose target is of this kind."""
    first_ally = index - lane_of(index)
    if kind == Target.FOE:
        return TEAM_SIZE - first_ally + number
    return first_ally + ally_lane(lane_of(index), number)


@kernel
def number_of_target(index: int, target: int) -> int:
    """The reverse of `target_seen_as`."""
    if target == index:
        return 0
    is_earlier_ally = index - lane_of(index) <= target < index
    return lane_of(target) + 1 if is_earlier_ally else lane_of(target)
