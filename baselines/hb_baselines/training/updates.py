"""Learning from a rollout: by PPO, or by cloning its teachers."""

from collections import defaultdict

import torch
from torch import Tensor

from hb_baselines.training.model import Model
from hb_baselines.training.rollout import Rollout
from hb_baselines.training.settings import Ppo, Stage, ramped

_LEAST_SPREAD = 1e-8

Figures = dict[str, Tensor]
"""By their names in the log."""


def _pick(samples: Tensor, some: Tensor) -> Tensor:
    return samples.flatten(0, 1).index_select(0, some)


def clipped_loss(log_ratio: Tensor, advantages: Tensor, clip_range: float) -> tuple[Tensor, Figures]:
    """PPO's, from how much likelier each action has become."""
    advantages = (advantages - advantages.mean()) / (advantages.std(correction=0) + _LEAST_SPREAD)
    ratio = log_ratio.exp()
    loss = -torch.min(advantages * ratio, advantages * ratio.clamp(1 - clip_range, 1 + clip_range)).mean()
    clipped = (ratio - 1).abs() > clip_range
    return loss, {
        "policy_gradient_loss": loss,
        "approx_kl": (ratio - 1 - log_ratio).mean(),
        "clip_fraction": clipped.float().mean(),
    }


def update(model: Model, rollout: Rollout, ppo: Ppo, stage: Stage, done: float) -> dict[str, float]:
    """Gives the means of its figures. `done` is the share of the stage that is behind it."""
    learning_rate, entropy_weight = ramped(stage.learning_rate, done), ramped(stage.entropy, done)
    logged, samples = defaultdict[str, list[Tensor]](list), rollout.actions.numel()
    for _ in range(stage.epochs):
        for some in torch.randperm(samples, device=model.device).tensor_split(-(-samples // stage.batch_size)):
            actions, masks = _pick(rollout.actions, some), _pick(rollout.masks, some)
            log_odds, values = model(_pick(rollout.features, some), masks)
            chosen = log_odds.gather(0, actions[None])[0]
            if stage.teacher is None:
                log_ratio = chosen - _pick(rollout.log_odds, some)
                loss, figures = clipped_loss(log_ratio, _pick(rollout.advantages, some), ppo.clip_range)
                figures["entropy_loss"] = (log_odds.softmax(0) * log_odds).sum(0).mean()
                loss = loss + entropy_weight * figures["entropy_loss"]
            else:
                # A teacher's masked action counts as carrying on in play, and teaches nothing here.
                loss = -(chosen * masks.gather(1, actions[:, None])[:, 0]).mean()
                figures = {"cloning_loss": loss}
            figures["value_loss"] = torch.nn.functional.mse_loss(values, _pick(rollout.returns, some))
            model.descend(loss + ppo.value_weight * figures["value_loss"], learning_rate)
            for name, figure in figures.items():
                logged[name].append(figure.detach())
    means = {name: torch.stack(each).mean().item() for name, each in logged.items()}
    explained = 1 - rollout.advantages.var() / rollout.returns.var()
    return means | {"learning_rate": learning_rate, "explained_variance": explained.item()}
