"""Dying, and coming back."""

from hb_env.engine.activity import become, cancel, drop_aims
from hb_env.engine.adrenaline import lose_all_adrenaline
from hb_env.engine.clock import time_in
from hb_env.engine.geometry import distance, facing, lane_of
from hb_env.engine.state import REAPINGS, Hero, Match
from hb_env.engine.terms import CONDITIONS, NEVER, NOBODY, TEAM_SIZE, Activity, Chain, Walk
from hb_env.engine.traits import begin_traits, finish_traits
from hb_env.engine.vitals import restore_energy
from hb_env.jit.compile import kernel, outlined
from hb_env.jit.lanes import where


@outlined
def wipe(match: Match, hero: Hero) -> None:
    """Leaves a hero with no orders, effects, adrenaline, overcast or recharges, but for those that wait for morale."""
    become(hero, Activity.IDLE, match.time)
    orders = hero.orders
    orders.slot = orders.target = orders.instant_slot = orders.instant_target = orders.foe = NOBODY
    orders.walk, hero.is_moving, hero.has_jumped, hero.effect_count = Walk.NOWHERE, False, False, 0
    hero.last_slot = hero.last_harmed_by = NOBODY
    lose_all_adrenaline(hero)
    hero.ready_at = where(hero.bar.recharge_s < NEVER, 0.0, hero.ready_at)
    hero.overcast_until = hero.extra_health = 0.0
    for lane in range(TEAM_SIZE):
        hero.chains[lane] = Chain.NONE
    for condition in range(CONDITIONS):
        hero.condition_until[condition] = 0.0
    begin_traits(match, hero)
    finish_traits(match, hero)


@kernel
def _forget(match: Match, gone: Hero) -> None:
    """Whatever was aimed at a hero comes to nothing when it dies, or returns."""
    for hero in match.heroes:
        drop_aims(match, hero, 1 << gone.index)
        if hero.team != gone.team:
            hero.chains[lane_of(gone.index)] = Chain.NONE


@kernel
def _reap(match: Match, hero: Hero) -> None:
    for number in range(REAPINGS):
        if hero.reaps_at[number] <= match.time:
            hero.reaps_at[number] = time_in(match, match.rules.reaping_s)
            restore_energy(match, hero, hero.kit.reaping)
            return


@outlined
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
    _forget(match, hero)
    for position in range(match.zone_count):
        match.zones[position].inside &= ~(1 << hero.index)
    for other in match.heroes:
        if other.kit.reaping > 0.0 and other.health > 0.0 and distance(hero, other) <= match.rules.reaping_range:
            _reap(match, other)


@outlined
def rise(match: Match, hero: Hero, health: float, energy: float) -> None:
    """Where it fell."""
    hero.is_alive, hero.health, hero.energy = True, min(health, hero.kit.health), min(energy, hero.kit.energy)
    hero.fought_at = match.time
    hero.tally.spawn_health += hero.health
    _forget(match, hero)


@kernel
def spawn(match: Match, hero: Hero) -> None:
    rise(match, hero, hero.kit.health, hero.kit.energy)
    hero.x, hero.y = match.arena.spawn_x * facing(hero.team), match.arena.spawn_y * facing(hero.team)
