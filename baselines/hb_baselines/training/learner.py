"""The learner and its league: one rollout and one update at a time, as the current stage asks."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from statistics import fmean

import numpy as np
import torch
from numpy.typing import NDArray

from hb_baselines.learned.policies import NetworkPolicy
from hb_baselines.learned.saved import Saved
from hb_baselines.simple import Random
from hb_baselines.training.checkpoint import Checkpoint
from hb_baselines.training.model import Model
from hb_baselines.training.rollout import Rollout
from hb_baselines.training.settings import SELF, Settings, Stage, ramped
from hb_baselines.training.sides import make_sides, parts_of
from hb_baselines.training.sources import labels
from hb_baselines.training.updates import update
from hb_env.battles import Battles
from hb_env.battles.arguments import Heroes
from hb_env.errors import fold
from hb_env.policies import Policy, Seat
from hb_env.policies.finding import is_made_anew


@dataclass(frozen=True)
class Blundering:
    """An easier opponent. Against a strong one from the start, all that a learner finds is to hide."""

    _is_trusted = True  # A user's policy comes in a seat of its own.

    policy: Policy
    share: float
    rng: np.random.Generator

    def act(self, battles: Battles, team: int, heroes: Heroes = None) -> NDArray[np.int64]:
        actions = self.policy.act(battles, team, heroes)
        if self.share == 0:
            return actions
        return np.where(self.rng.random(actions.shape) < self.share, Random().act(battles, team, heroes), actions)


def _seats(settings: Settings) -> dict[tuple[str, ...], list[Seat]]:
    """By a policy's name and then a stage's scenarios, one for each side: a user's policy may remember things by its
    batch, or by row. All are made now, since their files may change while the run goes on."""
    parts, seats = cache(parts_of), {}
    for stage in settings.stage:
        scenarios = tuple(settings.scenarios_of(stage))
        for name in [*stage.opponents, stage.teacher]:
            if name is not None and fold(name) != SELF and (name, *scenarios) not in seats:
                seats[name, *scenarios] = [Seat(name, settings.seed) for _ in parts(scenarios)]
    return seats


class Learner:
    """Goes on from a checkpoint, in new matches."""

    def __init__(self, settings: Settings, start: Checkpoint, device: torch.device) -> None:
        self._settings, self._rng = settings, np.random.default_rng([settings.seed, start.description.samples])
        torch.manual_seed(self._rng.integers(2**32))
        self._model = Model(start.description, start.weights, start.momentum, settings.precision, device)
        self._scenarios: list[str] = []
        self._seats = _seats(settings)

    def advance(self, before: Checkpoint) -> tuple[Checkpoint, dict[str, float]]:
        """Plays a rollout and learns from it. Gives the next checkpoint, and figures for the log."""
        settings, model = self._settings, self._model
        stage, done = settings.stage_at(before.description.samples)
        # An exploiter begins as a copy of the learner. So does one whose stage was shorter than a rollout.
        begun = sum(each.exploiter for each in [*settings.before(stage), stage])
        exploiters = [*before.exploiters, *[before.weights] * (begun - len(before.exploiters))]
        model.load(exploiters[-1] if stage.exploiter else before.weights)
        rollout = self._play(stage, done, before)
        figures = {f"train/{name}": mean for name, mean in update(model, rollout, settings.ppo, stage, done).items()}
        samples, learned = before.description.samples + rollout.actions.numel(), model.weights()
        description = before.description.model_copy(update={"samples": samples})
        after = replace(before, description=description, momentum=model.momentum())
        if stage.exploiter:
            after.exploiters = [*exploiters[:-1], learned]
        else:
            after.weights = learned
        if samples // settings.self_play.every > before.description.samples // settings.self_play.every:
            after.pool = [*before.pool, after.weights][-settings.self_play.keep :]
        return after, figures | _results(rollout, "exploiter" if stage.exploiter else "rollout")

    def _play(self, stage: Stage, done: float, league: Checkpoint) -> Rollout:
        rollout = self._rollout(stage)
        name = stage.opponents[self._rng.integers(len(stage.opponents))]
        opponents = self._from_league(stage, league, rollout) if fold(name) == SELF else self._seated(name)
        for side, opponent, rng in zip(rollout.sides, opponents, self._rng.spawn(len(opponents)), strict=True):
            side.meet(Blundering(opponent, ramped(stage.blunders, done), rng))
        teachers = () if stage.teacher is None else self._seated(stage.teacher)
        # The sides share a user's own object, which may not bear threads.
        if self._settings.threads == 1 or (fold(name) != SELF and not is_made_anew(name)):
            rollout.play(teachers)
        else:
            with ThreadPoolExecutor(self._settings.threads) as pool:
                rollout.play(teachers, pool.map)
        return rollout

    def _rollout(self, stage: Stage) -> Rollout:
        """The matches go on from stage to stage, until the scenarios change."""
        if (names := self._settings.scenarios_of(stage)) != self._scenarios:
            self._scenarios = names
            self._latest = Rollout(make_sides(self._settings, names, self._rng), self._model, self._settings.ppo)
        return self._latest

    def _seated(self, name: str) -> Sequence[Policy]:
        return self._seats[name, *self._scenarios]

    def _from_league(self, stage: Stage, league: Checkpoint, rollout: Rollout) -> Sequence[Policy]:
        """An exploiter meets the learner. The learner meets its past versions and the exploiters."""
        members = [league.weights] if stage.exploiter else [*(league.pool or [league.weights]), *league.exploiters]
        saved = Saved(league.description, members[self._rng.integers(len(members))])
        return [NetworkPolicy(saved, self._settings.seed)] * len(rollout.sides)


def _results(rollout: Rollout, who: str) -> dict[str, float]:
    short = labels(rollout.scores)
    scores = {f"score/{short[name]}": each for name, each in rollout.scores.items() if len(short) > 1}
    scores["score"] = [score for each in rollout.scores.values() for score in each]
    means = {name: fmean(each) for name, each in scores.items() if each} | {"reward": float(rollout.rewards.mean())}
    return {f"{who}/{name}": mean for name, mean in means.items()}
