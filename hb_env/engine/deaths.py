"""Dying, and coming back."""

from hb_env.engine.activity import become, cancel, drop_aims
from hb_env.engine.adrenaline import lose_all_adrenaline
from hb_env.engine.clock import time_in
from hb_env.engine.geometry import facing
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import CONDITIONS, NOBODY, SLOTS, Activity, Walk
from hb_env.engine.traits import begin_traits, finish_traits
from hb_env.jit.compile import kernel


@kernel
def wipe(match: Match, hero: Hero) -> None:
    """Leaves a hero with no orders, effects, adrenaline or recharges."""
    become(hero, Activity.IDLE, match.time)
    orders = hero.orders
    orders.slot = orders.target = orders.instant_slot = orders.instant_target = orders.foe = NOBODY
    orders.walk, hero.is_moving, hero.effect_count = Walk.NOWHERE, False, 0
    hero.last_slot = hero.last_harmed_by = NOBODY
    lose_all_adrenaline(hero)
    for slot in range(SLOTS):
        hero.ready_at[slot] = 0.0
    for condition in range(CONDITIONS):
        hero.condition_until[condition] = 0.0
    begin_traits(match, hero)
    finish_traits(match, hero)


@kernel
def die(match: Match, hero: Hero) -> None:
    scorers = match.teams[1 - hero.team]
    scorers.points += match.rules.kill_points
    scorers.kill_points += match.rules.kill_points
    hero.tally.deaths += 1
    if hero.last_harmed_by != NOBODY:
        match.heroes[hero.last_harmed_by].tally.kills += 1
    cancel(match, hero)
    hero.is_alive, hero.health, hero.energy = False, 0.0, 0.0
    hero.returns_at = time_in(match, match.rules.respawn_s)
    wipe(match, hero)
    for other in match.heroes:
        drop_aims(match, other, 1 << hero.index)


@kernel
def spawn(match: Match, hero: Hero) -> None:
    hero.is_alive, hero.health, hero.energy = True, hero.kit.health, hero.kit.energy
    hero.x, hero.y = match.arena.spawn_x * facing(hero.team), match.arena.spawn_y * facing(hero.team)
    hero.fought_at = match.time
    hero.tally.spawn_health += hero.health
