"""Starting and completing swings and skills."""

from hb_env.engine.activity import become, start_recharge, status_of
from hb_env.engine.adrenaline import lose_all_adrenaline, spend_adrenaline
from hb_env.engine.attacks import meets_needs
from hb_env.engine.bar import ranks_added
from hb_env.engine.clock import on_tick, time_in, time_of
from hb_env.engine.dice import happens
from hb_env.engine.flags import bind_orders, bind_step, is_flagged
from hb_env.engine.geometry import lane_of
from hb_env.engine.movement import follow_walk_order, head_for
from hb_env.engine.notices import notify
from hb_env.engine.orders import can_use
from hb_env.engine.state import Hero, Match, Use
from hb_env.engine.tables import Corners, Impact, Slot
from hb_env.engine.terms import NOBODY, Activity, Chain, Event, SkillType, Walk
from hb_env.engine.vitals import enter_combat
from hb_env.engine.walls import is_in_reach
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.memory import clear, scratch
from hb_env.jit.records import Row
from hb_env.stepping.parts import judge_tests, run_parts, tell_skill
from hb_env.stepping.settling import settle
from hb_env.stepping.striking import attack


@kernel
def _pay(match: Match, hero: Hero, slot: int, target: int) -> None:
    skill = hero.kit.slots[slot]
    hero.energy = max(hero.energy - hero.bar.cost[slot], 0.0)
    notify(match, hero, Event.SKILL_START, target, hero.index, slot, 0.0)
    notify(match, match.heroes[target], Event.AIMED_AT, hero.index, hero.index, slot, 0.0)
    if skill.is_spell:
        notify(match, hero, Event.SPELL_START, target, hero.index, slot, 0.0)
    if skill.adrenaline > 0.0:
        spend_adrenaline(match, hero, slot)
        notify(match, hero, Event.ADRENALINE_SKILL, target, hero.index, slot, 0.0)
    if skill.spends_all:
        lose_all_adrenaline(hero)


@kernel
def _start_attack(match: Match, hero: Hero, activity: int, duration_s: float, foe: int) -> None:
    """An attack that follows straight on another starts when that one ended, within the last tick."""
    follows_on = hero.busy_until > time_of(match, match.tick - 1)
    become(hero, activity, on_tick(match, (hero.busy_until if follows_on else match.time) + duration_s))
    hero.target = hero.orders.foe = foe
    hero.fought_at = match.time


@kernel
def _start_skill(match: Match, hero: Hero, slot: int, target: int) -> None:
    skill = hero.kit.slots[slot]
    duration_s = hero.bar.activation_s[slot]
    _pay(match, hero, slot, target)
    if skill.type == SkillType.ATTACK:
        _start_attack(match, hero, Activity.ATTACK_SKILL, duration_s, target)
    else:
        become(hero, Activity.CAST, time_in(match, duration_s))
    hero.slot, hero.target = slot, target


@kernel
def _reaches(match: Match, corners: Row[Corners], hero: Hero, target: Hero, reach: float) -> bool:
    """A hero that is out of range, or behind a wall, walks closer."""
    if is_in_reach(match, hero, target, reach):
        return True
    head_for(match, corners, hero, target.x, target.y)
    return False


@inlined
def _carry_out(match: Match, corners: Row[Corners], hero: Hero) -> None:
    orders = hero.orders
    if orders.slot != NOBODY:
        if can_use(match, hero, orders.slot):
            if _reaches(match, corners, hero, match.heroes[orders.target], hero.kit.slots[orders.slot].reach):
                _start_skill(match, hero, orders.slot, orders.target)
                orders.slot = orders.target = NOBODY
            return
        orders.slot = orders.target = NOBODY
    if orders.walk != Walk.NOWHERE:
        follow_walk_order(match, corners, hero)
    elif orders.foe != NOBODY and _reaches(match, corners, hero, match.heroes[orders.foe], hero.kit.reach):
        _start_attack(match, hero, Activity.SWING, hero.traits.swing_s, orders.foe)


@inlined
def follow_orders(match: Match, corners: Row[Corners], hero: Hero) -> None:
    """Lets an idle hero start an action or pick a step."""
    is_bound = hero.is_alive and is_flagged(match, hero)
    if is_bound:
        bind_orders(match, hero)
    _carry_out(match, corners, hero)
    if is_bound:
        bind_step(match, hero)


@kernel
def _begin_use(use: Use, hero: Hero, slot: int, target: int) -> None:
    clear(use)
    use.caster, use.slot, use.target, use.base_times = hero.index, slot, target, 1.0
    use.cause.actor, use.cause.slot = hero.index, slot


@kernel
def _reaches_target(match: Match, hero: Hero, skill: Slot, target: Hero) -> bool:
    if target.team == hero.team:
        return True
    enter_combat(match, hero, target)
    return not (skill.is_spell and happens(match.dice, 1.0 - target.traits.spell_unblocked))


@kernel
def _is_unmet(hero: Hero, skill: Slot, target: Hero) -> bool:
    has_needs = skill.follows != Chain.NONE or skill.needs != 0
    return has_needs and not meets_needs(skill, hero.chains[lane_of(target.index)], status_of(target))


@kernel
def _complete_skill(match: Match, impacts: Row[Impact], hero: Hero, slot: int, target: Hero) -> None:
    """A skill that fails has been paid for, but does nothing and need not recharge."""
    skill, use, ready_at = hero.kit.slots[slot], scratch(Use), hero.ready_at[slot]
    _begin_use(use, hero, slot, target.index)
    use.boost = ranks_added(hero, slot)
    impact = impacts[skill.impact + use.boost]
    judge_tests(match, use, impact, 0, impact.count, False)
    start_recharge(match, hero, slot)
    hero.tally.skill_uses[slot] += 1
    match.attempt.fails = _is_unmet(hero, skill, target)
    # Buffs hear of a skill before it works, so that one does not fire on the cast that brings it.
    notify(match, hero, Event.SKILL, target.index, hero.index, slot, 0.0)
    if skill.is_spell:
        notify(match, hero, Event.SPELL, target.index, hero.index, slot, 0.0)
    notify(match, target, Event.TARGETED, hero.index, hero.index, slot, 0.0)
    settle(match, impacts)
    if match.attempt.fails:
        hero.ready_at[slot] = ready_at
        return
    if impact.costs:
        run_parts(match, use, impact, 0, impact.costs)
    tell_skill(match, use, impact, Event.SKILL)
    if skill.type == SkillType.ATTACK:
        attack(match, impacts, use, impact)
    elif _reaches_target(match, hero, skill, target):
        run_parts(match, use, impact, impact.costs, impact.count)
    settle(match, impacts)


@kernel
def use_instant(match: Match, impacts: Row[Impact], hero: Hero) -> None:
    slot, target = hero.orders.instant_slot, hero.orders.instant_target
    hero.orders.instant_slot = hero.orders.instant_target = NOBODY
    if slot != NOBODY and can_use(match, hero, slot):
        _pay(match, hero, slot, target)
        _complete_skill(match, impacts, hero, slot, match.heroes[target])


@kernel
def complete_activity(match: Match, impacts: Row[Impact], hero: Hero) -> None:
    activity, slot, target = hero.activity, hero.slot, hero.target
    become(hero, Activity.IDLE, hero.busy_until)
    if activity == Activity.SWING:
        use = scratch(Use)
        _begin_use(use, hero, NOBODY, target)
        attack(match, impacts, use, impacts[0])
    elif slot != NOBODY:
        aftercast_s = hero.bar.aftercast_s[slot]
        if aftercast_s > 0.0:
            become(hero, Activity.AFTERCAST, time_in(match, aftercast_s))
        _complete_skill(match, impacts, hero, slot, match.heroes[target])
