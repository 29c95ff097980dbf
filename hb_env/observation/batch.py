"""The observation's entry points, for matches `first` to `end` and heroes `first_hero` to `end_hero` of each."""

from typing import Annotated

from hb_env.components.scene import Scene
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import ACTIONS, HEROES, SLOTS, TEAM_SIZE, Target
from hb_env.engine.warming import outgrows_caches, warm_next
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import entry, inlined
from hb_env.jit.lanes import best_lane, join, lanes, lanes_of, least, put_first, spread
from hb_env.jit.memory import CACHE_LINE, blank, prefetch, scratch, spell_bits
from hb_env.jit.records import Lanes, Lanes8, Row, dtype_of, i8, record
from hb_env.observation.features import Outlook, fill_bar, fill_view, look_over, take_side
from hb_env.observation.layout import RatedView, View
from hb_env.observation.masks import actions_among, legal_actions, legal_slots
from hb_env.observation.staging import stage
from hb_env.observation.utilities import Rating, choose_hero, rate_skill

_ROWS_AHEAD = 3
"""A row of the output is loaded this long before it is written, or the writes would wait for memory."""
_SIP = 8 * CACHE_LINE
"""So much of it is asked for with each skill that is rated."""
_VIEW_BYTES, _RATED_VIEW_BYTES = dtype_of(View).itemsize, dtype_of(RatedView).itemsize


@record
class Mask:
    of: Annotated[Row[i8], ACTIONS]


@inlined
def _column(rows: Row[Lanes], lane: int) -> Lanes8:
    """One lane of each of eight."""
    front = lanes(rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane])
    return join(front, lanes(rows[4][lane], rows[5][lane], rows[6][lane], rows[7][lane]))


@inlined
def warm_share(matches: Row[Match], match: Match, share: int, shares: int) -> None:
    while share < HEROES * outgrows_caches(matches):
        warm_next(match, 1 << share)
        share += shares


@inlined
def observe_hero(match: Match, scene: Scene, outlook: Outlook, hero: Hero, view: View, mask: Mask) -> int:
    """Returns a bit for each slot that it can use."""
    legal = actions_among(match, hero, outlook.walks, scene.sides[hero.team].alive, scene.sides[1 - hero.team].alive)
    spell_bits(mask, legal)
    fill_view(scene, outlook, hero, view)
    fill_bar(match, hero, legal_slots(legal), view.slots)
    return legal_slots(legal)


@inlined
def rate_slots(
    match: Match, scene: Scene, impacts: Row[Impact], hero: Hero, usable: int, rated: RatedView, stride: int
) -> None:
    """`stride` is the size of a row of the output."""
    rating = scratch(Rating)
    choose_hero(scene, hero)
    for slot in range(SLOTS):
        rated.plain.channels[slot], rated.targets[slot] = lanes_of(0), spread(0.0)
    ahead = _ROWS_AHEAD * stride
    for slot in each_bit(usable):
        prefetch(rated, ahead, ahead + _SIP)
        ahead = min(ahead + _SIP, (_ROWS_AHEAD + 1) * stride - _SIP)
        utility = rate_skill(match, scene, impacts, slot, rating)
        rated.targets[slot] = put_first(utility, scene.lane * (hero.kit.slots[slot].target != Target.FOE))
        rated.plain.channels[slot] = least(_column(rating.channels, best_lane(utility)), 1.0)
    prefetch(rated, ahead, (_ROWS_AHEAD + 1) * stride)


@inlined
def size_slots(impacts: Row[Impact], hero: Hero, view: View) -> None:
    for slot in range(SLOTS):
        view.channels[slot] = impacts[hero.kit.slots[slot].impact].sizes


@entry
def observe_utilities(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    first_hero: int,
    end_hero: int,
    views: Row[RatedView],
    masks: Row[Mask],
) -> None:
    scene, outlook, row = scratch(Scene), scratch(Outlook), first * (end_hero - first_hero)
    for number in range(first, end):
        match = matches[number]
        stage(match, scene)
        look_over(match, scene, outlook)
        for index in range(first_hero, end_hero):
            hero = match.heroes[index]
            if index % TEAM_SIZE == 0:
                take_side(match, hero.team, outlook)
            warm_share(matches, match, index - first_hero, end_hero - first_hero)
            usable = observe_hero(match, scene, outlook, hero, views[row].plain, masks[row])
            rate_slots(match, scene, impacts, hero, usable, views[row], _RATED_VIEW_BYTES)
            row += 1


@entry
def observe_sizes(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    first_hero: int,
    end_hero: int,
    views: Row[View],
    masks: Row[Mask],
) -> None:
    scene, outlook, row = scratch(Scene), scratch(Outlook), first * (end_hero - first_hero)
    for number in range(first, end):
        match = matches[number]
        stage(match, scene)
        look_over(match, scene, outlook)
        for index in range(first_hero, end_hero):
            hero = match.heroes[index]
            if index % TEAM_SIZE == 0:
                take_side(match, hero.team, outlook)
            warm_share(matches, match, index - first_hero, end_hero - first_hero)
            observe_hero(match, scene, outlook, hero, views[row], masks[row])
            prefetch(views[row], _ROWS_AHEAD * _VIEW_BYTES, (_ROWS_AHEAD + 1) * _VIEW_BYTES)
            size_slots(impacts, hero, views[row])
            row += 1


@entry
def write_masks(matches: Row[Match], first_hero: int, end_hero: int, masks: Row[Mask]) -> None:
    row = 0
    for match in matches:
        for index in range(first_hero, end_hero):
            spell_bits(masks[row], legal_actions(match, match.heroes[index]))
            row += 1


@entry
def rate_hero(matches: Row[Match], number: int, impacts: Row[Impact], index: int, ratings: Row[Rating]) -> None:
    """Rates every skill on a hero's bar, ready or not. `ratings` must come zeroed."""
    match, scene = matches[number], blank(Scene)
    stage(match, scene)
    choose_hero(scene, match.heroes[index])
    for slot in range(SLOTS):
        rate_skill(match, scene, impacts, slot, ratings[slot])
