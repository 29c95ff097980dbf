"""Playing some steps of every side, and what the learner keeps of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from hb_baselines.training.model import Model, draw
from hb_baselines.training.settings import Ppo
from hb_baselines.training.sides import Side
from hb_env.engine.terms import ACTIONS
from hb_env.policies import Policy

Mapper = Callable[[Callable[[Side], None], Sequence[Side]], Iterable[None]]
"""`map`, or that of a pool of threads."""


def team_means(values: Tensor, teams: Tensor) -> Tensor:
    """Each of (steps, rows) becomes the mean of the rows that have its number in `teams`."""
    sizes = teams.bincount()
    return (values.new_zeros(len(values), len(sizes)).index_add_(1, teams, values) / sizes)[:, teams]


def advantages_of(rewards: Tensor, values: Tensor, ends: Tensor, ppo: Ppo) -> Tensor:
    """Generalised advantage estimation. `values` has one step more than the others."""
    discounts = ppo.gamma * ~ends
    advantages = rewards + discounts * values[1:] - values[:-1]
    for step in reversed(range(len(rewards) - 1)):
        advantages[step] += ppo.gae_lambda * discounts[step] * advantages[step + 1]
    return advantages


class Rollout:
    """Its tensors are (steps, rows, ...), on the model's device. They are filled again by each `play`."""

    def __init__(self, sides: list[Side], model: Model, ppo: Ppo) -> None:
        self.sides, self._model, self._ppo = sides, model, ppo
        steps, rows, zeros = ppo.steps, sides[-1].rows.stop, partial(torch.zeros, device=model.device)
        self.features = zeros(steps + 1, rows, sides[0].latest.observations.shape[-1], dtype=model.precision)
        self.masks = zeros(steps + 1, rows, ACTIONS, dtype=torch.int8)
        self.actions = zeros(steps, rows, dtype=torch.int64)
        """The teachers', if there were any."""
        self.log_odds, self.advantages, self.returns = zeros(3, steps, rows)
        self.rewards, self._ends = np.zeros((steps, rows), np.float32), np.zeros((steps, rows), np.bool_)
        self.scores: dict[str, list[float]] = defaultdict(list)
        """Of the matches that ended, by scenario."""
        sizes = [len(side.batch.heroes) for side in sides for _ in range(side.batch.num_matches)]
        self._teams = self._tensor(np.arange(len(sizes)).repeat(sizes))

    @torch.no_grad()
    def play(self, teachers: Sequence[Policy], each: Mapper = map) -> None:
        """With a teacher for each side, or none."""
        values = self.returns.new_zeros(self._ppo.steps + 1, len(self._teams))
        self.scores.clear()
        list(each(partial(self._look, 0), self.sides))
        for step in range(self._ppo.steps):
            log_odds, values[step] = self._model(self.features[step], self.masks[step])
            self.actions[step] = actions = draw(log_odds)
            self.log_odds[step] = log_odds.gather(0, actions[None])[0]
            for side, teacher in zip(self.sides, teachers, strict=False):
                self.actions[step, side.rows] = self._tensor(side.ask(teacher))
            list(each(partial(self._step, step, actions.numpy(force=True)), self.sides))
        values[-1] = self._model(self.features[-1], self.masks[-1])[1]
        # A team has one reward, so the mean of its heroes' values is a better baseline than any one of them.
        values = team_means(values, self._teams)
        self.advantages = advantages_of(self._tensor(self.rewards), values, self._tensor(self._ends), self._ppo)
        self.returns = self.advantages + values[:-1]

    def _step(self, step: int, actions: NDArray[np.int64], side: Side) -> None:
        side.play(actions)
        latest = side.latest
        self.rewards[step, side.rows] = latest.rewards.ravel()
        self._ends[step, side.rows] = latest.terminated.repeat(latest.rewards.shape[1])
        self.scores[side.scenario].extend((latest.last.results["result"][:, 0] + 1) / 2)
        self._look(step + 1, side)

    def _look(self, step: int, side: Side) -> None:
        self.features[step, side.rows] = self._tensor(side.latest.observations).flatten(0, 1)
        self.masks[step, side.rows] = self._tensor(side.latest.masks).flatten(0, 1)

    def _tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.as_tensor(array, device=self._model.device)
