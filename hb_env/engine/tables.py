"""What a match is set up from: rules, arenas, skills and heroes' kits. Kernels only read these records."""

from typing import Annotated

from annotated_types import Interval

from hb_env.engine.terms import (
    CHANNELS,
    CONDITIONS,
    CORNER_GROUPS,
    GROUP,
    HEROES,
    MAX_PARTS,
    MAX_WALLS,
    SHRINES,
    SLOTS,
    TEAM_SIZE,
)
from hb_env.jit.records import LANES, Lanes8, Row, f32, i8, i16, i32, i64, record

Share = Annotated[f32, Interval(ge=0, le=1)]
Factor = Annotated[f32, Interval(ge=0, le=100)]
Seconds = Annotated[f32, Interval(ge=0, le=36_000)]
Period = Annotated[f32, Interval(ge=0.01, le=36_000)]
Length = Annotated[f32, Interval(ge=0, le=50_000)]
Amount = Annotated[f32, Interval(ge=0, le=10_000)]


@record
class Rules:
    """The `[rules]` table of a scenario. `configs/game.toml` explains each field and gives its default."""

    tick_s: Annotated[f32, Interval(ge=0.03125, le=2)]
    ticks_per_step: Annotated[i32, Interval(ge=1, le=64)]
    points_to_win: Annotated[i32, Interval(ge=1, le=10_000)]
    kill_points: Annotated[i32, Interval(ge=0, le=10_000)]
    clock_s: Period
    respawn_s: Seconds
    start_jitter: Length
    sight: Length
    shared_sight: bool
    spawn_damage_dealt: Factor
    spawn_damage_taken: Factor
    shrine_radius: Length
    capture_s: Period
    capture_bonus: Factor
    morale_s: Period
    run_speed: Annotated[f32, Interval(ge=1, le=10_000)]
    slowest: Share
    fastest: Annotated[f32, Interval(ge=1, le=100)]
    energy_pip_s: Period
    health_per_pip: Amount
    most_pips: Amount
    rest_after_s: Seconds
    rest_pip_s: Period
    most_rest_pips: Amount
    aftercast_s: Seconds
    knock_down_s: Seconds
    spell_strike: Amount
    critical_damage: Factor
    strikes_per_hit: Factor
    strikes_per_health_lost: Factor
    strikes_lost_on_use: Factor
    adrenaline_fades_s: Seconds
    bleeding_pips: Amount
    poison_pips: Amount
    burning_pips: Amount
    crippled_speed: Share
    dazed_cast_time: Factor
    deep_wound_share: Annotated[f32, Interval(ge=0, le=0.9)]
    deep_wound_most: Amount
    deep_wound_healing: Share
    blind_miss: Share
    weakness_damage: Share
    cracked_armour: Amount
    cracked_least: Amount
    disease_pips: Amount
    disease_range: Length
    overcast_s: Period
    flash_s: Seconds
    reaping_range: Length
    reaping_s: Seconds


@record
class Site:
    """Where a shrine stands."""

    x: f32
    y: f32
    pips: f32
    """0 where the arena has no such shrine."""


@record
class Point:
    x: f32
    y: f32


@record
class Walls:
    """The edges of a group of walls."""

    west: Lanes8
    east: Lanes8
    south: Lanes8
    north: Lanes8


@record
class Corners:
    """A group of the places just off walls' corners. A scenario has one table of these, for all its arenas."""

    x: Lanes8
    y: Lanes8
    ways: Annotated[Row[Annotated[Row[Lanes8], CORNER_GROUPS]], GROUP]
    """From each, the length of the shortest way to every corner of its arena."""


@record
class Arena:
    half_width: f32
    half_height: f32
    spawn_x: f32
    """Red's spawn point; blue's is opposite."""
    spawn_y: f32
    spawn_radius: f32
    sites: Annotated[Row[Site], SHRINES]
    """The centre, then opposite pairs, of which the first is the one nearer to red."""
    wall_count: i8
    corner_groups: i8
    first_corners: i16
    """Where its groups begin in the table of `Corners`."""
    walls: Annotated[Row[Walls], MAX_WALLS // GROUP]
    """Last, so that an open arena's can be left unread."""


@record
class Part:
    """One component of a skill, its values resolved. A container is followed by the parts that it holds."""

    component: i8
    role: i8
    channel: i8
    index: i8
    end: i8
    """The index after this part and all that it holds."""
    level: i8
    """How many containers are around it."""
    recipient: i8
    scored_on: i8
    """The recipient as seen from the skill's target, which differs inside a buff that is not on that target."""
    event: i8
    """What fires a trigger, or spends one of a buff's uses."""
    uses: i8
    option: i8
    """A choice among the component's own variants."""
    count: i8
    """What a test or a `for_each` counts."""
    around: i8
    """The centre of the area that it is run or scored on. `most`, `only`, `radius` and `skips_centre` go with it."""
    most: i8
    skips_centre: bool
    is_on_foes: bool
    is_for_dead: bool
    is_test: bool
    is_negated: bool
    is_deferred: bool
    """It is inside a buff's trigger."""
    is_drawback: bool
    """It harms an ally or helps a foe, and so counts against the skill."""
    is_watched: bool
    """A buff whose effect depends on what may change on any tick."""
    is_payoff: bool
    """A buff that has a trigger for its end."""
    is_apart: bool
    """That trigger, one outside any buff, or a cost: its score is not weighed as those of the parts beside it are."""
    spares_own: bool
    """Of the skills that it matches, it leaves out the one that holds it."""
    repeats: bool
    """A `for_each` multiplies it, though it has no amount."""
    bits: i32
    only: i32
    amount: f32
    duration_s: f32
    """Its own, or that of the buff around it."""
    life_s: f32
    """How long the buff around it can be expected to last, where what its bearer does ends it."""
    radius: f32
    reach: f32
    """How far a count of heroes goes."""
    limit: f32
    cap: f32
    earlier: f32
    """By how much the skill's earlier parts will change a count, or what they add to an amount."""
    barred_marks: i64
    """A skill matches if it has none of these `Slot.marks`, and its attribute's bit is not in `barred_attributes`."""
    barred_attributes: i64


@record
class Impact:
    """A skill's components at one hero's attribute ranks."""

    sizes: Lanes8
    """Plain effect sizes by channel, from 0 to 1, for the raw observation."""
    count: i32
    costs: i32
    """How many of the first parts are the skill's costs, which are paid once, whomever it reaches."""
    events: i64
    """A bit for each event for which the skill has a trigger outside any buff."""
    parts: Annotated[Row[Part], MAX_PARTS]


@record
class Slot:
    """A skill's properties, as it sits on a bar."""

    energy: f32
    base_energy: f32
    """Before the hero's primary attribute lowers it."""
    adrenaline: f32
    cast_s: f32
    recharge_s: f32
    """`NEVER` for one that recharges when the team's morale bar fills."""
    reach: f32
    impact: i32
    """Its row in the table of impacts. The next `top_boost` rows hold it at one rank higher each."""
    identity: i32
    """Its number in the catalogue. It serves only to tell one skill from another."""
    marks: i64
    """A bit for each word that describes it, such as its type and its profession."""
    needs: i32
    """Its target must have one of these `Status` bits, if there are any."""
    type: i8
    target: i8
    attribute: i8
    twin: i8
    """The first of the team's 32 slots that holds the same skill."""
    chain: i8
    follows: i8
    upkeep: i8
    top_boost: i8
    is_equipped: bool
    """It holds a skill, and the hero has the weapon or shield that the skill needs."""
    is_spell: bool
    spends_all: bool
    """Using it empties every adrenaline pool."""


@record
class Kit:
    """All that a build fixes about a hero."""

    health: f32
    """0 where the team has no such hero."""
    energy: f32
    energy_pips: f32
    armour: f32
    least_damage: i16
    top_damage: i16
    interval_s: f32
    reach: f32
    strike: f32
    critical_chance: f32
    penetration: f32
    """The share of armour that its attack skills ignore."""
    double_chance: f32
    """That a plain attack strikes twice."""
    sweep_range: f32
    critical_energy: f32
    reaping: f32
    """The energy that a death nearby gives it."""
    sweep: i8
    """How many foes beside the target an attack also hits."""
    weapon: i8
    has_upkeep: bool
    status: i32
    spell_share: f32
    """The share of its skills that are spells."""
    support_share: f32
    """The share of its skills that can be used on another ally."""
    build: i32
    """Its number among the batch's builds, for descriptions."""
    slots: Annotated[Row[Slot], SLOTS]


@record
class Start:
    """Wishes for how a hero begins."""

    is_placed: bool
    x: f32
    y: f32
    health: f32
    """Health and energy are cut to the hero's maximum."""
    energy: f32
    adrenaline: f32
    condition_s: Annotated[Row[f32], CONDITIONS]


@record
class Lineup:
    kits: Annotated[Row[i32], HEROES]
    """Rows in the table of kits."""


@record
class Setup:
    """How a match begins. A scenario gives `rules` and `starts`, and a start state may change all but `rules`."""

    rules: Rules
    starts: Annotated[Row[Start], HEROES]
    tick: i32
    points: Annotated[Row[i32], 2]
    holders: Annotated[Row[i8], SHRINES]
    """1 for a shrine of red's, -1 for one of blue's."""
    is_own: bool
    """It is not the scenario's."""


if TEAM_SIZE != LANES or not SLOTS == CHANNELS == HEROES == GROUP == 2 * LANES >= SHRINES:
    raise OverflowError("a team must fill the lanes of a vector, and a bar, the channels and the shrines those of two")
