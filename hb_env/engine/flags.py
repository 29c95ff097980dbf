"""Flags. A flagged hero walks to its flag and fights from there, whoever plays it."""

from hb_env.engine.geometry import distance, length
from hb_env.engine.movement import stop_at_walls
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import NOBODY, TEAM_SIZE, Flag, Walk
from hb_env.engine.walls import is_clear, is_in_line
from hb_env.jit.compile import kernel
from hb_env.jit.memory import scratch
from hb_env.jit.records import f32, record

INSIDE = 0.9
"""Of a shrine's radius: a hero within this is safely in the ring."""
_PLACED_RADIUS = 290.0
_FOLLOW_RADIUS = 700.0
_RESTING_GAP = 200.0
"""A hero with nothing to do comes this near."""
_ROUNDING = 1.0


@record
class Leash:
    """The circle that a flagged hero keeps to."""

    x: f32
    y: f32
    radius: f32


@kernel
def is_flagged(match: Match, hero: Hero) -> bool:
    """A hero with no living player to follow is free."""
    player = match.heroes[hero.team * TEAM_SIZE]
    return hero.flag == Flag.PLACED or (hero.flag == Flag.FOLLOW and player.is_alive and player.index != hero.index)


@kernel
def find_leash(match: Match, hero: Hero, leash: Leash) -> None:
    """A flag in a shrine's ring keeps its hero in that ring."""
    if hero.flag == Flag.FOLLOW:
        player = match.heroes[hero.team * TEAM_SIZE]
        leash.x, leash.y, leash.radius = player.x, player.y, _FOLLOW_RADIUS
        return
    leash.x, leash.y, leash.radius = hero.flag_x, hero.flag_y, _PLACED_RADIUS
    for site in match.arena.sites:
        gap = length(site.x - leash.x, site.y - leash.y)
        if site.pips > 0.0 and gap <= match.rules.shrine_radius:
            leash.radius = min(leash.radius, max(match.rules.shrine_radius * INSIDE - gap, 0.0))


@kernel
def _is_within(leash: Leash, hero: Hero, beyond: float) -> bool:
    return length(hero.x - leash.x, hero.y - leash.y) <= leash.radius + beyond + _ROUNDING


@kernel
def may_aim(match: Match, hero: Hero, target: Hero, reach: float, is_instant: bool) -> bool:
    """Whether a flagged hero can get at a target. On the way to its flag it only uses what needs no stop."""
    if not is_in_line(match, hero, target):
        return False
    leash = scratch(Leash)
    find_leash(match, hero, leash)
    if distance(hero, target) <= reach:
        return is_instant or _is_within(leash, hero, 0.0)
    return _is_within(leash, hero, 0.0) and _is_within(leash, target, reach - 2.0 * _ROUNDING)


@kernel
def bind_orders(match: Match, hero: Hero) -> None:
    """Drops what would lead a flagged hero away. With nothing else to do, it walks to its flag."""
    orders, leash = hero.orders, scratch(Leash)
    if orders.slot != NOBODY:
        reach = hero.kit.slots[orders.slot].reach
        if not may_aim(match, hero, match.heroes[orders.target], reach, False):
            orders.slot = orders.target = NOBODY
    if orders.foe != NOBODY and not may_aim(match, hero, match.heroes[orders.foe], hero.kit.reach, False):
        orders.foe = NOBODY
    find_leash(match, hero, leash)
    orders.walk = Walk.NOWHERE
    is_near = _is_within(leash, hero, min(_RESTING_GAP - leash.radius, 0.0))
    if orders.slot == orders.foe == NOBODY and not (
        is_near and is_clear(match.arena, hero.x, hero.y, leash.x, leash.y)
    ):
        orders.walk, orders.x, orders.y = Walk.PLACE, leash.x, leash.y


@kernel
def bind_step(match: Match, hero: Hero) -> None:
    """A flagged hero that closes on a target slides along the edge of its circle."""
    leash = scratch(Leash)
    find_leash(match, hero, leash)
    east, north = hero.x + hero.step_x - leash.x, hero.y + hero.step_y - leash.y
    gap = length(east, north)
    if hero.is_moving and hero.orders.walk == Walk.NOWHERE and gap > leash.radius:
        share = leash.radius / gap
        hero.step_x, hero.step_y = leash.x + east * share - hero.x, leash.y + north * share - hero.y
        stop_at_walls(match, hero)
