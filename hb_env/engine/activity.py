"""What a hero is in the middle of, and the ways in which that is cut short."""

import numpy as np

from hb_env.engine.clock import time_in
from hb_env.engine.geometry import is_among
from hb_env.engine.notices import tell
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import NEVER, NOBODY, Activity, Event, Status
from hb_env.jit.compile import kernel

_SHOWN = {
    Activity.SWING: Status.ATTACKING | Status.SWINGING,
    Activity.ATTACK_SKILL: Status.ATTACKING | Status.USING_SKILL | Status.USING_ATTACK_SKILL,
    Activity.CAST: Status.USING_SKILL,
    Activity.KNOCKED_DOWN: Status.KNOCKED_DOWN,
}
_STATUS_WHILE = np.array([_SHOWN.get(activity, 0) for activity in Activity], np.int64)


@kernel
def is_acting(hero: Hero) -> bool:
    return (hero.activity >= Activity.SWING) & (hero.activity <= Activity.CAST)


@kernel
def status_of(hero: Hero) -> int:
    is_between_swings = (hero.activity == Activity.IDLE) & (hero.orders.foe != NOBODY) & (not hero.is_moving)
    casts_spell = (hero.activity == Activity.CAST) & hero.kit.slots[max(hero.slot, 0)].is_spell
    status = hero.traits.status | int(_STATUS_WHILE[hero.activity]) | Status.MOVING * hero.is_moving
    return status | Status.ATTACKING * is_between_swings | Status.CASTING_SPELL * casts_spell


@kernel
def become(hero: Hero, activity: int, until: float) -> None:
    hero.activity, hero.busy_until = activity, until
    hero.slot = hero.target = NOBODY


@kernel
def start_recharge(match: Match, hero: Hero, slot: int) -> None:
    hero.ready_at[slot] = max(hero.ready_at[slot], time_in(match, hero.bar.recharge_s[slot]))
    hero.last_slot = slot


@kernel
def cancel(match: Match, hero: Hero) -> None:
    """Stops a swing or a skill: its cost is lost, and no recharge starts."""
    if is_acting(hero):
        if hero.slot != NOBODY:
            hero.tally.skill_casts_lost[hero.slot] += 1
        become(hero, Activity.IDLE, match.time)


@kernel
def _break_off(match: Match, hero: Hero) -> None:
    """A skill that waits for morale is not used up."""
    if hero.slot != NOBODY and hero.kit.slots[hero.slot].recharge_s < NEVER:
        start_recharge(match, hero, hero.slot)
    elif hero.slot != NOBODY:
        hero.last_slot = hero.slot
    cancel(match, hero)


@kernel
def interrupt(match: Match, hero: Hero) -> None:
    """Stops a swing or a skill: its cost is lost, and it recharges."""
    if is_acting(hero) and hero.traits.status & Status.FIRM:
        tell(match, hero, Event.RESIST_INTERRUPT)
        hero.last_slot = NOBODY  # Or what would lock the stopped skill locks the one before.
    elif is_acting(hero):
        tell(match, hero, Event.INTERRUPTED)
        _break_off(match, hero)


@kernel
def knock_down(match: Match, hero: Hero, duration_s: float) -> None:
    """A hero that is down already is not kept down longer."""
    if hero.traits.status & Status.STEADY:
        tell(match, hero, Event.RESIST_KNOCK_DOWN)
    elif hero.activity != Activity.KNOCKED_DOWN:
        _break_off(match, hero)
        become(hero, Activity.KNOCKED_DOWN, time_in(match, duration_s))


@kernel
def aims_at(hero: Hero, heroes: int) -> bool:
    """Whether it acts, or is ordered to act, on any of some heroes, given as bits."""
    return is_among(hero.target, heroes) | is_among(hero.orders.target, heroes) | is_among(hero.orders.foe, heroes)


@kernel
def drop_aims(match: Match, hero: Hero, gone: int) -> None:
    """Ends what it does, or is ordered to do, to any of some heroes."""
    if is_among(hero.target, gone):
        cancel(match, hero)
    if is_among(hero.orders.target, gone):
        hero.orders.slot = hero.orders.target = NOBODY
    if is_among(hero.orders.instant_target, gone):
        hero.orders.instant_slot = hero.orders.instant_target = NOBODY
    if is_among(hero.orders.foe, gone):
        hero.orders.foe = NOBODY
