"""Filling in the records of `layout.py`."""

from typing import Annotated

from hb_env.components.scene import Scene, Side
from hb_env.engine.geometry import facing, indices_of, lane_of, shrine_seen_as
from hb_env.engine.shrines import by_shrine, holders, visitors
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import NOBODY, SHRINES, TEAM_SIZE, Activity, Flag, Status, Walk
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import inlined
from hb_env.jit.lanes import (
    equal,
    has_bits,
    join,
    lanes_of,
    least,
    most,
    only,
    only_of_eight,
    put_first,
    root,
    spread,
)
from hb_env.jit.memory import bound, copy_with_first
from hb_env.jit.records import Lanes8, Row, i64, record
from hb_env.observation.layout import BarView, Bearings, Board, Flags, TeamView, View
from hb_env.observation.masks import open_walks
from hb_env.observation.staging import CASTING_RANGE

_SPAWN, _FOE_SPAWN, _DESTINATION = range(SHRINES, SHRINES + 3)

# What each feature shows as 1.
_SHRINE_PIPS = 2.0
_SPEED = 2.0
_ARMOUR = 120.0
COUNT = 4.0
CAST_S = 3.0
_RECHARGE_S = 30.0
ENERGY_SHOWN = 25.0
_STRIKES = 10.0


@record
class Outlook:
    """What the heroes of one team all see alike, worked out once."""

    teams: Annotated[Row[TeamView], 2]
    boards: Annotated[Row[Board], 2]
    place_x: Lanes8
    place_y: Lanes8
    place_exists: Lanes8
    flags: Flags
    walks: i64


@inlined
def fill_board(match: Match, board: Board) -> None:
    """From red's side."""
    rules, own, foes, standing = match.rules, match.teams[0], match.teams[1], board.match
    standing.clock = match.time / rules.clock_s
    standing.points = float(own.points) / float(rules.points_to_win)
    standing.foe_points = float(foes.points) / float(rules.points_to_win)
    standing.morale, standing.foe_morale = own.morale / rules.morale_s, foes.morale / rules.morale_s
    shrines, meter_s = by_shrine(board.shrines, 0), by_shrine(match.shrines, 0).meter_s
    shrines.pips = by_shrine(match.arena.sites, 0).pips / _SHRINE_PIPS
    shrines.meter, shrines.owner = meter_s / rules.capture_s, holders(match)
    shrines.allies_on, shrines.foes_on = visitors(match, 0) / float(TEAM_SIZE), visitors(match, 1) / float(TEAM_SIZE)
    bound(board)


@inlined
def fill_team(match: Match, side: Side, view: TeamView) -> None:
    """From red's side."""
    heroes, rules, alive = abreast(match.heroes, side.team * TEAM_SIZE), match.rules, spread(side.alive)
    view.alive, view.weapon_range = alive, heroes.kit.reach * (1.0 / CASTING_RANGE)
    view.spell_share, view.support_share = side.spell_share, heroes.kit.support_share
    view.returns_in = ((heroes.kit.health > 0.0) - alive) * (heroes.returns_at - match.time) / (rules.respawn_s + 1.0)
    view.x, view.y = alive * side.x / match.arena.half_width, alive * side.y / match.arena.half_height
    pace = has_bits(side.status.of, Status.MOVING) / (rules.run_speed * rules.tick_s)
    view.heading_x, view.heading_y = heroes.step_x * pace, heroes.step_y * pace
    view.health, view.energy = side.health / side.max_health, side.energy / side.max_energy
    view.health_pips, view.speed = alive * side.pips / max(rules.most_pips, 1.0), alive * side.speed * (1.0 / _SPEED)
    view.armour, view.block = alive * heroes.traits.armour * (1.0 / _ARMOUR), 1.0 - side.attack_unblocked
    view.conditions, view.hexes = side.conditions / COUNT, side.hexes / COUNT
    view.enchantments, view.attackers = side.enchantments / COUNT, (side.attackers + side.casters) / COUNT
    view.using_skill = has_bits(side.status.of, Status.USING_SKILL) * side.busy_s * (1.0 / CAST_S)
    view.attacking = has_bits(side.status.of, Status.ATTACKING)
    view.knocked_down = has_bits(side.status.of, Status.KNOCKED_DOWN)
    bound(view)


@inlined
def _turn_board(red: Board, blue: Board) -> None:
    seen, turned = red.match, blue.match
    turned.clock, turned.points, turned.foe_points = seen.clock, seen.foe_points, seen.points
    turned.morale, turned.foe_morale = seen.foe_morale, seen.morale
    for number in range(SHRINES):
        shrine, view = red.shrines[shrine_seen_as(1, number)], blue.shrines[number]
        view.pips, view.meter, view.owner = shrine.pips, -shrine.meter, -shrine.owner
        view.allies_on, view.foes_on = shrine.foes_on, shrine.allies_on


@inlined
def look_over(match: Match, scene: Scene, outlook: Outlook) -> None:
    """Fills in the outlook from red's side."""
    fill_board(match, outlook.boards[0])
    _turn_board(outlook.boards[0], outlook.boards[1])
    for team in range(2):
        fill_team(match, scene.sides[team], outlook.teams[team])
    sites, spawns = by_shrine(match.arena.sites, 0), only_of_eight(_SPAWN) - only_of_eight(_FOE_SPAWN)
    outlook.place_x, outlook.place_y = sites.x + spawns * match.arena.spawn_x, sites.y + spawns * match.arena.spawn_y
    outlook.place_exists, outlook.walks = (sites.pips > 0.0) + spawns * spawns, open_walks(match)


@inlined
def take_side(match: Match, team: int, outlook: Outlook) -> None:
    """Red's turn comes first, if at all. Arenas are symmetric, so blue's places are red's turned half round."""
    turn, arena = facing(team), match.arena
    outlook.place_x, outlook.place_y = outlook.place_x * turn, outlook.place_y * turn
    for view in outlook.teams:
        view.x, view.y = view.x * turn, view.y * turn
        view.heading_x, view.heading_y = view.heading_x * turn, view.heading_y * turn
    heroes, flags = abreast(match.heroes, team * TEAM_SIZE), outlook.flags
    flags.flag = heroes.flag / float(Flag.PLACED)
    flags.flag_x, flags.flag_y = heroes.flag_x * turn / arena.half_width, heroes.flag_y * turn / arena.half_height


@inlined
def _fill_bearings(hero: Hero, x: Lanes8, y: Lanes8, exists: Lanes8, bearings: Bearings) -> None:
    east, north = x - hero.x, y - hero.y
    gap = root(east * east + north * north)
    scale = exists * facing(hero.team) / (gap + 1.0)
    bearings.east, bearings.north, bearings.distance = east * scale, north * scale, exists * gap / (gap + CASTING_RANGE)


@inlined
def fill_bar(match: Match, hero: Hero, usable: int, view: BarView) -> None:
    bar = hero.bar
    view.usable, view.target = lanes_of(usable), bar.hostility
    view.recharge_left = least(most(hero.ready_at - match.time, 0.0) * (1.0 / _RECHARGE_S), 1.0)
    view.adrenaline_missing = least((bar.adrenaline - hero.adrenaline) * (1.0 / _STRIKES), 1.0)
    view.energy = least(bar.cost * (1.0 / ENERGY_SHOWN), 1.0)
    view.time = least((bar.activation_s + bar.aftercast_s) * (1.0 / CAST_S), 1.0)
    view.recharge = least(bar.recharge_s * (1.0 / _RECHARGE_S), 1.0)
    view.range = least(bar.reach * (1.0 / CASTING_RANGE), 1.0)


@inlined
def _fill_places(outlook: Outlook, hero: Hero, view: View) -> None:
    """The last place is the hero's own destination."""
    orders = hero.orders
    is_bound = float(orders.walk == Walk.PLACE)
    destination = only_of_eight(_DESTINATION) * is_bound
    x, y = outlook.place_x + destination * orders.x, outlook.place_y + destination * orders.y
    exists = outlook.place_exists + destination
    _fill_bearings(hero, x, y, exists, view.to_places)
    view.intent.walking_to = equal(x, orders.x) * equal(y, orders.y) * exists * is_bound


@inlined
def fill_view(scene: Scene, outlook: Outlook, hero: Hero, view: View) -> None:
    """All but the slots and their channels."""
    lane, team, orders = lane_of(hero.index), hero.team, hero.orders
    own, foes = scene.sides[team], scene.sides[1 - team]
    view.board, view.foes = outlook.boards[team], outlook.teams[1 - team]
    copy_with_first(view.allies, outlook.teams[team], lane)
    x, y = join(put_first(own.x, lane), foes.x), join(put_first(own.y, lane), foes.y)
    _fill_bearings(hero, x, y, join(put_first(own.alive, lane), foes.alive), view.to_heroes)
    _fill_places(outlook, hero, view)
    copy_with_first(view.flags, outlook.flags, lane)
    view.aims.aims_at_me = equal(foes.aim, float(hero.index))
    view.aims.is_my_target = equal(indices_of(1 - team), own.aim[lane])
    view.number = only(lane)
    view.orders.walking, view.orders.skill_waiting = float(orders.walk != Walk.NOWHERE), float(orders.slot != NOBODY)
    view.orders.busy = min(own.busy_s[lane] * (1.0 / CAST_S), 1.0) * float(hero.activity != Activity.IDLE)
    view.orders.at_spawn = own.at_spawn[lane]
    view.intent.ordered = most(only_of_eight(hero.slot), only_of_eight(orders.slot))
