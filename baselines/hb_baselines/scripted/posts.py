"""Sharing the shrines out among a team's heroes."""

from typing import Annotated

from hb_baselines.scripted.settings import Fighting, Posting, Settings, Strategy
from hb_baselines.scripted.survey import Post, Survey, presence, wounds
from hb_baselines.scripted.walks import Walks
from hb_env.components.scene import Scene, Side
from hb_env.engine.flags import INSIDE, Leash, find_leash, is_flagged
from hb_env.engine.geometry import facing, heroes_of, lane_of, shrine_seen_as
from hb_env.engine.state import Hero, Match
from hb_env.engine.terms import NEVER, NOBODY, SHRINES, TEAM_SIZE, Action, Walk
from hb_env.jit.abreast import abreast
from hb_env.jit.compile import inlined, kernel
from hb_env.jit.lanes import best_lane, equal, highest, lanes, least, most, only, spread, total, unit, where
from hb_env.jit.memory import scratch
from hb_env.jit.records import Lanes, Row, f32, i16, record
from hb_env.observation.staging import gaps_to

_SPAWN_RADIUS = 200.0
_WIDEST_EDGE = 1.5
HURRIED = 64


@record
class Orders:
    """The post that each of a team's heroes has been given, as `Post.action`, or 0 where it is left to choose."""

    posts: Annotated[Row[i16], TEAM_SIZE]
    """With `HURRIED` added for a hero that is not to stop and fight on its way."""


@record
class Prospect:
    """One shrine as a place to send heroes."""

    appeal: Lanes
    """What does not depend on where the others go."""
    near: Lanes
    stakes: Lanes
    foes: f32
    sent: f32
    """The power already posted there."""


@record
class Prospects:
    of: Annotated[Row[Prospect], SHRINES]


@kernel
def _place(post: Post, action: int, x: float, y: float, radius: float) -> None:
    post.action, post.x, post.y, post.radius, post.need = action, x, y, radius, 0.0
    post.is_retreat = post.is_hurried = False


@kernel
def set_post(match: Match, team: int, action: int, post: Post) -> None:
    turn, arena = facing(team), match.arena
    if action >= Action.ATTACK:
        foe = match.heroes[(1 - team) * TEAM_SIZE + action - Action.ATTACK]
        _place(post, action, foe.x, foe.y, NEVER)
    elif action == Action.SPAWN:
        _place(post, action, arena.spawn_x * turn, arena.spawn_y * turn, max(arena.spawn_radius / 2.0, _SPAWN_RADIUS))
    else:
        number = shrine_seen_as(team, action - Action.SHRINE)
        _place(post, action, arena.sites[number].x, arena.sites[number].y, match.rules.shrine_radius * INSIDE)


@kernel
def _bound_for(hero: Hero) -> tuple[float, float]:
    return (hero.orders.x, hero.orders.y) if hero.orders.walk == Walk.PLACE else (hero.x, hero.y)


@kernel
def _hold(match: Match, team: int, number: int) -> float:
    """A shrine's meter, from -1 where it is all the foes' to 1."""
    return match.shrines[number].meter_s * facing(team) / match.rules.capture_s


@inlined
def _decisive(match: Match, scene: Scene, walks: Walks, team: int, number: int) -> Lanes:
    """1 for each hero whose being in a ring, or not, changes which way the meter goes."""
    radius, gaps, hold = match.rules.shrine_radius, walks.shrines[number], _hold(match, team, number)
    inside = scene.sides[team].alive * (gaps.to[team] <= radius)
    lead = total(inside) - inside - total(scene.sides[1 - team].alive * (gaps.to[1 - team] <= radius))
    return where(equal(lead, 0.0), float(hold < 1.0), equal(lead, -1.0) * float(hold > -1.0))


@kernel
def _stake(match: Match, weights: Posting, team: int, number: int, foes: float, watchers: float) -> float:
    site, owner, hold = match.arena.sites[number], match.shrines[number].owner, _hold(match, team, number)
    if owner == team:
        need = weights.guard + weights.defend * max(min(foes, 1.0), 1.0 - hold) + weights.watched * min(watchers, 1.0)
    else:
        need = (weights.neutral + weights.progress * hold) if owner == NOBODY else weights.steal
    arena = match.arena
    homeward = (site.x * arena.spawn_x + site.y * arena.spawn_y) / max(
        arena.spawn_x * arena.spawn_x + arena.spawn_y * arena.spawn_y, 1.0
    )
    return need * (1.0 + weights.extra_pip * (site.pips - 1.0)) * (1.0 + weights.home * homeward * facing(team))


@inlined
def steps_of(match: Match, team: int) -> tuple[Lanes, Lanes]:
    """How far east and north each hero of a team has just walked."""
    heroes = abreast(match.heroes, team * TEAM_SIZE)
    return heroes.step_x * heroes.is_moving, heroes.step_y * heroes.is_moving


@inlined
def foreseen(match: Match, side: Side, walks: Walks, number: int, east: Lanes, north: Lanes, time_s: float) -> Lanes:
    """How far each hero of a side will be from a shrine, if it keeps on with these steps."""
    site, gaps = match.arena.sites[number], walks.shrines[number].to[side.team]
    closing = ((site.x - side.x) * east + (site.y - side.y) * north) / most(gaps, 1.0)
    return gaps - closing * (time_s / match.rules.tick_s)


@inlined
def _size_up(match: Match, scene: Scene, weights: Posting, survey: Survey, team: int, prospects: Prospects) -> None:
    own, (a, b, c, d), support = scene.sides[team], heroes_of(match, team), survey.support[team]
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = _bound_for(a), _bound_for(b), _bound_for(c), _bound_for(d)
    boldness = weights.fight - weights.hurt * wounds(own) - weights.healer_fight * support
    steps_x, steps_y = steps_of(match, 1 - team)
    is_relied_on = unit(survey.foes) * unit(survey.friends - survey.power[team])
    for seen_as in range(SHRINES):
        number, prospect = shrine_seen_as(team, seen_as), prospects.of[seen_as]
        site, gaps = match.arena.sites[number], survey.walks.shrines[number].to[team]
        foe_gaps = foreseen(match, scene.sides[1 - team], survey.walks, number, steps_x, steps_y, weights.foresight_s)
        foes = total(presence(foe_gaps, weights.reach) * survey.power[1 - team])
        watchers = total(presence(foe_gaps, weights.watch) * survey.power[1 - team])
        is_near, is_inside = presence(gaps, weights.reach), gaps <= match.rules.shrine_radius
        travel_s = gaps / (most(own.speed, 0.1) * match.rules.run_speed)
        delay_s = travel_s + (1.0 - _hold(match, team, number)) * match.rules.capture_s
        stakes = _stake(match, weights, team, number, foes, watchers) * (1.0 + weights.spared * support)
        prospect.stakes = stakes / (1.0 + weights.haste * delay_s)
        prospect.foes, prospect.sent, prospect.near = foes, 0.0, is_near * survey.power[team]
        east, north = lanes(ax, bx, cx, dx) - site.x, lanes(ay, by, cy, dy) - site.y
        is_bound = east * east + north * north <= match.rules.shrine_radius * match.rules.shrine_radius
        patients = is_near * own.alive * wounds(own)
        appeal = min(foes, 1.0) * boldness + weights.stay * is_bound
        appeal += weights.keep * is_inside * _decisive(match, scene, survey.walks, team, number)
        appeal += weights.tend * support * (total(patients) - patients)
        appeal -= (weights.travel + weights.abandon * is_relied_on) * travel_s
        prospect.appeal = appeal - (0.0 if site.pips > 0.0 else NEVER)


@inlined
def _worth(weights: Posting, survey: Survey, team: int, prospect: Prospect, free: Lanes) -> Lanes:
    """Of sending each hero there, given those sent already and those still free that are near."""
    foes, sent, is_manned = prospect.foes, prospect.sent, float(prospect.sent > 0.0)
    backing, support = sent + total(prospect.near * free) - prospect.near, survey.support[team]
    edge = least(most(backing + survey.power[team] - foes, -_WIDEST_EDGE), _WIDEST_EDGE)
    share = weights.second * min(foes, 1.0) if sent > 0.0 else 1.0
    worth = prospect.appeal + prospect.stakes * share * unit(1.0 + weights.odds * (edge - 0.5))
    fight = weights.winning * most(edge, 0.0) + weights.losing * least(edge, 0.0)
    fight += weights.relieve * is_manned * min(max(foes - sent + 1.0, 0.0), 1.0)
    fight -= weights.healer_alone * support * (1.0 - unit(backing))
    worth += min(foes, 1.0) * fight
    return worth + is_manned * (weights.company + weights.escort * support)


@inlined
def _count_taken(match: Match, survey: Survey, team: int, free: Lanes, prospects: Prospects) -> None:
    for lane in range(TEAM_SIZE):
        post = survey.posts[lane]
        for seen_as in range(0 if free[lane] else SHRINES):
            site = match.arena.sites[shrine_seen_as(team, seen_as)]
            if max(abs(site.x - post.x), abs(site.y - post.y)) <= match.rules.shrine_radius:
                prospects.of[seen_as].sent += survey.power[team][lane]


@inlined
def _share_shrines(match: Match, scene: Scene, weights: Posting, team: int, free: Lanes, survey: Survey) -> None:
    """Posts the hero that is best suited to any shrine, then the next, until none is free."""
    prospects = scratch(Prospects)
    _size_up(match, scene, weights, survey, team, prospects)
    _count_taken(match, survey, team, free, prospects)
    own = scene.sides[team]
    resting = weights.rest * wounds(own) - 2.0 * _WIDEST_EDGE - NEVER / 2.0 * own.at_spawn * (own.engaged >= 1.0)
    while highest(free) > 0.0:
        best, actions = resting, spread(float(Action.SPAWN))
        for seen_as in range(SHRINES):
            worth = _worth(weights, survey, team, prospects.of[seen_as], free)
            actions += (worth > best) * (float(Action.SHRINE + seen_as) - actions)
            best = most(best, worth)
        lane = best_lane(best * free - equal(free, 0.0) * NEVER)
        action = int(actions[lane])
        set_post(match, team, action, survey.posts[lane])
        if action != Action.SPAWN:
            prospects.of[action - Action.SHRINE].sent += survey.power[team][lane]
        free -= only(lane)


@kernel
def _prey(match: Match, scene: Scene, survey: Survey, team: int) -> int:
    """The attack on the foe nearest to the pack's middle, or else the way to the centre's shrine or home."""
    own, foes = scene.sides[team], scene.sides[1 - team]
    count = max(total(own.alive), 1.0)
    gaps = gaps_to(foes, total(own.x * own.alive) / count, total(own.y * own.alive) / count)
    for hero in heroes_of(match, team):
        detours = survey.walks.heroes[hero.index].to[1 - team] - scene.gaps[hero.index].to[1 - team]
        gaps += detours * (float(hero.is_alive) / count)
    if highest(foes.alive) > 0.0:
        return Action.ATTACK + best_lane(foes.alive / (gaps + 1.0))
    return Action.SHRINE if match.arena.sites[0].pips > 0.0 else Action.SPAWN


@kernel
def _strategy(match: Match, weights: Posting) -> int:
    """Without shrines there is only fighting."""
    pips = 0.0
    for site in match.arena.sites:
        pips += site.pips
    return Strategy.PACK if weights.strategy == Strategy.SHRINES and pips == 0.0 else weights.strategy


@kernel
def _weigh_needs(match: Match, scene: Scene, weights: Fighting, team: int, survey: Survey) -> None:
    """With foes about, a ring is worth standing in even for a hero that its meter does not depend on yet."""
    for lane in range(TEAM_SIZE):
        post = survey.posts[lane]
        if Action.SHRINE <= post.action < Action.SPAWN:
            number = shrine_seen_as(team, post.action - Action.SHRINE)
            need = max(
                _decisive(match, scene, survey.walks, team, number)[lane],
                weights.spare_share * min(survey.foes[lane], 1.0),
            )
            post.need = need * (1.0 + weights.pip_share * (match.arena.sites[number].pips - 1.0))


@kernel
def assign_posts(
    match: Match, scene: Scene, settings: Settings, team: int, own: int, orders: Orders, survey: Survey
) -> None:
    """Heroes that are not among the policy's `own` count as posted where they are bound."""
    free, strategy, leash = spread(0.0), _strategy(match, settings.posting), scratch(Leash)
    for hero in heroes_of(match, team):
        lane = lane_of(hero.index)
        post, given = survey.posts[lane], orders.posts[lane] % HURRIED
        if not own & (1 << lane) or not hero.is_alive:
            x, y = _bound_for(hero)
            _place(post, Action.CARRY_ON, x, y, NEVER)
        elif is_flagged(match, hero):
            find_leash(match, hero, leash)
            _place(post, Action.CARRY_ON, leash.x, leash.y, NEVER)
        elif given and (given < Action.ATTACK or scene.sides[1 - team].alive[given - Action.ATTACK]):
            set_post(match, team, given, post)
            post.is_retreat, post.is_hurried = given == Action.SPAWN, orders.posts[lane] >= HURRIED
        elif strategy != Strategy.SHRINES:
            set_post(
                match, team, _prey(match, scene, survey, team) if strategy == Strategy.PACK else Action.SPAWN, post
            )
        else:
            free += only(lane)
    if highest(free) > 0.0:
        _share_shrines(match, scene, settings.posting, team, free, survey)
    _weigh_needs(match, scene, settings.fighting, team, survey)
