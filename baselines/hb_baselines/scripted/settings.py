"""The figures that shape a scripted policy. Each has a range, outside which a settings file is refused."""

from enum import auto
from typing import Annotated

from annotated_types import Interval

from hb_env.engine.tables import Length, Share
from hb_env.engine.terms import CHANNELS, SLOTS, Term
from hb_env.jit.records import Row, f32, i32, record

Weight = Annotated[f32, Interval(ge=-1000, le=1000)]
Bar = Annotated[f32, Interval(ge=-1_000_000, le=1_000_000)]
Span = Annotated[f32, Interval(ge=0, le=120)]


class Strategy(Term):
    SHRINES = auto()
    PACK = auto()
    CAMP = auto()


@record
class Posting:
    strategy: i32
    reach: Length
    watch: Length
    foresight_s: Span
    neutral: Weight
    steal: Weight
    defend: Weight
    guard: Weight
    progress: Weight
    extra_pip: Weight
    second: Weight
    odds: Weight
    fight: Weight
    winning: Weight
    losing: Weight
    relieve: Weight
    hurt: Weight
    travel: Weight
    stay: Weight
    company: Weight
    escort: Weight
    rest: Weight
    home: Weight
    haste: Share
    keep: Weight
    watched: Weight
    spared: Weight
    healer_fight: Weight
    healer_alone: Weight
    tend: Weight
    seek_healer: Weight
    frail: Weight
    abandon: Weight
    cover: Weight


@record
class Fleeing:
    base: Weight
    reach: Length
    hurt: Weight
    outnumbered: Weight
    under_fire: Weight
    slowed: Weight
    hunted: Weight
    healer_near: Weight
    fleeing: Weight
    on_shrine: Weight
    dazed: Weight
    drained: Weight
    exposed: Weight
    dying: Weight
    caster: Weight
    to_post: Weight
    to_healer: Weight
    to_spawn: Weight
    to_allies: Weight
    bar: Bar


@record
class Fighting:
    aggression: Weight
    channels: Annotated[Row[Weight], CHANNELS]
    energy_price: Weight
    scarcity_price: Weight
    famine_price: Weight
    strike_price: Weight
    hit_worth: Weight
    pause_s: Annotated[f32, Interval(ge=0.01, le=120)]
    swing_lost: Share
    instant_bar: Bar
    healer_price: Weight
    drain_price: Weight
    care_hurt: Weight
    care_healer: Weight
    care_self: Weight
    care_attacked: Weight
    care_engaged: Weight
    focus_frail: Weight
    focus_hurt: Weight
    focus_capturing: Weight
    focus_tended: Weight
    focus_dazed: Weight
    focus_mending: Weight
    focus_moving: Weight
    focus_hunter: Weight
    focus_drained: Weight
    focus_attacked: Weight
    focus_healer: Weight
    focus_slowed: Weight
    focus_kept: Weight
    march_bar: Bar
    ring_bar: Bar
    step_in: Length
    spare_share: Share
    pip_share: Weight
    healer_share: Weight
    leash_s: Span
    edge_relief: Weight
    spent_power: Share
    drained_power: Share
    healer_power: Weight


@record
class Search:
    shares_plans: bool
    candidates: Annotated[i32, Interval(ge=0, le=SLOTS + 1)]
    forecast_s: Span
    follow_up: Weight
    waste_price: Weight
    rollouts: Annotated[i32, Interval(ge=0, le=1000)]
    review_s: Span
    commit_s: Span
    horizon_s: Span
    margin: Weight
    owner_worth: Weight
    meter_worth: Weight
    health_worth: Weight
    energy_worth: Weight
    absence_worth: Weight
    nearness_worth: Weight
    straying_worth: Weight


@record
class Settings:
    posting: Posting
    fleeing: Fleeing
    fighting: Fighting
    search: Search
