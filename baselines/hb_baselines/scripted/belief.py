"""Playing in fog. A team remembers its foes, and thinks in a copy of the match that has them where it guesses."""

from typing import Annotated

from hb_baselines.scripted.footwork import step_towards
from hb_env.engine.bar import lay_out_bar
from hb_env.engine.clock import step_s
from hb_env.engine.copies import copy_match
from hb_env.engine.credit import origin_of
from hb_env.engine.deaths import wipe
from hb_env.engine.dice import Dice, derive, uniform
from hb_env.engine.geometry import facing, heroes_of, is_among, lane_of, length
from hb_env.engine.orders import target_in
from hb_env.engine.sight import is_watched, team_bits, unseen_by, unseen_by_team
from hb_env.engine.state import Hero, Match, Sighting
from hb_env.engine.tables import Corners
from hb_env.engine.terms import NEVER, NOBODY, SLOTS, TEAM_SIZE, Action, Activity
from hb_env.engine.veil import copy_all_but_slots, hide_from_team
from hb_env.engine.ways import Fan, way_to, ways_from
from hb_env.jit.compile import kernel
from hb_env.jit.memory import clear, scratch
from hb_env.jit.records import Row, i64, record

_GUESSES = 12
_HEAD_START_S = 1.0
"""How long a foe that has just vanished is taken to have run on."""
_RECOVERY_S = 40.0
"""In which an unseen foe is taken to regain all its health and energy."""


@record
class Choice:
    """A team's actions in one match."""

    actions: Annotated[Row[i64], TEAM_SIZE]


@kernel
def _note(match: Match, foe: Hero, sighting: Sighting) -> None:
    pace = _HEAD_START_S / match.rules.tick_s if foe.is_moving else 0.0
    sighting.is_kept = sighting.was_met = True
    sighting.x, sighting.y, sighting.run_x, sighting.run_y = foe.x, foe.y, foe.step_x * pace, foe.step_y * pace
    sighting.health, sighting.energy, sighting.time = foe.health, foe.energy, match.time
    sighting.returns_at = NEVER if foe.is_alive else foe.returns_at


@kernel
def _expect_at_spawn(match: Match, team: int, sighting: Sighting) -> None:
    sighting.is_kept, sighting.time, sighting.run_x, sighting.run_y = True, match.time, 0.0, 0.0
    sighting.x, sighting.y = match.arena.spawn_x * facing(team), match.arena.spawn_y * facing(team)
    sighting.health = sighting.energy = sighting.returns_at = NEVER


@kernel
def _guess_again(match: Match, corners: Row[Corners], team: int, lane: int, sighting: Sighting) -> None:
    """Straight on, if it was running and that is out of sight; else the nearest hiding place of a few that it could
    have reached. Going to look where the guess is, again and again, makes a search."""
    arena, turn, home, dice = match.arena, facing(team), scratch(Fan), scratch(Dice)
    ways_from(arena, corners, arena.spawn_x, arena.spawn_y, home)
    dice.state = derive(match.tick, lane)
    radius = min(match.rules.run_speed * (match.time - sighting.time + _HEAD_START_S), 2.0 * match.rules.sight)
    from_x, from_y, nearest = sighting.x * turn, sighting.y * turn, NEVER
    east, north = sighting.run_x * turn, sighting.run_y * turn
    for number in range(_GUESSES):
        x = min(max(from_x + east, -arena.half_width), arena.half_width)
        y = min(max(from_y + north, -arena.half_height), arena.half_height)
        gap = length(x - from_x, y - from_y) if number else 0.0
        is_hidden = gap < nearest and not is_watched(match, team_bits(team), x * turn, y * turn)
        if is_hidden and way_to(arena, corners, x, y, arena.spawn_x, arena.spawn_y, home)[0] < NEVER:
            sighting.x, sighting.y, nearest = x * turn, y * turn, gap
        east, north = radius * (2.0 * uniform(dice) - 1.0), radius * (2.0 * uniform(dice) - 1.0)


@kernel
def _forget_skills(belief: Match, foe: Hero) -> None:
    """But for those whose effects are in sight."""
    in_sight = 0
    for hero in belief.heroes:
        for position in range(hero.effect_count):
            in_sight |= 1 << hero.effects[position].origin
    for position in range(belief.zone_count):
        in_sight |= 1 << belief.zones[position].effect.origin
    for slot in range(SLOTS):
        if not in_sight >> origin_of(foe.index, slot) & 1:
            clear(foe.kit.slots[slot])
            foe.kit.slots[slot].identity = NOBODY


@kernel
def _conjure(belief: Match, foe: Hero, sighting: Sighting) -> None:
    """A foe that the team has never met is taken for its own hero of that number, without skills."""
    if sighting.was_met:
        lay_out_bar(belief.rules, foe)
    else:
        like = belief.heroes[foe.index ^ TEAM_SIZE]
        copy_all_but_slots(foe.kit, (like if like.kit.health > 0.0 else belief.heroes[like.team * TEAM_SIZE]).kit)
        _forget_skills(belief, foe)
    wipe(belief, foe)
    foe.x, foe.y, foe.returns_at = sighting.x, sighting.y, sighting.returns_at
    if sighting.returns_at >= NEVER:
        recovered = (belief.time - sighting.time) / _RECOVERY_S
        foe.health = min(sighting.health + recovered * foe.kit.health, foe.kit.health)
        foe.energy = min(sighting.energy + recovered * foe.kit.energy, foe.kit.energy)
        foe.is_alive, foe.fought_at = True, belief.time


@kernel
def believe(match: Match, corners: Row[Corners], team: int, belief: Match) -> None:
    """Brings the team's memory up to date, and makes `belief` a match without fog from that and what it sees."""
    copy_match(belief, match)
    hide_from_team(belief, team)
    unseen = unseen_by_team(belief, team)
    for foe in heroes_of(belief, 1 - team):
        sighting = match.sightings[foe.index]
        if not is_among(foe.index, unseen):
            _note(belief, foe, sighting)
            continue
        if not sighting.is_kept or sighting.returns_at <= belief.time:
            _expect_at_spawn(belief, foe.team, sighting)
        if is_watched(belief, team_bits(team), sighting.x, sighting.y):
            sighting.returns_at = NEVER  # If it lay dead there, it has been raised.
            sighting.health = max(sighting.health, 1.0)
            _guess_again(belief, corners, team, lane_of(foe.index), sighting)
        _conjure(belief, foe, sighting)
    belief.rules.sight = 0.0
    for hero in belief.heroes:
        hero.unseen = 0


@kernel
def _approach(match: Match, corners: Row[Corners], hero: Hero, target: Hero) -> int:
    if hero.activity == Activity.CAST or hero.activity == Activity.ATTACK_SKILL:
        return Action.CARRY_ON
    return step_towards(match.arena, corners, hero, target.x, target.y, match.rules.run_speed * step_s(match))


@kernel
def act_on_belief(match: Match, corners: Row[Corners], belief: Match, team: int, choice: Choice) -> None:
    """An action at a hero that the actor does not see becomes a step to where that one is believed to be."""
    for hero in heroes_of(match, team):
        action, match.plans[hero.index] = choice.actions[lane_of(hero.index)], belief.plans[hero.index]
        if action >= Action.ATTACK and is_among(target_in(hero, action), unseen_by(hero)):
            target = belief.heroes[target_in(hero, action)]
            choice.actions[lane_of(hero.index)] = _approach(match, corners, hero, target)
