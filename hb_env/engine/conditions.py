"""Putting conditions on heroes, and taking them off."""

from hb_env.engine.clock import time_in
from hb_env.engine.effects import mark_stale
from hb_env.engine.geometry import distance
from hb_env.engine.notices import notify, tell
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import CONDITIONS, NOBODY, Condition, Event, Status
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import kernel, outlined


@kernel
def conditions_of(hero: Hero) -> int:
    """A bit for each. Unlike the traits, it is up to date in the middle of a skill."""
    conditions = 0
    for condition in range(CONDITIONS):
        conditions |= int(hero.condition_until[condition] > 0.0) << condition
    return conditions


@outlined
def add_condition(match: Match, hero: Hero, origin: int, condition: int, duration_s: float) -> None:
    until = time_in(match, duration_s)
    if duration_s > 0.0 and until > hero.condition_until[condition] and not hero.traits.immunities >> condition & 1:
        if hero.condition_until[condition] == 0.0:
            notify(match, hero, Event.CONDITION_GAINED, NOBODY, hero.index, NOBODY, float(condition))
        match.conditions_applied += 1
        hero.condition_until[condition], hero.condition_origin[condition] = until, origin
        hero.condition_number[condition] = match.conditions_applied
        mark_stale(match, hero)


@kernel
def end_condition(match: Match, hero: Hero, condition: int) -> None:
    hero.condition_until[condition] = 0.0
    tell(match, hero, Event.CONDITION_LOST)
    mark_stale(match, hero)


@outlined
def newest_conditions(hero: Hero, among: int, count: int) -> int:
    """A bit for each of the newest `count` that it has, of those `among`."""
    left, chosen = conditions_of(hero) & among, 0
    while left and count > 0:
        newest = NOBODY
        for condition in each_bit(left):
            if newest == NOBODY or hero.condition_number[condition] > hero.condition_number[newest]:
                newest = condition
        left, chosen, count = left ^ 1 << newest, chosen | 1 << newest, count - 1
    return chosen


@kernel
def expire_conditions(match: Match, hero: Hero) -> None:
    for condition in each_bit(conditions_of(hero)):
        if hero.condition_until[condition] <= match.time:
            end_condition(match, hero, condition)


@kernel
def spread_disease(match: Match, hero: Hero) -> None:
    """To heroes of either team, for the time that it has left. Those who catch it pass it on from the next tick."""
    left_s, origin = hero.condition_until[Condition.DISEASE] - match.time, hero.condition_origin[Condition.DISEASE]
    for other in match.heroes:
        is_clean = other.is_alive and not other.traits.status & Status.DISEASE
        if is_clean and distance(hero, other) <= match.rules.disease_range:
            add_condition(match, other, origin, Condition.DISEASE, left_s)
