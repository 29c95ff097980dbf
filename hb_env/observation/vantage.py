"""The entry points for fog and for `"full"`. The same code as in the open writes a view, from the viewer's copy."""

from typing import Annotated

from hb_env.components.scene import Scene
from hb_env.engine.copies import copy_all_but_heroes, copy_all_but_kit
from hb_env.engine.geometry import is_among
from hb_env.engine.sight import team_bits, unseen_by, zones_unseen
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import HEROES, NOBODY, TEAM_SIZE
from hb_env.engine.veil import avert, copy_all_but_slots, hide, keep_zones, make_nobody
from hb_env.engine.warming import warm_next
from hb_env.jit.bits import each_bit
from hb_env.jit.compile import entry, kernel
from hb_env.jit.memory import prefetch, scratch
from hb_env.jit.records import Row, dtype_of, record
from hb_env.observation.batch import ROWS_AHEAD, Mask, observe_hero, rate_slots, size_slots
from hb_env.observation.detail_layout import TeamDetails
from hb_env.observation.details import fill_details, fill_team_details
from hb_env.observation.features import Outlook, look_over, take_side
from hb_env.observation.layout import FullView, RatedView, View
from hb_env.observation.staging import stage

_EVERYONE = (1 << HEROES) - 1
_FULL_VIEW_BYTES = dtype_of(FullView).itemsize


@record
class Details:
    teams: Annotated[Row[TeamDetails], 2]


@kernel
def _hidden_from(match: Match, hero: Hero) -> int:
    """A bit for each hero that it does not see, and above those one for each such zone."""
    watchers = team_bits(hero.team) if match.rules.shared_sight else 1 << hero.index
    return unseen_by(hero) | zones_unseen(match, watchers) << HEROES


@kernel
def _copy_without(copy: Match, match: Match, nobody: Hero, before: int, hidden: int) -> None:
    """`before` is what the copy lacks now, or `NOBODY` for a new one. Only the heroes that differ are copied."""
    unseen, changed = hidden & _EVERYONE, _EVERYONE if before == NOBODY else (before ^ hidden) & _EVERYONE
    if before == NOBODY:
        copy_all_but_heroes(copy, match)
        for hero in match.heroes:
            twin = copy.heroes[hero.index]
            twin.index, twin.team, twin.kit = hero.index, hero.team, hero.kit
    for index in each_bit(changed):
        twin, hero = copy.heroes[index], match.heroes[index]
        if is_among(index, unseen):
            hide(twin, nobody)
            copy_all_but_slots(twin.kit, nobody.kit)
        else:
            copy_all_but_kit(twin, hero)
            copy_all_but_slots(twin.kit, hero.kit)
    for index in each_bit(_EVERYONE & ~unseen):
        twin, hero = copy.heroes[index], match.heroes[index]
        twin.target, twin.orders = hero.target, hero.orders
        avert(twin, unseen)
    keep_zones(copy, match, hidden >> HEROES, unseen)


@entry
def copy_as_seen(matches: Row[Match], number: int, index: int, copies: Row[Match]) -> None:
    """As one hero sees it, to rate skills in. It cannot be played on."""
    match, nobody = matches[number], scratch(Hero)
    make_nobody(match.rules, nobody)
    _copy_without(copies[0], match, nobody, NOBODY, _hidden_from(match, match.heroes[index]))


@entry
def observe_any(
    first: int,
    end: int,
    matches: Row[Match],
    impacts: Row[Impact],
    first_hero: int,
    end_hero: int,
    rated: Row[RatedView],
    plain: Row[View],
    full: Row[FullView],
    masks: Row[Mask],
) -> None:
    """Only the rows of the wanted kind are given; the others are empty. Viewers who see alike share a scene."""
    scene, outlook, details = scratch(Scene), scratch(Outlook), scratch(Details)
    copy, nobody, row = scratch(Match), scratch(Hero), first * (end_hero - first_hero)
    if first < end:
        make_nobody(matches[first].rules, nobody)
    for number in range(first, end):
        match = seen = matches[number]
        copied = staged = NOBODY
        for index in range(first_hero, end_hero):
            hidden = _hidden_from(match, match.heroes[index])
            if hidden != staged:
                seen = copy if hidden else match
                if hidden:
                    _copy_without(copy, match, nobody, copied, hidden)
                    copied = hidden
                stage(seen, scene)
                look_over(seen, scene, outlook)
                for team in range(2 if len(full) else 0):
                    fill_team_details(seen, impacts, scene.sides[team], details.teams[team])
            if hidden != staged or index % TEAM_SIZE == 0:
                take_side(seen, index // TEAM_SIZE, outlook)
            hero, staged = seen.heroes[index], hidden
            warm_next(matches, number, index - first_hero, end_hero - first_hero)
            if len(full):
                prefetch(full[min(row + ROWS_AHEAD, len(full) - 1)], _FULL_VIEW_BYTES)
                fill_details(seen, scene.sides, details.teams, hero, full[row])
            view = plain[row] if len(plain) else (full[row].rated if len(full) else rated[row]).plain
            usable = observe_hero(seen, scene, outlook, hero, view, masks[row])
            if len(plain):
                size_slots(impacts, hero, view)
            else:
                rate_slots(seen, scene, impacts, hero, usable, full[row].rated if len(full) else rated[row])
            row += 1
