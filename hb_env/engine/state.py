"""Everything that changes in a match, in one record: a copy of it is a snapshot. Times are seconds of the match."""

from typing import Annotated

from hb_env.engine.dice import Dice
from hb_env.engine.tables import Arena, Kit, Point, Rules
from hb_env.engine.tallies import PipSources, Tally
from hb_env.engine.terms import (
    ACTIONS,
    CONDITIONS,
    HEROES,
    MAX_EFFECTS,
    MAX_PARTS,
    MAX_ZONES,
    SHRINES,
    SLOTS,
    TEAM_SIZE,
    TEAM_SLOTS,
    Event,
    Status,
)
from hb_env.jit.records import Lanes, Lanes8, Row, check_holds, f32, i8, i16, i32, i64, offset_of, record

MAX_NOTICES = 2 * MAX_PARTS * TEAM_SIZE + HEROES
"""Enough for a skill, and one trigger after it, whose every part damages a whole team, and for an attack's events."""
REAPINGS = 3
"""How often Soul Reaping may give energy in `reaping_s`."""
PLAN_STEPS = 2


@record
class Effect:
    """A buff on a hero."""

    until: f32
    since: f32
    times: i16
    """The count of a `for_each` around it, as it was cast."""
    origin: i8
    """`hero * SLOTS + slot` of the skill that it came from."""
    part: i8
    uses: i8
    kind: i8
    boost: i8
    """The ranks that buffs added as it was cast."""


@record
class Zone:
    """A buff that stands on the ground, and works on the heroes of `team` that are inside."""

    effect: Effect
    x: f32
    y: f32
    radius: f32
    lingers_s: f32
    """For a trap that has yet to be sprung: how long it will then go on."""
    team: i8
    inside: i16
    """A bit for each such hero."""


@record
class Traits:
    """What a hero's kit, conditions and buffs add up to. Worked out anew whenever one of them changes.

    A lasting component may change those up to `status`, and the `cost`, `activation_s` and `recharge_s` of the `Bar`.
    """

    max_health: f32
    extra_health: f32
    """The part of it that comes from buffs, and brings as much health with it."""
    regeneration: f32
    """In pips, as `degeneration` and `energy_pips` are."""
    degeneration: f32
    energy_pips: f32
    unlimited_speed: f32
    """The product of its speed effects, before the limits make `speed` of it."""
    slowest: f32
    """The strongest single slowing, which may exceed the usual limit; `fastest` likewise."""
    fastest: f32
    miss_chance: f32
    critical_chance: f32
    armour: f32
    physical_armour: f32
    """What is added against physical weapons."""
    reduction: f32
    cap: f32
    """Buffs give it as a share of `max_health`, and it is then turned into health."""
    reversal: f32
    # Factors, which start at 1:
    interval: f32
    weapon_damage: f32
    damage_dealt: f32
    damage_taken: f32
    healing_taken: f32
    adrenaline_gain: f32
    attack_unblocked: f32
    skill_unblocked: f32
    spell_unblocked: f32
    melee_unblocked: f32
    immunities: i16
    """A bit for each condition that it cannot get."""
    has_boosts: bool
    """`Hero.boosts` is in use."""
    is_watched: bool
    """They are worked out anew on every tick."""
    status: i32
    # What follows from those:
    speed: f32
    swing_s: f32
    spell_factor: f32
    """What its armour leaves of a spell's elemental damage."""
    weapon_hit: f32
    """The mean damage of its weapon where strike and armour are a spell's."""
    next_expiry: f32
    listens: i64
    """A bit for each event that one of its buffs cares about."""
    buffs: i64
    """A bit for each skill whose buff it bears."""
    conditions: i8
    hexes: i8
    enchantments: i8
    pip_sources: i8
    """How many of `Hero.pip_sources` are in use."""
    reversal_origin: i8
    """Of the newest buff that adds to `reversal`."""


@record
class Bar:
    """A hero's skills side by side, a lane or a bit for each slot. It follows from the kit and the traits."""

    cost: Lanes8
    activation_s: Lanes8
    aftercast_s: Lanes8
    adrenaline: Lanes8
    recharge_s: Lanes8
    reach: Lanes8
    spells: Lanes8
    """1 for a spell."""
    hostility: Lanes8
    """1 for a skill that targets a foe, 0 the hero itself, -1 an ally."""
    foe_actions: i64
    """A bit for each skill action that stands for a foe, and in `ally_actions` for an ally that the skill admits."""
    ally_actions: i64
    dead_actions: i64
    equipped: i16
    instants: i16
    stances: i16
    """The instant ones, which work while the hero is knocked down."""


@record
class Boosts:
    """What buffs add to each of a hero's skills: ranks, and shares."""

    rank: Annotated[Row[f32], SLOTS]
    duration: Annotated[Row[f32], SLOTS]
    healing: Annotated[Row[f32], SLOTS]
    penetration: Annotated[Row[f32], SLOTS]


@record
class Orders:
    """What a hero will do when it is free: use the waiting skill, else walk, else attack."""

    slot: i8
    target: i8
    instant_slot: i8
    """A skill that will work as the next tick begins, whatever else the hero is doing."""
    instant_target: i8
    foe: i8
    walk: i8
    x: f32
    """The place to walk to, or the heading."""
    y: f32


@record
class Stretch:
    """The straight part of a way round walls that a hero is on, as its own side sees the map. It saves a search."""

    start: Point
    """Where the hero's last step left it."""
    end: Point
    goal: Point


@record
class Hero:
    index: i8
    team: i8
    is_alive: bool
    is_moving: bool
    activity: i8
    slot: i8
    """The skill in use, and `target` whom that or a swing is for."""
    target: i8
    last_slot: i8
    """The skill that it last completed, or had stopped."""
    last_harmed_by: i8
    flag: i8
    set_own_flag: bool
    """Its policy placed the flag, and so may move it."""
    effect_count: i8
    unseen: i16
    """A bit for each hero that fog hides from it."""
    x: f32
    y: f32
    step_x: f32
    step_y: f32
    health: f32
    energy: f32
    busy_until: f32
    fought_at: f32
    returns_at: f32
    overcast_until: f32
    extra_health: f32
    """The `Traits.extra_health` that its health includes."""
    orders: Orders
    traits: Traits
    flag_x: f32
    flag_y: f32
    ready_at: Lanes8
    adrenaline: Lanes8
    condition_until: Annotated[Row[f32], CONDITIONS]
    """0 for a condition that it does not have."""
    bar: Bar
    kit: Kit
    effects: Annotated[Row[Effect], MAX_EFFECTS]
    """Oldest first."""
    condition_number: Annotated[Row[i32], CONDITIONS]
    """Higher for a newer condition."""
    condition_origin: Annotated[Row[i8], CONDITIONS]
    chains: Annotated[Row[i8], TEAM_SIZE]
    """For each foe, the `Chain` of its last such attack that hit."""
    has_jumped: bool
    jumped_from_x: f32
    jumped_from_y: f32
    reaps_at: Annotated[Row[f32], REAPINGS]
    boosts: Boosts
    stretch: Stretch
    pip_sources: PipSources
    tally: Tally


@record
class Shrine:
    meter_s: f32
    """From `-capture_s`, all blue, to `capture_s`, all red."""
    owner: i8


@record
class Team:
    points: i32
    kill_points: i32
    morale: f32
    """In pips times seconds; `morale_s` of them make a point."""
    resting: Lanes
    """The health that each hero has gained by resting. It is tallied here, as it changes on most ticks."""
    has_own_party: bool
    """Its kits outlast a reset, and are not drawn from the scenario."""
    policy_salt: i32
    """0, except in the copy on which the other team's policy acts, which must not foresee this one's dice."""


@record
class Notice:
    """An event that buffs have yet to hear of."""

    event: i8
    hero: i8
    other: i8
    actor: i8
    """Who attacked or used a skill, and `slot` which skill, if any."""
    slot: i8
    is_echo: bool
    """A trigger caused it."""
    amount: f32


@record
class Plan:
    """A hero's entry on its team's blackboard. Only planners read and write it."""

    actions: Annotated[Row[i16], PLAN_STEPS]
    starts_at: Annotated[Row[f32], PLAN_STEPS]
    post: i8
    """Where the team wants it, as the action that walks there, or 0."""
    post_until: f32


@record
class Sighting:
    """What the other team remembers of a hero in fog. Only scripted AIs read and write it."""

    is_kept: bool
    was_met: bool
    x: f32
    """Where it was last seen, or is now guessed to be."""
    y: f32
    run_x: f32
    """Where it was heading."""
    run_y: f32
    health: f32
    energy: f32
    time: f32
    returns_at: f32
    """`NEVER` unless it is taken to be dead."""


@record
class Attempt:
    """What triggers have made of the skill or the strike that is being worked out. The shares are added."""

    fails: bool
    is_unblockable: bool
    is_twice: bool
    bonus_damage: f32
    weapon_damage: f32
    critical_chance: f32
    miss_chance: f32
    penetration: f32


@record
class Match:
    time: f32
    tick: i32
    is_over: bool
    outcome: i8
    notice_count: i16
    stale: i32
    """A bit for each hero whose traits are out of date."""
    instants: i32
    """A bit for each hero with an instant skill ordered."""
    restless: i32
    """A bit for each hero that needs a look on every tick: it is watched, diseased, or bears a buff that pulses."""
    zone_count: i32
    attempt: Attempt
    conditions_applied: i32
    first_tick: i32
    has_own_start: bool
    """It began otherwise than its scenario says, so its seed alone does not name it."""
    dice: Dice
    seed: i64
    episode: i64
    branch: i64
    """Not 0 in one of many copies of a match, whose later episodes then differ from the others'."""
    teams: Annotated[Row[Team], 2]
    shrines: Annotated[Row[Shrine], SHRINES]
    rules: Rules
    arena: Arena
    heroes: Annotated[Row[Hero], HEROES]
    plans: Annotated[Row[Plan], HEROES]
    notices: Annotated[Row[Notice], MAX_NOTICES]
    zones: Annotated[Row[Zone], MAX_ZONES]
    """Oldest first."""
    sightings: Annotated[Row[Sighting], HEROES]


@record
class Use:
    """A skill or a trigger while its parts run. It lives on the stack."""

    caster: i8
    slot: i8
    target: i8
    next_part: i8
    repeats_until: i8
    boost: i8
    spends: bool
    """The trigger spends a use of its buff, and with `renews` starts its time again."""
    renews: bool
    passed: i32
    """A bit for each part that is a test and held."""
    judged: i32
    """And for each whose verdict stands, whichever foe an attack goes on to hit."""
    times: f32
    """The count that multiplies amounts, up to the part `repeats_until`."""
    base_times: f32
    """What `times` is elsewhere."""
    age_s: f32
    """Of the buff that holds the parts, and `spent` how many of its uses are gone."""
    spent: f32
    energy_lost: f32
    cause: Notice


MATCH_HEAD_BYTES = offset_of(Match, "arena") + offset_of(Arena, "walls")
"""What comes before the walls, which the heroes follow."""

check_holds(Traits, "status", max(Status))
check_holds(Traits, "listens", 1 << max(Event))
check_holds(Traits, "buffs", 1 << 2 * TEAM_SLOTS - 2)  # The last bit is the sign's.
check_holds(Traits, "immunities", Status.ANY_CONDITION)
check_holds(Hero, "effect_count", MAX_EFFECTS)
check_holds(Effect, "origin", HEROES * SLOTS - 1)
check_holds(Bar, "foe_actions", 1 << ACTIONS)
check_holds(Use, "passed", 1 << MAX_PARTS - 1)
check_holds(Match, "notice_count", MAX_NOTICES)
