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
    abandon: Weight


@record
class Fleeing:
    base: Weight
    reach: Length
    hurt: Weight
    outnumbered: Weight
    under_fire: Weight
    hunted: Weight
    healer_near: Weight
    fleeing: Weight
    on_shrine: Weight
    dazed: Weight
    drained: Weight
    exposed: Weight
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
    strike_price: Weight
    hit_worth: Weight
    pause_s: Annotated[f32, Interval(ge=0.01, le=120)]
    swing_lost: Share
    instant_bar: Bar
    healer_price: Weight
    drain_price: Weight
    care_hurt: Weight
    care_self: Weight
    care_engaged: Weight
    focus_frail: Weight
    focus_hurt: Weight
    focus_tended: Weight
    focus_dazed: Weight
    focus_mending: Weight
    focus_hunter: Weight
    focus_attacked: Weight
    focus_spike: Weight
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
    loss_price: Weight
    threat_worth: Weight
    habit: Weight
    kill_worth: Weight
    dread: Weight
    set_up_cost: Weight
    rollouts: Annotated[i32, Interval(ge=0, le=1000)]
    review_s: Span
    horizon_s: Span
    margin: Weight
    draws: Annotated[i32, Interval(ge=1, le=1000)]
    guesses: Annotated[i32, Interval(ge=1, le=100)]
    tactics: Share
    hurry: Share
    trust: Share


@record
class Outlook:
    owner: Weight
    meter: Weight
    income: Weight
    near: Weight
    wounds: Weight
    peril: Weight
    cornered: Weight
    energy: Weight
    healer_energy: Weight
    dead: Weight
    absence: Weight
    healer_absence: Weight
    dazed: Weight
    tended: Weight


@record
class Settings:
    posting: Posting
    fleeing: Fleeing
    fighting: Fighting
    search: Search
    outlook: Outlook
