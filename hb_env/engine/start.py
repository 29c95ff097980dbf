"""Setting a match up for its next episode."""

from hb_env.engine.adrenaline import gain_adrenaline
from hb_env.engine.bar import lay_out_bar
from hb_env.engine.clock import time_of
from hb_env.engine.conditions import add_condition
from hb_env.engine.deaths import spawn, wipe
from hb_env.engine.dice import below, derive, uniform
from hb_env.engine.movement import place
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Arena, Kit, Lineup, Setup, Start
from hb_env.engine.terms import CONDITIONS, HEROES, NEVER, NOBODY, SHRINES, SLOTS, TEAM_SIZE
from hb_env.engine.traits import begin_traits, finish_traits
from hb_env.jit.compile import kernel
from hb_env.jit.memory import clear, copy_to, scratch
from hb_env.jit.records import Row


@kernel
def _find_twins(match: Match, hero: Hero) -> None:
    first_ally = hero.team * TEAM_SIZE
    for skill in hero.kit.slots:
        twin = 0
        while match.heroes[first_ally + twin // SLOTS].kit.slots[twin % SLOTS].identity != skill.identity:
            twin += 1
        skill.twin = twin


@kernel
def _stage(match: Match, hero: Hero, start: Start) -> None:
    spawn(match, hero)
    jitter = match.rules.start_jitter
    east, north = jitter * (2.0 * uniform(match.dice) - 1.0), jitter * (2.0 * uniform(match.dice) - 1.0)
    place(match, hero, start.x if start.is_placed else hero.x + east, start.y if start.is_placed else hero.y + north)
    hero.health, hero.energy = min(hero.health, start.health), min(hero.energy, start.energy)
    gain_adrenaline(hero, start.adrenaline)
    for condition in range(CONDITIONS):
        add_condition(match, hero, NOBODY, condition, start.condition_s[condition])
    begin_traits(match, hero)
    finish_traits(match, hero)
    hero.tally.spawn_health, hero.tally.health_cut = hero.health, 0.0


@kernel
def _set_standing(match: Match, setup: Setup) -> None:
    match.tick = match.first_tick = setup.tick
    match.time, match.has_own_start = time_of(match, setup.tick), setup.is_own
    for team in range(2):
        match.teams[team].points = setup.points[team]
    for number in range(SHRINES):
        shrine, holder = match.shrines[number], setup.holders[number]
        shrine.owner = NOBODY if holder == 0 else int(holder < 0)
        shrine.meter_s = float(holder) * match.rules.capture_s


@kernel
def start_match(match: Match, setup: Setup, arenas: Row[Arena], lineups: Row[Lineup], kits: Row[Kit]) -> None:
    """Starts episode `match.episode` of `match.seed`, on an arena and with a lineup drawn from those given."""
    before = scratch(Match)
    copy_to(before, match)
    clear(match)
    match.seed, match.episode, match.dice.state = before.seed, before.episode, derive(before.seed, before.episode)
    match.rules, match.arena = setup.rules, arenas[below(match.dice, len(arenas))]
    lineup = lineups[below(match.dice, len(lineups))]
    _set_standing(match, setup)
    for index in range(HEROES):
        hero = match.heroes[index]
        hero.index, hero.team, hero.returns_at = index, index // TEAM_SIZE, NEVER
        keeps_party = match.teams[hero.team].has_own_party = before.teams[hero.team].has_own_party
        hero.kit = before.heroes[index].kit if keeps_party else kits[lineup.kits[index]]
        _find_twins(match, hero)
        lay_out_bar(match.rules, hero)
        wipe(match, hero)
    for hero in match.heroes:
        if hero.kit.health > 0.0:
            _stage(match, hero, setup.starts[hero.index])
    match.stale = 0
