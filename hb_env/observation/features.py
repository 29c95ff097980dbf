"""Filling in the records of `layout.py`."""

from typing import Annotated

from hb_env.components.scene import Scene
from hb_env.engine.casting import activation_time, aftercast_time
from hb_env.engine.geometry import ally_lane, facing, heroes_of, is_near_spawn, lane_of, shrine_seen_as
from hb_env.engine.orders import energy_cost
from hb_env.engine.shrines import stands_on
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import HEROES, NOBODY, SHRINES, TEAM_SIZE, Activity, Flag, Status, Target, Walk
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import equal, lanes, most, only, permuted, root, total
from hb_env.jit.memory import bound, clear
from hb_env.jit.records import Lanes, Row, i32, record
from hb_env.observation.layout import Bearings, Board, Flags, HeroView, SlotView, View
from hb_env.observation.staging import CASTING_RANGE, aim_of

_SPAWN, _FOE_SPAWN, _DESTINATION = range(SHRINES, SHRINES + 3)

# What each feature shows as 1.
_SHRINE_PIPS = 2.0
_SPEED = 2.0
_ARMOUR = 120.0
_COUNT = 4.0
_CAST_S = 3.0
_RECHARGE_S = 30.0
ENERGY_SHOWN = 25.0
_STRIKES = 10.0


@record
class Places:
    x: Lanes
    y: Lanes
    exists: Lanes


@record
class Outlook:
    """What the heroes of one team all see alike, worked out once."""

    board: Board
    heroes: Annotated[Row[HeroView], HEROES]
    places: Annotated[Row[Places], 2]
    flags: Flags
    foe_aims: Lanes
    ally_order: Annotated[Row[i32], TEAM_SIZE]
    """The lanes of the allies, as the hero being observed counts them."""


@inlined
def fill_board(match: Match, scene: Scene, team: int, board: Board) -> None:
    rules, own, foes, standing = match.rules, match.teams[team], match.teams[1 - team], board.match
    standing.clock = match.time / rules.clock_s
    standing.points = float(own.points) / float(rules.points_to_win)
    standing.foe_points = float(foes.points) / float(rules.points_to_win)
    standing.morale, standing.foe_morale = own.morale / rules.morale_s, foes.morale / rules.morale_s
    for number in range(SHRINES):
        shrine, view = match.shrines[shrine_seen_as(team, number)], board.shrines[number]
        site, allies, others = match.arena.sites[shrine_seen_as(team, number)], scene.sides[team], scene.sides[1 - team]
        view.pips, share = site.pips / _SHRINE_PIPS, float(site.pips > 0.0) / float(TEAM_SIZE)
        view.allies_on = share * total(stands_on(rules, site, allies.x, allies.y, allies.alive))
        view.foes_on = share * total(stands_on(rules, site, others.x, others.y, others.alive))
        view.meter = shrine.meter_s * facing(team) / rules.capture_s
        view.owner = 0.0 if shrine.owner == NOBODY else facing(shrine.owner ^ team)
    bound(board)


@inlined
def _fill_hero(match: Match, scene: Scene, hero: Hero, view: HeroView) -> None:
    clear(view)
    side, lane, traits, rules = scene.sides[hero.team], lane_of(hero.index), hero.traits, match.rules
    view.weapon_range = hero.kit.reach * (1.0 / CASTING_RANGE)
    view.spell_share, view.support_share = hero.kit.spell_share, hero.kit.support_share
    if not hero.is_alive:
        view.returns_in = float(hero.kit.health > 0.0) * (hero.returns_at - match.time) / (rules.respawn_s + 1.0)
        return
    view.x, view.y = hero.x / match.arena.half_width, hero.y / match.arena.half_height
    pace = float(hero.is_moving) / (rules.run_speed * rules.tick_s)
    view.heading_x, view.heading_y = hero.step_x * pace, hero.step_y * pace
    view.alive, view.health, view.energy = 1.0, hero.health / traits.max_health, hero.energy / side.max_energy[lane]
    view.health_pips, view.speed = side.pips[lane] / max(rules.most_pips, 1.0), traits.speed * (1.0 / _SPEED)
    view.armour, view.block = traits.armour * (1.0 / _ARMOUR), 1.0 - traits.attack_unblocked
    view.conditions, view.hexes = side.conditions[lane] / _COUNT, side.hexes[lane] / _COUNT
    view.enchantments = side.enchantments[lane] / _COUNT
    view.attackers = (side.attackers[lane] + side.casters[lane]) / _COUNT
    status = side.status.of[lane]
    view.using_skill = float(status & Status.USING_SKILL != 0) * side.busy_s[lane] * (1.0 / _CAST_S)
    view.attacking, view.knocked_down = float(status & Status.ATTACKING != 0), float(status & Status.KNOCKED_DOWN != 0)


@inlined
def fill_heroes(match: Match, scene: Scene, views: Row[HeroView]) -> None:
    """From red's side."""
    for hero in match.heroes:
        _fill_hero(match, scene, hero, views[hero.index])
    for view in views:
        bound(view)


@kernel
def _set_place(outlook: Outlook, number: int, x: float, y: float, exists: bool) -> None:
    places, lane = outlook.places[number // TEAM_SIZE], number % TEAM_SIZE
    places.x[lane], places.y[lane], places.exists[lane] = x, y, float(exists)


@kernel
def _flag_height(hero: Hero) -> float:
    return float(hero.flag) / float(Flag.PLACED)


@inlined
def take_side(match: Match, scene: Scene, team: int, outlook: Outlook) -> None:
    """Turns the heroes of the outlook, which are seen from red's side at first, and fills in the rest."""
    turn, arena = facing(team), match.arena
    fill_board(match, scene, team, outlook.board)
    if team:
        for view in outlook.heroes:
            view.x, view.y, view.heading_x, view.heading_y = -view.x, -view.y, -view.heading_x, -view.heading_y
    for number in range(SHRINES):
        site = arena.sites[shrine_seen_as(team, number)]
        _set_place(outlook, number, site.x, site.y, site.pips > 0.0)
    _set_place(outlook, _SPAWN, arena.spawn_x * turn, arena.spawn_y * turn, True)
    _set_place(outlook, _FOE_SPAWN, -arena.spawn_x * turn, -arena.spawn_y * turn, True)
    _set_place(outlook, _DESTINATION, 0.0, 0.0, False)
    a, b, c, d = heroes_of(match, team)
    flags = outlook.flags
    flags.flag = lanes(_flag_height(a), _flag_height(b), _flag_height(c), _flag_height(d))
    flags.flag_x = lanes(a.flag_x, b.flag_x, c.flag_x, d.flag_x) * turn / arena.half_width
    flags.flag_y = lanes(a.flag_y, b.flag_y, c.flag_y, d.flag_y) * turn / arena.half_height
    a, b, c, d = heroes_of(match, 1 - team)
    outlook.foe_aims = lanes(float(aim_of(a)), float(aim_of(b)), float(aim_of(c)), float(aim_of(d)))


@kernel
def _fill_bearings(hero: Hero, x: Lanes, y: Lanes, exists: Lanes, bearings: Bearings) -> None:
    east, north = x - hero.x, y - hero.y
    gap = root(east * east + north * north)
    scale = exists * facing(hero.team) / (gap + 1.0)
    bearings.east, bearings.north, bearings.distance = east * scale, north * scale, exists * gap / (gap + CASTING_RANGE)


@inlined
def fill_slot(match: Match, hero: Hero, slot: int, is_usable: bool, view: SlotView) -> None:
    skill = hero.kit.slots[slot]
    view.usable = float(is_usable)
    view.recharge_left = min(max(hero.ready_at[slot] - match.time, 0.0) * (1.0 / _RECHARGE_S), 1.0)
    view.adrenaline_missing = min((skill.adrenaline - hero.adrenaline[slot]) * (1.0 / _STRIKES), 1.0)
    view.target = float(int(skill.target == Target.FOE) - int(skill.target > Target.FOE))
    view.energy = min(energy_cost(hero, skill) * (1.0 / ENERGY_SHOWN), 1.0)
    busy_s = activation_time(match.rules, hero, skill) + aftercast_time(match.rules, skill)
    view.time = min(busy_s * (1.0 / _CAST_S), 1.0)
    view.recharge = min(skill.recharge_s * (1.0 / _RECHARGE_S), 1.0)
    view.range = min(skill.reach * (1.0 / CASTING_RANGE), 1.0)


@inlined
def _fill_places(outlook: Outlook, hero: Hero, view: View) -> None:
    """The last place is the hero's own destination."""
    orders, is_bound = hero.orders, float(hero.orders.walk == Walk.PLACE)
    for half in range(2):
        places, destination = outlook.places[half], only(_DESTINATION - half * TEAM_SIZE) * is_bound
        x, y, exists = places.x + destination * orders.x, places.y + destination * orders.y, places.exists + destination
        _fill_bearings(hero, x, y, exists, view.to_places[half])
        view.intent.walking_to[half] = equal(x, orders.x) * equal(y, orders.y) * exists * is_bound
        view.intent.ordered[half] = most(only(hero.slot - half * TEAM_SIZE), only(orders.slot - half * TEAM_SIZE))


@inlined
def fill_view(match: Match, scene: Scene, outlook: Outlook, hero: Hero, view: View) -> None:
    """All but the slots and their channels."""
    lane, first_ally, orders = lane_of(hero.index), hero.team * TEAM_SIZE, hero.orders
    own, foes, order = scene.sides[hero.team], scene.sides[1 - hero.team], outlook.ally_order
    view.board = outlook.board
    for number in range(TEAM_SIZE):
        order[number] = ally_lane(lane, number)
        view.heroes[number] = outlook.heroes[first_ally + ally_lane(lane, number)]
        view.heroes[TEAM_SIZE + number] = outlook.heroes[TEAM_SIZE - first_ally + number]
    _fill_bearings(hero, permuted(own.x, order), permuted(own.y, order), permuted(own.alive, order), view.to_allies)
    _fill_bearings(hero, foes.x, foes.y, foes.alive, view.to_foes)
    _fill_places(outlook, hero, view)
    flags = outlook.flags
    view.flags.flag = permuted(flags.flag, order)
    view.flags.flag_x, view.flags.flag_y = permuted(flags.flag_x, order), permuted(flags.flag_y, order)
    view.aims.aims_at_me = equal(outlook.foe_aims, float(hero.index))
    view.aims.is_my_target = only(aim_of(hero) - (TEAM_SIZE - first_ally))
    view.number = only(lane)
    view.orders.walking, view.orders.skill_waiting = float(orders.walk != Walk.NOWHERE), float(orders.slot != NOBODY)
    view.orders.busy = min(own.busy_s[lane] * (1.0 / _CAST_S), 1.0) * float(hero.activity != Activity.IDLE)
    view.orders.at_spawn = float(is_near_spawn(match, hero))
