"""Action masks, built as one bit for each action from the engine's own tests."""

from hb_env.engine.geometry import ally_lane, heroes_of, lane_of
from hb_env.engine.orders import admits_target, can_use, takes_orders
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import SHRINES, SLOTS, TEAM_SIZE, Action, Target
from hb_env.jit.compile import inlined, kernel

WHOLE_TEAM = (1 << TEAM_SIZE) - 1
_ALWAYS_OPEN = ((1 << Action.SHRINE) - 1) | (1 << Action.SPAWN)


@kernel
def _living(match: Match, team: int) -> int:
    a, b, c, d = heroes_of(match, team)
    return int(a.is_alive) | int(b.is_alive) << 1 | int(c.is_alive) << 2 | int(d.is_alive) << 3


@inlined
def legal_actions(match: Match, hero: Hero) -> int:
    if match.is_over or not hero.is_alive:
        return 1 << Action.CARRY_ON
    foes, by_lane, allies = _living(match, 1 - hero.team), _living(match, hero.team), 0
    for number in range(TEAM_SIZE):
        allies |= (by_lane >> ally_lane(lane_of(hero.index), number) & 1) << number
    legal = _ALWAYS_OPEN | foes << Action.ATTACK
    for number in range(SHRINES):
        legal |= int(match.arena.sites[number].pips > 0.0) << (Action.SHRINE + number)
    if not takes_orders(hero):
        legal = 1 << Action.CARRY_ON
    for slot in range(SLOTS):
        kind = hero.kit.slots[slot].target
        admitted = int(admits_target(kind, 0)) | int(admits_target(kind, 1)) * (WHOLE_TEAM - 1)
        targets = (foes if kind == Target.FOE else allies) & admitted
        legal |= targets * int(can_use(match, hero, slot)) << (Action.SKILL + slot * TEAM_SIZE)
    return legal


@kernel
def legal_targets(legal: int, slot: int) -> int:
    return legal >> (Action.SKILL + slot * TEAM_SIZE) & WHOLE_TEAM
