"""Sets components' scores against what running them really does, on states from real play.

python scripts/checks/score_truth.py --scenario classic_builds

A trial takes a legal use of a skill and one of its components, and completes the skill at once on two copies of the
match: up to that component, and up to the one before. An attack hits if it can, unless the component waits for a
miss or a block. A zone is left to work on heroes who stand still. What is in a buff's trigger or test
works later or never, so only its range is checked.

A score does not look ahead, so something else may forestall its component: a buff that reacts to the same cast, the
dice, or a like component of the skill. The trial is also run without those, which shows the score's own lies.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import typer
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray
from scipy.stats import spearmanr

from hb_env.battles import Battles
from hb_env.battles.batch import Batch
from hb_env.components import TAGS
from hb_env.components.counts import Count
from hb_env.components.scene import HORIZON_S
from hb_env.engine.activity import become
from hb_env.engine.bar import is_instant
from hb_env.engine.clock import time_of
from hb_env.engine.geometry import target_seen_as
from hb_env.engine.state import Hero, Match, Traits
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import (
    HEROES,
    MAX_EFFECTS,
    MAX_PARTS,
    NEVER,
    NOBODY,
    SLOTS,
    TEAM_SIZE,
    Action,
    Activity,
    Event,
    Role,
    Status,
)
from hb_env.jit.compile import entry, kernel
from hb_env.jit.records import Row, dtype_of, f32, i32, record
from hb_env.observation.batch import rate_hero
from hb_env.observation.utilities import Rating
from hb_env.policies import make_policy
from hb_env.stepping.casting import complete_activity, follow_orders, use_instant
from hb_env.stepping.lingering import pass_time
from hb_env.stepping.settling import settle

Array = NDArray[Any]

BENEFITS = {
    "health": ("damage", "bonus_damage", "steal", "heal", "lose_health", "resurrect"),
    "energy": ("energy", "energy_loss"),
}
"""A component's benefit is the allies' gain plus the foes' loss, in health or in energy."""
_FIELDS = ["health", "energy", "x", "y", "activity", "busy_until", "ready_at", "adrenaline", "condition_until"]
_BOOKKEEPING = ("unlimited_speed", "slowest", "fastest", "next_expiry", "listens", "has_boosts", "is_watched")
_TRAITS = [name for name in Traits.__annotations__ if name not in _BOOKKEEPING]
_FORECASTS = ("heal", "energy", "interrupt", "spread")
"""In a zone's trigger, these count on a need that has yet to come."""
_STEPS_BETWEEN_STATES = 23
_RETRIES = 40
_STRIKE = TAGS.index("strike")


@record
class Trial:
    match: i32
    hero: i32
    slot: i32
    target: i32
    impact: i32
    part: i32
    component: i32
    fate: i32
    """The event of the attack's own trigger around the component, if any."""
    wait_s: f32
    """How long a zone is left to work."""
    is_drawback: bool
    score: f32
    changes: bool
    is_true_alone: bool
    """Where its score was belied, it was not once the component was left alone."""
    costs: bool
    """It left an ally worse off, or a foe better, in one of `_assets`."""
    benefit: f32


class Verdict(NamedTuple):
    trials: int
    idle: int
    """Trials in which running the component changed nothing."""
    forestalled: int
    """Trials that belied its score, but not once it was left alone."""
    lies: int
    """The others that did."""
    losses: int
    """Trials in which it was a drawback, and cost something."""
    hidden: int
    """Those among them in which it did not score below 0."""
    correlation: float | None
    """Spearman's, of score and benefit, over the trials in which either is not 0."""


@kernel
def _fix_fate(match: Match, trial: Trial, hero: Hero, target: Hero) -> None:
    """`<strike>` is about blocks and misses, so it meets them as they are."""
    if trial.component != _STRIKE:
        foe = target.traits
        unblocked = foe.skill_unblocked * (foe.melee_unblocked if hero.kit.status & Status.MELEE else 1.0)
        lands = unblocked * (1.0 - hero.traits.miss_chance)
        misses = hero.traits.miss_chance == 1.0 or (trial.fate == Event.MISS and lands < 1.0)
        match.rules.blind_miss = hero.traits.miss_chance = float(misses)
        foe.skill_unblocked = float(unblocked == 1.0 if trial.fate == Event.BLOCKED else unblocked > 0.0)
        foe.spell_unblocked, foe.melee_unblocked = float(foe.spell_unblocked > 0.0), 1.0
    if trial.fate == Event.CRITICAL and hero.traits.critical_chance > 0.0:
        hero.traits.critical_chance = 1.0


@entry
def complete_skills(
    matches: Row[Match], impacts: Row[Impact], corners: Row[Corners], trials: Row[Trial], first_impact: int
) -> None:
    for number in range(len(trials)):
        match, trial = matches[number], trials[number]
        hero, target = match.heroes[trial.hero], match.heroes[trial.target]
        skill, orders = hero.kit.slots[trial.slot], hero.orders
        skill.impact, skill.top_boost, skill.reach = first_impact + number, 0, NEVER
        for position in range(match.zone_count * (trial.wait_s > 0.0)):
            match.zones[position].effect.until = match.time
        if is_instant(skill):
            orders.instant_slot, orders.instant_target = trial.slot, trial.target
            _fix_fate(match, trial, hero, target)
            use_instant(match, impacts, hero)
        else:
            become(hero, Activity.IDLE, match.time)
            orders.slot, orders.target = trial.slot, trial.target
            follow_orders(match, corners, hero)
            settle(match, impacts)
            _fix_fate(match, trial, hero, target)
            complete_activity(match, impacts, hero)
        end = match.time + trial.wait_s
        while match.time < end:
            match.tick += 1
            match.time = time_of(match, match.tick)
            pass_time(match, impacts)
        for each in match.heroes:
            match.stale |= 1 << each.index
        settle(match, impacts)


def _surroundings(parts: Array) -> tuple[Array, Array, Array]:
    """For each part of each impact: whether it is tried, its `Trial.fate`, and its `Trial.wait_s`."""
    numbers = np.arange(MAX_PARTS)
    holds = (numbers[:, None] < numbers) & (numbers < parts["end"][..., None])

    def inside(values: Array) -> Array:
        return np.asarray((holds * values[..., None]).max(axis=1))

    is_zone, is_trigger = (parts["component"] == TAGS.index(tag) for tag in ("zone", "on"))
    is_prompt = inside(is_zone) & np.isin(inside(is_trigger * parts["event"]), (Event.ENTER, Event.PULSE))
    is_prompt &= ~np.isin(parts["component"], [TAGS.index(tag) for tag in _FORECASTS])
    is_tried = (parts["end"] > 0) & (parts["role"] == Role.WORTH) & (parts["recipient"] != NOBODY)
    may_change = (parts["is_test"] | (parts["count"] >= Count.SECOND)) & (parts["duration_s"] > 0)
    is_tried &= (~parts["is_deferred"] | is_prompt) & ~inside(may_change)
    fates = inside(is_trigger * (parts["level"] == 0) * parts["event"])
    return is_tried, fates, inside(is_zone) * np.where(parts["is_deferred"], HORIZON_S, 1e-3)


def _candidates(battles: Battles) -> Array:
    """A trial for each component that is tried, of each legal use of a skill."""
    batch = battles._batch
    impacts, ratings = batch.armoury.impacts, np.zeros((battles.num_matches, HEROES, SLOTS), dtype_of(Rating))
    for match, hero in np.ndindex(ratings.shape[:2]):
        rate_hero(batch.matches, match, impacts, hero, ratings[match, hero])
    if not np.all(np.abs(ratings["parts"]) <= 1):
        raise ValueError("a score lies outside -1 to 1")
    legal = battles.masks()[:, :, Action.SKILL :].reshape(-1, HEROES, SLOTS, TEAM_SIZE)
    matches, heroes, slots, numbers = np.nonzero(legal)
    users = batch.matches["heroes"]
    skills = users["kit"]["slots"][matches, heroes, slots]
    ranks = users["boosts"]["rank"][matches, heroes, slots] * users["traits"]["has_boosts"][matches, heroes]
    rows = skills["impact"] + np.minimum(ranks.astype(int), skills["top_boost"])
    targets = np.array(list(map(target_seen_as, heroes.tolist(), skills["target"].tolist(), numbers.tolist())), int)
    is_tried, fates, waits_s = _surroundings(impacts["parts"])
    landing = batch.matches["time"][matches] + users["bar"]["activation_s"][matches, heroes, slots]
    is_in_time = users["is_alive"][matches, targets] | (users["returns_at"][matches, targets] > landing)
    # A score counts on the chain attack that is under way, which a trial would cut short.
    under_way = users["slot"][matches, heroes]
    is_chained = (under_way != NOBODY) & (users["kit"]["slots"]["chain"][matches, heroes, under_way] > 0)
    use, part = np.nonzero(is_tried[rows] & (is_in_time & ~is_chained)[:, None])
    trials, places = np.zeros(len(use), dtype_of(Trial)), (rows[use], part)
    trials["match"], trials["hero"], trials["slot"], trials["target"] = (
        matches[use],
        heroes[use],
        slots[use],
        targets[use],
    )
    trials["impact"], trials["part"], trials["fate"], trials["wait_s"] = *places, fates[places], waits_s[places]
    for field in ("component", "is_drawback"):
        trials[field] = impacts["parts"][field][places]
    trials["score"] = ratings["parts"][matches[use], heroes[use], slots[use], part, targets[use] % TEAM_SIZE]
    return trials


def _isolate(matches: Array, retry: int) -> None:
    """Silences all buffs' triggers. The first retry rolls the weapon's lowest, the second its highest, and so on."""
    heroes = matches["heroes"]
    matches["dice"]["state"] += retry
    heroes["traits"]["listens"] = 0
    heroes["traits"]["critical_chance"] = heroes["kit"]["critical_chance"] = retry % 2
    heroes["traits"]["status"] &= ~Status.DAZED
    if not retry % 2:
        heroes["kit"]["top_damage"] = heroes["kit"]["least_damage"]


def _outcome(batch: Batch, trials: Array, parts_run: Array, retry: int | None) -> Array:
    """Each trial's match, once the skill's first parts have run: as in play, or alone if it is a retry."""
    impacts, matches = batch.armoury.impacts, batch.part(trials["match"]).matches
    rows = np.concatenate([np.arange(len(impacts)), trials["impact"]])
    table = impacts.view(np.uint8).reshape(len(impacts), -1)[rows].reshape(-1).view(dtype_of(Impact))
    parts = table["parts"][len(impacts) :]
    is_cut = (np.arange(MAX_PARTS) >= parts_run[:, None]) & (parts["role"] == Role.WORTH)
    if retry is not None:
        is_cut |= (parts["component"] == trials["component"][:, None]) & (parts["index"] != trials["part"][:, None])
        others = table["parts"][: len(impacts)]
        others["component"][others["is_deferred"]] = -1
        _isolate(matches, retry)
    parts["component"][is_cut] = -1
    complete_skills(matches, table, np.zeros(0, dtype_of(Corners)), trials, len(impacts))
    if retry is None:
        matches["heroes"]["health"] = np.maximum(matches["heroes"]["health"], 0)
    return matches


def _buff_ends(heroes: Array) -> Array:
    return np.asarray(heroes["effects"]["until"] * (np.arange(MAX_EFFECTS) < heroes["effect_count"][..., None]))


def _footprint(heroes: Array) -> Array:
    prices = heroes["bar"][["cost", "activation_s", "recharge_s"]]
    fields = heroes[[*_FIELDS, "overcast_until"]], heroes["traits"][_TRAITS], prices
    boosts = structured_to_unstructured(heroes["boosts"]) * heroes["traits"]["has_boosts"][..., None]
    return np.concatenate(
        [*(structured_to_unstructured(each, np.float64) for each in fields), boosts, _buff_ends(heroes)], 2
    )


def _assets(matches: Array) -> Array:
    """What a hero is the worse for having less of, whatever the situation."""
    heroes, time, most_pips = matches["heroes"], matches["time"][:, None], matches["rules"]["most_pips"][:, None]
    traits, waits_s = heroes["traits"], np.maximum(heroes["ready_at"] - time[..., None], 0)
    pips = np.clip(traits["regeneration"] - traits["degeneration"], -most_pips, 0)
    assets = [heroes["health"], heroes["energy"], -np.maximum(heroes["overcast_until"], time), pips]
    assets += [-waits_s.sum(axis=2), traits["enchantments"], heroes["activity"] != Activity.KNOCKED_DOWN]
    return np.stack(assets, axis=2)


def _compared(batch: Batch, trials: Array, retry: int | None) -> Array:
    """The trials, with what differs between the matches without the component and with it."""
    without, with_it = (_outcome(batch, trials, trials["part"] + more, retry) for more in (0, 1))
    signs = np.where(np.arange(HEROES) // TEAM_SIZE == trials["hero"][:, None] // TEAM_SIZE, 1, -1)
    trials["changes"] = (_footprint(without["heroes"]) != _footprint(with_it["heroes"])).any(axis=(1, 2))
    trials["costs"] = ((_assets(with_it) - _assets(without)) * signs[..., None] < 0).any(axis=(1, 2))
    for field, tags in BENEFITS.items():
        is_counted = np.isin(trials["component"], [TAGS.index(tag) for tag in tags])
        benefits = ((with_it["heroes"][field] - without["heroes"][field]) * signs).sum(axis=1)
        trials["benefit"][is_counted] = benefits[is_counted]
    return trials


def is_belied(trials: Array) -> Array:
    """The component changed nothing though it did not score 0, or its score and its benefit had opposite signs."""
    return np.asarray((trials["score"] != 0) & ~trials["changes"] | (trials["score"] * trials["benefit"] < 0))


def _judged(batch: Batch, trials: Array) -> Array:
    trials = _compared(batch, trials, None)
    for retry in range(_RETRIES):
        if (suspects := is_belied(trials) & ~trials["is_true_alone"]).any():
            trials["is_true_alone"][suspects] = ~is_belied(_compared(batch, trials[suspects], retry))
    return trials


def run_trials(battles: Battles, policy: str, rounds: int, per_round: int) -> Iterator[Array]:
    """Where there are more trials than `per_round`, those of rare components are kept."""
    player, chance = make_policy(policy), np.random.default_rng(0)
    for _ in range(rounds):
        for _ in range(_STEPS_BETWEEN_STATES):
            battles.reset(battles.step(np.hstack([player.act(battles, 0), player.act(battles, 1)])).done)
        trials = _candidates(battles)
        if len(trials):
            commonness = np.bincount(trials["component"])[trials["component"]]
            yield _judged(battles._batch, trials[np.argsort(chance.random(len(trials)) * commonness)[:per_round]])


def verdicts(trials: Array) -> dict[str, Verdict]:
    report = {}
    for number in np.unique(trials["component"]):
        tag, own = TAGS[number], trials[trials["component"] == number]
        idle, felt = own[~own["changes"]], own[(own["score"] != 0) | (own["benefit"] != 0)]
        is_measured = any(tag in tags for tags in BENEFITS.values())
        correlation = float(spearmanr(felt["score"], felt["benefit"]).statistic) if is_measured else None
        forestalled, losses = own["is_true_alone"].sum(), own[own["is_drawback"] & own["costs"]]
        lies = is_belied(own).sum() - forestalled
        counts = len(own), len(idle), int(forestalled), int(lies), len(losses), int((losses["score"] >= 0).sum())
        report[tag] = Verdict(*counts, correlation)
    return report


def main(
    scenario: str = "classic_builds", policy: str = "utility", matches: int = 256, rounds: int = 40, seed: int = 0
) -> None:
    trials = np.concatenate(list(run_trials(Battles(scenario, matches, seed), policy, rounds, 5000)))
    print(f"{matches * rounds:,} states, {len(trials):,} trials. Every score lay within -1 to 1.")
    report = verdicts(trials)
    totals = np.sum([each[:-1] for each in report.values()], axis=0)
    print(f"{'component':<20}" + "".join(f"{name:>12}" for name in Verdict._fields))
    for tag, (*counts, correlation) in (report | {"all": Verdict._make([*totals, None])}).items():
        print(
            f"{tag:<20}"
            + "".join(f"{each:>12}" for each in (*counts, "" if correlation is None else f"{correlation:.2f}"))
        )


if __name__ == "__main__":
    typer.run(main)
