"""The one definition of the observation and the state. Sizes and feature names come from these records.

Every feature lies in [-1, 1], and is seen from the hero's own side: blue's map is turned half round.

`make docs` writes docs/features.md from the docstrings here. A record's gives a heading, and then the prefix of its
features' names. A field's gives the meaning and scale, after the feature's whole name if that is not prefix and field.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated

from hb_env.engine.terms import (
    DIRECTION_NAMES,
    HERO_NAMES,
    HEROES,
    MAX_WALLS,
    MAX_ZONES,
    SHRINES,
    SLOTS,
    TEAM_SIZE,
    Channel,
    Condition,
    EffectKind,
)
from hb_env.errors import match_name
from hb_env.jit.records import Lanes, Lanes8, Row, dtype_of, f32, record
from hb_env.observation.detail_layout import (
    ZONES_SHOWN,
    BarDetails,
    BoxView,
    OrdersView,
    PlaceView,
    Surroundings,
    TeamDetails,
    ZoneView,
)


@record
class Standing:
    """The match

    `match/` has the clock and both teams' scores.
    """

    clock: f32
    """Time played, over the time allowed."""
    points: f32
    """The team's points, over the points to win."""
    foe_points: f32
    """The other team's points, over the points to win."""
    morale: f32
    """The team's progress towards its next point from shrines, from 0 to 1."""
    foe_morale: f32
    """The other team's progress, from 0 to 1."""


@record
class ShrineView:
    """Shrines

    `shrine_N/` is all 0 where the arena has no such shrine. Shrines are numbered as in the actions.
    """

    pips: f32
    """The rate at which it earns morale for its owner, in pips over 2."""
    meter: f32
    """Progress of its capture, from -1 (all the foes') through 0 (neutral) to 1 (all the team's)."""
    owner: f32
    """1 if the team holds it, -1 if the foes do, else 0."""
    allies_on: f32
    """The team's living heroes in its ring, over 4."""
    foes_on: f32
    """Living foes in its ring, over 4."""


@record
class Board:
    match: Standing
    shrines: Annotated[Row[ShrineView], SHRINES]


@record
class TeamView:
    """Heroes

    `HERO/` is what anyone can see of a hero. It is all 0 where the team has no such hero.
    """

    x: Lanes
    """Position east of the centre, over half the arena's width. 0 while dead."""
    y: Lanes
    """Position north of the centre, over half the arena's height. 0 while dead."""
    heading_x: Lanes
    """Eastward velocity, over the normal running speed."""
    heading_y: Lanes
    """Northward velocity, over the normal running speed."""
    alive: Lanes
    """1 if it is alive."""
    returns_in: Lanes
    """Seconds until it respawns, over `respawn_s` + 1. 0 while alive."""
    health: Lanes
    """Health, over its current maximum."""
    energy: Lanes
    """Energy, over its maximum."""
    health_pips: Lanes
    """Net regeneration in pips, over `most_pips`. Negative for degeneration."""
    speed: Lanes
    """The factor on its running speed, over 2: 0.5 is normal. 0 while dead."""
    armour: Lanes
    """Armour, with its effects, over 120. 0 while dead."""
    block: Lanes
    """Its chance to block a plain attack."""
    conditions: Lanes
    """The number of conditions on it, over 4."""
    hexes: Lanes
    """The number of hexes on it, over 4."""
    enchantments: Lanes
    """The number of enchantments on it, over 4."""
    attackers: Lanes
    """Foes that attack it or cast at it, over 4. An order to attack counts from 200 beyond the weapon's range."""
    using_skill: Lanes
    """Time until the skill that it is using completes, over 3 s. 0 if it uses none."""
    attacking: Lanes
    """1 if it is attacking, between two swings too."""
    knocked_down: Lanes
    """1 if it is knocked down."""
    weapon_range: Lanes
    """Its weapon's range, over 1248 (casting range)."""
    spell_share: Lanes
    """The share of its skills that are spells."""
    support_share: Lanes
    """The share of its skills that target an ally."""


@record
class Bearings:
    """Directions and distances

    `THING/` is the way from the observing hero to a hero or a place. It is all 0 for one that is dead or absent.
    """

    east: Lanes8
    """The eastward part of the unit vector towards it."""
    north: Lanes8
    """The northward part of that vector."""
    distance: Lanes8
    """`d / (d + 1248)` for the distance d, so 0.5 at casting range."""


@record
class Flags:
    """Flags

    `ALLY/` includes the flag that binds that hero. The foes' flags are not shown.
    """

    flag: Lanes
    """0 if it is free, 0.5 if it follows the team's hero 0, and 1 if its flag is placed."""
    flag_x: Lanes
    """A placed flag's position east of the centre, over half the arena's width."""
    flag_y: Lanes
    """A placed flag's position north of the centre, over half the arena's height."""


@record
class Aims:
    """Targets

    `foe_N/` includes who aims at whom. A hero aims at the hero that it acts on, or else is ordered to attack.
    """

    aims_at_me: Lanes
    """1 if this foe aims at the observing hero."""
    is_my_target: Lanes
    """1 if the observing hero aims at this foe."""


@record
class Intent:
    """Orders under way"""

    walking_to: Lanes8
    """`PLACE/walking_to`: 1 for the place that the hero is ordered to walk to."""
    ordered: Lanes8
    """`slot_N/ordered`: 1 for the skill in use, and for the one that waits."""


@record
class OwnOrders:
    """The observing hero

    `self/` includes what only the hero knows of itself.
    """

    walking: f32
    """1 if it has an order to walk, to a place or in a direction."""
    skill_waiting: f32
    """1 if it has ordered a skill that has not begun."""
    busy: f32
    """Time until its swing, skill, aftercast or knock-down ends, over 3 s."""
    at_spawn: f32
    """1 within the radius of its own spawn point, where it deals more damage and takes less."""


@record
class BarView:
    """Skills

    `slot_N/` is a skill on the hero's bar, with its costs and times as effects now make them. An empty slot is all 0.
    """

    usable: Lanes8
    """1 if the mask allows it on some target."""
    recharge_left: Lanes8
    """Time until it is recharged, over 30 s."""
    adrenaline_missing: Lanes8
    """The strikes of adrenaline that it still needs, over 10."""
    target: Lanes8
    """1 if it targets a foe, 0 if only the hero itself, and -1 if an ally."""
    energy: Lanes8
    """Its energy cost, over 25."""
    time: Lanes8
    """Cast time plus aftercast, or the time that the attack takes, over 3 s."""
    recharge: Lanes8
    """Its whole recharge time, over 30 s."""
    range: Lanes8
    """Its range, over 1248 (casting range)."""


@record
class View:
    """The hero's number, and what its skills do"""

    board: Board
    allies: TeamView
    foes: TeamView
    to_heroes: Bearings
    to_places: Bearings
    flags: Flags
    aims: Aims
    number: Lanes
    """`self/number_N`: 1 for the hero's own number in its team."""
    orders: OwnOrders
    intent: Intent
    slots: BarView
    channels: Annotated[Row[Lanes8], SLOTS]
    """`size/slot_N/CHANNEL`: `"raw"` only. The summed sizes of the skill's effects in this channel, whatever the
    situation. Each is over what counts as large for its component, and a lasting one counts in full from 10 s.

    `utility/slot_N/CHANNEL`: Not in `"raw"`. This channel's part of the skill's utility on its best target. 0 if the
    skill is not usable.
    """


@record
class RatedView:
    """Utilities by target"""

    plain: View
    targets: Annotated[Row[Lanes], SLOTS]
    """`utility/slot_N/target_N`: Not in `"raw"`. The sum of the components' scores on this target, numbered as in the
    actions. 1 is worth 300 health or more. It is negative if the drawbacks are greater, and -1 if they are ruinous.
    0 if the skill is not usable, or cannot have this target.
    """


@record
class FullView:
    rated: RatedView
    allies: TeamDetails
    foes: TeamDetails
    surroundings: Surroundings
    slots: BarDetails
    zones: Annotated[Row[ZoneView], ZONES_SHOWN]


@record
class StateView:
    """The whole match from one side, whose team comes first."""

    board: Board
    teams: Annotated[Row[TeamView], 2]
    bars: Annotated[Row[BarView], HEROES]
    orders: Annotated[Row[OrdersView], HEROES]
    details: Annotated[Row[TeamDetails], 2]
    zones: Annotated[Row[ZoneView], MAX_ZONES]
    walls: Annotated[Row[BoxView], MAX_WALLS // 2]
    sites: Annotated[Row[PlaceView], SHRINES]


def _size(kind: type) -> int:
    return dtype_of(kind).itemsize // dtype_of(f32).itemsize


OBSERVATION_SIZES = {"utility": _size(RatedView), "raw": _size(View), "full": _size(FullView)}
STATE_SIZE = _size(StateView)

ALLIES = ("self", *(f"ally_{number}" for number in range(1, TEAM_SIZE)))
FOES = tuple(f"foe_{number}" for number in range(TEAM_SIZE))
_SHRINES = tuple(f"shrine_{number}" for number in range(SHRINES))
_PLACES = (*_SHRINES, "spawn", "foe_spawn", "destination")
_SLOTS = tuple(f"slot_{number}" for number in range(SLOTS))
_CHANNELS = [channel.label for channel in Channel]
_DETAILS = [
    *(field for field, kind in TeamDetails.__annotations__.items() if kind is Lanes),
    *(f"casting_{channel}" for channel in _CHANNELS),
    *(f"{each.name.lower()}_left" for each in (*Condition, *list(EffectKind)[EffectKind.OTHER :])),
]


def _numbered(word: str, count: int) -> list[str]:
    return [f"{word}_{number}" for number in range(count)]


def _fields(kind: type) -> list[str]:
    """With a number for each lane of a field that has lanes."""
    sizes = {field: _size(each) for field, each in kind.__annotations__.items()}
    return [name for field, size in sizes.items() for name in (_numbered(field, size) if size > 1 else [field])]


def _each(things: Sequence[str], kind: type) -> Iterator[str]:
    """Names for one record per thing."""
    return (f"{thing}/{field}" for thing in things for field in _fields(kind))


def _across(things: Sequence[str], fields: type | Sequence[str]) -> Iterator[str]:
    """Names for one record whose fields have a lane per thing."""
    fields = list(fields.__annotations__) if isinstance(fields, type) else fields
    return (f"{thing}/{field}" for field in fields for thing in things)


def _board_names() -> list[str]:
    return [*_each(("match",), Standing), *_each(_SHRINES, ShrineView)]


def _state_names() -> list[str]:
    first, second = HERO_NAMES[:TEAM_SIZE], HERO_NAMES[TEAM_SIZE:]
    names = [*_board_names(), *_across(first, TeamView), *_across(second, TeamView)]
    names += [f"{hero}/{name}" for hero in HERO_NAMES for name in _across(_SLOTS, BarView)]
    names += [*_each(HERO_NAMES, OrdersView), *_across(first, _DETAILS), *_across(second, _DETAILS)]
    names += [*_each(_numbered("zone", MAX_ZONES), ZoneView), *_each(_numbered("wall", MAX_WALLS // 2), BoxView)]
    return [*names, *_each(_SHRINES, PlaceView)]


def _detail_names() -> list[str]:
    names = [*_across(ALLIES, _DETAILS), *_across(FOES, _DETAILS), *_across(ALLIES + FOES, ["in_line"])]
    names += [*_across(["room"], [each.replace("-", "_") for each in DIRECTION_NAMES]), *_across(FOES, ["chain"])]
    names += ["match/sight", "match/shared_sight", *_across(_SLOTS, BarDetails)]
    return [*names, *_each(_numbered("zone", ZONES_SHOWN), ZoneView)]


def feature_names(observation: str = "utility") -> list[str]:
    """The name of each entry of a `"utility"`, `"raw"` or `"full"` observation, or of the `"state"`."""
    kind = match_name("observation", str(observation), [*OBSERVATION_SIZES, "state"])
    if kind == "state":
        return _state_names()
    names = [*_board_names(), *_across(ALLIES, TeamView), *_across(FOES, TeamView)]
    names += [*_across(ALLIES + FOES, Bearings), *_across(_PLACES, Bearings)]
    names += [*_across(ALLIES, Flags), *_across(FOES, Aims), *(f"self/number_{each}" for each in range(TEAM_SIZE))]
    names += [*_each(("self",), OwnOrders), *(f"{place}/walking_to" for place in _PLACES)]
    names += [*(f"{slot}/ordered" for slot in _SLOTS), *_across(_SLOTS, BarView)]
    prefix = "size" if kind == "raw" else "utility"
    names += [f"{prefix}/{slot}/{channel}" for slot in _SLOTS for channel in _CHANNELS]
    if kind != "raw":
        names += [f"utility/{slot}/{target}" for slot in _SLOTS for target in _numbered("target", TEAM_SIZE)]
    return names + _detail_names() if kind == "full" else names
