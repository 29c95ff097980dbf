"""Shrines: their meters, their owners, and the morale that they turn into points."""

from hb_env.engine.geometry import facing, heroes_of
from hb_env.engine.state import Match, Shrine
from hb_env.engine.tables import Rules, Site
from hb_env.engine.terms import NOBODY, SHRINES, TEAM_SIZE
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import lanes, total
from hb_env.jit.records import Lanes

_ROUNDING_S = 1e-3
"""A meter that moves 10% faster adds up to a hair short of full."""


@inlined
def team_positions(match: Match, team: int) -> tuple[Lanes, Lanes, Lanes]:
    """The x and y of a team's heroes, and 1 for each that lives."""
    a, b, c, d = heroes_of(match, team)
    alive = lanes(float(a.is_alive), float(b.is_alive), float(c.is_alive), float(d.is_alive))
    return lanes(a.x, b.x, c.x, d.x), lanes(a.y, b.y, c.y, d.y), alive


@kernel
def stands_on(rules: Rules, site: Site, x: Lanes, y: Lanes, alive: Lanes) -> Lanes:
    east, north = x - site.x, y - site.y
    return alive * (east * east + north * north <= rules.shrine_radius * rules.shrine_radius)


@kernel
def _move_meter(rules: Rules, shrine: Shrine, red: float, blue: float) -> None:
    if red != blue:
        goal = rules.capture_s if red > blue else -rules.capture_s
        step = rules.tick_s * (1.0 + rules.capture_bonus * (abs(red - blue) - 1.0))
    elif red == 0.0:
        goal = 0.0 if shrine.owner == NOBODY else rules.capture_s * facing(shrine.owner)
        step = rules.tick_s
    else:
        return
    left_s = goal - shrine.meter_s
    shrine.meter_s = goal if abs(left_s) <= step + _ROUNDING_S else shrine.meter_s + (step if left_s > 0.0 else -step)
    if shrine.owner != NOBODY and shrine.meter_s * facing(shrine.owner) <= 0.0:
        shrine.owner = NOBODY


@kernel
def _capture(match: Match, shrine: Shrine, team: int, present: Lanes) -> None:
    shrine.owner = team
    for lane in range(TEAM_SIZE):
        match.heroes[team * TEAM_SIZE + lane].tally.captures += int(present[lane])


@inlined
def tend_shrines(match: Match) -> None:
    rules = match.rules
    red_x, red_y, red_alive = team_positions(match, 0)
    blue_x, blue_y, blue_alive = team_positions(match, 1)
    for number in range(SHRINES):
        site, shrine = match.arena.sites[number], match.shrines[number]
        if site.pips == 0.0:
            continue
        if shrine.owner != NOBODY:
            match.teams[shrine.owner].morale += site.pips * rules.tick_s
        red, blue = stands_on(rules, site, red_x, red_y, red_alive), stands_on(rules, site, blue_x, blue_y, blue_alive)
        _move_meter(rules, shrine, total(red), total(blue))
        if shrine.owner == NOBODY and abs(shrine.meter_s) >= rules.capture_s:
            _capture(match, shrine, 0 if shrine.meter_s > 0.0 else 1, red if shrine.meter_s > 0.0 else blue)
    for team in match.teams:
        while team.morale >= rules.morale_s:
            team.morale -= rules.morale_s
            team.points += 1
