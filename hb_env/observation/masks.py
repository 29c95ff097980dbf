"""Action masks, built as one bit for each action from the engine's own tests."""

from hb_env.engine.flags import is_flagged
from hb_env.engine.geometry import lane_of
from hb_env.engine.orders import keeps_to_flag, takes_orders, usable_slots
from hb_env.engine.sight import seen_of
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import SHRINES, SLOTS, TEAM_SIZE, Action
from hb_env.jit.abreast import abreast
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import bits_of, put_first
from hb_env.jit.records import Lanes

_ALWAYS_OPEN = ((1 << Action.SHRINE) - 1) | (1 << Action.SPAWN)
_FOR_EACH_SLOT = sum(1 << slot * TEAM_SIZE for slot in range(SLOTS))
"""Multiplying a team's bits by this repeats them for each slot."""


@kernel
def widen_bits(bits: int) -> int:
    """Makes four bits of each of eight."""
    bits = (bits | bits << 12) & 0x000F000F
    bits = (bits | bits << 6) & 0x03030303
    return ((bits | bits << 3) & 0x11111111) * 0xF


@kernel
def narrow_bits(bits: int) -> int:
    """Makes one bit of each of eight groups of four, set if any of them is."""
    bits |= bits >> 2
    bits = (bits | bits >> 1) & 0x11111111
    bits = (bits | bits >> 3) & 0x03030303
    bits = (bits | bits >> 6) & 0x000F000F
    return (bits | bits >> 12) & 0xFF


@inlined
def open_walks(match: Match) -> int:
    """The actions that need no target, which are the same for every hero."""
    walks = _ALWAYS_OPEN
    for number in range(SHRINES):
        walks |= int(match.arena.sites[number].pips > 0.0) << (Action.SHRINE + number)
    return walks


@kernel
def _kept_to_flag(match: Match, hero: Hero, actions: int) -> int:
    kept = 0
    for action in each_bit(actions):
        kept |= int(keeps_to_flag(match, hero, action)) << action
    return kept


@inlined
def actions_among(match: Match, hero: Hero, walks: int, living_allies: Lanes, living_foes: Lanes) -> int:
    if match.is_over:
        return 1 << Action.CARRY_ON
    allies, foes = bits_of(put_first(living_allies, lane_of(hero.index))), bits_of(living_foes)
    targets = (foes * _FOR_EACH_SLOT & hero.bar.foe_actions) | (allies * _FOR_EACH_SLOT & hero.bar.ally_actions)
    if hero.bar.dead_actions:
        present = abreast(match.heroes, hero.team * TEAM_SIZE).kit.health > 0.0
        fallen = bits_of(put_first(present * seen_of(hero, hero.team) - living_allies, lane_of(hero.index)))
        targets |= fallen * _FOR_EACH_SLOT & hero.bar.dead_actions
    plain = walks | foes << Action.ATTACK if takes_orders(hero) else 1 << Action.CARRY_ON
    actions = plain | (targets & widen_bits(usable_slots(match, hero))) << Action.SKILL
    return _kept_to_flag(match, hero, actions) if is_flagged(match, hero) else actions


@kernel
def legal_actions(match: Match, hero: Hero) -> int:
    allies, foes = abreast(match.heroes, hero.team * TEAM_SIZE), abreast(match.heroes, (1 - hero.team) * TEAM_SIZE)
    return actions_among(
        match,
        hero,
        open_walks(match),
        allies.is_alive * seen_of(hero, hero.team),
        foes.is_alive * seen_of(hero, 1 - hero.team),
    )


@kernel
def legal_slots(legal: int) -> int:
    """A bit for each slot that has a legal target."""
    return narrow_bits(legal >> Action.SKILL)
