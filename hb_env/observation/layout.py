"""The one definition of the observation and the state. Sizes and feature names come from these records.

Every feature lies in [-1, 1], and is seen from the hero's own side: blue's map is turned half round.
"""

from collections.abc import Iterator
from typing import Annotated

from hb_env.engine.terms import HERO_NAMES, HEROES, SHRINES, SLOTS, TEAM_SIZE, Channel
from hb_env.errors import match_name
from hb_env.jit.records import Lanes, Lanes8, Row, dtype_of, f32, record


@record
class ShrineView:
    pips: f32
    """Over 2; 0 where the arena has no such shrine."""
    meter: f32
    """From -1, all the foes', to 1."""
    owner: f32
    allies_on: f32
    """Of a full team."""
    foes_on: f32


@record
class Standing:
    """Points are shares of those needed to win, and the clock a share of the time allowed."""

    clock: f32
    points: f32
    foe_points: f32
    morale: f32
    foe_morale: f32


@record
class Board:
    match: Standing
    shrines: Annotated[Row[ShrineView], SHRINES]


@record
class TeamView:
    """What anyone can see of a team, a lane for each hero. All 0 where the team has no such hero."""

    x: Lanes
    """Of the arena's half width; `y` of its half height."""
    y: Lanes
    heading_x: Lanes
    heading_y: Lanes
    alive: Lanes
    returns_in: Lanes
    health: Lanes
    energy: Lanes
    health_pips: Lanes
    speed: Lanes
    armour: Lanes
    block: Lanes
    conditions: Lanes
    hexes: Lanes
    enchantments: Lanes
    attackers: Lanes
    using_skill: Lanes
    """The time until its skill completes."""
    attacking: Lanes
    knocked_down: Lanes
    weapon_range: Lanes
    spell_share: Lanes
    support_share: Lanes


@record
class Bearings:
    """From the hero to eight things: a unit direction, and `d / (d + casting range)` for distance d."""

    east: Lanes8
    north: Lanes8
    distance: Lanes8


@record
class Flags:
    flag: Lanes
    """0 free, 0.5 following, 1 placed."""
    flag_x: Lanes
    flag_y: Lanes


@record
class Aims:
    aims_at_me: Lanes
    is_my_target: Lanes


@record
class Intent:
    walking_to: Lanes8
    """1 for the place that it is ordered to."""
    ordered: Lanes8
    """1 for the slot in use, and for the one that waits."""


@record
class OwnOrders:
    walking: f32
    skill_waiting: f32
    busy: f32
    at_spawn: f32


@record
class BarView:
    """A lane for each slot, all 0 for an empty one."""

    usable: Lanes8
    recharge_left: Lanes8
    adrenaline_missing: Lanes8
    target: Lanes8
    """1 for a foe, 0 for the hero itself, -1 for an ally."""
    energy: Lanes8
    time: Lanes8
    """Cast time and aftercast, or the attack's interval."""
    recharge: Lanes8
    range: Lanes8


@record
class View:
    """The raw observation, with plain effect sizes in `channels`."""

    board: Board
    allies: TeamView
    foes: TeamView
    to_heroes: Bearings
    to_places: Bearings
    flags: Flags
    aims: Aims
    number: Lanes
    orders: OwnOrders
    intent: Intent
    slots: BarView
    channels: Annotated[Row[Lanes8], SLOTS]


@record
class RatedView:
    """The utility observation. `plain.channels` holds each usable skill's scores on its best target."""

    plain: View
    targets: Annotated[Row[Lanes], SLOTS]


@record
class StateView:
    """The whole match from red's side."""

    board: Board
    teams: Annotated[Row[TeamView], 2]
    bars: Annotated[Row[BarView], HEROES]


def _size(kind: type) -> int:
    return dtype_of(kind).itemsize // dtype_of(f32).itemsize


OBSERVATION_SIZES = {"utility": _size(RatedView), "raw": _size(View)}
STATE_SIZE = _size(StateView)

ALLIES = ("self", *(f"ally_{number}" for number in range(1, TEAM_SIZE)))
FOES = tuple(f"foe_{number}" for number in range(TEAM_SIZE))
_SHRINES = tuple(f"shrine_{number}" for number in range(SHRINES))
_PLACES = (*_SHRINES, "spawn", "foe_spawn", "destination")
_SLOTS = tuple(f"slot_{number}" for number in range(SLOTS))


def _each(things: tuple[str, ...], kind: type) -> Iterator[str]:
    """Names for one record per thing."""
    return (f"{thing}/{field}" for thing in things for field in kind.__annotations__)


def _across(things: tuple[str, ...], kind: type) -> Iterator[str]:
    """Names for one record whose fields have a lane per thing."""
    return (f"{thing}/{field}" for field in kind.__annotations__ for thing in things)


def _board_names() -> list[str]:
    return [*_each(("match",), Standing), *_each(_SHRINES, ShrineView)]


def feature_names(observation: str = "utility") -> list[str]:
    """The name of each entry of a `"utility"` or `"raw"` observation, or of the `"state"`."""
    kind = match_name("observation", str(observation), [*OBSERVATION_SIZES, "state"])
    if kind == "state":
        names = [
            *_board_names(),
            *_across(HERO_NAMES[:TEAM_SIZE], TeamView),
            *_across(HERO_NAMES[TEAM_SIZE:], TeamView),
        ]
        return names + [f"{hero}/{name}" for hero in HERO_NAMES for name in _across(_SLOTS, BarView)]
    names = [*_board_names(), *_across(ALLIES, TeamView), *_across(FOES, TeamView)]
    names += [*_across(ALLIES + FOES, Bearings), *_across(_PLACES, Bearings)]
    names += [*_across(ALLIES, Flags), *_across(FOES, Aims), *(f"self/number_{each}" for each in range(TEAM_SIZE))]
    names += [*_each(("self",), OwnOrders), *(f"{place}/walking_to" for place in _PLACES)]
    names += [*(f"{slot}/ordered" for slot in _SLOTS), *_across(_SLOTS, BarView)]
    prefix = "utility" if kind == "utility" else "size"
    names += [f"{prefix}/{slot}/{channel.label}" for slot in _SLOTS for channel in Channel]
    if kind == "utility":
        names += [f"utility/{slot}/target_{number}" for slot in _SLOTS for number in range(TEAM_SIZE)]
    return names
