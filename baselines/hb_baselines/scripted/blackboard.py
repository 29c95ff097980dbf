"""A team's blackboard, `match.plans`, and the copy of a match in which a planner imagines the future."""

from hb_env.engine.activity import cancel
from hb_env.engine.copies import copy_match
from hb_env.engine.dice import Dice
from hb_env.engine.geometry import heroes_of, lane_of, length
from hb_env.engine.orders import give_order, slot_in, target_in
from hb_env.engine.state import PLAN_STEPS, Hero, Match, Plan
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import NOBODY, TEAM_SIZE, Action, Flag, Target, Walk
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import only, spread
from hb_env.jit.memory import clear
from hb_env.jit.records import Lanes, Row
from hb_env.observation.staging import aim_of
from hb_env.stepping.tick import tick


@kernel
def erase_steps(plan: Plan) -> None:
    for step in range(PLAN_STEPS):
        plan.actions[step], plan.starts_at[step] = Action.CARRY_ON, 0.0


@kernel
def _hide_intentions(match: Match, foe: Hero) -> None:
    """Leaves what anyone can see: what it is doing, whom it attacks, and which way it is heading."""
    orders, pace = foe.orders, length(foe.step_x, foe.step_y)
    clear(match.plans[foe.index])
    clear(foe.stretch)
    foe.flag, foe.flag_x, foe.flag_y, orders.slot, orders.target = Flag.FREE, 0.0, 0.0, NOBODY, NOBODY
    orders.walk, orders.x, orders.y = Walk.NOWHERE, 0.0, 0.0
    if foe.is_moving and orders.foe == NOBODY and pace > 0.0:
        orders.walk, orders.x, orders.y = Walk.HEADING, foe.step_x / pace, foe.step_y / pace


@kernel
def imagine(match: Match, team: int, dice: Dice, future: Match) -> None:
    """Makes `future` a copy with the policy's dice in place of the real ones, and without the foes' plans."""
    copy_match(future, match)
    future.dice = dice
    for foe in heroes_of(future, 1 - team):
        _hide_intentions(future, foe)


@kernel
def _forget_allies(future: Match, hero: Hero) -> None:
    """For a planner without a blackboard: its allies' skills, planned or begun, are left out."""
    for ally in heroes_of(future, hero.team):
        if ally.index != hero.index:
            clear(future.plans[ally.index])
            ally.orders.slot = ally.orders.target = NOBODY
            if ally.slot != NOBODY:
                cancel(future, ally)


@kernel
def imagine_for(match: Match, hero: Hero, shares_plans: bool, dice: Dice, future: Match) -> Hero:
    """The future as one hero knows it. Returns that hero's copy."""
    imagine(match, hero.team, dice, future)
    if not shares_plans:
        _forget_allies(future, hero)
    return future.heroes[hero.index]


@kernel
def tick_by_plans(future: Match, impacts: Row[Impact], corners: Row[Corners], team: int) -> None:
    """One tick, in which the team gives the orders that its blackboard has for now."""
    for hero in heroes_of(future, team):
        plan = future.plans[hero.index]
        for step in range(PLAN_STEPS):
            if abs(plan.starts_at[step] - future.time) < future.rules.tick_s / 2.0:
                give_order(future, hero, plan.actions[step])
    tick(future, impacts, corners, 0)


@kernel
def _planned_aim(match: Match, hero: Hero) -> int:
    plan = match.plans[hero.index]
    for step in range(PLAN_STEPS):
        action = plan.actions[step]
        is_hostile = action < Action.SKILL or hero.kit.slots[slot_in(action)].target == Target.FOE
        if action >= Action.ATTACK and is_hostile and plan.starts_at[step] >= match.time:
            return target_in(hero, action)
    return aim_of(hero)


@kernel
def planned_attackers(match: Match, hero: Hero) -> Lanes:
    """For each foe, how many of a hero's allies mean to harm it next."""
    attackers, first_foe = spread(0.0), (1 - hero.team) * TEAM_SIZE
    for ally in heroes_of(match, hero.team):
        attackers += only(_planned_aim(match, ally) - first_foe) * float(lane_of(ally.index) != lane_of(hero.index))
    return attackers
