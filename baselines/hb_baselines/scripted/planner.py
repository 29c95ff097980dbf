"""The planner's entry point: the long look-ahead posts the heroes, and the short one picks their actions."""

from typing import Annotated

from hb_baselines.scripted.belief import Choice, act_on_belief, believe
from hb_baselines.scripted.campaign import read_posts, review_posts
from hb_baselines.scripted.chance import seed_dice
from hb_baselines.scripted.lines import weigh_threats
from hb_baselines.scripted.lookahead import Thought, open_plans, plan_action
from hb_baselines.scripted.options import rate
from hb_baselines.scripted.posts import Orders, assign_posts
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Post, Survey, take_survey
from hb_baselines.scripted.walks import measure_walks
from hb_env.components.scene import Scene
from hb_env.engine.dice import Dice
from hb_env.engine.state import Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import SLOTS, TEAM_SIZE, WHOLE_TEAM
from hb_env.jit.compile import entry, inlined, kernel
from hb_env.jit.memory import scratch
from hb_env.jit.records import Row, record
from hb_env.observation.staging import stage
from hb_env.observation.utilities import Rating


@record
class Trace:
    """A hero's reasons, for explanations."""

    thought: Thought
    post: Post
    ratings: Annotated[Row[Rating], SLOTS]


@kernel
def _keep(match: Match, impacts: Row[Impact], thought: Thought, post: Post, trace: Trace) -> None:
    trace.thought, trace.post = thought, post
    for slot in range(SLOTS):
        rate(match, thought.scene, impacts, slot, trace.ratings[slot])


@inlined
def _plan_for_team(
    match: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    seed: int,
    team: int,
    own: int,
    choice: Choice,
    traces: Row[Trace],
) -> None:
    scene, survey, orders = scratch(Scene), scratch(Survey), scratch(Orders)
    thought, dice = scratch(Thought), scratch(Dice)
    stage(match, scene)
    measure_walks(match, corners, scene, team, survey.walks)
    take_survey(match, scene, settings, team, survey)
    seed_dice(dice, seed, match, team, team)
    review_posts(match, impacts, corners, settings, team, own, dice)
    read_posts(match, team, own, orders)
    assign_posts(match, scene, settings, team, own, orders, survey)
    open_plans(match, team, own)
    threats = weigh_threats(match, impacts, scene, settings, team, WHOLE_TEAM)
    for lane in range(TEAM_SIZE):
        hero = match.heroes[team * TEAM_SIZE + lane]
        if own & (1 << lane) and hero.is_alive:
            seed_dice(dice, seed, match, team, hero.index)
            choice.actions[lane] = plan_action(
                match, impacts, corners, scene, settings, survey, hero, dice, threats, thought
            )
            if len(traces):
                _keep(match, impacts, thought, survey.posts[lane], traces[lane])


@entry
def plan_actions(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Row[Settings],
    seed: int,
    team: int,
    own: int,
    choices: Row[Choice],
    traces: Row[Trace],
) -> None:
    """Changes only the team's blackboard. `traces` is empty, or four zeroed ones for a single match."""
    for number in range(first, end):
        if not matches[number].is_over:
            _plan_for_team(
                matches[number],
                impacts,
                corners,
                settings[number % len(settings)],
                seed,
                team,
                own,
                choices[number],
                traces,
            )


@entry
def plan_actions_in_fog(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Row[Settings],
    seed: int,
    team: int,
    own: int,
    choices: Row[Choice],
    traces: Row[Trace],
) -> None:
    """Changes only the team's blackboard and memory."""
    belief = scratch(Match)
    for number in range(first, end):
        if not matches[number].is_over:
            believe(matches[number], corners, team, belief)
            _plan_for_team(
                belief, impacts, corners, settings[number % len(settings)], seed, team, own, choices[number], traces
            )
            act_on_belief(matches[number], corners, belief, team, choices[number])
