"""The utility AI: each hero takes its best action now."""

from hb_baselines.scripted.footwork import flee, go_to_post
from hb_baselines.scripted.options import Options, best_option, list_options, set_bars
from hb_baselines.scripted.posts import Orders, assign_posts
from hb_baselines.scripted.settings import Settings
from hb_baselines.scripted.survey import Survey, take_survey
from hb_env.components.scene import Scene
from hb_env.engine.geometry import lane_of
from hb_env.engine.orders import takes_orders, target_in, usable_slots
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import NOBODY, TEAM_SIZE, WHOLE_MATCH, Action, Activity
from hb_env.engine.warming import outgrows_caches, share_of, warm_next
from hb_env.jit.compile import entry, kernel
from hb_env.jit.memory import blank, scratch
from hb_env.jit.records import Row, i64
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
    step_s = match.rules.tick_s * float(match.rules.ticks_per_step)
    return takes_orders(hero) and free_at(match, hero) < match.time + step_s - match.rules.tick_s / 2.0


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
    match: Match, scene: Scene, settings: Settings, survey: Survey, hero: Hero, options: Options, main: int
) -> int:
    """The action for a hero whose best option that takes time is `main`, or 0 if it has none.

    A step has room for one action, so an instant skill goes first unless that would leave the hero idle.
    """
    is_loose = is_free(match, hero) and hero.activity != Activity.CAST and hero.activity != Activity.ATTACK_SKILL
    if main == Action.CARRY_ON and is_loose:
        post = survey.posts[lane_of(hero.index)]
        main = flee(match, scene, settings.fleeing, survey, hero) if options.is_fleeing else go_to_post(hero, post)
    instant = best_option(options, True)
    if instant != NOBODY and (hero.is_moving or hero.activity == Activity.SWING or _is_under_way(hero, main)):
        return options.of[instant].action
    return main


@kernel
def choose_action(
    match: Match, impacts: Row[Impact], scene: Scene, settings: Settings, survey: Survey, hero: Hero
) -> int:
    if not (is_free(match, hero) or usable_slots(match, hero) & hero.bar.instants):
        return Action.CARRY_ON
    options = scratch(Options)
    weigh_options(match, impacts, scene, settings, survey, hero, options)
    best = best_option(options, False)
    main = options.of[best].action if best != NOBODY else Action.CARRY_ON
    return settle_on(match, scene, settings, survey, hero, options, main)


@entry
def choose_actions(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    settings: Row[Settings],
    team: int,
    own: int,
    actions: Row[i64],
) -> None:
    """`own` has a bit for each of the team's heroes that the policy controls."""
    scene, survey, no_orders = scratch(Scene), scratch(Survey), blank(Orders)
    for number in range(first, end):
        match = matches[number]
        if match.is_over:
            continue
        stage(match, scene)
        take_survey(match, scene, settings[0], team, survey)
        assign_posts(match, scene, settings[0], team, own, no_orders, survey)
        for lane in range(TEAM_SIZE):
            warm_next(match, share_of(WHOLE_MATCH * outgrows_caches(matches), lane))
            hero = match.heroes[team * TEAM_SIZE + lane]
            if own & (1 << lane) and hero.is_alive:
                actions[number * TEAM_SIZE + lane] = choose_action(match, impacts, scene, settings[0], survey, hero)
