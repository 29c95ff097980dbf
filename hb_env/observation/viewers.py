"""The entry point for fog and for `"full"`. The same code as in the open writes a view, from the viewer's vantage."""

from typing import Annotated

from hb_env.components.scene import Scene
from hb_env.engine.state import Hero, Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import HEROES, NOBODY
from hb_env.jit.bits import each_bit, lowest_bit
from hb_env.jit.compile import entry, inlined, kernel
from hb_env.jit.memory import blank, scratch
from hb_env.jit.records import Row, dtype_of, i64, record
from hb_env.observation.batch import Mask, observe_hero, rate_slots, size_slots, warm_share
from hb_env.observation.detail_layout import TeamDetails
from hb_env.observation.details import fill_details, fill_team_details, keep_seen
from hb_env.observation.features import Outlook, look_over, take_side
from hb_env.observation.layout import FullView, RatedView, View
from hb_env.observation.staging import stage
from hb_env.observation.vantage import Vantage, hidden_from, look_without, open_vantage

_RATED_VIEW_BYTES, _FULL_VIEW_BYTES = dtype_of(RatedView).itemsize, dtype_of(FullView).itemsize


@record
class Shared:
    """What is worked out once for the viewers who see alike."""

    scene: Scene
    outlook: Outlook
    details: Annotated[Row[TeamDetails], 2]


@record
class Viewers:
    hidden: Annotated[Row[i64], HEROES]
    details: Annotated[Row[TeamDetails], 2]
    """Of every hero. They are the same to all who see it."""


@kernel
def _alike(viewers: Viewers, among: int, hidden: int) -> int:
    alike = 0
    for index in range(HEROES):
        alike |= int(viewers.hidden[index] == hidden) << index
    return alike & among


@inlined
def _write_row(
    seen: Match,
    impacts: Row[Impact],
    shared: Shared,
    hero: Hero,
    row: int,
    rated: Row[RatedView],
    plain: Row[View],
    full: Row[FullView],
    mask: Mask,
) -> None:
    view = plain[row] if len(plain) else (full[row].rated if len(full) else rated[row]).plain
    usable = observe_hero(seen, shared.scene, shared.outlook, hero, view, mask)
    if len(plain):
        size_slots(impacts, hero, view)
    else:
        whole, stride = (full[row].rated, _FULL_VIEW_BYTES) if len(full) else (rated[row], _RATED_VIEW_BYTES)
        rate_slots(seen, shared.scene, impacts, hero, usable, whole, stride)
    if len(full):
        fill_details(seen, shared.scene.sides, shared.details, hero, full[row])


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
    """Only the rows of the wanted kind are given; the others are empty."""
    vantage, shared, viewers, count = scratch(Vantage), scratch(Shared), blank(Viewers), end_hero - first_hero
    if first < end:
        open_vantage(vantage, matches[first].rules)
    for number in range(first, end):
        match, left, vantage.hidden = matches[number], (1 << end_hero) - (1 << first_hero), NOBODY
        for index in range(first_hero, end_hero):
            viewers.hidden[index] = hidden_from(match, match.heroes[index])
        for team in range(2 if len(full) else 0):
            fill_team_details(match, impacts, team, viewers.details[team])
        while left:
            hidden, side = viewers.hidden[lowest_bit(left)], NOBODY
            seen = look_without(vantage, match, hidden)
            stage(seen, shared.scene)
            look_over(seen, shared.scene, shared.outlook)
            for team in range(2 if len(full) else 0):
                keep_seen(seen, team, viewers.details[team], shared.details[team])
            for index in each_bit(_alike(viewers, left, hidden)):
                hero, row, left = seen.heroes[index], number * count + index - first_hero, left ^ 1 << index
                if hero.team != side:
                    side = hero.team
                    take_side(seen, side, shared.outlook)
                warm_share(matches, match, index - first_hero, count)
                _write_row(seen, impacts, shared, hero, row, rated, plain, full, masks[row])
