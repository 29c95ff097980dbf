"""The utility AI: each hero takes its best action now."""

from hb_baselines.scripted.belief import Choice, act_on_belief, believe
from hb_baselines.scripted.footwork import flee, go_to_post
from hb_baselines.scripted.options import Options, best_option, list_options, set_bars
from hb_baselines.scripted.posts import Orders, assign_posts
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Survey, take_survey
from hb_baselines.scripted.walks import measure_walks
from hb_env.components.scene import Scene
from hb_env.engine.clock import step_s
from hb_env.engine.geometry import lane_of
from hb_env.engine.orders import takes_orders, target_in, usable_slots
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import NOBODY, TEAM_SIZE, WHOLE_MATCH, Action, Activity
from hb_env.engine.warming import (
    FIRST_THIRD,
    LAST_THIRD,
    SECOND_THIRD,
    outgrows_caches,
    share_of,
    warm_skills,
    warm_states,
)
from hb_env.jit.compile import entry, inlined, kernel
from hb_env.jit.memory import blank, scratch
from hb_env.jit.records import Row
from hb_env.observation.staging import stage
from hb_env.observation.utilities import choose_hero


@kernel
def free_at(match: Match, hero: Hero) -> float:
    """When the hero can start something new. A plain swing does not hold it back."""
    if hero.activity <= Activity.SWING:
        return match.time
    return hero.busy_until + (hero.bar.aftercast_s[hero.slot] if hero.slot != NOBODY else 0.0)


@kernel
def is_free(match: Match, hero: Hero) -> bool:
    """Whether it is time to order its next action: it would otherwise stand idle before the next step."""
    return takes_orders(hero) and free_at(match, hero) < match.time + step_s(match) - match.rules.tick_s / 2.0


@kernel
def weigh_options(
    match: Match, impacts: Row[Impact], scene: Scene, settings: Settings, survey: Survey, hero: Hero, options: Options
) -> None:
    choose_hero(scene, hero)
    set_bars(match, scene, settings, survey, hero, options)
    list_options(match, impacts, scene, settings, survey, is_free(match, hero), options)


@kernel
def _is_under_way(hero: Hero, action: int) -> bool:
    if action >= Action.SKILL or action < Action.ATTACK:
        return action == Action.CARRY_ON
    return hero.orders.foe == target_in(hero, action) and hero.orders.slot == NOBODY


@kernel
def settle_on(
    match: Match,
    corners: Row[Corners],
    scene: Scene,
    settings: Settings,
    survey: Survey,
    hero: Hero,
    options: Options,
    main: int,
) -> int:
    """The action for a hero whose best option that takes time is `main`, or 0 if it has none.

    A step has room for one action, so an instant skill goes first unless that would leave the hero idle.
    """
    is_loose = is_free(match, hero) and hero.activity != Activity.CAST and hero.activity != Activity.ATTACK_SKILL
    if main == Action.CARRY_ON and is_loose:
        post = survey.posts[lane_of(hero.index)]
        main = (
            flee(match, corners, scene, settings.fleeing, survey, hero)
            if options.is_fleeing
            else go_to_post(hero, post)
        )
    instant = best_option(options, True)
    if instant != NOBODY and (hero.is_moving or hero.activity == Activity.SWING or _is_under_way(hero, main)):
        return options.of[instant].action
    return main


@kernel
def choose_action(
    match: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    scene: Scene,
    settings: Settings,
    survey: Survey,
    hero: Hero,
) -> int:
    if not (is_free(match, hero) or usable_slots(match, hero) & hero.bar.instants):
        return Action.CARRY_ON
    options = scratch(Options)
    weigh_options(match, impacts, scene, settings, survey, hero, options)
    best = best_option(options, False)
    main = options.of[best].action if best != NOBODY else Action.CARRY_ON
    return settle_on(match, corners, scene, settings, survey, hero, options, main)


@inlined
def _choose_for_team(
    match: Match,
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Settings,
    team: int,
    own: int,
    coming: int,
    choice: Choice,
) -> None:
    """`coming` has a bit for each hero of the next match that is to be warmed meanwhile."""
    scene, survey = scratch(Scene), scratch(Survey)
    warm_states(match, coming & FIRST_THIRD)
    stage(match, scene)
    warm_states(match, coming & SECOND_THIRD)
    measure_walks(match, corners, scene, team, survey.walks)
    take_survey(match, scene, settings, team, survey)
    warm_states(match, coming & LAST_THIRD)
    assign_posts(match, scene, settings, team, own, blank(Orders), survey)
    for lane in range(TEAM_SIZE):
        warm_skills(match, share_of(coming, lane))
        hero = match.heroes[team * TEAM_SIZE + lane]
        if own & (1 << lane) and hero.is_alive:
            choice.actions[lane] = choose_action(match, impacts, corners, scene, settings, survey, hero)


@entry
def choose_actions(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Row[Settings],
    team: int,
    own: int,
    choices: Row[Choice],
) -> None:
    """`own` has a bit for each of the team's heroes that the policy controls."""
    coming = WHOLE_MATCH * outgrows_caches(matches)
    for number in range(first, end):
        if not matches[number].is_over:
            _choose_for_team(
                matches[number], impacts, corners, settings[number % len(settings)], team, own, coming, choices[number]
            )


@entry
def choose_actions_in_fog(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    corners: Row[Corners],
    settings: Row[Settings],
    team: int,
    own: int,
    choices: Row[Choice],
) -> None:
    """Changes only the team's memory."""
    belief = scratch(Match)
    for number in range(first, end):
        if not matches[number].is_over:
            believe(matches[number], corners, team, belief)
            _choose_for_team(belief, impacts, corners, settings[number % len(settings)], team, own, 0, choices[number])
            act_on_belief(matches[number], corners, belief, team, choices[number])
