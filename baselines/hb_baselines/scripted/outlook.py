"""How a match stands at the end of a rollout, in points."""

from hb_baselines.scripted.settings import Search
from hb_baselines.scripted.walks import Walks
from hb_env.engine.geometry import facing
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import NEVER, NOBODY, SHRINES, TEAM_SIZE
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import highest, least, most, spread, total

_WIN_WORTH = 4.0
_FARTHEST_S = 10.0
"""A longer walk to a shrine is as bad as having nobody to send."""


@kernel
def _loss(match: Match, search: Search, hero: Hero) -> float:
    if not hero.is_alive:
        return search.absence_worth * (hero.returns_at - match.time) if hero.kit.health > 0.0 else 0.0
    wounds, lack = 1.0 - hero.health / hero.kit.health, 1.0 - hero.energy / max(hero.kit.energy, 1.0)
    return search.health_worth * wounds * wounds + search.energy_worth * lack * hero.kit.spell_share


@kernel
def _footing(match: Match, walks: Walks, search: Search, team: int) -> float:
    """Being near each shrine counts for a team, and having heroes far from all counts against it."""
    rules, alive = match.rules, abreast(match.heroes, team * TEAM_SIZE).is_alive
    footing, nearest_s = 0.0, spread(_FARTHEST_S)
    for number in range(SHRINES):
        site = match.arena.sites[number]
        if site.pips > 0.0:
            walk_s = most(walks.shrines[number].to[team] - rules.shrine_radius, 0.0) / rules.run_speed
            spare_s = highest(most(_FARTHEST_S - walk_s - (1.0 - alive) * NEVER, 0.0))
            footing += search.nearness_worth * spare_s * site.pips / rules.morale_s
            nearest_s = least(nearest_s, walk_s)
    return footing - search.straying_worth * total(nearest_s * alive)


@kernel
def expected_lead(match: Match, walks: Walks, search: Search, team: int) -> float:
    """The team's lead, counting what is likely to become points."""
    rules, red, blue = match.rules, match.teams[0], match.teams[1]
    lead = float(red.points - blue.points) + (red.morale - blue.morale) / rules.morale_s
    if match.is_over:
        return facing(team) * (lead + _WIN_WORTH * float(match.outcome))
    ahead = _footing(match, walks, search, 0) - _footing(match, walks, search, 1)
    for number in range(SHRINES):
        shrine = match.shrines[number]
        held = search.owner_worth * (0.0 if shrine.owner == NOBODY else facing(shrine.owner))
        seconds = held + search.meter_worth * shrine.meter_s / rules.capture_s
        ahead += match.arena.sites[number].pips * seconds / rules.morale_s
    for hero in match.heroes:
        ahead -= facing(hero.team) * _loss(match, search, hero)
    return facing(team) * (lead + ahead)
