"""Playing a team's posts out on the engine, with every hero as the utility AI."""

from typing import Annotated

from hb_baselines.scripted.greedy import choose_action
from hb_baselines.scripted.outlook import expected_lead
from hb_baselines.scripted.posts import Orders, assign_posts
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Survey, take_survey
from hb_baselines.scripted.walks import measure_walks
from hb_env.components.scene import Scene
from hb_env.engine.copies import copy_match
from hb_env.engine.geometry import facing, heroes_of, lane_of
from hb_env.engine.orders import give_order
from hb_env.engine.state import Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import WHOLE_TEAM, Walk
from hb_env.jit.compile import kernel
from hb_env.jit.memory import clear, copy_to, scratch
from hb_env.jit.records import Row, i16, record
from hb_env.observation.staging import stage
from hb_env.stepping.tick import run_step


@record
class Trial:
    """What a rollout tries: one team's posts, against a guess at the other's."""

    orders: Annotated[Row[Orders], 2]
    team: i16
    own: i16
    """A bit for each hero of the team that the policy controls."""


@record
class View:
    scene: Scene
    surveys: Annotated[Row[Survey], 2]


@kernel
def _deciding(future: Match, trial: Trial, team: int) -> int:
    """An ally of another policy's is left to walk where it was ordered to."""
    own = trial.own if team == trial.team else WHOLE_TEAM
    for hero in heroes_of(future, team):
        own |= int(hero.orders.walk != Walk.PLACE) << lane_of(hero.index)
    return own


@kernel
def take_view(match: Match, corners: Row[Corners], settings: Settings, trial: Trial, view: View) -> None:
    """Both teams' surveys, with their posts."""
    stage(match, view.scene)
    measure_walks(match, corners, view.scene, trial.team, view.surveys[0].walks)
    view.surveys[1].walks = view.surveys[0].walks
    for team in range(2):
        survey = view.surveys[team]
        take_survey(match, view.scene, settings, team, survey)
        assign_posts(match, view.scene, settings, team, _deciding(match, trial, team), trial.orders[team], survey)


@kernel
def roll_out(start: Match, impacts: Row[Impact], corners: Row[Corners], settings: Settings, given: Trial) -> float:
    """The lead that the trial's team can expect."""
    future, trial, view = scratch(Match), scratch(Trial), scratch(View)
    copy_match(future, start)
    copy_to(trial, given)
    while True:
        is_at_end = future.time >= start.time + settings.search.horizon_s or future.is_over
        if is_at_end:  # The outlook is of heroes who then choose for themselves.
            clear(trial.orders[0])
            clear(trial.orders[1])
        take_view(future, corners, settings, trial, view)
        if is_at_end:
            return facing(trial.team) * expected_lead(future, view.scene, settings.outlook, view.surveys)
        for team in range(2):
            deciding, survey = _deciding(future, trial, team), view.surveys[team]
            for hero in heroes_of(future, team):
                if hero.is_alive and deciding & (1 << lane_of(hero.index)):
                    give_order(
                        future, hero, choose_action(future, impacts, corners, view.scene, settings, survey, hero)
                    )
        run_step(future, impacts, corners, 0)
