"""When a hero runs from a fight, and the actions that walk it away or to its post."""

from hb_baselines.scripted.settings import Fleeing
from hb_baselines.scripted.survey import Post, Survey, dazed, lack, wounds
from hb_env.components.scene import Scene
from hb_env.engine.geometry import facing, is_near_spawn, lane_of, length
from hb_env.engine.orders import HEADING_X, HEADING_Y
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Arena, Corners
from hb_env.engine.terms import DIRECTIONS, NEVER, NOBODY, TEAM_SIZE, Action, Walk
from hb_env.engine.walls import slide
from hb_env.engine.ways import Fan, way_to, ways_from
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import kernel
from hb_env.jit.lanes import highest, least, total
from hb_env.jit.memory import scratch
from hb_env.jit.records import Row
from hb_env.observation.staging import gaps_to

_LOOK_AHEAD = 600.0
_DANGER_S = 5.0
_MARGIN = 100.0


@kernel
def gap_to_post(hero: Hero, post: Post) -> float:
    return length(post.x - hero.x, post.y - hero.y)


@kernel
def should_flee(match: Match, scene: Scene, weights: Fleeing, survey: Survey, hero: Hero) -> bool:
    lane, own = lane_of(hero.index), scene.sides[hero.team]
    post = survey.posts[lane]
    if survey.foes[lane] == 0.0 or post.action == Action.CARRY_ON or is_near_spawn(match, hero):
        return False
    fear = weights.base + weights.hurt * wounds(own)[lane] - weights.healer_near * survey.healers[lane]
    fear += weights.outnumbered * (survey.foes[lane] - survey.friends[lane])
    fear += weights.under_fire * min(own.incoming[lane] * _DANGER_S / max(hero.health, 1.0), 1.0)
    fear += weights.hunted * survey.support[hero.team][lane] * own.attackers[lane]
    fear += weights.fleeing * float(hero.orders.walk == Walk.HEADING)
    fear += (weights.dazed * dazed(own) * least(own.attackers, 1.0) + weights.drained * lack(own))[lane]
    foes, gaps = abreast(match.heroes, (1 - hero.team) * TEAM_SIZE), survey.walks.heroes[hero.index].to[1 - hero.team]
    threats = total(foes.is_alive * (gaps <= foes.kit.reach + _MARGIN))
    fear += threats * (weights.exposed * survey.support[hero.team][lane] + weights.caster * own.spell_share[lane])
    return post.is_retreat or fear > weights.on_shrine * post.need * float(gap_to_post(hero, post) <= post.radius)


@kernel
def _ahead(arena: Arena, hero: Hero, direction: int, gap: float) -> tuple[float, float]:
    """Where a walk in one direction would end."""
    east, north = HEADING_X[direction] * facing(hero.team) * gap, HEADING_Y[direction] * facing(hero.team) * gap
    if arena.wall_count:
        east, north = slide(arena, hero.x, hero.y, east, north)
    x = min(max(hero.x + east, -arena.half_width), arena.half_width)
    return x, min(max(hero.y + north, -arena.half_height), arena.half_height)


@kernel
def flee(match: Match, corners: Row[Corners], scene: Scene, weights: Fleeing, survey: Survey, hero: Hero) -> int:
    """The direction that leads furthest from foes, and nearest to home and to allies."""
    arena, turn, own, foes = match.arena, facing(hero.team), scene.sides[hero.team], scene.sides[1 - hero.team]
    allies = (survey.power[hero.team] + weights.to_healer * survey.support[hero.team]) * (1.0 - scene.is_caster)
    best, chosen, home, post = -NEVER, 0, scratch(Fan), survey.posts[lane_of(hero.index)]
    ways_from(arena, corners, arena.spawn_x, arena.spawn_y, home)
    for direction in range(DIRECTIONS):
        x, y = _ahead(arena, hero, direction, _LOOK_AHEAD)
        safety = total(least(gaps_to(foes, x, y), weights.reach + _LOOK_AHEAD) * foes.alive)
        safety -= weights.to_spawn * way_to(arena, corners, x * turn, y * turn, arena.spawn_x, arena.spawn_y, home)[0]
        safety -= weights.to_allies * total(gaps_to(own, x, y) * allies) / max(highest(allies), 1.0)
        safety -= weights.to_post * length(post.x - x, post.y - y)
        if safety > best:
            best, chosen = safety, direction
    return Action.WALK + chosen


@kernel
def step_towards(arena: Arena, corners: Row[Corners], hero: Hero, x: float, y: float, stride: float) -> int:
    """The direction that leaves the shortest way to a place. One into a wall may do so, but would get nowhere."""
    turn, ways, shortest, chosen = facing(hero.team), scratch(Fan), NEVER, 0
    ways_from(arena, corners, x * turn, y * turn, ways)
    for direction in range(DIRECTIONS):
        to_x, to_y = _ahead(arena, hero, direction, stride)
        left = way_to(arena, corners, to_x * turn, to_y * turn, x * turn, y * turn, ways)[0]
        if left < shortest and length(to_x - hero.x, to_y - hero.y) > stride / 2.0:
            shortest, chosen = left, direction
    return Action.WALK + chosen


@kernel
def go_to_post(hero: Hero, post: Post) -> int:
    orders = hero.orders
    if post.action >= Action.ATTACK:
        return post.action
    if gap_to_post(hero, post) <= post.radius:
        is_drifting = orders.walk == Walk.HEADING or orders.foe != NOBODY or orders.slot != NOBODY
        is_leaving = orders.walk == Walk.PLACE and length(post.x - orders.x, post.y - orders.y) > post.radius
        return Action.STOP if is_drifting or is_leaving else Action.CARRY_ON
    return post.action
