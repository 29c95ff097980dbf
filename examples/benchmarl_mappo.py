"""Trains BenchMARL's MAPPO on a task of the suite, and saves the actor for `hb suite run`.

    python examples/benchmarl_mappo.py --out runs/mappo
    PYTHONPATH=examples hb suite run benchmarl_mappo:load:runs/mappo/actor.safetensors ...

Needs `benchmarl`; docs/trainers.md says how to install it.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
import typer
from benchmarl.algorithms import MappoConfig
from benchmarl.experiment import Experiment, ExperimentConfig
from benchmarl.models import MlpConfig
from safetensors.torch import load_file, save_file
from torchrl.modules import MLP, MultiAgentMLP

from hb_baselines.benchmarl import SuiteTask
from hb_baselines.learned import from_agent
from hb_env.policies import Policy

CELLS = [128, 128]


class Actor:
    """The heroes share one network, so it plays any number of rows."""

    def __init__(self, file: str) -> None:
        weights = load_file(file)
        self.network = MLP(weights["0.weight"].shape[1], 52, num_cells=CELLS)
        self.network.load_state_dict(weights)
        self.rng = np.random.default_rng(0)

    @torch.no_grad()
    def act(self, observations: np.ndarray, masks: np.ndarray, first: np.ndarray) -> np.ndarray:
        logits = self.network(torch.tensor(observations)).numpy() + self.rng.gumbel(size=masks.shape)
        return np.where(masks, logits, -np.inf).argmax(axis=-1)


def load(file: str, observation: str = "utility") -> Policy:
    return from_agent(Actor(file), observation)


def main(
    out: Path = Path("runs/mappo"),
    task: str = "three_against_four",
    batches: int = 400,
    matches: int = 128,
    steps: int = 32,
    seed: int = 0,
) -> None:
    """Each batch is `steps` steps of each of the `matches`."""
    out.mkdir(parents=True, exist_ok=True)
    config = replace(
        ExperimentConfig.get_from_yaml(),
        lr=1e-3,
        max_n_iters=batches,
        max_n_frames=None,
        on_policy_n_envs_per_worker=matches,
        on_policy_collected_frames_per_batch=matches * steps,
        on_policy_minibatch_size=matches * steps // 8,
        on_policy_n_minibatch_iters=2,
        evaluation=False,
        loggers=["csv"],
        create_json=False,
        save_folder=str(out),
    )
    algorithm = replace(MappoConfig.get_from_yaml(), entropy_coef=0.003, lmbda=0.95)
    model = replace(MlpConfig.get_from_yaml(), num_cells=CELLS)
    experiment = Experiment(SuiteTask(task, {"reward": "shaped"}), algorithm, model, seed, config)
    (actor,) = (module for module in experiment.policy.modules() if isinstance(module, MultiAgentMLP))
    actor.params["4", "bias"].data[0] = 2.5  # towards carrying on, so that casts and walks finish
    experiment.run()
    save_file(actor.get_stateful_net().state_dict(), out / "actor.safetensors")


if __name__ == "__main__":
    typer.run(main)
