"""The records of what each hero has done and suffered in an episode. No rule reads them."""

from typing import Annotated

from hb_env.engine.terms import SLOTS
from hb_env.jit.records import Row, aligned_record, f32, i8, i32, record

MAX_PIP_SOURCES = 12
"""Conditions and buffs whose pips on one hero are told apart. The last is credited with any more."""


@record
class Tally:
    """Damage is health really lost, and healing health really gained. `docs/studies.md` has the sums that hold."""

    damage: f32
    """To foes. All of a foe's degeneration goes to whoever harmed it last, as the kill would."""
    healing: f32
    wasted_healing: f32
    """What its skills healed beyond full health."""
    kills: i32
    deaths: i32
    captures: i32
    damage_taken: f32
    prevented: f32
    """What reductions, caps and reversals kept off it."""
    weapon_damage: f32
    """By its plain attacks."""
    friendly_damage: f32
    """The part of `damage_taken` that came from its own team's skills."""
    start_damage: f32
    """The part that came from the conditions that it started with."""
    healing_taken: f32
    spawn_health: f32
    """What it started and returned with, and what came with a rise in its maximum."""
    health_cut: f32
    """Lost to a fall in its maximum, or to making up for a blow past 0 when it is healed on the same tick."""
    skill_uses: Annotated[Row[i32], SLOTS]
    skill_damage: Annotated[Row[f32], SLOTS]
    skill_healing: Annotated[Row[f32], SLOTS]
    skill_casts_lost: Annotated[Row[i32], SLOTS]
    """Begun and paid for, but not completed."""


@aligned_record
class PipSources:
    """Where a hero's health pips come from, as origins, and how many from each. Degeneration is negative."""

    origins: Annotated[Row[i8], MAX_PIP_SOURCES]
    pips: Annotated[Row[f32], MAX_PIP_SOURCES]
