"""How a match stands at the end of a rollout, in points. A coarse model of the race for the shrines looks further."""

from typing import Annotated

from hb_baselines.scripted.posts import HURRIED, Orders
from hb_baselines.scripted.settings import Outlook
from hb_baselines.scripted.survey import Survey, dazed, lack, presence, wounds
from hb_env.components.scene import Scene
from hb_env.engine.geometry import facing, shrine_seen_as
from hb_env.engine.shrines import by_shrine, holders
from hb_env.engine.state import Match
from hb_env.engine.terms import SHRINES, TEAM_SIZE, Action
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import least, most, only_of_eight, total, unit, where
from hb_env.jit.memory import blank
from hb_env.jit.records import Lanes8, Row, record

_WIN_WORTH = 8.0
"""No prospect counts for more, or the planner would put off a win."""
_NEAR = 1200.0
_ENOUGH = 1.5
"""More power than this near one shrine adds nothing to a team's footing."""
_PULL = 1.5
"""The share of its full speed at which a meter moves, for each point of power more than the foes'."""
_STAGES, _STAGE_S = 12, 3.0
"""How far the coarse model looks."""


@record
class Race:
    arrivals: Annotated[Row[Lanes8], _STAGES]
    """The power that reaches each shrine in each stage, red's less blue's."""


@inlined
def _sum(by_shrines: Lanes8) -> float:
    summed = 0.0
    for number in range(SHRINES):
        summed += by_shrines[number]
    return summed


@kernel
def enter_race(match: Match, scene: Scene, survey: Survey, team: int, orders: Orders, race: Race) -> None:
    """A hero without orders goes to its post in the survey."""
    for lane in range(TEAM_SIZE):
        action = orders.posts[lane] % HURRIED or survey.posts[lane].action
        if Action.SHRINE <= action < Action.SPAWN:
            number = shrine_seen_as(team, action - Action.SHRINE)
            walk = max(survey.walks.shrines[number].to[team][lane] - match.rules.shrine_radius, 0.0)
            pace = match.rules.run_speed * max(scene.sides[team].speed[lane], 0.1) * _STAGE_S
            stages = min(walk / pace, float(_STAGES - 2))
            force = only_of_eight(number) * (facing(team) * survey.power[team][lane])
            late = stages - float(int(stages))
            race.arrivals[int(stages)] += force * (1.0 - late)
            race.arrivals[int(stages) + 1] += force * late


@kernel
def run_race(match: Match, weights: Outlook, race: Race) -> float:
    """Red's gain in points, if each meter goes the way of the greater power that is posted there."""
    rules, owner = match.rules, holders(match)
    hold, lead, income = by_shrine(match.shrines, 0).meter_s / rules.capture_s, 0.0 * owner, 0.0 * owner
    for arrivals in race.arrivals:
        lead += arrivals
        hold = least(most(hold + least(most(_PULL * lead, -1.0), 1.0) * (_STAGE_S / rules.capture_s), -1.0), 1.0)
        owner = where(hold * hold >= 1.0, hold, owner * (owner * hold > 0.0))
        income += owner
    return weights.income * _STAGE_S * _sum(income * by_shrine(match.arena.sites, 0).pips) / rules.morale_s


@kernel
def _loss(match: Match, scene: Scene, weights: Outlook, survey: Survey, team: int) -> float:
    own, heroes, support = scene.sides[team], abreast(match.heroes, team * TEAM_SIZE), survey.support[team]
    hurt, danger = wounds(own), least(survey.foes, 2.0)
    living = hurt * (weights.wounds - weights.tended * unit(survey.healers))
    living += hurt * hurt * (weights.peril + weights.cornered * danger)
    living += lack(own) * (weights.energy + weights.healer_energy * support)
    living += weights.dazed * dazed(own)
    away_s = least(heroes.returns_at, match.rules.clock_s) - match.time
    fallen = weights.dead + away_s * (weights.absence + weights.healer_absence * heroes.kit.support_share)
    return total(where(own.alive, living, where(heroes.kit.health, fallen, 0.0)))


@kernel
def _footing(match: Match, survey: Survey, team: int) -> float:
    """The pips of the shrines that a team is near."""
    footing = 0.0
    for number in range(SHRINES):
        near = total(presence(survey.walks.shrines[number].to[team], _NEAR) * survey.power[team])
        footing += min(near, _ENOUGH) * match.arena.sites[number].pips
    return footing


@kernel
def expected_lead(match: Match, scene: Scene, weights: Outlook, surveys: Row[Survey]) -> float:
    """Red's lead, counting what is likely to become points. Each team's survey holds its posts."""
    rules, red, blue = match.rules, match.teams[0], match.teams[1]
    lead = float(red.points - blue.points) + (red.morale - blue.morale) / rules.morale_s
    if match.is_over:
        return lead + _WIN_WORTH * float(match.outcome)
    race = blank(Race)
    held = weights.owner * holders(match) + weights.meter * by_shrine(match.shrines, 0).meter_s / rules.capture_s
    ahead = _sum(held * by_shrine(match.arena.sites, 0).pips) / rules.morale_s
    for team in range(2):
        survey = surveys[team]
        enter_race(match, scene, survey, team, blank(Orders), race)
        footing = weights.near * _footing(match, survey, team) / rules.morale_s
        ahead += facing(team) * (footing - _loss(match, scene, weights, survey, team))
    return lead + min(max(ahead + run_race(match, weights, race), -_WIN_WORTH), _WIN_WORTH)
