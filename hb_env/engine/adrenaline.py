"""Adrenaline: each skill that costs it has a pool of its own, counted in strikes."""

from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import SLOTS
from hb_env.jit.compile import kernel


@kernel
def gain_adrenaline(hero: Hero, strikes: float) -> None:
    for slot in range(SLOTS):
        hero.adrenaline[slot] = min(hero.adrenaline[slot] + strikes, hero.kit.slots[slot].adrenaline)


@kernel
def lose_all_adrenaline(hero: Hero) -> None:
    for slot in range(SLOTS):
        hero.adrenaline[slot] = 0.0


@kernel
def spend_adrenaline(match: Match, hero: Hero, used: int) -> None:
    for slot in range(SLOTS):
        hero.adrenaline[slot] = max(hero.adrenaline[slot] - match.rules.strikes_lost_on_use, 0.0)
    hero.adrenaline[used] = 0.0
