"""Masked multi-agent PPO with RLlib. The red heroes share one module, and play against a scripted opponent.

    python examples/rllib_ppo.py --out runs/rllib
    hb eval runs/rllib random --scenario skirmish

RLlib pins its own Gymnasium, so give it a virtual environment: see docs/clusters.md.
"""

from pathlib import Path

import torch
import typer
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.columns import Columns
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.wrappers.pettingzoo_env import ParallelPettingZooEnv
from ray.tune import register_env

from hb_baselines.evaluation.cluster import connected
from hb_baselines.learned.network import Architecture, Network, untrained
from hb_baselines.learned.saved import POLICY_FILE, Description, Saved
from hb_baselines.training.model import TORCH
from hb_env import feature_names, herobattle_v0
from hb_env.envs.wrappers import DictObservation
from hb_env.files.outputs import check_replaceable, claimed

ARCHITECTURE = Architecture(width=64, thing_width=16)


def make_env(config):
    env = herobattle_v0.parallel_env(scenario=config["scenario"], opponent=config["opponent"], reward="shaped")
    return ParallelPettingZooEnv(DictObservation(env, key="observations"))


class MaskedHero(TorchRLModule, ValueFunctionAPI):
    """The network that `hb train` uses, so that the result can be saved as an ordinary policy."""

    def setup(self):
        weights = untrained(ARCHITECTURE, "utility", seed=0)
        self.names = list(weights)
        self.layers = torch.nn.ParameterList(torch.from_numpy(layer) for layer in weights.values())

    def named_layers(self):
        return dict(zip(self.names, self.layers, strict=True))

    def _forward(self, batch, **kwargs):
        features, masks = batch[Columns.OBS]["observations"], batch[Columns.OBS]["action_mask"].float()
        logits, values = Network(TORCH, self.named_layers(), "utility")(features.T.contiguous(), masks.T)
        return {Columns.ACTION_DIST_INPUTS: logits.T.masked_fill(masks == 0, -1e9), Columns.EMBEDDINGS: values}

    def compute_values(self, batch, embeddings=None):
        return self._forward(batch)[Columns.EMBEDDINGS] if embeddings is None else embeddings


def save(module, path):
    description = Description(
        observation="utility", features=feature_names("utility"), network=ARCHITECTURE, temperature=1.0
    )
    Saved(description, {name: layer.numpy(force=True) for name, layer in module.named_layers().items()}).write(path)


def main(
    out: Path = Path("runs/rllib"),
    scenario: str = "skirmish",
    opponent: str = "random",
    iterations: int = 8,
    steps: int = typer.Option(2400, help="Environment steps in each iteration."),
    runners: int = 2,
    ray: str = typer.Option("local", help="A cluster's address, or 'local' to start one."),
    seed: int = 0,
):
    config = (
        PPOConfig()
        .environment("herobattle", env_config={"scenario": scenario, "opponent": opponent})
        # The runners wait while the learner works, so two can share a core.
        .env_runners(num_env_runners=runners, num_envs_per_env_runner=4, num_cpus_per_env_runner=0.5)
        .env_runners(sample_timeout_s=None)  # their first steps may have to compile the game
        .multi_agent(policies={"hero"}, policy_mapping_fn=lambda agent, episode, **kwargs: "hero")
        .rl_module(rl_module_spec=RLModuleSpec(module_class=MaskedHero))
        .training(train_batch_size_per_learner=steps, minibatch_size=256, num_epochs=3, lr=2e-3, grad_clip=0.5)
        .training(gamma=0.99, lambda_=0.9, use_kl_loss=False, vf_loss_coeff=0.5)
        .reporting(metrics_num_episodes_for_smoothing=16)
        .debugging(seed=seed)
    )
    # Only a policy that `hb train` saved has a recipe.
    check_replaceable(out / POLICY_FILE, "this example's policy", lambda path: not Saved.read(path).description.recipe)
    with claimed(out), connected(ray):
        register_env("herobattle", make_env)
        algorithm = config.build_algo()
        for _ in range(iterations):
            sampled = algorithm.train()["env_runners"]
            mean = sampled.get("module_episode_returns_mean", {}).get("hero", float("nan"))
            print(f"{sampled['num_env_steps_sampled_lifetime']:9,.0f} steps: mean return {mean:+.2f}", flush=True)
            save(algorithm.get_module("hero"), out / POLICY_FILE)
        algorithm.stop()
    print(f"Saved. Next: hb eval {out} {opponent} --scenario {scenario}")


if __name__ == "__main__":
    typer.run(main)
