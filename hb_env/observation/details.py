"""Filling in the records of `detail_layout.py`."""

import numpy as np

from hb_env.components.scene import Side
from hb_env.engine.effects import slot_of, source_of
from hb_env.engine.geometry import facing, heroes_of, lane_of, length, number_of_target
from hb_env.engine.orders import HEADING_X, HEADING_Y
from hb_env.engine.state import Hero, Match, Zone
from hb_env.engine.tables import Arena, Impact, Walls
from hb_env.engine.terms import (
    CHANNELS,
    CONDITIONS,
    GROUP,
    NEVER,
    NOBODY,
    SLOTS,
    TEAM_SIZE,
    Activity,
    Chain,
    EffectKind,
    Flag,
    SkillType,
    Target,
    Walk,
)
from hb_env.engine.vitals import overcast_of
from hb_env.engine.walls import SKIN, clearance, eight, spread_wall
from hb_env.jit.abreast import abreast, abreast_of
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import equal, join, lanes, least, most, only, only_of_eight, put_first, unit, where
from hb_env.jit.memory import bound, clear, copy_with_first, scratch
from hb_env.jit.records import Lanes, Lanes8, Row, f32
from hb_env.observation.detail_layout import BoxView, OrdersView, Surroundings, TeamDetails, ZoneView
from hb_env.observation.features import CAST_S, COUNT
from hb_env.observation.layout import FullView
from hb_env.observation.staging import CASTING_RANGE

_LASTING_S = 30.0
_by_slot = abreast_of(SLOTS)
_PER_EAST, _PER_NORTH = (1 / np.where(each, each, np.float32(1 / NEVER)) for each in (HEADING_X, HEADING_Y))
"""The length of a walk in each direction that gains 1 along the axis."""


@kernel
def fill_team_details(match: Match, impacts: Row[Impact], team: int, view: TeamDetails) -> None:
    heroes = abreast(match.heroes, team * TEAM_SIZE)
    clear(view)
    view.seen = heroes.kit.health > 0.0
    view.overcast = unit(overcast_of(match, heroes.overcast_until) / most(heroes.kit.energy, 1.0))
    a, b, c, d = heroes_of(match, team)
    for it in range(CONDITIONS):
        until = lanes(a.condition_until[it], b.condition_until[it], c.condition_until[it], d.condition_until[it])
        view.conditions[it] = unit((until - match.time) * (1.0 / _LASTING_S))
    for lane in range(TEAM_SIZE):
        hero = match.heroes[team * TEAM_SIZE + lane]
        for position in range(hero.effect_count):
            effect = hero.effects[position]
            longest = view.effects[effect.kind - EffectKind.OTHER]
            longest[lane] = max(longest[lane], min((effect.until - match.time) * (1.0 / _LASTING_S), 1.0))
        if hero.slot != NOBODY:
            skill = hero.kit.slots[hero.slot]
            view.casting_spell[lane], view.casting_target[lane] = float(skill.is_spell), hero.bar.hostility[hero.slot]
            for channel in range(CHANNELS):
                view.casting[channel][lane] = impacts[skill.impact].sizes[channel]


@inlined
def _keep(seen: Lanes, fields: Row[Lanes], kept: Row[Lanes]) -> None:
    for number in range(len(fields)):
        kept[number] = where(seen, fields[number], 0.0)


@kernel
def keep_seen(match: Match, team: int, every: TeamDetails, view: TeamDetails) -> None:
    """The details of those heroes that a viewer's copy of a match has."""
    view.seen = seen = abreast(match.heroes, team * TEAM_SIZE).kit.health > 0.0
    view.overcast, view.casting_spell = where(seen, every.overcast, 0.0), where(seen, every.casting_spell, 0.0)
    view.casting_target = where(seen, every.casting_target, 0.0)
    _keep(seen, every.casting, view.casting)
    _keep(seen, every.conditions, view.conditions)
    _keep(seen, every.effects, view.effects)


@kernel
def _nearness(gap: float) -> float:
    return gap / (gap + CASTING_RANGE)


@kernel
def _fill_zone(match: Match, team: int, x: float, y: float, zone: Zone, view: ZoneView) -> None:
    gap, turn = length(zone.x - x, zone.y - y), facing(team)
    view.east, view.north = (zone.x - x) * turn / (gap + 1.0), (zone.y - y) * turn / (gap + 1.0)
    view.distance, view.radius = _nearness(gap), _nearness(zone.radius)
    view.owner, view.works_on = facing(source_of(match, zone.effect).team) * turn, facing(zone.team) * turn
    view.is_trap = float(slot_of(match, zone.effect).type == SkillType.TRAP)
    view.time_left = min((zone.effect.until - match.time) * (1.0 / _LASTING_S), 1.0)


@kernel
def fill_zones(match: Match, team: int, x: float, y: float, views: Row[ZoneView]) -> None:
    left = (1 << match.zone_count) - 1
    for view in views:
        clear(view)
        nearest, least_gap = NOBODY, NEVER
        for position in each_bit(left):
            gap = length(match.zones[position].x - x, match.zones[position].y - y)
            if gap < least_gap:
                nearest, least_gap = position, gap
        if left:
            _fill_zone(match, team, x, y, match.zones[nearest], view)
            left ^= 1 << nearest


@inlined
def _by_direction(of: Row[f32]) -> Lanes8:
    return join(lanes(of[0], of[1], of[2], of[3]), lanes(of[4], of[5], of[6], of[7]))


@inlined
def _passage(box: Walls, x: float, y: float) -> tuple[Lanes8, Lanes8]:
    """After how far a walk in each direction enters a box, and leaves it. It misses if that is the wrong way round."""
    per_east, per_north = _by_direction(_PER_EAST), _by_direction(_PER_NORTH)
    west, east = (box.west - x) * per_east, (box.east - x) * per_east
    south, north = (box.south - y) * per_north, (box.north - y) * per_north
    return most(least(west, east), least(south, north)), least(most(west, east), most(south, north))


@kernel
def _fill_room(arena: Arena, x: float, y: float, to_x: Lanes8, to_y: Lanes8, view: Surroundings) -> None:
    """With all places as the hero's own side sees them."""
    box, gaps = scratch(Walls), eight(NEVER)
    box.east, box.north = eight(arena.half_width + SKIN), eight(arena.half_height + SKIN)
    box.west, box.south = -box.east, -box.north
    room = _passage(box, x, y)[1]
    for number in range(arena.wall_count):
        spread_wall(arena, number, box)
        enters, leaves = _passage(box, x, y)
        room = where(least(enters, leaves - enters) >= 0.0, least(room, enters), room)
        gaps = least(gaps, clearance(box, x, y, to_x, to_y))
    view.room, view.in_line = least(room * (1.0 / CASTING_RANGE), 1.0), gaps > 0.0


@kernel
def _chains(hero: Hero) -> Lanes:
    chains = hero.chains
    return lanes(float(chains[0]), float(chains[1]), float(chains[2]), float(chains[3])) / float(Chain.DUAL)


@kernel
def fill_details(match: Match, sides: Row[Side], teams: Row[TeamDetails], hero: Hero, view: FullView) -> None:
    """All that follows the features of `"utility"`."""
    lane, turn, own, foes = lane_of(hero.index), facing(hero.team), sides[hero.team], sides[1 - hero.team]
    copy_with_first(view.allies, teams[hero.team], lane)
    view.foes, around, rules = teams[1 - hero.team], view.surroundings, match.rules
    x, y = join(put_first(own.x, lane), foes.x), join(put_first(own.y, lane), foes.y)
    _fill_room(match.arena, hero.x * turn, hero.y * turn, x * turn, y * turn, around)
    around.in_line, around.chains = (
        around.in_line * join(put_first(own.alive, lane), foes.alive),
        _chains(hero) * foes.alive,
    )
    around.sight, around.shared_sight = _nearness(rules.sight) if rules.sight else 1.0, float(rules.shared_sight)
    skills, slots = _by_slot(hero.kit.slots, 0), view.slots
    slots.chain, slots.follows = skills.chain / float(Chain.DUAL), skills.follows / float(Chain.DUAL)
    slots.upkeep, slots.for_dead = least(skills.upkeep / COUNT, 1.0), equal(skills.target, Target.DEAD_ALLY)
    fill_zones(match, hero.team, hero.x, hero.y, view.zones)


@kernel
def _target(hero: Hero, target: int) -> Lanes:
    return only(NOBODY if target == NOBODY else number_of_target(hero.index, target))


@kernel
def fill_orders(match: Match, team: int, hero: Hero, view: OrdersView) -> None:
    orders, east, north = hero.orders, facing(team) / match.arena.half_width, facing(team) / match.arena.half_height
    view.to_place, view.in_direction = float(orders.walk == Walk.PLACE), float(orders.walk == Walk.HEADING)
    view.order_x = orders.x * (view.to_place * east + view.in_direction * facing(team))
    view.order_y = orders.y * (view.to_place * north + view.in_direction * facing(team))
    view.flag, view.flag_x, view.flag_y = float(hero.flag) / float(Flag.PLACED), hero.flag_x * east, hero.flag_y * north
    view.busy = (hero.busy_until - match.time) * (1.0 / CAST_S) * float(hero.activity != Activity.IDLE)
    view.attacks, view.chain = _target(hero, orders.foe), _chains(hero)
    view.waiting_slot, view.waiting_target = only_of_eight(orders.slot), _target(hero, orders.target)
    view.using_slot, view.using_target = only_of_eight(hero.slot), _target(hero, hero.target)
    bound(view)


@kernel
def fill_walls(arena: Arena, views: Row[BoxView]) -> None:
    """`views` must come zeroed. They are the same from either side."""
    count = 0
    for number in range(arena.wall_count):
        walls, lane = arena.walls[number // GROUP], number % GROUP
        x, y = (walls.west + walls.east)[lane] / 2.0, (walls.south + walls.north)[lane] / 2.0
        if x < 0.0 or (x == 0.0 and y <= 0.0):
            view, count = views[count], count + 1
            view.x, view.y = x / arena.half_width, y / arena.half_height
            view.width = (walls.east - walls.west)[lane] / (2.0 * arena.half_width)
            view.height = (walls.north - walls.south)[lane] / (2.0 * arena.half_height)
            bound(view)
