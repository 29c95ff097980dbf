"""Trains red with TorchRL: masked actors that share their weights, and one critic that sees `state()`.

    python examples/torchrl_mappo.py --batches 30

Needs `torchrl`.
"""

import torch
import typer
from tensordict import TensorDictBase
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.envs import PettingZooWrapper
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor
from torchrl.objectives import ClipPPOLoss, ValueEstimators

from hb_env import herobattle_v0

MASK, VALUE = ("red", "action_mask"), ("red", "value")


def make_loss(env: PettingZooWrapper) -> tuple[ProbabilisticActor, ClipPPOLoss]:
    heroes, features = env.observation_spec["red", "observation"].shape
    logits = MLP(features, env.observation_spec[MASK].shape[-1], num_cells=[64, 64])
    actor = ProbabilisticActor(
        TensorDictModule(logits, [("red", "observation")], [("red", "logits")]),
        in_keys={"logits": ("red", "logits"), "mask": MASK},
        out_keys=[env.action_key],
        distribution_class=MaskedCategorical,
        return_log_prob=True,
    )
    values = MLP(env.observation_spec["state"].shape[0], (heroes, 1), num_cells=[64, 64])
    loss = ClipPPOLoss(actor, TensorDictModule(values, ["state"], [VALUE]))
    loss.set_keys(
        action=env.action_key,
        reward=env.reward_key,
        value=VALUE,
        done=("red", "done"),
        terminated=("red", "terminated"),
    )
    loss.make_value_estimator(ValueEstimators.GAE, gamma=0.99, lmbda=0.95)
    return actor, loss


def learn(loss: ClipPPOLoss, optimiser: torch.optim.Optimizer, batch: TensorDictBase) -> None:
    with torch.no_grad():
        loss.value_estimator(batch, params=loss.critic_network_params)
    for _ in range(4):
        for rows in torch.randperm(len(batch)).chunk(4):
            terms = loss(batch[rows])
            optimiser.zero_grad()
            (terms["loss_objective"] + terms["loss_critic"] + terms["loss_entropy"]).backward()
            optimiser.step()


def main(batches: int = 30, steps: int = 1000, scenario: str = "skirmish", seed: int = 0) -> None:
    torch.manual_seed(seed)
    game = herobattle_v0.parallel_env(scenario, opponent="random", reward="shaped")
    env = PettingZooWrapper(game, return_state=True, seed=seed)
    actor, loss = make_loss(env)
    optimiser = torch.optim.Adam(loss.parameters(), 1e-3)
    for number, batch in enumerate(Collector(env, actor, frames_per_batch=steps, total_frames=batches * steps)):
        learn(loss, optimiser, batch)
        legal = batch[MASK].gather(-1, batch[env.action_key].unsqueeze(-1)).float().mean()
        print(f"batch {number}: reward per step {batch['next', 'red', 'reward'].mean():+.4f}, {legal:.0%} legal")


if __name__ == "__main__":
    typer.run(main)
