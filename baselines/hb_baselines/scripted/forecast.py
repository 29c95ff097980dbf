"""The present as a hero of the planner expects it to be when an action that it begins now would land."""

from hb_baselines.scripted.blackboard import imagine_for, tick_by_plans
from hb_baselines.scripted.settings import Search
from hb_env.components.scene import Scene
from hb_env.engine.dice import Dice
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import CONDITIONS, TEAM_SIZE, Status
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import most, where
from hb_env.jit.memory import scratch
from hb_env.jit.records import Row
from hb_env.observation.staging import stage

_LASTING = Status.ANY_CONDITION | Status.HEXED | Status.ENCHANTED | Status.KNOCKED_DOWN | Status.STEADY


@kernel
def _expect(scene: Scene, later: Scene, team: int, dread: float) -> None:
    """Takes what lasts from a later scene. A foe that will die is left just alive, since a heal or a miss may save it.

    Only the share `dread` of an ally's coming wounds counts: scores already allow for the fire that it is under.
    """
    for side in scene.sides:
        then = later.sides[side.team]
        if side.team == team:
            share = where(then.health < side.health, dread, 1.0)
            side.health = side.alive * most(side.health + share * (then.health - side.health), 1.0)
            side.urgency += share * (then.urgency - side.urgency)
        else:
            side.health, side.urgency = side.alive * most(then.health, 1.0), then.urgency
        side.max_health, side.pips = most(then.max_health, side.health), then.pips
        side.conditions, side.hexes, side.enchantments = then.conditions, then.hexes, then.enchantments
        side.buffs, side.speed, side.degeneration = then.buffs, then.speed, then.degeneration
        for condition in range(CONDITIONS):
            side.condition_until[condition] = then.condition_until[condition]
        for lane in range(TEAM_SIZE):
            side.status.of[lane] = (side.status.of[lane] & ~_LASTING) | (then.status.of[lane] & _LASTING)


@kernel
def forecast(
    match: Match, impacts: Row[Impact], corners: Row[Corners], search: Search, hero: Hero, dice: Dice, scene: Scene
) -> None:
    """Brings into the scene what is under way, or planned on the blackboard."""
    future, later = scratch(Match), scratch(Scene)
    imagine_for(match, hero, search.shares_plans, dice, future)
    while future.time < match.time + search.forecast_s and not future.is_over:
        tick_by_plans(future, impacts, corners, hero.team)
    stage(future, later)
    _expect(scene, later, hero.team, search.dread)
