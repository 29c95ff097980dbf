"""MaskablePPO with this project's networks, a baseline shared by the team, and cloning."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer
from sb3_contrib.common.maskable.distributions import MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor
from torch.optim import Optimizer

from hb_baselines.learned.layers import Library
from hb_baselines.learned.network import Network
from hb_baselines.learned.saved import Arrays, Description
from hb_baselines.training.muon import Muon
from hb_baselines.training.taped import MASKED, Taped, suits_tape

TORCH = Library(
    affine=lambda layer, x: torch.addmm(layer[:, -1:].to(x.dtype), layer[:, :-1].to(x.dtype).contiguous(), x),
    relu=torch.relu,
    like=lambda constant, x: x.new_tensor(constant),
    take=lambda x, rows: x.index_select(0, torch.as_tensor(rows.ravel(), device=x.device)).view(*rows.shape, -1),
    join=lambda parts: torch.cat(list(parts)),
    split=lambda x, sizes: torch.split(x, list(sizes)),
)


class TeamPolicy(MaskableActorCriticPolicy):
    """SB3's view of a `Network`. It works out the distribution itself, which SB3's classes do slowly."""

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        *,
        weights: Arrays,
        description: Description,
        precision: torch.dtype = torch.float32,
        latest_masks: Callable[[], Any] = lambda: None,
        **options: Any,
    ) -> None:
        self._latest_masks, self._taped = latest_masks, Taped(description)
        self._first_weights, self._about, self._precision = weights, description, precision
        super().__init__(observation_space, action_space, **options, lr_schedule=lr_schedule)

    def _build(self, lr_schedule: Schedule) -> None:
        self.layers = torch.nn.ParameterList(torch.tensor(layer) for layer in self._first_weights.values())
        self._named = dict(zip(self._first_weights, self.layers, strict=True))
        self.muon = Muon(self.parameters(), lr_schedule(1), self._precision)
        self.optimizer = cast(Optimizer, self.muon)

    def named_layers(self) -> dict[str, Tensor]:
        return self._named

    def weights(self) -> Arrays:
        return {name: layer.detach().cpu().numpy().copy() for name, layer in self.named_layers().items()}

    def log_odds(self, obs: Any, action_masks: Any = None) -> tuple[Tensor, Tensor]:
        """Each action's log-probability, (actions, batch), and the values, (batch, 1)."""
        if action_masks is None:
            action_masks = np.ones((len(obs), int(self.action_space.n)), np.float32)  # type: ignore[attr-defined]
        masks = torch.as_tensor(action_masks, device=obs.device).view(len(obs), -1)
        logits, values = self._outputs(obs, masks)
        return logits.log_softmax(0), values.view(-1, 1)

    def _outputs(self, obs: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        about, layers = self._about, self.named_layers()
        if self._precision == torch.float32 and suits_tape(about.network, obs.device):
            return self._taped(layers, obs.float(), masks)
        network = Network(TORCH, layers, about.observation, about.features)
        masks = masks.T.contiguous().float()
        logits, values = network(obs.to(self._precision).T.contiguous(), masks.to(self._precision))
        return logits.float() + (1.0 - masks) * MASKED, values.float()

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_odds, values = self.log_odds(obs, action_masks)
        if deterministic:
            actions = log_odds.argmax(0)
        else:
            odds = log_odds.softmax(0).cumsum(0)
            actions = (odds < (1.0 - torch.rand(len(obs), device=obs.device)) * odds[-1]).sum(0)
        return actions, values, log_odds.gather(0, actions[None])[0]

    def evaluate_actions(self, obs: Tensor, actions: Tensor, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        log_odds, values = self.log_odds(obs, action_masks)
        return values, log_odds.gather(0, actions[None])[0], -(log_odds.softmax(0) * log_odds).sum(0)

    def get_distribution(self, obs: Any, action_masks: Any = None) -> MaskableDistribution:
        return self.action_dist.proba_distribution(self.log_odds(obs, action_masks)[0].T.contiguous())

    def predict_values(self, obs: Any) -> Tensor:
        """SB3 asks this of a rollout's last observations, and leaves out their masks, which `blind` reads."""
        return self.log_odds(obs, self._latest_masks())[1]


class TeamBuffer(MaskableRolloutBuffer):
    """A team has one reward, so the mean of its heroes' values is a better baseline than any one of them."""

    def __init__(self, *arguments: Any, team_size: ArrayLike, **options: Any) -> None:
        """`team_size` is one for all matches, or one for each."""
        super().__init__(*arguments, **options)
        sizes = np.asarray(team_size, np.intp)
        self._sizes = sizes if sizes.ndim else sizes.repeat(self.n_envs // sizes)

    def reset(self) -> None:
        """The observations' memory is kept, since the system is slow to hand out so much for each rollout."""
        kept = getattr(self, "observations", None)
        super().reset()
        if kept is not None:
            self.observations = kept.reshape(self.observations.shape)

    def add(self, *step: Any, action_masks: Any = None, **_: Any) -> None:
        """As SB3's, without its second copy of the observations."""
        obs, actions, rewards, starts, values, log_odds = step
        row = self.pos
        self.observations[row], self.action_masks[row], self.actions[row] = obs, action_masks, actions
        self.rewards[row], self.episode_starts[row] = rewards, starts
        self.values[row], self.log_probs[row] = values.numpy(force=True).ravel(), log_odds.numpy(force=True)
        self.pos, self.full = row + 1, row + 1 == self.buffer_size

    def to_torch(self, array: NDArray[Any], copy: bool = True) -> Tensor:
        """A batch is a copy already."""
        return super().to_torch(array, copy=False)

    def _by_team(self, values: NDArray[np.float32]) -> NDArray[np.float32]:
        sums = np.add.reduceat(values.reshape(-1, self.n_envs), self._sizes.cumsum() - self._sizes, axis=1)
        return np.asarray(sums / self._sizes, np.float32).repeat(self._sizes, axis=1).reshape(values.shape)

    def compute_returns_and_advantage(self, last_values: Tensor, dones: NDArray[Any]) -> None:
        self.values = self._by_team(self.values)
        super().compute_returns_and_advantage(torch.as_tensor(self._by_team(last_values.cpu().numpy())), dones)

    @staticmethod
    def swap_and_flatten(arr: NDArray[Any]) -> NDArray[Any]:
        """Samples are shuffled anyway, so SB3's copy of the whole buffer in another order is spared."""
        return arr.reshape(arr.shape[0] * arr.shape[1], -1)


class TeamPPO(MaskablePPO):
    policy: TeamPolicy

    def _update_info_buffer(self, infos: Any, dones: Any = None) -> None:
        """SB3 would look into every row's info at every step, for figures that are logged elsewhere."""

    def clone(self, lessons: NDArray[np.int64]) -> None:
        """In place of `train`: learns the teacher's actions, (steps, rows), for the last rollout, and its values."""
        self.rollout_buffer.actions[..., 0] = lessons
        self._update_learning_rate(self.policy.optimizer)
        for _ in range(self.n_epochs):
            for batch in self.rollout_buffer.get(self.batch_size):
                taught = batch.actions.long().flatten()
                values, log_odds, _ = self.policy.evaluate_actions(batch.observations, taught, batch.action_masks)
                # A teacher's masked action counts as carrying on in play, and teaches nothing here.
                surprise = -(log_odds * batch.action_masks.gather(1, taught[:, None])[:, 0]).mean()
                value_loss = torch.nn.functional.mse_loss(values.flatten(), batch.returns)
                self.policy.optimizer.zero_grad()
                torch.autograd.backward(surprise + self.vf_coef * value_loss)
                torch.nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm)
                self.policy.optimizer.step()
                self.logger.record_mean("train/cloning_loss", surprise.item())
                self.logger.record_mean("train/value_loss", value_loss.item())
