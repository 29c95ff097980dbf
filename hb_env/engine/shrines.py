"""Shrines: their meters, their owners, and the morale that they turn into points."""

from hb_env.engine.bar import recharge_by_morale
from hb_env.engine.clock import ROUNDING_S
from hb_env.engine.geometry import facing, heroes_of
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Rules
from hb_env.engine.terms import NOBODY, SHRINES
from hb_env.jit.abreast import abreast_of
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import bits_of, equal, most, where
from hb_env.jit.records import Lanes8

_MORALE_ROUNDING = 5e-5
_EVERY_SHRINE = (1 << SHRINES) - 1

by_shrine = abreast_of(SHRINES)


@inlined
def _stands_on(match: Match, hero: Hero) -> Lanes8:
    sites, radius = by_shrine(match.arena.sites, 0), match.rules.shrine_radius
    east, north = hero.x - sites.x, hero.y - sites.y
    is_inside: Lanes8 = east * east + north * north <= (radius * radius if hero.is_alive else -1.0)
    return is_inside


@inlined
def visitors(match: Match, team: int) -> Lanes8:
    """How many of a team stand on each shrine."""
    a, b, c, d = heroes_of(match, team)
    counts = _stands_on(match, a) + _stands_on(match, b) + _stands_on(match, c) + _stands_on(match, d)
    return where(by_shrine(match.arena.sites, 0).pips, counts, 0.0)


@kernel
def holders(match: Match) -> Lanes8:
    """1 for each shrine that is red's, and -1 for each that is blue's."""
    owner = by_shrine(match.shrines, 0).owner
    return equal(owner, 0.0) - equal(owner, 1.0)


@inlined
def _moved(rules: Rules, meter_s: Lanes8, holder: Lanes8, red: Lanes8, blue: Lanes8) -> Lanes8:
    """The larger party pulls a meter its way, equal ones hold it still, and with nobody there it drifts back."""
    lead = red - blue
    goal = rules.capture_s * where(lead, (lead > 0.0) - (lead < 0.0), holder)
    step = rules.tick_s * (1.0 + rules.capture_bonus * most(most(lead, 0.0 - lead) - 1.0, 0.0))
    left_s = goal - meter_s
    arrives = most(left_s, 0.0 - left_s) <= step + ROUNDING_S  # The steps may add up to a hair short of full.
    moved = where(arrives, goal, meter_s + where(left_s > 0.0, step, 0.0 - step))
    return where(equal(lead, 0.0) * red, meter_s, moved)


@kernel
def _change_hands(match: Match, number: int) -> None:
    shrine = match.shrines[number]
    shrine.owner = NOBODY
    if abs(shrine.meter_s) >= match.rules.capture_s:
        shrine.owner = 0 if shrine.meter_s > 0.0 else 1
        for hero in heroes_of(match, shrine.owner):
            hero.tally.captures += int(_stands_on(match, hero)[number])


@inlined
def tend_shrines(match: Match) -> None:
    rules, shrines, holder = match.rules, by_shrine(match.shrines, 0), holders(match)
    for index in range(2):
        team, income = match.teams[index], by_shrine(match.arena.sites, 0).pips * rules.tick_s
        for number in range(SHRINES):
            team.morale += where(equal(holder, facing(index)), income, 0.0)[number]
        while team.morale >= rules.morale_s * (1.0 - _MORALE_ROUNDING):
            team.morale = max(team.morale - rules.morale_s, 0.0)
            team.points += 1
            for hero in heroes_of(match, index):
                recharge_by_morale(hero)
    shrines.meter_s = meter_s = _moved(rules, shrines.meter_s, holder, visitors(match, 0), visitors(match, 1))
    changes = where(holder, meter_s * holder <= 0.0, most(meter_s, 0.0 - meter_s) >= rules.capture_s)
    for number in each_bit(bits_of(changes) & _EVERY_SHRINE):
        _change_hands(match, number)
