"""A team's reading of the field: who is strong, who is outnumbered, and which foe to bring down first."""

from typing import Annotated

from hb_baselines.scripted.settings import Fighting, Settings
from hb_baselines.scripted.walks import Walks
from hb_env.components.scene import Scene, Side
from hb_env.engine.geometry import heroes_of
from hb_env.engine.state import Match
from hb_env.engine.terms import TEAM_SIZE, Condition
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import equal, has_bits, lanes, most, only, spread, unit
from hb_env.jit.records import Lanes, Row, f32, i16, record
from hb_env.observation.staging import CASTING_RANGE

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
    need: f32
    """About 1 if a shrine's meter depends on this hero's being in the ring, and 0 if nothing does."""
    is_retreat: bool
    is_hurried: bool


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
    attackers: Lanes
    """How many of the team are after each foe."""
    care: Lanes
    """For each ally, a factor on the worth of healing, protecting and cleansing it."""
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
def lack(side: Side) -> Lanes:
    """The share of its energy that a caster is missing."""
    return side.spell_share * (1.0 - side.energy / side.max_energy)


@kernel
def dazed(side: Side) -> Lanes:
    return has_bits(side.status.of, 1 << Condition.DAZED) * side.spell_share


@inlined
def _set_focus(match: Match, scene: Scene, weights: Fighting, team: int, survey: Survey) -> None:
    foes, support = scene.sides[1 - team], survey.support[1 - team]
    tended = hunters = spread(0.0)
    for lane in range(TEAM_SIZE):
        near = presence(survey.walks.heroes[foes.team * TEAM_SIZE + lane].to[foes.team], CASTING_RANGE + _FADE)
        tended += near * (1.0 - only(lane)) * (support * (1.0 - dazed(foes)))[lane]
        hunters += equal(foes.aim, float(team * TEAM_SIZE + lane)) * survey.support[team][lane]
    frailty = foes.spell_factor * foes.damage_taken - 1.0
    focus = 1.0 + weights.focus_frail * frailty + weights.focus_hurt * wounds(foes)
    focus += weights.focus_healer * support + weights.focus_slowed * most(1.0 - foes.speed, 0.0)
    focus += weights.focus_hunter * hunters + weights.focus_dazed * dazed(foes)
    survey.focus = (
        focus - weights.focus_tended * tended - weights.focus_mending * foes.pips / max(match.rules.most_pips, 1.0)
    )


@kernel
def take_survey(match: Match, scene: Scene, settings: Settings, team: int, survey: Survey) -> None:
    weights = settings.fighting
    for side in scene.sides:
        a, b, c, d = heroes_of(match, side.team)
        support = side.alive * lanes(a.kit.support_share, b.kit.support_share, c.kit.support_share, d.kit.support_share)
        fitness = (1.0 - (1.0 - weights.spent_power) * wounds(side)) * (1.0 - weights.drained_power * lack(side))
        survey.power[side.team] = (side.alive + weights.healer_power * support) * fitness
        survey.support[side.team] = support
    friends = foes = healers = spread(0.0)
    for lane in range(TEAM_SIZE):
        near_ally = presence(survey.walks.heroes[team * TEAM_SIZE + lane].to[team], settings.fleeing.reach)
        near_foe = presence(survey.walks.heroes[(1 - team) * TEAM_SIZE + lane].to[team], settings.fleeing.reach)
        friends += near_ally * survey.power[team][lane]
        healers += near_ally * survey.support[team][lane]
        foes += near_foe * survey.power[1 - team][lane]
    survey.friends, survey.foes, survey.healers = friends, foes, healers
    _set_focus(match, scene, weights, team, survey)
    own = scene.sides[team]
    survey.care = most(1.0 + weights.care_hurt * wounds(own) - weights.care_engaged * (1.0 - own.engaged), 0.1)
    survey.attackers = scene.sides[1 - team].attackers + scene.sides[1 - team].casters
