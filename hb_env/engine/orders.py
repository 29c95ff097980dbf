"""Which actions are legal, and the orders that they give."""

import math

import numpy as np

from hb_env.engine.activity import cancel
from hb_env.engine.bar import admits_target, is_instant
from hb_env.engine.flags import is_flagged, may_aim
from hb_env.engine.geometry import facing, is_among, shrine_seen_as, target_seen_as
from hb_env.engine.sight import unseen_by
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import NOBODY, SLOTS, TEAM_SIZE, Action, Activity, SkillType, Target, Walk
from hb_env.engine.walls import is_in_reach
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import bits_of, only_of_eight

_ROUNDING = 1e-3
"""Energy and adrenaline come in thirds and hundredths, whose sums fall a hair short of whole numbers."""
_WHOLE_BAR = (1 << SLOTS) - 1
_SLANT = math.sqrt(0.5)
HEADING_X = np.array([1, _SLANT, 0, -_SLANT, -1, -_SLANT, 0, _SLANT], np.float32)
HEADING_Y = np.roll(HEADING_X, 2)


@kernel
def takes_orders(hero: Hero) -> bool:
    return hero.is_alive & (hero.activity != Activity.KNOCKED_DOWN)


@kernel
def is_fallen(hero: Hero) -> bool:
    """Dead, and not merely missing from a small team."""
    return not hero.is_alive and hero.kit.health > 0.0


@inlined
def usable_slots(match: Match, hero: Hero) -> int:
    """A bit for each skill that the hero could order now, given a target."""
    bar = hero.bar
    able = bar.equipped & (_WHOLE_BAR if takes_orders(hero) else bar.stances if hero.is_alive else 0)
    ready = bits_of(hero.ready_at <= match.time) & ~bits_of(only_of_eight(hero.slot))
    paid = bits_of(bar.cost <= hero.energy + _ROUNDING) & bits_of(bar.adrenaline <= hero.adrenaline + _ROUNDING)
    return able & ready & paid


@inlined
def can_use(match: Match, hero: Hero, slot: int) -> bool:
    return usable_slots(match, hero) & (1 << slot) != 0


@kernel
def slot_in(action: int) -> int:
    return (action - Action.SKILL) // TEAM_SIZE


@kernel
def target_in(hero: Hero, action: int) -> int:
    """The hero at whom an attack or a skill action is aimed."""
    if action < Action.SKILL:
        return target_seen_as(hero.index, Target.FOE, action - Action.ATTACK)
    return target_seen_as(hero.index, hero.kit.slots[slot_in(action)].target, (action - Action.SKILL) % TEAM_SIZE)


@kernel
def keeps_to_flag(match: Match, hero: Hero, action: int) -> bool:
    """A flagged hero takes no order to walk, and aims only at what it can reach from its flag."""
    if action < Action.ATTACK:
        return action <= Action.STOP
    target = match.heroes[target_in(hero, action)]
    if action < Action.SKILL:
        return may_aim(match, hero, target, hero.kit.reach, False)
    skill = hero.kit.slots[slot_in(action)]
    return may_aim(match, hero, target, skill.reach, is_instant(skill))


@kernel
def is_legal(match: Match, hero: Hero, action: int) -> bool:
    if is_flagged(match, hero) and not keeps_to_flag(match, hero, action):
        return False
    if hero.unseen and action >= Action.ATTACK and is_among(target_in(hero, action), unseen_by(hero)):
        return False
    if action >= Action.SKILL:
        slot = slot_in(action)
        fits = admits_target(hero.kit.slots[slot].target, (action - Action.SKILL) % TEAM_SIZE)
        target = match.heroes[target_in(hero, action)]
        is_there = is_fallen(target) if hero.kit.slots[slot].target == Target.DEAD_ALLY else target.is_alive
        return fits and can_use(match, hero, slot) and is_there
    if action == Action.CARRY_ON or not takes_orders(hero):
        return action == Action.CARRY_ON
    if action >= Action.ATTACK:
        return match.heroes[target_in(hero, action)].is_alive
    return not Action.SHRINE <= action < Action.SPAWN or match.arena.sites[action - Action.SHRINE].pips > 0.0


@kernel
def order_walk(match: Match, hero: Hero, walk: int, x: float, y: float) -> None:
    cancel(match, hero)
    orders = hero.orders
    orders.slot = orders.target = orders.foe = NOBODY
    orders.walk, orders.x, orders.y = walk, x, y


@kernel
def order_attack(match: Match, hero: Hero, foe: int) -> None:
    if hero.activity == Activity.SWING and hero.target != foe:
        cancel(match, hero)
    orders = hero.orders
    orders.slot = orders.target = NOBODY
    orders.foe, orders.walk = foe, Walk.NOWHERE


@kernel
def order_skill(match: Match, hero: Hero, slot: int, target: int) -> None:
    skill, orders = hero.kit.slots[slot], hero.orders
    if is_instant(skill) and is_in_reach(match, hero, match.heroes[target], skill.reach):
        orders.instant_slot, orders.instant_target = slot, target
        match.instants |= 1 << hero.index
        return
    if hero.activity == Activity.SWING and skill.type != SkillType.ATTACK:
        cancel(match, hero)
    orders.slot, orders.target, orders.walk = slot, target, Walk.NOWHERE


@kernel
def give_order(match: Match, hero: Hero, action: int) -> None:
    """An illegal action counts as carrying on."""
    if action == Action.CARRY_ON or not is_legal(match, hero, action):
        return
    turn = facing(hero.team)
    if action >= Action.SKILL:
        order_skill(match, hero, slot_in(action), target_in(hero, action))
    elif action >= Action.ATTACK:
        order_attack(match, hero, target_in(hero, action))
    elif action == Action.SPAWN:
        order_walk(match, hero, Walk.PLACE, match.arena.spawn_x * turn, match.arena.spawn_y * turn)
    elif action >= Action.SHRINE:
        site = match.arena.sites[shrine_seen_as(hero.team, action - Action.SHRINE)]
        order_walk(match, hero, Walk.PLACE, site.x, site.y)
    elif action >= Action.WALK:
        direction = action - Action.WALK
        order_walk(match, hero, Walk.HEADING, HEADING_X[direction] * turn, HEADING_Y[direction] * turn)
    else:
        order_walk(match, hero, Walk.NOWHERE, 0.0, 0.0)
