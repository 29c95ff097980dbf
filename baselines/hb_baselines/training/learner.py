"""The learner: one rollout and one update at a time, as the current stage asks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import ConstantSchedule

from hb_baselines.learned.policies import NetworkPolicy
from hb_baselines.learned.saved import Saved
from hb_baselines.simple import Random
from hb_baselines.training.algorithm import TeamBuffer, TeamPolicy, TeamPPO
from hb_baselines.training.checkpoint import Checkpoint
from hb_baselines.training.settings import SELF, Settings, Stage
from hb_baselines.training.sides import Sides
from hb_baselines.training.taped import suits_tape
from hb_env.battles import Battles
from hb_env.battles.arguments import Heroes
from hb_env.errors import InputError, fold
from hb_env.policies import Policy, Seat


def find_device(name: str) -> torch.device:
    try:
        return torch.empty(0, device=name).cpu().new_empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"device {name!r} cannot be used: {str(error).splitlines()[0][:200]}") from None


def _precision(settings: Settings, device: torch.device) -> torch.dtype:
    """bfloat16 doubles torch's speed on a CPU that has instructions for it, and cripples any other."""
    if settings.precision == "auto" and device.type == "cpu" and not suits_tape(settings.network, device):
        return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    return torch.bfloat16 if settings.precision == "bfloat16" else torch.float32


def _at(done: float, ramp: tuple[float, float]) -> float:
    return ramp[0] + done * (ramp[1] - ramp[0])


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


class Watcher(BaseCallback):
    """Logs the results of training matches, and asks the teacher, if any, about each state of a rollout."""

    def __init__(self, env: Sides) -> None:
        super().__init__()
        self._env = env
        self.teachers: Sequence[Policy] = ()
        self.lessons: list[NDArray[np.int64]] = []

    def _ask(self) -> None:
        if self.teachers and len(self.lessons) < self.locals["steps"]:
            self.lessons.append(self._env.ask(self.teachers))

    def _on_rollout_start(self) -> None:
        self.lessons = []
        self._ask()

    def _on_step(self) -> bool:
        self._ask()
        self.logger.record_mean("rollout/reward", float(self.locals["rewards"].mean()))
        for row in np.flatnonzero(self.locals["dones"]):
            self.logger.record_mean("rollout/score", (self.locals["infos"][row]["result"] + 1) / 2)
        return True


class Learner:
    """Goes on from a checkpoint, in new matches."""

    def __init__(self, settings: Settings, start: Checkpoint, env: Sides, device: torch.device) -> None:
        self._settings, self._start, self._pool = settings, start, list(start.pool)
        self._rng = np.random.default_rng([settings.seed, start.description.samples])
        names = {name for stage in settings.stage for name in stage.opponents if fold(name) != SELF}
        names |= {stage.teacher for stage in settings.stage if stage.teacher is not None}
        # One for each side, since a user's policy may remember things by its batch, or by row.
        self._policies = {name: [Seat(name, settings.seed) for _ in env.sides] for name in names}
        self._env = env
        self.model = self._build_model(device)
        self._watcher = Watcher(self._env)

    def _build_model(self, device: torch.device) -> TeamPPO:
        settings, ppo = self._settings, self._settings.ppo
        network: dict[str, object] = {"weights": self._start.weights, "description": self._start.description}
        network["latest_masks"] = self._env.masks
        model = TeamPPO(
            TeamPolicy,
            self._env,
            n_steps=ppo.steps,
            gamma=ppo.gamma,
            gae_lambda=ppo.gae_lambda,
            clip_range=ppo.clip_range,
            vf_coef=ppo.value_weight,
            rollout_buffer_class=TeamBuffer,
            rollout_buffer_kwargs={"team_size": self._env.team_sizes},
            policy_kwargs={**network, "precision": _precision(settings, device)},
            # Under 2**32, and so far below the seeds of evaluation.
            seed=int(self._rng.integers(2**32)),
            device=device,
        )
        for name, layer in model.policy.named_layers().items():
            model.policy.muon.momentum[layer] = layer.new_tensor(self._start.momentum[name])
        model.num_timesteps = self._start.description.samples
        return model

    def begin(self, logger: Logger) -> None:
        self.model.set_logger(logger)
        self.model._setup_learn(0, self._watcher, reset_num_timesteps=False)
        self._watcher.update_locals({"steps": self.model.n_steps})

    @property
    def samples(self) -> int:
        return self.model.num_timesteps

    def advance(self) -> None:
        """Plays a rollout and learns from it."""
        model, before, self_play = self.model, self.samples, self._settings.self_play
        stage, done = self._settings.stage_at(before)
        model.lr_schedule = ConstantSchedule(_at(done, stage.learning_rate))
        model.ent_coef = _at(done, stage.entropy)
        model.batch_size, model.n_epochs = stage.batch_size, stage.epochs
        while model.n_steps * model.n_envs % model.batch_size == 1:
            model.batch_size += 1  # SB3 divides by the spread of a batch's advantages, and a single sample has none
        for side, opponent in zip(self._env.sides, self._draw_opponents(stage), strict=True):
            side.set_opponent(Blundering(opponent, _at(done, stage.blunders), self._rng))
        self._watcher.teachers = () if stage.teacher is None else self._policies[stage.teacher]
        model.collect_rollouts(self._env, self._watcher, model.rollout_buffer, model.n_steps)
        if stage.teacher is None:
            model.train()
        else:
            model.clone(np.stack(self._watcher.lessons))
        if self.samples // self_play.every > before // self_play.every:
            self._pool = [*self._pool, model.policy.weights()][-self_play.keep :]

    def _draw_opponents(self, stage: Stage) -> Sequence[Policy]:
        """The same opponent for each side."""
        name = stage.opponents[self._rng.integers(len(stage.opponents))]
        if fold(name) != SELF:
            return self._policies[name]
        pool = self._pool or [self.model.policy.weights()]
        saved = Saved(self._start.description, pool[self._rng.integers(len(pool))])
        return [NetworkPolicy(saved, self._settings.seed)] * len(self._env.sides)

    def checkpoint(self) -> Checkpoint:
        """Its curve and its time are those of the start."""
        policy = self.model.policy
        momentum = {
            name: policy.muon.momentum[layer].cpu().numpy().copy() for name, layer in policy.named_layers().items()
        }
        description = self._start.description.model_copy(update={"samples": self.samples})
        return replace(
            self._start, description=description, weights=policy.weights(), momentum=momentum, pool=self._pool
        )
