"""A team's reading of the field: who is strong, who is outnumbered, and which foe to bring down first."""

from typing import Annotated

from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.walks import Walks
from hb_env.components.scene import Scene, Side
from hb_env.engine.geometry import heroes_of
from hb_env.engine.state import Match
from hb_env.engine.terms import TEAM_SIZE
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import lanes, least, most, spread, unit
from hb_env.jit.records import Lanes, Row, f32, i16, record

_FADE = 700.0
"""The distance over which a hero's presence fades from 1 to 0."""


@record
class Post:
    """Where a hero is wanted."""

    x: f32
    y: f32
    radius: f32
    action: i16
    """The action that leads there: to a shrine, to the spawn point or at a foe. 0 for a flag."""
    is_secure: bool
    """Nothing is lost by leaving it for a while."""
    is_retreat: bool


@record
class Survey:
    power: Annotated[Row[Lanes], 2]
    """By team: about 1 for a fresh hero, and 0 for a dead one."""
    support: Annotated[Row[Lanes], 2]
    friends: Lanes
    """The power around each of the team's heroes, its own included; `foes` likewise."""
    foes: Lanes
    healers: Lanes
    focus: Lanes
    """For each foe, a factor on the worth of harming it."""
    posts: Annotated[Row[Post], TEAM_SIZE]
    walks: Walks
    """Measured before the rest is filled in."""


@kernel
def presence(gaps: Lanes, reach: float) -> Lanes:
    return unit((reach - gaps) * (1.0 / _FADE))


@kernel
def wounds(side: Side) -> Lanes:
    """From 0, whole, to 1."""
    return side.urgency - 0.5


@kernel
def set_focus(settings: Settings, foes: Side, attackers: Lanes, survey: Survey) -> None:
    weights = settings.fighting
    frailty = foes.spell_factor * foes.damage_taken * (1.0 + wounds(foes))
    focus = 1.0 + weights.focus_frail * (frailty - 1.0) + weights.focus_attacked * least(attackers, 2.0)
    focus += weights.focus_healer * survey.support[foes.team] + weights.focus_slowed * most(1.0 - foes.speed, 0.0)
    survey.focus = most(focus, 0.1) * weights.aggression


@kernel
def take_survey(match: Match, scene: Scene, settings: Settings, team: int, survey: Survey) -> None:
    weights = settings.fighting
    for side in scene.sides:
        a, b, c, d = heroes_of(match, side.team)
        drained = weights.drained_power * side.spell_share * (1.0 - side.energy / side.max_energy)
        survey.power[side.team] = side.alive * (1.0 - (1.0 - weights.spent_power) * wounds(side)) * (1.0 - drained)
        survey.support[side.team] = side.alive * lanes(
            a.kit.support_share, b.kit.support_share, c.kit.support_share, d.kit.support_share
        )
    friends = foes = healers = spread(0.0)
    for lane in range(TEAM_SIZE):
        near_ally = presence(survey.walks.heroes[team * TEAM_SIZE + lane].to[team], settings.fleeing.reach)
        near_foe = presence(survey.walks.heroes[(1 - team) * TEAM_SIZE + lane].to[team], settings.fleeing.reach)
        friends += near_ally * survey.power[team][lane]
        healers += near_ally * survey.support[team][lane]
        foes += near_foe * survey.power[1 - team][lane]
    survey.friends, survey.foes, survey.healers = friends, foes, healers
    others = scene.sides[1 - team]
    set_focus(settings, others, others.attackers + others.casters, survey)
