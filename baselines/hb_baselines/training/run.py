"""A training run: where it starts, when it is measured and stored, and how it stops."""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from os.path import exists
from pathlib import Path

import numpy as np
import torch

from hb_baselines.evaluation import evaluate
from hb_baselines.learned.network import untrained
from hb_baselines.learned.policies import NetworkPolicy, load, ppo
from hb_baselines.learned.saved import Arrays, Description, Saved
from hb_baselines.training.checkpoint import CHECKPOINT_FILE, Checkpoint, Point
from hb_baselines.training.folder import check_free, store
from hb_baselines.training.learner import Learner
from hb_baselines.training.log import ScalarLog
from hb_baselines.training.model import find_device
from hb_baselines.training.settings import Settings, inheriting, names_in, renamed, shipped_policy
from hb_baselines.training.sources import check_continues, digests, labels
from hb_baselines.training.stopping import saving_when_stopped
from hb_env.engine.terms import RULES_VERSION
from hb_env.errors import InputError
from hb_env.files.outputs import claimed
from hb_env.observation.layout import feature_names
from hb_env.policies import make_policy

CURVE_SEEDS = 1
"""The block of evaluation seeds that curves use, which leaves block 0 unseen until the end."""

Listener = Callable[[int, list[Point]], None]
"""Hears, after each update, the samples so far and the curve so far."""


def _first_weights(settings: Settings) -> tuple[Settings, Arrays, Sequence[str]]:
    """With the settings that they complete, and the features that they are for."""
    if settings.start is None:
        weights = untrained(settings.network, settings.observation, settings.seed)
        return settings, weights, feature_names(settings.observation)
    saved = (ppo() if shipped_policy(settings.start) == "ppo" else load(settings.start)).saved
    settings = inheriting(settings, saved.description)
    if (saved.description.observation, saved.description.network) != (settings.observation, settings.network):
        raise InputError(
            f"start: {settings.start} has observation {saved.description.observation!r} and the network "
            f"{saved.description.network}; the settings must say the same, or leave them out"
        )
    return settings, saved.weights, saved.description.features


def _description(settings: Settings, features: Sequence[str], samples: int) -> Description:
    short = labels(names_in(settings).values())
    return Description(
        observation=settings.observation,
        features=tuple(features),
        network=settings.network,
        temperature=settings.temperature,
        samples=samples,
        recipe=renamed(settings, lambda place, name: short[name]).model_dump(mode="json"),
    )


def _new(settings: Settings, now: dict[str, str]) -> Checkpoint:
    settings, weights, features = _first_weights(settings)
    momentum = {name: np.zeros_like(layer) for name, layer in weights.items()}
    return Checkpoint(_description(settings, features, 0), weights, momentum, digests=now)


def _resumed(settings: Settings, now: dict[str, str], path: Path) -> Checkpoint:
    found = Checkpoint.read(path)
    if found.description.recipe.get("start"):
        settings = inheriting(settings, found.description)
    check_continues(found, settings, now, path)
    if (rules := found.description.rules_version) != RULES_VERSION:
        print(f"hb-env: {path} was trained under rules {rules}, and goes on under {RULES_VERSION}", file=sys.stderr)
    short = labels(point.opponent for point in found.curve)  # Version 1 has absolute paths.
    began_with = settings.model_copy(update={"start": found.description.recipe.get("start")})
    return replace(
        found,
        description=_description(began_with, found.description.features, found.description.samples),
        curve=[point.model_copy(update={"opponent": short[point.opponent]}) for point in found.curve],
        digests=(found.digests or {}) | now,
    )


class _Run:
    """`latest` is the state after the last whole update, and `stored` the one in the folder."""

    def __init__(self, settings: Settings, out: Path, start: Checkpoint, learner: Learner, started_s: float) -> None:
        self._settings, self._out, self._learner = settings, out, learner
        self.latest = self.stored = start
        self._clock_s = started_s - start.cpu_s
        short = labels(names_in(settings).values())
        self._opponents = {short[name]: make_policy(name) for name in settings.evaluation.opponents}
        self._measured = start.curve[-1].samples if start.curve else 0

    def go(self, listener: Listener) -> None:
        self._store()
        log = ScalarLog(self._out / "tensorboard")
        with saving_when_stopped(self._rescue):
            self._measure_if_due(log)  # The run may have been stopped in mid-measurement.
            while self.latest.description.samples < self._settings.samples:
                after, figures = self._learner.advance(self.latest)
                self.latest = replace(after, cpu_s=time.process_time() - self._clock_s)
                log.write(figures, after.description.samples)
                self._measure_if_due(log)
                listener(after.description.samples, self.latest.curve)

    def _measure_if_due(self, log: ScalarLog) -> None:
        samples, settings, every = self.latest.description.samples, self._settings, self._settings.evaluation.every
        if samples == self._measured or (samples < settings.samples and samples // every == self._measured // every):
            return
        policy, points = NetworkPolicy(Saved(self.latest.description, self.latest.weights)), []
        for name, opponent in self._opponents.items():
            result = evaluate(
                policy,
                opponent,
                settings.scenario,
                settings.evaluation.matches,
                seed=CURVE_SEEDS,
                threads=settings.threads,
            )
            score, low, high = (round(figure, 4) for figure in (result.score, *result.interval))
            cpu_s = round(self.latest.cpu_s, 1)
            points.append(Point(samples=samples, cpu_s=cpu_s, opponent=name, score=score, low=low, high=high))
        self.latest, self._measured = replace(self.latest, curve=self.latest.curve + points), samples
        self._store()
        log.write({f"score/{point.opponent}": point.score for point in points}, samples)

    def _store(self, is_stopping: bool = False) -> None:
        store(self.latest, self._out, is_stopping or self.latest.description.samples >= self._settings.samples)
        self.stored = self.latest

    def _rescue(self, cause: BaseException) -> None:
        is_signal = not isinstance(cause, Exception)
        if is_signal or self.stored is not self.latest:
            self._store(is_stopping=True)
        if is_signal:
            saved = f"{self.stored.description.samples:,} samples are saved in {self._out}"
            print(f"hb-env: stopped; {saved}, and --resume goes on from them", file=sys.stderr)


def train(
    settings: Settings,
    out: str | PathLike[str],
    *,
    resume: bool = False,
    device: str = "cpu",
    listener: Listener = lambda samples, curve: None,
) -> Checkpoint:
    """Trains into the folder `out`, and returns the last checkpoint. With `resume`, a run that is there goes on.

    Whatever stops it early, Ctrl-C and SIGTERM included, its last whole update is saved.
    """
    out, started_s = Path(out), time.process_time()
    # A mistake is found before the folder is made.
    now, found_device = digests(settings, out), find_device(device)
    torch.set_num_threads(settings.threads if found_device.type == "cpu" else 1)
    start = None if resume and exists(out / CHECKPOINT_FILE) else _new(settings, now)
    with claimed(out):
        if start is None:
            start = _resumed(settings, now, out / CHECKPOINT_FILE)
        else:
            check_free(out)
        settings = inheriting(settings, start.description)
        run = _Run(settings, out, start, Learner(settings, start, found_device), started_s)
        run.go(listener)
    return run.stored
