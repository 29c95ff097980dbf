"""The engine's entry points. Each works on matches `first` to `end`, so that threads can share a batch."""

from hb_env.engine.dice import derive
from hb_env.engine.geometry import facing, heroes_of
from hb_env.engine.orders import give_order, order_walk, takes_orders
from hb_env.engine.rewards import standing
from hb_env.engine.start import start_match
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Arena, Corners, Impact, Kit, Lineup, Point, Setup
from hb_env.engine.terms import ACTIONS, FIRST_EVALUATION_SEED, HEROES, Flag, Walk
from hb_env.engine.warming import outgrows_caches, step_needs
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import entry, kernel
from hb_env.jit.records import Row, f32, i8, i64
from hb_env.stepping.tick import run_step


@kernel
def _are_actions(actions: Row[i64]) -> bool:
    faults = 0
    for action in actions:
        faults += (action < 0) | (action >= ACTIONS)
    return faults == 0


@entry
def are_actions(actions: Row[i64]) -> bool:
    return _are_actions(actions)


@entry
def step_matches(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    corners: Row[Corners],
    actions: Row[i64],
    reward: int,
    rewards: Row[f32],
    done: Row[bool],
    outcomes: Row[i8],
) -> bool:
    """Returns False, having changed nothing, if any action of the whole batch is out of range."""
    if not _are_actions(actions):
        return False
    for number in range(first, end):
        match = matches[number]
        before = standing(match, reward)
        if not match.is_over:
            for hero in match.heroes:
                give_order(match, hero, actions[number * HEROES + hero.index])
            warms = outgrows_caches(matches) and number + 1 < end
            coming = step_needs(matches[number + 1], actions, (number + 1) * HEROES) if warms else 0
            run_step(match, impacts, corners, coming)
        gain = standing(match, reward) - before
        for hero in match.heroes:
            rewards[number * HEROES + hero.index] = gain * facing(hero.team) + 0.0
        done[number], outcomes[number] = match.is_over, match.outcome
    return True


@entry
def reset_matches(
    matches: Row[Match],
    chosen: Row[bool],
    setups: Row[Setup],
    arenas: Row[Arena],
    lineups: Row[Lineup],
    kits: Row[Kit],
) -> None:
    """`setups` has one for each match, or one for all."""
    for number in range(len(matches)):
        if chosen[number]:
            match = matches[number]
            match.seed = derive(match.seed, match.branch) & (FIRST_EVALUATION_SEED - 1) if match.branch else match.seed
            match.episode += 1
            start_match(match, setups[min(number, len(setups) - 1)], arenas, lineups, kits)


@entry
def derive_seeds(seed: int, seeds: Row[i64]) -> None:
    for number in range(len(seeds)):
        seeds[number] = derive(seed, number) & (FIRST_EVALUATION_SEED - 1)


@entry
def walk_heroes(matches: Row[Match], chosen: Row[bool], places: Row[Point]) -> None:
    for number in range(len(matches)):
        match = matches[number]
        for hero in match.heroes:
            row = number * HEROES + hero.index
            if chosen[row] and takes_orders(hero) and not match.is_over:
                order_walk(match, hero, Walk.PLACE, places[row].x, places[row].y)


@entry
def hide_dice(first: int, end: int, matches: Row[Match], impacts: Row[Impact], team: int) -> None:
    for number in range(first, end):
        match = matches[number]
        match.dice.state, match.teams[1 - team].policy_salt = derive(match.dice.state, match.tick), -1


@kernel
def _bring_order(match: Match, hero: Hero, copy: Hero) -> None:
    """Without a step, only `walk_heroes` changes orders."""
    old, new = hero.orders, copy.orders
    is_new = old.walk != new.walk or old.x != new.x or old.y != new.y or hero.activity != copy.activity
    if is_new and new.walk == Walk.PLACE and takes_orders(hero):
        order_walk(match, hero, Walk.PLACE, new.x, new.y)


@entry
def bring_orders(
    first: int, end: int, matches: Row[Match], impacts: Row[Impact], copies: Row[Match], heroes: int
) -> None:
    """Takes some heroes' flags, plans, memory and walks from copies. One left stepped or reset has none to give."""
    for number in range(first, end):
        match, copy = matches[number], copies[number]
        is_current = copy.tick == match.tick and copy.episode == match.episode and not match.is_over
        for index in each_bit(heroes if is_current else 0):
            hero, twin = match.heroes[index], copy.heroes[index]
            if hero.flag == Flag.FREE or hero.set_own_flag:
                hero.flag, hero.flag_x, hero.flag_y, hero.set_own_flag = twin.flag, twin.flag_x, twin.flag_y, True
            match.plans[index] = copy.plans[index]
            for foe in heroes_of(match, 1 - hero.team):
                match.sightings[foe.index] = copy.sightings[foe.index]
            _bring_order(match, hero, twin)
