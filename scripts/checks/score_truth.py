"""Sets components' scores against what running them really does, on states from real play.

python scripts/checks/score_truth.py --scenario random_builds

A trial takes a legal use of a skill and one of its components, and completes the skill at once on two copies of the
match: up to that component, and up to the one before. No attack misses or is blocked. Components inside a trigger do
nothing until later, so only their range is checked.

A score does not look ahead, so something else may forestall its component: a buff that reacts to the same cast, the
weapon's roll, or a like component of the skill. The trial is also run without those, which shows the score's own lies.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
import typer
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray
from scipy.stats import spearmanr

from hb_env.battles import Battles
from hb_env.battles.batch import Batch
from hb_env.components import TAGS
from hb_env.engine.activity import become
from hb_env.engine.bar import is_instant
from hb_env.engine.geometry import target_seen_as
from hb_env.engine.state import Match, Traits
from hb_env.engine.tables import Corners, Impact
from hb_env.engine.terms import HEROES, MAX_PARTS, NEVER, SLOTS, TEAM_SIZE, Action, Activity, Role, Status
from hb_env.jit.compile import entry
from hb_env.jit.records import Row, dtype_of, f32, i32, record
from hb_env.observation.batch import rate_hero
from hb_env.observation.utilities import Rating
from hb_env.policies import make_policy
from hb_env.stepping.casting import complete_activity, follow_orders, use_instant
from hb_env.stepping.settling import settle

Array = NDArray[Any]
Roll = Literal["lowest", "highest"]
"""Of the weapon's damage."""

BENEFITS = {"health": ("damage", "bonus_damage", "steal", "heal"), "energy": ("energy", "energy_loss")}
"""A component's benefit is the allies' gain plus the foes' loss, in health or in energy."""
_FIELDS = ["health", "energy", "x", "y", "activity", "effect_count", "ready_at", "adrenaline", "condition_until"]
_BOOKKEEPING = ("unlimited_speed", "slowest", "fastest", "next_expiry", "listens")
_TRAITS = [name for name in Traits.__annotations__ if name not in _BOOKKEEPING]
_STEPS_BETWEEN_STATES = 23


@record
class Trial:
    match: i32
    hero: i32
    slot: i32
    target: i32
    impact: i32
    part: i32
    component: i32
    score: f32
    changes: bool
    changes_alone: bool
    benefit: f32


class Verdict(NamedTuple):
    trials: int
    idle: int
    """Trials in which running the component changed nothing."""
    forestalled: int
    """Those among them in which it scored above 0, and would have changed something alone."""
    lies: int
    """The others among them in which it scored above 0."""
    correlation: float | None
    """Spearman's, of score and benefit, over the trials in which either is above 0."""


@entry
def complete_skills(
    matches: Row[Match], impacts: Row[Impact], corners: Row[Corners], trials: Row[Trial], first_impact: int
) -> None:
    for number in range(len(trials)):
        match, trial = matches[number], trials[number]
        hero, target = match.heroes[trial.hero], match.heroes[trial.target]
        skill, orders = hero.kit.slots[trial.slot], hero.orders
        skill.impact, skill.reach, match.rules.blind_miss = first_impact + number, NEVER, 0.0
        hero.traits.miss_chance = 0.0
        target.traits.skill_unblocked = target.traits.spell_unblocked = 1.0
        if is_instant(skill):
            orders.instant_slot, orders.instant_target = trial.slot, trial.target
            use_instant(match, impacts, hero)
        else:
            become(hero, Activity.IDLE, match.time)
            orders.slot, orders.target = trial.slot, trial.target
            follow_orders(match, corners, hero)
            settle(match, impacts)
            complete_activity(match, impacts, hero)
        for each in match.heroes:
            match.stale |= 1 << each.index
        settle(match, impacts)


def _candidates(battles: Battles) -> Array:
    """A trial for each component that works at once, of each legal use of a skill."""
    batch = battles._batch
    impacts, ratings = batch.armoury.impacts, np.zeros((battles.num_matches, HEROES, SLOTS), dtype_of(Rating))
    for match, hero in np.ndindex(ratings.shape[:2]):
        rate_hero(batch.matches, match, impacts, hero, ratings[match, hero])
    if not np.all((ratings["parts"] >= 0) & (ratings["parts"] <= 1)):
        raise ValueError("a score lies outside 0 to 1")
    legal = battles.masks()[:, :, Action.SKILL :].reshape(-1, HEROES, SLOTS, TEAM_SIZE)
    matches, heroes, slots, numbers = np.nonzero(legal)
    skills = batch.matches["heroes"]["kit"]["slots"][matches, heroes, slots]
    targets = np.array(list(map(target_seen_as, heroes.tolist(), skills["target"].tolist(), numbers.tolist())), int)
    parts = impacts["parts"]
    is_tried = (np.arange(MAX_PARTS) < impacts["count"][:, None]) & (parts["role"] == Role.WORTH)
    use, part = np.nonzero((is_tried & ~parts["is_deferred"] & ~parts["is_drawback"])[skills["impact"]])
    trials = np.zeros(len(use), dtype_of(Trial))
    trials["match"], trials["hero"], trials["slot"] = matches[use], heroes[use], slots[use]
    trials["target"], trials["impact"], trials["part"] = targets[use], skills["impact"][use], part
    trials["component"] = parts["component"][trials["impact"], part]
    trials["score"] = ratings["parts"][matches[use], heroes[use], slots[use], part, targets[use] % TEAM_SIZE]
    return trials


def _outcome(batch: Batch, trials: Array, parts_run: Array, alone: Roll | None) -> Array:
    """The heroes of each trial's match, once the skill's first parts have run: as in play, or alone with this roll."""
    impacts, matches = batch.armoury.impacts, batch.part(trials["match"]).matches
    rows = np.concatenate([np.arange(len(impacts)), trials["impact"]])
    table = impacts.view(np.uint8).reshape(len(impacts), -1)[rows].reshape(-1).view(dtype_of(Impact))
    parts = table["parts"][len(impacts) :]
    is_cut = (np.arange(MAX_PARTS) >= parts_run[:, None]) & (parts["role"] == Role.WORTH) & ~parts["is_deferred"]
    heroes: Array = matches["heroes"]
    if alone:
        is_cut |= (parts["component"] == trials["component"][:, None]) & (parts["index"] != trials["part"][:, None])
        table["parts"]["component"][table["parts"]["is_deferred"]] = -1
        heroes["traits"]["listens"], heroes["kit"]["critical_chance"] = 0, alone == "highest"
        heroes["traits"]["critical_chance"] = heroes["kit"]["critical_chance"]
        if alone == "lowest":
            heroes["kit"]["top_damage"] = heroes["kit"]["least_damage"]
        heroes["traits"]["status"] &= ~Status.DAZED
    parts["component"][is_cut] = -1
    complete_skills(matches, table, np.zeros(0, dtype_of(Corners)), trials, len(impacts))
    if not alone:
        heroes["health"] = np.maximum(heroes["health"], 0)
    return heroes


def _footprint(heroes: Array) -> Array:
    fields = heroes[_FIELDS], heroes["traits"][_TRAITS], heroes["bar"][["cost", "activation_s", "recharge_s"]]
    return np.concatenate([structured_to_unstructured(each, np.float64) for each in fields], axis=2)


def _compared(batch: Batch, trials: Array, alone: Roll | None) -> tuple[Array, Array, Array]:
    """The heroes without the component and with it, and whether they differ."""
    without, with_it = (_outcome(batch, trials, trials["part"] + more, alone) for more in (0, 1))
    return without, with_it, (_footprint(without) != _footprint(with_it)).any(axis=(1, 2))


def _judged(batch: Batch, trials: Array) -> Array:
    without, with_it, trials["changes"] = _compared(batch, trials, alone=None)
    signs = np.where(np.arange(HEROES) // TEAM_SIZE == trials["hero"][:, None] // TEAM_SIZE, 1, -1)
    for field, tags in BENEFITS.items():
        is_counted = np.isin(trials["component"], [TAGS.index(tag) for tag in tags])
        trials["benefit"] += ((with_it[field] - without[field]) * signs).sum(axis=1) * is_counted
    if (suspects := (trials["score"] > 0) & ~trials["changes"]).any():
        for roll in get_args(Roll):
            trials["changes_alone"][suspects] |= _compared(batch, trials[suspects], alone=roll)[2]
    return trials


def run_trials(battles: Battles, policy: str, rounds: int, per_round: int) -> Iterator[Array]:
    player, chance = make_policy(policy), np.random.default_rng(0)
    for _ in range(rounds):
        for _ in range(_STEPS_BETWEEN_STATES):
            battles.reset(battles.step(np.hstack([player.act(battles, 0), player.act(battles, 1)])).done)
        trials = _candidates(battles)
        if len(trials):
            yield _judged(battles._batch, trials[chance.permutation(len(trials))[:per_round]])


def verdicts(trials: Array) -> dict[str, Verdict]:
    report = {}
    for number in np.unique(trials["component"]):
        tag, own = TAGS[number], trials[trials["component"] == number]
        idle, felt = own[~own["changes"]], own[(own["score"] > 0) | (own["benefit"] > 0)]
        is_measured = any(tag in tags for tags in BENEFITS.values())
        correlation = float(spearmanr(felt["score"], felt["benefit"]).statistic) if is_measured else None
        scored, forestalled = int((idle["score"] > 0).sum()), int(idle["changes_alone"].sum())
        report[tag] = Verdict(len(own), len(idle), forestalled, scored - forestalled, correlation)
    return report


def main(
    scenario: str = "random_builds", policy: str = "utility", matches: int = 256, rounds: int = 40, seed: int = 0
) -> None:
    trials = np.concatenate(list(run_trials(Battles(scenario, matches, seed), policy, rounds, 5000)))
    print(f"{matches * rounds:,} states, {len(trials):,} trials. Every score lay within 0 to 1.")
    print(
        f"{'component':<16}{'trials':>8}{'changed nothing':>17}{'forestalled':>13}{'lies':>6}{'rank correlation':>18}"
    )
    for tag, (count, idle, forestalled, lies, correlation) in verdicts(trials).items():
        shown = "" if correlation is None else f"{correlation:.2f}"
        print(f"{tag:<16}{count:>8}{idle:>17}{forestalled:>13}{lies:>6}{shown:>18}")


if __name__ == "__main__":
    typer.run(main)
