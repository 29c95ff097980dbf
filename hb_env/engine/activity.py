"""What a hero is in the middle of, and the ways in which that is cut short."""

from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import NOBODY, Activity, Status
from hb_env.jit.compile import kernel


@kernel
def is_acting(hero: Hero) -> bool:
    return Activity.SWING <= hero.activity <= Activity.CAST


@kernel
def status_of(hero: Hero) -> int:
    status = hero.traits.status | (Status.MOVING if hero.is_moving else 0)
    if hero.activity == Activity.IDLE:
        is_between_swings = hero.orders.foe != NOBODY and not hero.is_moving
        return status | (Status.ATTACKING if is_between_swings else 0)
    if hero.activity == Activity.SWING:
        return status | Status.ATTACKING | Status.SWINGING
    if hero.activity == Activity.ATTACK_SKILL:
        return status | Status.ATTACKING | Status.USING_SKILL
    if hero.activity == Activity.CAST:
        return status | Status.USING_SKILL | (Status.CASTING_SPELL if hero.kit.slots[hero.slot].is_spell else 0)
    return status | (Status.KNOCKED_DOWN if hero.activity == Activity.KNOCKED_DOWN else 0)


@kernel
def become(hero: Hero, activity: int, until: float) -> None:
    hero.activity, hero.busy_until = activity, until
    hero.slot = hero.target = NOBODY


@kernel
def start_recharge(match: Match, hero: Hero, slot: int) -> None:
    hero.ready_at[slot] = max(hero.ready_at[slot], match.time + hero.kit.slots[slot].recharge_s)
    hero.last_slot = slot


@kernel
def cancel(match: Match, hero: Hero) -> None:
    """Stops a swing or a skill: its cost is lost, and no recharge starts."""
    if is_acting(hero):
        become(hero, Activity.IDLE, match.time)


@kernel
def interrupt(match: Match, hero: Hero) -> None:
    """Stops a swing or a skill: its cost is lost, and it recharges."""
    if hero.slot != NOBODY:
        start_recharge(match, hero, hero.slot)
    cancel(match, hero)


@kernel
def knock_down(match: Match, hero: Hero) -> None:
    """A hero that is down already is not kept down longer."""
    if hero.activity != Activity.KNOCKED_DOWN and not hero.traits.status & Status.STEADY:
        interrupt(match, hero)
        become(hero, Activity.KNOCKED_DOWN, match.time + match.rules.knock_down_s)
