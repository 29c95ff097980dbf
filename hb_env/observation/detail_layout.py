"""The records that only the `"full"` observation and the state have. They are written as those of `layout.py` are."""

from typing import Annotated

from hb_env.engine.terms import CHANNELS, CONDITIONS, EffectKind
from hb_env.jit.records import Lanes, Lanes8, Row, f32, record

ZONES_SHOWN = 4
EFFECT_KINDS = len(EffectKind) - EffectKind.OTHER


@record
class TeamDetails:
    """Heroes in full

    `HERO/` has these too, in `"full"` and in the state.
    """

    seen: Lanes
    """1 if it is in sight, alive or dead. Without fog, 1 for every hero that the team has."""
    overcast: Lanes
    """The maximum energy that overcast has taken, over the maximum without it."""
    casting_spell: Lanes
    """1 if the skill that it is using is a spell."""
    casting_target: Lanes
    """1 if that skill targets a foe of its own, and -1 if an ally."""
    casting: Annotated[Row[Lanes], CHANNELS]
    """`HERO/casting_CHANNEL`: The size of that skill's effects in this channel, as in `size/`."""
    conditions: Annotated[Row[Lanes], CONDITIONS]
    """`HERO/CONDITION_left`: Time until this condition ends, over 30 s. 0 if it does not have it."""
    effects: Annotated[Row[Lanes], EFFECT_KINDS]
    """`HERO/EFFECT_left`: Time until the last of its effects of this kind ends, over 30 s."""


@record
class Surroundings:
    """Walls, sight and chains

    These are in `"full"` only.
    """

    in_line: Lanes8
    """`HERO/in_line`: 1 if it is alive, and no wall stands between it and the observing hero."""
    room: Lanes8
    """`room/DIRECTION`: How far the hero can walk that way before a wall or the arena's edge, over 1248."""
    chains: Lanes
    """`foe_N/chain`: The hero's last chain attack that hit this foe: 1/3 a lead, 2/3 an off-hand, 1 a dual attack."""
    sight: f32
    """`match/sight`: `s / (s + 1248)` for the rule `sight`, or 1 without fog."""
    shared_sight: f32
    """`match/shared_sight`: 1 if a team pools what it sees."""


@record
class BarDetails:
    """Skills in full

    `slot_N/` has these too, in `"full"` only.
    """

    chain: Lanes8
    """Its place in a chain of attacks, on the scale of `foe_N/chain`."""
    follows: Lanes8
    """The place that it must follow, on that scale."""
    upkeep: Lanes8
    """The energy pips that it takes while it is maintained, over 4."""
    for_dead: Lanes8
    """1 if it targets a dead ally."""


@record
class ZoneView:
    """Zones

    `zone_N/` is a ward, a trap or another effect on the ground, the nearest first. `"full"` has the four nearest that
    the hero sees. The state has all, as seen from the arena's centre. It is all 0 where there are fewer.
    """

    east: f32
    """The eastward part of the unit vector towards its centre."""
    north: f32
    """The northward part of that vector."""
    distance: f32
    """`d / (d + 1248)` for the distance d to its centre."""
    radius: f32
    """Its radius, on that scale."""
    owner: f32
    """1 if the team made it, and -1 if the foes did."""
    works_on: f32
    """1 if it works on the team, and -1 if on the foes."""
    is_trap: f32
    """1 for a trap."""
    time_left: f32
    """Time until it ends, over 30 s."""


@record
class OrdersView:
    """Orders, in the state

    `TEAM_N/` includes what that hero does when it carries on. Targets are numbered as in its own actions.
    """

    to_place: f32
    """1 if it is ordered to walk to a place."""
    in_direction: f32
    """1 if it is ordered to walk in a direction."""
    order_x: f32
    """That place, on the scale of `x`, or the eastward part of that direction."""
    order_y: f32
    """The same to the north."""
    flag: f32
    """As `ALLY/flag`."""
    flag_x: f32
    """As `ALLY/flag_x`."""
    flag_y: f32
    """As `ALLY/flag_y`."""
    busy: f32
    """As `self/busy`."""
    attacks: Lanes
    """`TEAM_N/attacks_N`: 1 for the foe that it is ordered to attack."""
    waiting_slot: Lanes8
    """`TEAM_N/waiting_slot_N`: 1 for the skill that it has ordered and not begun."""
    waiting_target: Lanes
    """`TEAM_N/waiting_target_N`: 1 for that skill's target."""
    using_slot: Lanes8
    """`TEAM_N/using_slot_N`: 1 for the skill in use."""
    using_target: Lanes
    """`TEAM_N/using_target_N`: 1 for the target of that skill, or of its swing."""
    chain: Lanes
    """`TEAM_N/chain_N`: As `foe_N/chain`, for each of its foes."""


@record
class BoxView:
    """The arena, in the state

    `wall_N/` is the more westerly of a wall and its twin. It is all 0 where there are fewer.
    """

    x: f32
    """Its middle, on the scale of a hero's `x`."""
    y: f32
    """The same to the north."""
    width: f32
    """Its width, over the arena's."""
    height: f32
    """Its height, over the arena's."""


@record
class PlaceView:
    """Shrines, in the state

    `shrine_N/` has these too.
    """

    x: f32
    """Its position, on the scale of a hero's `x`."""
    y: f32
    """The same to the north."""
